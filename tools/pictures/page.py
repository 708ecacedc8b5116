"""Makes the pictures of the page: python -m tools.pictures.page [--all FOLDER]"""

import argparse
import asyncio
import os
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from cli.builder import art, downloads
from tools.browser import Chromium, handset
from tools.pictures import readme
from tools.pictures.scenes import LONG_NAMES, Scenes, as_a_page, scenes

_SIZES = ((360, 560), (390, 844), (1366, 680), (1920, 1080))
_RIM, _CORNER, _GAP = 16, 56, 48
_CASE = "#5d6479"
_SCALE = 0.45


def _photographs(
    found: Scenes, names: Iterable[str], pictures: art.Art, size: tuple[int, int], density: int, theme: str
) -> Iterator[Image.Image]:
    with (
        TemporaryDirectory() as profile,
        sync_playwright() as playwright,
        Chromium(playwright, Path(profile), **handset(*size, density)) as browser,
    ):
        page = browser.open("about:blank").page
        for name in names:
            page.set_content(as_a_page(found[name], theme, pictures))
            page.evaluate("document.fonts.ready")
            yield Image.open(BytesIO(page.screenshot())).convert("RGB")


def _beside(table: Image.Image, terminal: Image.Image) -> Image.Image:
    terminal = terminal.resize(
        (terminal.width * table.height // terminal.height, table.height), Image.Resampling.LANCZOS
    )
    sheet = Image.new("RGB", (table.width + _RIM + terminal.width, table.height), _CASE)
    sheet.paste(table)
    sheet.paste(terminal, (table.width + _RIM, 0))
    return sheet


def _side_by_side(screens: list[Image.Image]) -> Image.Image:
    width, height = screens[0].size
    pitch = width + 2 * _RIM + _GAP
    sheet = Image.new("RGBA", (pitch * len(screens) - _GAP, height + 2 * _RIM + _CORNER // 2))
    for n, screen in enumerate(screens):
        left, pen = n * pitch, ImageDraw.Draw(sheet)
        pen.rounded_rectangle((left, 0, left + width + 2 * _RIM - 1, sheet.height - 1), _CORNER, _CASE)
        glass = (left + _RIM, _RIM, left + _RIM + width - 1, sheet.height - _RIM - 1)
        pen.rounded_rectangle(glass, _CORNER - _RIM, screen.getpixel((0, 0)))
        corners = Image.new("1", screen.size)
        ImageDraw.Draw(corners).rounded_rectangle((0, 0, width - 1, height - 1), _CORNER // 2, 1)
        sheet.paste(screen, (left + _RIM, _RIM + _CORNER // 4), corners)
    return sheet.resize((round(sheet.width * _SCALE), round(sheet.height * _SCALE)), Image.Resampling.LANCZOS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--all", type=Path, metavar="FOLDER", help="every screen, at four sizes, in both themes"
    )
    everything, pictures = parser.parse_args().all, art.from_downloads(downloads.fetch())
    with TemporaryDirectory() as os.environ["DEEPDRAFT_HOME"]:
        found = asyncio.run(scenes(LONG_NAMES if everything else ("Ada", "Bo")))
        terminal = asyncio.run(readme.race())
    if everything:
        everything.mkdir(parents=True, exist_ok=True)
        for size, theme in ((size, theme) for size in _SIZES for theme in ("dark", "light")):
            for name, shot in zip(found, _photographs(found, found, pictures, size, 1, theme), strict=True):
                shot.save(everything / f"{size[0]}-{theme}-{name}.png")
        return
    (table,) = _photographs(found, ["race-draft"], pictures, (1366, 720), 1, "dark")
    _beside(table, terminal).save("docs/pictures/race.png", optimize=True)
    phones = _photographs(found, ["first", "race-miss", "duel-wager"], pictures, (390, 800), 2, "dark")
    _side_by_side(list(phones)).save("docs/pictures/phone.png", optimize=True)


if __name__ == "__main__":
    main()
