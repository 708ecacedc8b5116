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


def place_meant(answer: str, labels: list[str]) -> int | None:
    """Which label, by its number, its beginning, or a word that only it has."""
    if (number := number_in(answer)) is not None:
        return number - 1 if 1 <= number <= len(labels) else None
    wanted, lowered = answer.lower(), [label.lower() for label in labels]
    begun = [n for n, label in enumerate(lowered) if wanted and label.startswith(wanted)]
    fitting = begun or [n for n, label in enumerate(lowered) if wanted in re.findall(r"\w+", label)]
    return fitting[0] if len(fitting) == 1 else None
