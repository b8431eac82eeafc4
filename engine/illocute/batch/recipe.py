"""How a worker, on this machine or another, makes its own copy of a knowledge base."""

import os
import tempfile
import threading
import weakref
from dataclasses import dataclass, field
from pathlib import Path

from illocute.files import PathLike
from illocute.knowledge_base import KnowledgeBase
from illocute.sources import portable
from illocute.store import Store

_KEPT = 4
_built: dict[tuple[str, bool], KnowledgeBase] = {}
_building = threading.Lock()


@dataclass(frozen=True)
class Recipe:
    """Make one with `of`. It holds the text of each file, so workers need not share a disk."""

    sources: tuple[PathLike, ...]
    store: bytes = field(default=b"", repr=False)
    time_limit: float = 10
    trusted: bool = False
    key: str = field(default_factory=lambda: os.urandom(12).hex())

    @classmethod
    def of(
        cls,
        *sources: PathLike,
        store: PathLike | None = None,
        time_limit: float = 10,
        trusted: bool = False,
    ) -> Recipe:
        """The arguments are those of `KnowledgeBase`. The store is copied, and never written."""
        stored = b"" if store is None else Store(store).image()
        return cls(tuple(map(portable, sources)), stored, time_limit, trusted)

    def build(self, *, compile: bool = True) -> KnowledgeBase:
        """A new knowledge base."""
        path = None
        if self.store:
            folder = tempfile.TemporaryDirectory(prefix="illocute-")
            (path := Path(folder.name) / "store").write_bytes(self.store)
        kb = KnowledgeBase(
            *self.sources,
            compile=compile,
            store=path,
            time_limit=self.time_limit,
            trusted=self.trusted,
        )
        if self.store:
            weakref.finalize(kb, folder.cleanup)
        return kb

    def shared(self, *, compile: bool = True) -> KnowledgeBase:
        """This process's copy, which is built once."""
        with _building:
            if (self.key, compile) not in _built:
                if len(_built) >= _KEPT:
                    del _built[next(iter(_built))]
                _built[self.key, compile] = self.build(compile=compile)
            return _built[self.key, compile]
