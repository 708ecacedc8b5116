import sys
import threading
from array import array
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, pairwise
from math import sqrt

import miniaudio
import pytest

from cli.sound import Cue
from cli.sound.mixer import Mixer
from cli.sound.player import open_device, play
from cli.sound.speaker import Speaker
from cli.sound.synth import RATE, samples

FULL_SCALE = 32_767


class Tap(Mixer):
    """Keeps all that the device pulls."""

    def __init__(self):
        super().__init__()
        self.sent = array("h")

    def take(self, frames):
        block = super().take(frames)
        self.sent.extend(block)
        return block


def sent_to_the_device(cues):
    tap = Tap()
    with open_device([miniaudio.Backend.NULL]) as device:
        play(cues, device, tap)
    return [sample / FULL_SCALE for sample in tap.sent]


def audible(sent):
    sounding = [frame for frame, sample in enumerate(sent) if sample]
    return sent[sounding[0] : sounding[-1] + 1]


def peak(sound):
    return max(map(abs, sound))


def finish(speaker):
    speaker.close()
    for thread in threading.enumerate():
        if thread.name == "sound":
            thread.join()


@pytest.fixture(scope="module")
def heard():
    with ThreadPoolExecutor(len(Cue)) as pool:
        return dict(zip(Cue, pool.map(lambda cue: audible(sent_to_the_device([cue])), Cue), strict=True))


@pytest.mark.parametrize("cue", Cue)
def test_a_cue_reaches_the_device_whole_and_is_short(heard, cue):
    seconds = len(heard[cue]) / RATE
    assert seconds == pytest.approx(len(samples(cue)) / RATE, abs=0.005)
    assert 0.15 < seconds < 1.3


@pytest.mark.parametrize("cue", Cue)
def test_a_cue_is_loud_enough_to_hear_and_leaves_headroom(heard, cue):
    assert 0.15 < peak(heard[cue]) < 0.5
    assert sqrt(sum(sample**2 for sample in heard[cue]) / len(heard[cue])) > 0.02


@pytest.mark.parametrize("cue", Cue)
def test_a_cue_starts_and_ends_without_a_click(heard, cue):
    sound = heard[cue]
    assert peak(sound[:4] + sound[-40:]) < 0.02
    assert max(abs(after - before) for before, after in pairwise(sound)) < peak(sound) * 0.6


def test_no_two_cues_sound_alike(heard):
    for one, other in combinations(heard.values(), 2):
        shared = sum(a * b for a, b in zip(one, other, strict=False))
        assert abs(shared) / sqrt(sum(a * a for a in one) * sum(b * b for b in other)) < 0.3


def test_cues_that_overlap_are_mixed_rather_than_queued():
    mixer = Mixer()
    mixer.add([0.01, 0.01, 0.01])
    mixer.take(1)
    mixer.add([0.02])
    assert list(mixer.take(3)) == [884, 295, 0]
    assert mixer.silent


def test_a_pile_of_cues_does_not_clip():
    assert 0.5 < peak(sent_to_the_device([Cue.HIT] * 12)) <= 0.9


def test_the_device_stops_in_a_silence_and_starts_again_for_the_next_cue():
    stopped, tap = threading.Event(), Tap()

    def cues():
        yield Cue.DRAFT
        stopped.wait()
        tap.sent = array("h")
        yield Cue.HIT

    with open_device([miniaudio.Backend.NULL]) as device:
        stop = device.stop
        device.stop = lambda: (stop(), stopped.set())
        play(cues(), device, tap)
    assert len(audible(tap.sent)) == pytest.approx(len(samples(Cue.HIT)), abs=200)


def writing_to(path):
    return [sys.executable, "-c", "import sys; open(sys.argv[1], 'w').write(sys.stdin.read())", str(path)]


def test_the_speaker_hands_its_cues_to_the_player_in_order(tmp_path):
    speaker = Speaker(True, writing_to(tmp_path / "cues"))
    speaker.play(Cue.DICE)
    speaker.play(Cue.MY_TURN)
    finish(speaker)
    assert (tmp_path / "cues").read_text().split() == ["dice", "my-turn"]


def test_a_speaker_that_is_switched_off_starts_no_player(tmp_path):
    speaker = Speaker(False, writing_to(tmp_path / "cues"))
    speaker.play(Cue.DICE)
    finish(speaker)
    assert not (tmp_path / "cues").exists()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "player",
    [
        [sys.executable, "-c", "import os; os.write(2, b'no card'); os.write(1, b'no card'); os._exit(1)"],
        ["no-such-program"],
    ],
    ids=["complains", "missing"],
)
def test_a_player_that_fails_leaves_the_terminal_alone(player, capfd):
    speaker = Speaker(True, player)
    for _ in range(20_000):
        speaker.play(Cue.DICE)
    finish(speaker)
    assert capfd.readouterr() == ("", "")
