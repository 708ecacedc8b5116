"""How a window is shared between a board and what stands round it. The board comes first."""

from typing import NamedTuple

from cli.screen.draw.canvas import Region

LEAST_WIDTH, LEAST_HEIGHT = 44, 23
WIDE = 80
"""Below so many columns, boards and screens take their narrow layouts."""
_PANE_FROM_WIDTH = 150
_MOST_NEWS_ROWS = 5


class Frame(NamedTuple):
    header: Region
    board: Region
    news: Region
    """The latest lines of the story or, beside a pane, one line for notices."""
    pane: Region | None
    footer: Region


def frame(window: Region) -> Frame:
    if window.width >= _PANE_FROM_WIDTH:
        pane_width = min(44, 29 + (window.width - _PANE_FROM_WIDTH) // 3)
        pane = window.part(window.width - pane_width, 1, pane_width, window.height - 3)
        board = window.part(0, 1, window.width - pane_width - 1, window.height - 3)
        return Frame(window.row(0), board, window.row(-2), pane, window.row(-1))
    wanted = max(2, (window.height - 20) // 4) + (window.width < WIDE)
    news = min(wanted, _MOST_NEWS_ROWS, 1 + window.height - LEAST_HEIGHT)
    board = window.row(1, window.height - news - 2)
    return Frame(window.row(0), board, window.row(-1 - news, news), None, window.row(-1))
