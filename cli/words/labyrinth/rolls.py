"""What the dice on the table must show, and what they have come to, in a few words."""

from typing import TypeAlias

from engine.labyrinth import Labyrinth, Phase, events
from engine.labyrinth.events import Special
from engine.labyrinth.fights import ESCAPE_NEEDS

Roll: TypeAlias = (
    events.ChipsRolled | events.Fought | events.FleeRolled | events.Searched | events.SpecialRolled
)


def aim(game: Labyrinth, roll: Roll | None) -> str:
    if isinstance(roll, events.ChipsRolled):
        return f"Rolling for {roll.chip.title()}"
    match game.phase:
        case Phase.FIGHT_DIE:
            return f"The dice need {max(game.foe.dice, game.foe.roll_needed(game.commitment))}+"
        case Phase.FLEE_DIE:
            return f"An escape needs {ESCAPE_NEEDS}+"
        case Phase.SEARCH_DIE:
            return f"A passage needs {game.difficulty.search_needs}+"
    return "Rolling for a Special"


def has_gone_well(roll: Roll) -> bool:
    match roll:
        case events.Fought(won=False) | events.FleeRolled(escaped=False) | events.Searched(found=False):
            return False
    return not (isinstance(roll, events.SpecialRolled) and roll.special is Special.CURSE)


def outcome(roll: Roll) -> str:
    match roll:
        case events.Fought():
            parts = f"{sum(roll.dice)} + {roll.foe.bonus + roll.commitment} = {roll.total}"
            return f"{parts} {'beats' if roll.won else 'does not beat'} {roll.foe.might}"
        case events.FleeRolled():
            return "Escaped!" if roll.escaped else "Caught!"
        case events.Searched():
            return "A secret passage!" if roll.found else "Only stone."
        case events.ChipsRolled():
            return f"{roll.total} {roll.chip.title()}"
    return f"{roll.special.name.title()}!"
