"""The board of the solitaire and the duel: it lays out the panels, and says what each key does."""

from collections.abc import Sequence

from cli.app.labyrinth.presenter import LabyrinthPresenter
from cli.app.labyrinth.scene import Scene
from cli.app.presenter import View
from cli.screen.board_interface import ARROWS, Board
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import wrap
from cli.screen.labyrinth import legend
from cli.screen.labyrinth.layout import Layout, lay_out
from cli.screen.labyrinth.looks import LOOKS
from cli.screen.labyrinth.panels import tally
from cli.screen.labyrinth.panels.depth import draw_depth
from cli.screen.labyrinth.panels.heroes import draw_hero_table, draw_heroes
from cli.screen.labyrinth.panels.lair import draw_heads, draw_lair
from cli.screen.labyrinth.panels.maze import draw_maze
from cli.screen.labyrinth.panels.prompt import draw_prompt, draw_waiting
from cli.screen.labyrinth.panels.rolls import draw_roll, draw_starting_rolls
from cli.screen.labyrinth.panels.stage import draw_stage
from cli.screen.legend import KeyHelp, Symbol
from cli.words import Teller
from engine.labyrinth import Labyrinth, events

_NUDGES = {"left": -1, "right": 1, "-": -1, "+": 1, "pagedown": -5, "pageup": 5}
_TURNS = {"tab": 1, "s-tab": -1, "down": 1, "up": -1, "right": 1, "left": -1}


class LabyrinthBoard(Board[Labyrinth]):
    presenter: LabyrinthPresenter
    looks = LOOKS

    def __init__(self, teller: Teller[Labyrinth]) -> None:
        self.presenter = LabyrinthPresenter(teller)

    def draw(self, region: Region, view: View[Labyrinth]) -> None:
        game, scene = view.game, Scene(view, self.presenter)
        layout = lay_out(region, game.seats, far_from_top=game.target.endswith(("4", "5")))
        if layout.is_narrow:
            draw_hero_table(layout.heroes, scene)
        else:
            draw_depth(layout.depth, game)
            draw_heroes(layout.heroes, scene)
        is_starting = any(isinstance(roll, events.ChipsRolled) for roll in scene.moment.rolls[-1:])
        if not (layout.is_narrow and (view.result or is_starting)):
            _draw_place(layout, scene)
        if view.result:
            tally.draw_tally(layout.lower, scene, view.result)
        elif is_starting:
            draw_starting_rolls(layout.lower, scene)
        else:
            _draw_stage(layout, scene)
            _draw_prompt(layout.prompt, layout.lower.row(0, layout.prompt.y - layout.lower.y), scene)

    def press(self, key: str, view: View[Labyrinth]) -> str | None:
        selection, home = self.presenter.selection(view), view.game.hero.space
        if key == "enter":
            return selection.action
        if selection.amounts and key in _NUDGES:
            selection.set_amount(selection.amount + _NUDGES[key])
        elif selection.amounts and key in ("home", "end"):
            selection.set_amount(selection.amounts[0 if key == "home" else -1])
        elif selection.amounts and key.isascii() and key.isdigit():
            selection.add_digit(key)
        elif word := next((word for word in selection.words if word[0] == key), None):
            selection.select(word)
        elif key in ARROWS and not selection.amounts and "leave" not in selection.words:
            selection.move_cursor(*ARROWS[key], home)
        elif key in _TURNS:
            selection.select_next(_TURNS[key], home)
        return None

    def keys(self, view: View[Labyrinth]) -> Sequence[KeyHelp]:
        if view.turn:
            return legend.keys_for(self.presenter.selection(view))
        return () if view.beat or view.game.at_dragon else legend.LOOKING

    def all_keys(self) -> Sequence[KeyHelp]:
        return legend.ALL_KEYS

    def legend(self) -> Sequence[Symbol]:
        return legend.LEGEND + legend.DUEL_LEGEND if len(self.presenter.teller.names) > 1 else legend.LEGEND


def _draw_place(layout: Layout, scene: Scene) -> None:
    if not scene.game.at_dragon:
        draw_maze(layout.maze, scene, is_narrow=layout.is_narrow)
    elif layout.is_narrow:
        # The heads' plaques say what the stage would, so the Dragon has its rows too.
        rows = layout.lower.height - layout.prompt.height
        draw_lair(layout.lower.row(0, rows), scene)
    else:
        draw_lair(layout.maze, scene)


def _draw_stage(layout: Layout, scene: Scene) -> None:
    game, stage = scene.game, layout.stage
    if game.at_dragon:
        if not layout.is_narrow:
            draw_heads(stage, game)
    elif not layout.has_loose_stage or game.target in game.maze.piles:
        draw_stage(stage, scene)


def _draw_prompt(region: Region, above: Region, scene: Scene) -> None:
    if scene.view.turn:
        draw_prompt(region, above, scene)
    elif scene.view.beat or scene.is_rolling:
        region.rule(0)
        _draw_action(region.part(0, 1 + (region.height >= 12)), scene)
    else:
        draw_waiting(region, scene)


def _draw_action(region: Region, scene: Scene) -> None:
    below, caption = draw_roll(region, scene), scene.moment.caption
    # The story has the same words, so they can be spared here sooner than cut short.
    if (spare := region.height - below - len(wrap(caption, region.width))) >= 0:
        region.paragraph(below + (spare > 0), caption, align="centre")
