"""The commands of a match that make no move."""

from collections.abc import Iterator

from cli.app import page_links
from cli.app.command_text import watch_command
from cli.app.table.chat_drafts import ChatDrafts
from cli.app.table.match_state import MatchState
from cli.plain.link import link_report
from cli.plain.offers import describe
from cli.plain.question import TypedQuestion
from cli.plain.reader import READING_HELP, read_out, split_command
from cli.words.table import duration
from engine import IllegalAction
from netplay.events import Venue

NO_QUESTION = "There is nothing to choose just now."


def reply(
    line: str, state: MatchState, drafts: ChatDrafts, question: TypedQuestion | None
) -> list[str] | None:
    """What to say in reply, or None if the line is not one of these commands."""
    command, rest = split_command(line)
    match command:
        case "help" | "?":
            return list(_help(state))
        case "link":
            return link_report(state)
        case "qr":
            from cli.plain.page import qr_lines

            return qr_lines(state)
        case _ if state.started is None:
            return ["The match has not begun. Type link to hear of the relays, or quit to leave."]
        case "about":
            return [_about(question, rest)]
        case "say":
            return _say(drafts, rest)
        case "ticket":
            return _ticket(state)
        case "clock":
            return [clocks(state)]
        case "rematch" if not state.is_settled or state.have_asked_for_rematch:
            return ["A rematch can be asked for once, after the match has ended."]
    return read_out(command, rest, state.teller, state.game)


def clocks(state: MatchState) -> str:
    left = state.seconds_left or (state.turn and state.turn.clock)
    if not left:
        return "This match has no clocks."
    each = (f"{name} {duration(seconds)}" for name, seconds in zip(state.names, left, strict=True))
    return f"Time left: {', '.join(each)}."


def _help(state: MatchState) -> Iterator[str]:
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
        yield "ticket: hear the command with which others can watch."
        yield "claim: end the match, once your rival has been away too long."
    if started and started.clock:
        yield "clock: hear how much time each player has left."
    if state.code and not started:
        yield "qr: show the invitation's link as a QR code."
        yield "page: get the web page, for a friend who has nothing installed."
    if venue in (None, Venue.ONLINE, Venue.WATCHING):
        yield "link: hear how each relay is doing."
    if playing and venue is not Venue.PRACTICE:
        yield "resign: give up the match. Once it has ended, rematch asks for another."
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


def _ticket(state: MatchState) -> list[str]:
    started = state.started
    if not (started and started.ticket):
        return ["Only a match over the network can be watched."]
    command = watch_command(started.ticket, state.relay_urls)
    link = page_links.watch_link(started)
    in_a_browser = ["Or in a browser, with this link. Type qr for its QR code.", link] if link else []
    return [f"Anyone can watch, though not read your chat, with: {command}", *in_a_browser]
