"""Runs the protocol against the disk, the relays and the clock.

The driver feeds the session one input at a time, and carries out the effects in a fixed order: save, send,
show. It takes no further input meanwhile, so nothing is sent or shown that a crash could take back.

| State            | Means                                     | Left when                                 |
|------------------|-------------------------------------------|-------------------------------------------|
| READY            | An input is handled as soon as it comes   | It leads to a save, or starts a match     |
| SAVING           | The disk has not yet said that it is done | It has: READY, or PAUSED if it failed     |
| PAUSED           | A save failed, and is tried every second  | It succeeds, or the timeout passes        |
| SHOWING_START    | The match's start is on its way to screen | The front end asks for the next event     |
| STOPPED          | Before the start, and after an end        | Only by `start`                           |
"""

import asyncio
import secrets
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Collection, Set
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from math import inf
from typing import Protocol, TypeAlias

from netplay.events import (
    CodeShown,
    FriendInvited,
    Health,
    LinkChanged,
    RelayState,
    Started,
    TableEvent,
    Warned,
)
from netplay.network import Network
from netplay.protocol.core.effects import Effects, Errand, Found, Send
from netplay.protocol.core.session import Session
from netplay.relays.transport import transport
from netplay.storage.home import data_folder
from netplay.storage.store import Store
from netplay.trouble import Kind, Trouble

Input: TypeAlias = Callable[[Session], object]

SAVE_AGAIN_AFTER = 1.0
PAUSE_IS_OVER = "The match is saved, and play goes on."
_LONGEST_LEAVING = 8.0
_MOST_WAITING_MESSAGES = 256
_FAREWELL_AFTER = 0.1
"""So that a burst of inputs costs one signature, and no move waits for it."""


class Timer(Protocol):
    def cancel(self) -> None: ...


class Scheduler(Protocol):
    """The part of an event loop that the driver needs. Its time never jumps."""

    def time(self) -> float: ...

    def call_at(self, when: float, callback: Callable[[], object], /) -> Timer: ...


class Relays(Protocol):
    """The part of a `Lease` on relays that the driver needs."""

    @property
    def states(self) -> tuple[RelayState, ...]: ...

    @property
    def all_failed(self) -> bool: ...

    def prioritise(self, *, in_view: bool) -> None: ...

    def listen(self, topics: Set[str]) -> None: ...

    def publish(self, topic: str, payload: bytes, *, via: Collection[str], idle: bool) -> None: ...

    def send_on(self, errand: Errand) -> None: ...
    def alert(self, topic: str) -> None: ...
    def no_relay_trouble(self) -> Trouble: ...


class _State(Enum):
    READY = auto()
    SAVING = auto()
    PAUSED = auto()
    SHOWING_START = auto()
    STOPPED = auto()


