"""The stage once the match is over: both scores, or why there are none."""

from cli.app.race.scene import Scene
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span, fit, width, wrap
from cli.screen.layout import WIDE
from cli.screen.race.art.pictures import MEEPLE_WIDTH, draw_meeple
from cli.screen.scenery import GLOW
from cli.screen.widgets.letters import big_size, draw_big
from cli.words import ending
from engine import Result
from engine.race.player import Player

_PARTS = ("rooms", "gold", "first out", "daredevil")
_TABLE_WIDTH, _NARROW_TABLE_WIDTH = 23, 17
_LAST_WORDS = {"death": "SLAIN", "resign": "RESIGNED", "time": "TIME UP"}
_LEAST_SIDE = 14


def rows_needed(scene: Scene, result: Result, room: int) -> int:
    return 4 + (1 if result.reason == "score" else len(wrap(_why(scene, result), room - 2)))


def draw_podium(stage: Region, scene: Scene, result: Result) -> None:
    stage.mark("score")
    is_counting = scene.moment.counted is not None
    in_figures = (
        f"{scene.points(scene.near)} to {scene.points(scene.far)}" if result.reason == "score" else ""
    )
    stage.rule(0, [("Counting up", "title")] if is_counting else _verdict(scene, result), in_figures)
    body = stage.part(0, 1)
    if result.reason != "score":
        _draw_cut_short(body, scene, result)
        return
    table = _TABLE_WIDTH if body.width >= WIDE else _NARROW_TABLE_WIDTH
    side = (body.width - table) // 2
    _draw_parts(body.centred(table, len(_PARTS)), scene)
    for player, x in ((scene.near, 0), (scene.far, body.width - side)):
        _draw_total(body.part(x, 0, side), scene, player)


def _verdict(scene: Scene, result: Result) -> list[Span]:
    if result.winner is None:
        return [("No winner" if result.reason == "abandoned" else "Undecided", "title")]
    if scene.victor is None:
        return [("Claimed" if result.reason == "abandoned" else "Not signed by both players", "warning")]
    is_mine = scene.view.is_me(result.winner)
    return [(f"{glyphs.STAR} {'You win' if is_mine else f'{scene.names[result.winner]} wins'}!", "title")]


def _draw_parts(table: Region, scene: Scene) -> None:
    near, far = scene.tally(scene.near), scene.tally(scene.far)
    for y, part in enumerate(_PARTS):
        table.line(y, part, "text" if y < len(near) else "faint", "centre")
        if y < len(near):
            table.line(y, f"{near[y]:>3}", f"seat{scene.near.seat}" if near[y] else "faint")
            table.line(y, f"{far[y]:<3}", f"seat{scene.far.seat}" if far[y] else "faint", "right")


def _draw_total(side: Region, scene: Scene, player: Player) -> None:
    total, has_won = str(scene.points(player)), scene.victor == player.seat
    scale = 2 if side.height >= 6 and big_size(total, 2)[0] <= side.width else 1
    place = side.centred(side.width, big_size(total, scale)[1] + 1)
    draw_big(place.row(0, place.height - 1), total, GLOW if has_won else f"seat{player.seat}", scale)
    _draw_name(place.row(-1), scene, player)


def _draw_name(row: Region, scene: Scene, player: Player) -> None:
    name = f" {glyphs.SEATS[player.seat]} {fit(scene.names[player.seat], row.width - 4)} "
    star = (
        f" {glyphs.STAR} " if scene.victor == player.seat and width(name) + 6 <= row.width else "",
        "title",
    )
    row.line(0, [star, (name, f"seat{player.seat}.badge"), star], align="centre")


def _draw_cut_short(body: Region, scene: Scene, result: Result) -> None:
    word, inks = _last_word(scene, result)
    scale = 2 if body.height >= 7 and big_size(word, 2)[0] + 2 * _LEAST_SIDE <= body.width else 1
    across, rows = big_size(word, scale)
    why = _why(scene, result)
    told = len(wrap(why, body.width - 2))
    gap = int(body.height >= rows + told + 2)
    place = body.centred(body.width - 2, rows + told + gap)
    if across <= place.width:
        draw_big(place.row(0, rows), word, inks, scale)
    else:
        place.line(rows // 2, " ".join(word), "strong", "centre")
    side = min(2 * _LEAST_SIDE, (place.width - across) // 2)
    flanks = place.row(0, rows + gap).centred(across + 2 * side, rows + gap)
    for player, x in ((scene.near, 0), (scene.far, side + across)) if side > MEEPLE_WIDTH + 2 else ():
        _draw_figure(flanks.part(x, 0, side), scene, player, result)
    place.paragraph(rows + gap, why, align="centre")


def _why(scene: Scene, result: Result) -> str:
    return " ".join(ending(scene.teller, scene.game, result, sealed=scene.view.sealed))


def _last_word(scene: Scene, result: Result) -> tuple[str, str | tuple[str, ...]]:
    if result.winner is None:
        return "UNDECIDED", "muted"
    if scene.view.is_me(scene.victor):
        return "VICTORY", GLOW
    return _LAST_WORDS.get(result.reason, "THE END"), "danger" if result.reason == "death" else "muted"


def _draw_figure(side: Region, scene: Scene, player: Player, result: Result) -> None:
    if not side.canvas.ascii:
        is_dead = result.reason == "death" and result.winner != player.seat
        draw_meeple(side, (side.width - MEEPLE_WIDTH) // 2, max(0, side.height - 5), 3, player.seat, is_dead)
    if side.height > 3:
        _draw_name(side.row(-1), scene, player)
