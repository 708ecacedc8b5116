"""The settings. Each takes effect, and is saved, as it is changed."""

from functools import partial
from typing import Any

from cli.app import settings
from cli.app.app import App
from cli.app.prompts import Act, Ask, Entry, Menu, Next, dial
from cli.sound import Cue
from netplay.links import LONGEST_ADDRESS
from netplay.trouble import Trouble


def settings_menu(app: App, *more: Entry) -> Menu:
    keys = [key for key in settings.DECLARED if key not in app.machine.idle_settings]
    return Menu("Settings", lambda: [*(_entry(app, key) for key in keys), *more])


def once_named(app: App, go_on: Act) -> Next:
    """A person who has never given a name, nor left it empty on purpose, is asked first."""
    is_named = app.has_asked_name or app.options.name is not None or not settings.lack_a_name()
    return go_on() if is_named or not app.machine.is_attended else _ask(app, "name", go_on)


def _entry(app: App, key: str) -> Entry:
    declared = settings.DECLARED[key]
    if isinstance(declared, settings.Line):
        return Entry(
            declared.label, declared.about, partial(_ask, app, key), settings.shown(app.settings, key)
        )
    about = app.machine.about_symbols if key == "glyphs" else ""
    now, choose = getattr(app.settings, key), partial(_change, app, key)
    return dial(declared.label, about or declared.about, declared.names, now, choose)


def _ask(app: App, key: str, go_on: Act = lambda: None) -> Ask:
    line, is_name = settings.DECLARED[key], key == "name"
    assert isinstance(line, settings.Line)
    return Ask(
        "What is your name?" if is_name else line.label,
        line.question,
        lambda typed: _change(app, key, line.read(typed), go_on),
        getattr(app.settings, key) or line.suggest(),
        "name" if is_name else "exact",
        LONGEST_ADDRESS,
        may_be_empty=True,
    )


def _change(app: App, key: str, value: Any, go_on: Act = lambda: None) -> Next:
    """A setting that cannot be saved holds nothing up."""
    app.has_asked_name |= key == "name"
    try:
        app.change(key, value)
    except Trouble as trouble:
        return app.explain(trouble, then=go_on())
    finally:
        if key == "sound":
            app.sound(Cue.COINS)
    return go_on()
