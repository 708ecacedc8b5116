"""What can be done at a table besides playing: its menu, resigning, and what follows the end."""

from collections.abc import Callable
from functools import partial

from cli.requests import ReplayRequest, ReviewRequest, ShareRequest
from cli.screen.dialogs import ChoiceDialog, Notice, Option, TextDialog
from cli.screen.match.runner import TableRunner
from cli.screen.match.ticket import show_ticket
from cli.screen.pages.files import download_log
from cli.screen.widgets.field import Field
from cli.words import table as words
from engine import Game
from netplay.events import Started, Venue


class MatchMenu:
    def __init__(self, runner: TableRunner, started: Started, show_story: Callable[[], None]) -> None:
        self._runner, self._started, self._show_story = runner, started, show_story
        self._app, self._state = runner.app, runner.state

    def open(self, game: Game) -> None:
        """`game` is the position on the table."""
        started, has_ended = self._started, self._state.ended is not None
        may_resign = bool(started.people) and not has_ended and started.venue is not Venue.PRACTICE
        options = [
            Option("Back to the table"),
            Option("The story so far", self._show_story),
            Option("Rules and cards", self._show_rules),
            *[Option("Read a card", partial(self._look_up, game)), Option("Legend", self._show_legend)]
            * self._app.is_bare,
            *[Option("Invite someone to watch", partial(show_ticket, self._app, started))]
            * bool(started.ticket),
            Option("Settings", self._show_settings),
            *[Option("Resign", self._confirm_resigning)] * may_resign,
            *[Option(self._claiming, self.confirm_claiming)] * (self._state.seconds_to_claim is not None),
            Option("Leave", self._leave if has_ended else self._confirm_leaving),
        ]
        check = [f"Check words: {started.check}."] * self._state.is_online
        saved = [f"Saved as you play, under Replays, as {started.log.name}"] if started.log else []
        self._app.open(ChoiceDialog(self._app, "The match", " ".join(check + saved), options))

    def after_the_match(self) -> list[Option]:
        app, started, options = self._app, self._started, []
        if started.venue in (Venue.ONLINE, Venue.LOCAL) and not self._state.is_abandoned:
            again = "Rematch" if len(started.names) > 1 else "Play again"
            options.append(Option(again, self._runner.table.rematch))
        if started.log:
            options.append(Option("Replay", partial(app.open_command, ReplayRequest(started.log))))
            options.append(Option("Review", partial(app.open_command, ReviewRequest(started.log))))
            options.append(Option("Share", partial(app.open_command, ShareRequest(started.log))))
        if started.log and app.device.files:
            options.append(Option("Download the log", partial(download_log, app, started.log)))
        if started.venue is Venue.PRACTICE:
            options.append(Option("Back", self._leave))
        return [*options, Option("Menu", app.go_to_menu)]

    def confirm_claiming(self) -> None:
        seconds, rival = self._state.seconds_to_claim, self._state.others
        wins = self._state.claim_wins
        if seconds:
            self._app.open(Notice(self._app, "Not yet", words.claim(seconds, rival, wins=wins)))
        elif seconds == 0:
            options = [Option("Wait on"), Option("Claim" if wins else "Close it", self._runner.table.claim)]
            text = words.about_claiming(rival, wins=wins)
            self._app.open(ChoiceDialog(self._app, f"{self._claiming}?", text, options))

    @property
    def _claiming(self) -> str:
        return f"{'Claim' if self._state.claim_wins else 'Close'} the match"

    def _show_rules(self) -> None:
        from cli.screen.pages.rules import RulesPage

        self._app.open(RulesPage(self._app, self._started.game))

    def _show_legend(self) -> None:
        self._app.open_help(self._runner.page)

    def _look_up(self, game: Game) -> None:
        """For those who cannot point at it."""
        app, teller = self._app, self._state.teller

        def read(query: str) -> None:
            app.open(Notice(app, query or "Read a card", "\n".join(teller.look_up(game, query))))

        app.open(TextDialog(app, "Read a card", "Name a card, or a place on the board.", read, Field(60)))

    def _show_settings(self) -> None:
        from cli.screen.pages.settings import settings_menu

        self._app.open(settings_menu(self._app))

    def _confirm_resigning(self) -> None:
        options = [Option("Play on"), Option("Resign", self._runner.table.resign)]
        text = "You lose this match. It cannot be taken back."
        self._app.open(ChoiceDialog(self._app, "Resign?", text, options))

    def _confirm_leaving(self) -> None:
        if self._started.venue is Venue.WATCHING:
            self._leave()
            return
        text = "The match is saved. Continue, on the menu, goes on with it."
        text = text if self._started.log else "This game is not saved."
        text = f"{text} {words.LEAVING_A_CLOCK}" if self._started.clock else text
        text = f"{text} {words.undelivered(self._state.undelivered)}".strip()
        self._app.open(
            ChoiceDialog(self._app, "Leave?", text, [Option("Stay"), Option("Leave", self._leave)])
        )

    def _leave(self) -> None:
        self._runner.page.close()
