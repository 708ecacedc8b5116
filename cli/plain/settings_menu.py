"""The settings, changed one at a time and saved at once."""

from collections.abc import Callable
from typing import Any

from cli.app import settings
from cli.plain.console import Console
from cli.plain.context import Context
from netplay.trouble import Trouble


async def change_settings(context: Context) -> None:
    console = context.console
    while key := await console.pick("Which setting will you change?", _listed(context.settings)):
        if (value := await _new_value(console, key)) is not None:
            _save(context, key, value)


async def ask_my_name(context: Context) -> str:
    """It is saved, even if empty, so that it is asked only once."""
    question = "What is your name? Your rival sees it, and it goes in the log. Or just press Enter."
    name = await _typed(context.console, question, settings.read_name) or ""
    _save(context, "name", name)
    return name


def _listed(now: settings.Settings) -> dict[str, str]:
    return {
        f"{declared.label}: {settings.shown(now, key)}. {declared.about}": key
        for key, declared in settings.DECLARED.items()
    }


async def _new_value(console: Console, key: str) -> Any:
    declared, value = settings.DECLARED[key], getattr(settings.load()[0], key)
    if isinstance(value, bool):
        return not value
    if isinstance(declared, settings.Dial):
        return await console.pick(f"{declared.label}.", {name: word for word, name in declared.names.items()})
    question = f"{declared.label}. {declared.question} The word none empties it, and Enter alone goes back."
    return await _typed(
        console, question, lambda typed: "" if typed.lower() == "none" else declared.read(typed)
    )


async def _typed(console: Console, question: str, read: Callable[[str], str]) -> str | None:
    """Asks until the answer is good. None if it is left empty."""
    while typed := await console.ask(question):
        try:
            return read(typed)
        except Trouble as trouble:
            console.say(trouble.message)
    return None


def _save(context: Context, key: str, value: Any) -> None:
    try:
        context.change(key, value)
    except Trouble as trouble:
        context.console.say(trouble.message)
    else:
        context.console.say("Saved.")
