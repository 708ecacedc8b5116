"""Where a table stands, worked out from its events. It does no I/O, and every front end reads it."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from cli.words import UNSIGNED, Teller, shown_names, table, teller_for
from engine import CHANCE, Game
from netplay.events import (
    Chatted,
    ClaimChanged,
    ClocksChanged,
    CodeShown,
    DealSummed,
    Ended,
    FriendInvited,
    JoinAdvanced,
    LinkChanged,
    MailChanged,
    MoveSent,
    RematchAsked,
    RivalReading,
    RivalRecognised,
    RivalUnproven,
    Settled,
    SpectatorsChanged,
    Stage,
    Started,
    Stepped,
    TableEvent,
    TakeBackAsked,
    TakeBackDeclined,
    TicketChanged,
    TimeUp,
    TurnCame,
    Undelivered,
    Venue,
    Voided,
)
from netplay.series import Series

LITTLE_TIME = 20
"""A clock with fewer seconds is shown as a warning."""


class MatchState:
    """One for each table, across its rematches. Give `follow` each event before showing that event.

    It is as new as the last event, so an animation may be behind it.

        lobby --Started--> playing --Ended--> ended --Settled--> settled --Started--> playing
    """

    teller: Teller[Any]
    """There is one only once a match has started."""

    def __init__(
        self, rematches: int = 0, clock: Callable[[], float] = time.monotonic, *, is_unattended: bool = False
    ) -> None:
        """With nobody there, each next match of a series begins by itself."""
        self._now, self._plays_out_a_series = clock, is_unattended
        self.code: CodeShown | None = None
        self.invited: FriendInvited | None = None
        self.series = [0, 0]
        """The matches that each seat has won at this table."""
        self.ticket: str | None = None
        """The lobby's, and then each match's. None once I have ended it."""
        self.chat: list[Chatted] = []
        self.earlier_chat: list[Chatted] = []
        """What was said in the matches before this one."""
        self.stage: Stage | None = None
        self.link: LinkChanged | None = None
        self.mail = MailChanged(None)
        self.started: Started | None = None
        self.matches_begun = 0
        self.wants_rematch = False
        """I will ask once the match is settled. `--rematches` sets it, and so may a front end."""
        self._rematches = rematches
        self._forget_the_match()

    def _forget_the_match(self) -> None:
        self.step: Stepped | None = None
        self.turn: TurnCame | None = None
        """The decision that is open at this keyboard."""
        self.sending: str | None = None
        """My move, from when it is saved until its step comes."""
        self.ended: Ended | None = None
        self.was_signed_later = False
        """The ending was told before, and has only now been signed by the rival."""
        self.is_settled = False
        self.spectators = 0
        self.claim_wins = True
        self.rematch_askers: set[int] = set()
        self.wishes: dict[int, TakeBackAsked] = {}
        """To take a move back, by who asks."""
        self.deal: DealSummed | None = None
        self.undelivered = Undelivered()
        self.rival: RivalRecognised | RivalUnproven | None = None
        self.rival_is_reading = False
        self.clocks: ClocksChanged | None = None
        self._clocks_since = 0.0
        self._claim_at: float | None = None

    def follow(self, event: TableEvent) -> None:
        match event:
            case LinkChanged():
                self.link = event
            case MailChanged():
                self.mail = event
            case Started():
                self._begin(event)
            case Undelivered():
                self.undelivered = event
            case RivalReading():
                self.rival_is_reading = event.reading
            case ClocksChanged():
                self.clocks, self._clocks_since = event, self._now()
            case SpectatorsChanged():
                self.spectators = event.count
            case ClaimChanged(seconds):
                self.claim_wins = event.wins
                self._claim_at = None if seconds is None else self._now() + seconds
            case _:
                self._follow_talk(event)
                self._follow_play(event)

    def _begin(self, started: Started) -> None:
        self._forget_the_match()
        if self.started and self.seat != started.seat:  # Whoever asks for a rematch over days hosts it.
            self.series.reverse()
            self.chat = [replace(line, seat=1 - line.seat) for line in self.chat]
        self.earlier_chat, self.ticket = list(self.chat), started.ticket
        self.series = list(started.series.wins) if started.series else self.series
        self.code = None if started.days else self.code
        self.started, self.matches_begun = started, self.matches_begun + 1
        self.teller = teller_for(started.game, started.names)
        self.wants_rematch = self.matches_begun <= self._rematches

    def _follow_talk(self, event: TableEvent) -> None:
        match event:
            case CodeShown():
                self.code = event
            case FriendInvited():
                self.invited = event
            case JoinAdvanced():
                self.stage = event.stage
            case RivalRecognised() | RivalUnproven():
                self.rival = event
            case TicketChanged(ticket):
                self.ticket = ticket
            case Chatted():
                self.chat.append(event)
            case TakeBackAsked(seat):
                self.wishes[seat] = event
            case TakeBackDeclined(seat):
                self.wishes.pop(seat, None)
            case DealSummed():
                self.deal = event

    def _follow_play(self, event: TableEvent) -> None:
        match event:
            case Stepped():
                self.step, self.turn, self.sending, self.ended = event, None, None, None
                self.wishes.clear()
            case TurnCame():
                self.turn, self.sending = event, None
            case MoveSent():
                self.turn, self.sending = None, event.action
            case Voided(seat) if seat == self.seat:
                self.sending = None
            case TimeUp():
                self.turn = None
            case Ended(result):
                self.was_signed_later = self.ended is not None and self.ended.result == result
                self._count(event)
                self.clocks = self.clocks and ClocksChanged(self.seconds_left, None)
                self.ended, self.turn, self.sending, self._claim_at = event, None, None, None
            case Settled():
                self.is_settled = True
            case RematchAsked():
                self.rematch_askers.add(event.seat)

    def _count(self, ended: Ended) -> None:
        self.wishes.clear()
        if self.started and self.started.series and ended.result.reason != "abandoned":
            after = self.started.series.after(ended.result.winner)
            self.series = list(after.wins)
            self.wants_rematch |= self._plays_out_a_series and after.winner is None
        elif ended.result.winner is not None and ended.sealed:
            self.series[ended.result.winner] += 1

    @property
    def best_of(self) -> Series | None:
        """As it stands now."""
        series = self.started.series if self.started else None
        return series and series._replace(wins=(self.series[0], self.series[1]))

    @property
    def series_goes_on(self) -> bool:
        return self.best_of is not None and self.best_of.winner is None

    @property
    def rivals_wish(self) -> TakeBackAsked | None:
        return None if self.seat is None else self.wishes.get(1 - self.seat)

    def drop_rivals_wish(self) -> None:
        """I have answered it."""
        self.wishes.pop(1 - (self.seat or 0), None)

    @property
    def venue(self) -> Venue | None:
        return self.started.venue if self.started else None

    @property
    def is_online(self) -> bool:
        return self.venue is Venue.ONLINE

    @property
    def days(self) -> int | None:
        """For each move, if this is a match over days or the invitation to one."""
        source = self.started or self.code
        return source.days if source else None

    @property
    def is_safe_to_close(self) -> bool:
        """Over days: the relays keep all that I have, and the next word is my rival's."""
        return bool(self.mail.relays and self.mail.awaits_rival) and not self.undelivered.is_held

    @property
    def is_move_held_up(self) -> bool:
        return self.undelivered.move and (
            self.is_out_of_touch or bool(self.days and self.undelivered.is_held)
        )

    @property
    def is_move_left(self) -> bool:
        """The rival will find it, whether or not I am here."""
        return bool(self.mail.relays) and not self.undelivered.is_held

    @property
    def about_setting_up(self) -> str:
        return f"{self.others} deals next" if self.days and self.seat else "Setting up"

    @property
    def about_undelivered(self) -> str:
        return table.undelivered(self.undelivered, self.mail.relays or 0)

    @property
    def seat(self) -> int | None:
        return self.started.seat if self.started else None

    @property
    def names(self) -> tuple[str, ...]:
        return shown_names(self.started.names) if self.started else ()

    @property
    def others(self) -> str:
        """Who is at the far end of an online match: my rival by name, or both players for a spectator."""
        return "the players" if self.seat is None else self.names[1 - self.seat]

    @property
    def game(self) -> Game:
        """The latest position. There is one only once a match has started."""
        assert self.started
        return self.step.after if self.step else self.started.game

    @property
    def seconds_left(self) -> tuple[float, ...]:
        """On each seat's clock at this moment. Empty in a match with none."""
        if not self.clocks:
            return ()
        running, spent = self.clocks.running, self._now() - self._clocks_since
        return tuple(max(0.0, left - spent * (seat == running)) for seat, left in enumerate(self.clocks.left))

    @property
    def seconds_to_claim(self) -> float | None:
        """0 when I may claim the match, and None while no claim is in sight."""
        return None if self._claim_at is None else max(0.0, self._claim_at - self._now())

    @property
    def claim_in_sight(self) -> float | None:
        """As `seconds_to_claim`, except that a rival who is here and thinking is not counted down."""
        seconds = self.seconds_to_claim
        is_out_of_time = bool(self.seconds_left) and min(self.seconds_left) == 0
        return seconds if seconds == 0 or self.is_out_of_touch or is_out_of_time else None

    @property
    def seconds_to_a_tick(self) -> float | None:
        """Until a countdown next shows another second."""
        running = self.clocks.running if self.clocks else None
        counting = [0 if running is None else self.seconds_left[running], self.claim_in_sight or 0]
        return min((seconds % 1 + 0.001 for seconds in counting if seconds > 0), default=None)

    @property
    def is_abandoned(self) -> bool:
        return self.ended is not None and self.ended.result.reason == "abandoned"

    @property
    def caveat(self) -> str:
        """What to say of an ending that is not sealed."""
        return table.unsigned(self.others) if self.is_online else UNSIGNED

    @property
    def relay_urls(self) -> tuple[str, ...]:
        """What others must pass as `--relay` to find this table."""
        source = self.code or self.started
        return source.relay_urls if source else ()

    @property
    def is_cut_off(self) -> bool:
        """None of my relays is up."""
        return self.link is not None and not self.link.relays_up

    @property
    def rival_is_away(self) -> bool:
        """My link is fine, and still nothing has been heard from the other end lately."""
        return self.rival_is_here is False

    @property
    def rival_is_here(self) -> bool | None:
        """None while I have no way to tell."""
        return self.link.rival if self.link and self.link.relays_up and not self.days else None

    @property
    def is_out_of_touch(self) -> bool:
        return self.rival_is_away or self.is_cut_off

    @property
    def owes_a_signature(self) -> bool:
        """The match has ended, and the rival is there to finish its log with."""
        is_over = self.ended is not None or (self.step is not None and self.step.after.result is not None)
        return (
            is_over
            and self.venue is not Venue.LOCAL
            and not (self.is_settled or self.is_out_of_touch or self.days)
        )

    @property
    def have_asked_for_rematch(self) -> bool:
        return self.seat in self.rematch_askers

    @property
    def challenger(self) -> int | None:
        """The other seat, if it has asked for a rematch."""
        return next((seat for seat in self.rematch_askers if seat != self.seat), None)

    @property
    def rematch_is_due(self) -> bool:
        """Read at `Settled`: the front end should call `Table.rematch` without being told to."""
        can_ask = self.is_settled and self.seat is not None and not self.rival_is_away
        return self.wants_rematch and can_ask and not (self.have_asked_for_rematch or self.is_abandoned)

    @property
    def awaits_others(self) -> bool:
        """The next thing to happen is up to another machine, and so may be long in coming."""
        if self.started is None:
            return self.link is not None
        if self.venue not in (Venue.ONLINE, Venue.WATCHING):
            return False
        if self.ended:
            return self.have_asked_for_rematch or not (self.ended.sealed or self.is_settled)
        if self.days:
            return self.mail.awaits_rival or self.is_cut_off
        return self.is_out_of_touch or self.game.actor not in (None, CHANCE, self.seat)
