import asyncio
import errno
import os
import re
import shutil

import pytest

import engine
from netplay import driver, openings, replay
from netplay.driver import Driver
from netplay.events import Settled, Started, Stepped, TurnCame, Venue
from netplay.protocol.core.effects import AppendToLog, Send
from netplay.storage.matches import list_matches
from netplay.storage.private import ResumeOptions
from netplay.storage.store import Store
from netplay.table import Table
from netplay.trouble import Kind
from tests.netplay.matches import events_of, next_of, race


@pytest.mark.parametrize("failing", ["write", "fsync"])
async def test_a_full_disk_pauses_play_says_why_and_loses_nothing(monkeypatch, failing):
    real = getattr(os, failing)

    def full(descriptor, *data):
        real(descriptor, *[chunk[:9] for chunk in data])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(driver, "SAVE_AGAIN_AFTER", 0)
    async with race() as table:
        await next_of(table, TurnCame)
        with monkeypatch.context() as disk:
            disk.setattr(os, failing, full)
            table.act("draft 1")
            paused = await anext(table)
        assert "No space left on device" in paused.message
        assert "play goes on" in (await anext(table)).message
        assert (await anext(table)).action == "draft 1"
    assert replay.verify(table.started.log) == replay.Verdict(2, False, None)


class Spy(Store):
    """Stands in for the disk and the relays both, and notes what reaches them."""

    states = ()

    def __init__(self):
        super().__init__(ResumeOptions())
        self.calls, self.is_full = [], False

    def save(self, save):
        if self.is_full:
            raise OSError(errno.ENOSPC, "full")
        self.calls.append("save")

    def publish(self, topic, payload, **_):
        self.calls.append("send")


def save_send_and_show(event):
    def given(session):
        session.effects.shows.append(event)
        session.effects.sends.append(Send("topic", b""))
        session.effects.saves.append(AppendToLog(()))

    return given


@pytest.fixture
async def spied():
    spy = Spy()
    running = Driver(lambda session: None, spy)
    async with Table(running) as table:
        running._pool = spy
        yield spy, running, table


async def test_the_driver_sends_shows_and_feeds_nothing_until_a_save_has_succeeded(spied, monkeypatch):
    spy, running, table = spied
    monkeypatch.setattr(driver, "SAVE_AGAIN_AFTER", 0)
    spy.is_full = True
    running.feed(save_send_and_show(Settled()))
    running.feed(lambda session: spy.calls.append("next input"))
    assert (await anext(table)).kind is Kind.DISK
    assert spy.calls == []
    spy.is_full = False
    await next_of(table, Settled)
    assert spy.calls == ["save", "send", "next input"]


async def test_the_driver_sends_nothing_until_the_front_end_has_shown_the_start(spied):
    spy, running, table = spied
    running.feed(save_send_and_show(Started(Venue.ONLINE, engine.new("duel"), ("A", "B"), 0, (0,))))
    await next_of(table, Started)
    assert spy.calls == ["save"]
    await anext(table)
    assert spy.calls == ["save", "send"]


async def test_a_save_that_finishes_later_holds_back_all_else_even_leaving(spied):
    spy, running, table = spied
    flushes = []
    spy.flush = lambda done: flushes.append(done)
    running.feed(save_send_and_show(Settled()))
    running.feed(lambda session: spy.calls.append("next input"))
    leaving = asyncio.create_task(table.__aexit__())
    await asyncio.sleep(0)
    assert (spy.calls, running.events.empty(), leaving.done()) == (["save"], True, False)
    flushes.pop()(None)
    await leaving
    assert spy.calls == ["save", "send", "next input"]


async def test_a_full_disk_as_a_match_begins_names_the_file(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    async with race() as table:
        assert re.match(
            r"Cannot save the match to .*Ann-vs-Bo\.ddlog: No space", (await anext(table)).message
        )


@pytest.mark.parametrize("lost", ["the log", "its end", "the whole home"])
@pytest.mark.parametrize("plays_on", [True, False])
async def test_what_is_deleted_during_play_is_written_again(home, lost, plays_on):
    async with race() as table:
        await next_of(table, TurnCame)
        log = table.started.log
        {"the log": log.unlink, "its end": lambda: os.truncate(log, 20)}.get(
            lost,
            lambda: shutil.rmtree(home, ignore_errors=True),  # Windows keeps the lock, which is open.
        )()
        if plays_on:
            table.act("draft 1")
            await next_of(table, TurnCame)
            assert replay.verify(log) == replay.Verdict(2, False, None)
    assert [(match.log, match.resumable) for match in list_matches()] == [(log, True)]
    assert (await events_of(openings.resume(None), until=TurnCame))[-1].n == 1 + plays_on


async def test_every_step_is_synced_to_disk_before_it_is_shown(monkeypatch):
    synced_sizes = {}
    monkeypatch.setattr(
        os, "fsync", lambda file: synced_sizes.update({os.fstat(file).st_ino: os.fstat(file).st_size})
    )
    async with race() as table:
        for _ in range(5):
            step = await next_of(table, Stepped)
            on_disk = table.started.log.stat()
            assert synced_sizes[on_disk.st_ino] == on_disk.st_size
            assert replay.verify(table.started.log).steps == step.n + 1
            table.act((await next_of(table, TurnCame)).legal[0])


async def test_no_farewell_is_made_while_something_is_unsaved(spied, monkeypatch):
    spy, running, _ = spied
    monkeypatch.setattr("netplay.driver.SAVE_AGAIN_AFTER", 0.05)
    running._keep_farewell = lambda send: spy.calls.append("farewell")
    running.feed(lambda session: None)
    spy.is_full = True
    running.feed(lambda session: session.effects.saves.append(AppendToLog(())))
    await asyncio.sleep(0.3)
    spy.is_full = False
    await asyncio.sleep(0.5)
    assert spy.calls == ["save", "farewell"]
