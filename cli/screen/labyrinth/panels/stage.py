"""A close look at the two cards that matter now, and at what they stand for."""

from functools import partial

from cli.app.labyrinth.scene import Scene
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.stamp import stamp
from cli.screen.draw.text import Text, width
from cli.screen.labyrinth.art import bestiary, sprites
from cli.screen.labyrinth.art.cards import draw_back, draw_face
from cli.screen.widgets.sprite import draw_sprite, has_pixels
from cli.words.labyrinth.survey import captions, is_a_surprise
from engine.labyrinth import Card, Labyrinth, events
from engine.labyrinth.cards import Pile
from engine.labyrinth.grid import Space
from engine.labyrinth.maze import Ground


def draw_stage(region: Region, scene: Scene) -> None:
    game, space = scene.game, scene.focus
    pile = game.maze.piles.get(space)
    turned = 2 * scene.view.progress if isinstance(scene.moment.event, events.Turned) else 2
    words = _captions(game, space, pile) if pile and turned > 1.4 else ("Monster", "Treasure")
    table = region.fill("felt").part(0, int(region.height >= 9))
    cards = table.row(0, table.height - 1)
    left, middle, right = _places(cards)
    if has_pixels(region):
        _draw_figure(middle, figure_at(game, space) if space and turned > 1.4 else bestiary.DARKNESS)
    for n, (place, caption) in enumerate(zip((left, right), words, strict=True)):
        _draw_card(place, pile[n] if pile else None, (turned - n * 0.7) / 0.7)
        _draw_caption(table.row(-1), place, caption)
    region.on_click(partial(scene.selection.inspect, space))
    if game.target:
        region.mark("encounter", "choices")


def figure_at(game: Labyrinth, space: Space) -> bestiary.Figure:
    pile, ground = game.maze.piles.get(space), game.maze.ground(space)
    if pile is None:
        return bestiary.DARKNESS if ground is Ground.HIDDEN else sprites.DOORS
    if pile.is_gatekeeper:
        return bestiary.GATE
    if ground is Ground.DESTROYED:
        return bestiary.RUBBLE
    if is_a_surprise(game, space, pile):
        return bestiary.CHEST
    return bestiary.BONES if game.maze.holder(space) == game.turn else bestiary.MONSTERS[pile.monster.number]


def _places(region: Region) -> tuple[Region, Region, Region]:
    """Of the Monster's card, the figure and the Treasure's card."""
    card = max(7, region.height * 4 // 3) | 1
    figure = sprites.largest(bestiary.DARKNESS, region.width - 2 * card, region.height)
    between = len(figure[0]) if figure and has_pixels(region) else 0
    margin = (region.width - 2 * card - between + 2) // 4
    middle = region.inset(margin + card)
    return region.part(margin, 0, card), middle, region.part(margin + card + middle.width, 0, card)


def _draw_figure(region: Region, figure: bestiary.Figure) -> None:
    if sprite := sprites.largest(figure, region.width, region.height):
        left, top = (region.width - len(sprite[0])) // 2, region.height - len(sprite) // 2
        draw_sprite(region, left, top, sprite, sprites.INKS)


def _draw_caption(row: Region, card: Region, caption: Text) -> None:
    """Under the middle of its card, as far as the edges allow."""
    centred = card.x - row.x + (card.width - width(caption)) // 2
    row.write(max(1, min(centred, row.width - 1 - width(caption))), 0, caption, "text")


def _draw_card(region: Region, card: Card | None, turned: float) -> None:
    """It narrows to its edge, and widens again with its face up."""
    columns = round(region.width * min(1.0, abs(2 * turned - 1))) | 1
    stamp(region.centred(columns, region.height), _draw_side, card if turned >= 0.5 else None)


def _draw_side(region: Region, card: Card | None) -> None:
    if region.width < 5:
        region.fill("face" if card else "back.lit", " " if region.canvas.colour else glyphs.BAR)
    elif card:
        draw_face(region, card)
    else:
        draw_back(region, "back.lit", ("?", "back.name.lit"))


def _captions(game: Labyrinth, space: Space, pile: Pile) -> tuple[Text, Text]:
    (name, standing), reward = captions(game, space, pile)
    if not standing:
        inks = ("spell bold", "strong") if pile.is_gatekeeper else ("strong", "treasure bold")
        return [(name, inks[0])], [(reward, inks[1])]
    ink = {"buried": "muted", "beaten": "good"}.get(standing)
    foe: Text = [(f"{name}:", "monster bold"), (f" {standing}", ink or "strong")]
    return foe, [(reward, "muted" if ink else "treasure bold")]
