"""How a turn ends: exhaustion, the meal, and handing over."""

from engine.labyrinth.actions import Actions, of_amounts
from engine.labyrinth.events import Ate, Expired
from engine.labyrinth.phase import Phase
from engine.labyrinth.position import Position


def end_turn(game: Position) -> Phase:
    game.target = ""
    if game.hero.strength:
        return _next_turn(game)
    if game.hero.food:
        return Phase.MEAL
    game.report(Expired(game.turn))
    return game.after_expiry()


def meals(game: Position) -> Actions:
    return of_amounts("eat", 1, game.hero.food)


def eat(game: Position, amount: str) -> Phase:
    food = int(amount)
    game.hero.food -= food
    game.hero.strength += food
    game.report(Ate(game.turn, food))
    return _next_turn(game)


def _next_turn(game: Position) -> Phase:
    game.turn = (game.turn + 1) % game.seats
    game.hero = game.heroes[game.turn]
    return Phase.DRAGON if game.at_dragon else Phase.OPENING
