"""A simulated machine's storage, under the real `Store`: writes fail, and a crash tears or loses them."""

import errno
from collections.abc import Callable
from pathlib import Path

from netplay.protocol.log.verify import VerifiedLog, verify_records
from netplay.storage import frames, log
from tools.memory_disk import MemoryDisk
from tools.simulator.world import World

_SLOWEST_FLUSH = 0.3


class Crash(BaseException):
    """The machine stops. It is no Exception, so the game cannot catch it."""


class SimulatedDisk(MemoryDisk):
    """Like a computer's disk, or with `saves_later` like a page's, where a flush keeps all or nothing."""

    def __init__(self, world: World, *, saves_later: bool = False) -> None:
        super().__init__()
        self._world, self._saves_later = world, saves_later
        self.safe: dict[Path, bytes] = {}
        """What a crash would leave."""
        self.writes = 0
        self.has_failed = False
        self.on_new_keys: Callable[[bytes], object] = lambda content: None
        self.run: Callable[[Callable[[], object]], object] = lambda work: work()
        """Runs later work on this disk's machine."""
        self._newest: dict[str, Path] = {}
        self._flushing: Callable[[Exception | None], None] | None = None

    @property
    def log(self) -> bytes:
        return self._safe_content(log.SUFFIX)

    @log.setter
    def log(self, content: bytes) -> None:
        self.files[self._newest[log.SUFFIX]] = self.safe[self._newest[log.SUFFIX]] = content

    @property
    def private(self) -> bytes:
        return self._safe_content(".key")

    @property
    def evidence(self) -> list[bytes]:
        return frames.scan(self._safe_content(".evidence"), 0).records

    def verified(self) -> VerifiedLog:
        return verify_records(log.scan(self.log).records)

    def erase_matches(self) -> None:
        self.safe = {
            path: data for path, data in self.safe.items() if path.suffix not in (log.SUFFIX, ".key")
        }
        self.power_off()

    def put_back(self, copy: dict[Path, bytes]) -> dict[Path, bytes]:
        """Swaps the home folder for another copy, and gives the one that was there."""
        before, self.safe = self.safe, dict(copy)
        self.power_off()
        return before

    def power_off(self) -> None:
        self.files, self.locks, self._flushing = dict(self.safe), set(), None

    def create(self, path: Path, data: bytes, *, private: bool = False) -> None:
        if not self.exists(path):
            self._newest[path.suffix] = path
            self._risk_tearing(path, b"", data)
        super().create(path, data)
        if path.suffix == ".key":
            self.on_new_keys(data)

    def append(self, path: Path, offset: int, data: bytes) -> None:
        self._risk_tearing(path, self.read(path, offset), data)
        super().append(path, offset, data)

    def replace(self, path: Path, data: bytes, *, private: bool = False) -> None:
        if self._world.chance(self._world.weather.disk_errors):
            self.has_failed = True
            raise OSError(errno.ENOSPC, "No space left on device", str(path))
        super().replace(path, data)

    def changed(self, path: Path) -> None:
        self.writes += 1
        if not self._saves_later:
            self._risk_crashing()
            self.safe = dict(self.files)
            self._risk_crashing()

    def flush(self, done: Callable[[Exception | None], None]) -> None:
        if not self._saves_later:
            done(None)
            return

        def finish() -> None:
            if self._flushing is done:
                self.finish_flush()

        self._flushing = done
        self._world.after(self._world.random.uniform(0, _SLOWEST_FLUSH), lambda: self.run(finish))

    def finish_flush(self) -> bool:
        """False if none was under way."""
        done, self._flushing = self._flushing, None
        if done and self._world.chance(self._world.weather.disk_errors):
            done(OSError(errno.ENOSPC, "No space left on device"))
        elif done:
            self._risk_crashing()
            self.safe = dict(self.files)
            self._risk_crashing()
            done(None)
        return done is not None

    def _risk_crashing(self) -> None:
        if self._world.chance(self._world.weather.crashes / 3):
            raise Crash

    def _risk_tearing(self, path: Path, kept: bytes, added: bytes) -> None:
        if not self._saves_later and self._world.chance(self._world.weather.crashes / 3):
            self.safe[path] = kept + added[: self._world.random.randint(0, len(added))]
            raise Crash

    def _safe_content(self, suffix: str) -> bytes:
        return self.safe.get(self._newest.get(suffix, Path()), b"")
