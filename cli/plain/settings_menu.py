"""The settings, changed one at a time and saved at once."""

from dataclasses import asdict
from typing import Any

from cli.app import settings
from cli.plain.console import Console
from cli.plain.context import Context
from engine.text import clean
from netplay.links import page_address
from netplay.protocol.format.limits import NAME_CHARACTERS
from netplay.trouble import Trouble

_TITLES = {
    "name": "Name",
    "sound": "Sound",
    "autoplay": "Autoplay of turns with nothing to decide",
    "tips": "Tips, and a welcome to each new game",
    "theme": "Theme of the full screen",
    "glyphs": "Glyphs of the full screen",
    "animation": "Animation of the full screen",
    "speed": "Speed of the full screen",
    "page_url": "Address of the web page, for links in invitations",
    "remember_friends": "Remember friends",
}


async def change_settings(context: Context) -> None:
    console = context.console
    while key := await console.pick("Which setting will you change?", _listed(settings.load()[0])):
        current = settings.load()[0]
        if (value := await _new_value(console, key, getattr(current, key))) is not None:
            _save(context, key, value)


async def ask_my_name(context: Context) -> str:
    """It is saved, even if empty, so that it is asked only once."""
    question = "What is your name? Your rival sees it, and it goes in the log. Or just press Enter."
    name = clean(await context.console.ask(question), NAME_CHARACTERS)
    _save(context, "name", name)
    return name


def _listed(current: settings.Settings) -> dict[str, str]:
    values = asdict(current)
    return {f"{title}: {_spoken(values[key])}": key for key, title in _TITLES.items()}


def _spoken(value: str | bool) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else value or "none yet"


async def _new_value(console: Console, key: str, value: str | bool) -> Any:
    if isinstance(value, bool):
        return not value
    if key in settings.CHOICES:
        return await console.pick(f"{_TITLES[key]}.", {word.title(): word for word in settings.CHOICES[key]})
    if key == "page_url":
        return await _ask_page_url(console)
    return clean(await console.ask("", "Type your name. Or press Enter to go back."), NAME_CHARACTERS) or None


async def _ask_page_url(console: Console) -> str | None:
    typed = await console.ask("", "Type the page's address, or the word none. Or press Enter to go back.")
    try:
        return "" if typed.lower() == "none" else page_address(typed) or None
    except Trouble as trouble:
        console.say(trouble.message)
        return None


def _save(context: Context, key: str, value: Any) -> None:
    try:
        settings.change(key, value)
    except Trouble as trouble:
        context.console.say(trouble.message)
    else:
        context.console.say("Saved.")
        context.tune_speaker()
