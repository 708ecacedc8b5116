"""Opens a table: host, join, watch, play, resume or practise. Each raises Trouble for what it can foresee."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from engine import Game
from netplay.driver import Driver
from netplay.links import read_code
from netplay.network import Network
from netplay.protocol.core.session import Session
from netplay.protocol.days.challenges import ChallengeWatch
from netplay.protocol.days.meetings import ChallengeTaker, DaysRematch
from netplay.protocol.days.seating import Accepter, InviteOnceOnline
from netplay.protocol.format import limits
from netplay.protocol.format.friend_records import Friend
from netplay.protocol.friends.book import FriendBook, is_real_name
from netplay.protocol.friends.lookout import Lookout
from netplay.protocol.friends.recognition import Recognition
from netplay.protocol.friends.room import FriendHost, FriendJoiner
from netplay.protocol.log.header import Terms
from netplay.protocol.log.invitation import LongInvitation
from netplay.protocol.log.ledger import HOST, JOINER
from netplay.protocol.log.ticket import Ticket
from netplay.protocol.match.signpost import offer_a_ticket
from netplay.protocol.match.spectator import Spectator
from netplay.protocol.offline import local
from netplay.protocol.offline.practice import Practice
from netplay.protocol.pairing import code
from netplay.protocol.pairing.host_side import HostPairing, as_host
from netplay.protocol.pairing.joiner_side import JoinerPairing
from netplay.relays.config import RelayList
from netplay.series import Series
from netplay.storage import challenges, friends, guesses, log, private, unfinished
from netplay.storage.private import ResumeOptions
from netplay.storage.store import Store
from netplay.table import Bot, Table
from netplay.time_control import TimeControl
from untrusted.text import clean


def bot(level: str, seed: int | None = None) -> Bot:
    return partial(_choose, level, seed)


def host(
    game: Game,
    name: str,
    network: Network,
    *,
    my_bot: str | None = None,
    log_path: Path | None = None,
    timeout: float | None = None,
    clock: TimeControl | None = None,
    days: int | None = None,
    series: Series | None = None,
    friend: str | None = None,
    room_code: str | None = None,
    remember_friends: bool = True,
) -> Table:
    """With `friend`, the room is that friend's alone, and has no code. Else `room_code` is its first."""
    room = None if room_code is None else code.read(room_code)
    store = _store(log_path)
    book = _friend_book(store, remember_friends)
    rival = None if friend is None else friends.find(book, friend)

    def open_room(session: Session) -> None:
        _know_the_rival(session, book, rival)
        known_as = friends.my_name_with(book, rival) if rival else None
        terms = Terms(game, clock, days, series)
        if days:
            InviteOnceOnline(session, terms, _name(name, known_as), book.devices_of(rival) if rival else [])
            return
        offer_a_ticket(session)
        if rival:
            FriendHost(session, rival, terms, _name(name, known_as), known_as)
        else:
            HostPairing(session, terms, _name(name), room, guesses.guesses_made(as_host(room)) if room else 0)

    return Table(Driver(open_room, store, network, timeout), _my_bots(my_bot))


def join(
    typed_code: str,
    name: str,
    network: Network,
    *,
    my_bot: str | None = None,
    log_path: Path | None = None,
    timeout: float | None = None,
    remember_friends: bool = True,
) -> Table:
    """Takes a long invitation too. Resumes the match instead, if I have joined it before."""
    invitation = LongInvitation.read(room := read_code(typed_code))
    if joined := unfinished.joined_with(room):
        return resume(joined, network, my_bot=my_bot, timeout=timeout, remember_friends=remember_friends)
    store = _store(log_path)
    book = _friend_book(store, remember_friends)

    def ask_for_a_seat(session: Session) -> None:
        _know_the_rival(session, book)
        if invitation:
            Accepter(session, invitation, _name(name))
        else:
            JoinerPairing(session, room, _name(name), guesses.guesses_made(room))

    return Table(Driver(ask_for_a_seat, store, network, timeout), _my_bots(my_bot))


def join_friend(
    friend: str,
    name: str,
    network: Network,
    *,
    my_bot: str | None = None,
    log_path: Path | None = None,
    timeout: float | None = None,
    remember_friends: bool = True,
) -> Table:
    store = _store(log_path)
    book = _friend_book(store, remember_friends)
    rival = friends.find(book, friend)

    def ask_for_a_seat(session: Session) -> None:
        _know_the_rival(session, book, rival)
        my_name = _name(name, friends.my_name_with(book, rival))
        live = FriendJoiner(session, rival, my_name, may_resume=book.has_unfinished_match_with(rival))
        ChallengeTaker(session, book.devices_of(rival), my_name, challenges.is_answered, live)

    return Table(Driver(ask_for_a_seat, store, network, timeout), _my_bots(my_bot))


