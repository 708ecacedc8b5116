"""Paints the story, and what may stand in front of it: a notice, or what can be done after the match."""

import re
from collections.abc import Sequence
from functools import partial

from cli.app.table.in_play import MatchInPlay
from cli.app.table.notices import Tone
from cli.app.table.story import Chapter, Story
from cli.screen.app import App
from cli.screen.dialogs import OptionRow
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span, Text, joined, with_names_in_colour, wrap
from cli.screen.general.reader import Reader
from cli.screen.layout import Frame

_CHAPTERS_THAT_CHAT_STAYS = 8
_CHAT_NEEDS_ROWS = 2
_INKS = {
    Tone.PLAIN: "",
    Tone.ASIDE: "muted",
    Tone.VERDICT: "strong",
    Tone.NEWS: "key",
    Tone.GOOD: "good",
    Tone.WARNING: "warning",
    Tone.ALARM: "danger",
}


def sentences_of(story: Story, chapter: Chapter) -> list[list[Span]]:
    if (seat := chapter.speaker) is None:
        return [with_names_in_colour(line, story.names, _INKS[chapter.tone]) for line in chapter.sentences]
    return [[(f"{glyphs.SAID} {story.names[seat]}: ", f"seat{seat}"), (chapter.sentences[0], "key italic")]]


def text_of(story: Story, chapter: Chapter) -> list[Span]:
    text = joined(sentences_of(story, chapter), " ")
    return [*text, (" (waiting to be delivered)", "warning")] if chapter.is_waiting else text


def notice_of(match: MatchInPlay) -> list[Span]:
    """Names are not coloured in it. In a plain one, the name of the Enter key is lit."""
    notice = match.news.notice
    if not notice or notice.speaker is not None:
        return text_of(match.story, notice) if notice else []
    text = notice.sentences[0]
    if notice.tone is Tone.PLAIN:
        return [(piece, "key" if piece == "Enter" else "") for piece in re.split(r"\b(Enter)\b", text)]
    return [("Hint: ", "spotlight"), (text, "")] if notice.tone is Tone.HINT else [(text, _INKS[notice.tone])]


def open_story(app: App, story: Story) -> None:
    paragraphs = [text_of(story, chapter) for chapter in story.chapters]
    app.open(Reader(app, "The story so far", paragraphs, from_the_end=True))


def draw_story(app: App, story: Story, parts: Frame, notice: Chapter | None = None) -> None:
    """A last remark that is also the notice is left to `draw_notice`."""
    chapters = story.chapters
    if notice and notice.speaker is None and chapters[-1:] == [notice]:
        chapters = chapters[:-1]
    if parts.pane:
        _draw_pane(story, chapters, _draw_chat(story, parts.pane, parts.pane.height // 3))
    elif parts.news.height > _CHAT_NEEDS_ROWS and story.last_lines:
        _draw_latest(story, chapters, _draw_chat(story, parts.news, parts.news.height - 1), has_chat=False)
    else:
        _draw_latest(story, chapters, parts.news)
    (parts.pane or parts.news).on_click(partial(open_story, app, story))


def _draw_chat(story: Story, region: Region, most_rows: int) -> Region:
    """At the foot of the region. Gives what is left of it."""
    rows = [row for line in story.last_lines for row in wrap(text_of(story, line), region.width - 2)][
        -most_rows:
    ]
    for y, row in enumerate(rows, region.height - len(rows)):
        region.row(y).fill("raised").write(1, 0, row)
    return region.row(0, region.height - len(rows))


def _draw_latest(story: Story, chapters: Sequence[Chapter], news: Region, *, has_chat: bool = True) -> None:
    """The last sentences that fit, the newest step brightest, over any fresh line of chat."""
    recent, room = chapters[-_CHAPTERS_THAT_CHAT_STAYS:], news.width - 2
    chat = next((chapter for chapter in reversed(recent) if chapter.speaker is not None), None)
    if has_chat and chat and (chat is recent[-1] or news.height > 1):
        rows = min(len(wrap(text_of(story, chat), room)), news.height - (chat is not recent[-1]))
        news.row(-rows, rows).fill("raised").inset(1).paragraph(0, text_of(story, chat))
        news = news.row(0, news.height - rows)
    told = [sentences_of(story, chapter) for chapter in recent if chapter.speaker is None]
    earlier = [[(words, ink or "muted") for words, ink in line] for lines in told[:-1] for line in lines]
    sentences = [*earlier, *(told[-1] if told else [])][-12:]
    while len(sentences) > 1 and len(wrap(joined(sentences, " "), room)) > news.height:
        del sentences[0]
    news.inset(1).paragraph(0, joined(sentences, " "))


def _draw_pane(story: Story, chapters: Sequence[Chapter], pane: Region) -> None:
    """The newest is last, and the only step at full brightness."""
    inside = pane.fill("panel").inset(1)
    inside.rule(0, [("The story so far", "muted")])
    words = inside.part(0, 1)
    for y, (line, style) in enumerate(_last_lines(story, chapters, words.width, words.height)):
        words.write(0, y, line, style)


def _last_lines(
    story: Story, chapters: Sequence[Chapter], width: int, count: int
) -> list[tuple[list[Span], str]]:
    lines: list[tuple[list[Span], str]] = []
    for chapter in reversed(chapters[-count:]):
        if len(lines) >= count:
            break
        if chapter.speaker is not None:
            continue
        style, bullet = ("muted", (glyphs.DOT, "faint")) if lines else ("", (glyphs.POINT_RIGHT, "title"))
        lines[:0] = [
            ([(" ", "") if n else bullet, (" ", ""), *line], style)
            for n, line in enumerate(wrap(text_of(story, chapter), width - 2))
        ]
    return lines[-count:]


def draw_notice(notice: Text, parts: Frame) -> None:
    """It never hides the keys or the choices: one too long for the news takes the pane or the board's top."""
    place = parts.news
    if len(wrap(notice, place.width - 2)) > place.height:
        spare = parts.pane or parts.board
        rows = len(wrap(notice, spare.width - 2))
        place = spare.row(-rows if parts.pane else 0, rows)
    place.fill("raised").inset(1).paragraph(0, notice)


def draw_endings(
    endings: OptionRow, standing: str, notice: Text | None, parts: Frame, *, is_pinned: bool
) -> None:
    """In the footer if they fit, or else in the story's place. The standing keeps off the final count."""
    in_the_footer = parts.footer.part(1, 0, parts.footer.width - 19)
    fits = endings.width <= in_the_footer.width
    endings.draw(in_the_footer if fits else parts.news.fill())
    above = (standing if is_pinned else "") if fits else notice or standing
    if above:
        rows = len(wrap(above, parts.footer.width))
        parts.board.row(0, rows).fill("panel").paragraph(0, above, "key", "centre")
    if notice and fits:
        draw_notice(notice, parts)
