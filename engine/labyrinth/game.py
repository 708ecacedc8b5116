"""What is legal in each phase and which rule plays it: the part that the solitaire and the duel share."""

from collections.abc import Callable, Iterable
from typing import ClassVar, Self, TypeAlias

from engine.deal import Deal
from engine.game import CHANCE, Data, Event
from engine.labyrinth import exploring, fights, specials, turns
from engine.labyrinth.actions import DIE, Actions
from engine.labyrinth.cards import DECK
from engine.labyrinth.difficulty import Difficulty
from engine.labyrinth.events import Trapped
from engine.labyrinth.grid import SPACES
from engine.labyrinth.phase import DICE, DRAWS, Phase
from engine.labyrinth.position import Position
from engine.labyrinth.refusals import refusal
from engine.labyrinth.state import state_of

Rule: TypeAlias = Callable[[Position, str], Phase]

FORCED = "forced"
"""The argument of a pass that is made for a duellist who can do nothing else."""

_OUTCOMES: dict[Phase, Rule] = {
    Phase.STARTING_DIE: turns.roll_starting_die,
    Phase.MONSTER_CARD: exploring.draw,
    Phase.TREASURE_CARD: exploring.draw,
    Phase.FLEE_DIE: fights.roll_to_flee,
    Phase.FIGHT_DIE: fights.roll,
    Phase.SPECIAL_DIE: specials.roll,
    Phase.SEARCH_DIE: exploring.roll_to_search,
}

_CHOICES: dict[Phase, Callable[["Labyrinth"], Actions]] = {
    Phase.OPENING: lambda game: game.openings(),
    Phase.GATEKEEPER: lambda _: ("pay", "leave"),
    Phase.MONSTER: fights.fight_or_flee,
    Phase.FORCED_FIGHT: fights.commitments,
    Phase.PASSAGE: exploring.exits,
    Phase.MEAL: turns.meals,
    Phase.DRAGON: lambda game: game.dragon_openings(),
}

_TURN_STARTS = frozenset({Phase.OPENING, Phase.DRAGON})


class Labyrinth(Position):
    __slots__ = ("_legal",)

    rules_version = 1
    verbs: ClassVar[dict[str, Rule]] = {
        "go": exploring.go,
        "pay": exploring.pay,
        "leave": exploring.leave,
        "fight": fights.commit,
        "flee": fights.flee,
        "search": exploring.search,
        "eat": turns.eat,
    }

    def __init__(self, difficulty: Difficulty) -> None:
        super().__init__(difficulty)
        self.enter(Phase.STARTING_DIE)

    def legal(self) -> Actions:
        return self._legal

    def apply(self, action: str) -> list[Event]:
        if action not in self._legal:
            raise refusal(self, action, self.verbs)
        self.events = []
        outcome = _OUTCOMES.get(self.phase)
        self.enter(outcome(self, action) if outcome else self._decide(action))
        return self.events

    def dealt(self, deal: Deal) -> str:
        """Each level's deck is laid out two cards to a space. A die belongs to a space, or to a head."""
        if self.phase in DRAWS:
            place = 2 * SPACES.index(self.target) + (self.phase is Phase.TREASURE_CARD)
            return deal.shuffled(f"level {self.level}", DECK)[place]
        where = f"head {self.heads_felled}" if self.at_dragon else f"level {self.level} {self.target}"
        return deal.throw(f"{self.phase} {where}", DIE)

    def unfold(self, actions: Iterable[str]) -> list[tuple[Event, Self]]:
        """Each event that the actions would bring, with the position just then, which is only to draw."""
        future, positions = self.copy(), []
        future.witness = lambda event: positions.append((event, future.copy()))
        for action in actions:
            future.apply(action)
        return positions

    def enter(self, phase: Phase) -> None:
        """Go on from that phase to the next real choice. Call it after arranging a position by hand."""
        self.phase = phase
        if phase in DICE:
            self.actor, self._legal = CHANCE, DIE
        elif phase in DRAWS:
            self.actor, self._legal = CHANCE, self.maze.deck
        elif phase in _CHOICES:
            self._ask(_CHOICES[phase](self))
        else:
            self.actor, self._legal = None, ()

    def openings(self) -> Actions:
        return exploring.destinations(self, self.maze.reach(self.turn)) or exploring.searches(self)

    def dragon_openings(self) -> Actions:
        return fights.commitments(self)

    def state(self) -> Data:
        return state_of(self)

    def copy(self) -> Self:
        # Spelt out, because a loop over the slots is much slower.
        twin = object.__new__(type(self))
        twin.difficulty, twin.level, twin.maze = self.difficulty, self.level, self.maze.copy()
        twin.at_dragon, twin.heads_felled, twin.passes = self.at_dragon, self.heads_felled, self.passes
        twin.heroes = [hero.copy() for hero in self.heroes]
        twin.turn, twin.hero, twin.phase = self.turn, twin.heroes[self.turn], self.phase
        twin.target, twin.drawn = self.target, self.drawn
        twin.commitment, twin.dice = self.commitment, self.dice
        twin.actor, twin._legal, twin.result = self.actor, self._legal, self.result
        twin.events, twin.witness = [], None
        return twin

    def _ask(self, choices: Actions) -> None:
        if not choices:
            self.report(Trapped(self.turn))
            self.enter(self.finish(None, "trapped"))
        elif choices == ("pass",):
            self.enter(self._decide(f"pass {FORCED}"))
        elif len(choices) == 1 and self.phase not in _TURN_STARTS:
            self.enter(self._decide(choices[0]))
        else:
            self.actor, self._legal = self.turn, choices

    def _decide(self, action: str) -> Phase:
        verb, _, argument = action.partition(" ")
        if verb != "pass":
            self.passes = 0
        return self.verbs[verb](self, argument)
