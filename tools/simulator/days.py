"""Two people who play over days, and are never there together. Either may play from two devices by turns."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import engine
from netplay.events import (
    Chatted,
    ClaimChanged,
    CodeShown,
    Ended,
    MailChanged,
    Settled,
    Stepped,
    TableEvent,
    TurnCame,
    Warned,
)
from netplay.protocol.core.effects import Errand, Found
from netplay.protocol.core.session import Session
from netplay.protocol.days.correspondence import MOVED_ELSEWHERE, Correspondence
from netplay.protocol.days.seating import Accepter, invite
from netplay.protocol.log.header import Terms
from netplay.protocol.log.invitation import LongInvitation
from netplay.protocol.log.ledger import HOST, JOINER, Ledger
from netplay.protocol.log.match_keys import Secrets
from netplay.protocol.log.take_back import is_one
from netplay.protocol.log.verify import VerifiedLog
from netplay.storage import backup
from netplay.storage.disk import disk
from netplay.trouble import Kind, Trouble
from tools.simulator.audit import Audit
from tools.simulator.disk import Crash
from tools.simulator.node import Node
from tools.simulator.world import CALM, STORM, Objection, Weather, World

DAY = 86_400.0
GOOD_POST = replace(CALM, keeps_mail=1.0)
BAD_POST = replace(STORM, keeps_mail=1.0, thinking=0.2)
_LONGEST_VISIT, _MOST_VISITS = 180.0, 600


class Device(Node):
    def __init__(self, pals: "PenPals", seat: int) -> None:
        world = pals.world
        super().__init__(world, pals.relays, saves_later=world.chance(world.weather.pages))
        self.remembers_friends, self.seat, self.audit = pals.are_friends, seat, _Audit(pals, self)
        self.has_moved_on = False
        """The visit is over, as far as its player can see."""

    @property
    def match(self) -> Correspondence | None:
        return self.part(Correspondence)

    @property
    def ledger(self) -> Ledger | None:
        return self.disk.verified().ledger


class _Audit(Audit):
    """A step may be shown in two ways only if no relay told its second writer of the first."""

    def __init__(self, pals: "PenPals", device: Device) -> None:
        super().__init__(pals.world, device.disk)
        self._pals, self._device = pals, device
        self._told: list[list[bytes]] = []

    def restarted(self) -> None:
        self._told = []

    def posted(self, errand: Errand) -> None:
        match, tally = self._device.match, self._pals.tally
        tally["writes"] += len(errand.writes)
        tally["bytes"] += sum(map(len, errand.writes.values()))
        if match and (letter := errand.writes.get(match.letters.mine.slot)):
            self._pals.logs_in_letters[letter] = list(match.ledger.records)

    def given(self, found: Found) -> None:
        self._told += filter(None, map(self._pals.logs_in_letters.get, (found or {}).values()))

    def resumed(self, verified: VerifiedLog, secrets: Secrets) -> None:
        if verified.fault:
            raise Objection(f"a log no longer verifies: {verified.fault}")
        kept = {(step.n, step.hash) for step in verified.steps}
        if not (self._pals.has_forked or self._shown.items() <= kept):
            raise Objection("a step that was shown is lost")

    def shown(self, event: TableEvent) -> None:
        if isinstance(event, Stepped):
            self._shown[event.n], ways = event.hash, self._pals.shown.setdefault(event.n, set())
            if ways and event.hash not in ways and not self._pals.has_forked:
                self._excuse_a_fork(event.n)
            ways.add(event.hash)

    def _excuse_a_fork(self, number: int) -> None:
        match, pals = self._device.match, self._pals
        first_way = match and any(
            log[number:] and log[number] != match.ledger.records[number] for log in self._told
        )
        writer = match.ledger.writer_at(number) if match else self._device.seat
        if (first_way and writer == self._device.seat) or len(pals.devices[writer]) == 1:
            raise Objection(f"the dice of step {number} were thrown twice")
        pals.has_forked = True


class PenPals:
    def __init__(self, world: World, game: str = "race", relays: tuple[str, ...] = ("relay",)) -> None:
        self.world, self.relays, self._terms = world, relays, Terms(engine.new(game), days=1)
        self.tally = Counter[str]()
        self.shown: dict[int, set[str]] = {}
        self.logs_in_letters: dict[bytes, list[bytes]] = {}
        self.has_forked = self.claims = False
        self.are_friends = not world.weather.mishaps or world.chance(0.2)
        self.invitation: LongInvitation | None = None
        self.devices = [[self._new_device(HOST)], [self._new_device(JOINER)]]
        self.host, self.joiner = self.devices[HOST][0], self.devices[JOINER][0]

    def _new_device(self, seat: int) -> Device:
        device = Device(self, seat)
        device.on_event = lambda event: self._on_event(device, event)
        return device

    def add_a_device(self, source: Device) -> Device | None:
        """By a real backup. None if a disk failed, or a machine crashed."""
        twin, path = self._new_device(source.seat), Path("/backup")
        try:
            with disk.using(source.disk):
                twin.disk.files[path] = backup.pack({})
            with disk.using(twin.disk):
                backup.restore(backup.read(path))
        except (Crash, Trouble):
            source.disk.power_off()
            return None
        for each in (source, twin):
            each.disk.safe = dict(each.disk.files)
        self.devices[source.seat].append(twin)
        return twin

    def sit_down(self, device: Device) -> None:
        device.has_moved_on, invitation = False, self.invitation
        try:
            if device.resume() or ((ledger := device.ledger) and ledger.records):
                return
        except (Crash, Trouble):
            return
        device.disk.erase_matches()
        if device.seat == HOST:
            device.start(lambda session: invite(session, self._terms, "Host"))
        elif invitation:
            device.start(lambda session: Accepter(session, invitation, "Guest"))

    def visit(self, device: Device) -> None:
        self.sit_down(device)
        self.stay(device)

    def stay(self, device: Device) -> None:
        """Until the game says that it is safe to close, or the player has had enough."""
        self.world.run(_LONGEST_VISIT, lambda: device.has_moved_on or not device.session)
        device.leave()
        self.world.run(_LONGEST_VISIT, lambda: not device.session)
        if (trouble := device.trouble) and trouble.kind not in (Kind.DISK, Kind.NO_RELAY, Kind.NO_ROOM):
            self._judge(trouble)

    def _judge(self, trouble: Trouble) -> None:
        if trouble.kind is not Kind.COPY:
            raise Objection(f"an honest player was stopped: {trouble.message}")

    def _on_event(self, device: Device, event: TableEvent) -> None:
        match event:
            case CodeShown(code):
                self.invitation = LongInvitation.read(code)
            case MailChanged(relays, awaits_rival) if relays is not None:
                device.has_moved_on |= awaits_rival
            case Settled():
                device.has_moved_on = True
            case Warned(Kind.COPY, message) if message == MOVED_ELSEWHERE and (match := device.match):
                if match.ledger.next_number in self.shown and not self.has_forked:
                    device.plays, device.has_moved_on = False, True
            case ClaimChanged(0) if self.claims:
                device.feed(Session.claim)
            case TurnCame() if self.world.chance(self.world.weather.notes / 10):
                device.feed(lambda session: session.say(f"said at {self.world.now}"))

    def furthest(self, seat: int) -> Ledger | None:
        ledgers = filter(None, (device.ledger for device in self.devices[seat]))
        return max(
            ledgers, key=lambda each: (each.finished, bool(each.claim), each.next_number), default=None
        )


def days_match(seed: int, weather: Weather = BAD_POST) -> Counter[str]:
    """Gives what it counted."""
    world = World(seed, weather)
    pals = PenPals(
        world, "duel" if seed % 2 else "race", ("one", "two", "three")[: 1 if seed % 5 == 0 else 3]
    )
    draw, is_rough = world.random.randrange, weather.mishaps > 0
    twins_at = {draw(30), draw(30)} if is_rough and seed % 3 == 1 else set()
    resigns_at, goes_at = (draw(40) if is_rough and world.chance(0.1) else -1 for _ in range(2))
    seat, has_ended = HOST, False
    for visit in range(_MOST_VISITS):
        device = world.random.choice(pals.devices[seat])
        device.plays = True
        pals.sit_down(device)
        if visit == resigns_at:
            device.feed(lambda session: session.resign(0))
        pals.stay(device)
        pals.tally["visits"] += 1
        if visit in twins_at and device.disk.private:
            pals.add_a_device(device)
        has_ended = has_ended or bool(device.seen(Ended))
        if has_ended and _is_over(pals):
            return _check_the_end(pals)
        world.unsettle()
        pals.claims |= visit == goes_at
        world.run(2 * DAY if visit == goes_at else world.random.uniform(60, DAY / 4))
        seat = seat if visit == goes_at or world.chance(weather.mishaps) else 1 - seat
    raise Objection("the match stalled")


def _is_over(pals: PenPals) -> bool:
    """Or one has let go of the keys, and the relays have then lost their last word."""
    ledgers = [pals.furthest(seat) for seat in (HOST, JOINER)]
    return all(ledger and (ledger.finished or ledger.claim) for ledger in ledgers) or (
        any(ledger and ledger.claim for ledger in ledgers)
        and all(ledger and ledger.result for ledger in ledgers)
    )


def _check_the_end(pals: PenPals) -> Counter[str]:
    mine, theirs = (pals.furthest(seat) for seat in (HOST, JOINER))
    assert mine
    assert theirs
    if mine.claim or theirs.claim:
        pals.tally["claimed"] += 1
        pals.tally["claimed, with two results"] += mine.result != theirs.result
    elif mine.records != theirs.records:
        raise Objection("the two logs differ")
    elif max(pals.shown, default=-1) >= mine.steps:
        if len(pals.devices[mine.writer]) == 1 and not pals.has_forked:
            raise Objection("a step that was shown is not in the log")
        pals.has_forked = True  # A second device has logged a resignation in its place.
    elif sum(map(len, pals.devices)) == 2:
        _check_chat(pals)
    pals.tally["take-backs"] += sum(
        is_one(move.action) for move in filter(None, map(mine.move_at, range(mine.steps)))
    )
    if mine.game.name == "race" and mine.game.result:
        writers = [mine.writer_at(number) for number in range(mine.steps)]
        pals.tally["whole races"] += 1
        pals.tally["their hand-overs"] += sum(one != other for one, other in pairwise(writers))
    if sum(map(len, pals.devices)) > 2:
        pals.tally[f"with a second device, on {len(pals.relays)} relays"] += 1
        pals.tally[f"forked, on {len(pals.relays)} relays"] += pals.has_forked
    return pals.tally


def _check_chat(pals: PenPals) -> None:
    hosts, joiners = ({line.text for line in each.seen(Chatted)} for each in (pals.host, pals.joiner))
    if hosts != joiners and pals.host.seen(Settled) and pals.joiner.seen(Settled):
        raise Objection(f"a chat line never arrived: {hosts ^ joiners}")
