"""What is on Labyrinth's table at one moment."""

from collections.abc import Sequence

from cli.app.labyrinth.beats import Moment, deeds
from cli.app.labyrinth.pieces import Die, Highlight, Pawn, Place, pawn_of, place_of
from cli.app.labyrinth.presenter import LabyrinthPresenter
from cli.app.labyrinth.selection import space_of
from cli.app.presenter import View
from engine import Result
from engine.labyrinth import Labyrinth, Phase, events
from engine.labyrinth.grid import SPACES, Space, route
from engine.labyrinth.hero import Deed
from engine.labyrinth.phase import DICE


class Scene:
    def __init__(self, view: View[Labyrinth], presenter: LabyrinthPresenter) -> None:
        self.view, self.presenter, self.selection = view, presenter, presenter.selection(view)
        self.game, self.names = view.game, view.names
        self.moment: Moment = (view.beat and view.beat.moment) or Moment(view.game)
        self.is_rolling = bool(view.sending) and not view.beat and view.game.phase in DICE
        """A move has been made whose dice are not yet known."""

    @property
    def places(self) -> list[Place]:
        """Those that have been dealt so far."""
        is_dealing = isinstance(self.moment.event, events.LevelBegan) and self.game.level > 1
        dealt = SPACES[: 1 + int(self.view.progress * 1.5 * len(SPACES))] if is_dealing else SPACES
        lit, pawns = self._highlights(), self._pawns()
        return [place_of(self.game, at, lit.get(at, Highlight.PLAIN), pawns.get(at)) for at in dealt]

    def _highlights(self) -> dict[Space, Highlight]:
        view, cursor, lit = self.view, self.selection.cursor, {}
        if not view.beat and not view.result:
            lit = {space: Highlight.IN_REACH for action in view.game.legal() if (space := space_of(action))}
        if view.game.target:
            lit[view.game.target] = Highlight.CONTESTED
        if cursor and not view.beat:
            lit[cursor] = Highlight.INSPECTED if self.selection.inspected else Highlight.CHOSEN
        return lit

    def _pawns(self) -> dict[Space, Pawn]:
        game, spaces = self.game, [hero.space for hero in self.game.heroes]
        if game.target and game.target != game.hero.space:
            spaces[game.turn] = self._on_the_way()
        return {space: pawn_of(game, seat) for seat, space in enumerate(spaces)}

    def _on_the_way(self) -> Space:
        """The pawn walks up to the door, waits there, and walks home if it does not get in."""
        game = self.game
        walk = route(game.hero.space, game.target, game.maze.held[game.turn])[:-1]
        steps = min(len(walk) - 1, int(self.view.progress * len(walk)))
        match self.moment.event:
            case events.Approached():
                return walk[steps]
            case events.Destroyed() | events.Left():
                return walk[-1 - steps]
        return walk[-1]

    @property
    def focus(self) -> Space:
        """The space whose cards matter now."""
        if self.view.beat or self.view.sending:
            return self.game.target
        return self.selection.cursor or self.game.target or self.game.hero.space

    @property
    def dice(self) -> list[Die]:
        faces: Sequence[int | None] = ()
        match self.moment.rolls[-1:]:
            case [events.Fought() | events.ChipsRolled() as roll]:
                faces = roll.dice
            case [
                events.SpecialRolled(special=face) | events.FleeRolled(die=face) | events.Searched(die=face)
            ]:
                faces = [int(face)]
            case _ if self.is_rolling:
                faces = [None] * (self.game.foe.dice if self.game.phase is Phase.FIGHT_DIE else 1)
        return [Die(n, face) for n, face in enumerate(faces)]

    def counting(self, start: int, end: int) -> int:
        """A number on its way from start to end. It gets there before the beat is over."""
        return start + round((end - start) * min(1.0, self.view.progress * 1.6))

    @property
    def tally(self) -> dict[Deed, list[int]]:
        """Each seat's points for each deed, as far as the final count has come."""
        counted = deeds(self.game)[: self.moment.tallied]
        counts = {deed: [hero.earned.get(deed, 0) for hero in self.game.heroes] for deed in counted}
        if self.view.beat and counted:
            counts[counted[-1]] = [self.counting(0, points) for points in counts[counted[-1]]]
        return counts

    def headline(self, result: Result) -> str:
        view = self.view
        if result.reason == "abandoned":
            return "the end"  # only the claimant says who won
        if result.winner is None:
            return result.reason if view.game.result else "the end"
        if view.game.seats > 1 and (view.seat is None or len(view.people) > 1):
            return "glory"
        return "victory" if result.winner == (view.seat or 0) else "defeat"
