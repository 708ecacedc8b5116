"""Plays one match between two installed copies of the game, away from the checkout, and verifies both logs.

python -m tools.wheel_match PATH_TO_THE_DEEPDRAFT_PROGRAM
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.servers import Mosquitto

_PATIENCE = 120
_SHIPPED_RELAYS = "from netplay.relays.config import load_relays; print(load_relays().source)"


def main(program: Path) -> None:
    with TemporaryDirectory() as folder, Mosquitto() as broker:
        os.environ["DEEPDRAFT_HOME"] = folder
        os.environ.pop("PYTHONPATH", None)
        shipped = _output([str(program.with_name("python")), "-c", _SHIPPED_RELAYS], folder)
        if "site-packages" not in shipped:
            sys.exit(f"The default relays came from outside the wheel: {shipped}")
        ends = _play(str(program), broker.url, folder)
        verdicts = [json.loads(_output([str(program), "verify", log, "--json"], folder)) for log in ends]
    if ends["host.log"] != ends["join.log"] or not all(v["ok"] and v["finished"] for v in verdicts):
        sys.exit(f"The match did not end well: {ends} {verdicts}")
    print(f"The installed wheel played {verdicts[0]['steps']} steps, and both logs verify.")


def _play(program: str, relay: str, folder: str) -> dict[str, object]:
    """Each side's `end` line, by the name of its log."""
    options = ["--relay", relay, "--bot", "random", "--json", "--timeout", "60", "--log"]
    with (Path(folder) / "host.json").open("w") as record:
        command = [program, "host", *options, "host.log"]
        with subprocess.Popen(command, cwd=folder, stdout=record) as host:
            try:
                joined = _output(
                    [program, "join", _code(host, Path(record.name)), *options, "join.log"], folder
                )
                host.wait(_PATIENCE)
            finally:
                host.kill()
    return {
        "host.log": _events(Path(record.name).read_text(), "end")[0],
        "join.log": _events(joined, "end")[0],
    }


def _code(host: subprocess.Popen[bytes], record: Path) -> str:
    while not (shown := _events(record.read_text(), "code")):
        if host.poll() is not None:
            sys.exit(f"The host showed no code: {record.read_text()}")
        time.sleep(0.05)
    return str(shown[0]["code"])


def _events(output: str, name: str) -> list[dict[str, object]]:
    whole_lines = output.split("\n")[:-1]
    return [event for event in map(json.loads, whole_lines) if event["event"] == name]


def _output(command: list[str], folder: str) -> str:
    return subprocess.check_output(command, cwd=folder, timeout=_PATIENCE, text=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
