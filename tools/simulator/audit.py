"""Watches one player's disk, wire and screen from outside, and objects when a promise is broken."""

from math import inf

from netplay.driver import PAUSE_IS_OVER
from netplay.events import Ended, MoveSent, Started, Stepped, TableEvent, TimeUp, TurnCame, Voided, Warned
from netplay.protocol.core.effects import Errand, Found, Send
from netplay.protocol.core.mailbox import Box
from netplay.protocol.format import codec
from netplay.protocol.format.envelope import Envelope
from netplay.protocol.format.messages import (
    Claim,
    Concession,
    LinkReveal,
    LossOnTime,
    Move,
    NumberedRecord,
    Resignation,
    StepRecord,
)
from netplay.protocol.log import header
from netplay.protocol.log.ledger import Ledger
from netplay.protocol.log.match_keys import Secrets
from netplay.protocol.log.verify import VerifiedLog
from netplay.protocol.match.seat_state import SeatState
from netplay.storage import log, private
from netplay.time_control import TimeControl
from netplay.trouble import Kind
from tools.simulator.disk import SimulatedDisk
from tools.simulator.world import Objection, World

_REPEATED_WITHIN = 10.0
_MOST_THOUGHT_UNSAVED = 5.0
_GRACE = 30.0
_SLOWEST_REPORT = 3.0


class TimeAudit:
    """Times a player's thinking, and the rival's waiting while they are away on their turn.

    The clock may charge no more than those, and less than the thinking only after a crash.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._clock: TimeControl | None = None
        self._seat: int | None = None
        self._my_steps: set[int] = set()
        self._turn: TurnCame | None = None
        self._since: float | None = None
        self._thought = self._may_be_unsaved = self._leeway = 0.0
        self.kept_waiting = 0.0
        self.awaits_rival = False
        self._goes_on_after_the_pause = False

    def started(self, turn: TurnCame) -> None:
        """The same turn is started again when its table comes back into view."""
        if turn is not self._turn:
            self._turn = turn
            self._check_the_charge(turn)
        self.goes_on()

    def _check_the_charge(self, turn: TurnCame) -> None:
        assert turn.clock
        charged = self._allowance - turn.clock[turn.seat]
        if charged > self._chargeable + 0.01:
            raise Objection(f"{charged:.2f} s were charged, where {self._chargeable:.2f} s were due")
        if turn.clock[turn.seat] and charged < self._thought - self._may_be_unsaved - 0.01:
            raise Objection(f"a clock was refilled: {charged:.2f} s were charged for {self._thought:.2f} s")

    def goes_on(self) -> None:
        if self._since is None:
            self._since = self._world.now

    def has_started(self, turn: TurnCame | None) -> bool:
        return turn is not None and turn is self._turn

    @property
    def is_thinking(self) -> bool:
        return self._since is not None

    @property
    def _chargeable(self) -> float:
        return self._thought + max(0.0, self.kept_waiting + self._leeway - _GRACE)

    def restored(self) -> None:
        """An old copy knows of less time used, and gives back what it spent on turns that were over."""
        self._may_be_unsaved = inf

    def stopped(self) -> None:
        self._goes_on_after_the_pause = False
        if self._since is not None:
            self._thought, self._since = self._thought + self._world.now - self._since, None

    def interrupted(self) -> None:
        self._may_be_unsaved += _MOST_THOUGHT_UNSAVED
        self.view_changed()

    def view_changed(self) -> None:
        self._leeway += _SLOWEST_REPORT
        self.stopped()

    def shown(self, event: TableEvent) -> None:
        match event:
            case Started():
                self._clock, self._seat, self._my_steps = event.clock, event.seat, set()
                self.awaits_rival = self._seat != 0
            case Stepped():
                self._my_steps |= {event.n} if event.seat == self._seat and not event.take_back else set()
                self.awaits_rival = event.after.actor != self._seat
            case Warned(Kind.DISK):
                self._pause_or_go_on(is_paused=event.message != PAUSE_IS_OVER)
            case Warned(Kind.COPY):
                self.stopped()
            case TimeUp():
                self.stopped()
                if (left := self._allowance - self._chargeable) > 0.01:
                    raise Objection(f"a player lost on time with {left:.2f} s left")

    def _pause_or_go_on(self, *, is_paused: bool) -> None:
        if is_paused:
            was_thinking = self.is_thinking
            self.stopped()
            self._goes_on_after_the_pause = was_thinking
        elif self._goes_on_after_the_pause:
            self._since = self._world.now

    @property
    def least_left(self) -> float:
        """The player's time, without what any move has added."""
        thinking = 0.0 if self._since is None else self._world.now - self._since
        return max(0.0, self._clock.base_ms / 1000 - self._chargeable - thinking) if self._clock else 0.0

    @property
    def _allowance(self) -> float:
        assert self._clock
        return self._clock.allowance_ms(len(self._my_steps)) / 1000


