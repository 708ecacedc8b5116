"""The story and the board in words, for the outline of any table, in play or in a replay."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any

from cli.app.presenter import View
from cli.app.table.in_play import MatchInPlay
from cli.app.table.story import Story
from cli.screen.draw.text import Text, joined, plain
from cli.screen.match import status
from cli.screen.match.story import notice_of, sentences_of, text_of
from cli.screen.outline import Block, Outline, Paragraph, Question
from cli.words import TITLES, Teller
from engine import Game

_RECENT_CHAPTERS = 12


@lru_cache(maxsize=2)
def board_in_words(teller: Teller[Any], game: Game | None) -> Sequence[str]:
    return teller.board(game) if game else ()


def latest(story: Story, notice: Text = "") -> list[Block]:
    """The end of the story, and under it the notice, or else a recent line of chat."""
    recent = story.chapters[-_RECENT_CHAPTERS:]
    told = [text_of(story, chapter) for chapter in recent if chapter.speaker is None]
    told[:-1] = [[(words, style or "muted") for words, style in text] for text in told[:-1]]
    said = [text_of(story, chapter) for chapter in recent if chapter.speaker is not None]
    under = [notice] if notice else said[-1:]
    return [Paragraph(joined(told, "\n"), "story"), *(Paragraph(text, "notice") for text in under)]


def news_of(story: Story, chapters: int, *remarks: str) -> dict[Hashable, str]:
    """Each sentence of the last so many chapters, and each remark that is not one of them."""
    news: dict[Hashable, str] = {
        (chapter, n): plain(sentence)
        for chapter in story.chapters[-chapters:]
        for n, sentence in enumerate(sentences_of(story, chapter))
    }
    return news | {remark: remark for remark in remarks if remark not in news.values()}


def match_outline(match: MatchInPlay, view: View[Any], controls: Sequence[Block]) -> Outline:
    """The story's end and the question, with `controls` under them, and what a screen reader is to say."""
    teller, notice, question = match.state.teller, notice_of(match), ""
    remarks = plain(notice), status.trouble(match.state), *match.presenter.inspected(view)
    news = news_of(match.story, _RECENT_CHAPTERS, *remarks)
    if view.turn:
        asked = f"{view.names[view.turn.seat]}: " if len(view.people) > 1 else ""
        question = asked + teller.question(view.turn.game)
        if not match.autoplay.is_about_to_play:
            news[view.turn.game] = question
    return Outline(
        TITLES[view.game.name],
        [*latest(match.story, notice), Question(question), *controls],
        way_out="",
        table=board_in_words(teller, match.playback.settled),
        news=news,
    )
