"""The words on the stage: what is being read, told, or chosen between. `rows_needed` keeps them whole."""

from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span, width, wrap
from cli.screen.race.art.shorthand import coloured, wordings
from cli.screen.race.controls import Spot, held_spells
from cli.screen.race.sight import Sight
from cli.screen.widgets.buttons import Buttons, explanation
from cli.words import Choice
from cli.words.race.cards import about_room, about_spell, about_tile
from cli.words.race.drafts import draft_preview
from cli.words.race.nouns import KIND_NAMES, needing, the
from cli.words.race.survey import about_place, cannot_cast
from engine.race.market import SLOT_OF

_LEAST_EXPLANATION_WIDTH = 30
_LONGEST_LABEL_IN_A_TABLE = 24
_CAPTION_ROWS = 4


def rows_needed(sight: Sight, room: int) -> int:
    """At that width. It is the same whichever choice is selected, so that nothing moves as I choose."""
    buttons = sight.controls.buttons
    if sight.spot:
        return len(wrap(_reading(sight, sight.spot), room))
    if sight.view.beat:
        return len(wrap(_newest(sight), room))
    if sight.choice and sight.slot:
        return max(len(wrap(_drafts(sight, choice)[-1], room)) for choice in buttons.choices)
    if sight.choice:
        return buttons.rows_needed(room) + max(len(wrap(_explained(c), room)) for c in buttons.choices)
    return len(wrap(_at_stake(sight), room))


def draw_prompt(body: Region, sight: Sight) -> None:
    is_choosing = sight.choice and not (sight.spot or sight.slot)
    if is_choosing and (pitch := _table_pitch(body, sight.controls.buttons)):
        _draw_table_of_choices(body, sight, pitch)
        return
    body = body.part(0, max(0, body.height - max(_CAPTION_ROWS, rows_needed(sight, body.width))) // 2)
    if sight.spot:
        body.paragraph(0, _reading(sight, sight.spot))
    elif sight.view.beat:
        _draw_caption(body, sight)
    elif sight.choice and sight.slot:
        *fuller, shortest = _drafts(sight, sight.choice)
        body.paragraph(
            0, next((text for text in fuller if len(wrap(text, body.width)) <= body.height), shortest)
        )
    elif sight.choice:
        _draw_choices(body, sight, sight.choice)
    else:
        body.paragraph(0, _at_stake(sight), "muted")


def inspected(sight: Sight, spot: Spot) -> list[str]:
    """What is under the cursor and, for a spell, whether it can be cast."""
    if spot.zone == "market":
        neighbours = [bearing.sentence for bearing in sight.bearings(spot.n + 1)]
        return [" ".join([about_tile(sight.game.market[spot.n]), *neighbours])]
    if spot.zone == "room":
        return [about_place(sight.game.players[spot.seat], spot.n + 1)]
    seat, spell = held_spells(sight.view)[spot.n]
    return [about_spell(spell), cannot_cast(sight.game, seat, spell) or "It can be cast now."]


def _reading(sight: Sight, spot: Spot) -> list[Span]:
    about, *verdict = inspected(sight, spot)
    return [*coloured(about), *((f" {words}", "key") for words in verdict)]


def _at_stake(sight: Sight) -> list[Span]:
    if sight.game.asking == "draft":
        return coloured(f"The newest tile is {the(about_tile(sight.game.market[-1]))}")
    room = sight.room_at_stake
    return coloured(("Next: " if "move" in sight.game.choices else "") + about_room(room)) if room else []


def _newest(sight: Sight) -> list[Span]:
    if sight.view.beat and sight.view.waiting:
        return [(" Enter ", "cursor"), (f" {sight.view.beat.prompt}", "title")]
    return [(words, f"strong {ink}") for words, ink in coloured("".join(sight.scene.caption[-1:]))]


def _draw_caption(body: Region, sight: Sight) -> None:
    """The newest sentence, after as many whole earlier ones as fit."""
    view, told = sight.view, sight.scene.caption
    untold = len(view.beat.lines) if view.beat and view.waiting else 1
    lines = wrap(_newest(sight), body.width)
    for sentence in reversed(told[: len(told) - untold]):
        earlier = wrap([(sentence, "muted")], body.width)
        if len(earlier + lines) > min(_CAPTION_ROWS, body.height):
            break
        lines = earlier + lines
    for y, line in enumerate(lines):
        body.write(0, y, line)


def _drafts(sight: Sight, choice: Choice) -> list[list[Span]]:
    """Ways to offer a draft, the fullest first. All have its danger, its rules and its neighbours."""
    slot = SLOT_OF[choice.action]
    tile = sight.game.market[slot - 1]
    odds = needing(tile.target) if tile.kind == "monster" else KIND_NAMES[tile.kind]
    danger = [(f"{glyphs.TRAP} {choice.danger} ", "danger")] * bool(choice.danger)
    name = [(tile.name, f"{tile.kind} bold"), (f", {odds}, gift ", "muted"), (f"1 {tile.gift}. ", tile.gift)]
    neighbours = [(f" {b.sentence}", "warning" if b.costs_points else "key") for b in sight.bearings(slot)]
    full, short = ([*danger, *name, *coloured(rules), *neighbours] for rules in wordings(tile))
    time, landing = ((f" {sentence}", "muted") for sentence in draft_preview(sight.game, slot, sight.names))
    return [[*full, time, landing], [*full, landing], full, short]


def _draw_choices(body: Region, sight: Sight, choice: Choice) -> None:
    spare = body.height - rows_needed(sight, body.width)
    most = sight.controls.buttons.rows_needed(body.width) + min(0, spare)
    rows = sight.controls.buttons.draw_row(body.row(0, max(1, most)))
    body.row(0, rows).mark("choices")
    body.paragraph(rows + (spare > 1), _explained(choice))


def _table_pitch(body: Region, buttons: Buttons) -> int:
    """The rows that each choice gets in a table, or 0 if they cannot all be explained at once."""
    room, count = body.width - buttons.column_width - 2, len(buttons.choices)
    longest = max(width(choice.label) for choice in buttons.choices)
    if room < _LEAST_EXPLANATION_WIDTH or count > body.height or longest > _LONGEST_LABEL_IN_A_TABLE:
        return 0
    needed = max(len(wrap(_explained(choice), room)) for choice in buttons.choices)
    if (needed + 1) * count - 1 <= body.height:
        return needed + 1
    return needed if needed * count <= body.height else 0


def _draw_table_of_choices(body: Region, sight: Sight, pitch: int) -> None:
    """Each choice on a row of its own, with its price and odds beside it."""
    buttons = sight.controls.buttons
    table = body.part(0, (body.height - pitch * len(buttons.choices) + 1) // 2)
    buttons.draw_column(table.part(0, 0, buttons.column_width), gap=pitch - 1)
    table.row(0, pitch * len(buttons.choices)).mark("choices")
    for n, choice in enumerate(buttons.choices):
        beside = table.part(buttons.column_width + 2, pitch * n, height=pitch)
        beside.paragraph(0, _explained(choice), "text" if choice is sight.choice else "muted")


def _explained(choice: Choice) -> list[Span]:
    *danger, (detail, _) = explanation(choice)
    return [*danger, *coloured(detail)]
