from random import Random

import pytest

import engine
from engine.deal import Deal
from engine.labyrinth.events import Turned
from engine.race.events import DieRolled, TileRevealed


def events_of(name, seed, day="2027-01-01"):
    game, deal, choices = engine.new(name), Deal(day), Random(seed)
    while not game.result:
        level = getattr(game, "level", 0)
        action = game.dealt(deal) if game.actor == engine.CHANCE else choices.choice(game.legal())
        yield from ((level, event) for event in game.apply(action))


def test_whoever_turns_a_space_over_finds_the_same_cards_there():
    piles = {}
    for seed in range(30):
        for level, event in events_of("labyrinth", seed):
            if isinstance(event, Turned):
                piles.setdefault((level, event.space), []).append(event.pile)
    assert sum(len(found) > 1 for found in piles.values()) > 10
    assert all(len(set(found)) == 1 for found in piles.values())


def test_the_tiles_come_in_one_order_whatever_is_drafted_and_in_another_the_next_day():
    def tiles(*how):
        return tuple(event.tile.id for _, event in events_of("race", *how) if isinstance(event, TileRevealed))

    assert len({tiles(seed)[:30] for seed in range(10)}) == 1
    assert tiles(0, "2027-01-02") != tiles(0)
    assert any(isinstance(event, DieRolled) for _, event in events_of("race", 0))


def test_a_die_does_not_depend_on_what_was_thrown_elsewhere_and_is_fair():
    one, other, faces = Deal("a"), Deal("a"), "123456"
    other.throw("elsewhere", faces)
    throws = [one.throw("here", faces) for _ in range(3000)]
    assert throws == [other.throw("here", faces) for _ in range(3000)]
    assert all(430 < throws.count(face) < 570 for face in faces)


@pytest.mark.parametrize("name", ["race", "duel"])
@pytest.mark.parametrize("first", [0, 1])
def test_either_seat_can_be_told_to_begin(name, first):
    game = engine.set_up(engine.rules_of(name), engine.new(name, first=first).options)
    while game.actor == engine.CHANCE:
        game.apply(game.legal()[-1])
    assert game.actor == first
    if name == "duel":
        assert [hero.score for hero in game.heroes] == [4 * first, 4 - 4 * first]
