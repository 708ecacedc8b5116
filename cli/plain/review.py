"""The review of a match, read out once it is ready."""

from cli.app.launch import chosen_log
from cli.plain.context import Context
from cli.plain.prompts import Progress
from cli.requests import ReviewRequest
from cli.words.review import lines, review_match
from netplay.replay import load
from netplay.thinking import think


async def run_review(context: Context, request: ReviewRequest) -> int:
    replay = load(chosen_log(request))
    context.console.say("", "Reviewing the match. This takes some seconds.")
    report = await think(review_match, replay, progress=Progress(context.console.say).note)
    context.console.say("", *lines(report))
    return 1 if replay.fault else 0
