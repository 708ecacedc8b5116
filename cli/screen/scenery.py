"""The cave behind the menus, and the gate at its heart."""

from functools import lru_cache
from math import sin

from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import fit
from cli.screen.widgets.sprite import draw_sprite, enlarged

GLOW = ("glow1", "glow2", "glow3", "glow4", "glow5")
"""Torchlight, from the top of a big letter down."""

_CAVE_FROM_HEIGHT = 30
_GATE_LEFT = """
    ..............ssSS
    ...........sSSstSS
    .........tSSstkkkk
    ........SSstkkkkkk
    ..f....tsskkkkkkkk
    ..ff...SSkkkkkkkkk
    .fFf..tsskkkkkkkkk
    .fFFf.SSkkkkkkeekk
    ..FF..sskkkkkkkkkk
    .wwww.ttkkkkkkkkkk
    ..ww..SSkkkkkkkkkk
    ..ww..sskkkkkkkkkk
    ..ww..ttkkkkkkkkkk
    ......SSkkkkkkkkkk
    ......sskkkkkkdddd
    ......ttkkkkkkkkkk
    ......SSkkdddddddd
    .....tsskkkkkkkkkk
    ....SSSSSSSSSSSSSS
    ...ttttttttttttttt
"""
_MEEPLE = """
    ..xxx..
    ..xxx..
    ...x...
    xxxxxxx
    ..xxx..
    .xxxxx.
    .xx.xx.
"""
_INKS = {
    "S": "stone.lit",
    "s": "stone",
    "t": "stone.shaded",
    "d": "steps",
    "k": "depths",
    "e": "health",
    "f": "glow5",
    "F": "glow1",
    "w": "wood",
}
_GATE = [half + half[::-1] for half in _GATE_LEFT.split()]
GATE_WIDTH, GATE_HEIGHT = len(_GATE[0]), len(_GATE) // 2
PLAYER_HEIGHT = 5


def draw_gate(region: Region, scale: int, seats: str = "01") -> None:
    """The meeples of those seats before the way down."""
    place = region.centred(GATE_WIDTH * scale, GATE_HEIGHT * scale)
    is_in_colour = region.canvas.colour and not region.canvas.ascii
    inks = _INKS if is_in_colour else {pixel: ink for pixel, ink in _INKS.items() if pixel not in "kd"}
    draw_sprite(place, 0, 0, enlarged(_gate_with(seats), scale), inks | {"0": "seat0", "1": "seat1"})


@lru_cache(maxsize=3)
def _gate_with(seats: str) -> list[str]:
    rows = [list(row) for row in _GATE]
    for seat in seats:
        for y, pixels in enumerate(_MEEPLE.split(), 11):
            for x, pixel in enumerate(pixels, 10 + 9 * int(seat)):
                rows[y][x] = seat if pixel == "x" else rows[y][x]
    return ["".join(row) for row in rows]


def draw_player(region: Region, seat: int, name: str) -> None:
    """A meeple, standing on its name."""
    pixels = _MEEPLE.split()
    draw_sprite(region.centred(len(pixels[0]), region.height), 0, 0, pixels, {"x": f"seat{seat}"})
    badge = f" {glyphs.SEATS[seat]} {fit(name, region.width - 4)} "
    region.line(PLAYER_HEIGHT - 1, badge, f"seat{seat}.badge", "centre")


def draw_cave(window: Region) -> None:
    """Rock that hangs from the roof and rises from the floor, deepest at the sides, where no words are."""
    if window.canvas.colour and not window.canvas.ascii and window.height >= _CAVE_FROM_HEIGHT:
        draw_sprite(window, 0, 0, _cave(window.width, window.height - 1), {"r": "rock", "f": "rock.far"})


@lru_cache(maxsize=2)
def _cave(width: int, height: int) -> list[str]:
    columns = []
    for x in range(width):
        reach = (height - 18) * (0.18 + abs(2 * x / width - 1) ** 3)
        roof, floor = (_rock(x + shift, reach * share) for shift, share in ((0, 1), (57, 0.7)))
        columns.append(roof + floor[::-1].rjust(2 * height - len(roof), "."))
    return ["".join(row) for row in zip(*columns, strict=False)]


def _rock(x: int, reach: float) -> str:
    near, far = (round(reach * share * _spike(x + shift)) for shift, share in ((0, 0.7), (23, 1)))
    return ("r" * near).ljust(far, "f")


def _spike(x: int) -> float:
    return 0.3 + 0.7 * (1 - abs(sin(x * 0.27))) * (0.65 + 0.35 * sin(x * 0.11 + 1))
