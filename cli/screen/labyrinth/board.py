"""The board of the solitaire and the duel: it lays out the panels and passes keys to the controls."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from cli.screen.board_interface import Beat, Board, Offer, View
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import wrap
from cli.screen.labyrinth import legend
from cli.screen.labyrinth.beats import beats_of
from cli.screen.labyrinth.controls import Controls
from cli.screen.labyrinth.layout import Layout, lay_out
from cli.screen.labyrinth.looks import LOOKS
from cli.screen.labyrinth.offers import offer_of
from cli.screen.labyrinth.panels import tally
from cli.screen.labyrinth.panels.depth import draw_depth
from cli.screen.labyrinth.panels.heroes import draw_hero_table, draw_heroes
from cli.screen.labyrinth.panels.lair import draw_heads, draw_lair
from cli.screen.labyrinth.panels.maze import draw_maze
from cli.screen.labyrinth.panels.prompt import draw_prompt, draw_waiting
from cli.screen.labyrinth.panels.rolls import draw_pending_roll, draw_roll, draw_starting_rolls
from cli.screen.labyrinth.panels.stage import draw_stage
from cli.screen.labyrinth.scene import scene_of
from cli.screen.legend import KeyHelp, Symbol
from cli.words import Choice, Teller, ending
from cli.words.labyrinth.survey import describe_space
from engine import Result
from engine.labyrinth import Labyrinth, events
from engine.labyrinth.grid import Space
from engine.labyrinth.phase import DICE
from netplay.events import Stepped


class LabyrinthBoard(Board[Labyrinth]):
    looks = LOOKS

    def __init__(self, teller: Teller[Labyrinth]) -> None:
        super().__init__(teller)
        self._choosing = Controls()
        self._looking = Controls()  # the cursor while nobody here may choose
        self._offer: Callable[[str], Choice] = partial(Choice, label="")

    def draw(self, region: Region, view: View[Labyrinth]) -> None:
        game, scene = view.game, scene_of(view)
        layout = lay_out(region, game.seats, bare=view.bare, far_from_top=game.target.endswith(("4", "5")))
        if layout.is_narrow:
            draw_hero_table(layout.heroes, view)
        else:
            draw_depth(layout.depth, game)
            draw_heroes(layout.heroes, view)
        is_starting = bool(scene.rolls) and isinstance(scene.rolls[-1], events.ChipsRolled)
        if not (layout.is_narrow and (view.result or is_starting)):
            self._draw_place(layout, view)
        if view.result:
            words = ending(self.teller, game, view.result, sealed=view.sealed)
            tally.draw_tally(layout.lower, view, view.result, words)
        elif is_starting:
            draw_starting_rolls(layout.lower, view, scene)
        else:
            self._draw_stage(layout, view)
            if layout.prompt:
                self._draw_prompt(layout.prompt, layout.lower.row(0, layout.prompt.y - layout.lower.y), view)

    def begin_turn(self, view: View[Labyrinth]) -> None:
        self._choosing, self._looking = Controls.asking(view.game), Controls()
        self._offer = cache(partial(self.teller.choice, view.game))

    def press(self, key: str, view: View[Labyrinth]) -> str | None:
        return self._controls(view).press(key, view.game.hero.space)

    def back(self) -> bool:
        return self._looking.stop_inspecting() | self._choosing.stop_inspecting()

    def select(self, action: str, view: View[Labyrinth]) -> None:
        self._choosing.select(action)

    def offers(self, view: View[Labyrinth]) -> Sequence[Offer]:
        return [offer_of(view.game, self._offer(action)) for action in view.turn.legal] if view.turn else ()

    def selected(self, view: View[Labyrinth]) -> str | None:
        return self._choosing.selected if view.turn else None

    def inspected(self, view: View[Labyrinth]) -> Sequence[str]:
        controls = self._controls(view)
        if controls.cursor and controls.is_inspecting and not view.game.at_dragon:
            return [describe_space(view.game, view.names, controls.cursor)]
        return ()

    def beats(self, step: Stepped) -> Sequence[Beat[Labyrinth]]:
        return list(beats_of(step, self.teller))

    def finale(self, game: Labyrinth, result: Result) -> Sequence[Beat[Labyrinth]]:
        return tally.finale(game)

    def keys(self, view: View[Labyrinth]) -> Sequence[KeyHelp]:
        if view.turn:
            return legend.keys_for(self._choosing)
        return () if view.beat or view.game.at_dragon else legend.LOOKING

    def all_keys(self) -> Sequence[KeyHelp]:
        return legend.ALL_KEYS

    def legend(self) -> Sequence[Symbol]:
        return legend.LEGEND + legend.DUEL_LEGEND if len(self.teller.names) > 1 else legend.LEGEND

    def _controls(self, view: View[Labyrinth]) -> Controls:
        return self._choosing if view.turn else self._looking

    def _draw_place(self, layout: Layout, view: View[Labyrinth]) -> None:
        if not view.game.at_dragon:
            draw_maze(layout.maze, view, self._controls(view), is_narrow=layout.is_narrow)
        elif layout.is_narrow:
            # The heads' plaques say what the stage would, so the Dragon has its rows too.
            draw_lair(
                layout.lower.row(0, layout.lower.height - (layout.prompt.height if layout.prompt else 0)),
                view,
            )
        else:
            draw_lair(layout.maze, view)

    def _draw_stage(self, layout: Layout, view: View[Labyrinth]) -> None:
        game, stage, controls = view.game, layout.stage, self._controls(view)
        if not layout.prompt and (scene_of(view).rolls or _is_rolling(view)):
            _draw_dice(stage.fill("felt"), view)
        elif game.at_dragon:
            if not layout.is_narrow:
                draw_heads(stage, game)
        elif not layout.has_loose_stage or game.target in game.maze.piles:
            space = _in_focus(view, controls)
            draw_stage(stage, view, space)
            stage.on_click(partial(controls.inspect, space))

    def _draw_prompt(self, region: Region, above: Region, view: View[Labyrinth]) -> None:
        if view.turn and not view.bare:
            draw_prompt(region, above, view, self._choosing, self._offer)
        elif view.beat or _is_rolling(view):
            region.rule(0)
            _draw_action(region.part(0, 1 + (region.height >= 12)), view)
        elif not view.turn:
            draw_waiting(region, view, self._looking)


def _in_focus(view: View[Labyrinth], controls: Controls) -> Space:
    """The space whose cards are on the stage."""
    if view.beat or view.sending:
        return view.game.target
    return controls.cursor or view.game.target or view.game.hero.space


def _is_rolling(view: View[Labyrinth]) -> bool:
    """Whether a move has been made whose dice are not yet known."""
    return bool(view.sending) and not view.beat and view.game.phase in DICE


def _draw_dice(region: Region, view: View[Labyrinth]) -> int:
    """Gives the rows used."""
    scene = scene_of(view)
    if _is_rolling(view):
        draw_pending_roll(region, view)
    return draw_roll(region, view, scene) if scene.rolls else 0


def _draw_action(region: Region, view: View[Labyrinth]) -> None:
    below, caption = _draw_dice(region, view), scene_of(view).caption
    # The story has the same words, so they can be spared here sooner than cut short.
    if (spare := region.height - below - len(wrap(caption, region.width))) >= 0:
        region.paragraph(below + (spare > 0), caption, align="centre")