class Audit:
    def __init__(self, world: World, disk: SimulatedDisk) -> None:
        self._world, self._disk = world, disk
        self.secrets: Secrets | None = None
        self._envelope: Envelope | None = None
        self._letter_boxes: dict[str, Box] = {}
        self._shown: dict[int, str] = {}
        self.time, self.last_step_at = TimeAudit(world), 0.0
        self._kept_moves: dict[int, str] = {}
        self._audited: set[bytes] = set()
        self._last_move = -1
        self._is_on_screen = self._was_restored = False
        self._unrepeated_since = inf

    def began(self, secrets: Secrets) -> None:
        self.secrets = secrets
        self._envelope = None
        self._kept_moves, self.time = {}, TimeAudit(self._world)
        self._shown, self._audited, self._last_move, self._is_on_screen = {}, set(), -1, False

    @property
    def envelope(self) -> Envelope | None:
        """The players' own."""
        secrets = self.secrets
        if (
            not self._envelope
            and secrets
            and secrets.match_key
            and (records := log.scan(self._disk.log).records)
        ):
            seat_state = SeatState(Ledger(header.read(records[0])), secrets.all_keys()[0], secrets.match_key)
            self._envelope = seat_state.players_envelope(secrets.seat, self._world.random.randbytes)
            self._letter_boxes = {box.slot.topic: box for box in seat_state.letter_boxes(secrets.seat)}
        return self._envelope

    def restored(self) -> None:
        """What the other copy did alone is lost with it. The rival's log holds the rest."""
        self._shown, self._kept_moves, self._audited, self._last_move = {}, {}, set(), -1
        self._was_restored = True
        self.time.restored()

    def fell_asleep(self) -> bool:
        """Whether it was in the middle of a thought."""
        was_thinking, self._unrepeated_since = self.time.is_thinking, inf
        self.time.interrupted()
        return was_thinking

    def came_into_view(self, turn: TurnCame | None) -> None:
        """As after a sleep, a clock that had started runs on, and a greeting goes ahead of any repeat."""
        self._unrepeated_since = inf
        if self.time.has_started(turn):
            self.time.goes_on()

    def restarted(self) -> None:
        self._is_on_screen, self._unrepeated_since = False, inf

    def resumed(self, verified: VerifiedLog, secrets: Secrets) -> None:
        if secrets != self.secrets:
            self.began(secrets)
        if verified.fault:
            raise Objection(f"a log no longer verifies: {verified.fault}")
        if not self._shown.items() <= {(step.n, step.hash) for step in verified.steps}:
            raise Objection("a step that was shown is lost")

    def shown(self, event: TableEvent) -> None:
        if isinstance(event, Started):
            self._is_on_screen = True
        if isinstance(event, Stepped) and event.n not in self._shown and not event.catching_up:
            self.last_step_at = self._world.now
        if isinstance(event, Stepped) and self._shown.setdefault(event.n, event.hash) != event.hash:
            raise Objection(f"step {event.n} was shown in two ways")
        if isinstance(event, Stepped | Ended):
            self._unrepeated_since = inf
        if isinstance(event, TurnCame) and event.n <= self._last_move:
            raise Objection(f"a second choice was offered at step {event.n}")
        self._check_that_moves_count(event)
        self.time.shown(event)

    def _check_that_moves_count(self, event: TableEvent) -> None:
        match event:
            case MoveSent(action) if action != "resign":
                self._kept_moves[len(self._shown)] = action
            case Voided():
                self._kept_moves.pop(len(self._shown), None)
            case TurnCame(n) if n in self._kept_moves:
                raise Objection(f"move {n} was shown as kept, and then asked for again")
            case Stepped(n, catching_up=True) if self._was_restored:
                self._kept_moves.pop(n, None)  # A crash may have cut off the news that it was overtaken.
            case Stepped(n, action=action) if self._kept_moves.get(n, action) != action:
                raise Objection(f"move {n} was shown as kept, and another was played")

    def sent(self, send: Send) -> None:
        if self.envelope and send.topic in self.envelope.from_seat:
            for raw in self.envelope.decrypt(send.topic, send.payload):
                self._check_sent(raw)

    def posted(self, errand: Errand) -> None:
        for slot, payload in errand.writes.items():
            if payload and (box := self._letter_boxes.get(slot.topic)) and (content := box.open(payload)):
                letter = codec.unpack_signed(content).message
                for raw in (*letter.records, *letter.loose):
                    if self._disk.private and not self._is_saved(codec.unpack_signed(raw).message, raw):
                        raise Objection("something left by mail before it was saved")

    def given(self, found: Found) -> None:
        """What a relay keeps matters only to the audit of a match over days."""

    def check_repeats(self) -> None:
        if self._world.now - self._unrepeated_since > _REPEATED_WITHIN:
            raise Objection(f"move {self._last_move} was neither answered nor repeated")

    def _check_sent(self, raw: bytes) -> None:
        message = codec.unpack_signed(raw).message
        if isinstance(message, Move | Concession):
            is_new = isinstance(message, Move) and raw not in self._audited
            self._unrepeated_since = self._world.now if is_new else inf
        if raw in self._audited:
            return
        self._audited.add(raw)
        if isinstance(message, Move | LinkReveal | StepRecord) and not self._is_on_screen:
            raise Objection("a link left before the match was shown as started")
        if not self._is_saved(message, raw):
            raise Objection(f"a {type(message).__name__.lower()} left before it was saved")
        if isinstance(message, Move):
            self._last_move = message.number

    def _is_saved(self, message: codec.Record, raw: bytes) -> bool:
        match message:
            case _ if isinstance(message, NumberedRecord | Claim):
                return raw in self._disk.log
            case Move() | Resignation() | LossOnTime():
                return raw in self._disk.private
            case LinkReveal(number=number):
                kept = (signed.message for signed in private.parse(self._disk.private).pending)
                return any(isinstance(move, Move) and move.number == number for move in kept)
        return True
