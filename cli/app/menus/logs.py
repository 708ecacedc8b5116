"""What can be done with a stored match, from a list or from its replay."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from cli.app.app import App
from cli.app.games import about_deleting
from cli.app.menus.files import download_log, save_file
from cli.app.prompts import Document, Job, Message, Next, Option, Question, Sitting, leading_to
from cli.requests import PlayRequest, ReviewRequest, ShareRequest
from cli.words import shown_names
from cli.words.listing import export_lines, verdict
from engine import Game
from netplay.replay import load
from netplay.storage.deletion import delete_match
from netplay.storage.matches import Summary
from netplay.thinking import Progress

_PLAY_ON = "Play on from here"


def log_options(app: App, log: Path) -> list[Option]:
    return [
        Option("Review", leading_to(ReviewRequest(log)), "r"),
        Option("Share", leading_to(ShareRequest(log)), "w"),
        Option("Verify", partial(_verdict, app, log), "v"),
        Option("Export", partial(_story, app, log), "e"),
        *([Option("Download", partial(download_log, app, log), "d")] if app.machine.files else []),
    ]


def _verdict(app: App, log: Path) -> Message:
    match = load(log)
    text = f"{verdict(match)}\n\n{log.name if app.machine.files else log}"
    return Message("This log fails", text, "danger") if match.fault else Message("Verified", text, "good")


def _story(app: App, log: Path) -> Document:
    match = load(log)
    lines = export_lines(match)
    text = "\n".join(lines) + "\n"

    def copy() -> Message:
        app.machine.copy(text)
        return Message("Copied", "The story is on your clipboard, if this window allows it.")

    save = partial(save_file, app, "Save the story", f"{log.stem}.txt", text)
    options = [Option("Save as a file", save, "s"), Option("Copy", copy, "c")]
    return Document("The match as a story", lines, options, shown_names(match.started.names))


def ask_to_delete(app: App, match: Summary) -> Question:
    async def close_first(_: Progress) -> None:
        await app.tables.close(match.log)
        delete_match(match)

    def delete() -> Next:
        if match.log in app.tables.out_of_view:
            return Job("Delete", "Leaving the table", close_first)
        delete_match(match)
        return None

    return Question("Delete this match?", about_deleting(match), [Option("Keep"), Option("Delete", delete)])


def play_on(game: Game, names: Sequence[str]) -> Next:
    """Takes up a position from a replay, against the computer."""

    def sit(seat: int, level: str) -> Sitting:
        from netplay.openings import bot, practice

        bots = {other: bot(level) for other in range(game.seats) if other != seat}
        return Sitting(PlayRequest(game.name), practice(game.copy(), names, bots=bots))

    def ask_level(seat: int) -> Question:
        levels = [Option(level.title(), partial(sit, seat, level)) for level in ("normal", "hard", "easy")]
        return Question(_PLAY_ON, "How well should the computer play?", levels)

    if game.result:
        return Message("Play on", "The match is over here. Step back to play on from there.")
    if game.seats == 1:
        return sit(0, "")
    seats = [Option(name, partial(ask_level, seat)) for seat, name in enumerate(names)]
    return Question(_PLAY_ON, "Whose place will you take? The log stays as it is.", seats)
