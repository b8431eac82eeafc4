"""A progress bar on standard error, when that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

lazy from rich import console, progress


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int | None], None]]:
    """Call it with a stage's name, how much of it is done, and its size if that is known."""
    if not sys.stderr.isatty():
        yield lambda stage, done, size: None
        return
    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task("reading", total=None)
        yield lambda stage, done, size: bar.update(
            task, description=stage, completed=done, total=size
        )
