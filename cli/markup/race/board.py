"""The race's board."""

from cli.app.presenter import Offer, View
from cli.app.race.presenter import RacePresenter, Spot, bearings
from cli.app.race.scene import Scene
from cli.markup.board import Board, Staging, choices, meeple
from cli.markup.html import Html, classes, el, joined, picture
from cli.markup.race import stage
from cli.markup.race.cards import DOUBLED, sign
from cli.markup.race.dungeon import side
from cli.words import Teller
from cli.words.race.cards import tile_text
from cli.words.race.drafts import draft_preview
from engine.race import Race
from engine.race.market import SLOT_OF


class RaceBoard(Board[Race]):
    presenter: RacePresenter
    legend = (
        (sign("health"), "Health. At 0 you lose."),
        (sign("mana"), "Mana, which pays for spells"),
        (sign("gold"), "Gold: 1 point each"),
        (sign("spell"), "A spell"),
        (sign("moon"), "A moon: any gift you like"),
        (picture("hourglass"), "Time. Whoever has spent less goes next."),
        (el("b", "points", el("span", "", 5)), "A room's points, if you win every fight"),
        (joined(picture("monster"), "6+"), "A monster, and the roll that beats it"),
        (sign("treasure"), "A treasure"),
        (sign("trap"), "A trap"),
        (sign("room"), "A strange room"),
        (el("b", "badge", DOUBLED), "Doubled"),
        (el("b", "badge bad", "-3"), "Cursed: 3 points less"),
        (el("b", "badge coming", DOUBLED), "In outline: what a neighbour has yet to do to this room"),
        (el("b", "badge coming bad", "ruin"), "A neighbour may collapse this room"),
        (picture("rubble"), "Collapsed: no points"),
        (el("b", "", "½"), "Pushed past: half points"),
        (meeple(0, staying=True), "Staying: a wait or a rematch"),
        (picture("danger", "deadly"), "This choice can kill you"),
    )

    def __init__(self, teller: Teller[Race]) -> None:
        self.presenter = RacePresenter(teller)

    def layout(self, view: View[Race]) -> str:
        """Where one dungeon fits, it is mine, or that of whoever acts if I have no one seat."""
        follows = len(view.people) != 1 and view.game.player.seat != (view.seat or 0)
        return classes(
            "race", "far-open" if follows else "", drafting=view.game.track_is_live and not view.result
        )

    def draw(self, view: View[Race], staging: Staging) -> Html:
        scene = Scene(view, self.presenter)
        sides = (side(scene, player, staging) for player in (scene.near, scene.far))
        return joined(choices(stage.action(scene, staging)), stage.track(scene, staging), sides)

    def look(self, view: View[Race], at: str) -> None:
        match at.split():
            case ["room" | "market" | "spell" as zone, seat, n]:
                spot = Spot(zone, int(seat), int(n))
                self.presenter.look_at(None if spot == self.presenter.spot(view) else spot)

    def detail(self, view: View[Race], offer: Offer) -> str:
        if not (slot := SLOT_OF.get(offer.choice.action)):
            return offer.choice.detail
        game, tile = view.game, view.game.market[slot - 1]
        neighbours = (bearing.sentence for bearing in bearings(game, slot))
        return " ".join(
            [f"{tile.name}: {tile_text(tile)}", *neighbours, draft_preview(game, slot, view.names)[-1]]
        )
