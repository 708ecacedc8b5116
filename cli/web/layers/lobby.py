"""Before the match: the host's code and QR code, the joiner's progress, and how each relay is doing."""

from collections.abc import Sequence
from functools import lru_cache, partial

from cli.app import command_text, page_links
from cli.app.joining import is_over_days
from cli.app.setup import terms_of
from cli.app.table.actions import Sharing, ticket
from cli.markup.board import meeple
from cli.markup.html import Content, Html, classes, el, joined, picture
from cli.qr import modules_of
from cli.requests import HostRequest, JoinRequest, WatchRequest
from cli.web.app import App
from cli.web.layers.dialogs import Dialog
from cli.web.layers.runner import Runner, TableLayer
from cli.words import TITLES, days, lobby
from netplay.events import CodeShown, Stage, TableEvent, Warned
from netplay.links import Link

_MARGIN = 4


@lru_cache(maxsize=2)
def qr_picture(link: str) -> Html | None:
    if not (modules := modules_of(link)):
        return None
    path = "".join(
        f"M{x},{y}h1v1h-1z" for y, row in enumerate(modules) for x, is_dark in enumerate(row) if is_dark
    )
    side = len(modules) + 2 * _MARGIN
    box = f"-{_MARGIN} -{_MARGIN} {side} {side}"
    return el("svg", "qr", el("path", d=path), viewBox=box, role="img", aria_label="The link as a QR code")


def _in_a_terminal(command: str) -> Html:
    return el("details", "", el("summary", "", "From a terminal"), el("code", "", command))


def bookmark_of(request: object) -> Sequence[str]:
    if isinstance(request, WatchRequest):
        return "link", Link(ticket=request.ticket, relays=request.invited_to).url("file:///")
    if isinstance(request, JoinRequest) and request.code:
        return "link", Link(request.code, relays=request.invited_to).url("file:///")
    return ()


