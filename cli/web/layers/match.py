"""Draws a match in play, and turns presses and keys into its calls."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from cli.app.open_table import OpenTable
from cli.app.presenter import Offer, View
from cli.app.prompts import Next, Option
from cli.app.seen import Guide
from cli.app.table.in_play import Attention, MatchInPlay
from cli.app.table.key_guard import NOT_PLAYED, TIME_TO_SEE_THE_SCORE, TOO_FAST, SpareKeyGuard, StrayTextGuard
from cli.app.table.notices import Tone
from cli.app.table.story import Chapter, Story
from cli.markup import table
from cli.markup.board import Staging
from cli.markup.boards import board_for
from cli.markup.html import Content, Html, classes, el, picture, with_names
from cli.requests import ResumeRequest
from cli.web.app import App
from cli.web.layer import Layer
from cli.web.layers import status
from cli.web.layers.lobby import Lobby, bookmark_of
from cli.web.layers.match_menu import MatchMenu
from cli.web.layers.over_the_table import Chat, Greeting, Reading, Welcome, show_story, story_beside
from cli.web.layers.runner import Runner, TableLayer
from cli.words import TITLES, Tip
from cli.words.table import take_back_asked
from netplay.events import Chatted, Ended, Stepped, TableEvent, TakeBackAsked, TurnCame

_CHAPTERS_SPOKEN = 6
_STEPS = {"left": -1, "up": -1, "right": 1, "down": 1}


def sit_down(app: App, opened: OpenTable) -> Layer:
    return Runner(app, opened, Lobby, MatchLayer).layer


class MatchLayer(TableLayer):
    prompt_kind = ""

    def __init__(self, runner: Runner, in_play: Callable[..., MatchInPlay] = MatchInPlay) -> None:
        super().__init__(runner)
        app, state = self.app, self.state
        assert state.started
        self._board = board_for(state.started.game, state.teller)
        self.match = match = in_play(app, runner.opened, self._board.presenter, self)
        self._presenter, self._menu = match.presenter, MatchMenu(runner, match, self._board)
        self.guard, self._stray_text = SpareKeyGuard(app.clock), StrayTextGuard(app.clock)
        self._guide = Guide(app.seen, match.started, state.teller, lambda: app.settings.tips)
        self._tip: Tip | None = None
        self.pressed: str | None = None
        """The choice that the last press selected. The first press never plays, even a suggested choice."""
        self._unread_chat: list[Chapter] = []
        self._unread: list[Reading] = []
        is_sudden = runner.has_interrupted and state.is_online and state.matches_begun > 1
        self._greeting = Greeting(app, state)
        """It also takes any press that was meant for what a rematch has closed."""
        if runner.opened.is_a_meeting or is_sudden:
            self._unread.append(self._greeting)
        if passages := self._guide.welcome():
            title = TITLES[match.started.game.name]
            self._unread.append(Welcome(app, title, passages, self._guide.welcome_was_read))

    # What the table says

    @property
    def attention(self) -> Attention:
        top = self.app.layers[-1]
        if top is self:
            return Attention.TIP if self._tip else Attention.TABLE
        return Attention.WELCOME if isinstance(top, Reading) else Attention.ELSEWHERE

    def opened(self) -> None:
        if self._unread:
            self.app.open(self._unread.pop(0))

    def uncovered(self) -> None:
        self.guard.dialog_closed()
        self.match.autoplay.consider(self.match.turn)
        self.opened()

    def receive(self, event: TableEvent) -> None:
        self.match.follow(event)
        top = self.app.layers[-1]
        match event:
            case Stepped(catching_up=True) if top is self._greeting:
                self._greeting.close()  # The match is not new after all.
            case Ended() if not self.state.was_signed_later:
                self._tip = None
                self._menu.withdraw_the_question()
            case TakeBackAsked():
                self._tip = None  # Its buttons would look like the answers.
            case Chatted(seat, catching_up=False) if seat != self.state.seat and not isinstance(top, Chat):
                self._unread_chat.append(self.match.story.chapters[-1])

    def asked(self, turn: TurnCame) -> None:
        self.guard.new_question()
        self.pressed = None
        if self.match.may_show_a_tip:
            self._tip = self._guide.take_tip(turn.game)

    def finished(self) -> None:
        self.guard.new_question(TIME_TO_SEE_THE_SCORE)

    def tick(self) -> None:
        self.match.tick()
        is_mine = self.match.turn or self.match.playback.is_waiting
        self.title = "Your turn" if is_mine else TITLES[self.match.started.game.name]

    def still_for(self) -> float | None:
        return self.match.still_for(self.match.playback.seconds_to_next_beat)

    def closed(self) -> None:
        self.match.close()
        super().closed()

    @property
    def kept_as(self) -> str:
        """A match with a log is in My games. One that ends while it is aside stays there, to be seen."""
        if self.again() or (self.state.ended and self not in self.app.aside):
            return ""
        started = self.match.started
        return TITLES[started.game.name] if started.people else " against ".join(self.state.names)

    def again(self) -> Next:
        log = self.match.started.log
        return ResumeRequest(log) if log and self.match.started.people and not self.state.ended else None

    @property
    def bookmark(self) -> Sequence[str]:
        started = self.match.started
        if not (started.log and started.people):
            return bookmark_of(self.runner.opened.request)
        return "match", str(started.log)

    # What the player does

    def use(self, name: str, *value: str) -> None:
        if name != "confirm":
            self._stray_text.forget()
            self.guard.is_spare("press")
        super().use(name, *value)

    def press(self, key: str) -> None:
        letters = {"h": self.match.hint, "r": self._run_on}
        letters |= {"t": self._open_chat} if self.state.is_online else {}
        if self._stray_text.is_text(key, letters):
            if key == "enter":
                self.match.news.flash(NOT_PLAYED, Tone.WARNING)
        elif key in ("enter", "space"):
            self._confirm()
        else:
            self.guard.is_spare(key)
            if key == "escape":
                self._escape()
            elif key in letters:
                letters[key]()
            elif key in _STEPS or key.isdigit():
                self._select_by_key(key)

    def _escape(self) -> None:
        if self.match.news.notice or self._unread_chat:
            self.match.news.notice, self._unread_chat = None, []
        elif not self._presenter.stop_inspecting():
            self.app.show(self._menu.question())

    def _take_over(self) -> None:
        self.match.interrupt()
        self.match.news.notice = self._tip = None

    def _select_by_key(self, key: str) -> None:
        self.match.playback.skip()
        self._take_over()
        offers, selected = self._presenter.offers(self.match.view), self._selected
        if offers and key in _STEPS:
            now = offers.index(selected) if selected else 0
            self._presenter.select(offers[(now + _STEPS[key]) % len(offers)].choice.action)
        elif offers:
            amounts = {offer.caption: offer for offer in offers if offer.series}
            if named := (amounts or {str(n): offer for n, offer in enumerate(offers, 1)}).get(key):
                self._presenter.select(named.choice.action)

    def _choose(self, action: str) -> None:
        self._take_over()
        if action == self.pressed == self._presenter.selected(self.match.view):
            self.play()
        elif any(offer.choice.action == action for offer in self._presenter.offers(self.match.view)):
            self._presenter.select(action)
            self.pressed = action

    def _look(self, at: str) -> None:
        self.match.news.notice = self._tip = self.pressed = None
        self._board.look(self.match.view, at)

    def _confirm(self) -> None:
        """Enter, or the main button."""
        playback, had_a_tip = self.match.playback, self._tip is not None
        self._take_over()
        was_busy = playback.is_busy
        if playback.is_waiting:
            playback.throw()
        else:
            playback.skip()
        if self.guard.is_spare("enter"):
            if self.guard.has_held_long:
                self.match.news.flash(TOO_FAST, Tone.WARNING)
        elif had_a_tip or self._presenter.stop_inspecting():
            self.guard.dialog_closed()
            self.match.autoplay.consider(self.match.turn)
        elif not was_busy:
            self.play()

    def play(self) -> None:
        if self.match.is_finished:
            self.app.show(self.endings()[0].act())
        elif (offer := self._selected) and not offer.barred:
            self.match.play(offer.choice.action)

    def _run_on(self) -> None:
        if self.match.may_run_on and not self.match.interrupt():
            self._tip = None
            self.match.run_on()

    def _open_chat(self) -> None:
        self._unread_chat = []
        self.app.open(Chat(self.app, self.runner.opened.drafts, self._latest_story))

    def _latest_story(self) -> Story:
        latest = self.runner.layer
        assert isinstance(latest, MatchLayer)
        return latest.match.story

    def _stop_tips(self) -> None:
        self._tip = None
        self.app.change("tips", False)

    # What the player sees

    @property
    def _selected(self) -> Offer | None:
        view = self.match.view
        action = self._presenter.selected(view)
        return next((offer for offer in self._presenter.offers(view) if offer.choice.action == action), None)

    def endings(self) -> list[Option]:
        return self._menu.after_the_match()

    def staging(self) -> Staging:
        return Staging(status.clocks(self.state))

    def draw(self) -> Html:
        match, story = self.match, self.match.story
        view = replace(match.view, progress=1.0)  # The browser plays each beat out.
        self.control("action", self._choose)
        self.control("look", self._look)
        lead = status.lead(self.state, view, match.playback.mover, is_finished=match.is_finished)
        return table.table(
            self._board,
            view,
            self.staging(),
            table.top_bar(view.game, lead, self._tools()),
            self.prompt(view),
            story_beside(story),
            self._bubble(),
            self._announcements(view),
            table.in_words(self.state.teller, match.playback.settled),
        )

    def _urged(self, kind: str) -> list[Html]:
        urged = (action for action in self._menu.offered() if action.is_urged)
        return [self.button(action.label, partial(self._menu.take, action), kind) for action in urged]

    def _tools(self) -> list[Html]:
        tools = [] if self.state.rivals_wish else self._urged("main")
        if self.match.has_hints and not self.state.ended:
            tools.append(self.button("Hint", self.match.hint, art="hint", disabled=not self.match.may_hint))
        tools.append(
            self.button("Story", partial(show_story, self.app, self.match.story), "roomy", art="scroll")
        )
        if self.state.is_online:
            tools.append(self.button("Chat", self._open_chat, classes(unread=self._unread_chat), art="chat"))
        return [*tools, self.button("Menu", self._menu.question, art="menu")]

    def main_button(self, label: str, kind: str = "", *, is_idle: bool = False) -> Html:
        """It keeps the focus from turn to turn, so it is never really disabled."""
        use = self.control("confirm", self._confirm)
        idle = "true" if is_idle else None
        return el(
            "button", f"button main {kind}", label, id="confirm", aria_disabled=idle, data_main=True, **use
        )

    def prompt(self, view: View[Any]) -> Html:
        match, offer = self.match, self._selected
        words = self.words(view)
        if match.is_finished:
            first, *rest = self.endings()
            return table.prompt(words, self.main_button(first.label), self.options(rest), kind="endings")
        if self._tip:
            stop = self.button("No more tips", self._stop_tips, "quiet")
            return table.prompt(words, stop, self.main_button("Got it"), kind="tip")
        may_run_on = match.may_run_on and match.autoplay.routine and not match.autoplay.is_running
        run_on = self.button("Run on", self._run_on, "roomy") if may_run_on else None
        if view.waiting:
            main = self.main_button("Throw")
        elif match.playback.is_busy:
            main = self.main_button("Skip", "plain")
        elif self._presenter.inspected(view):
            main = self.main_button("Done", "plain")
        elif offer:
            label = "Draft" if offer.choice.action.startswith("draft") else "Confirm"
            main = self.main_button(label, classes(risky=offer.choice.danger), is_idle=offer.barred)
        else:
            main = self.main_button("Waiting", is_idle=True)
        if wish := self.state.rivals_wish:
            question = with_names(take_back_asked(wish, view.names, self.state.seat), view.names)
            return table.prompt(question, self._urged(""), main, kind="wish")
        return table.prompt(words, run_on, main, kind=self.prompt_kind)

    def words(self, view: View[Any]) -> Content:
        """The one thing that is most worth reading now."""
        match, offer, names = self.match, self._selected, view.names
        if match.news.notice:
            return table.chapter(match.news.notice, names)
        if self._tip:
            return el("b", "tag", picture("hint"), " Tip: "), self._tip.text
        if inspected := self._presenter.inspected(view):
            return with_names(" ".join(inspected), names)
        if offer:
            danger = el("b", "danger", offer.choice.danger, " ") if offer.choice.danger else None
            return danger, with_names(self._board.detail(view, offer), names)
        if match.is_finished:
            return match.standing
        told = next((each for each in reversed(match.story.chapters) if each.speaker is None), None)
        return with_names(" ".join(told.sentences[-2:]), names) if told else None

    def _bubble(self) -> Html | None:
        """It lies over the table, so that it moves nothing."""
        if not self._unread_chat:
            return None
        line = el("p", "", table.chapter(self._unread_chat[-1], self.match.story.names))
        return el(
            "div", "bubble", line, self.button("Dismiss", self._unread_chat.clear, "quiet icon", art="close")
        )

    def _announcements(self, view: View[Any]) -> Html:
        """A screen reader says each line that is added."""
        story, lines = self.match.story, []
        for chapter in story.chapters[-_CHAPTERS_SPOKEN:]:
            speaker = "" if chapter.speaker is None else f"{story.names[chapter.speaker]} says: "
            lines += [(f"{id(chapter)}-{n}", speaker + each) for n, each in enumerate(chapter.sentences)]
        if view.turn and not self.match.autoplay.is_about_to_play:
            lines.append((f"turn{view.turn.n}", self.state.teller.question(view.turn.game)))
        said = [el("p", "", words, id=f"said{key}") for key, words in lines]
        if view.turn or self.match.news.notice or self._presenter.inspected(view):
            now = el("p", "", self.words(view))
            said.append(el("div", "", now, id=f"said{hash(now)}"))
        return el("div", "spoken", said, role="log", aria_label="News")
