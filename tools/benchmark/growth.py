"""What a long match and a long list of matches cost."""

import asyncio
import shutil
import statistics
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import engine
from cli.options import Options
from cli.screen.replay.screen import ReplayScreen
from engine import Game
from netplay import openings, replay
from netplay.events import CodeShown, Settled, Started, Stepped, TurnCame
from netplay.protocol.log.header import Terms
from netplay.protocol.log.ticket import Ticket
from netplay.protocol.match.spectator import Spectator
from netplay.protocol.pairing.host_side import HostPairing
from netplay.protocol.pairing.joiner_side import JoinerPairing
from netplay.storage import log
from netplay.storage.matches import list_matches, remember
from tools.benchmark.bench import compare, seconds
from tools.pictures.readme import Sitter
from tools.simulator.node import Node
from tools.simulator.world import World

_USUAL, _LONG = 100, 1000
_STORED_MATCHES = 1000
_REPEATS = 3


def measure(rounds: int) -> None:
    usual = [asyncio.run(_played(engine.new("race"), seed)) for seed in range(4 * rounds)]
    times = [1000 * seconds(partial(replay.verify, path)) for path in usual]
    print(f"A usual log verifies in {statistics.median(times):.0f} ms ({min(times):.0f} to {max(times):.0f})")
    short, long = (_jobs(steps) for steps in (_USUAL, _LONG))
    for name in short:
        pairs = [(_milliseconds(long[name]), _milliseconds(short[name])) for _ in range(rounds)]
        compare(f"{name}, {_LONG:,} / {_USUAL} steps", "ms", pairs, 10)
        compare("  its peak memory", "KB", [(_kilobytes(long[name]), _kilobytes(short[name]))], 10)
    for copy in range(_STORED_MATCHES - len(list_matches())):
        remember(shutil.copyfile(usual[0], log.matches_folder() / f"{copy}{log.SUFFIX}"), 0)
    print(f"The list of {len(list_matches()):,} matches opens in {_milliseconds(list_matches):.0f} ms")


def _jobs(steps: int) -> dict[str, Callable[[], object]]:
    path = asyncio.run(_played(_endless_race(), 1, steps))
    return {
        "Verify": partial(replay.verify, path),
        "Resume": lambda: asyncio.run(_resume(path)),
        "A spectator's catching up": _catching_up(steps),
        "A jump in the replay": _jump_to_the_end(path),
    }


def _endless_race() -> Game:
    """Every room holds a racer for many turns, and a spell that pays for itself makes each a choice."""
    stuck, refund = [{"do": "stuck", "n": 60}], [{"do": "gain", "what": "mana", "n": 1}]
    trap = {"name": "Bog", "kind": "trap", "gain": "gold", "points": 1, "text": "", "enter": stuck}
    hum = {
        "id": "hum",
        "name": "Hum",
        "cost": 1,
        "use": "repeat",
        "when": ["turn"],
        "text": "",
        "effects": refund,
    }
    cards = engine.new("race").options["cards"]
    return engine.new(
        "race", cards=cards | {"tile": [trap | {"id": f"bog-{n}"} for n in range(40)], "starter": hum}
    )


async def _played(game: Game, seed: int, steps: int | None = None) -> Path:
    async with openings.play(game, ["Ann", "Bo"], my_bot="random", rival_bot="random", seed=seed) as table:
        async for event in table:
            if isinstance(event, Settled) or (isinstance(event, Stepped) and event.n + 1 == steps):
                break
    assert table.started and table.started.log
    return table.started.log


async def _resume(path: Path) -> None:
    async with openings.resume(path) as table:
        await anext(event async for event in table if isinstance(event, TurnCame))


def _catching_up(steps: int) -> Callable[[], object]:
    """In the simulator, so this is both sides' work and none of a relay's delay."""
    world = World(1)
    host, joiner = Node(world), Node(world)
    host.start(lambda session: HostPairing(session, Terms(_endless_race()), "Ann"))
    joiner.start(lambda session: JoinerPairing(session, host.seen(CodeShown)[0].code, "Bo"))
    world.run(3600, lambda: isinstance(last := host.events[-1], Stepped | TurnCame) and last.n >= steps)
    host.plays = joiner.plays = False
    ticket = Ticket.read(host.seen(Started)[0].ticket or "")

    def catch_up() -> None:
        world.run(300)
        spectator = Node(world)
        spectator.start(lambda session: Spectator(session, ticket))
        if not world.run(60, lambda: len(spectator.events) > steps):
            raise RuntimeError("The spectator did not catch up.")
        world.clients.remove(spectator)
        spectator.kill()

    return catch_up


def _jump_to_the_end(path: Path) -> Callable[[], object]:
    match, app = replay.load(path), Sitter(Options(no_sound=True), (120, 40)).app
    page = ReplayScreen(app, match, path)
    app.open(page)

    def jump() -> None:
        page.cursor.go_to(len(match.steps))
        app.draw(120, 40)

    return jump


def _milliseconds(work: Callable[[], object]) -> float:
    return 1000 * min(seconds(work) for _ in range(_REPEATS))


def _kilobytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1024
