"""Libraries that are installed only with an extra."""

from collections.abc import Iterator
from contextlib import contextmanager

from illocute.errors import IllocuteError


@contextmanager
def needs(extra: str) -> Iterator[None]:
    """Turn a failed import into an error that says what to install."""
    try:
        yield
    except ImportError as error:
        raise IllocuteError(
            f"this needs {error.name or 'a library that is not installed'}: install illocute with "
            f"the extra [{extra}], for example `pip install '.[{extra}]'` in its folder"
        ) from None
