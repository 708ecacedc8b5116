import asyncio
from contextlib import asynccontextmanager

import pytest

from cli.app import settings
from cli.requests import ResumeRequest
from cli.screen.draw.text import plain
from cli.screen.match.story import text_of
from cli.sound import Cue
from cli.words import story
from engine import Result
from netplay.events import (
    Chatted,
    CodeShown,
    Ended,
    Health,
    LinkChanged,
    RelayState,
    RematchAsked,
    Settled,
    Started,
    TurnCame,
    Undelivered,
    Venue,
    Warned,
)
from netplay.trouble import Kind
from tests.cli.screen.desk import desk
from tests.cli.screen.scripted import seated

UP, DOWN = RelayState("a", Health.UP, round_trip=0.084), RelayState("b", Health.RETRYING, "refused")


@asynccontextmanager
async def my_turn(names=("Ada", "Bo"), **options):
    async with seated(**options) as (screen, table):
        await table.start(names)
        await table.play_to_my_turn()
        screen.pass_time(20)
        yield screen, table


@asynccontextmanager
async def my_throw():
    settings.change("autoplay", False)
    async with seated() as (screen, table):
        await table.start(venue=Venue.LOCAL)
        screen.draw()
        while not screen.top.match.playback.is_waiting:
            await table.send(table.any_step())
            screen.top.match.playback.skip()
        yield screen, table


def header(screen):
    return screen.text.splitlines()[0]


def told(screen):
    story = screen.top.match.story
    return "".join(plain(text_of(story, chapter)) for chapter in story.chapters)


async def test_my_turn_is_told_by_the_top_row_the_title_and_a_sound():
    async with my_turn() as (screen, _):
        assert "Your turn" in header(screen)
        assert screen.app.title == "Your turn - Deepdraft"
        assert screen.cues[-1] is Cue.MY_TURN


async def test_an_idle_table_sets_no_timer():
    async with my_turn() as (screen, _):
        assert screen.app.still_for() is None


@pytest.mark.parametrize("presses_before_the_step", range(1, 5))
@pytest.mark.parametrize("no_animation", [False, True])
async def test_enter_pressed_five_times_makes_one_move(presses_before_the_step, no_animation):
    async with my_turn(no_animation=no_animation) as (screen, table):
        screen.press("1", *["enter"] * presses_before_the_step, after=0.2)
        await table.send(table.step("draft 1"))
        await table.play_to_my_turn()
        screen.press(*["enter"] * (5 - presses_before_the_step), after=0.2)
        assert table.asked == ["draft 1"]


async def test_a_key_that_skips_the_beats_is_not_lost():
    async with seated() as (screen, table):
        await table.start()
        await table.play_to_my_turn()
        screen.draw()
        assert screen.top.view.beat
        screen.press("4", "enter", after=0.01)
        assert table.asked == ["draft 4"]


async def test_skipped_beats_are_still_told():
    async with seated() as (screen, table):
        await table.start()
        steps = [table.any_step() for _ in range(4)]
        await table.send(*steps)
        screen.press("x", after=0)
        lines = [line for step in steps for line in story(screen.top.board.presenter.teller, step)]
        assert lines
        assert all(line in told(screen) for line in lines)


async def test_steps_from_before_i_sat_down_are_not_played_out():
    async with seated() as (screen, table):
        await table.start()
        await table.send(*[table.any_step(catching_up=True) for _ in range(25)])
        screen.draw()
        assert (screen.top.view.game, screen.top.view.beat, screen.cues) == (table.game, None, [])


async def test_with_autoplay_off_my_die_waits_for_my_key():
    async with my_throw() as (screen, _):
        screen.pass_time(5)
        assert "Your throw" in header(screen)
        assert screen.app.still_for() is None
        screen.press("enter")
        assert not screen.top.view.waiting


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (LinkChanged((UP, DOWN), True), "1 relay · 84 ms"),
        (LinkChanged((UP, DOWN), False), "Bo is away"),
        (LinkChanged((DOWN,), False), "Reconnecting"),
    ],
)
async def test_my_link_being_down_is_told_from_my_rival_being_away(link, words):
    async with my_turn() as (screen, table):
        await table.send(link)
        assert words in header(screen)


