import pytest

from netplay.events import (
    Chatted,
    Stepped,
    Undelivered,
)
from netplay.protocol.format import codec, limits
from netplay.protocol.format.messages import Chat
from tests.netplay.protocol.pair import (
    cut_off,
    mend,
    play_on,
    player,
    restart,
    say,
    seated,
    slip,
    spoken,
    warnings,
)
from tools.simulator.world import Weather


def test_chat_reaches_the_rival_once_and_in_order_through_loss_and_stays_out_of_the_log():
    world, host, joiner = seated(weather=Weather(loss=0.5, copies=0.5, delay=(0.1, 2)))
    log_before = bytes(host.disk.log)
    for text in ("one", "two", "three"):
        say(host, text)
    world.run(300)
    assert (
        joiner.seen(Chatted) == host.seen(Chatted) == [Chatted(0, text) for text in ("one", "two", "three")]
    )
    assert host.disk.log == log_before


def test_a_changed_client_gets_its_chat_cleaned_cut_and_rate_limited():
    _, host, joiner = seated()
    channel = player(host).channel
    for _ in range(100):
        slip(host, joiner, channel.sign(Chat(0, channel.count(), "\x1b[2J" + "x" * 300)).raw)
    assert joiner.seen(Chatted) == [Chatted(0, "[2J" + "x" * 197)] * 15


def test_i_am_told_when_my_own_chat_is_too_fast():
    _, host, _ = seated()
    for _ in range(6):
        say(host, "again")
    assert len(host.seen(Chatted)) == 5
    assert "not sent" in warnings(host)[0]


def test_a_ticket_does_not_let_its_holder_chat_as_a_player():
    _, host, joiner = seated()
    slip(host, joiner, codec.with_signature(Chat(0, 99, "I resign"), bytes(64)).raw)
    assert not joiner.seen(Chatted)


def texts(node):
    return [line.text for line in node.seen(Chatted)]


@pytest.mark.parametrize("seat", [0, 1])
def test_a_line_said_while_the_rival_is_away_waits_survives_a_quit_and_arrives_once(seat):
    world, *nodes = seated()
    speaker, rival = nodes[seat], nodes[1 - seat]
    rival.leave()
    world.run(1)
    say(speaker, "your turn")
    assert speaker.seen(Chatted)[-1] == Chatted(seat, "your turn", waiting=True)
    assert speaker.seen(Undelivered)[-1] == Undelivered(lines=1)
    speaker.leave()
    restart(speaker)
    assert speaker.seen(Chatted) == [Chatted(seat, "your turn", waiting=True, catching_up=True)]
    restart(rival)
    world.run(5)
    assert rival.seen(Chatted) == [Chatted(seat, "your turn")]
    assert speaker.seen(Undelivered)[-1] == Undelivered()
    since = world.now
    restart(speaker), restart(rival)
    world.run(60)
    assert speaker.seen(Chatted) == rival.seen(Chatted) == [Chatted(seat, "your turn", catching_up=True)]
    assert not spoken(world, speaker, Chat, since)
    assert b"your turn" not in speaker.disk.log + rival.disk.log


def test_a_resume_puts_each_line_among_the_steps_where_it_was_said():
    def told(node):
        return [getattr(each, "text", None) or each.n for each in node.seen((Stepped, Chatted))]

    world, host, joiner = seated()
    for speaker, text in [(host, "one"), (joiner, "two"), (joiner, "three")]:
        say(speaker, text)
        world.run(1)
        play_on(world, host, joiner, steps=len(host.seen(Stepped)) + 2)
    for node in (host, joiner):
        live = told(node)
        restart(node)
        assert told(node) == live
        assert live.index("three") - live.index("two") > 1 < live.index("two") - live.index("one")


def test_a_line_whose_confirmation_was_lost_is_not_delivered_again_after_both_restart():
    world, host, joiner = seated()
    cut_off(world, joiner)
    say(host, "once")
    world.run(1)
    mend(world)
    restart(host), restart(joiner)
    world.run(30)
    assert joiner.seen(Chatted) == [Chatted(0, "once", catching_up=True)]


def test_many_long_waiting_lines_all_arrive_in_order_through_a_small_relay_and_one_more_is_refused():
    world, host, joiner = seated()
    joiner.leave()
    lines = [f"{number} {'🎲' * 190}" for number in range(limits.CHAT_LINES_KEPT + 1)]
    for line in lines:
        say(host, line)
        world.run(1)
    assert "lines are waiting already" in warnings(host)[0]
    world.blocks = lambda relay, send: len(send.payload) > 4096
    restart(joiner)
    world.run(400)
    assert texts(joiner) == lines[:-1]
