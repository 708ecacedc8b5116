"""Why an action is refused, in the players' words."""

import re
from collections.abc import Callable, Collection

from engine.game import IllegalAction, UnreadableAction
from engine.labyrinth import exploring
from engine.labyrinth.cards import CARDS
from engine.labyrinth.grid import BIT, Space
from engine.labyrinth.maze import Ground
from engine.labyrinth.phase import DICE, DRAWS, Phase
from engine.labyrinth.position import Position
from untrusted.text import quoted

_READABLE = re.compile(r"(go|pay|raid) [a-e][1-5]|(fight|eat) (0|[1-9][0-9]{0,8})|pay|leave|flee|search|pass")
_EXAMPLES = {"go": "go b2", "pay": "pay b2", "raid": "raid c3", "fight": "fight 4", "eat": "eat 2"}

_EXPECTED = {
    Phase.OPENING: ({"go", "pay", "search", "raid", "pass"}, "Choose a space first"),
    Phase.GATEKEEPER: ({"pay", "leave"}, "The Gatekeeper is waiting: pay or leave"),
    Phase.MONSTER: ({"fight", "flee"}, "A Monster is before you: fight or flee"),
    Phase.FORCED_FIGHT: ({"fight"}, "There is no way out of this fight"),
    Phase.PASSAGE: ({"go", "pay"}, "Choose where the passage leads"),
    Phase.MEAL: ({"eat"}, "You are exhausted, and must eat"),
    Phase.DRAGON: ({"fight", "pass"}, "The Dragon is before you"),
}

_GROUNDS = {
    Ground.HIDDEN: "is still hidden",
    Ground.CLEARED: "is already cleared",
    Ground.DESTROYED: "is destroyed",
    Ground.GATEKEEPER: "holds a Gatekeeper",
}


def refusal(game: Position, action: object, verbs: Collection[str]) -> IllegalAction:
    is_readable = isinstance(action, str) and _READABLE.fullmatch(action)
    return (IllegalAction if is_readable else UnreadableAction)(_why_not(game, action, verbs))


def _why_not(game: Position, action: object, verbs: Collection[str]) -> str:
    if game.phase is Phase.OVER:
        return "The game is over."
    if not isinstance(action, str):
        return f'An action is text, such as "{game.legal()[0]}", and not {type(action).__name__}.'
    if game.phase in DICE:
        return f"A die shows 1 to 6, not {quoted(action)}."
    if game.phase in DRAWS:
        return _why_not_card(action)
    if not _READABLE.fullmatch(action):
        return _unreadable(game, action, verbs)
    verb, _, argument = action.partition(" ")
    return _illegal(game, verb, argument) if verb in verbs else f"You can {verb} only in the duel."


def _why_not_card(name: str) -> str:
    if name in CARDS:
        return f"{name} has already been drawn on this level."
    return f"Cannot read {quoted(name)} as a card. Write one like AH, 10S or QD."


def _unreadable(game: Position, action: str, verbs: Collection[str]) -> str:
    expected, _ = _EXPECTED[game.phase]
    examples = {} if game.phase is Phase.GATEKEEPER else _EXAMPLES
    offer = ", ".join(f'"{examples.get(verb, verb)}"' for verb in verbs if verb in expected)
    return f"Cannot read {quoted(action)}. Write an action like {offer}."


def _illegal(game: Position, verb: str, argument: str) -> str:
    expected, situation = _EXPECTED[game.phase]
    if verb in expected:
        return _REASONS[verb](game, argument)
    if verb == "eat":
        return "You can eat only when a turn leaves you with no Strength."
    return f"You cannot {verb} now. {situation}."


def _go(game: Position, space: Space) -> str:
    ground = game.maze.ground(space)
    return _out_of_reach(space) if ground is Ground.HIDDEN else f"You cannot go: {space} {_GROUNDS[ground]}."


def _pay(game: Position, space: Space) -> str:
    if game.phase is Phase.GATEKEEPER:
        return f'The Gatekeeper at {game.target} is waiting. Say just "pay", or "leave".'
    if not space:
        return 'Say which Gatekeeper to pay, as in "pay b2".'
    if game.maze.ground(space) is not Ground.GATEKEEPER:
        return f"There is no Gatekeeper at {space}."
    return _out_of_reach(space) if game.can_afford(space) else why_unaffordable(game, space)


def why_unaffordable(game: Position, gatekeeper: Space) -> str:
    fee, banners = game.fee(gatekeeper), game.maze.banners(game.turn).bit_count()
    if game.hero.money < fee:
        return f"The Gatekeeper at {gatekeeper} asks {fee} Money, and you have {game.hero.money}."
    return f"Paying a Gatekeeper takes {game.banners_to_pay} banners, and you have {banners}."


def _search(game: Position, _: str) -> str:
    if exploring.destinations(game, game.maze.reach(game.turn)):
        return "You can search only when no hidden space, and no Gatekeeper you can afford, is in reach."
    if not exploring.exits(game):
        return "A passage could lead nowhere: no space is hidden, and you can afford no Gatekeeper."
    return _too_slow(game, "Searching")


def _raid(game: Position, space: Space) -> str:
    rival = 1 - game.turn
    if not game.maze.banners(rival) & BIT[space]:
        return f"Your rival has no banner at {space}."
    if game.heroes[rival].space == space:
        return f"Your rival stands on {space}, and guards it."
    return _too_slow(game, "A raid") if game.maze.reach(game.turn) & BIT[space] else _out_of_reach(space)


def _fight(game: Position, strength: str) -> str:
    return f"You cannot commit {strength} Strength: you have {game.hero.strength}."


def _eat(game: Position, food: str) -> str:
    return f"You cannot eat {food} Food: eat from 1 to {game.hero.food}."


def _out_of_reach(space: Space) -> str:
    return f"You cannot reach {space}: it shares no side with a space of yours."


def _too_slow(game: Position, deed: str) -> str:
    return f"{deed} costs {game.effort} Dexterity, and you have {game.hero.dexterity}."


_REASONS: dict[str, Callable[[Position, str], str]] = {
    "go": _go,
    "pay": _pay,
    "search": _search,
    "raid": _raid,
    "fight": _fight,
    "eat": _eat,
    "flee": lambda game, _: _too_slow(game, "Fleeing"),
}
