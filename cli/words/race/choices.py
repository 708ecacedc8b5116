"""The question that the actor must decide, and each action as it is offered: label, price and odds."""

from dataclasses import replace
from typing import TypeAlias

from cli.words.grammar import percent
from cli.words.race.cards import USES, about_room, about_tile, effects_phrase
from cli.words.race.drafts import draft_preview
from cli.words.race.neighbours import bearings_on_draft, bearings_on_room
from cli.words.race.nouns import capital, chance_of, count, needing, sentences, the
from engine.race import Race
from engine.race.cards import Effect, Effects, Mode, Spell
from engine.race.effects import holds
from engine.race.fight import WOUNDS
from engine.race.market import SLOT_OF
from engine.race.player import OUT, ROOMS
from engine.race.position import Roll
from engine.race.scoring import FIRST_OUT_POINTS, room_points, worth
from engine.race.spells import find_cast

Offered: TypeAlias = tuple[str, str]
"""A label and its detail."""

_GOOD_FOR = {
    "gold": "Gold scores 1 point each, and pays tolls.",
    "health": "Health lets you live through misses and traps.",
    "mana": "Mana pays for spells.",
}


def offered(game: Race, action: str, names: tuple[str, ...]) -> Offered:
    verb, _, rest = action.partition(" ")
    if verb == "draft":
        return _draft(game, SLOT_OF[action], names)
    if verb == "take":
        return _take(game, rest)
    if verb == "cast":
        return _cast(game, *find_cast(game.player, action))
    if game.asking == "treasure":
        return _treasure(game, stays=action == "stay")
    return _single_word(game, action)


def _single_word(game: Race, action: str) -> Offered:
    player = game.player
    match action:
        case "wait":
            left = player.waits - 1
            until = f", with {count(left, 'turn')} to go" if left else " one last turn"
            return "Wait", f"Stand still{until}."
        case "fight":
            points = count(worth(player.room), "point")
            return "Fight again", f"You need {needing(player.room.target)}, still for all {points}."
        case "stay":
            points = count(worth(player.room), "point")
            rematch = f"fight again next turn at {needing(player.room.target)}, for all {points}"
            return "Stay and fight", f"Lose {WOUNDS['stay']} of your {player.health} health, and {rematch}."
        case "push":
            wound = f"Lose {WOUNDS['push']} of your {player.health} health"
            scores = f"it scores {room_points(player.room)}, not {worth(player.room)}"
            return "Push past", f"{wound} and move on next turn; {scores}."
        case "pass" if game.subject:
            return "Pass", f"{capital(_outcome(game, game.subject.otherwise))}."
        case "pay" | "use":
            return _take_offer(game)
    return {"move": _move, "roll": _roll, "spend": _spend, "accept": _accept}[action](game)


def phrase(action: str, label: str) -> str:
    """A button names only the card or the gift, and a sentence needs the verb too."""
    verb = action.partition(" ")[0]
    phrases = {"draft": f"Draft {label}", "cast": f"Cast {label}", "take": f"Take {label.lower()}"}
    return "Roll" if verb == "roll" else phrases.get(verb, "")


def odds(game: Race, action: str) -> float | None:
    """Of the fight or the test that the action leads straight into, or of a drafted monster's fight."""
    player = game.player
    if action in SLOT_OF:
        tile = game.market[SLOT_OF[action] - 1]
        return chance_of(tile.target) if tile.kind == "monster" else None
    if game.asking == "miss" and action == "stay":
        return chance_of(player.room.target)
    after = game.copy()
    after.apply(action)
    roll = after.roll
    target = (
        roll.target(after.player) if roll and not roll.face and after.player.seat == player.seat else None
    )
    return chance_of(target - roll.bonus) if roll and target is not None else None


def spell_label(spell: Spell, mode: Mode) -> str:
    if not mode.name:
        return spell.name
    is_a_bonus = [effect.do for effect in mode.effects] == ["attack"]
    return f"{spell.name}: {f'{mode.effects[0].n:+}' if is_a_bonus else mode.name}"


