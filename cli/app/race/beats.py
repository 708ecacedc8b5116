"""Cuts a step into beats, one for each thing that is told, and counts up the final score."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

from cli.app.presenter import Beat
from cli.sound import Cue
from cli.words import Teller
from engine import Event
from engine.race import Race
from engine.race import events as ev
from engine.race.player import ROOMS
from engine.race.position import D8
from engine.race.scoring import Score
from netplay.events import Stepped

_TUMBLE_SECONDS = 0.75
_USUAL_SECONDS = 0.55
_SECONDS = {
    ev.Drafted: 0.6,
    ev.Entered: 0.65,
    ev.DieRolled: 0.75,
    ev.ExtraTurnTaken: 0.3,
    ev.Waited: 0.4,
    ev.RoomMarked: 0.8,
    ev.RoomsSwapped: 0.8,
    ev.Escaped: 1.0,
    ev.Died: 1.4,
}
_CAPTION_LINES = 8
_KEEPS_THE_DIE = (ev.SpellCast, ev.RollBoosted, ev.FightWon, ev.FightLost, ev.TestSettled, ev.Died)


class Throw(NamedTuple):
    seat: int
    kind: str
    """fight, test, curse or foresee."""
    sides: int
    face: int | None
    bonus: int = 0
    target: int | None = None

    @property
    def key(self) -> str:
        return "die"

    @property
    def shortfall(self) -> int:
        """0 for a roll that reaches its target."""
        return max(0, (self.target or 0) - (self.face or 0) - self.bonus)


@dataclass(frozen=True, slots=True)
class Moment:
    """What a beat shows besides the position."""

    event: Event = None
    caption: tuple[str, ...] = ()
    """The step's sentences so far."""
    throw: Throw | None = None
    is_tumbling: bool = False
    counted: int | None = None
    """In the finale: how many of the rooms and bonuses have been added up."""
    before: Race | None = None
    """The position a beat ago."""


def throw_at_rest(game: Race) -> Throw | None:
    roll, player = game.roll, game.player
    if game.asking == "foresee" and game.subject:
        return Throw(player.seat, "foresee", game.subject.die, None)
    if roll is None:
        return None
    return Throw(player.seat, roll.kind, roll.sides, roll.face or None, roll.bonus, roll.target(player))


def beats(step: Stepped, teller: Teller[Race]) -> list[Beat[Race]]:
    found: list[Beat[Race]] = []
    game = cast(Race, step.before)
    moment = Moment(throw=throw_at_rest(game))
    for event, after in game.unfold(filter(None, (step.action, *step.chance))):
        before, game = game, after
        if line := teller.tell(event, game):
            moment = Moment(event, moment.caption, _throw(event, moment.throw))
            found += _tumble(before, moment)
            moment = replace(moment, caption=(*moment.caption, line)[-_CAPTION_LINES:])
            shown = found[-1].game if found else cast(Race, step.before)
            found.append(_beat(game, line, replace(moment, before=shown)))
        elif found:
            found[-1] = replace(found[-1], game=game)
    if step.action in ("roll", "fight") and found:
        found[0] = replace(found[0], thrower=None)
    return found


def _tumble(game: Race, moment: Moment) -> Iterator[Beat[Race]]:
    event = moment.event
    if isinstance(event, ev.DieForeseen) or (isinstance(event, ev.DieRolled) and not event.was_stored):
        tumbling = replace(moment, is_tumbling=True)
        yield Beat(game, (), _TUMBLE_SECONDS, Cue.DICE, thrower=event.seat, moment=tumbling)


def _beat(game: Race, line: str, moment: Moment) -> Beat[Race]:
    event = moment.event
    beat = Beat(game, (line,), _SECONDS.get(type(event), _USUAL_SECONDS), _cue(event), moment=moment)
    if not (isinstance(event, ev.FightBegan) and event.rematch):
        return beat
    return replace(beat, thrower=event.seat, prompt="turn to the rematch")


def _throw(event: Event, last: Throw | None) -> Throw | None:
    match event:
        case ev.FightBegan():
            return Throw(event.seat, "fight", D8, None, 0, event.room.target)
        case ev.DieRolled():
            return Throw(event.seat, event.kind, event.sides, event.face, event.bonus, event.target)
        case ev.DieForeseen():
            return Throw(event.seat, "foresee", event.sides, event.face)
        case ev.RollBoosted() if last:
            return last._replace(bonus=last.bonus + event.n)
    return last if isinstance(event, _KEEPS_THE_DIE) else None


def _cue(event: Event) -> Cue | None:
    match event:
        case ev.Drafted():
            return Cue.DRAFT
        case ev.Gained(what="gold") | ev.Stole(what="gold") | ev.Escaped():
            return Cue.COINS
        case ev.FightWon() | ev.FightLost() | ev.Lost(what="health") | ev.RoomMarked(mark="collapse"):
            return Cue.HIT
    return None


_ROOM_SECONDS, _BONUS_SECONDS = 0.2, 0.7
_BONUSES = len(Score._fields) - 1


def count_up(game: Race) -> list[Beat[Race]]:
    rooms = [Beat(game, seconds=_ROOM_SECONDS, moment=Moment(counted=n)) for n in range(ROOMS + 1)]
    bonuses = range(ROOMS + 1, ROOMS + 1 + _BONUSES)
    return rooms + [Beat(game, (), _BONUS_SECONDS, Cue.COINS, moment=Moment(counted=n)) for n in bonuses]
