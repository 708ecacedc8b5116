import random

import pytest

from cli.words import teller_for
from cli.words.race.neighbours import bearings_on_draft
from engine import CHANCE
from engine.race import Race
from engine.race.room import Room
from tests.engine.race.positions import MARKET, drafting, play, positions, underground, with_tile
from tests.engine.race.wild_cards import wild_set

TELLER = teller_for(Race(), ["Ann", "Bo"])


def told(game, *actions):
    return [line for event in play(game, *actions) if (line := TELLER.tell(event, game))]


def everything_said(game, seed):
    rng = random.Random(seed)
    while game.actor is not None:
        if game.actor != CHANCE:
            yield TELLER.question(game)
            choice = TELLER.choice(game, rng.choice(game.legal()))
            yield from (f"{choice.label}.", choice.detail, choice.danger or "None.")
        yield from filter(None, (TELLER.tell(event, game) for event in game.apply(rng.choice(game.legal()))))
    yield from (*TELLER.board(game), *TELLER.score(game), *TELLER.ending(game))
    yield from (paragraph for passage in TELLER.rules(game) for paragraph in passage.paragraphs)


def test_whole_games_are_told_in_ascii_sentences():
    for seed in range(25):
        for line in everything_said(Race(), seed):
            assert line.isascii() and line[-1] in ".!?:" and not line[0].islower(), line


def test_any_card_set_can_be_told():
    for seed in range(8):
        assert all(line.isprintable() for line in everything_said(Race(wild_set(seed)), seed))


def test_a_draft_is_one_line_of_the_story():
    assert told(drafting(), "draft 5") == ["Ann drafts the Vampire for 5 time, and gains 1 gold and 1 mana."]


def test_a_death_is_explained():
    game = underground("dragon")
    assert told(game, "move", 7)[-3:] == [
        "Ann rolls 7 against 8: 1 short.",
        "Ann has only 1 health, too little to live through a miss.",
        "Ann is slain by the Dragon.",
    ]
    assert TELLER.ending(game)[0].startswith("Ann ran out of health in room 2, the Dragon.")


def test_an_offer_that_was_never_asked_says_why():
    assert "Ann cannot spare the 2 gold that the Toll Gate asks." in told(underground("toll-gate"), "move")


def test_the_ending_adds_up_the_score():
    game = underground(at=15, rival_at=15, health=2)
    play(game, "move", "move")
    assert TELLER.ending(game) == [
        "Ann has 79 points: 75 from rooms, 0 from gold and 4 for being first out.",
        "Bo has 78 points: 75 from rooms, 0 from gold and 3 as the daredevil.",
        "Ann wins, 79 to 78.",
    ]


def test_a_draft_says_where_you_land_and_who_acts_next():
    game = drafting("draft 2")
    assert TELLER.choice(game, "draft 2").detail.endswith("You land on 2, and you act again.")
    assert TELLER.choice(game, "draft 4").detail.endswith("pays 1 gold. You land on 4, and Ann acts next.")


def test_a_spell_gives_its_price_and_the_odds_that_it_buys():
    game = underground("vampire", spells=["fire-dart"])
    play(game, "move")
    assert TELLER.choice(game, "cast fire-dart").detail == (
        "Costs 1 of your 2 mana, once a turn: +2 to the roll. You then need 4+ on a D8 (63%)."
    )


@pytest.mark.parametrize(
    ("room", "position", "chance"),
    [
        ("vampire", {"health": 1}, 5 / 8),
        ("vampire", {"health": 2}, (5 / 8) ** 2),
        ("vampire", {"health": 3}, 0),
        ("vampire", {"spells": ["starter"]}, 4 / 8 * 5 / 8),
        ("vampire", {"spells": ["meteor"]}, 0),
        ("bridge-troll", {"gold": 2}, 2 / 8),
        ("spike-pit", {}, 4 / 8),
        ("toll-gate", {}, 0),
    ],
)
def test_the_chance_of_death_counts_rematches_offers_and_spells(room, position, chance):
    danger = TELLER.choice(underground(room, **position), "move").danger
    assert int(danger.partition("%")[0] or 0) == pytest.approx(100 * chance, abs=0.5)


def test_a_choice_that_can_kill_says_so_with_the_odds():
    game = underground("vampire", health=3)
    assert TELLER.choice(game, "move").danger == ""
    play(game, "move", 1)
    assert TELLER.choice(game, "stay").danger == "39% chance that the Vampire kills you."
    assert TELLER.choice(game, "push").danger == ""


def test_looking_at_choices_leaves_the_game_alone():
    for game in positions(Race(), seed=4):
        before = game.state()
        TELLER.choice(game, game.legal()[0])
        assert game.state() == before


def test_cards_are_looked_up_by_name_or_place():
    game = underground("dragon", spells=["haste"])
    assert TELLER.look_up(game, "SEERS sight")[0].startswith("Seer's Sight: 1 mana")
    assert TELLER.look_up(game, "haste")[0].endswith("You need 3 mana for Haste, and have 2.")
    assert TELLER.look_up(game, "room 2")[0].startswith("Ann's room 2: Dragon, monster, beaten by 8+")
    assert TELLER.look_up(game, "slot 9")[0].startswith("Name a tile or a spell")


def test_a_home_made_card_cannot_hide_behind_its_text():
    game = Race(with_tile(name="Picnic", text="Harmless.", enter=[{"do": "lose", "what": "health", "n": 9}]))
    assert TELLER.look_up(game, "picnic")[0].endswith('Lose 9 health. Its maker\'s note: "Harmless."')


