"""What the hard bot would do, and why, in one sentence."""

from dataclasses import dataclass
from typing import Any

from cli.words.judgement import edge_phrase, estimated, quoted
from cli.words.teller import Teller
from engine import Game
from engine.review import Advice, advise
from netplay.thinking import think


@dataclass(frozen=True, slots=True)
class Hint:
    action: str
    reason: str


async def hint_for(game: Game, teller: Teller[Any]) -> Hint:
    """It takes up to a second, off the event loop."""
    return await think(hint, game.copy(), teller)


def hint(game: Game, teller: Teller[Any]) -> Hint:
    advice = advise(game)
    return Hint(advice.action, _reason(advice, game, teller))


def _reason(advice: Advice, game: Game, teller: Teller[Any]) -> str:
    best = quoted(teller, game, advice.action)
    if len(game.legal()) == 1:
        return f"{best} is all that you can do."
    if advice.runner_up is None:
        return f"{best} is a rule of thumb: this turn can go too many ways to work out."
    other, chance = quoted(teller, game, advice.runner_up), estimated(advice.chance)
    merit = f"{best} should {edge_phrase(advice.edge)}" if advice.edge else None
    if advice.is_close:
        return f"{merit or f'{best} is sound'}, but it is close with {other}: about {chance} to win the game."
    odds = f"{chance} to win the game, against {estimated(advice.runner_up_chance)} after {other}"
    return f"{merit}: {odds}." if merit else f"{best} gives you {odds}."
