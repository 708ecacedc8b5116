"""Runs the two files that docs/manual/relays.md prints."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest

from netplay.relays.config import load_relays
from netplay.relays.faults import Cause
from tests.netplay.relays.players import finding_for, player
from tools.scripted import Scripted
from tools.servers import Mosquitto, free_port

PAGE = (Path(__file__).parents[3] / "docs" / "manual" / "relays.md").read_text(encoding="utf-8")


def printed(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


class Club(Mosquitto):
    def config(self):
        config = printed("conf").replace("/etc/mosquitto", self.folder.as_posix())
        return config.replace("1883", str(free_port())).replace("8081 0.0.0.0", f"{self.port} 127.0.0.1")


@pytest.fixture
def club(mosquitto_installed, authority, trusted, home):
    server, certificate = Club(), authority.issue_cert("127.0.0.1")
    (server.folder / "certs").mkdir()
    certificate.cert_chain_pems[0].write_to_path(server.folder / "certs" / "fullchain.pem")
    certificate.private_key_pem.write_to_path(server.folder / "certs" / "privkey.pem")
    login = [server.folder / "passwords", "club", "the club's password"]
    subprocess.run(["mosquitto_passwd", "-b", "-c", *login], check=True)
    for path in [server.folder, *server.folder.rglob("*")]:
        path.chmod(0o755)  # Started by root, Mosquitto becomes another user.
    relays = printed("toml").replace("relay.example.org:8081", f"127.0.0.1:{server.port}")
    (home / "relay_config.toml").write_text(relays)
    with server:
        yield server


async def test_the_clubs_broker_carries_two_rooms_and_the_largest_message(club):
    async with (
        player(load_relays(), topics=["dd/one"]) as ann,
        player(load_relays(), topics=["dd/two"]) as bob,
    ):
        ann.pool.publish("dd/two", b"hello")
        bob.pool.publish("dd/one", bytes(32 * 1024))
        await bob.hears(b"hello")
        await ann.hears(bytes(32 * 1024))


def test_a_member_joins_with_the_very_command_that_the_host_is_shown(club):
    with Scripted("host") as host, Scripted(*shlex.split(host.expect("code")["command"])[1:]) as joiner:
        assert joiner.expect("start")["check"] == host.expect("start")["check"]


@pytest.mark.parametrize("login", ["", "club:wrong@"])
async def test_the_clubs_broker_refuses_strangers(club, home, closed_port, login):
    (home / "relay_config.toml").write_text(f'[[relay]]\nurl = "mqtt+ws://127.0.0.1:{closed_port}/mqtt"')
    assert (await finding_for(f"mqtt+wss://{login}127.0.0.1:{club.port}/mqtt")).fault.cause is Cause.LOGIN
