from cli import requests
from cli.app import settings
from netplay.storage import friends
from tests.cli.plain.test_menu import opened_by
from tests.cli.plain.users import piped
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
