import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from netplay.relays.config import load_relays
from netplay.relays.relay import Relay
from netplay.trouble import Kind, Remedy, Trouble

CLUB = '[[relay]]\nname = "Café"\nurl = "mqtt+wss://relay.example.org/mqtt"\n'
CAFE = Relay("Café", "mqtt+wss://relay.example.org/mqtt")


@pytest.fixture
def config(home):
    return home / "relay_config.toml"


def refusal(urls=(), config=None):
    with pytest.raises(Trouble) as caught:
        load_relays(urls, config)
    assert caught.value.kind is Kind.CONFIG
    return caught.value.message


def test_the_shipped_relays_serve_when_the_user_has_no_list(config):
    config.unlink()
    listed = load_relays()
    assert listed.shipped
    assert [relay.is_nostr for relay in listed.relays] == [False] * 4 + [True] * 4
    assert all(relay.is_secure for relay in listed.relays)
    assert len({"nos.lol", "nostr.mom"} & {relay.name for relay in listed.relays}) == 1, (
        "they have one operator"
    )
    assert listed.remedy is Remedy.COPY_RELAY_LIST


def test_the_relay_option_beats_the_config_option_which_beats_the_users_list(config, tmp_path):
    other = tmp_path / "other.toml"
    other.write_text(CLUB, encoding="utf-8")
    assert (load_relays().source, load_relays().relays[0].name) == (config, "closed")
    assert load_relays([], other).relays == (CAFE,)
    assert load_relays(["nostr+ws://h:1"], other).relays == (Relay("h:1", "nostr+ws://h:1"),)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_list_loads_however_an_editor_saved_it(config, encoding, line_end):
    config.write_bytes(CLUB.replace("\n", line_end).encode(encoding))
    assert load_relays().relays == (CAFE,)


@pytest.mark.parametrize("url", ["MQTT+WSS://Relay.Example.org/mqtt", "  mqtt+wss://relay.example.org/mqtt "])
def test_capitals_and_spaces_round_a_url_do_not_matter(config, url):
    config.write_text(CLUB.replace(CAFE.url, url), encoding="utf-8")
    assert load_relays().relays == (CAFE,)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[[relay]]\nurl = mqtt+wss://h\n", "line 2"),
        ("[[relay]]\nurl = “mqtt+wss://h”\n", "curly quotes"),
        ('[[relay]]\nulr = "mqtt+wss://h"\n', 'Relay 1: "ulr" is not a known key. Did you mean "url"?'),
        ('[[relays]]\nurl = "mqtt+wss://h"\n', 'Did you mean "relay"?'),
        ('[relay]\nurl = "mqtt+wss://h"\n', "two brackets"),
        ('url = "mqtt+wss://h"\n', "[[relay]] above"),
        (CLUB + '[[relay]]\nurl = "wss://h/mqtt"\n', 'Relay 2: "wss://h/mqtt" does not say'),
        ('[[relay]]\nurl = "wss://h/mqtt"\n', "Write mqtt+wss://h/mqtt for an MQTT broker"),
        ('[[relay]]\nurl = "mqtt://h:1883"\n', "WebSocket port"),
        ('[[relay]]\nurl = "mqtt+wss://h:99999"\n', "no usable host and port"),
        ('[[relay]]\nurl = "mqtt+wss://a..b"\n', "no usable host and port"),
        ('[[relay]]\nurl = "mqtt+wss://"\n', "no usable host and port"),
        ('[[relay]]\nname = "x"\n', "no url"),
        (CLUB + 'username = "a"\npassword = 1234\n', "password must be text in quotes"),
        (CLUB + 'password = "b"\n', "no username"),
        ('[[relay]]\nurl = "nostr+wss://h"\nusername = "a"\n', "takes no username"),
        ("", "lists no relay"),
        pytest.param("#" * 300_000, "over 256 KiB", id="large"),
        pytest.param(
            "".join(f'[[relay]]\nurl="mqtt+ws://h{n}"\n' for n in range(33)), "more than 32", id="many"
        ),
    ],
)
def test_a_broken_list_names_the_file_and_the_mend_and_never_falls_back(config, text, words):
    config.write_text(text, encoding="utf-8")
    assert str(config) in refusal()
    assert words in refusal()


