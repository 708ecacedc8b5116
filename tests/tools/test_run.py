"""tools/run.py, with the real venv and pip, on a tiny project that needs no network."""

import ast
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tools import environment

TOOLS = Path(environment.__file__).parent
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import zipfile

def build_editable(folder, config_settings=None, metadata_directory=None):
    with zipfile.ZipFile(f"{folder}/toy-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("toy.py", "import sys\\ndef main(): print(*sys.argv[1:], sep='|'); return 3")
        wheel.writestr("pytest.py", "import toy; toy.main()")
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\\nName: toy\\nVersion: 1\\nProvides-Extra: dev\\n",
            "WHEEL": "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n",
            "entry_points.txt": "[console_scripts]\\ndeepdraft = toy:main\\n",
            "RECORD": "",
        }.items():
            wheel.writestr(f"toy-1.dist-info/{name}", text)
    return "toy-1-py3-none-any.whl"
"""


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / "my games"
    (root / "tools").mkdir(parents=True)
    for name in ("__init__.py", "run.py", "environment.py"):
        shutil.copy(TOOLS / name, root / "tools")
    (root / "pyproject.toml").write_text(PYPROJECT)
    (root / "backend.py").write_text(BACKEND)
    return root


def run(checkout, *arguments):
    command = [sys.executable, checkout / "tools" / "run.py", *arguments]
    offline = {**os.environ, "PIP_NO_INDEX": "1"}
    return subprocess.run(command, cwd=checkout.parent, env=offline, capture_output=True, text=True)


def test_the_set_up_happens_once_and_again_only_for_what_is_new(checkout):
    with ThreadPoolExecutor() as windows:
        both = list(windows.map(lambda _: run(checkout, "join", "K Q"), range(2)))
    assert [(done.returncode, done.stdout) for done in both] == [(3, "join|K Q\n")] * 2
    assert sum("Making the environment" in done.stderr for done in both) == 1
    assert run(checkout).stderr == ""

    tests = run(checkout, "test", "-k", "dice")
    assert (tests.stdout, "Installing" in tests.stderr) == ("-n|auto|-k|dice\n", True)
    assert run(checkout).stderr == run(checkout, "test").stderr == ""

    (checkout / "pyproject.toml").write_text(PYPROJECT.replace("[]", '["needs-the-network"]'))
    offline = run(checkout)
    assert (offline.returncode, "internet connection" in offline.stderr) == (2, True)
    (checkout / "pyproject.toml").write_text(PYPROJECT)
    assert run(checkout).stderr == ""


def test_a_set_up_that_was_cut_short_is_done_afresh(checkout):
    (checkout / ".venv").mkdir()
    (checkout / ".venv" / "deepdraft-stamp").write_text("unfinished")
    (checkout / ".venv" / "debris").touch()
    assert run(checkout, "--version").stdout == "--version\n"
    assert not (checkout / ".venv" / "debris").exists()


def test_an_old_python_can_read_it_and_is_told_what_is_needed(monkeypatch):
    tree = ast.parse((TOOLS / "run.py").read_text(), feature_version=(3, 4))
    assert not any(isinstance(node, ast.JoinedStr | ast.FunctionDef) for node in ast.walk(tree))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or later, and this is Python 3\.8"):
        script = compile(tree, "run.py", "exec")
        with monkeypatch.context() as patch:
            patch.setattr(sys, "version_info", (3, 8, 10))
            exec(script, {})


@pytest.mark.parametrize(
    ("output", "words"),
    [
        ("not created successfully because ensurepip is not\navailable.", "apt install python3-venv"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("something new", "| something new"),
    ],
)
def test_a_failure_is_explained(output, words):
    assert words in environment.explain(output)
