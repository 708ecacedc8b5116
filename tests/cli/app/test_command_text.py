import shlex
from urllib.parse import unquote

import pytest

from cli.app.command_text import watch_command
from netplay.links import Link, read_link


@pytest.mark.parametrize("path", ["$(date)", "`date`", '";date;"', "it's", "a\\", "!!", "”;date;“"])
def test_a_relay_from_someones_link_stays_one_word_in_a_command_to_paste(path):
    link = Link(code="KQZT", relays=(f"mqtt+ws://127.0.0.1:9/{path}",))
    (url,) = read_link(link.url("page.html")).relays
    *_, flag, word = shlex.split(watch_command("TICKET", [url]))
    assert (flag, unquote(word)) == ("--relay", url)
    assert not set(word) & set("$`\"'\\!“”")


def test_a_relay_with_a_query_is_only_quoted():
    url = "mqtt+ws://[::1]:9/mqtt?a=1&b=%20"
    assert watch_command("TICKET", [url]) == f'deepdraft watch TICKET --relay "{url}"'
