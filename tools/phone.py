"""The page on a phone, driven by touch alone. For tests and pictures.

with Chromium(playwright, profile, **handset(360, 640)) as browser:
    phone = Phone(browser.open(address))
    phone.tap("Labyrinth", "Easy")
"""

import re
import time
from collections.abc import Callable
from typing import Any

from playwright.sync_api import Locator

from tools.browser import PATIENCE_MS, Tab

_USABLE = "#outline > :not([inert])"


def handset(width: int, height: int, density: float = 2) -> dict[str, Any]:
    """Options for `Chromium`."""
    size = {"width": width, "height": height}
    return {"viewport": size, "device_scale_factor": density, "has_touch": True, "is_mobile": True}


class Phone:
    def __init__(self, tab: Tab) -> None:
        self.tab, self.page = tab, tab.page

    def find(self, selector: str) -> Locator:
        """Among the pages that can be used."""
        return self.page.locator(f"{_USABLE} {selector}")

    def button(self, label: str) -> Locator:
        """The topmost whose label begins so."""
        return self.find("button").filter(has_text=re.compile(f"^{re.escape(label)}")).last

    @property
    def text(self) -> str:
        return "\n".join(self.page.locator(_USABLE).all_inner_texts())

    def wait_for(self, words: str) -> None:
        self.page.locator(_USABLE).filter(has_text=words).first.wait_for(state="attached")
        self.tab.wait_for()

    def tap(self, *targets: str | Locator) -> None:
        """Each in turn, once it is there, waiting for the game's answer to each."""
        for target in targets:
            button = self.button(target) if isinstance(target, str) else target
            with self.tab.pressing(button.evaluate(_CENTRE_ONCE_IN_VIEW)):
                button.tap()

    def tap_the_board(self, words: str) -> None:
        x, y = self.tab.point_at(words)
        self.page.locator("#table").tap(position={"x": x, "y": y})
        self.tab.wait_for()

    def type(self, text: str) -> None:
        """As an on-screen keyboard does: into the field that has the focus, with no key events."""
        self.find("input:focus").wait_for()
        self.page.keyboard.insert_text(text)
        self.tab.wait_for()

    def turn(self, width: int, height: int) -> None:
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        self.tab.wait_for()

    def play_until(
        self, is_over: Callable[[], object], each_turn: Callable[[], object] = lambda: None
    ) -> None:
        """Accepts every welcome and tip, and plays the suggested choice with two taps."""
        deadline = time.monotonic() + 3 * PATIENCE_MS / 1000
        while not is_over():
            if time.monotonic() > deadline:
                raise AssertionError(f"Play did not come to an end:\n{self.text}")
            each_turn()
            if spot := self.page.evaluate(_NEXT_TAP):
                with self.tab.pressing(spot, may_be_double=True):
                    self.page.touchscreen.tap(*spot)
            self.page.wait_for_timeout(20)


_CENTRE_ONCE_IN_VIEW = """target => {
    target.scrollIntoView({block: 'nearest'});
    const box = target.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""
_NEXT_TAP = """() => {
    const target = ['.dialog:not([inert]) .main', '.aside .main', '.choice:enabled[aria-pressed=true]',
        '.foot [data-name=enter]:not([aria-disabled])']
        .map(selector => document.querySelector(`#outline ${selector}`)).find(Boolean);
    target?.scrollIntoView({block: 'nearest'});
    const box = target?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""
