"""The first menu. Every command can be reached from it."""

from functools import partial

from cli.app import games as my_games
from cli.requests import LearnRequest, MenuRequest
from cli.screen.app import App
from cli.screen.dialogs import Notice
from cli.screen.draw.text import Text
from cli.screen.menus.game_menus import GameMenus
from cli.screen.page import Page
from cli.screen.pages.menu import Entry, Menu
from cli.screen.pages.settings import settings_menu


def open_menu(app: App, request: MenuRequest) -> Page:
    return _MainMenu(app, "", partial(_entries, app, GameMenus(app, request)))


class _MainMenu(Menu):
    def opened(self) -> None:
        if complaint := self.app.take_complaint():
            self.app.open(Notice(self.app, "Your settings", complaint, "warning"))


def _entries(app: App, games: GameMenus) -> list[Entry]:
    return [
        *_unfinished(app),
        # Most who open the page were sent it, with a code.
        *[games.joining()] * (not app.device.can_quit),
        Entry("Learn to Play", "New here? A guided game teaches you in five minutes.", partial(_learn, app)),
        Entry(
            "Play with a Friend", "One of you hosts, and the other types a four-letter code.", games.friend
        ),
        Entry("Play the Computer", "The race or the duel, against a rival of your size.", games.computer),
        Entry(
            "Two at This Keyboard",
            "Take turns at one screen. Nothing in either game is secret.",
            games.shared,
        ),
        Entry(
            "Labyrinth", "Alone: go down three levels of a maze of cards, and slay the Dragon.", games.solo
        ),
        Entry(
            "Replays",
            "Your matches, to replay, review, verify, export or go on with.",
            partial(_replays, app),
        ),
        Entry("Rules", "How each game is played, and every card.", partial(_rules, app)),
        Entry(
            "Settings",
            "Your name, the theme, symbols, sound and speed.",
            lambda: app.open(settings_menu(app)),
        ),
        Entry("Quit", "Every match is saved as it is played.", partial(app.stop, 0))
        if app.device.can_quit
        else Entry(
            "Licences", "The terms of Deepdraft, and of all that it bundles.", partial(_licences, app)
        ),
    ]


def _unfinished(app: App) -> list[Entry]:
    if not (rows := my_games.rows()):
        return []
    return [Entry(my_games.TITLE, my_games.ABOUT, partial(_my_games, app), my_games.waiting(rows))]


def _my_games(app: App) -> None:
    from cli.screen.menus.my_games import MyGames

    app.open(MyGames(app))


def _learn(app: App) -> None:
    from cli.app.lessons import LESSONS

    about = "A short game with a coach, who shows you one idea at a time. Leave whenever you like."
    entries = [
        Entry(title, about, partial(app.show, LearnRequest(lesson))) for lesson, title in LESSONS.items()
    ]
    app.open(Menu(app, "Learn to Play", lambda: entries))


def _replays(app: App) -> None:
    from cli.screen.replay.matches import MatchList

    app.open(MatchList(app))


def _licences(app: App) -> None:
    from cli.screen.pages.reader import Reader

    paragraphs: list[Text] = []
    for heading, notice in app.device.licences():
        paragraphs += [[(heading, "title")], ""]
        paragraphs += [
            part for paragraph in notice.split("\n\n") for part in (" ".join(paragraph.split()), "")
        ]
    app.open(Reader(app, "Licences", paragraphs))


def _rules(app: App) -> None:
    from cli.screen.pages.rules import rules_menu

    app.open(rules_menu(app))
