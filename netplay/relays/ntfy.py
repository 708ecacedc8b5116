"""Tells a rival's phone that it is their move, through an ntfy server."""

import asyncio
from contextlib import suppress

from netplay.relays.transport import transport

MESSAGE = "A match in Deepdraft waits for you."
_PATIENCE = 4.0


async def alert(server: str, topic: str) -> bool:
    """Whether the server took it. The server is mine to choose, and only the topic is the rival's."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_PATIENCE):
            return await transport().post(f"{server}/{topic}", MESSAGE)
    return False
