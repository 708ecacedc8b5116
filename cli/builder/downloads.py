"""Gets the files that the manifest pins, once, into the cache folder.

A file is kept under its SHA-256, which is checked when it arrives and again whenever it is read.
"""

import asyncio
import os
import re
import shutil
import tarfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeAlias

from cli.builder.manifest import PACKAGES, Package
from netplay.relays.faults import Fault
from netplay.storage.file_system import FileSystem
from netplay.storage.home import cache_folder
from netplay.trouble import Kind, Remedy, Trouble
from untrusted.text import clean

Progress: TypeAlias = Callable[[float, str], None]
"""Is told the share that is done, and the package that is coming."""

MEGABYTES = 20
"""All the downloads together, roughly."""

_MIRROR_VARIABLE = "DEEPDRAFT_MIRROR"
_MIRRORS = ("https://cdn.jsdelivr.net/npm", "https://unpkg.com")
_LARGEST_FILE = 32 * 1024 * 1024
_LONGEST_SILENCE = 20.0
_LONGEST_PACK = 600.0
_NETWORK_FAILURE = re.compile(r"ENOTFOUND|EAI_AGAIN|ECONN|UNREACH|TIMEDOUT|TIMEOUT|timed out")


def is_complete() -> bool:
    """A quick look that reads no file."""
    return all(os.path.isfile(_path(d)) for package in PACKAGES for d in package.files.values())  # noqa: PTH113


def cached() -> dict[str, bytes]:
    """Each file under the name PACKAGE/FILE. It never downloads: if one is missing, it raises Trouble."""
    files = {f"{p.name}/{name}": _read(digest) for p in PACKAGES for name, digest in p.files.items()}
    if not all(files.values()):
        raise Trouble(Kind.FILE, "The page's parts have not all been downloaded.", Remedy.BUILD_PAGE)
    return files


def fetch() -> dict[str, bytes]:
    """Downloads, and then reads the cache, for a caller with no event loop."""
    asyncio.run(download())
    return cached()


async def download(progress: Progress = lambda share, package: None) -> None:
    """Gets whatever is missing or damaged. If it raises Trouble or is cancelled, what has come is kept."""
    wanted = [package for package in PACKAGES if not all(map(_read, package.files.values()))]
    chosen = os.environ.get(_MIRROR_VARIABLE, "").strip().rstrip("/")
    npm, mirrors = (None, (chosen,)) if chosen else (shutil.which("npm"), _MIRRORS)

    def advance(package: Package, files_done: float, share_of_the_next: float = 0) -> None:
        share = (files_done + share_of_the_next) / len(package.files)
        progress((wanted.index(package) + share) / len(wanted), package.name)

    for package in wanted:
        advance(package, 0)
        if npm:
            await _from_npm(npm, package)
        else:
            for done, (name, digest) in enumerate(package.files.items()):
                if not _read(digest):
                    await _from_mirrors(mirrors, package, name, partial(advance, package, done))
        advance(package, len(package.files))


async def _from_npm(npm: str, package: Package) -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            with tarfile.open(await _pack(npm, package, folder)) as archive:
                for name in package.files:
                    file = archive.extractfile(f"package/{name}")
                    _keep(package, name, file.read(_LARGEST_FILE) if file else b"", "npm")
        except (OSError, EOFError, KeyError, tarfile.TarError) as error:
            cause = _cause(error)
            mend = "Check your connection" if _NETWORK_FAILURE.search(cause) else f"Mend or remove {npm}"
            raise Trouble(
                Kind.FILE,
                f"npm could not download {package.name}: {cause}. {mend} and try again, "
                f"or do without npm by setting {_MIRROR_VARIABLE} to {_MIRRORS[0]}.",
            ) from None


async def _pack(npm: str, package: Package, folder: str) -> Path:
    """The archive. Raises OSError, with npm's own words."""
    arguments = ("pack", f"{package.name}@{package.version}", "--ignore-scripts", "--fetch-retries=0")
    quiet, pipe = asyncio.subprocess.DEVNULL, asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        npm, *arguments, "--loglevel=error", cwd=folder, stdin=quiet, stdout=quiet, stderr=pipe
    )
    try:
        _, complaint = await asyncio.wait_for(process.communicate(), _LONGEST_PACK)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if process.returncode:
        raise OSError(
            _gist(complaint.decode(errors="replace")) or f"it ended with status {process.returncode}"
        )
    if archive := next(Path(folder).glob("*.tgz"), None):
        return archive
    raise OSError("it wrote no package")


def _gist(complaint: str) -> str:
    """npm begins with its error's code. When Node itself fails, the error follows a piece of the source."""
    lines = re.sub("npm (error|ERR!)", "", complaint).strip().splitlines() or [""]
    return next((line for line in lines if re.match(r"\w*Error\b", line)), lines[0])


async def _from_mirrors(
    mirrors: tuple[str, ...], package: Package, name: str, advance: Callable[[float], None]
) -> None:
    """Keeps the file as the first mirror that has it gives it."""
    from netplay.relays.socket import client  # Slow to load, and seldom needed.

    path, causes = f"{package.name}@{package.version}/{name}", []
    for mirror in mirrors:
        host = clean(mirror.partition("://")[2].partition("/")[0].rpartition("@")[2] or mirror, 60)
        url = f"{mirror}/{path}"
        try:
            data = await client.download(url, advance, largest=_LARGEST_FILE, patience=_LONGEST_SILENCE)
            return _keep(package, name, data, host)
        except (OSError, Fault) as error:
            causes.append(f"{host}: {_cause(error)}")
    raise Trouble(
        Kind.FILE,
        f"Cannot download {path} ({'; '.join(causes)}). Check your connection and try again. "
        f"{_MIRROR_VARIABLE} can name another mirror of npm's files.",
    )


def _cause(error: Exception) -> str:
    words = "timed out" if isinstance(error, TimeoutError) else getattr(error, "strerror", None) or str(error)
    return clean(words, 120).rstrip(".")


def _path(digest: str) -> Path:
    return cache_folder() / "downloads" / digest


def _read(digest: str) -> bytes:
    """Nothing for a file that is missing or damaged."""
    with suppress(OSError):
        if sha256(data := _path(digest).read_bytes()).hexdigest() == digest:
            return data
        _path(digest).unlink()
    return b""


def _keep(package: Package, name: str, data: bytes, source: str) -> None:
    if sha256(data).hexdigest() != package.files[name]:
        raise Trouble(
            Kind.FILE,
            f"{package.name}'s {name} from {source} has the wrong hash, so it was altered on the way and is "
            f"refused. Try again on another network, or set {_MIRROR_VARIABLE} to a mirror that you trust.",
        )
    path = _path(package.files[name])
    try:
        FileSystem().make_folder(path.parent)
        FileSystem().replace(path, data)
    except OSError as error:
        raise Trouble(
            Kind.FILE,
            f"Cannot keep downloads in {path.parent}: {error.strerror}. "
            "Mend that, or set DEEPDRAFT_CACHE to another folder.",
        ) from None
