"""A position of the race as numbers, seen from the player whose turn it is."""

from math import log, sqrt, tanh
from typing import Final, NamedTuple

from engine.bots.evaluator import Features, logistic
from engine.bots.race.death_risk import risk_at
from engine.bots.race.dungeon_value import dungeon_value, worth_to
from engine.bots.race.prices import LIFE, PRICE, TURN, USUAL_SLOT
from engine.bots.race.spell_values import spell_value
from engine.race import Race
from engine.race.market import SLOT_GOLD
from engine.race.player import DRAFTING, OUT, ROOMS, Player
from engine.race.scoring import DAREDEVIL_POINTS, FIRST_OUT_POINTS

MERIT_PRICES: Final = {
    "points": 1,
    "daredevil": 1,
    "turns": TURN,
    "safety": LIFE,
    "mana": PRICE["mana"],
    "spells": PRICE["spell"],
}

_SLOT_COSTS: Final = [TURN * slot - SLOT_GOLD.get(slot, 0) for slot in range(1, 7)]
_SURE: Final = 1e-4


class Standing(NamedTuple):
    points: float
    turns: float
    """Until this player is out."""
    hindrance: float
    health: float
    """What should be left at the end."""
    risk: float
    unknowns: float
    """How much can still happen."""
    details: Features
    assets: Features
    """Things that are worth about so many points each."""


def features(race: Race) -> Features:
    mine, theirs = _standing(race, race.player), _standing(race, race.rival)
    spread = _spread(mine, theirs)
    head_start = _head_start(race, mine, theirs)
    first_out = (
        tanh(3 * head_start / spread) if race.first_out is None else _sign(race.first_out == race.player.seat)
    )
    daredevil = _daredevil(mine, theirs)
    lead = (
        mine.points - theirs.points + head_start + FIRST_OUT_POINTS * first_out + DAREDEVIL_POINTS * daredevil
    )
    on_points = _bounded(lead / spread, 6)
    return (
        _log_odds(logistic(1.5 * on_points), mine.risk, theirs.risk) / 2,
        on_points / 2,
        _bounded(head_start / spread, 3),
        first_out,
        4 * first_out / spread,
        daredevil,
        3 * daredevil / spread,
        spread / 10,
        1 / spread,
        *[_bounded((my - their) / spread, 3) for my, their in zip(mine.assets, theirs.assets, strict=True)],
        *mine.details,
        *theirs.details,
    )


def merits(race: Race, seat: int) -> dict[str, float]:
    player, rival = race.players[seat], race.players[1 - seat]
    mine, theirs = _standing(race, player), _standing(race, rival)
    return {
        "points": mine.points - theirs.points,
        "daredevil": DAREDEVIL_POINTS * _daredevil(mine, theirs),
        "turns": _head_start(race, mine, theirs)
        if player is race.player
        else -_head_start(race, theirs, mine),
        "safety": 1 - mine.risk,
        "mana": player.mana,
        "spells": len(player.spells) - len(player.flipped),
    }


def _standing(race: Race, player: Player) -> Standing:
    dungeon = dungeon_value(race, player)
    undrafted, ahead = ROOMS - len(player.rooms), min(ROOMS, OUT - player.position)
    mana = min(12, max(0, player.mana + dungeon.mana))
    spells = spell_value(player, dungeon.mana / 2 + undrafted / 4)
    use = min(1, ahead / 4)
    rescues, hazards = min(6, spells.rescues), len(dungeon.hazards)
    foreseen = (player.stored_die.face - 3) / 5 if player.stored_die and hazards else 0
    risk = risk_at(dungeon.risks, player.health + 0.7 * rescues + max(0, foreseen) / 2 + undrafted / 5)
    health = max(1, player.health + dungeon.health + min(rescues, hazards) / 3)
    bargain = _best_bargain(race, player) if undrafted else 0
    return Standing(
        points=dungeon.points + player.gold,
        turns=max(0, ahead + player.waits + player.owes_rematch - player.extra_turns + dungeon.delay)
        if ahead
        else 0,
        hindrance=dungeon.hindrance,
        health=health,
        risk=risk if player.health else 1,
        unknowns=1.5 * ahead + 2 * hazards + 2.5 * undrafted,
        details=(
            undrafted / ROOMS,
            ahead / ROOMS,
            player.position == DRAFTING,
            player.position == OUT,
            min(player.health, 10) / 5,
            1 / max(1, player.health),
            min(player.mana, 8) / 4 * use,
            min(player.gold, 4) / 4 * use,
            rescues / 3 * use,
            hazards / 6,
            3 * risk,
            2 * risk_at(dungeon.risks, player.health),
            3 * risk_at(dungeon.risks, player.health + 2),
            player.owes_rematch,
        ),
        assets=(
            min(health, 8),
            sqrt(mana) * 2 * use,
            min(rescues, hazards + undrafted) * 2,
            spells.tricks * use,
            (min(len(player.spells) - len(player.flipped), 6) + dungeon.spells) * use,
            2 * foreseen,
            bargain,
            undrafted,
            dungeon.delay,
            player.gold,
            hazards,
        ),
    )


def _spread(mine: Standing, theirs: Standing) -> float:
    return sqrt(1 + mine.unknowns + theirs.unknowns)


def _daredevil(mine: Standing, theirs: Standing) -> float:
    """1 if that prize is surely mine, and -1 if it is surely theirs."""
    return tanh(5 * (theirs.health - mine.health) / (1 + _spread(mine, theirs)))


def _head_start(race: Race, mine: Standing, theirs: Standing) -> float:
    """How many turns before the rival the mover should get out."""
    turns = theirs.turns - mine.turns + 0.5
    if race.first_out is None:
        turns += mine.hindrance - theirs.hindrance
    if not race.track_is_live:
        return turns
    drafts = len(race.player.rooms) - len(race.rival.rooms)
    return turns + race.rival.time - race.player.time + USUAL_SLOT * drafts + (race.asking == "turn")


def _best_bargain(race: Race, player: Player) -> float:
    offers = zip(race.market, _SLOT_COSTS, strict=False)
    return max([worth_to(race, player, tile) - cost for tile, cost in offers], default=0)


def _log_odds(on_points: float, my_risk: float, their_risk: float) -> float:
    chance = (1 - my_risk) * (1 - their_risk) * on_points + their_risk * (1 - my_risk / 2)
    return log((chance + _SURE) / (1 - chance + _SURE))


def _bounded(x: float, most: float) -> float:
    return most * tanh(x / most)


def _sign(holds: bool) -> int:
    return 1 if holds else -1
