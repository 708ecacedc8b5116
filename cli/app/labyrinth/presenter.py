"""Labyrinth's beats, its choices, and what is selected among them."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from cli.app.labyrinth.beats import beats_of, finale
from cli.app.labyrinth.selection import Selection
from cli.app.presenter import Beat, Offer, Presenter, View, preselected
from cli.words import Choice, Teller
from cli.words.labyrinth.survey import describe_space
from engine import Result
from engine.bots.labyrinth.normal import usual_commitment
from engine.labyrinth import Labyrinth, Phase
from netplay.events import Stepped

_SERIES = {"fight": "Commit Strength", "eat": "Eat Food"}


class LabyrinthPresenter(Presenter[Labyrinth]):
    choice: Callable[[str], Choice]
    """Puts an action of the open question in words. A wager has many, so each waits until it is wanted."""

    def __init__(self, teller: Teller[Labyrinth]) -> None:
        super().__init__(teller)
        self._choosing, self._looking = Selection(), Selection()

    def selection(self, view: View[Labyrinth]) -> Selection:
        """While nobody here may choose, it is only a cursor."""
        return self._choosing if view.turn else self._looking

    def beats(self, step: Stepped) -> Sequence[Beat[Labyrinth]]:
        return list(beats_of(step, self.teller))

    def finale(self, game: Labyrinth, result: Result) -> Sequence[Beat[Labyrinth]]:
        return finale(game)

    def ask(self, game: Labyrinth) -> None:
        self._choosing, self._looking = _asking(game), Selection()
        self.choice = cache(partial(self.teller.choice, game))
        self.select(preselected(game))

    def offers(self, view: View[Labyrinth]) -> Sequence[Offer]:
        return [_offer(self.choice(action)) for action in view.turn.legal] if view.turn else ()

    def select(self, action: str) -> None:
        self._choosing.select(action)

    def selected(self, view: View[Labyrinth]) -> str | None:
        return self.selection(view).action

    def inspected(self, view: View[Labyrinth]) -> Sequence[str]:
        space = self.selection(view).inspected
        return [describe_space(view.game, view.names, space)] if space and not view.game.at_dragon else ()

    def stop_inspecting(self) -> bool:
        return self._looking.stop_inspecting() | self._choosing.stop_inspecting()


def _asking(game: Labyrinth) -> Selection:
    legal = game.legal()
    if game.phase is Phase.MEAL:
        return Selection(legal, "eat", range(1, game.hero.food + 1))
    if "fight 0" not in legal:
        return Selection(legal)
    wager = Selection(legal, "fight", range(game.hero.strength + 1))
    wager.set_amount(usual_commitment(game))
    return wager


def _offer(choice: Choice) -> Offer:
    verb, _, amount = choice.action.partition(" ")
    return Offer(choice, _SERIES[verb], amount) if verb in _SERIES else Offer(choice)
