"""The keys and the legend."""

from cli.app.labyrinth.selection import Selection
from cli.screen.draw import glyphs
from cli.screen.legend import KeyHelp, Symbol
from cli.screen.screen import LEFT_RIGHT

_ARROWS = glyphs.LEFT + glyphs.UP + glyphs.DOWN + glyphs.RIGHT

LOOKING = (KeyHelp(_ARROWS, "look around"),)

ALL_KEYS = (
    KeyHelp(_ARROWS, "move over the maze, and read any space"),
    KeyHelp("Tab", "select the next choice"),
    KeyHelp("Enter", "confirm; or click what is selected"),
    KeyHelp(f"{LEFT_RIGHT} 0-9", "set the slider; Home and End go to its ends"),
    KeyHelp("f s p l", "select flee, search, pay or pass, leave"),
)

LEGEND = (
    Symbol(glyphs.HEAVY.top_left + glyphs.HEAVY.top_right, "legal", "a space in reach"),
    Symbol(glyphs.DOUBLE.top_left + glyphs.DOUBLE.top_right, "cursor.edge", "selected, or fought over"),
    Symbol(glyphs.NO, "muted", "destroyed: nobody can enter"),
    Symbol("fee", "chip.red", "a Gatekeeper's price in Money"),
    Symbol(glyphs.HEARTS, "health", "Strength: wins fights"),
    Symbol(glyphs.DIAMONDS, "health", "Money: pays Gatekeepers"),
    Symbol(glyphs.CLUBS, "text", "Food: becomes Strength"),
    Symbol(glyphs.SPADES, "text", "Dexterity: flees, searches"),
    Symbol(glyphs.STAR, "text", "a face card: a Gatekeeper, or a Special"),
    Symbol(glyphs.RUNE, "spell", "Runes: a bonus against the Dragon"),
    Symbol(glyphs.TRAP, "danger", "this choice can kill, burn or trap you"),
)

DUEL_LEGEND = (
    Symbol(glyphs.BANNERS, "seat0", "each player's banner, with its worth"),
    Symbol(f"{glyphs.TIMES}2", "curse", "the Great Hall: banners count double"),
    Symbol("+9", "seat0", "the Glory that banners would add now"),
    Symbol(glyphs.BURN, "danger", "burns: after two, you can only pass"),
)


def keys_for(selection: Selection) -> list[KeyHelp]:
    if selection.amounts:
        moving = KeyHelp(f"{LEFT_RIGHT} 0-9", "Strength" if selection.verb == "fight" else "Food")
    else:
        moving = KeyHelp(_ARROWS, "choose")
    verb = (selection.action or "").partition(" ")[0]
    confirm = [KeyHelp("Enter", verb)] if verb else [KeyHelp("Tab", "next in reach")]
    return [moving, *confirm, *(KeyHelp(word[0], word) for word in selection.words if word != verb)]