def look_for_friends(network: Network) -> Table:
    """A table with no match, whose events say which friends have a room open for me."""
    watched, patient = friends.load().book.latest_first(), replace(network, patient=True)
    return Table(Driver(lambda session: Lookout(session, watched), Store(ResumeOptions()), patient))


def collect_challenges(network: Network) -> Table | None:
    """A table with no match, which saves my friends' challenges. None if I have no friend."""
    book, patient = friends.load().book, replace(network, patient=True)
    devices = [each for friend in book.latest_first() for each in book.devices_of(friend)][
        : limits.FRIENDS_WATCHED
    ]
    driver = Driver(lambda session: ChallengeWatch(session, devices), Store(ResumeOptions()), patient)
    driver.set_in_view(False)
    return Table(driver) if devices else None


def watch(typed_ticket: str, network: Network, *, timeout: float | None = None) -> Table:
    ticket = Ticket.read(typed_ticket)
    return Table(Driver(lambda session: Spectator(session, ticket), Store(ResumeOptions()), network, timeout))


def play(
    game: Game,
    names: Sequence[str],
    *,
    my_bot: str | None = None,
    rival_bot: str | None = None,
    seed: int | None = None,
    log_path: Path | None = None,
    series: Series | None = None,
    daily: str | None = None,
) -> Table:
    store = _store(log_path, ResumeOptions(rival_bot=rival_bot, seed=None if seed is None else str(seed)))
    terms = Terms(game, series=series, daily=daily)
    driver = Driver(lambda session: local.begin(session, terms, [_name(n) for n in names], seed), store)
    return Table(driver, _bots({HOST: my_bot, JOINER: rival_bot}, seed))


def resume(
    path: Path | None,
    network: Network | None = None,
    *,
    my_bot: str | None = None,
    timeout: float | None = None,
    remember_friends: bool = True,
    in_view: bool = True,
) -> Table:
    """With no path, the latest. The network matters only where it differs from the match's own."""
    reopened = unfinished.reopen(path, in_view=in_view) if path else unfinished.reopen_latest()
    found, options = reopened.private, reopened.private.options
    is_online = found.secrets.match_key is not None
    network = (network or Network(RelayList(()))).resuming(options) if is_online else None
    book = _friend_book(reopened.store, remember_friends) if is_online else None

    def sit_down(session: Session) -> None:
        if book:
            _know_the_rival(session, book)
        reopened.resume(session)

    driver = Driver(sit_down, reopened.store, network, timeout)
    driver.set_in_view(in_view)
    seed = None if options.seed is None else int(options.seed)
    bots = _bots({JOINER: options.rival_bot, found.secrets.seat: my_bot}, seed)
    return Table(driver, _my_bots(my_bot) if is_online else bots)


def practice(
    game: Game,
    names: Sequence[str],
    *,
    bots: Mapping[int, Bot] | None = None,
    chance: Callable[[Game], str] | None = None,
) -> Table:
    roll = chance or (lambda position: random.choice(position.legal()))
    return Table(Driver(lambda session: Practice(session, game, names, roll), Store(ResumeOptions())), bots)


def _choose(level: str, seed: int | None, game: Game, number: int) -> str:
    from engine import bots

    # Seeded afresh for each step, so that a resumed game goes as the unbroken one would.
    return bots.choose(game, level, random.Random(None if seed is None else f"{seed}/{number}"))


def _name(given: str, known_as: str | None = None) -> str:
    """With a friend, someone who gives no real name goes by the one that they gave before."""
    name = clean(given, limits.NAME_CHARACTERS)
    return known_as if known_as and is_real_name(known_as) and not is_real_name(name) else name


def _bots(levels: Mapping[int, str | None], seed: int | None = None) -> dict[int, Bot]:
    return {seat: bot(level, seed) for seat, level in levels.items() if level}


def _my_bots(level: str | None) -> dict[int, Bot]:
    """Online I may get either seat: if two friends invite each other at once, and in a rematch over days."""
    return _bots({HOST: level, JOINER: level})


def _know_the_rival(session: Session, book: FriendBook, rival: Friend | None = None) -> None:
    recognition = Recognition(session, book, rival)
    DaysRematch(session, lambda: recognition.rivals_devices)


def _friend_book(store: Store, remember: bool) -> FriendBook:
    book, complaint = friends.load_for_play(remember=remember)
    store.complaints += [complaint] if complaint and remember else []
    return book


def _store(log_path: Path | None, options: ResumeOptions | None = None) -> Store:
    private.check_writable()
    if log_path:
        log.check_free(log_path)
    return Store(options or ResumeOptions(), log_path)
