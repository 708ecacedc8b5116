from unittest.mock import Mock

import pytest

from cli.app.remedies import AS_COMMANDS, AS_MENUS
from netplay.relays.config import load_relays
from netplay.relays.pool import Pool
from netplay.storage import log
from netplay.trouble import Remedy, Trouble


@pytest.fixture(autouse=True)
def launcher(monkeypatch):
    monkeypatch.setenv("DEEPDRAFT_COMMAND", "py tools/run.py")


@pytest.mark.parametrize("remedy", Remedy)
def test_every_remedy_has_words_for_a_shell_and_the_menus_name_no_command_flag_or_file(remedy, home):
    assert AS_COMMANDS.advise(remedy, home).endswith(".")
    in_menus = AS_MENUS.advise(remedy, home)
    assert not [word for word in ("`", "--", ".toml", "{", str(home)) if word in in_menus]


def test_one_trouble_names_a_command_or_a_menus_entry(home):
    with pytest.raises(Trouble) as refusal:
        log.read(home / "matches")
    assert AS_COMMANDS.explain(refusal.value).endswith(". `py tools/run.py matches` lists your logs.")
    assert AS_MENUS.explain(refusal.value).endswith(". Replays, on the menu, lists your matches.")


async def test_with_no_relay_each_way_out_has_a_line(home):
    async with Pool().lease(load_relays(), Mock()) as lease:
        trouble = lease.no_relay_trouble()
    *_, listed, doctor, lan = AS_COMMANDS.explain(trouble).splitlines()
    assert listed == f"These relays are listed in {home / 'relay_config.toml'}."
    assert "run.py doctor`" in doctor and "run.py host --lan`" in lan
    assert "Check the Relays" in AS_MENUS.explain(trouble)
