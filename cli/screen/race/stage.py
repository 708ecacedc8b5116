"""The foot of the table: the question, the market, the choices, and whatever is being read or told."""

from cli.screen import glyphs
from cli.screen.canvas import Region
from cli.screen.race.art import ART_HEIGHT, ART_WIDTH, draw_picture, picture_of, shows_art
from cli.screen.race.controls import Spot, held_spells
from cli.screen.race.market import draw_market
from cli.screen.race.shorthand import coloured
from cli.screen.race.sight import Sight
from cli.screen.race.throw import THROW_WIDTH, draw_throw
from cli.screen.text import Span, Text, joined, wrap
from cli.screen.widgets.buttons import explanation
from cli.screen.widgets.dice import DIE_HEIGHT
from cli.words.race.cards import about_room, about_spell, about_tile, tile_text
from cli.words.race.phrases import KIND_NAMES, needing
from cli.words.race.preview import draft_preview
from cli.words.race.reading import cannot_cast
from engine.race.events import Drafted
from engine.race.player import OUT, ROOMS
from engine.race.room import Room

_ROWS_FOR_CHOICES = 3
_DOINGS = {"draft": "drafts", "moon": "spends a moon", "turn": "takes a turn", "miss": "has missed"}


def draw_stage(stage: Region, sight: Sight, market_rows: int) -> None:
    throw = None if sight.spot else sight.scene.throw
    has_market = bool(market_rows) and _market_is_out(sight, stage.height - 1 - market_rows, bool(throw))
    body = stage.part(0, 1 + market_rows * has_market).fill("panel")
    if throw:
        arena = body if body.height >= DIE_HEIGHT else stage
        draw_throw(arena.part(arena.width - THROW_WIDTH - _margin(body), 0, THROW_WIDTH), sight, throw)
        body = body.part(0, 0, body.width - THROW_WIDTH - _margin(body))
        stage = stage if arena is not stage else stage.part(0, 0, body.width - 1)
    stage.rule(0, _heading(sight))
    if has_market:
        draw_market(stage.row(1, market_rows), sight)
    _draw_body(_beside_the_picture(body, sight), sight)


