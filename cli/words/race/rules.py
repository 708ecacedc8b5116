"""The rules for a player, with their numbers and cards taken from the engine."""

from cli.words.grammar import listed
from cli.words.race.cards import about_spell, about_tile
from cli.words.race.nouns import KIND_NAMES
from cli.words.teller import Passage
from engine.race import Race
from engine.race.fight import WOUNDS
from engine.race.market import SLOT_GOLD, SLOTS
from engine.race.player import ROOMS, Player
from engine.race.scoring import DAREDEVIL_POINTS, FIRST_OUT_POINTS
from engine.race.turns import GOLD_PER_TURN_OUTSIDE

_KIT = Player(0, [], ())

_RULES = {
    "The race": (
        f"Each of two players drafts a dungeon of {ROOMS} rooms, then runs through their own. The most"
        " points wins, but at 0 health you lose at once. Nothing is hidden.",
        f"You start with {_KIT.health} health, {_KIT.mana} mana, {_KIT.gold} gold and one spell.",
    ),
    "Drafting": (
        f"The market has {SLOTS} slots. A tile costs its slot number in time, and becomes your next room."
        " Later tiles slide down, and a new one is turned up.",
        f"Deep slots pay gold: {listed(f'{gold} for slot {slot}' for slot, gold in SLOT_GOLD.items())}.",
        "Each tile brings a gift: 1 gold, health or mana, a spell from the spellbook, or a moon. A moon is"
        " your pick of those four. If the spellbook is empty, a spell is 1 mana instead.",
        "With your last tile you enter room 1 at once, even if your rival is still drafting.",
    ),
    "Who acts": (
        "While anyone is drafting, the player who has spent less time acts. So you act again until you are"
        " ahead, and cheap tiles can be chained. A turn underground costs 1 time.",
        "Once both are underground, turns alternate. Extra turns are taken at once.",
    ),
    "A turn underground": (
        "First cast any spells that suit the start of a turn. Then fight a rematch if you owe one, or wait"
        " if you are stuck, or else move into the next room. A room acts only when you enter it.",
        "At a treasure, grab the small prize, or stay for the big one and lose your next turn.",
        "A trap or a strange room does what it says. A collapsed room is EMPTY, and does nothing.",
    ),
    "Fights and rolls": (
        "To beat a monster or pass a test, meet or beat its number on a D8. On a curse die, low is good."
        " Spells can raise a roll or throw it again, and a stored die can be spent in place of a throw.",
        f"After a miss, stay (lose {WOUNDS['stay']} health and fight again next turn) or push past (lose"
        f" {WOUNDS['push']} health, and the monster scores half). Neither may take your last health: at 1"
        " health, a miss that no spell mends is death.",
    ),
    "Casting": (
        "A spell costs mana, and says when it can be cast. Some work once a turn, some are exhausted after"
        " one use, and some are discarded. You cannot cast a spell, or take an offer, that aims at a room"
        " which is EMPTY or outside your dungeon.",
    ),
    "The score": (
        f"The first player out earns {FIRST_OUT_POINTS} points, and {GOLD_PER_TURN_OUTSIDE} gold for each of"
        " their turns until the other is out too. That ends the game.",
        "A room scores its points: half for a monster that was not beaten, less its curses{floor}, then"
        " twice that if it is doubled. An EMPTY room scores nothing.",
        f"Add 1 point per gold, and {DAREDEVIL_POINTS} for the daredevil: the player with less health."
        " Equal totals go to the first player out.",
    ),
}


def rules(game: Race) -> list[Passage]:
    floor = " down to 0" if game.cards.has_floor else " (even below 0)"
    passages = [
        Passage(heading, tuple(paragraph.format(floor=floor) for paragraph in paragraphs))
        for heading, paragraphs in _RULES.items()
    ]
    for kind, name in KIND_NAMES.items():
        if tiles := tuple(about_tile(tile) for tile in game.cards.tiles.values() if tile.kind == kind):
            passages.append(Passage(f"{name.capitalize()}s", tiles))
    return [*passages, Passage("Spells", tuple(map(about_spell, game.cards.spells.values())))]
