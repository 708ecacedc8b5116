"""Pictures of the terminal. See `python -m tools.pictures --help`."""

from tools.pictures.cells import from_ansi, from_canvas, from_pyte
from tools.pictures.painter import picture

__all__ = ["from_ansi", "from_canvas", "from_pyte", "picture"]
