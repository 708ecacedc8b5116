"""Turns the outlines of the pages in view into a tree of HTML elements, for js/outline/ to show.

An element is `[tag, attributes, children]`, and a child may be a string, which stays text.
js/outline/patch.js names the few attributes that are not HTML's own.
"""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from typing import Any, TypeAlias, assert_never

from cli.app.prompts import Typing
from cli.screen import outline as parts
from cli.screen.app import App
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Canvas
from cli.screen.draw.text import Text, plain, spans
from cli.screen.draw.theme import Theme
from cli.screen.layer import Layer
from cli.web.frames import FrameEncoder
from cli.words.grammar import percent

Node: TypeAlias = str | tuple[str, dict[str, Any], list["Node"]]

_TYPING: dict[Typing, dict[str, str]] = {
    "words": {"enterkeyhint": "send"},
    "name": {"autocapitalize": "words", "autocorrect": "off", "spellcheck": "false"},
    "exact": {"autocapitalize": "off", "autocorrect": "off", "spellcheck": "false"},
    "number": {"inputmode": "numeric"},
    "secret": {"type": "password"},
}


@dataclass(slots=True)
class _Known:
    """What is remembered of an open page."""

    number: int
    news: set[Hashable] = field(default_factory=set)


class Markup:
    def __init__(self, app: App) -> None:
        self._app, self._numbers = app, count()
        self._known: dict[Layer, _Known] = {}
        self._sent: list[Node] = []

    def update(self) -> dict[str, Any] | None:
        """The elements, and what has not been said aloud yet. None if there is nothing new."""
        nodes, news = [], []
        for writer in self._writers():
            nodes.append(writer.section())
            known, latest = self._known[writer.layer], writer.news()
            news += [words for key, words in latest.items() if words and key not in known.news]
            known.news = set(latest)
        if nodes == self._sent and not news:
            return None
        self._sent = nodes
        return {"nodes": nodes, "news": news}

    def use(self, control: str, value: str | None = None) -> None:
        """Does nothing if that control has gone or changed since it was shown. Raises the page's Trouble."""
        for writer in self._writers():
            writer.section()
            if control in writer.acts and not writer.is_covered:
                while self._app.screens[-1] is not writer.layer:
                    self._app.close(self._app.screens[-1])
                writer.acts[control](*([] if value is None else [value]))
                return

    def _writers(self) -> list["_Writer"]:
        app = self._app
        self._known = {page: self._known.get(page) or _Known(next(self._numbers)) for page in app.screens}
        return [_Writer(app, layer, self._known[layer].number) for layer in app.in_view]


def _is_modal(layer: Layer) -> bool:
    return layer.is_dialog and (layer.dims_the_rest or layer.takes_text)


def _element(tag: str, *children: Node, **attributes: Any) -> Node:
    """An attribute that is None or False is left out. `kind` is the class, and `_` in a name is `-`."""
    named = {
        "class" if name == "kind" else name.replace("_", "-"): value
        for name, value in attributes.items()
        if value is not None and value is not False
    }
    return tag, named, [child for child in children if child]


def _truth(value: bool | None) -> str | None:
    return None if value is None else str(value).lower()


@lru_cache(maxsize=256)
def _frame(canvas: Canvas, theme: Theme) -> dict[str, Any]:
    return FrameEncoder().encode(canvas, theme)


