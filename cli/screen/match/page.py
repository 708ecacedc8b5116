"""A match in play: a game's board, and round it the turn, the link, the story and the keys."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Any

from cli.screen.board import View, board_for
from cli.screen.canvas import Canvas, Region
from cli.screen.layout import Frame, frame
from cli.screen.legend import KeyHelp, Symbol
from cli.screen.match import asides, surround
from cli.screen.match.chat import ChatLine
from cli.screen.match.greeting import Greeting
from cli.screen.match.guard import CONFIRMING_KEYS, SpareKeyGuard
from cli.screen.match.offers import Offers
from cli.screen.match.playback import Playback
from cli.screen.match.sitting import Seated, Sitting
from cli.screen.page import FRAME_SECONDS
from cli.screen.text import Text
from cli.sound import Cue
from cli.words import TITLES, story, teller_for
from engine import Result
from netplay.events import (
    Chatted,
    Ended,
    MoveSent,
    RematchAsked,
    Started,
    Stepped,
    TableEvent,
    TurnCame,
    Venue,
    Warned,
)

_A_WAIT = 2.0
"""After so many seconds without a key, my turn is worth a sound."""
_LONGEST_TUMBLE = 4.0
_STEPS_BEHIND_AT_EASE = 3


class MatchPage(Seated):
    def __init__(self, sitting: Sitting, started: Started) -> None:
        super().__init__(sitting)
        self.started = started
        self.board = board_for(started.game, teller_for(started.game, started.names))
        self.names = self.board.teller.names
        self.playback = Playback(self.app, self.board, started.game, started.people)
        self.turn: TurnCame | None = None
        self.offers: Offers | None = None
        """Set once the end has been shown."""
        self.has_ended = False
        self.notice: Text = ""
        self.is_rematch_asked = False
        self._sending: str | None = None
        self._last_input = self._sent = self.app.clock()
        self._hinting: asyncio.Task[None] | None = None
        self.guard = SpareKeyGuard(self.app.clock)
        self.app.adopt(self.board.looks)

    @property
    def is_online(self) -> bool:
        return self.started.venue is Venue.ONLINE

    @property
    def may_hint(self) -> bool:
        is_thinking = self._hinting and not self._hinting.done()
        return bool(self.turn and self.started.against_computer and not is_thinking)

    @property
    def me(self) -> int | None:
        """None when the table is not seen from one side."""
        return self.started.seat if len(self.started.people) == 1 else None

    @property
    def view(self) -> View[Any]:
        playback = self.playback
        return View(
            playback.game,
            self.names,
            self.started.seat,
            self.started.people,
            turn=self.turn,
            beat=playback.beat,
            progress=playback.progress,
            waiting=playback.is_waiting,
            # A bot may move while earlier steps are still being shown, on which its move makes no sense.
            sending=None if playback.is_busy else self._sending,
            clock=self.app.clock() if self.app.pace and self.still_for() else 0.0,
            result=playback.result,
        )

    # What the table says

    def receive(self, event: TableEvent) -> None:
        match event:
            case Started():
                self._welcome()
            case Stepped():
                self._take_step(event)
            case TurnCame():
                self._sending = None
                self.playback.then(partial(self.ask, event))
            case MoveSent():
                self._sending, self._sent = event.action, self.app.clock()
            case Ended():
                self._take_ending(event.result)
            case Chatted():
                said = self.playback.story.quote(self.names[event.seat], event.text)
                if event.seat != self.started.seat:
                    self.notice = said
            case RematchAsked():
                self.is_rematch_asked = True
                asking = [f"{self.names[event.seat]} asks for a rematch."]
                self.playback.then(partial(self.playback.story.tell, asking, "key"))
            case Warned():
                self.warn(event.message)

    def warn(self, message: str) -> None:
        self.notice = [(message, "warning")]
        self.playback.story.tell([message], "warning")

    def _welcome(self) -> None:
        if self.app.complaint:
            self.warn(self.app.complaint)
            self.app.complaint = None
        if self.is_online and self.sitting.options.command in ("host", "join") and not self.sitting.has_met:
            self.app.open(Greeting(self.app, self.started, self.names))
        self.sitting.has_met = True

    def _take_step(self, step: Stepped) -> None:
        self.turn = self._sending = None
        if self.is_online and step.seat not in (None, *self.started.people):
            self.playback.release()
        if step.catching_up:
            self.playback.add_past_step(step, story(self.board.teller, step))
        else:
            self.playback.add_step(step)

    def _take_ending(self, result: Result) -> None:
        self.has_ended = True
        self.playback.then(self._forget_the_question)
        self.playback.add_ending(result)
        self.playback.then(partial(self.finish, result))

    def _forget_the_question(self) -> None:
        self.turn = self._sending = None

    def ask(self, turn: TurnCame) -> None:
        self.turn = turn
        self.board.begin_turn(self.view)
        self.guard.new_question()
        if self.app.clock() - self._last_input > _A_WAIT and len(self.names) > len(self.started.people):
            self.app.sound(Cue.MY_TURN)

    def finish(self, result: Result) -> None:
        self.offers = self.make_offers()
        self.guard.new_question()
        is_a_loss = result.winner is None or self.me not in (None, result.winner)
        self.app.sound(Cue.LOSS if is_a_loss else Cue.WIN)

    def make_offers(self) -> Offers:
        return Offers(asides.after_the_match(self))

    def tick(self) -> None:
        if self.started.venue in (Venue.ONLINE, Venue.WATCHING):
            self.playback.haste = max(1, self.playback.steps_behind / _STEPS_BEHIND_AT_EASE)
        if not self._is_held:
            self.playback.tick()

    @property
    def _is_held(self) -> bool:
        return isinstance(self.app.pages[-1], Greeting)

    def still_for(self) -> float | None:
        if self._sending and self.app.pace and self.app.clock() - self._sent < _LONGEST_TUMBLE:
            return FRAME_SECONDS
        return None if self._is_held else self.playback.still_for()

    # What the player does

    def press(self, key: str) -> None:
        self.tick()
        self._last_input = self.app.clock()
        if key in ("escape", "q"):
            self._escape(key)
        elif key == "t" and self.is_online:
            self.app.open(ChatLine(self.app, self.sitting.table.say))
        elif self._reaches_the_table(key):
            self.answer(key)

    def click(self, canvas: Canvas, x: int, y: int) -> None:
        self._last_input = self.app.clock()
        if not any(rect.holds(x, y) for rect in canvas.places["table"]):
            self.play(canvas.click(x, y))
        elif self._reaches_the_table("click"):
            self.notice = ""
            self.play(canvas.click(x, y))

    def scroll(self, by: int) -> None:
        if by < 0:
            asides.show_story(self.app, self.playback.story)

    def _escape(self, key: str) -> None:
        if key == "escape" and self.notice:
            self.notice = ""
        elif key == "q" and self.offers:
            self.close()
        elif key == "q" or not self.board.back():
            asides.open_match_menu(self)

    def _reaches_the_table(self, key: str) -> bool:
        """While a step is played out, a key skips ahead. One that only selects then does its work too."""
        was_busy, is_confirming = self.playback.is_busy, key in CONFIRMING_KEYS
        if self.playback.is_waiting and is_confirming:
            self.playback.throw()
        else:
            self.playback.skip()
        return not self.guard.is_spare(key) and not (was_busy and is_confirming)

    def answer(self, key: str) -> None:
        self.notice = ""
        if self.offers and self.offers.press(key):
            return
        if key != "h":
            self.play(self.board.press(key, self.view))
        elif self.turn and self.may_hint:
            self.notice = [("Thinking...", "muted")]
            self._hinting = self.app.spawn(self._hint(self.turn))

    def play(self, action: str | None) -> None:
        if self.offers:
            self.offers.take(action)
        elif action and self.turn:
            self.turn = None
            self.sitting.table.act(action)

    async def _hint(self, turn: TurnCame) -> None:
        from cli.words.hint import hint

        advice = await asyncio.to_thread(hint, turn.game.copy(), self.board.teller)
        if self.turn is turn:
            self.board.select(advice.action, self.view)
            self.notice = [("Hint: ", "spotlight"), advice.reason]

    def closed(self) -> None:
        if self._hinting:
            self._hinting.cancel()
        super().closed()

    # What the player sees

    @property
    def title(self) -> str:
        is_mine = self.turn or self.playback.is_waiting
        return "Your turn" if is_mine else TITLES[self.started.game.name]

    def draw(self, window: Region) -> None:
        parts = frame(window)
        parts.board.mark("table")
        self.board.draw(parts.board, self.view)
        surround.draw_top_row(self, parts.header)
        self.draw_story(parts)
        self.draw_footer(parts.footer, "menu")
        if self.offers:
            self.offers.draw(parts.footer.part(1, 0, parts.footer.width - 20))
        if self.notice:
            surround.draw_notice(self.notice, window, parts.news)

    def draw_story(self, parts: Frame) -> None:
        surround.draw_story(self.app, self.playback.story, parts)

    def keys(self) -> Sequence[KeyHelp]:
        return () if self.offers else surround.keys_now(self)

    def all_keys(self) -> Sequence[KeyHelp]:
        return surround.all_keys(self)

    def legend(self) -> Sequence[Symbol]:
        return self.board.legend()
