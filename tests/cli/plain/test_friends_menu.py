import pytest

from cli import requests
from cli.app import settings
from tests.cli.plain.test_menu import opened_by
from tests.cli.plain.users import piped
from tests.netplay.friends import with_friends


@pytest.mark.parametrize(
    ("lines", "request_made"),
    [
        (["Invite", "Duel"], requests.HostRequest("duel", friend="Bo")),
        (["Join"], requests.JoinRequest(friend="Bo")),
        (["record"], requests.FriendsRequest(friend="Bo")),
        (["Rename", "Bob"], requests.FriendsRequest(rename=("Bo", "Bob"))),
        (["Forget", "1"], requests.FriendsRequest(forget="Bo")),
    ],
)
async def test_all_that_can_be_done_with_a_friend_is_in_the_menu(lines, request_made):
    with_friends("Bo", "Ada")
    assert await opened_by("2", "My friends", "2", *lines) == [request_made]


async def test_nobody_is_promised_a_friend_while_remembering_is_off():
    settings.change("remember_friends", False)
    said = await piped(["2", "My friends"], command="menu")
    assert "Remembering friends is off" in said and "you will need none" not in said
