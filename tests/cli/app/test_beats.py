"""A beat shows a position in mid-step, on which no rule rests. Both boards must draw each kind."""

from dataclasses import replace
from random import Random

import pytest

import engine
from cli.markup.board import Staging
from cli.markup.boards import board_for
from engine import bots
from tests.cli.screen.harness import Tabletop
from tests.marks import slow

GAMES = 12
SIZES = ((44, 23), (80, 23), (160, 48))


def kind_of(beat):
    game, moment = beat.game, beat.moment
    asked = game.asking if game.name == "race" else (game.phase, game.at_dragon, game.heads_felled)
    is_tumbling = moment.is_tumbling if game.name == "race" else moment.tumbling
    return type(moment.event), asked, is_tumbling, game.result and game.result.reason


def beats_of_a_game(table, dice, level):
    table.play()
    yield from table.beats
    while not table.game.result:
        table.play(bots.choose(table.game, level, dice))
        yield from table.beats


def draw_on_both(table, page):
    for table.size in SIZES:
        assert table.text.strip()
    assert "Ada" in page.draw(table.view, Staging())


@pytest.mark.parametrize(
    ("name", "options", "endings"),
    [
        slow("race", {}, {"score", "death"}),
        slow("duel", {}, {"glory", "expired"}),
        ("labyrinth", {"difficulty": "easy"}, {"won", "expired"}),
    ],
)
def test_every_kind_of_beat_is_drawn_in_won_games_and_lost_ones(name, options, endings):
    drawn, reasons = set(), set()
    for seed in range(GAMES):
        table = Tabletop(engine.new(name, **options), dice=(dice := Random(seed)))
        page = board_for(table.game, table.presenter.teller)
        for beat in beats_of_a_game(table, dice, ("normal", "normal", "easy", "random")[seed % 4]):
            if kind_of(beat) not in drawn:
                drawn.add(kind_of(beat))
                table.show(beat, progress=dice.choice((0.0, 0.5, 1.0)))
                draw_on_both(table, page)
        table.rest()
        for beat in (*table.presenter.finale(table.game, table.game.result)[-2:], None):
            table.view = replace(table.view, beat=beat)
            draw_on_both(table, page)
        reasons.add(table.game.result.reason)
    assert reasons >= endings