def _outcome(game: Race, effects: Effects) -> str:
    """The effects as they would work now, with each `if` that opens the list answered."""
    while effects and effects[0].do == "if":
        first = effects[0]
        effects = (first.then if holds(first, game.player, game.rival) else first.otherwise) + effects[1:]
    working = tuple(
        filter(None, (_as_it_works(game, effect, effects[:n]) for n, effect in enumerate(effects)))
    )
    return effects_phrase(working) if working else "nothing happens"


def _as_it_works(game: Race, effect: Effect, earlier: Effects) -> Effect | None:
    """None if it would do nothing. It is left as printed where an earlier effect may change that."""
    player, rival = game.player, game.rival
    if effect.aims and effect.do != "if" and not any(other.do == "swap" for other in earlier):
        room = player.room_at(effect.aims[0])
        is_idle = not player.can_aim(effect) or (effect.do == "rouse" and not (room and room.wants_a_fight))
        return None if is_idle else effect
    if effect.do == "stuck" and effect.on_rival and rival.position == OUT:
        return None
    if effect.do == "steal" and not earlier:
        n = min(effect.n, rival.amount(effect.what))
        return replace(effect, n=n) if n else None
    if effect.do == "gain" and effect.what == "spell" and not game.book:
        return replace(effect, what="mana")
    return effect


def _draft(game: Race, slot: int, names: tuple[str, ...]) -> Offered:
    tile = game.market[slot - 1]
    neighbours = (bearing.sentence for bearing in bearings_on_draft(game.player.rooms, tile))
    no_spell = (
        "The spellbook is empty, so its gift is 1 mana." if tile.gift == "spell" and not game.book else ""
    )
    return tile.name, sentences(about_tile(tile), no_spell, *neighbours, *draft_preview(game, slot, names))


def _take(game: Race, what: str) -> Offered:
    if what == "spell":
        return "A spell", f"Draw one of the {len(game.book)} left in the spellbook, at random."
    return what.capitalize(), f"Gain 1 {what}; you have {game.player.amount(what)}. {_GOOD_FOR[what]}"


def _cast(game: Race, spell: Spell, mode: Mode) -> Offered:
    price = f"Costs {spell.cost} of your {game.player.mana} mana, {USES[spell.use]}"
    detail = f"{price}: {_outcome(game, mode.effects)}."
    return spell_label(spell, mode), sentences(detail, _odds_after(game, mode))


def _odds_after(game: Race, mode: Mode) -> str:
    roll = game.roll
    boost = sum(effect.n for effect in mode.effects if effect.do == "attack")
    rerolls = any(effect.do == "reroll" for effect in mode.effects)
    if roll is None or not (boost or rerolls):
        return ""
    target = roll.target(game.player)
    if target is None:
        return f"A new die is lower {percent((roll.face - 1) / roll.sides)} of the time." if rerolls else ""
    if rerolls or not roll.face:
        return f"You then need {needing(target - roll.bonus - boost)}."
    short = target - roll.total - boost
    return f"That makes {roll.total + boost}: {f'still {short} short' if short > 0 else 'enough'}."


def _treasure(game: Race, stays: bool) -> Offered:
    tile = game.player.room.tile
    if stays:
        return "Stay", f"{capital(_outcome(game, tile.big))}, but lose your next turn."
    return "Grab", f"{capital(_outcome(game, tile.small))}, and lose no time."


def _move(game: Race) -> Offered:
    player = game.player
    if player.position == ROOMS:
        first = f"You are first out: {FIRST_OUT_POINTS} points, and 1 gold for each turn that you then wait."
        return "Escape", first if game.first_out is None else "This ends the game."
    number = player.position + 1
    changes = (bearing.sentence for bearing in bearings_on_room(player, number) if bearing.number == number)
    return f"Enter room {number}", sentences(about_room(player.room_in_view(number)), *changes)


