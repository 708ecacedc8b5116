import errno
import json
import os
import shlex
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from cli import __version__, arguments, dispatch, terminal
from cli.main import main
from cli.words.listing import outcome
from engine import GAMES
from engine.bots import LEVELS
from netplay.storage import frames, log
from netplay.storage.matches import list_matches
from tests.netplay.matches import played
from tools.scripted import PROGRAM


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setattr(dispatch.terminal, "treat_hang_ups_as_interrupts", lambda: None)

    def status_and_output(*words):
        return main([str(word) for word in words]), *capsys.readouterr()

    return status_and_output


def piped(*words, given=b""):
    done = subprocess.run([*PROGRAM, *map(str, words)], input=given, capture_output=True, timeout=60)
    return done.returncode, done.stdout


def json_lines(output):
    return [json.loads(line) for line in output.splitlines()]


@pytest.mark.parametrize("flag", ["--version", "--help"])
def test_version_and_help_load_nothing_heavy(flag):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "cli", flag], capture_output=True, text=True
    )
    assert (__version__ if flag == "--version" else "doctor") in done.stdout
    assert not [name for name in ("aiohttp", "asyncio", "prompt_toolkit", "netplay") if name in done.stderr]


def test_the_grammar_offers_every_game_and_bot():
    assert (set(arguments._GAMES), arguments._BOTS) == (set(GAMES), LEVELS)


@pytest.mark.parametrize(
    ("words", "mend"),
    [
        ("hots", "'host'"),
        ("--json host", "Options follow the command"),
        ("host labyrinth", "duel"),
        ("join", "CODE"),
        ("play --seed x", "--seed"),
        ("host --seed 3", "--seed is an option of `play`, and not of `host`"),
        ("join KQZT --cards=mine.toml", "--cards is an option of `host`, `play`, `rules`"),
        ("host --tiemout 3", 'no option "--tiemout". Did you mean "--timeout"?'),
        ("--seed 3", "--seed is an option of `play`"),
        ("play --log=", "names no file"),
        ("play --log games/", "names no file"),
        ("resume --lan", "ADDRESS:PORT"),
        ("resume --lan 127.0.0.1", "ADDRESS:PORT"),
        ("host --timeout nan", "seconds"),
        ("play race --difficulty hard", "means nothing in the race"),
        ("play duel --cards x", "means nothing in the duel"),
        ("play labyrinth --rival easy", "play duel"),
        ("play --cards missing.toml", " cards FILE`"),
        ("host --relay wss://127.0.0.1", "mqtt+wss"),
        ("watch nonsense", "watch ticket"),
        ("replay", "no match yet"),
        ("host --clock soon", "MINUTES+SECONDS"),
        ("play duel --as-written", "--as-written means nothing in the duel"),
        ("resume", "no unfinished match"),
        ("export missing", "Cannot read"),
    ],
)
def test_bad_usage_exits_with_2_and_names_the_mend_also_in_json(run, words, mend):
    status, out, _ = run(*words.split(), "--json")
    (error,) = json_lines(out)
    assert (status, error["event"]) == (2, "error")
    assert mend in error["message"].replace("host,", "'host',")


def test_verify_tells_finished_cut_short_edited_and_no_log_apart(run):
    path = played()
    whole, verdicts = path.read_bytes(), []
    for content in (whole, whole[:-300], whole[:5000] + b"?" + whole[5000:], b"a shopping list"):
        path.write_bytes(content)
        status, out, _ = run("verify", path, "--json")
        (verdict,) = json_lines(out)
        verdicts.append((status, verdict["ok"], verdict["finished"], "message" in verdict))
    assert verdicts == [
        (0, True, True, False),
        (0, True, False, False),
        (1, False, False, True),
        (2, False, False, True),
    ]


@pytest.mark.parametrize("game", GAMES)
def test_export_tells_the_latest_match_as_a_story(run, game):
    played(game)
    status, out, _ = run("export")
    assert status == 0
    assert out.count("Ann") > 3
    assert out.splitlines()[-1].startswith("Verified: every signature")


def test_matches_lists_past_and_unfinished_ones(run):
    assert "no match yet" in run("matches")[1]
    finished, left = played("duel"), played(steps=2)
    out = run("matches")[1]
    assert out.index(str(left)) < out.index(str(finished))
    assert out.startswith("Bo, The Race: your move, just now\n") and "Labyrinth Duel, Ann vs Bo: " in out
    assert [line["resumable"] for line in json_lines(run("matches", "--json")[1])] == [True, False]


def test_cards_writes_a_set_that_rules_and_play_take_and_never_overwrites(run, tmp_path):
    mine = tmp_path / "mine.toml"
    assert run("cards", mine)[0] == 0
    mine.write_text(mine.read_text(encoding="utf-8").replace('"Cave Rat"', '"Cellar Cat"'), encoding="utf-16")
    assert run("cards", mine)[0] == 2
    assert "Cellar Cat" in run("rules", "--cards", mine)[1]
    assert json_lines(run("play", "--cards", mine, "--bot", "random", "--json")[1])[0]["custom_cards"]


def test_a_faulty_card_set_is_refused_with_the_file_the_card_and_the_field(run, tmp_path):
    mine = tmp_path / "mine.toml"
    run("cards", mine)
    mine.write_text(mine.read_text(encoding="utf-8").replace("target = 3", "targt = 3", 1), encoding="utf-8")
    status, out, _ = run("host", "--cards", mine, "--json")
    assert status == 2
    assert all(words in json_lines(out)[0]["message"] for words in (str(mine), "cave-rat", "targt", "target"))


