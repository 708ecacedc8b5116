"""The notices of all that the page bundles, as one text."""

import json
from collections.abc import Iterator, Mapping
from importlib import metadata
from pathlib import Path

from cli.builder.art import CREDIT
from cli.builder.manifest import PACKAGES, PYTHON_LIBRARIES

_PYODIDE = """\
Pyodide is included under the Mozilla Public License 2.0, with only its uses of export and import.meta \
rewritten, so that it runs as a classic script. Its source is at \
https://github.com/pyodide/pyodide. It contains the following, under the licences whose texts come next.

CPython and its standard library, less the modules that the game has no use for: copyright Python Software \
Foundation, Python License 2.0.1.

Emscripten, musl, libffi, Expat and HACL*: copyright their authors, MIT License. mpdecimal: copyright Stefan \
Krah, BSD 2-Clause License. Zstandard: copyright Meta Platforms, BSD 3-Clause License. zlib: copyright \
Jean-loup Gailly and Mark Adler, zlib License. bzip2: copyright Julian Seward, bzip2 License. SQLite and \
liblzma ask for no notice."""


def notices(downloads: Mapping[str, bytes]) -> list[tuple[str, str]]:
    """A heading and a text for each."""
    return [("Deepdraft", _our_licence()), *_of_libraries(), *_of_packages(downloads)]


def _our_licence() -> str:
    in_checkout = Path(__file__).parents[2] / "LICENSE"
    is_checkout = in_checkout.with_name("pyproject.toml").exists() and in_checkout.exists()
    return in_checkout.read_text(encoding="utf-8") if is_checkout else _licence_of("deepdraft")


def _of_libraries() -> Iterator[tuple[str, str]]:
    for name in PYTHON_LIBRARIES:
        yield f"{name} {metadata.version(name)}", _licence_of(name)


def _licence_of(distribution: str) -> str:
    return "\n\n".join(
        file.read_text(encoding="utf-8")
        for file in metadata.files(distribution) or ()
        if file.parts[0].endswith(".dist-info") and file.name.upper().startswith(("LICEN", "COPYING"))
    )


def _of_packages(downloads: Mapping[str, bytes]) -> Iterator[tuple[str, str]]:
    versions = {package.name: package.version for package in PACKAGES}
    for name, data in downloads.items():
        if name.endswith("/LICENSE"):
            package = name.removesuffix("/LICENSE")
            yield f"{package} {versions[package]}", data.decode()
    yield f"@iconify-json/game-icons {versions['@iconify-json/game-icons']}", CREDIT
    yield f"Pyodide {versions['pyodide']}", _PYODIDE
    for name, data in downloads.items():
        if name.startswith("spdx-license-list/"):
            licence = json.loads(data)
            yield licence["name"], licence["licenseText"]
