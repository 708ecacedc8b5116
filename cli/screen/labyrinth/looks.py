"""Labyrinth's own styles."""

from cli.screen.draw.palette import PALETTE, Look


def _paint(colour: str) -> Look:
    """The same in both themes, as on a printed card."""
    return Look(colour, colour)


LOOKS = {
    # The backs of cards: out of reach, and in the torchlight
    "back": Look("#39467c on #1c2448", "#a9b6df on #c5d0ee"),
    "back.lit": Look("#7088dc on #2b3c8c", "#7f98e6 on #3450b0"),
    "back.hall": Look("#683a70 on #44104c", "#cba0d4 on #f0c8f6"),
    "back.hall.lit": Look("#c070c0 on #6c2a72", "#cd8ad2 on #853a8c"),
    "back.name": Look("#7783b3", "#55629a"),
    "back.name.lit": Look("#ffe9a8 bold", "#fff3c4 bold", "bold"),
    # The ground
    "gap": Look(*(look.partition(" on ")[2] for look in PALETTE["table"][:2])),
    "floor": Look("on #544022", "on #cdb887"),
    "floor.seat0": Look("on #124a58", "on #bfe8e2"),
    "floor.seat1": PALETTE["seat1.paper"],
    "floor.edge": Look("#7d6c4c", "#a8997a"),
    "floor.gate": Look("on #54388a", "on #b49be6"),
    "felt": Look("on #17302a", "on #b9d3bd"),
    "fee.dear": Look("#e6d6ff on #54388a", "#2c1560 on #cbb8f2"),
    "rubble": Look("#67626e", "#9a927f"),
    "rubble.dark": Look("#403d48", "#c4bca8"),
    # The faces of cards
    "face": Look("on #f4efe2", "on #ffffff"),
    "face.under": Look("on #d6cdb6", "on #efe9d8"),
    "face.spent": Look("on #b5ad99", "on #ece6d6"),
    "face.spent.under": Look("on #a29a86", "on #ded6c0"),
    "face.tag": Look("", "", "reverse"),
    "suit.red": Look("#c4202c bold", "#c4202c bold", "bold"),
    "suit.black": Look("#1b1b22 bold", "#1b1b22 bold", "bold"),
    "wager.unspent": Look("#2c3242", "#ddd5be"),
    # Pixel art
    "paint.red": _paint("#c4202c"),
    "paint.blue": _paint("#2f4ea8"),
    "paint.gold": _paint("#e8b02e"),
    "paint.skin": _paint("#f0c09a"),
    "paint.black": _paint("#1b1b22"),
    "paint.grey": _paint("#8d8d99"),
    "paint.stone": _paint("#62626f"),
    "paint.bone": Look("#efe4c4", "#fffaea"),
    "paint.pink": _paint("#e09a94"),
    "paint.green": Look("#74bf4c", "#58a532"),
    "paint.moss": Look("#3f8438", "#2f6e2c"),
    "paint.brown": _paint("#a5683a"),
    "paint.umber": _paint("#6e4026"),
    "paint.violet": _paint("#9a7ad8"),
    "paint.plum": _paint("#5c4296"),
    "paint.slate": Look("#7fa3b8", "#6690aa"),
    "paint.ink": _paint("#48677e"),
    "paint.ice": _paint("#8ff5ff"),
    "dragon.scale": _paint("#d23b32"),
    "dragon.light": _paint("#f0694a"),
    "dragon.shade": _paint("#96222a"),
    "dragon.wing": Look("#4a1622", "#c9787a"),
    "dragon.rib": Look("#741e28", "#8f3340"),
    "dragon.belly": _paint("#e89a4a"),
    "dragon.plate": _paint("#c9722f"),
    "dragon.maw": _paint("#2a0a10"),
    "dragon.eye": _paint("#fff06a"),
    "dragon.fire": _paint("#ff8a1e"),
    "flame.tip": Look("#fff06a", "#6b4400"),
    "lair.rock": Look("#272733", "#d5cdb8"),
    "lair.hoard": _paint("#a87414"),
    # Every other chip in a stack
    "stack.white.edge": Look("#aaa595", "#dedacf"),
    "stack.red.edge": _paint("#8e1c24"),
    "stack.black.edge": Look("#2f313b", "#55586a"),
    "stack.blue.edge": Look("#234596", "#14327c"),
}

FLAME = ("flame.tip", "gold", "gold", "dragon.fire", "dragon.light")
"""The inks of big letters, from the top down."""
