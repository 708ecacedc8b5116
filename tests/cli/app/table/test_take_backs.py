"""A take-back is the one step with no events, so each board must draw it, in play and afterwards."""

import asyncio

import pytest

import engine
from cli.app.prompts import Sitting
from cli.commands.export import export_log
from cli.options import Options
from cli.requests import ExportRequest, PlayRequest, ReplayRequest, ReviewRequest
from netplay import openings
from netplay.events import Settled, Stepped, TurnCame
from tests.cli.screen.desk import desk
from tools.visitor import visiting

pytestmark = pytest.mark.parametrize("game", engine.GAMES)
TOLD = "takes a move back"


def at_one_keyboard(game):
    position = engine.new(game)
    return openings.play(position, ["Ada", "Bo"][: position.seats], seed=3)


def has_taken_back(match):
    return bool(match.playback.beat and TOLD in " ".join(match.playback.beat.lines))


async def take_back_in_view(table, match, draw, pass_time):
    """Two moves, and then a take-back, with every frame drawn."""
    asked, was_drawn = set(), False
    async with asyncio.timeout(60):
        while not (was_drawn and match.turn):
            draw()
            was_drawn |= has_taken_back(match)
            if match.playback.is_waiting:
                match.playback.throw()
            elif (turn := match.turn) and turn.n not in asked and not was_drawn:
                asked.add(turn.n)
                table.take_back() if len(asked) == 3 else match.play(turn.legal[-1])
            pass_time(0.25)
            await asyncio.sleep(0)


async def test_the_screen_plays_it_out(game):
    async with desk(size=(120, 36)) as screen:
        screen.app.show(Sitting(PlayRequest(game), table := at_one_keyboard(game)))
        await screen.until(lambda: hasattr(screen.top, "match"))
        await take_back_in_view(table, screen.top.match, screen.draw, screen.pass_time)
        assert any(TOLD in " ".join(each.sentences) for each in screen.top.match.story.chapters)


async def test_the_page_plays_it_out(game):
    async with visiting(name="Ada") as visitor:
        visitor.app.change("tips", False)
        visitor.app.show(Sitting(PlayRequest(game), table := at_one_keyboard(game)))
        await visitor.play_until(lambda: hasattr(visitor.app.layers[-1], "match"))

        def pass_time(seconds):
            visitor.now += seconds

        await take_back_in_view(table, visitor.app.layers[-1].match, visitor.app.picture, pass_time)
        assert TOLD in visitor.top.text


@pytest.fixture
async def log(game):
    """Step 3 is a take-back, and step 4 the last."""
    async with at_one_keyboard(game) as table:
        async for event in table:
            match event:
                case TurnCame(n=3):
                    table.take_back()
                case TurnCame(n=5):
                    table.resign()
                case TurnCame(legal=legal):
                    table.act(legal[-1])
                case Stepped(n=3):
                    assert event.take_back
                case Settled():
                    break
    return table.started.log


async def test_both_replays_step_through_it(log):
    async with desk(size=(120, 36)) as screen, visiting(name="Ada") as visitor:
        screen.app.show(ReplayRequest(log)), visitor.app.show(ReplayRequest(log))
        screen.press("right", "right", "right"), visitor.key("right", "right", "right")
        assert TOLD in screen.text and TOLD in visitor.top.text
        screen.app.show(ReviewRequest(log)), visitor.app.show(ReviewRequest(log))
        await screen.until("Review"), await visitor.until("chance")


def test_its_story_and_its_page_have_it(log, tmp_path, capsys):
    assert export_log(ExportRequest(log), Options()) == 0
    assert TOLD in capsys.readouterr().out
    assert export_log(ExportRequest(log, html=tmp_path / "replay.html"), Options()) == 0
    assert TOLD in (tmp_path / "replay.html").read_text(encoding="utf-8")
