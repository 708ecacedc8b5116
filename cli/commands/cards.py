"""`deepdraft cards`"""

from pathlib import Path

from cli.command_text import command_line
from cli.options import Options
from cli.output import print_lines
from engine.race import shipped_cards_text
from netplay.trouble import Kind, Trouble


def run(options: Options) -> int:
    print_lines(
        [write(options.file)] if options.file else shipped_cards_text().splitlines(), as_json=options.json
    )
    return 0


def write(path: Path) -> str:
    """Writes the shipped set to a new file, and says what to do with it."""
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(shipped_cards_text())
    except OSError as error:
        raise Trouble(Kind.FILE, f"Cannot write {path}: {error.strerror}. Choose another name.") from None
    return f"The cards are in {path}. Edit them, then: {command_line('play', 'race', '--cards', str(path))}"
