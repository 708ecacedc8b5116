from pathlib import Path

import pytest
import zxingcpp

from cli.app import settings
from netplay.links import read_link
from tests.cli.plain.users import at_a_terminal, piped
from tools.pictures import from_ansi, picture


def scanned(lines):
    return [found.text for found in zxingcpp.read_barcodes(picture(from_ansi(lines)), try_invert=False)]


async def test_a_lan_host_downloads_the_page_on_request_and_shows_links_as_codes(mirror, monkeypatch):
    monkeypatch.delenv("COLORFGBG", raising=False)
    async with at_a_terminal(command="host", game="duel", lan="127.0.0.1:0") as ada:
        await ada.hears("There is no link for a phone")
        ada.types("page")
        await ada.hears("Go back")
        assert mirror.asked == []
        ada.types("download")
        link = (await ada.hears("#join=")).splitlines()[-1]
        ada.types("qr")
        assert scanned(await ada.hears("#join=")) == [link]
        found = read_link(link)
        async with at_a_terminal(command="join", code=found.code, relays=found.relays):
            await ada.hears("Where will you go?")
            ada.types("ticket", "qr")
            ticket = (await ada.hears("#watch=")).splitlines()[-1]
            assert scanned(await ada.hears("#watch=")) == [ticket]


@pytest.mark.parametrize(("answer", "is_carried"), [("2", False), ("3", True)])
async def test_the_menu_writes_the_page_after_a_word_on_the_login(mirror, private_login, answer, is_carried):
    said = await piped(["play with", "write", answer])
    assert said.index("private login") < said.index("Getting the parts") < said.index("The page is in")
    assert ("secret" in Path("deepdraft.html").read_text()) == is_carried


async def test_the_pages_address_is_a_setting_that_is_checked():
    said = await piped(["settings", "address", "example.org", "https://example.org/game/"])
    assert "is not a web address" in said and settings.load()[0].page_url == "https://example.org/game/"
