"""The end: the score, counted up line by line."""

from collections.abc import Sequence

from cli.app.labyrinth.beats import deeds
from cli.app.labyrinth.scene import Scene
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import fit, wrap
from cli.screen.labyrinth.looks import FLAME
from cli.screen.widgets.letters import big_size, draw_big
from cli.words import ending
from cli.words.labyrinth.endings import advice
from engine import Result
from engine.labyrinth.hero import Deed

_ASHES = ("dragon.light", "dragon.scale", "dragon.scale", "dragon.shade", "dragon.shade")
_COLUMN = 9
_ROWS_OF_DIGITS = 7


def draw_tally(region: Region, scene: Scene, result: Result) -> None:
    told = ending(scene.presenter.teller, scene.game, result, sealed=scene.view.sealed)
    words, tip = " ".join(told if scene.game.seats > 1 else told[:1]), advice(scene.game)
    prose = len(wrap(words, region.width)) + (1 + len(wrap(tip, region.width)) if tip else 0)
    spare = region.height - len(deeds(scene.game)) - scene.game.seats - 2 - prose
    body = region.part(0, _draw_headline(region, scene, result, spare))
    counts = scene.tally
    pitch = 2 if body.height >= 24 else 1
    rows = (len(deeds(scene.game)) + scene.game.seats) * pitch
    table = body.row(0, rows + 1).centred(min(body.width - 2, 44), rows + 1)
    table.mark("tally")
    _draw_table(table, scene, counts, pitch)
    below = body.part(0, rows + 2)
    if below.height >= _ROWS_OF_DIGITS + len(wrap(words, below.width)) + len(wrap(tip, below.width)):
        below = below.part(0, _draw_totals(below, _totals(counts, scene)) + 1)
    if not scene.view.beat:
        _draw_advice(below.part(0, below.paragraph(0, words, align="centre") + 1), tip)


def _draw_advice(region: Region, words: str) -> None:
    if len(wrap(words, region.width)) <= region.height:
        region.paragraph(0, words, "key", "centre")


def _totals(counts: dict[Deed, list[int]], scene: Scene) -> list[int]:
    return [sum(points[seat] for points in counts.values()) for seat in range(scene.game.seats)]


def _draw_totals(region: Region, totals: Sequence[int]) -> int:
    """In big digits. Gives the rows used."""
    width = region.width // len(totals)
    scale = 2 if big_size("000", 2)[0] <= width else 1
    rows = big_size("0", scale)[1]
    for seat, total in enumerate(totals):
        inks = f"seat{seat}" if len(totals) > 1 else FLAME
        draw_big(region.part(seat * width, 0, width, rows), str(total), inks, scale)
    return rows


def _draw_headline(region: Region, scene: Scene, result: Result, spare: int) -> int:
    """In big letters, if the rows that the rest leaves spare allow. Gives the rows used."""
    word = scene.headline(result)
    is_loss = word not in ("victory", "glory", "the end")
    if big_size(word)[0] > region.width or spare < 5:
        region.row(0).fill("alarm" if is_loss else "cursor").line(0, " ".join(word.upper()), align="centre")
        return 2 if spare >= 2 else 1
    draw_big(region.row(1, 3), word, _ASHES if is_loss else FLAME)
    return 5


def _draw_table(region: Region, scene: Scene, counts: dict[Deed, list[int]], pitch: int) -> None:
    seats = range(scene.game.seats)
    if len(seats) > 1:
        _draw_line(
            region.row(0), "", [(fit(scene.names[seat], _COLUMN - 1), f"seat{seat}") for seat in seats]
        )
    for row, (deed, points) in enumerate(counts.items(), len(seats) - 1):
        _draw_line(region.row(row * pitch), deed.capitalize(), [(str(amount), "text") for amount in points])
    region.rule(region.height - 1 - pitch)
    totals = [(str(total), "points bold") for total in _totals(counts, scene)]
    _draw_line(region.row(-pitch), "Glory" if len(seats) > 1 else "Score", totals)


def _draw_line(region: Region, label: str, columns: Sequence[tuple[str, str]]) -> None:
    region.write(0, 0, label, "muted")
    for n, column in enumerate(reversed(columns)):
        region.part(0, 0, region.width - n * _COLUMN).line(0, [column], align="right")
