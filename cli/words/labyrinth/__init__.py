"""Labyrinth and its duel, in words."""

from cli.words.labyrinth import choices, endings, guidance, rules, story, survey
from cli.words.teller import Choice, Passage, Teller, Tip
from engine import Event
from engine.labyrinth import Labyrinth
from engine.labyrinth.events import Fought

__all__ = ["LabyrinthTeller"]


class LabyrinthTeller(Teller[Labyrinth]):
    def tell(self, event: Event, game: Labyrinth) -> str | None:
        return story.sentence(event, game, self.names)

    def is_a_fight(self, event: Event) -> bool:
        return isinstance(event, Fought)

    def question(self, game: Labyrinth) -> str:
        return choices.question(game)

    def choice(self, game: Labyrinth, action: str) -> Choice:
        return choices.choice(game, action)

    def board(self, game: Labyrinth) -> list[str]:
        return survey.board(game, self.names)

    def look_up(self, game: Labyrinth, query: str) -> list[str]:
        return survey.look_up(game, self.names, query)

    def score(self, game: Labyrinth) -> list[str]:
        return survey.score(game, self.names)

    def ending(self, game: Labyrinth) -> list[str]:
        return endings.ending(game, self.names)

    def rules(self, game: Labyrinth) -> list[Passage]:
        return rules.rules(game)

    def welcome(self, game: Labyrinth) -> list[Passage]:
        return guidance.welcome(game)

    def tips(self, game: Labyrinth) -> list[Tip]:
        return guidance.tips(game)

    def routine(self, game: Labyrinth) -> str | None:
        return choices.routine(game)

    def rival_needs(self, game: Labyrinth, seat: int) -> str | None:
        return endings.rival_needs(game, self.names, seat)
