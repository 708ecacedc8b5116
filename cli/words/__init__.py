"""Turns what the engine reports into sentences."""

from collections.abc import Sequence
from typing import Any

from cli.words.teller import Choice, Passage, Teller, Tip, split_lead
from engine import Game, Result
from netplay.events import Stepped

__all__ = [
    "CUT_SHORT",
    "TITLES",
    "UNSIGNED",
    "Choice",
    "Passage",
    "Teller",
    "Tip",
    "ending",
    "fights",
    "shown_names",
    "split_lead",
    "story",
    "teller_for",
]

TITLES = {"race": "The Race", "labyrinth": "Labyrinth", "duel": "Labyrinth Duel"}
CUT_SHORT = ("resign", "time", "abandoned")
"""The reasons for an ending that the board does not explain."""
UNSIGNED = "The ending is not signed by every player, so it may not be what happened."


def teller_for(game: Game, names: Sequence[str]) -> Teller[Any]:
    """A game's words are imported only once it is played."""
    match game.name:
        case "race":
            from cli.words.race import RaceTeller

            return RaceTeller(shown_names(names))
        case "labyrinth" | "duel":
            from cli.words.labyrinth import LabyrinthTeller

            return LabyrinthTeller(shown_names(names))
    raise LookupError(f"no teller is named for {game.name}")


def shown_names(names: Sequence[str]) -> tuple[str, ...]:
    """Names that tell the seats apart, even when the players gave none or the same one."""
    given = [name or f"Player {seat + 1}" for seat, name in enumerate(names)]
    if len(set(given)) == len(given):
        return tuple(given)
    return tuple(f"{name} {seat + 1}" for seat, name in enumerate(given))


def story(teller: Teller[Any], step: Stepped) -> list[str]:
    if taken := step.take_back:
        return [f"{teller.names[taken.asker]} takes a move back, and plays on from there."]
    return [line for event in step.events if (line := teller.tell(event, step.after))]


def fights(teller: Teller[Any], steps: Sequence[Stepped]) -> list[int]:
    return [step.n for step in steps if any(map(teller.is_a_fight, step.events))]


def ending(
    teller: Teller[Any], game: Game, result: Result, *, sealed: bool = True, caveat: str = UNSIGNED
) -> list[str]:
    """Why the match ended, whether by the rules or not. An ending that is not `sealed` has the caveat."""
    winner, loser = teller.names[result.winner or 0], teller.names[(result.winner or 0) - 1]
    match result.reason:
        case "abandoned" if result.winner is None:
            return ["The players lost touch, and one of them closed the match. It has no winner."]
        case "abandoned":
            return [
                f"{winner} claims the match, as {loser} did not come back. That is {winner}'s word alone."
            ]
        case "undecided":
            told = ["The match ran past its limits, and ends undecided."]
        case "time":
            told = [f"{loser} runs out of time. {winner} wins."]
        case "resign":
            told = [f"{loser} gives up." if result.winner is None else f"{loser} resigns. {winner} wins."]
        case _:
            told = teller.ending(game)
    return told if sealed else [*told, caveat]
