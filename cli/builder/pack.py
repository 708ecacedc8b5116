"""Writes the whole game as one HTML file. js/parts.js unpacks what is packed here."""

import gzip
import json
import re
import struct
from base64 import b64encode
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from importlib import metadata
from io import BytesIO
from pathlib import Path
from string import Template
from zipfile import ZipFile

import tomlkit

from cli.builder import art, licences
from cli.builder.linker import SCRIPTS, as_expression, hash_source, link, styles
from cli.builder.manifest import PYTHON_LIBRARIES
from cli.sound import Cue
from cli.sound.synth import samples
from netplay.relays.config import RelayList, shipped_relays
from netplay.relays.relay import Relay

_ROOT = Path(__file__).parents[2]
_PIECE = '<script type="text/plain" class="piece" data-part="{}">{}</script>'
_PIECE_CHARACTERS = 256 * 1024
"""The progress bar moves once for each piece that arrives."""

_NOWHERE = Relay("none", "mqtt+wss://relay.invalid")
"""A list of relays may not be empty."""

_NEEDLESS = re.compile(
    r"(_pyrepl|ctypes|multiprocessing|sqlite3|unittest|wsgiref|xml/(dom|etree)|xmlrpc|zoneinfo)/"
    r"|(doctest|ftplib|imaplib|mailbox|optparse|pdb|pickletools|pydoc|smtplib|tarfile)\.py"
)
"""Large parts of the standard library that can do nothing for the game in a browser."""
_OTHER_FRONT_ENDS = ("cli/screen/", "cli/plain/", "cli/jsonlines/")


def build(downloads: Mapping[str, bytes], relays: RelayList) -> bytes:
    """The page, from the manifest's files. It carries the relays as they are given, logins included."""
    pictures = art.from_downloads(downloads)
    with ThreadPoolExecutor() as threads:  # zlib lets go of the interpreter's lock.
        packing = {
            "wasm": threads.submit(_gzipped, downloads["pyodide/pyodide.asm.wasm"]),
            "python": threads.submit(_archive, _python_files(downloads, pictures)),
            "worker": threads.submit(_gzipped, _worker(downloads)),
            "media": threads.submit(_archive, {f"{cue}.pcm": _pcm(cue) for cue in Cue}),
        }
    parts = {name: packed.result() for name, packed in packing.items()}
    parts["relays"] = b"" if relays == _default_relays() else _relay_config(relays)
    return _page(parts, pictures, downloads["morphdom/dist/morphdom-esm.js"].decode(), relays.ntfy).encode()


def policy(scripts: list[str], style: str, ntfy: str | None) -> str:
    """Only these scripts and their workers may run, and only WebSockets and ntfy may be reached."""
    return "; ".join(
        [
            "default-src 'none'",
            f"script-src {' '.join(map(hash_source, scripts))} 'wasm-unsafe-eval'",
            "worker-src blob:",
            f"style-src {hash_source(style)}",
            "img-src data:",
            "font-src data:",
            f"connect-src ws: wss: {ntfy}/" if ntfy else "connect-src ws: wss:",
            "base-uri 'none'",
            "form-action 'none'",
        ]
    )


def _page(parts: Mapping[str, bytes], pictures: art.Art, morphdom: str, ntfy: str | None) -> str:
    pieces = [
        _PIECE.format(name, text[n : n + _PIECE_CHARACTERS])
        for name, text in ((name, b64encode(data).decode()) for name, data in parts.items())
        for n in range(0, len(text) or 1, _PIECE_CHARACTERS)
    ]
    check, style = link(SCRIPTS / "check.js"), pictures.fonts + styles()
    main = link(SCRIPTS / "main.js") + f"const morphdom = {as_expression(morphdom)}.default;\n"
    return Template(SCRIPTS.with_name("page.html").read_text(encoding="utf-8")).substitute(
        policy=policy([check, main], style, ntfy),
        style=style,
        art=pictures.sprite(),
        check=check,
        main=main,
        count=len(pieces),
        pieces="\n".join(pieces),
    )


def _default_relays() -> RelayList:
    """Every page has these among its files, so a private relay that a player has added must not be one."""
    shipped = shipped_relays()
    public = tuple(relay for relay in shipped.relays if relay not in shipped.with_private_logins)
    return replace(shipped, relays=public or (_NOWHERE,))


def _relay_config(relays: RelayList) -> bytes:
    tables = [{key: value for key, value in asdict(relay).items() if value} for relay in relays.relays]
    return tomlkit.dumps({"relay": tables} | ({"ntfy": {"url": relays.ntfy}} if relays.ntfy else {})).encode()


def _worker(downloads: Mapping[str, bytes]) -> bytes:
    """One classic script, since WebKit lets the worker of a local file load no other."""
    lock = json.loads(downloads["pyodide/pyodide-lock.json"]) | {"packages": {}}
    wrappers = downloads["libsodium-wrappers/dist/modules/libsodium-wrappers.js"].decode()
    libraries = {
        "pyodide": as_expression(downloads["pyodide/pyodide.mjs"].decode()),
        "pyodideModule": as_expression(downloads["pyodide/pyodide.asm.mjs"].decode()),
        "pyodideLock": json.dumps(lock),
        "libsodium": as_expression(downloads["libsodium/dist/modules-esm/libsodium.mjs"].decode()),
        "wrapSodium": f"function () {{\n{wrappers}\n}}",
        "noble": as_expression(downloads["@noble/secp256k1/index.js"].decode()),
    }
    fields = "".join(f"{name}: {expression},\n" for name, expression in libraries.items())
    return f"const libraries = {{\n{fields}}};\n{link(SCRIPTS / 'worker' / 'main.js')}".encode()


def _pcm(cue: Cue) -> bytes:
    return struct.pack(f"<{len(samples(cue))}h", *(round(32_767 * sample) for sample in samples(cue)))


def _python_files(downloads: Mapping[str, bytes], pictures: art.Art) -> dict[str, bytes]:
    with ZipFile(BytesIO(downloads["pyodide/python_stdlib.zip"])) as standard:
        wanted = [
            name for name in standard.namelist() if not name.endswith("/") and not _NEEDLESS.match(name)
        ]
        files = {name: standard.read(name) for name in wanted}
    installed = {name: path.read_bytes() for name, path in (_our_files() | _library_files()).items()}
    installed["netplay/relays/relay_config.toml"] = _relay_config(_default_relays())
    installed["cli/builder/art.json"] = json.dumps(pictures).encode()
    installed["cli/web/inside/licences.json"] = json.dumps(licences.notices(downloads)).encode()
    return dict(sorted((files | installed).items()))


def _our_files() -> dict[str, Path]:
    files = {}
    for package in ("cli", "engine", "netplay", "untrusted"):
        for path in (_ROOT / package).rglob("*"):
            if path.is_file() and not {"__pycache__", "node_modules"} & set(path.relative_to(_ROOT).parts):
                files[path.relative_to(_ROOT).as_posix()] = path
    return {name: path for name, path in files.items() if not name.startswith(_OTHER_FRONT_ENDS)}


def _library_files() -> dict[str, Path]:
    return {
        file.as_posix(): Path(str(file.locate()))
        for name in PYTHON_LIBRARIES
        for file in metadata.files(name) or ()
        if file.suffix == ".py" and not {"test", "tests", ".."} & set(file.parts)
    }


def _archive(files: Mapping[str, bytes]) -> bytes:
    index = json.dumps({name: len(data) for name, data in files.items()})
    return _gzipped(b"".join([index.encode(), b"\n", *files.values()]))


def _gzipped(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=6, mtime=0)
