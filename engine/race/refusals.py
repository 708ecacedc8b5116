"""Why an action is not allowed, in the players' words."""

from engine.game import CHANCE
from engine.race.cards import Mode, Spell
from engine.race.fight import WOUNDS
from engine.race.gifts import TAKE_ANYTHING
from engine.race.market import DRAFTS, SLOTS
from engine.race.player import DRAFTING, OUT
from engine.race.position import Position
from engine.race.spells import could_only_hurt, has_aim
from untrusted.text import quoted

MOMENTS = {
    "turn": "at the start of your turn",
    "before": "before a fight roll",
    "after": "after a roll",
    "miss": "after a miss in a fight",
}
_WORDS = (
    *DRAFTS, *TAKE_ANYTHING,
    "move", "wait", "fight", "grab", "stay", "pay", "use", "pass", "roll", "spend", "push", "accept",
)  # fmt: skip
_FIRST = {
    "draft": "It is your turn to draft",
    "moon": "You have a moon to spend first",
    "turn": "Your turn is only beginning",
    "treasure": "You are at a treasure",
    "offer": "You have an offer to answer",
    "before": "The die is still to be thrown",
    "after": "The roll is still to be settled",
    "miss": "You missed, and the fight is still to be settled",
}


def refusal(race: Position, action: object) -> str:
    if race.result:
        return "The game is over."
    if not isinstance(action, str):
        return f'An action is text, such as "{race.choices[0]}", and not {type(action).__name__}.'
    if race.actor == CHANCE:
        return f"Chance acts now, and {quoted(action)} is not one of its outcomes."
    reason = _reason(race, action) or f"{quoted(action)} is not an action of the race."
    return f"{reason} You can: {', '.join(race.choices)}."


def why_not_cast(race: Position, seat: int, spell: Spell, mode: Mode) -> str | None:
    """Why the seat cannot cast a spell that they hold, or None if they can."""
    player = race.players[seat]
    if race.actor == seat and mode.action in race.choices:
        return None
    if spell in player.flipped:
        return f"{spell.name} is exhausted: it works once a game."
    if spell in player.cast_this_turn:
        return f"{spell.name} has been cast this turn already."
    if player.position in (DRAFTING, OUT):
        return f"{spell.name} can only be cast underground."
    if spell.cost > player.mana:
        return f"You need {spell.cost} mana for {spell.name}, and have {player.mana}."
    if race.actor == seat and _is_its_moment(race, spell):
        if not has_aim(player, mode):
            return f"{spell.name} aims at a room that is EMPTY or outside the dungeon."
        if could_only_hurt(race, spell, mode):
            return "Raising a curse die could only hurt you."
    return f"{spell.name} can only be cast {' or '.join(MOMENTS[moment] for moment in spell.when)}."


def _is_its_moment(race: Position, spell: Spell) -> bool:
    if race.asking == "before" and race.rolls[-1].kind != "fight":
        return False
    return race.asking in spell.suits


def _reason(race: Position, action: str) -> str | None:
    verb, _, rest = action.partition(" ")
    if verb == "cast":
        return _about_casting(race, rest)
    if action in _WORDS:
        return _about_the_rules(race, action) or f"{_FIRST[race.asking or '']}, so you cannot {action} now."
    if verb == "draft":
        return f"The market has slots 1 to {SLOTS}."
    return None


def _about_casting(race: Position, words: str) -> str:
    spell_id, _, mode_name = words.partition(" ")
    spell = race.cards.spells.get(spell_id)
    if spell is None:
        return f"There is no spell called {quoted(spell_id)}."
    if spell not in race.player.spells:
        return f"You do not hold {spell.name}."
    for mode in spell.modes:
        if mode.name == mode_name and (reason := why_not_cast(race, race.player.seat, spell, mode)):
            return reason
    return f"{spell.name} is cast with: {' or '.join(mode.action for mode in spell.modes)}."


def _about_the_rules(race: Position, action: str) -> str | None:
    player = race.player
    match race.asking, action:
        case "moon", "take spell":
            return "The spellbook is empty."
        case "turn", "move" | "wait" if player.owes_rematch:
            return f"You owe the {player.room.tile.name} a rematch."
        case "turn", "move":
            return "You must wait out your wait tokens before you move."
        case "turn", "wait":
            return "You hold no wait token."
        case "turn", "fight":
            return "You owe no rematch."
        case "before", "spend":
            return f"You have no stored D{race.rolls[-1].sides} to spend."
        case "miss", "stay" | "push":
            return f"You need {WOUNDS[action] + 1} health to {action}, and have {player.health}."
        case "miss", "accept":
            return "You have the health to live through this miss."
    return None
