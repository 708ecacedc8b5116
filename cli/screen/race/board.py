"""The race's board: it lays out the panels, and says what each key does."""

from collections.abc import Sequence

from cli.app.presenter import View
from cli.app.race.presenter import RacePresenter, Spot
from cli.app.race.scene import Scene
from cli.screen.board_interface import ARROWS, Board
from cli.screen.draw.canvas import Region
from cli.screen.legend import KeyHelp, Symbol
from cli.screen.race import legend
from cli.screen.race.art.looks import LOOKS
from cli.screen.race.layout import lay_out
from cli.screen.race.panels import podium, stage
from cli.screen.race.panels.banner import draw_banner
from cli.screen.race.panels.dungeon import draw_dungeon
from cli.screen.race.panels.popups import draw_popups
from cli.screen.race.panels.prompt import buttons_of
from cli.screen.race.panels.spellbook import draw_spellbook
from cli.screen.race.panels.track import draw_time_track, draw_way_out
from cli.words import Teller
from engine.race import Race


class RaceBoard(Board[Race]):
    presenter: RacePresenter
    looks = LOOKS

    def __init__(self, teller: Teller[Race]) -> None:
        self.presenter = RacePresenter(teller)
        self._columns = 1
        """Of a dungeon, as it was last drawn."""

    def draw(self, region: Region, view: View[Race]) -> None:
        scene = Scene(view, self.presenter)
        if view.result:
            usual = needed = podium.rows_needed(scene, view.result, region.width)
            needed = max(needed, stage.rows_needed(scene, region.width) if scene.spot else 0)
        else:
            usual, needed = stage.usual_rows(scene, region.width), stage.rows_needed(scene, region.width)
        layout = lay_out(region, scene.is_drafting, usual, needed, is_over=view.result is not None)
        self._columns = layout.columns
        if layout.track.height:
            (draw_time_track if scene.is_drafting else draw_way_out)(layout.track, scene)
        for side, player in zip(layout.sides, (scene.near, scene.far), strict=True):
            if side.banner.height:
                draw_banner(side.banner, scene, player)
            draw_dungeon(side.dungeon, scene, player, layout)
        layout.sides[0].dungeon.mark("dungeon")
        if view.result and not scene.spot:
            podium.draw_podium(layout.stage, scene, view.result)
        else:
            has_die = stage.draw_stage(layout.stage, scene, layout.market_rows)
            draw_popups(layout, scene, has_die)
        if scene.spot and scene.spot.zone == "spell":
            draw_spellbook(region.row(1, region.height - layout.stage.height - 1), scene, scene.spot.n)

    def press(self, key: str, view: View[Race]) -> str | None:
        presenter, spot = self.presenter, self.presenter.spot(view)
        if key in ("tab", "s-tab"):
            presenter.look_further(view, 1 if key == "tab" else -1)
        elif key == "s":
            presenter.look_at(None if spot and spot.zone == "spell" else Spot("spell"))
        elif key in ARROWS and (spot or not view.turn):
            presenter.look_beside(view, *ARROWS[key], self._columns)
        elif key == "enter" and spot:
            presenter.select_inspected(view, spot)
        elif view.turn:
            buttons = buttons_of(Scene(view, presenter))
            confirmed = buttons.press(key)
            presenter.select(buttons.choices[buttons.index].action)
            return confirmed
        return None

    def keys(self, view: View[Race]) -> Sequence[KeyHelp]:
        looking = [KeyHelp("Tab", "look around"), KeyHelp("s", "spells")]
        if self.presenter.spot(view):
            return [KeyHelp("Arrows", "move"), KeyHelp("Tab", "look further"), KeyHelp("Esc", "back")]
        if not view.turn:
            return looking
        choices = min(9, len(self.presenter.offers(view)))
        choosing = [KeyHelp(f"1-{choices}", "choose")] if choices > 1 else []
        return [*choosing, KeyHelp("Enter", "draft" if view.game.asking == "draft" else "confirm"), *looking]

    def all_keys(self) -> Sequence[KeyHelp]:
        return legend.KEYS

    def legend(self) -> Sequence[Symbol]:
        return legend.SYMBOLS
