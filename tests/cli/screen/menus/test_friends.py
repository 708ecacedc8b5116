import asyncio
from contextlib import asynccontextmanager

import pytest

import engine
from cli.app import launch
from cli.requests import HostRequest
from engine import Result
from netplay.driver import Driver
from netplay.events import Ended, FriendsWaiting, RivalRecognised, RivalUnproven, Settled, Tally
from netplay.network import Network
from netplay.protocol.friends.room import FriendHost
from netplay.protocol.log.header import Terms
from netplay.relays.config import load_relays
from netplay.relays.transport import transport
from netplay.storage import friends
from netplay.storage.private import ResumeOptions
from netplay.storage.store import Store
from netplay.table import Table
from tests.cli.screen.desk import desk
from tests.cli.screen.scripted import ScriptedTable, seated
from tests.netplay.friends import friend, match_with, with_friends
from tests.stand_ins import RELAY, MemoryTransport


@pytest.fixture
def relay():
    with transport.using(broker := MemoryTransport()):
        yield broker


@asynccontextmanager
async def friends_page(**how):
    async with desk(name="Me", relays=(RELAY,), **how) as screen:
        screen.click("Play with a Friend")
        screen.click("Friends")
        yield screen


@asynccontextmanager
async def room_of(name):
    """That friend's end, with a room open for me."""
    me = friend(name)._replace(side=1, name="Me")
    driver = Driver(
        lambda session: FriendHost(session, me, Terms(engine.new("duel")), name),
        Store(ResumeOptions()),
        Network(load_relays([RELAY])),
    )

    async def show(table):
        async for _ in table:
            pass

    async with Table(driver) as table:
        showing = asyncio.create_task(show(table))
        yield table
        showing.cancel()


def words_of(screen):
    return " ".join(screen.text.replace("│", " ").split())


async def test_with_no_friends_it_says_how_to_make_one():
    async with friends_page() as screen:
        assert "Play someone by a code once" in screen.text


async def test_it_shows_who_is_waiting_and_one_press_joins(relay):
    with_friends("Bo", "Ada")
    async with friends_page() as screen:
        async with room_of("Bo"):
            await screen.until("waiting")
            screen.press("down")
            screen.assert_snapshot("shell/friends")
        await screen.until(lambda: "waiting" not in screen.text)
        async with room_of("Bo") as theirs:
            await screen.until("Bo is waiting for you")
            screen.press("enter")
            await screen.until("This is your friend Bo.")
            assert theirs.started.names == ("Bo", "Me")


async def test_one_press_invites_to_the_game_last_played_and_the_page_stops_listening(relay, monkeypatch):
    lookout = ScriptedTable("race")
    monkeypatch.setattr(launch, "look_for_friends", lambda *_: lookout)
    with_friends("Bo", matches=[match_with("Bo", "duel")])
    async with friends_page() as screen:
        screen.draw()
        await lookout.send(FriendsWaiting({}))
        screen.press("enter")
        await screen.until("needs no code")
        assert screen.top.runner.request == HostRequest("duel", friend="Bo")
        assert "join --friend Me" in screen.text and lookout.has_been_left


async def test_it_says_when_no_relay_can_be_reached():
    with_friends("Bo")
    async with desk(name="Me") as screen:
        screen.click("Play with a Friend"), screen.click("Friends")
        await screen.until(lambda: "No relay can be reached" in words_of(screen))


async def test_the_record_is_by_game_marks_claims_and_a_friend_can_be_renamed_and_forgotten(relay):
    claimed, lost = match_with("Bo", "duel", reason="abandoned"), match_with("Bo", winner=1, scores=(20, 25))
    with_friends("Bo", matches=[claimed, lost])
    async with friends_page() as screen:
        assert "1 win and 1 loss; 1 abandoned on your word alone" in words_of(screen)
        screen.click("Records and Names")
        screen.click("The Race")
        assert ("lost 20 to 25" in screen.text, "won 40 to 31" in screen.text) == (True, True)
        screen.press("escape")
        screen.click("Rename")
        screen.type("b")
        screen.press("enter")
        assert [each.name for each in friends.load().book.friends.values()] == ["Bob"]
        screen.click("Forget")
        screen.press("down", "enter")
        assert (friends.load().book.friends, "Bob" in screen.text) == ({}, False)


@pytest.mark.parametrize(
    ("rival", "words"),
    [
        (RivalRecognised("Bo 2", True, namesake="Bo"), "someone new, and not your friend Bo"),
        (RivalUnproven("Bo"), "has not shown that they are your friend Bo"),
        (RivalRecognised("Bo", False, Tally(3, 1)), "So far you have 3 wins and 1 loss"),
        (RivalRecognised("Guest", False), "This is your friend Guest, playing as Bo."),
    ],
)
async def test_the_greeting_says_who_the_rival_is(rival, words):
    async with seated("join") as (screen, table):
        await table.start()
        await table.send(rival)
        assert words in words_of(screen)


async def test_a_rematch_shows_the_series_and_the_record():
    async with seated(no_animation=True) as (screen, table):
        for number, winner in enumerate((1, 1, 0)):
            await table.start()
            assert ("Bo leads the series, 2 to 0" in screen.text) == (number == 2)
            await table.send(RivalRecognised("Bo", False, Tally(5, number)), table.any_step())
            await table.send(Ended(Result(winner, (0, 0), "resign"), ""), Settled())
            screen.pass_time(3)
            table.game, table._steps = engine.new("race"), 0
        assert "Bo leads the series, 2 to 1. Against Bo you now have 6 wins and 2 losses." in words_of(screen)


@pytest.mark.parametrize("size", [(80, 24), (44, 23)], ids=str)
async def test_the_solitaires_last_screen_shows_my_best(size):
    told = []
    for seed in (3, 3, 4):
        async with desk(
            "play", game="labyrinth", bot="random", seed=seed, no_animation=True, size=size
        ) as screen:
            await screen.until("best on normal")
            told.append((screen.top.state.ended.result.scores[0], words_of(screen)))
    (first, _), (_, again), (other, last) = told
    assert f"Your best on normal is {first}." in again
    assert (f"A new best on normal: {other}, up from {first}." in last) == (other > first)
