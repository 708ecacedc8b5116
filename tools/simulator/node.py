"""One simulated machine: the real driver and store, and someone at the keyboard who plays at random."""

from collections.abc import Callable, Collection, Set
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from netplay.driver import Driver, Input
from netplay.events import (
    Ended,
    Health,
    MoveSent,
    RelayState,
    Started,
    Stepped,
    TableEvent,
    TakeBackAsked,
    TimeUp,
    TurnCame,
)
from netplay.protocol.core.effects import Errand, Found, Send
from netplay.protocol.core.session import Session
from netplay.protocol.format.friend_records import Friend
from netplay.protocol.friends.book import FriendBook
from netplay.protocol.friends.recognition import Recognition
from netplay.protocol.match.host import Host
from netplay.protocol.match.joiner import Joiner
from netplay.protocol.match.peer import Peer
from netplay.storage import friends, guesses, private, unfinished
from netplay.storage.disk import disk
from netplay.storage.ongoing import all_held
from netplay.storage.private import ResumeOptions
from netplay.storage.store import Store
from netplay.trouble import Kind, Trouble
from tools.simulator.audit import Audit
from tools.simulator.disk import Crash, SimulatedDisk
from tools.simulator.world import Objection, World

E = TypeVar("E")
DATE = 1_800_000_000
_LONGEST_LEAVING, _TIME_TO_AGREE = 8.0, 6.0


@dataclass
class _Timer:
    is_cancelled: bool = False

    def cancel(self) -> None:
        self.is_cancelled = True


