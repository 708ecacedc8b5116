"""The command line's grammar: arguments in, a request and the run's options out.

It imports nothing heavy, so `--help` answers at once.
"""

import argparse
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from cli import __version__
from untrusted.text import did_you_mean, quoted

if TYPE_CHECKING:
    from cli.options import Options
    from cli.requests import Request

_GAMES = ("race", "duel", "labyrinth")
_BOTS = ("random", "easy", "normal", "hard")


class BadUsage(Exception):
    pass


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadUsage(f"{message[0].upper()}{message[1:]}. See `{self.prog} --help`.")


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) < 1e9:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")


def _odd(text: str) -> int:
    if text not in map(str, range(1, 100, 2)):
        raise argparse.ArgumentTypeError(f"{text!r} is not an odd number from 1 to 99")
    return int(text)


def _file(text: str) -> Path:
    if not text or text.endswith(("/", os.sep)):
        raise argparse.ArgumentTypeError(f"{text!r} names no file")
    if text.startswith("file://"):
        from cli.app.pasted import read_path

        return read_path(text)
    # Not every shell expands "~", and Path.expanduser would raise at "~nobody".
    return Path(os.path.expanduser(text))  # noqa: PTH111


def _one_of(*words: str, **more: Any) -> dict[str, Any]:
    return {"choices": words, "type": str.lower, **more}


_OPTIONS: dict[str, dict[str, Any]] = {
    "--name": {"metavar": "TEXT", "help": "my name"},
    "--relay": {
        "metavar": "URL",
        "action": "append",
        "dest": "relays",
        "help": "use this relay in place of the configured ones; can be repeated",
    },
    "--config": {"metavar": "FILE", "type": _file, "help": "another relay_config.toml"},
    "--lan": {
        "metavar": "ADDRESS",
        "nargs": "?",
        "const": "",
        "help": "also serve a relay, and the page for a phone, on this machine",
    },
    "--timeout": {"metavar": "SECONDS", "type": _seconds, "help": "give up after waiting this long"},
    "--log": {"metavar": "FILE", "type": _file, "help": "where the log goes; never overwrites"},
    "--bot": _one_of(*_BOTS, help="a bot plays my seat"),
    "--rival": _one_of(*_BOTS, "human", help="who plays the other seat (default: normal)"),
    "--seed": {"metavar": "N", "type": int, "help": "the same seed and moves give the same game"},
    "--difficulty": _one_of("easy", "normal", "hard", help="of Labyrinth (default: normal)"),
    "--cards": {"metavar": "FILE", "type": _file, "help": "a card set of your own for the race"},
    "--as-written": {"action": "store_true", "help": "play Labyrinth without our ruling"},
    "--clock": {"metavar": "MINUTES+SECONDS", "help": "each player's time, and what a move adds, as in 10+5"},
    "--days": {"type": int, "choices": (1, 3, 7), "help": "play over days, with so many for each move"},
    "--best-of": {"metavar": "N", "type": _odd, "help": "a series, in which the first move alternates"},
    "--date": {"metavar": "YYYY-MM-DD", "help": "another day's deal"},
    "--brief": {"action": "store_true", "help": "print only how many matches wait for me, if any do"},
    "--merge": {"metavar": ("NAME", "OTHER"), "nargs": 2, "help": "make one friend of two entries"},
    "--friend": {"metavar": "NAME", "help": "a friend whom I have played before; no code is needed"},
    "--rename": {"metavar": ("NAME", "NEW"), "nargs": 2, "help": "call a friend by another name"},
    "--forget": {"metavar": "NAME", "help": "erase a friend and our record"},
    "--html": {"metavar": "FILE", "type": _file, "help": "write one small web page, to send to anyone"},
    "--rematches": {"metavar": "N", "type": int, "help": "ask for this many rematches"},
    "--logins": {
        "action": argparse.BooleanOptionalAction,
        "help": "write my relays' private logins into the page; by default it asks its player",
    },
    "--plain": {"action": "store_true", "help": "lines of text and numbered choices"},
    "--json": {"action": "store_true", "help": "JSON lines, for scripts"},
    "--ascii": {"action": "store_true", "help": "write nothing but ASCII"},
    "--no-sound": {"action": "store_true", "help": "be silent"},
    "--no-animation": {"action": "store_true", "help": "show each step at once"},
}

_EVERYWHERE = "--plain --json --ascii --no-sound --no-animation"
_RELAYS = "--relay --config --timeout"
_SEATED = "--name --log --bot --rematches"
_LOG = {"file": {"metavar": "LOG", "type": _file, "nargs": "?", "help": "by default the latest"}}
_BACKUP = {"file": {"metavar": "FILE", "type": _file}}


