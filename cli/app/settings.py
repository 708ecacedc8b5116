"""What the player has chosen, kept in a file that they may also edit. Every menu lists `DECLARED`."""

import errno
import os
import re
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, NamedTuple, get_args

from netplay.links import page_address
from netplay.protocol.format.limits import ALERT_TOPIC, NAME_CHARACTERS
from netplay.storage.disk import disk
from netplay.storage.home import config_folder
from netplay.trouble import Kind, Trouble
from untrusted import toml
from untrusted.text import clean, did_you_mean, quoted

_POSITIONS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)
_STAYS_PRIVATE = "Until it is mended, no friend is remembered and your lasting key is not sent."


class Dial(NamedTuple):
    """A setting with a few values, each under the name that a menu gives it."""

    label: str
    about: str
    names: Mapping[Any, str] = {True: "on", False: "off"}


class Line(NamedTuple):
    """A setting that is typed."""

    label: str
    about: str
    question: str
    read: Callable[[str], str]
    """Raises Trouble."""
    suggest: Callable[[], str] = str
    """Gives what its field begins with while it is unset."""


def _read_topic(typed: str) -> str:
    if (topic := typed.strip()) and not re.fullmatch(ALERT_TOPIC, topic):
        raise Trouble(
            Kind.USAGE, "A topic is up to 64 letters, digits, - and _. Leave out the server's address."
        )
    return topic


def read_name(typed: str) -> str:
    if len(name := clean(typed, 2 * NAME_CHARACTERS)) > NAME_CHARACTERS:
        raise Trouble(Kind.USAGE, f"A name has at most {NAME_CHARACTERS} characters. Shorten it.")
    return name


@dataclass(frozen=True)
class Settings:
    name: Annotated[
        str,
        Line(
            "Name",
            "What your rival sees you as.",
            "Your rival sees it, and it goes in the log of each match. It may be left empty.",
            read_name,
        ),
    ] = ""
    theme: Annotated[
        str,
        Dial(
            "Theme",
            "Dark or light. Automatic follows the terminal or the browser, where it tells.",
            {"auto": "automatic", "dark": "dark", "light": "light"},
        ),
    ] = "auto"
    glyphs: Annotated[
        str,
        Dial(
            "Symbols",
            "If any symbol on the full screen is a box, choose basic or ASCII.",
            {"auto": "automatic", "unicode": "Unicode", "basic": "basic", "ascii": "ASCII"},
        ),
    ] = "auto"
    sound: Annotated[bool, Dial("Sound", "Dice, coins and blows, and a chime when your turn comes.")] = True
    animation: Annotated[bool, Dial("Animation", "When it is off, each step is shown at once.")] = True
    speed: Annotated[
        str,
        Dial(
            "Speed",
            "How fast a step is played out. You can always skip ahead.",
            {"slow": "slow", "normal": "normal", "fast": "fast"},
        ),
    ] = "normal"
    autoplay: Annotated[
        bool, Dial("Autoplay", "Empty turns and dice play themselves, and you may run on.")
    ] = True
    tips: Annotated[bool, Dial("Tips", "A welcome to each new game, and a word on each new thing in it.")] = (
        True
    )
    remember_friends: Annotated[
        bool,
        Dial(
            "Remember friends",
            "Keeps those you play online, and your record, so that next time you need no code.",
        ),
    ] = True
    page_url: Annotated[
        str,
        Line(
            "Page Address",
            "Where a copy of the web page is served. Every invitation is then a link and a QR code too.",
            "Type the address of your copy of the page, such as https://example.org/deepdraft.html, "
            "or nothing.",
            page_address,
        ),
    ] = ""
    ntfy_topic: Annotated[
        str,
        Line(
            "Phone Alerts",
            "Be told through the free ntfy app when a match over days waits for you.",
            "Subscribe to this topic in the ntfy app. Your rivals get the topic, and their game posts one "
            "line to it, with no name or move. Leave it empty for no alerts.",
            _read_topic,
            lambda: f"deepdraft-{secrets.token_hex(8)}",
        ),
    ] = ""


DECLARED: dict[str, Dial | Line] = {each.name: get_args(each.type)[1] for each in fields(Settings)}


