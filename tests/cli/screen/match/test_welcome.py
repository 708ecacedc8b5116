import asyncio

import pytest

from cli.app import settings
from cli.screen.match.screen import MatchScreen
from cli.screen.match.welcome import TipBox, Welcome
from netplay.events import TakeBackAsked, Venue
from tests.cli.screen.desk import desk
from tests.cli.screen.logs import played
from tests.cli.screen.scripted import seated


@pytest.mark.parametrize("game", ["race", "duel", "labyrinth"])
async def test_each_game_is_shown_on_one_screen_before_its_first_match_and_only_then(game):
    for is_first in (True, False):
        async with desk("play", game=game, is_new=True, size=(80, 24)) as screen:
            await screen.until(lambda: isinstance(screen.app.screens[0], MatchScreen))
            assert isinstance(screen.top, Welcome) is is_first
            if is_first:
                screen.pass_time(60)
                assert ("Enter play" in screen.text, "read on" in screen.text) == (True, False)
                screen.press("enter")


async def test_someone_who_has_finished_a_match_of_the_game_is_not_welcomed(tmp_path):
    await played("race", tmp_path)
    async with seated(is_new=True) as (screen, table):
        await table.start()
        assert isinstance(screen.top, MatchScreen)


async def test_a_tip_comes_once_waits_for_a_key_and_plays_nothing():
    async with seated(is_new=True, no_animation=True, size=(80, 24)) as (screen, table):
        await table.start()
        screen.press("enter")
        await table.play_to_my_turn()
        screen.pass_time(60)
        first = screen.top.tip
        assert (first.text[:30] in screen.text, table.told[-2:]) == (True, ["reading", "thinking"])
        screen.press("enter")
        await table.send(table.turn())
        screen.draw()
        assert table.asked == []
        assert not isinstance(screen.top, TipBox) or screen.top.tip != first


async def test_no_tip_hides_a_rivals_wish():
    async with seated(is_new=True, no_animation=True, size=(80, 24)) as (screen, table):
        await table.start()
        screen.press("enter")
        await table.play_to_my_turn()
        assert isinstance(screen.top, TipBox)
        await table.send(TakeBackAsked(1, False))
        await table.send(table.turn())
        screen.pass_time(1)
        assert "asks to take their last move back" in screen.text and not isinstance(screen.top, TipBox)


async def test_tips_can_be_turned_off_from_a_tip():
    async with seated(is_new=True, no_animation=True) as (screen, table):
        await table.start()
        screen.press("enter")
        await table.play_to_my_turn()
        screen.press("x")
        assert not settings.load()[0].tips


async def test_it_is_said_once_that_a_larger_window_shows_more(tmp_path):
    await played("race", tmp_path)
    for is_said in (True, False):
        async with seated(is_new=True, no_animation=True) as (screen, table):
            await table.start(venue=Venue.LOCAL)
            await table.play_to_my_turn()
            assert ("larger window" in screen.text) is is_said


@pytest.mark.slow
async def test_enter_alone_takes_a_nameless_visitor_from_the_code_to_the_end(mosquitto):
    online = {"relays": (mosquitto.url,), "no_animation": True}
    async with desk("host", name="Ada", bot="easy", **online) as host:
        await host.until(lambda: host.top.state.code)
        async with desk("join", code=host.top.state.code.code, is_new=True, **online) as visitor:
            assert "What is your name?" in visitor.text
            visitor.type("Bo")
            while not getattr(visitor.top, "endings", None):
                visitor.press("enter")
                await asyncio.sleep(0.005)
                visitor.draw()
            assert visitor.top.state.names == ("Ada", "Bo")
            assert visitor.top.state.ended.result.reason != "resign"


@pytest.mark.parametrize("game", ["duel", "labyrinth"])
async def test_enter_alone_plays_the_other_games_to_their_end(game):
    async with desk("play", game=game, seed=3, is_new=True, no_animation=True, size=(48, 30)) as screen:
        for _ in range(2000):
            await asyncio.sleep(0.002)
            screen.app.draw(*screen.size)
            if getattr(screen.top, "endings", None):
                return
            screen.press("enter")
        raise AssertionError(screen.text)
