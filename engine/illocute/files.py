"""Reading and writing users' files, within the stated limits."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from illocute.errors import IllocuteError, ParseError, Place, Refused

type PathLike = str | os.PathLike[str]

STANDARD_INPUT = Path("<stdin>")

MAX_FILE_BYTES = 256 * 2**20
MAX_LINE_LENGTH = 2**20
MAX_NESTING = 200


@contextmanager
def _reporting(path: PathLike, verb: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = error.strerror or error
        raise IllocuteError(f"cannot {verb} this file: {reason}", Place(str(path))) from None


def _open(path: PathLike) -> TextIO:
    source = 0 if path is STANDARD_INPUT else path
    return open(source, encoding="utf-8-sig", errors="surrogateescape", closefd=source != 0)


def read_lines(path: PathLike) -> Iterator[str]:
    """Stream a UTF-8 file of any size. Every kind of line end arrives as a newline."""
    with _reporting(path, "read"), _open(path) as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_LENGTH + 1), ""), 1):
            if len(line) > MAX_LINE_LENGTH:
                message = f"the line is longer than the limit of {MAX_LINE_LENGTH:,} characters"
                raise Refused(message, Place(str(path), number))
            if not line.isascii() or "\0" in line:
                _check_encoding(line, path, number)
            yield line


def read_text(path: PathLike) -> str:
    """A whole UTF-8 file. Every kind of line end arrives as a newline."""
    with _reporting(path, "read"), _open(path) as file:
        too_large = os.fstat(file.fileno()).st_size > MAX_FILE_BYTES
        # A pipe has no size, so the read is bounded too.
        if too_large or len(text := file.read(MAX_FILE_BYTES + 1)) > MAX_FILE_BYTES:
            message = f"the file is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB"
            raise Refused(message, Place(str(path)))
    _check_encoding(text, path, 1)
    return text


def _check_encoding(text: str, path: PathLike, first_line: int) -> None:
    try:
        text.encode()
        offset = text.find("\0")
    except UnicodeEncodeError as error:
        offset = error.start
    if offset >= 0:
        place = Place(str(path), first_line + text.count("\n", 0, offset))
        raise ParseError("this is not UTF-8 text; save the file as UTF-8", place)


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield a path to write to. It takes the place of `path` only if the block finishes."""
    with _reporting(path, "write"):
        if Path(path).exists() and not Path(path).is_file():
            yield Path(path)  # A device or a pipe, such as /dev/stdout, cannot be replaced.
            return
        target = Path(path).resolve()
        draft = target.with_name(f".{target.stem}.{os.urandom(4).hex()}{target.suffix}")
        try:
            draft.touch(exist_ok=False)
            if target.exists():
                shutil.copymode(target, draft)
            yield draft
            with draft.open("rb") as file:
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def write_text(path: PathLike, text: str) -> None:
    """Write a whole file, or leave the old one as it was."""
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


def spare(inputs: Iterable[str | None], output: str | None) -> None:
    """Refuse to write over a file that the command reads."""
    for name in inputs if output else ():
        if name and output and os.path.realpath(name) == os.path.realpath(output):
            raise IllocuteError("this file is also an input; write to another", Place(output))
