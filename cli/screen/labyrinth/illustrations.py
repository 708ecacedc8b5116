"""Which picture goes with a choice."""

from functools import cache

from cli.screen.board_interface import ART_HEIGHT, ART_WIDTH
from cli.screen.draw.canvas import Canvas
from cli.screen.labyrinth.art import bestiary, sprites
from cli.screen.labyrinth.panels.stage import figure_at
from cli.screen.widgets.sprite import draw_sprite
from engine.labyrinth import Labyrinth

_FIGURES = {"flee": bestiary.RUBBLE, "search": sprites.DOORS, "leave": bestiary.DARKNESS}


def art_of(game: Labyrinth, action: str) -> Canvas | None:
    verb, _, argument = action.partition(" ")
    figure = _FIGURES.get(verb)
    if verb in ("go", "pay", "raid"):
        figure = figure_at(game, argument or game.target)
    elif verb == "fight" and not game.at_dragon:
        figure = figure_at(game, game.target)
    return _picture(figure) if figure else None


@cache
def _picture(figure: bestiary.Figure) -> Canvas | None:
    if not (sprite := sprites.largest(figure, ART_WIDTH, ART_HEIGHT)):
        return None
    canvas = Canvas(len(sprite[0]), (len(sprite) + 1) // 2)
    draw_sprite(canvas.region, 0, 0, sprite, sprites.INKS)
    return canvas
