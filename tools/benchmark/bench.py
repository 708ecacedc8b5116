"""What all the measures share: a scratch folder, the program, and how figures are reported."""

import statistics
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

SCRATCH = Path(__file__).parents[2] / ".benchmarks"
"""On the checkout's own disk, since a temporary folder may be in memory, where fsync is free."""

DEEPDRAFT = str(Path(sys.executable).with_name("deepdraft"))


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def compare(
    measure: str,
    unit: str,
    pairs: Sequence[tuple[float, float]],
    goal: float | None,
    *,
    at_least: bool = False,
) -> None:
    """Each pair is ours and the peer's, taken one after the other."""
    ratios = [ours / theirs for ours, theirs in pairs]
    ours, theirs = (statistics.median(side) for side in zip(*pairs, strict=True))
    ratio = statistics.median(ratios)
    judged = "" if goal is None else verdict(ratio, goal, at_least=at_least)
    figures = f"{_rounded(ours)} / {_rounded(theirs)} {unit}"
    print(
        f"{measure:<46} {figures:<26} {ratio:5.2f} ({min(ratios):.2f} to {max(ratios):.2f})  {judged}",
        flush=True,
    )


def verdict(figure: float, goal: float, *, at_least: bool = False) -> str:
    met = figure >= goal if at_least else figure <= goal
    return f"goal {'>=' if at_least else '<='} {goal:g}: {'met' if met else 'MISSED'}"


def _rounded(figure: float) -> str:
    return f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"
