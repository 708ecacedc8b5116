"""Unless a test says otherwise, each player has 10 Strength, 10 Money, 5 Food and 20 Dexterity."""

import random
from dataclasses import replace

import pytest

import engine
from cli.screen.draw.text import width
from cli.screen.draw.theme import Depth
from cli.screen.labyrinth.art import bestiary
from cli.screen.labyrinth.panels.stage import figure_at
from cli.sound import Cue
from cli.words import story
from tests.cli.screen.harness import Tabletop
from tests.engine.bots.matches import steps_of
from tests.engine.labyrinth.positions import duel, solitaire

EXPLORED = """
    E  a3 a7*
    #  G7 a10
"""
CONTESTED = """
    .  .   .   . .
    a4 G2  b6  b5* .
    a5 E   a9* E .
"""
SCENES = {
    "opening": lambda: solitaire(EXPLORED),
    "fight": lambda: solitaire(EXPLORED, food=0, level=2, then="go d1, 10C, QH"),
    "duel": lambda: duel(CONTESTED),
    "dragon": lambda: solitaire(dragon=True, felled=1, runes=1, burns=1),
    "victory": lambda: solitaire(dragon=True, felled=2, then="fight 9, 6, 6, 6, 6"),
    "trapped": lambda: solitaire("E G9\n#", money=3, dexterity=4),
}


def frames(table):
    for beat in table.beats:
        for progress in (0, 0.3, 1):
            table.show(beat, progress)
            yield beat
    table.rest()


def meeple_space(table):
    canvas = table.draw()
    (space,) = (
        name
        for name, (place, *_) in canvas.places.items()
        if len(name) == 2 and "@" in canvas.lines()[place.top + 1][place.left : place.right]
    )
    return space


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize("size", [(80, 23), (120, 40)], ids=["small", "large"])
def test_the_table_looks_as_it_did(scene, size):
    table = Tabletop(SCENES[scene](), size=size, depth=Depth.NONE)
    table.assert_snapshot(f"labyrinth/{scene}-{size[0]}x{size[1]}")


@pytest.mark.parametrize("scene", SCENES)
def test_ascii_is_all_ascii_with_no_symbol_lost(scene):
    table = Tabletop(SCENES[scene](), size=(200, 55), ascii=True)
    assert table.text.isascii()
    assert table.text.count("?") == Tabletop(SCENES[scene](), size=(200, 55)).text.count("?")


def test_spaces_in_reach_are_told_by_gold_and_by_shape():
    table = Tabletop(solitaire())
    assert "legal" in table.style_at("┏")
    assert (table.text.count("┏"), table.text.count("╔")) == (1, 1)


def test_the_duel_shows_banners_the_great_hall_and_the_glory_to_come():
    text = Tabletop(duel(CONTESTED)).text
    assert all(words in text for words in ("⚑18", "⚐ 12", "Glory 0 +27", "Glory 4 +17"))
    assert text.count("×2") == 3, "a banner's worth is doubled already"


def test_in_the_smallest_window_a_banner_hides_its_spent_cards_and_pointing_at_it_reads_them():
    table = Tabletop(duel(CONTESTED))
    assert "9♦" not in table.text
    table.click("⚑ 4")
    assert "9♦" in table.text


@pytest.mark.parametrize("size", [(80, 23), (120, 40), (200, 55)])
def test_runes_and_burns_are_named_in_words(size):
    assert "1 Rune, 1/2 burns" in Tabletop(SCENES["dragon"](), size=size).text


@pytest.mark.parametrize("dark", [True, False])
def test_the_great_hall_keeps_a_colour_of_its_own_among_256(dark):
    theme = Tabletop(duel(), dark=dark, depth=Depth.INDEXED).theme
    red, green, blue = bytes.fromhex(theme.paint("back.hall").background[1:])
    assert red == blue > green


@pytest.mark.parametrize("dark", [True, False])
def test_each_duellists_floor_differs_from_the_backs_of_cards_among_256_colours(dark):
    theme = Tabletop(duel(), dark=dark, depth=Depth.INDEXED).theme
    papers = ("floor.seat0", "floor.seat1", "back", "back.lit", "back.hall")
    assert len({theme.paint(paper).background for paper in papers}) == len(papers)


def test_a_narrow_duel_shows_only_the_tokens_that_are_held():
    text = Tabletop(duel(CONTESTED, runes=2)).text
    assert (text.count("Ψ"), text.count("Ψ 2"), text.count("♨")) == (1, 1, 0)


@pytest.mark.parametrize("size", [(80, 23), (200, 55)])
def test_a_duellist_is_told_which_player_they_are(size):
    table = Tabletop(duel(CONTESTED), seat=1, size=size)
    assert ("Bo you" in table.text, "Ada you" in table.text) == (True, False)
    table.view = replace(table.view, people=(0, 1))
    assert "Bo you" not in table.text


