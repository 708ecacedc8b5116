"""The Dragon's lair, which takes the maze's place."""

from cli.app.labyrinth.pieces import pawn_of
from cli.app.labyrinth.scene import Scene
from cli.markup.board import Staging, meeple
from cli.markup.html import Html, classes, el, picture
from cli.words.labyrinth.nouns import ORDINALS
from engine.labyrinth import events
from engine.labyrinth.position import LEVELS


def lair(scene: Scene, staging: Staging) -> Html:
    game, event = scene.game, scene.moment.event
    heads = []
    for n, number in enumerate(game.difficulty.heads):
        is_felled, is_next = n < game.heads_felled, n == game.heads_felled
        plaque = el("small", "", f"{ORDINALS[n]} head "), "Felled" if is_felled else f"Beat {LEVELS * number}"
        fire = picture("flame", "fire") if is_next and isinstance(event, events.Burned) else None
        state = classes("head", felled=is_felled, next=is_next)
        heads.append(
            el("li", state, el("span", "neck", picture("head", "art"), fire), el("b", "plaque", plaque))
        )
    pawns = (pawn_of(game, seat) for seat in range(game.seats))
    standing = [meeple(pawn.seat, key=pawn.key, staying=pawn.has_fallen) for pawn in pawns]
    hoard = el("div", "hoard", picture("coin-hoard"), picture("treasure"), standing, picture("coin-hoard"))
    wings = [picture("wing", "wing")] * 2 if game.heads_felled < LEVELS else picture("treasure", "prize")
    return el("div", classes("field lair", staging.lit("dragon")), wings, el("ol", "heads", heads), hoard)
