"""Every spell that either player holds, as a list laid over the dungeons."""

from functools import partial

from cli.app.race.presenter import Spot, held_spells
from cli.app.race.scene import Scene
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.race.art.gist import spell_gists
from cli.screen.race.art.shorthand import fullest
from cli.screen.race.panels.banner import spell_name
from cli.words.race.cards import spell_text
from engine.race.cards import Spell
from engine.race.player import Player

_WIDEST = 100
_NAME_WIDTH = 19


def draw_spellbook(region: Region, scene: Scene, selected: int) -> None:
    spells = held_spells(scene.view)
    book = region.row(0, min(region.height, len(spells) + 2)).centred(_WIDEST, region.height).fill("panel")
    book.on_click(partial(scene.presenter.look_at, None))
    inside = book.box("spell", title=[(f"Spells in hand {selected + 1}/{len(spells)}", "spell bold")])
    hidden = max(0, min(selected - inside.height // 2, len(spells) - inside.height))
    for n, (seat, spell) in enumerate(spells[hidden : hidden + inside.height], hidden):
        row = inside.row(n - hidden)
        _draw_spell(row, scene.game.players[seat], spell, n == selected)
        row.on_click(partial(scene.presenter.look_at, Spot("spell", n=n)))


def _draw_spell(row: Region, player: Player, spell: Spell, is_selected: bool) -> None:
    if is_selected:
        row.fill("raised").write(0, 0, glyphs.POINT_RIGHT, "title")
    row.write(2, 0, glyphs.SEATS[player.seat], f"seat{player.seat}")
    row.part(4, 0, _NAME_WIDTH - 4).line(0, [spell_name(player, spell)])
    cost = (f"{spell.cost:>2}{glyphs.MANA} ", "mana bold")
    x = row.write(_NAME_WIDTH, 0, [cost])
    row.write(x, 0, fullest([spell_text(spell), *spell_gists(spell)], row.width - x, 1)[0])
