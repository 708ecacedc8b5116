"""Races set up in a line or two, so that a test can read like its rule."""

import random
import tomllib

from engine import CHANCE
from engine.race import Race, shipped_cards_text
from engine.race.player import ROOMS
from engine.race.position import without
from engine.race.room import Room
from engine.race.turns import ask_turn

MARKET = ("cave-rat", "coin-hoard", "toll-gate", "arena", "vampire", "dragon")
QUIET = "bone-sentry"


def shipped():
    return tomllib.loads(shipped_cards_text())


def with_tile(**tile):
    """The shipped set and one more tile, whose id is "new"."""
    cards = shipped()
    cards["tile"].append({"id": "new", "name": "New", "kind": "room", "gain": "gold", "points": 1, **tile})
    return cards


def with_spell(**spell):
    cards = shipped()
    cards["spell"].append({"id": "new", "name": "New", "cost": 1, "use": "repeat", "when": ["turn"], **spell})
    return cards


def play(game, *actions):
    """Tiles are turned up as needed. Gives back the events."""
    events = []
    for action in actions:
        events += game.apply(str(action))
        while game.asking == "tile":
            events += game.apply(next(tile for tile in game.legal() if game.cards.tiles[tile].gift == "mana"))
    return events


def drafting(*then, market=MARKET, first=0, cards=None, rules=Race):
    game = rules(cards)
    for outcome in (*market, str(first)):
        game.apply(outcome)
    play(game, *then)
    return game


def underground(*rooms, at=1, spells=(), rival_at=1, cards=None, rules=Race, **holdings):
    """Seat 0 is to act, in room `at`. `rooms` follow that one; all others hold a beaten monster."""
    game = drafting(cards=cards, rules=rules)
    me, rival = game.players
    for player in game.players:
        player.rooms = [Room(game.cards.tiles[QUIET], beaten=True)] * ROOMS
    me.rooms[at : at + len(rooms)] = [Room(game.cards.tiles[tile]) for tile in rooms]
    me.position, rival.position = at, rival_at
    me.spells = tuple(game.cards.spells[spell] for spell in spells)
    for spell in set(spells) - {"starter"}:
        game.book = without(game.book, spell)
    for holding, amount in holdings.items():
        setattr(me, holding, amount)
    ask_turn(game)
    return game


def with_rooms_drafted(game, seat, n, tile=QUIET):
    game.players[seat].rooms = [Room(game.cards.tiles[tile], beaten=True)] * n
    return game


def positions(game, seed):
    """Each position of a random game in which a player decides. The game itself moves on."""
    rng = random.Random(seed)
    while game.actor is not None:
        if game.actor != CHANCE:
            yield game
        game.apply(rng.choice(game.legal()))


def played_out(game, seed):
    for _ in positions(game, seed):
        pass
    return game
