"""Dice on the table, and the sum that they make."""

from collections.abc import Sequence

from cli.app.labyrinth.pieces import Die
from cli.app.labyrinth.scene import Scene
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span, Text, joined
from cli.screen.widgets.dice import DIE_HEIGHT, DIE_WIDTH, draw_die, small_die
from cli.words.labyrinth.nouns import COLOURS
from cli.words.labyrinth.rolls import Roll, aim, has_gone_well, outcome
from engine.labyrinth import Chip, Labyrinth, events
from engine.labyrinth.difficulty import STARTING_DICE

_SIDES = 6
_CALL_TO_ROLL: Text = [("Enter", "key"), " or a click rolls"]


def draw_roll(region: Region, scene: Scene) -> int:
    """The dice that are out, with a line under them. Gives the rows used."""
    view, moment, ink = scene.view, scene.moment, "die"
    if not scene.dice:
        return 0
    if scene.is_rolling:
        progress, words = view.clock, _aim(scene.game, None)
    elif moment.tumbling:
        progress, words = 0 if view.waiting else view.progress, _aim(scene.game, moment.rolls[-1])
    else:
        progress, words, ink = 1, _outcome(moment.rolls[-1]), _ink(moment.rolls[-1])
    rows = _draw_dice(region, scene.dice, progress, ink)
    region.line(rows, _CALL_TO_ROLL if view.waiting else words, align="centre")
    return rows + 1


def _draw_dice(region: Region, dice: Sequence[Die], progress: float, ink: str) -> int:
    """Large if they fit, in one row or two. Gives the rows used."""
    across = len(dice) if len(dice) * DIE_WIDTH <= region.width else 2
    height = -(-len(dice) // across) * DIE_HEIGHT
    if height >= region.height:
        small = [[small_die(_SIDES, face, progress, ink, n)] for n, face in dice]
        region.line(1, joined(small, "  "), align="centre")
        return 3
    tray = region.row(0, height).centred(across * DIE_WIDTH, height)
    for n, face in dice:
        place = tray.part(n % across * DIE_WIDTH, n // across * DIE_HEIGHT, DIE_WIDTH, DIE_HEIGHT)
        draw_die(place, _SIDES, face, progress, ink, salt=n)
    return height


def draw_starting_rolls(region: Region, scene: Scene) -> None:
    region.rule(0, [("Starting chips", "title")])
    gap = 1 + (region.height >= 20)
    landed = scene.moment.rolls[: -1 if scene.moment.tumbling else None]
    rolled = {roll.chip: roll for roll in landed if isinstance(roll, events.ChipsRolled)}
    table = region.part(0, 2).row(0, 4 * gap).centred(32, 4 * gap)
    for n, chip in enumerate(Chip):
        table.part(0, n * gap, 11, 1).fill(f"chip.{COLOURS[chip]}").write(1, 0, chip.title())
        table.write(12, n * gap, _starting_sum(scene.game, chip, rolled.get(chip)))
    draw_roll(region.part(0, 3 + 4 * gap), scene)


def _starting_sum(game: Labyrinth, chip: Chip, roll: events.ChipsRolled | None) -> list[Span]:
    faces = roll.dice if roll else [None] * STARTING_DICE[chip]
    padding = " " * 3 * (max(STARTING_DICE.values()) - len(faces))
    bonus = (f"{padding} +{game.difficulty.bonus(chip):2} = ", "muted")
    return [*(small_die(_SIDES, face) for face in faces), bonus, (str(roll.total) if roll else "", "strong")]


def _ink(roll: Roll) -> str:
    if has_gone_well(roll):
        return "die" if isinstance(roll, events.ChipsRolled) else "good"
    return "curse" if isinstance(roll, events.SpecialRolled) else "danger"


def _aim(game: Labyrinth, roll: Roll | None) -> Text:
    """The number that is needed stands out."""
    *words, last = aim(game, roll).split()
    return [" ".join([*words, ""]), (last, "strong" if last.endswith("+") else "")]


def _outcome(roll: Roll) -> Text:
    ink = "strong" if isinstance(roll, events.ChipsRolled) else f"{_ink(roll)} bold"
    if not isinstance(roll, events.Fought):
        return [(outcome(roll), ink)]
    parts, _, result = outcome(roll).partition("= ")
    return [f"{parts}= ", (result.replace(" ", f" {glyphs.YES if roll.won else glyphs.NO} ", 1), ink)]
