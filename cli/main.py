"""The entry point of the command: it parses the arguments, runs the request and returns the exit status."""

import sys

from cli import terminal
from cli.arguments import BadUsage, parse
from cli.terminal import INTERRUPTED


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    had_a_terminal = terminal.is_attached()
    try:
        status = _run(arguments)
    except KeyboardInterrupt:
        status = INTERRUPTED
    finally:
        terminal.flush_or_discard()
    if terminal.is_attached() or not had_a_terminal:
        return status
    # The window was closed. A failed read or write may have told of that before the signal did.
    terminal.fall_silent()
    return INTERRUPTED


def _run(arguments: list[str]) -> int:
    try:
        request, options = parse(arguments)
    except BadUsage as error:
        from cli.dispatch import refuse_usage

        return refuse_usage(str(error), as_json="--json" in arguments)
    from cli.dispatch import dispatch

    return dispatch(request, options)
