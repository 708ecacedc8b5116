"""Practice: positions in which I went wrong, or else the easy bot did, one after another at one table."""

import asyncio
from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial
from itertools import count, islice
from random import Random
from typing import NamedTuple

import engine
from cli.app.notebook import SOLVED, Notebook, Slip, my_matches, part_of, steps_of
from cli.app.prompts import Job, Sitting
from cli.requests import PlayRequest
from cli.words import shown_names, teller_for
from cli.words.judgement import edge_phrase, estimated, quoted
from engine import CHANCE, Game, bots
from engine.bots.senses import sense_of
from engine.review.mistakes import Mistake, find_mistake
from netplay.driver import Driver
from netplay.events import Coached, Started, TableEvent, TurnCame, Venue
from netplay.storage.private import ResumeOptions
from netplay.storage.store import Store
from netplay.table import Table
from netplay.thinking import Progress, think

A_SITTING = 5
_MOST_NEW_STUDIES = 5
_MARGINS_TO_BE_SURE = 1.5
_BOTS, _GAMES, _VARIETY = "bots/", ("race", "labyrinth"), 0.7


class Puzzle(NamedTuple):
    name: str
    game: Game
    names: tuple[str, ...]
    slip: Slip
    origin: str


def practice(my_name: str) -> Job:
    return Job("Practice", "Looking for mistakes to learn from", partial(_set_the_table, my_name or "Player"))


async def _set_the_table(my_name: str, progress: Progress) -> Sitting:
    book = Notebook.load()
    return Sitting(PlayRequest(), PuzzleTable(await choose(book, my_name, date.today(), progress), book))


async def choose(book: Notebook, my_name: str, today: date, progress: Progress) -> list[Puzzle]:
    """Those that I missed on an earlier day come first, and then new ones of my own."""

    def is_due(name: str) -> bool:
        return book.due.get(name, "") <= str(today)

    found, studies = list[Puzzle](), len(book.slips) + _MOST_NEW_STUDIES
    for match in my_matches():
        name = match.match_id[:12].hex()
        if name in book.slips or (len(found) < A_SITTING and len(book.slips) < studies):
            slips = await book.study(match, part_of(progress, min(len(found), A_SITTING - 1), A_SITTING))
            due = {slip.step: slip for slip in slips if is_due(f"{name}/{slip.step}")}
            if due and (len(found) < A_SITTING or any(f"{name}/{step}" in book.due for step in due)):
                origin, names = f"your match of {match.date:%Y-%m-%d}", shown_names(match.names)
                steps = (
                    step for step in steps_of(match) if step.n in due and is_sure(step.before, due[step.n])
                )
                found += [
                    Puzzle(f"{name}/{step.n}", step.before, names, due[step.n], origin) for step in steps
                ]
    missed = [name for name in book.due if name.startswith(_BOTS) and is_due(name)][:A_SITTING]
    new = (name for seed in count() if (name := f"{_BOTS}{seed}") not in book.due)
    for name in [*missed, *islice(new, max(0, A_SITTING - len(found) - len(missed)))]:
        progress(min(len(found), A_SITTING), A_SITTING)
        game, slip = await think(bots_mistake, name)
        names = tuple(my_name if seat == game.actor else "Easy Bot" for seat in range(game.seats))
        found.append(Puzzle(name, game, names, slip, "a game of the easy bot's"))
    return sorted(found, key=lambda each: each.name not in book.due)[:A_SITTING]


def is_sure(game: Game, slip: Slip) -> bool:
    return slip.cost >= _MARGINS_TO_BE_SURE * sense_of(game).margin


def bots_mistake(name: str) -> tuple[Game, Slip]:
    """A sure one, in games that follow from the name. Its favourite is to pay too soon, so most skip that."""
    dice, game_name = Random(name), _GAMES[sum(name.encode()) % len(_GAMES)]
    skips_paying = dice.random() < _VARIETY
    while True:
        game = engine.new(game_name)
        while not game.result:
            action = dice.choice(game.legal()) if game.actor == CHANCE else bots.choose(game, "easy", dice)
            is_odd = game.actor != CHANCE and action != bots.choose(game, "normal", dice)
            is_dull = skips_paying and action.startswith("pay")
            found = find_mistake(game, action) if is_odd and not is_dull else None
            if found and is_sure(game, slip := Slip(0, found.cost, action, found.better)):
                return game, slip
            game.apply(action)


class PuzzleTable(Table):
    """Each question is put twice: with its answer hidden, and then with the reason, to go on."""

    def __init__(self, puzzles: Sequence[Puzzle], book: Notebook) -> None:
        super().__init__(Driver(lambda session: None, Store(ResumeOptions())))
        self._puzzles, self._book = puzzles, book
        self._at = self._solved = 0
        self._is_answered = False
        self._put()

    def act(self, action: str) -> None:
        if not self._turn or action not in self._turn.legal:
            super().act(action)
        elif not self._is_answered:
            self._turn, self._thinking = None, asyncio.create_task(self._judge(action))
        else:
            self._turn, self._at, self._is_answered = None, self._at + 1, False
            self._put()

    def _put(self) -> None:
        if self._at == len(self._puzzles):
            later = " Those that you missed come back another day." if self._solved < self._at else ""
            self._show(Coached(f"You solved {self._solved} of {self._at}.{later}", is_last=True))
            return
        name, game, names, _, origin = self._puzzles[self._at]
        seat = game.actor or 0
        question = f"Puzzle {self._at + 1} of {len(self._puzzles)}, from {origin}. What is best here?"
        self._show(Started(Venue.PUZZLE, game, names, seat, (seat,)), Coached(question))
        self._ask(Random(name).choice(game.legal()))

    async def _judge(self, action: str) -> None:
        name, game, names, slip, _ = self._puzzles[self._at]
        mine = await think(find_mistake, game, action)
        mistake = mine or await think(find_mistake, game, slip.played)
        self._is_answered, self._solved = True, self._solved + (not mine)
        self._book.due[name] = str(date.today() + timedelta(1)) if mine else SOLVED
        self._book.save()
        better = mistake.better if mistake else slip.better
        verdict = "Not this time." if mine else "Right." if action == better else "That is sound too."
        worse = ("You chose", action) if mine else ("The mistake was", slip.played)
        reason = _reason(game, names, mistake, *worse) if mistake else ""
        self._show(Coached(f"{verdict} Play the best move to go on. {reason}".rstrip()))
        self._ask(better)

    def _ask(self, selected: str) -> None:
        game = self._puzzles[self._at].game
        self._show(
            TurnCame(1 + self._is_answered, game.actor or 0, tuple(game.legal()), game, selected=selected)
        )

    def _show(self, *events: TableEvent) -> None:
        for event in events:
            self._driver.events.put_nowait(event)


def _reason(game: Game, names: Sequence[str], mistake: Mistake, whose: str, worse: str) -> str:
    teller = teller_for(game, names)
    why = f", and should {edge_phrase(mistake.edge)}" if mistake.edge else ""
    better, chance = quoted(teller, game, mistake.better), estimated(mistake.chance_if_better)
    best = f"Best is {better}, with {chance} to win the game"
    return f"{best}{why}. {whose} {quoted(teller, game, worse)}, with {estimated(mistake.chance_as_played)}. "