def _margin(body: Region) -> int:
    return max(0, (body.width - 100) // 5)


def _market_is_out(sight: Sight, rows_left: int, has_die: bool) -> bool:
    """In a small window it makes way for a die, and for whatever else needs the rows."""
    if has_die:
        return rows_left >= DIE_HEIGHT
    if sight.spot:
        return sight.spot.zone == "market" or rows_left >= _ROWS_FOR_CHOICES
    if sight.view.beat:
        return not sight.game.player.position or isinstance(sight.scene.event, Drafted) or rows_left > 2
    return not sight.view.turn or sight.game.asking == "draft" or rows_left >= _ROWS_FOR_CHOICES


def _heading(sight: Sight) -> Text:
    game, view = sight.game, sight.view
    name = (sight.names[game.player.seat], f"seat{game.player.seat}")
    if sight.spot:
        return [(_spot_name(sight, sight.spot), "title")]
    if view.turn:
        asked = [] if sight.is_me(game.player) else [name, (": ", "")]
        return [*asked, (sight.teller.question(game), "title")]
    if view.beat or view.sending:
        return [name]
    return [name, (f" {_DOINGS.get(game.asking or '', 'is choosing')}", "muted")] if game.market else ""


def _spot_name(sight: Sight, spot: Spot) -> str:
    if spot.zone == "market":
        return f"Market slot {spot.n + 1}"
    if spot.zone == "room":
        return f"{sight.names[spot.seat]}'s room {spot.n + 1}"
    return f"{sight.names[held_spells(sight.view)[spot.n][0]]}'s spell"


def _beside_the_picture(body: Region, sight: Sight) -> Region:
    """Draws the picture of what is at stake, if there is room, and gives back the rest."""
    scale = min(2, body.height // ART_HEIGHT)
    picture = _picture(sight) if scale and shows_art(body) and body.width >= 64 else None
    if not picture:
        return body.inset(1)
    left = 2 + _margin(body)
    draw_picture(body, left, (body.height - ART_HEIGHT * scale) // 2, picture, scale)
    return body.part(
        left + ART_WIDTH * scale + 1 + scale, 0, body.width - left - ART_WIDTH * scale - 2 - scale
    )


def _picture(sight: Sight) -> str | None:
    room = _room_at_stake(sight)
    if room:
        return "rubble" if room.collapsed else picture_of(room.tile)
    return "daylight" if not sight.spot and sight.game.player.position >= ROOMS else None


def _room_at_stake(sight: Sight) -> Room | None:
    game, spot, player = sight.game, sight.spot, sight.game.player
    if spot:
        if spot.zone == "market":
            return Room(game.market[spot.n])
        return game.players[spot.seat].rooms[spot.n] if spot.zone == "room" else None
    if sight.slot:
        return Room(game.market[sight.slot - 1])
    if not player.position:
        return player.rooms[-1] if player.rooms and (sight.view.beat or game.asking == "moon") else None
    number = player.position + ("move" in game.choices)
    return player.rooms[number - 1] if number < OUT else None


def _draw_body(body: Region, sight: Sight) -> None:
    if body.height > 5:
        body = body.part(0, (body.height - 4) // 2)
    if sight.spot:
        body.paragraph(0, _reading(sight, sight.spot))
    elif sight.view.beat:
        _draw_caption(body, sight)
    elif sight.slot:
        _draw_draft(body, sight, sight.slot)
    elif sight.choice:
        _draw_choices(body, sight)
    elif room := _room_at_stake(sight):
        body.paragraph(0, coloured(about_room(room)), "muted")


def _reading(sight: Sight, spot: Spot) -> list[Span]:
    if spot.zone == "market":
        return coloured(about_tile(sight.game.market[spot.n]))
    if spot.zone == "room":
        return coloured(about_room(sight.game.players[spot.seat].rooms[spot.n]))
    seat, spell = held_spells(sight.view)[spot.n]
    why_not = cannot_cast(sight.game, seat, spell)
    return [
        *coloured(about_spell(spell)),
        (f" {why_not or 'It can be cast now.'}", "warning" if why_not else "good"),
    ]


def _draw_caption(body: Region, sight: Sight) -> None:
    """The newest sentence, after as many earlier ones as fit."""
    view, told = sight.view, sight.scene.caption
    if view.beat and view.waiting:
        told = told[: len(told) - len(view.beat.lines)]
        newest = [(" Enter ", "cursor"), (f" {view.beat.prompt}", "title")]
    else:
        told, newest = told[:-1], [(words, f"strong {ink}") for words, ink in coloured("".join(told[-1:]))]
    lines = [line for sentence in told for line in wrap([(sentence, "muted")], body.width)]
    for y, line in enumerate([*lines, *wrap(newest, body.width)][-min(4, body.height) :]):
        body.write(0, y, line)


def _draw_draft(body: Region, sight: Sight, slot: int) -> None:
    tile = sight.game.market[slot - 1]
    odds = needing(tile.target) if tile.kind == "monster" else KIND_NAMES[tile.kind]
    danger = sight.choice.danger if sight.choice else ""
    card = [(tile.name, f"{tile.kind} bold"), (f", {odds}. ", "muted"), *coloured(tile_text(tile))]
    preview = [(draft_preview(sight.game, slot, sight.names), "muted")]
    if danger:
        preview.insert(0, (f"{glyphs.TRAP} {danger} ", "danger"))
    if len(wrap(card, body.width)) < body.height:
        body.paragraph(body.paragraph(0, card), preview)
    else:
        body.paragraph(0, joined([preview[:1], card] if danger else [card, preview], " "))


def _draw_choices(body: Region, sight: Sight) -> None:
    assert sight.choice
    rows = sight.controls.buttons.draw_row(body.row(0, max(1, body.height - 2)))
    body.row(0, rows).mark("choices")
    *danger, (detail, _) = explanation(sight.choice)
    gap = body.height - rows > 3
    body.paragraph(rows + gap, [*danger, *coloured(detail)])
