import tomllib

import pytest

from untrusted.toml import LARGEST_FILE, BadToml, parse

DOTS = "a." * 30_000
COSTLY = {
    "a dotted key": (f"{DOTS}b = 1", "Line 1 has a key of over 16 parts"),
    "a heading": (f"x = '''\n\n'''\n[{DOTS}b]", "Line 4 has a key"),
    "a list's heading": (f"[[{DOTS}b]]", "has a key"),
    "quoted parts": ('"#" .\t\'"\'. ' * 9000 + "b = 1", "has a key"),
    "in an inline table": (f"x = {{ {DOTS}b = 1 }}", "has a key"),
    "after closing quotes": (f'x = {{ y = """a"""", {DOTS}b = "" }}', "has a key"),
    "after an escape": (f'x = {{ y = "\\\\", z = \'\\\', {DOTS}b = "" }}', "has a key"),
    "lists": ("x = " + "[\n" * 50_000, "Line 65 is nested too deeply"),
    "tables": ("x = " + "{a=" * 50_000, "nested too deeply"),
    "too large": ("#" * (LARGEST_FILE + 1), "over 256 KiB"),
}


@pytest.mark.parametrize(("text", "words"), COSTLY.values(), ids=COSTLY)
def test_a_costly_file_is_refused_before_it_is_parsed(monkeypatch, text, words):
    monkeypatch.delattr(tomllib, "loads")
    with pytest.raises(BadToml, match=words):
        parse(text.encode())


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_dots_and_brackets_in_texts_and_comments_do_not_count(quote):
    words = "a." * 50 + "[" * 100
    text = f"# {words}\nx = {quote}{words}{quote}\ny = [{'1.5, ' * 50}]\n{'a.' * 15}b = 1"
    assert parse(text.encode())["x"] == words


def test_an_endless_number_is_refused():
    with pytest.raises(BadToml, match="thousands of digits"):
        parse(b"x = " + b"9" * 5000)
