"""Links and QR codes in the lobby and on a ticket, and the offers of the web page."""

import asyncio
import re
from dataclasses import replace
from pathlib import Path
from urllib.request import urlopen

import pytest
import zxingcpp
from PIL import ImageOps

import engine
from cli.app import page_links, settings
from cli.app.match_state import MatchState
from cli.app.table import actions
from cli.builder import downloads
from cli.screen.draw.theme import Depth
from cli.screen.match.sharing import show_sharing
from netplay.events import CodeShown, Started, Venue, Warned
from netplay.links import Link, read_link
from netplay.protocol.log.ticket import Ticket
from netplay.trouble import Kind
from tests.cli.screen.desk import desk
from tests.cli.screen.scripted import seated
from tools.pictures import from_canvas, picture

PAGE = "https://example.org/deepdraft/"
ON_A_LAN = CodeShown("KQZT", ("mqtt+ws://192.168.1.20:4419/mqtt",), "http://192.168.1.20:4419/")
LAN_LINK = "http://192.168.1.20:4419/#join=KQZT&relay=mqtt%2Bws://192.168.1.20:4419/mqtt"


def scanned(screen):
    """Only dark on light counts, since some cameras read nothing else."""
    photograph = picture(from_canvas(screen.draw(), screen.theme))
    if screen.theme.depth is Depth.NONE and not screen.theme.dark:
        photograph = ImageOps.invert(photograph)  # The terminal's own colours, which a picture has dark.
    return [found.text for found in zxingcpp.read_barcodes(photograph, try_invert=False)]


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize(
    ("size", "depth"),
    [((80, 24), depth) for depth in Depth] + [((80, 23), Depth.TRUE), ((120, 30), Depth.TRUE)],
)
async def test_a_picture_of_the_lobby_scans_as_its_link(mirror, theme, size, depth):
    await downloads.download()
    settings.change("theme", theme)
    async with seated("host", size=size, depth=depth) as (screen, table):
        await table.send(ON_A_LAN)
        assert scanned(screen) == [LAN_LINK]
        assert LAN_LINK in screen.text and "deepdraft join KQZT" in screen.text
        screen.assert_sound()


@pytest.mark.parametrize("how", [{"size": (60, 24)}, {"size": (120, 30), "ascii": True}])
async def test_where_a_code_does_not_fit_the_link_alone_is_shown(how):
    settings.change("page_url", PAGE)
    async with seated("host", **how) as (screen, table):
        await table.send(CodeShown("KQZT"))
        assert f"{PAGE}#join=KQZT" in screen.text and "scans" not in screen.text and scanned(screen) == []


async def test_a_new_code_brings_a_new_link_and_the_invitation_has_it():
    settings.change("page_url", PAGE)
    async with seated("host") as (screen, table):
        await table.send(CodeShown("KQZT"), Warned(Kind.WRONG_GUESS, "A wrong guess."), CodeShown("ZGNDSLGX"))
        screen.press("c")
        assert scanned(screen) == [f"{PAGE}#join=ZGNDSLGX"] and "A wrong guess." in screen.text
        assert f"  {PAGE}#join=ZGNDSLGX\n" in screen.copied[0]


async def test_a_page_offers_its_own_address():
    async with seated("host") as (screen, table):
        with page_links.own_address.using(PAGE):
            await table.send(CodeShown("WXYZ"))
        assert scanned(screen) == [f"{PAGE}#join=WXYZ"]


async def test_a_ticket_is_a_link_and_a_code_too():
    settings.change("page_url", PAGE)
    ticket = Ticket(bytes(16), bytes(12)).text
    started = Started(Venue.ONLINE, engine.new("duel"), ("Ada", "Bo"), 0, (), ticket=ticket)
    async with seated("host", size=(80, 24)) as (screen, _):
        (state := MatchState()).follow(started)
        show_sharing(screen.app, actions.ticket(state))
        assert scanned(screen) == screen.copied == [f"{PAGE}#watch={ticket}"]
        state.follow(replace(started, relay_urls=("mqtt+wss://example.org/mqtt",) * 3))
        show_sharing(screen.app, actions.ticket(state))
        assert scanned(screen) == [] and f"{PAGE}#watch=" in screen.text and "larger window" in screen.text


