"""What each event of a table means to a person. A new event fails the type check until it is here."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import assert_never

from cli.app.match_state import MatchState
from cli.sound import Cue
from cli.words import days, friends
from cli.words import table as words
from netplay import events


class Tone(Enum):
    PLAIN = auto()
    ASIDE = auto()
    VERDICT = auto()
    HINT = auto()
    NEWS = auto()
    GOOD = auto()
    WARNING = auto()
    ALARM = auto()
    """It matters at once, and is no part of the story."""


@dataclass(frozen=True, slots=True)
class Notice:
    text: str
    tone: Tone = Tone.NEWS
    cue: Cue | None = None
    follows_play: bool = False
    """It makes sense only once the steps before it have been shown."""
    is_status: bool = False
    """A front end that keeps the table's status in view shows it there already."""
    is_flashed: bool = False
    """It stands in front of the story, as a warning does."""
    answer: tuple[str, str] | None = None
    """The word of the action that answers it, and what that would do."""


def notice(event: events.TableEvent, state: MatchState) -> Notice | None:  # noqa: C901
    """The state must have followed the event first."""
    match event:
        case events.RivalRecognised() | events.RivalUnproven():
            who = friends.who(event, state.others)
            if friends.is_a_warning(event):
                return Notice(who, Tone.WARNING)
            return Notice(who, Tone.GOOD, is_status=state.matches_begun > 1)
        case events.RivalReading(reading):
            return Notice(f"{state.others} is reading how to play.", is_status=True) if reading else None
        case events.SpectatorsChanged(count):
            return Notice(words.spectators(count))
        case events.MoveSent(action):
            return Notice("You have resigned.", is_status=True) if action == "resign" else None
        case events.Voided():
            return Notice(words.voided(event, state.names, state.seat), Tone.WARNING, follows_play=True)
        case events.TimeLow(seconds):
            return Notice(words.time_low(seconds), Tone.ALARM, Cue.MY_TURN)
        case events.TimeUp():
            return Notice(words.TIME_UP, Tone.ALARM)
        case events.TimeCharged(seconds):
            return Notice(words.time_charged(seconds, state.others), Tone.WARNING)
        case events.ClockDoubted():
            return Notice(words.clock_doubted(event, state.names), Tone.WARNING)
        case events.ClaimChanged():
            return claim_notice(state)
        case events.Ended() if state.was_signed_later:
            return Notice(words.signed(state.others), Tone.GOOD, follows_play=True)
        case events.RematchAsked(seat):
            return _rematch_notice(seat, state)
        case events.TakeBackAsked(seat):
            answer = None if seat == state.seat else ("takeback", "agree, or decline to refuse")
            told = words.take_back_asked(event, state.names, state.seat)
            return Notice(
                told, Tone.NEWS, answer and Cue.MY_TURN, follows_play=True, is_flashed=True, answer=answer
            )
        case events.TakeBackDeclined(seat):
            told = (
                f"{state.others} does not agree." if seat == state.seat else f"{state.others}'s move stands."
            )
            return Notice(told, follows_play=True, is_flashed=seat == state.seat)
        case events.TicketChanged(ticket):
            return None if ticket else Notice("Spectators see this match out, and do not follow you further.")
        case events.Coached(text):
            return Notice(text, follows_play=True, is_flashed=True)
        case events.DealSummed(lines):
            return Notice(" ".join(lines[1:]), Tone.GOOD, follows_play=True)
        case events.Warned(_, message):
            return Notice(message, Tone.WARNING)
        case events.MailChanged(int(relays)) if state.is_safe_to_close and state.started and not state.code:
            told = days.safe_to_close(relays, state.others)
            return Notice(told, Tone.GOOD, is_status=True, answer=("nudge", f"tell {state.others}"))
        case events.CodeShown(friend=friend) if state.started:
            answer = None if friend else ("invitation", "get it")
            return Notice(days.how_to_invite(friend), is_flashed=True, answer=answer)
        case events.MailChanged() | events.ChallengeFound():
            return None
        case events.CodeShown() | events.FriendInvited() | events.FriendsWaiting() | events.JoinAdvanced():
            return None  # These are the lobby.
        case events.Started() | events.Stepped() | events.RivalMoved() | events.TurnCame() | events.Ended():
            return None  # These are the board and the story.
        case events.Chatted():
            return None  # Chat is set apart from all that the game says.
        case events.LinkChanged() | events.Undelivered() | events.ClocksChanged() | events.Settled():
            return None  # These are the status.
        case _:
            assert_never(event)


def claim_notice(state: MatchState) -> Notice | None:
    """A rival who is here and thinking is no news until their time has run out."""
    seconds = state.seconds_to_claim
    if seconds is None or (seconds and not state.is_out_of_touch):
        return None
    text = words.claim(seconds, state.others, wins=state.claim_wins)
    return Notice(text, is_status=True, answer=None if seconds else ("claim", "do that"))


def _rematch_notice(seat: int, state: MatchState) -> Notice:
    one, that = ("the next match",) * 2 if state.series_goes_on else ("a rematch", "the rematch")
    if seat == state.seat and state.challenger is None and state.days:
        return Notice(f"You ask for {one}.", follows_play=True)
    if seat == state.seat and state.challenger is None:
        return Notice(f"You ask for {one}. Waiting for {state.others} to ask too.", follows_play=True)
    if seat == state.seat:
        return Notice(f"You agree to {that}.", follows_play=True)
    if state.have_asked_for_rematch:
        return Notice(f"{state.names[seat]} agrees to {that}.", follows_play=True)
    answer = ("rematch", "agree") if state.is_online else None
    return Notice(f"{state.names[seat]} asks for {one}.", follows_play=True, answer=answer)
