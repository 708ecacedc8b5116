"""The dialogs that download the page's parts, and write the page."""

from functools import partial
from pathlib import Path

from cli.builder import downloads, page_file
from cli.screen.app import App
from cli.screen.dialogs import ChoiceDialog, Notice, Option
from cli.screen.pages.working import Working
from netplay.relays.config import RelayList, load_relays
from netplay.thinking import Progress

_HEADING = "The game as a web page"


def offer_the_file(app: App) -> None:
    """Raises Trouble for a broken list of relays."""
    relays, path = load_relays(app.options.relays, app.options.config), page_file.destination(None)
    text, choices = page_file.offer(path, relays)

    def writing(label: str, logins: bool) -> Option:
        work = partial(_write, app, path, relays, logins)
        return Option(label, lambda: app.open(Working(app, _HEADING, "Getting the parts together", work)))

    answers = [writing(label, logins) for label, logins in choices.items()]
    # Enter alone never starts a download.
    answers.insert(0 if page_file.download_notice() else len(answers), Option("Not now"))
    app.open(ChoiceDialog(app, _HEADING, text, answers))


def offer_the_download(app: App) -> None:
    text = f"A phone on this network can then scan a code and play. {page_file.download_notice()}"
    answers = [
        Option("Not now"),
        Option("Download", lambda: app.open(Working(app, _HEADING, "Downloading", partial(_download, app)))),
    ]
    app.open(ChoiceDialog(app, _HEADING, text, answers))


async def _write(app: App, path: Path, relays: RelayList, logins: bool, progress: Progress) -> Notice:
    size = await page_file.write(path, relays, _in_percent(progress), logins=logins)
    return Notice(app, _HEADING, f"{page_file.written(path, size)}\n\n{page_file.HOW_TO_USE}")


async def _download(app: App, progress: Progress) -> Notice:
    await downloads.download(_in_percent(progress))
    return Notice(app, _HEADING, "The page is ready. The lobby now shows the link that a phone can open.")


def _in_percent(progress: Progress) -> downloads.Progress:
    return lambda share, package: progress(round(100 * share), 100)
