"""Two players who reach only a broker finish a match through a partition, a restart and two kills.

    sudo .venv/bin/python -m tools.partition_trial [--seed N] [--game race|duel]

Needs Linux, iproute2, nftables and Mosquitto. It touches only the namespaces that it makes, and removes them.
"""

import argparse
import asyncio
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tools.namespaces import HOST, JOINER, Broker, Machine, cut_off, network, only_the_broker_reaches
from tools.scripted import verdict_on
from tools.servers import find_mosquitto

_PROGRAM = str(Path(sys.executable).with_name("deepdraft"))
_PATIENCE = 90
_STEPS_BETWEEN_MISHAPS = 6
_MOST_MATCHES = 8
_LONGEST_THOUGHT = 0.05


class TrialFailed(Exception):
    pass


class EndedTooSoon(Exception):
    """Random play can kill a player before every mishap has come."""


class Player:
    """One side, through all of its processes. It answers each turn with a random legal action."""

    def __init__(self, machine: Machine, folder: Path, seed: int) -> None:
        self.machine = machine
        self.log = folder / f"{machine.name}.log"
        self.hashes: dict[int, str] = {}
        self.latest: dict[str, dict[str, Any]] = {}
        self._environment = {**os.environ, "DEEPDRAFT_HOME": str(folder / machine.name)}
        self._random = random.Random(f"{seed} {machine.name}")

    async def start(self, *arguments: str) -> None:
        self._process = await asyncio.create_subprocess_exec(
            *self.machine.command(_PROGRAM, *arguments, "--json"),
            env=self._environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            limit=1 << 20,
        )
        self.playing = asyncio.create_task(self._play())

    async def kill(self) -> None:
        self.playing.cancel()
        if self._process.returncode is None:
            self._process.kill()
        await self._process.communicate()

    async def _play(self) -> None:
        assert self._process.stdin and self._process.stdout
        async for line in self._process.stdout:
            self._note(event := json.loads(line))
            if event["event"] == "turn":
                await asyncio.sleep(self._random.uniform(0, _LONGEST_THOUGHT))
                self._process.stdin.write(f"{self._random.choice(event['legal'])}\n".encode())
        if status := await self._process.wait():
            raise TrialFailed(f"The {self.machine.name} exited with {status}: {self.latest.get('error')}")

    def _note(self, event: dict[str, Any]) -> None:
        self.latest[event["event"]] = event
        if event["event"] == "step" and self.hashes.setdefault(event["n"], event["hash"]) != event["hash"]:
            raise TrialFailed(f"The {self.machine.name} was shown two different steps {event['n']}.")


class Trial:
    def __init__(self, broker: Broker, folder: Path, seed: int) -> None:
        self._broker = broker
        self._players = self._host, self._joiner = Player(HOST, folder, seed), Player(JOINER, folder, seed)
        self._started: list[Player] = []

    async def run(self, game: str) -> None:
        try:
            await self._open(self._host, "host", game)
            await self._until("the host shows a code", lambda: "code" in self._host.latest)
            await self._open(self._joiner, "join", self._host.latest["code"]["code"])
            await self._play_on("the match is under way")
            await self._suffer_mishaps()
            await self._until("both finish", lambda: all(player.playing.done() for player in self._players))
        finally:
            await asyncio.gather(*(player.kill() for player in self._started))
        self._check_the_logs()

    async def _open(self, player: Player, *arguments: str) -> None:
        await player.start(*arguments, "--relay", self._broker.url, "--log", str(player.log))
        self._started.append(player)

    async def _suffer_mishaps(self) -> None:
        with cut_off(JOINER):
            await self._until(
                "cut off, the joiner says so", lambda: not self._joiner.latest["link"]["relays"]
            )
        await self._play_on("the partition heals, and play goes on")
        self._broker.kill()
        await asyncio.sleep(1)
        await asyncio.to_thread(self._broker.start)
        await self._play_on("the killed broker is back, and play goes on")
        for player in self._players:
            await player.kill()
            await asyncio.sleep(1)
            await player.start("resume")
            await self._play_on(f"the killed {player.machine.name} resumes, and play goes on")

    async def _play_on(self, words: str) -> None:
        before = max(len(player.hashes) for player in self._players)
        await self._until(words, lambda: self._steps() > before or self._is_over())
        await self._until(None, lambda: self._steps() > before + _STEPS_BETWEEN_MISHAPS or self._is_over())
        if self._is_over():
            raise EndedTooSoon

    def _is_over(self) -> bool:
        return any("end" in player.latest for player in self._players)

    def _steps(self) -> int:
        return min(len(player.hashes) for player in self._players)

    async def _until(self, words: str | None, condition: Callable[[], bool]) -> None:
        started = time.monotonic()
        while not condition():
            self._raise_any_failure()
            if time.monotonic() - started > _PATIENCE:
                raise TrialFailed(
                    f"Stalled at step {self._steps()}, before this: {words or 'the next steps'}"
                )
            await asyncio.sleep(0.01)
        self._raise_any_failure()
        if words:
            print(f"{time.monotonic() - started:5.1f} s  step {self._steps():3}  {words}", flush=True)

    def _raise_any_failure(self) -> None:
        for player in self._started:
            if player.playing.done():
                player.playing.result()

    def _check_the_logs(self) -> None:
        if self._host.hashes != self._joiner.hashes or self._host.latest["end"] != self._joiner.latest["end"]:
            raise TrialFailed("The players were shown different matches.")
        for player in self._players:
            if not ((verdict := verdict_on(player.log))["ok"] and verdict["finished"]):
                raise TrialFailed(f"The {player.machine.name}'s log does not verify: {verdict}")
        print(f"Both were shown the same {self._steps()} steps, and both logs verify.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=1, help="for the players' choices; the dice are fair")
    parser.add_argument("--game", default="race")
    options = parser.parse_args()
    _check_the_machine()
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        with network(), Broker() as broker:
            _check_the_walls()
            _try_until_a_match_lasts(broker, options.game, options.seed)
    except (TrialFailed, subprocess.CalledProcessError) as failure:
        sys.exit(f"FAILED: {failure}")
    except KeyboardInterrupt:
        sys.exit(130)


def _try_until_a_match_lasts(broker: Broker, game: str, seed: int) -> None:
    for _ in range(_MOST_MATCHES):
        with suppress(EndedTooSoon), TemporaryDirectory() as folder:
            return asyncio.run(Trial(broker, Path(folder), seed).run(game))
        print("That match ended by the rules before every mishap had come. Here is another.")
    raise TrialFailed(f"None of {_MOST_MATCHES} matches lasted long enough.")


def _check_the_machine() -> None:
    is_root = sys.platform == "linux" and os.geteuid() == 0
    if not (is_root and shutil.which("ip") and shutil.which("nft") and find_mosquitto()):
        sys.exit("Run this as root on Linux, after: apt install iproute2 nftables mosquitto")


def _check_the_walls() -> None:
    if not (only_the_broker_reaches(HOST, JOINER) and only_the_broker_reaches(JOINER, HOST)):
        raise TrialFailed(
            "The network is not as planned: each player must reach the broker and nothing else."
        )
    print("Each player reaches the broker, and not the other.")


if __name__ == "__main__":
    main()
