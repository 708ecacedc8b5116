"""One short sentence for each thing that happens."""

from collections.abc import Callable
from typing import Any

from cli.words.grammar import listed
from cli.words.race.drafts import draft_gains
from cli.words.race.nouns import capital, count, harder, room_at, the
from engine import Event
from engine.race import events as ev
from engine.race.cards import RESOURCES
from engine.race.scoring import FIRST_OUT_POINTS, worth


def sentence(event: Event, names: tuple[str, ...]) -> str | None:
    tell = _TELLERS.get(type(event))
    if tell is None:
        return None
    seat: int = event.seat  # type: ignore[attr-defined]
    return tell(event, names[seat], names[1 - seat])


def recalled(event: Event, names: tuple[str, ...]) -> str | None:
    if isinstance(event, ev.TileRevealed):
        return f"{capital(the(event.tile.name))} turns up in the market."
    return sentence(event, names)


def opens_a_scene(event: Event) -> bool:
    """A step runs on through the turns that play themselves, the rival's too."""
    match event:
        case ev.Entered() | ev.FightBegan() | ev.Waited() | ev.ExtraTurnTaken() | ev.Gained(source="outside"):
            return True
    return False


def _first_drafter(event: ev.FirstDrafterPicked, who: str, rival: str) -> str:
    return f"The market is laid out. {who} wins the toss and drafts first."


def _drafted(event: ev.Drafted, who: str, rival: str) -> str:
    """A spell is told when it is drawn, since the book may be empty."""
    gained = [count(n, what) for what, n in draft_gains(event.tile, event.slot).items() if what != "spell"]
    drafts = f"{who} drafts {the(event.tile.name)} for {event.slot} time"
    return f"{drafts}, and gains {listed(gained)}." if gained else f"{drafts}."


def _gained(event: ev.Gained, who: str, rival: str) -> str | None:
    amount = count(event.n, event.what)
    return {
        "moon": f"{who} turns a moon into {amount}.",
        "card": f"{who} gains {amount}.",
        "empty book": f"The spellbook is empty, so {who} gains {amount} instead.",
        "outside": f"{who} waits in the sun and earns {amount}.",
    }.get(event.source)


def _lost(event: ev.Lost, who: str, rival: str) -> str:
    return f"{who} loses {event.n or 'no'} {event.what} to {the(event.card)}."


def _stole(event: ev.Stole, who: str, rival: str) -> str:
    if not event.n:
        return f"{who} gets no {event.what} from {rival}."
    return f"{who} steals {count(event.n, event.what)} from {rival}!"


def _spell_drawn(event: ev.SpellDrawn, who: str, rival: str) -> str:
    return f"{who} opens the spellbook and learns {event.spell.name}."


def _spell_cast(event: ev.SpellCast, who: str, rival: str) -> str:
    again = ", to throw again" if any(effect.do == "reroll" for effect in event.mode.effects) else ""
    return f"{who} casts {event.spell.name} for {event.spell.cost} mana{again}."


def _entered(event: ev.Entered, who: str, rival: str) -> str:
    room, name = event.room, the(event.room.tile.name)
    arrives = f"{who} {'goes down into' if event.number == 1 else 'enters'} room {event.number}"
    if room.collapsed:
        return f"{arrives}: only rubble is left."
    if room.tile.kind == "monster":
        return f"{arrives}, where {name} {'lurks' if room.wants_a_fight else 'is no longer a threat'}."
    finds = {"treasure": f" and finds {name}.", "trap": f": a trap, {name}!", "room": f", {name}."}
    return arrives + finds[room.tile.kind]


def _treasure_chosen(event: ev.TreasureChosen, who: str, rival: str) -> str:
    if event.stayed:
        return f"{who} stays a turn to plunder {the(event.tile.name)}."
    return f"{who} grabs what is in reach."


def _offer_taken(event: ev.OfferTaken, who: str, rival: str) -> str:
    offer = event.offer
    if offer.what in RESOURCES:
        return f"{who} pays {count(offer.n, offer.what)} at {the(offer.card)}."
    return f"{who} uses {the(offer.card)}."


def _offer_passed(event: ev.OfferPassed, who: str, rival: str) -> str:
    offer = event.offer
    if not event.could_pay:
        return f"{who} cannot spare the {count(offer.n, offer.what)} that {the(offer.card)} asks."
    if not event.could_aim:
        return f"{capital(the(offer.card))} is no use to {who}: a room that it needs is missing."
    return f"{who} passes up {the(offer.card)}'s offer."


def _got_stuck(event: ev.GotStuck, who: str, rival: str) -> str:
    if event.left > event.turns:
        return f"{who} is stuck for {count(event.turns, 'more turn')}, {event.left} in all."
    return f"{who} is stuck for {count(event.turns, 'turn')}."


def _waited(event: ev.Waited, who: str, rival: str) -> str:
    return f"{who} waits, with {count(event.left, 'turn')} to go." if event.left else f"{who} waits a turn."


def _extra_turns(event: ev.ExtraTurnsGained, who: str, rival: str) -> str:
    return f"{who} gains {count(event.turns, 'extra turn')}."


