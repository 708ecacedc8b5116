"""The commands of a match that make no move."""

from collections.abc import Iterator, Sequence

from cli.app.chat_drafts import ChatDrafts
from cli.app.match_state import MatchState
from cli.app.table.actions import Action, Sharing
from cli.plain.link import link_report
from cli.plain.offers import describe
from cli.plain.question import TypedQuestion
from cli.plain.reader import READING_HELP, read_out, split_command
from cli.words.table import duration
from engine import IllegalAction
from netplay.events import Venue

NO_QUESTION = "There is nothing to choose just now."


def reply(
    line: str,
    state: MatchState,
    drafts: ChatDrafts,
    question: TypedQuestion | None,
    actions: Sequence[Action],
) -> list[str] | None:
    """What to say in reply, or None if the line is not one of these commands."""
    command, rest = split_command(line)
    match command:
        case "help" | "?":
            return list(_help(state, actions))
        case "link":
            return link_report(state)
        case _ if state.started is None:
            return ["The match has not begun. Type link to hear of the relays, or quit to leave."]
        case "about":
            return [_about(question, rest)]
        case "say":
            return _say(drafts, rest)
        case "clock":
            return [clocks(state)]
    return read_out(command, rest, state.teller, state.game)


def clocks(state: MatchState) -> str:
    left = state.seconds_left or (state.turn and state.turn.clock)
    if not left:
        return "This match has no clocks."
    each = (f"{name} {duration(seconds)}" for name, seconds in zip(state.names, left, strict=True))
    return f"Time left: {', '.join(each)}."


def _help(state: MatchState, actions: Sequence[Action]) -> Iterator[str]:
    started, venue = state.started, state.venue
    playing = started and started.people
    if playing:
        yield "To choose, type a choice's number or its words, then Enter. You can also type these."
        yield "again: hear the question and its choices again."
        yield "about CHOICE: hear one choice in full, without taking it."
        yield "run: play on until something is worth deciding. Enter stops it."
    if started:
        yield from READING_HELP
    if started and started.against_computer:
        yield "hint: hear what the computer would do, and why."
    if venue is Venue.ONLINE:
        yield "say TEXT: chat with your rival."
    if started and started.clock:
        yield "clock: hear how much time each player has left."
    if state.code and not started:
        yield "qr: show the invitation's link as a QR code."
        yield "page: get the web page, for a friend who has nothing installed."
    if venue in (None, Venue.ONLINE, Venue.WATCHING):
        yield "link: hear how each relay is doing."
    yield from (f"{action.word}: {action.about}." for action in actions if action.is_offered)
    yield "quit: leave." + (
        " The match is saved, and can be resumed." if playing and started and started.log else ""
    )


def _about(question: TypedQuestion | None, choice: str) -> str:
    if not question:
        return NO_QUESTION
    try:
        return describe(question.choice(question.action_for(choice)))
    except IllegalAction as refusal:
        return str(refusal) if choice else "Name a choice too, as in: about 1"


def _say(drafts: ChatDrafts, typed: str) -> list[str]:
    if not (text := typed or drafts.take()):
        return ["Add your words, as in: say good luck"]
    drafts.send(text)
    return []


def sharing_lines(shared: Sharing) -> list[str]:
    link = ["Or in a browser, with this link. Type qr for its QR code.", shared.link] if shared.link else []
    return [f"{shared.purpose} with: {shared.command}", *link, shared.limit]
