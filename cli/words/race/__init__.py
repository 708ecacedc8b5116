"""The race, in words."""

from cli.words.race import guide, routine, rules, survey
from cli.words.race.choices import odds, offered, phrase, question
from cli.words.race.dangers import danger
from cli.words.race.nouns import capital, the
from cli.words.race.story import sentence
from cli.words.teller import Choice, Passage, Teller
from engine import Event
from engine.race import Race
from engine.race import events as ev


class RaceTeller(Teller[Race]):
    question = staticmethod(question)
    rules = staticmethod(rules.rules)
    tips = staticmethod(guide.tips)
    routine = staticmethod(routine.routine)

    def tell(self, event: Event, game: Race) -> str | None:
        return sentence(event, self.names)

    def is_a_fight(self, event: Event) -> bool:
        return isinstance(event, ev.FightBegan)

    def opens_a_scene(self, event: Event) -> bool:
        """A step runs on through the turns that play themselves, the rival's too."""
        is_sunning = isinstance(event, ev.Gained) and event.source == "outside"
        return is_sunning or isinstance(event, ev.Entered | ev.FightBegan | ev.Waited | ev.ExtraTurnTaken)

    def recall(self, event: Event, game: Race) -> str | None:
        if isinstance(event, ev.TileRevealed):
            return f"{capital(the(event.tile.name))} turns up in the market."
        return self.tell(event, game)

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

    def welcome(self, game: Race) -> list[Passage]:
        return [*guide.WELCOME]

    def rival_needs(self, game: Race, seat: int) -> str | None:
        return survey.rival_needs(game, seat, self.names)
