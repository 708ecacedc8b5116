"""`deepdraft cards`"""

from cli.app.command_text import command_line
from cli.options import Options
from cli.output import print_lines, write_new_file
from cli.requests import CardsRequest
from engine.race import shipped_cards_text


def print_cards(request: CardsRequest, options: Options) -> int:
    lines = shipped_cards_text().splitlines()
    if path := request.file:
        write_new_file(path, shipped_cards_text())
        play = command_line("play", "race", "--cards", str(path))
        lines = [f"The cards are in {path}. Edit them, then: {play}"]
    print_lines(lines, as_json=options.json)
    return 0
