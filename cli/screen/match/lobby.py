"""Before the match: the host's code, the joiner's progress, and how each relay is doing."""

from collections.abc import Sequence
from functools import cached_property

from cli.app import command_text, launch, page_links
from cli.app.joining import is_over_days
from cli.app.prompts import Document
from cli.app.setup import terms_of
from cli.app.table.actions import Sharing, ticket
from cli.requests import HostRequest, JoinRequest, ResumeRequest, WatchRequest
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span, fit, width, wrap
from cli.screen.legend import KeyHelp
from cli.screen.match.runner import TableRunner, TableScreen
from cli.screen.match.sharing import show_sharing
from cli.screen.scenery import (
    GATE_HEIGHT,
    GLOW,
    PLAYER_HEIGHT,
    draw_cave,
    draw_gate,
    draw_player,
)
from cli.screen.widgets.letters import draw_big
from cli.screen.widgets.qr import draw_with_link
from cli.words import TITLES, days, lobby
from netplay.events import CodeShown, FriendInvited, Health, RelayState, Stage, TableEvent, Warned

_HEALTH = {
    Health.CONNECTING: (glyphs.ELLIPSIS, "muted"),
    Health.UP: (glyphs.YES, "good"),
    Health.RETRYING: (glyphs.NO, "warning"),
    Health.RETIRED: (glyphs.NO, "danger"),
}
_ROWS_BESIDE_THE_GATE = 29
_CALL_TO_SCAN = (
    "Your friend scans the square or opens the link, with nothing to install. Or tell them this code."
)
_CALL_TO_OPEN = "Your friend opens the link, with nothing to install. Or tell them this code."
_TO_DOWNLOAD = " downloads the web page. Until then there is no link for a phone."
_TO_WRITE = " writes the game as one file, if they have nothing installed"
_ERRANDS: dict[type, tuple[str, str]] = {
    JoinRequest: ("Joining", "Your friend's room"),
    ResumeRequest: ("Resuming", "Going back to your match"),
    WatchRequest: ("Watching", "Looking for the match"),
}