class Lobby(TableLayer):
    def __init__(self, runner: Runner) -> None:
        super().__init__(runner)
        self._request, self._warning, self._copied = runner.opened.request, "", ""

    def receive(self, event: TableEvent) -> None:
        if isinstance(event, Warned):
            self._warning = event.message
        code, invited = None if self.state.days else self.state.code, self.state.invited
        self.title = f"Room {code.code}" if code else f"Waiting for {invited.name}" if invited else ""

    @property
    def kept_as(self) -> str:
        """An invitation over days is in My games."""
        code, invited = None if self.state.days else self.state.code, self.state.invited
        return f"room {code.code}" if code else f"your room for {invited.name}" if invited else ""

    @property
    def bookmark(self) -> Sequence[str]:
        if self.state.days:
            return "match", str(self.runner.opened.log)
        if isinstance(self._request, HostRequest) and self._request.after:
            return ()  # My games has the series.
        if isinstance(self._request, HostRequest) and self.state.code:
            return "room", self._request.game, self.state.code.code
        if isinstance(self._request, HostRequest) and self.state.invited:
            return "friend", self._request.game, self.state.invited.name
        return bookmark_of(self._request)

    def draw(self) -> Html:
        request, body = self._request, list[Content]()
        is_a_code = not is_over_days(request) and isinstance(request, JoinRequest) and bool(request.code)
        if self.state.code and self.state.days:
            heading = f"A match over days, {days.pace(self.state.days)}"
            body += [self._room(self.state.code), el("p", "muted", days.FORESEEING)]
        elif isinstance(request, HostRequest):
            heading = f"Hosting {TITLES[request.game]}"
            body += [self._invitation(), el("p", "muted", " · ".join(terms_of(request)))]
        elif isinstance(request, JoinRequest):
            heading, stages = "Joining", lobby.stages(self.state.stage, with_a_code=is_a_code)
            steps = (el("li", classes(done=ahead < 0, here=not ahead), words) for words, ahead in stages)
            body += [
                _letters(request.code.upper()) if is_a_code else _waiting(),
                el("ol", "stages", steps),
            ]
        else:
            heading = "Watching" if isinstance(request, WatchRequest) else "Taking your seat"
            body += [
                _waiting(),
                el("p", "summary", lobby.TOO_EARLY_TO_WATCH) if self.state.stage is Stage.EARLY else None,
            ]
        relays = (
            el(
                "li",
                relay.health.value,
                el("b", "", relay.name),
                f" {relay.fault or lobby.HEALTH[relay.health]}",
            )
            for relay in (self.state.link.relays if self.state.link else ())
        )
        body += [
            el("p", "warning", self._warning, role="status"),
            el("ul", "relays", relays, aria_live="polite"),
        ]
        leave = self.button(
            "Done" if self.state.days else "Close the room" if isinstance(request, HostRequest) else "Leave",
            self.close,
            "quiet",
        )
        if isinstance(shared := ticket(self.state), Sharing):
            leave = joined(
                self.button("Ticket to watch", lambda: self.app.open(Shared(self.app, shared)), "quiet"),
                leave,
            )
        return self.sheet(heading, body, leave, kind="centred lobby")

    def _invitation(self) -> Html:
        if shown := self.state.code:
            return self._room(shown)
        if invited := self.state.invited:
            words = el("p", "summary", "Waiting for ", el("bdi", "", invited.name), "…")
            command = _in_a_terminal(command_text.join_friend_command(invited))
            return joined(_waiting(), words, el("p", "", lobby.SHOWN_AS_WAITING), command)
        return joined(_waiting(), el("p", "summary", "Opening a room…"))

    def _room(self, shown: CodeShown) -> Html:
        if shown.friend:
            return joined(_waiting(), el("p", "summary", days.how_to_invite(shown.friend)))
        link = page_links.join_link(shown)
        how = "Or they scan this, or open the link." if link else "They open this same page, and type it in."
        labels = (
            ("Pass on the invitation", "Shared or copied")
            if shown.days
            else ("Copy the invitation", "Copied")
        )
        label = labels[self._copied == shown.code]
        copy = el(
            "button", "button main", label, data_main=True, **self.control("copy", partial(self._copy, shown))
        )
        call = el("p", "summary", lobby.TELL_THE_CODE)
        first = el("div", "", call, _letters(shown.code), copy)
        if shown.days:
            how = how if link else "They open this same page, and paste it into Join with a Code."
            text = None if link else el("code", "", shown.code)
            first = el("div", "", el("p", "summary", days.how_to_invite(None)), text, copy)
        second = el("div", "", el("p", "", how), link and (qr_picture(link), el("code", "", link)))
        return joined(
            el("div", classes("invitation", linked=link), first, second),
            _in_a_terminal(command_text.join_command(shown)),
        )

    def _copy(self, shown: CodeShown) -> None:
        (self.app.machine.share if shown.days else self.app.machine.copy)(command_text.invitation(shown))
        self._copied = shown.code


def _letters(code: str) -> Html:
    letters = (el("b", "", letter) for letter in code)
    return el("p", "code", letters, role="img", aria_label=f"The code is {' '.join(code)}")


def _waiting() -> Html:
    return el("div", "waiting", meeple(0), picture("gate", "emblem"), meeple(1, staying=True))


class Shared(Dialog):
    """A ticket or an invitation, to pass on."""

    def __init__(self, app: App, shared: Sharing) -> None:
        super().__init__(app)
        self._shared = shared
        self._copy()

    def _copy(self) -> None:
        self.app.machine.copy(self._shared.link or self._shared.command)

    def draw(self) -> Html:
        shared = self._shared
        means = (
            "this link"
            if shared.link
            else "this, pasted into the page under Play with a Friend or typed in a terminal"
        )
        return self.box(
            shared.heading,
            el("p", "", f"{shared.purpose} with {means}. {shared.limit}"),
            shared.link and qr_picture(shared.link),
            el("code", "", shared.link or shared.command),
            _in_a_terminal(shared.command) if shared.link else None,
            foot=(self.button("Copy", self._copy), self.answer("Done", is_main=True)),
        )
