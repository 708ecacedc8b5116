from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netplay.links import Link, page_address, read_link
from netplay.protocol.log.ticket import Ticket
from netplay.trouble import Trouble

RELAY = "mqtt+ws://192.168.1.20:4419/mqtt"
LINK = "deepdraft.html#join=KQZT&relay=mqtt%2Bws%3A%2F%2F192.168.1.20%3A4419%2Fmqtt&name=Ada"
TICKET = Ticket(bytes(16), bytes(12)).text


def test_the_documented_link_is_made_and_read():
    link = Link("KQZT", relays=(RELAY,), name="Ada")
    assert read_link(LINK) == link
    assert link.url("deepdraft.html") == LINK.replace("%3A", ":").replace("%2F", "/")


@pytest.mark.parametrize(
    "link",
    [
        Link(ticket=TICKET),
        Link("KQZT", name="Ada L."),
        Link("ZGNDSLGX", relays=("mqtt+ws://[::1]:1/a?b=c&d", "nostr+wss://example.org")),
        Link("KQZT", name="A&b=c #+<é> 👩‍💻"),
    ],
)
def test_a_link_comes_back_as_it_was(link):
    assert read_link(link.url("https://example.org/?v=2#old")) == link


@pytest.mark.parametrize(
    "text",
    [
        f"Game #2 (see https://example.org/{LINK}).",
        f"<{LINK}>\nor type: deepdraft join KQZT",
        f"[play]({LINK})",
        LINK.replace("&", "&amp;"),
        LINK.replace("#", "%23"),
        f"#name=Ada&relay={RELAY}&later=1&relay={RELAY}&join=kqzt",
    ],
)
def test_a_link_is_found_as_people_pass_it_on(text):
    assert read_link(text) == Link("KQZT", relays=(RELAY,), name="Ada")


HARMS = {
    "tracker": lambda url: f"{url}?utm_source=mail&utm_medium=email",
    "tracker as a field": lambda url: f"{url}&utm_source=mail",
    "tracker before the fragment": lambda url: url.replace("#", "?fbclid=IwAR0#"),
    "escaped # and tracker": lambda url: url.replace("#", "%23") + "?fbclid=IwAR0",
    "escaped # and %": lambda url: url.replace("%", "%25").replace("#", "%23"),
    "escaped whole": lambda url: quote(url, safe=":/"),
    "mail filter": lambda url: f"https://filter.example/?url={quote(url, safe='')}&data=05%7C02&name=x",
    "label": lambda url: f"<{url}|Play>",
    "second fragment": lambda url: f"{url}#_=_",
}


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize(
    "link", [Link("KQZT"), Link(ticket=TICKET), Link("KQZT", relays=(RELAY,)), Link("KQZT", name="Ada")]
)
def test_a_link_survives_what_mail_and_chat_apps_do(link, harm):
    assert read_link(HARMS[harm](link.url("https://example.org/"))) == link


def test_a_relay_keeps_a_query_of_its_own():
    assert read_link(f"#join=KQZT/&relay={RELAY}?room=7") == Link("KQZT", relays=(f"{RELAY}?room=7",))


@pytest.mark.parametrize("text", ["", "KQZT", "deepdraft join KQZT", "https://example.org/#top", "#join"])
def test_other_text_is_no_link(text):
    assert read_link(text) is None


def test_no_login_is_written_or_read():
    private = "mqtt+wss://club:secret@example.org/mqtt"
    assert "secret" not in Link("KQZT", relays=(private,)).url("page.html")
    assert read_link(f"#join=KQZT&relay={private}").relays == ("mqtt+wss://example.org/mqtt",)


@pytest.mark.parametrize(
    ("fragment", "words"),
    [
        ("join=KQZ", "A code is 4 letters"),
        (f"watch={TICKET[:-1]}", "not a watch ticket"),
        (f"join=KQZT&watch={TICKET}", "more than one match"),
        ("join=KQZT&relay=mqtt%2Bw", "cut short"),
        ("join=KQZT" + "&relay=mqtt+ws://a" * 33, "more than 32 relays"),
        ("join=KQZT&name=" + "a" * 10**7, "too long"),
    ],
    ids=range(6),
)
def test_a_broken_link_is_refused_with_the_cause(fragment, words):
    with pytest.raises(Trouble, match=words):
        read_link(f"#{fragment}")


def test_a_name_is_cleaned_and_cut():
    assert read_link("#join=KQZT&name=%1B%E2%80%AEAda+" + "x" * 30).name == "Ada " + "x" * 16


def test_a_pages_address_loses_its_fragment_and_its_spaces():
    assert page_address(" https://example.org/my game/#join=KQZT") == "https://example.org/my%20game/"


@pytest.mark.parametrize(
    "typed",
    [
        "example.org",
        "javascript:a()",
        "https://",
        "http://a:b",
        "http://me:secret@a/",
        "http://a/\x1b",
        "x" * 501,
    ],
)
def test_what_is_no_address_for_a_page_is_refused(typed):
    with pytest.raises(Trouble, match=r"Give the page's|Remove it") as caught:
        page_address(typed)
    assert "secret" not in str(caught.value)


PIECES = st.sampled_from(
    ["#", "join=", "watch=", "KQZT", "&", "relay=", "name=", "mqtt+ws://", "%", "@", "["]
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(PIECES | st.text(max_size=3)).map("".join))
def test_any_text_gives_a_link_that_can_be_made_again_or_nothing_or_a_trouble(text):
    link = None
    with suppress(Trouble):
        link = read_link(f"#join=KQZT&{text}")
    assert link is None or read_link(link.url("page.html")) == link
