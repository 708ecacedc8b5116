"""The four kinds of chip."""

from enum import StrEnum


class Chip(StrEnum):
    STRENGTH = "strength"
    MONEY = "money"
    FOOD = "food"
    DEXTERITY = "dexterity"


CHIP_OF_SUIT = {"H": Chip.STRENGTH, "D": Chip.MONEY, "C": Chip.FOOD, "S": Chip.DEXTERITY}
