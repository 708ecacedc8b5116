import pytest

from cli.app import launch, settings
from cli.requests import HostRequest, JoinRequest
from cli.web.visit import come_in, follow_bookmark, follow_link
from netplay.links import Link
from netplay.trouble import Kind, Trouble
from tools.visitor import visiting


@pytest.fixture
async def visitor():
    async with visiting() as visitor:
        yield visitor


@pytest.fixture
def opened(monkeypatch):
    """Each table that was asked for, with the player's name. None opens."""
    asked = []

    def open_table(request, options, pool):
        asked.append((request, options.name))
        raise Trouble(Kind.NO_RELAY, "No relay.")

    monkeypatch.setattr(launch, "open_table", open_table)
    return asked


async def test_every_relay_of_a_long_list_is_shown_before_the_question(visitor, opened):
    relays = tuple(f"mqtt+ws://127.0.0.1:9/relay-{n}" for n in range(32))
    follow_link(visitor.app, Link("KQZT", relays=relays, name="Ada").url(""))
    assert all(relay in visitor.top.text for relay in relays)
    visitor.press("OK")
    assert not opened
    visitor.press("Connect")
    assert opened == [(JoinRequest("KQZT", invited_to=relays, invited_as="Ada"), "Ada")]
    assert visitor.app.options.name is None


async def test_a_visitor_who_declines_reaches_no_relay(visitor, opened):
    follow_link(visitor.app, "#join=KQZT&relay=mqtt+ws://127.0.0.1:9/mqtt")
    assert "127.0.0.1:9" in visitor.top.text
    visitor.key("escape")
    assert (len(visitor.app.layers), opened) == (1, [])


async def test_the_first_screen_keeps_the_name_and_joins_by_the_code_or_else_starts_a_race(visitor, opened):
    for code in (" kqzt ", ""):
        with pytest.raises(Trouble, match="No relay"):
            come_in(visitor.app, "Ada", code, "")
    (joining, _), (playing, _) = opened
    assert (joining.code.upper(), playing.game, playing.rival) == ("KQZT", "race", "normal")
    assert settings.load()[0].name == "Ada"
    with pytest.raises(Trouble, match="at most 20"):
        come_in(visitor.app, "x" * 21, "", "")


async def test_a_reload_opens_the_room_again_under_its_code(visitor, opened):
    with pytest.raises(Trouble, match="No relay"):
        follow_bookmark(visitor.app, ["room", "duel", "KQZT"])
    with pytest.raises(Trouble, match="No relay"):
        follow_bookmark(visitor.app, ["friend", "duel", "Bo"])
    assert opened == [(HostRequest("duel", code="KQZT"), None), (HostRequest("duel", friend="Bo"), None)]


async def test_a_reload_goes_by_what_is_saved_though_the_last_picture_is_older():
    async with visiting(name="Ada", no_animation=True) as visitor:
        visitor.press("Two at This Keyboard", "The Race")
        await visitor.play_until(lambda: "for room 2" in visitor.top.text)
        first = visitor.app.picture()["bookmark"]
        visitor.press("Menu", "Resign", "Resign")
        await visitor.until("resigns")
    async with visiting(name="Ada", no_animation=True) as visitor:
        follow_bookmark(visitor.app, first)
        await visitor.until("verified")
        visitor.app.go_to_menu()
        visitor.press("Two at This Keyboard", "The Race")
        await visitor.play_until(lambda: "for room 2" in visitor.top.text)
        second = visitor.app.picture()["bookmark"]
    async with visiting(name="Ada", no_animation=True) as visitor:
        follow_bookmark(visitor.app, first)
        await visitor.until("for room 2")
        assert visitor.app.picture()["bookmark"] == second != first
