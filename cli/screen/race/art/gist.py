"""A card's gist, abridged step by step until it fits its cells."""

import re
from collections.abc import Iterator

from cli.screen.draw import glyphs
from cli.words.race.gist import effect_gist, spell_gist, tile_gist
from engine.race.cards import Effect, Spell, Tile

_ABRIDGEMENTS = (
    {r" D\d\b(?<!a D\d)": "", " or stay ": " / ", "gift of": "gift"},
    {r"(\d+) harder": rf"{glyphs.UP}\1", r"(\d+) easier": rf"{glyphs.DOWN}\1", ",(?! else)": ""},
    {"collapse": "ruin", r"\b(may|roll|pay) ": "", "rival waits": "stall"},
    {",? else [^/]*": " "},
    {"win: ": ""},
    {"unless": "not"},
    {"curse": glyphs.CURSE},
    {"next 2|2 ahead": glyphs.POINT_RIGHT * 2, "prev": glyphs.POINT_LEFT, "next": glyphs.POINT_RIGHT},
)


def tile_gists(tile: Tile) -> Iterator[str]:
    """From the fullest to the tersest."""
    return _abridged(tile_gist(tile))


def spell_gists(spell: Spell) -> Iterator[str]:
    return _abridged(spell_gist(spell))


def sign(effect: Effect, room: int) -> str:
    """What an effect does to a room, in that many cells if it can be."""
    *fuller, tersest = _abridged(effect_gist(effect))
    return next((words for words in fuller if len(words) <= room), tersest)


def _abridged(gist: str) -> Iterator[str]:
    for replacements in ({}, *_ABRIDGEMENTS):
        for long, short in replacements.items():
            gist = re.sub(long, short, gist)
        yield " ".join(re.sub(f"([{glyphs.ROOMY}]),", r"\1", gist).replace(" ,", ",").split())
