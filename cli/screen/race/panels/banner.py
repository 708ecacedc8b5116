"""Above a dungeon: whose it is, what they hold, and how far they have come."""

from functools import partial

from cli.app.race.presenter import Spot, held_spells
from cli.app.race.scene import Scene
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span, fit, joined, width
from cli.screen.widgets.dice import small_die
from cli.words.race.gist import SYMBOLS
from engine.race.cards import Spell
from engine.race.player import DRAFTING, OUT, ROOMS, Player

_LEAST_NAME, _LONGEST_NAME = 3, 20
_ROOMY_WIDTH = 50


def draw_banner(region: Region, scene: Scene, player: Player) -> None:
    """Given a second row, what the player holds moves down to it."""
    is_acting = player is scene.game.player and not scene.view.result
    paper = f"seat{player.seat}.paper" if is_acting else "raised"
    region.fill(paper).row(0).fill(paper, " " if region.canvas.colour else glyphs.RULE)
    count, held = f"{glyphs.SPELL} {len(player.spells)}", _holdings(scene, player, region.width)
    top, is_one_row = region.row(0), region.height == 1
    beside = width([count, f" o {scene.names[player.seat]}  99p" if is_one_row else ""])
    gap = "  " if width(joined(held, "  ")) + beside + 3 <= region.width else " "
    holdings = [(" ", ""), *joined(held, gap), (gap, "")]
    start, end = _draw_name(top, scene, player, width([*holdings, count]) * is_one_row)
    rest = top.part(start, 0, end - start) if is_one_row else region.row(1)
    x = rest.write(0, 0, holdings)
    _draw_spells(rest.part(x, 0), scene, player)
    if player is scene.near:
        rest.part(0, 0, x).mark("resources")
        rest.part(x, 0).mark("spells")


def _draw_name(row: Region, scene: Scene, player: Player, between: int) -> tuple[int, int]:
    """The name and the standing, with at least so many cells between. Gives back where those are."""
    name, points = scene.names[player.seat], (f" {scene.points(player)}{glyphs.POINTS}", "points bold")
    room = row.width - between - width([points]) - len(" o  ")
    place, you = _place(scene, player), [(" you", "muted")] if scene.view.is_me(player.seat) else []
    if row.width < _ROOMY_WIDTH and (between or width([name, *place]) > room):
        place = []
    name = fit(name, max(_LEAST_NAME, min(_LONGEST_NAME, room - width(place))))
    you = you if width([name, *place, *you]) <= room else []
    start = row.write(0, 0, [(f" {glyphs.SEATS[player.seat]} {name} ", f"seat{player.seat}.badge"), *you])
    return start, row.width - row.line(0, [*place, points], align="right").width


def _holdings(scene: Scene, player: Player, room: int) -> list[list[Span]]:
    holdings = []
    for what in ("health", "mana", "gold"):
        ink = f"{what} bold reverse" if scene.changes(player, what) else f"{what} bold"
        holdings.append([(f"{SYMBOLS[what]} {player.amount(what)}", ink)])
    if player.stored_die:
        holdings.append([small_die(*player.stored_die, ink="spell")])
    if player.extra_turns:
        holdings.append([(f"{glyphs.POINT_RIGHT * 2}{player.extra_turns}", "good bold")])
    if player.waits and (not player.is_underground or room < _ROOMY_WIDTH // 2):
        holdings.append([(f"{glyphs.GHOST} {player.waits}", "ghost.badge")])
    return holdings


def _place(scene: Scene, player: Player) -> list[Span]:
    if player.position == DRAFTING:
        return [(f" {len(player.rooms)}/{ROOMS} drafted", "muted")]
    if scene.game.first_out == player.seat:
        return [(f" {glyphs.STAR} first out", "title")]
    return [(" out" if player.position == OUT else f" room {player.position}", "muted")]


def _draw_spells(row: Region, scene: Scene, player: Player) -> None:
    """As many as fit, and a count of the rest. A click on any opens the list."""
    mine = [(n, spell) for n, (seat, spell) in enumerate(held_spells(scene.view)) if seat == player.seat]
    x = 0
    for shown, (n, spell) in enumerate(mine):
        left = len(mine) - shown
        label = spell_name(player, spell)
        is_last = x + width([label]) + (len(" +9 more") if left > 1 else 0) > row.width
        if is_last:
            label = (f"+{left} more" if shown else f"{glyphs.SPELL} {left}", "spell bold")
        taken = row.part(x, 0, width([label]))
        if x + taken.width <= row.width:
            row.write(x, 0, [label, " "])
        taken.on_click(partial(scene.presenter.look_at, Spot("spell", n=n)))
        if is_last:
            return
        x += taken.width + 1


def spell_name(player: Player, spell: Spell) -> Span:
    if spell in player.flipped:
        return f"{glyphs.FLIPPED} {spell.name}", "muted strike"
    return f"{glyphs.SPELL} {spell.name}", "muted" if spell in player.cast_this_turn else "spell"
