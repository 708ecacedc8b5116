"""Asks for the login that a relay wants, over whatever is open."""

import asyncio

from cli.app.prompts import Ask, Typing
from cli.screen.app import App
from cli.screen.dialogs import TextDialog
from netplay.relays.relay import Relay


async def ask_for_a_login(app: App, relay: Relay) -> tuple[str, str] | None:
    """Implements `netplay.relays.logins.Ask`."""
    what = "refused that login" if relay.username else "wants a login"
    text = (
        f"The relay {relay.url} {what}. Your friend, or whoever runs it, can tell you one. Type its username."
    )
    if not (username := await _ask(app, "Relay username", text, relay.username or "")):
        return None
    text = (
        f"Type the password for {username} at {relay.url}. It is kept in this browser, and sent only there."
    )
    password = await _ask(app, "Relay password", text, kind="secret")
    return None if password is None else (username, password)


async def _ask(app: App, heading: str, text: str, suggestion: str = "", kind: Typing = "exact") -> str | None:
    app.open(question := _Question(app, heading, text, suggestion, kind))
    try:
        return await question.answer
    finally:
        app.withdraw(question)


class _Question(TextDialog):
    """Its answer is None if it is closed unanswered."""

    def __init__(self, app: App, heading: str, text: str, suggestion: str, kind: Typing) -> None:
        self.answer: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()
        super().__init__(app, Ask(heading, text, self._settle, suggestion, kind))

    def closed(self) -> None:
        # A match that begins closes it and opens it again at once.
        self.answer.get_loop().call_soon(self._give_up_unless_open)

    def _give_up_unless_open(self) -> None:
        if self not in self.app.screens:
            self._settle(None)

    def _settle(self, answer: str | None) -> None:
        if not self.answer.done():
            self.answer.set_result(answer)
