"""The floor under a move's time: two ends that sign, seal, sync and check as ours do, and play no game.

python -m tools.benchmark.bare SEAT RELAY FOLDER

The joiner sends each line of its input. The host answers it with a step, and prints a line.
"""

import asyncio
import sys
from pathlib import Path

from cli.lines import Lines
from netplay.protocol.format import crypto
from netplay.protocol.log.ledger import HOST
from netplay.relays.config import load_relays
from netplay.relays.pool import Pool
from netplay.storage.journal import Journal

_RECORD, _SIGNATURE_BYTES = bytes(200), 64


class BareEnd:
    def __init__(self, seat: int, relay: str, folder: Path) -> None:
        self._is_host = seat == HOST
        self._my_topic, self._their_topic = f"bare/{seat}", f"bare/{1 - seat}"
        self._signer, self._box = crypto.Signer(bytes(32)), crypto.Box(bytes(32), "bare")
        self._journal = Journal.create(folder / str(seat), b"", [])
        self._pool = Pool().lease(load_relays([relay]), self)

    async def run(self) -> None:
        self._pool.listen({self._their_topic})
        async with self._pool:
            lines = Lines()
            while await lines.read() is not None:
                self._sign_save_and_send()

    def on_message(self, relay: str, topic: str, payload: bytes) -> None:
        signed = self._box.decrypt(payload) or b""
        assert crypto.is_signed(self._signer.key, signed[-_SIGNATURE_BYTES:], signed[:-_SIGNATURE_BYTES])
        if self._is_host:
            self._sign_save_and_send()
        else:
            self._journal.append([signed])
        print("step", flush=True)

    def on_relay_up(self, relay: str, idle_gap: float) -> None:
        print("up", flush=True)

    def on_relays_changed(self) -> None: ...

    def _sign_save_and_send(self) -> None:
        signed = _RECORD + self._signer.sign(_RECORD)
        self._journal.append([signed])
        self._pool.publish(self._my_topic, self._box.encrypt(signed, bytes))


if __name__ == "__main__":
    asyncio.run(BareEnd(int(sys.argv[1]), sys.argv[2], Path(sys.argv[3])).run())
