"""The options that spread a batch over processes or a cluster."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
lazy import logging
lazy import multiprocessing
lazy import signal
lazy from concurrent.futures import CancelledError, Executor, ProcessPoolExecutor

from illocute.cli.options import sources
from illocute.errors import IllocuteError
from illocute.extras import needs
lazy from illocute.batch import Recipe


def add_worker_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--jobs", type=int, default=1, metavar="N", help="worker processes")
    group.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


def recipe(arguments: argparse.Namespace) -> Recipe:
    return Recipe.of(
        *sources(arguments),
        store=arguments.store,
        time_limit=arguments.time_limit,
        trusted=arguments.trusted,
    )


@contextmanager
def workers(arguments: argparse.Namespace) -> Iterator[Executor | None]:
    if arguments.jobs < 1:
        raise IllocuteError(f"--jobs must be 1 or more, not {arguments.jobs}")
    if arguments.scheduler:
        with _cluster(arguments.scheduler) as executor:
            yield executor
    elif arguments.jobs > 1:
        # Prolog does not survive fork. Ctrl-C is for this process, which then stops the workers.
        pool = ProcessPoolExecutor(
            arguments.jobs,
            multiprocessing.get_context("spawn"),
            signal.signal,
            (signal.SIGINT, signal.SIG_IGN),
        )
        try:
            yield pool
        except BaseException:
            for worker in multiprocessing.active_children():
                worker.terminate()
            raise
        finally:
            pool.shutdown(cancel_futures=True)
    else:
        yield None


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    with needs("dask"):
        from distributed import Client, KilledWorker
    try:
        client = Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise IllocuteError(f"cannot reach the Dask scheduler at {address}: {error}") from None
    with client:
        try:
            yield client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        except IllocuteError:
            raise
        except Exception as error:
            if not isinstance(error, CancelledError | KilledWorker) and client.status == "running":
                raise
            logging.disable()  # Dask would log tracebacks of its attempts to connect again.
            message = f"the Dask cluster at {address} stopped, so the work was not finished"
            raise IllocuteError(message) from None
