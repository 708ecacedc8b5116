"""The joiner's side of pairing: says hello in the lobby, and proves the code to one host at a time."""

from dataclasses import dataclass
from functools import cached_property

from netplay.events import JoinAdvanced, Stage
from netplay.protocol.core.effects import CountGuesses
from netplay.protocol.core.session import Part, Session
from netplay.protocol.format import codec, limits
from netplay.protocol.format.crypto import Box
from netplay.protocol.format.messages import (
    RETIRED,
    TAKEN,
    CodeAccepted,
    HandshakeOffer,
    Hello,
    Introduction,
    MatchWelcome,
    OtherRules,
    Refusal,
    Reply,
    Request,
    Upgrade,
)
from netplay.protocol.log import header
from netplay.protocol.log.match_keys import MatchKeys
from netplay.protocol.match import joiner
from netplay.protocol.match.seat_state import SeatState
from netplay.protocol.pairing import code
from netplay.protocol.pairing.seating import introduce
from netplay.protocol.pairing.spake import Spake, load_ahead
from netplay.trouble import Kind, Trouble

_WAIT_FOR_OFFER = 12.0
_WAIT_FOR_REPLY = 30.0
_WAIT_FOR_BETTER_ANSWER = 2.0


@dataclass
class _Guess:
    request: bytes
    reply_box: Box
    refused: bool = False


