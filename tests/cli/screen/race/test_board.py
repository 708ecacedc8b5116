import random
import re
from dataclasses import replace
from itertools import islice

import pytest

from cli.app.lessons.race import LESSON
from cli.screen.draw.text import width
from cli.screen.draw.theme import Depth
from cli.screen.race.art.looks import PIGMENTS
from cli.screen.race.art.pictures import ART_WIDTH, PICTURES, picture_of
from cli.sound import Cue
from cli.words import story
from engine import Result
from engine.race import Race
from engine.race.player import StoredDie
from engine.race.room import Room
from tests.cli.screen.harness import Tabletop
from tests.engine.race.positions import drafting, underground
from tests.engine.race.wild_cards import wild_set
from tests.marks import slow

NARROW, SMALL, MEDIUM, LARGE = (44, 23), (80, 23), (120, 30), (200, 55)
SEED = 9
MOMENTS = {
    "draft": lambda game: game.asking == "draft" and game.actor == 0 and len(game.player.rooms) == 11,
    "miss": lambda game: game.asking == "miss" and game.actor == 0 and game.player.position > 7,
    "end": lambda game: game.result,
}


def steps(table, seed):
    """Random play that drafts cheaply and casts seldom, as people do."""
    rng = random.Random(seed)
    yield table.play()
    while legal := table.game.legal():
        yield table.play(rng.choice(legal[:3] if rng.random() < 0.5 else legal[:1]))


def at(moment, **options):
    table = Tabletop(Race(), **options)
    next(step for step in steps(table, SEED) if MOMENTS[moment](step.after))
    return table


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("size", [NARROW, SMALL, MEDIUM, LARGE], ids=str)
def test_the_table_looks_as_it_did(moment, size):
    at(moment, size=size).assert_snapshot(f"race/{moment}-{size[0]}x{size[1]}")


@pytest.mark.parametrize("moment", MOMENTS)
def test_in_ascii_it_is_nothing_but_ascii(moment):
    table = at(moment, size=MEDIUM, ascii=True, depth=Depth.NONE)
    assert table.text.isascii()
    table.assert_snapshot(f"race/{moment}-ascii")


@pytest.mark.parametrize(
    "size", [NARROW, (60, 30), SMALL, (100, 30), (120, 24), (110, 40), (190, 60)], ids=str
)
def test_any_moment_of_a_game_can_be_drawn(size):
    table, rng = Tabletop(Race(), size=size), random.Random(1)
    for _ in steps(table, seed=size[0]):
        if rng.random() < 0.3:
            table.assert_sound()
            table.show(rng.choice(table.beats), rng.random())
            table.assert_sound()


@pytest.mark.parametrize("size", [NARROW, slow(SMALL), slow(MEDIUM)], ids=str)
def test_wild_cards_wide_names_and_any_keys_never_break_the_table(size):
    keys = ("tab", "s-tab", "up", "down", "left", "right", "s", "enter", "9", "x")
    table = Tabletop(Race(wild_set(size[0])), ("李雷" * 10, "A<3 & {B}"), size=size)
    rng = random.Random(2)
    for _ in islice(steps(table, seed=2), 100):
        assert table.press(rng.choice(keys)) in (None, *table.game.legal())
        assert table.click((rng.randrange(size[0]), rng.randrange(23))) in (None, *table.game.legal())
        assert all(width(line) <= size[0] for line in table.draw().lines())


def test_a_draft_is_selected_and_then_confirmed_by_keys_or_by_clicks():
    table = Tabletop(drafting())
    assert (table.press("3"), table.press("right", "enter")) == (None, "draft 4")
    assert (table.click("Dragon"), table.click("6 ⚔ Dragon")) == (None, "draft 6")


def test_a_draft_is_previewed_in_its_room_and_on_the_track():
    table = Tabletop(drafting())
    table.press("5")
    assert all(
        words in table.text
        for words in ("1 ⚔ Vampire 6+", "if drafted", "[5]", "then Bo", "6+ on a D8 (38%)")
    )


def test_the_time_track_is_hidden_once_both_are_underground():
    assert "TIME" in Tabletop(drafting()).text
    assert "TIME" not in Tabletop(underground()).text


