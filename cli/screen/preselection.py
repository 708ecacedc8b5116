"""What is selected as a question opens, and so what a hasty Enter would play."""

from engine import Game
from engine.bots.senses import sense_of


def preselected(game: Game) -> str:
    """The normal bot's choice, unless that loses on the spot and another does not."""
    sound = sense_of(game).habit(game)
    return next((action for action in (sound, *game.legal()) if not _loses_at_once(game, action)), sound)


def _loses_at_once(game: Game, action: str) -> bool:
    after = game.copy()
    after.apply(action)
    return after.result is not None and after.result.winner != game.actor
