"""What is on the race's table at one moment, and what the selected choice would do to it."""

from collections.abc import Sequence
from typing import NamedTuple

from cli.app.presenter import View
from cli.app.race.beats import Moment, throw_at_rest
from cli.app.race.presenter import RacePresenter, Spot, bearings, sides
from cli.words.race.neighbours import Bearing
from engine.race import Race
from engine.race import events as ev
from engine.race.market import SLOT_OF
from engine.race.player import OUT, ROOMS, Player
from engine.race.room import Room
from engine.race.scoring import room_points, score, score_in_view, worth


class Card(NamedTuple):
    """A tile, in the market or in a dungeon."""

    room: Room
    points: int
    number: int
    """Of its slot or its room."""
    is_pointed_at: bool = False
    is_behind: bool = False
    is_changing: bool = False
    is_preview: bool = False
    """The selected tile, where it would lie. It is still in the market too."""
    bearings: Sequence[Bearing] = ()
    """What the selected tile would do to this room or, for its preview, what the rooms would do to it."""

    @property
    def key(self) -> str:
        return "preview" if self.is_preview else f"tile {self.room.tile.id}"


class Pawn(NamedTuple):
    seat: int
    time: int
    position: int
    is_staying: bool
    advance: int
    """How far it comes along the time track in this beat."""
    is_walking: bool
    """It enters its room in this beat."""

    @property
    def key(self) -> str:
        return f"pawn {self.seat}"


class Scene:
    def __init__(self, view: View[Race], presenter: RacePresenter) -> None:
        self.view, self.presenter, self.teller = view, presenter, presenter.teller
        self.game, self.names = view.game, view.names
        self.moment: Moment = (view.beat and view.beat.moment) or Moment(throw=throw_at_rest(view.game))
        self.near, self.far = sides(view)
        self.spot, self.offers, action = (
            presenter.spot(view),
            presenter.offers(view),
            presenter.selected(view),
        )
        self.choice = next((offer.choice for offer in self.offers if offer.choice.action == action), None)
        self.slot = SLOT_OF.get(action or "")
        """The market slot whose draft is previewed."""
        self.landing = self.slot and self.game.player.time + self.slot
        """Where that draft would leave the pawn on the time track."""
        self.throw = None if self.spot or view.result else self.moment.throw
        self.is_drafting = view.game.track_is_live and not view.result

    @property
    def market(self) -> list[Card]:
        spot = self.spot
        pointed_at = (spot.n + 1 if spot.zone == "market" else None) if spot else self.slot
        return [
            Card(Room(tile), tile.points, n, n == pointed_at) for n, tile in enumerate(self.game.market, 1)
        ]

    @property
    def market_is_out(self) -> bool:
        """It shows while someone drafts, and never stands between another question and its choices."""
        if not self.is_drafting or self.throw:
            return False
        if self.spot and self.spot.zone == "market":
            return True
        if self.view.turn:
            return self.game.asking == "draft"
        return not self.game.player.position or isinstance(self.moment.event, ev.Drafted)

    def dungeon(self, player: Player) -> list[Card]:
        slot = self.slot if player is self.game.player else None
        borne = bearings(self.game, slot) if slot else []
        cards = [self._room(player, number, borne) for number in range(1, len(player.rooms) + 1)]
        if slot:
            tile = self.game.market[slot - 1]
            number = len(cards) + 1
            to_it = [bearing for bearing in borne if bearing.number == number]
            cards.append(Card(Room(tile), tile.points, number, is_preview=True, bearings=to_it))
        return cards

    def _room(self, player: Player, number: int, borne: Sequence[Bearing]) -> Card:
        room = player.room_in_view(number)
        return Card(
            room,
            worth(room),
            number,
            is_pointed_at=self.spot == Spot("room", player.seat, number - 1),
            is_behind=number < player.position < OUT and not self.view.result,
            is_changing=self._is_changing(player, number),
            bearings=[bearing for bearing in borne if bearing.number == number],
        )

    def _is_changing(self, player: Player, number: int) -> bool:
        match event := self.moment.event:
            case ev.Drafted() | ev.RoomMarked() | ev.FightWon():
                return event.seat == player.seat and event.number == number
            case ev.RoomsSwapped():
                return event.seat == player.seat and number in event.numbers
        return number == self.moment.counted

    def pawn(self, player: Player) -> Pawn:
        event, seat = self.moment.event, player.seat
        advance = event.slot if isinstance(event, ev.Drafted) and event.seat == seat else 0
        is_walking = isinstance(event, ev.Entered) and event.seat == seat
        return Pawn(seat, player.time, player.position, player.is_staying, advance, is_walking)

    @property
    def room_at_stake(self) -> Room | None:
        game, spot, player = self.game, self.spot, self.game.player
        if spot:
            if spot.zone == "market":
                return Room(game.market[spot.n])
            return game.players[spot.seat].rooms[spot.n] if spot.zone == "room" else None
        if self.slot:
            return Room(game.market[self.slot - 1])
        if not player.position:
            return player.rooms[-1] if player.rooms and (self.view.beat or game.asking == "moon") else None
        number = player.position + ("move" in game.choices)
        return player.room_in_view(number) if number < OUT else None

    def changes(self, player: Player, resource: str) -> bool:
        match event := self.moment.event:
            case ev.Gained() | ev.Lost():
                return (event.seat, event.what) == (player.seat, resource)
            case ev.Stole():
                return event.what == resource
            case ev.FightLost():
                return (event.seat, "health") == (player.seat, resource)
        return False

    def points(self, player: Player) -> int:
        is_scored = self.view.result and self.view.result.reason == "score"
        return sum(self.tally(player)) if is_scored else score_in_view(self.game, player.seat)

    def tally(self, player: Player) -> tuple[int, ...]:
        """The parts of the final score that the count has reached."""
        parts, counted = score(self.game, player.seat), self.moment.counted
        if counted is None:
            return parts
        return (sum(map(room_points, player.rooms[:counted])), *parts[1 : 1 + max(0, counted - ROOMS)])

    @property
    def victor(self) -> int | None:
        """Not yet while the score is counted, and never on one player's word."""
        result = self.view.result
        is_won = result and self.view.sealed and result.reason != "abandoned" and self.moment.counted is None
        return result.winner if result and is_won else None

    def eased(self, share: float = 1.0) -> float:
        """From 0 to 1 over that share of the beat, slowing down."""
        return 1 - (1 - min(1.0, self.view.progress / share)) ** 2
