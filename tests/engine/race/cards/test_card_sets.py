import codecs
import json
import random
import re
from pathlib import Path

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import BadOptions, Result
from engine.race import Race, read_cards, shipped_cards_text
from engine.race.cards.check import FIELDS_OF_WORD
from tests.engine.race.positions import play, played_out, shipped, underground, with_spell, with_tile
from tests.engine.race.wild_cards import wild_set

UNDECIDED = Result(None, (0, 0), "undecided")
GOLD = {"do": "gain", "what": "gold", "n": 1}


def nested(depth):
    return [{"do": "if", "is": "behind", "then": nested(depth - 1)}] if depth else [GOLD]


def complaint(cards):
    with pytest.raises(BadOptions) as refused:
        Race(cards)
    return str(refused.value)


def test_the_shipped_set_is_the_same_option_however_it_was_passed():
    options = Race().options
    assert options == {"cards": shipped()} == Race(shipped()).options
    assert Race(**msgpack.unpackb(msgpack.packb(options))).options == options


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    ],
)
def test_a_set_loads_however_an_editor_saved_it(save):
    assert read_cards(save(shipped_cards_text())) == shipped()


def test_bad_toml_is_refused_with_its_line():
    with pytest.raises(BadOptions, match="line 2"):
        read_cards(b"[[tile]]\nid = cave-rat\n")


def test_a_set_pasted_with_its_code_fence_is_told_so():
    with pytest.raises(BadOptions, match="Remove the lines of ```"):
        read_cards(f"```toml\n{shipped_cards_text()}```\n".encode())


@pytest.mark.parametrize(
    "cards", [0, False, "", b"", [], {}, {None: 1, "tile": 2}, {"tile": [10**5_000]}], ids=type
)
def test_what_is_no_set_at_all_is_refused(cards):
    assert complaint(cards).isprintable()


@pytest.mark.parametrize(
    ("cards", "field", "mend"),
    [
        (with_tile(kind="monstre"), "kind", 'Did you mean "monster"?'),
        (with_tile(kind="piège"), "kind", '"piège" is not allowed'),
        (with_tile(pionts=2), "pionts", 'Did you mean "points"?'),
        (with_tile(kind="monster"), "target", "it is missing"),
        (with_tile(win=[GOLD]), "win", "a room has no such field"),
        (with_tile(points=100), "points", "from 0 to 99"),
        (with_tile(points=True), "points", "whole number"),
        (with_tile(points="3"), "points", "Leave out the quotes."),
        (with_tile(name="\x1b\u202e"), "name", "it is empty"),
        (with_tile(name=b"New"), "name", "is not text"),
        (with_tile(enter=GOLD), "enter", "is not a list"),
        (with_tile(enter=[{"do": "curse", "at": 1, "die": 6}]), "die", "Use 4 or 8."),
        (with_tile(enter=[{"do": "steal", "what": "health", "n": 1}]), "what", "gold, mana"),
        (with_tile(enter=[{"do": "offer", "n": 1}]), "what", "it is missing"),
        (with_tile(enter=[{"do": "attack", "n": 1}]), "do", "needs a roll"),
        (with_tile(enter=nested(5)), "then", "nested more than 4 deep"),
        (with_spell(cost=0), "cost", "from 1 to 99"),
        (with_spell(when=[]), "when", "could never be cast"),
        (with_spell(effects=[{"do": "reroll"}]), "do", "needs a roll"),
        (with_spell(effects=[], modes={"a": []}), "modes", "not both"),
    ],
)
def test_a_faulty_card_is_refused_with_the_card_the_field_and_the_mend(cards, field, mend):
    assert re.match(f'(Tile|Spell) "new".*, field "{field}": .*{re.escape(mend)}', complaint(cards))


def test_ids_are_plain_and_unique():
    assert 'Tile number 41, field "id": "New tile" is not a plain id' in complaint(with_tile(id="New tile"))
    assert "not a plain id" in complaint(with_tile(id="new\n"))
    assert "another card has the same id" in complaint(with_spell(id="dragon"))


def test_36_tiles_are_enough_and_35_are_not():
    cards = shipped()
    del cards["tile"][36:], cards["spell"]
    assert played_out(Race(cards), seed=1).result
    del cards["tile"][35]
    assert "there are 35" in complaint(cards)


def test_lists_can_nest_4_deep():
    assert "new" in Race(with_tile(enter=nested(4))).legal()


def test_a_set_must_compress_to_12_kib():
    cards, rng = shipped(), random.Random(1)
    for card in cards["tile"] + cards["spell"]:
        card["text"] = rng.randbytes(200).hex()
    assert "the limit is 12 KiB" in complaint(cards)


