"""`deepdraft friends`"""

import os
from dataclasses import asdict
from datetime import datetime

from cli.app import settings
from cli.options import Options
from cli.output import complain, emit, print_lines
from cli.requests import FriendsRequest
from cli.words import friends as words
from netplay.protocol.format.friend_records import Friend, FriendMatch
from netplay.protocol.friends.book import tally
from netplay.storage import friends
from netplay.trouble import Kind

_LATEST_MATCHES = 3


def run_friends(request: FriendsRequest, options: Options) -> int:
    if request.rename:
        print_lines(
            [f"{request.rename[0]} is now called {friends.rename(*request.rename)}."], as_json=options.json
        )
    if request.merge:
        print_lines([words.merged(friends.merge(*request.merge))], as_json=options.json)
    if request.forget is not None:
        print_lines([words.forgotten(friends.forget(request.forget))], as_json=options.json)
    if not (request.rename or request.merge) and request.forget is None:
        _list(request.friend, as_json=options.json)
    return 0


def _list(only: str | None, *, as_json: bool) -> None:
    book, complaint = friends.load()
    if complaint:
        complain(Kind.FILE, complaint, as_json=as_json)
    for friend in book.latest_first() if only is None else [friends.find(book, only)]:
        matches = book.matches_with(friend)[::-1]
        if as_json:
            emit(_as_data(friend, matches))
        else:
            print(*_as_lines(friend, matches, _LATEST_MATCHES if only is None else len(matches)), sep="\n")
    remembering = settings.load()[0].remember_friends
    if not as_json and not (remembering and book.friends):
        print(words.how_to_make_one(remembering=remembering))


def _as_lines(friend: Friend, matches: list[FriendMatch], most: int) -> list[str]:
    name = friend.name
    lines = [f"{name}: {words.full_record(tally(matches), name)}"]
    for game, score in words.by_game(matches).items():
        lines.append(f"  {words.game_title(game)}: {words.full_record(score, name)}")
        played = [match for match in matches if match.game == game]
        for match in played[:most]:
            lines.append(f"    {words.dated_outcome(match, name)}")
            if log := friends.log_of(match):
                lines.append(f"        {log}")
        if len(played) > most:
            lines.append(f"    and {len(played) - most} earlier. Add --friend NAME to list them all.")
    return lines


def _as_data(friend: Friend, matches: list[FriendMatch]) -> dict[str, object]:
    return {
        "event": "friend",
        "name": friend.name,
        **asdict(tally(matches)),
        "games": {game: asdict(score) for game, score in words.by_game(matches).items()},
        "matches": [_match_as_data(match) for match in matches],
    }


def _match_as_data(match: FriendMatch) -> dict[str, object]:
    log = friends.log_of(match)
    return {
        "date": datetime.fromtimestamp(match.date).isoformat(),
        "game": match.game,
        "seat": match.seat,
        "winner": match.winner,
        "scores": match.scores,
        "reason": match.reason,
        "log": log and os.fspath(log),
    }
