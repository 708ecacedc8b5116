import shlex

import pytest

from tests.e2e.conftest import finish
from tools.scripted import PROGRAM


@pytest.fixture
def person(start, mosquitto, tmp_path_factory):
    """Makes someone with a home folder of their own, who then starts commands."""

    def make(name, program=PROGRAM):
        home = tmp_path_factory.mktemp("person")

        def command(*arguments, program=program, name=name):
            naming, environment = ["--name", name] if name else [], {"DEEPDRAFT_HOME": str(home)}
            return start(
                *arguments, *naming, "--relay", mosquitto.url, environment=environment, program=program
            )

        command.home = home
        return command

    return make


def meet(host, joiner):
    """By a code. The joiner resigns."""
    hosting = host("host", "duel")
    joining = joiner("join", hosting.code)
    rivals = hosting.expect("rival"), joining.expect("rival")
    joining.send("resign")
    assert (hosting.wait(), joining.wait()) == (0, 0)
    return rivals


def friends_of(someone):
    listing = someone("friends")
    assert listing.wait() == 0
    return [(line["name"], line["wins"], line["losses"]) for line in listing.all("friend")]


def test_friends_meet_once_by_a_code_and_then_with_none(person):
    ada, bo = person("Ada"), person("Bo")
    assert [(line["friend"], line["new"]) for line in meet(ada, bo)] == [("Bo", True), ("Ada", True)]
    assert (friends_of(ada), friends_of(bo)) == ([("Bo", 1, 0)], [("Ada", 0, 1)])

    hosting, joining = bo("host", "duel", "--friend", "ADA"), ada("join", "--friend", "bo")
    assert (hosting.expect("code")["code"], hosting.expect("code")["link"]) == (None, None)
    assert hosting.expect("rival")["losses"] == joining.expect("rival")["wins"] == 1
    finish(hosting, joining)
    ada_won = hosting.expect("end")["winner"] == 1
    assert friends_of(ada) == [("Bo", 1 + ada_won, 1 - ada_won)]


def test_two_bots_that_invite_each_other_play_one_match(person):
    ada, bo = person("Ada"), person("Bo")
    meet(ada, bo)
    both = [
        me("host", "duel", "--friend", other, "--bot", "random") for me, other in ((ada, "Bo"), (bo, "Ada"))
    ]
    for each in both:
        assert each.wait() == 0, each.lines[-3:]
    assert sorted(each.expect("start")["seat"] for each in both) == [0, 1]
    assert both[0].log.read_bytes() == both[1].log.read_bytes()


def test_a_damaged_file_and_the_setting_stop_no_match(person):
    ada, bo = person("Ada"), person("Bo")
    (ada.home / "friends.bin").write_bytes(b"\xff" * 100)
    (bo.home / "settings.toml").write_text("remember_friends = false\n")
    hosting = ada("host", "duel")
    finish(hosting, bo("join", hosting.code))
    assert "friends.bin is damaged" in hosting.expect("error")["message"]
    assert (friends_of(ada), friends_of(bo), list(bo.home.glob("friends*"))) == ([], [], [])


def test_the_command_for_a_friend_works_though_i_give_no_name_and_they_have_renamed_me(person):
    ada, bo = person("Ada"), person("Bo")
    meet(ada, bo)
    assert bo("friends", "--rename", "Ada", "My sister").wait() == 0
    hosting = ada("host", "duel", "--friend", "Bo", name=None)
    joining = bo(*shlex.split(hosting.expect("code")["command"])[1:])
    assert joining.expect("start")["names"] == ["Ada", "Bo"]


@pytest.mark.slow
def test_friends_of_the_last_release_are_told_who_must_upgrade_and_are_still_friends(person, last_release):
    ada, bo = person("Ada", last_release), person("Bo", last_release)
    meet(ada, bo)
    hosting, joining = ada("host", "--friend", "Bo", program=PROGRAM), bo("join", "--friend", "Ada")
    assert "The joiner must upgrade" in hosting.expect("error", kind="version")["message"]
    assert "You must upgrade" in joining.expect("error", kind="version")["message"]
    hosting.kill()
    hosting, joining = bo("host", "--friend", "Ada"), ada("join", "--friend", "Bo", program=PROGRAM)
    assert "Bo must upgrade" in joining.expect("error", kind="version")["message"]
    hosting.kill()
    upgraded = [lambda *arguments, me=me: me(*arguments, program=PROGRAM) for me in (ada, bo)]
    assert [(line["friend"], line["new"]) for line in meet(*upgraded)] == [("Bo", False), ("Ada", False)]
