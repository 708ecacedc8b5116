"""Three network namespaces: two players, each wired to a broker that routes nothing. Linux, as root."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from tools.servers import Mosquitto

BROKER_ADDRESS = "10.44.0.1"
_KNOCK = "import socket, sys; socket.create_connection((sys.argv[1], int(sys.argv[2])), timeout=1)"
_DOOR = "import socket, sys; door = socket.create_server(('', 4400)); print(flush=True); sys.stdin.read()"
_RULES = """
table inet trial {
    set cut { type ifname; }
    chain forward { type filter hook forward priority 0; policy drop; }
    chain input { type filter hook input priority 0; iifname @cut drop; }
    chain output { type filter hook output priority 0; oifname @cut drop; }
}
"""


@dataclass(frozen=True)
class Machine:
    name: str
    address: str

    @property
    def namespace(self) -> str:
        return f"deepdraft-{os.getpid()}-{self.name}"

    def command(self, *words: str) -> list[str]:
        return ["ip", "netns", "exec", self.namespace, *words]

    def ip(self, words: str) -> None:
        subprocess.run(["ip", "-n", self.namespace, *words.split()], check=True)

    def reaches(self, other: "Machine", port: int) -> bool:
        knock = self.command(sys.executable, "-c", _KNOCK, other.address, str(port))
        return subprocess.run(knock, capture_output=True).returncode == 0


BROKER = Machine("broker", BROKER_ADDRESS)
HOST = Machine("host", "10.44.1.2")
JOINER = Machine("joiner", "10.44.2.2")


@contextmanager
def network() -> Iterator[None]:
    with ExitStack() as made:
        for machine in (BROKER, HOST, JOINER):
            subprocess.run(["ip", "netns", "add", machine.namespace], check=True)
            made.callback(subprocess.run, ["ip", "netns", "delete", machine.namespace])
            machine.ip("link set lo up")
        _nft(_RULES)
        for player in (HOST, JOINER):
            _wire(player)
        yield


@contextmanager
def cut_off(player: Machine) -> Iterator[None]:
    """Packets vanish both ways, and neither end is told."""
    _nft(f'add element inet trial cut {{ "{player.name}" }}')
    try:
        yield
    finally:
        _nft("flush set inet trial cut")


def only_the_broker_reaches(player: Machine, other: Machine) -> bool:
    door = player.command(sys.executable, "-c", _DOOR)
    with subprocess.Popen(door, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as listening:
        assert listening.stdout and listening.stdout.readline()
        return BROKER.reaches(player, 4400) and not other.reaches(player, 4400)


def _wire(player: Machine) -> None:
    BROKER.ip(f"link add name {player.name} type veth peer name uplink netns {player.namespace}")
    BROKER.ip(f"address add {BROKER_ADDRESS} peer {player.address} dev {player.name}")
    BROKER.ip(f"link set dev {player.name} up")
    player.ip(f"address add {player.address} peer {BROKER_ADDRESS} dev uplink")
    player.ip("link set dev uplink up")
    player.ip(f"route add default via {BROKER_ADDRESS}")


def _nft(rules: str) -> None:
    subprocess.run(BROKER.command("nft", "-f", "-"), input=rules, text=True, check=True)


class Broker(Mosquitto):
    address = BROKER_ADDRESS

    def command(self) -> Sequence[str]:
        return BROKER.command(*super().command())

    def is_listening(self) -> bool:
        return BROKER.reaches(BROKER, self.port)
