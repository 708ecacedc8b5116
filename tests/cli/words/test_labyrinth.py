"""Unless a test says otherwise, each player has 10 Strength, 10 Money, 5 Food and 20 Dexterity."""

import random
import textwrap
from fractions import Fraction

import pytest

import engine
from cli.words import teller_for
from cli.words.grammar import percent
from tests.engine.labyrinth.positions import duel, play, solitaire

NAMES = ("Ada", "Bo")


def teller(game):
    return teller_for(game, NAMES[: game.seats])


def danger(game, action):
    return teller(game).choice(game, action).danger


def story(game, actions):
    return [line for event in play(game, actions) if (line := teller(game).tell(event, game))]


def test_a_lost_fight_is_told_from_the_card_to_the_cave_in():
    assert story(solitaire(), "go b1, 8S, 3D, fight 4, 1, 2") == [
        "Ada finds a Troll (8 of spades) at b1, guarding 3 Money.",
        "Ada commits 4 Strength (92% to win).",
        "Dice 1+2, plus 5 for level and Strength, make 8 against 8: a tie, which loses.",
        "The wound costs Ada 6 Strength, 2 Food and 1 Dexterity, as Strength has run out.",
        "The roof of b1 caves in.",
    ]


def test_a_commitment_shows_its_chance_and_its_stakes():
    game = solitaire(then="go b1, 8H, KD")
    choice = teller(game).choice(game, "fight 1")
    assert choice.label == "Fight with 1 Strength: 58% to win"
    assert (
        choice.detail
        == "2 dice + level 1 + 1 must beat 8. Win a Special and 8 points, or lose 9 Strength and the space."
    )
    assert not choice.danger


def test_only_what_is_certain_reads_as_certain():
    chances = (0, Fraction(1, 1296), Fraction(1295, 1296), 1)
    assert [percent(chance) for chance in chances] == ["0%", "under 1%", "over 99%", "100%"]


def test_a_fight_that_can_kill_says_so_with_the_odds():
    game = solitaire(food=0, strength=5, then="go b1, 8S, 3D")
    assert danger(game, "fight 1") == "Risk: 42% that you expire, with no Strength and no Food."
    assert danger(game, "fight 5") == "You expire, with no Strength and no Food."


def test_the_risk_of_fleeing_counts_the_safest_fight_if_caught():
    assert "4% that you expire" in danger(solitaire(food=0, strength=5, then="go b1, 8S, 3D"), "flee")


def test_an_escape_that_would_wall_you_in_says_so():
    game = solitaire("E .\n#", dexterity=5, then="go b1, 5S, 3D")
    assert danger(game, "flee") == "Risk: 50% that you are trapped, and lose."


def test_a_last_search_gives_the_chance_that_it_fails():
    assert "33% that you are trapped" in danger(solitaire("E #\n#", dexterity=5), "search")


def test_the_last_way_on_gives_the_chance_of_a_gatekeeper_too_dear():
    assert danger(solitaire("E .\n#", dexterity=0, money=0), "go b1").endswith("bars it (23%).")
    assert danger(solitaire("E .\n#"), "go b1") == ""


def test_the_last_hidden_space_is_called_a_dead_end():
    assert danger(solitaire("E .", rest="#"), "go b1").startswith("A dead end")


def test_a_weak_player_is_told_how_many_cards_could_kill():
    assert "23% of the cards" in danger(solitaire(strength=5, food=1), "go b1")


def test_the_dragon_warns_of_each_burn():
    assert "first burn" in danger(solitaire(dragon=True), "fight 0")
    assert "second burn, and lose" in danger(solitaire(dragon=True, burns=1), "fight 0")
    assert danger(solitaire(dragon=True, burns=1, strength=20), "fight 15") == ""


def test_a_pass_that_would_hand_over_the_duel_says_so():
    game = duel(dragon=True, then="fight 0, 1, 1, 1, 1, pass")
    assert danger(game, "pass") == "You end the duel as its loser."


