"""Python as it is inside the page, asked through the worker that does the thinking."""

import json
import pickle
from functools import partial
from pathlib import Path

import pytest

VECTORS = (Path(__file__).parents[3] / "netplay" / "samples" / "crypto-vectors.json").read_text()

THINK = """job => new Promise(resolve => {
    const {game} = deepdraft.screen;
    game.send = (kind, fields, buffers) => kind === 'thought' && resolve(Array.from(buffers[0]));
    new MutationObserver(() => resolve([])).observe(notice, {attributes: true});
    game.dispatch({kind: 'think', id: -1, reports: false}, [new Uint8Array(job)]);
})"""

JUDGE_THE_VECTORS = """
from netplay.protocol.format import crypto

def fields(vector, names):
    return [bytes.fromhex(vector[name]) for name in names.split()]

judges = {
    "verify": lambda v: crypto.is_signed(*fields(v, "key signature data")),
    "sign": lambda v: crypto.Signer(*fields(v, "seed")).sign(*fields(v, "data")),
    "x25519": lambda v: crypto.Exchange(*fields(v, "secret")).secret_with(*fields(v, "public")),
    "encrypt": lambda v: crypto.primitives().encrypt(*fields(v, "key nonce content associated")),
}
answer = {
    kind: [result and (result is True or result.hex()) for result in map(judge, given[kind])]
    for kind, judge in judges.items()
}
"""

IMPORT_EVERYTHING = """
import importlib, pathlib

answer = {}
for package in given:
    for path in pathlib.Path("/python", package).rglob("*.py"):
        name = ".".join(path.relative_to("/python").with_suffix("").parts).removesuffix(".__init__")
        try:
            name.endswith("__main__") or importlib.import_module(name)
        except ImportError as error:
            answer[name] = error.name
"""

# Overflowing the browser's own stack would end Python for good, and not raise.
NEST_DEEPLY = """
from untrusted import toml
import untrusted.json
from netplay.protocol.format import codec

answer = []
for parse, data in [
    (untrusted.json.loads, b"[" * given),
    (untrusted.json.loads, b'{"a":' * given),
    (codec.unpack_signed, b"\\x91" * given),
    (toml.parse, "a = " + "[" * given),
]:
    try:
        parse(data)
    except Exception as error:
        answer.append(type(error).__name__)
"""

# `join` is called through the trampoline, so one in JavaScript shows in the stack beneath it.
LOOK_AT_THE_RUNTIME = """
import js, pyodide_js

js.Error.stackTraceLimit = 200
answer = {
    "switches stacks": pyodide_js._module.jspiSupported,
    "calls through JavaScript": "_PyEM_TrampolineCall_JS" in "".join(js.Error.new().stack for _ in "x"),
}
"""

IPAD = (
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "Version/18.3 Safari/605.1.15"
)


def run(tab, source, given):
    job = partial(
        eval, "exec(source, scope) or scope['answer']", {"source": source, "scope": {"given": given}}
    )
    return pickle.loads(bytes(tab.page.evaluate(THINK, list(pickle.dumps(job)))))


@pytest.mark.slow
def test_the_page_judges_the_shared_vectors_alike_and_has_every_module_it_needs(chromium, page):
    tab, vectors = chromium().open(page.as_uri()), json.loads(VECTORS)
    tab.wait_for("Learn to Play")
    expected = {"verify": "valid", "sign": "signature", "x25519": "shared", "encrypt": "encrypted"}
    assert run(tab, JUDGE_THE_VECTORS, vectors) == {
        kind: [vector[field] for vector in vectors[kind]] for kind, field in expected.items()
    }

    missing = run(
        tab,
        IMPORT_EVERYTHING,
        ["cli/screen", "cli/words", "cli/app", "engine", "netplay", "untrusted", "segno", "tomlkit"],
    )
    of_a_computer = (
        "cli.screen.terminal.",
        "cli.app.menus.web_page",
        "netplay.relays.socket",
        "netplay.protocol.format.native_crypto",
    )
    assert {name: cause for name, cause in missing.items() if not name.startswith(of_a_computer)} == {}

    assert len(run(tab, NEST_DEEPLY, 60_000)) == 4


@pytest.mark.slow
@pytest.mark.parametrize("user_agent", [None, IPAD], ids=["chromium", "ipad"])
def test_no_stack_is_switched_and_only_apples_webkit_calls_through_javascript(chromium, page, user_agent):
    tab = chromium(user_agent=user_agent).open(page.as_uri())
    tab.wait_for("Learn to Play")
    assert run(tab, LOOK_AT_THE_RUNTIME, None) == {
        "switches stacks": False,
        "calls through JavaScript": user_agent == IPAD,
    }
    assert len(run(tab, NEST_DEEPLY, 60_000)) == 4
    assert not tab.errors
