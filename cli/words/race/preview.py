"""What a draft would lead to."""

from cli.words.grammar import listed
from cli.words.race.phrases import the
from engine.race import Race
from engine.race.cards import Effects, Tile
from engine.race.market import SLOT_GOLD
from engine.race.player import DRAFTING, ROOMS, Player


def acts_again(game: Race, slot: int) -> bool:
    """Whether the drafter keeps the turn after taking that slot."""
    ends_the_track = len(game.player.rooms) == ROOMS - 1 and game.rival.position != DRAFTING
    return not ends_the_track and game.player.time + slot <= game.rival.time


def draft_preview(game: Race, slot: int, names: tuple[str, ...]) -> list[str]:
    """Sentences, the most needed first."""
    player = game.player
    gold = f" and pays {SLOT_GOLD[slot]} gold" if slot in SLOT_GOLD else ""
    then = "you act again" if acts_again(game, slot) else f"{names[game.rival.seat]} acts next"
    last = f"Then you enter {the(player.rooms[0].tile.name)}." if len(player.rooms) == ROOMS - 1 else ""
    told = (
        f"Takes {slot} time{gold}.",
        f"You land on {player.time + slot}, and {then}.",
        last,
        _aimers(player),
    )
    return [sentence for sentence in told if sentence]


def _aimers(player: Player) -> str:
    """The drafted rooms that may act on the one to come."""
    rooms = enumerate(reversed(player.rooms), 1)
    names = [room.tile.name for offset, room in rooms if _aims_at(_all_effects(room.tile), offset)]
    return f"Your {listed(names)} may affect it." if names else ""


def _all_effects(tile: Tile) -> Effects:
    return tile.enter + tile.win + tile.small + tile.big


def _aims_at(effects: Effects, offset: int) -> bool:
    return any(
        offset in effect.aims or _aims_at(effect.then + effect.otherwise, offset) for effect in effects
    )
