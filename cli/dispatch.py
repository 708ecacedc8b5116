"""Hands a command to the front end that suits it, and turns whatever goes wrong into a message."""

import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from typing import Any

from cli import terminal
from cli.options import Options
from cli.output import complain, exit_status
from netplay.storage.home import data_folder, expanded
from netplay.trouble import Kind, Trouble

_PATHS = ("file", "config", "log", "cards")
_PRINTING_COMMANDS = {"verify", "export", "matches", "rules", "cards", "doctor"}


def dispatch(given: dict[str, Any]) -> int:
    options = _options(given)
    terminal.prepare_output(ascii_only=options.ascii)
    terminal.treat_hang_ups_as_interrupts()
    try:
        status = _runner(options)(options)
        sys.stdout.flush()
    except Trouble as trouble:
        return _report(trouble, options.json)
    except OSError as error:
        terminal.discard_output()
        if terminal.is_closed_pipe(error):  # Whoever was reading has all that they want.
            return 0
        cause = f"Cannot use {error.filename or 'the output'}: {error.strerror}. Mend that, and try again."
        return _report(Trouble(Kind.FILE, cause), as_json=False)
    except Exception as error:
        return _report(_our_bug(error), options.json)
    return status


def refuse_usage(message: str, *, as_json: bool) -> int:
    terminal.prepare_output(ascii_only=False)
    return _report(Trouble(Kind.USAGE, message), as_json)


def _options(given: dict[str, Any]) -> Options:
    paths: dict[str, Any] = {key: expanded(given[key]) for key in _PATHS if key in given}
    options = replace(Options(**given | paths), relays=tuple(given.get("relays", ())))
    if "code" in given:
        options = replace(options, code=" ".join(given["code"]))
    # In `host --lan duel` the word is a game, though it stands where an address may.
    return replace(options, game=options.lan, lan="") if options.lan in ("race", "duel") else options


def _runner(options: Options) -> Callable[[Options], int]:
    if options.command in _PRINTING_COMMANDS:
        module = f"cli.commands.{options.command}"
    elif options.json:
        module = "cli.jsonlines"
    else:
        module = "cli.plain" if options.plain or not terminal.can_draw() else "cli.screen"
    run: Callable[[Options], int] = import_module(module).run
    return run


def _report(trouble: Trouble, as_json: bool) -> int:
    with suppress(OSError):
        complain(trouble.kind, trouble.message, as_json=as_json)
    return exit_status(trouble)


def _our_bug(error: Exception) -> Trouble:
    message = f"Deepdraft has hit a fault of its own ({type(error).__name__}). Every step shown is saved."
    report = data_folder() / "last-fault.txt"
    with suppress(OSError):
        report.parent.mkdir(parents=True, exist_ok=True)
        report.write_text("".join(traceback.format_exception(error)), encoding="utf-8", errors="replace")
        message += f" Please report it, with the details in {report}."
    return Trouble(Kind.BUG, message)
