"""Arguments in, exit status out."""

import gc
import sys

from cli.arguments import BadUsage, parse

INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    # Importing makes many objects and no garbage, and the usual threshold searches them over and over.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        return _run(arguments)
    except KeyboardInterrupt:
        return INTERRUPTED


def _run(arguments: list[str]) -> int:
    try:
        given = parse(arguments)
    except BadUsage as error:
        from cli.dispatch import refuse_usage

        return refuse_usage(str(error), as_json="--json" in arguments)
    from cli.dispatch import dispatch

    return dispatch(given)
