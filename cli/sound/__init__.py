"""The sounds of the table, made by arithmetic and played by a small process of their own."""

from enum import StrEnum


class Cue(StrEnum):
    """The moments that have a sound."""

    DICE = "dice"
    DRAFT = "draft"
    HIT = "hit"
    COINS = "coins"
    MY_TURN = "my-turn"
    WIN = "win"
    LOSS = "loss"
