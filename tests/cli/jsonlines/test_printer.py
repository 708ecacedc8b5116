import json

import pytest

from cli.app.match_state import MatchState
from cli.jsonlines.printer import Printer
from netplay.events import ClaimChanged, ClockDoubted, SpectatorsChanged, TimeCharged, TimeLow, Voided


@pytest.mark.parametrize(
    ("event", "line"),
    [
        (TimeLow(9.5), {"event": "time-low", "seconds": 9.5}),
        (ClockDoubted(1, 42.0), {"event": "clock-doubt", "seat": 1, "seconds": 42.0}),
        (Voided(0, "draft 2"), {"event": "void", "seat": 0, "action": "draft 2", "overtaken": False}),
        (SpectatorsChanged(2), {"event": "spectators", "count": 2}),
        (TimeCharged(4.5), {"event": "time-charged", "seconds": 4.5}),
        (ClaimChanged(0), {"event": "claim", "seconds": 0, "wins": True}),
        (ClaimChanged(None), {"event": "claim", "seconds": None, "wins": True}),
    ],
)
def test_news_of_clocks_and_claims_is_one_line_with_the_documented_fields(event, line, capsys):
    Printer(MatchState()).print(event)
    assert [json.loads(printed) for printed in capsys.readouterr().out.splitlines()] == [line]
