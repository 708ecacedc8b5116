"""A close look at the two cards that matter now."""

from cli.screen import glyphs
from cli.screen.canvas import Region
from cli.screen.labyrinth.cards import draw_back, draw_face
from cli.screen.labyrinth.moment import Sight, moment_of
from cli.screen.labyrinth.stamp import stamp
from cli.screen.text import Text
from cli.words.labyrinth.nouns import monster_name, prize
from engine.labyrinth import Card, Labyrinth, events
from engine.labyrinth.cards import Pile
from engine.labyrinth.duel import banner_worth
from engine.labyrinth.grid import Space
from engine.labyrinth.maze import Ground


def draw_stage(region: Region, view: Sight, space: Space) -> None:
    pile = view.game.maze.piles.get(space)
    turned = 2 * view.progress if isinstance(moment_of(view).event, events.Turned) else 2
    captions = _captions(view.game, space, pile) if pile and turned > 1.4 else ("Monster", "Treasure")
    margin = int(region.height >= 9)
    pair = region.fill("felt").part(0, margin).centred(max(34, 4 * region.height), region.height)
    for n, caption in enumerate(captions):
        place = pair.part(n * ((pair.width + 1) // 2), 0, (pair.width + 1 - n) // 2)
        _draw_card(place.row(0, place.height - 1), pile[n] if pile else None, (turned - n * 0.7) / 0.7)
        place.line(place.height - 1, caption, "text", "centre")
    if view.game.target:
        pair.mark("encounter")


def _draw_card(region: Region, card: Card | None, turned: float) -> None:
    """It narrows to its edge, and widens again with its face up."""
    full = max(7, region.height * 4 // 3) | 1
    width = round(full * min(1.0, abs(2 * turned - 1))) | 1
    stamp(region.centred(width, region.height), _draw_side, card if turned >= 0.5 else None)


def _draw_side(region: Region, card: Card | None) -> None:
    if region.width < 5:
        region.fill("face" if card else "back.lit", " " if region.canvas.colour else glyphs.BAR)
    elif card:
        draw_face(region, card)
    else:
        draw_back(region, "back.lit", ("?", "back.name.lit"))


def _captions(game: Labyrinth, space: Space, pile: Pile) -> tuple[Text, Text]:
    monster, treasure = pile
    if pile.is_gatekeeper:
        return [("Gatekeeper", "spell bold")], [(f"fee {game.fee_for(treasure)} Money", "strong")]
    if pile.is_surprise:
        return [("A surprise!", "strong")], [("a Special", "treasure bold")]
    name, holder = (f"{monster_name(monster)}:", "monster bold"), game.maze.holder(space)
    if game.maze.ground(space) is Ground.DESTROYED:
        return [name, (" buried", "muted")], [("out of reach", "muted")]
    if holder == game.turn:
        return [name, (" beaten", "good")], [("taken", "muted")]
    reward = prize(treasure) if holder is None else f"a banner of {banner_worth(game.maze, space)}"
    return [name, (f" beat {game.level * monster.number}", "strong")], [(reward, "treasure bold")]
