"""A series that is left between two matches goes on from My games, or with `resume`."""

import asyncio
from datetime import datetime, timedelta
from pathlib import Path

import pytest

import engine
from cli.app import games
from cli.requests import ResumeRequest
from netplay import openings
from netplay.events import CodeShown, Ended, Settled, Stepped
from netplay.network import Network
from netplay.relays.config import load_relays
from netplay.replay import load
from netplay.series import Series
from netplay.time_control import TimeControl
from tests.cli.screen.desk import desk
from tests.marks import slow
from tests.netplay.matches import next_of


async def lose_the_first_match(table):
    await next_of(table, Stepped)
    table.resign()
    await next_of(table, Settled)
    return table.started.log


def against_the_easy_bot(game="duel", series=Series(3)):  # noqa: B008
    return openings.play(engine.new(game), ["Ann", "Easy Bot"], rival_bot="easy", series=series)


async def test_my_games_has_it_for_two_weeks_and_until_it_is_won():
    async with against_the_easy_bot() as table:
        await lose_the_first_match(table)
    assert list(map(str, games.rows())) == [
        "Easy Bot, Labyrinth Duel, best of 3 at 0 to 1: next match, just now"
    ]
    assert (games.news(games.rows()), games.rows(datetime.now() + timedelta(15))) == ("", [])
    async with desk(no_animation=True, size=(120, 40)) as screen:
        screen.click("My games")
        await screen.until("next match")
        screen.click("Easy Bot")
        await screen.until(lambda: getattr(screen.app.screens[-1], "state", None) and screen.top.state.step)
        started = screen.top.state.started
        assert (started.series, started.names, started.people) == ((3, 1, (0, 1)), ("Ann", "Easy Bot"), (0,))
        assert [row.whose_move for row in games.rows()] == ["your move"]
        screen.top.runner.table.resign()
        await screen.until("wins the series")
    assert games.rows() == []


async def test_resume_plays_the_next_match_in_which_the_other_begins(start):
    async with against_the_easy_bot() as table:
        first = await lose_the_first_match(table)
    second = start("resume", "--bot", "random")
    assert second.expect("start")["series"] == {"best_of": 3, "played": 1, "wins": [0, 1]}
    assert second.wait() == 0
    assert [load(log).steps[0].after.actor for log in (first, Path(second.all("start")[0]["log"]))] in (
        [0, 1],
        [1, 0],
    )
    assert "no unfinished match" in start("resume").expect("error")["message"]


@pytest.mark.parametrize("is_the_host_first", [True, slow(False)])
async def test_two_friends_resume_it_with_their_score_and_clock(mosquitto, people, start, is_the_host_first):
    (bo,), relay = people(mosquitto, "Bo"), ("--relay", mosquitto.url)
    network, clock = Network(load_relays([mosquitto.url])), TimeControl.read("10+5")
    async with openings.host(engine.new("duel"), "Ann", network, clock=clock, series=Series(3)) as table:
        code = (await next_of(table, CodeShown)).code
        joiner = start("join", code, "--name", "Bo", environment=bo.environment)
        await lose_the_first_match(table)
        await asyncio.to_thread(joiner.expect, "rematch")
    joiner.kill()
    homes = [{}, {"environment": bo.environment}][:: 1 if is_the_host_first else -1]
    early = start("resume", *relay, **homes[0])
    early.expect("link")
    for each in (early, start("resume", *relay, "--name", "Renamed", **homes[1])):
        begun = each.expect("start", clock="10+5")
        assert begun["series"]["wins"][begun["seat"]] == ((each is early) != is_the_host_first)
        each.expect("rival", new=False)
    assert len(games.rows()) == 1


async def test_resume_takes_the_latest_series_and_never_an_earlier_match_of_one():
    logs = []
    for game, series in (("duel", Series(5)), ("race", Series(5)), ("duel", Series(5, 1, (0, 1)))):
        async with against_the_easy_bot(game, series) as table:
            logs.append(await lose_the_first_match(table))
    assert games.what_to_resume(ResumeRequest()).after == logs[2]
    assert games.what_to_resume(ResumeRequest(logs[1])).after == logs[1]
    assert games.what_to_resume(ResumeRequest(logs[0])) == ResumeRequest(logs[0])


async def test_a_resignation_that_the_host_has_yet_to_log_leads_back_to_its_table(mosquitto, people, start):
    (bo,) = people(mosquitto, "Bo")
    host = start("host", "duel", "--best-of", 3, "--name", "Bo", environment=bo.environment)
    code = await asyncio.to_thread(lambda: host.code)
    async with openings.join(code, "Ann", Network(load_relays([mosquitto.url]))) as table:
        await next_of(table, Stepped)
        host.kill()
        table.resign()
        await next_of(table, Ended)
    assert [(row.whose_move, row.request) for row in games.rows()] == [
        ("next match", ResumeRequest(table.started.log))
    ]
