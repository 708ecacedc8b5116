"""What a player at a match with a rival has, whether it is live or over days."""

from collections.abc import Callable

from netplay.protocol.core.session import Part
from netplay.protocol.log.ledger import Ledger
from netplay.protocol.log.match_keys import MatchKeys


class Cards:
    """A card shows a player's lasting key, by which a friend knows them."""

    def __init__(self) -> None:
        self.mine: bytes | None = None
        self.on_rivals: Callable[[bytes | None], None] = lambda card: None


class Seated(Part):
    seat: int
    ledger: Ledger
    keys: MatchKeys
    cards: Cards
