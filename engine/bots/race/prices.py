"""What things are usually worth in the race, in points."""

from typing import Final

TURN: Final = 1.4
LIFE: Final = 45.0
"""What dying costs."""

PRICE: Final = {"gold": 1.0, "health": 1.3, "mana": 0.6, "spell": 1.8, "moon": 1.9}

USUAL_ROOM: Final = 4.5
USUAL_SLOT: Final = 2.0
USUAL_SPELLS_HELD: Final = 3