class _Command(NamedTuple):
    summary: str
    operands: dict[str, Any]
    flags: str
    """Those that its help lists."""


_COMMANDS = {
    "host": _Command(
        "open a room and show its code",
        {"game": _one_of("race", "duel", nargs="?")},
        f"{_SEATED} --friend {_RELAYS} --lan --cards --as-written --clock --days --best-of",
    ),
    "join": _Command(
        "join a friend's room, or accept an invitation to play over days",
        {"code": {"metavar": "CODE", "nargs": "*"}},
        f"{_SEATED} --friend {_RELAYS}",
    ),
    "play": _Command(
        "play on this machine",
        {"game": _one_of(*_GAMES, nargs="?")},
        f"{_SEATED} --rival --seed --difficulty --cards --as-written --best-of",
    ),
    "daily": _Command(
        "the deal of the day, which is the same for everyone",
        {"game": _one_of("labyrinth", "race", nargs="?")},
        "--name --log --bot --date",
    ),
    "practice": _Command("my own past mistakes, as puzzles", {}, ""),
    "stats": _Command("my record, and what my mistakes cost", {}, ""),
    "learn": _Command(
        "a short guided game",
        {"game": _one_of("race", "labyrinth", nargs="?")},
        "--name",
    ),
    "resume": _Command("go on with an unfinished match", _LOG, f"--bot --rematches {_RELAYS} --lan"),
    "watch": _Command("follow a live match", {"ticket": {"metavar": "TICKET", "nargs": "+"}}, _RELAYS),
    "matches": _Command("list past and unfinished matches", {}, ""),
    "check": _Command("collect and deliver my games' mail, and list them", {}, f"--brief {_RELAYS}"),
    "backup": _Command("write all that is mine to one private file", _BACKUP, ""),
    "restore": _Command("merge a backup into what is here", _BACKUP, ""),
    "friends": _Command(
        "list my friends, and my record against each",
        {},
        "--friend --rename --merge --forget",
    ),
    "replay": _Command("step through a match", _LOG, ""),
    "review": _Command("show where a match was won and lost", _LOG, ""),
    "export": _Command("print a match as a story, or write a page that replays it", _LOG, "--html"),
    "verify": _Command("check every signature, roll and rule", _LOG, ""),
    "rules": _Command(
        "the rules and every card",
        {"game": _one_of(*_GAMES, nargs="?")},
        "--cards --difficulty --as-written",
    ),
    "cards": _Command(
        "write out the race's cards, to make a set of your own",
        {"file": {"metavar": "FILE", "type": _file, "nargs": "?", "help": "by default they are printed"}},
        "",
    ),
    "page": _Command(
        "write the game as one HTML file, for a friend with nothing installed",
        {"file": {"metavar": "FILE", "type": _file, "nargs": "?", "help": "by default deepdraft.html"}},
        "--relay --config --logins",
    ),
    "doctor": _Command("try each relay, and say what is wrong", {}, _RELAYS),
}

# Harmless where they mean nothing, so a script can pass the same ones to every command.
_TOLERATED = f"--name {_RELAYS}"


def parse(arguments: list[str]) -> tuple["Request", "Options"]:
    """Raises BadUsage."""
    arguments = _with_the_clock_in_one_word([_with_plain_dashes(word) for word in arguments])
    wanted = arguments[0] if arguments and arguments[0] in _COMMANDS else None
    parser = _command_parser(wanted) if wanted else _main_parser()
    try:
        given = vars(parser.parse_args(arguments[bool(wanted) :]))
    except BadUsage:
        # argparse takes the value of an unknown option for an operand, and would complain of that.
        _check_flags(arguments, wanted)
        raise
    if wanted == "resume" and given["lan"] is not None:
        _check_lan_has_a_port(given["lan"])
    if wanted == "host" and given["days"] and (given["clock"] or given["lan"] is not None):
        raise BadUsage(
            "A match over days has no clock, and needs relays that stay up. Drop --clock and --lan."
        )
    if wanted == "join" and bool(given["code"]) == (given["friend"] is not None):
        raise BadUsage("Give `join` either a CODE or --friend NAME. See `deepdraft join --help`.")
    if not wanted and given["command"]:
        raise BadUsage(f"Options follow the command. Begin with `deepdraft {given['command']}`.")
    return _filled(
        wanted or "menu", _tidied({key: value for key, value in given.items() if value is not None})
    )


