"""Whether the rival is there, and how long to wait for them."""

from collections.abc import Callable

from netplay.protocol.core.session import Part, Session
from netplay.trouble import Kind, Trouble

_STATUS_EVERY = 15.0
_STATUS_EVERY_IN_PLAY = 60.0
_ANSWER_WITHIN = 8.0


class Presence(Part):
    def __init__(
        self, session: Session, send_idle_status: Callable[[], None], ask: Callable[[], None]
    ) -> None:
        super().__init__(session)
        self._send_idle_status = send_idle_status
        self.on_silence: Callable[[], None] = lambda: None
        self._away = self.alarm(self._on_away)
        self._idle = self.alarm(self._on_idle)
        self._halfway = self.alarm(ask)
        self._give_up = self.alarm(self._on_timeout)
        self.on_view_changed()

    def on_view_changed(self) -> None:
        self._idle.set(_STATUS_EVERY if self.session.in_view else None)
        self._last_idle_status = self.session.now

    def postpone_idle_status(self) -> None:
        """A new message is as good a sign of life. A rare status still tries the relays not in use."""
        if self.session.in_view:
            self._idle.due = min(
                self.session.now + _STATUS_EVERY, self._last_idle_status + _STATUS_EVERY_IN_PLAY
            )

    def rival_heard(self) -> None:
        self.session.rival_present = True
        # Long enough for one status to go missing, on MQTT or on Nostr.
        self._away.set(18 + 22 * self.session.slowness)
        self._give_up.clear()

    def rival_left(self) -> None:
        self.session.rival_present = False

    def expect_answer(self) -> None:
        self._away.due = min(self._away.due, self.session.now + _ANSWER_WITHIN * self.session.slowness)

    def set_waiting(self, waiting: bool) -> None:
        """A rival who is only thinking is asked for a word before the time runs out."""
        timeout = self.session.timeout
        if timeout is None or not (waiting and self.session.in_view):
            self._halfway.clear()
            self._give_up.clear()
        elif not self._give_up.is_set:
            self._halfway.set(timeout / 2)
            self._give_up.set(timeout)

    def _on_away(self) -> None:
        self.rival_left()
        self.on_silence()

    def _on_idle(self) -> None:
        self._idle.set(_STATUS_EVERY)
        self._last_idle_status = self.session.now
        self._send_idle_status()

    def _on_timeout(self) -> None:
        raise Trouble(Kind.TIMEOUT, f"No word came from your rival for {self.session.timeout:g} seconds.")
