"""A card that differs from the shipped one is told by its effects, and never by the text left on it."""

import copy

import pytest

from cli.screen.race.art.shorthand import wordings
from cli.words import teller_for
from cli.words.race.cards import about_room, about_spell, about_tile, spell_text, tile_text
from engine.race import Race
from engine.race.game import FirstRace
from engine.race.room import Room
from netplay import replay
from tests.cli.screen.harness import Tabletop
from tests.engine.race.positions import drafting, shipped, underground
from tests.netplay.matches import played

SHIPPED = shipped()
OTHER_WORD = {"gold": "mana", "health": "mana", "mana": "gold", "spell": "gold", "moon": "gold"}
OTHER_WORD |= {"repeat": "discard", "exhaust": "repeat", "discard": "repeat", "trap": "room", "room": "trap"}


def changes(value):
    """Each copy of a card in which one number or one word differs, or one effect is missing."""
    if isinstance(value, dict):
        for field, old in value.items():
            others = [12 - old] if field == "die" else changes(old) if field != "id" else [f"{old}-2"]
            yield from ({**value, field: other} for other in others)
    elif isinstance(value, list):
        for n, old in enumerate(value):
            yield from ([*value[:n], other, *value[n + 1 :]] for other in changes(old))
        if isinstance(value[0], dict):
            yield value[1:]
        else:
            yield [*value, "before" if "turn" in value else "turn"]
    elif isinstance(value, int):
        yield value + 1
    elif value in OTHER_WORD:
        yield OTHER_WORD[value]


def all_said_of(card):
    if hasattr(card, "kind"):
        return [about_tile(card), about_room(Room(card)), *wordings(card)]
    return [about_spell(card), spell_text(card)]


def built(sort, card):
    if sort == "starter":
        return Race({**SHIPPED, sort: card}).cards.starter
    made = Race({**SHIPPED, sort: [card, *(c for c in SHIPPED[sort] if c["id"] != card["id"])]}).cards
    return (made.tiles | made.spells)[card["id"]]


@pytest.mark.parametrize("sort", ["tile", "spell", "starter"])
def test_after_any_change_a_card_reads_as_it_would_with_no_text(sort):
    tried = 0
    for card in [SHIPPED[sort]] if sort == "starter" else SHIPPED[sort][:: 4 if sort == "tile" else 2]:
        for changed in changes(card):
            bare = {field: value for field, value in changed.items() if field != "text"}
            assert all_said_of(built(sort, changed)) == all_said_of(built(sort, bare))
            tried += 1
    assert tried > 4


@pytest.mark.parametrize("rules", [Race, FirstRace])
def test_a_card_that_is_unchanged_keeps_its_text_in_a_changed_set(rules):
    cards = rules(richer_dragon()).cards
    assert [tile.id for tile in cards.tiles.values() if tile_text(tile) != tile.text] == ["dragon"]
    assert all(spell_text(spell) == spell.text for spell in cards.spells.values())


@pytest.mark.parametrize("sort", ["tile", "spell"])
def test_a_card_that_only_gains_a_picture_keeps_its_text(sort):
    for card in SHIPPED[sort][::4]:
        assert all_said_of(built(sort, {**card, "picture": "vampire"})) == all_said_of(built(sort, card))


def richer_dragon():
    cards = copy.deepcopy(SHIPPED)
    (dragon,) = (tile for tile in cards["tile"] if tile["id"] == "dragon")
    (gold,) = dragon["win"][0]["else"]
    assert (gold["n"], "5 gold" in dragon["text"]) == (5, True)
    gold["n"] = 8
    return cards


@pytest.mark.parametrize("size", [(80, 23), (120, 30), (200, 55)], ids=str)
def test_the_table_says_what_the_dragon_pays(size):
    market = Tabletop(drafting(cards=richer_dragon()), size=size)
    market.press("6")
    for table in (market, Tabletop(underground("dragon", cards=richer_dragon()), size=size)):
        assert "8 gold" in table.text and "5 gold" not in table.text


def test_a_set_that_comes_from_a_log_is_told_by_its_effects():
    game = replay.load(played(steps=1, cards=richer_dragon())).started.game
    (told,) = teller_for(game, ["Ann", "Bo"]).look_up(game, "dragon")
    assert "8 gold" in told and "5 gold" not in told
