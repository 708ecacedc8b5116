"""The keys and symbols of the race, for the help."""

from cli.screen.draw import glyphs
from cli.screen.legend import KeyHelp, Symbol
from cli.screen.screen import LEFT_RIGHT, UP_DOWN

KEYS = (
    KeyHelp(f"1-9 {LEFT_RIGHT}", "select a choice, or click it"),
    KeyHelp("Enter", "confirm it, or click it again"),
    KeyHelp("Tab", "look at each dungeon, the market, the spells"),
    KeyHelp(LEFT_RIGHT + UP_DOWN, "move while looking, or click anything"),
    KeyHelp("s", "list the spells, and why one cannot be cast"),
    KeyHelp("Esc", "stop looking"),
)

SYMBOLS = (
    Symbol(glyphs.HEALTH, "health", "health: at 0 you lose"),
    Symbol(glyphs.MANA, "mana", "mana, which pays for spells"),
    Symbol(glyphs.GOLD, "gold", "gold: 1 point each"),
    Symbol(glyphs.SPELL, "spell", "a spell"),
    Symbol(glyphs.MOON, "moon", "a moon: any gift you like"),
    Symbol("gain", "muted", "a tile's gift, and its slot's gold"),
    Symbol(glyphs.POINTS, "points", "points, if you win every fight"),
    Symbol(f"{glyphs.MONSTER} 6+", "monster", "a monster, and the roll it takes"),
    Symbol(glyphs.TREASURE, "treasure", "a treasure"),
    Symbol(glyphs.TRAP, "trap", "a trap"),
    Symbol(glyphs.STRANGE, "room", "a strange room"),
    Symbol(glyphs.UP + glyphs.DOWN, "danger", "a monster made harder, or easier"),
    Symbol(glyphs.POINT_LEFT + glyphs.POINT_RIGHT, "text", "the previous room, the next"),
    Symbol(glyphs.POINT_RIGHT * 2, "text", "as far as 2 rooms ahead"),
    Symbol(glyphs.RIGHT, "text", "pay or roll this, to get that"),
    Symbol("/", "text", "grab this, or stay for that"),
    Symbol("ruin", "text", "collapse a room"),
    Symbol("stall", "text", "make your rival wait"),
    Symbol(f"{glyphs.TIMES}2", "good reverse", "what a neighbour would do to it"),
    Symbol(glyphs.YES, "good", "beaten"),
    Symbol(glyphs.HALF, "warning", "pushed past: half points"),
    Symbol(f"{glyphs.CURSE}3", "curse", "cursed: 3 points less"),
    Symbol(f"{glyphs.TIMES}2", "title", "doubled"),
    Symbol(glyphs.LIGHT * 2, "empty", "EMPTY: collapsed, no points"),
    Symbol(glyphs.SEATS, "strong", "the two players"),
    Symbol(glyphs.GHOST, "ghost", "staying: a wait or a rematch"),
    Symbol(f"{glyphs.POINT_RIGHT * 2}2", "good", "extra turns in hand"),
    Symbol("<5>", "spell", "a stored die"),
    Symbol(glyphs.FLIPPED, "muted", "an exhausted spell"),
    Symbol(glyphs.STAR, "title", "first out, or the winner"),
)
