"""The panel of each player's name, score, Runes, burns and stacks of chips."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from cli.app.labyrinth.scene import Scene
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.stamp import stamp
from cli.screen.draw.text import Span, fit, joined, width
from cli.screen.labyrinth.panels.depth import title_of
from cli.screen.widgets.sprite import draw_sprite, has_pixels
from cli.words.grammar import counted
from cli.words.labyrinth.nouns import COLOURS
from engine.labyrinth import Chip, Hero, Labyrinth
from engine.labyrinth.duel import banner_glory
from engine.labyrinth.hero import FATAL_BURNS

_RULE_MARGINS = 6
_ROOM_FOR_ALL = 50
"""The width at which a name and the tokens in words fit side by side."""
_TOWERING = 40
"""The count at which the stacks fill their room. Where fewer chips fit, each one drawn stands for several."""


def draw_heroes(region: Region, scene: Scene) -> None:
    region.mark("chips", "choices")
    rows = (region.height - 1) // scene.game.seats
    for seat in range(scene.game.seats):
        place = region.row(seat * rows, rows)
        _draw_title(place.row(0), scene, seat)
        for chip, column in _columns(place.part(0, 1)):
            _draw_chips(column, scene, seat, chip)
    for chip, column in _columns(region.part(0, 1)):
        column.line(column.height - 1, chip.title(), "muted", "centre")


def draw_hero_table(region: Region, scene: Scene) -> None:
    """For a narrow board: a row of headings that begins with the level, and a row for each player."""
    game = scene.game
    region.mark("chips", "choices")
    pitch = 10 if region.width >= 66 else 6
    score_width = 8 if game.seats > 1 and not game.at_dragon else 6
    names = region.part(0, 0, region.width - len(Chip) * pitch - score_width)
    scores = region.part(region.width - score_width, 0)
    names.line(0, title_of(game).upper(), "title")
    scores.line(0, "Glory" if game.seats > 1 else "Score", "muted", "right")
    scores.mark("score")
    for n, chip in enumerate(Chip):
        column = region.part(names.width + n * pitch + 1, 0, pitch - 1)
        column.line(0, chip.title() if len(chip) <= column.width else chip.title()[:3], "muted", "centre")
        for seat in range(game.seats):
            _draw_chips(column.row(1 + seat), scene, seat, chip)
    for seat, hero in enumerate(game.heroes):
        if game.seats > 1:
            label = _named(_badge(scene, seat), seat, _tokens_held(hero) or _you(scene, seat), names.width)
        else:
            label = joined([[token] for token in _tokens_held(hero)], " ") or [
                (_rules_in_brief(game), "muted")
            ]
        names.line(1 + seat, label)
        scores.line(1 + seat, _score(scene, seat)[1:], align="right")


def _columns(region: Region) -> Iterator[tuple[Chip, Region]]:
    """Each as wide as its name, and an equal share of what is left."""
    names = [max(len(chip), min(7, len(chip) + 2)) for chip in Chip]
    x, spare = 0, max(0, region.width + 1 - sum(names) - len(names))
    for n, (chip, name) in enumerate(zip(Chip, names, strict=True)):
        column = region.part(x, 0, name + (spare + n) // len(names))
        yield chip, column
        x += column.width + 1


def _draw_chips(region: Region, scene: Scene, seat: int, chip: Chip) -> None:
    was, now = (game.heroes[seat].count(chip) for game in (scene.moment.before, scene.game))
    count, colour = scene.counting(was, now), COLOURS[chip]
    if region.height > 1:
        stamp(region.row(0, region.height - 1), _draw_heap, _Heap(colour, count))
    plinth = region.row(-1).fill(f"chip.{colour}")
    change = f" {now - was:+}" if now != was else ""
    label = next(
        text for text in (f"{count}{change}", f"{count}{change.strip()}", "") if len(text) <= region.width
    )
    plinth.line(0, label or str(count), align="centre")


def _draw_title(region: Region, scene: Scene, seat: int) -> None:
    hero, score = scene.game.heroes[seat], _score(scene, seat)
    badge = _badge(scene, seat)
    room = region.width - width(score) - _RULE_MARGINS
    you = _you(scene, seat)
    if region.width >= _ROOM_FOR_ALL:
        title = _named(badge, seat, [*you, (glyphs.DOT, "faint"), *_tokens_in_words(hero)], room)
    elif scene.game.seats > 1:
        title = _named(badge, seat, _tokens_held(hero) or you, room)
    else:
        title = joined([[token] for token in _tokens_in_words(hero)], " ")
    region.rule(0, title, score, f"seat{seat}" if _is_acting(scene, seat) else "line")
    region.part(region.width - width(score) - 3, 0).mark("score")


def _is_acting(scene: Scene, seat: int) -> bool:
    return scene.game.seats > 1 and seat == scene.game.turn and not scene.view.result


def _you(scene: Scene, seat: int) -> list[Span]:
    return [("you", "muted")] if scene.game.seats > 1 and scene.view.is_me(seat) else []


def _rules_in_brief(game: Labyrinth) -> str:
    return "as written" if game.difficulty.as_written else game.difficulty.name


def _badge(scene: Scene, seat: int) -> str:
    return f"{glyphs.POINT_RIGHT if _is_acting(scene, seat) else glyphs.SEATS[seat]} {scene.names[seat]}"


def _named(name: str, seat: int, tokens: list[Span], room: int) -> list[Span]:
    spaced = [(f" {text}", ink) for text, ink in tokens]
    return [(fit(name, room - width(spaced)), f"seat{seat}"), *spaced]


def _tokens_in_words(hero: Hero) -> list[Span]:
    return [
        (counted(hero.runes, "Rune") + ",", "spell bold" if hero.runes else "muted"),
        (f"{hero.burns}/{FATAL_BURNS} burns", "danger" if hero.burns else "muted"),
    ]


def _tokens_held(hero: Hero) -> list[Span]:
    tokens = ((glyphs.RUNE, hero.runes, "spell bold"), (glyphs.BURN, hero.burns, "danger"))
    return [(f"{glyph} {count}", ink) for glyph, count, ink in tokens if count]


def _score(scene: Scene, seat: int) -> list[Span]:
    game = scene.game
    points = scene.counting(scene.moment.before.heroes[seat].score, game.heroes[seat].score)
    if game.seats == 1:
        return [("Score ", "muted"), (str(points), "points bold")]
    pending = (
        [] if game.at_dragon or scene.view.result else [(f" +{banner_glory(game.maze, seat)}", f"seat{seat}")]
    )
    return [("Glory ", "muted"), (str(points), "points bold"), *pending]


class _Heap(NamedTuple):
    colour: str
    chips: int


def _draw_heap(region: Region, heap: _Heap) -> None:
    width = 6 if region.width >= 15 else 4 + region.width % 2
    room = max(1, (region.width - 1) // (width + 1))
    height = region.height * (2 if has_pixels(region) else 1)
    drawn = ceil(min(heap.chips, _TOWERING) * min(1, room * height / _TOWERING))
    stacks = [min(height, drawn - done) for done in range(0, drawn, height)]
    place = region.centred(len(stacks) * (width + 1) - 1, region.height)
    for n, chips in enumerate(stacks):
        _draw_stack(place.part(n * (width + 1), 0, width), heap.colour, chips)


def _draw_stack(region: Region, colour: str, chips: int) -> None:
    if not has_pixels(region):
        region.row(-chips, chips).fill("", glyphs.HEAVY_RULE, f"stack.{colour}")
        return
    rims = ["=#"[chip % 2] * region.width for chip in reversed(range(chips))]
    inks = {"#": f"stack.{colour}", "=": f"stack.{colour}.edge"}
    draw_sprite(region, 0, 0, [""] * (2 * region.height - chips) + rims, inks)