def test_the_spells_must_be_quick_to_look_through():
    assert "there are 264 spells and modes" in complaint(with_spell(modes={f"m{n}": [] for n in range(250)}))
    assert "254 of their effects aim" in complaint(with_spell(effects=[{"do": "echo", "at": 1}] * 250))


def test_an_accent_is_the_same_however_it_was_typed():
    assert Race(with_tile(name="Cafe\u0301")).cards.tiles["new"].name == "Café"


def test_control_and_bidi_characters_are_removed_from_what_is_shown_and_passed_on():
    game = Race(with_tile(name="Ne\x1b[2Jw\u202e", text="One\ntwo\x07"))
    passed_on = game.options["cards"]["tile"][-1]
    assert (game.cards.tiles["new"].name, passed_on["name"], passed_on["text"]) == (
        "Ne[2Jw",
        "Ne[2Jw",
        "One two",
    )


def test_past_10_000_effects_between_two_decisions_the_game_ends_undecided():
    cards = with_tile(enter=[{"do": "stuck", "n": 99}, {"do": "extra", "n": 99}] * 102)
    game = underground("new", cards=cards)
    play(game, "move")
    assert game.result == UNDECIDED


def test_a_spell_that_pays_for_itself_cannot_make_a_game_endless():
    forever = [{"do": "gain", "what": "mana", "n": 1}, {"do": "stuck", "n": 9}, {"do": "extra", "n": 9}]
    game = underground(spells=["new"], cards=with_spell(effects=forever))
    play(game, "cast new")
    assert played_out(game, seed=1).result == UNDECIDED


def test_any_set_that_passes_the_check_can_be_played_to_its_end():
    reasons = {played_out(Race(wild_set(seed // 4)), seed).result.reason for seed in range(160)}
    assert {"score", "death"} <= reasons


WORDS = st.sampled_from(["do", "n", "at", "then", "modes", "gold", "turn", "monster", *FIELDS_OF_WORD])
LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.binary() | st.text() | WORDS
ANYTHING = st.recursive(
    LEAVES,
    lambda inner: st.lists(inner) | st.dictionaries(WORDS | st.binary() | st.integers(), inner),
    max_leaves=6,
)


def holders(data):
    """Every table or list inside the data, with each of its keys."""
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from holders(data[key])


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2_000), ANYTHING)
def test_whatever_a_rival_puts_anywhere_in_a_set_is_refused_or_played(place, value):
    whole = [Race().options["cards"]]
    places = list(holders(whole))
    holder, key = places[place % len(places)]
    holder[key] = value
    try:
        game = Race(whole[0])
    except BadOptions as refusal:
        assert str(refusal).isprintable()
    else:
        assert played_out(game, place).result


def test_data_nested_without_end_is_refused():
    deep = []
    for _ in range(5_000):
        deep = [deep]
    assert complaint({"tile": deep})


def with_a_picture(card, picture):
    return shipped_cards_text().replace(f'id = "{card}"', f'id = "{card}"\npicture = {picture}').encode()


@pytest.mark.parametrize("card", ["cave-rat", *list(Race().cards.spells)[:2]])
def test_a_card_may_name_the_picture_of_any_shipped_card_and_a_slip_is_mended(card):
    for picture in ("vampire", Race().cards.starter.id):
        cards = Race(read_cards(with_a_picture(card, f'"{picture}"'))).cards
        named = {each.id: each.picture for each in (cards.tiles | cards.spells).values() if each.picture}
        assert named == {card: picture}
    with pytest.raises(BadOptions, match=f'"{card}", field "picture": "Vampyre" .* Did you mean "vampire"'):
        read_cards(with_a_picture(card, '"Vampyre"'))
    with pytest.raises(BadOptions, match='field "picture": 3 is not text'):
        read_cards(with_a_picture(card, 3))


def test_a_set_from_a_rival_or_a_log_may_name_an_unknown_picture():
    assert Race(with_tile(picture="kraken")).cards.tiles["new"].picture == "kraken"
    assert Race(with_spell(picture="kraken")).cards.spells["new"].picture == "kraken"


def test_the_cards_in_the_docs_load():
    page = (Path(__file__).parents[4] / "docs" / "manual" / "cards.md").read_text(encoding="utf-8")
    examples = "".join(re.findall(r"```toml\n(.*?)```", page, re.DOTALL))
    cards = read_cards((shipped_cards_text() + examples).encode())
    assert (cards["tile"][-1]["id"], cards["spell"][-1]["id"]) == ("wishing-well", "blood-rage")
    assert all(f"| `{word}` |" in page for word in FIELDS_OF_WORD)


def test_the_state_of_a_finished_game_is_small():
    assert len(json.dumps(played_out(Race(), seed=1).state(), separators=(",", ":"))) < 2_200
