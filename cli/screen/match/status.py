"""A match's top row: whose turn it is, the clocks, and the link."""

from collections.abc import Iterator
from typing import Any

from cli.app.match_state import LITTLE_TIME, MatchState
from cli.app.presenter import View
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span, fit, joined, width
from cli.words import TITLES
from cli.words.days import pace
from cli.words.grammar import counted
from engine import CHANCE
from netplay.events import Ended, LinkChanged, Venue
from netplay.protocol.format.limits import NAME_CHARACTERS
from netplay.time_control import countdown

_NAME_ROOM = 14


def whose_turn(state: MatchState, view: View[Any], mover: int | None) -> list[Span]:
    if state.is_move_held_up:
        return [
            (
                f" {'Move left on a relay' if state.is_move_left else 'Move not delivered yet'} ",
                "raised warning",
            )
        ]
    if state.sending:
        return [(f" Sending{glyphs.ELLIPSIS} ", "raised warning")]
    if view.waiting and view.beat and view.beat.thrower is not None:
        return _call_on(view, view.beat.thrower, "throw")
    if view.turn:
        return _call_on(view, view.turn.seat, "turn")
    is_playing = view.beat or view.sending
    seat = mover if is_playing else view.game.actor
    if seat is None or seat == CHANCE:
        return [("The final count" if view.result else state.about_setting_up, "muted")]
    name = (f"{glyphs.SEATS[seat]} {_name(state, seat)}", f"seat{seat}")
    if is_playing:
        return [name, (" plays", "")]
    return [name, (" to play" if view.away or seat in view.people else " is choosing", "")]


def _call_on(view: View[Any], seat: int, what: str) -> list[Span]:
    whose = "Your" if len(view.people) == 1 else f"{fit(view.names[seat], _NAME_ROOM)}'s"
    return [(f" {glyphs.SEATS[seat]} {whose} {what} ", f"seat{seat}.badge")]


def outcome(state: MatchState, ended: Ended) -> list[Span]:
    assert state.started
    result = ended.result
    if result.winner is None:
        if state.is_abandoned:
            return [(" Closed with no winner ", "raised warning")]
        badge = (" Undecided ", "raised strong") if result.reason == "undecided" else (" Game over ", "alarm")
    elif state.is_abandoned:
        return [(f" Abandoned, on {_name(state, result.winner)}'s word alone ", "raised warning")]
    elif state.started.people == (result.winner,):
        badge = (f" {glyphs.STAR} You win! ", "cursor")
    else:
        badge = (
            f" {glyphs.STAR} {fit(state.names[result.winner], NAME_CHARACTERS)} wins ",
            f"seat{result.winner}.badge",
        )
    unsigned = (
        f" not yet signed by {fit(state.others, _NAME_ROOM)}" if state.is_online else " not signed by both"
    )
    return [badge] if ended.sealed else [badge, (unsigned, "warning")]


def clocks(state: MatchState) -> list[Span]:
    """Both, the running one lit. Empty in a match with none."""
    faces = []
    for seat, left in enumerate(state.seconds_left):
        is_running = state.clocks is not None and state.clocks.running == seat
        if left < LITTLE_TIME:
            ink = "alarm" if is_running else "danger"
        else:
            ink = f"seat{seat}.badge" if is_running else f"seat{seat}"
        faces.append(
            (f"{glyphs.POINT_RIGHT if is_running else ' '}{glyphs.SEATS[seat]} {countdown(left)} ", ink)
        )
    return faces


def draw_right_of(column: int, row: Region, state: MatchState, *, end_is_shown: bool) -> None:
    """The clocks at the edge of the top row, and the circumstances in the room that is left."""
    faces = clocks(state)
    edge = row.width - 1 - width(faces)
    rest = row.part(column + 1, 0, edge - column - 1 - bool(faces))
    rest.line(0, circumstances(state, end_is_shown, rest.width), align="right")
    if column <= edge or not state.ended:
        row.write(edge, 0, faces)


def circumstances(state: MatchState, end_is_shown: bool, room: int) -> list[Span]:
    """The most pressing fact for the right of the row, in the longest wording that fits."""
    return next((words for words in _wordings(state, end_is_shown) if width(words) <= room), [])


