"""How likely a choice is to kill, found by playing it out on copies of the game."""

from collections.abc import Hashable

from cli.words.grammar import percent
from cli.words.race.nouns import capital, chance_of, the
from engine import CHANCE
from engine.race import Race
from engine.race.events import Died

# A player waits for this search, so the choices of one question share so many events. Past the first count,
# spells are left out. The second stops home-made cards that branch without end.
_EVENTS_WITH_SPELLS = 3_000
_MOST_EVENTS = 12_000
_DEEPEST = 100


def _is_hopeless(game: Race, action: str) -> bool:
    """Whether it stays for a rematch that no face of the die can win."""
    return game.asking == "miss" and action == "stay" and not chance_of(game.player.room.target)


def danger(game: Race, action: str) -> str:
    """Empty if the player can be sure to live until they next choose whether to move on, and has a hope."""
    lookout = _Lookout(game)
    chance = lookout.chance_of_death(action)
    if not chance:
        return "No roll can win without a spell." if _is_hopeless(game, action) else ""
    if lookout.left_spells_out:
        return f"Up to {percent(chance)} chance that {the(lookout.killer)} kills you."
    if chance == 1:
        return f"This is certain death by {the(lookout.killer)}."
    at_best = ", even with your spells" if lookout.spells_help else ""
    return f"{capital(percent(chance))} chance that {the(lookout.killer)} kills you{at_best}."


class _Lookout:
    """Follows every die through the room and its rematches, making the safest choice each time."""

    def __init__(self, game: Race) -> None:
        self._game = game.copy()
        # With turns to spare, the rival never comes between a miss and its rematch.
        self._game.player.extra_turns += _DEEPEST
        self._known: dict[Hashable, float] = {}
        self._events = 0
        self.killer = ""
        self._shares = len(game.choices)
        self.spells_help = self.left_spells_out = False

    def chance_of_death(self, action: str) -> float:
        return self._after(self._game, action, 0)

    def _after(self, game: Race, action: str, depth: int) -> float:
        game = game.copy()
        events = game.apply(action)
        self._events += (1 + len(events)) * self._shares
        if events and isinstance(last := events[-1], Died):
            self.killer = last.card
            return float(last.seat == self._game.player.seat)
        if self._is_safe(game) or depth > _DEEPEST or self._events > _MOST_EVENTS:
            return 0.0
        key = _what_matters(game)
        if key not in self._known:
            self._known[key] = self._weigh(game, depth + 1)
        return self._known[key]

    def _is_safe(self, game: Race) -> bool:
        if game.result or game.player.seat != self._game.player.seat or "push" in game.choices:
            return True
        return game.asking in ("draft", "turn") and not game.player.owes_rematch

    def _weigh(self, game: Race, depth: int) -> float:
        if game.actor == CHANCE:
            outcomes = game.choices[:1] if game.asking == "tile" else game.choices
            return sum(self._after(game, outcome, depth) for outcome in outcomes) / len(outcomes)
        safest = self._after(game, game.choices[0], depth)
        for action in game.choices[1:]:
            is_spell = action.startswith("cast ")
            if safest and is_spell and self._events > _EVENTS_WITH_SPELLS:
                self.left_spells_out = True
            elif safest:
                chance = self._after(game, action, depth)
                self.spells_help |= is_spell and chance < safest
                safest = min(safest, chance)
        return safest


def _what_matters(game: Race) -> Hashable:
    me = game.player
    return (
        game.asking, game.subject and game.subject.name, tuple(item.name for item in game.agenda),
        tuple((roll.effect.name, roll.face, roll.bonus) for roll in game.rolls),
        me.health, me.mana, me.gold, me.stored_die, me.spells, frozenset(me.cast_this_turn + me.flipped),
        me.is_underground and (me.room.tile.id, me.room[1:]),
    )  # fmt: skip