async def test_a_lan_host_is_asked_before_the_download_and_then_serves_the_page(mirror, private_login):
    async with desk("host", lan="127.0.0.1:0", size=(80, 24)) as screen:
        await screen.until("Until then there is no link")
        screen.press("p", "enter")
        assert mirror.asked == []
        screen.press("p", "down", "enter")
        await screen.until("The page is ready")
        screen.press("enter")
        (link,) = scanned(screen)
        page = await asyncio.to_thread(lambda: urlopen(link).read().decode())
    assert read_link(link).relays[0] in page and not re.search("secret|member|:9/", page + link)


async def test_a_failed_download_is_told_and_the_room_stays_open(mirror):
    mirror.files.clear()
    async with seated("host") as (screen, table):
        await table.send(ON_A_LAN)
        screen.press("p", "down", "enter")
        await screen.until("Cannot download")
        screen.press("enter")
        assert "Until then there is no link" in screen.text


async def test_escape_stops_the_download_and_writes_nothing(mirror):
    mirror.may_answer.clear()
    async with seated("host") as (screen, table):
        await table.send(CodeShown("KQZT"))
        screen.press("p", "down", "enter")
        while not mirror.asked:
            await asyncio.sleep(0.001)
        assert "0%" in screen.text
        screen.press("escape")
        mirror.may_answer.set()
    assert list(Path().iterdir()) == [] and not downloads.is_complete()


@pytest.mark.parametrize("answer", ["without", "with"])
async def test_the_menu_writes_the_file_after_a_word_on_the_login(mirror, private_login, answer):
    async with desk(name="Ada") as screen:
        screen.click("Play with a Friend")
        screen.click("Write the Web Page")
        assert "Write it with my login" in screen.text
        screen.press(*["down"] * (1 + (answer == "with")), "enter")
        await screen.until("Send it to a friend")
    assert ("secret" in Path("deepdraft.html").read_text()) == (answer == "with")


async def test_with_nothing_to_download_or_warn_of_enter_writes_the_file(mirror):
    await downloads.download()
    async with desk(name="Ada") as screen:
        screen.click("Play with a Friend")
        screen.click("Write the Web Page")
        screen.press("enter")
        await screen.until("Send it to a friend")
    assert Path("deepdraft.html").exists()


async def test_an_invitation_with_no_link_offers_the_page_before_python():
    async with seated("host") as (screen, table):
        await table.send(CodeShown("KQZT"))
        screen.press("c")
    assert screen.copied[0].index("web page") < screen.copied[0].index("Python")


SECURE, BARE = "mqtt+wss://relay.example.org/mqtt", "mqtt+ws://192.168.1.9/mqtt"


@pytest.mark.parametrize(
    ("page", "shown", "relays"),
    [
        (PAGE, ON_A_LAN, ()),
        (PAGE, replace(ON_A_LAN, other_relay_urls=(BARE, SECURE)), (SECURE,)),
        (PAGE, replace(ON_A_LAN, other_relay_urls=(BARE,)), None),
        (PAGE, CodeShown("KQZT", (BARE,)), None),
        ("http://example.org/", ON_A_LAN, ON_A_LAN.relay_urls),
    ],
)
def test_a_link_names_only_relays_that_its_page_can_reach(page, shown, relays):
    settings.change("page_url", page)
    assert page_links.join_link(shown) == (None if relays is None else Link("KQZT", relays=relays).url(page))


async def test_a_lan_host_with_an_https_page_links_through_its_other_relays(closed_port):
    settings.change("page_url", PAGE)
    other = f"mqtt+wss://127.0.0.1:{closed_port}/mqtt"
    async with desk("host", lan="127.0.0.1:0", relays=(other,)) as screen:
        await screen.until(lambda: screen.top.join_link)
        assert read_link(screen.top.join_link).relays == (other,)
