"""A turning point in words: the roll or the choice that made it, and why, where that is not plain."""

from typing import Any

from cli.words.judgement import edge_phrase, estimated, quoted
from cli.words.listing import FALLS
from cli.words.teller import Teller
from engine.bots.playout import for_seat
from engine.review import Mistake, Moment
from engine.review.luck import lucky_edge, throws
from netplay.events import Stepped

_SENTENCES_OF_A_THROW = 3
_SURPRISES = {
    ("daredevil", True): "That helps {name} to the daredevil's prize, for ending with less health.",
    ("daredevil", False): "That hurts {name}'s hopes of the daredevil's prize, for ending with less health.",
    ("glory", True): "That is worth about {n} Glory to {name}.",
    ("glory", False): "That costs {name} about {n} Glory.",
}


def turning_point(teller: Teller[Any], step: Stepped, moment: Moment) -> str:
    seat = step.seat or 0
    before, after = for_seat(moment.chance_before, seat), for_seat(moment.chance, seat)
    has_risen = after > before
    moved = "rose" if has_risen else "fell"
    change = f"{teller.names[seat]}'s chance {moved} from {estimated(before)} to {estimated(after)}"
    if moment.cause == "mistake" and moment.mistake:
        return f"{chose(teller, step)} {change}, by a mistake. {better_choice(teller, step, moment.mistake)}."
    if moment.cause == "play":
        return f"{chose(teller, step)} {change}, by neither luck nor a clear mistake."
    told = [*_decisive_throws(teller, step, moment.swing), *_surprise(teller, step, has_risen)]
    return f"{' '.join(told)} {change}, by {'good' if has_risen else 'bad'} luck."


def chose(teller: Teller[Any], step: Stepped) -> str:
    return f"{teller.names[step.seat or 0]} chose {quoted(teller, step.before, step.action or '')}."


def better_choice(teller: Teller[Any], step: Stepped, mistake: Mistake) -> str:
    why = f"would {edge_phrase(mistake.edge)}" if mistake.edge else "was better"
    return f"{quoted(teller, step.before, mistake.better)} {why}"


def _decisive_throws(teller: Teller[Any], step: Stepped, swing: float) -> list[str]:
    """Each throw that did at least half as much as the greatest, in its scene, and what came of it."""
    sentences: list[str] = []
    scene_starts: list[int] = []
    pushes: dict[int, float] = {}
    start = 0
    for throw in throws(step.before, step.action or "", step.chance):
        # The dice of one roll are told in one sentence, so their luck adds up there.
        pushes[len(sentences)] = pushes.get(len(sentences), 0) + throw.luck * swing
        for event in throw.events:
            start = len(sentences) if teller.opens_a_scene(event) else start
            if sentence := teller.recall(event, step.after):
                sentences.append(sentence)
                scene_starts.append(start)
    pushes.pop(len(sentences), None)
    greatest = max(pushes.values(), default=0)
    kept = {len(sentences) - 1} if step.after.result and sentences else set()
    for at in (at for at, push in pushes.items() if push >= min(greatest, greatest / 2)):
        near = range(min(at + _SENTENCES_OF_A_THROW, len(sentences)))
        kept.update(n for n in near if scene_starts[n] == scene_starts[at])
    return [sentences[n] for n in sorted(kept)]


def _surprise(teller: Teller[Any], step: Stepped, was_good: bool) -> list[str]:
    if step.after.result and step.after.result.reason in FALLS:
        return []
    edge = lucky_edge(step.before, step.action or "", step.after, was_good=was_good)
    if edge and (surprise := _SURPRISES.get((edge.merit, was_good))):
        return [surprise.format(name=teller.names[step.seat or 0], n=max(1, round(edge.amount)))]
    return []
