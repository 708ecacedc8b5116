"""Turns a request into a table, for every front end.

The protocol is imported on first use, since a menu has no need of it and a browser compiles it slowly.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import engine
from cli.app import daily, settings
from cli.app.remedies import AS_COMMANDS
from cli.options import Options
from cli.requests import (
    DailyRequest,
    GameSetup,
    HostRequest,
    JoinRequest,
    LogRequest,
    PlayRequest,
    ResumeRequest,
    TableRequest,
    WatchRequest,
)
from engine import Data, Game
from netplay.links import read_code
from netplay.relays.config import RelayList, load_relays
from netplay.series import Series
from netplay.storage import challenges, matches
from netplay.storage.disk import disk
from netplay.storage.private import ResumeOptions
from netplay.time_control import TimeControl
from netplay.trouble import Kind, Remedy, Trouble
from untrusted.toml import LARGEST_FILE

if TYPE_CHECKING:
    from netplay.network import Network
    from netplay.protocol.log.header import Terms
    from netplay.relays.pool import Pool
    from netplay.table import Table


def open_table(
    request: TableRequest, options: Options, pool: "Pool | None" = None, *, in_view: bool = True
) -> "Table":
    """Raises Trouble for whatever can be known before play."""
    table = _table_for(request, options, pool, in_view=in_view)
    table.epilogue = daily.sum_up
    return table


def _table_for(request: TableRequest, options: Options, pool: "Pool | None", *, in_view: bool) -> "Table":
    from netplay import openings

    timeout, remember = options.timeout, options.remember_friends and settings.load()[0].remember_friends
    match request:
        case HostRequest(bot=bot, log=log):
            clock = None if request.clock is None else TimeControl.read(request.clock)
            terms = _terms(request, clock=clock, days=request.days)
            return openings.host(
                terms.game,
                _my_name(options, "Host"),
                _network(options, pool, lan=request.lan),
                my_bot=bot,
                log_path=log,
                timeout=timeout,
                clock=terms.clock,
                days=terms.days,
                series=terms.series,
                friend=request.friend,
                room_code=request.code,
                remember_friends=remember,
            )
        case JoinRequest(code, bot=bot, log=log):
            name = _my_name(options, request.invited_as or "Guest")
            network = _network(options, pool, request.invited_to)
            join, room = (
                (openings.join, code) if request.friend is None else (openings.join_friend, request.friend)
            )
            return join(
                room, name, network, my_bot=bot, log_path=log, timeout=timeout, remember_friends=remember
            )
        case WatchRequest(ticket):
            return openings.watch(ticket, _network(options, pool, request.invited_to), timeout=timeout)
        case ResumeRequest(Path() as file, bot=bot) if kept := challenges.read(file):
            return open_table(JoinRequest(kept.invitation.text, bot=bot), options, pool)
        case ResumeRequest(file, bot=bot):
            network = _network(options, pool, lan=request.lan, is_resuming=True)
            return openings.resume(
                file, network, my_bot=bot, timeout=timeout, remember_friends=remember, in_view=in_view
            )
        case PlayRequest():
            return _local_table(request, options)
        case DailyRequest(game, bot=bot, log=log):
            day = daily.read_date(request.date)
            if not log and (begun := daily.first_tries().get((day, game))) and begun.resumable:
                return openings.resume(begun.log, my_bot=bot)
            return _local_table(PlayRequest(game, bot=bot, seed=daily.SEED, log=log), options, day)


def _terms(request: HostRequest | PlayRequest, **more: Any) -> "Terms":
    from netplay import replay
    from netplay.protocol.log.header import Terms

    if request.after:
        return replay.next_terms(request.after, swap=bool(matches.seat_of(request.after)))
    series = Series(request.best_of) if request.best_of and request.best_of > 1 else None
    return Terms(new_game(request), series=series, **more)


def log_to_resume(request: TableRequest) -> Path | None:
    """The unfinished match that the request would go on with."""
    from netplay.storage import unfinished

    if isinstance(request, JoinRequest) and request.friend is None:
        return unfinished.joined_with(read_code(request.code))
    return request.file if isinstance(request, ResumeRequest) else None


def may_open_unseen(how: ResumeOptions, options: Options) -> bool:
    """Only where that starts no server, and moves no match to the relays that were chosen for this run."""
    if how.lan is not None:
        return False
    if not (options.relays or options.config):
        return True
    chosen = load_relays(options.relays, options.config).relays
    return {relay.url for relay in chosen} == {url for _, url, *_ in how.relays}


def look_for_friends(options: Options, pool: "Pool") -> "Table":
    from netplay import openings

    return openings.look_for_friends(_network(options, pool))


def collect_challenges(options: Options, pool: "Pool") -> "Table | None":
    """None if there is no friend to hear from."""
    if not (options.remember_friends and settings.load()[0].remember_friends):
        return None
    from netplay import openings

    return openings.collect_challenges(_network(options, pool))


def new_game(setup: GameSetup) -> Game:
    name = setup.game
    chosen: Data = {
        "difficulty": setup.difficulty,
        "cards": setup.cards,
        "as_written": setup.as_written or None,
    }
    chosen = {option: value for option, value in chosen.items() if value is not None}
    try:
        for option in chosen.keys() - engine.rules_of(name).option_names:
            raise Trouble(
                Kind.USAGE, f"--{option.replace('_', '-')} means nothing in the {name}. Leave it out."
            )
        if setup.cards:
            chosen["cards"] = _read_cards(setup.cards)
        return engine.new(name, **chosen)
    except engine.BadOptions as error:
        raise Trouble(Kind.USAGE, str(error)) from None


def chosen_log(request: LogRequest) -> Path:
    if request.file:
        return request.file
    if latest := matches.latest_log():
        return latest
    raise Trouble(Kind.FILE, "There is no match yet.", Remedy.PLAY)


def _network(
    options: Options,
    pool: "Pool | None",
    invited_to: tuple[str, ...] = (),
    *,
    lan: str | None = None,
    is_resuming: bool = False,
) -> "Network":
    """A resumed match has relays of its own, unless others are chosen."""
    from netplay.network import Network

    urls = tuple(dict.fromkeys((*options.relays, *invited_to)))
    is_chosen = bool(urls or options.config)
    relays = load_relays(urls, options.config) if is_chosen or not is_resuming else RelayList(())
    topic = settings.load()[0].ntfy_topic or None
    return Network(relays, lan, is_chosen, page=_lan_page, pool=pool, alert_topic=topic)


async def _lan_page(relay_url: str) -> bytes:
    from cli.builder import page_file

    try:
        return await page_file.for_the_lan(relay_url)
    except Trouble as trouble:  # The guest reads it, but the remedy is the host's.
        raise Trouble(trouble.kind, AS_COMMANDS.explain(trouble)) from None


def is_nameless(request: HostRequest | JoinRequest, options: Options) -> bool:
    """A person is sitting down who has never been asked their name."""
    is_named = request.bot or (isinstance(request, JoinRequest) and request.invited_as)
    return not is_named and options.name is None and settings.lack_a_name()


def _my_name(options: Options, otherwise: str) -> str:
    return options.name if options.name is not None else settings.load()[0].name or otherwise


def _local_table(request: PlayRequest, options: Options, day: str | None = None) -> "Table":
    from netplay import openings

    terms = _terms(request)
    game = terms.game
    if game.seats == 1 and (request.rival or request.best_of):
        raise Trouble(Kind.USAGE, "Labyrinth is played alone.", Remedy.PLAY_DUEL)
    rival_bot = None if game.seats == 1 or request.rival == "human" else request.rival or "normal"
    me = _my_name(options, "Player 1" if request.rival == "human" else "Player")
    names = [me, f"{rival_bot.title()} Bot" if rival_bot else "Player 2"][: game.seats]
    last = request.after and matches.summary_of(request.after, None)
    return openings.play(
        game,
        last.names if last else names,
        my_bot=request.bot,
        rival_bot=rival_bot,
        seed=request.seed,
        log_path=request.log,
        series=terms.series,
        daily=day,
    )


def _read_cards(path: Path) -> Data:
    from engine.race import read_cards

    try:
        return read_cards(disk().read(path, LARGEST_FILE + 1))
    except OSError as error:
        cause = f"Cannot read the card set {path}: {error.strerror}."
        raise Trouble(Kind.FILE, cause, Remedy.WRITE_CARDS) from None
    except engine.BadOptions as error:
        raise Trouble(Kind.FILE, f"{path}: {error}") from None
