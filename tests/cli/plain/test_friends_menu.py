import asyncio

from cli import requests
from cli.app import launch, settings
from cli.app.menus.friends import friends_menu
from cli.options import Options
from cli.plain.console import Console
from cli.plain.context import Context
from cli.plain.prompts import put
from netplay.events import FriendsWaiting
from netplay.storage import friends
from tests.cli.plain.test_menu import opened_by
from tests.cli.plain.users import Person, piped
from tests.cli.screen.scripted import ScriptedTable
from tests.netplay.friends import match_with, with_friends


async def test_all_that_can_be_done_with_a_friend_is_in_the_menu():
    with_friends("Bo", "Ada", matches=[match_with("Bo")])
    assert await opened_by("2", "friends", "invite", "Bo") == [requests.HostRequest("duel", friend="Bo")]
    told = await piped(["2", "friends", "records", "Bo", "race", "back", "rename", "Bob", "forget", "2"])
    assert "won 40 to 31" in told and "Forget Bob?" in told
    assert [friend.name for friend in friends.load().book.friends.values()] == ["Ada"]


async def test_nobody_is_promised_a_friend_while_remembering_is_off():
    settings.change("remember_friends", False)
    said = await piped(["2", "friends"], command="menu")
    assert "Remembering friends is off" in said and "you will need none" not in said


async def test_choosing_a_friend_who_was_said_to_be_waiting_joins_them(monkeypatch):
    with_friends("Bo")
    lookout, person, opened = ScriptedTable("race"), Person(), []
    monkeypatch.setattr(launch, "look_for_friends", lambda *_: lookout)

    async def note(_, shown):
        opened.append(shown)

    context = Context(Console(person, person, live=True), Options(), note)
    choosing = asyncio.create_task(put(context, friends_menu(context, {"race": requests.HostRequest()})))
    await person.hears("Go back")
    await lookout.send(FriendsWaiting({"Bo": "race"}))
    await person.hears("waiting")
    person.types("Bo")
    await person.hears("Go back")
    person.types("back")
    await choosing
    assert opened == [requests.JoinRequest(friend="Bo")]
