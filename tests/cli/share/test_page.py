import base64
import gzip
import json
import re
from random import Random

import pytest

from cli.commands import run
from cli.share import page
from cli.words import story, teller_for
from netplay.replay import load, verify
from netplay.storage import embedded_log
from netplay.trouble import Kind, Trouble
from tests.cli.asking import asked
from tests.marks import slow
from tests.netplay.matches import played
from tools.visitor import Parsed


def export(log, path, **options):
    assert run(*asked("export", file=log, html=path, **options)) == 0
    return path.read_text(encoding="utf-8")


def recording(text):
    return json.loads(gzip.decompress(base64.b64decode(re.search(r'id="data">([^<]*)', text)[1])))


@pytest.fixture
def short(tmp_path):
    """A log, and the page made of it."""
    log, path = played("duel", steps=4), tmp_path / "match.html"
    export(log, path)
    return log, path


@pytest.mark.parametrize("game", [slow("race"), slow("duel"), "labyrinth"])
def test_a_page_is_small_and_holds_the_log_the_story_and_the_real_board_at_every_step(game, tmp_path, capsys):
    log, path = played(game, names=("Ann", "李雷 👩‍💻")), tmp_path / "match.html"
    text, match = export(log, path), load(log)
    assert path.stat().st_size <= 500_000
    assert load(path).log_bytes == log.read_bytes()
    printed = capsys.readouterr().out
    assert re.search(r"Deepdraft - .*Ann.*\d.*turning point", printed, re.DOTALL)
    teller = teller_for(match.started.game, match.started.names)
    assert " ".join(story(teller, match.steps[3]))[-12:] in text.replace("&#x27;", "'")
    recorded = recording(text)
    boards = ["".join(recorded["pieces"][n] for n in step["pieces"]) for step in recorded["steps"]]
    for step, board in zip(match.steps, boards[:-1], strict=True):
        assert all(line in Parsed(board).text for line in teller.board(step.after))
        if game == "race":
            rooms = {room.tile.id for player in step.after.players for room in player.rooms}
            assert rooms <= {each["data-tile"] for each in Parsed(board).having("data-tile")}
    wanted = set(re.findall(r'#(p-[\w-]+)"', text + "".join(boards)))
    assert wanted and wanted <= set(re.findall(r'id="([^"]+)', recorded["art"]))
    assert printed.splitlines()[-3] in Parsed(text).text


def test_with_no_art_downloaded_a_page_has_plain_marks(short):
    text = short[1].read_text(encoding="utf-8")
    assert 'id="p-stairs" viewBox="0 0 24 24"' in recording(text)["art"]
    assert "@font-face" not in text and "game-icons" not in text


def test_verify_says_that_it_checked_only_the_log_and_the_page_claims_nothing(short, capsys):
    _, path = short
    assert run(*asked("verify", file=path)) == 0
    assert "not the page's pictures" in capsys.readouterr().out
    assert "erified" not in path.read_text(encoding="utf-8")


def test_a_page_that_a_browser_or_a_mailer_saved_again_still_opens(short):
    log, path = short
    path.write_bytes(b"\xef\xbb\xbf\n<!-- saved -->" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert load(path).log_bytes == log.read_bytes()


def test_a_changed_log_in_a_page_fails(short):
    log, path = short
    changed = bytearray(log.read_bytes())
    changed[-80] ^= 1
    path.write_text(f"<html>{embedded_log.element(changed)}")
    assert verify(path).fault


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("<html>hello", "no Deepdraft log"),
        ("<html>" + embedded_log.element(b"DEEPDRAFT") * 2, "more than one log"),
        ("<html>" + embedded_log.element(b"DEEPDRAFT").replace("R", "?"), "damaged"),
        ("<html>" + embedded_log.element(b"<html>"), "not a Deepdraft log"),
        ("<html>" + embedded_log.element(b"DEEPDRAFT") + " " * embedded_log.LARGEST_PAGE, "over 2 MiB"),
    ],
    ids=range(5),
)
def test_a_page_without_one_whole_log_is_refused(tmp_path, text, words):
    (path := tmp_path / "page.html").write_text(text)
    with pytest.raises(Trouble, match=words) as refusal:
        verify(path)
    assert refusal.value.kind is Kind.FILE


def test_a_mangled_page_gives_a_verdict_or_a_refusal_and_only_a_true_log_holds(tmp_path):
    random, log = Random(1), played("duel", steps=2)
    hashes = [step.hash for step in load(log).steps]
    whole = f"<html><p>{embedded_log.element(log.read_bytes())}</html>".encode()
    pieces = [b"", b"<", b"=", b"A", b"\0", b"\xff", b"\r\n", b"AAAA", whole[:60], whole]
    path, held = tmp_path / "page.html", 0
    for _ in range(200):
        at = random.randrange(len(whole))
        path.write_bytes(whole[:at] + random.choice(pieces) + whole[at + random.choice([0, 0, 1, 4, 900]) :])
        try:
            replay = load(path)
        except Trouble as refusal:
            assert refusal.kind in (Kind.FILE, Kind.BAD_LOG, Kind.VERSION)
        else:
            held += not replay.fault
            assert replay.fault or [step.hash for step in replay.steps] == hashes[: len(replay.steps)]
    assert 0 < held < 200


def test_a_name_that_cannot_be_written_is_not_said_to_be_taken(short, tmp_path):
    with pytest.raises(Trouble, match="Cannot write"):
        export(short[0], tmp_path / ("x" * 300))


def test_only_an_earlier_page_of_the_same_match_is_written_over(short):
    log, path = short
    export(log, path)
    for source, target in ((played("duel", steps=2), path), (log, log)):
        before = target.read_bytes()
        with pytest.raises(Trouble, match="never written over"):
            export(source, target)
        assert target.read_bytes() == before


def test_a_page_that_would_be_too_large_is_refused(short, monkeypatch):
    log, path = short
    monkeypatch.setattr(page, "LARGEST_PAGE", path.stat().st_size - 1)
    with pytest.raises(Trouble, match="Send its log instead"):
        export(log, path)


@pytest.mark.parametrize(("limit", "spared"), [(40_000, "record"), (90_000, "review_match")])
def test_a_match_that_cannot_fit_is_refused_by_the_limit_before_the_slow_work(
    tmp_path, monkeypatch, limit, spared
):
    monkeypatch.setattr(page, "LARGEST_PAGE", limit)
    monkeypatch.setattr(page, spared, lambda *_: pytest.fail("It should have been refused by now."))
    with pytest.raises(Trouble, match=f"limited to {limit // 1000} kB"):
        export(played("race"), tmp_path / "match.html")
