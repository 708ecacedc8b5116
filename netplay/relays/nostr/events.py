"""Nostr's events and frames, as JSON."""

import json
import re
from hashlib import sha256
from time import time
from typing import Any

import untrusted.json
from netplay.relays.nostr.key import NostrKey

TOO_FAST = re.compile(r"rate.?limit|too fast|slow down", re.IGNORECASE)
_LARGEST_FRAME = 64 * 1024


def signed_event(
    key: NostrKey, kind: int, tags: list[list[str]], content: str, *, later_than: int = 0
) -> dict[str, Any]:
    """Its id is the SHA-256 of its fields as compact JSON, in the order that NIP-01 gives."""
    event = {
        "pubkey": key.public.hex(),
        "created_at": max(int(time()), later_than + 1),
        "kind": kind,
        "tags": tags,
        "content": content,
    }
    digest = sha256(compact([0, *event.values()]).encode()).digest()
    return {"id": digest.hex(), **event, "sig": key.sign(digest).hex()}


def compact(message: object) -> str:
    return json.dumps(message, separators=(",", ":"), ensure_ascii=False)


def parse(frame: bytes) -> object:
    try:
        return untrusted.json.loads(frame) if len(frame) <= _LARGEST_FRAME else None
    except ValueError:
        return None
