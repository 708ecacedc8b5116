"""A link as a QR code made of block characters, two modules to a cell."""

from functools import lru_cache

_BLOCKS = " ▄▀█"
# The standard asks for a margin of 4 modules, and cameras manage with 2.
_MARGINS = (4, 3, 2)
_LONGEST_LINK = 1000


@lru_cache(maxsize=16)
def qr_code(link: str, columns: int, rows: int, *, ink_is_dark: bool = True) -> tuple[str, ...]:
    """Its rows, margin included, or none if it does not fit. It comes out dark on light in either ink."""
    if not (modules := modules_of(link)):
        return ()
    spare = min(columns, 2 * rows) - len(modules)
    margin = next((margin for margin in _MARGINS if 2 * margin <= spare), None)
    if margin is None:
        return ()
    size = len(modules) + 2 * margin
    dark = {
        (x + margin, y + margin) for y, row in enumerate(modules) for x, is_dark in enumerate(row) if is_dark
    }

    def is_inked(x: int, y: int) -> bool:
        return ((x, y) in dark) == ink_is_dark

    return tuple(
        "".join(_BLOCKS[2 * is_inked(x, y) + is_inked(x, y + 1)] for x in range(size))
        for y in range(0, size, 2)
    )


@lru_cache(maxsize=4)
def modules_of(link: str) -> tuple[bytearray, ...]:
    """Its rows, with 1 for dark and no margin. None for a link that is too long to scan."""
    import segno

    if len(link) > _LONGEST_LINK:
        return ()
    # A screen has no stains, so the least error correction will do, and makes the smallest code.
    return segno.make_qr(link, error="L", encoding="utf-8").matrix
