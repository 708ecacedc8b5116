"""tools/run.py, with the real venv and pip, on a tiny project that needs no network."""

import ast
import json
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
import os, zipfile

TOY = "import sys\\ndef main(): print(*sys.argv[1:], sep='|'); return 3"

def build_editable(folder, config_settings=None, metadata_directory=None):
    with zipfile.ZipFile(f"{folder}/toy-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("toy.py", TOY)
        wheel.writestr("pytest.py", "import toy; toy.main()")
        wheel.writestr("_deepdraft.pth", os.getcwd())
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\\nName: toy\\nVersion: 1\\nProvides-Extra: dev\\n",
            "WHEEL": "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n",
            "entry_points.txt": "[console_scripts]\\ndeepdraft = toy:main\\n",
            "RECORD": f"toy.py,,{len(TOY)}\\n",
        }.items():
            wheel.writestr(f"toy-1.dist-info/{name}", text)
    return "toy-1-py3-none-any.whl"
"""
GAME = """
import os, sys, toy

def main():
    return print(os.environ["DEEPDRAFT_COMMAND"]) if sys.argv[1:] == ["how"] else toy.main()
"""


def unpack(root):
    for package in ("tools", "cli"):
        (root / package).mkdir(parents=True)
    for name in ("__init__.py", "run.py", "launcher.py", "environment.py"):
        shutil.copy(TOOLS / name, root / "tools")
    (root / "cli" / "__init__.py").touch()
    (root / "cli" / "main.py").write_text(GAME)
    (root / "pyproject.toml").write_text(PYPROJECT)
    (root / "backend.py").write_text(BACKEND)
    return root


@pytest.fixture
def checkout(tmp_path):
    return unpack(tmp_path / "my games")


@pytest.fixture(scope="module")
def sender(tmp_path_factory):
    root = unpack(tmp_path_factory.mktemp("sender") / "José's games")
    assert run(root).returncode == 3
    return root


@pytest.fixture
def received(sender, tmp_path):
    """A copy of a folder that had been set up elsewhere."""
    return shutil.copytree(sender, tmp_path / "copy", symlinks=True)


def run(checkout, *arguments, **variables):
    command = [sys.executable, checkout / "tools" / "run.py", *arguments]
    offline = {**os.environ, "PIP_NO_INDEX": "1", **variables}
    return subprocess.run(command, cwd=checkout.parent, env=offline, capture_output=True, text=True)


def installed(checkout, name):
    return next((checkout / ".venv").glob(f"**/site-packages/{name}"))


@pytest.mark.slow
def test_the_set_up_happens_once_and_again_only_for_what_is_new(checkout):
    with ThreadPoolExecutor() as windows:
        both = list(windows.map(lambda _: run(checkout, "join", "K Q"), range(2)))
    assert [(done.returncode, done.stdout) for done in both] == [(3, "join|K Q\n")] * 2, both[0].stderr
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


@pytest.mark.slow
def test_a_set_up_that_was_cut_short_is_done_afresh(checkout):
    (checkout / ".venv").mkdir()
    (checkout / ".venv" / "deepdraft-stamp").write_text("unfinished")
    (checkout / ".venv" / "debris").touch()
    assert run(checkout, "--version").stdout == "--version\n"
    assert not (checkout / ".venv" / "debris").exists()


def another_systems_python(root):
    python = root / environment.PYTHON.relative_to(environment.ROOT)
    python.unlink()
    python.write_bytes(b"\xcf\xfa\xed\xfe" + bytes(60))
    python.chmod(0o755)


def another_processor(root):
    stamp = root / ".venv" / "deepdraft-stamp"
    stamp.write_text(json.dumps(json.loads(stamp.read_text()) | {"platform": "linux-riscv64"}))


def a_package_cut_short(root):
    installed(root, "toy.py").write_text("import")


@pytest.mark.slow
@pytest.mark.parametrize("damage", [another_systems_python, another_processor, a_package_cut_short])
def test_an_environment_that_cannot_run_the_game_is_made_afresh(received, damage):
    damage(received)
    done = run(received, "host")
    assert (done.stdout, "Making the environment" in done.stderr) == ("host\n", True)


@pytest.mark.slow
def test_the_game_starts_in_a_moved_folder_with_no_pth_file(received):
    assert installed(received, "_deepdraft.pth").read_text().isascii()
    installed(received, "_deepdraft.pth").unlink()
    done = run(received, "host")
    assert (done.stdout, done.stderr) == ("host\n", "")


@pytest.mark.slow
def test_pips_settings_send_the_packages_nowhere_else(checkout, tmp_path):
    config = tmp_path / "pip.conf"
    config.write_text(f"[global]\nrequire-hashes = true\n[install]\ntarget = {tmp_path / 'astray'}\n")
    stale = {"PIP_USER": "true", "PIP_DRY_RUN": "1", "REQUESTS_CA_BUNDLE": str(tmp_path / "gone")}
    assert run(checkout, "host", PIP_CONFIG_FILE=str(config), **stale).stdout == "host\n"
    assert not (tmp_path / "astray").exists()


def test_pip_is_told_of_the_users_index_and_prefers_wheels(tmp_path, monkeypatch):
    config = tmp_path / "pip.conf"
    config.write_text("[global]\nindex-url = http://127.0.0.1:1/a\ntimeout = 5\n[install]\ntimeout = 7\n")
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", str(config))
    monkeypatch.setenv("PIP_INDEX_URL", "http://127.0.0.1:1/b")
    monkeypatch.setattr(environment, "_PIP", (sys.executable, "-m", "pip"))
    given = environment._pip_variables()
    assert (given["PIP_INDEX_URL"], given["PIP_TIMEOUT"]) == ("http://127.0.0.1:1/b", "7")
    assert "--prefer-binary" in environment._INSTALL


@pytest.mark.slow
def test_stale_variables_and_stray_modules_do_not_stop_the_start(received):
    for name in ("cli", "toy", "subprocess", "json", "pathlib", "tools"):
        (received.parent / f"{name}.py").write_text("raise SystemExit('a stray module')")
    done = run(received, "host", PYTHONPATH=f"{os.pathsep}/x", PYTHONWARNINGS="error", PYTHONSAFEPATH="1")
    assert (done.stdout, done.stderr) == ("host\n", "")


@pytest.mark.slow
def test_hints_name_a_command_that_exists(sender, tmp_path):
    hint = run(sender, "how", PATH=str(tmp_path), PYTHONUTF8="").stdout.strip()
    assert hint.lstrip("'\"").startswith(sys.executable)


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
