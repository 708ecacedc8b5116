"""Every figure that is said is checked against the position that it speaks of."""

import random
import re

import pytest

from cli.words import teller_for
from cli.words.race.drafts import next_to_act, reason_to_act
from engine import CHANCE
from engine.bots import choose
from engine.race import Race
from engine.race import events as ev
from engine.race.cards import RESOURCES
from engine.race.game import FirstRace
from engine.race.scoring import worth
from tests.engine.race.positions import drafting, play, positions, underground
from tests.engine.race.wild_cards import wild_set

NAMES = ("Ann", "Bo")
TELLER = teller_for(Race(), NAMES)
SIGNS = {"gains": 1, "earns": 1, "into": 1, "steals": 1, "loses": -1, "losing": -1, "pays": -1, "casts": -1}


def told(game, *actions):
    return [line for event in play(game, *actions) if (line := TELLER.tell(event, game))]


def games():
    for seed in range(60):
        yield seed, (Race if seed % 4 else FirstRace)(wild_set(seed) if seed % 6 == 0 else None)


def hardy(game):
    """Random players would seldom live to see the later rooms."""
    for player in game.players:
        player.health = 20
    return game


def unfolded(game, seed):
    """Each event of a game of bots, with the positions before and after it."""
    rng = random.Random(seed)
    while game.actor is not None:
        level = "normal" if seed % 3 == 1 and game.actor != CHANCE else "random"
        action, before = choose(game, level, rng), game
        for event, after in game.unfold([action]):
            yield event, before, after
            before = after
        game = game.copy()
        game.apply(action)


def test_the_story_accounts_for_all_gold_health_and_mana():
    for seed, game in games():
        purses = [{what: player.amount(what) for what in RESOURCES} for player in hardy(game).players]
        for event, _, after in unfolded(game, seed):
            line = TELLER.tell(event, after) or ""
            verb = re.search(rf"\b({'|'.join(SIGNS)})\b(.*)", line)
            for n, what in re.findall(r"(\d+) (gold|health|mana)", verb[2]) if verb else ():
                purses[event.seat][what] += SIGNS[verb[1]] * int(n)
                purses[1 - event.seat][what] -= int(n) * (verb[1] == "steals")
            if isinstance(event, ev.Entered | ev.Escaped | ev.Died):
                assert purses == [{what: p.amount(what) for what in RESOURCES} for p in after.players], seed


def test_the_story_gives_the_points_that_a_room_really_has_and_loses():
    seen = set()
    for seed, game in games():
        for event, before, after in unfolded(hardy(game), seed):
            line = TELLER.tell(event, after) or ""
            if found := re.search(r"(and loses|doubled, to|It scores) (-?\d+|nothing)", line):
                was, now = (worth(g.players[event.seat].room_in_view(event.number)) for g in (before, after))
                said = 0 if found[2] == "nothing" else int(found[2])
                assert said == (was - now if found[1] == "and loses" else now), line
                seen.add(found[1])
    assert len(seen) == 3


def test_whoever_is_said_to_act_next_does():
    for seed in range(20):
        for game in positions(Race(), seed):
            for slot in range(1, 7) if game.asking == "draft" else ():
                if (seat := next_to_act(game, slot)) is not None:
                    after = game.copy()
                    events = after.apply(f"draft {slot}")
                    while after.actor == CHANCE or after.asking == "moon":
                        events += after.apply(after.legal()[0])
                    rival_acted = any(getattr(event, "seat", None) == game.rival.seat for event in events)
                    assert seat == (game.rival.seat if rival_acted else after.actor)


def test_only_the_one_behind_is_said_to_act_for_being_behind():
    reasons = set()
    for seed in range(40):
        for game in positions(Race(), seed):
            if game.track_is_live:
                reasons.add(reason := reason_to_act(game))
                assert "behind" not in reason or game.player.time < game.rival.time
                assert "tie" not in reason or game.player.time == game.rival.time
    assert len(reasons) == 5 and reason_to_act(Race()) == ""


def test_an_extra_turn_is_given_as_the_reason():
    game = underground("wind-tunnel", time=30)
    game.players[1].position = 0
    play(game, "move")
    assert (reason_to_act(game), TELLER.question(game)) == (
        "an extra turn",
        "Your extra turn, in room 2 of 15.",
    )


@pytest.mark.parametrize(
    ("rules", "doubled", "offer", "story"),
    [
        (FirstRace, False, "goes from 4 to 0 points.", "loses 4 points."),
        (FirstRace, True, "goes from 8 to 0 points.", "loses 8 points."),
        (Race, True, "goes from 8 to -4 points.", "loses 12 points."),
    ],
)
def test_a_curse_of_6_on_a_4_point_room(rules, doubled, offer, story):
    game = underground("turntable", "wraith", spells=["starter"], rules=rules)
    me = game.player
    me.position, me.rooms[1] = 2, me.rooms[1]._replace(doubled=doubled)
    play(game, "move", 6)
    assert TELLER.choice(game, "accept").detail == f"The Turntable in room 2 {offer}"
    assert told(game, "accept")[0] == f"The Turntable in room 2 is cursed by 6, and {story}"


def test_no_spell_is_promised_from_an_empty_book():
    game = drafting(market=("wraith", "coin-hoard", "toll-gate", "arena", "vampire", "dragon"))
    game.book = ()
    assert "so its gift is 1 mana" in TELLER.choice(game, "draft 1").detail
    assert told(game, "draft 1") == [
        "Ann drafts the Wraith for 1 time.",
        "The spellbook is empty, so Ann gains 1 mana instead.",
    ]


def test_a_choice_promises_nothing_that_cannot_happen():
    lever = underground("lever-room", gold=1, rival_at=16)
    lever.rival.mana = 0
    play(lever, "move")
    assert TELLER.choice(lever, "pay").detail == "Costs 1 of your 1 gold: nothing happens."
    assert TELLER.choice(lever, "pass").detail == "Nothing happens."
    idol = underground("grinning-idol", at=14)
    play(idol, "move")
    assert TELLER.choice(idol, "stay").detail == "Gain 7 gold, but lose your next turn."


def test_a_monster_that_was_swapped_behind_is_worth_half():
    game = underground("revolving-door", "minotaur")
    play(game, "move", "use")
    assert TELLER.look_up(game, "room 1")[0].endswith("bypassed for half points, 5 points.")


def test_more_waiting_is_told_with_its_total():
    game = underground(spells=["tanglevine"])
    game.rival.waits = 1
    assert told(game, "cast tanglevine")[-1] == "Bo is stuck for 3 more turns, 4 in all."
