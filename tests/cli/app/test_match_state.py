import engine
from cli.app.match_state import MatchState
from engine import Result
from netplay.events import (
    ClaimChanged,
    ClocksChanged,
    Ended,
    Health,
    LinkChanged,
    MoveSent,
    RelayState,
    RematchAsked,
    Settled,
    Started,
    TurnCame,
    Venue,
)

ENDED = Ended(Result(0, (1, 0), "resign"), "")


def started(venue=Venue.ONLINE, seat=0, **more):
    return Started(venue, engine.new("race"), ("Ada", "Bo"), seat, (), **more)


def link(health, rival):
    return LinkChanged((RelayState("one", health),), rival)


def after(*events, state=None):
    state = state or MatchState()
    for event in events:
        state.follow(event)
    return state


def test_a_move_closes_the_question_until_a_turn_comes_again():
    turn = TurnCame(1, 0, ("draft 1",), engine.new("race"))
    state = after(started(), turn, MoveSent("draft 1"))
    assert (state.turn, state.sending) == (None, "draft 1")
    assert (after(turn, state=state).turn, state.sending) == (turn, None)


def test_just_so_many_rematches_are_due():
    state = MatchState(rematches=2)
    due = [after(started(), ENDED, Settled(), state=state).rematch_is_due for _ in range(3)]
    assert due == [True, True, False]


def test_no_rematch_is_due_early_or_twice_or_from_a_spectator_or_of_an_absent_rival():
    for events in (
        (started(), ENDED),
        (started(), ENDED, Settled(), RematchAsked(0)),
        (started(Venue.WATCHING, None), ENDED, Settled()),
        (started(), link(Health.UP, False), ENDED, Settled()),
    ):
        assert not after(*events, state=MatchState(rematches=1)).rematch_is_due


def test_a_rematch_starts_afresh_on_the_same_link():
    state = after(started(), link(Health.UP, True), ENDED, Settled(), RematchAsked(1))
    assert (state.challenger, state.have_asked_for_rematch) == (1, False)
    after(started(), state=state)
    assert (state.ended, state.is_settled, state.challenger, state.link.rival) == (None, False, None, True)


def test_silence_is_the_rivals_only_while_a_relay_is_up():
    down, up = after(link(Health.RETRYING, False)), after(link(Health.UP, False))
    assert (down.is_cut_off, down.rival_is_away, up.is_cut_off, up.rival_is_away) == (
        True,
        False,
        False,
        True,
    )


def test_the_running_clock_and_the_wait_for_a_claim_count_down_and_stop_at_the_end():
    now = [0.0]
    state = after(
        started(), ClocksChanged((60, 50), 1), ClaimChanged(80), state=MatchState(0, lambda: now[0])
    )
    now[0] = 20
    assert (state.seconds_left, state.seconds_to_claim) == ((60, 30), 60)
    after(ENDED, state=state)
    now[0] = 99
    assert (state.seconds_left, state.seconds_to_claim) == ((60, 30), None)
