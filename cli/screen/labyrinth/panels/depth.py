"""How far down the game has come."""

from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.stamp import stamp
from cli.screen.draw.text import Span, joined, width
from cli.screen.labyrinth.looks import FLAME
from cli.screen.widgets.letters import big_size, draw_big
from cli.screen.widgets.sprite import has_pixels
from cli.words.labyrinth.nouns import variant
from engine.labyrinth import Labyrinth
from engine.labyrinth.position import LEVELS


def draw_depth(region: Region, game: Labyrinth) -> None:
    title = title_of(game)
    if region.height < 4 or region.width < 60 or not has_pixels(region):
        row = region.row(region.height // 2)
        end = row.write(1, 0, [(title.upper(), "title"), (f" {variant(game)}", "muted")])
        if end + width(_track(game)) + 2 <= row.width:
            row.line(0, [*_track(game), " "], align="right")
        return
    stamp(region.part(1, 1, big_size(title)[0], 3), _draw_title, title)
    region.line(1, f"{variant(game)} ", "muted", "right")
    region.line(2, [*_track(game), " "], align="right")


def title_of(game: Labyrinth) -> str:
    return "Dragon" if game.at_dragon else f"Level {game.level}"


def _draw_title(region: Region, title: str) -> None:
    draw_big(region, title, FLAME)


def _track(game: Labyrinth) -> list[Span]:
    here = game.level + game.at_dragon
    stops = [*map(str, range(1, LEVELS + 1)), "Dragon"]
    marked = [
        [(f"[{stop}]", "title") if depth == here else (stop, "good" if depth < here else "muted")]
        for depth, stop in enumerate(stops, 1)
    ]
    return joined(marked, [(glyphs.RULE, "line")])
