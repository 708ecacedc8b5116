"""The stage once the match is over: both scores, or why there are none."""

from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span, fit, width, wrap
from cli.screen.layout import WIDE
from cli.screen.race.art.pictures import MEEPLE_WIDTH, draw_meeple
from cli.screen.race.beats import tally
from cli.screen.race.sight import Sight
from cli.screen.scenery import GLOW
from cli.screen.widgets.letters import big_size, draw_big
from cli.words import ending
from engine import Result
from engine.race.player import Player

_PARTS = ("rooms", "gold", "first out", "daredevil")
_TABLE_WIDTH, _NARROW_TABLE_WIDTH = 23, 17
_LAST_WORDS = {"death": "SLAIN", "resign": "RESIGNED", "time": "TIME UP"}
_LEAST_SIDE = 14


def rows_needed(sight: Sight, result: Result, room: int) -> int:
    return 4 + (1 if result.reason == "score" else len(wrap(_why(sight, result), room - 2)))


def draw_podium(stage: Region, sight: Sight, result: Result) -> None:
    stage.mark("score")
    is_counting = sight.scene.counted is not None
    totals = (sum(tally(sight.game, player.seat, sight.scene.counted)) for player in (sight.near, sight.far))
    in_figures = " to ".join(map(str, totals)) if result.reason == "score" else ""
    stage.rule(0, [("Counting up", "title")] if is_counting else _verdict(sight, result), in_figures)
    body = stage.part(0, 1)
    if result.reason != "score":
        _draw_cut_short(body, sight, result)
        return
    table = _TABLE_WIDTH if body.width >= WIDE else _NARROW_TABLE_WIDTH
    side = (body.width - table) // 2
    _draw_parts(body.centred(table, len(_PARTS)), sight)
    for player, x in ((sight.near, 0), (sight.far, body.width - side)):
        has_won = not is_counting and _is_won(sight, result) and result.winner == player.seat
        _draw_total(body.part(x, 0, side), sight, player, has_won)


def _verdict(sight: Sight, result: Result) -> list[Span]:
    if result.winner is None:
        return [("No winner" if result.reason == "abandoned" else "Undecided", "title")]
    if not _is_won(sight, result):
        return [("Claimed" if result.reason == "abandoned" else "Not signed by both players", "warning")]
    is_mine = sight.is_me(sight.game.players[result.winner])
    return [(f"{glyphs.STAR} {'You win' if is_mine else f'{sight.names[result.winner]} wins'}!", "title")]


def _is_won(sight: Sight, result: Result) -> bool:
    """An ending that rests on one player's word is not celebrated."""
    return sight.view.sealed and result.reason != "abandoned"


def _draw_parts(table: Region, sight: Sight) -> None:
    near, far = (tally(sight.game, player.seat, sight.scene.counted) for player in (sight.near, sight.far))
    for y, part in enumerate(_PARTS):
        table.line(y, part, "text" if y < len(near) else "faint", "centre")
        if y < len(near):
            table.line(y, f"{near[y]:>3}", f"seat{sight.near.seat}" if near[y] else "faint")
            table.line(y, f"{far[y]:<3}", f"seat{sight.far.seat}" if far[y] else "faint", "right")


def _draw_total(side: Region, sight: Sight, player: Player, has_won: bool) -> None:
    total = str(sum(tally(sight.game, player.seat, sight.scene.counted)))
    scale = 2 if side.height >= 6 and big_size(total, 2)[0] <= side.width else 1
    place = side.centred(side.width, big_size(total, scale)[1] + 1)
    draw_big(place.row(0, place.height - 1), total, GLOW if has_won else f"seat{player.seat}", scale)
    _draw_name(place.row(-1), sight, player, has_won)


def _draw_name(row: Region, sight: Sight, player: Player, has_won: bool) -> None:
    name = f" {glyphs.SEATS[player.seat]} {fit(sight.names[player.seat], row.width - 4)} "
    star = (f" {glyphs.STAR} " if has_won and width(name) + 6 <= row.width else "", "title")
    row.line(0, [star, (name, f"seat{player.seat}.badge"), star], align="centre")


def _draw_cut_short(body: Region, sight: Sight, result: Result) -> None:
    word, inks = _last_word(sight, result)
    scale = 2 if body.height >= 7 and big_size(word, 2)[0] + 2 * _LEAST_SIDE <= body.width else 1
    across, rows = big_size(word, scale)
    why = _why(sight, result)
    told = len(wrap(why, body.width - 2))
    gap = int(body.height >= rows + told + 2)
    place = body.centred(body.width - 2, rows + told + gap)
    if across <= place.width:
        draw_big(place.row(0, rows), word, inks, scale)
    else:
        place.line(rows // 2, " ".join(word), "strong", "centre")
    side = min(2 * _LEAST_SIDE, (place.width - across) // 2)
    flanks = place.row(0, rows + gap).centred(across + 2 * side, rows + gap)
    for player, x in ((sight.near, 0), (sight.far, side + across)) if side > MEEPLE_WIDTH + 2 else ():
        _draw_figure(flanks.part(x, 0, side), sight, player, result)
    place.paragraph(rows + gap, why, align="centre")


def _why(sight: Sight, result: Result) -> str:
    return " ".join(ending(sight.teller, sight.game, result, sealed=sight.view.sealed))


def _last_word(sight: Sight, result: Result) -> tuple[str, str | tuple[str, ...]]:
    if result.winner is None:
        return "UNDECIDED", "muted"
    if _is_won(sight, result) and sight.is_me(sight.game.players[result.winner]):
        return "VICTORY", GLOW
    return _LAST_WORDS.get(result.reason, "THE END"), "danger" if result.reason == "death" else "muted"


def _draw_figure(side: Region, sight: Sight, player: Player, result: Result) -> None:
    if not side.canvas.ascii:
        is_dead = result.reason == "death" and result.winner != player.seat
        draw_meeple(side, (side.width - MEEPLE_WIDTH) // 2, max(0, side.height - 5), 3, player.seat, is_dead)
    if side.height > 3:
        _draw_name(side.row(-1), sight, player, _is_won(sight, result) and result.winner == player.seat)
