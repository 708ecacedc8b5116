"""Each player's name, score, tokens and stacks of chips."""

from functools import lru_cache

from cli.app.labyrinth.scene import Scene
from cli.markup.board import Staging, change, player_name
from cli.markup.html import Html, classes, el, picture, spoken
from cli.markup.labyrinth.cards import SUITS
from cli.words.labyrinth.nouns import variant
from engine.labyrinth import Chip
from engine.labyrinth.cards import CHIP_OF_SUIT
from engine.labyrinth.duel import banner_glory
from engine.labyrinth.position import LEVELS

_STACK, _MOST_DRAWN = 10, 30
_SUIT_OF = {chip: SUITS[suit] for suit, chip in CHIP_OF_SUIT.items()}


def heroes(scene: Scene, staging: Staging) -> Html:
    game = scene.game
    here = game.level + game.at_dragon
    stops = [*(f"Level {level}" for level in range(1, LEVELS + 1)), "Dragon"]
    steps = (el("li", classes(here=n == here, done=n < here), stop) for n, stop in enumerate(stops, 1))
    depth = el("div", "depth", el("ol", "", steps), el("small", "", variant(game)))
    return el("div", "heroes", depth, (_hero(scene, seat, staging) for seat in range(game.seats)))


def _hero(scene: Scene, seat: int, staging: Staging) -> Html:
    game, hero, before = scene.game, scene.game.heroes[seat], scene.moment.before.heroes[seat]
    is_duel = game.seats > 1
    tokens = [
        el("b", f"token {art}", picture(art), count, spoken(f" {words}"))
        for art, count, words in (("rune", hero.runes, "Runes"), ("flame", hero.burns, "burns"))
        if count
    ]
    banners = banner_glory(game.maze, seat) if is_duel and not (game.at_dragon or scene.view.result) else 0
    score = el(
        "p",
        classes("score", staging.lit("score")),
        el("b", "", hero.score),
        el("span", "pending", f"+{banners}", spoken(" for banners")) if banners else None,
        el("small", "", " Glory" if is_duel else " points"),
        change(hero.score - before.score, f"score {seat} {hero.score}"),
    )
    stacks = (_chips(chip, seat, before.count(chip), hero.count(chip)) for chip in Chip)
    return el(
        "section",
        classes(f"hero seat{seat}", acting=seat == game.turn and not scene.view.result),
        el("header", "banner", player_name(scene.view, seat), tokens, score, staging.clocks[seat : seat + 1]),
        el("ul", classes("chips", staging.lit("chips")), stacks),
        aria_label=f"{scene.names[seat]}'s chips",
    )


@lru_cache(maxsize=64)
def _chips(chip: Chip, seat: int, was: int, now: int) -> Html:
    """Each that is drawn stands for two. Those just spent are still drawn, to be seen to go."""
    halves = range(0, max(was, now), 2)[:_MOST_DRAWN]
    drawn = [el("i", classes(spent=n >= now, won=n >= was)) for n in halves]
    stacks = (el("span", "stack", drawn[n : n + _STACK]) for n in range(0, len(drawn), _STACK))
    count = el("b", "count", el("span", "chip", picture(_SUIT_OF[chip])), now)
    label = el("small", "", " ", chip.title())
    return el("li", chip, el("span", "heap", stacks), count, label, change(now - was, f"{chip} {seat} {now}"))
