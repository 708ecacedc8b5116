"""What the player has chosen, kept in a file that they may also edit."""

import errno
import re
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from engine import toml
from engine.text import clean
from netplay.links import page_address
from netplay.protocol.format.limits import NAME_CHARACTERS
from netplay.storage.disk import disk
from netplay.storage.home import config_folder
from netplay.trouble import Kind, Trouble

CHOICES = {
    "theme": ("auto", "dark", "light"),
    "glyphs": ("auto", "unicode", "basic", "ascii"),
    "speed": ("slow", "normal", "fast"),
}
_POSITIONS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)
_STAYS_PRIVATE = "Until it is mended, no friend is remembered and your lasting key is not sent."


@dataclass(frozen=True)
class Settings:
    name: str = ""
    theme: str = "auto"
    glyphs: str = "auto"
    sound: bool = True
    animation: bool = True
    speed: str = "normal"
    autoplay: bool = True
    tips: bool = True
    page_url: str = ""
    """Where a copy of the page is served, for the links in invitations."""
    remember_friends: bool = True


def path() -> Path:
    return config_folder() / "settings.toml"


def exist() -> bool:
    """Saved settings mean that a name has been given, or left empty on purpose."""
    return disk().exists(path())


def load() -> tuple[Settings, str | None]:
    """Whatever can be read, and a complaint about the rest. A wish for privacy may be in that rest."""
    try:
        document = toml.parse(_read())
    except (OSError, toml.BadToml) as error:
        cause = f"{error.strerror}." if isinstance(error, OSError) else error
        complaint = f"{path()}: {cause} The usual settings are used for now. {_STAYS_PRIVATE}"
        return Settings(remember_friends=False), complaint
    settings, faults = Settings(), {}
    for key, value in document.items():
        try:
            settings = replace(settings, **{key: _checked(key, value)})
        except ValueError as fault:
            faults[key] = f"{path()}: {fault} That line is skipped for now."
    if doubts := [fault for key, fault in faults.items() if _may_be_about_friends(key)]:
        return replace(settings, remember_friends=False), f"{doubts[0]} {_STAYS_PRIVATE}"
    return settings, next(iter(faults.values()), None)


def change(key: str, value: Any) -> None:
    """Saves one setting, and leaves the others as the file now has them. Raises Trouble."""
    save(replace(load()[0], **{key: value}))


def save(settings: Settings) -> None:
    """Rewrites only the values that differ from the file's. Raises Trouble, and then changes nothing."""
    try:
        data, before = _read(), asdict(load()[0])
        toml.parse(data)
        changes = {key: value for key, value in asdict(settings).items() if value != before[key] or not data}
        disk().make_folder(path().parent)
        disk().replace(path(), _edited(data, changes))
    except (OSError, ValueError) as error:
        cause = f"{error.strerror}." if isinstance(error, OSError) else error
        raise Trouble(Kind.FILE, f"Cannot save {path()}: {cause}") from None


def _read() -> bytes:
    """The file, with each switch such as `False` or `off` spelt as TOML wants it."""
    if not disk().exists(path()):
        if disk().exists(misnamed := path().with_suffix(".toml.txt")):
            raise OSError(errno.ENOENT, f"It is named {misnamed.name}. Rename it, or remove it")
        return b""
    data = disk().read(path(), toml.LARGEST_FILE + 1)
    with suppress(UnicodeError):  # The parser names the line.
        codec = toml.encoding(data)
        data = _with_switches_respelt(data.decode(codec)).encode(codec)
    return data


def _with_switches_respelt(text: str) -> str:
    keys = "|".join(key for key, usual in asdict(Settings()).items() if isinstance(usual, bool))
    line = rf"(?ai)(?<![^\r\n\ufeff])([ \t]*(?:{keys})[ \t]*=[ \t]*)({'|'.join(_POSITIONS)})\b"
    return re.sub(line, lambda found: found[1] + str(_POSITIONS[found[2].lower()]).lower(), text)


def _may_be_about_friends(key: str) -> bool:
    """Unless it is plainly another setting, however misspelt."""
    from difflib import get_close_matches

    return get_close_matches(key.lower()[:40], asdict(Settings()), 1, 0.75) in ([], ["remember_friends"])


def _edited(data: bytes, changes: dict[str, Any]) -> bytes:
    """The file with new values, and with its comments, order, spacing, line endings and encoding."""
    import tomlkit  # Only saving needs it, and it is slow to load.

    codec = toml.encoding(data)
    whole = data.decode(codec)
    text = whole.removeprefix("\ufeff").rstrip("\x1a")
    start, _, end = whole.partition(text) if text else (whole.rstrip("\x1a"), "", "")
    endings = set(re.findall(r"\r\n?|\n", text))
    # tomlkit keeps the endings that it finds, but adds only \n, and cannot read a lone \r.
    newline = endings.pop() if len(endings) == 1 else "\n"
    document = tomlkit.parse(re.sub(r"\r(?!\n)", "\n", text.replace(newline, "\n")))
    document.update(changes)
    return (start + document.as_string().replace("\n", newline) + end).encode(codec, "replace")


def _checked(key: str, value: Any) -> Any:
    usual = asdict(Settings())
    if key not in usual:
        raise ValueError(f'"{clean(key, 40)}" is not a setting. {toml.did_you_mean(key, usual)}')
    if isinstance(usual[key], bool) and isinstance(value, str):
        value = _POSITIONS.get(value.strip().lower())
    if type(value) is not type(usual[key]):
        raise ValueError(
            f"{key} must be {'text in quotes' if isinstance(usual[key], str) else 'true or false'}."
        )
    if key == "page_url":
        try:
            return page_address(value)
        except Trouble as trouble:
            raise ValueError(f"page_url: {trouble.message}") from None
    if key not in CHOICES:
        return clean(value, NAME_CHARACTERS) if key == "name" else value
    if (word := value.strip().lower()) not in CHOICES[key]:
        raise ValueError(f'{key} cannot be "{clean(value, 40)}". {toml.did_you_mean(word, CHOICES[key])}')
    return word
