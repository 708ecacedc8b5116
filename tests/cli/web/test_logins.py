"""A relay that wants a login, and a page that was written without it."""

import gzip
import re
import subprocess
from base64 import b64decode
from collections import defaultdict

import pytest

from cli.builder import pack
from netplay.relays import config
from tools.scripted import PROGRAM, Scripted
from tools.servers import Mosquitto

pytestmark = pytest.mark.slow
PASSWORD = "öpen sesame"


@pytest.fixture
def club(mosquitto_installed, home):
    """A broker with a password, which my own list holds."""
    broker = Mosquitto()
    passwords = broker.folder / "passwords"
    subprocess.run(["mosquitto_passwd", "-b", "-c", passwords, "member", PASSWORD], check=True)
    broker.folder.chmod(0o755)  # Started by root, Mosquitto becomes another user.
    passwords.chmod(0o644)
    broker.settings = f"allow_anonymous false\npassword_file {passwords}"
    listed = f'[[relay]]\nurl = "{broker.url}"\nusername = "member"\npassword = "{PASSWORD}"\n'
    (home / "relay_config.toml").write_text(listed, encoding="utf-8")
    with broker:
        yield broker


def contents(page):
    parts = defaultdict(str)
    for name, piece in re.findall(r'data-part="(\w+)">([^<]*)', page.decode()):
        parts[name] += piece
    return b64decode(parts["relays"]) + gzip.decompress(b64decode(parts["python"]))


def answer(tab, question, text):
    tab.wait_for(question)
    tab.type(text)
    assert PASSWORD not in tab.text
    tab.press("Enter")


def test_a_page_asks_for_the_login_that_it_lacks_and_keeps_it_in_that_browser(chromium, club, tmp_path):
    page = tmp_path / "club.html"
    subprocess.run([*PROGRAM, "page", page], check=True)
    assert club.url.encode() in contents(page.read_bytes())
    assert PASSWORD.encode() not in contents(page.read_bytes())
    with Scripted("host", "duel", "--name", "Bo") as host:
        link = f"{page.as_uri()}#join={host.code}&name=Ada?utm_source=mail"
        tab = chromium().open(link)
        tab.wait_for("wants a login")
        tab.press("Escape")
        tab.wait_for("login refused")
        tab.page.goto("about:blank")
        tab.page.goto(link)
        answer(tab, "wants a login", "member")
        answer(tab, "Relay password", "wrong")
        answer(tab, "refused that login", "")
        tab.wait_for("Relay password")
        assert tab.page.get_by_label("Relay password").last.get_attribute("type") == "password"
        answer(tab, "Relay password", PASSWORD)
        assert host.expect("start")["names"] == ["Bo", "Ada"]
        tab.wait_for("Bo")
    with Scripted("host", "duel", "--name", "Cy") as host:
        tab.page.goto("about:blank")
        tab.page.goto(f"{page.as_uri()}#join={host.code}&name=Ada")
        assert host.expect("start")["names"] == ["Cy", "Ada"]
    assert not tab.errors


@pytest.mark.parametrize("logins", [False, True])
def test_a_login_that_was_added_to_the_shipped_file_is_private_too(
    downloads, club, home, monkeypatch, logins
):
    monkeypatch.setattr(config, "_shipped_config", lambda: home / "relay_config.toml")
    relays = config.shipped_relays()
    carried = contents(pack.build(downloads, relays if logins else relays.without_private_logins()))
    assert club.url.encode() in carried and (PASSWORD.encode() in carried) is logins
