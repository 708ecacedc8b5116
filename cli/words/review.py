"""The review of a match, in sentences."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

from cli.words import CUT_SHORT, TITLES, ending, teller_for
from cli.words.grammar import counted
from cli.words.judgement import estimated, quoted
from cli.words.teller import Teller
from cli.words.turning_point import better_choice, chose, turning_point
from engine.bots.playout import for_seat
from engine.review import Cause, Mistake, Moment, Review, review
from netplay.events import Stepped
from netplay.protocol.log.take_back import standing
from netplay.replay import Replay

MOST_MISTAKES = 3
COURSE_MARKS = 8
EVEN_LUCK = 0.10
NOTABLE_LUCK = 0.02
NO_NOTES = "No single step swung the match, and no choice was clearly a mistake."


@dataclass(frozen=True, slots=True)
class Note:
    step: int
    """The step that it is about. The choice was made in the position after the step before."""
    seat: int | None
    cause: Cause
    size: float
    """The swing, or the cost, as a chance of winning."""
    sentence: str
    """Without the step's number."""
    better: str | None = None
    """The action that should have been taken."""
    headline: str = ""
    """For a mistake, both choices in few words."""
    as_played: float | None = None
    """For a mistake, the first seat's chance after the choice and before its dice."""


@dataclass(frozen=True, slots=True)
class Report:
    title: str
    names: tuple[str, ...]
    chances: tuple[float, ...]
    """The first seat's chance of winning after each step, from step 0."""
    verdict: tuple[str, ...]
    """How it ended, and how much was luck and how much play."""
    turning_points: tuple[Note, ...]
    """In the order of play."""
    mistakes: tuple[tuple[Note, ...], ...]
    """For each seat, its costliest choices, the worst first."""
    caveat: str

    @property
    def notes(self) -> list[Note]:
        """In the order of play. A mistake stands for a turning point at its step."""
        mistakes = [note for notes in self.mistakes for note in notes]
        by_step = {note.step: note for note in (*self.turning_points, *mistakes)}
        return [by_step[step] for step in sorted(by_step)]


def review_match(replay: Replay, progress: Callable[[int, int], None] = lambda done, total: None) -> Report:
    """Takes some seconds, so call it off the event loop. An exception from `progress` stops it."""
    found = review(standing(replay.steps), progress)
    teller = teller_for(replay.started.game, replay.started.names)
    steps, seats = {step.n: step for step in replay.steps}, range(len(teller.names))
    return Report(
        title=f"{TITLES[replay.started.game.name]}: {' against '.join(teller.names)}",
        names=teller.names,
        chances=_chances(replay, found),
        verdict=(*_outcome(replay, found, teller), *_luck_and_play(replay, found, teller.names)),
        turning_points=tuple(_turning_point(teller, steps[point.n], point) for point in found.turning_points),
        mistakes=tuple(
            tuple(
                _mistake(teller, steps[at.n], at, made) for at, made in found.mistakes(seat)[:MOST_MISTAKES]
            )
            for seat in seats
        ),
        caveat=_caveat(found),
    )


def _chances(replay: Replay, found: Review) -> tuple[float, ...]:
    """The line runs level over steps that were taken back."""
    judged = {moment.n: moment.chance for moment in found.moments}
    return tuple(accumulate(map(judged.get, range(len(replay.steps))), _or_the_last, initial=0.5))[1:]


def _or_the_last(last: float, chance: float | None) -> float:
    return last if chance is None else chance


def lines(report: Report) -> list[str]:
    """The whole report, for plain mode."""
    said = [f"Review of {report.title}.", *report.verdict, *_course(report)]
    said += _section("Turning points", report.turning_points, "No single step swung the match.")
    for name, notes in zip(report.names, report.mistakes, strict=True):
        said += _section(f"{name}'s costliest choices", notes, "None was clearly a mistake.")
    return [*said, "", report.caveat]


def _section(heading: str, notes: tuple[Note, ...], if_none: str) -> list[str]:
    return ["", f"{heading}:", *([f"Step {note.step}: {note.sentence}" for note in notes] or [if_none])]


def _course(report: Report) -> list[str]:
    last = len(report.chances) - 1
    if last < 1:
        return []
    marks = sorted({round(last * mark / COURSE_MARKS) for mark in range(1, COURSE_MARKS + 1)})
    later = ", ".join(f"{estimated(report.chances[n])} after step {n}" for n in marks)
    return [
        "",
        f"{report.names[0]}'s chance of winning was {estimated(report.chances[0])} at the start, {later}.",
    ]


