"""Hands a command to the front end that suits it, and turns whatever goes wrong into a message."""

import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout, suppress

from cli import terminal
from cli.app.launch import chosen_log
from cli.app.pasted import read_invitation
from cli.app.remedies import AS_COMMANDS
from cli.background_output import output_in_the_background
from cli.options import Options
from cli.output import complain, exit_status, outliving_its_reader
from cli.requests import (
    JoinRequest,
    PrintRequest,
    ReplayRequest,
    Request,
    ResumeRequest,
    ReviewRequest,
    WatchRequest,
)
from netplay.replay import verify
from netplay.storage.home import data_folder
from netplay.trouble import Kind, Trouble


def dispatch(request: Request, options: Options) -> int:
    terminal.prepare_output(ascii_only=options.ascii)
    terminal.treat_hang_ups_as_interrupts()
    try:
        with redirect_stderr(outliving_its_reader(sys.stderr)):
            status = _run(request, options)
        outliving_its_reader(sys.stdout).flush()
    except Trouble as trouble:
        return _report(trouble, options.json)
    except OSError as error:
        terminal.discard(sys.stdout)
        cause = f"Cannot use {error.filename or 'the output'}: {error.strerror}. Mend that, and try again."
        return _report(Trouble(Kind.FILE, cause), as_json=False)
    except Exception as error:
        return _report(_our_bug(error), options.json)
    return status


def refuse_usage(message: str, *, as_json: bool) -> int:
    terminal.prepare_output(ascii_only=False)
    return _report(Trouble(Kind.USAGE, message), as_json)


def _run(request: Request, options: Options) -> int:
    """A front end is imported only once it is chosen, since each takes long to load."""
    if isinstance(request, PrintRequest):
        from cli import commands

        # Its work is done and its status is true, whether or not anybody reads on.
        with redirect_stdout(outliving_its_reader(sys.stdout)):
            return commands.run(request, options)
    if isinstance(request, WatchRequest) or (isinstance(request, JoinRequest) and request.friend is None):
        pasted = request.code if isinstance(request, JoinRequest) else request.ticket
        request = read_invitation(pasted, request)
    if isinstance(request, ResumeRequest):
        from cli.app.games import what_to_resume

        request = what_to_resume(request)
    if not (options.json or options.plain) and terminal.can_draw():
        from cli.screen.terminal.device import hold_the_terminal

        return hold_the_terminal(request, options)
    if options.json:
        from cli.jsonlines import run
    else:
        from cli.plain import run
    try:
        with output_in_the_background():
            return run(request, options)
    except OSError as error:
        if not terminal.is_closed_pipe(error):
            raise
    # The reader has all that they want. A match is left to be resumed, and a log is still judged.
    return int(isinstance(request, ReplayRequest | ReviewRequest) and bool(verify(chosen_log(request)).fault))


def _report(trouble: Trouble, as_json: bool) -> int:
    with suppress(OSError):
        complain(trouble.kind, AS_COMMANDS.explain(trouble), as_json=as_json)
    return exit_status(trouble)


def _our_bug(error: Exception) -> Trouble:
    message = f"Deepdraft has hit a fault of its own ({type(error).__name__}). Every step shown is saved."
    report = data_folder() / "last-fault.txt"
    with suppress(OSError):
        report.parent.mkdir(parents=True, exist_ok=True)
        report.write_text("".join(traceback.format_exception(error)), encoding="utf-8", errors="replace")
        message += f" Please report it, with the details in {report}."
    return Trouble(Kind.BUG, message)
