"""Two people who want to finish a match: they read out codes, and come back after every crash.

Now and then one of them quits, shuts a lid, or puts the table out of view. The other, after moving with
nobody there, may say a line and quit too. Either may come back with an old copy of their home folder, and
later with the first one again.
"""

from enum import Enum, auto
from pathlib import Path

import engine
from netplay.events import (
    ClaimChanged,
    ClockDoubted,
    CodeShown,
    Ended,
    FriendInvited,
    MoveSent,
    Settled,
    Stepped,
    TableEvent,
    TimeUp,
    TurnCame,
    Warned,
)
from netplay.protocol.core.session import Session
from netplay.protocol.friends.room import FriendHost, FriendJoiner
from netplay.protocol.log.header import Terms
from netplay.protocol.pairing.host_side import HostPairing
from netplay.protocol.pairing.joiner_side import JoinerPairing
from netplay.time_control import TimeControl
from netplay.trouble import Kind, Trouble
from tools.simulator.disk import Crash
from tools.simulator.friends import befriend
from tools.simulator.node import Node
from tools.simulator.world import Objection, World

_SLOWEST_SAVE = 4.0
WEEK = 7 * 86_400.0
_TIME_TO_RESTORE = 31.0
"""Longer than any message is delayed."""


class Meeting(Enum):
    BY_CODE = auto()
    ONE_INVITES = auto()
    BOTH_INVITE = auto()


