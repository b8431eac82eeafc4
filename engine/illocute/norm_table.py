"""The norms that a reasoner holds, by the numbers that Prolog knows them by."""

import itertools
import threading
from collections import Counter
from collections.abc import Iterable

from illocute.norms import Norm, prevailing
from illocute.terms import Atom, canonical, conjoin, subterms

_MAX_CHOICES = 4000


class Superseded(Exception):
    """A reply names a norm that another thread has since removed."""


class NormTable(dict[tuple[tuple[int, ...], bool], Norm | None]):
    """The norm that weighs an answer, by the numbers that cover it and whether it is proved."""

    def __init__(self) -> None:
        self.numbered: dict[int, Norm] = {}
        self._numbers = itertools.count()
        self._uses: Counter[Atom] = Counter()
        self._by_identity: dict[int, int] = {}
        self._choosing = threading.Lock()

    def __missing__(self, key: tuple[tuple[int, ...], bool]) -> Norm | None:
        if len(self) > _MAX_CHOICES:
            self.clear()
        covering, proved = key
        with self._choosing:
            chosen = self[key] = prevailing(self.look_up(covering), proved)
        return chosen

    def look_up(self, numbers: Iterable[int]) -> list[Norm]:
        try:
            return [self.numbered[number] for number in numbers]
        except KeyError:
            raise Superseded from None

    def enter(self, placed: Iterable[tuple[Norm, str]]) -> tuple[list[int], str]:
        """Number new norms. Returns their numbers, and the list to give Prolog."""
        numbers, texts = [], []
        for norm, place in placed:
            numbers.append(number := next(self._numbers))
            self.numbered[number], self._by_identity[id(norm)] = norm, number
            head, body = canonical(norm.head), canonical(conjoin(norm.conditions))
            texts.append(f"norm({number},{head},{body},{self._key(norm)},{place})")
        return numbers, f"[{','.join(texts)}]"

    def reweigh(self, entered: Norm, norm: Norm) -> None:
        """Put `norm` in the place of one that differs in nothing that Prolog holds.

        Prolog's indexes keep every clause that was replaced, and each later query would pay.
        """
        with self._choosing:
            self.clear()
            number = self._by_identity[id(norm)] = self._by_identity[id(entered)]
            self.numbered[number] = norm
            del self._by_identity[id(entered)]

    def _key(self, norm: Norm) -> str:
        """`true` if it proposes its head. Otherwise Prolog finds it by its head's rarest atom."""
        if norm.proposes:
            return "true"
        atoms = [p for p in subterms(norm.head) if type(p) is Atom and p not in ("true", "false")]
        self._uses.update(atoms)
        return canonical(min(atoms, key=self._uses.__getitem__)) if atoms else "false"

    def drop(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            self._by_identity.pop(id(self.numbered.pop(number, None)), None)
