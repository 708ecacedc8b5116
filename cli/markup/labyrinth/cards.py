"""Playing cards, and the maze that is laid out with them."""

from functools import cache

from cli.app.labyrinth.pieces import Highlight, Place
from cli.app.labyrinth.scene import Scene
from cli.app.labyrinth.selection import space_of
from cli.markup.board import Staging, choosing, danger, meeple
from cli.markup.html import Html, classes, el, joined, picture, spoken
from cli.words.labyrinth.survey import describe_space
from engine.labyrinth import Card, events
from engine.labyrinth.cards import Pile
from engine.labyrinth.maze import Ground

SUITS = {"H": "heart", "D": "diamond", "C": "club", "S": "spade"}
_MONSTERS = (
    *("gatekeeper", "cave-rat", "bat", "goblin", "bone-sentry", "pack-wolf"),
    *("orc", "wraith", "bridge-troll", "basilisk", "minotaur"),
)
"""By a card's number."""
_LIGHTS = {
    Highlight.PLAIN: "",
    Highlight.IN_REACH: "reach",
    Highlight.CHOSEN: "reach",
    Highlight.INSPECTED: "read",
    Highlight.CONTESTED: "fought",
}


@cache
def playing_card(card: Card | None, role: str) -> Html:
    """`role` is monster or treasure. Both sides are always there, so that it can be seen to turn over."""
    front = None
    if card:
        art = _MONSTERS[card.number] if role == "monster" else "crown" if card.is_face else SUITS[card.suit]
        index = el("b", "index", card.rank, picture(SUITS[card.suit]))
        front = joined(index, picture(art, "art"), index)
    kind = classes(f"playing as-{role}", red=card and card.suit in "HD", up=card)
    return el("span", kind, el("span", "back"), el("span", "front", front), aria_hidden="true")


def pile_of(pile: Pile | None) -> Html:
    """The Monster lies over its Treasure."""
    monster, treasure = pile or (None, None)
    return joined(playing_card(treasure, "treasure"), playing_card(monster, "monster"))


def maze(scene: Scene, staging: Staging) -> Html:
    offers = {space_of(offer.choice.action): offer for offer in scene.presenter.offers(scene.view)}
    spaces = []
    for place in sorted(scene.places, key=lambda place: place.space[::-1]):
        offer = offers.get(place.space)
        use = choosing(offer, scene.selection.action, staging) if offer else {"data_look": place.space}
        state = classes(f"space {place.ground}", _LIGHTS[place.highlight], hall=place.in_hall)
        button = el(
            "button",
            classes(
                state,
                staging.lit(place.space, f"{place.space} name"),
                "" if place.owner is None else f"owned seat{place.owner}",
            ),
            _floor(place),
            danger(offer.choice.danger) if offer else None,
            spoken(offer.choice.label if offer else f"{place.space}, {place.ground}"),
            title=describe_space(scene.game, scene.names, place.space),
            **use,
        )
        pawn = place.pawn and meeple(place.pawn.seat, key=place.pawn.key, staying=place.pawn.has_fallen)
        spaces.append(el("div", "", button, pawn))
    is_dealt = isinstance(scene.moment.event, events.LevelBegan)
    return el("div", classes("field maze", staging.lit("maze"), dealt=is_dealt), spaces)


def _floor(place: Place) -> Html:
    if place.ground is Ground.DESTROYED:
        lying = picture("rubble", "art")
    elif place.ground is Ground.HIDDEN or place.pile:
        lying = pile_of(place.pile)
    else:
        lying = picture("stairs", "art")
    note = None
    if place.fee is not None:
        note = el("b", classes("tag fee", dear=not place.can_pay), picture("diamond"), place.fee)
    elif place.banner is not None:
        note = el("b", "tag pennant", picture("flag"), place.banner)
    elif place.in_hall:
        note = el("b", "tag", "\N{MULTIPLICATION SIGN}2")
    return el("span", "floor", lying, el("small", "where", place.space), note, aria_hidden="true")
