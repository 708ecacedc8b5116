"""A best of N, as it stands before one of its matches."""

from typing import NamedTuple, Self

LONGEST = 99


class Series(NamedTuple):
    best_of: int
    played: int = 0
    wins: tuple[int, int] = (0, 0)

    @property
    def winner(self) -> int | None:
        """A drawn match is played again, so there always is one in the end."""
        return next((seat for seat, wins in enumerate(self.wins) if 2 * wins > self.best_of), None)

    def after(self, winner: int | None) -> Self:
        wins = self.wins[0] + (winner == 0), self.wins[1] + (winner == 1)
        return self._replace(played=self.played + 1, wins=wins)
