"""The position in words, for someone who cannot see it."""

from collections.abc import Sequence

from cli.words.grammar import counted, listed
from cli.words.labyrinth.nouns import (
    ORDINALS,
    a_monster,
    card_name,
    chips,
    is_duel,
    monster_name,
    points,
    prize,
)
from engine.labyrinth import Chip, Labyrinth
from engine.labyrinth.cards import Pile
from engine.labyrinth.duel import GREAT_HALL, banner_glory, banner_worth
from engine.labyrinth.grid import BIT, SPACES, Region, Space, spaces_in
from engine.labyrinth.hero import Deed
from engine.labyrinth.maze import Ground
from engine.labyrinth.position import LEVELS

_DEEDS = {Deed.HEAD_START: "moving second", Deed.MONSTERS: "Monsters", Deed.GATEKEEPERS: "Gatekeepers"}


def board(game: Labyrinth, names: Sequence[str]) -> list[str]:
    place = _lair(game) if game.at_dragon else _maze(game, names)
    return [*place, *(_hero(game, seat, name) for seat, name in enumerate(names))]


def look_up(game: Labyrinth, names: Sequence[str], query: str) -> list[str]:
    wanted = query.strip().lower()
    if game.at_dragon or wanted in ("dragon", "the dragon"):
        return _lair(game)
    if wanted in SPACES:
        return [describe_space(game, names, wanted)]
    return ['Name a space, from a1 to e5, or "dragon".']


def score(game: Labyrinth, names: Sequence[str]) -> list[str]:
    return [_score(game, seat, name) for seat, name in enumerate(names)]


def describe_space(game: Labyrinth, names: Sequence[str], space: Space) -> str:
    if space in game.entrances:
        return f"{space} is {names[game.entrances.index(space)]}'s entrance."
    match game.maze.ground(space):
        case Ground.HIDDEN:
            reach = "in" if game.maze.reach(game.turn) & BIT[space] else "out of"
            return f"{space} is hidden, and {reach} {names[game.turn]}'s reach."
        case Ground.DESTROYED:
            return f"{space} is destroyed. Nobody can enter it."
        case Ground.GATEKEEPER:
            return f"{space} holds {a_monster(game.maze.piles[space].monster)}, who asks {_fee(game, space)}."
        case Ground.CONTESTED:
            monster, treasure = game.maze.piles[space]
            return f"{space} holds {a_monster(monster)}, guarding {prize(treasure)}."
    return _cleared(game, names, space)


def is_a_surprise(game: Labyrinth, space: Space, pile: Pile) -> bool:
    """To a raider, it is only a Monster."""
    is_standing = game.maze.ground(space) is not Ground.DESTROYED
    return pile.is_surprise and is_standing and game.maze.holder(space) != 1 - game.turn


def captions(game: Labyrinth, space: Space, pile: Pile) -> tuple[tuple[str, str], str]:
    """A few words for each of a space's cards: the Monster's name and standing, and what the Treasure is."""
    monster, treasure = pile
    name, holder = monster_name(monster), game.maze.holder(space)
    if pile.is_gatekeeper:
        return (name, ""), f"fee {game.fee_for(treasure)} Money"
    if is_a_surprise(game, space, pile):
        return ("A surprise!", ""), "a Special"
    if game.maze.ground(space) is Ground.DESTROYED:
        return (name, "buried"), "out of reach"
    if holder == game.turn:
        return (name, "beaten"), "taken"
    reward = prize(treasure) if holder is None else f"a banner of {banner_worth(game.maze, space)}"
    return (name, f"beat {game.level * monster.number}"), reward


def _fee(game: Labyrinth, space: Space) -> str:
    banners = f" and to see {game.banners_to_pay} banners" if game.banners_to_pay else ""
    return chips(game.fee(space), Chip.MONEY) + banners


def _cleared(game: Labyrinth, names: Sequence[str], space: Space) -> str:
    monster, treasure = game.maze.piles[space]
    holder = game.maze.holder(space)
    if is_duel(game) and holder is not None:
        worth = banner_worth(game.maze, space)
        return f"{space} flies {names[holder]}'s banner, worth {worth}, over {a_monster(monster)}."
    return f"{space} is cleared. It held {a_monster(monster)} over the {card_name(treasure)}."


def _maze(game: Labyrinth, names: Sequence[str]) -> list[str]:
    maze = game.maze
    hall = f" Column {GREAT_HALL} is the Great Hall." if is_duel(game) else ""
    lines = [
        f"Level {game.level} of {LEVELS}, with {counted(maze.hidden.bit_count(), 'hidden space')}.{hall}"
    ]
    for seat, name in enumerate(names):
        lines.append(f"{name} stands on {game.heroes[seat].space}, and holds {_spaces(maze.held[seat])}.")
    lines.append(f"Hidden and in {names[game.turn]}'s reach: {_spaces(maze.hidden & maze.reach(game.turn))}.")
    lines += [f"Destroyed: {_spaces(maze.destroyed)}."] if maze.destroyed else []
    notable = dict.fromkeys((*spaces_in(maze.gatekeepers), game.target))
    return lines + [describe_space(game, names, space) for space in notable if space]


def _spaces(region: Region) -> str:
    return listed(spaces_in(region))


def _lair(game: Labyrinth) -> list[str]:
    return [
        f"The Dragon's {ORDINALS[n]} head "
        + ("has fallen." if n < game.heads_felled else f"is {number}: a total must beat {LEVELS * number}.")
        for n, number in enumerate(game.difficulty.heads)
    ]


def _hero(game: Labyrinth, seat: int, name: str) -> str:
    hero = game.heroes[seat]
    held = [chips(hero.count(chip), chip) for chip in Chip]
    held += [counted(count, noun) for count, noun in ((hero.runes, "Rune"), (hero.burns, "burn")) if count]
    return f"{name} has {listed([*held, points(hero.score, game)])}."


def _score(game: Labyrinth, seat: int, name: str) -> str:
    hero = game.heroes[seat]
    parts = [f"{amount} for {_DEEDS.get(deed, deed)}" for deed, amount in hero.earned.items()]
    line = f"{name} has {points(hero.score, game)}" + (f": {listed(parts)}." if parts else ".")
    if is_duel(game) and not game.at_dragon and not game.result:
        line += f" Banners would add {banner_glory(game.maze, seat)} if the level ended now."
    return line
