"""How the screens look and sound, from the settings, the command line and what the device can do."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from cli.app import settings
from cli.app.seen import Seen
from cli.options import Options
from cli.screen.device import Device
from cli.screen.draw import glyphs
from cli.screen.draw.glyphs import Repertoire
from cli.screen.draw.palette import Look
from cli.screen.draw.theme import Theme
from cli.sound import Cue
from netplay.trouble import Trouble

_PACES = {"slow": 1.6, "normal": 1.0, "fast": 0.5}


class Preferences:
    def __init__(self, options: Options, device: Device) -> None:
        self._options, self._device = options, device
        self.themes = {is_dark: Theme(is_dark, device.display.depth) for is_dark in (True, False)}
        """By whether they are dark."""
        self.settings, self._complaint = settings.load()
        self.has_asked_name = False
        self.seen = Seen()

    def take_complaint(self) -> str | None:
        """What is wrong with the settings file. It is said only once."""
        complaint, self._complaint = self._complaint, None
        return complaint

    def change(self, what: str, value: Any) -> None:
        """If it cannot be saved, this raises Trouble, and the change lasts for this run."""
        self.settings = replace(self.settings, **{what: value})
        try:
            settings.change(what, value)
        except Trouble as trouble:
            raise Trouble(trouble.kind, f"{trouble.message} The change lasts until you quit.") from None

    @property
    def theme(self) -> Theme:
        wish = self.settings.theme
        return self.themes[self._device.display.is_dark if wish == "auto" else wish == "dark"]

    def adopt(self, looks: Mapping[str, Look]) -> None:
        for theme in self.themes.values():
            theme.adopt(looks)

    @property
    def repertoire(self) -> Repertoire:
        display, wish = self._device.display, self.settings.glyphs
        if self._options.ascii or not display.encodes_symbols:
            return Repertoire.ASCII
        return display.repertoire if wish == "auto" else Repertoire(wish)

    def writable(self, text: str) -> str:
        return glyphs.to_ascii(text) if self.repertoire is Repertoire.ASCII else text

    @property
    def pace(self) -> float:
        """How long a second of animation takes; 0 when there is none."""
        is_still = self._options.no_animation or self._device.display.reduces_motion
        return _PACES[self.settings.speed] if self.settings.animation and not is_still else 0

    def sound(self, cue: Cue) -> None:
        if self.settings.sound and not self._options.no_sound:
            self._device.play(cue)