@pytest.mark.parametrize(
    ("game", "why"),
    [
        (solitaire("E #\n#", dexterity=4), "a search costs 5 Dexterity, with 4 left"),
        (solitaire("E G9 G7", rest="#", money=6), "the cheapest Gatekeeper asks 7 Money, with 6 left"),
        (solitaire(rest="#"), "none held a Gatekeeper"),
        (solitaire(food=0, then="go b1, 3H, 4D, fight 10, 1, 1"), "no Strength, and no Food"),
        (solitaire(dragon=True, burns=1, then="fight 0, 1, 1, 1, 1"), "burnt by the first head"),
        (duel("a4", level=3, money=11, then="pass, pass, pass, pass"), "Ada wins on chips, 46 to 45"),
        (duel("a4", level=3, then="pass, pass, pass, pass"), "Bo wins for having moved second"),
    ],
)
def test_every_loss_is_explained(game, why):
    assert why in teller(game).ending(game)[0]


def test_a_space_can_be_looked_up_however_it_is_typed():
    game = solitaire("E G7", level=2)
    assert teller(game).look_up(game, " B1 ") == [
        "b1 holds a Gatekeeper (king of spades), who asks 14 Money."
    ]
    assert "a1 to e5" in teller(game).look_up(game, "z9")[0]


def test_the_duels_score_says_what_banners_would_add():
    game = duel(". . b6")
    assert teller(game).score(game)[1].endswith("Banners would add 12 if the level ended now.")


def test_a_score_of_nothing_lists_no_parts():
    game = solitaire()
    assert teller(game).score(game) == ["Ada has 0 points."]


@pytest.mark.parametrize(("name", "aim"), [("labyrinth", "pay a Gatekeeper"), ("duel", "More Glory wins")])
def test_a_game_opens_by_saying_what_it_is_for(name, aim):
    opening = story(engine.new(name), ", ".join("1" * 8))[-1]
    assert aim in opening
    assert len(textwrap.wrap(opening, 78)) <= 2, "the smallest window has two rows for the story"


def test_the_dragon_is_introduced_by_the_totals_to_beat():
    assert story(solitaire("E G2", level=3), "pay b1")[-1].endswith("beat 21, 24 and 27.")


def test_every_part_of_a_total_is_named():
    game = solitaire(dragon=True, runes=2)
    assert teller(game).choice(game, "fight 5").detail.startswith("4 dice + level 3 + 4 for Runes + 5 must")


def test_a_dear_gatekeeper_tells_of_a_cheaper_one_in_reach():
    game = solitaire("E G9 . G3\nG4")
    assert "The one at a2 asks only 4." in teller(game).choice(game, "pay b1").detail
    assert "only" not in teller(game).choice(game, "pay a2").detail


@pytest.mark.parametrize(("name", "games"), [("labyrinth", 60), ("duel", 6)])
def test_random_games_are_told_in_whole_ascii_sentences_and_no_choice_loses_unannounced(name, games):
    rng = random.Random(1)
    for _ in range(games):
        game = engine.new(name)
        voice, chooser, warned = teller(game), None, False
        lines = [paragraph for passage in voice.rules(game) for paragraph in passage.paragraphs]
        while game.actor is not None:
            action = rng.choice(game.legal())
            if game.actor != engine.CHANCE:
                choice = voice.choice(game, action)
                chooser, warned = game.actor, bool(choice.danger)
                lines += [voice.question(game), choice.detail, *voice.board(game), *voice.score(game)]
            lines += filter(None, (voice.tell(event, game) for event in game.apply(action)))
        assert warned or game.result.winner == chooser
        assert [
            line for line in lines + voice.ending(game) if not line.isascii() or line[-1] not in ".!?"
        ] == []


@pytest.mark.parametrize(("drawing", "is_told"), [(". .\n. a2", True), (". .\na2 a2\na2 E", False)])
def test_a_duellist_hears_of_the_three_banners_until_they_have_them(drawing, is_told):
    game = duel(drawing)
    detail = teller_for(game, ["Ada", "Bo"]).choice(game, "go b4").detail
    assert detail.endswith("It wants 3 banners; you have 1." if is_told else "the way down.")


def test_only_a_meal_of_all_the_food_carries_a_caution():
    game = solitaire(then="go b1, 3H, 4D, fight 10, 1, 1")
    details = [teller_for(game, ["Ada"]).choice(game, meal).detail for meal in ("eat 4", "eat 5")]
    assert ["fatal" in detail for detail in details] == [False, True]
