import random

import pytest

from cli.screen.terminal.decoder import Click, Decoder, Key, NotEscape, Paste, Wheel
from cli.screen.terminal.device import deliver
from tests.cli.screen.match.test_screen import my_turn

KNOWN = {
    "\x1b[A": Key("up"),
    "\x1bOB": Key("down"),
    "\x1bOM": Key("enter"),
    "\x1bOs": Key("3"),
    "\x1b[3~": Key("delete"),
    "\x1b[Z": Key("s-tab"),
    "\x1b\x7f": Key("c-w"),
    "\x1b[<0;12;3M": Click(11, 2),
    "\x1b[32;12;3M": Click(11, 2),
    "\x1b[M \udcc8#": Click(167, 2),
    "\x1b[<65;1;1M": Wheel(1),
    "\x1b[200~1\r\x03\x1b[A\x1b[201~": Paste("1\r\x03\x1b[A"),
}
UNKNOWN = [
    *("\x1b[1;5A", "\x1b[I", "\x1b[24;2~", "\x1b[97;3u", "\x1b[27;5;13~", "\x1b[?1;2c", "\x1b[?2004;1$y"),
    *(
        "\x1b(B",
        "\x1bOP",
        "\x1bO2Q",
        "\x1b[[A",
        "\x1b[2$",
        "\x1b[7^",
        "\x1b\x1b[A",
        "\x1b[201~",
        "\udc9b1;5A",
    ),
    *("\x1b[M0!!", "\x1b[M#!!", "\x1b[<16;1;1M", "\x1b[<35;9;9M", "\x1b[<0;1;1m", "\x1b[<;;M"),
    *("\x1b]11;rgb:1/2/3\x07", "\x1b]l1 2\x1b\\", "\x1bP>|term 1\x1b\\", f"\x1b[{'1' * 5000};1R"),
]


def decoded(*pieces, gap=0.0):
    return list(trickled(Decoder(), [(piece, gap) for piece in pieces]))


def trickled(decoder, pieces, now=0.0):
    """Each piece is followed by so many seconds of silence, and the last by a long one."""
    for piece, gap in [*pieces, ("", 60)]:
        yield from decoder.feed(piece, now) if piece else ()
        now += gap
        if decoder.deadline is not None and decoder.deadline <= now:
            yield from decoder.expire()


@pytest.mark.parametrize("sequence", [*KNOWN, *UNKNOWN], ids=lambda sequence: ascii(sequence[:20]))
def test_a_sequence_means_the_same_whole_or_in_pieces_and_leaks_no_key(sequence):
    meant = [*([KNOWN[sequence]] if sequence in KNOWN else []), Key("x")]
    assert decoded(sequence + "x") == decoded(*sequence, "x", gap=0.01) == meant
    for cut in range(3, min(30, len(sequence))):
        assert decoded(sequence[:cut], sequence[cut:] + "x", gap=1) == meant


@pytest.mark.parametrize("chord", ["\x1bd", "\x1b1", "\x1b\r", "\x1b ", "\x1bй"])
def test_alt_and_a_key_is_neither_escape_nor_that_key(chord):
    assert decoded(chord) == []


def test_escape_alone_is_a_key_and_so_is_the_next():
    assert decoded("\x1b", "t", gap=0.2) == [Key("escape"), Key("t")]


def test_an_escape_that_turns_out_to_begin_a_sequence_is_taken_back():
    assert decoded("\x1b", "[1;5Ax", gap=1) == [Key("escape"), NotEscape(), Key("x")]


@pytest.mark.parametrize("begun", ["\x1b", "\x1b[1;", "\x1b]11;", "\x1b[M", "\x1bO"])
def test_ctrl_c_gets_through_an_unfinished_sequence(begun):
    assert decoded(begun + "\x03")[-1] == Key("c-c")


def test_a_paste_is_cut_at_its_limit_and_one_that_never_ends_is_still_no_keys():
    assert decoded("\x1b[200~", *["1\r" * 20_000] * 3) == [Paste("1\r" * 32 * 1024)]


def send(screen, *pieces):
    for given in trickled(Decoder(), pieces):
        screen.now += 0.5
        deliver(given, screen.app)


@pytest.mark.parametrize("gap", [0, 0.01, 0.5])
async def test_alt_backspace_in_chat_deletes_a_word_and_the_line_is_sent(gap):
    async with my_turn() as (screen, table):
        send(screen, ("tgood luk\x1b", gap), ("\x7fluck\r", 0))
        assert table.asked == ["say good luck"]


@pytest.mark.parametrize("seed", range(6))
async def test_no_sequence_however_it_is_cut_closes_a_field_or_plays_a_move(seed):
    dice = random.Random(seed)
    sequences = [
        sequence
        for sequence in (*KNOWN, *UNKNOWN)
        if sequence not in ("\x1bOM", "\x1b(B") and len(sequence) < 99
    ]
    async with my_turn() as (screen, table):
        screen.press("t")
        for _ in range(40):
            sequence = dice.choice([*sequences, "1", "q", " "]).replace("\x1b\x1b", "\x1b")
            cut = dice.randrange(len(sequence) + 1)
            send(screen, (sequence[:cut], dice.choice([0, 0.05, 0.3, 1.5])), (sequence[cut:], 0))
            assert screen.top.takes_text, ascii(sequence)
        assert table.asked == []


@pytest.mark.parametrize("seed", range(6))
async def test_any_bytes_at_all_never_end_the_game_nor_play_from_an_open_field(seed):
    dice = random.Random(seed)
    alphabet = [bytes([n]) for n in range(256)] + [bytes([n]) for n in b"\x1b\x1b\x1b[[O<;M01~\r"] * 12
    pieces = [
        (b"".join(dice.choices(alphabet, k=dice.randint(1, 9))).decode(errors="surrogateescape"), gap)
        for gap in dice.choices([0, 0, 0.1, 3], k=150)
    ]
    async with my_turn() as (screen, table):
        for given in trickled(Decoder(), pieces):
            if not screen.top.takes_text:
                screen.press("t")
            screen.now += 0.5
            deliver(given, screen.app)
            assert screen.top.takes_text or given in (Key("enter"), Key("escape"))
        assert not screen.is_closed
        assert all(asked.startswith("say ") for asked in table.asked)
