"""What a draft gains, where it leads on the time track, and why it is someone's turn there."""

from collections import Counter

from cli.words.race.nouns import the
from engine.race import Race
from engine.race.cards import Tile
from engine.race.market import SLOT_GOLD
from engine.race.player import ROOMS


def draft_gains(tile: Tile, slot: int) -> Counter[str]:
    """The slot's gold and the tile's gift."""
    return Counter(gold=SLOT_GOLD.get(slot, 0)) + Counter([tile.gift])


def next_to_act(game: Race, slot: int) -> int | None:
    """The seat whose turn follows the draft. None after a last tile, since room 1 may give extra turns."""
    player, rival = game.player, game.rival
    if len(player.rooms) == ROOMS - 1:
        return None
    return player.seat if player.time + slot <= rival.time else rival.seat


def draft_preview(game: Race, slot: int, names: tuple[str, ...]) -> list[str]:
    """Sentences, the most needed first."""
    player, seat = game.player, next_to_act(game, slot)
    gold = f" and pays {SLOT_GOLD[slot]} gold" if slot in SLOT_GOLD else ""
    if seat is None:
        then = f"enter {the(player.rooms[0].tile.name)}"
    else:
        then = "you act again" if seat == player.seat else f"{names[seat]} acts next"
    return [f"Takes {slot} time{gold}.", f"You land on {player.time + slot}, and {then}."]


def reason_to_act(game: Race) -> str:
    """In a few words. Only a draft is asked before the marker has moved for the turn."""
    player, rival = game.player, game.rival
    if not (player.rooms or rival.rooms):
        return "won the toss" if game.asking == "draft" and game.first is None else ""
    if game.is_extra_turn:
        return "an extra turn"
    if player.time < rival.time:
        return "the one behind acts"
    return "tied: acts again" if game.asking == "draft" else "ending this turn"
