"""Pay a price for one list of effects, or pass and get the other."""

from typing import Final

from engine.race.cards import Effect
from engine.race.events import OfferPassed, OfferTaken
from engine.race.player import Player
from engine.race.position import Position, Question


def can_pay(player: Player, offer: Effect) -> bool:
    """Paying needs the full price, and must leave at least 1 health."""
    if offer.what == "health":
        return player.health > offer.n
    return not offer.what or player.amount(offer.what) >= offer.n


def make_offer(race: Position, offer: Effect) -> None:
    race.subject = offer
    if can_pay(race.player, offer) and race.player.can_aim_all(offer.then):
        race.ask(OFFER, ("pay" if offer.what else "use", "pass"))
    else:
        race.ask(OFFER, ("pass",))


def answer_offer(race: Position, action: str) -> None:
    player, offer = race.player, race.take_subject()
    if action == "pass":
        could_pay, could_aim = can_pay(player, offer), player.can_aim_all(offer.then)
        race.events.append(OfferPassed(player.seat, offer, could_pay, could_aim))
        race.run_next(offer.otherwise)
    else:
        if offer.what:
            player.add(offer.what, -offer.n)
        race.events.append(OfferTaken(player.seat, offer))
        race.run_next(offer.then)


OFFER: Final = Question("offer", answer_offer)