def test_a_choice_that_can_kill_says_so():
    assert "88% chance that the Dragon kills you." in Tabletop(underground("dragon")).text


def test_enter_alone_never_accepts_death():
    table = Tabletop(underground("dragon", spells=["starter"]))
    table.play("move", "1")
    assert table.press("enter").startswith("cast")
    assert table.press("1", "enter") == "accept"


def test_a_spell_that_cannot_be_cast_says_why_and_cannot_be_confirmed():
    table = Tabletop(underground(spells=["haste"]))
    assert table.press("2", "enter") is None
    assert "You need 3 mana for Haste, and have 2." in table.text


def test_the_rivals_rooms_can_be_read_by_keys_or_by_a_click():
    game = underground()
    game.players[1].rooms[1] = Room(game.cards.tiles["minotaur"])
    by_keys, by_click = Tabletop(game), Tabletop(game)
    by_keys.press("tab", "right", "down")
    by_click.click("Minotaur")
    assert "Bo's room 2" in by_keys.text and "Minotaur, monster, beaten by 6+" in by_keys.text
    assert by_keys.text == by_click.text


def test_enter_while_looking_only_returns_to_the_choices():
    table = Tabletop(underground())
    assert (table.press("tab", "enter"), table.press("enter")) == (None, "move")


def test_escape_stops_looking_before_it_opens_the_menu():
    table = Tabletop(underground())
    table.press("tab")
    assert (table.presenter.stop_inspecting(), table.presenter.stop_inspecting()) == (True, False)


def test_spells_that_do_not_fit_the_banner_open_as_a_list():
    table = Tabletop(underground(spells=list(Race().cards.book)))
    table.click("✦ 12")
    assert "Spells in hand 1/13" in table.text
    table.press("up")
    assert "Bo's spell" in table.text


def test_every_mark_has_a_shape_of_its_own_without_colour():
    game = underground(
        "dragon", "lich", "arena", "mimic", spells=["mend"], waits=2, stored_die=StoredDie(8, 7)
    )
    me = game.players[0]
    me.flipped = me.spells
    for n, mark in enumerate(({"collapsed": True}, {"doubled": True}, {"curse": 3}, {"bypassed": True}), 1):
        me.rooms[n] = me.rooms[n]._replace(**mark)
    text = Tabletop(game, size=MEDIUM, depth=Depth.NONE).text
    assert all(shape in text for shape in ("EMPTY", "×2 14◆", "†3 -1◆", "⚔ ½", "↺ Mend", "WAIT 2", "<7>"))


def visible(game):
    hidden = ("time", "used", "rematch")
    players = [{key: held for key, held in p.items() if key not in hidden} for p in game.state()["players"]]
    return players, game.market, game.first_out


@pytest.mark.parametrize("seed", range(6))
def test_the_beats_of_a_step_tell_its_story_and_lead_to_its_position(seed):
    table = Tabletop(Race(wild_set(seed) if seed % 2 else None))
    for step in steps(table, seed):
        assert [line for beat in table.beats for line in beat.lines] == story(table.presenter.teller, step)
        assert visible(table.beats[-1].game if table.beats else step.before) == visible(step.after)


def test_my_die_waits_for_my_key_and_shows_nothing_until_it_lands():
    table = Tabletop(underground("vampire"))
    table.play("move", "7")
    tumble, landing = table.beats[2:4]
    assert (tumble.thrower, tumble.cue, tumble.lines) == (0, Cue.DICE, ())
    table.show(tumble, 0.0, waiting=True)
    assert "throw the die" in table.text and "HIT" not in table.text
    table.show(tumble, 0.9)
    assert "HIT" not in table.text
    table.show(landing)
    assert "HIT!" in table.text


def test_choosing_to_roll_is_itself_the_throw():
    table = Tabletop(underground("vampire", spells=["fire-dart"]))
    table.play("move")
    table.play("roll", "7")
    assert [beat.thrower for beat in table.beats if beat.cue == Cue.DICE] == [None]


