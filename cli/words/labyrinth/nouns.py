"""What things are called."""

from cli.words.grammar import counted
from engine.labyrinth import Card, Chip, Labyrinth

MONSTERS = {
    1: "Rat",
    2: "Bat",
    3: "Goblin",
    4: "Skeleton",
    5: "Wolf",
    6: "Orc",
    7: "Wraith",
    8: "Troll",
    9: "Basilisk",
    10: "Minotaur",
}
ORDINALS = ("first", "second", "third")
SUITS = {"H": "hearts", "D": "diamonds", "C": "clubs", "S": "spades"}
COLOURS = {Chip.STRENGTH: "white", Chip.MONEY: "red", Chip.FOOD: "black", Chip.DEXTERITY: "blue"}
_RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}


def card_name(card: Card) -> str:
    return f"{_RANKS.get(card.rank, card.rank)} of {SUITS[card.suit]}"


def monster_name(card: Card) -> str:
    return "Gatekeeper" if card.is_face else MONSTERS[card.number]


def a_monster(card: Card) -> str:
    name = monster_name(card)
    return f"{'an' if name[0] in 'AEIOU' else 'a'} {name} ({card_name(card)})"


def foe_name(game: Labyrinth) -> str:
    return f"{ORDINALS[game.heads_felled]} head" if game.at_dragon else monster_name(game.pile.monster)


def chips(amount: int, chip: Chip) -> str:
    return f"{amount} {chip.title()}"


def prize(treasure: Card) -> str:
    return "a Special" if treasure.is_face else chips(treasure.number, treasure.chip)


def points(amount: int, game: Labyrinth) -> str:
    return f"{amount} Glory" if is_duel(game) else counted(amount, "point")


def variant(game: Labyrinth) -> str:
    """Such as "easy", "duel" or "hard, as written"."""
    return game.difficulty.name + (", as written" if game.difficulty.as_written else "")


def is_duel(game: Labyrinth) -> bool:
    return game.seats > 1
