"""The questions that come before the page's parts are downloaded, and before the page is written."""

from functools import partial

from cli.app import page_links
from cli.app.app import App
from cli.app.prompts import Job, Message, Option, Question, leading_to
from cli.builder import downloads, page_file
from netplay.events import CodeShown
from netplay.relays.config import load_relays
from netplay.thinking import Progress

_HEADING = "The game as a web page"


def offer(app: App, room: CodeShown | None = None) -> Question:
    """The download, for a room that waits to serve the page, or else the file. Raises Trouble."""
    if room and page_links.awaits_a_download(room):
        return _offer_the_download()
    relays, path = load_relays(app.options.relays, app.options.config), page_file.destination(None)
    text, choices = page_file.offer(path, relays)

    async def write(logins: bool, progress: Progress) -> Message:
        size = await page_file.write(path, relays, _in_percent(progress), logins=logins)
        return Message(_HEADING, f"{page_file.written(path, size)}\n\n{page_file.HOW_TO_USE}")

    answers = [
        Option(label, leading_to(Job(_HEADING, "Getting the parts together", partial(write, logins))))
        for label, logins in choices.items()
    ]
    # Enter alone never starts a download.
    answers.insert(0 if page_file.download_notice() else len(answers), Option("Not now"))
    return Question(_HEADING, text, answers)


def _offer_the_download() -> Question:
    async def download(progress: Progress) -> Message:
        await downloads.download(_in_percent(progress))
        return Message(_HEADING, "The page is ready. The lobby now has a link that a phone can open.")

    text = f"A phone on this network can then scan a code and play. {page_file.download_notice()}"
    job = Job(_HEADING, "Downloading", download)
    return Question(_HEADING, text, [Option("Not now"), Option("Download", leading_to(job))])


def _in_percent(progress: Progress) -> downloads.Progress:
    return lambda share, package: progress(round(100 * share), 100)
