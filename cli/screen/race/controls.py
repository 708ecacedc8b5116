"""The selected choice, and the cursor with which anything on the table can be read."""

from typing import Literal, NamedTuple

from cli.screen.board_interface import View
from cli.screen.preselection import preselected
from cli.screen.widgets.buttons import Buttons
from cli.words import Choice, Teller
from cli.words.race.choices import spell_label
from engine.race import Race
from engine.race.cards import Spell
from engine.race.refusals import why_not_cast

_STEPS = {"left": -1, "up": -1, "right": 1, "down": 1}


class Spot(NamedTuple):
    zone: Literal["room", "market", "spell"]
    seat: int = 0
    """Whose room it is."""
    n: int = 0


def near_seat(view: View[Race]) -> int:
    return view.seat or 0


def held_spells(view: View[Race]) -> list[tuple[int, Spell]]:
    seats = (near_seat(view), 1 - near_seat(view))
    return [(seat, spell) for seat in seats for spell in view.game.players[seat].spells]


class Controls:
    def __init__(self) -> None:
        self.buttons = Buttons()
        self.columns = 1
        """Of a dungeon, as it was last drawn."""
        self._spot: Spot | None = None

    def ask(self, game: Race, teller: Teller[Race]) -> None:
        barred = _barred_spells(game)
        choices = [teller.choice(game, action) for action in game.legal()]
        self.buttons, self._spot = Buttons(choices + barred, [choice.action for choice in barred]), None
        self.buttons.select(preselected(game))

    def spot(self, view: View[Race]) -> Spot | None:
        """Where the cursor is, unless that has left the table."""
        return self._spot if self._spot and self._spot.n < _size(self._spot, view) else None

    def look_at(self, spot: Spot | None) -> None:
        self._spot = spot

    def stop_looking(self) -> bool:
        """Whether there was anything to stop."""
        was_looking, self._spot = self._spot is not None, None
        return was_looking

    def select(self, action: str) -> None:
        self._spot = None
        self.buttons.select(action)

    def pick(self, action: str) -> str | None:
        """A click selects, and a second one confirms."""
        selected = self.buttons.selected
        if selected and selected.action == action and self._spot is None:
            return action
        self.select(action)
        return None

    def press(self, key: str, view: View[Race]) -> str | None:
        """The action that the key confirms, such as `draft 2`, for the page to play."""
        spot = self.spot(view)
        if key in ("tab", "s-tab"):
            self._spot = _next_zone(spot, view, 1 if key == "tab" else -1)
        elif key == "s":
            self._spot = None if spot and spot.zone == "spell" else Spot("spell")
        elif key in _STEPS and (spot or not view.turn):
            self._spot = _moved(spot, key, view, self.columns) if spot else _next_zone(None, view, 1)
        elif key == "enter" and spot:
            self._leave(spot, view)
        elif view.turn:
            self._spot = None
            return self.buttons.press(key)
        return None

    def _leave(self, spot: Spot, view: View[Race]) -> None:
        """Back to the choices, with what was being read selected if it is one of them."""
        self._spot = None
        if spot.zone == "market":
            self.buttons.select(f"draft {spot.n + 1}")
        elif spot.zone == "spell":
            seat, spell = held_spells(view)[spot.n]
            if seat == view.game.actor:
                self.buttons.select(spell.modes[0].action)


def _barred_spells(game: Race) -> list[Choice]:
    """Those that suit this moment and yet cannot be cast."""
    player = game.player
    spells = [spell for spell in player.spells if game.asking in spell.suits and spell not in player.flipped]
    return [
        Choice(mode.action, spell_label(spell, mode), reason)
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


def _next_zone(spot: Spot | None, view: View[Race], by: int) -> Spot | None:
    players = [view.game.players[seat] for seat in (near_seat(view), 1 - near_seat(view))]
    dungeons = [Spot("room", p.seat, p.position - 1 if p.is_underground else 0) for p in players]
    zones = [None, *(zone for zone in (*dungeons, Spot("market"), Spot("spell")) if _size(zone, view))]
    here = [zone and zone[:2] for zone in zones].index(spot and spot[:2])
    return zones[(here + by) % len(zones)]


def _moved(spot: Spot, key: str, view: View[Race], columns: int) -> Spot:
    """A replay keeps left and right for itself, so there up and down go one room at a time."""
    size, step = _size(spot, view), _STEPS[key]
    if spot.zone != "room" or view.replay:
        return spot._replace(n=(spot.n + step) % size)
    if key in ("up", "down"):
        return spot._replace(n=n) if 0 <= (n := spot.n + step * columns) < size else spot
    if 0 <= spot.n % columns + step < columns and spot.n + step < size:
        return spot._replace(n=spot.n + step)
    across = Spot("room", 1 - spot.seat, spot.n - spot.n % columns + (columns - 1) * (step < 0))
    is_towards_it = (step > 0) == (spot.seat == near_seat(view))
    return (
        across._replace(n=min(across.n, last))
        if is_towards_it and (last := _size(across, view) - 1) >= 0
        else spot
    )
