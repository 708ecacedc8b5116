"""Boxes over whatever is open: a notice, a question, a line to type."""

import asyncio
from collections.abc import Callable
from functools import partial

from cli.app.prompts import Act, Ask, Message, Next, Question, Typing
from cli.markup.html import Content, Html, el, joined
from cli.web.app import App
from cli.web.layers.pane import Pane
from netplay.relays.relay import Relay
from netplay.trouble import Trouble


class Dialog(Pane):
    is_dialog = True

    def box(self, heading: str, *contents: Content, foot: Content = None, tone: str = "") -> Html:
        close = self.button("Close", self.close, "quiet icon", art="close")
        top = el("div", "top", el("h2", tone, heading, id=f"{self.id}h"), close)
        body = el("div", "body", *contents, tabindex=0, id=f"{self.id}b")
        return joined(top, body, el("div", "buttons", foot) if foot else None)

    def answer(self, label: str, act: Act = lambda: None, *, is_main: bool = False, name: str = "") -> Html:
        """A button that closes the dialog, unless its act raises."""
        act, kind = partial(self._close_after, act), "main" if is_main else ""
        return self.button(label, act, kind, name=name, data_main=is_main)

    def _close_after(self, act: Act) -> None:
        self.app.show(act())
        self.app.withdraw(self)


def paragraphs(text: str) -> list[Html]:
    return [el("p", "", line) for line in text.splitlines() if line]


class Panel(Dialog):
    """Shows whatever is drawn for it."""

    def __init__(self, app: App, heading: str, contents: Callable[[], Content]) -> None:
        super().__init__(app)
        self._heading, self._contents = heading, contents

    def draw(self) -> Html:
        return self.box(self._heading, self._contents(), foot=self.answer("Done", is_main=True))


class Notice(Dialog):
    def __init__(self, app: App, message: Message) -> None:
        super().__init__(app)
        self._message = message

    def draw(self) -> Html:
        message = self._message
        foot = self.options(message.options), self.answer("OK", is_main=True)
        return self.box(message.heading, paragraphs(message.text), foot=foot, tone=message.tone)


class Choice(Dialog):
    def __init__(self, app: App, question: Question) -> None:
        super().__init__(app)
        self._question = question

    def draw(self) -> Html:
        """Answers that read alike, as two matches with one rival may, still need names of their own."""
        question, answers = self._question, []
        for n, each in enumerate(question.answers):
            is_taken = each.label in ("Close", *self._controls)
            name = f"{each.label} {n}" if is_taken else each.label
            answers.append(self.answer(each.label, each.act, is_main=not n, name=name))
        if len(answers) > 2:
            return self.box(question.heading, paragraphs(question.text), el("div", "answers", answers))
        return self.box(question.heading, paragraphs(question.text), foot=answers)


def text_field(kind: Typing, label: str, value: str, limit: int, key: str) -> Html:
    """Its value is only the first: the page leaves alone what has been typed since, until `key` changes."""
    is_prose = kind == "words"
    return el(
        "input",
        type="password" if kind == "secret" else "text",
        id=key,
        value=value,
        maxlength=limit,
        dir="auto",
        aria_label=label,
        inputmode="numeric" if kind == "number" else None,
        autocapitalize="sentences" if is_prose else "words" if kind == "name" else "off",
        autocorrect="on" if is_prose else "off",
        spellcheck=str(is_prose).lower(),
        autocomplete="off",
        data_main=True,
    )


class Field(Dialog):
    def __init__(self, app: App, ask: Ask) -> None:
        super().__init__(app)
        self.ask, self._refusal = ask, ""
        self.holds_a_line = not ask.is_an_invitation

    def draw(self) -> Html:
        ask = self.ask
        field = text_field(ask.kind, ask.heading, ask.suggestion, ask.limit, f"{self.id}f")
        form = el(
            "form", "line", field, el("button", "button main", "Done"), **self.control("done", self._submit)
        )
        return self.box(
            ask.heading, el("p", "", ask.text), form, el("p", "danger", self._refusal, role="alert")
        )

    def _submit(self, typed: str) -> Next:
        self._refusal = ""
        try:
            shown = self.ask.accept(typed if self.ask.kind == "secret" else typed.strip())
        except Trouble as trouble:
            self._refusal = self.app.explain(trouble).text
            return None
        with self.app.reporting_trouble():
            self.app.show(shown)
        if not self.ask.is_an_invitation:
            self.app.withdraw(self)
        return None


async def ask_for_a_login(app: App, relay: Relay) -> tuple[str, str] | None:
    """Implements `netplay.relays.logins.Ask`."""
    what = "refused that login" if relay.username else "wants a login"
    text = (
        f"The relay {relay.url} {what}. Your friend, or whoever runs it, can tell you one. Type its username."
    )
    if not (
        username := await _Awaited(app, "Relay username", text, relay.username or "", "exact").answered()
    ):
        return None
    text = (
        f"Type the password for {username} at {relay.url}. It is kept in this browser, and sent only there."
    )
    password = await _Awaited(app, "Relay password", text, "", "secret").answered()
    return None if password is None else (username, password)


class _Awaited(Field):
    def __init__(self, app: App, heading: str, text: str, suggestion: str, kind: Typing) -> None:
        self._answer: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()
        super().__init__(app, Ask(heading, text, self._settle, suggestion, kind))

    async def answered(self) -> str | None:
        """None if it is closed unanswered."""
        self.app.open(self)
        try:
            return await self._answer
        finally:
            self.app.withdraw(self)

    def closed(self) -> None:
        self._settle(None)

    def _settle(self, answer: str | None) -> None:
        if not self._answer.done():
            self._answer.set_result(answer)