def test_a_bug_of_ours_is_a_message_and_a_report_and_no_traceback(run, home, monkeypatch):
    monkeypatch.setattr("cli.commands.matches.list_matches", lambda: 1 / 0)
    status, _, err = run("matches")
    assert (status, "Traceback" in err) == (1, False)
    assert str(home / "last-fault.txt") in err
    assert "ZeroDivisionError" in (home / "last-fault.txt").read_text()


def test_piped_lines_answer_turns_in_order_and_the_end_of_input_leaves_a_match_that_resumes():
    given = b"\xef\xbb\xbfdraft 6\r\n\xff\xfe\n\nsay hi\ndraft 5"
    status, out = piped("play", "--rival", "human", "--seed", 1, "--json", given=given)
    lines = json_lines(out)
    assert status == 0
    assert [line["action"] for line in lines if line["event"] == "step"] == [None, "draft 6", "draft 5"]
    assert sum(line["event"] == "error" for line in lines) == 3
    assert lines[-1]["event"] == "turn"
    assert json_lines(piped("resume", "--json", given=b"resign\n")[1])[-1]["reason"] == "resign"


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a shell")
@pytest.mark.parametrize(
    ("redirection", "status", "words"), [(">/dev/full", 2, "No space left"), (">&-", 0, "")]
)
def test_an_output_that_is_full_or_closed_brings_no_traceback(redirection, status, words):
    played()
    done = subprocess.run(
        f"{shlex.join(PROGRAM)} export {redirection}", shell=True, capture_output=True, text=True
    )
    assert (done.returncode, "Traceback" in done.stderr, words in done.stderr) == (status, False, True)


def unread(*words, lines=0, buffered=True):
    """The status and the complaints of a command whose reader leaves after so many lines."""
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb", buffering=0) as reader:
        if not lines:
            reader.close()
        command = subprocess.Popen(
            [*PROGRAM, *map(str, words)],
            stdin=subprocess.DEVNULL,
            stdout=writing,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": "" if buffered else "1"},
        )
        os.close(writing)
        for _ in range(lines):
            reader.readline()
    complaints = command.communicate(timeout=60)[1]
    return command.returncode, complaints.decode()


@pytest.fixture
def bad_log():
    path = played("duel")
    path.write_bytes(path.read_bytes() + b"more")
    return path


@pytest.mark.parametrize("buffered", [True, False])
@pytest.mark.parametrize("command", ["verify", "export --json", "replay --json", "review --plain"])
def test_a_bad_log_fails_though_nobody_reads_why(bad_log, command, buffered):
    assert unread(*command.split(), bad_log, buffered=buffered) == (1, "")


@pytest.mark.parametrize(
    ("command", "status"),
    [("--help", 0), ("rules", 0), ("doctor", 3), ("verify gone --json", 2), ("--plain", 0)],
)
def test_a_reader_that_has_left_changes_no_status_and_causes_no_complaint(command, status):
    assert unread(*command.split()) == (status, "")


def test_a_review_stops_quietly_when_its_reader_leaves():
    assert unread("review", "--plain", played("race"), lines=2) == (0, "")


def test_a_log_past_the_limit_is_refused_by_that_limit(run):
    with played("duel", steps=2).open("ab") as file:
        file.truncate(32 * 1024 * 1024 + 1)
    status, _, complaint = run("verify", file.name)
    assert status == 2 and "over 32 MiB" in complaint


@pytest.mark.parametrize("typed", ["--clock 5 min duel", "duel --clock 5 min --plain"])
def test_a_clock_needs_no_quotes_round_its_spaces(typed):
    request, _ = arguments.parse(["host", *typed.split()])
    assert (request.game, request.clock) == ("duel", "5 min")


def test_ascii_output_holds_nothing_else_even_in_names():
    status, out = piped("export", played(names=("Zoë", "李雷")), "--ascii")
    assert status == 0
    assert b"Zoe vs ??" in out
    assert out.isascii()


@pytest.mark.parametrize(("platform", "is_closed"), [("win32", True), ("linux", False)])
def test_a_closed_pipe_is_known_by_what_windows_calls_it(monkeypatch, platform, is_closed):
    monkeypatch.setattr(terminal, "sys", SimpleNamespace(platform=platform))
    assert terminal.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument")) is is_closed
    assert not terminal.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?b"))


@pytest.mark.parametrize("has_console", [True, False])
def test_git_bash_claims_a_terminal_but_gets_the_full_screen_only_with_a_console(monkeypatch, has_console):
    stream = SimpleNamespace(isatty=lambda: True)
    monkeypatch.setattr(terminal, "sys", SimpleNamespace(platform="win32", stdin=stream, stdout=stream))
    monkeypatch.setattr(terminal, "_is_windows_console", lambda _: has_console, raising=False)
    assert terminal.can_draw() is has_console


def test_a_match_that_lacks_a_seal_is_not_listed_as_simply_won():
    played("duel")
    (sealed,) = list_matches()
    unsigned = replace(sealed, sealed=False, has_keys=True, local=False)
    assert outcome(unsigned) == outcome(sealed) + ", not yet signed by Bo"


def test_an_ending_that_lacks_a_signature_is_marked_wherever_it_is_shown(run):
    path = played("duel")
    assert json_lines(run("replay", "--json")[1])[-1]["sealed"] is True
    assert "not signed" not in run("export")[1]
    path.write_bytes(log.magic(1) + frames.framed(log.scan(path.read_bytes()).records[:-1]))
    assert json_lines(run("replay", "--json")[1])[-1]["sealed"] is False
    assert json_lines(run("matches", "--json")[1])[0]["sealed"] is False
    for command in ("export", "matches", "verify"):
        assert "not signed by every player" in run(command)[1]
    assert b"not signed by every player" in piped("replay", "--plain")[1].splitlines()[-1]
