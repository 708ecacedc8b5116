"""What can be done at a table besides playing, for every menu, key, button and typed word."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from cli.app import page_links
from cli.app.command_text import join_command, watch_command
from cli.app.machine import Machine
from cli.app.match_state import MatchState
from cli.requests import ReplayRequest, ReviewRequest, ShareRequest
from cli.words import days
from cli.words import table as words
from netplay.events import Started, Venue

if TYPE_CHECKING:
    from netplay.table import Table


@dataclass(frozen=True, slots=True)
class Told:
    text: str
    heading: str = ""
    """Without one, it is a passing remark."""


@dataclass(frozen=True, slots=True)
class Sharing:
    """A way to this table, to pass on."""

    heading: str
    purpose: str
    """A sentence that goes on "with this link"."""
    limit: str
    command: str
    link: str | None


@dataclass(frozen=True, slots=True)
class Passing:
    """A line for a friend, which goes through the phone's own sheet, or else to the clipboard."""

    text: str

    def pass_on(self, machine: Machine) -> str:
        machine.share(self.text)
        in_one_line = " ".join(self.text.splitlines())
        return f'Copied or shared, if this window allows it: "{in_one_line}"'


@dataclass(frozen=True, slots=True)
class Order:
    give: Callable[[], None]


@dataclass(frozen=True, slots=True)
class Confirmation:
    """An order that cannot be taken back. The question lapses if the match ends."""

    heading: str
    caution: str
    no: str
    yes: str
    order: Order


LogOpening: TypeAlias = ReplayRequest | ReviewRequest | ShareRequest
Outcome: TypeAlias = Told | Sharing | Passing | Order | Confirmation | LogOpening


@dataclass(frozen=True, slots=True)
class Action:
    word: str
    label: str
    about: str
    is_offered: bool
    outcome: Callable[[], Outcome]
    """It changes nothing itself, and may be asked for when the action is not offered."""
    follows_the_end: bool = False
    key: str = ""
    is_urged: bool = False


def actions(state: MatchState, table: "Table") -> list[Action]:
    offer_the_ticket = Action(
        "ticket",
        "Invite someone to watch",
        "get the command with which others can watch",
        bool(state.ticket and (state.started or state.code or state.invited)),
        partial(ticket, state),
    )
    if not (started := state.started):
        return [offer_the_ticket]
    is_over = state.ended is not None
    has_a_log = is_over and started.log is not None
    return [
        *_take_backs(state, started, table),
        offer_the_ticket,
        Action(
            "result",
            "Share my result",
            "pass on a few lines that spoil nothing",
            is_over and bool(started.daily),
            lambda: (
                Passing("\n".join(state.deal.lines))
                if state.deal
                else Told("The hard bot is still playing. Try again in a moment.")
            ),
            follows_the_end=True,
        ),
        Action(
            "nudge",
            f"Tell {state.others}" if started.days else "Tell my rival",
            "pass on a line that says it is their move",
            state.is_safe_to_close and not is_over,
            partial(_nudge, state),
            key="n",
            is_urged=state.seconds_to_claim != 0,
        ),
        Action(
            "resign",
            "Resign",
            "give up the match",
            bool(started.people) and not is_over and started.venue in (Venue.ONLINE, Venue.LOCAL),
            partial(_resignation, state, started, table),
        ),
        Action(
            "claim",
            _claiming(state),
            "end the match, once your rival has been away too long",
            state.seconds_to_claim is not None,
            partial(_claim, state, table),
            key="c",
            is_urged=state.seconds_to_claim == 0,
        ),
        Action(
            "unticket",
            "End the ticket",
            "keep spectators from following you into a rematch",
            bool(state.ticket and started.people) and not is_over,
            partial(Order, table.end_ticket),
        ),
        Action(
            "invitation",
            "Show the invitation again",
            "get the invitation again, for a rival who has closed their game",
            bool(state.code and not state.code.friend) and is_over == bool(started.days),
            partial(_invitation, state),
            follows_the_end=is_over,
        ),
        Action(
            "rematch",
            _again(state),
            "begin another match",
            is_over and started.venue in (Venue.ONLINE, Venue.LOCAL) and not state.is_abandoned,
            partial(_rematch, state, table),
            follows_the_end=True,
        ),
        *(
            Action(word, label, about, has_a_log, partial(_open, state, kind), follows_the_end=True)
            for word, label, about, kind in (
                ("replay", "Replay", "step through this match", ReplayRequest),
                ("review", "Review", "find where it was won and lost", ReviewRequest),
                (
                    "share",
                    "Share the replay" if started.daily else "Share",
                    "make a page of it to send",
                    ShareRequest,
                ),
            )
        ),
    ]


