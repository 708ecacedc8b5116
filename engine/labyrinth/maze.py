"""One level: its spaces, the cards on them, and what is left of its deck."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from engine.labyrinth.cards import CARDS, DECK, Card, Pile
from engine.labyrinth.grid import BIT, EVERYWHERE, Region, Space, beside, region_of


class Ground(StrEnum):
    HIDDEN = "hidden"
    CONTESTED = "contested"
    """Turned over this turn, and not yet won or lost."""
    CLEARED = "cleared"
    DESTROYED = "destroyed"
    GATEKEEPER = "gatekeeper"


@dataclass(slots=True)
class Maze:
    """Its fields are replaced, never changed in place, so that copies can share them."""

    entrances: tuple[Space, ...]
    hidden: Region
    held: tuple[Region, ...]
    """The cleared spaces of each seat."""
    destroyed: Region
    gatekeepers: Region
    piles: dict[Space, Pile]
    deck: tuple[str, ...]

    @classmethod
    def fresh(cls, entrances: Sequence[Space]) -> "Maze":
        held = tuple(BIT[entrance] for entrance in entrances)
        return cls(tuple(entrances), EVERYWHERE & ~region_of(entrances), held, 0, 0, {}, DECK)

    def copy(self) -> "Maze":
        return Maze(
            self.entrances, self.hidden, self.held, self.destroyed, self.gatekeepers, self.piles, self.deck
        )

    def reach(self, seat: int) -> Region:
        return beside(self.held[seat])

    def banners(self, seat: int) -> Region:
        return self.held[seat] & ~BIT[self.entrances[seat]]

    def holder(self, space: Space) -> int | None:
        return next((seat for seat, region in enumerate(self.held) if region & BIT[space]), None)

    def ground(self, space: Space) -> Ground:
        if self.hidden & BIT[space]:
            return Ground.HIDDEN
        if self.destroyed & BIT[space]:
            return Ground.DESTROYED
        if self.gatekeepers & BIT[space]:
            return Ground.GATEKEEPER
        return Ground.CONTESTED if self.holder(space) is None else Ground.CLEARED

    def draw(self, name: str) -> Card:
        at = self.deck.index(name)
        self.deck = self.deck[:at] + self.deck[at + 1 :]
        return CARDS[name]

    def lay(self, space: Space, pile: Pile) -> None:
        self.hidden &= ~BIT[space]
        self.piles = {**self.piles, space: pile}
        if pile.is_gatekeeper:
            self.gatekeepers |= BIT[space]

    def clear(self, space: Space, seat: int) -> None:
        held = self._held_without(space)
        held[seat] |= BIT[space]
        self.held = tuple(held)

    def destroy(self, space: Space) -> None:
        self.held = tuple(self._held_without(space))
        self.destroyed |= BIT[space]

    def _held_without(self, space: Space) -> list[Region]:
        return [region & ~BIT[space] for region in self.held]
