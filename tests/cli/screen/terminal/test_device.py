"""The game in a real pseudo-terminal."""

import re
import shlex
import signal
import sys

import pytest

if sys.platform == "win32":
    pytest.skip("Windows has no pseudo-terminals of this kind", allow_module_level=True)

from cli.app import settings
from netplay.storage.matches import list_matches
from tools.pictures import from_pyte
from tools.terminal import DEEPDRAFT, ENTER, ESCAPE, Terminal

RACE = ("play", "race", "--rival", "easy", "--seed", "1", "--no-animation", "--no-sound")
LEFT_THE_FULL_SCREEN, MOUSE_OFF, CURSOR_ON = b"\x1b[?1049l", b"\x1b[?1000l", b"\x1b[?25h"
WITH_A_BUG = """
from cli.screen.match.screen import MatchScreen
from cli.screen.screen import Screen
from cli.main import main
%s = lambda *_: 1 / 0
raise SystemExit(main())
"""


@pytest.fixture(autouse=True)
def with_no_welcome():
    settings.change("name", "")
    settings.change("tips", False)


def at_my_turn(*more, command=DEEPDRAFT, **wishes):
    terminal = Terminal([*command, *RACE, *more], **wishes)
    terminal.wait_for("Your turn")
    return terminal


def assert_restored_with_a_way_back(terminal):
    on_the_way_out = terminal.written.rpartition(b"Your turn")[2]
    assert all(sequence in on_the_way_out for sequence in (LEFT_THE_FULL_SCREEN, MOUSE_OFF, CURSOR_ON))
    assert terminal.echoes
    assert b"deepdraft resume" in on_the_way_out.partition(LEFT_THE_FULL_SCREEN)[2]
    assert_can_be_resumed()


def assert_can_be_resumed():
    assert [match.resumable for match in list_matches()] == [True]


def test_ctrl_c_restores_the_terminal_and_says_how_to_resume():
    with at_my_turn() as terminal:
        terminal.type("\x03")
        assert terminal.exit_status() == 130
        assert_restored_with_a_way_back(terminal)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_restores_the_terminal_and_says_how_to_resume(name):
    with at_my_turn() as terminal:
        terminal.process.send_signal(getattr(signal, name))
        assert terminal.exit_status() == 130
        assert_restored_with_a_way_back(terminal)


def test_closing_the_window_ends_the_game_and_keeps_the_match():
    with at_my_turn() as terminal:
        terminal.hang_up()
        assert terminal.process.wait(30) == 130
    assert_can_be_resumed()


@pytest.mark.parametrize("method", ["handle_key", "draw_story"])
def test_a_bug_of_ours_restores_the_terminal_and_says_how_to_resume(method):
    with Terminal([sys.executable, "-c", WITH_A_BUG % f"MatchScreen.{method}", *RACE]) as terminal:
        if method == "handle_key":
            terminal.wait_for("Your turn")
            terminal.type("1")
        assert terminal.exit_status() != 0
        assert b"ZeroDivisionError" in terminal.written.rpartition(LEFT_THE_FULL_SCREEN)[2]
        assert_restored_with_a_way_back(terminal)


def test_a_bug_in_the_very_first_picture_restores_the_terminal():
    with Terminal([sys.executable, "-c", WITH_A_BUG % "Screen.draw_footer"]) as terminal:
        assert terminal.exit_status() != 0
        assert (LEFT_THE_FULL_SCREEN in terminal.written, terminal.echoes) == (True, True)


def test_what_is_painted_bit_by_bit_is_what_a_full_repaint_shows():
    with at_my_turn("--name", "李雷", size=(120, 40)) as terminal:
        terminal.type("?")
        terminal.wait_for("Legend")
        terminal.type("x3\tq")
        terminal.wait_for("Leave")
        terminal.settle(0.3)
        bit_by_bit, before = (terminal.text, from_pyte(terminal.screen)), len(terminal.written)
        terminal.type("\x0c")
        terminal.wait_until(lambda: b"Leave" in terminal.written[before:])
        terminal.settle(0.3)
        assert (terminal.text, from_pyte(terminal.screen)) == bit_by_bit


def test_ctrl_z_gives_the_terminal_back_and_fg_redraws():
    with Terminal(["sh", "-i"], env={"PS1": "shell> ", "ENV": ""}) as terminal:
        terminal.type(shlex.join([*DEEPDRAFT, *RACE]) + ENTER)
        terminal.wait_for("Your turn")
        terminal.type("\x1a")
        terminal.wait_until(lambda: b"shell> " in terminal.written.partition(LEFT_THE_FULL_SCREEN)[2])
        terminal.screen.reset()
        terminal.type("fg" + ENTER)
        terminal.wait_for("Your turn")
        terminal.type("?")
        terminal.wait_for("Legend")
        terminal.type("\x03")
        terminal.wait_for("deepdraft resume")


