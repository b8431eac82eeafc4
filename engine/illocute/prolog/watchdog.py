"""A thread that prods each long Prolog call, so that it checks its limits and Ctrl-C."""

import threading
import weakref
from collections.abc import Callable
from typing import Protocol

lazy import psutil

TICK_SECONDS = 0.01
MAX_GROWTH_BYTES = 3 * 2**29
_TICKS_BEFORE_MEASURING = 10
# A call, how many ticks it has seen, and the memory in use when that was first measured.
type _Progress = tuple[object, int, int]


class Watched(Protocol):
    id: int
    main: bool
    prodded: bool
    serving: object
    """An object that stands for the call in progress, or None."""


class Watchdog(threading.Thread):
    """Calls `tick(engine, swollen)` while an engine stays inside one call."""

    def __init__(self, tick: Callable[[Watched, bool], None]) -> None:
        super().__init__(name="illocute watchdog", daemon=True)
        self._tick = tick
        self._engines: dict[int, weakref.ref[Watched]] = {}
        self._stopped = threading.Event()

    def watch(self, engine: Watched) -> None:
        self._engines[engine.id] = weakref.ref(engine)

    def stop(self) -> None:
        self._stopped.set()

    def run(self) -> None:
        running: dict[int, _Progress] = {}
        while not self._stopped.wait(TICK_SECONDS):
            running = {
                key: state
                for key, reference in self._engines.copy().items()
                if (state := self._visit(reference(), running.get(key)))
            }

    def _visit(self, engine: Watched | None, before: _Progress | None) -> _Progress | None:
        if engine is None or (request := engine.serving) is None:
            return None
        if before is None or before[0] is not request:
            return request, 0, 0
        call, ticks, start = before
        memory = _resident_bytes() if ticks >= _TICKS_BEFORE_MEASURING else 0
        self._tick(engine, bool(start) and memory - start > MAX_GROWTH_BYTES)
        return call, ticks + 1, start or memory


def _resident_bytes() -> int:
    return int(psutil.Process().memory_info().rss)
