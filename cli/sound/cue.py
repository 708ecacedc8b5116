"""The moments that have a sound."""

from enum import StrEnum


class Cue(StrEnum):
    DICE = "dice"
    DRAFT = "draft"
    HIT = "hit"
    COINS = "coins"
    MY_TURN = "my-turn"
    WIN = "win"
    LOSS = "loss"