@pytest.mark.parametrize("seed", range(4))
def test_the_beats_that_are_certain_open_those_of_the_whole_step(seed):
    table = Tabletop(Race())
    for step in steps(table, seed):
        if certain := step.action and step.before.anticipate(step.action):
            early = table.presenter.beats(
                replace(step, chance=(), events=tuple(certain[0]), after=certain[1])
            )
            assert [(b.lines, b.cue) for b in early] == [(b.lines, b.cue) for b in table.beats[: len(early)]]
            assert Cue.DICE not in [beat.cue for beat in early]


@pytest.mark.parametrize("action", ["move", "cast seers-sight"])
def test_the_die_tumbles_while_the_move_is_on_its_way(action):
    table, frames = Tabletop(underground("vampire", spells=["seers-sight"])), set()
    for clock in (0.1, 0.2, 0.3):
        game = table.game.anticipate(action)[1]
        table.view = replace(table.view, game=game, turn=None, sending=action, clock=clock)
        frames.add(table.text)
        assert "HIT" not in table.text and "short" not in table.text
    assert len(frames) > 1


def test_a_forced_rematch_waits_for_my_key():
    table = Tabletop(underground("vampire", health=2))
    table.play("move", "1")
    table.play("move", "8")
    assert [beat.prompt for beat in table.beats if beat.thrower == 0] == [
        "turn to the rematch",
        "throw the die",
    ]


@pytest.mark.parametrize("size", [SMALL, MEDIUM], ids=str)
def test_the_market_slides_down(size):
    table = Tabletop(drafting(), size=size)
    table.play("draft 1")
    columns = []
    for progress in (0.0, 0.3, 1.0):
        table.show(table.beats[0], progress)
        columns.append(sum(table.find("Coin Hoard")))
    assert columns[0] > columns[2] and columns == sorted(columns, reverse=True)


def test_the_meeple_walks():
    table = Tabletop(underground(), size=LARGE, depth=Depth.NONE)
    table.play("move")
    columns = []
    for progress in (0.0, 0.3, 1.0):
        table.show(table.beats[0], progress)
        columns.append(next(line for line in table.draw().lines()[6:] if "▀███▀" in line).index("▀███▀"))
    assert columns[0] < columns[1] < columns[2]


def test_the_score_is_counted_up_room_by_room_and_then_the_bonuses():
    table = Tabletop(underground(at=15, rival_at=15, gold=6), size=MEDIUM)
    table.play("move")
    table.play("move")
    totals = []
    for beat in table.presenter.finale(table.game, table.game.result):
        table.show(beat)
        banner = next(line for line in table.text.splitlines() if "● Ada" in line)
        totals.append(int(re.search(r"(\d+)◆", banner)[1]))
    assert totals == [*range(0, 76, 5), 81, 85, 85]


def test_a_death_is_shown_and_explained():
    table = Tabletop(underground("dragon"))
    table.play("move", "1")
    assert all(words in table.text for words in ("SLAIN", "Bo wins!", "Ada ran out of health in room 2"))


def test_a_resignation_is_shown_with_no_count():
    table = Tabletop(drafting())
    table.view = replace(table.view, turn=None, result=Result(1, (0, 0), "resign"))
    assert table.presenter.finale(table.game, table.view.result) == ()
    assert "Ada resigns. Bo wins." in table.text


@pytest.mark.parametrize(("reason", "words"), [("abandoned", "Ada's word alone"), ("resign", "Not signed")])
def test_an_ending_that_only_one_player_signed_is_marked_and_not_celebrated(reason, words):
    table = Tabletop(drafting(), size=MEDIUM, ascii=True)
    table.view = replace(table.view, turn=None, result=Result(0, (0, 0), reason), sealed=False)
    assert words in table.text and not re.search("You win|V I C T O R Y", table.text)


def test_a_rival_who_is_away_is_not_said_to_be_drafting():
    table = Tabletop(drafting(), seat=1)
    assert "Ada drafts" in table.text
    table.view = replace(table.view, away=True)
    assert "Ada drafts" not in table.text


def test_with_two_at_the_keyboard_nobody_is_you():
    table = Tabletop(drafting())
    table.view = replace(table.view, people=(0, 1))
    assert "Ada: Draft a tile" in table.text and "Ada  you" not in table.text


