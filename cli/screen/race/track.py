"""The line across the top: the time track while anyone drafts, and then the way to the exit."""

from collections.abc import Sequence

from cli.screen import glyphs
from cli.screen.canvas import Region
from cli.screen.race.art import draw_meeple, meeple_width
from cli.screen.race.sight import Sight
from cli.screen.text import Span, fit
from cli.words.race.preview import acts_again
from engine.race.events import Drafted
from engine.race.player import OUT, Player

_LABEL_WIDTH = 6
_VERDICT_WIDTH = 22
_FEWEST_STOPS, _WIDEST_PITCH = 10, 8
_MEEPLE_ROWS = 2


class _Lane:
    """Numbered stops on a line. The numbers go under it if there is a row for them."""

    def __init__(self, region: Region, stops: range) -> None:
        self.region, self.stops = region, stops
        self.pitch = region.width / len(stops)
        self.y = max(0, region.height - 2)

    def x(self, stop: float) -> int:
        stop = min(max(stop, self.stops[0]), self.stops[-1])
        return int((stop - self.stops[0] + 0.5) * self.pitch)

    def draw(self, labels: Sequence[str]) -> None:
        self.stretch(self.stops[0], self.stops[-1], glyphs.RULE, "line")
        for stop, label in zip(self.stops, labels, strict=True):
            self.region.write(self.x(stop), self.y, glyphs.CROSS, "line")
            self.region.write(self.x(stop) - len(label) // 2, self.region.height - 1, label, "faint")

    def stretch(self, start: float, end: float, glyph: str, style: str) -> None:
        self.region.write(self.x(start), self.y, glyph * (self.x(end) - self.x(start)), style)

    def place(self, players: Sequence[Player], stops: Sequence[float]) -> None:
        """Two who share a stop stand side by side."""
        is_tall = self.y >= _MEEPLE_ROWS and not self.region.canvas.ascii
        size = meeple_width(_MEEPLE_ROWS) + 1 if is_tall else 3
        are_close = abs(self.x(stops[0]) - self.x(stops[1])) < size
        for rank, (stop, player) in enumerate(sorted(zip(stops, players, strict=True), key=lambda at: at[0])):
            x = max(0, self.x(min(stops)) - size + 1) + rank * size if are_close else self.x(stop) - size // 2
            if is_tall:
                draw_meeple(self.region, x + 1, 0, _MEEPLE_ROWS, player.seat, player.is_staying)
            marker = f" {glyphs.SEATS[player.seat]} "
            self.region.write(x + (size - 2) // 2, self.y, marker, f"seat{player.seat}.badge")


def draw_time_track(region: Region, sight: Sight) -> None:
    region.mark("time")
    game = sight.game
    times = [_time(sight, player) for player in game.players]
    first = max(0, int(min(times)) - 1)
    line = region.part(_LABEL_WIDTH, 0, region.width - _LABEL_WIDTH - _VERDICT_WIDTH)
    lane = _Lane(line, range(first, first + max(_FEWEST_STOPS, line.width // _WIDEST_PITCH)))
    region.write(1, lane.y, "TIME", "title")
    lane.draw([str(stop) for stop in lane.stops])
    if sight.slot:
        _draw_landing(lane, game.player, sight.slot)
    lane.place(game.players, times)
    region.part(0, 0, region.width - 1).line(lane.y, _verdict(sight), align="right")


def _time(sight: Sight, player: Player) -> float:
    event = sight.scene.event
    if isinstance(event, Drafted) and event.seat == player.seat:
        return player.time - event.slot * (1 - sight.eased())
    return player.time


def _draw_landing(lane: _Lane, player: Player, slot: int) -> None:
    lane.stretch(player.time, player.time + slot, glyphs.HEAVY_RULE, f"seat{player.seat}")
    landing = f"[{player.time + slot}]"
    lane.region.write(lane.x(player.time + slot) - 1, lane.y, landing, "cursor")


def _verdict(sight: Sight) -> list[Span]:
    game = sight.game
    if not sight.slot:
        return [("the hindmost acts", "faint")]
    again = acts_again(game, sight.slot)
    player = game.player if again else game.rival
    name = "you" if sight.is_me(player) else fit(sight.names[player.seat], 10)
    return [("then ", "muted"), (name, f"seat{player.seat}"), (" again" if again else "", "muted")]


def draw_way_out(region: Region, sight: Sight) -> None:
    lane = _Lane(region.part(_LABEL_WIDTH, 0, region.width - _LABEL_WIDTH - 4), range(1, OUT + 1))
    region.write(1, lane.y, "RACE", "title")
    lane.draw([*map(str, range(1, OUT)), "OUT"])
    positions = [player.position for player in sight.game.players]
    leader = sight.game.players[positions.index(max(positions))]
    lane.stretch(min(positions), max(positions), glyphs.HEAVY_RULE, f"seat{leader.seat}")
    lane.region.write(lane.x(OUT) - 1, region.height - 1, "OUT", "title")
    lane.place(sight.game.players, positions)
