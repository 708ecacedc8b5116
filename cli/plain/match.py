"""A match in plain mode: its questions, the player's answers and commands, and what follows its end."""

from functools import partial

from cli.app.open_table import OpenTable
from cli.app.seen import Guide
from cli.app.table.actions import Action, Confirmation, Order, Passing, Sharing, Told, actions
from cli.app.table.autoplay import Autoplay
from cli.plain.console import QUITTING
from cli.plain.context import Context
from cli.plain.lists import how_to_pick, numbered, place_meant
from cli.plain.match_commands import NO_QUESTION, clocks, reply, sharing_lines
from cli.plain.offers import warning
from cli.plain.page import link_lines, qr_lines
from cli.plain.question import TypedQuestion
from cli.plain.reader import passage_lines, split_command
from cli.plain.table_loop import Leaving, TableLoop
from cli.words.hint import hint_for
from cli.words.table import WATCHING_A_REMATCH
from engine import IllegalAction
from netplay.events import (
    Coached,
    Ended,
    LinkChanged,
    Settled,
    Started,
    Stepped,
    TableEvent,
    TimeUp,
    TurnCame,
    Venue,
)

_BEAT_SECONDS = 0.5
_YES = ("yes", "y")
_LEAVE = "Leave the table"
_IN_THE_LOBBY = (*QUITTING, "help", "link", "qr", "page")
_WHILE_WAITING = (*_IN_THE_LOBBY, "say", "clock", "board", "card", "look", "score", "rules")


