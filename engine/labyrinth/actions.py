"""Action words, made once and shared, since bots ask for them millions of times."""

from functools import lru_cache
from typing import TypeAlias

from engine.labyrinth.grid import Region, spaces_in
from engine.labyrinth.odds import FACES

Actions: TypeAlias = tuple[str, ...]

DIE: Actions = tuple(map(str, FACES))


@lru_cache(maxsize=8192)
def at_spaces(verb: str, region: Region) -> Actions:
    return tuple(f"{verb} {space}" for space in spaces_in(region))


@lru_cache(maxsize=512)
def of_amounts(verb: str, least: int, most: int) -> Actions:
    return tuple(f"{verb} {amount}" for amount in range(least, most + 1))