def test_a_list_that_cannot_be_read_is_named(tmp_path):
    assert "missing.toml" in refusal(config=tmp_path / "missing.toml")
    assert str(tmp_path) in refusal(config=tmp_path)


def test_a_login_in_a_url_is_taken_out_of_it():
    (relay,) = load_relays(["mqtt+wss://club:s%40cret@h/mqtt"]).relays
    assert relay == Relay("h", "mqtt+wss://h/mqtt", "club", "s@cret")
    assert "cret" not in repr(relay)


@pytest.mark.parametrize(
    "url",
    ["wss://club:secret@h", "club:secret@h", "mqtt+wss://club:secret@h:x", "mqtt+wss://club:/secret@h"],
)
def test_a_complaint_about_a_url_keeps_its_password_out(url):
    assert "secret" not in refusal([url])


def test_copies_count_once_and_namesakes_are_numbered():
    listed = load_relays(["mqtt+ws://h/a", "mqtt+ws://h/b", "MQTT+WS://h/a", "mqtt+ws://h/b"])
    assert [(relay.name, relay.url[-1]) for relay in listed.relays] == [("h", "a"), ("h (2)", "b")]


def test_a_name_cannot_steer_the_terminal(config):
    config.write_text(CLUB.replace("Café", "\\u001b[2Jclub"))
    assert load_relays().relays[0].name == "[2Jclub"


def test_reading_the_list_does_not_load_the_network_libraries():
    script = "import sys, netplay.relays.config; sys.exit('aiohttp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


URLS = st.builds(
    "{}{}".format, st.sampled_from(["mqtt+ws://", "nostr+wss://[", "mqtt+wss://a:", ""]), st.text()
)
LINES = st.sampled_from(
    [*CLUB.splitlines(), "[relay]", "relay = [1]", "url = 3", "url.x = 1", "[[relay.url]]"]
)


@settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.binary() | st.lists(LINES).map(lambda lines: "\n".join(lines).encode()), url=URLS)
def test_any_file_or_url_gives_relays_or_a_printable_refusal(config, data, url):
    config.write_bytes(data)
    for urls in ([], [url]):
        try:
            assert all(relay.url.isprintable() for relay in load_relays(urls).relays)
        except Trouble as trouble:
            assert "\x1b" not in trouble.message and "\n" not in trouble.message


@pytest.mark.parametrize("chosen", [False, True], ids=["my own list", "--config"])
def test_a_url_from_an_invitation_takes_the_login_that_my_list_has_for_that_very_url(
    config, tmp_path, chosen
):
    listing = tmp_path / "club.toml" if chosen else config
    listing.write_text(CLUB + 'username = "club"\npassword = "secret"\n', encoding="utf-8")

    def logins(url):
        return [(r.username, r.password) for r in load_relays([url], listing if chosen else None).relays]

    assert logins(CAFE.url) == [("club", "secret")]
    assert logins("mqtt+wss://guest:other@relay.example.org/mqtt") == [("guest", "other")]
    assert logins("mqtt+ws://relay.example.org/mqtt") == [(None, None)]
    assert logins("mqtt+wss://relay.example.org:444/mqtt") == [(None, None)]


def test_a_broken_list_does_not_stop_a_relay_that_is_given(config):
    config.write_text("[[relay")
    assert [relay.url for relay in load_relays([CAFE.url]).relays] == [CAFE.url]


def test_a_list_that_notepad_saved_as_txt_does_not_fall_back_to_the_public_relays(config):
    misnamed = config.rename(config.with_name("relay_config.toml.txt"))
    assert f"{misnamed} is not read. Rename it" in refusal()
