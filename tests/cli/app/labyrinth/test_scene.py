from cli.app.labyrinth.pieces import Highlight
from cli.app.labyrinth.presenter import LabyrinthPresenter
from cli.app.labyrinth.scene import Scene
from cli.app.presenter import View
from cli.words import teller_for
from netplay.events import TurnCame
from tests.engine.labyrinth.positions import solitaire

NAMES = ("Ada",)


def at_rest(game, **more):
    return Scene(View(game, NAMES, **more), LabyrinthPresenter(teller_for(game, NAMES)))


def test_what_is_in_reach_is_lit_and_what_is_selected_stands_out():
    game = solitaire()
    presenter = LabyrinthPresenter(teller_for(game, NAMES))
    presenter.ask(game)
    presenter.select("go b1")
    scene = Scene(View(game, NAMES, 0, (0,), TurnCame(1, 0, tuple(game.legal()), game)), presenter)
    lit = {place.space: place.highlight for place in scene.places if place.highlight is not Highlight.PLAIN}
    assert lit == {"b1": Highlight.CHOSEN, "a2": Highlight.IN_REACH}


def test_the_cards_and_the_pawn_keep_their_keys_when_a_space_is_turned_and_entered():
    before, after = (
        at_rest(solitaire()).places,
        at_rest(solitaire(then="go b1, 8S, 3D, fight 3, 6, 6")).places,
    )
    assert [place.key for place in before] == [place.key for place in after]
    pawns = [{place.pawn.key: place.space for place in places if place.pawn} for places in (before, after)]
    assert pawns == [{"pawn 0": "a1"}, {"pawn 0": "b1"}]


def test_the_dice_of_a_move_on_its_way_are_out_and_have_no_faces():
    scene = at_rest(solitaire(then="go b1, 8S, 3D, fight 3"), sending="fight 3")
    assert [(die.key, die.face) for die in scene.dice] == [("die 0", None), ("die 1", None)]
