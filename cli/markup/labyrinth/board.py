"""The board of Labyrinth and of its duel."""

from cli.app.labyrinth.presenter import LabyrinthPresenter
from cli.app.labyrinth.scene import Scene
from cli.app.presenter import Offer, View
from cli.markup.board import Board, Staging, choices
from cli.markup.html import Html, classes, el, joined, picture
from cli.markup.labyrinth.cards import maze
from cli.markup.labyrinth.heroes import heroes
from cli.markup.labyrinth.lair import lair
from cli.markup.labyrinth.stage import action
from cli.words import Teller
from engine.labyrinth import Labyrinth


class LabyrinthBoard(Board[Labyrinth]):
    presenter: LabyrinthPresenter
    legend = (
        (picture("heart", "health"), "Strength, the white chips, wins fights"),
        (picture("diamond", "health"), "Money, the red chips, pays Gatekeepers"),
        (picture("club"), "Food, the black chips, becomes Strength"),
        (picture("spade"), "Dexterity, the blue chips, flees and searches"),
        (el("span", "sample"), "A gold border: a space in reach"),
        (picture("gatekeeper"), "A face card on top is a Gatekeeper, the way down"),
        (picture("crown"), "A face card beneath brings a Special"),
        (picture("rubble"), "Destroyed: nobody can enter"),
        (picture("rune", "spell"), "Runes: a bonus against the Dragon"),
        (picture("flame", "health"), "Burns. Two end your fight with the Dragon."),
        (picture("flag"), "In the duel, a banner and its worth. It counts double in the Great Hall."),
        (picture("danger", "deadly"), "This choice can kill, burn or trap you"),
    )

    def __init__(self, teller: Teller[Labyrinth]) -> None:
        self.presenter = LabyrinthPresenter(teller)

    def layout(self, view: View[Labyrinth]) -> str:
        return classes("labyrinth", duel=view.game.seats > 1)

    def draw(self, view: View[Labyrinth], staging: Staging) -> Html:
        scene = Scene(view, self.presenter)
        field = lair if view.game.at_dragon else maze
        return joined(choices(field(scene, staging), action(scene, staging)), heroes(scene, staging))

    def look(self, view: View[Labyrinth], at: str) -> None:
        selection = self.presenter.selection(view)
        match at.split():
            case ["amount", amount] if selection.amounts:
                selection.set_amount(int(amount))
            case [space] if space == selection.inspected:
                selection.stop_inspecting()
            case [space]:
                selection.inspect(space)

    def detail(self, view: View[Labyrinth], offer: Offer) -> str:
        choice = offer.choice
        if choice.action.startswith("fight") and int(offer.caption) > (sure := view.game.foe.sure_commitment):
            return f"{choice.label}, but {sure} is already certain. {choice.detail}"
        return f"{choice.label}. {choice.detail}"