def test_the_rules_list_every_card():
    game = Race()
    names = {line.partition(":")[0] for passage in TELLER.rules(game) for line in passage.paragraphs}
    assert {card.name for card in (*game.cards.tiles.values(), *game.cards.spells.values())} <= names


def test_a_hand_too_large_to_search_gives_the_chance_of_death_as_a_bound():
    spells = ["twist-fate", "fire-dart", "riposte", "giants-swing", "starter"]
    armed, unarmed = (underground("dragon", health=2, mana=3, spells=hand) for hand in (spells, []))
    bound, exact = (TELLER.choice(game, "move").danger for game in (armed, unarmed))
    assert bound.startswith("Up to ")
    assert 0 < int(bound.split()[2].rstrip("%")) <= int(exact.partition("%")[0])


def test_a_spell_that_adds_to_a_roll_says_how_much_on_its_button():
    game = underground("vampire", health=3, spells=["starter"])
    play(game, "move", 1)
    assert TELLER.choice(game, "cast starter plus").label == "Starter Spell: +1"


def after_rooms(*rooms, offered):
    game = drafting(market=(offered, *(tile for tile in MARKET if tile != offered))[:6])
    game.players[0].rooms = [Room(game.cards.tiles[tile]) for tile in rooms]
    return game


@pytest.mark.parametrize(
    ("rooms", "offered", "told"),
    [
        (["cave-in"], "lich", [("Your Cave-In would collapse it.", True)]),
        (["cave-in", "cave-rat"], "lich", []),
        (["minotaur"], "lich", [("Your Minotaur could collapse it.", True)]),
        (["powder-keg", "cave-rat"], "lich", [("Your Powder Keg could collapse it.", True)]),
        (["minotaur", "cave-in"], "lich", [("Your Cave-In could collapse it.", True)]),
        (["vampire"], "mirror-hall", [("It would double your Vampire.", False)]),
        (["alarm-gong"], "lich", [("Your Alarm Gong would make it 2 harder.", False)]),
        (["alarm-gong"], "moonwell", []),
        (["arena"], "moonwell", []),
        (
            ["turntable", "arena"],
            "lich",
            [
                ("Your Arena could double it and make it 1 harder.", False),
                ("Your Turntable could move it.", False),
            ],
        ),
        (["lich"], "pack-wolf", [("Beside your Lich, it would be 1 harder and be doubled.", False)]),
        (["moonwell"], "mimic", [("Beside your Moonwell, it could make you gain 8 gold.", False)]),
        (["acid-ooze"], "toll-gate", [("Beside it, your Acid Ooze could make you gain 7 gold.", False)]),
        (
            ["arena"],
            "wraith",
            [
                ("It would curse your Arena.", True),
                ("Your Arena would double it and make it 1 harder.", False),
            ],
        ),
        (
            ["gilded-door"],
            "wraith",
            [("It would curse your Gilded Door.", True), ("Your Gilded Door could double it.", False)],
        ),
    ],
)
def test_a_draft_says_what_the_tile_and_its_neighbours_would_do_to_each_other(rooms, offered, told):
    game = after_rooms(*rooms, offered=offered)
    assert [
        (b.sentence, b.costs_points) for b in bearings_on_draft(game.player.rooms, game.market[0])
    ] == told
    assert all(sentence in TELLER.choice(game, "draft 1").detail for sentence, _ in told)


@pytest.mark.parametrize(("rouse", "warning"), [(0, ""), (1, "No roll can win without a spell.")])
def test_staying_for_a_rematch_that_no_face_wins_is_warned_of(rouse, warning):
    game = underground("dragon", health=9)
    game.players[0].rooms[1] = game.players[0].rooms[1]._replace(rouse=rouse)
    play(game, "move", 1)
    assert (TELLER.choice(game, "stay").danger, TELLER.choice(game, "push").danger) == (warning, "")


def test_whoever_is_out_is_told_what_the_rival_needs():
    game = underground(at=15, rival_at=13, gold=2, health=2)
    game.players[1].rooms[14] = Room(game.cards.tiles["minotaur"])
    assert TELLER.rival_needs(game, 0) is None
    play(game, "move")
    assert TELLER.rival_needs(game, 0) == (
        "For now, Bo needs 82 to beat Ann, and has 83 if every fight is won: 1 to spare. "
        "Ann gains 1 a turn until the race ends. The daredevil's 3 count for Bo."
    )
    assert TELLER.rival_needs(game, 1) is None


@pytest.mark.parametrize(
    ("rooms", "actions", "odds"),
    [
        (["vampire"], ["move"], 3 / 8),
        (["pack-wolf"], ["move"], 4 / 8),
        (["spike-pit"], ["move"], 4 / 8),
        (["coin-hoard"], ["move"], None),
        (["vampire"], ["move", "cast fire-dart"], 5 / 8),
        (["vampire"], ["move", "roll", 1, "stay"], 3 / 8),
        (["vampire"], ["move", "roll", 1, "push"], None),
        (["bridge-troll"], ["move", "pay"], 6 / 8),
    ],
)
def test_a_choice_gives_the_odds_of_the_roll_that_it_leads_to(rooms, actions, odds):
    game = underground(*rooms, spells=["fire-dart"], gold=2, health=3)
    play(game, *actions[:-1])
    assert TELLER.choice(game, actions[-1]).odds == odds


def test_a_missing_room_is_told_by_its_distance_and_not_as_a_room_number():
    assert "The Alarm Gong finds nothing 2 rooms ahead." in told(underground("alarm-gong", at=13), "move")
