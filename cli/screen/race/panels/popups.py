"""What is laid over the dungeon of the player who is not acting: the die, and what the other needs to win."""

from cli.app.race.beats import Throw
from cli.app.race.scene import Scene
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import wrap
from cli.screen.race.art.pictures import ART_WIDTH, draw_picture
from cli.screen.race.illustrations import picture_at_stake
from cli.screen.race.layout import Layout
from cli.screen.race.panels.rolls import THROW_WIDTH, draw_throw
from cli.screen.widgets.dice import DIE_HEIGHT
from cli.screen.widgets.sprite import has_pixels

_LEAST_WIDTH_WITH_A_MARGIN = 25


def draw_popups(layout: Layout, scene: Scene, is_die_on_stage: bool) -> None:
    """They make way while anything is being read."""
    dungeons = {scene.near.seat: layout.sides[0].dungeon, scene.far.seat: layout.sides[1].dungeon}
    out = scene.game.first_out
    if out is not None and not scene.spot and (needs := scene.teller.rival_needs(scene.game, out)):
        _draw_target(dungeons[out], needs)
    if scene.throw and not is_die_on_stage:
        _draw_die(dungeons[1 - scene.throw.seat], scene, scene.throw)


def _draw_die(dungeon: Region, scene: Scene, throw: Throw) -> None:
    """At the foot, next to the choices. The narrowest has no room for a border or a picture."""
    has_picture = dungeon.width >= THROW_WIDTH + ART_WIDTH + 6
    rows = min(dungeon.height, DIE_HEIGHT + 2)
    place = dungeon.row(-rows, rows).fill("raised")
    inside = place.box(f"seat{throw.seat}") if has_picture and rows > DIE_HEIGHT + 1 else place
    if has_picture and (picture := picture_at_stake(scene)) and has_pixels(place):
        inside = inside.centred(ART_WIDTH + 3 + THROW_WIDTH, inside.height)
        draw_picture(inside, 0, 0, picture)
        inside = inside.part(ART_WIDTH + 3, 0)
    draw_throw(inside, scene, throw)


def _draw_target(dungeon: Region, needs: str) -> None:
    """At the head of the dungeon of the player who is out."""
    margin = int(dungeon.width >= _LEAST_WIDTH_WITH_A_MARGIN)
    place = dungeon.row(0, len(wrap(needs, dungeon.width - 2 - 2 * margin)) + 2).fill("raised")
    place.box("title", title=[(f"{glyphs.STAR} First out", "title")]).inset(margin).paragraph(0, needs)
