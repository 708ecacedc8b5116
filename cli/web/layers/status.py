"""A match's top line, which says whose turn it is and what is wanted, and the clocks."""

from typing import Any

from cli.app.match_state import LITTLE_TIME, MatchState
from cli.app.presenter import View
from cli.markup.html import Content, Html, classes, el, joined, name_of, picture, spoken
from cli.words.grammar import counted
from engine import CHANCE
from netplay.events import Venue
from netplay.time_control import countdown


def lead(state: MatchState, view: View[Any], mover: int | None, *, is_finished: bool) -> Html:
    if is_finished:
        return joined(_outcome(state), " ", _after_the_end(state))
    trouble = _trouble(state)
    if view.waiting and view.beat and view.beat.thrower is not None:
        return joined(_call_on(view, view.beat.thrower, "throw"), " ", trouble)
    if view.turn:
        return joined(
            _call_on(view, view.turn.seat, "turn"), " ", trouble or state.teller.question(view.turn.game)
        )
    if state.is_move_held_up:
        words = "Move left on a relay." if state.is_move_left else "Move not delivered yet."
        return joined(el("b", "warning", words), " ", trouble)
    is_playing = view.beat or view.sending
    seat = mover if is_playing else view.game.actor
    if seat is None or seat == CHANCE:
        return joined(
            "The final count." if view.result else f"{state.about_setting_up}.",
            " ",
            trouble or _company(state),
        )
    doing = " plays" if is_playing else " to play" if view.away or seat in view.people else " is choosing"
    return joined(name_of(view.names, seat), doing, ". ", trouble or _company(state))


def _call_on(view: View[Any], seat: int, what: str) -> Html:
    whose = "Your" if len(view.people) == 1 else (el("bdi", "", view.names[seat]), "'s")
    return el("b", "call", whose, f" {what}")


def _trouble(state: MatchState) -> Html | None:
    claim, verb = state.claim_in_sight, "claim" if state.claim_wins else "close"
    if state.is_cut_off and claim is None:
        return el("span", "danger", "Reconnecting… No move is lost.")
    if not (state.rival_is_away or claim is not None):
        return None
    who = "Everyone" if state.seat is None else el("bdi", "", state.others)
    wait = (
        f" You may {verb} the match{f' in {countdown(claim)}' if claim else ''}." if claim is not None else ""
    )
    return el("span", "warning", who, " is silent." if state.rival_is_here else " is away.", wait)


def _company(state: MatchState) -> Content:
    if state.is_safe_to_close:
        return el("b", "good", "Safe to close."), f" It waits on {counted(state.mail.relays or 0, 'relay')}."
    if state.days and state.mail.relays is None:
        return "Checking the mail…"
    if state.rival_is_reading:
        return el("bdi", "", state.others), " is reading how to play."
    if state.venue is Venue.WATCHING:
        return "You are watching."
    return f"{state.spectators} watching." if state.spectators else ""


def _outcome(state: MatchState) -> Html:
    assert state.started and state.ended
    result = state.ended.result
    if result.winner is None:
        told = {"abandoned": "Closed with no winner.", "undecided": "Undecided."}
        return el("b", "call", told.get(result.reason, "Game over."))
    winner = el("bdi", "", state.names[result.winner])
    if state.is_abandoned:
        return el("b", "warning", "Abandoned, on ", winner, "'s word alone.")
    won = el("b", "call", "You win!" if state.started.people == (result.winner,) else (winner, " wins."))
    return won if state.ended.sealed else joined(won, el("span", "warning", " Not yet signed by both."))


def _after_the_end(state: MatchState) -> Content:
    if state.rival_is_away and state.is_online:
        so = ", so no rematch can begin yet" if state.have_asked_for_rematch else ""
        return el("bdi", "", state.others), f" is no longer at the table{so}."
    if state.challenger is not None and state.is_online:
        wish = "the next match" if state.series_goes_on else "a rematch"
        return el("b", "good", el("bdi", "", state.names[state.challenger]), f" wants {wish}.")
    if state.days:
        return _company(state)
    return (
        ("Waiting for ", el("bdi", "", state.others), " to agree…") if state.have_asked_for_rematch else None
    )


def clocks(state: MatchState) -> list[Html]:
    running = state.clocks and state.clocks.running
    return [
        el(
            "p",
            classes("clock", running=seat == running, low=left < LITTLE_TIME),
            picture("stopwatch"),
            countdown(left),
            spoken(" left"),
        )
        for seat, left in enumerate(state.seconds_left)
    ]
