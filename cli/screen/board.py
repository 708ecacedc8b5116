"""Each game's board. `board_interface` says what a board must do."""

from typing import Any

from cli.screen.board_interface import Board
from cli.words import Teller
from engine import Game


def board_for(game: Game, teller: Teller[Any]) -> Board[Any]:
    """A game's board is imported only once it is played, which keeps the lobby quick to open."""
    match game.name:
        case "race":
            from cli.screen.race.board import RaceBoard

            return RaceBoard(teller)
        case "labyrinth" | "duel":
            from cli.screen.labyrinth.board import LabyrinthBoard

            return LabyrinthBoard(teller)
    raise LookupError(f"no board is named for {game.name}")
