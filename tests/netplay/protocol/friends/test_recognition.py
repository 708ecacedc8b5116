import pytest

from netplay.events import ClaimChanged, RivalRecognised, RivalUnproven, Settled, Started, Tally, Warned
from netplay.protocol.core.session import Session
from netplay.protocol.format import codec, crypto, limits
from netplay.protocol.format.envelope import Envelope
from netplay.protocol.format.messages import Greeting
from netplay.protocol.friends.book import tally
from netplay.protocol.log.match_keys import MatchKeys
from netplay.storage import friends
from tests.netplay.protocol.friends.people import by_code, person, resign
from tests.netplay.protocol.pair import (
    WEEK,
    come_back_after,
    play_on,
    player,
    slip,
    spoken,
    ticket_of,
    warnings,
    watch,
)
from tools.simulator.world import World


@pytest.fixture
def world():
    return World(1)


def names(node):
    return [friend.name for friend in node.book.friends.values()]


def greetings(world, node):
    return spoken(world, node, Greeting)


def test_two_who_meet_by_a_code_share_a_secret_and_know_each_other_next_time_by_any_name(world):
    ada, bo = person(world), person(world)
    by_code(ada, bo)
    assert ada.seen(RivalRecognised) == [RivalRecognised("Bo", is_new=True)]
    assert ada.book.friends.keys() == bo.book.friends.keys()
    assert len(greetings(world, ada) + greetings(world, bo)) <= 4
    resign(bo)
    by_code(bo, ada, names=("Robert", "A."))
    assert ada.seen(RivalRecognised) == [RivalRecognised("Bo", False, Tally(wins=1))]
    assert bo.seen(RivalRecognised) == [RivalRecognised("Ada", False, Tally(losses=1))]
    assert (names(ada), names(bo)) == (["Bo"], ["Ada"])


def test_neither_a_log_nor_a_ticket_shows_a_lasting_key_or_the_secret(world):
    ada, bo = person(world), person(world)
    by_code(ada, bo)
    watch(world, ticket_of(ada))
    world.run(5)
    envelope = Envelope(ticket_of(ada).match_key, world.random.randbytes)
    sends = [send for _, _, send in world.carried if send.topic == envelope.to_spectators]
    seen_with_a_ticket = b"".join(raw for send in sends for raw in envelope.decrypt(send.topic, send.payload))
    assert seen_with_a_ticket
    lasting = [crypto.Exchange(node.book.identity).public for node in (ada, bo)]
    assert not any(key in seen_with_a_ticket + ada.disk.log for key in [*lasting, *ada.book.friends])


@pytest.mark.parametrize(
    ("name", "stored"), [("Bo", "Bo 2"), ("bO", "bO 2"), ("Во", "Во 2"), ("B\u200do", "B\u200do 2")]
)
def test_a_stranger_with_a_friends_name_is_someone_new(world, name, stored):
    ada = person(world)
    by_code(ada, person(world))
    by_code(ada, person(world), names=("Ada", name))
    assert ada.seen(RivalRecognised) == [RivalRecognised(stored, is_new=True, namesake="Bo")]
    assert names(ada) == ["Bo", stored]


def test_a_rival_who_shows_no_card_makes_no_friend_and_is_left_in_peace(world):
    ada, stranger = person(world), person(world, remembers_friends=False)
    by_code(ada, person(world))
    by_code(ada, stranger)
    world.run(600)
    assert (ada.seen(RivalUnproven), ada.seen(RivalRecognised)) == ([RivalUnproven("Bo")], [])
    play_on(world, ada, stranger)
    assert len(greetings(world, ada)) <= 2
    assert (names(ada), friends.path() in stranger.disk.files) == (["Bo"], False)


def test_one_who_has_forgotten_the_other_gets_the_same_secret_back(world):
    ada, bo = person(world), person(world)
    by_code(ada, bo)
    with ada.at_the_keyboard():
        friends.forget("bo")
    by_code(ada, bo)
    assert (ada.seen(RivalRecognised)[0].is_new, bo.seen(RivalRecognised)[0].is_new) == (True, False)
    assert ada.book.friends.keys() == bo.book.friends.keys()


def test_a_resume_and_a_rematch_stay_with_the_same_friend(world):
    ada, bo = person(world), person(world)
    by_code(ada, bo)
    ada.kill()
    assert ada.resume()
    world.run(5)
    resign(bo)
    for node in (ada, bo):
        node.feed(lambda session: session.ask_rematch())
    assert world.run(10, lambda: len(bo.seen(Started)) == 2)
    assert [event.tally for event in ada.seen(RivalRecognised)] == [Tally(), Tally(), Tally(wins=1)]
    assert [match.reason for match in bo.book.matches.values()] == ["resign", None]


