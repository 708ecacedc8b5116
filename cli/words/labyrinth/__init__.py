"""Labyrinth and its duel, in words."""

from cli.words.labyrinth import choices, endings, guidance, rules, story, survey
from cli.words.teller import Teller
from engine import Event
from engine.labyrinth import Labyrinth
from engine.labyrinth.events import Fought


class LabyrinthTeller(Teller[Labyrinth]):
    question = staticmethod(choices.question)
    choice = staticmethod(choices.choice)
    routine = staticmethod(choices.routine)
    rules = staticmethod(rules.rules)
    welcome = staticmethod(guidance.welcome)
    tips = staticmethod(guidance.tips)

    def tell(self, event: Event, game: Labyrinth) -> str | None:
        return story.sentence(event, game, self.names)

    def is_a_fight(self, event: Event) -> bool:
        return isinstance(event, Fought)

    def board(self, game: Labyrinth) -> list[str]:
        return survey.board(game, self.names)

    def look_up(self, game: Labyrinth, query: str) -> list[str]:
        return survey.look_up(game, self.names, query)

    def score(self, game: Labyrinth) -> list[str]:
        return survey.score(game, self.names)

    def ending(self, game: Labyrinth) -> list[str]:
        return endings.ending(game, self.names)

    def rival_needs(self, game: Labyrinth, seat: int) -> str | None:
        return endings.rival_needs(game, self.names, seat)
