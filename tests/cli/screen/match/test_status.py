import pytest

from engine import Result
from netplay.events import (
    ClaimChanged,
    ClockDoubted,
    ClocksChanged,
    Ended,
    LinkChanged,
    RivalReading,
    Started,
    TimeLow,
    TimeUp,
    Venue,
)
from netplay.time_control import TimeControl
from tests.cli.screen.match.test_screen import UP, header, my_turn
from tests.cli.screen.scripted import seated


@pytest.mark.parametrize("size", [(44, 23), (80, 24), (120, 30)])
async def test_both_clocks_are_always_in_view_and_the_running_one_counts_down(size):
    async with my_turn(("Ada", "Bartholomew the Bold"), size=size) as (screen, table):
        await table.send(LinkChanged((UP,), True), ClocksChanged((600, 59.5), 0))
        screen.pass_time(2)
        assert 0 < screen.app.still_for() <= 1.01
        for key in ("x", "t", "escape", "?", "escape", "q", "down", "enter"):
            screen.press(key, after=0)
            assert "● 9:58  ○ 1:00" in header(screen)
        assert "Your turn" in header(screen)


async def test_a_spectator_sees_the_clocks():
    async with seated("watch") as (screen, table):
        await table.send(
            Started(Venue.WATCHING, table.game, ("Ada", "Bo"), None, ()), LinkChanged((UP,), True)
        )
        await table.send(ClocksChanged((5, 300), 1))
        assert "● 0:05 ▸○ 5:00" in header(screen)


async def test_a_spectator_hears_that_both_players_are_away():
    async with seated("watch") as (screen, table):
        await table.send(
            Started(Venue.WATCHING, table.game, ("Ada", "Bo"), None, ()), LinkChanged((UP,), False)
        )
        assert "Everyone is away" in header(screen)


async def test_the_joiner_is_told_the_clock_before_the_first_move_and_it_stands_meanwhile():
    async with seated("join", name="Ada") as (screen, table):
        await table.start(clock=TimeControl.read("10+5"))
        await table.play_to_my_turn()
        screen.pass_time(30)
        assert ("10 minutes each" in screen.text, table.told) == (True, ["reading"])
        screen.press("enter")
        screen.pass_time(30)
        assert table.told == ["reading", "done reading", "thinking"]


async def test_my_clock_does_not_start_until_the_animation_is_over():
    async with seated() as (screen, table):
        await table.start()
        await table.play_to_my_turn()
        screen.draw()
        assert (screen.top.match.playback.is_busy, table.told) == (True, [])


async def test_little_time_is_warned_of_and_at_zero_the_question_goes():
    async with my_turn() as (screen, table):
        await table.send(TimeLow(20))
        assert "into your last 20 seconds" in screen.text
        await table.send(TimeUp())
        assert "Your time is up" in screen.text
        screen.press("1", "enter")
        assert table.asked == []


async def test_clocks_that_are_far_apart_are_spoken_of():
    async with my_turn() as (screen, table):
        await table.send(ClockDoubted(1, 45))
        assert "45 seconds more than their clock" in screen.text


async def test_a_claim_is_counted_down_and_then_needs_a_confirmation():
    async with my_turn(no_animation=True) as (screen, table):
        await table.send(LinkChanged((UP,), False), ClaimChanged(90))
        assert "Bo is away · claim in 1:30" in header(screen)
        screen.press("c")
        assert "Not yet" in screen.text
        screen.press("enter", after=90)
        assert "you may claim" in header(screen)
        screen.press("c", "enter", "c", "down", "enter")
        assert table.asked == ["claim"]
        await table.send(Ended(Result(0, (0, 0), "abandoned"), "", sealed=False))
        assert ("Abandoned" in header(screen), "Rematch" in screen.text) == (True, False)


async def test_the_host_sees_that_the_rival_is_reading():
    async with my_turn() as (screen, table):
        await table.send(LinkChanged((UP,), True), RivalReading(True))
        assert "Bo is reading" in header(screen)
