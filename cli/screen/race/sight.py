"""All that one frame is drawn from."""

from cli.screen.board import View
from cli.screen.race.controls import Controls, near_seat
from cli.screen.race.scene import Scene, throw_at_rest
from cli.words import Teller
from engine.race import Race
from engine.race.market import SLOT_OF
from engine.race.player import OUT, Player
from engine.race.room import Room


class Sight:
    def __init__(self, view: View[Race], controls: Controls, teller: Teller[Race]) -> None:
        self.view, self.controls, self.teller = view, controls, teller
        self.game, self.names, self.progress = view.game, view.names, view.progress
        self.scene: Scene = view.beat.scene if view.beat else Scene(throw=throw_at_rest(view.game))
        self.spot = controls.spot(view)
        self.near = view.game.players[near_seat(view)]
        self.far = view.game.players[1 - near_seat(view)]
        self.choice = controls.buttons.selected if view.turn else None
        self.slot = SLOT_OF.get(self.choice.action if self.choice else view.sending or "")
        """The market slot whose draft is previewed."""

    def is_me(self, player: Player) -> bool:
        return self.view.people == (player.seat,)

    def eased(self, share: float = 1.0) -> float:
        """From 0 to 1 over that share of the beat, slowing down."""
        return 1 - (1 - min(1.0, self.progress / share)) ** 2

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
        return player.rooms[number - 1] if number < OUT else None
