"""The middle of the race's table: the time track, and under it the market, a room's choices or the score."""

from functools import lru_cache

from cli.app.presenter import Offer
from cli.app.race.beats import Throw
from cli.app.race.presenter import bearings
from cli.app.race.scene import Card, Scene
from cli.markup import board
from cli.markup.board import Staging, choice_button, choosing, danger, meeple, odds
from cli.markup.html import Html, classes, el, picture, spoken
from cli.markup.race.cards import amount, art_of, badges, face
from cli.words import ending
from cli.words.race.cards import about_tile, tile_text
from cli.words.race.drafts import draft_gains
from cli.words.race.nouns import chance_of, count
from engine import CHANCE, Result
from engine.race import Race
from engine.race.cards import RESOURCES, Tile
from engine.race.market import SLOTS
from engine.race.player import ROOMS
from engine.race.room import Room
from engine.race.scoring import worth
from engine.race.spells import find_cast

_STOPS = 11
_PARTS = ("Rooms", "Gold", "First out", "Daredevil")
_CHOICE_ART = {
    **{f"take {what}": what for what in (*RESOURCES, "spell")},
    **dict.fromkeys(("roll", "spend"), "die"),
    **dict.fromkeys(("grab", "pass", "push"), "boot"),
    **dict.fromkeys(("wait", "stay"), "hourglass"),
    "fight": "monster",
    "pay": "gold",
}


def track(scene: Scene, staging: Staging) -> Html:
    players, mover = scene.game.players, scene.game.player.seat
    first = max(0, min(player.time for player in players) - 1)
    stops = []
    for time in range(first, first + _STOPS):
        here = [
            meeple(p.seat, key=f"marker {p.seat}") for p in players if min(p.time, first + _STOPS - 1) == time
        ]
        here += [meeple(mover, key="landing", staying=True)] if time == scene.landing else []
        stops.append(el("span", "stop", el("small", "", time), here))
    words = "Time: " + ", ".join(f"{scene.names[p.seat]} is on {p.time}" for p in players)
    kind = classes("track", staging.lit("time"), faded=not scene.is_drafting)
    return el("div", kind, picture("hourglass"), stops, role="img", aria_label=words)


def action(scene: Scene, staging: Staging) -> Html:
    if result := scene.view.result:
        return _podium(scene, result, staging)
    selected = scene.presenter.selected(scene.view)
    if scene.market_is_out and not (scene.offers and not scene.slot):
        offers = {offer.choice.action: offer for offer in scene.offers}
        cards = [_offered(scene, card, offers.get(f"draft {card.number}"), staging) for card in scene.market]
        places = [el("li", "", card) for card in cards] + [el("li", "gap")] * (SLOTS - len(cards))
        return el(
            "ol", classes("action market", staging.lit("market", "choices")), places, aria_label="Market"
        )
    buttons = [
        choice_button(offer, selected, staging, _art(scene.game, offer), _costs(scene.game, offer))
        for offer in scene.offers
    ]
    options = el("div", classes("options", staging.lit("choices"), many=len(buttons) > 4), buttons)
    return el("div", classes("action", asking=buttons), _encounter(scene), options if buttons else None)


def _offered(scene: Scene, card: Card, offer: Offer | None, staging: Staging) -> Html:
    tile, slot = card.room.tile, card.number
    borne = bearings(scene.game, slot) if offer else []
    front, foot, words = _market_face(tile, slot)
    use = choosing(offer, scene.presenter.selected(scene.view), staging) if offer else {}
    return el(
        "button",
        classes(f"card {tile.kind}", read=card.is_pointed_at and not offer),
        front,
        el(
            "span",
            "facts",
            badges(None, borne),
            (odds(offer.choice.odds), danger(offer.choice.danger)) if offer else None,
        ),
        spoken(f"{slot}. {tile.name}. "),
        foot,
        title=" ".join([words, *(bearing.sentence for bearing in borne)]),
        data_tile=tile.id,
        data_key=card.key,
        **use or {"data_look": f"market 0 {slot - 1}"},
    )


