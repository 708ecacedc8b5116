"""The menus that set a game up."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from cli.app import launch
from cli.app.app import App
from cli.app.menus.settings import once_named
from cli.app.pasted import LONGEST_PASTE, read_invitation
from cli.app.prompts import Ask, Entry, FileWanted, Menu, Next, Option, Question, dial, leading_to
from cli.app.setup import RIVALS, SERIES
from cli.requests import (
    DoctorRequest,
    GameSetup,
    HostRequest,
    JoinRequest,
    MenuRequest,
    PlayRequest,
    WatchRequest,
)
from cli.words import TITLES, days
from cli.words.listing import best_scores
from cli.words.table import CLOCK_PRESETS, time_control
from netplay.protocol.format.limits import DAYS_A_MOVE
from netplay.storage.matches import last_played_first
from netplay.time_control import TimeControl
from netplay.trouble import Kind, Trouble

_ABOUT = {
    "race": "Draft fifteen rooms from a shared market, then race through them for points.",
    "duel": "Two of you in one maze of cards. Plant banners, raid your rival's, and win Glory.",
}
_SOLITAIRE_RULING = "As written, Strength that you lack after a lost fight is forgiven, and costs no Food."
_LABELS = TITLES["race"], TITLES["duel"]
_RIVALS = {level: level for level in RIVALS}
_DIFFICULTIES = {
    "easy": "Plenty of chips, and a younger Dragon. Start here.",
    "normal": "Every chip counts. Explore before you go down.",
    "hard": "Few come back.",
}


def take_cards(app: App, path: Path | None) -> None:
    """Raises Trouble for a faulty set, and then changes nothing."""
    launch.new_game(GameSetup("race", cards=path))
    app.setup.choose("cards", path)


class NewGameMenus:
    """What is chosen in one of them, such as the cards, holds in the others."""

    def __init__(self, app: App, request: MenuRequest) -> None:
        self._app, self._setup = app, app.setup
        self._host, self._play = request.host, request.play
        self._lan_address = request.host.lan or ""
        if request.host.lan is not None:
            self._setup.lan = request.host.lan
        if request.play.seed is not None:
            self._setup.deal = request.play.seed

    def online(self) -> Next:
        return self._menu("Play with a Friend", self._with_a_friend)

    def joining(self) -> Entry:
        about = "Your friend is hosting, and has given you four letters or an invitation."
        return Entry("Join with a Code", about, partial(once_named, self._app, _ask_for_a_code))

    def computer(self) -> Next:
        return self._menu("Play the Computer", self._against_the_computer)

    def shared(self) -> Next:
        return self._menu("Two at This Keyboard", self._at_one_keyboard)

    def solo(self) -> Next:
        latest = next(last_played_first("labyrinth"), None)
        wanted = self._play.difficulty or (latest.options.get("difficulty") if latest else "easy")
        first = list(_DIFFICULTIES).index(wanted) if wanted in _DIFFICULTIES else 0
        return self._menu("Labyrinth", self._difficulties, first)

    def _menu(self, heading: str, entries: Callable[[], list[Entry]], first: int = 0) -> Next:
        return once_named(self._app, leading_to(Menu(heading, entries, first)))

    def _with_a_friend(self) -> list[Entry]:
        is_lan, can_serve = self._setup.lan is not None, self._app.machine.can_write_the_page
        is_live = not self._setup.is_over_days
        places = {False: "the internet", True: "this network"}
        about_lan = "On this network you need no internet, and a phone joins by scanning a code."
        about_page = "The whole game as one file, for a friend who has nothing installed."
        about_watching = "Follow a live match. Either player can give you a ticket."
        return [
            *self._games(("Host the Race", "Host a Labyrinth Duel"), self._hosting),
            self.joining(),
            Entry("Friends", "Those you have played before need no code. See who is waiting.", self._friends),
            Entry("Watch with a Ticket", about_watching, _ask_for_a_ticket),
            self._pace(),
            *(
                [dial("Host on", about_lan, places, is_lan, self._choose_lan)]
                if can_serve and is_live
                else []
            ),
            self._clock() if is_live else self._days(),
            self._series(),
            self._cards(),
            Entry(
                "Check the Relays", "Try each relay, and hear what is wrong and what to do.", DoctorRequest
            ),
            *([Entry("Write the Web Page", about_page, self._write_page)] if can_serve else []),
        ]

    def _against_the_computer(self) -> list[Entry]:
        rival = self._setup.rival
        about = "Easy makes mistakes, normal plays soundly, and hard thinks ahead. None sees a coming die."
        return [
            *self._games(_LABELS, replace(self._play, rival=rival)),
            dial("Rival", about, _RIVALS, rival, partial(self._setup.choose, "rival")),
            self._series(),
            self._cards(),
        ]

    def _at_one_keyboard(self) -> list[Entry]:
        return [*self._games(_LABELS, replace(self._play, rival="human")), self._series(), self._cards()]

    def _difficulties(self) -> list[Entry]:
        seed, as_written = self._setup.deal, self._setup.as_written
        best = best_scores(last_played_first("labyrinth"), as_written=as_written)
        request = replace(self._play, game="labyrinth", rival=None, seed=seed, as_written=as_written)
        levels = [
            Entry(
                level.capitalize(),
                about,
                leading_to(replace(request, difficulty=level)),
                f"best {best[level]}" if level in best else "",
            )
            for level, about in _DIFFICULTIES.items()
        ]
        about_seed = "Two friends who pick the same number, and play the same way, get the same maze."
        return [
            *levels,
            Entry("Deal", about_seed, self._ask_seed, "by chance" if seed is None else str(seed)),
            self._rulings(),
        ]

    @property
    def _hosting(self) -> HostRequest:
        return replace(self._host, lan=self._setup.lan)

    def _games(self, labels: tuple[str, str], request: HostRequest | PlayRequest) -> list[Entry]:
        race, duel = self._setup.for_two(request, "race"), self._setup.for_two(request, "duel")
        pace = "over days" if isinstance(race, HostRequest) and race.days else ""
        return [
            Entry(labels[0], _ABOUT["race"], leading_to(race), pace),
            Entry(labels[1], _ABOUT["duel"], leading_to(duel), pace),
        ]

    def _choose_lan(self, is_lan: bool) -> None:
        self._setup.choose("lan", self._lan_address if is_lan else None)

    def _pace(self) -> Entry:
        about = "Live, you are both here. Over days, each of you moves when it suits, and closes the game."
        choose = partial(self._setup.choose, "is_over_days")
        return dial("Play", about, {False: "Live", True: "Over days"}, self._setup.is_over_days, choose)

    def _series(self) -> Entry:
        about = "In a series, the first move alternates, and a drawn match is played again."
        names = {count: f"best of {count}" if count > 1 else "one" for count in SERIES}
        return dial("Matches", about, names, self._setup.best_of, partial(self._setup.choose, "best_of"))

    def _days(self) -> Entry:
        about = f"If a move takes longer, the other player may claim the match. {days.FORESEEING}"
        paces = {count: days.pace(count) for count in DAYS_A_MOVE}
        return dial("Time", about, paces, self._setup.days, partial(self._setup.choose, "days"))

    def _clock(self) -> Entry:
        now = self._setup.clock
        clocks: dict[str | None, str] = {None: "none"}
        for clock, pace in CLOCK_PRESETS.items():
            clocks[clock] = f"{clock}, {pace}"
        clocks.setdefault(now, str(now))
        about = "For a match that you host. Only thinking counts, and whoever runs out of time loses."
        about = f"{time_control(TimeControl.read(now))}. Whoever runs out of time loses." if now else about
        return dial("Clock", about, clocks, now, partial(self._setup.choose, "clock"))

    def _rulings(self) -> Entry:
        choose = partial(self._setup.choose, "as_written")
        rules = {False: "with our ruling", True: "as written"}
        return dial("Rules", _SOLITAIRE_RULING, rules, self._setup.as_written, choose)

    def _cards(self) -> Entry:
        cards = self._setup.cards
        about = "Play the race with a set of your own. Rules can write out the usual set to start from."
        if cards and not os.path.isfile(cards):  # noqa: PTH113
            about = f"{cards.name} has been moved or deleted. Choose it again, or take the usual cards."
        return Entry("Cards", about, self._ask_cards, cards.name if cards else "the usual")

    def _ask_cards(self) -> Question:
        take = partial(take_cards, self._app)
        answers = [
            Option("The usual cards", partial(take, None)),
            Option("A file of my own", leading_to(FileWanted("Choose a card set", take))),
        ]
        return Question("Which cards?", "", answers)

    def _ask_seed(self) -> Ask:
        def accept(typed: str) -> None:
            if typed and not (typed.isascii() and typed.isdigit()):
                raise Trouble(Kind.USAGE, "A deal is a whole number, such as 7.")
            self._setup.choose("deal", int(typed) if typed else None)

        now = "" if self._setup.deal is None else str(self._setup.deal)
        text = "Type a number, or nothing to leave it to chance."
        return Ask("Which deal?", text, accept, now, "number", 18, may_be_empty=True)

    def _write_page(self) -> Question:
        from cli.app.menus import web_page  # The page itself has no builder.

        return web_page.offer(self._app)

    def _friends(self) -> Next:
        from cli.app.menus.friends import friends_menu  # It needs the protocol, which is slow to load.

        return friends_menu(self._app, {game: self._setup.for_two(self._hosting, game) for game in _ABOUT})


def _ask_for_a_code() -> Ask:
    text = "Type the four letters, or paste the whole invitation that your friend sent."
    return _ask_for_an_invitation("Join with a Code", text, JoinRequest())


def _ask_for_a_ticket() -> Ask:
    text = "Paste the ticket, or the whole command that a player sent."
    return _ask_for_an_invitation("Watch with a Ticket", text, WatchRequest())


def _ask_for_an_invitation(heading: str, text: str, blank: JoinRequest | WatchRequest) -> Ask:
    return Ask(
        heading, text, lambda typed: read_invitation(typed, blank), limit=LONGEST_PASTE, is_an_invitation=True
    )
