"""The question, its buttons, the price and odds of what is selected, and the cards left in the deck."""

from dataclasses import replace
from functools import partial

from cli.app.labyrinth.scene import Scene
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.stamp import stamp
from cli.screen.draw.text import Text, width, wrap
from cli.screen.labyrinth.panels.wager import draw_odds, draw_wager
from cli.screen.widgets.buttons import explanation
from cli.words import Choice
from cli.words.labyrinth.endings import rival_needs
from cli.words.labyrinth.survey import describe_space, score
from engine.labyrinth import Labyrinth, Phase
from engine.labyrinth.cards import CARDS, Card
from engine.labyrinth.phase import DRAWS

_LEAST_CHART = 3
_HEADINGS = {
    Phase.OPENING: "Choose a space",
    Phase.PASSAGE: "Where does the passage lead?",
    Phase.GATEKEEPER: "Pay the Gatekeeper?",
    Phase.MONSTER: "Commit Strength",
    Phase.FORCED_FIGHT: "No way out: commit Strength",
    Phase.MEAL: "Exhausted: you must eat",
    Phase.DRAGON: "Commit Strength",
}
_PONDERING = {
    Phase.GATEKEEPER: "is at the gate",
    Phase.MEAL: "is eating",
    Phase.OPENING: "is choosing a space",
    Phase.PASSAGE: "is at a passage",
    **dict.fromkeys((Phase.MONSTER, Phase.FORCED_FIGHT, Phase.DRAGON), "is sizing up a fight"),
}
_DECK_ROWS = 5


def draw_prompt(region: Region, above: Region, scene: Scene) -> None:
    """`above` is what lies over the prompt, and may be covered when the words need more room."""
    selection = scene.selection
    choice = scene.presenter.choice(selection.action) if selection.action else None
    if not (choice and choice.danger):
        region = _above_deck(region, scene.game)
    region.rule(0, [(_heading(scene.game), "title")])
    gap = int(region.height >= 10)
    body = region.part(0, 1 + gap)
    if selection.amounts:
        body = body.part(0, draw_wager(body, scene.game, selection) + gap)
    button = 3 if body.height >= 9 else 1
    _draw_buttons(body.row(0, button), scene)
    below = body.part(0, button + gap)
    if selection.inspected:
        below.paragraph(0, describe_space(scene.game, scene.names, selection.inspected))
    elif choice:
        _draw_explanation(below, above, choice)
    region.mark("choices")


def draw_waiting(region: Region, scene: Scene) -> None:
    """While it is someone else's turn, or a replay stands still."""
    game, region = scene.game, _above_deck(region, scene.game)
    region.rule(0, _awaited(scene))
    space = scene.selection.cursor or game.target
    if space and not game.at_dragon:
        lines = [describe_space(game, scene.names, space)]
    else:
        needs = [line for seat in range(game.seats) if (line := rival_needs(game, scene.names, seat))]
        lines = needs or score(game, scene.names)
    y = 1
    for line in lines:
        top = y + (region.height >= 11)
        if top + len(wrap(line, region.width)) <= region.height:
            y = region.paragraph(top, line)
    if "fight 1" in game.legal() and region.height - y > _LEAST_CHART:
        draw_odds(region.part(0, y + 1), game)


def _awaited(scene: Scene) -> Text:
    seat, phase = scene.game.turn, scene.game.phase
    if scene.view.sending:
        return "Turning the cards" if phase in DRAWS else "Confirming the move"
    return (
        [(scene.names[seat], f"seat{seat}"), f" {_PONDERING[phase]}"]
        if phase in _PONDERING and not scene.view.away
        else ""
    )


def _above_deck(region: Region, game: Labyrinth) -> Region:
    """While a space is being chosen, the deck is shown if there is room. Gives back what is left."""
    if game.phase not in (Phase.OPENING, Phase.PASSAGE) or region.height < 10 + _DECK_ROWS:
        return region
    stamp(region.row(-_DECK_ROWS, _DECK_ROWS), _draw_deck, game.maze.deck)
    return region.row(0, region.height - _DECK_ROWS)


def _heading(game: Labyrinth) -> str:
    return "Walled in: search for a way" if "search" in game.legal() else _HEADINGS[game.phase]


def _draw_explanation(region: Region, above: Region, choice: Choice) -> None:
    """The danger always stays by the buttons. A detail that does not fit goes on a note above the prompt."""
    if not _fits(region, choice) and choice.action.startswith("fight"):
        # The sum that opens it can be spared, since the slider's odds say the same.
        choice = replace(choice, detail=choice.detail.partition(". ")[2])
    if not _fits(region, choice):
        rows = len(wrap(choice.detail, above.width))
        above.row(-rows, rows).fill("raised").paragraph(0, choice.detail)
        choice = replace(choice, detail="")
    region.paragraph(0, explanation(choice))


def _fits(region: Region, choice: Choice) -> bool:
    return len(wrap(explanation(choice), region.width)) <= region.height


def _draw_buttons(region: Region, scene: Scene) -> None:
    x, selection = 0, scene.selection
    for action in filter(None, (selection.main, *selection.words)):
        choice, is_selected = scene.presenter.choice(action), action == selection.action
        label = choice.label if " " not in action or not selection.amounts else action.capitalize()
        face = f"{glyphs.TRAP} {label}" if choice.danger else label
        place = region.part(x, 0, width(face) + (2 if region.height == 1 else 6))
        _draw_button(place, face, is_selected, is_dangerous=bool(choice.danger))
        place.on_click(partial(selection.pick, action))
        x += place.width + 1
    region.part(0, 0, x - 1).mark("buttons")


def _draw_button(region: Region, face: str, is_selected: bool, *, is_dangerous: bool) -> None:
    paper = ("alarm" if is_dangerous else "cursor") if is_selected else "button"
    region.fill(paper).line(region.height // 2, f"[{face}]" if is_selected else face, align="centre")


def _draw_deck(region: Region, deck: tuple[str, ...]) -> None:
    region.rule(0, [("Left in the deck", "muted")], [(str(len(deck)), "muted")])
    pitch = max(2, min(4, (region.width - 4) // 13))
    for y, (suit, sign) in enumerate(glyphs.SUITS.items(), 1):
        x = region.write(1, y, f"{sign} ", _ink(suit))
        for name, card in CARDS.items():
            if card.suit == suit:
                x = region.write(x, y, [_entry(card, pitch, is_left=name in deck)])


def _entry(card: Card, pitch: int, *, is_left: bool) -> tuple[str, str]:
    room = max(pitch, len(card.rank) + 1)
    if not is_left:
        return glyphs.DOT.rjust(room), "faint"
    return card.rank.rjust(room), "spell" if card.is_face else _ink(card.suit)


def _ink(suit: str) -> str:
    return "health" if suit in "HD" else "text"
