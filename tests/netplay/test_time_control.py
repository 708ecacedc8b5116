import pytest

from netplay.time_control import TimeControl
from netplay.trouble import Trouble


@pytest.mark.parametrize(
    ("typed", "base_ms", "increment_ms", "shown"),
    [
        ("10+5", 600_000, 5000, "10+5"),
        ("0.5+0", 30_000, 0, "0.5+0"),
        (" .05 + 1,5 ", 3000, 1500, "0.05+1.5"),
        ("3", 180_000, 0, "3+0"),
    ],
)
def test_a_clock_is_minutes_and_seconds(typed, base_ms, increment_ms, shown):
    clock = TimeControl.read(typed)
    assert (clock, str(clock)) == (TimeControl(base_ms, increment_ms), shown)


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        (
            "10+5",
            ["10|5", "10 | 5", "10:00+5", "10:00 + 0:05", "10m+5s", "10 min + 5 sec", "10'+5\"", "１０＋５"],
        ),
        ("5+0", ["5m", "5 min", "5 Min.", "5mins", "5 minutes", "5:00", "05:00", "300s", "5\xa0min"]),
        ("1.5+0", ["1:30", "90 seconds", "1m30s", "1 min 30 s", "1,5 min"]),
        ("90+60", ["1:30:00+60", "1h30m+1m", "1.5 hours + 1:00", "90:00|60"]),
    ],
)
def test_a_clock_is_read_as_people_write_it(meant, spellings):
    assert {typed: str(TimeControl.read(typed)) for typed in spellings} == dict.fromkeys(spellings, meant)


@pytest.mark.parametrize("typed", ["40/90", "10 5", "1:5", "1:75", "5 ms", "5s 3m", "min", "25h", "0:00"])
def test_a_clock_that_may_mean_something_else_is_refused(typed):
    with pytest.raises(Trouble, match=r"Try 10\+5"):
        TimeControl.read(typed)


@pytest.mark.parametrize(
    "typed", ["", "0+5", "-1+0", "5+-1", "nan+0", "inf", "1e3+0", "5+", "+5", "1+2+3", "1441+0", "9" * 5000]
)
def test_any_other_text_is_refused_with_an_example(typed):
    with pytest.raises(Trouble, match=r"Try 10\+5"):
        TimeControl.read(typed)
