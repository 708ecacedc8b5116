import asyncio
import os
import shutil
import zlib
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import engine
from netplay import openings, replay
from netplay.events import Chatted, ClaimChanged, ClocksChanged, MoveSent
from netplay.protocol.format import codec, crypto, limits
from netplay.protocol.log import header
from netplay.storage import frames, log, matches
from netplay.trouble import Kind, Remedy, Trouble
from tests.netplay.matches import events_of, played
from tools.simulator.node import Node
from tools.simulator.world import World

SAMPLES = Path(__file__).with_name("samples") / "format-1"


def verdict_on(data, path):
    path.write_bytes(data)
    try:
        return replay.verify(path)
    except Trouble as refusal:
        assert refusal.kind is Kind.FILE
        return replay.Verdict(0, False, refusal.message)


def rewritten(path, change):
    records = log.scan(path.read_bytes()).records
    change(records)
    return verdict_on(log.magic(1) + frames.framed(records), path)


@pytest.fixture
def short_log():
    """Finished, and with every kind of record."""

    async def resign_at_once():
        table = openings.play(engine.new("duel"), ["A", "B"])
        async with table:
            started = await anext(table)
            table.resign()
            await anext(table)
        return started.log

    return asyncio.run(resign_at_once())


@pytest.mark.slow
def test_no_change_of_a_single_bit_verifies(short_log):
    whole = short_log.read_bytes()
    assert replay.verify(short_log).finished
    for bit in range(8 * len(whole)):
        changed = bytearray(whole)
        changed[bit // 8] ^= 1 << bit % 8
        assert verdict_on(changed, short_log).fault


def test_no_changed_byte_verifies_even_with_its_checksum_mended(short_log):
    records = log.scan(short_log.read_bytes()).records
    for index, record in enumerate(records):
        for at in range(len(record)):
            changed = [
                *records[:index],
                record[:at] + bytes([record[at] ^ 1]) + record[at + 1 :],
                *records[index + 1 :],
            ]
            assert verdict_on(log.magic(1) + frames.framed(changed), short_log).fault


def test_a_log_cut_at_any_byte_is_fine_and_unfinished(short_log):
    whole = short_log.read_bytes()
    for length in range(1, len(whole)):
        verdict = verdict_on(whole[:length], short_log)
        assert (verdict.fault, verdict.finished) == (None, False)


@pytest.mark.parametrize(
    "change", [lambda records: records.pop(9), lambda records: records.insert(9, records[8])]
)
def test_verify_names_the_first_bad_step(change):
    verdict = rewritten(played(), change)
    assert (verdict.steps, verdict.fault) == (7, "Step 7 is not signed for that place in this match.")


def test_a_replay_of_a_damaged_log_shows_the_steps_before_the_damage():
    path = played()
    rewritten(path, lambda records: records.pop(9))
    assert [step.n for step in replay.load(path).steps] == list(range(7))


@pytest.mark.parametrize("extra", [b"\0", frames.framed([b"more"])])
def test_nothing_may_follow_the_seals(short_log, extra):
    assert verdict_on(short_log.read_bytes() + extra, short_log).fault


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "not a Deepdraft log"),
        (b"hello", "not a Deepdraft log"),
        (b"DEEPDRAFT\x04", "reads up to format 3"),
    ],
)
def test_a_file_that_is_no_log_of_ours_gets_a_clear_error(tmp_path, content, words):
    assert words in verdict_on(content, tmp_path / "file").fault


def test_a_missing_file_a_folder_and_a_huge_file_are_refused(tmp_path):
    huge = tmp_path / "huge"
    huge.write_bytes(log.magic(1))
    os.truncate(huge, limits.LOG_BYTES + 1)
    for path in (tmp_path / "missing", tmp_path, huge):
        with pytest.raises(Trouble, match="over 32 MiB" if path == huge else path.name) as refusal:
            replay.load(path)
        assert refusal.value.remedies == (() if path == huge else (Remedy.LIST_MATCHES,))


@settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(st.integers(0, 5), st.lists(st.binary(max_size=90), min_size=1, max_size=3))
def test_junk_records_are_a_fault_and_never_a_crash(short_log, tmp_path, kept, junk):
    records = log.scan(short_log.read_bytes()).records[:kept] + junk
    assert verdict_on(log.magic(1) + frames.framed(records), tmp_path / "junk").fault