class Lobby(TableScreen):
    def __init__(self, runner: TableRunner) -> None:
        super().__init__(runner)
        self._request = runner.request
        self._friend = (
            runner.request.friend if isinstance(runner.request, HostRequest | JoinRequest) else None
        )
        self._warning = ""
        self._is_copied = self._awaits_a_download = False
        self.join_link: str | None = None

    def receive(self, event: TableEvent) -> None:
        match event:
            case CodeShown():
                self._friend = event.friend
                self._is_copied = False
                self.uncovered()
            case FriendInvited():
                self._friend = event.name
            case Warned():
                self._warning = event.message

    def uncovered(self) -> None:
        if (shown := self.state.code) and not shown.friend:
            self.join_link = page_links.join_link(shown)
            self._awaits_a_download = page_links.awaits_a_download(shown)

    @property
    def _offers_the_page(self) -> bool:
        is_unlinked = self.state.code is not None and not (self.join_link or self.state.code.friend)
        return self._awaits_a_download or is_unlinked

    @property
    def _is_over_days(self) -> bool:
        return bool(self.state.days) or is_over_days(self._request)

    @cached_property
    def _terms(self) -> str:
        if not isinstance(self._request, HostRequest):
            return ""
        is_nameless = launch.is_nameless(self._request, self.app.options) and not (
            self.app.has_asked_name or self._friend
        )
        return f" {glyphs.DOT} ".join(['as "Host": see --name'] * is_nameless + terms_of(self._request))

    def press(self, key: str) -> None:
        if key == "c" and self.state.code:
            self.app.device.copy(command_text.invitation(self.state.code))
            self._is_copied = True
        elif key == "i" and self.state.code:
            self.app.show(Document("The invitation", command_text.invitation(self.state.code).splitlines()))
        elif key == "w" and isinstance(shared := ticket(self.state), Sharing):
            show_sharing(self.app, shared)
        elif key == "p" and self._offers_the_page:
            from cli.app.menus import web_page

            self.app.show(web_page.offer(self.app, self.state.code))
        else:
            super().press(key)

    def keys(self) -> Sequence[KeyHelp]:
        keys = [KeyHelp("c", "copy the invitation"), KeyHelp("i", "read it")] if self.state.code else []
        keys += [KeyHelp("w", "ticket to watch")] if isinstance(ticket(self.state), Sharing) else []
        return [*keys, KeyHelp("p", "web page")] if self._offers_the_page else keys

    @property
    def title(self) -> str:
        if self._friend is not None:
            return f"Waiting for {self._friend}"
        return f"Room {self.state.code.code}" if self.state.code and not self._is_over_days else ""

    def draw(self, window: Region) -> None:
        if not isinstance(self._request, (HostRequest, *_ERRANDS)):
            return
        draw_cave(window)
        errand, heading = self._words()
        end = self.draw_header(window.row(0), errand)
        terms = window.part(end + 2, 0, window.width - end - 3)
        if width(self._terms) > terms.width and not self.join_link:
            terms = window.inset(1).row(1)
        terms.line(0, self._terms, "muted", "right")
        self.draw_footer(window.row(-1), "leave")
        scale = 3 if window.height >= 36 and window.width >= 100 else 2
        if self.join_link and self.state.code:
            self._draw_with_link(window.inset(1, 1), self.join_link, self.state.code)
            return
        top = self._draw_gate(window) or max(1, (window.height - 6 - 6 * scale) // 2)
        body = window.part(2, top, window.width - 4)
        body = body.row(0, body.height - 1).centred(96, body.height)
        below = body.paragraph(0, heading, "muted", "centre")
        below += self._draw_code(body.part(0, below), scale)
        below += self._draw_next_step(body.part(0, below))
        self._draw_relays(body.part(0, body.paragraph(below, self._warning, "warning", "centre") + 1))

    def _draw_with_link(self, body: Region, link: str, shown: CodeShown) -> None:
        column, lacks_the_link = draw_with_link(body, link, is_dark=self.app.theme.dark)
        usual = _CALL_TO_OPEN if column is body else _CALL_TO_SCAN
        usual = days.how_to_invite(None) if shown.days else usual
        call = [(self._warning, "warning")] if self._warning else usual
        column = column.part(0, max(0, column.height - 19) // 2)
        below = column.paragraph(0, call, "muted", "centre") + (column.height >= 20)
        below += self._draw_code(column.part(0, below), 2)
        if lacks_the_link:
            below = column.paragraph(below + 1, link, "key", "centre")
        below += self._draw_invitation(column.part(0, below), shown)
        self._draw_relays(column.part(0, below + 1))

    def _draw_gate(self, window: Region) -> int:
        """Above the code, in a tall window. Gives back the row under it, or 0."""
        spare = window.height - _ROWS_BESIDE_THE_GATE
        scale = min(2, spare // GATE_HEIGHT)
        if scale < 1 or not isinstance(self._request, HostRequest | JoinRequest):
            return 0
        top = 2 + (spare - GATE_HEIGHT * scale) // 2
        seat = "0" if isinstance(self._request, HostRequest) else "1"
        draw_gate(window.row(top, GATE_HEIGHT * scale), scale, seat)
        return top + GATE_HEIGHT * scale + 1

    def _words(self) -> tuple[str, str]:
        if self.state.code and self.state.days:
            return "A match over days", f"{days.how_to_invite(self._friend)} {days.FORESEEING}"
        if self.state.stage is Stage.EARLY:
            return "Watching", lobby.TOO_EARLY_TO_WATCH
        if not isinstance(self._request, HostRequest):
            return _ERRANDS[type(self._request)]
        errand = f"Hosting {glyphs.DOT} {TITLES[self._request.game]}"
        if self.state.invited:
            return errand, "This room for one friend needs no code."
        return errand, lobby.TELL_THE_CODE if self.state.code else f"Opening a room{glyphs.ELLIPSIS}"

    def _draw_code(self, region: Region, scale: int) -> int:
        if self._is_over_days and self._friend is None:
            return 0
        if isinstance(self._request, ResumeRequest | WatchRequest) and self._friend is None:
            draw_gate(region.row(1, GATE_HEIGHT), 1)
            return 1 + GATE_HEIGHT
        if self._friend is not None:
            draw_player(
                region.row(1, PLAYER_HEIGHT), int(not isinstance(self._request, JoinRequest)), self._friend
            )
            return 1 + PLAYER_HEIGHT
        typed = self._request.code if isinstance(self._request, JoinRequest) else ""
        code = self.state.code.code if self.state.code else "".join(typed.split()).upper()
        count = max(4, min(8, len(code)))
        scale = next((s for s in range(scale, 1, -1) if count * (5 * s + 7) <= region.width + 1), 1)
        pitch, card_height = 5 * scale + (7 if scale > 1 else 4), (5 * scale + 1) // 2 + 2
        across = count if count * pitch <= region.width + 1 else 4
        rows, gap = -(-count // across) * card_height, int(scale > 1)
        cards = region.row(0, rows).centred(across * pitch - gap, rows)
        for n, letter in enumerate(code.ljust(count)[:count]):
            card = cards.part(n % across * pitch, n // across * card_height, pitch - gap, card_height)
            draw_big(card.fill("panel").box("gold" if code else "line"), letter, GLOW, scale)
        return rows

    def _draw_next_step(self, region: Region) -> int:
        if self.state.code and not self.state.code.friend:
            return self._draw_invitation(region, self.state.code)
        if self.state.invited:
            return _draw_way_in(region, self.state.invited)
        if not isinstance(self._request, JoinRequest):
            return 0
        stages = self._stages()
        for n, stage in enumerate(stages):
            region.part(region.width // 2 - 18, n + 1).line(0, [stage])
        return len(stages) + 1

    def _stages(self) -> list[Span]:
        lines = []
        for words, ahead in lobby.stages(
            self.state.stage, with_a_code=self._friend is None and not self._is_over_days
        ):
            sign, ink = (glyphs.YES, "good") if ahead < 0 else (glyphs.DOT, "faint")
            sign, ink = (sign, ink) if ahead else (glyphs.POINT_RIGHT, "title")
            lines.append((f"{sign} {words}", ink))
        return lines

    def _draw_invitation(self, region: Region, shown: CodeShown) -> int:
        command = [(command_text.join_command(shown), "strong")]
        if self.join_link:
            region.line(1, "In a terminal they type", "muted", "centre")
            below = region.paragraph(2, command, align="centre")
        else:
            below = region.paragraph(1, [("They type  ", "muted"), *command], align="centre")
        copied = [
            (f"{glyphs.YES} Copied, if this window allows it. ", "good"),
            ("i", "key"),
            (" shows the text.", ""),
        ]
        offer = [("c", "key"), (" copies an invitation to send them", "")]
        region.line(below, copied if self._is_copied else offer, align="centre").on_click(
            lambda: self.press("c")
        )
        return below + 1 + self._draw_page_offer(region.part(0, below + 1))

    def _draw_page_offer(self, region: Region) -> int:
        if not self._offers_the_page:
            return 0
        words = _TO_DOWNLOAD if self._awaits_a_download else _TO_WRITE
        rows = region.paragraph(0, [("p", "key"), (words, "")], align="centre")
        region.row(0, rows).on_click(lambda: self.press("p"))
        return rows

    def _draw_relays(self, region: Region) -> None:
        relays = self.state.link.relays if self.state.link else ()
        name_room = min(28, max((width(relay.name) for relay in relays), default=0))
        lines = [line for r in relays for line in wrap(_relay_line(r, name_room), region.width)[:2]]
        if len(lines) > region.height:
            lines = [
                _relay_line(r, name_room) for r in sorted(relays, key=lambda r: r.health is not Health.UP)
            ]
        if len(lines) > region.height > 0:
            lines[region.height - 1 :] = [[(f"  and {len(lines) - region.height + 1} more", "muted")]]
        block = region.row(0, len(lines)).centred(max(map(width, lines), default=0), len(lines))
        for y, line in enumerate(lines):
            block.line(y, line)


def _draw_way_in(region: Region, invited: FriendInvited) -> int:
    below = region.paragraph(1, lobby.SHOWN_AS_WAITING, align="centre")
    command = [("Or they type  ", "muted"), (command_text.join_friend_command(invited), "strong")]
    below = region.paragraph(below, command, align="centre")
    if page := page_links.page_for_a_friend(invited):
        below = region.paragraph(below, [("The page is at  ", "muted"), (page, "key")], align="centre")
    return below


def _relay_line(relay: RelayState, name_room: int) -> list[Span]:
    (sign, ink), state = _HEALTH[relay.health], lobby.HEALTH[relay.health]
    if relay.fault:
        state += f": {relay.fault}"
    elif relay.round_trip is not None:
        state += f" {glyphs.DOT} {relay.round_trip * 1000:.0f} ms"
    name = fit(relay.name, name_room)
    return [(f"{sign} ", ink), (name + " " * (name_room - width(name) + 2), ""), (state, ink)]