def test_every_place_that_the_lesson_points_at_is_marked():
    table = Tabletop(Race())
    table.play(None, *LESSON.set_up)
    for step in LESSON.steps:
        if step.exercise:
            assert {saying.place for saying in step.exercise.sayings} <= {None, *table.draw().places}
        table.play(step.action, *step.chance)
    assert {saying.place for saying in LESSON.closing} <= {None, *table.draw().places}


@pytest.mark.parametrize(
    ("tile", "named", "shown"),
    [
        ("dragon", "", "dragon"),
        ("new", "", "monster"),
        ("new", "vampire", "vampire"),
        ("dragon", "vampire", "vampire"),
        ("dragon", "kraken", "monster"),
        ("new", "daylight", "monster"),
        ("new", Race().cards.starter.id, "monster"),
    ],
)
def test_a_tile_shows_the_picture_that_it_names_or_else_its_kinds(tile, named, shown):
    assert picture_of(replace(Race().cards.tiles["dragon"], id=tile, picture=named)) == shown


def test_every_shipped_tile_has_a_picture():
    assert Race().cards.tiles.keys() <= PICTURES.keys()
    for rows in PICTURES.values():
        assert all(len(row) == ART_WIDTH and set(row) <= {".", *PIGMENTS} for row in rows)


@pytest.mark.parametrize("size", [NARROW, SMALL, (110, 40), MEDIUM], ids=str)
@pytest.mark.parametrize("slot", "123456")
def test_no_number_on_the_time_track_is_half_hidden(size, slot):
    game = drafting()
    game.players[0].time, game.players[1].time = 22, 24
    table = Tabletop(game, size=size)
    table.press(slot)
    track = next(line for line in table.text.splitlines() if "TIME" in line)
    assert all(21 <= int(number) <= 32 for number in re.findall(r"\d+", track)), track
    assert not re.search(r"\]\d|\d\[", track), track


def test_the_market_never_stands_between_a_question_and_its_choices():
    table = Tabletop(Race(), size=MEDIUM)
    for _ in steps(table, SEED):
        if table.view.turn and table.game.track_is_live:
            assert ("market" in table.draw().places) == (table.game.asking == "draft")


def test_the_room_that_a_rival_is_about_to_enter_is_called_the_next():
    assert "Next: Dragon, monster" in Tabletop(underground("dragon"), seat=None).text


def test_the_previewed_tile_is_not_taken_for_a_drafted_one():
    table = Tabletop(drafting())
    assert "if drafted" in table.text
    table.play("draft 6")
    assert "if drafted" not in table.text


def test_both_prizes_of_a_treasure_are_in_view_at_once():
    table = Tabletop(underground("coin-hoard"))
    table.play("move")
    assert table.find("Gain 2 gold")[1] == table.find("1 Grab")[1]
    assert table.find("Gain 6 gold")[1] == table.find("2 Stay")[1]


@pytest.mark.parametrize(("rouse", "action"), [(-5, "stay"), (1, "push")])
def test_enter_alone_never_stays_for_a_rematch_that_no_face_wins(rouse, action):
    game = underground("dragon", health=9)
    game.players[0].rooms[1] = game.players[0].rooms[1]._replace(rouse=rouse)
    table = Tabletop(game)
    table.play("move", "1")
    assert table.press("enter") == action


@pytest.mark.parametrize(("seat", "word"), [(0, "S L A I N"), (1, "V I C T O R Y"), (None, "S L A I N")])
def test_a_death_is_a_victory_on_the_winners_screen(seat, word):
    table = Tabletop(underground("dragon"), seat=seat, ascii=True)
    table.play("move", "1")
    assert re.findall("S L A I N|V I C T O R Y", table.text) == [word]


def test_the_track_names_a_bot_in_full():
    assert "then Normal Bot" in Tabletop(drafting(), ("Ada", "Normal Bot")).text


def test_two_ghosts_on_the_track_keep_their_owners_colours():
    game = drafting()
    for player in game.players:
        player.waits = 1
    row = Tabletop(game, size=(200, 60)).draw().row(1)
    assert {ink.split()[0] for character, _, ink in row if character != " "} == {"seat0", "seat1"}
