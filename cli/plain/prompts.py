"""Puts each kind of prompt as lines, and reads the answer."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import assert_never

from cli.app import pasted
from cli.app.prompts import (
    Act,
    Ask,
    Back,
    Document,
    Entry,
    FileWanted,
    Job,
    Menu,
    Message,
    Option,
    Prompt,
    Question,
    leading_to,
)
from cli.plain.console import QUITTING, WAYS_OUT, Console
from cli.plain.context import Context
from cli.plain.lists import sentence
from netplay.trouble import Trouble

_ENTRIES_AT_A_TIME = 15
_PERCENT_BETWEEN_REPORTS = 25
_EMPTY = "none"


async def put(context: Context, prompt: Prompt) -> None:
    """Returns once all that it led to is over."""
    console = context.console
    match prompt:
        case Menu():
            await _MenuReader(context, prompt).converse()
        case Question(heading, text, answers):
            await _offer(context, f"{sentence(heading)} {text}".strip(), answers)
        case Ask():
            await _ask(context, prompt)
        case Message(heading, text):
            console.say("", sentence(heading), text)
            await _offer(context, "Anything else?", prompt.options if console.live else ())
            await context.open(prompt.then)
        case Document(heading, paragraphs, options):
            console.say("", sentence(heading), *paragraphs)
            await _offer(context, "Anything else?", options)
        case FileWanted(heading, accept):
            await _ask(context, Ask(heading, "Type its path.", lambda typed: accept(pasted.read_path(typed))))
        case Job(_, doing, work):
            console.say(f"{doing}. This takes some seconds.")
            await context.open(await work(Progress(console.say).note))
        case _:
            assert_never(prompt)


async def _offer(context: Context, question: str, options: Sequence[Option]) -> None:
    if options and (picked := await context.console.pick(question, [(o.label, o.act) for o in options])):
        await context.do(picked)


class _MenuReader:
    def __init__(self, context: Context, menu: Menu) -> None:
        self._context, self._menu = context, menu
        self._skipped = 0
        self._is_new = bool(menu.heading)
        """Each entry is explained the first time, except in the first menu."""

    async def converse(self) -> None:
        if not self._menu.heading:
            self._context.console.say("Welcome to Deepdraft. To choose, type a number and press Enter.")
        while act := await self._pick():
            await self._context.do(act)

    async def _pick(self) -> Act | None:
        menu, console = self._menu, self._context.console
        entries = [entry for entry in menu.entries() if entry.act is not Back]
        if not (entries or menu.when_empty):
            return None
        listed = entries[self._skipped :][:_ENTRIES_AT_A_TIME] or entries[:_ENTRIES_AT_A_TIME]
        choices: list[tuple[str, Entry | Act]] = [(_label(entry), entry) for entry in listed]
        if len(entries) > _ENTRIES_AT_A_TIME:
            choices.append(("More of this list", partial(self._turn_the_page, len(entries))))
        choices += [(option.label, option.act) for option in menu.others]
        notes = [entry.about for entry in listed] if self._is_new or menu.kind == "games" else []
        self._is_new = False
        question = f"{menu.heading or 'Main menu'}. {'' if entries else menu.when_empty}".strip()
        watching = menu.watch and self._context.spawn(menu.watch(console.say))
        try:
            way_out, afresh = "Go back" if menu.heading else "Quit", leading_to(None) if menu.watch else None
            picked = await console.pick(question, choices, way_out, notes, afresh)
            return self._act_of(self._as_it_is_now(picked)) if isinstance(picked, Entry) else picked
        finally:
            if watching:
                watching.cancel()
                await asyncio.wait([watching])

    def _as_it_is_now(self, listed: Entry) -> Entry:
        """A friend may have begun to wait since the list was read out."""
        urged = (entry for entry in self._menu.entries() if entry.is_urged) if self._menu.watch else ()
        return next((now for now in urged if (now.label, now.match) == (listed.label, listed.match)), listed)

    def _turn_the_page(self, count: int) -> None:
        self._skipped = (
            self._skipped + _ENTRIES_AT_A_TIME if self._skipped + _ENTRIES_AT_A_TIME < count else 0
        )

    def _act_of(self, entry: Entry) -> Act:
        """A switch is flipped at once. What keys would choose between is asked."""
        if len(entry.values) > 2:
            return leading_to(Question(entry.label, f"It is now {entry.value}.", entry.values))
        if self._menu.kind == "replays" and entry.match:
            answers = [Option("Replay", entry.act), *entry.more]
            return leading_to(Question("What will you do with this match?", str(entry.match.log), answers))
        return entry.act


def _label(entry: Entry) -> str:
    return f"{entry.label.strip()}: {entry.value}" if entry.value else entry.label.strip()


async def _ask(context: Context, ask: Ask) -> None:
    while (typed := await _read(context.console, ask)) is not None:
        try:
            shown = ask.accept(typed[: ask.limit])
        except Trouble as trouble:
            context.report(trouble)
        else:
            if await context.open(shown) or not ask.is_an_invitation:
                return


async def _read(console: Console, ask: Ask) -> str | None:
    """None to go back."""
    if ask.suggestion:
        emptying = f" The word {_EMPTY} empties it." if ask.may_be_empty else ""
        how = f"Enter alone takes {ask.suggestion}.{emptying} Or type back."
    else:
        how = "Or type back." if ask.may_be_empty else "Or press Enter to go back."
    typed = await console.ask("", f"{sentence(ask.heading)} {ask.text} {how}")
    if typed.lower() in WAYS_OUT:
        return None
    if ask.is_an_invitation:
        typed = await _with_the_rest_of_the_paste(console, typed)
    if ask.may_be_empty:
        return "" if typed.lower() == _EMPTY else typed or ask.suggestion
    return typed.strip() or ask.suggestion or None


async def _with_the_rest_of_the_paste(console: Console, first_line: str) -> str:
    text = "\n".join([first_line, *await console.spare_lines()])
    if console.live and pasted.is_cut_short(text):
        console.say("Paste the rest of the invitation too. Or press Enter, if that is all.")
    while pasted.is_cut_short(text) and (line := await console.read()) not in ("", *QUITTING):
        text += f"\n{line}"
    return text


class Progress:
    """A few lines rather than a bar, which a screen reader would read at every change."""

    def __init__(self, say: Callable[[str], object]) -> None:
        self._say = say
        self._told = 0

    def note(self, done: int, total: int) -> None:
        percent = 100 * done // max(total, 1)
        percent -= percent % _PERCENT_BETWEEN_REPORTS
        if self._told < percent < 100:
            self._told = percent
            self._say(f"{percent}% done.")