class Match(TableLoop):
    """Asks the questions, plays the turns that decide nothing, and carries out what the player types."""

    may_run_on = True

    def __init__(self, context: Context, opened: OpenTable) -> None:
        super().__init__(context, opened)
        self.question: TypedQuestion | None = None
        self._next_steps: dict[str, Action | None] = {}
        """On offer once the match is settled, by their labels. None is to leave."""
        self._link_given: str | None = None
        self._autoplay = Autoplay(context, self.state, self.may_run_on)
        self._guide: Guide | None = None
        self._has_mentioned_run = False

    @property
    def is_asking(self) -> bool:
        return bool(self.question or self._next_steps)

    def can_interrupt(self, line: str) -> bool:
        if action := self._action_for(line):
            return not action.follows_the_end
        return split_command(line)[0] in (_WHILE_WAITING if self.state.started else _IN_THE_LOBBY)

    @property
    def _actions(self) -> list[Action]:
        return actions(self.state, self.table)

    def _action_for(self, line: str) -> Action | None:
        return next((action for action in self._actions if action.word == split_command(line)[0]), None)

    async def attend(self, event: TableEvent) -> None:
        if self.drafts.follow(event, self.state.seat):
            self.console.say("It is kept. Type say, with no words, to send it again.")
        match event:
            case Started():
                self.question, self._next_steps, self._link_given = None, {}, None
                self._autoplay.stop()
                self._welcome(event)
            case Stepped() | TimeUp():
                self.question, self._next_steps = None, {}
            case Ended():
                self.question = None
                self._end_the_welcome()
                if (
                    self.console.live
                    and self.state.is_online
                    and not (event.sealed or self.state.is_abandoned)
                ):
                    await self._offer_next_steps()
            case TurnCame() if self.held is None:
                await self._take_turn(event)
            case Settled():
                await self.conclude()
            case LinkChanged() if self._is_unattended and self.state.is_settled and self.state.rival_is_away:
                raise Leaving
            case Coached(is_last=True):
                raise Leaving

    @property
    def _is_unattended(self) -> bool:
        return self.is_for_a_bot or (self.state.venue is Venue.WATCHING and not self.console.live)

    def _welcome(self, started: Started) -> None:
        """Only for a person, since a script's lines are all meant for the game's questions."""
        if self.state.matches_begun == 1 and not self.is_for_a_bot:
            self.console.say("Type help at any time to hear the commands.")
        if not self.console.live:
            return
        self._guide = Guide(self.context.seen, started, self.state.teller, lambda: self.context.settings.tips)
        if passages := self._guide.welcome():
            self.console.say("", "This game is new to you, so here it is in brief.", *passage_lines(passages))
            self.console.say("", "Press Enter to begin.")
            self.held = []
            self.table.set_reading(True)

    def _end_the_welcome(self) -> None:
        if self._guide and self.held is not None:
            self._guide.welcome_was_read()
            self.table.set_reading(False)
            self.console.say(*self.held)
            self.held = None

    async def _take_turn(self, turn: TurnCame) -> None:
        self._autoplay.consider(turn)
        question, routine = TypedQuestion(turn, self.state.teller), self._autoplay.routine
        # A script has a line for every question, unless it has asked to run on.
        plays_itself = self._autoplay.is_about_to_play and (self.console.live or self._autoplay.is_running)
        if routine and plays_itself and not await self.console.hears_a_line_within(_BEAT_SECONDS):
            self.send(routine)
            return
        self._autoplay.stop()
        await self._clear_spare_lines()
        if tip := self._guide and self._guide.take_tip(turn.game):
            self.console.say("", f"Tip: {tip.text}")
        self.question = question
        self.ask(question)
        if routine and self.console.live and not self._has_mentioned_run:
            self._has_mentioned_run = True
            self.console.say("Or type run, to play on until something is worth deciding. Enter stops it.")
        self.table.start_clock()

    def _run_on(self) -> None:
        if not self._autoplay.is_on:
            self.console.say("Running on is off here. It is the setting Autoplay, and no lesson has it.")
        elif self.question and not self._autoplay.routine:
            self.console.say("This turn is worth deciding. Type again to hear the choices.")
        else:
            self._autoplay.run_on()
            if self.question and self._autoplay.routine:
                self.send(self._autoplay.routine)

    def ask(self, question: TypedQuestion) -> None:
        started, name = self.state.started, self.state.names[question.turn.seat]
        shared_keyboard = started and len(started.people) > 1
        self.console.say("", *([f"{name}, it is your turn."] if shared_keyboard else []), *question.lines())
        if question.turn.clock:
            self.console.say(clocks(self.state))

    async def conclude(self) -> None:
        assert self.state.started
        if self.state.rematch_is_due:
            self.table.rematch()
        elif not self._is_unattended:
            await self._offer_next_steps()
        elif self.is_for_a_bot or self.state.rival_is_away:
            raise Leaving

    async def _offer_next_steps(self) -> None:
        await self._clear_spare_lines()
        offered = [action for action in self._actions if action.is_offered and action.follows_the_end]
        self._next_steps = {_LEAVE: None, **{f"{each.label}: {each.about}": each for each in offered}}
        self._ask_again()

    async def obey(self, line: str) -> None:
        if (command := split_command(line)[0]) in QUITTING:
            raise Leaving
        was_running_on = self._autoplay.is_running
        self._autoplay.stop()
        if self.held is not None:
            self._end_the_welcome()
            self.console.say(*self._reply(line) or ())
            if self.state.turn:
                await self._take_turn(self.state.turn)
        elif line or not was_running_on:
            await self._obey(command, line)

    async def _obey(self, command: str, line: str) -> None:
        match command:
            case _ if action := self._action_for(line):
                await self.take(action)
            case "run" | "r" if not self._next_steps and self.state.started:
                self._run_on()
            case "hint":
                await self.hint()
            case "page" if not self.state.started:
                from cli.app.menus import web_page  # The builder is slow to load.

                await self.context.do(partial(web_page.offer, self.context, self.state.code))
                self.console.say(*link_lines(self.state))
            case "again" if self.is_asking:
                self._ask_again()
            case _ if (lines := self._reply(line)) is not None:
                self.console.say(*lines)
            case _:
                await self._answer(line)

    def _reply(self, line: str) -> list[str] | None:
        """For a line that may be out of turn, so it gives no order."""
        if split_command(line)[0] == "qr":
            return qr_lines(self.state, self._link_given)
        match (action := self._action_for(line)) and action.outcome():
            case Told(text):
                return [text]
            case Sharing() as shared:
                self._link_given = shared.link
                return sharing_lines(shared)
        return reply(line, self.state, self.drafts, self.question, self._actions)

    async def take(self, action: Action) -> None:
        match outcome := action.outcome():
            case Told() | Sharing():
                self.console.say(*self._reply(action.word) or ())
            case Passing():
                self.console.say(outcome.pass_on(self.context.machine))
            case Order(give):
                if action.follows_the_end:
                    self._next_steps = {}
                if action.word == "takeback" and not self.state.is_online:
                    self.question = None  # It is asked again, so a pipe's next line waits for that.
                give()
            case Confirmation(caution=caution, order=order):
                if await self._is_confirmed(f"{caution} Quitting would keep it for later."):
                    self.question = None
                    order.give()
            case _:
                await self.context.open(outcome)
                self._ask_again()

    def _ask_again(self) -> None:
        if self.question:
            self.ask(self.question)
        elif self._next_steps:
            note = f" {WATCHING_A_REMATCH}" if self.state.seat is None else ""
            self.console.say("", f"What next?{note}", *numbered([*self._next_steps]))

    async def _take_next_step(self, line: str) -> None:
        labels = [*self._next_steps]
        if (place := place_meant(line, labels)) is None:
            self.console.say(how_to_pick(labels))
        elif action := self._next_steps[labels[place]]:
            await self.take(action)
        else:
            raise Leaving

    async def act(self, question: TypedQuestion, action: str) -> None:
        danger = warning(question.choice(action))
        if not danger or await self._is_confirmed(danger, question):
            self.send(action)

    def send(self, action: str) -> None:
        self.question = None
        self.console.say("")
        self.table.act(action)

    async def hint(self) -> None:
        started, question = self.state.started, self.question
        if not (started and started.against_computer):
            self.console.say("There are hints only in games against the computer.")
        elif not question:
            self.console.say("Ask for a hint when it is your turn.")
        else:
            self.table.note_hint()
            given = await hint_for(question.turn.game, self.state.teller)
            self.console.say(f"Hint: {given.reason} Type {question.shortest_answer(given.action)}.")

    async def _answer(self, line: str) -> None:
        if self._next_steps:
            await self._take_next_step(line)
        elif question := self.question:
            try:
                await self.act(question, question.action_for(line))
            except IllegalAction as refusal:
                self.console.say(f"{refusal} {self._how_to_chat}Type help for more.")
        else:
            self.console.say(f"{NO_QUESTION} {self._how_to_chat}Type help for what you can do.")

    @property
    def _how_to_chat(self) -> str:
        return "To chat, begin with the word say. " if self.state.is_online else ""

    async def _is_confirmed(self, caution: str, question: TypedQuestion | None = None) -> bool:
        """A script means what it says. For a person, the question must still stand once they have agreed."""
        if not self.console.live:
            return True
        await self._clear_spare_lines()
        self.console.say(f"{caution} Type yes to go ahead, or no to think again.")
        if (await self.next_line()).lower() not in _YES:
            self.console.say(
                "Nothing was played." + (" Type again to hear the choices." if self.question else "")
            )
            return False
        return not self.state.ended and question in (None, self.question)

    async def _clear_spare_lines(self) -> None:
        """Chat, quit and the like are still heard, but nothing typed ahead can answer."""
        for line in await self.console.spare_lines():
            if line.lower() in QUITTING:
                raise Leaving
            self.console.say(*self._reply(line) or ())
