"""Dice of 4, 6 and 8 sides, small and large, at rest or tumbling."""

from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span
from cli.screen.widgets.letters import FONT
from cli.screen.widgets.sprite import draw_sprite, has_pixels

DIE_WIDTH, DIE_HEIGHT = 11, 5

_BRACKETS = {4: ("/", "\\"), 6: ("[", "]"), 8: ("<", ">")}
_ROW_WIDTHS = {
    4: (1, 3, 3, 5, 5, 7, 7, 9, 9, 11),
    6: (7, 9, 9, 9, 9, 9, 9, 9, 7),
    8: (3, 7, 9, 9, 9, 9, 9, 7, 3),
}
_ON_A_CORNER = (1, 3, 5, 7, 9, 9, 7, 5, 3, 1)
_PIPS = {
    1: ("...", ".#.", "..."),
    2: ("..#", "...", "#.."),
    3: ("..#", ".#.", "#.."),
    4: ("#.#", "...", "#.#"),
    5: ("#.#", ".#.", "#.#"),
    6: ("#.#", "#.#", "#.#"),
}
_TURNS = 9


def tumbling_face(sides: int, face: int | None, progress: float, salt: int = 0) -> int:
    """The face that shows on the way to `face`. It slows down, and `salt` makes two dice differ.

    While the result is unknown, pass None and the clock as progress.
    """
    if face is not None and progress >= 1:
        return face
    turn = _turn(face, progress) + salt
    return (turn * (sides - 1) + turn // 3 * 2 + salt) % sides + 1


def _turn(face: int | None, progress: float) -> int:
    return int(progress * 14) if face is None else int(_TURNS * (1 - (1 - min(1, progress)) ** 2))


def small_die(sides: int, face: int | None, progress: float = 1.0, ink: str = "die", salt: int = 0) -> Span:
    """Three cells. With no face and a progress of 0 or 1, it is yet to be thrown."""
    left, right = _BRACKETS[sides]
    return f"{left}{_shown(sides, face, progress, salt) or '?'}{right}", f"die.face on:{ink} bold"


def _shown(sides: int, face: int | None, progress: float, salt: int) -> int | None:
    is_unthrown = progress == 0 or (face is None and progress == 1)
    return None if is_unthrown else tumbling_face(sides, face, progress, salt)


def draw_die(
    region: Region, sides: int, face: int | None, progress: float = 1.0, ink: str = "die", salt: int = 0
) -> None:
    """A large die in the middle of the region. `ink` is one style name: "good", "danger", "seat0"."""
    place = region.centred(DIE_WIDTH, DIE_HEIGHT)
    shown = _shown(sides, face, progress, salt)
    if not has_pixels(region):
        _draw_outline(place.inset(1), sides, shown, ink)
        return
    is_in_the_air = shown is not None and (face is None or progress < 0.6)
    on_a_corner = is_in_the_air and (_turn(face, progress) + salt) % 2 == 1
    draw_sprite(place, 0, 0, _pixels(sides, shown, on_a_corner), {"o": ink, "#": "die.face"})


def _pixels(sides: int, face: int | None, on_a_corner: bool) -> list[str]:
    rows = [("o" * n).center(DIE_WIDTH) for n in (_ON_A_CORNER if on_a_corner else _ROW_WIDTHS[sides])]
    top = 4 if sides == 4 and not on_a_corner else 2
    for y, marks in enumerate(_marks(sides, face), top):
        over = zip(rows[y], marks.center(DIE_WIDTH), strict=True)
        rows[y] = "".join("#" if (body, mark) == ("o", "#") else body for body, mark in over)
    return rows


def _marks(sides: int, face: int | None) -> list[str]:
    if sides != 6 or face is None:
        return FONT[str(face or "?")]
    top, middle, bottom = (".".join(row) for row in _PIPS[face])
    return [top, "", middle, "", bottom]


def _draw_outline(region: Region, sides: int, face: int | None, ink: str) -> None:
    inside = region.box(ink)
    if sides == 6 and face:
        for y, row in enumerate(_PIPS[face]):
            inside.line(y, " ".join(row).replace(".", " ").replace("#", glyphs.PIP), ink, "centre")
    else:
        inside.line(1, str(face or "?"), f"{ink} bold", "centre")
        region.line(region.height - 1, f"D{sides}", ink, "centre")
