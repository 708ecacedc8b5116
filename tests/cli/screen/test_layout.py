import pytest

from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Canvas
from cli.screen.layout import LEAST_HEIGHT, LEAST_WIDTH, frame
from cli.screen.menus.choices import ChoicesScreen
from tests.cli.screen.desk import desk
from tests.cli.screen.logs import played

SIZES = [(LEAST_WIDTH, LEAST_HEIGHT), (48, 40), (80, 24), (120, 30)]
ROUTES = [
    (),
    ("Learn to Play",),
    ("Play with a Friend",),
    ("Play with a Friend", "Join with a Code"),
    ("Play the Computer",),
    ("Play the Computer", "Cards"),
    ("Labyrinth",),
    ("Replays",),
    ("Rules",),
    ("Rules", "Write Out"),
    ("Settings",),
    ("Settings", "Name"),
]


@pytest.mark.parametrize(
    ("window", "board"), [((80, 24), (80, 20)), ((120, 30), (120, 26)), ((44, 23), (44, 20))]
)
def test_the_board_comes_before_the_story(window, board):
    region = frame(Canvas(*window).region).board
    assert (region.width, region.height) == board


async def test_no_menu_dialog_or_result_is_cut_off_at_any_usual_size(tmp_path):
    await played("race", tmp_path)
    for size in SIZES:
        for route in ROUTES:
            async with desk(size=size, name="Ada") as screen:
                for words in route:
                    screen.click(words)
                for _ in range(12 if isinstance(screen.top, ChoicesScreen) else 1):
                    assert glyphs.ELLIPSIS not in screen.text, screen.text
                    screen.press("down")