def shown(settings: Settings, key: str) -> str:
    """The setting's value, as a menu gives it."""
    declared, value = DECLARED[key], getattr(settings, key)
    return declared.names[value] if isinstance(declared, Dial) else value or "none"


def path() -> Path:
    return config_folder() / "settings.toml"


def lack_a_name() -> bool:
    """Nobody has given a name, or left it empty on purpose. A damaged file may hold one."""
    try:
        return "name" not in toml.parse(_read())
    except (OSError, toml.BadToml):
        return False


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
    if "name" not in faults and len(clean(document.get("name", ""), 2 * NAME_CHARACTERS)) > NAME_CHARACTERS:
        faults["name"] = (
            f"{path()}: name is over {NAME_CHARACTERS} characters, so its end is left off. Shorten it."
        )
    if doubts := [fault for key, fault in faults.items() if _may_be_about_friends(key)]:
        return replace(settings, remember_friends=False), f"{doubts[0]} {_STAYS_PRIVATE}"
    return settings, next(iter(faults.values()), None)


def change(key: str, value: Any) -> None:
    """Saves one setting, and leaves the rest of the file as it now is, comments and all. Raises Trouble."""
    import tomlkit  # Only saving needs it, and it is slow to load.

    try:
        toml.parse(text := _read())
        document = tomlkit.parse(text)
        if not text:  # A new file lists every setting but the name.
            document.update({each: usual for each, usual in asdict(Settings()).items() if each != "name"})
        document[key] = value
        disk().make_folder(path().parent)
        disk().replace(path(), document.as_string().replace("\n", os.linesep).encode(errors="replace"))
    except (OSError, ValueError) as error:
        cause = f"{error.strerror}." if isinstance(error, OSError) else error
        raise Trouble(Kind.FILE, f"Cannot save {path()}: {cause}") from None


def fill_in_from(content: bytes) -> None:
    """Takes from another settings file each value that I have left as usual. Raises Trouble."""
    mine, usual = asdict(load()[0]), asdict(Settings())
    with suppress(toml.BadToml):
        for key, given in toml.parse(_as_toml(content)).items():
            with suppress(ValueError):
                if (value := _checked(key, given)) != usual[key] == mine[key]:
                    change(key, value)


def _read() -> str:
    if not disk().exists(path()):
        if disk().exists(misnamed := path().with_suffix(".toml.txt")):
            raise OSError(errno.ENOENT, f"It is named {misnamed.name}. Rename it, or remove it")
        return ""
    return _as_toml(disk().read(path(), toml.LARGEST_FILE + 1))


def _as_toml(content: bytes) -> str:
    """With each switch such as `False` or `off` spelt as TOML wants it."""
    text = toml.decode(content)
    keys = "|".join(key for key, usual in asdict(Settings()).items() if isinstance(usual, bool))
    line = rf"(?aim)^([ \t]*(?:{keys})[ \t]*=[ \t]*)({'|'.join(_POSITIONS)})\b"
    return re.sub(line, lambda found: found[1] + str(_POSITIONS[found[2].lower()]).lower(), text)


def _may_be_about_friends(key: str) -> bool:
    """Unless it is plainly another setting, however misspelt."""
    return get_close_matches(key.lower()[:40], asdict(Settings()), 1, 0.75) in ([], ["remember_friends"])


def _checked(key: str, value: Any) -> Any:
    usual = asdict(Settings())
    if key not in usual:
        raise ValueError(f"{quoted(key)} is not a setting. {did_you_mean(key, usual)}")
    if isinstance(usual[key], bool) and isinstance(value, str):
        value = _POSITIONS.get(value.strip().lower())
    if type(value) is not type(usual[key]):
        raise ValueError(
            f"{key} must be {'text in quotes' if isinstance(usual[key], str) else 'true or false'}."
        )
    if key == "name":
        return clean(value, NAME_CHARACTERS)
    if isinstance(declared := DECLARED[key], Line):
        try:
            return declared.read(value)
        except Trouble as trouble:
            raise ValueError(f"{key}: {trouble.message}") from None
    word = value.strip().lower() if isinstance(value, str) else value
    if word not in declared.names:
        raise ValueError(f"{key} cannot be {quoted(value)}. {did_you_mean(word, declared.names)}")
    return word
