"""Which picture goes with a choice, and with what is at stake."""

from functools import cache

from cli.app.race.scene import Scene
from cli.screen.draw.canvas import Canvas
from cli.screen.race.art.pictures import ART_HEIGHT, ART_WIDTH, draw_picture, picture_of
from engine.race import Race
from engine.race.market import SLOT_OF
from engine.race.player import ROOMS

_PICTURES = {
    "take gold": "coin-hoard",
    "take health": "heart",
    "take mana": "flask",
    "take spell": "spell",
    "roll": "die",
    "spend": "die",
    "wait": "hourglass",
    "grab": "boot",
    "pass": "boot",
    "push": "boot",
}


def picture_at_stake(scene: Scene) -> str | None:
    if room := scene.room_at_stake:
        return "rubble" if room.collapsed else picture_of(room.tile)
    if scene.spot:
        return "spell"
    return "daylight" if scene.game.player.position >= ROOMS else None


def picture_of_choice(game: Race, action: str) -> str:
    player = game.player
    if action in SLOT_OF:
        return picture_of(game.market[SLOT_OF[action] - 1])
    if action == "move":
        room = player.room_at(1)
        return picture_of(room.tile) if room else "daylight" if player.position == ROOMS else "rubble"
    if action.startswith("cast "):
        return "spell"
    return _PICTURES.get(action) or picture_of(player.room.tile)


@cache
def art_of(picture: str) -> Canvas:
    canvas = Canvas(ART_WIDTH, ART_HEIGHT)
    draw_picture(canvas.region, 0, 0, picture)
    return canvas
