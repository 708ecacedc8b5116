"""The 5x5 table of cards."""

from collections.abc import Iterator
from functools import partial

from cli.app.labyrinth.pieces import Place
from cli.app.labyrinth.scene import Scene
from cli.screen.draw.canvas import Region
from cli.screen.draw.stamp import stamp
from cli.screen.labyrinth.panels.small_space import draw_small_space
from cli.screen.labyrinth.panels.space import draw_space, name_of
from engine.labyrinth.grid import COLUMNS, ROWS
from engine.labyrinth.maze import Ground


def draw_maze(region: Region, scene: Scene, *, is_narrow: bool) -> None:
    region.mark("maze")
    width, height = region.width // len(COLUMNS), region.height // len(ROWS)
    for place in scene.places:
        space = place.space
        cell = region.part(COLUMNS.index(space[0]) * width, ROWS.index(space[1]) * height, width, height)
        stamp(cell, draw_small_space if is_narrow else draw_space, place)
        cell.on_click(partial(scene.selection.pick_space, space))
        cell.mark(space, *_roles(scene, place))
        (cell.centred(4, 1) if is_narrow else name_of(cell, place)).mark(f"{space} name")


def _roles(scene: Scene, place: Place) -> Iterator[str]:
    """A lesson's names for this space. Turned spaces count as "choices", so no callout covers them."""
    if place.space in scene.selection.at_spaces or place.ground is not Ground.HIDDEN:
        yield "choices"
    if place.space == (scene.game.target or scene.game.hero.space):
        yield "encounter"
