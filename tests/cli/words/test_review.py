from datetime import datetime

import pytest

import engine
from cli.words.review import lines, review_match
from engine import Result
from engine.review import Moment, Review
from netplay.events import Ended, Started, Venue
from netplay.replay import Replay
from tests.engine.bots.matches import step, steps_of
from tests.engine.review.test_review import at_deaths_door, last_head
from tests.marks import slow


def replay_of(game, steps, result=None, fault=None):
    started = Started(Venue.REPLAY, game, ("Ann", "Bob")[: game.seats], None, ())
    result = result or game.result
    return Replay(started, steps, Ended(result, "") if result else None, datetime.now(), bool(result), fault)


def one_step(game, action, *dice):
    return review_match(replay_of(game, [step(game, 0, None), step(game, 1, action, dice=dice)]))


def opening(name, steps=3, **ending):
    game = engine.new(name)
    return review_match(replay_of(game, steps_of(game, ("normal", "normal"), 1, most=steps), **ending))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        slow("race", {}),
        ("duel", {}),
        ("labyrinth", {"difficulty": "easy"}),
        ("labyrinth", {"difficulty": "hard"}),
    ],
)
def test_a_whole_match_has_a_chance_for_every_step_and_ends_on_its_result(name, options):
    game = engine.new(name, **options)
    steps = steps_of(game, ("normal", "normal"), seed=6)
    report = review_match(replay_of(game, steps))
    assert len(report.chances) == len(steps)
    assert all(0 <= chance <= 1 + 1e-9 for chance in report.chances)
    assert report.chances[-1] == (game.result.winner == 0)
    assert all(line.isascii() for line in lines(report))


def test_a_blunder_is_told_with_the_better_choice_and_blamed_on_play():
    report = one_step(at_deaths_door(), "accept")
    (note,), none = report.mistakes
    assert (note.step, note.better, none) == (1, "cast meteor", ())
    assert note.sentence.startswith('Ann chose "Accept death". "Cast Meteor" would cut the risk of dying')
    assert f"Step 1: {note.sentence}" in lines(report)
    assert report.turning_points[0].cause == "mistake"
    assert report.turning_points[0].sentence.startswith('Ann chose "Accept death". Ann\'s chance fell')
    assert 'by a mistake. "Cast Meteor" would cut the risk of dying' in report.turning_points[0].sentence
    assert note.headline == report.turning_points[0].headline == "Ann: Accept death. Better: Cast Meteor."
    assert "Ann lost more by bad play than by bad luck." in report.verdict


def test_four_ones_are_blamed_on_luck():
    report = one_step(last_head(), "fight 19", 1, 1, 1, 1)
    assert report.turning_points[0].sentence.endswith("Ann's chance fell from 100% to 0%, by bad luck.")
    assert {"Ann made no clear mistake.", "Ann lost more by bad luck than by bad play."} <= {*report.verdict}


def test_an_unfinished_match_says_where_it_stood():
    assert opening("race").verdict[0].startswith("The match is unfinished. Ann stood at ")


def test_a_resigned_match_keeps_the_chance_that_was_given_up():
    report = opening("duel", result=Result(1, (0, 0), "resign"))
    assert report.verdict[0] == "Ann resigns. Bob wins."
    assert 0.2 < report.chances[-1] < 0.8


def test_a_damaged_log_is_reviewed_up_to_its_fault():
    assert "Step 3 is damaged." in opening("labyrinth", fault="Step 3 is damaged.").verdict[0]


def test_a_match_with_no_choice_yet_can_be_reviewed():
    assert len(opening("race", steps=1).chances) == 1
    assert "The match has not begun." in lines(review_match(replay_of(engine.new("race"), [])))


@pytest.mark.parametrize(("luck", "is_gradual"), [(-0.15, True), (-0.35, False)])
def test_a_fall_that_luck_and_mistakes_do_not_explain_is_said_to_be_gradual(luck, is_gradual, monkeypatch):
    found = Review((Moment(0, None, 0.5, 0.5), Moment(1, 0, 0.5, 0.0, luck)), margin=0.08)
    monkeypatch.setattr("cli.words.review.review", lambda steps, progress: found)
    verdict = one_step(at_deaths_door(), "accept").verdict
    assert ("Most of the fall came in steps too small to judge." in verdict) == is_gradual
    assert verdict[-1] == "Ann lost more by bad luck than by bad play."


def test_a_mistake_that_the_dice_made_good_says_why_the_graph_does_not_stay_down():
    ((note,),) = one_step(last_head(), "fight 4", 6, 6, 6, 6).mistakes
    assert note.sentence.endswith("100% to win, not 3%. Good luck then made it 100%.")
    assert note.as_played == pytest.approx(35 / 6**4, abs=0.001)
