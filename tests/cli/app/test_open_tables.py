"""A match with a rival runs on while its player is at the menu."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

import engine
from cli.app import open_tables
from cli.app.menus import my_games
from cli.app.menus.logs import ask_to_delete
from cli.requests import JoinRequest, ResumeRequest
from cli.sound import Cue
from engine import Result
from netplay import openings
from netplay.events import (
    Chatted,
    CodeShown,
    Ended,
    LinkChanged,
    Settled,
    Stepped,
    TurnCame,
    Undelivered,
    Warned,
)
from netplay.network import Network
from netplay.relays.config import load_relays
from netplay.relays.transport import transport
from netplay.storage.matches import list_matches
from netplay.trouble import Kind, Trouble
from tests.cli.plain.users import at_a_terminal, piped
from tests.cli.screen.desk import desk
from tests.cli.screen.scripted import ScriptedTable
from tests.stand_ins import RELAY, MemoryTransport


@pytest.fixture(autouse=True)
def relay():
    with transport.using(broker := MemoryTransport()):
        yield broker


class Host:
    """The rival. They share my home, so their side of the match is one that is open in another window."""

    def __init__(self, table):
        self.table, self._events, self._turn = table, asyncio.Queue(), asyncio.Event()

    async def read(self):
        async for event in self.table:
            self._events.put_nowait(event)
            if isinstance(event, TurnCame):
                self._turn.set()

    async def sees(self, kind, holds=lambda _: True):
        async with asyncio.timeout(40):
            while not (isinstance(event := await self._events.get(), kind) and holds(event)):
                pass
        return event

    async def passes(self):
        await self._turn.wait()
        self.table.act("pass")


@asynccontextmanager
async def hosting(name="Bo"):
    async with openings.host(engine.new("duel"), name, Network(load_relays([RELAY]))) as table:
        host = Host(table)
        reading = asyncio.create_task(host.read())
        host.code = (await host.sees(CodeShown)).code
        yield host
        reading.cancel()


async def join_and_leave(screen, host):
    screen.app.show(JoinRequest(host.code))
    await host.sees(Stepped)
    await screen.until(lambda: screen.app.screens[1].state.step)
    screen.app.go_to_menu()


def at_the_menu(**how):
    return desk(**{"name": "Ada", "relays": (RELAY,), "no_animation": True, "size": (120, 40)} | how)


def row_of(screen, rival):
    return next(row for row in my_games.rows(screen.app) if row.rival == rival)


async def test_a_match_runs_on_at_the_menu_and_one_press_shows_it_as_it_stands():
    async with hosting() as bo, at_the_menu() as screen:
        await join_and_leave(screen, bo)
        await bo.sees(LinkChanged, lambda link: not link.rival)
        screen.click("My games")
        await screen.until("Bo is here")
        assert row_of(screen, "Bo").whose_move == "their move"
        bo.table.say("your go")
        await screen.until("1 new message")
        await bo.passes()
        await screen.until(lambda: row_of(screen, "Bo").to_move == "me" and Cue.MY_TURN in screen.cues)
        screen.click("Bo")
        await screen.until("Your turn")
        assert "your go" in screen.text and "check words" not in screen.text.lower()
        await bo.sees(LinkChanged, lambda link: link.rival)
        screen.top.runner.table.act("pass")
        await bo.sees(Stepped, lambda step: step.seat == 1)


async def test_the_next_launch_opens_my_matches_over_one_connection_and_quitting_closes_them(relay):
    async with hosting("Bo") as bo, hosting("Cy") as cy:
        theirs = len(relay.clients)
        async with at_the_menu() as screen:
            for host in (bo, cy):
                await join_and_leave(screen, host)
        assert len(relay.clients) == theirs
        await cy.passes()
        async with at_the_menu() as screen:
            await screen.until(lambda: row_of(screen, "Cy").to_move == "me")
            assert (len(screen.app.tables.out_of_view), len(relay.clients)) == (2, theirs + 1)


@pytest.mark.parametrize("relays", [(), ("mqtt+ws://127.0.0.1:1/other",)])
async def test_the_menu_moves_no_match_to_relays_that_were_chosen_for_this_run(relays):
    async with hosting() as bo:
        async with at_the_menu() as screen:
            await join_and_leave(screen, bo)
        async with at_the_menu(relays=relays) as screen:
            await screen.app.tables.open_the_unfinished(screen.app.options)
            assert len(screen.app.tables.out_of_view) == (0 if relays else 1)


async def test_a_scripts_menu_opens_no_match(relay):
    async with hosting() as bo:
        async with at_the_menu() as screen:
            await join_and_leave(screen, bo)
        await bo.passes()
        assert "their move" in await piped(["my games", "back", "quit"])


async def test_an_ending_waits_in_the_list_until_it_has_been_seen():
    async with hosting() as bo, at_the_menu() as screen:
        await join_and_leave(screen, bo)
        screen.click("My games")
        bo.table.resign()
        await screen.until("match over")
        screen.click("Bo")
        await screen.until("Bo resigns")
        await screen.until(lambda: screen.top.state.is_settled)
        screen.app.go_to_menu()
        await screen.app.tables.settle()
        assert "Bo" not in [row.rival for row in my_games.rows(screen.app)]


async def test_leaving_an_online_table_leads_to_the_menu_that_has_my_games():
    async with hosting() as bo, at_the_menu() as screen:
        screen.click("Play with a Friend")
        screen.app.show(JoinRequest(bo.code))
        await screen.until("check words")
        screen.press("enter", "q", "end", "enter", "down", "enter")
        assert "My games" in screen.text


async def test_its_code_leads_back_to_a_match_that_is_out_of_view():
    async with hosting() as bo, at_the_menu() as screen:
        await join_and_leave(screen, bo)
        (table,) = screen.app.tables.out_of_view.values()
        screen.app.show(JoinRequest(bo.code.lower()))
        assert screen.top.runner.table is table.table


async def test_a_match_that_is_out_of_view_can_be_deleted():
    async with hosting() as bo, at_the_menu() as screen:
        await join_and_leave(screen, bo)
        log = row_of(screen, "Bo").match.log
        (entry,) = [each for each in my_games.menu(screen.app).entries() if each.label.startswith("Bo")]
        screen.app.show(entry.more[0].act())
        screen.press("down", "enter")
        await screen.until(lambda: len(screen.app.screens) == 1)
        assert not log.exists() and log not in [match.log for match in list_matches()]


async def test_plain_mode_tells_of_a_move_at_the_menu_and_goes_back_to_the_table():
    async with hosting() as bo, at_a_terminal(name="Ada", relays=(RELAY,)) as ada:
        for question, answer in [("Quit", "play with"), ("Go back", "join"), ("four letters", bo.code)]:
            await ada.hears(question)
            ada.types(answer)
        for question, answer in [("Waiting for Bo", "quit"), ("Go back", "back")]:
            await ada.hears(question)
            ada.types(answer)
        await ada.hears("Quit")
        await bo.passes()
        await ada.hears("Bo, Labyrinth Duel: your move")
        ada.types("my games")
        await ada.hears("Go back")
        bo.table.say("well?")
        await bo.sees(Undelivered, lambda waiting: waiting.lines == 1)
        await bo.sees(Undelivered, lambda waiting: waiting.lines == 0)
        ada.types("again")
        await ada.hears("1 new message")
        ada.types("Bo")
        await ada.hears("Where will you go?")
        ada.types("say back again")
        await bo.sees(Chatted)


async def put_away(screen, name):
    table = ScriptedTable("race")
    table.held_log = log = Path(name)
    opened = screen.app.tables.adopt(ResumeRequest(log), table)
    starting = asyncio.create_task(table.start(log=log))
    await opened.read_unseen()
    await starting
    screen.app.tables.leave(opened)
    return table


async def test_what_went_wrong_out_of_view_is_told_when_the_match_is_chosen():
    async with desk() as screen:
        warned, stopped = await put_away(screen, "one"), await put_away(screen, "two")
        await warned.send(Warned(Kind.DISK, "The disk is full."))
        await stopped.send(Trouble(Kind.CHEAT, "Bo cheated."))
        assert "cheated" not in screen.text
        with pytest.raises(Trouble, match="Bo cheated"):
            screen.app.show(ResumeRequest(stopped.held_log))
        screen.app.show(ResumeRequest(warned.held_log))
        await screen.until("The disk is full.")


async def test_past_the_limit_the_table_that_was_left_first_is_closed():
    async with desk() as screen:
        tables = [await put_away(screen, str(n)) for n in range(open_tables.MOST_OUT_OF_VIEW + 1)]
        await screen.app.tables.settle()
        assert [table.has_been_left for table in tables] == [True] + [False] * open_tables.MOST_OUT_OF_VIEW
    assert all(table.has_been_left for table in tables)


async def test_a_claim_keeps_its_table_open_until_the_rival_has_it():
    async with desk() as screen:
        table = await put_away(screen, "claimed")
        screen.app.show(ResumeRequest(table.held_log))
        claimed = Ended(Result(0, (0, 0), "abandoned"), "", sealed=False)
        await table.send(table.any_step(), claimed, Settled())
        screen.app.go_to_menu()
        await table.send(LinkChanged((), rival=False))
        await screen.app.tables.settle()
        assert not table.has_been_left
        table.held_log = None
        await table.send(LinkChanged((), rival=True))
        await screen.app.tables.settle()
        assert table.has_been_left


RESIGNED = Ended(Result(0, (0, 0), "resigned"), "", sealed=True)


async def test_an_ending_is_kept_when_the_keys_go_before_its_event_is_read():
    async with desk() as screen:
        table = await put_away(screen, "over")
        (opened,) = screen.app.tables.out_of_view.values()
        await table.send(table.any_step())
        table.held_log = None
        await asyncio.wait_for(table.send(table.any_step(), RESIGNED, Settled()), 10)
        await screen.app.tables.settle()
        assert opened.has_ended_unseen and not table.has_been_left


async def test_an_ending_that_comes_as_the_player_leaves_counts_as_unseen():
    async with desk() as screen:
        table = ScriptedTable("race")
        opened = screen.app.tables.adopt(ResumeRequest(None), table)
        sending = asyncio.gather(table.start(), table.send(RESIGNED))
        await opened.read_unseen()
        await opened.next_event()
        await sending
        screen.app.tables.leave(opened)
        assert opened.has_ended_unseen and opened in screen.app.tables.out_of_view.values()


async def test_the_farewell_does_not_offer_a_match_that_was_deleted():
    async with hosting() as bo, at_the_menu() as screen:
        await join_and_leave(screen, bo)
        assert "The match is saved" in screen.app.tables.farewell()
        screen.app.show(ask_to_delete(screen.app, row_of(screen, "Bo").match))
        screen.press("down", "enter")
        await screen.until(lambda: len(screen.app.screens) == 1)
        assert screen.app.tables.farewell() is None


async def test_past_the_limit_an_unseen_ending_stays():
    async with desk() as screen:
        ended = await put_away(screen, "ended")
        await ended.send(ended.any_step(), RESIGNED, Settled())
        oldest, *_ = [await put_away(screen, str(n)) for n in range(open_tables.MOST_OUT_OF_VIEW)]
        await screen.app.tables.settle()
        assert oldest.has_been_left and not ended.has_been_left