class Players:
    def __init__(
        self,
        world: World,
        game: str,
        relays: tuple[str, ...] = ("relay",),
        clock: TimeControl | None = None,
        meeting: Meeting = Meeting.BY_CODE,
    ) -> None:
        self.world, self._game, self._clock = world, game, clock
        self.claims = False
        """Whether they claim a match when they may."""
        self.claimants: set[Node] = set()
        self._away_until: dict[Node, float] = {}
        self.restored: set[Node] = set()
        self.may_restore, self.has_a_week_off = True, False
        self._copies: dict[Node, dict[Path, bytes]] = {}
        self._must_restore: set[Node] = set()
        self.host, self.joiner = self.nodes = tuple(
            Node(world, relays, saves_later=world.chance(world.weather.pages), remembers_friends=True)
            for _ in range(2)
        )
        self.meeting = meeting
        if meeting is not Meeting.BY_CODE:
            # Of two who both invite, side 0 ends up as the host.
            befriend(
                self.host,
                self.joiner,
                first_side=0 if meeting is Meeting.BOTH_INVITE else world.random.randrange(2),
            )
        self.accusations: list[tuple[Node, str]] = []
        self.finished: set[Node] = set()
        self._code: str | None = None
        for node in self.nodes:
            self._attend(node)
        self._sit_down(self.host)

    def _attend(self, node: Node) -> None:
        node.on_event = lambda event: self._on_event(node, event)
        node.on_stop = lambda: self._on_stop(node)

    def _live_a_little(self, node: Node, event: TableEvent) -> None:
        world, weather = self.world, self.world.weather
        match event:
            case TurnCame() if world.chance(weather.absences):
                world.after(0, self.rival_of(node).leave)
            case TurnCame(clock=clock) if world.chance(weather.walks):
                sleeps = clock and world.chance(0.5)
                world.after(0, (lambda: node.sleep(world.random.uniform(10, 60))) if sleeps else node.leave)
            case MoveSent() if not self.rival_of(node).session and world.chance(weather.notes):
                world.after(0, lambda: self._leave_a_note(node))
            case Stepped(catching_up=False) | MoveSent() if world.chance(weather.glances):
                world.after(world.random.uniform(0, 1), lambda: node.set_in_view(False))
                self._look_again_later(node)
            case Stepped(catching_up=False) | MoveSent() if world.chance(weather.restores):
                self._copies[node] = dict(node.disk.safe)
            case Warned(Kind.COPY) if node is self.host and self.may_restore:
                self._must_restore.add(node)
                world.after(0, node.leave)

    def _look_again_later(self, node: Node) -> None:
        self.world.after(self.world.random.uniform(1, 60), lambda: node.set_in_view(True))

    def _on_event(self, node: Node, event: TableEvent) -> None:
        self._live_a_little(node, event)
        match event:
            case CodeShown() | FriendInvited() if node is self.host:
                # A friend may be asking already, and must not be seated before they start afresh.
                delay, code = (1, event.code) if isinstance(event, CodeShown) else (0, "")
                self.world.after(delay, lambda: self._read_out(code))
            case Settled():
                self.finished.add(node)
                self.world.after(0, node.leave)
            case ClaimChanged(0) if self.claims:
                self.world.after(0, lambda: node.feed(Session.claim))
            case Ended(result) if result.reason == "abandoned" and self.nodes[result.winner or 0] is node:
                self._check_the_wait(node)
            case ClockDoubted():
                self.accusations.append((node, f"the clock is doubted by {event.seconds} s"))
            case Warned(Kind.FORGERY, message):
                self.accusations.append((node, message))

    def rival_of(self, node: Node) -> Node:
        return self.joiner if node is self.host else self.host

    def stay_away(self, node: Node) -> None:
        """With no clock both go for about a week, and the rival is back first."""
        draw, now = self.world.random.uniform, self.world.now
        self._away_until[node] = now + draw(20, 1500) + (0 if self._clock else WEEK)
        node.kill()
        if not self._clock:
            self.has_a_week_off = True
            self._away_until[self.rival_of(node)] = now + WEEK - draw(0, 600)
            self.rival_of(node).leave()

    def _check_the_wait(self, claimant: Node) -> None:
        if claimant in self.claimants:
            return
        self.claimants.add(claimant)
        due = self.rival_of(claimant).audit.time.least_left + 30 if self._clock else WEEK
        waited = self.world.now - claimant.audit.last_step_at
        if waited < due - _SLOWEST_SAVE and claimant not in self.restored:
            raise Objection(f"a claim was allowed after {waited:.0f} s, and not {due:.0f}")

    def _leave_a_note(self, node: Node) -> None:
        if not node.seen(Ended):
            node.feed(lambda session: session.say(f"back soon, said at {self.world.now}"))
            node.leave()

    def _read_out(self, code: str) -> None:
        """A new code means that the host never seated anyone, so the joiner starts afresh."""
        self._code, self._copies = code, {}
        self.joiner.kill()
        self.joiner.disk.erase_matches()
        self._sit_down(self.joiner)

    def _on_stop(self, node: Node) -> None:
        self.world.unsettle()
        if node.trouble and node.trouble.kind is Kind.CHEAT:
            self.accusations.append((node, node.trouble.message))
            return
        if node.trouble and node.trouble.kind is Kind.WRONG_CODE and not self.host.disk.log:
            self.host.kill()
        self._come_back_later(node)

    def _come_back_later(self, node: Node) -> None:
        delay = max(self.world.random.uniform(0.1, 40), self._away_until.get(node, 0) - self.world.now)
        wants_to = self.may_restore and self.world.chance(self.world.weather.restores)
        if node in self._must_restore or (wants_to and self._is_in_play(node)):
            self._must_restore.discard(node)
            self._copies[node] = node.disk.put_back(self._copies[node])
            node.audit.restored()
            self.restored.add(node)
            delay = max(delay, _TIME_TO_RESTORE)
        self.world.after(delay, lambda: self._sit_down(node))

    def _is_in_play(self, node: Node) -> bool:
        """Once a match is over, nobody is left for an old copy to catch up from."""
        has_ended = any(each.seen(Ended) or each.seen(TimeUp) for each in self.nodes)
        ledger = node.disk.verified().ledger if node in self._copies and not has_ended else None
        return ledger is not None and not ledger.result

    def _sit_down(self, node: Node) -> None:
        in_view = not self.world.chance(4 * self.world.weather.glances)
        if not in_view:
            self._look_again_later(node)
        try:
            if node.session or node.resume(in_view=in_view):
                return
        except (Crash, Trouble):
            self._come_back_later(node)
            return
        ledger = node.disk.verified().ledger
        if ledger and ledger.result:
            self.finished.add(node)
        elif node is self.host or self._code is not None:
            self._begin(node)

    def _begin(self, node: Node) -> None:
        terms, code = Terms(engine.new(self._game), self._clock), self._code or ""
        name, friend = "Host" if node is self.host else "Guest", next(iter(node.book.friends.values()), None)
        if node is self.host:
            node.disk.erase_matches()
        if self.meeting is Meeting.BY_CODE or not friend:
            if node is self.host:
                node.start(lambda session: HostPairing(session, terms, name))
            else:
                node.start(lambda session: JoinerPairing(session, code, name, node.guesses_made(code)))
        elif node is self.host or self.meeting is Meeting.BOTH_INVITE:
            node.start(lambda session: FriendHost(session, friend, terms, name), rival=friend)
        else:
            node.start(lambda session: FriendJoiner(session, friend, name), rival=friend)
