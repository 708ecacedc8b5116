"""Each cue as samples between -1 and 1: a few struck notes, and knocks on wood."""

from collections.abc import Iterable
from functools import cache
from math import exp, sin, tau
from typing import NamedTuple

from cli.sound import Cue

RATE = 44_100
_ATTACK = 0.002
_RELEASE = 0.02

Timbre = tuple[tuple[float, float], ...]
"""Overtones, each as a multiple of the pitch and its share of the loudness."""

WOOD: Timbre = ((1, 1), (1.58, 0.6), (2.31, 0.45), (3.42, 0.25))
DRUM: Timbre = ((1, 1), (1.59, 0.5), (2.14, 0.35), (4.06, 0.2))
METAL: Timbre = ((1, 1), (2.76, 0.25))
CHIME: Timbre = ((1, 1), (2, 0.3), (3, 0.1))


class Strike(NamedTuple):
    at: float
    pitch: float
    lasts: float
    timbre: Timbre
    force: float = 1


class Sound(NamedTuple):
    peak: float
    strikes: tuple[Strike, ...]


def _tune(peak: float, timbre: Timbre, pitches: Iterable[float], *, beat: float, ring: float) -> Sound:
    return Sound(peak, tuple(Strike(n * beat, pitch, ring, timbre) for n, pitch in enumerate(pitches)))


# A die bounces ever sooner and softer.
_BOUNCES = ((0, 920), (0.11, 1180), (0.2, 840), (0.27, 1090), (0.32, 960), (0.355, 1130))

SOUNDS = {
    Cue.DICE: Sound(0.35, tuple(Strike(at, pitch, 0.05, WOOD, 1 - 1.7 * at) for at, pitch in _BOUNCES)),
    Cue.DRAFT: Sound(0.3, (Strike(0, 520, 0.06, WOOD, 0.5), Strike(0.06, 330, 0.12, WOOD))),
    Cue.HIT: Sound(0.45, (Strike(0, 110, 0.3, DRUM), Strike(0, 240, 0.08, WOOD, 0.6))),
    Cue.COINS: _tune(0.22, METAL, (1976, 2637, 2349, 3136), beat=0.055, ring=0.22),
    Cue.MY_TURN: _tune(0.25, CHIME, (587, 880), beat=0.12, ring=0.45),
    Cue.WIN: _tune(0.35, CHIME, (523, 659, 784, 1047), beat=0.12, ring=0.85),
    Cue.LOSS: _tune(0.3, CHIME, (392, 311, 262), beat=0.22, ring=0.75),
}


@cache
def samples(cue: Cue) -> tuple[float, ...]:
    sound = SOUNDS[cue]
    track = [0.0] * max(_frames(strike.at) + _frames(strike.lasts) for strike in sound.strikes)
    for strike in sound.strikes:
        start = _frames(strike.at)
        for frame in range(_frames(strike.lasts)):
            track[start + frame] += _level(strike, frame / RATE)
    gain = sound.peak / max(map(abs, track))
    return tuple(sample * gain for sample in track)


def _frames(seconds: float) -> int:
    return round(seconds * RATE)


def _level(strike: Strike, time: float) -> float:
    """It dies away, and starts and ends on silence so that nothing clicks."""
    envelope = min(1, time / _ATTACK, (strike.lasts - time) / _RELEASE) * exp(-5 * time / strike.lasts)
    tone = sum(share * sin(tau * strike.pitch * multiple * time) for multiple, share in strike.timbre)
    return strike.force * envelope * tone
