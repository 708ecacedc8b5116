"""Every screen of whole games, at each size that must be readable, and the narrow layout's own ways."""

from dataclasses import replace

import pytest

import engine
from cli.screen.draw.canvas import Canvas
from cli.screen.draw.theme import Depth
from cli.words import UNSIGNED, ending
from engine.labyrinth.grid import SPACES
from tests.cli.screen.harness import Tabletop
from tests.cli.screen.labyrinth.test_board import CONTESTED, SCENES
from tests.engine.bots.matches import steps_of
from tests.engine.labyrinth.positions import duel, solitaire
from tests.marks import slow


class Narrow(Tabletop):
    """The board alone, in a region of `size`."""

    def __init__(self, game, size=(44, 20), **setting):
        super().__init__(game, size=size, **setting)

    def draw(self):
        canvas = Canvas(*self.size, ascii=self.ascii, colour=self.theme.depth is not Depth.NONE)
        self.board.draw(canvas.region, self.view)
        return canvas

    def tap(self, space):
        (place,) = self.draw().places[space]
        return self.click((place.left + 2, place.top + 1))


class AboveThePrompt(Narrow):
    """The seven rows of the prompt fall off the canvas."""

    def draw(self):
        canvas = Canvas(*self.size, colour=False)
        self.board.draw(canvas.region.row(0, canvas.height + 7), self.view)
        return canvas


TABLES = {
    "80x24": lambda game: Tabletop(game, size=(80, 24)),
    "120x30": lambda game: Tabletop(game, size=(120, 30)),
    "narrow": Narrow,
}
TIGHT_SPOTS = [
    solitaire("E .\n#", strength=1, food=0, money=0, dexterity=0),
    solitaire("E #\n#", dexterity=5, level=1),
    solitaire("E .\n#", level=3, strength=3, food=1, dexterity=15, then="go b1, 10D, 9S"),
    solitaire(dragon=True, strength=9, food=3, runes=3, as_written=True),
    duel(CONTESTED, level=3, strength=2, food=0),
    duel(CONTESTED, level=3, strength=120, dexterity=100, then="raid c2"),
    duel(dragon=True, strength=9, food=3, runes=3, burns=1, then="fight 1, 6, 6, 6, 6, pass"),
    duel(". .\na2 a2 b10\na2 E", level=2, money=30, then="go b4, KH, 10D"),
]


def prose(table):
    """The words beside the maze, or below it, as one line."""
    canvas = table.draw()
    left = canvas.places["chips"][0].left
    return " ".join(" ".join("".join(row[left:]) for row in canvas.characters).split())


