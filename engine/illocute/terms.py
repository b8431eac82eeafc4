"""The one kind of term that every notation becomes. `str()` of a term is Prolog text."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Integral, Real
from typing import Final
lazy from datetime import date, time

from illocute.errors import IllocuteError


class Atom(str):
    """A constant. It equals the Python string of its name; `str()` quotes it where needed."""

    __slots__ = ()

    @property
    def name(self) -> str:
        return str.__str__(self)

    def __str__(self) -> str:
        return atom_text(self)

    def __repr__(self) -> str:
        return f"Atom({self.name!r})"


@dataclass(frozen=True, slots=True)
class Var:
    """A variable. Every `Var("_")` stands for a different one."""

    name: str

    def __post_init__(self) -> None:
        if not (self.name.isidentifier() and (self.name[0] == "_" or self.name[0].isupper())):
            raise IllocuteError(f"{self.name!r} is not a variable's name: start with a capital")

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class String:
    """A Prolog string, which never unifies with the atom of the same text."""

    text: str

    def __str__(self) -> str:
        return quoted(self.text, '"')


class Rational(Fraction):
    """A fraction that prints as Prolog's `1r3`."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"{self.numerator}r{self.denominator}"

    def __format__(self, spec: str) -> str:
        return super().__format__(spec) if spec else str(self)


class NonFinite(float):
    """An infinity or NaN, which Prolog spells differently from Python."""

    __slots__ = ()

    def __str__(self) -> str:
        return "1.5NaN" if math.isnan(self) else "1.0Inf" if self > 0 else "-1.0Inf"


class List(tuple["Term", ...]):
    """A proper list. One with an open tail is a chain of `Compound("[|]", (head, tail))`."""

    __slots__ = ()

    def __str__(self) -> str:
        return write(self)


class Compound:
    """A name applied to arguments. Treat it as immutable."""

    # Not a frozen dataclass: those take three times as long to make, and answers make many.
    __slots__ = ("_canonical", "args", "name")
    __match_args__ = ("name", "args")

    def __init__(self, name: str, args: tuple[Term, ...]) -> None:
        self.name: Final = name
        self.args: Final = args
        self._canonical = ""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Compound) and canonical(self) == canonical(other)

    def __hash__(self) -> int:
        return hash(canonical(self))

    def __str__(self) -> str:
        return write(self)

    def __repr__(self) -> str:
        return f"Compound({self.name!r}, {self.args!r})"


type Term = Atom | Var | String | List | Compound | int | float | Rational

_BRANCHES: Final = (Compound, List)
TRUE: Final = Atom("true")
ANY: Final = Var("_")


def term(name: str, *args: object) -> Term:
    """`name(args...)`, from Python values: `term("age", "Ann Lee", 41, Var("X"))`."""
    return Compound(name, tuple(map(from_python, args))) if args else Atom(name)


def from_python(value: object) -> Term:
    """The term for a Python value. A `str` becomes one atom, and is never read as code."""
    match value:
        case Atom() | Compound() | Var() | String() | List():
            return value
        case str():
            return Atom(str.__str__(value))
        case bool():
            return Atom("true" if value else "false")
        case int() | Integral():
            return int(value)
        case Fraction():
            return value.numerator if value.denominator == 1 else Rational(value)
        case float() | Real():
            return float(value) if math.isfinite(value) else NonFinite(value)
        case Decimal():
            return _from_decimal(value)
        case date() | time():
            return Atom(value.isoformat())
        case list() | tuple():
            return List(map(from_python, value))
        case Mapping():
            return List(term("-", key, item) for key, item in value.items())
    raise IllocuteError(f"a value of type {type(value).__name__} has no Prolog form")


def _from_decimal(value: Decimal) -> Term:
    """The number that the same digits are in a rule, or a fraction if a float would lose some."""
    if not value.is_finite():
        return NonFinite("nan" if value.is_nan() else value)
    if abs(value.adjusted()) > 4000:
        raise IllocuteError(f"the number {value} has too many digits")
    if int(value.as_tuple().exponent) < 0 and Decimal(repr(float(value))) == value:
        return float(value)
    return from_python(Fraction(value))


def to_python(value: Term) -> object:
    """Atoms and strings as `str`, lists as `list`, and anything else as it is."""
    match value:
        case Atom():
            return value.name
        case String(text):
            return text
        case List():
            return [to_python(item) for item in value]
    return value


def parts(value: Term) -> tuple[Term, ...]:
    """The arguments of a compound or the items of a list."""
    return value.args if isinstance(value, Compound) else value if isinstance(value, List) else ()


