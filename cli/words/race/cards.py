"""Tiles, rooms and spells in words, from the effect lists that the engine obeys."""

from dataclasses import replace
from operator import attrgetter

from cli.words.grammar import listed
from cli.words.race.nouns import KIND_NAMES, capital, count, harder, needing, room_at, sentences
from engine.race.cards import NO_FLOOR, Effect, Effects, Spell, Tile
from engine.race.cards.file import shipped_cards
from engine.race.refusals import MOMENTS
from engine.race.room import Room
from engine.race.scoring import worth

USES = {"repeat": "once a turn", "exhaust": "once a game", "discard": "then discarded"}
_MOST_TOLD = 8
_FACE = attrgetter("name", "cost", "use", "when", "text", "modes")

_PHRASES = {
    "gain": "gain {amount}",
    "lose": "lose {amount}",
    "steal": "steal {amount} from your rival",
    "extra": "take {extra_turns}",
    "collapse": "collapse {room}",
    "curse": "curse {room} (D{die})",
    "double": "double {room}",
    "rouse": "make a monster in {room} {harder}",
    "swap": "swap {room} with {other_room}",
    "echo": "gain the gift of {room} again",
    "attack": "{n:+} to the roll",
    "reroll": "throw the die again",
    "foresee": "foresee a D{die} and store it",
}


def effects_phrase(effects: Effects) -> str:
    told = [effect_phrase(effect) for effect in effects[:_MOST_TOLD]]
    untold = len(effects) - len(told)
    return listed([*told, count(untold, "more effect")] if untold else told)


def effect_phrase(effect: Effect) -> str:
    if effect.do in ("offer", "test", "if"):
        return _branching(effect)
    if effect.do == "stuck":
        return f"{'leave your rival' if effect.on_rival else 'be'} stuck for {count(effect.n, 'turn')}"
    return _PHRASES[effect.do].format(
        amount=count(effect.n, effect.what) + (" per spell you hold" if effect.per_spell else ""),
        extra_turns=count(effect.n, "extra turn"),
        room=room_at(effect.aims[0]) if effect.aims else "",
        other_room=room_at(effect.aims[-1]) if effect.aims else "",
        harder=harder(effect.n),
        die=effect.die,
        n=effect.n,
    )


def _branching(effect: Effect) -> str:
    then, otherwise = effects_phrase(effect.then), effects_phrase(effect.otherwise)
    if effect.do == "if":
        if not effect.then:
            return f"unless {_condition(effect)}, {otherwise}"
        opening = f"if {_condition(effect)}, {then}"
    elif effect.do == "test":
        opening = f"roll {needing(effect.n)}" + (f" to {then}" if effect.then else "")
    elif effect.what:
        opening = f"you may pay {count(effect.n, effect.what)}" + (f" to {then}" if effect.then else "")
    else:
        opening = f"you may {then}"
    return f"{opening}, or else {otherwise}" if effect.otherwise else opening


def _condition(effect: Effect) -> str:
    if effect.condition == "behind":
        return "your rival is further along"
    return f"{room_at(effect.aims[0])} is a {KIND_NAMES[effect.condition]}"


def tile_text(tile: Tile) -> str:
    """Only a shipped card's text is known to be true. Any other card is told by its effects."""
    is_shipped = shipped_cards().tiles.get(tile.id) == replace(tile, floor=NO_FLOOR, picture="")
    return tile.text if is_shipped and tile.text else tile_effects(tile)


def tile_effects(tile: Tile) -> str:
    entering = "Before the fight: " if tile.kind == "monster" else ""
    lists = ((entering, tile.enter), ("Win: ", tile.win), ("Grab: ", tile.small), ("Stay: ", tile.big))
    told = [capital(f"{moment}{effects_phrase(effects)}.") for moment, effects in lists if effects]
    return sentences(*told) or "It has no effect."


def spell_text(spell: Spell) -> str:
    shipped = shipped_cards().spells.get(spell.id)
    return spell.text if shipped and _FACE(shipped) == _FACE(spell) else spell_effects(spell)


def spell_effects(spell: Spell) -> str:
    return capital(f"{', or '.join(effects_phrase(mode.effects) for mode in spell.modes)}.")


def spell_moments(spell: Spell) -> str:
    return listed((MOMENTS[moment] for moment in spell.when), "or")


def about_tile(tile: Tile) -> str:
    fight = f", beaten by {needing(tile.target)}" if tile.kind == "monster" else ""
    facts = f"{tile.name}: {KIND_NAMES[tile.kind]}{fight}, {count(tile.points, 'point')}, gift 1 {tile.gift}."
    return sentences(facts, tile_text(tile), _makers_note(tile.text))


def about_spell(spell: Spell) -> str:
    facts = f"{spell.name}: {spell.cost} mana, cast {spell_moments(spell)}, {USES[spell.use]}."
    return sentences(facts, spell_text(spell), _makers_note(spell.text))


def _makers_note(text: str) -> str:
    """The text of a card, if its maker wrote it. One left over from a shipped card is dropped."""
    cards = shipped_cards()
    left_over = [tile.text for tile in cards.tiles.values()] + [spell.text for spell in cards.spells.values()]
    return f'Its maker\'s note: "{text}"' if text and text not in left_over else ""


def room_marks(room: Room) -> list[str]:
    marks = {
        "beaten": room.beaten,
        "bypassed for half points": room.bypassed,
        harder(room.rouse): room.rouse and room.wants_a_fight,
        f"cursed by {room.curse}": room.curse,
        "doubled": room.doubled,
    }
    return [mark for mark, is_there in marks.items() if is_there]


def room_summary(room: Room) -> str:
    if room.collapsed:
        return f"EMPTY (it was {room.tile.name}), 0 points"
    fight = [f"beaten by {needing(room.target)}"] if room.wants_a_fight else []
    facts = [KIND_NAMES[room.tile.kind], *fight, *room_marks(room), count(worth(room), "point")]
    return f"{room.tile.name}, {', '.join(facts)}"


def about_room(room: Room) -> str:
    is_spent = room.collapsed or room.beaten or room.bypassed
    return sentences(f"{room_summary(room)}.", "" if is_spent else tile_text(room.tile))
