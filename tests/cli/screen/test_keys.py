import pytest

from cli.screen.keys import command_key
from tests.cli.screen.match.test_screen import my_turn


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *zip(
            "QйЙеτا소ㅅｔ３٣३？",
            ["q", "q", "q", "t", "t", "h", None, "t", "t", "3", "3", "3", "?"],
            strict=True,
        )
    ],
)
def test_a_key_means_the_same_with_caps_lock_another_layout_or_an_input_method(typed, meant):
    assert command_key(typed) == meant


@pytest.mark.parametrize("key", ["Q", "й"])
async def test_the_menu_opens_whatever_the_layout(key):
    async with my_turn() as (screen, _):
        screen.press(key)
        assert "Back to the table" in screen.text


@pytest.mark.parametrize("key", ["é", "&", "你"])
async def test_a_key_that_cannot_be_placed_says_why_it_does_nothing(key):
    async with my_turn() as (screen, _):
        screen.press(key)
        assert "another layout" in screen.text
        screen.press("2")
        assert "another layout" not in screen.text


async def test_text_is_typed_as_it_is():
    async with my_turn() as (screen, table):
        screen.type("TQйé")
        screen.press("enter")
        assert table.asked == ["say Qйé"]
