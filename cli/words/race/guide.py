"""For a first race: the game on one screen, and a tip for each new thing as it comes up."""

from cli.words.race.neighbours import bearings_on_draft
from cli.words.teller import Passage, Tip
from engine.race import Race
from engine.race.player import ROOMS
from engine.race.scoring import DAREDEVIL_POINTS, FIRST_OUT_POINTS

WELCOME = (
    Passage(
        "Build a dungeon",
        (
            f"Draft {ROOMS} rooms from the market. A slot's number is its price in time, and whoever has"
            " spent less time goes next. Each room brings a gift, and many change the rooms beside them.",
        ),
    ),
    Passage(
        "Run through it",
        (
            "Move one room a turn. To beat a monster, roll its number on an 8-sided die. A miss costs"
            " health, and at 0 you lose. You start with only 1, so draft some health before big monsters.",
        ),
    ),
    Passage(
        "Most points wins",
        (
            f"Add your rooms, 1 for each gold, {FIRST_OUT_POINTS} for being first out, and"
            f" {DAREDEVIL_POINTS} for ending with less health than your rival.",
        ),
    ),
)

_TIPS = {
    "draft": "Cheap slots let you draft again sooner. Deep slots are slow, but pay gold.",
    "neighbours": "Rooms are laid in the order you draft them, and some change the rooms beside them.",
    "frail": "At 1 health, one missed fight can kill you. Draft health before you run.",
    "moon": "A moon is any gift you like. You will want some health before your first fight.",
    "treasure": "Staying wins the bigger prize, but costs your next turn.",
    "offer": "An offer is made only once. Gold that you keep scores 1 point each.",
    "fight": "A fight is one roll of an 8-sided die: meet the monster's number, or beat it.",
    "spell": "A spell costs mana, and can be cast only at its own moment. Mana scores nothing, so use it.",
    "before": "Some spells work only before the roll. A stored die can be spent in place of a throw.",
    "miss": "A spell may still mend a miss. To stay costs 1 health; to push past, 2 and half the points.",
    "curse": "A curse takes its die off a room's points, so low is good.",
    "last": "Your last tile sends you straight into room 1, even if your rival is still drafting.",
}


def tips(game: Race) -> list[Tip]:
    player, asking, roll = game.player, game.asking, game.roll
    is_draft, ahead = asking == "draft", player.room_at(1) if "move" in game.choices else None
    applies = {
        "draft": is_draft,
        "last": is_draft and len(player.rooms) == ROOMS - 1,
        "frail": is_draft and player.health == 1 and any(room.wants_a_fight for room in player.rooms),
        "neighbours": is_draft and any(bearings_on_draft(player.rooms, tile) for tile in game.market),
        "fight": bool(ahead and ahead.wants_a_fight),
        "curse": bool(roll and roll.kind == "curse"),
        **{topic: asking == topic for topic in ("moon", "treasure", "offer", "before", "miss")},
        "spell": any(action.startswith("cast ") for action in game.choices),
    }
    return [Tip(f"race.{topic}", _TIPS[topic]) for topic, is_now in applies.items() if is_now]
