"""What a player reads as a match begins: who plays and on what terms, a game that is new, and its tips.

Each waits for a key.
"""

from collections.abc import Callable, Sequence

from cli.app.match_state import MatchState
from cli.app.seen import Guide
from cli.app.table.in_play import Attention, MatchInPlay
from cli.screen import layout
from cli.screen.app import App
from cli.screen.dialogs import Dialog
from cli.screen.draw.canvas import Canvas, Region
from cli.screen.draw.text import Span, wrap
from cli.screen.legend import KeyHelp
from cli.screen.match.story import draw_notice
from cli.screen.scenery import GLOW, PLAYER_HEIGHT, draw_player
from cli.screen.screen import UP_DOWN
from cli.screen.widgets.letters import draw_big
from cli.screen.widgets.scroller import Scroller
from cli.words import TITLES, Passage, Tip, friends
from cli.words.lobby import SAME_WORDS
from cli.words.table import terms
from engine import Game

_SIDE = 28
_ROOMY_WIDTH, _ROOMY_HEIGHT = 150, 44


class Reading(Dialog):
    """The rival is told that it is being read."""

    attention = Attention.WELCOME

    def scroll(self, by: int) -> None:
        return


class Greeting(Reading):
    def __init__(self, app: App, state: MatchState) -> None:
        super().__init__(app)
        assert state.started
        self.started, self.names, self.terms = state.started, state.names, terms(state.started)
        self._state = state

    @property
    def about_the_rival(self) -> Span:
        """Whether they are a friend, which is known a moment after the start."""
        if not (rival := self._state.rival):
            return "", ""
        who = friends.who(rival, self._state.others)
        return who, "warning" if friends.is_a_warning(rival) else "good"

    @property
    def _notes(self) -> list[Span]:
        more = [self.about_the_rival] if self._state.rival else []
        return [(SAME_WORDS, "muted"), *more, *((term, "warning") for term in self.terms)]

    def draw(self, window: Region) -> None:
        room = self.room(window, 66)
        notes = self._notes
        rows = PLAYER_HEIGHT + 4 + sum(len(wrap(note, room)) for note, _ in notes) + (len(notes) > 1)
        inside = self.draw_frame(window, TITLES[self.started.game.name], room, rows)
        self._draw_players(inside, min(_SIDE, room // 2 - 1))
        inside.line(PLAYER_HEIGHT + 1, "Your check words are", "muted", "centre")
        inside.line(PLAYER_HEIGHT + 2, self.started.check, "spotlight", "centre")
        y = PLAYER_HEIGHT + 4
        for n, (note, ink) in enumerate(notes):
            y = inside.paragraph(y + (n == 1), note, ink, "centre")

    def _draw_players(self, region: Region, side: int) -> None:
        for seat, name in enumerate(self.names):
            draw_player(region.part(seat * (region.width - side), 0, side), seat, name)
        draw_big(region.row(0, PLAYER_HEIGHT - 1), "VS", GLOW)

    def keys(self) -> Sequence[KeyHelp]:
        return [KeyHelp("Enter", "begin")]

    def press(self, key: str) -> None:
        self.close()

    def click(self, canvas: Canvas, x: int, y: int) -> None:
        self.close()


class Welcome(Reading):
    """A game on one screen."""

    def __init__(self, app: App, game: Game, passages: Sequence[Passage], read: Callable[[], None]) -> None:
        super().__init__(app)
        self.heading, self.passages, self._read = f"New to {TITLES[game.name]}?", passages, read
        self._scroller = Scroller()

    def draw(self, window: Region) -> None:
        room = self.room(window, 74)
        blocks = [
            [[(passage.heading, "strong")], *(line for p in passage.paragraphs for line in wrap(p, room - 2))]
            for passage in self.passages
        ]
        gap: list[list[Span]] = [[]] if sum(map(len, blocks)) + len(blocks) + 5 <= window.height else []
        lines = [line for block in blocks for line in (*gap, *block)][len(gap) :]
        self._scroller.draw(self.draw_frame(window, self.heading, room, len(lines)), lines)

    def keys(self) -> Sequence[KeyHelp]:
        return [
            KeyHelp("Enter", "play"),
            *([KeyHelp(UP_DOWN, "read on")] if self._scroller.overflows else []),
        ]

    def press(self, key: str) -> None:
        if key in ("enter", "escape", "q"):
            self._read()
            self.close()
        else:
            self._scroller.press(key)

    def scroll(self, by: int) -> None:
        self._scroller.move(by)


class TipBox(Reading):
    """It takes the story's place, so that what it speaks of stays in view."""

    dims_the_rest, attention = False, Attention.TIP

    def __init__(self, app: App, tip: Tip) -> None:
        super().__init__(app)
        self.tip = tip

    def draw(self, window: Region) -> None:
        parts = layout.frame(window)
        draw_notice([(" Tip ", "spotlight reverse"), " ", (self.tip.text, "spotlight")], parts)
        window.on_click(self.close)
        self.draw_keys(parts.footer.fill("panel").inset(1), self.keys())

    def keys(self) -> Sequence[KeyHelp]:
        return [KeyHelp("Enter", "got it"), KeyHelp("x", "no more tips")]

    def press(self, key: str) -> None:
        self.close()
        if key == "x":
            self.app.change("tips", False)
        elif key not in ("enter", "space", "escape"):
            self.app.press(key)


class Readings:
    """Opens what the guide says that a player has yet to read."""

    def __init__(self, app: App, match: MatchInPlay, with_a_greeting: bool) -> None:
        self._app, self._news, started = app, match.news, match.started
        self._guide = Guide(app.seen, started, match.state.teller, lambda: app.settings.tips)
        self._unread: list[Reading] = []
        if with_a_greeting and started.people:
            self._unread.append(Greeting(app, match.state))
        if passages := self._guide.welcome():
            self._unread.append(Welcome(app, started.game, passages, self._guide.welcome_was_read))
        self._may_mention_the_window = False

    def open_next(self) -> None:
        if self._unread:
            self._app.open(self._unread.pop(0))

    def offer_a_tip(self, game: Game) -> None:
        if tip := self._guide.take_tip(game):
            self._app.open(TipBox(self._app, tip))
        self._may_mention_the_window = not tip

    def mention_the_window(self) -> None:
        """Once ever, in place of a tip, and not in a narrow window, which may be a phone's."""
        app, (width, height) = self._app, self._app.size
        is_due, self._may_mention_the_window = self._may_mention_the_window and not self._news.notice, False
        is_small = width >= layout.WIDE and (width < _ROOMY_WIDTH or height < _ROOMY_HEIGHT)
        if is_due and is_small and self._guide.is_wanted and "window" not in app.seen:
            app.seen.add("window")
            self._news.flash("A larger window shows more: bigger cards, and the story beside them.")
