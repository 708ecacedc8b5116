import tomllib

import pytest

from untrusted.toml import LARGEST_FILE, BadToml, decode, parse

DOTS = "a." * 30_000
COSTLY = {
    "a dotted key": (f"{DOTS}b = 1", "key has over 32 parts"),
    "a heading": (f"x = '''\n\n'''\n[{DOTS}b]", "key has"),
    "a list's heading": (f"[[{DOTS}b]]", "key has"),
    "quoted parts": ('"#" .\t\'"\'. ' * 9000 + "b = 1", "key has"),
    "in an inline table": (f"x = {{ {DOTS}b = 1 }}", "key has"),
    "after closing quotes": (f'x = {{ y = """a"""", {DOTS}b = "" }}', "key has"),
    "after an escape": (f'x = {{ y = "\\\\", z = \'\\\', {DOTS}b = "" }}', "key has"),
    "too large": ("#" * (LARGEST_FILE + 1), "over 256 KiB"),
}


@pytest.mark.parametrize(("text", "words"), COSTLY.values(), ids=COSTLY)
def test_a_costly_file_is_refused_before_it_is_parsed(monkeypatch, text, words):
    monkeypatch.delattr(tomllib, "loads")
    with pytest.raises(BadToml, match=words):
        parse(decode(text.encode()))


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_full_stops_in_texts_and_comments_are_no_key(quote):
    words = "It ends here. " * 50 + "[" * 100
    text = f"# {words}\nx = {quote}{words}{quote}\ny = [{'1.5, ' * 50}]\n{'a.' * 15}b = 1"
    assert parse(text)["x"] == words


@pytest.mark.parametrize(
    ("value", "words"),
    [("[\n" * 50_000, "nested too deeply"), ("{a=" * 50_000, "nested too deeply"), ("9" * 5000, "digits")],
    ids=["lists", "tables", "a number"],
)
def test_an_endless_value_is_refused(value, words):
    with pytest.raises(BadToml, match=words):
        parse(f"x = {value}")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë", "Zoë’s"])
def test_an_encoding_is_never_guessed(encoding, name):
    with pytest.raises(BadToml, match="Save the file as UTF-8"):
        parse(decode(f'name = "{name}"'.encode(encoding)))
