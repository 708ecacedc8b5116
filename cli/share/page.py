"""Makes the replay page, and writes it."""

import gzip
import json
import re
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from cli.builder import art
from cli.builder.linker import SCRIPTS, hash_source, link, styles
from cli.markup import table
from cli.markup.board import Board
from cli.markup.boards import board_for
from cli.markup.html import Html, el, joined, picture, with_names
from cli.markup.review import review
from cli.share.recording import record
from cli.words import ending, story, teller_for
from cli.words.listing import played_on, replay_title
from cli.words.review import review_match
from cli.words.share import chat_lines, headline
from cli.words.table import terms
from netplay.replay import Replay, load
from netplay.storage import embedded_log, log
from netplay.storage.disk import disk
from netplay.trouble import Kind, Trouble, cannot_write

LARGEST_PAGE = 500_000
_BUTTONS = (
    ("Previous", "left", "previous"),
    ("Play", "space", "play"),
    ("Next", "right", "next"),
    ("Next fight", "f", "monster"),
)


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
    board = board_for(replay.started.game, teller_for(replay.started.game, replay.started.names))
    template = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    recording, at_hand = record(board, replay), art.at_hand()
    fields = _fields(replay, board, at_hand)
    used = {
        "die",
        "star",
        "close",
        "pause",
        *re.findall(r"#p-([\w-]+)", "".join([*recording["pieces"], *fields.values()])),
    }
    fields["data"] = _packed(recording | {"art": at_hand.sprite(used)})
    # The review is the slow part, so a match that cannot fit even without it is refused first.
    _check_room(replay, template.safe_substitute(fields))
    report = review_match(replay, progress)
    lines, notes = chat_lines(replay, report), review(report, lambda note: {"data_step": note.step})
    page = template.substitute(fields, review=notes, turning_point=with_names(lines[-1], report.names))
    _check_room(replay, page)
    return Shared(page.encode(), lines)


def check_free(path: Path, replay: Replay) -> None:
    """Only an empty file, or an earlier page of this very match, is written over. Raises Trouble."""
    try:
        if not disk().exists(path):
            return
    except OSError as error:
        raise cannot_write(path, error) from None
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
        raise cannot_write(path, error) from None


def _story(replay: Replay) -> Html:
    teller, ended = teller_for(replay.started.game, replay.started.names), replay.ended
    stops = [(f"Step {step.n}", story(teller, step)) for step in replay.steps]
    if ended:
        stops.append(("End", ending(teller, replay.steps[-1].after, ended.result, sealed=ended.sealed)))
    return joined(
        el(
            "li",
            "",
            el("button", "", el("b", "", label), " ", with_names(" ".join(lines), teller.names), data_step=n),
        )
        for n, (label, lines) in enumerate(stops)
    )


def _fields(replay: Replay, board: Board[Any], at_hand: art.Art) -> dict[str, str]:
    names, title = board.presenter.teller.names, replay_title(replay)
    script, style = link(SCRIPTS / "replay.js"), at_hand.fonts + styles()
    allowed = (
        f"script-src {hash_source(script)}; style-src {hash_source(style)}; img-src data:; font-src data:"
    )
    result = with_names(headline(replay), names)
    buttons = (
        el(
            "button",
            "button icon",
            picture(shape),
            id=shape if key == "space" else None,
            aria_label=label,
            data_press=key,
        )
        for label, key, shape in _BUTTONS
    )
    return {
        "policy": f"default-src 'none'; {allowed}; base-uri 'none'; form-action 'none'",
        "script": script,
        "style": style,
        "title": joined(title),
        "bar": table.top_bar(replay.started.game, with_names(title, names)),
        "buttons": joined(buttons),
        "heading": with_names(title, names),
        "result": result,
        "about": joined(" ".join([played_on(replay), *terms(replay.started)])),
        "credit": joined(art.CREDIT if at_hand.pictures else ""),
        "last": str(len(replay.steps) - (not replay.ended)),
        "story": _story(replay),
        "legend": table.legend(board),
        "log": embedded_log.element(replay.log_bytes),
    }


def _packed(data: object) -> str:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return b64encode(gzip.compress(text.encode(), mtime=0)).decode()


def _check_room(replay: Replay, *parts: str) -> None:
    if sum(len(part.encode()) for part in parts) > LARGEST_PAGE:
        limit = f"a page, which is limited to {LARGEST_PAGE // 1000} kB"
        steps = f"This match's {len(replay.steps):,} steps"
        raise Trouble(Kind.FILE, f"{steps} are too many for {limit}. Send its log instead.")