def test_escape_acts_with_no_other_key_after_it_and_leaving_ends_well():
    with at_my_turn() as terminal:
        terminal.type(ESCAPE)
        terminal.wait_for("Leave")
        terminal.click("Leave")
        terminal.wait_for("Stay")
        terminal.type("\t" + ENTER)
        assert terminal.exit_status() == 0
        assert_restored_with_a_way_back(terminal)


def test_a_small_window_says_what_it_needs_and_recovers_when_it_grows():
    with Terminal([*DEEPDRAFT, *RACE], size=(40, 10)) as terminal:
        terminal.wait_for("44 by 23")
        terminal.resize(80, 23)
        terminal.wait_for("Your turn")
        terminal.wait_until(lambda: b"\x1b]2;Your turn - Deepdraft\x07" in terminal.written)


@pytest.mark.parametrize(("flags", "encoding"), [(["--ascii"], "utf-8"), ([], "ascii"), ([], "cp1252")])
def test_nothing_but_ascii_is_written_when_it_is_asked_for_or_is_all_there_is(flags, encoding):
    with at_my_turn(
        "--name", "Zoë 李雷", *flags, env={"PYTHONIOENCODING": encoding}, size=(120, 40)
    ) as terminal:
        terminal.type("?")
        terminal.wait_for("Legend")
        terminal.type("\x03")
        terminal.exit_status()
        assert terminal.written.isascii()


def test_no_color_writes_no_colour():
    with at_my_turn(env={"NO_COLOR": "1"}) as terminal:
        codes = b";".join(re.findall(rb"\x1b\[([\d;]*)m", terminal.written)).split(b";")
        assert {int(code or 0) for code in codes} <= {0, 1, 3, 4, 7, 9}


def test_trouble_in_a_typed_command_ends_it_with_its_exit_status():
    with Terminal([*DEEPDRAFT, "join", "KQZT", "--timeout", "1"]) as terminal:
        assert terminal.exit_status() == 3
        assert b"relay" in terminal.written.rpartition(LEFT_THE_FULL_SCREEN)[2]


def wait_for(words, terminal, *others):
    def has_come():
        for other in others:
            other.settle(0)
        return words in terminal.text

    terminal.wait_until(has_come, f"{words!r} never showed")


def test_two_friends_meet_chat_and_are_watched_through_a_relay(mosquitto):
    online = ("--relay", mosquitto.url, "--no-sound", "--no-animation")
    with Terminal([*DEEPDRAFT, "host", "--name", "Ada", *online]) as host:
        host.wait_until(lambda: re.search("join [A-Z]{4}", host.text))
        code = re.findall("join ([A-Z]{4})", host.text)[0]
        with Terminal([*DEEPDRAFT, "join", code, "--name", "Bo", *online]) as joiner:
            for player in (host, joiner):
                wait_for("check words", player, host, joiner)
                player.type(ENTER)
            joiner.type("thello there" + ENTER)
            wait_for("Bo: hello there", host, joiner)
            host.type("q\t\t\t\t" + ENTER)
            host.wait_for("on your clipboard")
            ticket = re.findall(r"deepdraft watch (\w+)", host.text)[0]
            with Terminal([*DEEPDRAFT, "watch", ticket, *online]) as spectator:
                wait_for("is choosing", spectator, host, joiner)
                joiner.type("q\t\t\t\t\t" + ENTER + "\t" + ENTER)
                for terminal in (joiner, spectator):
                    wait_for("Ada wins", terminal, host, joiner, spectator)


def test_a_terminal_that_stops_reading_does_not_hold_up_the_network(mosquitto):
    online = ("--relay", mosquitto.url, "--no-sound")
    with Terminal([*DEEPDRAFT, "host", "--name", "Ada", *online]) as host:
        host.wait_until(lambda: re.search("join [A-Z]{4}", host.text))
        code = re.findall("join ([A-Z]{4})", host.text)[0]
        with Terminal([*DEEPDRAFT, "join", code, "--name", "Bo", *online]) as joiner:
            joiner.pause_output()
            host.wait_for("check words")
            joiner.resume_output()
            joiner.wait_for("check words")


@pytest.mark.parametrize(("column", "border"), [(2, "╭─"), (3, ".-")])
def test_a_terminal_that_draws_ambiguous_characters_wide_gets_ascii(column, border):
    with Terminal(DEEPDRAFT) as terminal:
        terminal.wait_until(lambda: b"\x1b[6n" in terminal.written)
        terminal.type(f"\x1b[2;{column}R?")
        terminal.wait_for(f"{border[0]} Help {border[1]}")


def test_a_dumb_terminal_gets_plain_mode():
    with Terminal([*DEEPDRAFT, *RACE], env={"TERM": "dumb"}) as terminal:
        terminal.wait_for("The market is laid out")
        assert b"\x1b" not in terminal.written
