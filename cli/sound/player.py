"""The process that owns the sound card. It plays each cue named on standard input, until that ends."""

import sys
from collections.abc import Iterable
from queue import Empty, SimpleQueue
from threading import Thread

import miniaudio

from cli.sound import Cue
from cli.sound.mixer import Mixer
from cli.sound.synth import RATE, samples

_BUFFER_MILLISECONDS = 30
_LINGER_SECONDS = 0.25
"""Long enough for the device to play out what it has been sent."""


def open_device(backends: list[miniaudio.Backend]) -> miniaudio.PlaybackDevice:
    return miniaudio.PlaybackDevice(
        nchannels=1,
        sample_rate=RATE,
        buffersize_msec=_BUFFER_MILLISECONDS,
        backends=backends,
        app_name="Deepdraft",
    )


def play(cues: Iterable[Cue], device: miniaudio.PlaybackDevice, mixer: Mixer) -> None:
    """Runs the device only while something sounds, so that silence costs nothing."""
    coming: SimpleQueue[Cue | None] = SimpleQueue()

    def gather() -> None:
        try:
            for cue in cues:
                coming.put(cue)
        finally:
            coming.put(None)

    Thread(target=gather, daemon=True).start()
    more_to_come = True
    while more_to_come or device.running:
        fell_silent = mixer.silent
        try:
            cue = coming.get(timeout=_LINGER_SECONDS if device.running else None)
        except Empty:
            if fell_silent:
                device.stop()
            continue
        if cue is None:
            more_to_come = False
            continue
        mixer.add(samples(cue))
        if not device.running:
            next(stream := mixer.stream())
            device.start(stream)


if __name__ == "__main__":
    with open_device([each for each in miniaudio.Backend if each is not miniaudio.Backend.NULL]) as card:
        play((Cue(line.strip()) for line in sys.stdin), card, Mixer())
