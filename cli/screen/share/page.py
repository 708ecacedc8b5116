"""Makes the replay page, and writes it."""

import gzip
import json
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from html import escape
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from cli.builder.linker import SCRIPTS, hash_source, link
from cli.screen.board import board_for
from cli.screen.board_interface import Board
from cli.screen.share import markup
from cli.screen.share.pictures import Pictures
from cli.words import ending, fights, story, teller_for
from cli.words.listing import played_on, replay_title
from cli.words.review import Report, review_match
from cli.words.share import chat_lines, headline
from cli.words.table import terms
from netplay.replay import Replay, load
from netplay.storage import embedded_log, log
from netplay.storage.disk import disk
from netplay.trouble import Kind, Trouble

LARGEST_PAGE = 500_000
_NARROW = (44, 24)
_WIDER = (((170, 45), (128, 32), (80, 22)), ((128, 32),), ((80, 22),), ())
"""What goes with the narrow layout. A long match takes the first that keeps the page small enough."""


class Shared(NamedTuple):
    page: bytes
    lines: list[str]
    """For a group chat."""


def load_to_share(path: Path) -> Replay:
    """Raises Trouble, at once, for a log that no page can be made of."""
    replay = load(path)
    if replay.fault:
        raise Trouble(Kind.BAD_LOG, f"{path} fails its check, so no page is made of it. {replay.fault}")
    if not replay.steps:
        raise Trouble(Kind.FILE, f"{path} holds no step yet. Play on, and share it then.")
    _check_room(replay, embedded_log.element(replay.log_bytes), _story(replay))
    return replay


def make(replay: Replay, progress: Callable[[int, int], None] = lambda done, total: None) -> Shared:
    """Takes some seconds, mostly for the review, so call it off the event loop. Raises Trouble."""
    teller = teller_for(replay.started.game, replay.started.names)
    board = board_for(replay.started.game, teller)
    pictures, fields = Pictures(board, replay), _fields(replay, board)
    template = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    narrow = pictures.layout(_NARROW)
    steps = {
        "fights": fights(teller, replay.steps),
        "words": [teller.board(step.after) for step in replay.steps],
    }
    # The review is the slow part, so a match that cannot fit even without it is refused first.
    _check_room(replay, template.safe_substitute(fields), _packed({"layouts": [narrow], **steps}))
    report = review_match(replay, progress)
    fields |= _review_fields(report)
    for sizes in _WIDER:
        layouts = [*map(pictures.layout, sizes), narrow]
        data = _packed({"layouts": layouts, "paints": pictures.paints, **steps})
        if len(page := template.substitute(fields, data=data).encode()) <= LARGEST_PAGE:
            return Shared(page, chat_lines(replay, report))
    raise _too_long(replay)


def check_free(path: Path, replay: Replay) -> None:
    """Only an empty file, or an earlier page of this very match, is written over. Raises Trouble."""
    try:
        if not disk().exists(path):
            return
    except OSError as error:
        raise _cannot_write(path, error) from None
    with suppress(OSError, Trouble):
        if disk().size(path) == 0:
            return
        held, is_page = log.read_or_extract(path)
        if is_page and replay.log_bytes.startswith(held):
            return
    raise Trouble(Kind.FILE, f"{path} is there already, and is never written over. Choose another name.")


def write(path: Path, page: bytes) -> None:
    try:
        disk().replace(path, page)
    except OSError as error:
        raise _cannot_write(path, error) from None


def _cannot_write(path: Path, error: OSError) -> Trouble:
    return Trouble(Kind.FILE, f"Cannot write {path}: {error.strerror}. Choose another name.")


def _story(replay: Replay) -> str:
    teller, ended = teller_for(replay.started.game, replay.started.names), replay.ended
    stops = [(str(step.n), story(teller, step)) for step in replay.steps]
    if ended:
        stops.append(("End", ending(teller, replay.steps[-1].after, ended.result, sealed=ended.sealed)))
    return markup.story(stops, teller.names)


def _fields(replay: Replay, board: Board[Any]) -> dict[str, str]:
    teller = board.presenter.teller
    script = link(SCRIPTS / "replay" / "main.js")
    style = (SCRIPTS / "replay" / "replay.css").read_text(encoding="utf-8")
    allowed = f"script-src {hash_source(script)}; style-src {hash_source(style)}; img-src data:"
    return {
        "policy": f"default-src 'none'; {allowed}; base-uri 'none'; form-action 'none'",
        "script": script,
        "style": style,
        "title": escape(replay_title(replay)),
        "heading": markup.with_names(replay_title(replay), teller.names),
        "result": markup.with_names(headline(replay), teller.names),
        "about": markup.paragraphs([" ".join([played_on(replay), *terms(replay.started)])]),
        "last": str(len(replay.steps) - (not replay.ended)),
        "story": _story(replay),
        "legend": markup.legend(board.legend()),
        "log": embedded_log.element(replay.log_bytes),
    }


def _review_fields(report: Report) -> dict[str, str]:
    return {
        "graph": markup.graph(report),
        "verdict": markup.paragraphs(report.verdict),
        "notes": markup.notes(report),
        "caveat": escape(report.caveat),
    }


def _packed(data: object) -> str:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return b64encode(gzip.compress(text.encode(), mtime=0)).decode()


def _check_room(replay: Replay, *parts: str) -> None:
    if sum(len(part.encode()) for part in parts) > LARGEST_PAGE:
        raise _too_long(replay)


def _too_long(replay: Replay) -> Trouble:
    limit = f"a page, which is limited to {LARGEST_PAGE // 1000} kB"
    return Trouble(
        Kind.FILE, f"This match's {len(replay.steps):,} steps are too many for {limit}. Send its log instead."
    )
