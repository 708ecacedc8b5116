"""The Dragon's lair, which takes the maze's place, and the panel of what each head takes to beat."""

from math import sin

from cli.app.labyrinth.pieces import pawn_of
from cli.app.labyrinth.scene import Scene
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.raster import Point
from cli.screen.draw.stamp import stamp
from cli.screen.labyrinth.art.dragon import HEADS, draw_dragon, draw_hoard
from cli.screen.labyrinth.art.meeple import draw_meeple
from cli.screen.labyrinth.looks import FLAME
from cli.screen.widgets.letters import draw_big
from cli.words.labyrinth.nouns import ORDINALS
from engine.labyrinth import Labyrinth, events
from engine.labyrinth.position import LEVELS, RUNE_BONUS

_FIRE = ("dragon.eye", "dragon.eye", "gold", "dragon.fire", "dragon.fire", "dragon.light")


def draw_lair(region: Region, scene: Scene) -> None:
    game, event = scene.game, scene.moment.event
    ledge = max(2, min(6, region.height // 8))
    cave = region.row(0, region.height - ledge)
    if game.heads_felled < len(HEADS) or isinstance(event, events.HeadFell):
        stamp(cave, draw_dragon, game.heads_felled)
    else:
        stamp(cave, draw_hoard, None)
        draw_big(cave.row(cave.height // 6, cave.height // 4), "slain", FLAME, 1 + (cave.width >= 62))
    region.mark("dragon", *(["tally"] if scene.view.result else []))
    for head in range(game.heads_felled, len(HEADS)):
        _draw_plaque(cave, game, head)
    for seat in range(game.seats):
        x = round(_stand(game, seat) * region.width)
        stamp(region.part(x - 6, cave.height, 13, ledge), draw_meeple, pawn_of(game, seat))
    _draw_event(region, cave, scene, event)


def _stand(game: Labyrinth, seat: int) -> float:
    return (seat + 1) / (game.seats + 1)


def _draw_plaque(cave: Region, game: Labyrinth, head: int) -> None:
    x, y = HEADS[head]
    is_next = head == game.heads_felled
    might = f"beat {LEVELS * game.difficulty.heads[head]}"
    below = 8 if cave.width >= 75 and cave.height >= 42 else 4
    plaque = cave.part(round(x * cave.width) - 5, round(y * cave.height) + below, 10, 1)
    plaque.line(0, f"[{might}]" if is_next else f" {might} ", "cursor" if is_next else "button", "centre")


def _draw_event(region: Region, cave: Region, scene: Scene, event: object) -> None:
    match event:
        case events.Burned(seat=seat):
            x, y = HEADS[scene.game.heads_felled]
            _draw_fire(region, (x, y * cave.height / region.height + 0.07), _stand(scene.game, seat), scene)
        case events.HeadFell(head=head) if scene.view.progress < 0.7:
            _draw_slash(cave, HEADS[head], scene.view.progress)


def _draw_fire(region: Region, mouth: Point, target: float, scene: Scene) -> None:
    top = round(mouth[1] * region.height)
    rows = region.height - top
    for row in range(min(rows, round(rows * scene.view.progress * 3))):
        along = row / (rows - 1)
        centre = (mouth[0] + (target - mouth[0]) * along) * region.width
        half = 1 + along * region.width / 7 * (1 + sin(row * 2.1 - scene.view.progress * 30) / 4)
        for x in range(round(centre - half), round(centre + half)):
            heat = min(len(_FIRE) - 1, int(abs(x - centre) / half * len(_FIRE)))
            region.write(x, top + row, glyphs.FULL if heat < len(_FIRE) - 1 else glyphs.MEDIUM, _FIRE[heat])


def _draw_slash(cave: Region, head: Point, progress: float) -> None:
    reach = cave.height // 6
    for step in range(-reach, min(reach, round(progress * 8 * reach) - reach) + 1):
        x, y = round(head[0] * cave.width) - 2 * step, round(head[1] * cave.height) + step
        cave.write(x - 1, y, glyphs.LOWER + glyphs.FULL + glyphs.UPPER, "strong")


def draw_heads(region: Region, game: Labyrinth) -> None:
    heads = game.difficulty.heads
    width = region.width // len(heads)
    for head, number in enumerate(heads):
        _draw_head(region.part(head * width, 0, width, region.height - 1), head, number, game.heads_felled)
    if runes := game.hero.runes:
        region.line(region.height - 1, f"{glyphs.RUNE} Runes add {RUNE_BONUS * runes}", "spell", "centre")


def _draw_head(region: Region, head: int, number: int, felled: int) -> None:
    edge = ("legal", glyphs.HEAVY) if head == felled else ("line", glyphs.ROUND)
    inside = region.box(*edge, title=[(ORDINALS[head], "title" if head == felled else "muted")])
    middle, might = inside.row(0, inside.height - 1), str(LEVELS * number)
    if head < felled:
        inside.line((inside.height - 1) // 2, f"{glyphs.YES} felled", "good", "centre")
        return
    if middle.height >= 3:
        scale = 2 if middle.height >= 6 and middle.width >= 16 else 1
        draw_big(middle, might, FLAME if head == felled else "faint", scale)
    else:
        middle.line(0, f"beat {might}", "strong" if head == felled else "muted", "centre")
    inside.line(inside.height - 1, f"{LEVELS} {glyphs.TIMES} {number}", "muted", "centre")
