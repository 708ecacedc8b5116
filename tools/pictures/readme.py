"""Makes the README's pictures by playing the real game: python -m tools.pictures.readme"""

import argparse
import asyncio
import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image

from cli.app import settings
from cli.options import Options
from cli.requests import PlayRequest
from cli.screen import routes
from cli.screen.app import App
from cli.screen.device import Device
from cli.screen.match.screen import MatchScreen
from cli.sound import Cue
from engine import bots
from netplay.events import TurnCame
from tools.pictures import from_canvas, picture

_FRAME_SECONDS = 0.1
_RACE_SIZE, _LABYRINTH_SIZE, _FILM_SIZE = (140, 44), (160, 48), (120, 40)


class Sitter(Device):
    """Plays as Ada against the computer, on a clock of its own, and stands in for the terminal."""

    def __init__(self, options: Options, size: tuple[int, int]) -> None:
        self.size, self.now = size, 0.0
        self.frames: list[Image.Image] = []
        self.is_filming = False
        self.app = App(options, self, routes, lambda: self.now)

    def redraw(self) -> None: ...
    def copy(self, text: str) -> None: ...
    def play(self, cue: Cue) -> None: ...
    def close(self) -> None: ...

    def photograph(self) -> Image.Image:
        return picture(from_canvas(self.app.draw(*self.size), self.app.theme), margin=8)

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds / _FRAME_SECONDS)):
            self.now += _FRAME_SECONDS
            self.app.screens[-1].tick()
            if self.is_filming:
                self.frames.append(self.photograph())

    async def my_turn(self) -> tuple[MatchScreen, TurnCame]:
        while not (isinstance(page := self.app.screens[-1], MatchScreen) and page.match.turn):
            if not (isinstance(page, MatchScreen) and page.match.playback.is_busy):
                await asyncio.sleep(0.005)
            elif page.match.playback.is_waiting:
                self.wait(0.5)
                self.app.press("enter")
            else:
                self.wait(_FRAME_SECONDS)
            if isinstance(page, MatchScreen) and page.endings:
                raise SystemExit("The match ended before the moment to be shown. Choose another seed.")
        return page, page.match.turn

    async def play_until(self, is_the_moment: Callable[[TurnCame], bool]) -> None:
        while True:
            page, turn = await self.my_turn()
            page.board.presenter.select(bots.choose(turn.game.copy(), "normal", Random(turn.n)))
            if is_the_moment(turn):
                return
            self.wait(1.2)
            self.app.press("enter")


@asynccontextmanager
async def sitting(game: str, seed: int, size: tuple[int, int]) -> AsyncIterator[Sitter]:
    sitter = Sitter(Options(name="Ada", no_sound=True), size)
    sitter.app.show(PlayRequest(game, seed=seed))
    try:
        yield sitter
    finally:
        await sitter.app.shut_down()


def offers(word: str, from_step: int) -> Callable[[TurnCame], bool]:
    return lambda turn: turn.n >= from_step and any(action.startswith(word) for action in turn.legal)


async def race() -> Image.Image:
    async with sitting("race", 3, _RACE_SIZE) as sitter:
        await sitter.play_until(offers("draft", from_step=20))
        return sitter.photograph()


async def make(folder: Path) -> None:
    async with sitting("labyrinth", 2, _LABYRINTH_SIZE) as sitter:
        await sitter.play_until(offers("fight", from_step=14))
        sitter.photograph().save(folder / "labyrinth.png", optimize=True)
    async with sitting("race", 3, _FILM_SIZE) as sitter:
        await sitter.play_until(offers("draft", from_step=39))
        sitter.is_filming = True
        await sitter.play_until(lambda _: len(sitter.frames) > 80)
        sitter.wait(1.5)
        save_film(sitter.frames, folder / "race.gif")


def save_film(frames: list[Image.Image], path: Path) -> None:
    """One palette for all, so that each frame holds only what has changed."""
    samples = frames[:: max(1, len(frames) // 12)]
    width, height = frames[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for n, frame in enumerate(samples):
        strip.paste(frame, (0, n * height))
    palette = strip.quantize(160, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=_FRAME_SECONDS * 1000, loop=0, optimize=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=Path("docs/pictures"))
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as home:
        os.environ["DEEPDRAFT_HOME"] = home
        for key, value in {"name": "", "autoplay": False, "tips": False}.items():
            settings.change(key, value)
        asyncio.run(make(folder))


if __name__ == "__main__":
    main()
