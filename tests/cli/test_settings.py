import pytest

from cli import settings
from cli.settings import Settings


def test_settings_come_back_as_they_were_saved():
    chosen = Settings('Zoë "Z" \\ 李', "light", "ascii", False, False, "fast")
    settings.save(chosen)
    assert settings.load() == (chosen, None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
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
        ('sound = "no"', "true or false"),
        ("glyphs = 3", "quotes"),
    ],
)
def test_a_bad_line_is_reported_and_the_rest_still_count(line, mend):
    settings.path().write_text(f'{line}\nname = "Ann"')
    loaded, complaint = settings.load()
    assert loaded == Settings("Ann")
    assert mend in complaint


def test_a_damaged_file_is_reported_and_kept_when_new_settings_are_saved():
    settings.path().write_bytes(b"name = Ann")
    loaded, complaint = settings.load()
    assert loaded == Settings()
    assert str(settings.path()) in complaint
    settings.save(loaded)
    assert settings.path().with_suffix(".damaged").read_bytes() == b"name = Ann"
