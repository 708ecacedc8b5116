"""Nothing is cut off, in a default window or a narrow one."""

import re
from dataclasses import replace
from random import Random

import pytest

from cli.screen.race.art.gist import tile_gists
from cli.screen.race.art.shorthand import wordings
from cli.words import ending
from cli.words.race.cards import about_spell
from cli.words.race.neighbours import bearings_on_draft
from engine import Result
from engine.bots import choose
from engine.race import Race
from engine.race.room import Room
from tests.cli.screen.harness import Tabletop
from tests.engine.race.positions import MARKET, drafting, underground

DEFAULT_SIZES = [(80, 24), (120, 30)]
SIZES = [(44, 24), *DEFAULT_SIZES]
TILES = Race().cards.tiles
NAMES = ("Ada", "Normal Bot")


def shows(screen, text):
    """Every word shows, in order, however the text is wrapped and whatever stands beside it."""
    shown = iter(re.findall(r"\w+", screen))
    return all(word in shown for word in re.findall(r"\w+", text))


def assert_whole(table, *texts):
    screen = table.text
    assert "…" not in screen, screen
    for text in texts:
        assert shows(screen, text), f"{text}\n{screen}"


def assert_asked_whole(table):
    game, teller = table.game, table.presenter.teller
    for offer in table.presenter.offers(table.view):
        choice = offer.choice
        table.presenter.select(choice.action)
        if game.asking == "draft":
            tile = game.market[int(choice.action[-1]) - 1]
            details = [bearing.sentence for bearing in bearings_on_draft(game.player.rooms, tile)]
        else:
            details = [choice.detail]
        assert_whole(table, teller.question(game), choice.label, choice.danger, *details)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_no_question_choice_story_or_result_of_a_race_is_cut_off(size):
    table, rng = Tabletop(Race(), NAMES, size=size), Random(size[0])
    table.play()
    while not table.game.result:
        assert_asked_whole(table) if table.view.turn else assert_whole(table)
        table.play(choose(table.game, "normal", rng))
        for beat in () if table.game.result else table.beats:
            table.show(beat)
            assert_whole(table, *beat.lines)
        table.rest()
    assert all(str(score) in table.text for score in table.game.result.scores)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_every_tile_is_whole_in_the_market_beside_the_busiest_neighbours(size):
    for n, tile in enumerate(TILES.values()):
        game, slot = drafting(), n % 6
        game.market[slot] = tile
        game.player.rooms = [Room(TILES[before]) for before in ("powder-keg", "arena")]
        table = Tabletop(game, NAMES, size=size)
        table.press(str(slot + 1))
        neighbours = [bearing.sentence for bearing in bearings_on_draft(game.player.rooms, tile)]
        assert_whole(table, *neighbours)
        assert any(shows(table.text, rules) for rules in wordings(tile)), table.text
        assert any(gist in table.text for gist in tile_gists(tile)), table.text


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_every_tile_is_whole_when_it_is_entered_with_every_spell_in_hand(size):
    for tile in TILES:
        game = underground(tile, at=9, spells=list(Race().cards.spells)[:7], gold=9, health=3, mana=3)
        table = Tabletop(game, NAMES, size=size)
        assert_asked_whole(table)
        table.play("move", "2")
        if table.view.turn:
            assert_asked_whole(table)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_every_spell_can_be_read_whole(size):
    game = underground(spells=list(Race().cards.spells))
    table = Tabletop(game, NAMES, size=size)
    table.press("s")
    for spell in game.player.spells:
        assert_whole(table, about_spell(spell))
        table.press("down")


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("reason", ["resign", "time", "abandoned", "undecided"])
def test_a_result_that_was_cut_short_is_explained_whole(size, reason):
    table = Tabletop(drafting(), NAMES, size=size)
    result = Result(None if reason == "undecided" else 1, (0, 0), reason)
    table.view = replace(table.view, turn=None, result=result)
    assert_whole(table, *ending(table.presenter.teller, table.game, result))


@pytest.mark.parametrize("size", DEFAULT_SIZES, ids=str)
@pytest.mark.parametrize("seat", [0, 1, None])
def test_both_dungeons_show_every_room_with_its_number_and_gist_to_anyone(size, seat):
    tiles = list(TILES.values())
    for start in (0, 15, 25):
        game = underground(health=3)
        for player in game.players:
            player.rooms = [Room(tile) for tile in tiles[start : start + 15]]
        text = Tabletop(game, NAMES, size=size, seat=seat).text
        for number, room in enumerate(game.player.rooms, 1):
            assert len(re.findall(rf"\b{number} (. )?{room.tile.name}", text)) == 2, text
            assert any(text.count(gist) >= 2 for gist in tile_gists(room.tile)), text


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_spectator_sees_the_market_with_its_targets_and_gists(size):
    text = Tabletop(drafting(), NAMES, size=size, seat=None).text
    assert all(TILES[tile].name in text for tile in MARKET)
    assert all(words in text for words in ("3+", "6+", "8+", "win: +2 turns", "or wait 2"))


@pytest.mark.parametrize("size", DEFAULT_SIZES, ids=str)
def test_a_wraith_after_an_arena_is_signed_in_both_directions(size):
    game = drafting(market=("wraith", *MARKET[:5]))
    game.player.rooms = [Room(TILES["arena"])]
    table = Tabletop(game, size=size)
    assert_whole(table, "It would curse your Arena. Your Arena would double it and make it 1 harder.")
    assert re.search("×2 ↑1 ◂(†|curse)", table.text), table.text


def test_rooms_that_have_scrolled_away_can_be_reached_by_a_click():
    game = drafting()
    game.player.rooms = [Room(tile) for tile in list(TILES.values())[:14]]
    table = Tabletop(game)
    assert "Mimic" not in table.text
    table.click("▲ 1-8")
    assert "Mimic" in table.text and "Ada's room 8" in table.text


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_once_i_am_out_i_see_what_my_rival_needs(size):
    table = Tabletop(underground(at=15), NAMES, size=size)
    table.play("move")
    assert_whole(table, "Normal Bot needs 80 to beat Ada, and has 75: 5 short.")


@pytest.mark.parametrize("size", [(44, 23), (50, 24)], ids=str)
def test_a_narrow_board_offers_every_choice(size):
    table, rng = Tabletop(Race(), NAMES, size=size), Random(3)
    table.play()
    while not table.game.result:
        offers = table.presenter.offers(table.view)
        playable = [offer.choice.action for offer in offers if not offer.barred]
        assert playable == list(table.view.turn.legal if table.view.turn else ())
        table.play(choose(table.game, "normal", rng))
    table.assert_sound()


def test_in_a_narrow_window_a_click_selects_a_draft_or_reads_a_card():
    table = Tabletop(drafting(), NAMES, size=(44, 23))
    assert (table.click("Vampire"), table.presenter.selected(table.view)) == (None, "draft 5")
    assert table.click("Dragon") is None and not table.presenter.inspected(table.view)
    table = Tabletop(underground("arena", "wraith"), NAMES, size=(44, 23))
    table.click("Wraith")
    (told,) = table.presenter.inspected(table.view)
    assert told.startswith("Wraith, monster") and "The Arena would double it" in told


def test_in_a_narrow_window_the_die_is_in_view():
    table = Tabletop(underground("vampire", health=3), NAMES, size=(44, 23))
    table.play("move", "2")
    assert "4 short" in table.text and "Vampire" in table.text
