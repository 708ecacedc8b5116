"""What a result adds up to: the score of a series, my record against a friend, and my best solitaire."""

from collections.abc import Sequence

from cli.app.match_state import MatchState
from cli.words import CUT_SHORT, friends
from cli.words.listing import best_scores
from netplay.events import RivalRecognised, Venue
from netplay.protocol.friends.book import with_result
from netplay.storage.matches import last_played_first, summary_of


def before_a_rematch(state: MatchState) -> list[str]:
    if series := state.started and state.started.series:
        score = f" {_series(state, series.wins)}" if series.played else ""
        return [f"This is match {series.played + 1} of a best of {series.best_of}.{score}"]
    return (
        [f"This is match {state.matches_begun}. {_series(state, state.series)}"]
        if _is_a_series(state)
        else []
    )


def after_the_match(state: MatchState) -> list[str]:
    assert state.ended and state.started
    if state.started.daily:
        return ["The hard bot is now trying the same deal."]
    if len(state.names) == 1:
        return _my_best(state) if state.venue is Venue.LOCAL else []
    lines = [_series(state, state.series)] if _is_a_series(state) else []
    if isinstance(rival := state.rival, RivalRecognised) and state.seat is not None:
        result = state.ended.result
        score = with_result(rival.tally, state.seat, result.winner, result.reason)
        lines.append(f"Against {rival.name} you now have {friends.full_record(score, rival.name)}.")
    return lines


def _is_a_series(state: MatchState) -> bool:
    is_a_rematch = state.matches_begun > 1 and state.venue is not Venue.PUZZLE
    return bool(state.best_of) or (
        is_a_rematch and len(state.names) == 2 and not (state.started and state.started.daily)
    )


def _series(state: MatchState, wins: Sequence[int]) -> str:
    first, second = wins
    if first == second:
        return f"The series is level, {first} to {second}."
    leader = int(second > first)
    assert state.started
    verb = (
        "win" if state.best_of and state.best_of._replace(wins=(first, second)).winner == leader else "lead"
    )
    leads = f"You {verb}" if state.started.people == (leader,) else f"{state.names[leader]} {verb}s"
    return f"{leads} the series, {max(first, second)} to {min(first, second)}."


def _my_best(state: MatchState) -> list[str]:
    assert state.ended and state.started
    options, score = state.game.options, sum(state.ended.result.scores)
    level, as_written = str(options.get("difficulty")), bool(options.get("as_written"))
    earlier = (match for match in last_played_first(state.game.name) if match.log != state.started.log)
    best = best_scores(earlier, as_written=as_written).get(level)
    where = f"on {level}, as written" if as_written else f"on {level}"
    stands = f" Your best {where} is {best}." if best is not None else ""
    if state.ended.result.reason in CUT_SHORT:
        return [f"A game that is given up sets no best.{stands}"]
    if state.started.log and (this := summary_of(state.started.log, 0)) and this.is_helped:
        return [f"A game with a hint or a take-back sets no best.{stands}"]
    if best is None:
        return [f"Your best {where} is now {score}: this was your first."]
    if score > best:
        return [f"A new best {where}: {score}, up from {best}."]
    return [f"Your best {where} is {best}."]
