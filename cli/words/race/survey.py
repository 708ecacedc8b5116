"""The table read aloud: the position, one card or room, the score and the ending."""

import re

from cli.words.grammar import listed
from cli.words.race.cards import about_room, about_spell, about_tile, room_summary
from cli.words.race.neighbours import bearings_on_room
from cli.words.race.nouns import count, sentences, the
from engine.race import Race
from engine.race.cards import Spell
from engine.race.player import DRAFTING, OUT, ROOMS, Player
from engine.race.refusals import why_not_cast
from engine.race.room import Room
from engine.race.scoring import DAREDEVIL_POINTS, score, score_in_view

_HOW_TO_ASK = 'Name a tile or a spell, or ask for a place such as "room 4" or "slot 2".'
_MOST_FOUND = 6


def board(game: Race, names: tuple[str, ...]) -> list[str]:
    lines = [line for player in game.players for line in _player(player, names[player.seat])]
    if game.track_is_live:
        lines += [f"Time: {listed(f'{names[p.seat]} is on {p.time}' for p in game.players)}.", "The market:"]
        lines += [f"Slot {n}: {room_summary(Room(tile))}." for n, tile in enumerate(game.market, 1)]
    return lines


def _player(player: Player, name: str) -> list[str]:
    has = f"{player.health} health, {player.mana} mana and {player.gold} gold"
    spells = listed(
        spell.name + (" (exhausted)" if spell in player.flipped else "") for spell in player.spells
    )
    rooms = [
        f"Room {n}: {room_summary(player.room_in_view(n))}."
        + (f" {name} is here." if n == player.position else "")
        for n in range(1, len(player.rooms) + 1)
    ]
    opening = f"{name} {_whereabouts(player)}, with {has}."
    return [sentences(opening, f"Spells: {spells if player.spells else 'none'}.", *_tokens(player)), *rooms]


def _whereabouts(player: Player) -> str:
    if player.position == DRAFTING:
        return f"has drafted {len(player.rooms)} of {ROOMS} rooms"
    return "is out" if player.position == OUT else f"is in room {player.position}"


def _tokens(player: Player) -> list[str]:
    stored = player.stored_die
    return [
        "A rematch is owed." if player.owes_rematch else "",
        f"{count(player.waits, 'turn')} to wait." if player.waits else "",
        f"{count(player.extra_turns, 'extra turn')} in hand." if player.extra_turns else "",
        f"A stored D{stored.sides} shows {stored.face}." if stored else "",
    ]


def look_up(game: Race, query: str, names: tuple[str, ...]) -> list[str]:
    if place := re.fullmatch(r"(room|slot)?\s*([0-9]{1,2})", query.strip().lower()):
        found = _at_place(game, place[1] or "room", int(place[2]), names)
    else:
        found = _by_name(game, _letters(query)) if _letters(query) else []
    return found[:_MOST_FOUND] or [_HOW_TO_ASK]


def _letters(words: str) -> str:
    return "".join(filter(str.isalnum, words.casefold()))


def _at_place(game: Race, place: str, n: int, names: tuple[str, ...]) -> list[str]:
    if place == "slot":
        return [about_tile(game.market[n - 1])] if 1 <= n <= len(game.market) else []
    owners = [player for player in game.players if 1 <= n <= len(player.rooms)]
    return [f"{names[player.seat]}'s room {n}: {about_place(player, n)}" for player in owners]


def about_place(player: Player, number: int) -> str:
    """A room of a dungeon, and what it and its neighbours are still to do to each other."""
    neighbours = (bearing.sentence for bearing in bearings_on_room(player, number))
    return sentences(about_room(player.room_in_view(number)), *neighbours)


def _by_name(game: Race, letters: str) -> list[str]:
    tiles, spells = game.cards.tiles.values(), game.cards.spells.values()
    found = [about_tile(tile) for tile in tiles if letters in _letters(f"{tile.name} {tile.id}")]
    spells_found = [spell for spell in spells if letters in _letters(f"{spell.name} {spell.id}")]
    return found + [sentences(about_spell(spell), _for_the_actor(game, spell)) for spell in spells_found]


def _for_the_actor(game: Race, spell: Spell) -> str:
    return cannot_cast(game, game.player.seat, spell) if spell in game.player.spells else ""


def cannot_cast(game: Race, seat: int, spell: Spell) -> str:
    """Why a held spell cannot be cast now in any of its modes; empty if it can."""
    reasons = [why_not_cast(game, seat, spell, mode) or "" for mode in spell.modes]
    return reasons[0] if all(reasons) else ""


def score_lines(game: Race, names: tuple[str, ...]) -> list[str]:
    lines = [_score_line(game, seat, name) for seat, name in enumerate(names)]
    return lines if game.result else [*lines, "A monster counts half until it is beaten."]


def _score_line(game: Race, seat: int, name: str) -> str:
    points = score(game, seat)
    bonuses = {"for being first out": points.first_out, "as the daredevil": points.daredevil}
    parts = [f"{points.rooms} from rooms", f"{points.gold} from gold"]
    parts += [f"{n} {reason}" for reason, n in bonuses.items() if n]
    return f"{name} has {count(points.total, 'point')}: {listed(parts)}."


def rival_needs(game: Race, seat: int, names: tuple[str, ...]) -> str | None:
    """A tie goes to the first player out, so the rival needs a point more."""
    if game.result or game.first_out != seat:
        return None
    rival = game.players[1 - seat]
    needed, has = score_in_view(game, seat) + 1, score_in_view(game, rival.seat)
    fights = any(rival.room_in_view(n + 1).wants_a_fight for n in range(len(rival.rooms)))
    gap = (
        f"{needed - has} short" if has < needed else f"{has - needed} to spare" if has > needed else "enough"
    )
    daredevil = [names[player.seat] for player in game.players if score(game, player.seat).daredevil]
    return sentences(
        f"For now, {names[rival.seat]} needs {needed} to beat {names[seat]}, and has {has}"
        f"{' if every fight is won' if fights else ''}: {gap}.",
        f"{names[seat]} gains 1 a turn until the race ends.",
        *(f"The daredevil's {DAREDEVIL_POINTS} count for {name}." for name in daredevil),
    )


def ending(game: Race, names: tuple[str, ...]) -> list[str]:
    result = game.result
    if result is None or result.winner is None:
        return ["The race ends undecided."]
    winner, loser = names[result.winner], names[1 - result.winner]
    if result.reason == "death":
        dead = game.players[1 - result.winner]
        where = f"room {dead.position}, {the(dead.room.tile.name)}"
        return [f"{loser} ran out of health in {where}.", f"{winner} is left standing, and wins."]
    most, least = max(result.scores), min(result.scores)
    tie = f"Both have {count(most, 'point')}, so {winner} wins for being first out."
    return [*score_lines(game, names), tie if most == least else f"{winner} wins, {most} to {least}."]
