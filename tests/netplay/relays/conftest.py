import asyncio
import ssl
import time

import pytest
import trustme


class Clock:
    """Moves the event loop's time on in small steps, and lets the sockets on that loop settle after each."""

    STEP = 0.5

    def __init__(self):
        self.now = asyncio.get_running_loop().time
        self.skipped = 0.0

    def time(self):
        """Real time counts for little, so that a busy machine misses no deadline."""
        return self.now() / 10 + self.skipped

    async def advance(self, seconds):
        end = self.time() + seconds
        while self.time() < end:
            self.skipped += self.STEP
            # Windows' loop takes a timer of under 16 ms as due at once, and gives the sockets no time.
            for _ in range(6):
                time.sleep(0.0003)
                await asyncio.sleep(0)
                await asyncio.sleep(0)

    async def until(self, condition, within):
        end = self.time() + within
        while not condition():
            assert self.time() < end, f"it did not happen within {within} s"
            await self.advance(self.STEP)


@pytest.fixture
async def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(asyncio.get_running_loop(), "time", clock.time)
    return clock


@pytest.fixture(scope="session")
def authority():
    return trustme.CA()


@pytest.fixture
def trusted(authority, tmp_path, monkeypatch):
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))


@pytest.fixture
def tls(authority):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1", "localhost").configure_cert(context)
    return context