class _Writer:
    """Writes one page's outline, and notes in `acts` what each of its controls does."""

    def __init__(self, app: App, layer: Layer, number: int) -> None:
        self._app, self.layer, self._id = app, layer, f"page{number}"
        self._outline = layer.outline()
        self._names: Counter[str] = Counter()
        self.acts: dict[str, Callable[..., object]] = {}
        self.is_covered = any(map(_is_modal, app.screens[app.screens.index(layer) + 1 :]))

    def news(self) -> dict[Hashable, str]:
        """A tip does not take the focus, so it is read out."""
        outline = self._outline
        if self.layer.is_dialog and not _is_modal(self.layer):
            words = [plain(part.text) for part in outline.body if isinstance(part, parts.Paragraph)]
            return {self._id: f"{outline.heading}: {' '.join(words)}"}
        return dict(outline.news)

    def section(self) -> Node:
        outline, is_dialog = self._outline, self.layer.is_dialog
        has_table = outline.table is not None
        kind = "dialog" if _is_modal(self.layer) else "aside" if is_dialog else "page"
        body = map(self._block, outline.body)
        has_controls = any(isinstance(block, parts.ButtonGroup | parts.TextBox) for block in outline.body)
        return _element(
            "section",
            self._header(),
            _element("div", *body, kind="body", key="body", tabindex=None if has_controls else 0),
            _element("div", *map(self._button, outline.buttons), kind="foot", key="foot"),
            self._board_in_words(),
            key=self._id,
            kind=kind + (" at-table" if has_table else "") + (" typing" if self.layer.takes_text else ""),
            role="dialog" if kind == "dialog" else None,
            aria_labelledby=f"{self._id}-heading",
            inert=self.is_covered,
            data_from_end=outline.from_the_end,
        )

    def _header(self) -> Node:
        outline, app = self._outline, self._app
        hidden_pages = [] if self.layer.is_dialog else app.screens[: app.screens.index(self.layer)]
        lines = [line for line in (*outline.status, *(page.alert for page in hidden_pages)) if plain(line)]
        way_out = self._button(parts.Button(outline.way_out, lambda: app.press("escape"), name="escape"))
        heading = _element(
            "h1" if _is_modal(self.layer) or not self.layer.is_dialog else "h2",
            outline.heading or "Deepdraft",
            key="heading",
            id=f"{self._id}-heading",
            tabindex=-1,
            kind="spoken" if outline.status or not outline.heading else None,
        )
        return _element(
            "div",
            heading,
            _element(
                "div", *(_element("p", *self._text(line)) for line in lines), kind="status", key="status"
            ),
            *map(self._button, outline.tools),
            way_out if outline.way_out else "",
            kind="head" if outline.heading else "head empty",
            key="head",
        )

    def _board_in_words(self) -> Node:
        if not self._outline.table:
            return ""
        lines = (_element("p", line) for line in self._outline.table)
        return _element("div", _element("h2", "The board"), *lines, kind="spoken", key="board")

    def _block(self, block: parts.Block) -> Node:
        match block:
            case parts.Heading(text):
                return _element("h2", text)
            case parts.Question(text):
                words = text or _element("span", "No question yet", kind="spoken")
                return _element("h2", words, kind="question", key="question", tabindex=-1)
            case parts.Paragraph():
                return self._paragraph(block)
            case parts.Picture(canvas, description, has_letters):
                return self._picture(canvas, "lettered" if has_letters else "picture", description)
            case parts.ButtonGroup(buttons, kind):
                return _element("div", *map(self._button, buttons), kind=kind, key=self._key(kind))
            case parts.Choices():
                return self._choices(block)
            case parts.TextBox(label, text, edit, kind):
                typing = {"autocomplete": "off", "enterkeyhint": "go", **_TYPING[kind]}
                return _element("input", aria_label=label, value=text, **typing, **self._control(label, edit))
            case parts.Scale():
                return self._scale(block)
            case _:
                assert_never(block)

    def _paragraph(self, paragraph: parts.Paragraph) -> Node:
        kind, words = paragraph.kind, self._text(paragraph.text)
        if kind == "code":
            words = [_element("span", letter) for letter in plain(paragraph.text)]
        elif kind == "story" or paragraph.art or paragraph.room_for:
            words = [_element("span", *words)]
        return _element(
            "p",
            self._picture(paragraph.art, "art") if paragraph.art else "",
            *words,
            kind="card" if paragraph.art else kind,
            key=self._key(kind),
            data_room_for=paragraph.room_for or None,
            tabindex=0 if kind in ("detail", "notice") else None,
        )

    def _text(self, text: Text) -> list[Node]:
        return [self._span(words, style) if style else words for words, style in spans(text)]

    def _span(self, words: str, style: str) -> Node:
        ink, paper, effects = self._app.theme.for_a_browser(("", style))
        is_badge = paper != self._app.theme.paint("").background
        kind = f"inked {effects}" + (" badge" if is_badge else "")
        return _element("span", words, kind=kind, ink=ink, paper=paper if is_badge else None)

    def _picture(self, canvas: Canvas, kind: str, description: str = "") -> Node:
        """Art is always on a dark tile, where bones and steel stand out."""
        role = {"role": "img", "aria_label": description} if description else {"aria_hidden": "true"}
        theme = self._app.themes[True] if kind == "art" else self._app.theme
        return _element("canvas", kind=kind, frame=_frame(canvas, theme), **role)

    def _scale(self, scale: parts.Scale) -> Node:
        move_to, amount = scale.move_to, {"max": scale.most, "value": scale.value}
        if not move_to:
            return _element("label", f"{scale.label}…", _element("progress", **amount), kind="progress")
        control = self._control(scale.label, lambda value: move_to(int(value)))
        return _element(
            "label",
            _element("span", f"{scale.label} {scale.value} of {scale.most}"),
            _element("input", type="range", aria_label=scale.label, **amount, **control),
            kind="scale",
            key="scale",
        )

    def _button(self, button: parts.Button) -> Node:
        """One that cannot be used keeps the focus, which `disabled` would take from it."""
        control = self._control(button.name or button.label, button.act, button.label)
        return _element(
            "button",
            _element("span", button.label, kind="label"),
            _element("span", " ", button.value, kind="value") if button.value else "",
            _element("span", " ", *self._text(button.about), kind="about") if button.about else "",
            kind=("main" if button.is_main else "") + (" danger" if button.is_dangerous else "") or None,
            aria_pressed=_truth(button.is_selected),
            aria_disabled=None if button.act else "true",
            data_name=button.name or None,
            **control,
        )

    def _choices(self, choices: parts.Choices) -> Node:
        kind = "series" if choices.series else "choices"
        buttons, is_many = map(self._choice, choices.buttons), len(choices.buttons) > 4 and not choices.series
        return _element(
            "div",
            *buttons,
            kind=kind + (" many" if is_many else ""),
            key=kind,
            role="group",
            aria_label=choices.series or "Choices",
        )

    def _choice(self, choice: parts.ChoiceButton) -> Node:
        control = self._control(choice.action, choice.act)
        about = f"{control['key']}-about".replace(" ", "-")
        odds = "" if choice.odds is None else percent(choice.odds)
        figure = odds.replace("over ", ">").replace("under ", "<") or (
            "danger" if choice.is_dangerous else ""
        )
        warning = _element("span", f" {glyphs.TRAP}", kind="warning") if choice.is_dangerous else ""
        kinds = {
            "choice": True,
            "with-art": choice.art,
            "danger": choice.is_dangerous,
            "armed": choice.awaits_confirmation,
        }
        aloud = [
            choice.label,
            "" if odds in choice.label else odds,
            "dangerous" if choice.is_dangerous else "",
        ]
        return _element(
            "button",
            self._picture(choice.art, "art") if choice.art else "",
            _element("span", choice.caption, kind="label", key="label", aria_hidden="true"),
            _element("span", figure, warning, kind="odds", key="odds", aria_hidden="true"),
            _element("span", ", ".join(filter(None, aloud)), kind="spoken", key="aloud"),
            _element("span", choice.about, id=about, hidden=True, key="about"),
            kind=" ".join(kind for kind, applies in kinds.items() if applies),
            data_action=choice.action,
            share=choice.odds,
            disabled=not choice.act,
            aria_describedby=about,
            aria_pressed=_truth(choice.is_selected),
            **control,
        )

    def _key(self, name: str) -> str:
        self._names[name] += 1
        return f"{self._id}-{name}-{self._names[name]}"

    def _control(self, name: str, act: Callable[..., object] | None, label: str = "") -> dict[str, Any]:
        """The label is part of what a press names, so that a late one cannot do what it did not mean."""
        key = self._key(name)
        if act:
            self.acts[f"{key} {label}"] = act
        return {"key": key, "data_control": f"{key} {label}"}
