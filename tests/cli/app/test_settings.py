import sys
import unicodedata
from types import SimpleNamespace

import pytest

from cli.app import launch, settings
from cli.app.settings import Settings
from cli.requests import HostRequest
from netplay import openings
from netplay.trouble import Kind, Trouble
from tests.cli.plain.users import piped
from tests.cli.screen.desk import desk


def test_settings_come_back_as_they_were_saved():
    chosen = Settings('Zoë "Z" \\ 李', "light", "ascii", False, False, "fast")
    for key, value in vars(chosen).items():
        settings.change(key, value)
    assert settings.load() == (chosen, None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_format_loads_however_an_editor_saved_it(encoding):
    text = 'name = "Zoë"\r\ntheme = " Light"\r\nglyphs = "auto"\r\n'
    text += 'sound = false\r\nanimation = true\r\nspeed = "slow"'
    settings.path().write_bytes(text.encode(encoding))
    assert settings.load() == (Settings("Zoë", "light", sound=False, speed="slow"), None)


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ('theem = "dark"', '"theme"'),
        ('speed = "fsat"', '"fast"'),
        ('sound = "loud"', "true or false"),
        ("glyphs = 3", "quotes"),
    ],
)
def test_a_bad_line_is_reported_and_the_rest_still_count(line, mend):
    settings.path().write_text(f'{line}\nname = "Ann"')
    loaded, complaint = settings.load()
    assert loaded == Settings("Ann")
    assert mend in complaint


def test_a_file_that_cannot_be_read_is_reported_and_never_written_over():
    settings.path().write_bytes(b"name = Ann")
    loaded, complaint = settings.load()
    assert loaded == Settings(remember_friends=False)
    assert str(settings.path()) in complaint
    with pytest.raises(Trouble, match="line 1"):
        settings.change("sound", False)
    assert settings.path().read_bytes() == b"name = Ann"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("off", "on"),
    [
        ("False", "True"),
        ("FALSE # mine", "TRUE"),
        ("no", "Yes"),
        ("Off", "on"),
        ("0", "1"),
        ('"False"', "'yes'"),
    ],
)
def test_a_switch_is_read_as_meant_and_the_file_can_still_be_saved(off, on, encoding):
    text = f'remember_friends = {off}\r\nname = "a = No #"\r\nsound={on}'
    settings.path().write_bytes(text.encode(encoding))
    assert settings.load() == (Settings("a = No #", remember_friends=False), None)
    settings.change("tips", False)
    assert settings.load() == (Settings("a = No #", tips=False, remember_friends=False), None)


@pytest.mark.parametrize(
    "content",
    [
        b"remember_friends = never",
        b'remember_friends = "never"',
        b"remember_friends: false",
        b"remember_friends = true\nremember-friends = false",
        b"remember_friends = true\nremember_friends = false",
        b'theem = "dark"\nfriends = false',
        b"[settings]\nremember_friends = false",
        b'name = "Zo\xeb"\nremember_friends = false',
    ],
)
def test_what_cannot_be_read_and_may_ask_for_privacy_gets_it(content):
    settings.path().write_bytes(content)
    loaded, complaint = settings.load()
    assert not loaded.remember_friends and "lasting key is not sent" in complaint


def test_a_file_that_cannot_be_opened_or_that_notepad_misnamed_gets_privacy_too():
    settings.path().with_name("settings.toml.txt").write_text("remember_friends = false")
    loaded, complaint = settings.load()
    assert not loaded.remember_friends and "Rename it" in complaint
    settings.path().mkdir()
    assert not settings.load()[0].remember_friends


async def test_friends_that_are_turned_off_stay_off_though_that_cannot_be_saved(monkeypatch):
    def refuse(*_):
        raise Trouble(Kind.FILE, "Cannot save.")

    def host(*_, remember_friends, **__):
        wishes.append(remember_friends)
        return SimpleNamespace()

    wishes = []
    monkeypatch.setattr(settings, "change", refuse)
    monkeypatch.setattr(openings, "host", host)
    async with desk(name="Ada") as screen:
        launch.open_table(HostRequest(), screen.app.options)
        screen.click("Settings")
        screen.click("Remember friends")
        launch.open_table(HostRequest(), screen.app.options)
    assert wishes == [True, False]


ARRANGED = """\
# Zoë's settings

  speed   = "slow"   # for the train
name='Zoë'
theem = "dark"
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("mark", "codec"), [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-be")])
def test_a_change_keeps_the_comments_and_layout_and_is_saved_as_utf_8(mark, codec, newline):
    settings.path().write_bytes((mark + ARRANGED).replace("\n", newline).encode(codec))
    settings.change("speed", "fast")
    settings.change("sound", False)
    assert settings.path().read_text("utf-8") == ARRANGED.replace("slow", "fast") + "sound = false\n"


@pytest.mark.parametrize(
    "text",
    ['name = "Ann"', "# only this", 'name = "Ann"\n[mine]\nx = 1\n', "a.b = 1\r\n#\n"],
)
def test_a_new_line_is_added_where_it_counts(text):
    settings.path().write_bytes(text.encode())
    settings.change("speed", "fast")
    assert settings.load()[0].speed == "fast"
    assert set(text.splitlines()) <= set(settings.path().read_text().splitlines())


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and modes")
def test_a_link_stays_a_link_and_its_target_keeps_its_mode(tmp_path):
    kept = tmp_path / "dotfiles.toml"
    kept.write_text(ARRANGED)
    kept.chmod(0o640)
    settings.path().symlink_to(kept)
    settings.change("speed", "fast")
    assert settings.path().is_symlink()
    assert (kept.read_text(), kept.stat().st_mode & 0o777) == (ARRANGED.replace("slow", "fast"), 0o640)


async def test_the_name_is_still_asked_after_another_setting_was_changed_and_a_long_one_is_refused():
    settings.change("sound", False)
    async with desk("join", code="KXTW") as screen:
        screen.app.paste("Wolfeschlegelsteinhausen")
        screen.press("enter")
        assert "at most 20 characters" in screen.text
        assert "Wolfeschlegelsteinhausen" in screen.text
    assert settings.lack_a_name()
    settings.change("name", "")
    assert not settings.lack_a_name()


async def test_plain_mode_asks_again_for_a_name_that_is_too_long():
    said = await piped(["settings", "name", "x" * 21, "x" * 20])
    assert ("at most 20 characters" in said, settings.load()[0].name) == (True, "x" * 20)


def test_a_long_name_in_the_file_is_not_cut_without_a_word():
    settings.path().write_text(f'name = "{"x" * 21}"')
    loaded, complaint = settings.load()
    assert (loaded, "over 20 characters" in complaint) == (Settings("x" * 20), True)


def test_a_name_whose_accents_are_stored_apart_is_not_too_long():
    name = "Ruë Vâtô-Goçlömö"
    settings.path().write_text(f'name = "{unicodedata.normalize("NFD", name)}"', encoding="utf-8")
    assert settings.load() == (Settings(name), None)
    assert settings.read_name(unicodedata.normalize("NFD", name)) == name
