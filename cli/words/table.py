"""Sentences about a match that no game's rules cover: its terms, clocks, claims and undelivered moves."""

import math

from cli.words import days
from cli.words.grammar import counted, listed
from netplay.events import ClockDoubted, Started, TakeBackAsked, Undelivered, Voided
from netplay.time_control import TimeControl

CLOCK_PRESETS = {"3+2": "quick", "5+5": "brisk", "10+5": "steady", "20+10": "leisurely"}
"""What the menus offer besides no clock."""

LEAVING_A_CLOCK = "Time that your rival sits waiting on your turn comes off your clock, past 30 seconds."
TIME_UP = "Your time is up."
WATCHING_A_REMATCH = "If the players have a rematch, you will follow them into it."


def duration(seconds: float) -> str:
    """Rounded up, so that it reads 0 only when nothing is left."""
    minutes, rest = divmod(max(0, math.ceil(seconds)), 60)
    if minutes >= 180:
        hours = math.ceil(seconds / 3600)
        return counted(math.ceil(hours / 24), "day") if hours > 48 else counted(hours, "hour")
    parts = [counted(n, unit) for n, unit in ((minutes, "minute"), (rest, "second")) if n]
    return " ".join(parts) or "0 seconds"


def time_control(clock: TimeControl) -> str:
    each = f"{duration(clock.base_ms / 1000)} each"
    added = "1 second" if clock.increment_ms == 1000 else f"{clock.increment_ms / 1000:g} seconds"
    return f"{each}, plus {added} a move" if clock.increment_ms else each


def terms(started: Started) -> list[str]:
    """How this match differs from a usual one."""
    said = ["This match is not played with the usual cards."] if started.custom_options else []
    if started.game.options.get("as_written"):
        said.append("This match is played as written: by the original rules to the letter.")
    elif started.game.name == "race" and not started.game.as_written:
        said.append("This match keeps the race's earlier rules, in which a curse stops at 0.")
    if started.daily:
        said.append(f"This is the deal of {started.daily}, which is the same for everyone.")
    if started.clock:
        said.append(f"This match has clocks: {time_control(started.clock)}. Whoever runs out loses.")
    return [*said, days.terms(started.days)] if started.days else said


def time_low(seconds: float) -> str:
    """It stays in view while the clock runs on, so it must stay true."""
    return f"You are into your last {duration(seconds)}."


def clock_doubted(doubt: ClockDoubted, names: tuple[str, ...]) -> str:
    return (
        f"{names[doubt.seat]} has taken {duration(doubt.seconds)} more than their clock says. "
        "A slow link can do that, and so can a changed game."
    )


def time_charged(seconds: float, rival: str) -> str:
    return f"{rival} sat waiting while you were away, so {duration(seconds)} came off your clock."


def claim(seconds: float, rival: str, *, wins: bool) -> str:
    what = "claim the match" if wins else "close the match, with no winner,"
    if seconds > 0:
        return f"If {rival} does not come back, you can {what} in {duration(seconds)}."
    return f"You can now {what.rstrip(',')}, or go on waiting for {rival}."


def about_claiming(rival: str, *, wins: bool) -> str:
    if wins:
        return f"It is listed as abandoned by {rival}, on your word alone, and cannot be resumed."
    return (
        "Your only relay was the host's own, so nobody can tell which of you is cut off. "
        "The match is listed as closed with no winner, and cannot be resumed."
    )


def unsigned(rival: str) -> str:
    return f"This is not yet signed by {rival}, who gets it when they next open the game."


def signed(rival: str) -> str:
    return f"{rival} has now signed the result."


def spectators(count: int) -> str:
    if not count:
        return "Nobody is watching now."
    return f"{'1 person is' if count == 1 else f'{count} people are'} watching. They cannot read your chat."


def take_back_asked(asked: TakeBackAsked, names: tuple[str, ...], me: int | None) -> str:
    if asked.seat == me:
        return f"You ask {names[1 - asked.seat]} to let you take your last move back."
    seen = " A die or a card has been seen since." if asked.has_seen_chance else ""
    return f"{names[asked.seat]} asks to take their last move back.{seen}"


def voided(event: Voided, names: tuple[str, ...], me: int | None) -> str:
    whose = "Your" if event.seat == me else f"{names[event.seat]}'s"
    if event.was_overtaken:
        return f"{whose} last move is dropped: the match had already gone on from another copy of its files."
    if event.action == "resign":
        return f"{whose} resignation does not count: the match had ended before it arrived."
    return f"{whose} last move does not count: the match ended before it arrived."


def undelivered(waiting: Undelivered, relays: int) -> str:
    """`relays` is how many keep my mail. Empty if the rival has everything."""
    things = [thing for thing, waits in (("last move", waiting.move), ("chat", waiting.lines)) if waits]
    if waiting.is_held:
        return "Your last move is saved here, and goes once your game has word from your rival's."
    if things and relays:
        return f"Your rival will find your {listed(things)} waiting on {counted(relays, 'relay')}."
    return (
        f"No relay has kept your {listed(things)} yet. That is tried again at each launch." if things else ""
    )
