"""The main menu, from which every command can be reached."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from cli import requests
from cli.app import games, pasted
from cli.app.remedies import AS_COMMANDS
from cli.plain.console import QUITTING
from cli.plain.context import Context
from cli.plain.friends_menu import FriendsMenu
from cli.plain.page import offer_page
from cli.plain.pickers import ask_path, pick_clock, pick_game_for_two, pick_rival
from cli.plain.settings_menu import change_settings
from cli.words import TITLES
from cli.words.listing import best_scores, describe_match
from engine.labyrinth import DIFFICULTIES
from netplay.storage.deletion import delete_match
from netplay.storage.matches import Summary, list_matches, seat_of, summary_of
from netplay.trouble import Trouble

Entries = dict[str, Callable[[], Awaitable[None]]]

_LATEST_MATCHES = 9
_WITH_A_LOG: dict[str, Callable[[Path], requests.Request]] = {
    "Replay it": requests.ReplayRequest,
    "Review where it was won and lost": requests.ReviewRequest,
    "Verify every signature, roll and rule": requests.VerifyRequest,
    "Export it as a story": requests.ExportRequest,
    "Share it, as a page to send": requests.ShareRequest,
}


async def run_menu(context: Context, request: requests.MenuRequest) -> None:
    menu = Menu(context, request)
    context.console.say("Welcome to Deepdraft. To choose, type a number and press Enter.")
    while entry := await context.console.pick("Main menu.", menu.entries(), "Quit"):
        await entry()


class Menu:
    def __init__(self, context: Context, request: requests.MenuRequest) -> None:
        self._context, self._console, self._open = context, context.console, context.open
        self._host, self._play = request.host, request.play

    def entries(self) -> Entries:
        unfinished = games.rows()
        go_on: Entries = {f"{games.TITLE}: {games.waiting(unfinished)}": self._my_games}
        return (go_on if unfinished else {}) | {
            "Learn to Play": partial(self._open, requests.LearnRequest()),
            "Play with a Friend": self._with_a_friend,
            "Play the Computer": self._against_the_computer,
            "Two at This Keyboard": partial(self._game_for_two, replace(self._play, rival="human")),
            "Labyrinth, alone": self._labyrinth,
            "Replays": self._replays,
            "Rules and Cards": self._rules,
            "Settings": partial(change_settings, self._context),
        }

    async def _submenu(self, heading: str, entries: Entries) -> None:
        if entry := await self._console.pick(heading, entries):
            await entry()

    async def _my_games(self) -> None:
        labelled = [(str(row), row.match) for row in games.rows()]
        entries = _by_match(labelled, lambda match: self._open(requests.ResumeRequest(match.log)))
        entries["Delete a match"] = partial(self._submenu, "Delete which?", _by_match(labelled, self._delete))
        await self._submenu(games.ABOUT, entries)

    async def _delete(self, match: Summary) -> None:
        # Keeping comes first, so that a repeated 1 erases nothing.
        if await self._console.pick(games.about_deleting(match), {"Keep it": False, "Delete it": True}):
            try:
                delete_match(match)
                self._console.say("The match is deleted.")
            except Trouble as trouble:
                self._console.say(AS_COMMANDS.explain(trouble))

    async def _with_a_friend(self) -> None:
        entries: Entries = {
            "Host a match": partial(self._game_for_two, self._host),
            "Join with a code": partial(self._follow, "code", requests.JoinRequest()),
            "Watch with a ticket": partial(self._follow, "ticket", requests.WatchRequest()),
            "Host on this network, with no internet": partial(
                self._game_for_two, replace(self._host, lan=self._host.lan or "")
            ),
            "Check the relays": partial(self._open, requests.DoctorRequest()),
            "Write the game as a web page, for a friend with nothing installed": partial(
                offer_page, self._console, self._context.options
            ),
            f"Clock for a match that I host: {self._context.setup.clock or 'none'}": self._choose_a_clock,
            "My friends, who need no code": FriendsMenu(self._context, self._host).run,
        }
        await self._submenu("Play with a Friend.", entries)

    async def _choose_a_clock(self) -> None:
        if (clock := await pick_clock(self._console)) is not None:
            self._context.setup.choose("clock", clock or None)
        await self._with_a_friend()

    async def _game_for_two(self, request: requests.HostRequest | requests.PlayRequest) -> None:
        if chosen := await pick_game_for_two(self._context, request):
            await self._open(chosen)

    async def _follow(self, what: str, request: requests.JoinRequest | requests.WatchRequest) -> None:
        question = f"Type the {what}, or paste all that you were sent. Or press Enter to go back."
        text = "\n".join([await self._console.ask("", question), *await self._console.spare_lines()])
        if self._console.live and pasted.is_cut_short(text):
            self._console.say("Paste the rest of the invitation too. Or press Enter, if that is all.")
        while pasted.is_cut_short(text) and (line := await self._console.read()) not in ("", *QUITTING):
            text += f"\n{line}"
        try:
            if text.strip():
                await self._open(pasted.read_invitation(text, request))
        except Trouble as trouble:
            self._console.say(AS_COMMANDS.explain(trouble))

    async def _against_the_computer(self) -> None:
        chosen = await pick_game_for_two(self._context, self._play)
        if chosen and (level := await pick_rival(self._context)):
            await self._open(replace(chosen, rival=level))

    async def _labyrinth(self) -> None:
        as_written = self._context.setup.as_written
        best = best_scores(list_matches(), as_written=as_written)
        request = replace(self._play, game="labyrinth", as_written=as_written)
        entries: Entries = {}
        for level in DIFFICULTIES:
            label = level.title() + (f": your best score is {best[level]}" if level in best else "")
            entries[label] = partial(self._open, replace(request, difficulty=level))
        other = "The usual rules" if as_written else "Rules as written: Strength that you lack costs no Food"
        entries[other] = self._change_the_rules
        await self._submenu(f"{'Rules as written. ' * as_written}How hard? Easy suits a first game.", entries)

    async def _change_the_rules(self) -> None:
        self._context.setup.choose("as_written", not self._context.setup.as_written)
        await self._labyrinth()

    async def _replays(self) -> None:
        latest = [(describe_match(match), match) for match in list_matches()[:_LATEST_MATCHES]]
        entries = _by_match(latest, lambda match: self._use_log(match.log))
        entries["Open a log file"] = self._use_file
        entries["List every match, with its log"] = partial(self._open, requests.MatchesRequest())
        await self._submenu("Which match?", entries)

    async def _use_file(self) -> None:
        if log := await ask_path(self._console, "Type the path of the log."):
            await self._use_log(log)

    async def _use_log(self, log: Path) -> None:
        entries: Entries = {label: partial(self._open, ask(log)) for label, ask in _WITH_A_LOG.items()}
        if match := summary_of(log, seat_of(log)):
            entries["Delete it"] = partial(self._delete, match)
        while entry := await self._console.pick("What will you do with this match?", entries):
            await entry()
            if match and not summary_of(log, match.seat):
                return

    async def _rules(self) -> None:
        entries: Entries = {
            title: partial(self._open, requests.RulesRequest(game)) for game, title in TITLES.items()
        }
        entries["Write out the race's cards, to make a set of my own"] = self._write_cards
        await self._submenu("Which rules?", entries)

    async def _write_cards(self) -> None:
        if file := await ask_path(self._console, "Type a name for the new file, such as cards.toml."):
            await self._open(requests.CardsRequest(file))


def _by_match(labelled: list[tuple[str, Summary]], use: Callable[[Summary], Awaitable[None]]) -> Entries:
    """Matches can read alike, so the later entries name their logs."""
    entries: Entries = {}
    for label, match in labelled:
        entries[f"{label}, in {match.log}" if label in entries else label] = partial(use, match)
    return entries