@lru_cache(maxsize=64)
def _market_face(tile: Tile, slot: int) -> tuple[Html, Html, str]:
    gains = (amount(what, f"+{n}") for what, n in draft_gains(tile, slot).items())
    cost = el("span", "amount", picture("hourglass"), slot, spoken(" time"))
    return face(Room(tile), tile.points, in_full=True), el("span", "foot", cost, gains), about_tile(tile)


def _art(game: Race, offer: Offer) -> str:
    action, player = offer.choice.action, game.player
    if action.startswith("cast "):
        return art_of(find_cast(player, action)[0])
    if action == "move":
        room = player.room_at(1)
        return art_of(room.tile) if room else "sun" if player.position == ROOMS else "rubble"
    return _CHOICE_ART.get(action) or art_of(player.room.tile)


def _costs(game: Race, offer: Offer) -> list[Html]:
    """What the choice is sure to cost or bring, up to its first die."""
    if offer.barred:
        return []
    after, before = game.copy(), game.player
    after.apply(offer.choice.action)
    changes = {what: after.players[before.seat].amount(what) - before.amount(what) for what in RESOURCES}
    return [amount(what, f"{by:+}") for what, by in changes.items() if by]


def _encounter(scene: Scene) -> Html:
    """The room at stake, and the die that decides it."""
    room, player = scene.room_at_stake, scene.game.player
    if room and not room.collapsed:
        kind, art, title = str(room.tile.kind), art_of(room.tile), room.tile.name
        needs = f"Needs {max(1, room.target)}+. " if room.wants_a_fight else ""
        facts, rules = f"{needs}Worth {count(worth(room), 'point')}.", tile_text(room.tile)
    else:
        is_out = not room and player.position >= ROOMS
        kind, facts, rules = "empty", "", ""
        art, title = (
            ("sun", "Daylight") if is_out else ("rubble", "An empty room") if room else ("gate", "The race")
        )
    whose = el("small", "", meeple(player.seat), el("bdi", "", scene.names[player.seat]))
    words = el("div", "words", whose, el("h2", "", title), el("p", "needs", facts), el("p", "rules", rules))
    return el(
        "div", f"encounter {kind}", picture(art, "art"), words, scene.throw and _throw(scene, scene.throw)
    )


def _throw(scene: Scene, throw: Throw) -> Html:
    view = scene.view
    is_awaited = bool(view.sending) and scene.game.actor == CHANCE and not view.beat
    is_tumbling = is_awaited or (scene.moment.is_tumbling and not view.waiting)
    face = None if scene.moment.is_tumbling or is_awaited else throw.face
    verdict, note = "", ""
    if throw.target is not None and face is None:
        note = f"{chance_of(throw.target - throw.bonus):.0%} for {max(1, throw.target)}+"
    elif throw.target is not None:
        success = "Hit!" if throw.kind == "fight" else "Passed!"
        verdict, note = ("missed", f"{throw.shortfall} short") if throw.shortfall else ("made", success)
    bonus = el("b", "badge", f"{throw.bonus:+}") if throw.bonus else None
    shown = board.die(throw.sides, face, is_tumbling=is_tumbling, verdict=verdict)
    return el("div", "throw", shown, bonus, el("b", f"note {verdict}", note))


def _podium(scene: Scene, result: Result, staging: Staging) -> Html:
    view, victor = scene.view, scene.victor
    if scene.moment.counted is not None:
        headline, mood = "The final count", ""
    elif victor is None:
        headline, mood = "The end", ""
    else:
        headline = "You win!" if view.is_me(victor) else f"{scene.names[victor]} wins"
        mood = "lost" if view.is_me(1 - victor) else "won"
    if result.reason == "score":
        parts = [scene.tally(player) for player in scene.game.players]
        rows = [
            (label, [each[n] if n < len(each) else None for each in parts]) for n, label in enumerate(_PARTS)
        ]
        body = board.tally(scene.names, rows, "Total")
    else:
        body = el("p", "", " ".join(ending(scene.teller, scene.game, result, sealed=view.sealed)))
    return board.podium(headline, mood, body, lit=staging.lit("score"))
