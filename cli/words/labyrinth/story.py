"""A sentence for each event."""

from collections.abc import Sequence

from cli.words.grammar import listed, percent
from cli.words.labyrinth.nouns import (
    ORDINALS,
    a_monster,
    card_name,
    chips,
    is_duel,
    monster_name,
    points,
    prize,
)
from engine import Event
from engine.labyrinth import Chip, Labyrinth, chance_of_winning, events
from engine.labyrinth.duel import GREAT_HALL
from engine.labyrinth.events import Special
from engine.labyrinth.hero import FATAL_BURNS, Deed
from engine.labyrinth.position import LEVELS, RUNE_BONUS

_LEVELS = {
    1: "Level 1. A torch is lit.",
    2: "Level 2. The stairs wind down, and the Monsters grow twice as mighty.",
    3: "Level 3. The walls are warm. Something vast is breathing below.",
}
_SOLO_AIM = f"Find and pay a Gatekeeper to go down. The Dragon waits below level {LEVELS}."
_DUEL_AIM = (
    "More Glory wins. Each space you take flies your banner, "
    f"worth its Monster's number, or double in column {GREAT_HALL}."
)
_SPECIALS = {
    Special.CURSE: "a Curse! It drains {}.",
    Special.LARDER: "a Larder, with {}.",
    Special.PURSE: "a Purse, with {}.",
    Special.BOOTS: "Boots, worth {}.",
    Special.FOUNTAIN: "a Fountain, which gives {}.",
}
_DEEDS = {
    Deed.BANNERS: "{name}'s banners earn {points}.",
    Deed.VICTORY: "Victory is worth {points}.",
    Deed.CHIPS: "The chips left over add {points}.",
}


def sentence(event: Event, game: Labyrinth, names: Sequence[str]) -> str | None:  # noqa: C901
    name = names[getattr(event, "seat", 0)]
    match event:
        case events.ChipsRolled():
            bonus = f", plus {event.bonus}" if event.bonus else ""
            return f"{event.chip.title()} starts at {event.total} (rolled {_sum(event.dice)}{bonus})."
        case events.LevelBegan():
            aim = _DUEL_AIM if is_duel(game) else _SOLO_AIM
            return f"{_LEVELS[1]} {aim}" if event.level == 1 else _LEVELS[event.level]
        case events.DragonWoke():
            mights = listed(str(LEVELS * head) for head in event.heads)
            return f"The Dragon wakes! To fell its heads, beat {mights}."
        case events.Approached():
            return f"{name} creeps through the passage to {event.space}." if event.by_passage else None
        case events.Turned():
            return _turned(event, name)
        case events.Raided():
            holder = a_monster(event.monster)
            return f"{name} spends {event.cost} Dexterity to raid {event.space}, held by {holder}."
        case events.Occupied():
            return f"{name} plants a banner on {event.space}." if is_duel(game) else None
        case events.Destroyed():
            return f"The roof of {event.space} caves in."
        case events.Overpowered():
            return f"{name} swats the {monster_name(event.monster)} aside."
        case events.Committed():
            chance = percent(chance_of_winning(event.foe, event.strength))
            return f"{name} commits {event.strength or 'no'} Strength ({chance} to win)."
        case events.Fought():
            return _fought(event)
        case events.Looted():
            return f"{name} takes {chips(event.amount, event.chip)}."
        case events.Wounded():
            return _wounded(event, name, game)
        case events.FleeRolled():
            outcome = "gets away" if event.escaped else "is caught"
            return f"{name} spends {event.cost} Dexterity to flee, rolls {event.die} and {outcome}."
        case events.SpecialRolled():
            return _special_rolled(event, name)
        case events.Searched():
            found = "a secret passage!" if event.found else "only stone."
            return f"{name} spends {event.cost} Dexterity to search, rolls {event.die} and finds {found}"
        case events.Paid():
            return f"{name} pays {event.fee} Money, and the gate at {event.space} opens."
        case events.Left():
            return _left(event, name, game)
        case events.Ate():
            return f"Exhausted, {name} eats {event.food} Food for as much Strength."
        case events.Scored():
            return _scored(event, name, game)
        case events.Passed():
            if event.is_forced:
                return f"{name} can only pass."
            return f"{name} passes{' too' if event.in_a_row > 1 else ''}."
        case events.HeadFell():
            return f"{name} strikes off the {ORDINALS[event.head]} head!"
        case events.Burned():
            return _burned(event, name, game)
        case events.Expired():
            return f"{name} sinks to the floor, with no Strength and no Food."
        case events.Trapped():
            return f"The walls close in. {name} is trapped."
    raise LookupError(f"no sentence is written for {event}")


def _sum(dice: Sequence[int]) -> str:
    return "+".join(map(str, dice))


def _turned(event: events.Turned, name: str) -> str:
    monster, treasure = event.pile
    if event.pile.is_gatekeeper:
        return f"{name} meets {a_monster(monster)} at {event.space}, who asks {event.fee} Money."
    if event.pile.is_surprise:
        return (
            f"A surprise at {event.space}! {name} turns the {card_name(monster)} and {card_name(treasure)}."
        )
    return f"{name} finds {a_monster(monster)} at {event.space}, guarding {prize(treasure)}."


def _fought(event: events.Fought) -> str:
    margin = event.total - event.foe.might
    verdict = {0: "a tie, which loses.", 1: "won by a whisker!"}.get(margin, "won!" if event.won else "lost.")
    sources = ["level", "Runes" if event.foe.rune_bonus else "", "Strength" if event.commitment else ""]
    roll = f"{_sum(event.dice)}, plus {event.total - sum(event.dice)} for {listed(filter(None, sources))}"
    return f"Dice {roll}, make {event.total} against {event.foe.might}: {verdict}"


def _wounded(event: events.Wounded, name: str, game: Labyrinth) -> str:
    if not event.losses:
        return f"The wound costs {name} nothing more."
    losses = listed([chips(amount, chip) for chip, amount in event.losses])
    if event.unpaid and game.difficulty.as_written:
        return f"The wound costs {name} {losses}, and {event.unpaid} missing Strength is forgiven."
    took_food_instead = event.unpaid and Chip.FOOD in dict(event.losses)
    return f"The wound costs {name} {losses}{', as Strength has run out' if took_food_instead else ''}."


def _special_rolled(event: events.SpecialRolled, name: str) -> str:
    if not event.change:
        found = "a Curse, but there is too little Strength to drain."
    elif event.chip:
        found = _SPECIALS[event.special].format(chips(abs(event.change), event.chip))
    else:
        found = f"a Rune! It adds {RUNE_BONUS} against the Dragon."
    return f"{name} rolls {event.special:d}: {found}"


def _left(event: events.Left, name: str, game: Labyrinth) -> str:
    if event.by_choice:
        return f"{name} leaves the Gatekeeper for later."
    if event.money < event.fee:
        return f"{name} has only {event.money} Money, and turns back."
    return f"{name} has fewer than {game.banners_to_pay} banners, and is turned away."


def _scored(event: events.Scored, name: str, game: Labyrinth) -> str | None:
    if event.deed is Deed.MONSTERS:
        return None
    return _DEEDS.get(event.deed, "{name} earns {points}.").format(
        name=name, points=points(event.points, game)
    )


def _burned(event: events.Burned, name: str, game: Labyrinth) -> str:
    if event.burns < FATAL_BURNS:
        return f"Dragonfire! {name} takes a burn, and cannot stand another."
    return f"Dragonfire! {name} takes a second burn, and {'can fight no more' if is_duel(game) else 'falls'}."
