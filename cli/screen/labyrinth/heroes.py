"""Each player's name, score, Runes, burns and chips."""

from collections.abc import Iterator

from cli.screen import glyphs
from cli.screen.canvas import Region
from cli.screen.labyrinth.chips import Heap, draw_heap
from cli.screen.labyrinth.moment import Sight, counting, moment_of
from cli.screen.labyrinth.stamp import stamp
from cli.screen.text import Span, fit, width
from cli.words.labyrinth.nouns import COLOURS
from engine.labyrinth import Chip, Hero
from engine.labyrinth.duel import banner_glory
from engine.labyrinth.hero import FATAL_BURNS


def draw_heroes(region: Region, view: Sight) -> None:
    region.mark("chips")
    rows = (region.height - 1) // view.game.seats
    for seat in range(view.game.seats):
        place = region.row(seat * rows, rows)
        _draw_title(place.row(0), view, seat)
        for chip, column in _columns(place.part(0, 1)):
            _draw_chips(column, view, seat, chip)
    for chip, column in _columns(region.part(0, 1)):
        column.line(column.height - 1, chip.title(), "muted", "centre")


def _columns(region: Region) -> Iterator[tuple[Chip, Region]]:
    """Each as wide as its name, and an equal share of what is left."""
    names = [max(6, len(chip)) for chip in Chip]
    x, share = 0, (region.width + 1 - sum(names)) // len(names) - 1
    for chip, name in zip(Chip, names, strict=True):
        yield chip, region.part(x, 0, name + max(0, share))
        x += name + max(0, share) + 1


def _draw_chips(region: Region, view: Sight, seat: int, chip: Chip) -> None:
    was, now = (game.heroes[seat].count(chip) for game in (moment_of(view).before, view.game))
    count, colour = counting(was, now, view), COLOURS[chip]
    if region.height > 1:
        stamp(region.row(0, region.height - 1), draw_heap, Heap(colour, count))
    plinth = region.row(-1).fill(f"chip.{colour}")
    change = [f" {now - was:+}"] if now != was else []
    plinth.line(0, [str(count), *change], align="centre")


def _draw_title(region: Region, view: Sight, seat: int) -> None:
    hero, score = view.game.heroes[seat], _score(view, seat)
    tokens = _tokens(hero, spelt_out=region.width >= 56)
    is_acting = view.game.seats > 1 and seat == view.game.turn and not view.result
    name = fit(view.names[seat], region.width - width(score) - width(tokens) - 8)
    title = (f"{glyphs.POINT_RIGHT if is_acting else glyphs.SEATS[seat]} {name}", f"seat{seat}")
    region.rule(0, [title, *tokens], score, f"seat{seat}" if is_acting else "line")
    region.part(region.width - width(score) - 3, 0).mark("score")


def _tokens(hero: Hero, *, spelt_out: bool) -> list[Span]:
    runes, burns = ("Runes ", "burns ") if spelt_out else ("", "")
    return [
        (f"{' ' * spelt_out} {glyphs.RUNE} {runes}{hero.runes}", "spell bold" if hero.runes else "faint"),
        (
            f"{' ' * spelt_out} {glyphs.BURN} {burns}{hero.burns}/{FATAL_BURNS}",
            "danger" if hero.burns else "faint",
        ),
    ]


def _score(view: Sight, seat: int) -> list[Span]:
    game = view.game
    points = counting(moment_of(view).before.heroes[seat].score, game.heroes[seat].score, view)
    if game.seats == 1:
        return [("Score ", "muted"), (str(points), "points bold")]
    pending = [] if game.at_dragon or view.result else [(f" +{banner_glory(game.maze, seat)}", f"seat{seat}")]
    return [(f"{glyphs.STAR} ", "gold"), (str(points), "points bold"), *pending]
