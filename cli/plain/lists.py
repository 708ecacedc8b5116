"""Numbered lists, and what an answer to one means."""

import re


def numbered(labels: list[str]) -> list[str]:
    return [f"{number}. {sentence(label)}" for number, label in enumerate(labels, 1)]


def how_to_pick(labels: list[str]) -> str:
    return f"Type a number from 1 to {len(labels)}, or type again to hear the choices."


def sentence(text: str) -> str:
    """Ends in a stop, so that a screen reader pauses."""
    return text if text.endswith((".", "!", "?")) else f"{text}."


def number_in(text: str) -> int | None:
    digits = text.removesuffix(".")
    return int(digits) if digits.isdecimal() and len(digits) < 10 else None


def label_meant(answer: str, labels: list[str]) -> str | None:
    """By its number, its beginning, or a word that only it has."""
    if (number := number_in(answer)) is not None:
        return labels[number - 1] if 1 <= number <= len(labels) else None
    wanted = answer.lower()
    begun = [label for label in labels if wanted and label.lower().startswith(wanted)]
    fitting = begun or [label for label in labels if wanted in re.findall(r"\w+", label.lower())]
    return fitting[0] if len(fitting) == 1 else None
