"""The price of a lost fight."""

from engine.labyrinth.chips import Chip
from engine.labyrinth.events import Wounded
from engine.labyrinth.position import Position


def wound(game: Position, strength: int, extra: Chip | None = None) -> None:
    """Take that much Strength and one extra chip. Missing Strength costs Food; other debts are forgiven."""
    owed = {Chip.STRENGTH: strength, Chip.FOOD: 0}
    if extra:
        owed[extra] = owed.get(extra, 0) + 1
    unpaid = max(0, owed[Chip.STRENGTH] - game.hero.strength)
    owed[Chip.FOOD] += unpaid
    losses = tuple((chip, lost) for chip in owed if (lost := min(owed[chip], game.hero.count(chip))))
    for chip, lost in losses:
        game.hero.add(chip, -lost)
    game.report(Wounded(game.turn, losses, unpaid))
