"""Two people over days, on the simulator's relays, who visit when a test says so."""

from netplay.events import TurnCame
from tools.simulator.days import GOOD_POST, PenPals
from tools.simulator.world import World


def begun(game="race", relays=("relay",), visits=4, seed=1):
    """Gives the two as well: first the one whose move it is, and then the one who has just handed over."""
    pals = PenPals(World(seed, GOOD_POST), game, relays)
    pals.visit(pals.host), pals.visit(pals.joiner)
    for visit in range(visits):
        pals.visit((pals.host, pals.joiner)[visit % 2])
    waiter, mover = (pals.joiner, pals.host) if visits % 2 == 0 else (pals.host, pals.joiner)
    return pals, mover, waiter


def look(pals, device, seconds=10):
    """Opens the match, and makes no move."""
    device.plays = False
    device.events.clear()
    pals.sit_down(device)
    pals.world.run(seconds)


def go(pals, device):
    device.leave()
    pals.world.run(20)
    device.plays = True


def move(device, index=0):
    turn = device.seen(TurnCame)[-1]
    device.act(turn, turn.legal[index])
    device.world.run(5)


def finish(pals):
    for _ in range(300):
        if not (pals.host.disk.private or pals.joiner.disk.private):
            return
        pals.visit(pals.host), pals.visit(pals.joiner)
    raise AssertionError("the match stalled")
