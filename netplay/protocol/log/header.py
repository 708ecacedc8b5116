"""The terms of a match, which both players sign before any die is thrown.

A header grows by extensions. An extension is any option but the cards and the difficulty, such as a clock.
Its name follows the game's, as in `race+clock`, and the log is then in format 2. A version that lacks it
therefore asks for an upgrade, where it might have misjudged the match.
"""

import datetime
import json
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Self

import engine
import untrusted.json
from engine import Data, Game
from netplay.protocol.format import codec, crypto, limits
from netplay.protocol.format.codec import Malformed, Signed
from netplay.protocol.format.messages import Acceptance, Header
from netplay.series import LONGEST, Series
from netplay.time_control import TimeControl
from netplay.trouble import Kind, Trouble
from untrusted.text import clean

_FORMAT_1_OPTIONS = frozenset({"cards", "difficulty"})
_CLOCK, _DAYS, _SERIES, _DAILY = _OURS = "clock", "days", "best_of", "daily"
"""The options that are not the game's."""
OVER_DAYS = 3
"""The log format of a match over days."""


class Entrant(NamedTuple):
    name: str
    key: bytes
    tip: bytes


class Rules(NamedTuple):
    """One version of a game's rules, or an extension, which always has version 1."""

    name: str
    version: int


PROTOCOL = Rules("protocol", limits.PROTOCOL_VERSION)
"""Listed among a joiner's rules, since friends meet with no hello."""


class Terms(NamedTuple):
    """What is played: the first position, and whatever else has been agreed."""

    game: Game
    clock: TimeControl | None = None
    days: int | None = None
    series: Series | None = None
    daily: str | None = None
    """The date whose deal is played, in place of the two chains' dice."""

    @property
    def options(self) -> Data:
        clock, series = self.clock, self.series
        ours = {
            _CLOCK: clock and [clock.base_ms, clock.increment_ms],
            _DAYS: self.days,
            _SERIES: series and [series.best_of, series.played, *series.wins],
            _DAILY: self.daily,
        }
        return self.game.options | {name: value for name, value in ours.items() if value}

    def of_the_rematch(self, winner: int | None, began: int | None, *, swap: bool = False) -> Self:
        """In a series the other player begins. `swap`: the two change seats."""
        if not self.series:
            return self
        series = self.series.after(winner)
        series = series if series.winner is None else Series(series.best_of)
        game = engine.set_up(type(self.game), self.game.options | {"first": int((began == 0) != swap)})
        return self._replace(game=game, series=series._replace(wins=series.wins[::-1]) if swap else series)

    @property
    def rules(self) -> list[Rules]:
        """All that a program must know to play or check the match, the game first."""
        return [Rules(self.game.name, self.game.rules_version), *_extensions(self.options)]


def create(terms: Terms, entrants: Sequence[Entrant], date: int, *, local: bool = False) -> Header:
    packed = zlib.compress(json.dumps(terms.options, separators=(",", ":")).encode(), 9)
    names, keys, tips = zip(*entrants, strict=True)
    return Header(*_format_and_game(terms), terms.game.rules_version, packed, names, keys, tips, date, local)


def _format_and_game(terms: Terms) -> tuple[int, str]:
    """The oldest log format that can hold the terms, and the header's `game` field."""
    rules = terms.rules
    return OVER_DAYS if terms.days else min(len(rules), 2), "+".join(each.name for each in rules)


def _extensions(option_names: Iterable[str]) -> list[Rules]:
    return [Rules(name.replace("_", "-"), 1) for name in sorted(set(option_names) - _FORMAT_1_OPTIONS)]


def with_joiner(offer: Header, joiner: Acceptance) -> Header:
    """The header of a match over days names only its host. The match id stays that of the offer."""
    return offer._replace(
        names=(*offer.names, joiner.name), keys=(*offer.keys, joiner.key), tips=(*offer.tips, joiner.tip)
    )


def days(header: Header) -> int | None:
    """Raises Malformed."""
    if header.log_format != OVER_DAYS:
        return None
    if type(given := options(header).get(_DAYS)) is not int or given not in limits.DAYS_A_MOVE:
        raise Malformed("its days for a move cannot be read")
    return given


def daily(header: Header) -> str | None:
    """Raises Malformed."""
    if _DAILY not in header.game.split("+"):
        return None
    with suppress(ValueError):
        if datetime.date.fromisoformat(given := str(options(header).get(_DAILY))).isoformat() == given:
            return given
    raise Malformed("the date of its deal cannot be read")


def series(header: Header) -> Series | None:
    """Raises Malformed."""
    return _series(options(header).get(_SERIES)) if "best-of" in header.game.split("+") else None


def match_id(header: Header) -> bytes:
    return crypto.digest("match id", codec.pack(header))


