"""The examples in the docs run as they are printed, and the links between pages lead somewhere."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest

from cli import arguments
from netplay.trouble import Kind
from tools.scripted import PATIENCE, PROGRAM

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def readme_commands():
    lines = "".join(blocks(ROOT / "README.md", "sh")).replace("python tools/run.py", "deepdraft").splitlines()
    return [words[1:] for line in lines if (words := shlex.split(line, comments=True))[1:] != ["test"]]


@pytest.mark.slow
def test_the_readmes_commands_work_in_their_order(amqtt, home, tmp_path):
    (home / "relay_config.toml").write_text(f'[[relay]]\nurl = "{amqtt.url}"\n')
    (first_choices := tmp_path / "answers").write_text("1\n" * 500)

    def launch(words):
        answers = first_choices if words[:1] in (["host"], ["join"]) else tmp_path / "nothing"
        answers.touch()
        with answers.open() as given:
            return subprocess.Popen([*PROGRAM, *words], stdin=given, stdout=subprocess.PIPE, text=True)

    outputs = {}
    for words in readme_commands():
        if words == ["host"]:
            host = launch(words)
            code = next(found[1] for line in host.stdout if (found := re.search(r"join ([A-Z]{4})", line)))
            continue
        example = launch([code if word == "KQZT" else word for word in words])
        if words[:1] == ["join"]:
            host.communicate(timeout=PATIENCE)
        outputs[" ".join(words)] = example.communicate(timeout=PATIENCE)[0]
        assert example.returncode == 0, words
    assert host.returncode == 0
    assert "the match is finished" in outputs["verify"]


def test_the_python_example_plays_a_game(capsys):
    (example,) = blocks(ROOT / "docs" / "scripting.md", "python")
    exec(example, {})
    assert capsys.readouterr().out.split()[-1] in ("score", "death")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_named_files_exist(page):
    text = page.read_text(encoding="utf-8")
    links = [page.parent / link for link in re.findall(r"\]\((?!http)([^)#]+)", text)]
    named = [
        ROOT / name
        for name in re.findall(r"`((?:cli|engine|netplay|tests|tools|untrusted)/[\w/]+\.\w+)`", text)
    ]
    assert [path for path in links + named if not path.exists()] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_sections_name_a_heading(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
    assert [(to, part) for to, part in links if part not in anchors(page.parent / (to or page.name))] == []


def test_the_reference_names_every_command_flag_and_kind_of_error():
    reference = (ROOT / "docs" / "scripting.md").read_text(encoding="utf-8")
    names = [*arguments._COMMANDS, *arguments._OPTIONS, *Kind]
    assert [name for name in names if not re.search(rf"[` ]{name}[` ]", reference)] == []


@pytest.mark.parametrize("command", arguments._COMMANDS)
def test_every_command_makes_its_request(command):
    operands = ["KQZT"] if command in ("join", "watch", "backup", "restore") else []
    request, _ = arguments.parse([command, *operands])
    assert type(request).__name__.lower() == f"{command}request"