class Node:
    """To its driver it is the scheduler and the relays. `session` is None while the game is not running."""

    all_failed = False

    def __init__(
        self,
        world: World,
        relays: tuple[str, ...] = ("relay",),
        *,
        plays: bool = True,
        saves_later: bool = False,
        remembers_friends: bool = False,
        timeout: float | None = None,
    ) -> None:
        self.world, self.relays, self.plays = world, relays, plays
        self.remembers_friends = remembers_friends
        self.states = tuple(RelayState(relay, Health.UP) for relay in relays)
        self.disk = SimulatedDisk(world, saves_later=saves_later)
        self.audit = Audit(world, self.disk)
        self.disk.run = self._run
        self.disk.on_new_keys = lambda content: self.audit.began(private.parse(content).secrets)
        self.session: Session | None = None
        self.events: list[TableEvent] = []
        self.alerts: list[str] = []
        self.trouble: Trouble | None = None
        self.starts_clock = True
        self.timeout = timeout
        self.own_relay: str | None = None
        self.on_event: Callable[[TableEvent], object] = lambda event: None
        self.on_stop: Callable[[], object] = lambda: None
        self.rewrite: Callable[[Send], Send] = lambda send: send
        self._driver: Driver | None = None
        self._topics: Set[str] = set()
        self._wakes_at = self._waits_until = 0.0
        self._turn: TurnCame | None = None
        """My turn, until I have moved. It is asked again each time that the table comes into view."""
        world.clients.append(self)
        world.as_time_passes.append(self._time_the_waiting)

    def start(
        self, opening: Input, store: Store | None = None, rival: Friend | None = None, *, in_view: bool = True
    ) -> None:
        def open_with_friends(session: Session) -> None:
            book = friends.load_for_play(remember=True, entropy=session.entropy).book
            Recognition(session, book, rival)
            opening(session)

        self.session = Session(self.world.random.randbytes, lambda: DATE + self.world.now, self.timeout)
        self._driver = driver = Driver(
            open_with_friends if self.remembers_friends else opening,
            store or Store(ResumeOptions()),
            session=self.session,
        )
        self.trouble, self._wakes_at, self.session.own_relay = None, 0.0, self.own_relay
        self.session.observers.append(self._stop_timing_at_a_move)
        self.audit.restarted()
        self._turn = None
        driver.set_in_view(in_view)
        self._run(lambda: driver.start(self, self))
        for relay in self.relays:
            self._connect(driver, relay)

    def _stop_timing_at_a_move(self, event: TableEvent) -> None:
        """An agreed take-back is moved with no `act`, and shown only after its save, which costs no time."""
        if isinstance(event, MoveSent | Stepped):
            self._turn = None
            self.audit.time.stopped()

    def resume(self, *, in_view: bool = True) -> bool:
        """False if there is nothing to resume. May raise Crash, or Trouble if the disk is full."""
        try:
            with disk.using(self.disk):
                if not (held := [each for each in all_held() if each.has_log]):
                    return False
                reopened = unfinished.reopen(held[0].log)
        except (Crash, Trouble) as error:
            self.disk.power_off()
            if isinstance(error, Trouble) and error.kind is not Kind.DISK:
                raise Objection(f"a match could not be resumed: {error}") from None
            raise
        self.audit.resumed(reopened.verified, reopened.private.secrets)
        self.start(reopened.resume, reopened.store, in_view=in_view)
        return True

    @property
    def book(self) -> FriendBook:
        """The friends that a crash would leave."""
        return friends.parse(self.disk.safe.get(friends.path(), b""))[0]

    @property
    def peer(self) -> Peer | None:
        return self.part(Host) or self.part(Joiner)

    def part(self, kind: type[E]) -> E | None:
        parts = self.session.parts if self.session else ()
        return next((part for part in parts if isinstance(part, kind)), None)

    @property
    def is_there(self) -> bool:
        return self.session is not None and self.world.now >= self._wakes_at

    @property
    def is_looking(self) -> bool:
        return self.is_there and self.session is not None and self.session.in_view

    def set_in_view(self, in_view: bool) -> None:
        if driver := self._driver:
            self._run(lambda: self._change_view(driver, in_view))

    def _change_view(self, driver: Driver, in_view: bool) -> None:
        def note(session: Session) -> None:
            self.audit.time.view_changed()
            if in_view:
                self.audit.came_into_view(self._turn)

        if in_view != driver.in_view:
            driver.feed(note)
            driver.set_in_view(in_view)
            self._ask()

    def _time_the_waiting(self, seconds: float) -> None:
        others = (each for each in self.world.clients if isinstance(each, Node))
        if not self.is_looking and any(each.is_looking and each.audit.time.awaits_rival for each in others):
            self.audit.time.kept_waiting += seconds

    def sleep(self, seconds: float) -> None:
        """All that was due meanwhile happens on waking, as it does under a closed lid."""
        self._wakes_at = self.world.now + seconds
        was_thinking, session = self.audit.fell_asleep(), self.session
        self.world.at(
            self._wakes_at,
            lambda: self.audit.time.goes_on() if was_thinking and self.session is session else None,
        )

    def guesses_made(self, code: str) -> int:
        with disk.using(self.disk):
            return guesses.guesses_made(code)

    def leave(self) -> None:
        """Quits in good order, which waits for the disk, and a while for the relays to take my mail."""
        session, deadline, self._turn = self.session, self.world.now + _LONGEST_LEAVING, None

        def go() -> None:
            if session and self.session is session:
                self._run(self._wait_for_the_disk)
                if self.world.keeps_mail and session.has_mail_to_leave and self.world.now < deadline:
                    self.world.after(0.2, go)
                else:
                    self.kill()

        self.feed(self._say_goodbye)
        go()

    def _say_goodbye(self, session: Session) -> None:
        self.audit.time.stopped()
        session.leave()

    def kill(self) -> None:
        if self.session:
            self.session, self._driver, self._topics = None, None, set()
            self.audit.time.interrupted()
            self.disk.power_off()
            self.on_stop()

    def seen(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def feed(self, given: Input) -> None:
        if driver := self._driver:
            self._run(lambda: driver.feed(given))

    def act(self, turn: TurnCame, action: str) -> None:
        def move(session: Session) -> None:
            self.audit.time.stopped()
            session.act(turn.n, action)

        self._turn = None
        self.feed(move)

    # What the world asks of a client.

    def listens_to(self, topic: str) -> bool:
        return topic in self._topics

    def deliver(self, relay: str, topic: str, payload: bytes) -> None:
        if driver := self._driver:
            self._run(lambda: driver.on_message(relay, topic, payload))

    # What the driver asks of its scheduler and its relays.

    def time(self) -> float:
        return self.world.now

    def call_at(self, when: float, callback: Callable[[], object]) -> _Timer:
        timer, driver = _Timer(), self._driver

        def ring() -> None:
            if self._driver is driver and not timer.is_cancelled:
                self._run(callback)

        self.world.at(when, ring)
        return timer

    def prioritise(self, *, in_view: bool) -> None:
        """The simulated relays have no budget to share out."""

    def listen(self, topics: Set[str]) -> None:
        self._topics = topics

    def publish(self, topic: str, payload: bytes, *, via: Collection[str], idle: bool) -> None:
        send = Send(topic, payload, tuple(via), idle)
        self.audit.sent(send)
        self.world.publish(self.rewrite(send), self.relays)

    def send_on(self, errand: Errand) -> None:
        driver = self._driver

        def answer(found: Found) -> None:
            if self._driver is driver:
                self.audit.given(found)
                self._run(lambda: errand.on_done(found))

        self.audit.posted(errand)
        self.world.run_errand(errand._replace(on_done=answer))

    def alert(self, topic: str) -> None:
        self.alerts.append(topic)

    def no_relay_trouble(self) -> Trouble:
        return Trouble(Kind.NO_RELAY, "No relay could be reached.")

    def _connect(self, driver: Driver, relay: str) -> None:
        self._run(lambda: driver.on_relay_up(relay, 60 if "nostr" in relay else 10))

    def _wait_for_the_disk(self) -> None:
        while self.disk.finish_flush():
            pass

    def _run(self, work: Callable[[], object]) -> None:
        """Does some work on this machine, and shows what comes of it. After a save, it may crash."""
        if not (driver := self._driver):
            return
        if not self.is_there:
            self.world.at(self._wakes_at, lambda: self._run(work) if self._driver is driver else None)
            return
        writes = self.disk.writes
        try:
            with disk.using(self.disk):
                work()
                while self._driver is driver and not driver.events.empty():
                    if self.disk.writes > writes and self.world.chance(self.world.weather.crashes / 3):
                        raise Crash
                    self._show(driver, driver.events.get_nowait())
        except Crash:
            self.kill()
        if self._driver is driver:
            self.audit.check_repeats()

    def _show(self, driver: Driver, item: TableEvent | Exception | None) -> None:
        if isinstance(item, Trouble):
            self.trouble = item
            self.kill()
        elif isinstance(item, Exception):
            raise item
        elif item:
            self.audit.shown(item)
            self.events.append(item)
            if isinstance(item, TurnCame | MoveSent | Stepped | TimeUp | Ended):
                self._turn = item if isinstance(item, TurnCame) else None
                self._ask()
            if self.plays and self.world.weather.take_backs:
                self._have_second_thoughts(item)
            self.on_event(item)
            if isinstance(item, Started) and self._driver is driver:
                driver.start_was_shown()

    def _have_second_thoughts(self, event: TableEvent) -> None:
        world, ask = self.world, partial(Session.take_back, seats=())
        match event:
            case Stepped(catching_up=False) if world.chance(world.weather.take_backs):
                world.after(world.random.uniform(0, 0.5), lambda: self.feed(ask))
            case TakeBackAsked(seat):
                self._waits_until = world.now + _TIME_TO_AGREE
                if self.audit.secrets and seat != self.audit.secrets.seat:
                    answer = partial(Session.answer, agrees=world.chance(0.75))
                    world.after(world.random.uniform(0, 2), lambda: self.feed(answer))

    def _ask(self) -> None:
        if (turn := self._turn) and self._driver and self._driver.in_view:
            if turn.clock and self.starts_clock:
                self._start_clock(turn)
            if self.plays:
                self._think(turn)

    def _start_clock(self, turn: TurnCame) -> None:
        def start(session: Session) -> None:
            self.audit.time.started(turn)
            session.start_clock(turn.n)

        self.feed(start)

    def _think(self, turn: TurnCame) -> None:
        session, action = self.session, self.world.random.choice(turn.legal)

        def act() -> None:
            if self.world.now < self._waits_until:
                self.world.at(self._waits_until, act)
            elif self.session is session and self._driver and self._driver.in_view and self._turn is turn:
                self.act(turn, action)

        self.world.after(self.world.random.uniform(0, self.world.weather.thinking), act)
