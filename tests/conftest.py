"""Real relays for any test, and a home folder from which no public relay or mirror can be reached."""

import gc
import os
import shutil
import socket
from contextlib import ExitStack
from functools import cache

import pytest

from tools import release
from tools.servers import LOOPBACK, Amqtt, Mosquitto, NostrRelay, Ntfy, find_mosquitto


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")


def pytest_collection_modifyitems(config, items):
    """Slow tests run with `--all`, or where they are asked for: by their file, their name or `-m`."""
    if config.option.all or config.option.markexpr:
        return
    named = {(config.invocation_params.dir / each.partition("::")[0]).resolve() for each in config.args}
    left_out = {item for item in items if item.get_closest_marker("slow") and item.path not in named}
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]


def pytest_collection_finish():
    """The modules and tests stay to the end, so the garbage collector need not walk them again and again."""
    gc.freeze()


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since some test is always waiting for a relay or a process."""
    return (yield) + 1


@pytest.fixture(scope="session")
def closed_port():
    """Bound, so that nothing else takes it, but never listening."""
    with socket.socket() as holder:
        holder.bind((LOOPBACK, 0))
        yield holder.getsockname()[1]


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch, closed_port):
    folder = tmp_path_factory.mktemp("home")
    config = f'[[relay]]\nname = "closed"\nurl = "mqtt+ws://{LOOPBACK}:{closed_port}/mqtt"\n'
    (folder / "relay_config.toml").write_text(config)
    monkeypatch.setenv("DEEPDRAFT_HOME", str(folder))
    monkeypatch.setenv("DEEPDRAFT_CACHE", str(folder / "cache"))
    monkeypatch.setenv("DEEPDRAFT_MIRROR", f"http://{LOOPBACK}:{closed_port}")
    for variable in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(variable)
    return folder


@pytest.fixture
def mosquitto_installed():
    if not find_mosquitto():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Mosquitto is not installed")


@pytest.fixture
def mosquitto(mosquitto_installed):
    """The test's own, with a log of its own, since it starts in a moment."""
    with Mosquitto() as server:
        yield server


@pytest.fixture
def ntfy():
    if not shutil.which("ntfy"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("ntfy is not installed")
    with Ntfy() as server:
        yield server


@pytest.fixture(scope="session")
def shared_server():
    """Gives the one server of a kind, started again if the last test stopped it."""
    with ExitStack() as running:
        started = cache(lambda kind: running.enter_context(kind()))

        def listening(kind):
            if not (server := started(kind)).is_listening():
                server.start()
            return server

        yield listening


@pytest.fixture
def amqtt(shared_server):
    return shared_server(Amqtt)


@pytest.fixture
def nostr(shared_server):
    return shared_server(NostrRelay)


@pytest.fixture(params=["amqtt", "mosquitto"])
def broker(request):
    return request.getfixturevalue(request.param)


def unpacked(commit, tmp_path_factory):
    try:
        return release.unpack(commit, tmp_path_factory.mktemp("release"))
    except release.NoRelease as reason:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(reason))


@pytest.fixture(scope="session")
def last_release(tmp_path_factory):
    """The command that starts it."""
    return unpacked(release.COMMITS[-1], tmp_path_factory)


@pytest.fixture(scope="session")
def first_release(tmp_path_factory):
    return unpacked(release.COMMITS[0], tmp_path_factory)


@pytest.fixture(params=["first_release", "last_release"])
def released(request):
    return request.getfixturevalue(request.param)
