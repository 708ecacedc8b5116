"""The page's table and menus, with no browser."""

import re
from contextlib import asynccontextmanager

import pytest

import engine
from cli.app.prompts import Sitting
from cli.builder.art import CARD_PICTURES, MARKS, PICTURES
from cli.markup.html import el, with_names
from cli.markup.race.cards import art_of
from cli.requests import PlayRequest, ResumeRequest
from engine.race.cards.file import shipped_cards
from netplay import openings
from netplay.events import Chatted
from tests.cli.screen.scripted import ScriptedTable
from tests.marks import slow
from tools.visitor import visiting


@asynccontextmanager
async def my_turn(game="race", **options):
    async with visiting(name="Ada", no_animation=True, **options) as visitor:
        visitor.app.change("tips", False)
        table = ScriptedTable(game)
        visitor.app.show(Sitting(ResumeRequest(), table))
        await table.start()
        await table.play_to_my_turn()
        await visitor.until("Your turn")
        yield visitor, table


def selected(visitor):
    (choice,) = [each for each in visitor.top.having("data-action") if each["aria-pressed"] == "true"]
    return choice["data-action"]


def test_text_stays_text_in_contents_attributes_and_names():
    assert el("p", '"', "<b>", el("i"), title='"><b>') == (
        '<p class="&quot;" title="&quot;&gt;&lt;b&gt;">&lt;b&gt;<i></i></p>'
    )
    told = with_names("Al and Alan, not Alma, beat <a>", ("Al", "Alan", "<a>"))
    assert re.findall(r'seat(\d)">([^<]*)', told) == [("0", "Al"), ("1", "Alan"), ("2", "&lt;a&gt;")]


def test_every_shipped_card_has_a_picture_of_its_own():
    cards = [*shipped_cards().tiles.values(), *shipped_cards().spells.values()]
    assert {art_of(card) for card in cards} == CARD_PICTURES
    assert len({PICTURES[name][0] for name in CARD_PICTURES}) == len(cards)


@pytest.mark.parametrize("game", [slow("race"), slow("duel"), "labyrinth"])
async def test_every_legal_action_is_a_button_every_key_is_unique_and_every_picture_exists(game):
    async with visiting() as visitor:
        position, asked = engine.new(game), set()
        rival = "random" if position.seats > 1 else None
        table = openings.play(position, ["Ada", "Bo"][: position.seats], seed=3, rival_bot=rival)
        visitor.app.show(Sitting(PlayRequest(game), table))

        def is_over():
            top, match = visitor.top, getattr(visitor.app.layers[-1], "match", None)
            assert {each["href"][3:] for each in top.having("href")} <= {*MARKS, *PICTURES}
            keys = [each.get("id") or each["data-key"] for each in top.having("id") + top.having("data-key")]
            assert len(keys) == len(set(keys))
            assert not top.having("style") and not re.search(r"\b(Esc|Tab)\b", top.text)
            if match and match.turn:
                asked.add(match.turn.n)
                offered = [each for each in top.having("data-action") if "disabled" not in each]
                assert sorted(each["data-action"] for each in offered) == sorted(match.turn.legal)
            return "Main menu" in top.text

        await visitor.play_until(is_over)
        assert len(asked) > 5


async def test_the_first_press_never_plays_even_the_suggested_choice_and_the_second_does():
    async with my_turn() as (visitor, table):
        suggested = selected(visitor)
        visitor.use("action", suggested)
        visitor.use("action", "draft 9")
        assert table.asked == []
        visitor.use("action", suggested)
        visitor.use("action", suggested)
        assert table.asked == [suggested]


async def test_a_selected_tile_shows_as_a_ghost_with_where_my_marker_would_land():
    async with my_turn() as (visitor, table):
        visitor.key("6")
        assert selected(visitor) == "draft 6"
        assert f"{table.game.market[5].name}, if drafted" in visitor.top.text
        assert "landing" in [each["data-key"] for each in visitor.top.having("data-key")]


async def test_typed_words_play_no_move_and_enter_alone_does():
    async with my_turn() as (visitor, table):
        visitor.key(*"good", "space", *"one", "enter", after=0.1)
        assert table.asked == [] and "Nothing was played" in visitor.top.text
        visitor.key("enter")
        assert len(table.asked) == 1


async def test_a_press_that_was_meant_for_a_layer_that_has_gone_does_nothing():
    async with my_turn() as (visitor, table):
        visitor.press("Menu", "Resign")
        gone = visitor.app.layers[-1].id
        visitor.press("Play on", "Menu")
        visitor.app.picture()
        visitor.app.use(gone, "Resign")
        assert table.asked == [] and "Back to the table" in visitor.top.text


async def test_chat_lies_over_the_table_until_it_is_dismissed_and_half_a_line_is_kept():
    async with my_turn() as (visitor, table):
        await table.send(Chatted(1, "x" * 100))
        visitor.press("Dismiss")
        assert "Dismiss" not in visitor.top.text
        visitor.press("Chat")
        visitor.use("typed", "half a")
        visitor.press("Close", "Chat")
        assert visitor.top.having("maxlength")[0]["value"] == "half a"
        visitor.use("say", "half a line")
        assert table.asked == ["say half a line"]


async def test_the_odds_follow_the_slider():
    async with visiting() as visitor:
        visitor.app.change("tips", False)
        visitor.app.show(PlayRequest("labyrinth", seed=2))
        await visitor.play_until(lambda: "How much Strength" in visitor.top.text)
        odds = []
        for amount in (0, 9):
            visitor.use("look", f"amount {amount}")
            assert selected(visitor) == f"fight {amount}"
            odds.append(visitor.top.having("aria-valuetext")[0]["aria-valuetext"])
        visitor.use("look", "amount 99")
        assert "is already certain" in visitor.top.text
        assert odds[0].partition(":")[2] != odds[1].partition(":")[2]


@pytest.mark.parametrize("lesson", ["The Race", "Labyrinth"])
async def test_a_lesson_outlives_back_points_at_what_it_speaks_of_and_ends(lesson):
    async with visiting(name="Ada", no_animation=True) as visitor:
        visitor.press("Learn to Play", lesson)
        await visitor.until("Coach 1/")
        assert all("disabled" in each for each in visitor.top.having("data-action"))
        visitor.press("Read on")
        visitor.app.back()
        visitor.press("Back to your lesson")
        assert "Coach 2/" in visitor.top.text

        def is_over():
            saying, top = visitor.app.layers[-1].match.saying, visitor.top
            if saying and saying.place:
                assert any("lit" in each["class"].split() for each in top.having("class")), saying
            return "Main menu" in top.text

        await visitor.play_until(is_over)


async def test_a_learner_who_presses_another_tile_reads_what_it_does():
    async with visiting(name="Ada", no_animation=True) as visitor:
        visitor.press("Learn to Play", "The Race")
        await visitor.until("Read on")
        visitor.press("Read on")
        visitor.use("action", "draft 3")
        assert "Vampire: Win: gain 2 health." in visitor.top.text


async def test_back_leaves_a_saved_match_in_my_games_and_forward_returns_to_it():
    async with visiting(name="Ada", no_animation=True) as visitor:
        visitor.press("Two at This Keyboard", "The Race")
        await visitor.play_until(lambda: "for room 2" in visitor.top.text)
        assert visitor.app.picture()["bookmark"][0] == "match"
        visitor.app.back()
        await visitor.until("My games")
        await visitor.app.tables.settle()
        visitor.app.forward()
        await visitor.until("for room 2")
