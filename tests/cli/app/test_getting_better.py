import shutil
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from cli.app import daily, puzzles, stats
from cli.app.notebook import SOLVED, Notebook, Slip
from cli.words.slips import kind_of
from engine import Result
from netplay.events import Coached, TurnCame
from netplay.replay import load, verify
from netplay.storage import matches
from netplay.trouble import Trouble

SAMPLES = Path(__file__).parents[2] / "netplay" / "samples"


def quietly(done, total):
    assert 0 <= done <= total


async def sit(table, answers):
    """Gives all that the coach says."""
    said, answers = [], iter(answers)
    async with table:
        async for event in table:
            if isinstance(event, TurnCame):
                table.act(next(answers) if event.n == 1 else event.selected)
            elif isinstance(event, Coached):
                said.append(event.text)
                if event.is_last:
                    break
    return said


@pytest.mark.slow
async def test_a_new_player_gets_five_from_bots_and_the_one_that_they_miss_comes_back_another_day():
    five = await puzzles.choose(Notebook.load(), "Ada", date.today(), quietly)
    answers = [five[0].slip.played, *(each.slip.better for each in five[1:])]
    said = await sit(puzzles.PuzzleTable(five, Notebook.load()), answers)
    assert [text.split(".")[0] for text in said[1::2]] == ["Not this time", *["Right"] * 4]
    assert all("Best is" in text for text in said[1::2])
    assert said[-1].startswith("You solved 4 of 5.")
    for days, again in ((0, []), (1, [five[0].name])):
        later = await puzzles.choose(Notebook.load(), "Ada", date.today() + timedelta(days), quietly)
        assert [each.name for each in later if each.name in {old.name for old in five}] == again


@pytest.mark.slow
async def test_my_own_mistakes_come_first_and_make_my_plot(home):
    (home / "matches").mkdir()
    matches.remember(Path(shutil.copy(SAMPLES / "rules-2" / "evening.ddlog", home / "matches")), 0)
    first = (await puzzles.choose(Notebook.load(), "Ada", date.today(), quietly))[0]
    step = load(SAMPLES / "rules-2" / "evening.ddlog").steps[first.slip.step]
    assert (first.game.state(), first.slip.played, step.seat) == (step.before.state(), step.action, 0)
    lines = stats.lines(await stats.studied(quietly))
    assert any("  ####" in line for line in lines)
    assert "Your commonest mistake" in lines


def test_the_samples_open():
    book = Notebook()
    book.take((SAMPLES / "practice-1" / "practice.json").read_bytes())
    assert book.slips == {"0123456789abcdef01234567": [Slip(12, 0.0815, "grab", "stay")]}
    assert book.due == {"0123456789abcdef01234567/12": "2027-01-01", "bots/0": SOLVED}
    evening, deal = (load(SAMPLES / "rules-2" / f"{name}.ddlog") for name in ("evening", "daily"))
    assert (evening.started.series.best_of, sum(bool(step.take_back) for step in evening.steps)) == (3, 1)
    assert (deal.started.daily, deal.finished, verify(evening.started.log).finished) == (
        "2027-01-01",
        True,
        True,
    )


@pytest.mark.parametrize(
    "content", [b"", b"[", b'{"slips": {"a": [[1]]}, "due": {}}', b'{"slips": {"a": 1}, "due": {}}']
)
def test_a_damaged_notebook_is_worked_out_again(home, content):
    (home / "practice.json").write_bytes(content)
    assert Notebook.load() == Notebook()


@pytest.mark.parametrize(
    ("played", "better", "kind"),
    [
        ("grab", "stay", "grabbing when you should stay"),
        ("fight 2", "fight 10", "committing too little Strength"),
        ("draft 1", "draft 4", "drafting the wrong tile"),
        ("flee", "fight 3", "fleeing when you should fight"),
    ],
)
def test_a_mistake_has_a_kind(played, better, kind):
    assert kind_of(played, better) == kind


@pytest.mark.parametrize(
    ("tries", "days"),
    [
        ([], 0),
        ([(0, 0, "victory"), (1, 1, "expired"), (3, 3, "victory")], 2),
        ([(1, 1, "expired"), (2, 2, "expired")], 2),
        ([(0, 0, "victory"), (1, 0, "victory")], 1),
        ([(0, 0, "resign")], 0),
    ],
)
def test_a_streak_counts_deals_that_were_played_out_on_their_own_day(monkeypatch, tries, days):
    now = datetime(2027, 3, 1, 12, tzinfo=UTC)
    found = {
        (str((now - timedelta(deal)).date()), "labyrinth"): SimpleNamespace(
            date=now - timedelta(played), result=Result(None, (0,), reason)
        )
        for deal, played, reason in tries
    }
    monkeypatch.setattr(daily, "today", now.date)
    assert daily.streak(found) == days


def test_a_date_that_is_none_is_named():
    with pytest.raises(Trouble, match="'31/12/2026' is not a date"):
        daily.read_date("31/12/2026")
