"""Numbers as spreadsheets write them, with a decimal point or a decimal comma."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from illocute.errors import IllocuteError

_NUMERAL = re.compile(
    r"""(?P<sign>[-+−]?)
        (?P<whole> [1-9][0-9]{0,2} (?P<group>[.,'’ \u00a0\u202f]) [0-9]{3} (?:(?P=group)[0-9]{3})*
                   (?![eE])
                 | [0-9]* )
        (?: (?!(?P=group)) (?P<mark>[.,]) (?P<fraction>[0-9]+) )?
        (?P<exponent>[eE][-+]?[0-9]{1,4})?""",
    re.VERBOSE,
).fullmatch
_PLAIN = re.compile(r"-?(?:0|[1-9][0-9]{0,17})(?:\.(?![0-9]{3}\Z)[0-9]{1,30})?").fullmatch
_EITHER_WAY = re.compile(r"[-+−]?[1-9][0-9]{0,2}([.,])[0-9]{3}").fullmatch
# Codes that only look like numbers: 007, +4930123, 12E3, 555 123 456, 192.168.100.200.
_CODE = re.compile(
    r"-?0[0-9].*|\+.*|[0-9]+[eE][0-9]+|[0-9]+( [0-9]+)+|[0-9]+(\.[0-9]+){3,}"
).fullmatch
_MAX_DIGITS = 1000


def _finite(number: float) -> float | None:
    return number if math.isfinite(number) else None


@dataclass(slots=True)
class Numerals:
    """Reads one file's numbers. `1,234` is settled by the decimal marks of its other cells."""

    presumed: str | None
    """The decimal mark to go by when no cell shows one."""
    shown: set[str] = field(default_factory=set)

    def observe(self, cells: Iterable[str]) -> None:
        for cell in cells:
            is_news = "," in cell or ("." in cell and "." not in self.shown)
            if is_news and (found := _NUMERAL(cell)) and found["mark"] and not _EITHER_WAY(cell):
                self.shown.add(found["mark"])

    def number(self, cell: str) -> int | float | None:
        """The number in a cell that is meant to hold one, or None if it holds something else."""
        if cell.endswith("%"):
            percent = self._read(cell[:-1].rstrip())
            return None if percent is None else _finite(float(Decimal(str(percent)).scaleb(-2)))
        return self._read(cell)

    @staticmethod
    def plain(cells: Sequence[str]) -> list[int | float]:
        """The cells' numbers, if all are written as a program would write them."""
        is_plain = all(map(_PLAIN, cells))
        return [float(cell) if "." in cell else int(cell) for cell in cells] if is_plain else []

    @staticmethod
    def is_number(cell: str) -> bool:
        """Whether a cell that may hold anything holds a number, and not a code such as `007`."""
        if _PLAIN(cell) or _EITHER_WAY(cell):
            return True
        return not _CODE(cell) and Numerals(None)._read(cell) is not None

    def _read(self, cell: str) -> int | float | None:
        if either := _EITHER_WAY(cell):
            return self._settle(cell.replace("−", "-"), either[1])
        found = _NUMERAL(cell) if len(cell) < _MAX_DIGITS else None
        if not found or not (found["whole"] or found["mark"]):
            return None
        whole = found["whole"].replace(found["group"] or "_", "")
        digits = found["sign"].replace("−", "-") + whole
        if not (found["mark"] or found["exponent"]):
            return int(digits)
        if found["mark"]:
            self.shown.add(found["mark"])
        return _finite(float(f"{digits}.{found['fraction'] or 0}{found['exponent'] or ''}"))

    def _settle(self, cell: str, mark: str) -> int | float:
        small, large = float(cell.replace(mark, ".")), int(cell.replace(mark, ""))
        if self.shown == {mark} or (mark == self.presumed and len(self.shown) != 1):
            return small
        if len(self.shown) == 1 and mark != self.presumed:
            return large
        raise IllocuteError(f"{cell} could be {small} or {large}; write {cell}0 or {large}")
