import pytest


@pytest.fixture(autouse=True)
def in_an_ordinary_terminal(monkeypatch):
    """The screens adapt to these, and the snapshots must not."""
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("COLORFGBG", raising=False)