def _wordings(state: MatchState, end_is_shown: bool) -> Iterator[list[Span]]:
    started, link = state.started, state.link
    assert started
    if state.rematch_askers and link and (link.rival or state.days) and link.relays_up:
        yield [_rematch_wish(state)]
        yield [(" Rematch? ", "cursor")]
    elif end_is_shown and started.log and not state.rematch_askers:
        yield [("Saved as ", "muted"), (started.log.name, "")]
        yield [(started.log.name, "")]
    elif link:
        for words in _link_wordings(state, link):
            yield _audience(state) + words
        yield from _link_wordings(state, link)
    else:
        yield [
            (("Practice: " if started.venue is Venue.PRACTICE else "") + TITLES[started.game.name], "muted")
        ]


def _audience(state: MatchState) -> list[Span]:
    if state.venue is Venue.WATCHING:
        return [("Watching  ", "key")]
    return [(f"{state.spectators} watching  ", "key")] if state.spectators else []


def _link_wordings(state: MatchState, link: LinkChanged) -> Iterator[list[Span]]:
    rival = fit(_far_end(state), _NAME_ROOM)
    relays, claim = counted(link.relays_up, "relay"), state.claim_in_sight
    if not link.relays_up and claim is None:
        yield [(f" {glyphs.NO} Reconnecting{glyphs.ELLIPSIS} no move is lost ", "alarm")]
        yield [(" Reconnecting ", "alarm")]
        yield [(f" {glyphs.NO} link ", "alarm")]
    elif state.days and claim != 0:
        yield from _mail_wordings(state)
    elif not link.rival or claim is not None:
        away = (f"{rival} is {'silent' if link.rival else 'away'}", "warning bold")
        verb = "claim" if state.claim_wins else "close it"
        wait = (
            f"you may {verb}" if claim == 0 else f"{verb} in {countdown(claim)}" if claim else f"{relays} up"
        )
        yield [away, (f" {glyphs.DOT} {wait}", "key" if claim == 0 else "muted")]
        yield [(wait, "warning bold")] if claim is not None else [away]
        yield [("away", "warning bold")]
    elif state.rival_is_reading:
        yield [(f"{rival} is reading", "spotlight")]
        yield [("reading", "spotlight")]
    else:
        trips = [relay.round_trip for relay in link.relays if relay.round_trip is not None]
        speed = f" {glyphs.DOT} {max(1, min(trips) * 1000):.0f} ms" if trips else ""
        for words in (relays + speed, relays, ""):
            yield [(f"{glyphs.YES} ", "good"), (words, "muted")]


def _mail_wordings(state: MatchState) -> Iterator[list[Span]]:
    if state.is_safe_to_close:
        safe = (f" {glyphs.YES} Safe to close ", "raised good")
        yield [safe, (f" on {counted(state.mail.relays or 0, 'relay')}", "muted")]
        yield [safe]
    elif state.mail.relays is None:
        yield [(f"Checking the mail{glyphs.ELLIPSIS}", "muted")]
    else:
        yield (
            [(pace(state.days or 0), "muted")] if state.mail.relays else [("No relay keeps mail", "warning")]
        )


def alert(state: MatchState, is_my_turn: bool) -> list[Span]:
    """What must not be missed by someone who has another screen open over the table."""
    if state.challenger is not None and state.is_online:
        return [_rematch_wish(state)]
    call = [(" Your turn ", f"seat{state.seat}.badge")] if is_my_turn and state.is_online else []
    return joined([part for part in (call, [] if state.ended else clocks(state)) if part], " ")


def _rematch_wish(state: MatchState) -> Span:
    if (asker := state.challenger) is not None:
        return f" {_name(state, asker)} wants a rematch ", f"seat{asker}.badge"
    return f"Waiting for {_name(state, 1 - (state.seat or 0))} to agree{glyphs.ELLIPSIS}", "key"


def _far_end(state: MatchState) -> str:
    return "Everyone" if state.seat is None else state.others


def _name(state: MatchState, seat: int) -> str:
    return fit(state.names[seat], _NAME_ROOM)
