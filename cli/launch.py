"""Turns options into a table, for every front end."""

from pathlib import Path

import engine
from cli import memory, settings
from cli.options import Options
from engine import Data, Game
from netplay import openings
from netplay.network import Network
from netplay.relays.config import RelayList, load_relays
from netplay.storage import matches
from netplay.table import Table
from netplay.trouble import Kind, Trouble

_LARGEST_CARD_FILE = 256 * 1024


def open_table(options: Options) -> Table:
    bot, log, timeout = options.bot, options.log, options.timeout
    match options.command:
        case "host":
            game, name = new_game(options), _my_name(options, "Host")
            return openings.host(game, name, _network(options), my_bot=bot, log_path=log, timeout=timeout)
        case "join":
            code, name = options.code or "", _my_name(options, "Guest")
            return openings.join(code, name, _network(options), my_bot=bot, log_path=log, timeout=timeout)
        case "watch":
            return openings.watch(options.ticket or "", _network(options), timeout=timeout)
        case "resume":
            return openings.resume(options.file, _network(options), my_bot=bot, timeout=timeout)
    return _local_table(options)


def new_game(options: Options) -> Game:
    name = options.game or "race"
    chosen: Data = {"difficulty": options.difficulty, "cards": options.cards}
    chosen = {option: value for option, value in chosen.items() if value is not None}
    try:
        for option in chosen.keys() - engine.rules_of(name).option_names:
            raise Trouble(Kind.USAGE, f"--{option} means nothing in the {name}. Leave it out.")
        if options.cards:
            chosen["cards"] = _read_cards(options.cards)
        return engine.new(name, **chosen)
    except engine.BadOptions as error:
        raise Trouble(Kind.USAGE, str(error)) from None


def chosen_log(options: Options) -> Path:
    if options.file:
        return options.file
    if listed := matches.list_matches():
        return max((summary.log for summary in listed), key=lambda log: log.stat().st_mtime_ns)
    raise Trouble(Kind.FILE, "There is no match yet. Play one with `deepdraft play`, or name a log file.")


def _network(options: Options) -> Network:
    memory.keep_socket_reads_off_the_heap()
    is_chosen = bool(options.relays or options.config)
    needs_a_list = is_chosen or options.command != "resume"
    relays = load_relays(options.relays, options.config) if needs_a_list else RelayList(())
    return Network(relays, options.lan, is_chosen)


def _my_name(options: Options, otherwise: str) -> str:
    return options.name if options.name is not None else settings.load()[0].name or otherwise


def _local_table(options: Options) -> Table:
    game = new_game(options)
    if game.seats == 1 and options.rival:
        raise Trouble(Kind.USAGE, "Labyrinth is played alone. For a rival, use `deepdraft play duel`.")
    rival_bot = None if game.seats == 1 or options.rival == "human" else options.rival or "normal"
    me = _my_name(options, "Player 1" if options.rival == "human" else "Player")
    names = [me, f"{rival_bot.title()} Bot" if rival_bot else "Player 2"][: game.seats]
    return openings.play(
        game, names, my_bot=options.bot, rival_bot=rival_bot, seed=options.seed, log_path=options.log
    )


def _read_cards(path: Path) -> Data:
    from engine.race import read_cards

    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_CARD_FILE + 1)
        if len(data) > _LARGEST_CARD_FILE:
            raise engine.BadOptions("It is over 256 KiB, which no card set is. Check the path.")
        return read_cards(data)
    except OSError as error:
        mend = "`deepdraft cards FILE` writes a set to start from."
        raise Trouble(Kind.FILE, f"Cannot read the card set {path}: {error.strerror}. {mend}") from None
    except engine.BadOptions as error:
        raise Trouble(Kind.FILE, f"{path}: {error}") from None
