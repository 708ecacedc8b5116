"""The story and the board in words, for the outline of any table, in play or in a replay."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any

from cli.app.match_state import MatchState
from cli.app.presenter import View
from cli.screen.board_interface import Board
from cli.screen.draw.text import Text, joined, plain
from cli.screen.match import status
from cli.screen.match.autoplay import Autoplay
from cli.screen.match.news import News
from cli.screen.match.playback import Playback
from cli.screen.match.story import Chapter
from cli.screen.outline import Block, Outline, Paragraph, Question
from cli.words import TITLES, Teller
from engine import Game

_RECENT_CHAPTERS = 12


@lru_cache(maxsize=2)
def board_in_words(teller: Teller[Any], game: Game | None) -> Sequence[str]:
    return teller.board(game) if game else ()


def recent(playback: Playback) -> list[Chapter]:
    return playback.story.chapters[-_RECENT_CHAPTERS:]


def latest(chapters: Sequence[Chapter], notice: Text = "") -> list[Block]:
    """The end of the story, and under it the notice, or else the last line of chat among the chapters."""
    told = [chapter.text for chapter in chapters if chapter.speaker is None]
    told[:-1] = [[(words, style or "muted") for words, style in text] for text in told[:-1]]
    notice = notice or next(
        (chapter.text for chapter in reversed(chapters) if chapter.speaker is not None), ""
    )
    return [Paragraph(joined(told, "\n"), "story"), *[Paragraph(notice, "notice")] * bool(notice)]


def news_of(chapters: Sequence[Chapter], *remarks: str) -> dict[Hashable, str]:
    """Each sentence, and each remark that is not one of them."""
    news: dict[Hashable, str] = {
        (chapter, n): plain(sentence) for chapter in chapters for n, sentence in enumerate(chapter.sentences)
    }
    news.update({remark: remark for remark in remarks if remark not in news.values()})
    return news


class MatchOutliner:
    """Writes what the outline of a match in play says, and what a screen reader is to read out of it."""

    def __init__(
        self, state: MatchState, board: Board[Any], playback: Playback, autoplay: Autoplay, news: News
    ) -> None:
        self._state, self._board, self._playback = state, board, playback
        self._autoplay, self._news = autoplay, news

    def outline(self, view: View[Any], controls: Sequence[Block]) -> Outline:
        """The story's end and the question, with `controls` under them."""
        chapters, notice, question = recent(self._playback), self._news.notice, self._question(view)
        news = news_of(
            chapters, plain(notice), status.trouble(self._state), *self._board.presenter.inspected(view)
        )
        if view.turn and not self._autoplay.is_about_to_play:
            news[view.turn.game] = question
        return Outline(
            TITLES[view.game.name],
            [*latest(chapters, notice), Question(question), *controls],
            way_out="",
            table=board_in_words(self._board.presenter.teller, self._playback.settled),
            news=news,
        )

    def _question(self, view: View[Any]) -> str:
        if not view.turn:
            return ""
        asked = f"{view.names[view.turn.seat]}: " if len(view.people) > 1 else ""
        return asked + self._board.presenter.teller.question(view.turn.game)
