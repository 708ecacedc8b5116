import pytest

from cli.app.lessons import LESSONS
from cli.screen.match.lesson import LessonScreen
from tests.cli.screen.desk import desk


async def reach_the_coach(screen):
    def has_come():
        while screen.top.match.playback.is_waiting:
            screen.press("enter")
            screen.draw()
        return screen.top.match.turn or screen.top.endings

    await screen.until(lambda: isinstance(screen.top, LessonScreen) and has_come())


def assert_the_place_is_in_view(screen):
    canvas, place = screen.draw(), screen.top.match.saying.place
    (speech,) = canvas.places["coach"]
    pointed_at = canvas.places[place] if place else []
    assert all(size_of(rect.within(speech)) == 0 for rect in pointed_at), screen.text


def size_of(rect):
    return (rect.right - rect.left) * (rect.bottom - rect.top)


def read_all(screen):
    assert_the_place_is_in_view(screen)
    while "read on" in screen.text.splitlines()[-1]:
        screen.press("enter")
        assert_the_place_is_in_view(screen)


def confirm(screen, action):
    screen.top.board.presenter.select(action)
    screen.press("enter")


@pytest.mark.parametrize("lesson", LESSONS)
async def test_the_coach_says_hello_before_any_key_is_asked_for(lesson):
    async with desk("learn", game=lesson, no_animation=True) as screen:
        await screen.until(lambda: isinstance(screen.top, LessonScreen) and screen.top.match.turn)
        assert "Welcome" in screen.text


@pytest.mark.parametrize("size", [(80, 23), (48, 34), (160, 40)])
@pytest.mark.parametrize("lesson", LESSONS)
async def test_a_lesson_never_hides_what_it_points_at_and_ends_in_a_real_game(lesson, size):
    async with desk("learn", game=lesson, size=size, no_animation=True) as screen:
        await reach_the_coach(screen)
        while turn := screen.top.match.turn:
            read_all(screen)
            asked_for = screen.top.match.coach.exercise(turn).expected[0]
            assert screen.top.board.presenter.selected(screen.top.view) == asked_for
            screen.press("enter")
            assert screen.top.match.turn is None, screen.text
            await reach_the_coach(screen)
        read_all(screen)
        screen.press("enter")
        assert "What is your name?" in screen.text
        screen.press("enter")
        request = screen.top.runner.request
        assert (request.game, request.rival or request.difficulty) == (lesson, "easy")


async def test_a_wrong_move_gets_a_gentle_word_and_is_not_played():
    async with desk("learn", game="race", no_animation=True) as screen:
        await reach_the_coach(screen)
        read_all(screen)
        turn = screen.top.match.turn
        exercise = screen.top.match.coach.exercise(turn)
        confirm(screen, next(action for action in turn.legal if action not in exercise.expected))
        assert screen.top.match.turn is turn
        assert exercise.reminder[:24] in screen.text
