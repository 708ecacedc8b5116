"""A match in a few lines, for someone who did not see it."""

from pathlib import Path

from cli.words import CUT_SHORT, UNSIGNED, shown_names
from cli.words.grammar import counted
from cli.words.listing import is_told_by_its_score, replay_title, result_phrase
from cli.words.review import Report
from netplay.replay import Replay

MAKING = "Reviewing the match and drawing every step. This takes some seconds."


def saved(path: Path) -> str:
    return f"Send this page to anyone, and it replays the match in their browser: {path}"


def headline(replay: Replay) -> str:
    if not replay.ended:
        return f"Unfinished after {counted(len(replay.steps) - 1, 'step')}."
    result, names = replay.ended.result, shown_names(replay.started.names)
    phrase = result_phrase(result, names)
    told = f"{phrase if phrase.startswith(names) else phrase[0].upper() + phrase[1:]}."
    return told if replay.ended.sealed or result.reason == "abandoned" else f"{told} {UNSIGNED}"


def chat_lines(replay: Replay, report: Report) -> list[str]:
    """The players, the result, the score and the turning point."""
    lines = [f"Deepdraft - {replay_title(replay)}", headline(replay)]
    result = replay.ended and replay.ended.result
    # A match that is cut short is signed with scores of 0, whatever the table showed.
    if result and result.reason not in CUT_SHORT and not is_told_by_its_score(result):
        scores = zip(report.names, result.scores, strict=False)
        lines.append(f"Score: {', '.join(f'{name} {score}' for name, score in scores)}.")
    if point := max(report.turning_points, key=lambda note: note.size, default=None):
        return [*lines, f"The turning point, at step {point.step}: {point.sentence}"]
    return [*lines, "There was no turning point: no single step swung the match."]
