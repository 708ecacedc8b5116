"""Friends: who is waiting for me, one press to join or invite, and my record against each."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime
from functools import partial

from cli.app import launch
from cli.app.app import App
from cli.app.games import Row, by_friend
from cli.app.prompts import Ask, Entry, Menu, Message, Next, Option, Question, dial, leading_to
from cli.requests import HostRequest, JoinRequest, ReplayRequest
from cli.words import TITLES
from cli.words import friends as words
from netplay.events import FriendsWaiting, Health, LinkChanged, Tally
from netplay.protocol.format.friend_records import Friend, FriendMatch
from netplay.protocol.format.limits import NAME_CHARACTERS
from netplay.protocol.friends.book import FriendBook, tally
from netplay.storage import friends
from netplay.trouble import Trouble

_GAMES = {game: TITLES[game] for game in ("race", "duel")}
_LONGEST_ROW = 30
_ABOUT_MERGING = "If this friend is listed twice, as after playing on a second device, make the two one."
_CUT_OFF = "No relay can be reached, so nobody is shown as waiting."


def friends_menu(app: App, games: Mapping[str, HostRequest]) -> Next:
    """`games` holds each game as the menus have set it up."""
    book, complaint = friends.load()
    menu = _Friends(app, book, games).menu if book.friends else None
    if complaint:
        return Message("Your friends", complaint, "warning", then=menu)
    return menu or Message("Friends", words.how_to_make_one(remembering=app.settings.remember_friends))


class _Friends:
    """It listens to the relays only while its menu is in view."""

    def __init__(self, app: App, book: FriendBook, games: Mapping[str, HostRequest]) -> None:
        self._app, self._games = app, games
        self._waiting: Mapping[str, str] = {}
        self._trouble = ""
        played = (match.game for match in reversed(book.matches.values()))
        self._game = next((game for game in played if game in _GAMES), "race")
        self.menu = Menu("Friends", self._entries, watch=self._look, title="Friends")

    async def _look(self, changed: Callable[..., None]) -> None:
        try:
            async with launch.look_for_friends(self._app.options, self._app.tables.pool) as table:
                async for event in table:
                    if isinstance(event, FriendsWaiting):
                        fresh = [name for name in event.games if name not in self._waiting]
                        self._note_waiting(event.games)
                        changed(*(words.waiting(name, event.games[name]) for name in fresh))
                    elif isinstance(event, LinkChanged):
                        is_trying = any(relay.health is Health.CONNECTING for relay in event.relays)
                        self._note_trouble("" if event.relays_up or is_trying else _CUT_OFF, changed)
        except Trouble as trouble:
            self._note_trouble(trouble.message, changed)
        finally:
            self._note_waiting({})

    def _note_waiting(self, games: Mapping[str, str]) -> None:
        self._waiting = games
        self.menu.title = f"{next(iter(games))} is waiting" if games else "Friends"

    def _note_trouble(self, trouble: str, changed: Callable[..., None]) -> None:
        if trouble != self._trouble:
            self._trouble = trouble
            changed(*filter(None, [trouble]))

    def _entries(self) -> list[Entry]:
        book = friends.load().book
        unfinished = by_friend(book)
        about_records = "Our matches and the score in each game. Rename, merge or forget friends."
        return [
            *(entry for friend in book.latest_first() for entry in self._for(book, friend, unfinished)),
            dial("Invite to", "The game that a friend is invited to.", _GAMES, self._game, self._choose_game),
            Entry("Records and Names", about_records, _records),
        ]

    def _for(self, book: FriendBook, friend: Friend, unfinished: Mapping[str, Row]) -> list[Entry]:
        """Our unfinished match comes before a new room, unless they have opened one."""
        name, new = friend.name, self._new_match(book, friend)
        if not (row := unfinished.get(name)):
            return [new]
        about = f"Go on with your match against {name}: {row.game}, {row.ago}."
        go_on = Entry(name, about, leading_to(row.request), row.whose_move)
        if name in self._waiting:
            return [new, replace(go_on, label="  Our Match")]
        return [go_on, replace(new, label="  New Match")]

    def _new_match(self, book: FriendBook, friend: Friend) -> Entry:
        name, score = friend.name, tally(book.matches_with(friend))
        if game := self._waiting.get(name):
            about = f"{words.waiting(name, game)} Choose them to join."
            return Entry(name, about, leading_to(JoinRequest(friend=name)), "waiting", is_urged=True)
        invite = leading_to(replace(self._games[self._game], friend=name))
        about = f"Invite {name}, against whom you have {words.full_record(score, name)}. {self._trouble}"
        return Entry(name, about.rstrip(), invite, _brief(name, score))

    def _choose_game(self, game: str) -> None:
        self._game = game


def _brief(label: str, score: Tally) -> str:
    in_words = f"won {score.wins}, lost {score.losses}"
    return in_words if len(f"{label}  {in_words}") <= _LONGEST_ROW else f"{score.wins} - {score.losses}"


def _records() -> Next:
    answers = [Option(each.name, partial(_record, each)) for each in friends.load().book.latest_first()]
    if len(answers) > 1:
        return Question("Which friend?", "", answers)
    return answers[0].act() if answers else None


def _record(chosen: Friend) -> Menu:
    """One friend: the score in each game, our matches, and what can be done with their name."""

    def entries() -> list[Entry]:
        book = friends.load().book
        if not (friend := book.owner_of(chosen.secret)):
            return []
        name, matches = friend.name, book.matches_with(friend)[::-1]
        menu.heading = name
        games = [
            Entry(
                words.game_title(game),
                f"You have {words.full_record(score, name)}. Choose it for our matches.",
                partial(_our_matches, name, [match for match in matches if match.game == game]),
                _brief(words.game_title(game), score),
            )
            for game, score in words.by_game(matches).items()
        ]
        return [
            *games,
            Entry("Rename", "Only you see the name that you give a friend.", partial(_ask_name, name)),
            *([Entry("Merge", _ABOUT_MERGING, partial(_ask_whom, friend))] if len(book.friends) > 1 else []),
            Entry("Forget", words.about_forgetting(name), partial(_ask_to_forget, name)),
        ]

    menu = Menu(chosen.name, entries)
    return menu


def _our_matches(name: str, matches: list[FriendMatch]) -> Menu:
    entries = [
        Entry(
            f"{datetime.fromtimestamp(match.date):%Y-%m-%d}",
            f"Against {name}: {words.outcome(match, name)}. Choose it for the replay.",
            partial(_replay, match),
            words.short_outcome(match, name),
        )
        for match in matches
    ]
    return Menu(words.game_title(matches[0].game), lambda: entries)


def _replay(match: FriendMatch) -> Next:
    log = friends.log_of(match)
    return (
        ReplayRequest(log) if log else Message("No log", "The log of that match has been moved or deleted.")
    )


def _ask_name(name: str) -> Ask:
    def rename(typed: str) -> None:
        friends.rename(name, typed)

    return Ask("Rename", "What will you call this friend?", rename, name, "name", NAME_CHARACTERS)


def _ask_whom(friend: Friend) -> Question:
    def merge(other: str) -> Message:
        return Message("Merged", words.merged(friends.merge(friend.name, other)), "good")

    others = [each.name for each in friends.load().book.latest_first() if each != friend]
    answers = [Option("Nobody"), *(Option(name, partial(merge, name)) for name in others)]
    caution = f"That entry will then count as {friend.name}. It cannot be undone, so ask them first."
    return Question(f"Who else is {friend.name}?", caution, answers)


def _ask_to_forget(name: str) -> Question:
    def forget() -> None:
        friends.forget(name)

    return Question(
        f"Forget {name}?", words.about_forgetting(name), [Option("Keep"), Option("Forget", forget)]
    )
