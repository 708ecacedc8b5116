"""The race's answer to all that a front end asks a game to say."""

from cli.words.race import guide, survey
from cli.words.race.choices import odds, offered, phrase, question
from cli.words.race.dangers import danger
from cli.words.race.routine import routine
from cli.words.race.rules import rules
from cli.words.race.story import opens_a_scene, recalled, sentence
from cli.words.teller import Choice, Passage, Teller, Tip
from engine import Event
from engine.race import Race
from engine.race.events import FightBegan


class RaceTeller(Teller[Race]):
    def tell(self, event: Event, game: Race) -> str | None:
        return sentence(event, self.names)

    def is_a_fight(self, event: Event) -> bool:
        return isinstance(event, FightBegan)

    def opens_a_scene(self, event: Event) -> bool:
        return opens_a_scene(event)

    def recall(self, event: Event, game: Race) -> str | None:
        return recalled(event, self.names)

    def question(self, game: Race) -> str:
        return question(game)

    def choice(self, game: Race, action: str) -> Choice:
        label, detail = offered(game, action, self.names)
        return Choice(action, label, detail, danger(game, action), odds(game, action), phrase(action, label))

    def board(self, game: Race) -> list[str]:
        return survey.board(game, self.names)

    def look_up(self, game: Race, query: str) -> list[str]:
        return survey.look_up(game, query, self.names)

    def score(self, game: Race) -> list[str]:
        return survey.score_lines(game, self.names)

    def ending(self, game: Race) -> list[str]:
        return survey.ending(game, self.names)

    def rules(self, game: Race) -> list[Passage]:
        return rules(game)

    def welcome(self, game: Race) -> list[Passage]:
        return [*guide.WELCOME]

    def tips(self, game: Race) -> list[Tip]:
        return guide.tips(game)

    def routine(self, game: Race) -> str | None:
        return routine(game)

    def rival_needs(self, game: Race, seat: int) -> str | None:
        return survey.rival_needs(game, seat, self.names)
