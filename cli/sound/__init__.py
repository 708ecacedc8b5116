"""The sounds of the table, made by arithmetic and played by a small process of their own."""

from cli.sound.cue import Cue
from cli.sound.speaker import Speaker

__all__ = ["Cue", "Speaker"]