def subterms(value: Term) -> Iterator[Term]:
    """The term and everything inside it, outermost and leftmost first."""
    pending = [value]
    while pending:
        yield (current := pending.pop())
        if isinstance(current, Compound):
            pending += current.args[::-1]
        elif isinstance(current, List):
            pending += current[::-1]


def variables(value: Term) -> list[Var]:
    """The named variables, in order of first appearance."""
    found = {part.name: part for part in subterms(value) if type(part) is Var}
    found.pop(ANY.name, None)
    return list(found.values())


def rewrite(value: Term, change: Callable[[Term], Term]) -> Term:
    """Apply `change` to every subterm, innermost first."""
    done: list[Term] = []
    for part in reversed(list(subterms(value))):
        if isinstance(part, _BRANCHES):
            first = len(done) - len(parts(part))
            inside = tuple(done[first:][::-1])
            del done[first:]
            part = Compound(part.name, inside) if isinstance(part, Compound) else List(inside)
        done.append(change(part))
    return done[0]


def substitute(value: Term, bindings: Mapping[str, Term]) -> Term:
    """Replace the variables that `bindings` names."""
    return rewrite(
        value, lambda part: bindings.get(part.name, part) if isinstance(part, Var) else part
    )


def conjoin(goals: Iterable[Term]) -> Term:
    """`a, b, c` as one term, or `true` for no goals."""
    *first, joined = list(goals) or [TRUE]
    for goal in reversed(first):
        joined = Compound(",", (goal, joined))
    return joined


def conjuncts(body: Term) -> tuple[Term, ...]:
    """The goals of `a, b, c`; none for `true`."""
    goals, pending = [], [body]
    while pending:
        goal = pending.pop()
        if isinstance(goal, Compound) and goal.name == "," and len(goal.args) == 2:
            pending.extend(reversed(goal.args))
        elif goal != TRUE:
            goals.append(goal)
    return tuple(goals)


# Writing. Both writers keep their own stack, since answers can nest deeper than Python recurses.

_BARE = re.compile(r"[a-z][a-zA-Z0-9_]*|!|;|\{\}|(?!/\*|\.\Z)[-+*/\\^<>=~:.?@#&$]+").fullmatch
_WORDS_ONLY = re.compile(r"[\w(),\[\]]*+", re.ASCII).fullmatch
OPERATOR_WORD = re.compile(r"(?:is|mod|rem|div|xor)\(").search
_SYMBOLS = frozenset("-+*/\\^<>=~:.?@#&$")

INFIX = {
    name: (priority, priority - (kind[0] == "x"), priority - (kind[2] == "x"))
    for priority, kind, names in [
        (1200, "xfx", ":- --> =>"),
        (1100, "xfy", ";"),
        (1050, "xfy", "-> *->"),
        (1000, "xfy", ","),
        (700, "xfx", r"< = =.. =@= \=@= =:= =< == =\= > >= @< @=< @> @>= \= \== is"),
        (600, "xfy", ":"),
        (500, "yfx", r"+ - /\ \/"),
        (400, "yfx", "* / // mod rem << >> div rdiv xor"),
        (200, "xfx", "**"),
        (200, "xfy", "^"),
    ]
    for name in names.split()
}
_PREFIX = {":-": (1200, 1199), "\\+": (900, 900), "-": (200, 200)}
_SPECIAL = {*INFIX, *_PREFIX, "[|]", "{}"}
_OPERATORS = {*INFIX, *_PREFIX} | {
    *("as", "discontiguous", "divmod", "dynamic", "initialization", "meta_predicate"),
    *("module_transparent", "multifile", "public", "table", "tdiv", "thread_initialization"),
    *("thread_local", "tnot", "volatile", "operational", "unfold", "best_proof"),
}


def quoted(text: str, mark: str) -> str:
    """`text` between quotation marks, escaped so that Prolog reads it back exactly."""
    text = text.replace("\\", "\\\\").replace(mark, "\\" + mark).replace("\n", "\\n")
    text = text.replace("\t", "\\t")
    if not text.isprintable():
        text = "".join(c if c.isprintable() else f"\\x{ord(c):x}\\" for c in text)
    return f"{mark}{text}{mark}"


@lru_cache(maxsize=4096)
def atom_text(name: str) -> str:
    """An atom's name, quoted where Prolog needs that."""
    name = str.__str__(name)
    return name if _BARE(name) else quoted(name, "'")


