"""One player's side of the race: what they hold, their hand of spells, and their fifteen rooms."""

from functools import lru_cache

from cli.app.race.presenter import Spot, held_spells
from cli.app.race.scene import Card, Scene
from cli.markup.board import Staging, change, meeple, player_name
from cli.markup.html import Html, classes, el, joined, picture, spoken
from cli.markup.race.cards import amount, art_of, badges, face, sign, spell_face
from cli.words.race.cards import about_room, about_spell
from cli.words.race.neighbours import Bearing, bearings_on_room
from engine.race.cards import RESOURCES, CardSet, Spell
from engine.race.player import OUT, ROOMS, Player
from engine.race.room import Room
from engine.race.scoring import worth

_MOST_COINS = 5
_Marks = tuple[str, bool, bool, bool, bool, int, int]
"""A room, with its tile's id in the place of the tile, which is slow to hash."""


def side(scene: Scene, player: Player, staging: Staging) -> Html:
    is_near = player is scene.near
    staging = staging if is_near else Staging(staging.clocks)
    is_acting = player is scene.game.player and not scene.view.result
    return el(
        "section",
        classes(f"side seat{player.seat}", "near" if is_near else "far", acting=is_acting),
        el(
            "header",
            "banner",
            player_name(scene.view, player.seat),
            el("p", classes("purse", staging.lit("resources")), _holdings(scene, player)),
            el("ul", classes("hand", staging.lit("spells")), _hand(scene, player), aria_label="Spells"),
            el("p", "score", el("b", "", scene.points(player)), el("small", "", " points")),
            staging.clocks[player.seat : player.seat + 1],
        ),
        _strip(scene, player),
        el("ol", classes("dungeon", staging.lit("dungeon")), _places(scene, player)),
        aria_label=f"{scene.names[player.seat]}'s dungeon",
    )


def _holdings(scene: Scene, player: Player) -> list[Html]:
    held = [
        el("b", "held", amount(what, player.amount(what)), _gain(scene, player, what)) for what in RESOURCES
    ]
    held.append(held.pop(0))  # Gold lies next to the score.
    if stored := player.stored_die:
        held.append(el("b", "token", picture("die"), stored.face, spoken(" on a stored die")))
    if player.extra_turns:
        held.append(el("b", "token", picture("haste"), player.extra_turns, spoken(" extra turns")))
    if player.position == OUT:
        words = "first out" if scene.game.first_out == player.seat else "out"
        held.append(el("b", "token", meeple(player.seat, key=scene.pawn(player).key), words))
    return held


def _gain(scene: Scene, player: Player, what: str) -> Html | None:
    """Coins fly in from the tile that gave them."""
    before, key = scene.moment.before, f"{what} {player.seat} {player.amount(what)}"
    by = player.amount(what) - before.players[player.seat].amount(what) if before else 0
    if by <= 0:
        return change(by, key)
    source = player.room if player.is_underground else player.rooms[-1]
    coins = (
        el("span", "flying", sign(what), data_key=f"{key} {n}", data_from=f"tile {source.tile.id}")
        for n in range(min(_MOST_COINS, by))
    )
    return joined(change(by, key), el("span", "flight", coins))


def _hand(scene: Scene, player: Player) -> list[Html]:
    spent = player.flipped + player.cast_this_turn
    return [
        _spell(spell, n, seat, is_spent=spell in spent, is_read=scene.spot == Spot("spell", n=n))
        for n, (seat, spell) in enumerate(held_spells(scene.view))
        if seat == player.seat
    ]


@lru_cache(maxsize=64)
def _spell(spell: Spell, n: int, seat: int, *, is_spent: bool, is_read: bool) -> Html:
    card = el(
        "button",
        classes("spell-card", spent=is_spent, read=is_read),
        spell_face(spell),
        spoken(spell.name, ", used" if is_spent else ""),
        title=about_spell(spell),
        data_look=f"spell 0 {n}",
        data_key=f"spell {seat} {spell.id}",
    )
    return el("li", "", card)


