import asyncio
import io
import shutil
import sys
import tarfile
import urllib.request

import psutil
import pytest

from cli.builder import downloads
from netplay.storage.home import cache_folder
from netplay.trouble import Trouble
from tests.cli.mirror import FILES

WASM, LICENCE = FILES
EXPECTED = {"engine/dist/engine.wasm": FILES[WASM], "@art/fonts/LICENSE": FILES[LICENCE]}


def kept():
    return sorted(path.read_bytes() for path in cache_folder().rglob("*") if path.is_file())


async def test_each_file_is_downloaded_once_and_the_progress_only_rises(mirror):
    shares = []
    assert not downloads.is_complete()
    await downloads.download(lambda share, package: shares.append(share))
    await downloads.download(lambda share, package: pytest.fail("Nothing is left to do."))
    assert (downloads.cached(), mirror.asked, downloads.is_complete()) == (EXPECTED, [WASM, LICENCE], True)
    assert shares == sorted(shares) and shares[-1] == 1 and any(0 < share < 0.5 for share in shares)


def test_reading_the_cache_never_downloads(mirror):
    with pytest.raises(Trouble, match="not all been downloaded"):
        downloads.cached()
    assert mirror.asked == []


async def test_an_altered_file_is_refused_and_the_next_try_goes_on_from_there(mirror):
    mirror.files[LICENCE] = b"Be cruel"
    with pytest.raises(Trouble, match=r"@art/fonts's LICENSE from 127.0.0.1:\d+ has the wrong hash"):
        await downloads.download()
    assert kept() == [FILES[WASM]]
    mirror.files[LICENCE] = FILES[LICENCE]
    await downloads.download()
    assert (downloads.cached(), mirror.asked) == (EXPECTED, [WASM, LICENCE, LICENCE])


async def test_a_file_that_was_damaged_in_the_cache_is_not_used_and_is_fetched_again(mirror):
    await downloads.download()
    max((cache_folder() / "downloads").iterdir(), key=lambda path: path.stat().st_size).write_bytes(b"rot")
    with pytest.raises(Trouble):
        downloads.cached()
    await downloads.download()
    assert (downloads.cached(), mirror.asked[2:]) == (EXPECTED, [WASM])


@pytest.mark.parametrize(
    "words", ["404", "cut short", "refused", "far too large", "not an http", "timed out"]
)
async def test_a_failed_download_names_its_cause_and_keeps_nothing(mirror, monkeypatch, closed_port, words):
    {
        "404": mirror.files.clear,
        "cut short": lambda: setattr(mirror, "cuts_short", True),
        "refused": lambda: monkeypatch.setenv("DEEPDRAFT_MIRROR", f"http://127.0.0.1:{closed_port}"),
        "far too large": lambda: monkeypatch.setattr(downloads, "_LARGEST_FILE", 1000),
        "not an http": lambda: monkeypatch.setenv("DEEPDRAFT_MIRROR", "mirror"),
        "timed out": lambda: (
            mirror.may_answer.clear(),
            monkeypatch.setattr(downloads, "_LONGEST_SILENCE", 0.01),
        ),
    }[words]()
    with pytest.raises(Trouble, match=f"Cannot download {WASM} .*{words}.*try again"):
        await downloads.download()
    assert kept() == []


async def test_without_npm_the_second_mirror_stands_in_for_the_first(mirror, monkeypatch, closed_port):
    monkeypatch.setattr(downloads, "_MIRRORS", (f"http://127.0.0.1:{closed_port}", mirror.url))
    monkeypatch.setattr(shutil, "which", lambda program: None)
    monkeypatch.delenv("DEEPDRAFT_MIRROR")
    await downloads.download()
    assert downloads.cached() == EXPECTED


async def test_a_cache_that_cannot_be_written_is_named(mirror):
    cache_folder().write_text("a file")
    with pytest.raises(Trouble, match=r"Cannot keep downloads in .*DEEPDRAFT_CACHE"):
        await downloads.download()


@pytest.fixture
def npm(mirror, tmp_path, monkeypatch):
    """Installs a stand-in for npm, made of these lines of Python."""
    if sys.platform == "win32":
        pytest.skip("The stand-in is a script with a shebang.")
    monkeypatch.delenv("DEEPDRAFT_MIRROR")
    monkeypatch.setattr(downloads, "_MIRRORS", (mirror.url,))
    monkeypatch.setattr(shutil, "which", lambda program: str(tmp_path / program))

    def install(lines):
        (tmp_path / "npm").write_text(f"#!{sys.executable}\nimport os, sys, time\n{lines}")
        (tmp_path / "npm").chmod(0o755)

    return install


def packs(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(f"package/{name.rpartition('.0/')[2]}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return f"assert '--ignore-scripts' in sys.argv; open('any.tgz', 'wb').write({packed.getvalue()!r})"


async def test_npm_is_used_where_it_is_installed(mirror, npm):
    npm(packs(FILES))
    await downloads.download()
    assert (downloads.cached(), mirror.asked) == (EXPECTED, [])


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (packs({WASM: b"altered"}), "from npm has the wrong hash"),
        (packs({}), "npm could not download engine"),
        (
            "sys.exit('npm error code ENOTFOUND')",
            "npm could not download engine: code ENOTFOUND. Check your connection.*DEEPDRAFT_MIRROR",
        ),
        ("open('any.tgz', 'w').write('junk')", "npm could not download engine"),
        ("", "npm could not download engine: it wrote no package"),
    ],
    ids=["altered", "empty", "offline", "junk", "nothing"],
)
async def test_npms_failures_are_named(mirror, npm, lines, words):
    npm(lines)
    with pytest.raises(Trouble, match=words):
        await downloads.download()
    assert (kept(), mirror.asked) == ([], [])


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("env: node: No such file or directory", "env: node: No such file"),
        (
            "node:internal/modules/cjs/loader:1\n  throw err;\n\nError: Cannot find module 'x'",
            "Cannot find module",
        ),
        ("npm error code EACCES", "EACCES"),
    ],
)
async def test_a_broken_npm_is_named_and_the_connection_is_not_blamed(npm, tmp_path, said, cause):
    npm(f"sys.exit({said!r})")
    with pytest.raises(Trouble, match=cause) as caught:
        await downloads.download()
    assert f"Mend or remove {tmp_path / 'npm'}" in caught.value.message
    assert "connection" not in caught.value.message


async def test_a_socks_proxy_in_the_systems_settings_is_passed_over(mirror, monkeypatch, closed_port):
    monkeypatch.setattr(urllib.request, "getproxies", lambda: {"http": f"socks4://127.0.0.1:{closed_port}"})
    await downloads.download()
    assert downloads.cached() == EXPECTED


async def test_a_proxy_that_fails_is_named_without_its_password(mirror, monkeypatch, closed_port):
    monkeypatch.setenv("HTTP_PROXY", f"http://me:secret@127.0.0.1:{closed_port}")
    with pytest.raises(Trouble, match="proxy failed") as caught:
        await downloads.download()
    assert "secret" not in caught.value.message and mirror.asked == []


async def test_stopping_ends_npm(npm, tmp_path):
    npm(f"open({str(tmp_path / 'pid')!r}, 'w').write(str(os.getpid())); time.sleep(100)")
    downloading = asyncio.create_task(downloads.download())
    while not ((tmp_path / "pid").exists() and (pid := (tmp_path / "pid").read_text())):
        await asyncio.sleep(0.01)
    downloading.cancel()
    await asyncio.wait([downloading])
    assert not psutil.pid_exists(int(pid))
