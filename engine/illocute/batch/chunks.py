"""Numbered lines, cut into chunks and run in order on an executor."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from itertools import islice

from illocute.errors import IllocuteError

type Line = tuple[int, str]

# Fixed, so that nothing can depend on the number of workers.
SIZE = 256
_IN_FLIGHT = 64


def numbered(lines: Iterable[str]) -> Iterator[Line]:
    """The lines that are neither blank nor comments."""
    for number, line in enumerate(lines, 1):
        if (text := line.strip()) and text[0] not in "%#":
            yield number, text


def run[Result](
    work: Callable[[list[Line]], Result],
    lines: Iterable[Line],
    executor: Executor | None,
    size: int = SIZE,
) -> Iterator[Result]:
    """Each chunk's result, in order. Only so many chunks are read ahead."""
    source = iter(lines)
    chunks = iter(lambda: list(islice(source, size)), [])
    if executor is None:
        yield from map(work, chunks)
        return
    pending: deque[Future[Result]] = deque()
    try:
        for chunk in chunks:
            pending.append(executor.submit(work, chunk))
            while pending and (len(pending) >= _IN_FLIGHT or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise IllocuteError("a worker process died, so the work was not finished") from None
    finally:
        for future in pending:
            future.cancel()
