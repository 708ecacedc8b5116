"""The line across the top: the time track while anyone drafts, and then the way to the exit."""

from collections.abc import Sequence
from operator import itemgetter

from cli.app.race.scene import Pawn, Scene
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span, fit
from cli.screen.layout import WIDE
from cli.screen.race.art.pictures import MEEPLE_WIDTH, draw_meeple
from cli.words.race.drafts import next_to_act, reason_to_act
from engine.race.player import OUT, Player

_LABEL_WIDTH = 7
_VERDICT_WIDTH = 20
_FEWEST_STOPS, _WIDEST_PITCH = 10, 10
_MEEPLE_ROWS = 2
_MARKER_WIDTH = 3


class _Lane:
    """Numbered stops on a line. The numbers go under it if there is a row for them."""

    def __init__(self, region: Region, title: str, stops: range, right_margin: int) -> None:
        self.region, self.stops = region, stops
        self.pitch = (region.width - _LABEL_WIDTH - right_margin) / len(stops)
        self.y = max(0, region.height - 2)
        self._covered: set[int] = set()
        region.write(1, self.y, title, "title")

    def x(self, stop: float) -> int:
        stop = min(max(stop, self.stops[0]), self.stops[-1])
        return _LABEL_WIDTH + int((stop - self.stops[0] + 0.5) * self.pitch)

    def draw_line(self) -> None:
        start, end = self.x(self.stops[0]), self.x(self.stops[-1])
        self.region.write(start, self.y, glyphs.RULE * (end - start), "line")
        for stop in self.stops:
            self.region.write(self.x(stop), self.y, glyphs.CROSS, "line")

    def number(self, stop: int, label: str, style: str = "faint") -> None:
        """Numbers come last, and give way whole to whatever stands on the line."""
        x, y = self.x(stop) - len(label) // 2, self.region.height - 1
        if y != self.y or self._covered.isdisjoint(range(x - 1, x + len(label))):
            self.region.write(x, y, label, style)

    def cover(self, x: int, text: str, style: str) -> None:
        self._covered.update(range(x, self.region.write(x, self.y, text, style)))

    def stretch(self, start: float, end: float, seat: int) -> None:
        self.cover(self.x(start), glyphs.HEAVY_RULE * (self.x(end) - self.x(start)), f"seat{seat}")

    def place(self, pawns: Sequence[Pawn], stops: Sequence[float]) -> None:
        """Two who share a stop stand side by side."""
        is_tall = self.y >= _MEEPLE_ROWS and not self.region.canvas.ascii
        size = MEEPLE_WIDTH + 1 if is_tall else _MARKER_WIDTH
        (behind, hindmost), (ahead, leader) = sorted(
            zip(map(self.x, stops), pawns, strict=True), key=itemgetter(0)
        )
        overlap = max(0, size - (ahead - behind))
        for x, pawn in ((behind - (overlap + 1) // 2, hindmost), (ahead + overlap // 2, leader)):
            self._draw_marker(x, pawn, is_tall)

    def _draw_marker(self, x: int, pawn: Pawn, is_tall: bool) -> None:
        if is_tall:
            draw_meeple(self.region, x - MEEPLE_WIDTH // 2, 0, _MEEPLE_ROWS, pawn.seat, pawn.is_staying)
        style = f"seat{pawn.seat}" if is_tall else f"seat{pawn.seat}.badge"
        self.cover(x - 1, f" {glyphs.SEATS[pawn.seat]} ", style)


def draw_time_track(region: Region, scene: Scene) -> None:
    region.mark("time")
    game, pawns = scene.game, [*map(scene.pawn, scene.game.players)]
    times = [pawn.time - pawn.advance * (1 - scene.eased()) for pawn in pawns]
    first = max(0, int(min(times)) - 1)
    is_wide = region.width >= WIDE
    stops = range(first, first + max(_FEWEST_STOPS - 2 * (not is_wide), region.width // _WIDEST_PITCH))
    lane = _Lane(region, "TIME", stops, _VERDICT_WIDTH if is_wide else 2)
    lane.draw_line()
    if scene.landing:
        lane.stretch(game.player.time, scene.landing, game.player.seat)
    lane.place(pawns, times)
    if scene.landing:
        _draw_landing(lane, scene.landing, game.rival)
    for stop in stops:
        lane.number(stop, str(stop))
    if is_wide:
        region.part(0, 0, region.width - 1).line(lane.y, verdict(scene), align="right")


def _draw_landing(lane: _Lane, time: int, rival: Player) -> None:
    aside = _MARKER_WIDTH if time == rival.time else 0
    lane.cover(lane.x(time) - 1 + aside, f"[{time}]", "cursor")


def verdict(scene: Scene) -> list[Span]:
    """Why the player acts or, for a previewed draft, who would act next."""
    game = scene.game
    if not scene.slot:
        return [(reason, "muted")] if (reason := reason_to_act(game)) else []
    seat = next_to_act(game, scene.slot)
    if seat is None:
        return [("then room 1", "muted")]
    again = seat == game.player.seat
    name = "you" if scene.view.is_me(seat) else fit(scene.names[seat], 8 if again else 14)
    return [("then ", "muted"), (name, f"seat{seat}"), (" again" if again else "", "muted")]


def draw_way_out(region: Region, scene: Scene) -> None:
    lane = _Lane(region, "RACE", range(1, OUT + 1), right_margin=5)
    lane.draw_line()
    pawns = [*map(scene.pawn, scene.game.players)]
    positions = [pawn.position for pawn in pawns]
    lane.stretch(min(positions), max(positions), positions.index(max(positions)))
    lane.place(pawns, positions)
    for room in range(1, OUT) if region.width >= WIDE else range(3, OUT - 1, 3):
        lane.number(room, str(room))
    lane.number(OUT, "OUT", "title")
