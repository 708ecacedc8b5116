"""Every tile of a set, laid out as cards."""

from collections.abc import Sequence
from functools import partial

from cli.screen.app import App
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import wrap
from cli.screen.legend import KeyHelp, Symbol
from cli.screen.race import legend
from cli.screen.race.art.card import CardFace, draw_card, gift_sign
from cli.screen.race.art.looks import LOOKS
from cli.screen.race.art.shorthand import coloured
from cli.screen.race.layout import cell
from cli.screen.screen import Screen
from cli.words.race.cards import about_tile
from engine.race import Race
from engine.race.cards import Tile
from engine.race.room import Room

_CARD_WIDTH, _CARD_HEIGHT = 26, 6


class Gallery(Screen):
    def __init__(self, app: App, tiles: Sequence[Tile]) -> None:
        super().__init__(app)
        self._tiles = tiles
        self._index = self._top_row = 0
        self._columns = self._rows = 1
        app.adopt(LOOKS)

    def draw(self, window: Region) -> None:
        self.draw_header(
            window.row(0), f"The Race's Tiles {glyphs.DOT} {self._index + 1} of {len(self._tiles)}"
        )
        rows = max(len(wrap(about_tile(tile), window.width - 2)) for tile in self._tiles)
        rows = min(rows, window.height - 2 - _CARD_HEIGHT)
        self._draw_cards(window.row(1, window.height - 2 - rows))
        reading = window.row(-1 - rows, rows).fill("panel").inset(1)
        reading.paragraph(0, coloured(about_tile(self._tiles[self._index])))
        self.draw_footer(window.row(-1))

    def _draw_cards(self, region: Region) -> None:
        columns = self._columns = region.width // _CARD_WIDTH
        rows = self._rows = min(region.height // _CARD_HEIGHT, -(-len(self._tiles) // columns))
        row, last_row = self._index // columns, (len(self._tiles) - 1) // columns
        self._top_row = max(min(self._top_row, row, last_row - rows + 1), row - rows + 1)
        grid, first = region.centred(region.width, rows * _CARD_HEIGHT), self._top_row * columns
        for n, tile in enumerate(self._tiles[first : first + columns * rows], first):
            card = CardFace(Room(tile), tile.points, gift=gift_sign(tile))
            place = cell(grid, n - first, columns, rows)
            if n == self._index:
                card.edge, card.border, card.band = "cursor.edge", glyphs.HEAVY, "cursor"
            draw_card(place, card)
            place.on_click(partial(self._go_to, n))

    def press(self, key: str) -> None:
        row, page, all_ = self._columns, self._columns * self._rows, len(self._tiles)
        steps = {"left": -1, "right": 1, "up": -row, "down": row}
        steps |= {"pageup": -page, "pagedown": page, "space": page, "home": -all_, "end": all_}
        if key in steps:
            self._go_to(self._index + steps[key])
        else:
            super().press(key)

    def _go_to(self, n: int) -> None:
        self._index = max(0, min(len(self._tiles) - 1, n))

    def keys(self) -> Sequence[KeyHelp]:
        return [KeyHelp("Arrows", "move"), KeyHelp("Space", "next page")]

    def legend(self) -> Sequence[Symbol]:
        return legend.SYMBOLS


def open_gallery(app: App) -> Gallery:
    return Gallery(app, list(Race().cards.tiles.values()))