async def test_chat_takes_every_key_as_text_and_shows_the_reply():
    async with my_turn() as (screen, table):
        screen.type("tq 1?")
        screen.press("enter")
        assert table.asked == ["say q 1?"]
        await table.send(Chatted(1, "<b>good luck"))
        assert "Bo: <b>good luck" in screen.text


async def test_pasted_text_makes_no_move():
    async with my_turn() as (screen, table):
        screen.app.paste("1\r\r")
        assert table.asked == []


async def test_resigning_needs_a_confirmation_that_a_spare_enter_does_not_give():
    async with my_turn() as (screen, table):
        screen.press("escape")
        screen.click("Resign")
        screen.press("enter")
        assert table.asked == []
        screen.press("escape")
        screen.click("Resign")
        screen.press("down", "enter")
        assert table.asked == ["resign"]


async def test_the_ticket_is_shown_and_copied():
    async with my_turn() as (screen, _):
        screen.press("escape")
        screen.click("Invite someone")
        assert screen.copied == ["deepdraft watch T1CKET"]
        assert "deepdraft watch T1CKET" in screen.text


async def test_there_is_no_hint_against_a_person():
    async with my_turn() as (screen, _):
        screen.press("h")
        assert ("hint" not in screen.text, screen.top.news.notice) == (True, None)


async def test_a_hint_against_the_computer_selects_a_move_and_gives_its_reason():
    async with desk("play", game="race", rival="easy", seed=1, no_animation=True) as screen:
        await screen.until("Your turn")
        screen.press("h")
        await screen.until("Hint: ")
        screen.press("enter")
        assert screen.top.match.turn is None


async def test_a_table_can_be_left_while_a_hint_is_being_worked_out():
    async with desk("play", game="race", rival="easy", seed=1) as screen:
        await screen.until(lambda: screen.press("x") or "Your turn" in screen.text)
        screen.press("h")
    assert screen.app.exit_status() == 0


async def test_the_end_names_the_winner_and_the_log_and_offers_a_rematch():
    async with my_turn() as (screen, table):
        await table.send(Ended(Result(0, (0, 0), "resign"), ""), Settled())
        screen.pass_time(20)
        assert "You win!" in header(screen)
        assert "2026-01-02-race-ada-bo.log" in screen.text
        assert ("Bo resigns" in screen.text, screen.cues[-1]) == (True, Cue.WIN)
        await table.send(RematchAsked(1))
        assert "Bo asks for a rematch" in screen.text
        screen.press("enter")
        assert table.asked == ["rematch"]


@pytest.mark.parametrize(("asker", "words"), [(0, "Waiting for Bo to agree"), (1, "Bo wants a rematch")])
async def test_the_top_row_says_who_must_agree_to_the_rematch(asker, words):
    async with my_turn(no_animation=True) as (screen, table):
        await table.send(LinkChanged((UP,), True), Ended(Result(0, (0, 0), "resign"), ""), Settled())
        await table.send(RematchAsked(asker))
        assert words in header(screen)
        await table.send(LinkChanged((UP,), False))
        assert "Bo is away" in header(screen)


async def test_an_enter_meant_to_hurry_the_end_starts_no_rematch():
    async with my_turn(no_animation=True) as (screen, table):
        await table.send(Ended(Result(0, (0, 0), "resign"), ""), Settled())
        screen.press("enter", "enter", after=0.4)
        assert table.asked == []


