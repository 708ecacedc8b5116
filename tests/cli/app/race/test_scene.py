from cli.app.presenter import View
from cli.app.race.presenter import RacePresenter
from cli.app.race.scene import Scene
from cli.words import teller_for
from netplay.events import TurnCame
from tests.engine.race.positions import drafting, underground

NAMES = ("Ada", "Bo")


def asked(game):
    presenter = RacePresenter(teller_for(game, NAMES))
    presenter.ask(game)
    return presenter, View(game, NAMES, 0, (0,), TurnCame(1, 0, tuple(game.legal()), game))


def test_a_tile_keeps_its_key_from_the_market_to_its_room_and_as_the_market_slides():
    game = drafting()
    presenter, view = asked(game)
    before = [card.key for card in Scene(view, presenter).market]
    game.apply("draft 3")
    after = Scene(View(game, NAMES), presenter)
    assert [card.key for card in after.dungeon(after.near)] == [before.pop(2)]
    assert [card.key for card in after.market] == before


def test_the_selected_tile_is_previewed_in_the_next_room_and_on_the_track():
    presenter, view = asked(drafting())
    presenter.select("draft 5")
    scene = Scene(view, presenter)
    (preview,), (chosen,) = scene.dungeon(scene.near), [card for card in scene.market if card.is_pointed_at]
    assert (preview.is_preview, preview.room, chosen.number, scene.landing) == (True, chosen.room, 5, 5)
    keys = [piece.key for piece in (preview, *scene.market, *map(scene.pawn, view.game.players))]
    assert len(set(keys)) == len(keys)


def test_a_second_pick_confirms_unless_the_choice_is_barred():
    presenter, view = asked(underground(spells=["haste"]))
    (barred,) = (offer.choice.action for offer in presenter.offers(view) if offer.barred)
    picks = [presenter.pick(action) for action in (barred, barred, "move", "move")]
    assert picks == [None, None, None, "move"]
