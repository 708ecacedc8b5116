"""Beside the maze: the two cards that matter now, the dice, the wager and the other choices, or the score."""

from collections.abc import Sequence

from cli.app.labyrinth.beats import deeds
from cli.app.labyrinth.scene import Scene
from cli.app.labyrinth.selection import space_of
from cli.app.presenter import Offer
from cli.markup import board
from cli.markup.board import Staging, choice_button, choosing, danger, grade
from cli.markup.html import Html, classes, el, picture, spoken
from cli.markup.labyrinth.cards import SUITS, playing_card
from cli.words import ending
from cli.words.grammar import percent
from cli.words.labyrinth.endings import advice
from cli.words.labyrinth.nouns import foe_name
from cli.words.labyrinth.rolls import aim, has_gone_well, outcome
from cli.words.labyrinth.survey import captions
from engine import Result
from engine.labyrinth.cards import CARDS
from engine.labyrinth.position import LEVELS

_CHOICE_ART = {"flee": "boot", "search": "torch", "pay": "stairs", "leave": "boot", "pass": "hourglass"}


def action(scene: Scene, staging: Staging) -> Html:
    if result := scene.view.result:
        return _podium(scene, result, staging)
    offers, selected = scene.presenter.offers(scene.view), scene.selection.action
    buttons = [
        choice_button(offer, selected, staging, _CHOICE_ART[offer.choice.action])
        for offer in offers
        if not (offer.series or space_of(offer.choice.action))
    ]
    amounts = [offer for offer in offers if offer.series]
    controls = [*(_wager(scene, amounts, staging) if amounts else ()), *buttons]
    options = el("div", classes("options", staging.lit("choices", "buttons")), controls) if controls else None
    return el("div", classes("action", wagering=amounts), _encounter(scene, staging), options)


def _encounter(scene: Scene, staging: Staging) -> Html:
    game, space = scene.game, scene.focus
    pile = game.maze.piles.get(space)
    if game.at_dragon and game.heads_felled < LEVELS:
        might = f"beat {LEVELS * game.difficulty.heads[game.heads_felled]}"
        figures = [_figure(picture("head", "art"), f"The {foe_name(game)}", might)]
    elif pile:
        cards = playing_card(pile.monster, "monster"), playing_card(pile.treasure, "treasure")
        (foe, might), prize = captions(game, space, pile)
        figures = [_figure(cards[0], foe, might), _figure(cards[1], "Treasure", prize)]
    else:
        figures = [] if scene.dice or game.at_dragon else [_deck(game.maze.deck)]
    kind = classes("encounter felt", staging.lit("encounter"))
    return el("div", kind, figures, _roll(scene) if scene.dice else None)


def _figure(art: Html, title: str, words: str) -> Html:
    return el("div", "figure", art, el("p", "", el("b", "", title), " ", words))


def _deck(deck: Sequence[str]) -> Html:
    """Which cards are still to come, for those who count them."""
    rows = []
    for suit, art in SUITS.items():
        ranks = (
            el("i", classes(gone=name not in deck), card.rank)
            for name, card in CARDS.items()
            if card.suit == suit
        )
        rows.append(el("span", classes("suit", red=suit in "HD"), picture(art), ranks))
    heading = el("p", "", el("b", "", len(deck)), " cards are left in the deck")
    return el("div", "deck", heading, el("div", "ranks", rows, aria_hidden="true"))


def _roll(scene: Scene) -> Html:
    moment, view = scene.moment, scene.view
    roll = None if scene.is_rolling or moment.tumbling else moment.rolls[-1]
    verdict = "" if not roll else "made" if has_gone_well(roll) else "missed"
    dice = (
        board.die(6, die.face if roll else None, is_tumbling=not (roll or view.waiting), verdict=verdict)
        for die in scene.dice
    )
    words = outcome(roll) if roll else aim(scene.game, moment.rolls[-1] if moment.rolls else None)
    return el("div", "throw", el("span", "dice", dice), el("b", f"note {verdict}", words))


def _wager(scene: Scene, amounts: Sequence[Offer], staging: Staging) -> list[Html]:
    """A bar for the odds of each amount, and a slider that runs along them."""
    selection, bars = scene.selection, []
    for offer in amounts:
        choice, chance = offer.choice, offer.choice.odds
        height = "" if chance is None else f"{grade(chance)} tenths-{round(10 * chance)}"
        shown = el("b", "", offer.caption), None if chance is None else el("small", "", _briefly(chance))
        seen = el("span", "", shown, aria_hidden="true")
        use = choosing(offer, selection.action, staging)
        bars.append(el("button", f"bar {height}", seen, danger(choice.danger), spoken(choice.label), **use))
    slider = el(
        "input",
        type="range",
        min=selection.amounts[0],
        max=selection.amounts[-1],
        value=selection.amount,
        disabled=staging.is_held,
        aria_label=amounts[0].series,
        aria_valuetext=scene.presenter.choice(f"{selection.verb} {selection.amount}").label,
        data_look="amount",
    )
    return [el("div", "bars", bars), el("label", "slider", el("small", "", amounts[0].series), slider)]


def _briefly(chance: float) -> str:
    return percent(chance).replace("over ", ">").replace("under ", "<")


def _podium(scene: Scene, result: Result, staging: Staging) -> Html:
    game, counts, word = scene.game, scene.tally, scene.headline(result)
    rows = [(deed.capitalize(), counts.get(deed, [None] * game.seats)) for deed in deeds(game)]
    table = board.tally(scene.names, rows, "Glory" if game.seats > 1 else "Score")
    if scene.view.beat:
        return board.podium("The final count", "", table)
    told = ending(scene.presenter.teller, game, result, sealed=scene.view.sealed)
    words = el("p", "", " ".join(told if game.seats > 1 else [told[0], advice(game)]))
    mood = "won" if word in ("victory", "glory") else "" if word == "the end" else "lost"
    return board.podium(word.capitalize(), mood, table, words, lit=staging.lit("tally"))