async def test_someone_who_taps_enter_too_fast_is_told_why_nothing_happens():
    async with seated() as (screen, table):
        await table.start()
        await table.play_to_my_turn()
        screen.press(*["enter"] * 12, after=0.2)
        assert ("Not so fast" in screen.text, table.asked) == (True, [])
        screen.press("enter")
        assert ("Not so fast" in screen.text, table.asked) == (False, ["draft 1"])


async def test_leaving_at_the_end_waits_until_nothing_is_owed_to_the_rival():
    async with my_turn(no_animation=True) as (screen, table):
        await table.send(Ended(Result(1, (0, 0), "resign"), ""))
        screen.press("q")
        leaving = asyncio.create_task(screen.app.shut_down())
        for _ in range(10):
            await asyncio.sleep(0)
        assert not table.has_been_left
        await table.send(Settled())
        await leaving
        assert table.has_been_left


async def test_a_small_window_says_what_it_needs_keeps_the_match_and_takes_no_blind_move():
    async with my_turn() as (screen, table):
        screen.size = (40, 10)
        screen.press("1", "enter")
        screen.assert_snapshot("shell/too-small")
        await table.send(Chatted(1, "still there?"))
        screen.size = (80, 23)
        assert ("still there?" in screen.text, table.asked) == (True, [])


@pytest.mark.parametrize("name", ["A<3 & B", "李雷", "\x1b[2JEve"])
async def test_an_odd_name_is_shown_as_text(name):
    async with my_turn(("Ada", name), size=(120, 40)) as (screen, _):
        assert name.lstrip("\x1b") in screen.text
        assert "\x1b" not in screen.text


async def test_the_help_gives_the_games_keys_and_legend():
    async with my_turn(size=(200, 55)) as (screen, _):
        board = screen.top.board
        screen.press("?")
        assert board.legend()[0].meaning[:30] in screen.text
        assert board.all_keys()[0].does[:20] in screen.text


@pytest.mark.parametrize("game", ["race", "duel", "labyrinth"])
async def test_with_a_bot_the_match_plays_itself(game):
    async with desk("play", game=game, bot="random", seed=2, no_animation=True) as screen:
        await screen.until("3 Review")
        screen.assert_sound()
        screen.press("2", "enter")
        assert "verified" in header(screen)


async def test_a_rematch_offer_is_seen_from_a_page_that_hides_the_table():
    async with my_turn(no_animation=True) as (screen, table):
        await table.send(Ended(Result(0, (0, 0), "resign"), ""), Settled())
        screen.press("escape")
        screen.click("Rules and cards")
        await table.send(RematchAsked(1))
        assert "Bo wants a rematch" in header(screen)


async def test_rematches_that_the_command_asked_for_are_asked_for():
    async with my_turn(request=ResumeRequest(rematches=1)) as (_, table):
        await table.send(Ended(Result(0, (0, 0), "resign"), ""), Settled())
        assert table.asked == ["rematch"]


async def test_the_enter_that_sends_a_chat_line_plays_no_move_if_it_comes_twice():
    async with my_turn() as (screen, table):
        screen.type("thi")
        screen.press("enter", "enter", after=0.2)
        assert table.asked == ["say hi"]


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
async def test_chat_has_a_row_of_its_own_and_is_marked_until_it_is_delivered(size):
    async with my_turn(size=size) as (screen, table):
        await table.send(LinkChanged((UP,), False), Chatted(0, "hi", waiting=True), table.any_step())
        screen.pass_time(5)
        assert "raised" in screen.style_at("» Ada: hi (waiting")
        assert "raised" not in screen.style_at("drafts")
        await table.send(LinkChanged((UP,), True), Undelivered())
        assert ("» Ada: hi" in screen.text, "(waiting" in screen.text) == (True, False)


async def test_a_move_made_while_the_rival_is_away_is_said_to_wait_and_nobody_is_said_to_choose():
    async with my_turn(no_animation=True, size=(120, 30)) as (screen, table):
        await table.send(LinkChanged((UP,), False), table.step("draft 6"))
        assert table.game.actor == 1
        assert "choosing" not in header(screen)
        await table.send(Undelivered(move=True))
        assert "not delivered" in header(screen)
        screen.press("q")
        screen.click("Leave")
        assert "No relay has kept your last move yet" in " ".join(screen.text.replace("│", " ").split())


