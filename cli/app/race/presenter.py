"""The selected choice, and the cursor with which anything on the table can be read."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from cli.app.presenter import Beat, Offer, Presenter, View, preselected
from cli.app.race.beats import beats, count_up
from cli.words import Choice, Teller
from cli.words.race.cards import about_spell, about_tile
from cli.words.race.choices import spell_label
from cli.words.race.neighbours import Bearing, bearings_on_draft
from cli.words.race.survey import about_place, cannot_cast
from engine import Result
from engine.race import Race
from engine.race.cards import CardSet, Spell
from engine.race.player import Player
from engine.race.refusals import why_not_cast
from engine.race.room import Room
from netplay.events import Stepped


class Spot(NamedTuple):
    zone: Literal["room", "market", "spell"]
    seat: int = 0
    """Whose room it is."""
    n: int = 0


class RacePresenter(Presenter[Race]):
    def __init__(self, teller: Teller[Race]) -> None:
        super().__init__(teller)
        self._offers: dict[str, Offer] = {}
        self._action: str | None = None
        self._spot: Spot | None = None

    def beats(self, step: Stepped) -> Sequence[Beat[Race]]:
        return beats(step, self.teller)

    def finale(self, game: Race, result: Result) -> Sequence[Beat[Race]]:
        return count_up(game) if result.reason == "score" else ()

    # Choosing

    def ask(self, game: Race) -> None:
        legal = [Offer(self.teller.choice(game, action)) for action in game.legal()]
        self._offers = {offer.choice.action: offer for offer in legal + _barred_spells(game)}
        self.select(preselected(game))

    def offers(self, view: View[Race]) -> Sequence[Offer]:
        return [*self._offers.values()] if view.turn else ()

    def select(self, action: str) -> None:
        self._spot = None
        if action in self._offers:
            self._action = action

    def selected(self, view: View[Race]) -> str | None:
        return self._action if view.turn else None

    def pick(self, action: str) -> str | None:
        """The first pick selects. A second confirms, and gives back the action."""
        if action == self._action and not (self._spot or self._offers[action].barred):
            return action
        self.select(action)
        return None

    # Reading

    def spot(self, view: View[Race]) -> Spot | None:
        """Where the cursor is, unless that has left the table."""
        return self._spot if self._spot and self._spot.n < _size(self._spot, view) else None

    def look_at(self, spot: Spot | None) -> None:
        self._spot = spot

    def look_further(self, view: View[Race], by: int) -> None:
        """Round each dungeon, the market, the spells, and back to the choices."""
        dungeons = [Spot("room", p.seat, p.position - 1 if p.is_underground else 0) for p in sides(view)]
        zones = [None, *(zone for zone in (*dungeons, Spot("market"), Spot("spell")) if _size(zone, view))]
        spot = self.spot(view)
        here = [zone and zone[:2] for zone in zones].index(spot and spot[:2])
        self._spot = zones[(here + by) % len(zones)]

    def look_beside(self, view: View[Race], across: int, down: int, columns: int) -> None:
        """One step, where the two dungeons stand side by side, each so many columns wide."""
        if spot := self.spot(view):
            self._spot = _moved(spot, view, across, down, columns)
        else:
            self.look_further(view, 1)

    def select_inspected(self, view: View[Race], spot: Spot) -> None:
        """Back to the choices, with what was being read selected if it is one of them."""
        self._spot = None
        if spot.zone == "market":
            self.select(f"draft {spot.n + 1}")
        elif spot.zone == "spell":
            seat, spell = held_spells(view)[spot.n]
            if seat == view.game.actor:
                self.select(spell.modes[0].action)

    def inspected(self, view: View[Race]) -> Sequence[str]:
        game, spot = view.game, self.spot(view)
        if not spot:
            return ()
        if spot.zone == "market":
            neighbours = [bearing.sentence for bearing in bearings(game, spot.n + 1)]
            return [" ".join([about_tile(game.market[spot.n]), *neighbours])]
        if spot.zone == "room":
            return [about_place(game.players[spot.seat], spot.n + 1)]
        seat, spell = held_spells(view)[spot.n]
        return [about_spell(spell), cannot_cast(game, seat, spell) or "It can be cast now."]

    def stop_inspecting(self) -> bool:
        was_inspecting, self._spot = self._spot is not None, None
        return was_inspecting


def sides(view: View[Race]) -> tuple[Player, Player]:
    """The near player, then the far one."""
    near = view.seat or 0
    return view.game.players[near], view.game.players[1 - near]


def held_spells(view: View[Race]) -> list[tuple[int, Spell]]:
    return [(player.seat, spell) for player in sides(view) for spell in player.spells]


def drafter(game: Race) -> Player:
    return game.rival if game.player.position else game.player


def bearings(game: Race, slot: int) -> list[Bearing]:
    """Between a tile in the market and the rooms of whoever drafts next."""
    rooms = tuple(room.tile.id for room in drafter(game).rooms)
    return _bearings(game.cards, rooms, game.market[slot - 1].id)


@lru_cache(maxsize=32)
def _bearings(cards: CardSet, rooms: tuple[str, ...], tile: str) -> list[Bearing]:
    """Every frame asks for all six. A drafter's rooms have no marks yet, so their ids say all."""
    return bearings_on_draft([Room(cards.tiles[room]) for room in rooms], cards.tiles[tile])


def _barred_spells(game: Race) -> list[Offer]:
    """Those that suit this moment and yet cannot be cast."""
    player = game.player
    spells = [spell for spell in player.spells if game.asking in spell.suits and spell not in player.flipped]
    return [
        Offer(Choice(mode.action, spell_label(spell, mode), reason), barred=True)
        for spell in spells
        for mode in spell.modes
        if (reason := why_not_cast(game, player.seat, spell, mode))
    ]


def _size(spot: Spot, view: View[Race]) -> int:
    if spot.zone == "room":
        return len(view.game.players[spot.seat].rooms)
    if spot.zone == "market":
        return len(view.game.market) if view.game.track_is_live else 0
    return len(held_spells(view))


def _moved(spot: Spot, view: View[Race], across: int, down: int, columns: int) -> Spot:
    """A replay keeps left and right for itself, so there up and down go one room at a time."""
    size = _size(spot, view)
    if spot.zone != "room" or view.replay:
        return spot._replace(n=(spot.n + across + down) % size)
    if down:
        return spot._replace(n=n) if 0 <= (n := spot.n + down * columns) < size else spot
    if 0 <= spot.n % columns + across < columns and spot.n + across < size:
        return spot._replace(n=spot.n + across)
    other = Spot("room", 1 - spot.seat, spot.n - spot.n % columns + (columns - 1 if across < 0 else 0))
    is_towards_it, last = (across > 0) == (spot.seat == sides(view)[0].seat), _size(other, view) - 1
    return other._replace(n=min(other.n, last)) if is_towards_it and last >= 0 else spot
