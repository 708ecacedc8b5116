"""What happens to the page's stack when a table speaks while the player is busy with something else."""

import asyncio
from functools import partial

import pytest

from cli.app.prompts import Ask, Bar, Document, Option, Question, Sitting
from cli.requests import HostRequest, PlayRequest, ResumeRequest
from cli.web.layers.dialogs import ask_for_a_login
from engine import Result
from netplay.events import Chatted, Ended, Started, TakeBackAsked, Venue
from netplay.relays.config import load_relays
from tests.cli.screen.scripted import ScriptedTable
from tools.visitor import visiting

RESIGNED = Ended(Result(0, (0, 0), "resign"), "")


@pytest.fixture
async def visitor():
    async with visiting(name="Ada", no_animation=True) as visitor:
        visitor.app.change("tips", False)
        yield visitor


def sit(visitor, request=None, game="race"):
    table = ScriptedTable(game)
    visitor.app.show(Sitting(request or ResumeRequest(), table))
    return table


async def play(visitor):
    await (table := sit(visitor)).start()
    await table.play_to_my_turn()
    await visitor.until("Your turn")
    return table


async def begin_to_watch(table):
    await table.send(Started(Venue.WATCHING, table.game, ("Cy", "Di"), None, ()))


async def rematch(table):
    await table.send(RESIGNED)
    table.game, table._steps = ScriptedTable("race").game, 0
    await table.start()
    await table.play_to_my_turn()


def typed(visitor):
    return visitor.top.having("maxlength")[0]["value"]


async def test_the_chat_stays_open_through_a_rematch_and_its_line_is_sent_once(visitor):
    table = await play(visitor)
    visitor.press("Chat")
    visitor.use("typed", "good ga")
    await rematch(table)
    assert typed(visitor) == "good ga"
    visitor.use("say", "good game")
    await table.send(Chatted(1, "and again"))
    assert (table.asked, typed(visitor)) == (["say good game"], "")
    assert "and again" in visitor.top.text


async def test_half_a_line_of_chat_outlasts_a_page_that_hides_it(visitor):
    await play(visitor)
    visitor.press("Chat")
    visitor.use("typed", "half a")
    visitor.app.show(Document("A dropped file", []))
    visitor.press("Back")
    assert typed(visitor) == "half a"


async def test_an_enter_that_was_meant_for_what_a_rematch_has_closed_plays_nothing(visitor):
    table = await play(visitor)
    visitor.app.show(Document("The replay", []))
    await rematch(table)
    visitor.app.picture()
    visitor.key("enter")
    assert table.asked == []
    visitor.press("Begin")
    await visitor.until("Your turn")


async def test_a_room_that_fills_while_it_is_aside_leaves_a_typed_line_open(visitor):
    table, lines = sit(visitor, HostRequest()), []
    visitor.app.aside.append(visitor.app.layers.pop())
    visitor.app.show(Ask("Which deal?", "", lines.append))
    await table.start()
    visitor.use("done", "7")
    assert lines == ["7"] and "check words" in visitor.top.text


async def test_a_login_outlasts_the_start_of_the_match_and_its_password_keeps_its_spaces(visitor):
    table = sit(visitor)
    login = asyncio.create_task(ask_for_a_login(visitor.app, load_relays((), None).relays[0]))
    await visitor.until("Relay username")
    await table.start()
    visitor.use("done", " ada ")
    await visitor.until("Relay password")
    visitor.use("done", " open sesame ")
    assert await login == ("ada", " open sesame ")


async def test_a_watched_match_stays_aside_under_its_name_through_its_end_and_its_rematch(visitor):
    await begin_to_watch(watched := sit(visitor))
    visitor.app.back()
    label = visitor.top.having("data-do")[0]["text"]
    await watched.send(RESIGNED)
    assert visitor.top.having("data-do")[0]["text"] == label
    await play(visitor)
    await begin_to_watch(watched)
    assert "Your turn" in visitor.top.text
    visitor.app.back()
    visitor.press(label)
    assert "Cy" in visitor.top.text and not visitor.app.aside


async def test_watching_a_match_does_not_end_an_unsaved_game(visitor):
    await (unsaved := sit(visitor, PlayRequest("race"))).start(venue=Venue.PRACTICE, log=None)
    visitor.app.back()
    await begin_to_watch(sit(visitor))
    visitor.app.back()
    await visitor.app.tables.settle()
    assert not unsaved.has_been_left


async def test_another_tables_past_does_not_close_my_greeting(visitor):
    await begin_to_watch(watched := sit(visitor))
    visitor.app.back()
    await sit(visitor, HostRequest()).start()
    await watched.send(watched.any_step(catching_up=True))
    assert "check words" in visitor.top.text


@pytest.mark.parametrize("labels", [("Race with Bo", "Race with Bo"), ("Close", "Bo")])
async def test_each_answer_does_its_own_act_whatever_it_is_called(visitor, labels):
    taken = []
    question = Question(
        "Which?", "", [Option(each, partial(taken.append, n)) for n, each in enumerate(labels)]
    )
    for n in (-2, -1):
        visitor.app.show(question)
        visitor.use(visitor.top.having("data-do")[n]["data-do"])
    assert taken == [0, 1]


@pytest.mark.parametrize("game", ["race", "duel"])
async def test_a_resignation_before_the_first_step_is_drawn_and_names_stay_text(visitor, game):
    await (table := sit(visitor, game=game)).start(names=("<q>", '"><q>'))
    assert visitor.top
    await table.send(Chatted(1, "<q>"), RESIGNED)
    await visitor.until("Main menu")
    assert "q" not in [each["tag"] for each in visitor.top.elements]


async def test_a_table_that_closes_elsewhere_does_not_restart_a_move_that_i_stopped(visitor):
    await begin_to_watch(sit(visitor))
    visitor.app.back()
    await (table := sit(visitor)).start()
    match = visitor.app.layers[-1].match
    while not match.autoplay.is_about_to_play:
        await table.play_to_my_turn()
        await visitor.until(lambda: match.turn)
    visitor.key("1", after=0)
    visitor.app.aside.pop().closed()
    await asyncio.sleep(0.05)
    assert not match.autoplay.is_about_to_play


async def test_a_rivals_wish_is_answered_where_it_is_asked_and_enter_does_not_allow_it(visitor):
    table = await play(visitor)
    await table.send(TakeBackAsked(1, True))
    await visitor.until("Allow take-back")
    assert "has been seen since.Allow take-backDecline" in visitor.top.text
    assert visitor.top.having("data-main")[0]["text"] == "Draft"
    visitor.press("Decline")
    assert (table.asked, "Allow take-back" in visitor.top.text) == (["decline"], False)


async def test_a_plot_is_drawn_and_a_name_beside_it_stays_text(visitor):
    visitor.app.show(Document("Your record", [Bar("2026-01-01  ### 3%, against  ## <b>")]))
    assert "2026-01-01   3%, against  ## <b>" in visitor.top.text
    assert [each["tag"] for each in visitor.top.elements].count("i") == 3
