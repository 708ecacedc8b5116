"""One seeded match each. They raise Objection if the protocol fails."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache, partial
from unittest.mock import patch

from netplay.events import Chatted, RivalRecognised, Settled
from netplay.protocol.core.effects import Save, SavePending
from netplay.protocol.core.session import Part
from netplay.protocol.days.letters import Letters
from netplay.protocol.format import codec, crypto
from netplay.protocol.format.mail_records import Letter
from netplay.protocol.format.messages import StepRecord
from netplay.protocol.friends import recognition
from netplay.protocol.log import header, match_keys
from netplay.protocol.log.dice import Chain
from netplay.protocol.log.ledger import Ledger
from netplay.protocol.match.contact import Contact, Touch
from netplay.protocol.match.sync import Sync
from netplay.storage import home
from netplay.time_control import TimeControl
from tools.simulator.cheats import CHEATS, corrupt
from tools.simulator.days import GOOD_POST, days_match
from tools.simulator.friends import FALSE_CARDS, befriend, check_friendship, make_impostor
from tools.simulator.node import Node
from tools.simulator.players import WEEK, Meeting, Players
from tools.simulator.world import STORM, Objection, Weather, World

_STALLED_AFTER = 6 * 3600.0


def honest_match(seed: int, weather: Weather = STORM) -> Counter[str]:
    world = World(seed, weather)
    relays = ("one", "two") if seed % 5 == 0 else ("one",)
    players = Players(world, "duel" if seed % 2 else "race", relays, meeting=_meeting(seed))
    if world.chance(0.1):
        quitter = world.random.randrange(2)
        world.after(
            world.random.uniform(0, 200), lambda: players.nodes[quitter].feed(lambda s: s.resign(quitter))
        )
    _run_without_accusation(players, lambda: len(players.finished) == 2)
    _check_finished_alike(players)
    return Counter({"take-backs": sum(bool(step.take_back) for step in players.host.disk.verified().steps)})


def timed_match(seed: int, weather: Weather = STORM) -> str:
    """Most have clocks, some too short to finish on. A player may stay away, and the other then claims.

    Gives the reason why it ended.
    """
    world = World(seed, weather)
    base_ms, increment_ms = world.random.choice([(0, 0), (4000, 0), (6000, 300), (20_000, 0), (90_000, 2000)])
    clock = TimeControl(base_ms, increment_ms) if base_ms else None
    players = Players(world, "duel" if seed % 2 else "race", clock=clock, meeting=_meeting(seed))
    players.claims = not clock or world.chance(0.5)
    if players.claims:
        absent = world.random.choice(players.nodes)
        world.after(world.random.uniform(5, 200), lambda: players.stay_away(absent))

    def is_over() -> bool:
        if players.claimants:
            return any(not node.disk.private for node in players.nodes)
        return len(players.finished) == 2

    _run_without_accusation(players, is_over)
    return _check_claims(players) if players.claimants else _check_finished_alike(players)


def _meeting(seed: int) -> Meeting:
    return list(Meeting)[seed % len(Meeting)]


def _run_without_accusation(players: Players, is_over: Callable[[], bool]) -> None:
    def run(seconds: float) -> bool:
        return players.world.run(seconds, lambda: is_over() or players.accusations)

    ended = run(_STALLED_AFTER) or (players.has_a_week_off and run(WEEK))
    if players.accusations:
        raise Objection(f"an honest player was accused: {players.accusations[0][1]}")
    if not ended:
        raise Objection("the match stalled")
    check_friendship(players.nodes)


def _check_claims(players: Players) -> str:
    for node in players.nodes:
        verified = node.disk.verified()
        if verified.fault or not verified.ledger or verified.ledger.finished:
            raise Objection(f"a claimed log does not verify as unfinished: {verified.fault}")
        if not verified.ledger.result:
            raise Objection("a claimant's keys are gone, and the rival was never told")
    return "abandoned"


def _check_finished_alike(players: Players) -> str:
    verified = players.host.disk.verified()
    if players.host.disk.log != players.joiner.disk.log:
        raise Objection("the two logs differ")
    if verified.fault or not verified.ledger or not verified.ledger.finished:
        raise Objection(f"the log does not verify as finished: {verified.fault}")
    for seat, node in enumerate(players.nodes):
        if not players.restored:  # A line that only the other copy held is lost with it.
            _check_chat(seat, node, players.rival_of(node))
    assert verified.ledger.result
    return verified.ledger.result.reason


def _check_chat(seat: int, speaker: Node, listener: Node) -> None:
    heard = [line for line in listener.seen(Chatted) if line.seat == seat]
    live = [line.text for line in heard if not line.catching_up]
    if len(live) != len(set(live)):
        raise Objection("a chat line was delivered twice")
    lost = {line.text for line in speaker.seen(Chatted) if line.seat == seat} - {line.text for line in heard}
    # A crash in a match's very last save leaves no keys to resume with, and so nothing more is shown.
    if lost and listener.seen(Settled):
        raise Objection(f"a chat line never arrived: {lost}")


def cheating_match(seed: int, weather: Weather = STORM) -> None:
    """The seed picks the cheat too. It is a race, whose draft gives every cheat many openings."""
    name, cheat = list(CHEATS.items())[seed % len(CHEATS)]
    world = World(seed, weather)
    world.keeps_mail = False  # A cheat rewrites only what it sends live, so its letters would be honest.
    players = Players(world, "race", clock=cheat.clock)
    players.may_restore, victim = False, players.nodes[1 - cheat.seat]
    corrupt(players.nodes[cheat.seat], cheat, from_step=world.random.randint(1, 8))
    world.run(_STALLED_AFTER, lambda: victim in players.finished or players.accusations)
    if (
        cheat.escapes_a_restart
        and (ledger := victim.disk.verified().ledger)
        and ledger.claim
        and weather.crashes
    ):
        return
    if not any(accuser is victim and cheat.named_by in words for accuser, words in players.accusations):
        raise Objection(f"the cheat ({name}) was not named; what was said: {players.accusations}")
    if fault := victim.disk.verified().fault:
        raise Objection(f"the cheat ({name}) got into the victim's log: {fault}")


def impostor_match(seed: int, weather: Weather = STORM) -> None:
    """A stranger joins by a code, under the name and with the key of the host's friend."""
    name, forge = list(FALSE_CARDS.items())[seed % len(FALSE_CARDS)]
    world = World(seed, weather)
    players, real_friend = Players(world, "race"), Node(world)
    players.may_restore = False
    players.host.kill()
    befriend(players.host, real_friend)
    before = players.host.book
    make_impostor(players.joiner, real_friend, forge)
    world.run(_STALLED_AFTER, lambda: players.host in players.finished or players.accusations)
    if players.host.seen(RivalRecognised) or players.host.book != before:
        raise Objection(f"the impostor ({name}) was remembered")
    if not any("without proof" in words for _, words in players.accusations):
        raise Objection(f"the impostor ({name}) was not named; what was said: {players.accusations}")


