"""Builds the events that tell a front end of a match's start, its past steps and my turn."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from engine import Game
from netplay.events import Started, Stepped, TurnCame, Venue
from netplay.protocol.log.checkwords import check_words
from netplay.protocol.log.ledger import Ledger
from netplay.protocol.log.ticket import Ticket


def started(ledger: Ledger, venue: Venue, seat: int | None, match_key: bytes | None = None) -> Started:
    game = ledger.terms.game
    people = tuple(range(game.seats)) if venue is Venue.LOCAL else () if seat is None else (seat,)
    return Started(
        venue,
        game,
        ledger.names,
        seat,
        people,
        check_words(ledger.head(0)),
        ticket=Ticket.of(match_key, ledger.match_id).text if match_key else None,
        custom_options=_has_own_components(game),
        clock=ledger.terms.clock,
        days=ledger.terms.days,
        series=ledger.terms.series,
        daily=ledger.terms.daily,
    )


def caught_up(steps: Iterable[Stepped]) -> Iterator[Stepped]:
    return (replace(step, catching_up=True) for step in steps)


def turn(number: int, game: Game, clock: tuple[float, ...] | None = None) -> TurnCame:
    assert game.actor is not None
    return TurnCame(number, game.actor, tuple(game.legal()), game, clock)


def _has_own_components(game: Game) -> bool:
    """Whether a whole set of something, such as cards, is not the shipped one."""
    usual = type(game)().options
    return any(isinstance(value, dict) and value != usual.get(name) for name, value in game.options.items())
