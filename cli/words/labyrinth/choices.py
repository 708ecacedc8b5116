"""The question of each phase, and each answer with its price and its odds."""

from fractions import Fraction
from functools import partial

from cli.words.grammar import listed, percent
from cli.words.labyrinth.danger import danger
from cli.words.labyrinth.nouns import chips, foe_name, is_duel, monster_name, points, prize
from cli.words.teller import Choice
from engine.labyrinth import Foe, Labyrinth, Phase, chance_of_winning
from engine.labyrinth.cards import CARDS
from engine.labyrinth.duel import GREAT_HALL, HEAD_GLORY, banner_glory, banner_worth
from engine.labyrinth.fights import ESCAPE_NEEDS, HARMLESS_UP_TO, wound
from engine.labyrinth.grid import Space, spaces_in
from engine.labyrinth.odds import chance_of_rolling
from engine.labyrinth.position import LEVELS

_AIMS = {
    "flee": "to escape, which destroys the space. If caught, you must fight.",
    "search": "to find a passage to any hidden space or affordable Gatekeeper.",
}


def question(game: Labyrinth) -> str:
    match game.phase:
        case Phase.OPENING if "search" in game.legal():
            return "You are walled in. Search for a secret passage?"
        case Phase.OPENING:
            return "Where will you go?"
        case Phase.PASSAGE:
            return "Where does the secret passage lead?"
        case Phase.GATEKEEPER:
            return f"The Gatekeeper asks {game.fee(game.target)} Money. Pay, or leave?"
        case Phase.MEAL:
            return "You are exhausted. How much Food will you eat?"
        case Phase.MONSTER | Phase.FORCED_FIGHT | Phase.DRAGON:
            escape = ", or will you flee" if "flee" in game.legal() else ""
            return f"How much Strength will you commit against the {foe_name(game)}{escape}?"
    return ""


def choice(game: Labyrinth, action: str) -> Choice:
    verb, _, argument = action.partition(" ")
    offer = partial(Choice, action, danger=danger(game, action))
    match verb:
        case "go":
            in_hall, turning = is_duel(game) and argument.startswith(GREAT_HALL), _turning_over(game)
            hall = " A banner here, in the Great Hall, counts double." if in_hall else ""
            return offer(f"Go to {argument}", turning + hall, shared=turning, target=argument)
        case "fight":
            foe, strength = game.foe, int(argument)
            chance, (gain, loss) = chance_of_winning(foe, strength), _stakes(game, strength)
            phrase = f"Fight with {strength} Strength"
            detail = f"{_total(foe, strength)} must beat {foe.might}. Win {gain}, or {loss}."
            return offer(f"{phrase}: {percent(chance)} to win", detail, odds=float(chance), phrase=phrase)
        case "flee" | "search":
            chance = chance_of_rolling(ESCAPE_NEEDS if verb == "flee" else game.difficulty.search_needs, 1)
            return offer(verb.title(), f"{_effort(game)} {percent(chance)} {_AIMS[verb]}", odds=float(chance))
        case "leave":
            stays = f"The Gatekeeper stays on {game.target}, and can be paid later at the same fee."
            return offer("Leave", stays)
        case "eat":
            left = game.hero.food - int(argument)
            caution = "" if left else " With no Food, running out of Strength again is fatal."
            detail = f"You will have {argument} Strength and {left} Food.{caution}"
            return offer(f"Eat {argument} Food", detail)
        case "pay":
            return offer(*_pay(game, argument))
        case "raid":
            return offer(*_raid(game, argument))
    return offer("Pass", _passing(game))


def routine(game: Labyrinth) -> str | None:
    """A turn's only opening, if it carries no warning. The rules make every other forced choice."""
    legal = game.legal()
    return legal[0] if len(legal) == 1 and not danger(game, legal[0]) else None


def _stakes(game: Labyrinth, commitment: int) -> tuple[str, str]:
    """What winning this fight brings, and what losing it would really cost besides the commitment."""
    foe = game.foe
    losses = [chips(amount, chip) for chip, amount in wound(game, commitment).losses]
    if game.at_dragon:
        reward = points(HEAD_GLORY if is_duel(game) else foe.might, game)
        return reward, f"lose {listed(losses)} and take a burn" if losses else "take a burn"
    gains = [] if game.is_raid else [prize(game.pile.treasure)]
    worth = banner_worth(game.maze, game.target) if is_duel(game) else foe.might
    gains.append(f"a banner worth {worth}" if is_duel(game) else points(worth, game))
    return " and ".join(gains), f"lose {listed([*losses, 'the space'])}"


def _turning_over(game: Labyrinth) -> str:
    faces = percent(Fraction(sum(CARDS[name].is_face for name in game.maze.deck), len(game.maze.deck)))
    turn = f"Turn over its Monster and its Treasure: {faces} to meet a Gatekeeper, the way down."
    return turn + _banners_wanted(game)


def _banners_wanted(game: Labyrinth) -> str:
    held, wanted = game.maze.banners(game.turn).bit_count(), game.banners_to_pay
    return f" It wants {wanted} banners; you have {held}." if held < wanted else ""


def _pay(game: Labyrinth, space: Space) -> tuple[str, str]:
    fee = game.fee(space or game.target)
    price = f"Costs {fee} of your {game.hero.money} Money and earns {points(game.gatekeeper_points, game)}."
    label = f"Pay {fee} Money" + (f" at {space}" if space else "")
    return label, f"{price}{_cheaper_gate(game, fee)} {_level_end(game)}"


def _cheaper_gate(game: Labyrinth, fee: int) -> str:
    gates = spaces_in(game.maze.gatekeepers & game.maze.reach(game.turn))
    least, gate = min(((game.fee(gate), gate) for gate in gates), default=(fee, ""))
    return f" The one at {gate} asks only {least}." if least < fee else ""


def _level_end(game: Labyrinth) -> str:
    below = "the Dragon" if game.level == LEVELS else f"level {game.level + 1}"
    if not is_duel(game):
        return f"You go down to {below}, and cannot come back."
    mine, theirs = (banner_glory(game.maze, seat) for seat in (game.turn, 1 - game.turn))
    return f"Banners earn you {mine} Glory and your rival {theirs}, and both go down to {below}."


def _total(foe: Foe, strength: int) -> str:
    runes = f" + {foe.rune_bonus} for Runes" if foe.rune_bonus else ""
    return f"{foe.dice} dice + level {foe.level}{runes} + {strength}"


def _raid(game: Labyrinth, space: Space) -> tuple[str, str]:
    monster = game.maze.piles[space].monster
    fight = f"Beat the {monster_name(monster)} ({game.level * monster.number}), with no fleeing,"
    how = "With no roll, you are sure" if monster.number <= HARMLESS_UP_TO else fight
    return f"Raid {space}", f"{_effort(game)} {how} to take a banner worth {banner_worth(game.maze, space)}."


def _passing(game: Labyrinth) -> str:
    stage = "duel" if game.at_dragon else "level"
    if not game.passes:
        return f"If your rival passes too, the {stage} ends."
    return f"A second pass ends the {stage}." + ("" if game.at_dragon else f" {_level_end(game)}")


def _effort(game: Labyrinth) -> str:
    return f"Costs {game.effort} of your {game.hero.dexterity} Dexterity."
