"""Words for stored matches: the list, the verdict and the story."""

from collections.abc import Iterable, Sequence

from cli.words import CUT_SHORT, TITLES, UNSIGNED, ending, shown_names, story, teller_for
from cli.words.days import FORESEEING, pace
from cli.words.grammar import counted
from cli.words.table import terms
from engine import Result
from netplay.replay import Replay, Verdict
from netplay.storage.matches import Summary

FALLS = ("death", "expired")
ONLY_THE_LOG = "This checks the log inside the page, and not the page's pictures or words."


def describe_match(summary: Summary) -> str:
    players = " vs ".join(shown_names(summary.names))
    return f"{summary.date:%Y-%m-%d %H:%M}  {title(summary)}, {players}: {outcome(summary)}"


def title(summary: Summary) -> str:
    difficulty = summary.options.get("difficulty")
    level = f" on {difficulty}" if difficulty in ("easy", "normal", "hard") else ""
    return (
        TITLES.get(summary.game, summary.game)
        + level
        + (" as written" if "as_written" in summary.options else "")
        + (f", {pace(summary.days)}" if summary.days else "")
        + (f", the deal of {summary.daily}" if summary.daily else "")
    )


def outcome(summary: Summary) -> str:
    if summary.result is None:
        return "unfinished, can be resumed" if summary.resumable else "unfinished"
    phrase = result_phrase(summary.result, shown_names(summary.names))
    if summary.result.reason == "abandoned":
        return phrase
    if summary.is_helped:
        return f"{phrase}, with help"
    if summary.has_keys and not summary.sealed and summary.seat is not None and not summary.local:
        return f"{phrase}, not yet signed by {shown_names(summary.names)[1 - summary.seat]}"
    return phrase if summary.sealed else f"{phrase}, not signed by every player"


def result_phrase(result: Result, names: Sequence[str]) -> str:
    if result.reason == "abandoned":
        claimant = result.winner
        return (
            "closed with no winner" if claimant is None else f"abandoned, on {names[claimant]}'s word alone"
        )
    if result.reason == "undecided":
        return "undecided"
    if result.reason == "resign":
        return "given up" if result.winner is None else f"{names[result.winner]} won by resignation"
    if result.reason == "time":
        return f"{names[result.winner or 0]} won on time"
    if len(names) == 1:
        return f"{result.reason}, {sum(result.scores)} points"
    if result.winner is None:
        return "drawn"
    if result.reason in FALLS:
        return f"{names[result.winner]} won, as {names[1 - result.winner]} fell"
    scores = result.scores if result.winner == 0 else reversed(result.scores)
    return f"{names[result.winner]} won {' to '.join(map(str, scores))}"


def is_told_by_its_score(result: Result) -> bool:
    """Whether `result_phrase` gives the score."""
    if result.reason in (*CUT_SHORT, "undecided"):
        return False
    return len(result.scores) == 1 or (result.winner is not None and result.reason not in FALLS)


def best_scores(summaries: Iterable[Summary], *, as_written: bool = False) -> dict[str, int]:
    """My best solitaire score at each difficulty that I have played to an end by these rules."""
    best: dict[str, int] = {}
    for summary in summaries:
        is_alike = summary.game == "labyrinth" and ("as_written" in summary.options) == as_written
        result = summary.result
        is_my_own = summary.seat is not None and not summary.is_helped
        if is_alike and result and result.reason not in CUT_SHORT and is_my_own:
            difficulty = str(summary.options.get("difficulty"))
            best[difficulty] = max(best.get(difficulty, 0), sum(result.scores))
    return best


def verdict(checked: Replay | Verdict) -> str:
    days = checked.days if isinstance(checked, Verdict) else checked.started.days
    notes = [f"It was played over days. {FORESEEING}"] if days and not checked.fault else []
    return " ".join([_verdict(checked), *notes, *([ONLY_THE_LOG] if checked.in_a_page else [])])


def _verdict(checked: Replay | Verdict) -> str:
    if checked.fault:
        return f"This log FAILS its check. {checked.fault}"
    if isinstance(checked, Verdict) and not checked.has_match:
        return "There is no match in this log: it is cut short before the end of its header."
    count = len(checked.steps) if isinstance(checked, Replay) else checked.steps
    steps = f"the set-up and {counted(count - 1, 'step')}" if count else "the header"
    if checked.finished:
        return f"Verified: every signature, roll and rule holds in {steps}, and the match is finished."
    unfinished = f"Verified as far as it goes: {steps}, and the match is unfinished."
    result = checked.result if isinstance(checked, Verdict) else checked.ended and checked.ended.result
    if result and result.reason == "abandoned" and result.winner is None:
        return f"{unfinished} One player closed it with no winner, as the two had lost touch."
    if result and result.reason == "abandoned":
        claimant = "The joiner" if result.winner else "The host"
        return f"{unfinished} {claimant} claims that it was abandoned, and that is their word alone."
    return f"{unfinished} {UNSIGNED}" if result else unfinished


def replay_title(replay: Replay) -> str:
    return f"{TITLES[replay.started.game.name]}: {' vs '.join(shown_names(replay.started.names))}"


def played_on(replay: Replay) -> str:
    return f"Played on {replay.date:%Y-%m-%d at %H:%M}{', on one machine' if replay.local else ''}."


def export_lines(replay: Replay) -> list[str]:
    started = replay.started
    teller = teller_for(started.game, started.names)
    lines = [
        replay_title(replay),
        f"{played_on(replay)} Check words: {started.check}.",
        *terms(started),
        "",
    ]
    for step in replay.steps:
        told = story(teller, step)
        lines += [f"{f'{step.n}.' if at == 0 else '':>5} {line}" for at, line in enumerate(told)]
    if replay.ended:
        last = replay.steps[-1].after if replay.steps else started.game
        lines += ["", *ending(teller, last, replay.ended.result, sealed=replay.ended.sealed)]
    return [*lines, "", verdict(replay)]


def bot_in(match: Summary) -> str | None:
    """Its level."""
    level, _, kind = match.names[-1].lower().partition(" ")
    return level if match.local and len(match.names) > 1 and kind == "bot" else None