def _strip(scene: Scene, player: Player) -> Html:
    """Where only one dungeon fits, the other is this row of pictures, and a press opens it."""
    pips = [
        _pip("rubble" if room.collapsed else art_of(room.tile), _kind(room), n == player.position)
        for n, room in enumerate(player.rooms, 1)
    ]
    gaps = [el("i")] * (ROOMS - len(pips))
    label = f"Show {scene.names[player.seat]}'s dungeon"
    return el("button", "strip", el("span", "pips", pips, gaps), spoken(label), data_peek=True)


@lru_cache(maxsize=256)
def _pip(art: str, kind: str, is_here: bool) -> Html:
    return el("i", classes(kind, here=is_here), picture(art))


def _kind(room: Room) -> str:
    return "empty" if room.collapsed else room.tile.kind


def _places(scene: Scene, player: Player) -> list[Html]:
    marks = tuple(
        (room.tile.id, *room[1:]) for room in map(player.room_in_view, range(1, len(player.rooms) + 1))
    )
    rooms, counted = _rooms(scene.game.cards, marks, player.position), scene.moment.counted
    places = []
    for card in scene.dungeon(player):
        if card.is_preview:
            places.append(el("li", "", _ghost(card)))
            continue
        n, (front, words, coming, own) = card.number, rooms[card.number - 1]
        state = classes(
            f"tile {_kind(card.room)}",
            behind=card.is_behind,
            changing=card.is_changing,
            read=card.is_pointed_at,
            here=n == player.position,
            uncounted=counted is not None and n > counted,
        )
        shown = badges(card.room, [*coming, *card.bearings]) if card.bearings else own
        tile = _tile(
            state,
            front,
            shown,
            f"{n}. {card.room.tile.name}",
            words,
            f"room {player.seat} {n - 1}",
            card.room.tile.id,
        )
        gained = change(card.points, f"count {card.key}") if n == counted else None
        walker = _walker(scene, player) if n == player.position else None
        places.append(el("li", "", tile, walker, gained))
    return places + [el("li", "gap", n) for n in range(len(places) + 1, ROOMS + 1)]


@lru_cache(maxsize=256)
def _tile(state: str, front: Html, marks: Html | None, name: str, words: str, at: str, tile: str) -> Html:
    return el(
        "button",
        state,
        front,
        marks,
        spoken(name),
        title=words,
        data_look=at,
        data_tile=tile,
        data_key=f"tile {tile}",
    )


@lru_cache(maxsize=8)
def _rooms(
    cards: CardSet, marks: tuple[_Marks, ...], position: int
) -> list[tuple[Html, str, list[Bearing], Html | None]]:
    """Each room's face, its words, and what its neighbours have yet to do to it, also as badges."""
    player = Player(0, [Room(cards.tiles[each[0]], *each[1:]) for each in marks], (), position=position)
    found = []
    for n, room in enumerate(player.rooms, 1):
        borne = bearings_on_room(player, n)
        words = " ".join([about_room(room), *(bearing.sentence for bearing in borne)])
        coming = [bearing for bearing in borne if bearing.number == n]
        found.append((face(room, worth(room)), words, coming, badges(room, coming)))
    return found


def _ghost(card: Card) -> Html:
    front = face(card.room, card.points), badges(None, card.bearings)
    return el("span", f"tile ghost {card.room.tile.kind}", front, spoken(card.room.tile.name, ", if drafted"))


def _walker(scene: Scene, player: Player) -> Html:
    plight = "Slain" if not player.health else "Rematch" if player.owes_rematch else f"Wait {player.waits}"
    is_ghost = player.is_staying or not player.health
    badge = el("b", "plight", plight) if is_ghost else None
    return meeple(player.seat, badge, key=scene.pawn(player).key, staying=is_ghost)
