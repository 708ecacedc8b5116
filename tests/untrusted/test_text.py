import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from untrusted.text import clean

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
BIDI = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
WRITING = {
    "Persian": "می\u200cخواهم",
    "joined emoji": "👩\u200d💻 🏳\ufe0f\u200d🌈",
    "a last joiner in Malayalam": "അവന്\u200d",
    "a flag of tags": f"go {SCOTLAND}!",
    "Khmer's word breaks": "សួស្តី\u200bមិត្ត",
    "the end of a verse": "\u06dd١٢",
    "Mongolian": "ᠬᠠᠷ\u180eᠠ",
    "French and Japanese spaces": "oui\u202f! non\xa0? 山田\u3000太郎",
    "letters that composing would change": "\u095b\ufa19",
}


@pytest.mark.parametrize("text", WRITING.values(), ids=WRITING)
def test_ordinary_writing_arrives_whole(text):
    assert clean(text) == clean(text, 20) == text


@pytest.mark.parametrize(
    "unsafe", [*BIDI, *"\0\x1b\r\x7f\x9b\u2028\ufeff\u200b\xad\U000e0061\ud800"], ids=ascii
)
def test_controls_and_bidi_marks_do_not(unsafe):
    assert clean(f"a{unsafe}b\u200cc") == "ab\u200cc"


def test_joiners_alone_are_no_text():
    assert clean("\u200d \u200c") == ""


@pytest.mark.parametrize("name", ["é" * 25, "Nguyễn Thị Phương Thảo", "한글" * 15, "Zoë"])
def test_decomposed_accents_count_as_composed_ones(name):
    assert clean(unicodedata.normalize("NFD", name), 20) == name[:20]


@pytest.mark.parametrize("last", ["q\u0301\u0323", "👩\u200d💻", SCOTLAND, "कि\u0902"])
def test_a_cut_falls_between_letters(last):
    assert clean("x" * 18 + last, 20) == "x" * 18


def test_text_with_no_limit_is_not_composed_since_it_may_name_a_file():
    assert clean("e\u0301.ddlog") == "e\u0301.ddlog"


PIECES = st.sampled_from([*WRITING.values(), *BIDI, *" e\u0301\u200d\u200b\x1b\u0958ก"]) | st.text(max_size=2)


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(PIECES).map("".join), st.integers(1, 20))
def test_any_text_comes_out_safe_short_and_settled(text, limit):
    cleaned = clean(text, limit)
    assert len(cleaned) <= limit and clean(cleaned, limit) == cleaned
    assert not any(c in BIDI or unicodedata.category(c) == "Cc" for c in cleaned)
