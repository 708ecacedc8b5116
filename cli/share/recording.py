"""The table after each step of a match, as HTML in which what repeats is kept once."""

import re
from typing import Any

from cli.app.presenter import View
from cli.markup import table
from cli.markup.board import Board, Staging
from cli.words import fights
from netplay.replay import Replay

_CUTS = re.compile(r"(?=<(?:li|section|div|header|p)\b)")


def record(board: Board[Any], replay: Replay) -> dict[str, Any]:
    """As js/replay.js describes it, less the art. A step is shown as its last beat left it."""
    presenter, names = board.presenter, board.presenter.teller.names
    views = [
        View(step.after, names, beat=next(reversed(presenter.beats_of(step)), None), replay=True)
        for step in replay.steps
    ]
    if ended := replay.ended:
        views.append(View(views[-1].game, names, result=ended.result, sealed=ended.sealed, replay=True))
    pieces: dict[str, int] = {}
    steps = []
    for view in views:
        html = board.draw(view, Staging()) + table.in_words(presenter.teller, view.game)
        numbers = [pieces.setdefault(piece, len(pieces)) for piece in _CUTS.split(html)]
        steps.append({"layout": table.layout(board, view), "pieces": numbers})
    return {"pieces": list(pieces), "steps": steps, "fights": fights(presenter.teller, replay.steps)}
