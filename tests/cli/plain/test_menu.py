import io

import pytest

from cli import requests
from cli.app import settings
from cli.app.command_text import invitation
from cli.app.lessons import race
from cli.app.prompts import Errand
from cli.options import Options
from cli.plain.commands import perform
from cli.plain.console import Console
from cli.plain.context import Context
from netplay.events import CodeShown
from netplay.storage.matches import list_matches
from tests.cli.app.test_pasted import TICKET
from tests.cli.plain.users import Script, piped

LAN = "mqtt+ws://127.0.0.1:9001/mqtt"


async def opened_by(*lines):
    opened = []

    async def note(context, shown):
        return (
            opened.append(shown)
            if isinstance(shown, Errand | requests.ShareRequest)
            else await perform(context, shown)
        )

    console = Console(Script([*lines, *["quit"] * 4]), io.StringIO(), live=False)
    await Context(console, Options(), note).run(requests.MenuRequest())
    return opened


@pytest.mark.parametrize(
    ("lines", "options"),
    [
        (["1", "1"], requests.LearnRequest("race")),
        (["2", "2"], requests.HostRequest(game="duel")),
        (["friend", "Duel"], requests.HostRequest(game="duel")),
        (["2", "3", " k q z t "], requests.JoinRequest(code="KQZT")),
        (["2", "3", "KQZ", "KQZT"], requests.JoinRequest(code="KQZT")),
        (
            ["2", "3", f"deepdraft join KQZT --relay '{LAN}'"],
            requests.JoinRequest(code="KQZT", invited_to=(LAN,)),
        ),
        (["2", "watch", f"deepdraft watch {TICKET}"], requests.WatchRequest(ticket=TICKET)),
        (
            ["2", "3", *invitation(CodeShown("KQZT", (LAN,))).splitlines()],
            requests.JoinRequest("KQZT", invited_to=(LAN,)),
        ),
        (["2", "host on", "1"], requests.HostRequest(game="race", lan="")),
        (["2", "check"], requests.DoctorRequest()),
        (["3", "rival", "hard", "1"], requests.PlayRequest(game="race", rival="hard")),
        (["4", "2"], requests.PlayRequest(game="duel", rival="human")),
        (["5", "1"], requests.PlayRequest(game="labyrinth", difficulty="easy")),
        (["5", "deal", "7", "deal", "", "1"], requests.PlayRequest("labyrinth", difficulty="easy", seed=7)),
        (["5", "deal", "7", "deal", "none", "1"], requests.PlayRequest("labyrinth", difficulty="easy")),
        (["8", "3"], requests.RulesRequest(game="duel")),
    ],
)
async def test_the_menu_opens_each_command(lines, options):
    assert await opened_by(*lines) == [options]


async def test_the_menu_offers_all_that_can_be_done_with_a_match():
    await piped([], command="play")
    log = list_matches()[0].log
    chosen = [line for option in ("replay", "review", "share", "continue") for line in ("1", option)]
    kinds = (requests.ResumeRequest, requests.ReplayRequest, requests.ReviewRequest, requests.ShareRequest)
    opened = await opened_by("my games", "1", "back", "replays", *chosen)
    assert opened == [kind(log) for kind in (*kinds, requests.ResumeRequest)]
    told = await piped(["replays", "1", "verify", "1", "export", "save", str(log.with_suffix(".txt"))])
    assert "Verified as far as it goes" in told and "Check words" in log.with_suffix(".txt").read_text()


async def test_a_long_list_is_read_a_part_at_a_time():
    for _ in range(16):
        await piped([], command="play", game="labyrinth")
    assert await opened_by("replays", "more", "1", "1") == [requests.ReplayRequest(list_matches()[-1].log)]


async def test_cards_can_be_written_out_and_played_with(tmp_path):
    cards = tmp_path / "my cards.toml"
    await piped(["rules", "write", str(cards)])
    cards.write_text(cards.read_text().replace("Cave Rat", "Cave Bat"))
    told = await piped(["two", "cards", "file", f"'{cards}'", "1", "card cave bat"])
    assert "not played with the usual cards" in told
    assert "Cave Bat: monster" in told


async def test_a_bad_answer_or_a_missing_file_is_explained_and_the_menu_goes_on():
    told = await piped(["99", "replays", "open", "~nobody-at-all/lost.ddlog", "back", "back", "quit"])
    assert "Type a number from 1 to 10," in told
    assert "lost.ddlog" in told
    assert told.count("Main menu.") == 2


async def test_settings_are_saved_as_they_are_changed():
    await piped(["settings", "name", "Ada", "sound", "speed", "fast"])
    assert settings.load() == (settings.Settings(name="Ada", sound=False, speed="fast"), None)


async def test_a_setting_that_cannot_be_saved_lasts_for_this_run():
    settings.path().parent.mkdir(parents=True, exist_ok=True)
    settings.path().write_text("sound = = 1")
    said = await piped(["settings", "sound"])
    assert "Cannot save" in said and "until you quit" in said and "Sound: off" in said
    assert settings.path().read_text() == "sound = = 1"


async def test_a_lesson_survives_wrong_answers_and_leads_to_a_real_game():
    wanted = [step.action for step in race.LESSON.steps if step.exercise]
    answers = [line for action in wanted for line in ("draft 5", "dance", "hint", action)]
    told = await piped(["learn", "1", *answers, "1"])
    assert race.LESSON.steps[0].exercise.reminder in told
    assert "Rookie wins, 80 to 71." in told
    assert [summary.names for summary in list_matches()] == [("Player", "Easy Bot")]


async def test_a_lesson_can_be_left_at_any_time():
    told = await piped(["learn", "2", "b1", "quit", "back"])
    assert told.count("Main menu.") == 2
    assert list_matches() == []
