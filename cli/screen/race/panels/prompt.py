"""The words on the stage: what is being read, told, or chosen between. `rows_needed` keeps them whole."""

from cli.app.race.presenter import bearings
from cli.app.race.scene import Scene
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span, width, wrap
from cli.screen.race.art.shorthand import coloured, wordings
from cli.screen.widgets.buttons import Buttons, explanation
from cli.words import Choice
from cli.words.race.cards import about_room, about_tile
from cli.words.race.drafts import draft_preview
from cli.words.race.nouns import KIND_NAMES, needing, the
from engine.race.market import SLOT_OF

_LEAST_EXPLANATION_WIDTH = 30
_LONGEST_LABEL_IN_A_TABLE = 24
_CAPTION_ROWS = 4


def buttons_of(scene: Scene) -> Buttons:
    barred = [offer.choice.action for offer in scene.offers if offer.barred]
    buttons = Buttons([offer.choice for offer in scene.offers], barred, scene.presenter.pick)
    if scene.choice:
        buttons.select(scene.choice.action)
    return buttons


def rows_needed(scene: Scene, room: int) -> int:
    """At that width. It is the same whichever choice is selected, so that nothing moves as I choose."""
    buttons = buttons_of(scene)
    if scene.spot:
        return len(wrap(_reading(scene), room))
    if scene.view.beat:
        return len(wrap(_newest(scene), room))
    if scene.choice and scene.slot:
        return max(len(wrap(_drafts(scene, choice)[-1], room)) for choice in buttons.choices)
    if scene.choice:
        return buttons.rows_needed(room) + max(len(wrap(_explained(c), room)) for c in buttons.choices)
    return len(wrap(_at_stake(scene), room))


def draw_prompt(body: Region, scene: Scene) -> None:
    is_choosing = scene.choice and not (scene.spot or scene.slot)
    if is_choosing and (pitch := _table_pitch(body, buttons_of(scene))):
        _draw_table_of_choices(body, scene, pitch)
        return
    body = body.part(0, max(0, body.height - max(_CAPTION_ROWS, rows_needed(scene, body.width))) // 2)
    if scene.spot:
        body.paragraph(0, _reading(scene))
    elif scene.view.beat:
        _draw_caption(body, scene)
    elif scene.choice and scene.slot:
        *fuller, shortest = _drafts(scene, scene.choice)
        body.paragraph(
            0, next((text for text in fuller if len(wrap(text, body.width)) <= body.height), shortest)
        )
    elif scene.choice:
        _draw_choices(body, scene, scene.choice)
    else:
        body.paragraph(0, _at_stake(scene), "muted")


def _reading(scene: Scene) -> list[Span]:
    about, *verdict = scene.presenter.inspected(scene.view)
    return [*coloured(about), *((f" {words}", "key") for words in verdict)]


def _at_stake(scene: Scene) -> list[Span]:
    if scene.game.asking == "draft":
        return coloured(f"The newest tile is {the(about_tile(scene.game.market[-1]))}")
    room = scene.room_at_stake
    return coloured(("Next: " if "move" in scene.game.choices else "") + about_room(room)) if room else []


def _newest(scene: Scene) -> list[Span]:
    if scene.view.beat and scene.view.waiting:
        return [(" Enter ", "cursor"), (f" {scene.view.beat.prompt}", "title")]
    return [(words, f"strong {ink}") for words, ink in coloured("".join(scene.moment.caption[-1:]))]


def _draw_caption(body: Region, scene: Scene) -> None:
    """The newest sentence, after as many whole earlier ones as fit."""
    view, told = scene.view, scene.moment.caption
    untold = len(view.beat.lines) if view.beat and view.waiting else 1
    lines = wrap(_newest(scene), body.width)
    for sentence in reversed(told[: len(told) - untold]):
        earlier = wrap([(sentence, "muted")], body.width)
        if len(earlier + lines) > min(_CAPTION_ROWS, body.height):
            break
        lines = earlier + lines
    for y, line in enumerate(lines):
        body.write(0, y, line)


def _drafts(scene: Scene, choice: Choice) -> list[list[Span]]:
    """Ways to offer a draft, the fullest first. All have its danger, its rules and its neighbours."""
    slot = SLOT_OF[choice.action]
    tile = scene.game.market[slot - 1]
    odds = needing(tile.target) if tile.kind == "monster" else KIND_NAMES[tile.kind]
    danger = explanation(choice)[:-1]
    name = [(tile.name, f"{tile.kind} bold"), (f", {odds}, gift ", "muted"), (f"1 {tile.gift}. ", tile.gift)]
    neighbours = [
        (f" {b.sentence}", "warning" if b.costs_points else "key") for b in bearings(scene.game, slot)
    ]
    full, short = ([*danger, *name, *coloured(rules), *neighbours] for rules in wordings(tile))
    time, landing = ((f" {sentence}", "muted") for sentence in draft_preview(scene.game, slot, scene.names))
    return [[*full, time, landing], [*full, landing], full, short]


def _draw_choices(body: Region, scene: Scene, choice: Choice) -> None:
    spare = body.height - rows_needed(scene, body.width)
    most = buttons_of(scene).rows_needed(body.width) + min(0, spare)
    rows = buttons_of(scene).draw_row(body.row(0, max(1, most)))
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


def _draw_table_of_choices(body: Region, scene: Scene, pitch: int) -> None:
    """Each choice on a row of its own, with its price and odds beside it."""
    buttons = buttons_of(scene)
    table = body.part(0, (body.height - pitch * len(buttons.choices) + 1) // 2)
    buttons.draw_column(table.part(0, 0, buttons.column_width), pitch)
    table.row(0, pitch * len(buttons.choices)).mark("choices")
    for n, choice in enumerate(buttons.choices):
        beside = table.part(buttons.column_width + 2, pitch * n, height=pitch)
        beside.paragraph(0, _explained(choice), "text" if choice is scene.choice else "muted")


def _explained(choice: Choice) -> list[Span]:
    *danger, (detail, _) = explanation(choice)
    return [*danger, *coloured(detail)]
