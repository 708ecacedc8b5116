"""The review of a match, read out once it is ready."""

from collections.abc import Callable

from cli.app.launch import chosen_log
from cli.plain.context import Context
from cli.requests import ReviewRequest
from cli.words.review import lines, review_match
from netplay.replay import load
from netplay.thinking import think

_PERCENT_BETWEEN_REPORTS = 25


async def run_review(context: Context, request: ReviewRequest) -> int:
    replay = load(chosen_log(request))
    context.console.say("", "Reviewing the match. This takes some seconds.")
    report = await think(review_match, replay, progress=Progress(context.console.say).note)
    context.console.say("", *lines(report))
    return 1 if replay.fault else 0


class Progress:
    """A few lines rather than a bar, which a screen reader would read at every change."""

    def __init__(self, say: Callable[[str], object]) -> None:
        self._say = say
        self._told = 0

    def note(self, done: int, total: int) -> None:
        percent = 100 * done // max(total, 1)
        percent -= percent % _PERCENT_BETWEEN_REPORTS
        if self._told < percent < 100:
            self._told = percent
            self._say(f"{percent}% done.")
