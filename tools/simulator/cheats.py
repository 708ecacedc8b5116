"""Changed clients. Each plays honestly inside, and rewrites what it sends, under its own real key."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from netplay.protocol.core.effects import Send
from netplay.protocol.format import codec
from netplay.protocol.format.codec import Record
from netplay.protocol.format.envelope import Envelope
from netplay.protocol.format.messages import (
    Claim,
    ClockReport,
    FinalSignature,
    LinkReveal,
    LossOnTime,
    LossOnTimeRecord,
    Move,
    StepRecord,
)
from netplay.protocol.log.ledger import HOST, JOINER, Ledger
from netplay.protocol.log.trial_step import TrialStep
from netplay.protocol.match.peer import Peer
from netplay.time_control import TimeControl
from tools.simulator.node import Node

Forge = Callable[[Any, Ledger], list[Record] | None]
"""What to send in place of a message, or None to send it as it is."""

_FALSE = bytes(32)
_CLOCK = TimeControl(600_000, 1000)


@dataclass(frozen=True)
class Cheat:
    seat: int
    forge: Forge
    named_by: str
    """Words that the victim must be told."""
    in_another_match: bool = False
    clock: TimeControl | None = None
    escapes_a_restart: bool = False
    """A victim who has just restarted cannot tell, and logs it as no more than the cheat's word."""


def _changing(kind: type[Any], when: Callable[[Any], object] = lambda _: True, **changes: Any) -> Forge:
    return lambda m, _: [m._replace(**changes)] if isinstance(m, kind) and when(m) else None


def _second_move(message: Record, ledger: Ledger) -> list[Record] | None:
    if not isinstance(message, Move) or message.number != ledger.next_number:
        return None
    others = [
        a for a in ledger.game.legal() if a != message.action and TrialStep(ledger.game, a).wants_chance
    ]
    return [message, message._replace(action=others[0])] if others and message.link else None


def _move_in_place_of_answer(message: Record, ledger: Ledger) -> list[Record] | None:
    if isinstance(message, LinkReveal):
        return [Move(message.number, HOST, ledger.game.legal()[0], message.link)]
    return None


def _other_outcomes(message: Record, _: Ledger) -> list[Record] | None:
    if isinstance(message, StepRecord) and message.outcomes:
        return [
            message._replace(outcomes=("2" if message.outcomes[0] == "1" else "1", *message.outcomes[1:]))
        ]
    return None


def _other_link(message: Record, _: Ledger) -> list[Record] | None:
    if isinstance(message, StepRecord) and message.links and message.seat == JOINER:
        return [message._replace(links=(_FALSE, message.links[JOINER]))]
    return None


def _step_for_another_move(message: Record, _: Ledger) -> list[Record] | None:
    if isinstance(message, StepRecord) and message.links and message.seat == HOST:
        return [message._replace(action="pass" if message.action != "pass" else "move")]
    return None


def _clock_running_backwards(message: Record, _: Ledger) -> list[Record] | None:
    if isinstance(message, ClockReport):
        return [message._replace(used_ms=100_000 - message.counter % 2**20)]
    return None


def _time_called_for_the_joiner(message: Record, _: Ledger) -> list[Record] | None:
    if isinstance(message, StepRecord) and message.countersignature:
        return [LossOnTimeRecord(message.number, JOINER, message.countersignature)]
    return None


def _loss_on_time_for_a_move(seat: int) -> Forge:
    return lambda message, _: [LossOnTime(seat)] if isinstance(message, Move) else None


def _claim_for_a_move(message: Record, _: Ledger) -> list[Record] | None:
    return [Claim(message.number, message.seat)] if isinstance(message, Move) else None


def _for_joiner(step: StepRecord) -> bool:
    return step.seat == JOINER


