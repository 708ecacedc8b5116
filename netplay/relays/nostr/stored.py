"""Slots on a Nostr relay. Each is an addressable event: one stays for each kind, key and `d` tag."""

import asyncio
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count
from time import time
from typing import Any

from netplay.protocol.core.effects import Found, Slot
from netplay.protocol.format.limits import MAIL_LASTS
from netplay.relays.dialect import Send
from netplay.relays.nostr.events import TOO_FAST, compact, signed_event
from netplay.relays.nostr.key import KeyMaker, NostrKey

KIND = 34_419
_READING = "stored-"
_CLEARED_LASTS = 3600
_PAUSE_WHEN_TOO_FAST = 1.0


def is_a_reading(subscription: object) -> bool:
    return isinstance(subscription, str) and subscription.startswith(_READING)


class StoredEvents:
    def __init__(self, make_key: KeyMaker, send: Send) -> None:
        self._make_key, self._send = make_key, send
        self._keys: dict[bytes, NostrKey] = {}
        self._stamps: dict[str, int] = {}
        """Each slot's latest `created_at`, which the next event must pass if it is to replace that one."""
        self._readings = count()
        self._awaited: object = None
        """The event or subscription that the relay has yet to answer."""
        self._answers: asyncio.Queue[list[Any]] = asyncio.Queue()

    async def exchange(self, writes: Mapping[Slot, bytes], reads: Sequence[Slot]) -> Found:
        for slot, payload in writes.items():
            while TOO_FAST.search(await self._write(slot, payload)):
                await asyncio.sleep(_PAUSE_WHEN_TOO_FAST)
        return await self._read(reads)

    def take(self, message: object) -> bool:
        """Whether it answers a question of mine."""
        if is_mine := isinstance(message, list) and bool(self._awaited) and message[1:2] == [self._awaited]:
            self._answers.put_nowait(message)
        return is_mine

    async def _write(self, slot: Slot, payload: bytes) -> str:
        """The relay's remark. Only reading it back shows whether it is kept."""
        expiry = int(time()) + (MAIL_LASTS if payload else _CLEARED_LASTS)
        tags = [["d", slot.topic], ["t", slot.topic], ["expiration", str(expiry)]]
        key, stamp = await self._key(slot), self._stamps.get(slot.topic, 0)
        event = signed_event(key, KIND, tags, b64encode(payload).decode(), later_than=stamp)
        self._ask(event["id"], ["EVENT", event])
        match await self._answers.get():
            case ["OK", _, False, str(remark), *_]:
                return remark
        self._stamps[slot.topic] = event["created_at"]
        return ""

    async def _read(self, slots: Sequence[Slot]) -> Found:
        name, topics = f"{_READING}{next(self._readings)}", [slot.topic for slot in slots]
        authors = {(await self._key(slot)).public.hex() for slot in slots}
        self._ask(name, ["REQ", name, {"kinds": [KIND], "authors": sorted(authors), "#d": topics}])
        latest: dict[str, tuple[int, bytes]] = {}
        try:
            while (answer := await self._answers.get())[0] == "EVENT":
                for topic, version in _versions_in(answer, topics):
                    latest[topic] = max(latest.get(topic, version), version)
        finally:
            self._awaited = None
            self._send(compact(["CLOSE", name]))
        self._stamps |= {topic: stamp for topic, (stamp, _) in latest.items()}
        return {topic: payload for topic, (_, payload) in latest.items()} if answer[0] == "EOSE" else None

    def _ask(self, about: str, message: list[Any]) -> None:
        self._awaited, self._answers = about, asyncio.Queue()
        self._send(compact(message))

    async def _key(self, slot: Slot) -> NostrKey:
        if slot.key not in self._keys:
            self._keys[slot.key] = await self._make_key(slot.key)
        return self._keys[slot.key]


def _versions_in(answer: list[Any], topics: Sequence[str]) -> list[tuple[str, tuple[int, bytes]]]:
    match answer:
        case [_, _, {"tags": list(tags), "content": str(content), "created_at": int(stamp)}, *_]:
            with suppress(ValueError):
                return [(topic, (stamp, b64decode(content))) for topic in topics if ["d", topic] in tags]
    return []
