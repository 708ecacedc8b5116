"""The die on the stage, and what it needs."""

from cli.app.race.beats import Throw
from cli.app.race.scene import Scene
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span
from cli.screen.widgets.dice import DIE_HEIGHT, DIE_WIDTH, draw_die
from cli.words.grammar import percent
from cli.words.race.nouns import chance_of
from engine import CHANCE

_NOTES_WIDTH = 9
THROW_WIDTH = DIE_WIDTH + _NOTES_WIDTH + 1


def draw_throw(region: Region, scene: Scene, throw: Throw) -> None:
    place = region.centred(THROW_WIDTH, DIE_HEIGHT)
    progress = scene.view.progress if scene.moment.is_tumbling else 1.0
    if scene.view.sending and scene.game.actor == CHANCE and not scene.view.beat:
        progress = scene.view.clock
    has_landed = throw.face is not None and progress >= 1 and not scene.moment.is_tumbling
    draw_die(place.part(0, 0, DIE_WIDTH), throw.sides, throw.face, progress, _ink(throw, has_landed))
    notes = place.part(DIE_WIDTH + 1, 1)
    for y, note in enumerate(_notes(throw, has_landed)):
        notes.line(y, [note])
    if throw.target is not None and region.height >= DIE_HEIGHT + 2:
        region.line(place.y - region.y + DIE_HEIGHT, _faces(throw, throw.target))


def _faces(throw: Throw, target: int) -> list[Span]:
    """Every face of the die, with those that succeed lit."""
    faces = range(1, throw.sides + 1)
    return [
        (f"{face} ", "good bold underline" if face + throw.bonus >= target else "faint") for face in faces
    ]


def _ink(throw: Throw, has_landed: bool) -> str:
    if throw.target is None:
        return "curse" if throw.kind == "curse" else "spell"
    if not has_landed:
        return "die"
    return "danger" if throw.shortfall else "good"


def _notes(throw: Throw, has_landed: bool) -> list[Span]:
    bonus = [(f"with {throw.bonus:+}", "spell")] if throw.bonus else []
    if throw.target is None:
        return [("a curse:", "curse"), ("roll low", "muted"), *bonus] if throw.kind == "curse" else []
    needs = (f"needs {max(1, throw.target)}+", "strong")
    if not has_landed:
        return [needs, *bonus, (percent(chance_of(throw.target - throw.bonus)), "muted")]
    success = "HIT!" if throw.kind == "fight" else "PASSED!"
    return [
        needs,
        *bonus,
        (f"{throw.shortfall} short", "danger") if throw.shortfall else (success, "good bold"),
    ]