def _filled(command: str, values: dict[str, Any]) -> tuple["Request", "Options"]:
    """A request is named after its command. Dataclasses are slow to make, so `--help` makes none."""
    from dataclasses import fields

    from cli import requests
    from cli.options import Options

    def fill(record: type) -> Any:
        return record(**{field.name: values[field.name] for field in fields(record) if field.name in values})

    return fill(getattr(requests, f"{command.title()}Request")), fill(Options)


def _with_plain_dashes(word: str) -> str:
    """A chat app or a word processor makes one long dash of a flag's two hyphens."""
    flag = "--" + word.lstrip("-‐‑‒–—―−")
    return (
        flag
        if not word[:2].isascii() and flag != f"--{word}" and flag.partition("=")[0] in _OPTIONS
        else word
    )


def _with_the_clock_in_one_word(arguments: list[str]) -> list[str]:
    """A shell splits `--clock 5 min` and `--clock 10 + 5`."""
    words: list[str] = []
    for word in arguments:
        if words[-2:-1] == ["--clock"] and not word.startswith("-") and word.lower() not in _GAMES:
            words[-1] += f" {word}"
        else:
            words.append(word)
    return words


def _tidied(values: dict[str, Any]) -> dict[str, Any]:
    values["relays"] = tuple(url.strip("“”„‘’«»'") for url in values.get("relays", ()))
    for pasted in values.keys() & {"code", "ticket"}:
        values[pasted] = " ".join(values[pasted])
    for pair in values.keys() & {"rename", "merge"}:
        values[pair] = tuple(values[pair])
    # In `host --lan duel` the word is a game, though it stands where an address may.
    if values.get("lan") in ("race", "duel"):
        values |= {"game": values["lan"], "lan": ""}
    return values


def _check_flags(arguments: list[str], command: str | None) -> None:
    if not command and _COMMANDS.keys() & set(arguments):
        raise BadUsage("Options follow the command. See `deepdraft --help`.")
    own = _COMMANDS[command].flags if command else ""
    known = f"{own} {_EVERYWHERE} {_TOLERATED} --help --version".split()
    known += ["--no-logins"] if "--logins" in known else []
    for flag in (word.partition("=")[0] for word in arguments if word.startswith("--")):
        if flag not in known and flag[2:3].isalpha():
            raise BadUsage(_about_a_stray(flag, command, known))


def _about_a_stray(flag: str, command: str | None, known: list[str]) -> str:
    if owners := [f"`{name}`" for name, other in _COMMANDS.items() if flag in other.flags.split()]:
        here = f"`{command}`" if command else "the menu"
        return f"{flag} is an option of {', '.join(owners)}, and not of {here}."
    return f"There is no option {quoted(flag)}. {did_you_mean(flag, dict.fromkeys(known))}"


def _check_lan_has_a_port(address: str) -> None:
    """A resumed match shows no invitation, so nobody would learn a port that the system picked."""
    host, _, port = address.strip().rpartition(":")
    if not host or not port.lstrip("0").isdecimal():
        raise BadUsage(
            "A match hosted with --lan serves its relay again by itself. To move one, give ADDRESS:PORT, "
            "as in `--lan 192.168.1.20:4419`. Your friend then resumes with "
            "`--relay mqtt+ws://192.168.1.20:4419/mqtt`."
        )


def _main_parser() -> _Parser:
    listing = "\n".join(f"  {name:<9} {command.summary}" for name, command in _COMMANDS.items())
    parser = _Parser(
        prog="deepdraft",
        usage="deepdraft [COMMAND] [OPTIONS]",
        description=f"Two board games for two friends. No command opens a menu.\n\ncommands:\n{listing}",
        epilog="Options follow the command: `deepdraft COMMAND --help` lists its own.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("command", nargs="?", choices=_COMMANDS, metavar="COMMAND", help=argparse.SUPPRESS)
    _add_options(parser, f"--name {_RELAYS}")
    return parser


def _command_parser(command: str) -> _Parser:
    summary, operands, options = _COMMANDS[command]
    description = f"{summary[0].upper()}{summary[1:]}."
    parser = _Parser(prog=f"deepdraft {command}", description=description, allow_abbrev=False)
    for name, how in operands.items():
        parser.add_argument(name, **how)
    _add_options(parser, options)
    return parser


def _add_options(parser: _Parser, own: str) -> None:
    listed = f"{own} {_EVERYWHERE}".split()
    for flag in listed:
        parser.add_argument(flag, **_OPTIONS[flag])
    for flag in _TOLERATED.split():
        if flag not in listed:
            parser.add_argument(flag, **_OPTIONS[flag]).help = argparse.SUPPRESS
    parser.add_argument("--version", action="version", version=f"deepdraft {__version__}")
