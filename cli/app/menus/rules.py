"""The menu of rules and cards."""

from functools import partial

from cli.app.app import App
from cli.app.menus.files import save_file
from cli.app.prompts import Entry, Menu, Next, Tiles, leading_to
from cli.requests import RulesRequest
from cli.words import TITLES


def rules_menu(app: App) -> Menu:
    about_writing = "Save the race's cards as a file, to change them or add your own."
    entries = [
        *(
            Entry(title, "The rules and every card.", leading_to(RulesRequest(game)))
            for game, title in TITLES.items()
        ),
        Entry("The Race's Tiles", "Every tile, one by one.", Tiles),
        Entry("Write Out the Cards", about_writing, partial(_write_out, app)),
    ]
    return Menu("Rules", lambda: entries)


def _write_out(app: App) -> Next:
    from engine.race import shipped_cards_text  # The first menu does not wait for the race to load.

    advice = "Edit it, and then choose it under Cards when you start a race."
    return save_file(app, "Write Out the Cards", "my-cards.toml", shipped_cards_text(), advice)