def assert_every_choice_is_whole(table):
    legal = table.game.legal()
    for action in {*legal[:: 1 + len(legal) // 5], *legal[-2:]}:
        table.presenter.select(action)
        choice, words = table.presenter.teller.choice(table.game, action), prose(table)
        # A fight's sum may give way, since the slider's odds and the stage say the same.
        detail = choice.detail.partition(". ")[2] if action.startswith("fight") else choice.detail
        assert "…" not in words
        assert choice.danger in words and detail in words, table.text


@pytest.mark.parametrize("size", TABLES)
@pytest.mark.parametrize("game", TIGHT_SPOTS)
def test_the_longest_warnings_are_read_in_full(game, size):
    assert_every_choice_is_whole(TABLES[size](game))


@pytest.mark.parametrize("size", TABLES)
@pytest.mark.parametrize(("name", "seed"), [slow("labyrinth", 2), ("duel", 3)])
def test_nothing_is_cut_off_on_any_screen_of_a_whole_game(name, seed, size):
    table = TABLES[size](engine.new(name))
    for step in steps_of(engine.new(name), ("normal", "normal"), seed):
        if table.view.turn:
            assert_every_choice_is_whole(table)
        table.play(step.action, *step.chance)
        for beat in (*table.beats[::2], None):
            table.show(beat, 0.9) if beat else table.rest()
            assert "…" not in table.text, table.text


@pytest.mark.parametrize("size", TABLES)
@pytest.mark.parametrize(
    "game",
    [
        SCENES["victory"](),
        solitaire("E G9 G7", rest="#", money=6, earned={"monsters": 9, "gatekeepers": 100}),
        duel("a4", level=3, then="pass, pass, pass, pass"),
        duel(
            strength=1,
            food=0,
            earned=dict.fromkeys(("banners", "gatekeepers", "heads"), 15),
            then="go c3, 8S, 3D, fight 1, 1, 1",
        ),
    ],
)
def test_a_result_is_read_in_full(game, size):
    table = TABLES[size](game)
    assert " ".join(ending(table.presenter.teller, game, game.result)[: game.seats]) in prose(table)


@pytest.mark.parametrize("scene", ["opening", "fight", "duel", "dragon"])
def test_the_narrow_board_looks_as_it_did(scene):
    AboveThePrompt(SCENES[scene](), (48, 24), depth=Depth.NONE).assert_snapshot(f"labyrinth/{scene}-narrow")


@pytest.mark.parametrize("size", [(44, 25), (50, 31), (79, 40)])
def test_a_narrow_board_shows_every_space_and_both_players(size):
    table = Narrow(duel(CONTESTED), size)
    table.assert_sound()
    assert all(words in table.text for words in ("Ada you", "Bo", "0 +27", "4 +17", "fee 2", "e5"))
    assert all(rect.bottom - rect.top >= 3 for space in SPACES for rect in table.draw().places[space])
    assert "Pass" in table.text


@pytest.mark.parametrize(("space", "drawing"), [("b1", "E"), ("a5", "E\na3\na3\na3*")])
def test_a_stage_with_no_rows_of_its_own_keeps_off_the_encounter(space, drawing):
    table = Narrow(solitaire(drawing, then=f"go {space}, 8S, 3D"))
    (place,) = table.draw().places[space]
    assert "Troll: beat 8" in table.text
    assert "8♠" in table.text.splitlines()[place.top + 1][place.left : place.right]


@pytest.mark.parametrize("size", TABLES)
def test_a_game_as_written_says_so(size):
    assert "as written" in TABLES[size](solitaire(as_written=True)).text


def test_a_narrow_board_shows_the_dice_and_their_sum():
    table = Narrow(solitaire(dragon=True))
    table.play("fight 3", "6", "6", "6", "6")
    table.show(table.beats[2])
    assert "24 + 6 = 30 ✓ beats 21" in table.text


def test_a_tap_selects_a_space_in_reach_and_reads_any_other():
    table = Narrow(duel(CONTESTED))
    assert (table.tap("a4"), table.presenter.selected(table.view)) == (None, "go a4")
    assert (table.presenter.inspected(table.view), table.tap("a4")) == ((), "go a4")
    assert table.tap("d2") is None
    assert table.presenter.inspected(table.view) == [
        "d2 flies Bo's banner, worth 5, over a Wolf (5 of spades)."
    ]


def test_a_tap_on_the_stage_reads_its_cards_and_keeps_the_selection():
    table = Narrow(solitaire(then="go b1, 8S, 3D"))
    assert table.click("Troll") is None
    assert table.presenter.inspected(table.view) == ["b1 holds a Troll (8 of spades), guarding 3 Money."]
    assert table.presenter.selected(table.view) == "fight 4"


def test_each_choice_is_offered_with_its_odds_and_danger():
    table = Narrow(solitaire(strength=2, food=0, then="go b1, 8S, 3D"))
    *fights, flee = table.presenter.offers(table.view)
    assert [(offer.series, offer.caption) for offer in fights] == [("Commit Strength", n) for n in "012"]
    assert (fights[1].choice.odds, flee.choice.odds, flee.series) == (pytest.approx(7 / 12), 0.5, "")
    assert "expire" in fights[2].choice.danger


@pytest.mark.parametrize("game", TIGHT_SPOTS)
def test_the_offers_are_the_legal_actions(game):
    table = Narrow(game)
    offers = table.presenter.offers(table.view)
    assert tuple(offer.choice.action for offer in offers) == game.legal()


@pytest.mark.parametrize("size", TABLES)
def test_an_ending_that_both_did_not_sign_says_so_in_full(size):
    table = TABLES[size](duel("a4", level=3, then="pass, pass, pass, pass"))
    table.view = replace(table.view, sealed=False)
    assert UNSIGNED in prose(table)
