from dataclasses import replace

import pytest

from cli.screen.draw.canvas import Canvas
from cli.screen.replay.graph import Graph
from cli.screen.replay.review import ReviewScreen
from cli.words.review import Note, Report
from netplay.replay import load
from tests.cli.screen.desk import desk
from tests.cli.screen.logs import played

REPORT = Report(
    title="The Race: Ada against Bo",
    names=("Ada", "Bo"),
    chances=(0.5, 0.6, 0.7, 0.9, 0.3, 0.3, 0.1, 0.0),
    verdict=("Bo wins, 60 to 52.", "Ada lost more by bad play than by bad luck."),
    turning_points=(
        Note(3, 0, "luck", 0.2, "Ada rolls 8."),
        Note(4, 0, "mistake", 0.6, "Ada's chance fell."),
    ),
    mistakes=((Note(4, 0, "mistake", 0.55, "Ada chose to push. Staying was better.", "stay"),), ()),
    caveat="The chances are estimates.",
)


async def test_a_review_shows_the_graph_and_each_note_leads_into_the_replay_and_back(tmp_path):
    log = await played("race", tmp_path)
    async with desk() as screen:
        review = ReviewScreen(screen.app, REPORT, load(log), log)
        screen.app.open(review)
        screen.press("down")
        screen.assert_snapshot("shell/review")
        screen.press("enter")
        assert screen.top.cursor.at == 3
        screen.press("r")
        assert screen.top is review


async def test_a_long_verdict_loses_its_opening_and_keeps_its_point(tmp_path):
    log = await played("race", tmp_path)
    report = replace(
        REPORT, verdict=(*["Ada has 57 points: 38 from rooms and 19 from gold."] * 9, "It was luck.")
    )
    async with desk() as screen:
        screen.app.open(ReviewScreen(screen.app, report, load(log), log))
        assert "luck." in screen.text


def test_the_graph_rises_for_the_first_seat_and_a_click_opens_the_step():
    canvas, opened = Canvas(10, 5, colour=False), []
    Graph((1.0, 0.0), ("A", "B"), {}, None, opened.append).draw(canvas.region)
    canvas.click(9, 0)
    assert ([line[5:] for line in canvas.lines()[:4]], opened) == (["███", "███", "   ██", "   ██"], [1])


async def test_a_review_shows_its_progress_and_stops_when_it_is_left(tmp_path):
    async with desk("review", file=await played("race", tmp_path)) as screen:
        assert "Weighing every choice" in screen.text
        screen.press("escape")
        await screen.app.tables.settle()
        assert (screen.app.screens, screen.app.exit_status()) == ([], 0)


async def test_a_match_is_reviewed_from_its_end():
    async with desk("play", game="labyrinth", bot="random", seed=3, no_animation=True) as screen:
        await screen.until("3 Review")
        screen.press("3", "enter")
        await screen.until("read it all")
        screen.assert_sound()
        assert "a loss" in screen.text


@pytest.mark.parametrize("steps", [5, 300])
def test_a_mistake_is_a_red_bar_above_its_mark_even_if_the_dice_made_it_good(steps):
    canvas = Canvas(60, 11)
    Graph((0.8,) * steps, ("A", "B"), {3: ("x", "")}, None, print, {3: 0.6}).draw(canvas.region)
    red = {(x, y) for y in range(11) for x, ink in enumerate(canvas.inks[y]) if "danger" in ink}
    assert red == {(canvas.characters[10].index("x"), y) for y in (2, 3, 4)}
