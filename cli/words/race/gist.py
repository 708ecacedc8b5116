"""What a card does, in a short notation that is made from its effect lists, so any card has one."""

import re
from dataclasses import replace
from itertools import groupby

from cli.words.grammar import counted
from cli.words.race.nouns import harder
from engine.race.cards import Effect, Effects, Spell, Tile

SYMBOLS = {"gold": "¤", "health": "♥", "mana": "⚗", "spell": "✦", "moon": "☾"}
KIND_GLYPHS = {"monster": "⚔", "treasure": "⛃", "trap": "☠", "room": "◈"}

_PLACES = {(0,): "", (1,): "next", (-1,): "prev", (1, 2): "next 2", (-1, 1): "prev+next"}
_NOTATION = {
    "gain": "+{amount}",
    "lose": "-{amount}",
    "steal": "steal {amount}",
    "stuck": "{waits} {n}",
    "extra": "+{turns}",
    "collapse": "collapse {place}",
    "curse": "curse {place} D{die}",
    "double": "{place} \N{MULTIPLICATION SIGN}2",
    "rouse": "{place} {monster} {harder}",
    "swap": "swap {place}",
    "echo": "gift of {place}",
    "attack": "{n:+} to a roll",
    "reroll": "reroll",
    "foresee": "store a D{die}",
}


def tile_gist(tile: Tile) -> str:
    if tile.kind == "treasure":
        grab, stay = (re.sub(r"(?<!\S)\+", "", _list(prize)) or "nothing" for prize in (tile.small, tile.big))
        return f"{grab} or stay {stay}"
    parts = [_list(tile.enter), f"win: {_list(tile.win)}" if tile.win else ""]
    return ", ".join(filter(None, parts)) or "no effect"


def spell_gist(spell: Spell) -> str:
    return " or ".join(_list(mode.effects) or "nothing" for mode in spell.modes)


def effect_gist(effect: Effect) -> str:
    """Without the room that it aims at."""
    return _one(effect, ())


def _list(effects: Effects) -> str:
    """Effects that differ only in their aim are told as one."""
    alike = [[*group] for _, group in groupby(effects, _but_for_its_aim)]
    return ", ".join(_one(group[0], tuple(aim for one in group for aim in one.aims)) for group in alike)


def _but_for_its_aim(effect: Effect) -> object:
    return (effect.do, effect.n, effect.die) if len(effect.aims) == 1 and effect.do != "if" else effect.name


def _one(effect: Effect, aims: tuple[int, ...]) -> str:
    if effect.do == "if":
        return _condition(effect)
    if effect.do in ("offer", "test"):
        return _branches(_gate(effect), effect)
    place = _place(aims)
    return _NOTATION[effect.do].format(
        amount=f"{effect.n}{SYMBOLS.get(effect.what)}"
        + (f" per {SYMBOLS['spell']}" if effect.per_spell else ""),
        waits="rival waits" if effect.on_rival else "wait",
        turns=counted(effect.n, "turn"),
        place=place,
        monster=KIND_GLYPHS["monster"] if place else "",
        harder=harder(effect.n),
        die=effect.die,
        n=effect.n,
    )


def _place(aims: tuple[int, ...]) -> str:
    if aims in _PLACES:
        return _PLACES[aims]
    return "+".join(_PLACES.get((aim,)) or _far_place(aim) for aim in aims)


def _far_place(aim: int) -> str:
    return f"{abs(aim)} {'ahead' if aim > 0 else 'back'}" if aim else "this"


def _gate(effect: Effect) -> str:
    if effect.do == "test":
        return f"roll {effect.n}+"
    return f"pay {effect.n}{SYMBOLS[effect.what]}" if effect.what else "may"


def _branches(gate: str, effect: Effect) -> str:
    then, otherwise = _list(effect.then), _list(effect.otherwise)
    if not then:
        return f"{gate} or {otherwise}" if otherwise else gate
    opening = f"may {then}" if gate == "may" else f"{gate} → {then}"
    return f"{opening}, else {otherwise}" if otherwise else opening


def _condition(effect: Effect) -> str:
    if effect.condition == "behind":
        if not effect.then:
            return f"{_list(effect.otherwise)} unless behind"
        return _range(effect) or _provided("if behind", effect)
    kind, (aim,) = KIND_GLYPHS[effect.condition], effect.aims
    are_marks = all(one.do in ("double", "rouse") and one.aims == effect.aims for one in effect.then)
    if effect.then and are_marks and not effect.otherwise:
        return f"{_place(effect.aims)} {kind} {', '.join(_one(one, ()) for one in effect.then)}"
    gate = {-1: f"after {kind}", 1: f"before {kind}"}.get(aim) or f"if {_far_place(aim)} is {kind}"
    return _provided(gate, effect)


def _provided(condition: str, effect: Effect) -> str:
    then = f"{_list(effect.then) or 'nothing'} {condition}"
    return f"{then}, else {_list(effect.otherwise)}" if effect.otherwise else then


def _range(effect: Effect) -> str:
    """Where both branches give the same thing in different amounts: "+3-6" of it."""
    if len(effect.then) != 1 or len(effect.otherwise) != 1:
        return ""
    least, most = sorted(effect.then + effect.otherwise, key=lambda one: one.n)
    if most.do not in ("gain", "extra") or replace(least, name=most.name, n=most.n) != most:
        return ""
    return _one(most, ()).replace("+", f"+{least.n}-", 1)
