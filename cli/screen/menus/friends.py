"""The Friends page: who is waiting for me, one press to join or invite, and my record against each."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from functools import partial

from cli.app import launch
from cli.app.games import Row, by_friend
from cli.requests import HostRequest, JoinRequest, ReplayRequest, ResumeRequest
from cli.screen.app import App
from cli.screen.dialogs import ChoiceDialog, Notice, Option, TextDialog
from cli.screen.draw import glyphs
from cli.screen.draw.text import width
from cli.screen.pages.menu import Entry, Menu, dial
from cli.screen.widgets.field import Field
from cli.words import TITLES
from cli.words import friends as words
from netplay.events import FriendsWaiting, Health, LinkChanged, Tally
from netplay.protocol.format.friend_records import Friend, FriendMatch
from netplay.protocol.format.limits import NAME_CHARACTERS
from netplay.protocol.friends.book import FriendBook, tally
from netplay.storage import friends
from netplay.trouble import Trouble

_GAMES = {game: TITLES[game] for game in ("race", "duel")}
_ROW_WIDTH = 30
_CUT_OFF = "No relay can be reached, so nobody is shown as waiting."


def open_friends(app: App, games: Mapping[str, HostRequest]) -> None:
    """`games` holds each game as the menus have set it up."""
    book, complaint = friends.load()
    if book.friends:
        app.open(FriendsPage(app, games))
    if complaint:
        app.open(Notice(app, "Your friends", complaint, "warning"))
    elif not book.friends:
        is_on = app.settings.remember_friends
        app.open(Notice(app, "Friends", words.how_to_make_one(remembering=is_on)))


class FriendsPage(Menu):
    """It listens to the relays only while it is in view."""

    def __init__(self, app: App, games: Mapping[str, HostRequest]) -> None:
        self.app, self._games = app, games
        self._waiting: Mapping[str, str] = {}
        self._trouble = ""
        self._looking: asyncio.Task[None] | None = None
        played = (match.game for match in reversed(friends.load().book.matches.values()))
        self._game = next((game for game in played if game in _GAMES), "race")
        super().__init__(app, "Friends", self._list)

    @property
    def title(self) -> str:
        return f"{next(iter(self._waiting))} is waiting" if self._waiting else "Friends"

    def tick(self) -> None:
        is_in_view = self is next(page for page in reversed(self.app.pages) if not page.is_dialog)
        if is_in_view and not self._looking:
            self._looking = self.app.spawn(self._look())
        elif not is_in_view:
            self.closed()

    def closed(self) -> None:
        if self._looking:
            self._looking.cancel()
        self._looking, self._waiting = None, {}

    async def _look(self) -> None:
        try:
            async with launch.look_for_friends(self.app.options) as table:
                async for event in table:
                    if isinstance(event, FriendsWaiting):
                        self._waiting = event.games
                    elif isinstance(event, LinkChanged):
                        is_trying = any(relay.health is Health.CONNECTING for relay in event.relays)
                        self._trouble = "" if event.relays_up or is_trying else _CUT_OFF
                    self._refresh()
        except Trouble as trouble:
            self._trouble = trouble.message
            self._refresh()

    def _refresh(self) -> None:
        self.uncovered()
        self.app.device.redraw()

    def _list(self) -> list[Entry]:
        book = friends.load().book
        unfinished = by_friend(book)
        about_records = "Our matches and the score in each game. Rename a friend, or forget one."
        return [
            *(entry for friend in book.latest_first() for entry in self._for(book, friend, unfinished)),
            dial("Invite to", "The game that a friend is invited to.", _GAMES, self._game, self._choose_game),
            Entry("Records and Names", about_records, partial(_open_records, self.app)),
        ]

    def _for(self, book: FriendBook, friend: Friend, unfinished: Mapping[str, Row]) -> list[Entry]:
        """Our unfinished match comes before a new room, unless they have opened one."""
        name, new = friend.name, self._entry(book, friend)
        if not (row := unfinished.get(name)):
            return [new]
        about = f"Go on with your match against {name}: {row.game}, {row.ago}."
        go_on = Entry(name, about, partial(self.app.show, ResumeRequest(row.match.log)), row.whose_move)
        if name in self._waiting:
            return [new, replace(go_on, label="  Our Match")]
        return [go_on, replace(new, label="  New Match")]

    def _entry(self, book: FriendBook, friend: Friend) -> Entry:
        name, score = friend.name, tally(book.matches_with(friend))
        if game := self._waiting.get(name):
            join = partial(self.app.show, JoinRequest(friend=name))
            return Entry(
                name, f"{words.waiting(name, game)} Choose them to join.", join, f"{glyphs.STAR} waiting"
            )
        invite = partial(self.app.show, replace(self._games[self._game], friend=name))
        about = f"Invite {name}, against whom you have {words.full_record(score, name)}. {self._trouble}"
        return Entry(name, about.rstrip(), invite, _brief(name, score))

    def _choose_game(self, game: str) -> None:
        self._game = game


def _brief(label: str, score: Tally) -> str:
    in_words = f"won {score.wins}, lost {score.losses}"
    return in_words if width(f"{label}  {in_words}") <= _ROW_WIDTH else f"{score.wins} - {score.losses}"


def _open_records(app: App) -> None:
    known = friends.load().book.latest_first()
    options = [Option(friend.name, partial(_open_record, app, friend.secret)) for friend in known]
    if len(options) == 1:
        options[0].act()
    elif options:
        app.open(ChoiceDialog(app, "Which friend?", "", options))


def _open_record(app: App, secret: bytes) -> None:
    app.open(_Record(app, friends.load().book.friends[secret]))


class _Record(Menu):
    """One friend: the score in each game, our matches, and what can be done with their name."""

    def __init__(self, app: App, friend: Friend) -> None:
        self.app, self._friend = app, friend
        super().__init__(app, friend.name, self._list)

    def _list(self) -> list[Entry]:
        name, matches = self._friend.name, friends.load().book.matches_with(self._friend)[::-1]
        games = [
            Entry(
                words.game_title(game),
                f"You have {words.full_record(score, name)}. Choose it for our matches.",
                partial(self._open_matches, [match for match in matches if match.game == game]),
                _brief(words.game_title(game), score),
            )
            for game, score in words.by_game(matches).items()
        ]
        return [
            *games,
            Entry("Rename", "Only you see the name that you give a friend.", self._ask_name),
            Entry("Forget", words.about_forgetting(name), self._ask_to_forget),
        ]

    def _open_matches(self, matches: list[FriendMatch]) -> None:
        entries = [self._match_entry(match) for match in matches]
        self.app.open(Menu(self.app, words.game_title(matches[0].game), lambda: entries))

    def _match_entry(self, match: FriendMatch) -> Entry:
        name = self._friend.name
        day = f"{datetime.fromtimestamp(match.date):%Y-%m-%d}"
        about = f"Against {name}: {words.outcome(match, name)}. Choose it for the replay."
        return Entry(day, about, partial(self._replay, match), words.short_outcome(match, name))

    def _replay(self, match: FriendMatch) -> None:
        if log := friends.log_of(match):
            self.app.show(ReplayRequest(log))
        else:
            self.app.open(Notice(self.app, "No log", "The log of that match has been moved or deleted."))

    def _ask_name(self) -> None:
        def accept(typed: str) -> None:
            renamed = self._friend._replace(name=friends.rename(self._friend.name, typed))
            self.app.replace(self, _Record(self.app, renamed))

        field = Field(NAME_CHARACTERS, self._friend.name, "name")
        self.app.open(TextDialog(self.app, "Rename", "What will you call this friend?", accept, field))

    def _ask_to_forget(self) -> None:
        def forget() -> None:
            friends.forget(self._friend.name)
            self.app.withdraw(self)

        name = self._friend.name
        options = [Option("Keep"), Option("Forget", forget)]
        self.app.open(ChoiceDialog(self.app, f"Forget {name}?", words.about_forgetting(name), options))
