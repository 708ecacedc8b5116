"""The foot of the table: the question, the market, the choices, and whatever is being read or told."""

from cli.app.race.presenter import Spot, held_spells
from cli.app.race.scene import Scene
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span, width, wrap
from cli.screen.layout import WIDE
from cli.screen.race.art.pictures import ART_HEIGHT, ART_WIDTH, draw_picture
from cli.screen.race.illustrations import picture_at_stake
from cli.screen.race.layout import LEAST_CARD_WIDTH
from cli.screen.race.panels import prompt
from cli.screen.race.panels.market import draw_market
from cli.screen.race.panels.rolls import THROW_WIDTH, draw_throw
from cli.screen.race.panels.track import verdict
from cli.screen.widgets.dice import DIE_HEIGHT
from cli.screen.widgets.sprite import has_pixels
from engine.race.market import SLOTS

_DOINGS = {"draft": "drafts", "moon": "spends a moon", "turn": "takes a turn", "miss": "has missed"}
_LEAST_PROMPT_WIDTH = 44


def usual_rows(scene: Scene, room: int) -> int:
    """What the stage takes in this part of the game, at that width."""
    if scene.is_drafting:
        return 1 + SLOTS + (2 if room >= SLOTS * LEAST_CARD_WIDTH else 3 if room >= WIDE else 4)
    return 4 if room >= WIDE else 6


def rows_needed(scene: Scene, room: int) -> int:
    """What it takes now, for nothing to be cut off."""
    _, question = _heading(scene, room)
    words = len(wrap(question, room - 2)) + prompt.rows_needed(scene, room - 2)
    return 1 + SLOTS * scene.market_is_out + words


def draw_stage(stage: Region, scene: Scene, market_rows: int) -> bool:
    """Gives back whether the die, if one is out, found room here."""
    heading, question = _heading(scene, stage.width)
    stage.rule(0, heading, verdict(scene) if scene.is_drafting and stage.width < WIDE else "")
    body = stage.part(0, 1).fill("panel")
    if question:
        body = body.part(0, body.inset(1).paragraph(0, question, "title"))
    if scene.market_is_out:
        draw_market(body.row(0, market_rows).fill(), scene)
        body = body.part(0, market_rows)
    has_die = False
    if scene.throw and body.height >= DIE_HEIGHT:
        beside = body.part(0, 0, body.width - THROW_WIDTH - _margin(body) - 1)
        if has_die := _holds_the_prompt(beside, scene):
            draw_throw(body.part(beside.width, 0, THROW_WIDTH), scene, scene.throw)
            body = beside
    if not scene.market_is_out and (has_die or not scene.throw):
        body = _beside_the_picture(body, scene)
    prompt.draw_prompt(body.inset(1), scene)
    return has_die


def _holds_the_prompt(region: Region, scene: Scene) -> bool:
    return (
        region.width >= _LEAST_PROMPT_WIDTH and prompt.rows_needed(scene, region.width - 2) <= region.height
    )


def _margin(body: Region) -> int:
    return max(0, (body.width - 130) // 8)


def _heading(scene: Scene, room: int) -> tuple[list[Span], str]:
    """The words on the rule, and the question if it must go under the rule for lack of room."""
    game, view = scene.game, scene.view
    name = (scene.names[game.player.seat], f"seat{game.player.seat}")
    if scene.spot:
        return [(_spot_name(scene, scene.spot), "title")], ""
    if view.turn:
        asked, question = (
            [] if scene.view.is_me(game.player.seat) else [name, (": ", "")],
            scene.teller.question(game),
        )
        is_short = room >= WIDE and width([*asked, question]) <= room - 4
        return ([*asked, (question, "title")], "") if is_short else ([name], question)
    if not game.market:
        return [], ""
    if view.beat or view.sending or view.away or room < WIDE:
        return [name], ""
    return [name, (f" {_DOINGS.get(game.asking or '', 'is to act')}", "muted")], ""


def _spot_name(scene: Scene, spot: Spot) -> str:
    if spot.zone == "market":
        return f"Market slot {spot.n + 1}"
    if spot.zone == "room":
        return f"{scene.names[spot.seat]}'s room {spot.n + 1}"
    return f"{scene.names[held_spells(scene.view)[spot.n][0]]}'s spell"


def _beside_the_picture(body: Region, scene: Scene) -> Region:
    """Draws the picture of what is at stake, if there is room, and gives back the rest."""
    scale = min(2, body.height // ART_HEIGHT)
    left, across = 2 + _margin(body), ART_WIDTH * scale
    rest = body.part(left + across + scale, 0)
    picture = picture_at_stake(scene)
    if not (scale and has_pixels(body) and picture and _holds_the_prompt(rest, scene)):
        return body
    draw_picture(body, left, (body.height - ART_HEIGHT * scale) // 2, picture, scale)
    return rest
