"""Which board shows which game. Each is imported only once it is played."""

from typing import Any

from cli.markup.board import Board
from cli.words import Teller
from engine import Game


def board_for(game: Game, teller: Teller[Any]) -> Board[Any]:
    if game.name == "race":
        from cli.markup.race.board import RaceBoard

        return RaceBoard(teller)
    from cli.markup.labyrinth.board import LabyrinthBoard

    return LabyrinthBoard(teller)
