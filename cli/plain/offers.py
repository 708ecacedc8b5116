"""The choices of a question, in as few words as a listener needs."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from cli.plain.lists import sentence
from cli.words import Choice
from cli.words.grammar import listed

_SAMPLES = 5
_SHORTEST_FOLDED_RUN = 5


def numbered_lines(choices: list[Choice]) -> Iterator[str]:
    number = 1
    for _, alike in groupby(_without_repeats(choices), key=_likeness):
        run = list(alike)
        if len(run) >= _SHORTEST_FOLDED_RUN:
            yield f"{number} to {number + len(run) - 1}. {_folded(run)}"
        else:
            yield from (f"{n}. {describe(choice)}" for n, choice in enumerate(run, number))
        number += len(run)


def amount_lines(run: list[Choice], others: list[Choice]) -> list[str]:
    first, *rest = _samples(run)
    brief = [replace(choice, detail="") if _odds(choice) else choice for choice in rest]
    return [describe(choice) for choice in (first, *brief, *others)]


def describe(choice: Choice) -> str:
    label = "" if choice.detail.startswith(f"{choice.label}:") else sentence(choice.label)
    return " ".join(part for part in (label, choice.detail, warning(choice)) if part)


def warning(choice: Choice) -> str:
    """The danger, announced as one unless it opens with such a word of its own."""
    is_announced = choice.danger.partition(" ")[0].endswith(":")
    return choice.danger if is_announced or not choice.danger else f"Danger: {choice.danger}"


def _without_repeats(choices: list[Choice]) -> Iterator[Choice]:
    """What a run of choices has in common is said with the first of them only."""
    said = ""
    for choice in choices:
        is_repeat = bool(said) and choice.detail.startswith(said)
        yield replace(choice, detail=choice.detail.removeprefix(said).strip()) if is_repeat else choice
        if not is_repeat:
            shared = (
                other.detail for other in choices if other.detail and choice.detail.startswith(other.detail)
            )
            said = min(shared, key=len, default="")


def _likeness(choice: Choice) -> tuple[str, str, str]:
    """Equal for choices that differ only in a last word, which can be typed in place of a number."""
    opening, _, word = choice.label.rpartition(" ")
    can_be_typed = choice.action.endswith(f" {word}") and not word.isdecimal()
    return opening if can_be_typed else choice.action, choice.detail, choice.danger


def _folded(run: list[Choice]) -> str:
    last_words = listed((choice.label.rpartition(" ")[2] for choice in run), "or")
    return describe(replace(run[0], label=f"{_likeness(run[0])[0]} {last_words}"))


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