def _caveat(found: Review) -> str:
    margin = f"A choice that costs under {_points(found.margin)} is too close to call a mistake."
    said = ["The chances are estimates, and assume sound play from each step on."]
    return " ".join([*said, margin, "Far behind, even a blunder costs little."] if found.moments else said)


def _outcome(replay: Replay, found: Review, teller: Teller[Any]) -> list[str]:
    fault = [f"The review stops where the log fails its check. {replay.fault}"] if replay.fault else []
    if not found.moments:
        return [*fault, "The match has not begun."]
    standing = f"{teller.names[0]} stood at {estimated(found.moments[-1].chance)} to win."
    if replay.ended is None:
        return [*fault, f"The match is unfinished. {standing}"]
    result = replay.ended.result
    told = ending(teller, replay.steps[-1].after, result, sealed=replay.ended.sealed)
    return [*fault, *told, *([standing] if result.reason in CUT_SHORT else [])]


def _luck_and_play(replay: Replay, found: Review, names: tuple[str, ...]) -> list[str]:
    if len(found.moments) < 2:
        return []
    play = [_play(found, seat, name) for seat, name in enumerate(names)]
    return [_luck(found, names), *play, *_blame(replay, found, names)]


def _luck(found: Review, names: tuple[str, ...]) -> str:
    luck = found.luck(0)
    if abs(luck) < EVEN_LUCK:
        return "The luck of the dice and cards evened out."
    if len(names) == 1:
        return f"The dice and cards {'gave' if luck > 0 else 'cost'} {names[0]} {_points(luck)} in all."
    return f"The dice and cards favoured {names[luck < 0]}, by {_points(luck)} in all."


def _play(found: Review, seat: int, name: str) -> str:
    count = len(found.mistakes(seat))
    if not count:
        return f"{name} made no clear mistake."
    each = _points(found.thrown_away(seat) / count)
    cost = f"{each} each, on average" if count > 1 else each
    return f"{name} made {counted(count, 'clear mistake')}, costing {cost}."


def _blame(replay: Replay, found: Review, names: tuple[str, ...]) -> list[str]:
    result = replay.ended.result if replay.ended else None
    if result is None or result.reason in (*CUT_SHORT, "undecided") or result.winner == 0 == len(names) - 1:
        return []
    loser = int(result.winner == 0)
    rivals_gifts = found.thrown_away(1 - loser) if len(names) > 1 else 0
    bad_luck, bad_play = -found.luck(loser), found.thrown_away(loser) - rivals_gifts
    if max(bad_luck, bad_play) < EVEN_LUCK:
        return [f"{names[loser]} lost by many small things."]
    more, less = ("luck", "play") if bad_luck > bad_play else ("play", "luck")
    fall = for_seat(found.moments[0].chance, loser)
    gradual = ["Most of the fall came in steps too small to judge."] if bad_luck + bad_play < fall / 2 else []
    return [*gradual, f"{names[loser]} lost more by bad {more} than by bad {less}."]


def _turning_point(teller: Teller[Any], step: Stepped, moment: Moment) -> Note:
    better, cause = moment.mistake.better if moment.mistake else None, moment.cause
    note = Note(step.n, step.seat or 0, cause, abs(moment.swing), turning_point(teller, step, moment), better)
    if better and cause == "mistake":
        return replace(note, headline=_headline(teller, step, better), as_played=moment.chance)
    return note


def _headline(teller: Teller[Any], step: Stepped, better: str) -> str:
    chosen, other = (quoted(teller, step.before, action).strip('"') for action in (step.action or "", better))
    return f"{teller.names[step.seat or 0]}: {chosen}. Better: {other}."


def _mistake(teller: Teller[Any], step: Stepped, moment: Moment, mistake: Mistake) -> Note:
    seat = step.seat or 0
    odds = f"{estimated(mistake.chance_if_better)} to win, not {estimated(mistake.chance_as_played)}"
    better = better_choice(teller, step, mistake)
    sentence = f"{chose(teller, step)} {better}: {odds}.{_luck_after(moment, mistake)}"
    return Note(
        step.n,
        seat,
        "mistake",
        mistake.cost,
        sentence,
        mistake.better,
        _headline(teller, step, mistake.better),
        for_seat(mistake.chance_as_played, seat),
    )


def _luck_after(moment: Moment, mistake: Mistake) -> str:
    """Why the graph does not stay where the mistake left it."""
    chance = for_seat(moment.chance, moment.seat)
    if abs(chance - mistake.chance_as_played) < NOTABLE_LUCK:
        return ""
    return f" {'Good' if chance > mistake.chance_as_played else 'Bad'} luck then made it {estimated(chance)}."


def _points(chance: float) -> str:
    return counted(round(100 * abs(chance)), "percentage point")
