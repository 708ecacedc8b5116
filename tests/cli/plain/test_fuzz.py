"""Random lines at every kind of question. FUZZ_GAMES=200 makes it a long run."""

import os
import random

import pytest

from tests.cli.plain.users import piped

SEEDS = range(int(os.environ.get("FUZZ_GAMES", "4")))
NONSENSE = [
    *(
        "",
        " ",
        ".",
        "-1",
        "1.5",
        "²",
        "٣",
        "9" * 5000,
        "0x1",
        "\x1b[2J",
        "\0",
        "李雷",
        "İ",
        "{0}",
        "%s",
        "~nobody",
    ),
    *("go", "pay", "raid", "fight", "eat", "draft", "cast", "say", "about", "card", "look", "jump", "dragon"),
    *("a1", "c3", "f6", "flee", "search", "pass", "leave", "stay", "push", "starter", "yes", "0", "7", "40"),
    *("help", "again", "board", "score", "link", "ticket", "rematch", "next", "back", "start", "end"),
]
GAMES = [
    {"game": "race", "rival": "random"},
    {"game": "race", "rival": "human"},
    {"game": "duel", "rival": "random"},
    {"game": "labyrinth", "difficulty": "easy"},
]


def lines(rng, count, answers):
    for _ in range(count):
        is_nonsense = rng.random() < 0.6
        yield " ".join(rng.choices(NONSENSE, k=rng.randint(1, 2))) if is_nonsense else rng.choice(answers)


def is_clean(told):
    return all(line.isprintable() for line in told.splitlines())


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    """A line that answers a question about a file names one here."""
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("seed", SEEDS)
async def test_no_line_breaks_a_match_or_its_replay(seed):
    rng = random.Random(seed)
    script = [*lines(rng, rng.choice([10, 300]), ["1", "2", "3", "6"]), "resign", "help", "board", "score"]
    played = await piped(without_reviews(script), command="play", seed=seed, **GAMES[seed % len(GAMES)])
    replayed = await piped(lines(rng, 60, ["", "fight", "all"]), command="replay")
    assert is_clean(played + replayed)
    assert "Verified" in replayed


def without_reviews(script):
    """A review takes seconds, and has tests of its own."""
    return (line for line in script if line.strip() != "4")


@pytest.mark.parametrize("seed", SEEDS)
async def test_no_line_derails_a_lesson(seed):
    answers = ["1", "2", "3", "hint", "0", "10", "13", "30", "b1", "d4", "d3", "flee"]
    told = await piped(
        lines(random.Random(seed), 500, answers), command="learn", game=GAMES[-(seed % 2)]["game"]
    )
    assert is_clean(told)
    assert "Coach:" in told


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("menu", ["replays", "rules", "settings", "two at", "play the"])
async def test_no_line_breaks_a_menu(menu, seed):
    rng = random.Random(seed)
    for choice in "123":
        told = await piped([menu, choice, *rng.choices(NONSENSE[:16], k=3)])
        assert is_clean(told)
        assert "Main menu." in told