@pytest.mark.parametrize(
    ("reason", "words"), [("resign", "not yet signed by Bo"), ("abandoned", "Ada's word alone")]
)
async def test_an_ending_that_both_did_not_sign_is_marked(reason, words):
    async with my_turn(no_animation=True) as (screen, table):
        await table.send(Ended(Result(0, (0, 0), reason), "", sealed=False))
        assert words in header(screen)
        assert words in told(screen)


@pytest.mark.parametrize("size", [(44, 23), (80, 23), (80, 24), (120, 30), (160, 48)])
async def test_a_long_notice_is_whole_and_hides_neither_the_keys_nor_the_choices(size):
    async with my_turn(size=size) as (screen, table):
        before = screen.draw()
        await table.send(Warned(Kind.ILLEGAL, "Long words. " * 15 + "Fin."))
        after = screen.draw()
        assert ("Fin." in screen.text, after.lines()[-1]) == (True, before.lines()[-1])
        assert screen.text.count("Long") == 15, "it is told once"
        for left, top, right, bottom in before.places["market"]:
            assert all(
                after.characters[y][left:right] == before.characters[y][left:right]
                for y in range(top, bottom)
            )


@pytest.mark.parametrize(("pause", "asked"), [(0.03, []), (0.15, ["draft 1"])])
async def test_steady_tapping_gets_through_at_last_and_a_held_key_never_does(pause, asked):
    async with seated() as (screen, table):
        await table.start()
        await table.play_to_my_turn()
        screen.press(*["enter"] * round(3.5 / pause), after=pause)
        assert table.asked == asked


@pytest.mark.parametrize("opener", ["t", "?"])
async def test_a_rematch_that_begins_under_something_open_gets_none_of_its_keys(opener):
    async with my_turn(no_animation=True) as (screen, table):
        await table.send(Ended(Result(0, (0, 0), "resign"), ""), Settled())
        screen.press(opener)
        await table.start()
        await table.send(table.turn())
        screen.press("enter", after=2)
        assert (table.asked, screen.top.takes_text) == ([], False)


@pytest.mark.parametrize(
    "words", ["good luck", "hi", "k", "nice to meet you, 2 quick ones!", "sorry", "удачи", "你好"]
)
async def test_enter_after_stray_letters_plays_nothing_and_says_how_to_chat(words):
    async with my_turn() as (screen, table):
        screen.press(*words, after=0.2)
        screen.pass_time(10)
        screen.press("enter", "enter", after=0.1)
        assert ("To chat, press t" in screen.text, table.asked) == (True, [])
        screen.type("thi")
        screen.press("enter", "2", "enter")
        assert table.asked == ["say hi", "draft 2"]


async def test_words_that_were_begun_before_my_turn_or_pasted_play_nothing_either():
    async with seated(no_animation=True) as (screen, table):
        await table.start()
        screen.type("well done")
        await table.play_to_my_turn()
        screen.press("enter")
        screen.app.paste("good luck")
        screen.press("enter")
        assert table.asked == []
        screen.press("enter")
        assert table.asked == ["draft 1"]


@pytest.mark.parametrize(("key", "after"), [("right", 0.1), ("2", 3)])
async def test_a_choice_that_is_selected_after_a_stray_letter_is_played(key, after):
    async with my_turn() as (screen, table):
        screen.press("x", key, "enter", after=after)
        assert table.asked == ["draft 2"]


async def test_half_a_chat_line_is_kept_even_into_a_rematch():
    async with my_turn() as (screen, table):
        screen.type("tgood ")
        screen.press("escape")
        await table.start()
        screen.type("tlu")
        await table.start()
        screen.type("ck")
        screen.press("enter", "t", "enter")
        assert table.asked == ["say good luck"]


