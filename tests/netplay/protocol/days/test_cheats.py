"""A changed program, which puts whatever it likes in its letter under its own real key."""

import pytest

from netplay.events import Ended
from netplay.protocol.format import codec
from netplay.protocol.format.mail_records import Letter
from netplay.protocol.format.messages import Claim, FinalSignature, ResignationRecord
from netplay.protocol.log.verify import verify_records
from netplay.trouble import Kind
from tests.netplay.protocol.days.pals import begun, look, move
from tests.netplay.protocol.pair import warnings

FALSE = bytes(32)


class Cheat:
    """It has made its visit, and has yet to be heard."""

    def __init__(self):
        self.pals, device, self.victim = begun()
        self.first = self.victim.ledger.next_number
        self.pals.visit(device), look(self.pals, device)
        self.match, self.ledger = device.match, device.ledger
        device.kill()
        self.records = list(self.ledger.records)

    def sign(self, message):
        return codec.sign(message, self.match.keys.signer, self.ledger.context(message.number)).raw

    def last_step(self, **changes):
        step = codec.unpack_signed(self.records[-1]).message
        return [*self.records[:-1], self.sign(step._replace(**{k: v(step) for k, v in changes.items()}))]

    def post(self, records=None, loose=(), **more):
        records = tuple(self.records if records is None else records)
        letter = Letter(self.match.seat, len(records), (), records, loose, (), True, False, False, None, None)
        box, letter = self.match.letters.mine, letter._replace(**more)
        signed = codec.sign(letter, self.match.keys.signer, self.ledger.match_id)
        self.pals.world.kept["relay"][box.slot.topic] = [
            box.seal(signed.raw, self.pals.world.random.randbytes)
        ]
        look(self.pals, self.victim)


def next_record(make):
    return lambda cheat: [*cheat.records, cheat.sign(make(cheat, len(cheat.records)))]


def in_place_of_my_visit(make):
    return lambda cheat: [*cheat.records[: cheat.first], cheat.sign(make(cheat, cheat.first))]


def changing(**changes):
    return lambda cheat: cheat.last_step(**changes)


FOULS = {
    "a link of its choosing": (
        changing(links=lambda step: (FALSE, step.links[1])),
        "not on the agreed chain",
    ),
    "a seed of its choosing": (
        changing(links=lambda step: (step.links[0], FALSE)),
        "not on the agreed chain",
    ),
    "no seed": (changing(links=lambda step: step.links[:1]), "held back the next visit's seed"),
    "no links": (changing(links=lambda step: ()), "does not fit"),
    "other dice": (changing(outcomes=lambda step: (*step.outcomes, "6")), "bent the dice"),
    "an illegal move": (changing(action=lambda step: "draft 99"), "illegal move"),
    "the rival's seat": (changing(seat=lambda step: 1 - step.seat), "out of turn"),
    "a false position": (changing(state_hash=lambda step: step.state_hash[::-1]), "false hash"),
    "the rival's resignation": (
        in_place_of_my_visit(lambda cheat, n: ResignationRecord(n, cheat.victim.seat, bytes(64))),
        "resigned for the other player",
    ),
    "a result of its own": (
        next_record(lambda cheat, n: FinalSignature(n, cheat.match.seat, cheat.match.seat, (9, 0), "score")),
        "sealed a result",
    ),
}


@pytest.mark.parametrize("name", FOULS)
def test_a_foul_is_named_kept_as_evidence_and_refused_by_verify(name):
    cheat, (forge, words) = Cheat(), FOULS[name]
    cheat.post(records := forge(cheat))
    victim = cheat.victim
    assert victim.trouble.kind is Kind.CHEAT
    assert words in victim.trouble.message
    assert (victim.disk.evidence, victim.disk.verified().fault) == ([records[-1]], None)
    assert words in verify_records([*cheat.ledger.opening, *records]).fault


def test_a_choice_made_for_the_rival_is_dropped():
    cheat = Cheat()
    step = codec.unpack_signed(cheat.records[-1]).message
    theirs = step._replace(
        number=step.number + 1, seat=cheat.victim.seat, action=cheat.ledger.game.legal()[0]
    )
    cheat.post([*cheat.records, cheat.sign(theirs)])
    assert cheat.victim.ledger.records == cheat.records


def test_a_visit_played_again_another_way_does_not_replace_the_one_that_the_rival_has():
    cheat = Cheat()
    cheat.post(), cheat.victim.kill()
    other = verify_records([*cheat.ledger.opening, *cheat.records[: cheat.first]]).ledger
    action = next(each for each in other.game.legal() if each != cheat.ledger.move_at(cheat.first).action)
    other.write_visit_step(action, cheat.match.keys.chain, cheat.match.keys.signer)
    cheat.post(other.records)
    assert cheat.victim.ledger.records == cheat.records
    assert "on two devices" in warnings(cheat.victim)[0]


@pytest.mark.parametrize(
    ("is_my_turn", "words"), [(False, "after waiting for at most"), (True, "claimed the")]
)
def test_a_claim_that_cannot_be_due_is_named(is_my_turn, words):
    cheat = Cheat()
    number = cheat.first if is_my_turn else len(cheat.records)
    cheat.post(cheat.records[:number], (cheat.sign(Claim(number, cheat.match.seat)),), has_twin=True)
    assert (cheat.victim.trouble.kind, cheat.victim.seen(Ended)) == (Kind.CHEAT, [])
    assert words in cheat.victim.trouble.message


def test_a_letter_that_names_pages_which_are_nowhere_holds_up_no_move():
    cheat = Cheat()
    cheat.post(), cheat.victim.kill()
    cheat.post(held=9999, pages=tuple(n.to_bytes(12) for n in range(2000)))
    assert len(cheat.victim.session.topics) < 40
    move(cheat.victim)
    assert cheat.victim.ledger.next_number > len(cheat.records)
