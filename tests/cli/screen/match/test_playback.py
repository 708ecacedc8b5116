from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from cli.sound import Cue
from cli.words import story
from engine import CHANCE, Result
from netplay.events import Ended, MoveSent, RivalMoved, Voided
from tests.cli.screen.match.test_screen import header, my_turn, told
from tests.cli.screen.scripted import seated

TRIP = 0.4


async def test_my_move_shows_before_its_step_and_still_says_that_it_is_on_its_way():
    async with my_turn() as (screen, _):
        screen.press("3", "enter")
        await screen.until("Sending")
        screen.pass_time(5)
        assert "Sending" in header(screen)
        assert len(screen.top.view.game.players[0].rooms) == 1
        assert screen.app.still_for() is None


@pytest.mark.parametrize("game", ["race", "duel"])
async def test_each_move_of_a_match_is_told_once_and_its_ending_never_early(game):
    async with seated(game=game, no_animation=True) as (screen, table):
        await table.start()
        steps = [table.any_step()]
        await table.send(steps[0])
        while not table.game.result:
            steps.append(step := table.any_step())
            await table.send(MoveSent(step.action) if step.seat == 0 else RivalMoved(1, step.action))
            screen.top.tick()
            assert screen.top.view.game.result is None
            await table.send(step)
        screen.draw()
        assert told(screen) == "".join(
            " ".join(story(screen.top.board.presenter.teller, step)) for step in steps
        )


async def test_a_move_that_a_resignation_crossed_is_taken_back_and_told_plainly():
    async with my_turn(no_animation=True) as (screen, table):
        before = told(screen)
        screen.press("3", "enter")
        await screen.until("Sending")
        await table.send(Voided(0, "draft 3"), Ended(Result(0, (0, 0), "resign"), ""))
        screen.draw()
        assert screen.top.view.game is table.game
        assert told(screen).removeprefix(before).startswith("Your last move does not count")


@asynccontextmanager
async def before_a_die(mover):
    """The table has just been shown up to a move of that seat's which throws a die."""
    async with seated() as (screen, table):
        await table.start()
        while True:
            step = table.any_step()
            beats = screen.top.board.presenter.beats(step)
            if step.seat == mover and any(beat.cue is Cue.DICE for beat in beats):
                screen.draw()
                yield screen, table, step
                return
            await table.send(replace(step, catching_up=True))


async def seconds_until_the_die_is_thrown(mover, arrivals):
    """`arrivals` gives the events that come of the step, by when they come."""
    async with before_a_die(mover) as (screen, table, step):
        began, due = screen.now, arrivals(step)
        while Cue.DICE not in screen.cues:
            while due and due[0][0] <= screen.now - began:
                await table.send(due.pop(0)[1])
            screen.top.tick()
            assert not screen.top.view.waiting
            screen.now += 0.01
        return screen.now - began


@pytest.mark.parametrize("trip", [0.1, TRIP, 0.9])
async def test_a_die_lands_at_both_ends_together_whoever_hosts(trip):
    def moves_as_host(step):
        return [(0, MoveSent(step.action)), (2 * trip, replace(step, rival_lag=trip))]

    def watches_as_joiner(step):
        return [(trip, RivalMoved(0, step.action)), (3 * trip, step)]

    def moves_as_joiner(step):
        return [(0, MoveSent(step.action)), (2 * trip, step)]

    def watches_as_host(step):
        return [(trip, replace(step, rival_lag=trip))]

    for ends in ((moves_as_host, watches_as_joiner), (moves_as_joiner, watches_as_host)):
        mine, theirs = [await seconds_until_the_die_is_thrown(0, end) for end in ends]
        assert mine == pytest.approx(theirs, abs=0.05)


async def test_a_die_waits_for_the_rival_for_two_seconds_at_most():
    prompt = await seconds_until_the_die_is_thrown(1, lambda step: [(0, step)])
    held = await seconds_until_the_die_is_thrown(1, lambda step: [(0, replace(step, rival_lag=60))])
    assert held - prompt == pytest.approx(2, abs=0.05)


async def test_the_rivals_die_tumbles_as_soon_as_their_move_arrives():
    async with before_a_die(1) as (screen, table, step):
        await table.send(RivalMoved(1, step.action))
        screen.pass_time(3)
        view = screen.top.view
        assert (view.sending, view.game.actor, view.clock) == (step.action, CHANCE, screen.now)