@contextmanager
def without(safeguard: str) -> Iterator[None]:
    """Takes one safeguard out of the protocol, to show that the simulator notices."""
    save = Part.save

    def save_no_moves(part: Part, order: Save) -> None:
        if not isinstance(order, SavePending):
            save(part, order)

    mutations: dict[str, tuple[object, str, object]] = {
        "save": (Part, "save", save_no_moves),
        "repeat": (Sync, "_on_late", lambda sync: None),
        "proof": (recognition, "proof", lambda shared, match_id, seat: b""),
        "hold": (Contact, "touch", property(lambda contact: Touch.IN_STEP, lambda contact, touch: None)),
        "mail": (Letters, "log_in", _deaf_to_my_other_device(Letters.log_in)),
        "check": (Ledger, "_check_report", lambda ledger, step, stepped: None),
    }
    with patch.object(*mutations[safeguard], create=safeguard == "hold"):
        yield


def _deaf_to_my_other_device(log_in: Callable[[Letters, Letter], list[bytes] | None]) -> object:
    def only_what_i_hold(letters: Letters, letter: Letter) -> list[bytes] | None:
        log = log_in(letters, letter)
        return log[: letters._ledger.next_number] if log and letter.seat == letters._seat else log

    return only_what_i_hold


def _once_a_place(check: Callable[..., object]) -> Callable[..., object]:
    """Each visit checks the whole log again, so a step that has passed once is let through."""
    passed: dict[tuple[bytes, StepRecord], object] = {}

    def check_once(ledger: Ledger, step: StepRecord, other: object) -> object:
        if (place := (ledger.head(step.number), step)) not in passed:
            passed[place] = check(ledger, step, other)
        return passed[place]

    return check_once


@contextmanager
def remembering_results() -> Iterator[None]:
    """For speed. A signature that was just made is known to hold, and a pure function runs once an input."""
    made: set[tuple[bytes, bytes, bytes]] = set()
    sign, is_signed = crypto.Signer.sign, crypto.is_signed

    @cache
    def sign_and_remember(signer: crypto.Signer, data: bytes) -> bytes:
        signature = sign(signer, data)
        made.add((signer.key, signature, data))
        return signature

    with (
        patch.object(crypto.Signer, "sign", sign_and_remember),
        patch.object(crypto, "is_signed", lambda *claim: claim in made or is_signed(*claim)),
        patch.object(home, "_folder", cache(home._folder)),
        patch.object(header, "terms_of", cache(header.terms_of)),
        patch.object(match_keys, "Chain", cache(Chain)),
        patch.object(codec, "unpack", cache(codec.unpack)),
        patch.object(codec, "unpack_signed", cache(codec.unpack_signed)),
        patch.object(Ledger, "_check_visit_step", _once_a_place(Ledger._check_visit_step)),
        patch.object(Ledger, "_check_report", _once_a_place(Ledger._check_report)),
    ):
        yield


TRIALS: dict[str, Callable[[int], object]] = {
    "honest": honest_match,
    "timed": timed_match,
    "cheating": cheating_match,
    "impostor": impostor_match,
    "days": days_match,
    "visits": partial(days_match, weather=GOOD_POST),
}


def outcome_of(job: tuple[str, int, str | None]) -> str | Counter[str]:
    """A failure, or what the trial counted. A spawned worker could not find this in `__main__`."""
    kind, seed, safeguard = job
    try:
        with remembering_results(), without(safeguard) if safeguard else nullcontext():
            counted = TRIALS[kind](seed)
    except Exception as error:
        again = f"python -m tools.simulator --{kind} 1 --first {seed}"
        return f"{error!r}\n  to repeat it: {again}" + (f" --without {safeguard}" if safeguard else "")
    return counted if isinstance(counted, Counter) else Counter()