def test_a_greeting_that_the_rival_did_not_sign_is_dropped(world):
    ada, bo = person(world), person(world, remembers_friends=False)
    by_code(ada, bo)
    greeting, spy = greetings(world, bo)[-1].message, MatchKeys.fresh(world.random.randbytes)
    slip(bo, ada, codec.sign(greeting._replace(card=bytes(64)), spy.signer, player(ada).ledger.match_id).raw)
    assert ada.session.dropped["it is not signed for this match"] == 1
    assert names(ada) == []


@pytest.mark.parametrize("unnamed", ["Guest", "Host", ""])
def test_a_friend_first_met_with_no_name_takes_the_one_that_they_later_give_and_keeps_it(world, unnamed):
    ada, bo = person(world), person(world)
    for name in (unnamed, "Bo", "Robert", "Guest"):
        by_code(ada, bo, names=("Ada", name))
    assert names(ada) == ["Bo"]


def test_one_friend_too_many_is_refused_by_the_limit_and_play_goes_on(world, monkeypatch):
    monkeypatch.setattr(limits, "FRIENDS", 1)
    ada, cy = person(world), person(world)
    by_code(ada, person(world))
    by_code(ada, cy, names=("Ada", "Cy"))
    play_on(world, ada, cy, steps=3)
    (refusal,) = warnings(ada)
    assert refusal.startswith("Cy is not remembered, since you have 1 friends, which is the most. Forget one")
    assert names(ada) == ["Bo"]


def test_a_friend_is_found_by_the_name_that_they_played_under_and_i_know_which_one_i_gave(world):
    ada, bo = person(world), person(world)
    for name in ("Host", "Ada", "Addie"):
        by_code(ada, bo, names=(name, "Bo"))
    with ada.at_the_keyboard():
        assert friends.my_name_with(ada.book, ada.friend) == "Ada"
    with bo.at_the_keyboard():
        friends.rename("Ada", "My sister")
        assert friends.find(bo.book, "ada").name == "My sister"


def test_a_result_that_reached_only_the_log_is_in_the_record(world):
    ada, bo = person(world), person(world)
    by_code(ada, bo)
    before = ada.disk.safe[friends.path()]
    resign(bo)
    ada.kill()
    ada.disk.put_back(ada.disk.safe | {friends.path(): before})
    with ada.at_the_keyboard():
        assert tally(friends.load().book.matches.values()) == Tally(wins=1)
        friends.rename("Bo", "Robert")
    assert tally(ada.book.matches.values()) == Tally(wins=1)


def test_two_windows_on_one_home_make_no_friend(world):
    ada, again = person(world), person(world)
    by_code(ada, person(world))
    again.disk.files[friends.path()] = again.disk.safe[friends.path()] = ada.disk.safe[friends.path()]
    by_code(ada, again, names=("Ada", "Me"))
    assert (ada.seen(RivalRecognised), ada.seen(Warned), names(ada)) == ([], [], ["Bo"])


def test_a_claim_is_marked_in_both_records_and_is_no_win(world):
    ada, bo = person(world), person(world)
    by_code(bo, ada, names=("Bo", "Ada"))
    bo.kill()
    come_back_after(ada, WEEK)
    assert world.run(10, lambda: ClaimChanged(0) in ada.events)
    ada.feed(Session.claim)
    assert bo.resume()
    world.run(60)
    assert [tally(node.book.matches.values()) for node in (ada, bo)] == [
        Tally(my_claims=1),
        Tally(their_claims=1),
    ]


def test_a_friend_who_cannot_be_saved_stops_no_play_and_is_saved_later(world):
    ada, bo = person(world), person(world)
    by_code(ada, person(world), names=("Ada", "Cy"))
    write = ada.disk.replace

    def all_but_friends(path, data, **how):
        if path == friends.path():
            raise PermissionError(13, "Permission denied")
        write(path, data)

    ada.disk.replace = all_but_friends
    by_code(ada, bo)
    play_on(world, ada, bo, steps=4)
    assert (len(ada.seen(Warned)), "Cannot save your friends" in ada.seen(Warned)[0].message) == (1, True)
    ada.disk.replace = write
    assert world.run(3600, lambda: ada.seen(Settled))
    assert names(ada) == ["Cy", "Bo"]
