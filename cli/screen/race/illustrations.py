"""Which picture goes with what is at stake."""

from cli.app.race.scene import Scene
from cli.screen.race.art.pictures import picture_of
from engine.race.player import ROOMS


def picture_at_stake(scene: Scene) -> str | None:
    if room := scene.room_at_stake:
        return "rubble" if room.collapsed else picture_of(room.tile)
    if scene.spot:
        return "spell"
    return "daylight" if scene.game.player.position >= ROOMS else None
