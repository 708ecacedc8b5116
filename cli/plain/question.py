"""One decision of the game: how it is put, and what a typed line means in answer."""

from typing import Any

from cli.plain.console import number_in, sentence
from cli.words import Choice, Teller
from engine import IllegalAction
from netplay.events import TurnCame

_LONGEST_LIST_OF_AMOUNTS = 6
_SAMPLES = 5


class Question:
    """A bare number has one meaning at a time: an amount if one is asked for, and else a choice's number."""

    def __init__(self, turn: TurnCame, teller: Teller[Any]) -> None:
        self.turn = turn
        self._teller = teller
        self._amounts = _amounts(turn.legal)
        others = (action for action in turn.legal if action not in self._amounts.values())
        # Spells come last, so that the usual choices keep their numbers from turn to turn.
        self._listed = sorted(others, key=lambda action: action.startswith("cast "))

    def lines(self) -> list[str]:
        offers = self._amount_lines() if self._amounts else self._numbered_lines()
        return [self._teller.question(self.turn.game), *offers]

    def choice(self, action: str) -> Choice:
        return self._teller.choice(self.turn.game, action)

    def shortest_answer(self, action: str) -> str:
        numbers = {meant: number for number, meant in self._by_number().items()}
        return str(numbers.get(action, action))

    def action_for(self, line: str) -> str:
        """Raises IllegalAction, with the reason, if the line names nothing that can be done."""
        words = " ".join(line.lower().split())
        if (number := number_in(words)) is not None and number in self._by_number():
            return self._by_number()[number]
        if number is None and (action := self._named_by(words)):
            return action
        if number is None and words:
            self.turn.game.copy().apply(words)
        raise IllegalAction(self._how_to_answer())

    def _by_number(self) -> dict[int, str]:
        return self._amounts or dict(enumerate(self._listed, 1))

    def _named_by(self, words: str) -> str | None:
        """The action that the words spell out, or that alone ends in them: "b2" will do for "go b2"."""
        if words in self.turn.legal:
            return words
        ending = f" {words}" if words else ""
        fitting = [action for action in self.turn.legal if action.endswith(ending)]
        return fitting[0] if len(fitting) == 1 else None

    def _how_to_answer(self) -> str:
        if self._amounts:
            words = "".join(f", or type {action}" for action in self._listed)
            return f"Type an amount from {min(self._amounts)} to {max(self._amounts)}{words}."
        if len(self._listed) == 1:
            return "Type 1, or just press Enter."
        return f"Type a number from 1 to {len(self._listed)}."

    def _numbered_lines(self) -> list[str]:
        choices = [self.choice(action) for action in self._listed]
        details_before = ["", *(choice.detail for choice in choices)]
        return [
            f"{number}. {describe(choice, with_detail=choice.detail != before)}"
            for number, (choice, before) in enumerate(zip(choices, details_before, strict=False), 1)
        ]

    def _amount_lines(self) -> list[str]:
        first, *rest = _samples([self.choice(action) for action in self._amounts.values()])
        return [
            describe(first),
            *(describe(choice, with_detail=not _odds(choice)) for choice in rest),
            *(describe(self.choice(action)) for action in self._listed),
            self._how_to_answer(),
        ]


def describe(choice: Choice, *, with_detail: bool = True) -> str:
    detail = choice.detail if with_detail else ""
    label = "" if detail.startswith(f"{choice.label}:") else sentence(choice.label)
    return " ".join(part for part in (label, detail, warning(choice)) if part)


def warning(choice: Choice) -> str:
    """The danger, announced as one unless it opens with such a word of its own."""
    is_announced = choice.danger.partition(" ")[0].endswith(":")
    return choice.danger if is_announced or not choice.danger else f"Danger: {choice.danger}"


def _amounts(legal: tuple[str, ...]) -> dict[int, str]:
    """Actions such as "fight 0" to "fight 40", unless they make a short list that numbers itself."""
    amounts = {n: action for action in legal if (n := number_in(action.partition(" ")[2])) is not None}
    numbers_itself = list(amounts) == list(range(1, len(amounts) + 1))
    if len(amounts) < 2 or (numbers_itself and len(amounts) <= _LONGEST_LIST_OF_AMOUNTS):
        return {}
    return amounts


def _odds(choice: Choice) -> str:
    return choice.label.partition(":")[2]


def _samples(run: list[Choice]) -> list[Choice]:
    """A few, evenly spread up to the least amount that buys the best odds; and where danger begins."""
    best = _odds(run[-1])
    last = next(n for n, choice in enumerate(run) if _odds(choice) == best) if best else len(run) - 1
    count = _SAMPLES if best else 2
    spread = {round(last * sample / (count - 1)) for sample in range(count)}
    first_danger = next((n for n, choice in enumerate(run) if choice.danger), 0)
    return [run[n] for n in sorted({*spread, first_danger})]
