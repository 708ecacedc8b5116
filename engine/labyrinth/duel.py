"""Labyrinth for two, who share one maze, raid each other's banners and compete for Glory."""

from typing import ClassVar

from engine.game import Data, checked_seat
from engine.labyrinth import fights
from engine.labyrinth.actions import Actions, at_spaces
from engine.labyrinth.difficulty import DUEL
from engine.labyrinth.events import Passed, Raided
from engine.labyrinth.game import FORCED, Labyrinth, Rule
from engine.labyrinth.grid import BIT, Space, spaces_in
from engine.labyrinth.hero import Deed, Hero
from engine.labyrinth.maze import Maze
from engine.labyrinth.odds import Foe
from engine.labyrinth.phase import Phase
from engine.labyrinth.position import Position
from engine.labyrinth.turns import descend, end_turn

GREAT_HALL = "c"
HEAD_START = 4
HEAD_GLORY = 15


def _raids(game: Position) -> Actions:
    if game.hero.dexterity < game.effort:
        return ()
    rival = 1 - game.turn
    unguarded = game.maze.banners(rival) & ~BIT[game.heroes[rival].space]
    return at_spaces("raid", unguarded & game.maze.reach(game.turn))


def _raid(game: Position, space: Space) -> Phase:
    game.approach(space)
    game.hero.dexterity -= game.effort
    game.report(Raided(game.turn, space, game.pile.monster, game.effort))
    return fights.meet(game, Phase.FORCED_FIGHT)


def banner_worth(maze: Maze, space: Space) -> int:
    number = maze.piles[space].monster.number
    return 2 * number if space.startswith(GREAT_HALL) else number


def banner_glory(maze: Maze, seat: int) -> int:
    """What that seat would earn if the level ended now."""
    return sum(banner_worth(maze, space) for space in spaces_in(maze.banners(seat)))


def _pass(game: Position, manner: str) -> Phase:
    game.passes += 1
    game.report(Passed(game.turn, game.passes, is_forced=manner == FORCED))
    if game.passes < game.seats:
        return end_turn(game)
    return _crown(game) if game.at_dragon else descend(game)


def _moves_second(hero: Hero) -> bool:
    return Deed.HEAD_START in hero.earned


def leader(game: Position) -> int:
    """The seat that would win if the duel ended now, banners aside."""
    ranks = [(hero.score, hero.chips, _moves_second(hero)) for hero in game.heroes]
    return ranks.index(max(ranks))


def _crown(game: Position) -> Phase:
    return game.finish(leader(game), "glory")


class Duel(Labyrinth):
    __slots__ = ()

    name = "duel"
    seats = 2
    option_names = ("first",)
    entrances = ("b3", "d3")
    banners_to_pay = 3
    gatekeeper_points = 10
    verbs: ClassVar[dict[str, Rule]] = {**Labyrinth.verbs, "raid": _raid, "pass": _pass}

    def __init__(self, first: int = 0) -> None:
        super().__init__(DUEL)
        self.turn, self.hero = checked_seat(first), self.heroes[first]
        self.heroes[1 - first].earn(Deed.HEAD_START, HEAD_START)

    @property
    def options(self) -> Data:
        return {"first": 1} if _moves_second(self.heroes[0]) else {}

    def openings(self) -> Actions:
        return (*super().openings(), *_raids(self), "pass")

    def dragon_openings(self) -> Actions:
        return ("pass",) if self.hero.is_burnt else (*super().dragon_openings(), "pass")

    def score_monster(self, foe: Foe) -> None:
        """A Monster earns Glory only through its banner."""

    def score_head(self, foe: Foe) -> None:
        self.award(self.turn, Deed.HEADS, HEAD_GLORY)

    def score_level(self) -> None:
        for seat in range(self.seats):
            self.award(seat, Deed.BANNERS, banner_glory(self.maze, seat))

    def after_last_head(self) -> Phase:
        return _crown(self)

    def after_burn(self) -> Phase:
        return end_turn(self)

    def after_expiry(self) -> Phase:
        return self.finish(1 - self.turn, "expired")