def test_a_doorway_joins_only_the_spaces_that_one_player_has_cleared():
    canvas = Tabletop(duel(CONTESTED), size=(120, 40)).draw()

    def right_wall(space):
        (place,) = canvas.places[space]
        return canvas.characters[(place.top + place.bottom) // 2][place.right - 1]

    assert [right_wall(space) for space in ("a3", "b3", "c3", "a2")] == [" ", " ", "│", "│"]


@pytest.mark.parametrize(
    ("space", "figure"),
    [
        ("d1", bestiary.MONSTERS[10]),
        ("b1", bestiary.BONES),
        ("b2", bestiary.GATE),
        ("a2", bestiary.RUBBLE),
        ("e5", bestiary.DARKNESS),
    ],
)
def test_the_stage_shows_what_a_space_holds(space, figure):
    assert figure_at(SCENES["fight"](), space) == figure


@pytest.mark.parametrize("size", [(80, 23), (100, 30), (120, 40), (200, 55)])
def test_the_monster_is_painted_in_every_window(size):
    inks = Tabletop(solitaire(then="go b1, 7S, 3D"), size=size).draw().inks
    assert any("paint.ice" in ink for row in inks for ink in row)


def test_a_lost_solitaire_shows_a_grave_and_says_what_would_have_helped():
    text = Tabletop(SCENES["trapped"](), ascii=True).text
    assert ("RIP" in text, "@" in text) == (True, False)
    assert "Next time, keep some Dexterity" in text


def test_only_the_duellist_who_expired_has_a_grave():
    game = duel(strength=1, food=0, then="go c3, 8S, 3D, fight 1, 1, 1")
    assert Tabletop(game, ascii=True).text.count("RIP") == 1


def test_a_crowded_explanation_loses_whole_sentences_and_keeps_the_stakes():
    table = Tabletop(solitaire(level=3, strength=2, food=1, then="go b1, 8S, 3C"))
    table.press("end")
    side = " ".join(line[46:].strip() for line in table.text.splitlines())
    assert "Win 3 Food and 24 points, or lose 1 Food, 1 Dexterity and the space." in side


def test_cards_that_are_done_with_fade_and_a_gatekeeper_does_not():
    table = Tabletop(solitaire(EXPLORED))
    assert "face.spent" in table.style_at("3♠")
    assert "face" in table.style_at("K♠")


@pytest.mark.parametrize(
    ("game", "captions"),
    [
        (duel(CONTESTED, then="raid c2"), ("Orc: beat 6", "a banner of 12")),
        (duel(". .\n. b9", then="raid b2"), ("Basilisk: beat 9", "a banner of 9")),
        (solitaire("E a7* #\n# #"), ("Wraith: beaten", "taken")),
    ],
    ids=["raid", "raid on a surprise", "cleared"],
)
def test_the_stage_promises_no_treasure_that_is_gone(game, captions):
    text = Tabletop(game).text
    assert all(caption in text for caption in captions)
    assert "9 Money" not in text


@pytest.mark.parametrize("game", [solitaire("E #\n#"), solitaire(then="go b1, 8S, 3D, flee, 1")])
def test_no_heading_is_cut_short_in_the_smallest_window(game):
    assert "…" not in Tabletop(game).text


def test_the_chart_of_the_odds_stops_where_the_win_is_certain():
    assert "6 is certain" in Tabletop(solitaire(strength=40, then="go b1, 8S, 3D"), size=(120, 40)).text


@pytest.mark.parametrize(("strength", "best"), [(40, "100% with 6"), (2, "72% with 2")])
def test_an_onlooker_sees_the_odds_that_the_fighter_can_buy(strength, best):
    text = Tabletop(duel(strength=strength, then="go c3, 8S, 3D"), seat=1).text
    assert "42% with 0" in text
    assert best in text


def test_a_rival_who_is_away_is_not_said_to_be_choosing():
    table = Tabletop(duel(), seat=1)
    assert "Ada is choosing" in table.text
    table.view = replace(table.view, away=True)
    assert "choosing" not in table.text


def test_a_claimed_match_is_not_called_a_victory():
    table = Tabletop(duel(CONTESTED), ascii=True)
    table.view = replace(table.view, turn=None, result=engine.Result(0, (0, 4), "abandoned"))
    assert "T H E   E N D" in table.text.upper()


def test_a_duel_won_against_the_glory_says_why():
    table = Tabletop(duel(strength=1, food=0, then="go c3, 8S, 3D, fight 1, 1, 1"), size=(200, 55))
    assert "whatever the Glory" in " ".join(table.text.split())


def test_the_longest_danger_is_read_in_full_in_the_smallest_window():
    table = Tabletop(solitaire("E .\n#", strength=1, food=0, money=0, dexterity=0))
    side = " ".join(line[46:].strip() for line in table.text.splitlines())
    assert table.presenter.teller.choice(table.game, "go b1").danger in side


@pytest.mark.parametrize("name", ["李雷" * 12, "A<3 & B", "\x1b[2Jx", "W" * 40])
def test_no_name_pushes_the_score_out_of_its_place(name):
    table = Tabletop(duel(CONTESTED), names=(name, "Bo"))
    assert table.find("+27")[0] == table.find("+17")[0]
    assert all(line.isprintable() and width(line) <= 80 for line in table.text.splitlines())


def test_the_meeple_walks_to_the_door_step_by_step_and_falls_back_if_it_flees():
    table = Tabletop(solitaire("E a3 a4 a5*"), ascii=True)
    table.play("go a2", "9H", "3D")
    walk = []
    for progress in (0, 0.25, 0.5, 0.75):
        table.show(table.beats[0], progress)
        walk.append(meeple_space(table))
    assert walk == ["d1", "c1", "b1", "a1"]
    table.play("flee", "6")
    assert meeple_space(table) == "d1"


def test_a_tumbling_die_gives_nothing_away():
    table = Tabletop(solitaire(then="go b1, 8S, 3D"))
    table.play("fight 1", "6", "6")
    (tumble,) = (beat for beat in table.beats if beat.cue is Cue.DICE)
    table.show(tumble, 0.5)
    assert "The dice need 7+" in table.text
    assert (tumble.cue, tumble.lines, tumble.game.hero.money) == (Cue.DICE, (), 10)


def test_a_die_that_no_choice_throws_waits_for_its_thrower():
    table = Tabletop(duel(then="pass"), seat=1)
    table.play("go c3", "4H", "4D", "6")
    assert [beat.thrower for beat in table.beats if beat.cue is Cue.DICE] == [1]


def test_the_opening_rolls_are_seen():
    table = Tabletop(engine.new("labyrinth"))
    table.play(None, *"12345612")
    table.show(table.beats[-1])
    assert "[1][2][3] + 5 = 11" in table.text
    assert "[6][1][2] +25 = 34" in table.text


def in_flight(table, action, clock=0.0):
    _, game = table.game.anticipate(action)
    table.view = replace(table.view, game=game, turn=None, sending=action, clock=clock)
    return table.text


@pytest.mark.parametrize(("action", "aim"), [("fight 1", "The dice need 7+"), ("flee", "An escape needs 4+")])
def test_dice_tumble_while_a_move_is_in_flight(action, aim):
    table = Tabletop(duel(then="go c3, 8S, 3D"))
    seen = [in_flight(table, action, clock) for clock in (10.0, 10.1, 10.2)]
    assert seen[0] != seen[1] != seen[2]
    assert aim in seen[0]


def test_the_meeple_waits_at_the_door_while_the_cards_are_not_yet_known():
    table = Tabletop(solitaire("E a3 a4 a5*"), ascii=True)
    assert "Turning the cards" in in_flight(table, "go a2")
    assert meeple_space(table) == "a1"


def test_the_price_of_a_flight_stays_paid_while_its_die_tumbles():
    table = Tabletop(solitaire(then="go b1, 8S, 3D"))
    table.play("flee", "6")
    assert {beat.game.hero.dexterity for beat in table.beats} == {15}


@pytest.mark.parametrize("name", ["labyrinth", "duel"])
def test_the_beats_before_any_chance_are_the_first_of_the_whole_step(name):
    def summary(beats):
        return [(beat.game.state(), beat.lines, beat.seconds, beat.moment.event) for beat in beats]

    board = Tabletop(engine.new(name)).board
    for step in steps_of(engine.new(name), ("normal", "easy"), seed=2)[1:-1]:
        events, after = step.before.anticipate(step.action)
        early = summary(board.presenter.beats(replace(step, chance=(), events=tuple(events), after=after)))
        assert early == summary(board.presenter.beats(step))[: len(early)]


def test_a_burnt_duellist_sees_what_the_rival_needs():
    assert "Bo is ahead of Ada" in Tabletop(duel(dragon=True, burns=2)).text


def test_the_score_counts_up_to_the_result():
    table = Tabletop(SCENES["victory"]())
    table.beats = table.presenter.finale(table.game, table.game.result)
    totals = [int(table.text.rpartition("Score")[2].split()[0]) for _ in frames(table)]
    assert totals == sorted(totals)
    assert (totals[0], totals[-1]) == (0, table.game.result.scores[0])


def test_a_resigned_game_shows_its_score_so_far():
    table = Tabletop(duel(CONTESTED))
    table.view = replace(table.view, turn=None, result=engine.Result(1, (0, 4), "resign"))
    assert "D E F E A T" in table.text
    assert "Ada resigns" in table.text


@pytest.mark.parametrize(
    ("name", "size", "seed"),
    [("labyrinth", (200, 55), 3), ("labyrinth", (100, 30), 4), ("duel", (80, 23), 5)],
)
def test_every_beat_of_a_whole_game_draws_and_together_they_tell_its_story(name, size, seed):
    table, rng = Tabletop(engine.new(name), size=size), random.Random(seed)
    action = None
    while True:
        step = table.play(action)
        table.assert_sound()
        assert [line for beat in table.beats for line in beat.lines] == story(table.presenter.teller, step)
        for beat in table.beats:
            table.show(beat, rng.random())
            table.assert_sound()
        if table.game.result:
            break
        action = rng.choice(table.game.legal())
