import random
import shlex
import textwrap
from contextlib import suppress

import pytest

from cli import arguments
from cli.app import pasted
from cli.app.command_text import invitation
from cli.requests import JoinRequest, WatchRequest
from netplay.events import CodeShown
from netplay.links import Link
from netplay.protocol.log.ticket import Ticket
from netplay.trouble import Trouble

TICKET = Ticket(bytes(range(16)), bytes(range(12))).text
RELAY = "mqtt+ws://127.0.0.1:9/mqtt"
INVITATION = invitation(CodeShown("KQZT", (RELAY,)))


def read(text):
    return pasted.read_invitation(text, JoinRequest())


@pytest.mark.parametrize(
    "text",
    [
        "kaxt",
        " k a x t ",
        "K-A-X-T",
        "K, A, X, T.",
        "КАХТ",
        "кахт",
        "ΚΑΧΤ",
        "ＫＡＸＴ",
        "KÁXT",
        "*KAXT*",
        "“KAXT”",
        "\u200eKA\u200bXT",
        "type KAXT",
        "the code is kaxt!",
        "join kaxt",
        "Deepdraft Join КАХТ.",
        "[12:03] ADA: join them with `deepdraft join KAXT`",
    ],
)
def test_a_code_is_found_however_it_was_passed_on(text):
    assert read(text) == JoinRequest("KAXT")


@pytest.mark.parametrize(
    "text",
    [
        INVITATION,
        *(INVITATION.replace("--", dash) for dash in ("—", "–", "-", "−−", "— ")),
        *(INVITATION.replace(RELAY, form.format(RELAY)) for form in ("“{}”", "<{}>", "`{}`.", "[{0}]({0})")),
        INVITATION.replace("+ws://127.0.0.1:9/mqtt", "+<ws://127.0.0.1:9/mqtt>"),
        INVITATION.replace(" ", "\xa0"),
        INVITATION.replace("\n", " "),
        INVITATION.replace("--relay ", "--relay="),
        textwrap.indent(INVITATION.replace("--relay ", "--relay\n"), "> "),
        f"KQZT {RELAY}",
        f"Come and play: {Link('KQZT', relays=(RELAY,)).url('https://example.org/d.html')}.",
    ],
)
def test_a_mangled_invitation_keeps_its_relay(text):
    assert read(text) == JoinRequest("KQZT", invited_to=(RELAY,))


def test_several_relays_and_a_long_code_survive_their_quotes():
    relays = ("mqtt+ws://[::1]:9/mqtt", "nostr+ws://127.0.0.1:9")
    assert read(invitation(CodeShown("ZGNDSLGX", relays))) == JoinRequest("ZGNDSLGX", invited_to=relays)


@pytest.mark.parametrize(
    "text", [TICKET, f"deepdraft watch {TICKET[:20]}\n> {TICKET[20:].upper()}.", f"d.html#watch={TICKET}"]
)
def test_a_ticket_is_watched_even_where_a_code_was_asked_for(text):
    assert read(text) == WatchRequest(TICKET)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("лйяе", "Latin letters"),
        ("KQZ", "has 3"),
        ("deepdraft join KQZT —relay", "cut short"),
        (f"deepdraft watch {TICKET[:-1]}", "watch ticket"),
        ("a" * 20_000, "too long"),
        ("ﷺ" * 2000, "too long"),
    ],
    ids=range(6),
)
def test_what_holds_no_invitation_is_refused_with_the_cause(text, words):
    with pytest.raises(Trouble, match=words):
        read(text)


def test_a_mangled_command_works_in_the_shell_too():
    _, options = arguments.parse(["join", "KQZT", "—relay", f"“{RELAY}”", "–name=Ada"])
    assert (options.relays, options.name) == ((RELAY,), "Ada")


@pytest.mark.parametrize(
    "dropped",
    [
        str,
        lambda path: f"{shlex.quote(str(path))} ",
        lambda path: "'" + str(path).replace("'", "'\\''") + "'",
        lambda path: "".join(f"\\{c}" if c in " '(&)" else c for c in path.as_posix()) + " ",
        lambda path: f'"{path}"',
        lambda path: "& '" + str(path).replace("'", "''") + "'",
        lambda path: f"{path.as_uri()}\r\n",
        lambda path: path.as_uri().replace("//", "//localhost", 1),
        lambda path: f"\u202a{path}",
        lambda path: shlex.join([str(path), "another file"]),
    ],
)
def test_a_dropped_file_is_found_in_each_terminals_form(tmp_path, dropped):
    path = tmp_path / "Zoë's games (R&D) #1 100%.ddlog"
    path.touch()
    assert pasted.read_path(dropped(path)) == path


@pytest.mark.parametrize("text", ["Bo's new cards.toml", '"Bo\'s new cards.toml"'])
def test_the_name_of_a_new_file_is_taken_as_meant(text):
    assert str(pasted.read_path(text)) == "Bo's new cards.toml"


def test_no_text_raises_anything_but_trouble():
    pieces = [
        *INVITATION.split(),
        *"\\'\"<>[]()#&~$\0\ud800 \n",
        "file:",
        "//[",
        "#join=",
        "%00",
        "x" * 300,
        TICKET,
    ]
    rng = random.Random(1)
    for _ in range(500):
        text = "".join(rng.choices(pieces, k=rng.randrange(9)))
        assert "\0" not in str(pasted.read_path(text))
        with suppress(Trouble):
            assert isinstance(read(text), JoinRequest | WatchRequest)
