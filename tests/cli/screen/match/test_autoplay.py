from contextlib import asynccontextmanager

import engine
from cli.app import settings
from cli.words import teller_for
from tests.cli.screen.scripted import seated


@asynccontextmanager
async def at_a_turn(has_one_choice, is_routine=True):
    async with seated(no_animation=True) as (screen, table):
        teller = teller_for(table.game, ("Ada", "Bo"))
        while not (
            table.game.actor == 0
            and (len(table.game.legal()) == 1) is has_one_choice
            and bool(teller.routine(table.game)) is is_routine
        ):
            if table.game.result:
                table.game = engine.new("race")
                table.step()
            table.any_step()
        await table.start()
        await table.send(table.turn())
        screen.draw()
        yield screen, table


async def test_a_turn_with_nothing_to_decide_plays_itself_after_a_beat_and_off_the_clock():
    async with at_a_turn(has_one_choice=True) as (screen, table):
        assert (table.asked, screen.app.still_for() > 0) == ([], True)
        screen.pass_time(1)
        assert (table.asked, table.told) == (list(table.game.legal()), [])


async def test_any_key_holds_that_turn_until_enter():
    async with at_a_turn(has_one_choice=True) as (screen, table):
        screen.press("z", after=0.1)
        screen.pass_time(5)
        assert (table.asked, table.told) == ([], ["thinking"])
        screen.press("enter")
        assert table.asked == list(table.game.legal())


async def test_the_setting_turns_it_off():
    settings.change("autoplay", False)
    async with at_a_turn(has_one_choice=True) as (screen, table):
        screen.press("r")
        screen.pass_time(5)
        assert table.asked == []


async def test_nothing_plays_itself_while_a_field_is_open():
    async with at_a_turn(has_one_choice=True) as (screen, table):
        screen.press("t", after=0.1)
        await table.send(table.turn())
        screen.pass_time(5)
        assert table.asked == []


async def test_one_key_runs_on_across_the_rivals_turns_until_something_is_worth_deciding():
    async with at_a_turn(has_one_choice=False) as (screen, table):
        routine = screen.top.board.presenter.teller.routine
        screen.pass_time(5)
        assert (table.asked, "r run on" in screen.text) == ([], True)
        screen.press("r")
        while action := routine(table.game):
            screen.pass_time(1)
            assert table.asked.pop() == action
            await table.send(table.step(action))
            while table.game.actor != 0:
                await table.send(table.any_step())
            await table.send(table.turn())
        screen.pass_time(5)
        assert (table.asked, screen.top.match.autoplay.is_running) == ([], False)


async def test_any_key_stops_the_running():
    async with at_a_turn(has_one_choice=False) as (screen, table):
        screen.press("r")
        screen.draw()
        await table.send(table.turn())
        screen.press("z", after=0.1)
        screen.pass_time(5)
        assert len(table.asked) == 1


async def test_the_key_plays_nothing_where_there_is_a_decision():
    async with at_a_turn(has_one_choice=False, is_routine=False) as (screen, table):
        screen.press("r")
        screen.pass_time(5)
        assert (table.asked, "something to decide" in screen.text) == ([], True)