class JoinerPairing(Part):
    def __init__(self, session: Session, secret_code: str, name: str, guesses_made: int = 0) -> None:
        super().__init__(session)
        self._code, self._name, self._guesses_made = secret_code, name, guesses_made
        if guesses_made >= limits.GUESSES_PER_CODE:
            raise _out_of_guesses()
        self._nonce = session.entropy(16)
        self._offers: dict[bytes, str] = {}
        self._guesses: dict[bytes, _Guess] = {}
        self._hint: Trouble | None = None
        self._accepted: CodeAccepted | None = None
        self._repeat = self.repeater(self._on_late, slowest=1.5)
        self._give_up = self.deadline(self._conclude)
        self._believe_hint = self.alarm(self._conclude)
        their_topic, self._my_topic = code.lobby_topics(secret_code)
        self.handlers[their_topic] = self._on_message

    @cached_property
    def _keys(self) -> MatchKeys:
        return MatchKeys.fresh(self.session.entropy)

    def on_relay_up(self, relay: str) -> None:
        if not self._give_up.is_set:
            self._give_up.set(self.session.timeout or _WAIT_FOR_OFFER)
            self.show(JoinAdvanced(Stage.CALLING))
            self.alarm(self._get_ready).set(0)
        self._repeat.start()
        self._say_hello()

    def _get_ready(self) -> None:
        """While the hello is on its way."""
        load_ahead()
        _ = self._introduction

    def _say_hello(self) -> None:
        self.send(self._my_topic, codec.pack(Hello(limits.PROTOCOL_VERSION, self._nonce)))

    def _on_late(self) -> None:
        self._say_hello()
        for guess in self._open_guesses():
            self.send(self._my_topic, guess.request)
        self._try_next_offer()

    def _open_guesses(self) -> list[_Guess]:
        return [guess for guess in self._guesses.values() if not guess.refused]

    def _on_message(self, relay: str, topic: str, payload: bytes) -> None:
        match codec.unpack(payload):
            case HandshakeOffer(self._nonce, spake) if len(self._offers) < limits.OPEN_HANDSHAKES:
                self._offers.setdefault(spake, relay)
                if not self._open_guesses():
                    self._try_next_offer()
            case Reply(offer, encrypted) if offer in self._guesses:
                self._on_reply(relay, offer, encrypted)
            case Refusal(about, reason) if about == self._nonce or about in self._guesses:
                self._on_refusal(about, reason)
            case Upgrade(version, self._nonce) if version != limits.PROTOCOL_VERSION:
                self._take_hint(Trouble(Kind.VERSION, header.other_protocol(version, "The host")))

    def _try_next_offer(self) -> None:
        offer = next((offer for offer in self._offers if offer not in self._guesses), None)
        if offer is None or self._guesses_made >= limits.GUESSES_PER_CODE:
            return
        spake = Spake(self._code, self._nonce, self.session.entropy, hosting=False)
        if not (boxes := spake.finish(offer)):
            del self._offers[offer]
            return
        encrypted = boxes[0].encrypt(codec.pack(self._introduction), self.session.entropy)
        self._guesses[offer] = guess = _Guess(codec.pack(Request(offer, spake.message, encrypted)), boxes[1])
        self._guesses_made += 1
        self.save(CountGuesses(self._code, self._guesses_made))
        self.send(self._my_topic, guess.request, (self._offers[offer],))
        self.show(JoinAdvanced(Stage.PROVING))
        self._repeat.start()
        self._believe_hint.clear()
        self._give_up.set(self.session.timeout or _WAIT_FOR_REPLY)

    @cached_property
    def _introduction(self) -> Introduction:
        return introduce(self._name, self._keys)

    def _on_reply(self, relay: str, offer: bytes, encrypted: bytes) -> None:
        match codec.unpack(self._guesses[offer].reply_box.decrypt(encrypted) or b""):
            case MatchWelcome(raw_header, match_key):
                self.save(CountGuesses(self._code, 0))
                ledger = joiner.read_terms(raw_header, self._name, self._keys)
                self._report_failed_offers()
                self.close()
                self.session.relay_choice.heard_first_on(relay, self.session.now)
                joiner.take_seat(self.session, SeatState(ledger, self._keys, match_key, self._code))
            case CodeAccepted() as accepted if not self._accepted:
                self._accepted = accepted
                self.save(CountGuesses(self._code, 0))
            case OtherRules(game, version):
                self.save(CountGuesses(self._code, 0))
                raise Trouble(Kind.VERSION, header.other_rules(header.Rules(game, version), "The host"))

    def _report_failed_offers(self) -> None:
        if others := len(self._guesses) - 1:
            self.warn(
                Kind.WRONG_GUESS,
                f"{others} other {'host' if others == 1 else 'hosts'} in this lobby did not know the code. "
                "Compare the check words with your friend.",
            )

    def _on_refusal(self, about: bytes, reason: str) -> None:
        if about in self._guesses:
            self._guesses[about].refused = True
        self._take_hint(_meaning_of(reason))
        if not self._open_guesses():
            self._try_next_offer()

    def _take_hint(self, hint: Trouble) -> None:
        """Anyone can send an unencrypted refusal, so it is believed only if nothing better comes."""
        if not self._hint or self._hint.kind is Kind.WRONG_CODE:
            self._hint = hint
        if not self._open_guesses():
            self._believe_hint.set_if_clear(_WAIT_FOR_BETTER_ANSWER * self.session.slowness)

    def _conclude(self) -> None:
        if self._accepted:
            raise Trouble(
                Kind.NO_ROOM,
                "The code is right and the host answered, but their welcome never came. It has "
                f"{self._accepted.welcome_bytes:,} bytes, which may be more than this relay passes. "
                "Both of you could try another relay.",
            )
        if self._guesses_made >= limits.GUESSES_PER_CODE:
            raise _out_of_guesses()
        if self._hint:
            raise self._hint
        if self._guesses:
            raise Trouble(
                Kind.NO_ROOM,
                "A host answered, and then nothing more came. They may have left, or this relay may refuse "
                "large messages. Try again, or on another relay.",
            )
        relays = self.session.relay_choice.count
        raise Trouble(
            Kind.NO_ROOM,
            f"No host answered for {self._code}, on {relays} {'relay' if relays == 1 else 'relays'}. "
            "Check the code, that the room is still open, and that you both use the same relays.",
        )


def _meaning_of(reason: str) -> Trouble:
    if reason == TAKEN:
        return joiner.room_taken()
    if reason == RETIRED:
        return Trouble(
            Kind.WRONG_CODE, "That code was retired after wrong guesses. Ask the host for the new one."
        )
    return Trouble(
        Kind.WRONG_CODE, "Wrong code: a host answered, but has another. Ask them to read it again."
    )


def _out_of_guesses() -> Trouble:
    return Trouble(
        Kind.WRONG_CODE,
        f"Wrong code: it has failed {limits.GUESSES_PER_CODE} times, and is not safe to try again. "
        "Ask the host for a new code.",
    )
