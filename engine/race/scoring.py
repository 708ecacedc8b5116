"""What each room is worth, and each player's total."""

from typing import Final, NamedTuple

from engine.race.position import Position
from engine.race.room import Room

FIRST_OUT_POINTS: Final = 4
DAREDEVIL_POINTS: Final = 3


class Score(NamedTuple):
    rooms: int
    gold: int
    first_out: int
    daredevil: int

    @property
    def total(self) -> int:
        return sum(self)


def room_points(room: Room) -> int:
    if room.collapsed:
        return 0
    points = room.tile.points // 2 if room.has_unbeaten_monster else room.tile.points
    points = max(0, points - room.curse)
    return points * 2 if room.doubled else points


def score(race: Position, seat: int) -> Score:
    """What the seat would score if the game ended now."""
    player, rival = race.players[seat], race.players[1 - seat]
    return Score(
        rooms=sum(map(room_points, player.rooms)),
        gold=player.gold,
        first_out=FIRST_OUT_POINTS if race.first_out == seat else 0,
        daredevil=DAREDEVIL_POINTS if player.health < rival.health else 0,
    )
