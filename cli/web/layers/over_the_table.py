"""What stands over a table: the greeting, the welcome, the story, the legend and the chat."""

from collections.abc import Callable, Sequence
from typing import Any

from cli.app.chat_drafts import ChatDrafts
from cli.app.match_state import MatchState
from cli.app.table.story import Story
from cli.markup import table
from cli.markup.board import Board, meeple
from cli.markup.html import Html, el, name_of
from cli.web.app import App
from cli.web.layers.dialogs import Dialog, Panel, text_field
from cli.web.layers.reading import passage
from cli.words import TITLES, Passage, friends
from cli.words.lobby import SAME_WORDS
from cli.words.table import terms
from netplay.protocol.format.limits import CHAT_CHARACTERS

_CHAPTERS_BESIDE = 30


def story_beside(story: Story) -> Html:
    """The last lines of chat stay at its foot."""
    told = [chapter for chapter in story.chapters if chapter.speaker is None][-_CHAPTERS_BESIDE:]
    return table.story([*told, *story.last_lines], story.names)


def show_story(app: App, story: Story) -> None:
    app.open(Panel(app, "The story so far", lambda: table.story(story.chapters, story.names, "Steps")))


def show_legend(app: App, board: Board[Any]) -> None:
    app.open(Panel(app, "Legend", lambda: table.legend(board)))


class Reading(Dialog):
    """No step is played out behind it, and the rival is told that it is being read."""


class Greeting(Reading):
    def __init__(self, app: App, state: MatchState) -> None:
        super().__init__(app)
        self._state = state

    def draw(self) -> Html:
        state, started = self._state, self._state.started
        assert started
        first, second = (el("span", "", meeple(seat), name_of(state.names, seat)) for seat in (0, 1))
        rival, who = state.rival, None
        if rival:
            who = el(
                "p", "warning" if friends.is_a_warning(rival) else "good", friends.who(rival, state.others)
            )
        return self.box(
            TITLES[started.game.name],
            el("p", "versus", first, el("small", "", " against "), second),
            el("p", "centred", "Your check words are ", el("b", "check", started.check)),
            el("p", "centred muted", SAME_WORDS),
            el("div", "centred", who, (el("p", "warning", term) for term in terms(started))),
            foot=self.answer("Begin", is_main=True),
        )


class Welcome(Reading):
    def __init__(self, app: App, title: str, passages: Sequence[Passage], read: Callable[[], None]) -> None:
        super().__init__(app)
        self._title, self._passages, self._read = title, passages, read

    def closed(self) -> None:
        self._read()

    def draw(self) -> Html:
        text = (passage(each, "h3") for each in self._passages)
        return self.box(f"New to {self._title}?", text, foot=self.answer("Play", is_main=True))


class Chat(Dialog):
    holds_a_line = True

    def __init__(self, app: App, drafts: ChatDrafts, story: Callable[[], Story]) -> None:
        """Each rematch has a story of its own."""
        super().__init__(app)
        self._drafts, self._story = drafts, story
        self._typed, self._fields = "", 0

    def tick(self) -> None:
        """A line that was kept, or refused, comes back into the empty field."""
        if not self._typed and (kept := self._drafts.take()):
            self._typed, self._fields = kept, self._fields + 1

    def draw(self) -> Html:
        story = self._story()
        said = [chapter for chapter in story.chapters if chapter.speaker is not None]
        field = text_field("words", "Say", self._typed, CHAT_CHARACTERS, f"{self.id}f{self._fields}")
        send, use = el("button", "button main", "Send"), self.control("say", self._send)
        self.control("typed", self._note)
        form = el("form", "line", field, send, data_clears=True, **use)
        lines = table.story(said, story.names, "What has been said")
        return self.box("Chat", el("div", "chat", lines, role="log"), foot=form)

    def _note(self, typed: str) -> None:
        self._typed = typed

    def _send(self, line: str) -> None:
        self._typed = ""
        self._drafts.send(line)

    def closed(self) -> None:
        self._drafts.keep(self._typed)
