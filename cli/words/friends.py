"""Words for friends: who the rival is, and my record against them."""

from collections.abc import Iterable
from datetime import datetime

from cli.words import TITLES
from cli.words.grammar import counted, listed
from cli.words.listing import FALLS
from netplay.events import RivalRecognised, RivalUnproven, Tally
from netplay.protocol.format.friend_records import FriendMatch
from netplay.protocol.friends.book import tally
from netplay.protocol.log.ledger import ABANDONED

_NONE_YET = "You have no friends here yet. Play someone by a code once, and next time you will need none."
_NOT_REMEMBERING = "Remembering friends is off in the settings, so no new friend or result is kept."
_HOW = {"resign": "by resignation", "time": "on time"} | dict.fromkeys(FALLS, "before the end")


def how_to_make_one(*, remembering: bool) -> str:
    """For someone who has no friend yet, or who can make none."""
    return _NONE_YET if remembering else _NOT_REMEMBERING


def record(score: Tally) -> str:
    """As in "3 wins and 1 loss"."""
    losses = f"{score.losses} {'loss' if score.losses == 1 else 'losses'}"
    draws = [counted(score.draws, "draw")] if score.draws else []
    return listed([counted(score.wins, "win"), losses, *draws])


def claims(score: Tally, friend: str) -> str:
    """Empty if there are none."""
    made = [(score.my_claims, "your"), (score.their_claims, f"{friend}'s")]
    return " and ".join(f"{count} abandoned on {whose} word alone" for count, whose in made if count)


def full_record(score: Tally, friend: str) -> str:
    return "; ".join(filter(None, (record(score), claims(score, friend))))


def by_game(matches: Iterable[FriendMatch]) -> dict[str, Tally]:
    played = list(matches)
    games = dict.fromkeys(match.game for match in played)
    return {game: tally(match for match in played if match.game == game) for game in games}


def game_title(game: str) -> str:
    return TITLES.get(game, game)


def outcome(match: FriendMatch, friend: str) -> str:
    if match.reason is None:
        return "unfinished"
    if match.winner is None:
        return "closed with no winner" if match.reason == ABANDONED else "undecided"
    is_mine = match.winner == match.seat
    if match.reason == ABANDONED:
        return "abandoned, on your word alone" if is_mine else f"abandoned, on {friend}'s word alone"
    how = _HOW.get(match.reason, "")
    if not how and len(match.scores) == 2 and match.scores[match.winner] > match.scores[1 - match.winner]:
        how = f"{match.scores[match.seat]} to {match.scores[1 - match.seat]}"
    return f"{'won' if is_mine else 'lost'} {how}".rstrip()


def short_outcome(match: FriendMatch, friend: str) -> str:
    if match.reason == ABANDONED and match.winner is None:
        return "closed"
    if match.reason == ABANDONED:
        return "your claim" if match.winner == match.seat else "their claim"
    return outcome(match, friend)


def dated_outcome(match: FriendMatch, friend: str) -> str:
    return f"{datetime.fromtimestamp(match.date):%Y-%m-%d %H:%M}  {outcome(match, friend)}"


def who(rival: RivalRecognised | RivalUnproven, name_today: str) -> str:
    if isinstance(rival, RivalUnproven):
        return (
            f"Your rival has not shown that they are your friend {rival.namesake}. "
            "Take them for someone new: a name proves nothing."
        )
    if rival.namesake:
        return f"This is someone new, and not your friend {rival.namesake}. They are kept as {rival.name}."
    if rival.is_new:
        return f"{rival.name} is a new friend. Next time you will need no code."
    so_far = f" So far you have {full_record(rival.tally, rival.name)}." if rival.tally != Tally() else ""
    playing_as = f", playing as {name_today}" if name_today != rival.name else ""
    return f"This is your friend {rival.name}{playing_as}.{so_far}"


def waiting(friend: str, game: str) -> str:
    return f"{friend} is waiting for you, to play {game_title(game)}."


def about_forgetting(friend: str) -> str:
    return f"Your record against {friend} will be erased, and you will need a code to meet. The logs stay."


def merged(friend: str) -> str:
    return f"Both are now {friend}, with one record, whichever device they play on."


def forgotten(friend: str) -> str:
    return f"{friend} is forgotten."


def is_a_warning(rival: RivalRecognised | RivalUnproven) -> bool:
    return rival.namesake is not None
