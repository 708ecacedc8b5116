from contextlib import asynccontextmanager

from cli.app import settings
from cli.app.match_state import MatchState
from cli.plain.narrator import Narrator
from netplay import events
from netplay.events import Health, LinkChanged, RelayState
from netplay.protocol.core.timers import RateLimit
from netplay.storage.matches import list_matches
from tests.cli.app.test_match_state import ENDED, started
from tests.cli.plain.users import at_a_terminal, piped


@asynccontextmanager
async def two_friends(relay):
    async with at_a_terminal(command="host", game="duel", name="Ada", relays=(relay.url,)) as ada:
        command = (await ada.hears("deepdraft join")).splitlines()[-1]
        async with at_a_terminal(name="Bo") as bo:
            for question, answer in (("Quit", "play with"), ("Go back", "join"), ("four letters", command)):
                await bo.hears(question)
                bo.types(answer)
            yield ada, bo


async def test_two_friends_meet_chat_play_and_have_a_rematch(amqtt):
    async with two_friends(amqtt) as (ada, bo):
        words = [(await friend.hears("The check words")).splitlines()[-1] for friend in (ada, bo)]
        assert words[0] == words[1]
        await bo.hears("Waiting for Ada.")
        bo.types("1", "say good luck")
        await bo.hears("nothing to choose")
        await bo.hears("You say: good luck")
        await ada.hears("Bo says: good luck")
        ada.types("pass")
        await bo.hears("Where will you go?")
        bo.types("resign")
        await bo.hears("Type yes")
        bo.types("yes")
        for friend in (ada, bo):
            await friend.hears("Bo resigns. Ada wins.")
            await friend.hears("What next?")
        ada.types("rematch")
        await ada.hears("Waiting for Bo to ask too.")
        await bo.hears("Ada asks for a rematch. Type rematch to agree.")
        bo.types("rematch")
        assert "Bo agrees to the rematch." in await ada.hears("Labyrinth Duel: Ada against Bo.")
        assert (await bo.hears("Labyrinth Duel")).split("\n")[1:-1] == ["You agree to the rematch.", ""]
    assert "no word from" not in ada.heard.partition("Bo resigns")[0]


async def test_stray_words_are_told_how_to_chat_and_a_line_that_came_too_soon_is_kept(amqtt, monkeypatch):
    async with two_friends(amqtt) as (ada, bo):
        await ada.hears("Where will you go?")
        ada.types("good luck")
        await ada.hears("To chat, begin with the word say.")
        with monkeypatch.context() as patch:
            patch.setattr(RateLimit, "allows", lambda *_: False)
            ada.types("say good luck")
            await ada.hears("It is kept.")
        ada.types("say")
        await bo.hears("Ada says: good luck")


async def test_a_late_spectator_hears_the_board_and_then_each_move(amqtt):
    async with two_friends(amqtt) as (ada, _):
        await ada.hears("Where will you go?")
        ada.types("ticket")
        _, ticket, _, url = (await ada.hears("deepdraft watch")).split("deepdraft ")[-1].split()
        async with at_a_terminal(command="watch", ticket=ticket, relays=(url,)) as fan:
            await fan.hears("You are watching.")
            await fan.hears("Level 1")
            ada.types("pass")
            await fan.hears("Ada passes")
            fan.types("resign")
            await fan.hears("You are not playing")


async def test_a_person_behind_a_pipe_can_leave_the_lobby(amqtt):
    async with at_a_terminal(live=False, command="host", relays=(amqtt.url,)) as ada:
        await ada.hears("Waiting for your friend")
        ada.types("link")
        await ada.hears("Nothing is holding up play.")
        ada.types("quit")
        await ada.has_left()


@asynccontextmanager
async def a_friend_behind_a_pipe(relay, *script):
    async with at_a_terminal(command="host", game="duel", name="Ada", relays=(relay.url,)) as ada:
        code = (await ada.hears("deepdraft join")).split("join ")[-1][:4]
        async with at_a_terminal(live=False, command="join", code=code, name="Bo", relays=(relay.url,)) as bo:
            bo.types(*script)
            await ada.hears("Where will you go?")
            await bo.hears("Waiting for Ada.")
            yield ada, bo


async def test_a_person_behind_a_pipe_can_chat_look_and_quit_while_waiting(amqtt):
    async with a_friend_behind_a_pipe(amqtt) as (ada, bo):
        bo.types("say take your time", "board")
        await ada.hears("Bo says: take your time")
        await bo.hears("Bo stands on d3")
        bo.types("quit")
        await bo.hears("The match is saved")


async def test_a_scripts_answer_waits_for_its_question_and_holds_back_what_follows(amqtt):
    async with a_friend_behind_a_pipe(amqtt, "say hello", "pass", "say done") as (ada, _):
        await ada.hears("Bo says: hello")
        ada.types("pass")
        assert "Bo passes" in await ada.hears("Bo says: done")


async def test_a_resignation_that_the_rival_has_not_heard_ends_the_match_unsigned(amqtt):
    async with a_friend_behind_a_pipe(amqtt) as (ada, bo):
        ada.types("quit")
        await ada.has_left()
        bo.types("resign")
        await bo.hears("Bo resigns. Ada wins.")
        await bo.hears("This is not yet signed by Ada")
        bo.types("quit")
        await bo.hears("The result is saved")


