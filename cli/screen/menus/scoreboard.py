"""A stored match at a glance: who played, and how it ended."""

from cli.screen.draw.canvas import Region
from cli.screen.scenery import GLOW, PLAYER_HEIGHT, draw_player
from cli.screen.widgets.letters import big_size, draw_big
from cli.words import shown_names
from cli.words.listing import outcome
from netplay.storage.matches import Summary

SCOREBOARD_HEIGHT = PLAYER_HEIGHT + 4
_SIDE, _WIDEST, _MEEPLE_ROOM = 20, 84, 9


def outcome_ink(match: Summary) -> str:
    if match.result is None:
        return "warning" if match.resumable else "muted"
    return "good" if match.seat is not None and match.result.winner == match.seat else "text"


def draw_scoreboard(region: Region, match: Summary) -> None:
    inside = region.box(title=[(match.log.name, "muted")]).centred(_WIDEST, region.height)
    side = min(_SIDE, inside.width // 2)
    for seat, name in enumerate(shown_names(match.names)[:2]):
        draw_player(inside.part(seat * (inside.width - side), 0, side), seat, name)
    if big_size(_score(match))[0] <= inside.width - side - _MEEPLE_ROOM:
        draw_big(inside.row(1, 3), _score(match), GLOW if match.result else "faint")
    inside.paragraph(PLAYER_HEIGHT, outcome(match), outcome_ink(match), "centre")


def _score(match: Summary) -> str:
    """A match that was cut short has no score to show."""
    if match.result and any(match.result.scores):
        return " - ".join(map(str, match.result.scores))
    return "VS" if len(match.names) > 1 else "?"