def canonical(value: Term, levels: int = 12) -> str:
    """Prolog text without operators. Two terms are the same exactly when this text is.

    The compounds of the top `levels` keep their text, since new goals are mostly made of old terms.
    """
    if isinstance(value, Compound):
        if not value._canonical:
            if levels:
                inside = ",".join([canonical(part, levels - 1) for part in value.args])
                value._canonical = f"{atom_text(value.name)}({inside})"
            else:
                value._canonical = _text(value, operators=False, gap="")
        return value._canonical
    if type(value) is Atom:
        return atom_text(value)
    if type(value) is Var:
        return value.name
    if not isinstance(value, List):
        return _leaf(value, is_operand=False)
    if levels:
        return f"[{','.join([canonical(part, levels - 1) for part in value])}]"
    return _text(value, operators=False, gap="")


def write(value: Term, *, spaced: bool = False, priority: int = 1200) -> str:
    """Prolog text with the standard operators; `spaced` sets it out for people to read."""
    if (text := getattr(value, "_canonical", "")) and _WORDS_ONLY(text) and not OPERATOR_WORD(text):
        return text.replace(",", ", ") if spaced else text
    return _text(value, operators=True, gap=" " if spaced else "", priority=priority)


def _text(value: Term, *, operators: bool, gap: str, priority: int = 1200) -> str:
    out: list[str] = []
    pending: list[str | tuple[Term, int]] = [(value, priority)]
    while pending:
        item = pending.pop()
        if not isinstance(item, str):
            part, room = item
            if not operators and isinstance(part, Compound) and part._canonical:
                out.append(part._canonical)
                continue
            if isinstance(part, _BRANCHES):
                is_special = operators and getattr(part, "name", "") in _SPECIAL
                pieces = _with_operator(part, room, gap) if is_special else None
                pending.extend(reversed(pieces or _plain(part, gap)))
                continue
            item = _leaf(part, is_operand=room not in (999, 1200))
        if operators and out and out[-1][-1] in _SYMBOLS and item[0] in _SYMBOLS:
            out.append(" ")
        out.append(item)
    return "".join(out)


def _leaf(value: Term, *, is_operand: bool) -> str:
    if isinstance(value, Atom):
        text = atom_text(value)
        return f"({text})" if is_operand and (value in _OPERATORS or text[0] in _SYMBOLS) else text
    if isinstance(value, float):
        if not math.isfinite(value):
            return str(NonFinite(value))
        return text if "." in (text := repr(float(value))) else text.replace("e", ".0e")
    if isinstance(value, int) and value.bit_length() > 10_000:
        return hex(value)  # Python refuses to print this many decimal digits.
    if type(value) is int or isinstance(value, Var | String | Rational):
        return str(value)
    return write(from_python(value))


def _plain(value: Compound | List, gap: str) -> list[str | tuple[Term, int]]:
    pieces: list[str | tuple[Term, int]] = []
    for part in parts(value):
        pieces += ["," + gap, (part, 999)]
    if isinstance(value, List):
        return ["[", *pieces[1:], "]"]
    return [atom_text(value.name) + "(", *pieces[1:], ")"]


def _with_operator(value: Term, room: int, gap: str) -> list[str | tuple[Term, int]] | None:
    pieces: list[str | tuple[Term, int]]
    match value:
        case Compound("[|]", (_, _)):
            pieces = []
            while isinstance(value, Compound) and value.name == "[|]" and len(value.args) == 2:
                pieces += ["," + gap, (value.args[0], 999)]
                value = value.args[1]
            return ["[", *pieces[1:], "|", (value, 999), "]"]
        case Compound("{}", (inside,)):
            return ["{", (inside, 1199), "}"]
        case Compound(name, (left, right)) if name in INFIX:
            priority, left_room, right_room = INFIX[name]
            around = " " if name.isalpha() else gap if priority >= 500 and name != ":" else ""
            sign = "," + gap if name == "," else around + str.__str__(name) + around
            pieces = [(left, min(left_room, 998) if name == "," else left_room), sign]
            pieces.append((right, right_room))
        case Compound(name, (Compound() | Atom() | Var() as operand,)) if name in _PREFIX:
            if name == "-" and isinstance(operand, Compound) and operand.name in INFIX:
                return None  # -(1)^2 and -(1^2) must not be confused.
            priority, operand_room = _PREFIX[name]
            pieces = ["-" if name == "-" else str.__str__(name) + " ", (operand, operand_room)]
        case _:
            return None
    return pieces if priority <= room else ["(", *pieces, ")"]