async def test_the_menu_outlives_a_relay_that_cannot_be_reached():
    told = await piped(["play with", "host a", "back"])
    assert "--lan" in told
    assert told.count("Main menu.") == 2


def narrated(*events):
    state = MatchState()
    narrator = Narrator(state, lambda cue: None)
    return [state.follow(event) or narrator.tell(event) for event in events]


def link(health, rival):
    return LinkChanged((RelayState("club", health, "refused"),), rival)


def test_my_link_being_down_is_told_apart_from_the_rival_being_away_and_each_only_once():
    changes = [(Health.UP, True), (Health.UP, False), (Health.RETRYING, False), (Health.CONNECTING, False)]
    told = narrated(started(), *(link(*change) for change in (*changes, (Health.UP, True))))[1:]
    assert [[line.split(".")[0] for line in lines] for lines in told] == [
        [],
        ["Your link is fine, but there is no word from Bo"],
        ["Your link is down: no relay answers"],
        [],
        ["You are in touch with Bo again"],
    ]


def test_a_match_that_has_ended_is_not_said_to_wait():
    (told,) = narrated(started(), ENDED, link(Health.UP, False))[-1]
    assert told == "There is no word from Bo, who may have left the table."


def test_a_relay_that_keeps_failing_alike_is_mentioned_once():
    healths = [Health.CONNECTING, Health.RETRYING, Health.CONNECTING, Health.RETRYING, Health.UP]
    assert [line for lines in narrated(*(link(health, False) for health in healths)) for line in lines] == [
        "Relay club is down, and will be tried again: refused.",
        "Relay club is ready.",
    ]


async def test_after_a_resume_the_watch_command_still_names_the_relay(amqtt):
    async with two_friends(amqtt) as (ada, _):
        await ada.hears("Where will you go?")
        log = next(summary.log for summary in list_matches() if summary.seat == 0)
    async with at_a_terminal(command="resume", file=log) as ada:
        await ada.hears("Where will you go?")
        ada.types("ticket")
        assert (await ada.hears("Anyone can watch")).endswith(f"--relay {amqtt.url}")


async def test_a_joiner_with_no_settings_is_asked_their_name_and_the_host_hears_that_they_read(amqtt):
    async with at_a_terminal(command="host", game="duel", name="Ada", relays=(amqtt.url,)) as ada:
        code = (await ada.hears("deepdraft join")).split("join ")[-1][:4]
        settings.path().unlink()
        async with at_a_terminal(command="join", code=code, relays=(amqtt.url,), is_new=True) as bo:
            await bo.hears("What is your name?")
            bo.types("Bo")
            await bo.hears("Press Enter to begin")
            await ada.hears("Bo is reading how to play.")
            bo.types("say one moment")
            await ada.hears("Bo says: one moment")
    assert settings.load()[0].name == "Bo"


async def test_a_clock_is_told_before_the_first_move_and_with_each_question(amqtt):
    hosting = {"command": "host", "game": "duel", "name": "Ada", "clock": "10+5"}
    async with at_a_terminal(**hosting, relays=(amqtt.url,)) as ada:
        code = (await ada.hears("deepdraft join")).split("join ")[-1][:4]
        async with at_a_terminal(command="join", code=code, name="Bo", relays=(amqtt.url,)) as bo:
            await bo.hears("10 minutes each, plus 5 seconds a move")
            await ada.hears("Time left: Ada 10 minutes, Bo 10 minutes.")
            bo.types("claim")
            await bo.hears("too early")


def test_what_waits_for_an_absent_rival_is_never_called_sent():
    _, _, chat, move, _, arrived = narrated(
        started(),
        link(Health.UP, False),
        events.Chatted(0, "hi", waiting=True),
        events.MoveSent("draft 1"),
        events.Undelivered(move=True, lines=1),
        events.Undelivered(),
    )
    assert chat == ["You say (waiting to be delivered): hi"]
    assert move == ["Your move is kept, and will reach Bo when they next open the game."]
    assert arrived == ["Your chat has reached Bo."]


def test_a_claim_is_mentioned_once_the_rival_is_away_and_again_when_it_can_be_made():
    told = narrated(started(), events.ClaimChanged(600), link(Health.UP, False), events.ClaimChanged(0))
    assert told[1] == []
    assert told[2][-1] == "If Bo does not come back, you can claim the match in 10 minutes."
    assert told[3][0].endswith("Type claim to do that.")


def test_a_resume_does_not_call_the_link_down_before_a_relay_has_failed():
    connecting = LinkChanged((RelayState("club", Health.CONNECTING),), False)
    assert narrated(started(), connecting)[-1] == ["Connecting to the relays."]


async def test_the_invitation_that_is_given_again_brings_the_guest_back(amqtt):
    async with at_a_terminal(command="host", game="duel", name="Ada", relays=(amqtt.url,)) as ada:
        code = (await ada.hears("deepdraft join")).split("join ")[-1][:4]
        async with at_a_terminal(command="join", code=code, name="Bo", relays=(amqtt.url,)) as bo:
            await bo.hears("Ada against Bo")
            await ada.hears("Where will you go?")
        ada.types("invitation")
        _, again, _, url = (await ada.hears("Bo can come back with")).split("deepdraft ")[-1].split()
        async with at_a_terminal(command="join", code=again, relays=(url,)) as bo:
            await bo.hears("Ada against Bo")
            bo.types("say here again")
            await ada.hears("Bo says: here again")
