"""The slider for Strength or Food, with the chance of winning at every commitment."""

from fractions import Fraction
from functools import partial
from typing import NamedTuple

from cli.app.labyrinth.selection import Selection
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.stamp import stamp
from cli.screen.widgets.slider import draw_slider
from cli.words.grammar import percent
from engine.labyrinth import Foe, Labyrinth, Phase, chance_of_winning


class _Curve(NamedTuple):
    foe: Foe
    most: int
    value: int


def draw_wager(region: Region, game: Labyrinth, wager: Selection) -> int:
    """Gives the rows used."""
    is_fight = game.phase is not Phase.MEAL
    chart = min(5, (region.height - 8) // 2) if is_fight and region.height >= 12 else 0
    if chart:
        _draw_chart(region.row(0, chart).inset(2), _Curve(game.foe, wager.amounts[-1], wager.amount), wager)
    draw_slider(region.row(chart), wager.amounts, wager.amount, wager.set_amount, partial(_track_ink, game))
    _draw_readout(region.row(chart + 1), game, wager, is_fight)
    return chart + 2


def draw_odds(region: Region, game: Labyrinth) -> None:
    """For an onlooker: what the fighter's Strength can buy."""
    most = min(game.hero.strength, max(1, game.foe.sure_commitment))
    rows = min(5, region.height - 1)
    stamp(region.row(0, rows).inset(2), _draw_bars, _Curve(game.foe, most, game.hero.strength))
    legend = region.row(rows).inset(2)
    legend.line(0, f"{percent(chance_of_winning(game.foe, 0))} with 0", "muted")
    legend.line(0, f"{percent(chance_of_winning(game.foe, most))} with {most}", "muted", "right")


def _track_ink(game: Labyrinth, amount: int) -> str:
    return "gold" if game.phase is Phase.MEAL else _ink(chance_of_winning(game.foe, amount))


def _ink(chance: Fraction) -> str:
    return "good" if chance >= 0.75 else "warning" if chance >= 0.4 else "monster"


def _draw_readout(region: Region, game: Labyrinth, wager: Selection, is_fight: bool) -> None:
    held = f" of {wager.amounts[-1]} {'Strength' if is_fight else 'Food'}"
    region.write(0, 0, [(str(wager.amount), "strong"), held])
    if is_fight:
        chance = chance_of_winning(game.foe, wager.amount)
        region.line(0, [(percent(chance), f"{_ink(chance)} bold"), " to win"], align="right")


def _draw_chart(region: Region, curve: _Curve, wager: Selection) -> None:
    stamp(region, _draw_bars, curve)
    for x in range(region.width):
        region.part(x, 0, 1).on_click(partial(wager.set_amount, _commitment_at(x, region, curve)))


def _commitment_at(x: int, region: Region, curve: _Curve) -> int:
    return round(x * curve.most / (region.width - 1))


def _draw_bars(region: Region, curve: _Curve) -> None:
    """A bar for the odds of each commitment, up to the least that is certain to win."""
    sure = curve.foe.sure_commitment
    for x in range(region.width):
        commitment = _commitment_at(x, region, curve)
        chance = chance_of_winning(curve.foe, commitment)
        ink = _ink(chance) if commitment <= curve.value else "wager.unspent"
        _draw_bar(region.part(x, 0, 1), chance, ink)
        if sure <= commitment < curve.most:
            _draw_certainty(region.part(x + 2, 0), sure)
            return


def _draw_bar(column: Region, chance: Fraction, ink: str) -> None:
    steps = len(glyphs.RISING)
    height = round(chance * column.height * steps)
    for y, below in enumerate(range(0, height, steps)):
        column.write(0, column.height - 1 - y, glyphs.RISING[min(steps, height - below) - 1], ink)


def _draw_certainty(region: Region, sure: int) -> None:
    if len(note := f"{sure} is certain") <= region.width:
        region.write(0, 0, note, "muted")