async def test_a_line_that_came_too_soon_is_kept_beside_the_next():
    async with my_turn() as (screen, table):
        screen.press(*"ta", "enter", *"tb", "enter", *"tc")
        await table.send(Chatted(1, "b"), Chatted(0, "a"), Warned(Kind.SLOW_DOWN, "Too soon."))
        screen.press("enter")
        assert "has kept it" in screen.text
        screen.press("t", "enter", "t", "enter")
        assert table.asked == ["say a", "say b", "say c", "say b"]


async def test_an_ending_that_the_rival_signs_later_is_told_once_and_loses_its_mark():
    async with my_turn(no_animation=True) as (screen, table):
        for sealed in (False, True):
            await table.send(Ended(Result(0, (0, 0), "resign"), "", sealed=sealed))
        assert ("You win" in header(screen), "signed" in header(screen)) == (True, False)
        assert told(screen).count("Bo resigns") == 1
        assert "Bo has now signed the result" in told(screen)


async def test_earlier_chat_stands_among_the_steps_where_it_was_said():
    async with seated() as (screen, table):
        await table.start()
        for line in (Chatted(1, "hello", catching_up=True), Chatted(0, "back soon", catching_up=True)):
            await table.send(table.any_step(catching_up=True), table.any_step(catching_up=True), line)
        await table.send(table.any_step(catching_up=True))
        screen.draw()
        speakers = [chapter.speaker for chapter in screen.top.match.story.chapters]
        assert speakers == [None, None, 1, None, None, 0, None]


async def test_my_clock_starts_when_the_question_comes_though_nothing_has_been_drawn():
    async with seated(no_animation=True) as (_, table):
        await table.start()
        await table.play_to_my_turn()
        assert table.told == ["thinking"]


@pytest.mark.parametrize(("seat", "name"), [(0, "Ada"), (1, "Bo")])
async def test_resigning_at_one_keyboard_names_the_player_whose_turn_it_is(seat, name):
    async with seated(no_animation=True) as (screen, table):
        await table.send(Started(Venue.LOCAL, table.game, ("Ada", "Bo"), 0, (0, 1)), table.any_step())
        await table.send(TurnCame(1, seat, tuple(table.game.legal()), table.game))
        screen.press("q")
        screen.click("Resign")
        assert f"{name} resigns, and loses" in screen.text


async def test_the_question_about_resigning_closes_when_the_match_ends():
    async with my_turn() as (screen, table):
        screen.press("escape")
        screen.click("Resign")
        assert "Resign?" in screen.text
        await table.send(Ended(Result(0, (0, 0), "resign"), ""))
        assert ("Resign?" in screen.text, table.asked) == (False, [])


async def test_the_host_can_show_the_invitation_again():
    async with seated("host") as (screen, table):
        await table.send(CodeShown("KXTW"))
        await table.start()
        screen.press("enter", "q", after=5)
        screen.click("Show the invitation again")
        assert screen.copied[-1] == "deepdraft join KXTW"
        assert "Bo can come back" in screen.text


async def test_a_step_that_crosses_an_unsigned_resignation_before_it_is_shown_lets_play_go_on():
    async with my_turn() as (screen, table):
        await table.send(Ended(Result(1, (0, 0), "resign"), "", sealed=False), table.any_step())
        screen.pass_time(30)
        assert (screen.top.endings, screen.top.view.result) == (None, None)


@pytest.mark.slow
async def test_a_small_window_shows_the_whole_count_the_deals_summary_and_the_buttons():
    async with desk("daily", game="race", bot="normal", date="2026-12-31", no_animation=True) as screen:
        await screen.until(lambda: (screen.pass_time(1), "My streak" in screen.text)[1])
        assert [screen.text.count(each) for each in ("daredevil", "My streak", "Share my result")] == [1] * 3
