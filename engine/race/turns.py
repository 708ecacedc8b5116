"""Who acts, and what a turn holds."""

from typing import Final

from engine.race.dungeon import enter_next_room
from engine.race.events import ExtraTurnTaken, FirstDrafterPicked, Gained, Waited
from engine.race.fight import fight_again
from engine.race.market import DRAFT, DRAFTS, DRAW_TILE, SLOTS, draw_tile
from engine.race.player import DRAFTING, OUT
from engine.race.position import Position, Question, Task
from engine.race.spells import cast, casts

GOLD_PER_TURN_OUTSIDE: Final = 1


def set_up(race: Position) -> None:
    race.agenda += [PICK_FIRST_DRAFTER, *[DRAW_TILE] * (SLOTS - 1)]
    draw_tile(race)


def pick_first_drafter(race: Position) -> None:
    race.leave_to_chance(FIRST, ("0", "1") if race.first is None else (str(race.first),))


def open_the_draft(race: Position, outcome: str) -> None:
    seat = int(outcome)
    race.player, race.rival = race.players[seat], race.players[1 - seat]
    race.events.append(FirstDrafterPicked(seat, by_toss=race.first is None))
    race.ask(DRAFT, DRAFTS)


def next_turn(race: Position) -> None:
    """An extra turn comes first. On the track, whoever just moved acts again unless now ahead."""
    player, rival = race.player, race.rival
    track_is_live = player.position == DRAFTING or rival.position == DRAFTING
    player.cast_this_turn = ()
    race.is_extra_turn = player.extra_turns > 0
    if race.is_extra_turn:
        player.extra_turns -= 1
        race.events.append(ExtraTurnTaken(player.seat, player.extra_turns))
    elif not track_is_live or player.time > rival.time:
        race.player, race.rival = player, rival = rival, player

    if player.position == DRAFTING:
        race.ask(DRAFT, DRAFTS)
        return
    if track_is_live:
        player.time += 1
    if player.position == OUT:
        idle_outside(race)
    else:
        ask_turn(race)


def idle_outside(race: Position) -> None:
    race.player.gold += GOLD_PER_TURN_OUTSIDE
    race.events.append(Gained(race.player.seat, "gold", GOLD_PER_TURN_OUTSIDE, "outside"))


def ask_turn(race: Position) -> None:
    player = race.player
    step = ("fight",) if player.owes_rematch else ("wait",) if player.waits else ("move",)
    race.ask(TURN, step + casts(race, "turn"))


def take_turn(race: Position, action: str) -> None:
    if action == "move":
        enter_next_room(race)
    elif action == "wait":
        race.player.waits -= 1
        race.events.append(Waited(race.player.seat, race.player.waits))
    elif action == "fight":
        fight_again(race)
    else:
        race.agenda.append(ASK_TURN)
        cast(race, action)


PICK_FIRST_DRAFTER: Final = Task("first", pick_first_drafter)
FIRST: Final = Question("first", open_the_draft)
ASK_TURN: Final = Task("turn", ask_turn)
TURN: Final = Question("turn", take_turn)
