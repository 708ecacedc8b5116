"""A log, read out step by step. With no input it is simply read through."""

from cli.app.launch import chosen_log
from cli.app.menus.logs import log_options, play_on
from cli.plain.console import QUITTING
from cli.plain.context import Context
from cli.plain.lists import number_in
from cli.plain.lobby import billing
from cli.plain.reader import READING_HELP, read_out, split_command
from cli.requests import ReplayRequest
from cli.words import ending, fights, story, teller_for
from cli.words.listing import verdict
from engine import Game
from netplay.replay import Replay, load

_MOVING_HELP = (
    "next, or just Enter: hear the next step.",
    "back: hear the step before.",
    "jump NUMBER, or just the number: go to that step. The words start and end go to either end.",
    "fight: go to the next fight.",
    "all: hear all the rest.",
)
_LEAVING_HELP = (
    "play: play on from here, against the computer.",
    "review: hear where the match was won and lost.",
    "share: write a page that replays the match, to send to anyone.",
    "verify, export: check every signature, roll and rule, or get the whole story.",
    "quit: leave the replay.",
)


async def run_replay(context: Context, request: ReplayRequest) -> int:
    replay = load(chosen_log(request))
    await ReplayReader(context, replay).converse()
    return 1 if replay.fault else 0


class ReplayReader:
    def __init__(self, context: Context, replay: Replay) -> None:
        self._context, self._replay = context, replay
        self._say = context.console.say
        self._teller = teller_for(replay.started.game, replay.started.names)
        assert replay.started.log
        self._options = {each.label.lower(): each for each in log_options(context, replay.started.log)}
        self._at, self._last = 0, len(replay.steps) - 1

    async def converse(self) -> None:
        self._introduce()
        try:
            while await self._obey(*split_command(await self._context.console.read())):
                pass
        except EOFError:
            if not self._context.console.live:
                self._read_through()

    @property
    def _game(self) -> Game:
        return self._replay.steps[self._at].after if self._replay.steps else self._replay.started.game

    def _introduce(self) -> None:
        title = billing(self._game.name, self._teller.names)
        self._say("", f"Replay of {title}, played on {self._replay.date:%d %B %Y}.", verdict(self._replay))
        self._say("Press Enter for each step, or type help.")
        if self._replay.steps:
            self._go_to(0)

    async def _obey(self, command: str, rest: str) -> bool:
        """Whether the replay goes on."""
        match command:
            case _ if command in QUITTING:
                return False
            case "help" | "?":
                self._say(*_MOVING_HELP, *READING_HELP, *_LEAVING_HELP)
            case "play":
                await self._context.open(play_on(self._game, self._teller.names))
                self._say("", f"You are in the replay, at step {self._at}.")
            case _ if command in self._options:
                await self._context.do(self._options[command].act)
                self._say("", f"You are in the replay, at step {self._at}.")
            case _ if (lines := read_out(command, rest, self._teller, self._game)) is not None:
                self._say(*lines)
            case _:
                self._move(command, rest)
        return True

    def _move(self, command: str, rest: str) -> None:
        match command, rest.lower():
            case ("fight" | "f", _) | ("next", "fight"):
                self._go_to_next_fight()
            case "" | "next" | "n" | "step", _:
                self._go_to(self._at + 1)
            case "back" | "b", _:
                self._go_to(self._at - 1)
            case "start", _:
                self._go_to(0)
            case "end", _:
                self._go_to(self._last)
            case "all", _:
                self._read_through()
            case _ if (number := number_in(rest if command == "jump" else command)) is not None:
                self._go_to(number)
            case _:
                self._say("Press Enter for the next step, or type a step's number, help or quit.")

    def _go_to(self, number: int) -> None:
        if not 0 <= number <= self._last:
            self._say(
                f"The steps run from 0 to {max(self._last, 0)}, and this is {self._at}. Type quit to leave."
            )
            return
        self._at = number
        self._say("", f"Step {number} of {self._last}.", *story(self._teller, self._replay.steps[number]))
        if number == self._last:
            ended = self._replay.ended
            self._say(
                *ending(self._teller, self._game, ended.result, sealed=ended.sealed)
                if ended
                else ["The log ends here."]
            )

    def _go_to_next_fight(self) -> None:
        if later := fights(self._teller, self._replay.steps[self._at + 1 :]):
            self._go_to(later[0])
        else:
            self._say("There are no more fights.")

    def _read_through(self) -> None:
        for number in range(self._at + 1, self._last + 1):
            self._go_to(number)
