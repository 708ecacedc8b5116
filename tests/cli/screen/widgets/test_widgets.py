import pytest

from cli.screen.draw.canvas import Canvas
from cli.screen.widgets.buttons import Buttons, explanation
from cli.screen.widgets.dice import draw_die, small_die, tumbling_face
from cli.screen.widgets.field import Field
from cli.screen.widgets.letters import FONT
from cli.screen.widgets.listing import Listing
from cli.screen.widgets.slider import draw_slider
from cli.words import Choice

CHOICES = [Choice("stay", "Stay", "Costs 1."), Choice("push", "Push", "Costs 2.", "It can kill you.")]


def drawn(draw, size=(40, 1), **wishes):
    canvas = Canvas(*size, **wishes)
    draw(canvas.region)
    return canvas


def test_a_number_selects_and_only_enter_confirms():
    buttons = Buttons(CHOICES)
    assert [buttons.press(key) for key in ("2", "2", "enter")] == [None, None, "push"]


def test_a_click_confirms_at_once_unless_someone_else_takes_it():
    clicked = []
    assert drawn(Buttons(CHOICES).draw_row).click(12, 0) == "push"
    assert (drawn(Buttons(CHOICES, click=clicked.append).draw_row).click(12, 0), clicked) == (None, ["push"])


def test_the_selected_button_is_told_by_shape_and_shows_its_danger_first():
    buttons = Buttons(CHOICES)
    buttons.select("push")
    assert drawn(buttons.draw_row).lines() == [" 1 Stay  [2 ☠ Push]"]
    assert explanation(CHOICES[1]) == [("☠ It can kill you. ", "danger"), ("Costs 2.", "")]


def test_a_barred_choice_can_be_read_and_not_confirmed():
    buttons = Buttons(CHOICES, barred={"stay"})
    assert (buttons.index, buttons.press("enter")) == (0, None)


def test_buttons_that_do_not_fit_scroll_to_the_selected_one():
    buttons = Buttons(CHOICES)
    buttons.press("right")
    assert drawn(buttons.draw_row, (12, 1)).lines() == ["[2 ☠ Push]"]


def test_a_click_at_the_end_of_a_slider_picks_the_most():
    picked = []
    drawn(lambda row: draw_slider(row, range(91), 0, picked.append, lambda _: "gold")).click(37, 0)
    assert picked == [90]


@pytest.mark.parametrize("sides", [4, 6, 8])
def test_a_die_tumbles_through_its_own_faces_and_lands_on_the_result(sides):
    faces = [tumbling_face(sides, 3, frame / 20) for frame in range(21)]
    assert set(faces) <= set(range(1, sides + 1))
    assert (len(set(faces)) >= 3, faces[-1]) == (True, 3)


def test_a_die_that_is_yet_to_be_thrown_gives_nothing_away():
    assert small_die(8, 7, progress=0)[0] == "<?>"


def test_with_no_colour_a_die_shows_its_pips_in_an_outline():
    canvas = drawn(lambda region: draw_die(region, 6, 5), (11, 5), colour=False)
    assert "".join(canvas.lines()).count("•") == 5


def test_no_two_big_letters_look_alike():
    assert len({tuple(shape) for shape in FONT.values()}) == len(FONT)


def test_a_field_edits_at_its_caret_and_keeps_to_its_limit():
    field = Field(5, "ac")
    for key in ("left", "b", "end", "backspace", "home", "backspace", "f5"):
        field.press(key)
    field.paste("\x1b1\n2345")
    assert field.text == "1 2ab"


def test_a_long_list_scrolls_to_its_cursor():
    listing = Listing(30, print)
    listing.press("up")
    assert [n for n, _ in listing.rows(Canvas(10, 3).region)] == [27, 28, 29]


@pytest.mark.parametrize("text", ["می\u200cخواهم", "👩\u200d💻", "李\u3000雷", "नमस्ते"])
def test_a_field_takes_ordinary_writing_whole(text):
    field = Field(20)
    for key in text + "\u202e\x07":
        field.press(key)
    assert field.text == text
    assert text in drawn(field.draw).lines()[0]


def test_a_field_moves_and_deletes_by_what_the_eye_takes_for_one_character():
    field = Field(20, "a👩\u200d💻q\u0301b")
    for key in ("left", "left", "backspace", "delete"):
        field.press(key)
    assert field.text == "ab"


def test_a_decomposed_accent_counts_once_against_a_fields_limit():
    field = Field(3)
    field.paste("e\u0301" * 4)
    assert field.text == "ééé"
