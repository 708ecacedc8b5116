"""The first menu. Every command can be reached from it."""

from collections.abc import Iterator
from functools import partial

from cli.app import daily, games
from cli.app.app import App
from cli.app.menus import my_games
from cli.app.menus.new_game import NewGameMenus
from cli.app.menus.replays import replays
from cli.app.menus.rules import rules_menu
from cli.app.menus.settings import once_named, settings_menu
from cli.app.prompts import Back, Document, Entry, Heading, Menu, Message, Next, leading_to
from cli.requests import DailyRequest, LearnRequest, MenuRequest, PracticeRequest
from cli.words.grammar import counted


def first_menu(app: App, request: MenuRequest) -> Next:
    if isinstance(request, PracticeRequest):
        return _practice(app)
    menu = Menu("", partial(_entries, app, NewGameMenus(app, request)), watch=partial(my_games.watch, app))
    complaint = app.take_complaint()
    return Message("Your settings", complaint, "warning", then=menu) if complaint else menu


def _entries(app: App, new: NewGameMenus) -> list[Entry]:
    entries = [
        Entry("Learn to Play", "New here? A guided game teaches you in five minutes.", lessons),
        Entry("Play with a Friend", "One of you hosts, and the other types a four-letter code.", new.online),
        Entry("Play the Computer", "The race or the duel, against a rival of your size.", new.computer),
        Entry(
            "Two at This Keyboard", "Take turns at one screen. Nothing in either game is secret.", new.shared
        ),
        Entry("Labyrinth", "Alone: go down three levels of a maze of cards, and slay the Dragon.", new.solo),
        Entry(
            "Every Day",
            "The deal of the day, puzzles from your mistakes, and your record.",
            partial(_every_day, app),
        ),
        Entry(
            "Replays", "Your matches, to replay, review, verify, export or go on with.", partial(replays, app)
        ),
        Entry("Rules", "How each game is played, and every card.", partial(rules_menu, app)),
        Entry("Settings", "Your name, the theme, sound, phone alerts and backups.", partial(_settings, app)),
    ]
    if app.machine.can_quit:
        entries.append(Entry("Quit", "Every match is saved as it is played.", Back))
    else:
        entries.insert(0, new.joining())  # Most who open the page were sent it, with a code.
        about = "The terms of Deepdraft, and of all that it bundles."
        entries.append(Entry("Licences", about, partial(_licences, app)))
    if rows := my_games.rows(app):
        mine, is_urged = partial(my_games.menu, app), bool(games.news(rows))
        entries.insert(0, Entry(games.TITLE, games.ABOUT, mine, games.waiting(rows), is_urged=is_urged))
    return entries


def _every_day(app: App) -> Next:
    about_puzzles = "Five positions in which you went wrong, or else a bot did. Find the better move."
    about_record = "Your wins against each bot and friend, your best solitaires, and what your mistakes cost."

    def entries() -> list[Entry]:
        return [
            *_deals(),
            Entry("Practice", about_puzzles, partial(_practice, app)),
            Entry("Your Record", about_record, _record),
        ]

    return once_named(app, leading_to(Menu("Every Day", entries)))


def _deals() -> Iterator[Entry]:
    tries = daily.first_tries()
    days = counted(daily.streak(tries), "day")
    for game, label in zip(daily.GAMES, ("Today's Labyrinth", "Today's Race"), strict=True):
        first = tries.get((str(daily.today()), game))
        about = "The same deal for everyone today, and your first try counts."
        if first and first.result:
            about = f"You {daily.phrase(game, first.result)}. Another try is only for fun."
        value = "new" if not first else "done" if first.result else "begun"
        yield Entry(
            label,
            f"{about} Your streak is {days}.",
            leading_to(DailyRequest(game)),
            value,
            is_urged=not first,
        )


def _practice(app: App) -> Next:
    from cli.app.puzzles import practice  # It loads the bots and the protocol, as does the record.

    return practice(app.options.name or app.settings.name)


def _record() -> Next:
    from cli.app import stats

    return stats.show()


def _settings(app: App) -> Menu:
    """Backups are offered only here, away from any table, since they close the matches that are open."""
    from cli.app.menus import backups

    about = "One private file with your matches, friends and settings, for safety or for a second device."
    return settings_menu(
        app,
        Entry("Back Up", about, partial(backups.ask_to_back_up, app)),
        Entry(
            "Restore",
            "Merge a backup into what is here. Nothing is lost.",
            partial(backups.ask_for_a_backup, app),
        ),
    )


def lessons() -> Menu:
    from cli.app.lessons import LESSONS

    about = "A short game with a coach, who shows you one idea at a time. Leave whenever you like."
    entries = [Entry(title, about, leading_to(LearnRequest(lesson))) for lesson, title in LESSONS.items()]
    return Menu("Learn to Play", lambda: entries)


def _licences(app: App) -> Document:
    paragraphs: list[str] = []
    for heading, notice in app.machine.licences():
        for paragraph in (Heading(heading), *(" ".join(part.split()) for part in notice.split("\n\n"))):
            paragraphs += [paragraph, ""]
    return Document("Licences", paragraphs)
