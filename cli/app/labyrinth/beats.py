"""A step, cut into beats: the walk, the turn of the cards, the tumble, and each consequence."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from cli.app.presenter import Beat
from cli.sound import Cue
from cli.words import Teller
from cli.words.labyrinth.rolls import Roll
from engine import Event
from engine.labyrinth import Chip, Labyrinth, events
from engine.labyrinth.events import Special
from engine.labyrinth.hero import Deed
from engine.labyrinth.phase import DICE
from netplay.events import Stepped

_STRIDE, _TUMBLE, _USUAL = 0.12, 0.7, 0.6
_SECONDS: dict[type, float] = {
    events.LevelBegan: 1.2,
    events.DragonWoke: 1.5,
    events.Turned: 0.9,
    events.Occupied: 0.25,
    events.Committed: 0.2,
    events.Fought: 0.9,
    events.Scored: 0.4,
    events.Wounded: 0.9,
    events.SpecialRolled: 1.2,
    events.Left: 0.9,
    events.HeadFell: 1.1,
    events.Burned: 1.4,
}
_CUES: dict[type, Cue] = {
    events.LevelBegan: Cue.DRAFT,
    events.Turned: Cue.DRAFT,
    events.ChipsRolled: Cue.COINS,
    events.Looted: Cue.COINS,
    events.Paid: Cue.COINS,
    events.Overpowered: Cue.HIT,
    events.Wounded: Cue.HIT,
    events.HeadFell: Cue.HIT,
    events.Burned: Cue.HIT,
    events.DragonWoke: Cue.HIT,
}


@dataclass(frozen=True, slots=True)
class Moment:
    """What a beat shows besides the position."""

    before: Labyrinth
    """The table a beat ago, from which chips and scores count up."""
    event: Event = None
    rolls: tuple[Roll, ...] = ()
    """The rolls of this step so far. The last one's dice stay on the table."""
    tumbling: bool = False
    caption: str = ""
    tallied: int | None = None
    """In the finale, how many lines of the score are counted, this beat's among them."""


def beats_of(step: Stepped, teller: Teller[Labyrinth]) -> Iterator[Beat[Labyrinth]]:
    before, after = step.before, step.after
    assert isinstance(before, Labyrinth) and isinstance(after, Labyrinth)
    moment, rolling = Moment(before), before.copy()
    if step.action:
        rolling.apply(step.action)
    for event, game in before.unfold(filter(None, (step.action, *step.chance))):
        moment = replace(moment, event=event)
        if isinstance(event, Roll):
            moment = replace(moment, rolls=(*moment.rolls, event), caption="")
            # An action's own dice tumble on the position that it left, with their price already paid.
            is_first = len(moment.rolls) == 1 and rolling.phase in DICE and bool(step.action)
            moment = replace(moment, before=rolling) if is_first else moment
            yield _tumble(moment)
        line = teller.tell(event, after)
        moment = replace(moment, caption=line or moment.caption)
        yield Beat(game, (line,) if line else (), _seconds(event), _cue(event), moment=moment)
        moment = replace(moment, before=game)


def _tumble(moment: Moment) -> Beat[Labyrinth]:
    beat = Beat(moment.before, (), _TUMBLE, Cue.DICE, moment=replace(moment, tumbling=True))
    match moment.event:
        case events.ChipsRolled(chip=Chip.STRENGTH):
            return replace(beat, thrower=0, prompt="roll the starting chips")
        case events.SpecialRolled(seat=seat):
            return replace(beat, thrower=seat, prompt="roll for a Special")
    return beat


def _seconds(event: Event) -> float:
    if isinstance(event, events.Approached):
        return _STRIDE * (len(event.walk) - 1)
    return _SECONDS.get(type(event), _USUAL)


def _cue(event: Event) -> Cue | None:
    if isinstance(event, events.SpecialRolled):
        return Cue.HIT if event.special is Special.CURSE else Cue.COINS
    return _CUES.get(type(event))


def finale(game: Labyrinth) -> list[Beat[Labyrinth]]:
    lines = range(1, len(deeds(game)) + 1)
    return [Beat(game, cue=Cue.COINS, moment=Moment(game, tallied=line)) for line in lines]


def deeds(game: Labyrinth) -> list[Deed]:
    return [deed for deed in Deed if any(deed in hero.earned for hero in game.heroes)]