class Driver:
    """One table's session. Events come out of `events`, which ends with None or with what went wrong."""

    def __init__(
        self,
        opening: Input,
        store: Store,
        network: Network | None = None,
        timeout: float | None = None,
        *,
        session: Session | None = None,
    ) -> None:
        self.store, self.in_view = store, True
        self.events: asyncio.Queue[TableEvent | Exception | None] = asyncio.Queue()
        self._network = network
        self._session = session or Session(secrets.token_bytes, time.time, timeout)
        self._inputs: deque[Input] = deque([opening])
        self._effects: Effects | None = None
        self._pool: Relays | None = None
        self._topics: set[str] = set()
        self._link: LinkChanged | None = None
        self._wake: Timer | None = None
        self._relay_deadline: Timer | None = None
        self._keep_farewell: Callable[[Send | None], None] | None = None
        self._farewell_timer: Timer | None = None
        self._state = _State.STOPPED
        self._failing_since = 0.0
        self._went_on = asyncio.Event()
        self._is_working = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()
        async with AsyncExitStack() as stack:
            stack.callback(self.store.close)
            pool = None
            if self._network:
                pool = await stack.enter_async_context(self._network.connect(self))
                self.store.options = self._network.noted_in(self.store.options)
                self._session.own_relay = self._network.own_relay
                self._session.alert_topic = self._network.alert_topic
                self._keep_farewell = pool.keep_farewell if transport().keeps_farewells else None
            stack.callback(self._stop, None)
            stack.push_async_callback(self._leave)
            self.start(loop, pool)
            yield

    def start(self, scheduler: Scheduler, relays: Relays | None) -> None:
        self._scheduler, self._pool, self._state = scheduler, relays, _State.READY
        self._session.in_view, self._session.awaits_a_relay = self.in_view, self._awaits_a_relay
        self._work()
        self._follow_the_view()

    @property
    def mail_lies_on(self) -> int:
        return self._session.mail_lies_on

    @property
    def has_mail_unsent(self) -> bool:
        return self._session.is_mail_owed and not (self.mail_lies_on or self._session.rival_present)

    @property
    def _awaits_a_relay(self) -> bool:
        return bool(self._pool and any(relay.health is Health.CONNECTING for relay in self._pool.states))

    def set_in_view(self, in_view: bool) -> None:
        self.in_view = in_view
        self.store.set_in_view(in_view)
        self.feed(lambda session: session.set_in_view(self.in_view))
        self._follow_the_view()

    def _follow_the_view(self) -> None:
        if self._relay_deadline:
            self._relay_deadline.cancel()
        if self._pool and self._state is not _State.STOPPED:
            self._pool.prioritise(in_view=self.in_view)
            self._give_up_if_all_failed()
            if self._network and (timeout := self._session.timeout):
                due = self._scheduler.time() + timeout
                self._relay_deadline = self._scheduler.call_at(due, self._insist_on_a_relay)

    def feed(self, given: Input) -> None:
        self._inputs.append(given)
        self._work()

    def start_was_shown(self) -> None:
        if self._state is _State.SHOWING_START:
            self._state = _State.READY
            self._work()

    def on_message(self, relay: str, topic: str, payload: bytes) -> None:
        if len(self._inputs) < _MOST_WAITING_MESSAGES:
            self.feed(lambda session: session.receive(relay, topic, payload))

    def on_relay_up(self, relay: str, idle_gap: float) -> None:
        self.feed(lambda session: session.relay_up(relay, idle_gap))

    def on_relays_changed(self) -> None:
        self._report_link()
        self._give_up_if_all_failed()

    def _give_up_if_all_failed(self) -> None:
        waits = not self._network or self._network.patient or self._session.timeout
        if not waits and self._pool and self._pool.all_failed:
            self._insist_on_a_relay()

    def _insist_on_a_relay(self) -> None:
        if self._pool and self.in_view and not self._session.relay_choice.any_came_up:
            self._stop(self._pool.no_relay_trouble())

    def _work(self) -> None:
        if self._is_working:
            return
        self._is_working = True
        try:
            while self._state is _State.READY and (self._effects or self._inputs):
                self._carry_out(self._effects or self._handle(self._inputs.popleft()))
        except Exception as error:
            self._stop(error)
        finally:
            self._is_working = False
        self._went_on.set()
        if self._state is _State.READY:
            self._wake_at(self._session.due, self._tick)
            if self._keep_farewell and not self._farewell_timer:
                due = self._scheduler.time() + _FAREWELL_AFTER
                self._farewell_timer = self._scheduler.call_at(due, self._renew_farewell)

    def _renew_farewell(self) -> None:
        """Only when READY is all that it could tell of on disk."""
        self._farewell_timer = None
        if self._keep_farewell and self._state is _State.READY:
            self._keep_farewell(self._session.farewell())

    def _handle(self, given: Input) -> Effects:
        with self._session.at(self._scheduler.time()) as self._effects:
            given(self._session)
        return self._effects

    def _carry_out(self, effects: Effects) -> None:
        if effects.saves or self.store.needs_flush:
            self._state = _State.SAVING
            self._save()
            return
        if self._pool and self._topics != (wanted := self._session.topics):
            self._topics = wanted
            self._pool.listen(wanted)
        if effects.show_first:
            self._show(effects)
            self._state = _State.SHOWING_START
            return
        if self._pool:
            self._send(effects, self._pool)
        self._show(effects)
        self._effects = None
        if effects.stop:
            self._stop(self._explained(effects.stop))
        elif not self._link or self._link.rival != self._session.rival_present:
            self._report_link()

    def _send(self, effects: Effects, relays: Relays) -> None:
        for send in effects.sends:
            relays.publish(send.topic, send.payload, via=send.via, idle=send.idle)
        for errand in effects.errands:
            relays.send_on(errand._replace(on_done=partial(self._on_errand_done, errand)))
        for topic in effects.alerts:
            relays.alert(topic)

    def _on_errand_done(self, errand: Errand, found: Found) -> None:
        self.feed(lambda session: errand.on_done(found))

    def _save(self) -> None:
        assert self._effects
        try:
            while self._effects.saves:
                self.store.save(self._effects.saves[0])
                del self._effects.saves[0]
        except Exception as error:
            self._on_saved(error)
        else:
            self.store.flush(self._on_saved)

    def _on_saved(self, error: Exception | None) -> None:
        self._went_on.set()
        if self._state is _State.STOPPED:
            return
        if isinstance(error, OSError):
            self._pause(error)
        elif error:
            self._stop(error)
        else:
            if self._state is _State.PAUSED:
                self._session.paused_for += self._scheduler.time() - self._failing_since
                self.events.put_nowait(Warned(Kind.DISK, PAUSE_IS_OVER))
            self._state = _State.READY
            self._work()

    def _pause(self, error: OSError) -> None:
        place = error.filename or self.store.log_path or data_folder()
        cause, now = f"Cannot save the match to {place}: {error.strerror}.", self._scheduler.time()
        if self._state is not _State.PAUSED:
            self._state, self._failing_since = _State.PAUSED, now
            paused = f"{cause} Play is paused, and goes on by itself once you have made room or mended it."
            self.events.put_nowait(Warned(Kind.DISK, paused))
        elif self.in_view and now - self._failing_since >= (self._session.timeout or inf):
            self._stop(Trouble(Kind.DISK, cause))
            return
        self._wake_at(now + SAVE_AGAIN_AFTER, self._save)

    def _show(self, effects: Effects) -> None:
        for event in effects.shows:
            if isinstance(event, Started):
                event = replace(event, log=self.store.log_path)
            if isinstance(event, CodeShown | FriendInvited | Started) and self._network:
                event = replace(
                    event,
                    relay_urls=self._network.urls_for_a_friend,
                    lan_page=self._network.lan_page,
                    other_relay_urls=self._network.listed_urls,
                )
            self.events.put_nowait(event)
        effects.shows.clear()
        while self.store.log_path and self.store.complaints:
            self.events.put_nowait(Warned(Kind.FILE, f"{self.store.complaints.pop(0)} Play goes on."))

    def _report_link(self) -> None:
        if self._pool and self._link != (link := LinkChanged(self._pool.states, self._session.rival_present)):
            self._link = link
            self.events.put_nowait(link)
            for relay in link.relays:
                if relay.health is not Health.UP and relay.name in self._session.relays_up:
                    self.feed(partial(Session.relay_down, relay=relay.name))
            if self._awaits_a_relay != self._session.awaits_a_relay:
                self.feed(lambda session: session.await_a_relay(self._awaits_a_relay))

    def _explained(self, trouble: Trouble) -> Trouble:
        """Silence is not the rival's fault while no relay is up."""
        is_silence = trouble.kind in (Kind.TIMEOUT, Kind.NO_ROOM)
        if is_silence and self._pool and self._link and not self._link.relays_up:
            return self._pool.no_relay_trouble()
        return trouble

    def _tick(self) -> None:
        self._wake = None
        self.feed(Session.tick)

    def _wake_at(self, when: float, callback: Callable[[], None]) -> None:
        if self._wake:
            self._wake.cancel()
        self._wake = None if when == inf else self._scheduler.call_at(when, callback)

    def _stop(self, error: Exception | None) -> None:
        if self._state is not _State.STOPPED:
            self._state = _State.STOPPED
            self._wake_at(inf, self._tick)
            self.events.put_nowait(error)

    async def _leave(self) -> None:
        """Lets a save that is under way finish, and the last mail reach the relays."""
        self.feed(Session.leave)
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_LEAVING):
                while self._state is _State.SAVING or self._is_leaving_mail:
                    self._went_on.clear()
                    await self._went_on.wait()

    @property
    def _is_leaving_mail(self) -> bool:
        return self._state is _State.READY and self._session.has_mail_to_leave
