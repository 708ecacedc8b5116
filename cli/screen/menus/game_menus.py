"""The menus that set a game up."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from cli.app import launch
from cli.app.pasted import LONGEST_PASTE, read_invitation
from cli.app.setup import RIVALS
from cli.requests import GameSetup, HostRequest, JoinRequest, MenuRequest, PlayRequest, WatchRequest
from cli.screen.app import App
from cli.screen.dialogs import ChoiceDialog, InvitationDialog, Option, TextDialog
from cli.screen.pages.menu import Entry, Menu, dial
from cli.screen.pages.settings import once_named
from cli.screen.widgets.field import Field
from cli.words import TITLES
from cli.words.listing import best_scores
from cli.words.table import CLOCK_PRESETS, time_control
from netplay.storage.matches import list_matches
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


class GameMenus:
    """What is chosen in one of them, such as the cards, holds in the others."""

    def __init__(self, app: App, request: MenuRequest) -> None:
        self._app, self._setup = app, app.setup
        self._host, self._play = request.host, request.play
        self._lan_address = request.host.lan or ""
        if request.host.lan is not None:
            self._setup.lan = request.host.lan
        if request.play.seed is not None:
            self._setup.deal = request.play.seed

    def friend(self) -> None:
        self._open("Play with a Friend", self._online)

    def joining(self) -> Entry:
        about = "Your friend is hosting, and has given you four letters."
        return Entry("Join with a Code", about, partial(once_named, self._app, self._join))

    def computer(self) -> None:
        self._open("Play the Computer", self._against_the_computer)

    def shared(self) -> None:
        self._open("Two at This Keyboard", self._at_one_keyboard)

    def solo(self) -> None:
        played = [str(m.options.get("difficulty")) for m in list_matches() if m.game == "labyrinth"]
        wanted = self._play.difficulty or next(iter(played), "easy")
        first = list(_DIFFICULTIES).index(wanted) if wanted in _DIFFICULTIES else 0
        self._open("Labyrinth", self._difficulties, first)

    def _open(self, heading: str, entries: Callable[[], list[Entry]], first: int = 0) -> None:
        once_named(self._app, lambda: self._app.open(Menu(self._app, heading, entries, first)))

    def _online(self) -> list[Entry]:
        is_lan, can_serve = self._setup.lan is not None, self._app.device.can_write_the_page
        places = {False: "the internet", True: "this network"}
        about_lan = "On this network you need no internet, and a phone joins by scanning a code."
        about_page = "The whole game as one file, for a friend who has nothing installed."
        return [
            *self._games(("Host the Race", "Host a Labyrinth Duel"), self._hosting),
            self.joining(),
            Entry("Friends", "Those you have played before need no code. See who is waiting.", self._friends),
            Entry(
                "Watch with a Ticket",
                "Follow a live match. Either player can give you a ticket.",
                self._watch,
            ),
            *[dial("Host on", about_lan, places, is_lan, self._choose_lan)] * can_serve,
            self._clock(),
            self._cards(),
            Entry("Check the Relays", "Try each relay, and hear what is wrong and what to do.", self._doctor),
            *[Entry("Write the Web Page", about_page, self._write_page)] * can_serve,
        ]

    def _against_the_computer(self) -> list[Entry]:
        rival = self._setup.rival
        about = "Easy makes mistakes, normal plays soundly, and hard thinks ahead. None sees a coming die."
        return [
            *self._games(_LABELS, replace(self._play, rival=rival)),
            dial("Rival", about, _RIVALS, rival, partial(self._setup.choose, "rival")),
            self._cards(),
        ]

    def _at_one_keyboard(self) -> list[Entry]:
        return [*self._games(_LABELS, replace(self._play, rival="human")), self._cards()]

    def _difficulties(self) -> list[Entry]:
        seed, as_written = self._setup.deal, self._setup.as_written
        best = best_scores(list_matches(), as_written=as_written)
        request = replace(self._play, game="labyrinth", rival=None, seed=seed, as_written=as_written)
        levels = [
            Entry(
                level.capitalize(),
                about,
                partial(self._app.show, replace(request, difficulty=level)),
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
        return [
            Entry(labels[0], _ABOUT["race"], partial(self._app.show, race)),
            Entry(labels[1], _ABOUT["duel"], partial(self._app.show, duel)),
        ]

    def _choose_lan(self, is_lan: bool) -> None:
        self._setup.choose("lan", self._lan_address if is_lan else None)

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

    def _ask_cards(self) -> None:
        from cli.screen.pages.files import choose_file

        take = partial(take_cards, self._app)
        answers = [
            Option("The usual cards", partial(take, None)),
            Option("A file of my own", partial(choose_file, self._app, "Choose a card set", take)),
        ]
        self._app.open(ChoiceDialog(self._app, "Which cards?", "", answers))

    def _ask_seed(self) -> None:
        def accept(typed: str) -> None:
            if typed and not (typed.isascii() and typed.isdigit()):
                raise Trouble(Kind.USAGE, "A deal is a whole number, such as 7.")
            self._setup.choose("deal", int(typed) if typed else None)

        text = "Type a number, or nothing to leave it to chance."
        field = Field(18, "" if self._setup.deal is None else str(self._setup.deal), "number")
        self._app.open(TextDialog(self._app, "Which deal?", text, accept, field))

    def _join(self) -> None:
        text = "Type the four letters, or paste the whole invitation that your friend sent."
        self._app.open(
            InvitationDialog(self._app, "Join with a Code", text, self._join_with, Field(LONGEST_PASTE))
        )

    def _watch(self) -> None:
        text = "Paste the ticket, or the whole command that a player sent."
        self._app.open(
            InvitationDialog(self._app, "Watch with a Ticket", text, self._watch_with, Field(LONGEST_PASTE))
        )

    def _join_with(self, typed: str) -> None:
        self._app.show(read_invitation(typed, JoinRequest()))

    def _watch_with(self, typed: str) -> None:
        self._app.show(read_invitation(typed, WatchRequest()))

    def _write_page(self) -> None:
        from cli.screen.pages.page_builder import offer_the_file

        offer_the_file(self._app)

    def _friends(self) -> None:
        from cli.screen.menus.friends import open_friends

        open_friends(self._app, {game: self._setup.for_two(self._hosting, game) for game in _ABOUT})

    def _doctor(self) -> None:
        from cli.screen.pages.doctor import DoctorPage

        self._app.open(DoctorPage(self._app, self._app.options))
