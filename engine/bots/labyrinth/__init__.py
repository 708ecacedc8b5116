"""What the bots know about Labyrinth and its duel."""

from collections.abc import Sequence
from random import Random
from typing import Final

from engine.bots.evaluator import Features, FittedSense
from engine.bots.labyrinth.features import duel_features, solitaire_features
from engine.bots.labyrinth.habits import habit
from engine.bots.labyrinth.odds import odds, odds_by_commitment
from engine.bots.labyrinth.survey import best_ways, cheapest_gate, with_verb
from engine.bots.labyrinth.whims import whim
from engine.bots.sense import Outcomes, evenly
from engine.labyrinth import Labyrinth, Phase
from engine.labyrinth.cards import CARDS
from engine.labyrinth.duel import banner_glory
from engine.labyrinth.monsters import ESCAPE_NEEDS

MONSTERS_IMAGINED: Final = 13
TREASURES_IMAGINED: Final = 8
LONG_SHOT: Final = 0.4
_QUIET: Final = frozenset({Phase.OPENING, Phase.DRAGON, Phase.MONSTER_CARD})


class LabyrinthSense(FittedSense[Labyrinth]):
    def whim(self, game: Labyrinth, rng: Random) -> str:
        return whim(game, rng)

    def habit(self, game: Labyrinth) -> str:
        return habit(game)

    def mover(self, game: Labyrinth) -> int:
        return game.turn

    def is_quiet(self, game: Labyrinth) -> bool:
        return game.phase in _QUIET

    def candidates(self, game: Labyrinth) -> Sequence[str]:
        plain = [action for action in ("flee", "search", "pass") if action in game.legal()]
        match game.phase:
            case Phase.OPENING | Phase.PASSAGE:
                return [
                    *best_ways(game)[: game.seats],
                    *cheapest_gate(game),
                    *with_verb(game, "raid"),
                    *plain,
                ]
            case Phase.MONSTER | Phase.FORCED_FIGHT | Phase.DRAGON:
                return [*_commitments(game), *plain]
            case Phase.MEAL:
                food = game.hero.food
                return [f"eat {amount}" for amount in sorted({min(food, 4 * game.level), food})]
            case _:
                return game.legal()

    def outcomes(self, game: Labyrinth) -> Outcomes:
        match game.phase:
            case Phase.FIGHT_DIE if not game.dice:
                return _won_or_lost(odds(game.foe, game.commitment), game.foe.dice)
            case Phase.FLEE_DIE:
                return _won_or_lost((7 - ESCAPE_NEEDS) / 6, 1)
            case Phase.SEARCH_DIE:
                return _won_or_lost((7 - game.difficulty.search_needs) / 6, 1)
            case Phase.MONSTER_CARD:
                return evenly(sorted(game.legal(), key=lambda card: CARDS[card].number), MONSTERS_IMAGINED)
            case Phase.TREASURE_CARD:
                return evenly(game.legal(), TREASURES_IMAGINED)
            case _:
                return super().outcomes(game)


class SolitaireSense(LabyrinthSense):
    name = "labyrinth"

    def features(self, game: Labyrinth) -> Features:
        return solitaire_features(game)

    def points(self, game: Labyrinth) -> int:
        return game.hero.score


class DuelSense(LabyrinthSense):
    name = "duel"

    def features(self, game: Labyrinth) -> Features:
        return duel_features(game)

    def points(self, game: Labyrinth) -> int:
        totals = [hero.score + banner_glory(game.maze, seat) for seat, hero in enumerate(game.heroes)]
        return totals[game.turn] - totals[1 - game.turn]


def _commitments(game: Labyrinth) -> list[str]:
    """Nothing, and every amount from a long shot to a sure thing, or else all that there is."""
    table = odds_by_commitment(game.foe)[: game.hero.strength + 1]
    amounts = [spent for spent, wins in enumerate(table) if wins > LONG_SHOT or spent in (0, len(table) - 1)]
    return [f"fight {spent}" for spent in amounts]


def _won_or_lost(wins: float, dice: int) -> Outcomes:
    return [(share, face * dice) for share, face in ((wins, ("6",)), (1 - wins, ("1",))) if share > 0]
