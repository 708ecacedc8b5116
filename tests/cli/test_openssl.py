import json
import os
import ssl
import subprocess

import pytest

from tools.scripted import PROGRAM

CRIPPLING = {
    "FIPS only": "alg_section = s\n[s]\ndefault_properties = fips=yes\n",
    "no default provider": "providers = s\n[s]\nbase = b\n[b]\nactivate = 1\n",
}


def run_with(config, tmp_path, *arguments):
    (tmp_path / "openssl.cnf").write_text(f"openssl_conf = init\n[init]\n{config}")
    environment = {**os.environ, "OPENSSL_CONF": str(tmp_path / "openssl.cnf")}
    command = [*PROGRAM, *arguments, "--json"]
    done = subprocess.run(command, env=environment, input="resign\n", capture_output=True, text=True)
    assert done.stderr == ""
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.skipif(ssl.OPENSSL_VERSION_INFO < (3,), reason="Providers came with OpenSSL 3.")
@pytest.mark.parametrize("config", CRIPPLING.values(), ids=CRIPPLING)
def test_a_config_that_takes_algorithms_away_is_named(config, tmp_path):
    relay, verdict = run_with(config, tmp_path, "doctor")
    assert "OPENSSL_CONF" in relay["advice"] and not verdict["ok"]


def test_a_harmless_one_changes_nothing(tmp_path):
    assert run_with("", tmp_path, "play", "duel")[-1]["event"] == "end"
