"""`deepdraft cards`"""

from pathlib import Path

from cli.app.command_text import command_line
from cli.options import Options
from cli.output import print_lines, write_new_file
from cli.requests import CardsRequest
from engine.race import shipped_cards_text


def print_cards(request: CardsRequest, options: Options) -> int:
    print_lines(
        [write(request.file)] if request.file else shipped_cards_text().splitlines(), as_json=options.json
    )
    return 0


def write(path: Path) -> str:
    """Writes the shipped set to a new file, and says what to do with it."""
    write_new_file(path, shipped_cards_text())
    return f"The cards are in {path}. Edit them, then: {command_line('play', 'race', '--cards', str(path))}"
