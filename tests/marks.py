import pytest


def slow(*arguments):
    """One case of a costly test, which waits for `--all`: `parametrize("game", ["duel", slow("race")])`."""
    return pytest.param(*arguments, marks=pytest.mark.slow)
