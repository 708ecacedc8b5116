"""Counts the spectators, and sends them the match: what they ask for, and each new move and record.

They get nothing else, and nothing is sent unless one has asked lately, so nobody watches with a count of 0.
"""

from collections import deque
from collections.abc import Callable, Sequence
from math import inf
from typing import NamedTuple

from netplay.events import SpectatorsChanged
from netplay.protocol.core.session import Part, Session
from netplay.protocol.core.timers import RateLimit
from netplay.protocol.format import codec, limits
from netplay.protocol.format.envelope import Envelope, batch
from netplay.protocol.format.messages import Watch
from netplay.protocol.log import header
from netplay.protocol.match.channel import Channel
from netplay.protocol.match.clocks import Clocks
from netplay.trouble import Kind

ASK_EVERY = 15.0
"""How often a spectator shows that it is still there."""
_ASKS_MISSED = 4.5
_BURST = 30
_RECORDS_PER_BATCH = 4
_PARTING_BATCHES = 20
_ASKS_AGAIN_WITHIN = 2.0


class _Spectator(NamedTuple):
    relay: str
    asks_me: bool
    until: float


class _Straggler(NamedTuple):
    relay: str
    records: int
    served_at: float


class SpectatorFeed(Part):
    def __init__(
        self,
        session: Session,
        channel: Channel,
        match_key: bytes,
        status: Callable[..., bytes],
        clocks: Clocks | None,
    ) -> None:
        super().__init__(session)
        self._channel, self._status, self._clocks = channel, status, clocks
        self._envelope = Envelope(match_key, session.entropy)
        self._spectators: dict[bytes, _Spectator] = {}
        self._count, self._has_met_an_older_one = 0, False
        self._requests: deque[tuple[str, Watch]] = deque(maxlen=8)
        self._latest_requests: deque[bytes] = deque(maxlen=8)
        self._news: list[bytes] = []
        self._straggler: _Straggler | None = None
        self._limit = RateLimit(session, per_second=2, burst=_BURST)
        self._serve_soon, self._recount_later = self.alarm(self._serve), self.alarm(self._recount)
        self.handlers[self._envelope.from_spectators] = self._on_request

    def on_relay_up(self, relay: str) -> None:
        """Any spectators then know to ask again, since I have forgotten them."""
        if self._channel.is_resumed and self.session.in_view and not self._spectators:
            self._send([self._status()])

    def on_view_changed(self) -> None:
        """While I am away, they turn to my rival."""
        if self.session.in_view:
            self._send([self._status()])
        else:
            self.leave()
            self._spectators.clear()
            self._recount()

    def _on_request(self, relay: str, topic: str, payload: bytes) -> None:
        request = codec.unpack_as(Watch, self._envelope.decrypt(topic, payload)[0])
        if payload in self._latest_requests or not self.session.in_view:
            return  # A quicker relay has brought it already, or it is for my rival to answer.
        self._latest_requests.append(payload)
        if request.spectator is None:
            self._report_older_spectator()
            return
        self._spectators.pop(request.spectator, None)
        if not request.leaving and len(self._spectators) < limits.SPECTATORS:
            asks_me = request.seat == self._channel.seat
            lasts = _ASKS_MISSED * ASK_EVERY * self.session.relay_choice.slowness_of(relay)
            self._spectators[request.spectator] = _Spectator(relay, asks_me, self.session.now + lasts)
            # However long the match, one spectator can catch up without a pause.
            self._limit.burst = _BURST + self._channel.ledger.next_number // _RECORDS_PER_BATCH
            if asks_me and self._limit.allows():
                self._requests.append((relay, request))
                self._serve_soon.set(0)
        self._recount()

    def _report_older_spectator(self) -> None:
        if not self._has_met_an_older_one:
            self._has_met_an_older_one = True
            self.warn(Kind.VERSION, header.other_protocol(1, "A spectator"))

    def _recount(self) -> None:
        now = self.session.now
        self._spectators = {key: each for key, each in self._spectators.items() if each.until > now}
        self._recount_later.due = min((each.until for each in self._spectators.values()), default=inf)
        if self._count != len(self._spectators):
            self._count = len(self._spectators)
            self.show(SpectatorsChanged(self._count))

    def forward(self, *items: bytes) -> None:
        self._news += items

    def forward_clocks(self) -> None:
        self._news += self._clock_reports

    @property
    def _clock_reports(self) -> list[bytes]:
        return list(self._clocks.signed_reports.values()) if self._clocks else []

    @property
    def _relays(self) -> list[str]:
        """Those of the spectators whom I serve: all of them, while my rival is away."""
        served = (
            each for each in self._spectators.values() if each.asks_me or not self.session.rival_present
        )
        return sorted({each.relay for each in served})

    @property
    def all_relays(self) -> list[str]:
        return sorted({each.relay for each in self._spectators.values()})

    def flush(self) -> None:
        news, self._news = self._news[: limits.BUNDLE_ITEMS], []
        if news and self._relays:
            self._send(news, *self._relays)

    def _serve(self) -> None:
        ledger = self._channel.ledger
        while self._requests:
            relay, request = self._requests.popleft()
            if request.records is None:
                items, held = ledger.opening, 0
            else:
                items = batch(ledger.records, request.records, min(request.most_bytes, limits.BUNDLE_BYTES))
                held = request.records + len(items)
            claim = [ledger.claim.raw] if ledger.claim else []
            self._send([*items, self._status(), *self._clock_reports, *claim], relay)
            self._straggler = _Straggler(relay, held, self.session.now) if held < ledger.next_number else None

    def leave(self) -> None:
        if self._straggler and self._channel.ledger.finished:
            self._send_the_rest(*self._straggler)
        if self.all_relays:
            self._send([self._status(away=True)], *self.all_relays)

    def _send_the_rest(self, relay: str, held: int, served_at: float) -> None:
        """Nobody will be here to ask after a finished match."""
        if self.session.now - served_at <= _ASKS_AGAIN_WITHIN * self.session.slowness:
            for _ in range(_PARTING_BATCHES):
                if items := batch(self._channel.ledger.records, held, limits.BUNDLE_BYTES):
                    self._send(items, relay)
                    held += len(items)

    def _send(self, items: Sequence[bytes], *relays: str) -> None:
        topic = self._envelope.to_spectators
        self.send(topic, self._envelope.encrypt(topic, items), relays)
