import pytest

from cli.app import launch
from cli.options import Options
from cli.requests import JoinRequest, MenuRequest
from cli.screen import routes
from cli.screen.app import App
from cli.screen.device import Device
from cli.web.inside.visit import follow_link
from netplay.links import Link
from netplay.trouble import Kind, Trouble


class Silent(Device):
    def ignore(self, *_):
        pass

    redraw = copy = play = close = ignore


@pytest.fixture
async def app():
    app = App(Options(), Silent(), routes)
    app.show(MenuRequest())
    yield app
    await app.shut_down()


@pytest.fixture
def opened(monkeypatch):
    """Each table that was asked for, with the player's name. None opens."""
    asked = []

    def open_table(request, options, pool):
        asked.append((request, options.name))
        raise Trouble(Kind.NO_RELAY, "No relay.")

    monkeypatch.setattr(launch, "open_table", open_table)
    return asked


def shown(app):
    return "".join(app.draw(80, 24).lines())


async def test_every_relay_of_a_long_list_is_shown_before_the_question(app, opened):
    relays = tuple(f"mqtt+ws://127.0.0.1:9/relay-{n}" for n in range(32))
    follow_link(app, Link("KQZT", relays=relays, name="Ada").url(""))
    assert relays[0] in shown(app)
    app.press("end")
    assert relays[-1] in shown(app)
    app.press("enter")
    assert "Connect" in shown(app)
    assert not opened
    app.press("enter")
    assert opened == [(JoinRequest("KQZT", invited_to=relays), "Ada")]
    assert app.options.name is None


async def test_a_visitor_who_declines_reaches_no_relay(app, opened):
    follow_link(app, "#join=KQZT&relay=mqtt+ws://127.0.0.1:9/mqtt")
    assert "127.0.0.1:9" in shown(app)
    app.press("escape")
    assert (len(app.screens), opened) == (1, [])