CHEATS = {
    "host: illegal move": Cheat(HOST, _changing(Move, action="draft 7"), "illegal move"),
    "host: illegal step": Cheat(HOST, _changing(StepRecord, _for_joiner, action="draft 7"), "illegal move"),
    "host: moves for the other": Cheat(HOST, _changing(Move, seat=JOINER), "for the other player"),
    "host: steps for the other": Cheat(
        HOST, _changing(StepRecord, _for_joiner, countersignature=bytes(64)), "for the other player"
    ),
    "host: bends its move's link": Cheat(HOST, _changing(Move, link=_FALSE), "bend the dice"),
    "host: bends a step's link": Cheat(HOST, _other_link, "bend the dice"),
    "host: bends an outcome": Cheat(HOST, _other_outcomes, "bent the dice"),
    "host: false diff": Cheat(HOST, _changing(StepRecord, diff=codec.dumps([[[0], 99]])), "false diff"),
    "host: false hash": Cheat(HOST, _changing(StepRecord, state_hash=_FALSE), "false hash"),
    "host: calls a step too large": Cheat(HOST, _changing(StepRecord, diff=None, outcomes=()), "too large"),
    "host: signs two moves": Cheat(HOST, _second_move, "took a move back"),
    "host: takes a move back": Cheat(HOST, _step_for_another_move, "took a move back"),
    "host: false seal": Cheat(HOST, _changing(FinalSignature, reason="luck"), "sealed a result"),
    "host: another match": Cheat(
        HOST, _changing(StepRecord), "not signed for this match", in_another_match=True
    ),
    "joiner: illegal move": Cheat(JOINER, _changing(Move, action="draft 7"), "illegal move"),
    "joiner: moves for the other": Cheat(JOINER, _move_in_place_of_answer, "for the other player"),
    "joiner: bends its move's link": Cheat(
        JOINER, _changing(Move, lambda m: m.link, link=_FALSE), "bend the dice"
    ),
    "joiner: bends its answer": Cheat(JOINER, _changing(LinkReveal, link=_FALSE), "bend the dice"),
    "joiner: holds its link back": Cheat(JOINER, _changing(Move, lambda m: m.link, link=None), "held back"),
    "joiner: takes a move back": Cheat(JOINER, _second_move, "took a move back"),
    "joiner: false seal": Cheat(JOINER, _changing(FinalSignature, reason="luck"), "sealed a result"),
    "joiner: another match": Cheat(
        JOINER, _changing(Move), "not signed for this match", in_another_match=True
    ),
    "host: calls time for the other": Cheat(
        HOST, _time_called_for_the_joiner, "called time for the other", clock=_CLOCK
    ),
    "host: calls time with no clock": Cheat(HOST, _time_called_for_the_joiner, "match with no clock"),
    "joiner: calls time for the other": Cheat(
        JOINER, _loss_on_time_for_a_move(HOST), "concede for the other", clock=_CLOCK
    ),
    "joiner: calls time with no clock": Cheat(
        JOINER, _loss_on_time_for_a_move(JOINER), "match with no clock"
    ),
}
for _seat, _who in enumerate(("host", "joiner")):
    CHEATS |= {
        f"{_who}: turns the clock back": Cheat(_seat, _clock_running_backwards, "clock back", clock=_CLOCK),
        f"{_who}: plays on with no time": Cheat(
            _seat, _changing(ClockReport, used_ms=10**9), "time had run out", clock=_CLOCK
        ),
        f"{_who}: claims at once": Cheat(
            _seat, _claim_for_a_move, "claimed the match after", escapes_a_restart=True
        ),
        f"{_who}: claims at once with a clock": Cheat(
            _seat, _claim_for_a_move, "claimed the match after", clock=_CLOCK, escapes_a_restart=True
        ),
        f"{_who}: a claim from another match": Cheat(
            _seat, _claim_for_a_move, "not signed for this match", in_another_match=True
        ),
    }


def corrupt(node: Node, cheat: Cheat, from_step: int) -> None:
    def rewrite(send: Send) -> Send:
        player = node.peer
        if not player or not (secrets := node.audit.secrets) or not secrets.match_key:
            return send
        envelope, with_spectators = (
            player.channel.envelope,
            Envelope(secrets.match_key, node.world.random.randbytes),
        )
        if send.topic == with_spectators.to_spectators:
            envelope = with_spectators
        elif send.topic != envelope.from_seat[cheat.seat]:
            return send
        items = [new for raw in envelope.decrypt(send.topic, send.payload) for new in _forged(player, raw)]
        return send._replace(payload=envelope.encrypt(send.topic, items))

    def _forged(player: Peer, raw: bytes) -> list[bytes]:
        message = codec.unpack_signed(raw).message
        if getattr(message, "number", 0) < from_step or not (
            forgeries := cheat.forge(message, player.ledger)
        ):
            return [raw]
        return [
            codec.sign(forgery, player.keys.signer, _context(player, forgery)).raw for forgery in forgeries
        ]

    def _context(player: Peer, forgery: Any) -> bytes:
        if isinstance(forgery, LinkReveal) and player.turn.last_move:
            return player.ledger.reveal_context(player.turn.last_move.message)
        if isinstance(forgery, ClockReport | LossOnTime):
            return player.ledger.match_id
        context = player.ledger.context(forgery.number)
        return context[::-1] if cheat.in_another_match else context

    node.rewrite = rewrite