def read(raw: bytes) -> Signed[Header]:
    """A header that its host has signed. Raises Malformed."""
    signed = codec.unpack_signed(raw)
    if not isinstance(signed.message, Header) or not signed.message.keys:
        raise Malformed("it is not a header")
    if not signed.is_by(signed.message.keys[0], b""):
        raise Malformed("the host did not sign it")
    return signed


def game_name(header: Header) -> str:
    return clean(header.game.partition("+")[0], limits.GAME_NAME_CHARACTERS)


def names(header: Header) -> tuple[str, ...]:
    return tuple(clean(name, limits.NAME_CHARACTERS) for name in header.names)


def options(header: Header) -> Data:
    """The game's options, with the clock among them. Raises Malformed."""
    if len(header.options) > limits.OPTIONS_BYTES:
        raise Malformed("its options are too large")
    inflater = zlib.decompressobj()
    try:
        found: Any = untrusted.json.loads(inflater.decompress(header.options, limits.INFLATED_OPTIONS_BYTES))
    except (zlib.error, ValueError):
        found = None
    if not inflater.eof or not isinstance(found, dict):
        raise Malformed("its options cannot be read")
    return found


def terms_of(header: Header) -> Terms:
    """Raises Malformed, or Trouble if the match needs rules that this version does not have."""
    name, *extensions = header.game.split("+")
    known = _known_for(name)
    for needed in (Rules(name, header.rules_version), *(Rules(each, 1) for each in extensions)):
        if needed not in known:
            raise Trouble(Kind.VERSION, other_rules(needed, "This match"))
    given = options(header)
    clock = _clock(given.pop(_CLOCK)) if _CLOCK in given else None
    ours = clock, days(header), series(header), daily(header)
    for option in set(_OURS) & {each.replace("-", "_") for each in extensions}:
        given.pop(option, None)
    try:
        terms = Terms(engine.set_up(engine.rules_of(name, header.rules_version), given), *ours)
    except engine.BadOptions as error:
        raise Malformed(f"its game cannot be played. {str(error).rstrip('.')}") from error
    _check(header, terms)
    return terms


def _check(header: Header, terms: Terms) -> None:
    listed = 1 if terms.days else terms.game.seats
    if terms.days and (terms.clock or header.local):
        raise Malformed("a match over days has two machines and no clock")
    if not listed == len(header.names) == len(header.keys) == len(header.tips):
        raise Malformed("it does not list one player for each seat")
    if (terms.clock or terms.days or terms.series) and terms.game.seats < 2:
        raise Malformed("it has a clock, days or a series, and only one player")
    if terms.series and "first" not in terms.game.option_names:
        raise Malformed("its rules have no series")
    if terms.daily and not header.local:
        raise Malformed("anyone can foresee the deal of the day, so it is for one machine")
    if (header.log_format, header.game) != _format_and_game(terms):
        raise Malformed("its log format or its extensions do not fit its options")


def _series(option: object) -> Series:
    match option:
        case [int(best_of), int(played), int(first), int(second)] if min(best_of, first, second) >= 0:
            series = Series(best_of, played, (first, second))
            if (
                best_of % 2
                and best_of <= LONGEST
                and series.winner is None
                and first + second <= played < 10**4
            ):
                return series
    raise Malformed("its series cannot be read")


def _clock(option: object) -> TimeControl:
    try:
        match option:
            case [base_ms, increment_ms] if type(base_ms) is type(increment_ms) is int:
                return TimeControl(base_ms, increment_ms)
    except ValueError:
        pass
    raise Malformed("its clock cannot be read")


def known_rules() -> list[Rules]:
    """All that this version can play."""
    return [PROTOCOL, *dict.fromkeys(rules for name in engine.GAMES for rules in _known_for(name))]


def _known_for(game: str) -> list[Rules]:
    versions = engine.versions_of(game) if game in engine.GAMES else []
    option_names = [*_OURS, *(name for rules in versions for name in rules.option_names)]
    return [*(Rules(game, rules.rules_version) for rules in versions), *_extensions(option_names)]


def newest(name: str, among: Iterable[Rules]) -> int:
    """The highest version of those rules, or 0 if they are not there."""
    return max((rules.version for rules in among if rules.name == name), default=0)


def other_rules(theirs: Rules, them: str, mine: int | None = None) -> str:
    """Says who must upgrade, and how."""
    name, mine = clean(theirs.name, limits.GAME_NAME_CHARACTERS), mine or newest(theirs.name, known_rules())
    what = "the protocol" if name == PROTOCOL.name else f"the {name} rules"
    differ = f"{them} has version {theirs.version} of {what}, and you have version {mine}."
    if mine < theirs.version:
        return (
            f"{differ} You must upgrade Deepdraft: get the newer folder or web page from your friend, and "
            "start that. Your matches and friends are kept."
        )
    return (
        f"{differ} {them} must upgrade Deepdraft: send them the folder or web page that you play with, and "
        "they start that. Their matches and friends are kept."
    )


def other_protocol(version: int, them: str) -> str:
    return other_rules(PROTOCOL._replace(version=version), them)