@pytest.mark.parametrize("name", ["race", "own-cards", "duel", "labyrinth"])
def test_logs_of_format_1_still_verify(name):
    assert replay.verify(SAMPLES / f"{name}.ddlog").finished


def test_an_unfinished_match_of_format_1_still_resumes(home):
    shutil.copytree(SAMPLES / "home", home, dirs_exist_ok=True)
    (path,) = (home / "matches").iterdir()
    asyncio.run(events_of(openings.resume(path)))
    assert replay.verify(path).finished


@pytest.mark.parametrize("rest", [b"hello world", b"hi", b"hello world, and then some more"])
def test_other_text_after_the_first_bytes_is_no_match(tmp_path, rest):
    assert verdict_on(log.magic(1) + rest, tmp_path / "file").fault.startswith("There is no match in it")


def test_a_log_that_stops_within_its_header_holds_no_match(short_log):
    whole = short_log.read_bytes()
    assert [verdict_on(whole[:length], short_log).has_match for length in (10, 60, -1)] == [
        False,
        False,
        True,
    ]


def test_a_missing_ready_is_named(short_log):
    fault = rewritten(short_log, lambda records: records.pop(1)).fault
    assert fault == "The joiner's `ready`, which accepts the header, cannot be read: it is missing."


def test_an_ending_is_sealed_only_with_both_final_signatures(short_log):
    assert replay.load(short_log).ended.sealed
    assert [summary.sealed for summary in matches.list_matches()] == [True]
    rewritten(short_log, lambda records: records.pop())
    assert not replay.load(short_log).ended.sealed
    assert [summary.sealed for summary in matches.list_matches()] == [False]


def test_a_fault_that_quotes_the_rules_ends_in_one_full_stop(tmp_path):
    signer = crypto.Signer(bytes(32))
    made = header.create(
        header.Terms(engine.new("labyrinth")), [header.Entrant("A", signer.key, bytes(32))], 0
    )
    signed = codec.sign(made._replace(options=zlib.compress(b'{"difficulty":"x"}')), signer, b"")
    fault = verdict_on(log.magic(1) + frames.framed([signed.raw]), tmp_path / "file").fault
    assert "cannot be played" in fault
    assert fault.endswith(".") and ".." not in fault


@pytest.mark.parametrize(
    ("name", "finished", "reason"),
    [
        ("format-1/claimed", False, "abandoned"),
        ("format-2/as-written", True, "resign"),
        ("format-2/lost-on-time", True, "time"),
        ("format-2/claimed", False, "abandoned"),
        ("protocol-2/closed", False, "abandoned"),
    ],
)
def test_logs_with_extensions_and_claims_still_verify_and_are_listed(name, finished, reason):
    log.matches_folder().mkdir()
    path = Path(shutil.copy(SAMPLES.parent / f"{name}.ddlog", log.matches_folder()))
    verdict, (summary,) = replay.verify(path), matches.list_matches()
    assert (verdict.fault, verdict.finished, verdict.result.reason) == (None, finished, reason)
    assert (summary.result, summary.sealed, summary.game in engine.GAMES) == (verdict.result, finished, True)
    assert verdict_on(path.read_bytes() + b"\0", path).fault


def test_a_file_must_name_the_log_format_that_its_header_does(short_log):
    assert verdict_on(log.magic(2) + short_log.read_bytes()[10:], short_log).fault


def resumed_from(sample, home):
    node, sample = Node(World(1)), SAMPLES.parent / sample / "home"
    node.disk.put_back({home / path.relative_to(sample): path.read_bytes() for path in sample.rglob("*.*")})
    assert node.resume()
    return node


def test_a_private_file_of_a_match_on_the_hosts_own_relay_still_resumes(home):
    node = resumed_from("protocol-2", home)
    node.feed(lambda session: session.relay_down("relay"))
    assert ([line.text for line in node.seen(Chatted)], node.seen(ClaimChanged)[-1].wins) == (
        ["hello"],
        False,
    )


def test_a_private_file_with_a_clock_chat_and_a_held_move_still_resumes(home):
    node = resumed_from("format-2", home)
    assert [(line.text, line.waiting) for line in node.seen(Chatted)] == [
        ("hi", False),
        ("hello", False),
        ("bye", True),
    ]
    assert node.seen(MoveSent) == [MoveSent("go c3")]
    assert node.seen(ClocksChanged)[-1].left == (290, 298)
    assert node.seen(ClaimChanged)[-1].seconds == 298 + 30 - 100