def about_leaving(state: MatchState) -> str:
    assert state.started
    saved = "The match is saved. My games, on the menu, goes on with it."
    unsaved = "Your answers so far are kept." if state.venue is Venue.PUZZLE else "This game is not saved."
    told = saved if state.started.log else unsaved
    clock = words.LEAVING_A_CLOCK if state.started.clock else ""
    return " ".join(filter(None, (told, clock, state.about_undelivered)))


def ticket(state: MatchState) -> Sharing | Told:
    table = state.started or state.code or state.invited
    if not (state.ticket and table):
        return Told("Only a live match over the network can be watched, until its ticket is ended.")
    limit = "They cannot play, or read the chat."
    command, link = watch_command(state.ticket, table.relay_urls), page_links.watch_link(state.ticket, table)
    return Sharing("A ticket to watch", "Anyone can watch", limit, command, link)


def _take_backs(state: MatchState, started: Started, table: "Table") -> list[Action]:
    is_asked, has_moves = state.rivals_wish is not None, bool(state.step and state.step.n)
    may_ask = has_moves and bool(started.people) and started.venue in (Venue.ONLINE, Venue.LOCAL)

    def answer(*, agrees: bool) -> None:
        state.drop_rivals_wish()
        table.answer(agrees=agrees)

    if is_asked:
        allow, decline = (partial(Order, partial(answer, agrees=agrees)) for agrees in (True, False))
        return [
            Action(
                "takeback",
                "Allow take-back",
                "let your rival take it back",
                True,
                allow,
                key="u",
                is_urged=True,
            ),
            Action("decline", "Decline", "keep your rival's move", True, decline, key="n", is_urged=True),
        ]
    label = "Ask to take back" if state.is_online else "Take back"
    is_offered = may_ask and not state.ended and state.seat not in state.wishes
    return [
        Action("takeback", label, "undo your last move", is_offered, partial(Order, table.take_back), key="u")
    ]


def _again(state: MatchState) -> str:
    if state.series_goes_on:
        return "Next match"
    return "Rematch" if len(state.names) > 1 else "Play again"


def _nudge(state: MatchState) -> Passing | Told:
    if not state.is_safe_to_close:
        return Told("That is for a match over days, once your move is waiting for your rival.")
    return Passing(f"{days.YOUR_MOVE} {page_links.page_for_all()}".rstrip())


def _invitation(state: MatchState) -> Sharing | Told:
    if not state.code:
        return Told("There is no code to show. A player comes back to this match from their own menu.")
    purpose, limit = f"{state.others} can come back", "It works only on the device that they joined from."
    if state.days:
        purpose, limit = f"{state.others} can accept the rematch", "The first to use it takes the seat."
    return Sharing(
        "The invitation", purpose, limit, join_command(state.code), page_links.join_link(state.code)
    )


def _resignation(state: MatchState, started: Started, table: "Table") -> Confirmation | Told:
    if not started.people or state.ended:
        return Told("You are not playing a match.")
    loser = state.names[state.turn.seat if state.turn else started.people[0]]
    who = f"{loser} resigns, and loses" if len(started.people) > 1 else "You lose"
    caution = f"{who} this match. It cannot be taken back."
    return Confirmation("Resign?", caution, "Play on", "Resign", Order(table.resign))


def _claiming(state: MatchState) -> str:
    return f"{'Claim' if state.claim_wins else 'Close'} the match"


def _claim(state: MatchState, table: "Table") -> Outcome:
    seconds, wins = state.seconds_to_claim, state.claim_wins
    if seconds is None:
        return Order(table.claim)  # The table says why it refuses.
    if seconds:
        return Told(words.claim(seconds, state.others, wins=wins), "Not yet")
    caution, yes = words.about_claiming(state.others, wins=wins), "Claim" if wins else "Close it"
    return Confirmation(f"{_claiming(state)}?", caution, "Wait on", yes, Order(table.claim))


def _rematch(state: MatchState, table: "Table") -> Order | Told:
    if state.have_asked_for_rematch:
        return Told(f"You have asked already. Waiting for {state.others}.")
    if not state.ended or state.is_abandoned or state.seat is None:
        return Told("A player can ask for a rematch once the match has been played to its end.")
    return Order(table.rematch)


def _open(state: MatchState, kind: type[LogOpening]) -> LogOpening | Told:
    log = state.started.log if state.started and state.ended else None
    return kind(log) if log else Told("That needs a saved match that has ended.")
