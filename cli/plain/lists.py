"""Numbered lists, and what an answer to one means."""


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
    if (number := number_in(answer)) is not None:
        return labels[number - 1] if 1 <= number <= len(labels) else None
    begun = [label for label in labels if answer and label.lower().startswith(answer.lower())]
    return begun[0] if len(begun) == 1 else None
