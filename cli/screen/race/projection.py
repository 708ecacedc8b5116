"""The positions inside a step, which the engine passes through without stopping. They are only for show."""

from engine import Event
from engine.race import Race
from engine.race import events as ev
from engine.race.player import OUT, Player, StoredDie
from engine.race.room import Room
from engine.race.spells import pay_and_mark_used


def projected(game: Race, event: Event) -> Race:
    """The position once the event has happened."""
    game = game.copy()
    game.question, game.choices, game.rolls = None, (), []
    if isinstance(event, ev.TileRevealed):
        game.market.append(event.tile)
        return game
    player = game.players[event.seat]  # type: ignore[attr-defined]
    if not isinstance(event, ev.GotStuck):
        game.actor, game.player, game.rival = player.seat, player, game.players[1 - player.seat]
    for change in (_change_holdings, _change_dungeon, _change_pace):
        change(game, player, event)
    return game


def _change_holdings(game: Race, player: Player, event: Event) -> None:
    match event:
        case ev.Gained(what=what, n=n):
            player.add(what, n)
        case ev.Lost(what=what, n=n):
            player.add(what, -n)
        case ev.Stole(what=what, n=n):
            player.add(what, n)
            game.rival.add(what, -n)
        case ev.OfferTaken(offer=offer) if offer.what:
            player.add(offer.what, -offer.n)
        case ev.FightLost(wounds=wounds):
            player.health -= wounds
        case ev.SpellDrawn(spell=spell):
            player.spells += (spell,)
        case ev.SpellCast(spell=spell):
            pay_and_mark_used(player, spell)
        case ev.DieForeseen(sides=sides, face=face):
            player.stored_die = StoredDie(sides, face)
        case ev.DieRolled(was_stored=True):
            player.stored_die = None


def _change_dungeon(game: Race, player: Player, event: Event) -> None:
    match event:
        case ev.Drafted(slot=slot):
            player.rooms.append(Room(game.market.pop(slot - 1)))
            player.time += slot
        case ev.Entered(number=number):
            player.position = number
        case ev.FightWon() | ev.FightLost() | ev.RoomMarked():
            player.rooms[event.number - 1] = event.room
        case ev.RoomsSwapped(numbers=(one, other)):
            player.rooms[one - 1], player.rooms[other - 1] = event.rooms
        case ev.Escaped(first=first):
            player.position, player.extra_turns = OUT, 0
            game.first_out = player.seat if first else game.first_out


def _change_pace(game: Race, player: Player, event: Event) -> None:
    match event:
        case ev.TreasureChosen(stayed=True):
            player.waits += 1
        case ev.GotStuck(turns=turns):
            player.waits += turns
        case ev.Waited(left=left):
            player.waits = left
        case ev.ExtraTurnsGained(turns=turns):
            player.extra_turns += turns
        case ev.ExtraTurnTaken(left=left):
            player.extra_turns = left
        case ev.FightLost(choice="stay"):
            player.owes_rematch = True
        case ev.FightBegan():
            player.owes_rematch = False