def _take_offer(game: Race) -> Offered:
    offer = game.subject
    assert offer
    gets = _outcome(game, offer.then) if offer.then else "nothing more happens"
    if not offer.what:
        return "Use it", f"{capital(gets)}."
    price = f"Costs {offer.n} of your {game.player.amount(offer.what)} {offer.what}"
    return f"Pay {count(offer.n, offer.what)}", f"{price}: {gets}."


def _roll(game: Race) -> Offered:
    roll = game.rolls[-1]
    target = roll.target(game.player)
    if target is None:
        return "Roll", f"Throw a D{roll.sides} for the curse on {_cursed_room(game, roll)}. Low is good."
    return f"Roll ({percent(chance_of(target - roll.bonus))})", f"You need {needing(target - roll.bonus)}."


def _spend(game: Race) -> Offered:
    roll, stored = game.rolls[-1], game.player.stored_die
    assert stored
    target, total = roll.target(game.player), stored.face + roll.bonus
    verdict = (
        "" if target is None else ", which is enough" if total >= target else f", {target - total} short"
    )
    return f"Spend the stored {stored.face}", f"It makes {total}{verdict}. The store is then empty."


def _accept(game: Race) -> Offered:
    roll = game.rolls[-1]
    if roll.kind == "fight":
        return "Accept death", "At 1 health you can neither stay nor push. You lose the game."
    if roll.kind == "test":
        return "Accept", f"Fail the test: {_outcome(game, roll.effect.otherwise)}."
    room = game.player.room_in_view(game.player.position + roll.effect.aims[0])
    left = worth(room._replace(curse=room.curse + max(0, roll.total)))
    change = f"goes from {worth(room)} to {count(left, 'point')}" if left < worth(room) else "loses nothing"
    return "Accept", f"{capital(_cursed_room(game, roll))} {change}."


def _cursed_room(game: Race, roll: Roll) -> str:
    number = game.player.position + roll.effect.aims[0]
    return f"{the(game.player.rooms[number - 1].tile.name)} in room {number}"


def question(game: Race) -> str:
    player, roll = game.player, game.roll
    match game.asking:
        case "draft":
            return f"Draft a tile for room {len(player.rooms) + 1} of {ROOMS}. Its slot is its cost in time."
        case "moon":
            return "You have a moon. What will you turn it into?"
        case "turn":
            return _turn(game)
        case "treasure":
            return f"{capital(the(player.room.tile.name))}: grab a little and run, or stay a turn for more?"
        case "offer" if game.subject:
            return f"{capital(the(game.subject.card))} makes you an offer."
        case "before" if roll:
            return _before(game, roll)
        case "after" | "miss" if roll:
            return _after(game, roll)
    return "The game is over." if game.result else "Chance acts next."


def _turn(game: Race) -> str:
    player = game.player
    spell = " Cast a spell first?" if len(game.choices) > 1 else ""
    if player.owes_rematch:
        return f"You owe {the(player.room.tile.name)} a rematch.{spell}"
    if player.waits:
        return f"You must wait for {count(player.waits, 'turn')}.{spell}"
    if player.position == ROOMS:
        return f"Daylight is one step away.{spell}"
    return f"Your {'extra ' if game.is_extra_turn else ''}turn, in room {player.position} of {ROOMS}.{spell}"


def _before(game: Race, roll: Roll) -> str:
    target = roll.target(game.player)
    if target is None:
        return f"A curse die, a D{roll.sides}, is to be thrown. Low is good."
    foe = game.player.room.tile.name if roll.kind == "fight" else roll.effect.card
    bonus = f", with your {roll.bonus:+} counted" if roll.bonus else ""
    return f"Against {the(foe)} you need {needing(target - roll.bonus)}{bonus}."


def _after(game: Race, roll: Roll) -> str:
    target = roll.target(game.player)
    if target is None:
        return f"The curse die makes {roll.total}, and low is good. Will you accept it?"
    verdict = "A miss" if roll.kind == "fight" else "The test is failing"
    return f"{verdict}: {roll.total} against {target}, {target - roll.total} short. What now?"
