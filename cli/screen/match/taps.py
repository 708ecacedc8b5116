"""A board's choices as buttons for a finger: one tap selects, and a second plays."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from cli.app.presenter import Offer, View
from cli.screen.board_interface import Board
from cli.screen.draw.text import plain
from cli.screen.outline import Block, ChoiceButton, Choices, Paragraph
from cli.screen.widgets.buttons import explanation
from cli.words import Choice


class Taps:
    """Unlike a click, the first tap never plays, even a choice that the board had suggested."""

    def __init__(self, board: Board[Any]) -> None:
        self._board, self._presenter = board, board.presenter
        self._tapped: str | None = None

    def forget(self) -> None:
        self._tapped = None

    def on_button(self, action: str, view: View[Any]) -> str | None:
        """Gives back the action if this tap confirmed it."""
        if action == self._tapped == self._presenter.selected(view):
            self._tapped = None
            return action
        self._presenter.select(action)
        self._tapped = action
        return None

    def on_board(self, click: Callable[[], str | None], view: View[Any]) -> str | None:
        """Gives back the action if this tap confirmed one."""
        before = self._presenter.selected(view)
        if action := click():
            return self.on_button(action, view)
        selected = self._presenter.selected(view)
        self._tapped = None if selected == before or self._presenter.inspected(view) else selected
        return None

    def selected(self, view: View[Any]) -> Choice | None:
        action = self._presenter.selected(view)
        return next(
            (offer.choice for offer in self._presenter.offers(view) if offer.choice.action == action),
            None,
        )

    def outline(self, view: View[Any], tap: Callable[[str], None] | None) -> list[Block]:
        """The choices, and the details of the selected one. With no `tap`, none can be played yet."""
        offers, selected = self._presenter.offers(view), self.selected(view)
        in_order = sorted(offers, key=lambda offer: not offer.series)
        blocks: list[Block] = [
            Choices([self._button(view, offer, offer.choice == selected, tap) for offer in alike], series)
            for series, alike in groupby(in_order, lambda offer: offer.series)
        ]
        if inspected := self._presenter.inspected(view):
            return [*blocks, inspection(inspected)]
        longest = max((plain(explanation(offer.choice)) for offer in offers), key=len, default="")
        details = Paragraph(explanation(selected) if selected else "", "detail", room_for=longest)
        return [*blocks, details] if longest else blocks

    def _button(
        self, view: View[Any], offer: Offer, is_selected: bool, tap: Callable[[str], None] | None
    ) -> ChoiceButton:
        choice = offer.choice
        return ChoiceButton(
            choice.action,
            choice.label,
            partial(tap, choice.action) if tap and not offer.barred else None,
            caption=f"{choice.label}. {choice.detail}" if offer.barred else offer.caption or choice.label,
            about=f"{choice.danger} {choice.detail}".strip(),
            art=None if offer.series else self._board.art(view.game, choice.action),
            odds=choice.odds,
            is_dangerous=bool(choice.danger),
            is_selected=is_selected,
            awaits_confirmation=is_selected and choice.action == self._tapped,
        )


def inspection(sentences: Sequence[str]) -> Paragraph:
    """What a card says that was tapped only to be read."""
    return Paragraph([(" ".join(sentences), "spotlight")], "detail")
