"""The pictures and the type of the page and of shared replays, as an SVG sprite and font faces."""

import json
from base64 import b64encode
from collections.abc import Container, Mapping
from pathlib import Path
from typing import NamedTuple

from netplay.trouble import Trouble

CREDIT = (
    "The pictures are from game-icons.net, copyright Lorc, Delapouite and its other artists, and are shown "
    "in other colours under CC BY 3.0: https://creativecommons.org/licenses/by/3.0/. The type is Cinzel, by "
    "the Cinzel Project Authors, and Alegreya Sans, by the Alegreya Sans Project Authors, under the SIL Open "
    "Font License 1.1."
)

_PIP = "M{},{}m-2.3,0a2.3,2.3 0 1 0 4.6,0a2.3,2.3 0 1 0-4.6,0"
_PIPS = ("4", "26", "246", "0268", "02468", "023568")
"""Each face's places on a grid of three by three."""

MARKS = {
    "heart": "M12 22C4 15 1.5 11.5 1.5 7.8A5.4 5.4 0 0 1 12 6a5.4 5.4 0 0 1 10.5 1.8C22.5 11.5 20 15 12 22",
    "diamond": "M12 1l8.5 11L12 23 3.5 12",
    "club": "M12 1.5a5 5 0 0 0-4 8A5 5 0 1 0 11 17l-2 6h6l-2-6a5 5 0 1 0 3-7.5 5 5 0 0 0-4-8",
    "spade": "M12 1C6 7 2 10 2 14a4.8 4.8 0 0 0 9 2.5L9 23h6l-2-6.5a4.8 4.8 0 0 0 9-2.5c0-4-4-7-10-13",
    "disc": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18",
    "square": "M4 4h16v16H4",
    "triangle": "M12 2l11 19H1",
    "star": "M12 1l3 8 8 3-8 3-3 8-3-8-8-3 8-3",
    "fangs": "M2 4h20l-4 17-4-11h-4L6 21",
    "crescent": "M15 2a10 10 0 1 0 7 14A9 9 0 0 1 15 2",
    "drop": "M12 1c4 6 8 10 8 14a8 8 0 0 1-16 0c0-4 4-8 8-14",
    "pawn": "M12 1a4 4 0 0 0-3.5 6L1 11l2 3 4-1-4 10h7l2-4 2 4h7l-4-10 4 1 2-3-7.5-4A4 4 0 0 0 12 1",
    "flag": "M4 1h2v2h16l-4 5 4 5H6v10H4",
    "tick": "M2 13l3-3 4 4L19 4l3 3L9 20",
    "menu": "M3 5h18v2.5H3zM3 10.7h18v2.5H3zM3 16.5h18V19H3",
    "close": "M6 4l6 6 6-6 2 2-6 6 6 6-2 2-6-6-6 6-2-2 6-6-6-6",
    "previous": "M15 3l2 2-7 7 7 7-2 2-9-9",
    "next": "M9 3L7 5l7 7-7 7 2 2 9-9",
    "play": "M7 3l14 9-14 9",
    "pause": "M5 4h5v16H5zM14 4h5v16h-5",
    "chat": "M5 3h14q3 0 3 3v8q0 3-3 3h-8l-6 5v-5q-3 0-3-3V6q0-3 3-3",
    **{
        f"pips-{face}": "".join(_PIP.format(6 + 6 * (int(n) % 3), 6 + 6 * (int(n) // 3)) for n in places)
        for face, places in enumerate(_PIPS, 1)
    },
}
"""Our own plain shapes, each a path in a square of 24."""

# Under the mark that stands in for them: our name for a picture, and the collection's where that differs.
_OF_CARDS = {
    "fangs": """cave-rat:rat bone-sentry:skeleton cutpurse:robber acid-ooze:slime pack-wolf:wolf-head
        mimic:mimic-chest wraith:spectre vampire:vampire-dracula minotaur bridge-troll:troll
        lich:crowned-skull dragon:spiked-dragon-head""",
    "disc": """coin-hoard:coins-pile sweet-spring:water-fountain mana-geode:crystal-cluster
        lost-library:bookshelf grinning-idol:totem-head old-armory:armor-vest moonwell:well
        royal-tomb:sarcophagus""",
    "triangle": """spike-pit:spikes giant-web:spider-web toll-gate:gate cave-in:falling-rocks
        powder-keg:barrel leech-pool:leeching-worm alarm-gong:gong boulder-run:boulder-dash""",
    "square": """wind-tunnel:tornado mine-cart:mine-wagon mirror-hall:mirror-mirror gilded-door:wooden-door
        arena:coliseum blood-altar:sacrificial-dagger hex-circle:pentacle turntable:clockwise-rotation
        revolving-door:cycle echo-chamber:echo-ripples dice-den:rolling-dices lever-room:lever""",
    "star": """starter:fairy-wand seers-sight:crystal-ball fire-dart:fire-ray riposte:sword-clash
        twist-fate:divided-spiral giants-swing:thor-hammer meteor:burning-meteor mend:healing haste:wingfoot
        tanglevine:vine-whip midas-touch:gold-bar shift-walls:brick-wall demolish:wrecking-ball""",
}
_OTHERS = {
    "fangs": """monster:crossed-swords bat goblin:goblin-head orc:orc-head basilisk:cobra head:dragon-head
        wing:bat-wing""",
    "disc": "treasure:open-treasure-chest gold:two-coins die:perspective-dice-six-faces-random",
    "triangle": "trap:wolf-trap danger:death-skull rubble:stone-pile hourglass flame",
    "square": """room:magic-portal gatekeeper:visored-helm stairs gate:dungeon-gate boot:leather-boot maze
        learn:graduate-cap friends:three-friends computer:robot-golem shared:shaking-hands
        replays:backward-time rules:open-book settings:cog key scroll:scroll-unfurled cards:card-random
        name:quill-ink stopwatch relays:radar-dish binoculars games:card-play torch""",
    "star": "spell:spell-book rune:rune-stone sun trophy:laurels-trophy hint:light-bulb crown",
    "crescent": "moon",
    "drop": "mana:round-potion",
    "heart": "health:hearts",
    "pawn": "meeple",
}
_ICONS = "@iconify-json/game-icons/icons.json"
_FONTS = (("Cinzel", 700), ("Alegreya Sans", 400), ("Alegreya Sans", 700))


def _listed(groups: Mapping[str, str]) -> dict[str, tuple[str, str]]:
    pairs = ((mark, pair.split(":")) for mark, names in groups.items() for pair in names.split())
    return {pair[0]: (pair[-1], mark) for mark, pair in pairs}


CARD_PICTURES = frozenset(_listed(_OF_CARDS))
PICTURES = _listed(_OF_CARDS) | _listed(_OTHERS)
"""For each name, the collection's picture and our plain mark."""


class Art(NamedTuple):
    pictures: Mapping[str, str] = {}
    """The SVG of each, by our name."""
    fonts: str = ""
    """As CSS."""

    def sprite(self, wanted: Container[str] | None = None) -> str:
        """A symbol `p-NAME` for each picture and mark that is wanted, or for all."""
        shapes = {name: (24, f'<path d="{path}z"/>') for name, path in MARKS.items()}
        for name, (_, mark) in PICTURES.items():
            shapes[name] = (512, self.pictures[name]) if self.pictures else shapes[mark]
        return "".join(
            f'<symbol id="p-{name}" viewBox="0 0 {side} {side}">{svg}</symbol>'
            for name, (side, svg) in shapes.items()
            if wanted is None or name in wanted
        )


def from_downloads(downloads: Mapping[str, bytes]) -> Art:
    icons = json.loads(downloads[_ICONS])["icons"]
    faces = []
    for family, weight in _FONTS:
        slug = family.lower().replace(" ", "-")
        font = b64encode(downloads[f"@fontsource/{slug}/files/{slug}-latin-{weight}-normal.woff2"]).decode()
        source = f"url(data:font/woff2;base64,{font})"
        faces.append(f'@font-face{{font-family:"{family}";font-weight:{weight};src:{source}}}')
    return Art({name: icons[icon]["body"] for name, (icon, _) in PICTURES.items()}, "".join(faces))


def at_hand() -> Art:
    """What the page carries, or else what has been downloaded, or else none. It never downloads."""
    if (carried := Path(__file__).with_suffix(".json")).exists():
        return Art(*json.loads(carried.read_bytes()))
    from cli.builder import downloads  # The page has no downloads.

    try:
        return from_downloads(downloads.cached())
    except Trouble:
        return Art()