def _extra_turn(event: ev.ExtraTurnTaken, who: str, rival: str) -> str:
    return f"{who} takes an extra turn."


def _fight_began(event: ev.FightBegan, who: str, rival: str) -> str:
    faces = "turns again to" if event.rematch else "faces"
    return f"{who} {faces} {the(event.room.tile.name)}, and needs {max(1, event.room.target)}+."


def _die_rolled(event: ev.DieRolled, who: str, rival: str) -> str:
    shows = f"{who} {'spends a stored' if event.was_stored else 'rolls'} {event.face}"
    if event.bonus:
        shows += f" {event.bonus:+} = {event.face + event.bonus}"
    if event.target is None:
        return f"{shows} on the curse die."
    short = event.target - event.face - event.bonus
    return f"{shows} against {event.target}" + (f": {short} short." if short > 0 else ": enough!")


def _foreseen(event: ev.DieForeseen, who: str, rival: str) -> str:
    return f"{who} foresees {'an' if event.face == 8 else 'a'} {event.face}, and stores the die."


def _boosted(event: ev.RollBoosted, who: str, rival: str) -> str:
    if event.total is None:
        return f"{who} adds {event.n:+} to the coming roll."
    return f"With {event.n:+}, the roll makes {event.total}."


def _test_settled(event: ev.TestSettled, who: str, rival: str) -> str:
    return f"{who} {'passes' if event.passed else 'fails'} the test of {the(event.card)}."


def _fight_won(event: ev.FightWon, who: str, rival: str) -> str:
    return f"{who} strikes down {the(event.room.tile.name)}!"


def _fight_lost(event: ev.FightLost, who: str, rival: str) -> str:
    monster, wounds = the(event.room.tile.name), f"{event.wounds} health"
    return {
        "stay": f"{who} loses {wounds} to {monster}, and stays for a rematch.",
        "push": f"{who} pushes past {monster}, losing {wounds}. It scores {worth(event.room)}.",
        "accept": f"{who} has only 1 health, too little to live through a miss.",
    }[event.choice]


def _room_marked(event: ev.RoomMarked, who: str, rival: str) -> str:
    room, name = event.room, f"{capital(the(event.room.tile.name))} in room {event.number}"
    if event.mark == "collapse":
        return f"{name} collapses, and is EMPTY."
    if event.mark == "curse":
        lost = worth(event.before) - worth(room)
        loses = f"loses {count(lost, 'point')}" if lost else "loses nothing"
        return f"{name} is cursed by {event.n}, and {loses}."
    if event.mark == "double":
        if event.before.doubled:
            return f"{name} is doubled already."
        return f"{name} is doubled, to {count(worth(room), 'point')}."
    if not room.wants_a_fight:
        return f"{name} stirs, but is no longer a threat."
    return f"{name} is {harder(event.n)}: it takes {max(1, room.target)}+."


def _swapped(event: ev.RoomsSwapped, who: str, rival: str) -> str:
    one, other = event.numbers
    return f"The walls grind: rooms {one} and {other} change places."


def _fizzled(event: ev.Fizzled, who: str, rival: str) -> str:
    card, aims = capital(the(event.effect.card)), event.effect.aims
    if len(aims) > 1:
        return f"{card} swaps nothing: one of its rooms is outside the dungeon."
    if abs(aims[0]) > 1:  # "In the room 2 ahead" would be read as room 2.
        return f"{card} finds nothing {abs(aims[0])} rooms {'ahead' if aims[0] > 0 else 'back'}."
    return f"{card} finds nothing in {room_at(aims[0])}."


def _escaped(event: ev.Escaped, who: str, rival: str) -> str:
    if event.first:
        return f"{who} bursts into daylight first, for {FIRST_OUT_POINTS} points!"
    return f"{who} climbs out too, and the race is over."


def _died(event: ev.Died, who: str, rival: str) -> str:
    return f"{who} is slain by {the(event.card)}."


_TELLERS: dict[type, Callable[[Any, str, str], str | None]] = {
    ev.FirstDrafterPicked: _first_drafter,
    ev.Drafted: _drafted,
    ev.Gained: _gained,
    ev.Lost: _lost,
    ev.Stole: _stole,
    ev.SpellDrawn: _spell_drawn,
    ev.SpellCast: _spell_cast,
    ev.Entered: _entered,
    ev.TreasureChosen: _treasure_chosen,
    ev.OfferTaken: _offer_taken,
    ev.OfferPassed: _offer_passed,
    ev.GotStuck: _got_stuck,
    ev.Waited: _waited,
    ev.ExtraTurnsGained: _extra_turns,
    ev.ExtraTurnTaken: _extra_turn,
    ev.FightBegan: _fight_began,
    ev.DieRolled: _die_rolled,
    ev.DieForeseen: _foreseen,
    ev.RollBoosted: _boosted,
    ev.TestSettled: _test_settled,
    ev.FightWon: _fight_won,
    ev.FightLost: _fight_lost,
    ev.RoomMarked: _room_marked,
    ev.RoomsSwapped: _swapped,
    ev.Fizzled: _fizzled,
    ev.Escaped: _escaped,
    ev.Died: _died,
}
