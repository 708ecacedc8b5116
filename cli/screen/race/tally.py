"""The end: the score counted up room by room, and then the verdict."""

from cli.screen.board import Beat
from cli.screen.race.scene import Scene
from cli.sound import Cue
from engine.race import Race
from engine.race.player import ROOMS
from engine.race.scoring import Score, room_points, score

_ROOM_SECONDS, _BONUS_SECONDS = 0.2, 0.7
_BONUSES = len(Score._fields) - 1


def count_up(game: Race) -> list[Beat[Race]]:
    rooms = [Beat(game, seconds=_ROOM_SECONDS, scene=Scene(counted=n)) for n in range(ROOMS + 1)]
    bonuses = range(ROOMS + 1, ROOMS + 1 + _BONUSES)
    return rooms + [Beat(game, (), _BONUS_SECONDS, Cue.COINS, scene=Scene(counted=n)) for n in bonuses]


def tally(game: Race, seat: int, counted: int | None) -> tuple[int, ...]:
    """The parts of the score that have been reached. With None, all of them."""
    if counted is None:
        return score(game, seat)
    rooms = sum(map(room_points, game.players[seat].rooms[:counted]))
    return (rooms, *score(game, seat)[1 : 1 + max(0, counted - ROOMS)])
