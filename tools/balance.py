"""Plays a card set of the race, bot against bot, and reports how fair and how varied it is.

    python -m tools.balance [CARDS.toml] [--bot LEVEL] [--games N] [--budget N] [--seed N]

Each rate comes with its 95% confidence interval. A card's rate is how often its owner wins.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from engine import BadOptions, Event, Result
from engine.bots import BUDGET, LEVELS
from engine.race import Race, events, read_cards
from engine.race.cards import CardSet, flattened
from engine.race.market import SLOTS
from tools.tournament import GAMES, GAMES_WITH_HARD, Rate, count, play, progress


class Tally:
    """How often each thing was tried, and how often it came off."""

    def __init__(self) -> None:
        self._tries: Counter[tuple[str, str]] = Counter()
        self._hits: Counter[tuple[str, str]] = Counter()

    def note(self, topic: str, thing: str, hit: bool) -> None:
        self._tries[topic, thing] += 1
        self._hits[topic, thing] += hit

    def rate(self, topic: str, thing: str = "") -> Rate:
        return Rate(self._hits[topic, thing], self._tries[topic, thing])

    def note_game(self, happened: Sequence[Event], result: Result) -> None:
        self.note("death", "", result.reason == "death")
        self.note("undecided", "", result.winner is None)
        for event in happened:
            self._note_choice(event)
            if result.winner is not None:
                self._note_winner(event, result.winner)

    def _note_winner(self, event: Event, winner: int) -> None:
        match event:
            case events.FirstDrafterPicked(seat):
                self.note("first drafter", "", seat == winner)
            case events.Escaped(seat, first=True):
                self.note("first out", "", seat == winner)
            case events.Drafted(seat, tile=tile):
                self.note("tile", tile.id, seat == winner)
            case events.SpellDrawn(seat, spell):
                self.note("spell", spell.id, seat == winner)

    def _note_choice(self, event: Event) -> None:
        match event:
            case events.Drafted(slot=taken):
                for slot in range(1, SLOTS + 1):
                    self.note("slot", str(slot), slot == taken)
            case events.OfferTaken(offer=offer):
                self.note("offer", offer.name, True)
            case events.OfferPassed(offer=offer, could_pay=True, could_aim=True):
                self.note("offer", offer.name, False)
            case events.TreasureChosen(tile=tile, stayed=stayed):
                self.note("stay", tile.id, stayed)


def measure(fresh: Race, level: str, games: int, seed: int, budget: int) -> Tally:
    tally = Tally()
    for number in progress(games, "balance"):
        game = fresh.copy()
        happened = play(game, (level, level), f"balance {seed} {number}", budget)
        assert game.result is not None
        tally.note_game(happened, game.result)
    return tally


def report(tally: Tally, cards: CardSet) -> Iterator[str]:
    yield f"The first drafter wins {tally.rate('first drafter')}."
    yield f"The first one out wins {tally.rate('first out')}."
    yield f"Games that end in a death: {tally.rate('death')}."
    if tally.rate("undecided").hits:
        yield f"Games that run past the limits, and end undecided: {tally.rate('undecided')}."
    tiles = {tile.id: tile.name for tile in cards.tiles.values()}
    spells = {spell.id: spell.name for spell in cards.book.values()}
    treasures = {tile.id: tile.name for tile in cards.tiles.values() if tile.kind == "treasure"}
    slots = {str(slot): str(slot) for slot in range(1, SLOTS + 1)}
    yield from _table(tally, "slot", ("Slot", "Drafts", "Taken"), slots, ranked=False)
    yield from _table(tally, "tile", ("Tile", "Drafted", "Owner wins"), tiles)
    yield from _table(tally, "spell", ("Spell", "Drawn", "Owner wins"), spells)
    yield from _table(tally, "offer", ("Offer", "Could be taken", "Taken"), _offer_names(cards))
    yield from _table(tally, "stay", ("Treasure", "Entered", "Stayed"), treasures)


def _table(
    tally: Tally, topic: str, headings: Sequence[str], names: dict[str, str], ranked: bool = True
) -> Iterator[str]:
    rows = [(name, tally.rate(topic, thing)) for thing, name in names.items()]
    if ranked:
        rows.sort(key=lambda row: -row[1].hits / max(1, row[1].tries))
    yield from ("", f"| {' | '.join(headings)} |", "|---|---|---|")
    yield from (f"| {name} | {rate.tries:,} | {rate} |" for name, rate in rows)


def _offer_names(cards: CardSet) -> dict[str, str]:
    """An offer goes by its card, and also by its place if the card has several."""
    on_tiles = (tile.effects for tile in cards.tiles.values())
    on_spells = (mode.effects for spell in cards.spells.values() for mode in spell.modes)
    offers = [
        offer for effects in (*on_tiles, *on_spells) for offer in flattened(effects) if offer.do == "offer"
    ]
    on_card = Counter(offer.card for offer in offers)
    return {
        offer.name: offer.card + (f" ({offer.name})" if on_card[offer.card] > 1 else "") for offer in offers
    }


def _race_with(parser: argparse.ArgumentParser, cards: Path | None) -> Race:
    try:
        return Race(read_cards(cards.read_bytes()) if cards else None)
    except OSError as error:
        parser.error(f"{cards}: {error.strerror}. Name a file like the one that `deepdraft cards` writes")
    except BadOptions as error:
        parser.error(f"{cards}: {error}")


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cards", nargs="?", type=Path, help="(default: the shipped set)")
    parser.add_argument("--bot", choices=LEVELS, default="normal")
    parser.add_argument("--games", type=count, help=f"(default: {GAMES}, or {GAMES_WITH_HARD} with hard)")
    parser.add_argument("--budget", type=count, default=BUDGET, help=f"of the hard bot (default: {BUDGET})")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args(argv)
    fresh, is_hard = _race_with(parser, arguments.cards), arguments.bot == "hard"
    games = arguments.games or (GAMES_WITH_HARD if is_hard else GAMES)
    tally = measure(fresh, arguments.bot, games, arguments.seed, arguments.budget)
    bot = f"the {arguments.bot} bot" + (f" (budget {arguments.budget:,})" if is_hard else "")
    print(f"{arguments.cards or 'The shipped cards'}: {games:,} games of {bot}, seed {arguments.seed}.")
    print(*report(tally, fresh.cards), sep="\n")


if __name__ == "__main__":
    main()
