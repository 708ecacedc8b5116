"""Plain mode's list of friends: who is waiting, inviting, joining, the record, renaming and forgetting."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cli.app import launch, settings
from cli.app.games import by_friend
from cli.plain.context import Context
from cli.plain.pickers import pick_game_for_two
from cli.requests import FriendsRequest, HostRequest, JoinRequest, ResumeRequest
from cli.words import friends as words
from netplay.events import FriendsWaiting
from netplay.protocol.friends.book import tally
from netplay.storage import friends
from netplay.trouble import Trouble


class FriendsMenu:
    """It listens to the relays only while its list is open, and says when someone starts to wait."""

    def __init__(self, context: Context, host: HostRequest) -> None:
        self._context, self._console, self._host = context, context.console, host
        self._waiting: Mapping[str, str] = {}

    async def run(self) -> None:
        while name := await self._pick_a_friend():
            if act := await self._console.pick(f"{name}.", self._choices(name)):
                await act()

    async def _pick_a_friend(self) -> str | None:
        book, complaint = friends.load()
        if complaint:
            self._console.say(complaint)
        if not book.friends:
            self._console.say(words.how_to_make_one(remembering=settings.load()[0].remember_friends))
            return None
        names = {
            f"{each.name}: {words.full_record(tally(book.matches_with(each)), each.name)}": each.name
            for each in book.latest_first()
        }
        self._waiting, looking = {}, asyncio.create_task(self._look())
        try:
            return await self._console.pick("Which friend? You will hear if one is waiting for you.", names)
        finally:
            looking.cancel()
            with suppress(asyncio.CancelledError):
                await looking

    async def _look(self) -> None:
        try:
            async with launch.look_for_friends(self._context.options) as table:
                async for event in table:
                    if isinstance(event, FriendsWaiting):
                        fresh = event.games.keys() - self._waiting.keys()
                        self._waiting = event.games
                        self._console.say(*(words.waiting(name, event.games[name]) for name in fresh))
        except Trouble as trouble:
            self._console.say(trouble.message)

    def _choices(self, name: str) -> dict[str, Callable[[], Awaitable[None]]]:
        invite = {f"Invite {name} to a match": partial(self._invite, name)}
        join = {f"Join {name}'s room": partial(self._context.open, JoinRequest(friend=name))}
        go_on = {}
        if row := by_friend(friends.load().book).get(name):
            label = f"Go on with our match, {row.game}: {row.whose_move}, {row.ago}"
            go_on[label] = partial(self._context.open, ResumeRequest(row.match.log))
        return {
            **(join | go_on | invite if name in self._waiting else go_on | invite | join),
            "Our record and matches": partial(self._context.open, FriendsRequest(friend=name)),
            "Rename": partial(self._rename, name),
            "Forget": partial(self._forget, name),
        }

    async def _invite(self, name: str) -> None:
        if request := await pick_game_for_two(self._context, replace(self._host, friend=name)):
            await self._context.open(request)

    async def _rename(self, name: str) -> None:
        if new_name := await self._console.ask("", f"Type a new name for {name}. Or press Enter to go back."):
            await self._context.open(FriendsRequest(rename=(name, new_name)))

    async def _forget(self, name: str) -> None:
        if await self._console.pick(words.about_forgetting(name), {f"Forget {name}": True}):
            await self._context.open(FriendsRequest(forget=name))
