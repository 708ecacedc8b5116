"""One short sentence for each thing that happens."""

from cli.words.grammar import listed
from cli.words.race.drafts import draft_gains
from cli.words.race.nouns import capital, count, harder, room_at, the
from engine import Event
from engine.race import events as ev
from engine.race.cards import RESOURCES
from engine.race.scoring import FIRST_OUT_POINTS, worth


def sentence(event: Event, names: tuple[str, ...]) -> str | None:  # noqa: C901
    seat = getattr(event, "seat", 0)
    who, rival = names[seat], names[1 - seat]
    match event:
        case ev.FirstDrafterPicked():
            return f"The market is laid out. {who} {'wins the toss and ' * event.by_toss}drafts first."
        case ev.Drafted():
            # A spell is told when it is drawn, since the book may be empty.
            gains = draft_gains(event.tile, event.slot).items()
            gained = [count(n, what) for what, n in gains if what != "spell"]
            drafts = f"{who} drafts {the(event.tile.name)} for {event.slot} time"
            return f"{drafts}, and gains {listed(gained)}." if gained else f"{drafts}."
        case ev.Gained():
            return _gained(event, who)
        case ev.Lost():
            return f"{who} loses {event.n or 'no'} {event.what} to {the(event.card)}."
        case ev.Stole():
            if not event.n:
                return f"{who} gets no {event.what} from {rival}."
            return f"{who} steals {count(event.n, event.what)} from {rival}!"
        case ev.SpellDrawn():
            return f"{who} opens the spellbook and learns {event.spell.name}."
        case ev.SpellCast():
            again = ", to throw again" if any(effect.do == "reroll" for effect in event.mode.effects) else ""
            return f"{who} casts {event.spell.name} for {event.spell.cost} mana{again}."
        case ev.Entered():
            return _entered(event, who)
        case ev.TreasureChosen():
            if event.stayed:
                return f"{who} stays a turn to plunder {the(event.tile.name)}."
            return f"{who} grabs what is in reach."
        case ev.OfferTaken():
            offer = event.offer
            if offer.what in RESOURCES:
                return f"{who} pays {count(offer.n, offer.what)} at {the(offer.card)}."
            return f"{who} uses {the(offer.card)}."
        case ev.OfferPassed():
            return _offer_passed(event, who)
        case ev.GotStuck():
            if event.left > event.turns:
                return f"{who} is stuck for {count(event.turns, 'more turn')}, {event.left} in all."
            return f"{who} is stuck for {count(event.turns, 'turn')}."
        case ev.Waited():
            if event.left:
                return f"{who} waits, with {count(event.left, 'turn')} to go."
            return f"{who} waits a turn."
        case ev.ExtraTurnsGained():
            return f"{who} gains {count(event.turns, 'extra turn')}."
        case ev.ExtraTurnTaken():
            return f"{who} takes an extra turn."
        case ev.FightBegan():
            faces = "turns again to" if event.rematch else "faces"
            return f"{who} {faces} {the(event.room.tile.name)}, and needs {max(1, event.room.target)}+."
        case ev.DieRolled():
            return _die_rolled(event, who)
        case ev.DieForeseen():
            return f"{who} foresees {'an' if event.face == 8 else 'a'} {event.face}, and stores the die."
        case ev.RollBoosted():
            if event.total is None:
                return f"{who} adds {event.n:+} to the coming roll."
            return f"With {event.n:+}, the roll makes {event.total}."
        case ev.TestSettled():
            return f"{who} {'passes' if event.passed else 'fails'} the test of {the(event.card)}."
        case ev.FightWon():
            return f"{who} strikes down {the(event.room.tile.name)}!"
        case ev.FightLost():
            return _fight_lost(event, who)
        case ev.RoomMarked():
            return _room_marked(event)
        case ev.RoomsSwapped():
            one, other = event.numbers
            return f"The walls grind: rooms {one} and {other} change places."
        case ev.Fizzled():
            return _fizzled(event)
        case ev.Escaped():
            if event.first:
                return f"{who} bursts into daylight first, for {FIRST_OUT_POINTS} points!"
            return f"{who} climbs out too, and the race is over."
        case ev.Died():
            return f"{who} is slain by {the(event.card)}."
    return None


def _gained(event: ev.Gained, who: str) -> str | None:
    amount = count(event.n, event.what)
    return {
        "moon": f"{who} turns a moon into {amount}.",
        "card": f"{who} gains {amount}.",
        "empty book": f"The spellbook is empty, so {who} gains {amount} instead.",
        "outside": f"{who} waits in the sun and earns {amount}.",
    }.get(event.source)


def _entered(event: ev.Entered, who: str) -> str:
    room, name = event.room, the(event.room.tile.name)
    arrives = f"{who} {'goes down into' if event.number == 1 else 'enters'} room {event.number}"
    if room.collapsed:
        return f"{arrives}: only rubble is left."
    if room.tile.kind == "monster":
        return f"{arrives}, where {name} {'lurks' if room.wants_a_fight else 'is no longer a threat'}."
    finds = {"treasure": f" and finds {name}.", "trap": f": a trap, {name}!", "room": f", {name}."}
    return arrives + finds[room.tile.kind]


def _offer_passed(event: ev.OfferPassed, who: str) -> str:
    offer = event.offer
    if not event.could_pay:
        return f"{who} cannot spare the {count(offer.n, offer.what)} that {the(offer.card)} asks."
    if not event.could_aim:
        return f"{capital(the(offer.card))} is no use to {who}: a room that it needs is missing."
    return f"{who} passes up {the(offer.card)}'s offer."


def _die_rolled(event: ev.DieRolled, who: str) -> str:
    shows = f"{who} {'spends a stored' if event.was_stored else 'rolls'} {event.face}"
    if event.bonus:
        shows += f" {event.bonus:+} = {event.face + event.bonus}"
    if event.target is None:
        return f"{shows} on the curse die."
    short = event.target - event.face - event.bonus
    return f"{shows} against {event.target}" + (f": {short} short." if short > 0 else ": enough!")


def _fight_lost(event: ev.FightLost, who: str) -> str:
    monster, wounds = the(event.room.tile.name), f"{event.wounds} health"
    return {
        "stay": f"{who} loses {wounds} to {monster}, and stays for a rematch.",
        "push": f"{who} pushes past {monster}, losing {wounds}. It scores {worth(event.room)}.",
        "accept": f"{who} has only 1 health, too little to live through a miss.",
    }[event.choice]


def _room_marked(event: ev.RoomMarked) -> str:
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


def _fizzled(event: ev.Fizzled) -> str:
    card, aims = capital(the(event.effect.card)), event.effect.aims
    if len(aims) > 1:
        return f"{card} swaps nothing: one of its rooms is outside the dungeon."
    if abs(aims[0]) > 1:  # "In the room 2 ahead" would be read as room 2.
        return f"{card} finds nothing {abs(aims[0])} rooms {'ahead' if aims[0] > 0 else 'back'}."
    return f"{card} finds nothing in {room_at(aims[0])}."
