"""The signing policy of a match over days: who writes each step, and which two links roll it.

Whoever is at the table writes, until the other seat has a choice to make. The rules alone fix that moment, so
nobody can pick whose chain rolls a die. The last step of a visit shows its writer's next link, as the seed of
the next visit.
"""

from engine import Game


class Visits:
    def __init__(self, first_seed: bytes) -> None:
        self._seed = first_seed
        self.writers = [0]
        """Of each step so far, and then of the next. The host deals."""

    @property
    def writer(self) -> int:
        return self.writers[-1]

    def rolling_links(self, writers_link: bytes) -> list[bytes]:
        """In the order of the seats."""
        return [self._seed, writers_link] if self.writer else [writers_link, self._seed]

    def is_ended_by(self, position: Game) -> bool:
        return position.actor == 1 - self.writer and len(position.legal()) > 1

    def note_step(self, seed: bytes | None) -> None:
        self.writers.append(1 - self.writer if seed else self.writer)
        self._seed = seed or self._seed
