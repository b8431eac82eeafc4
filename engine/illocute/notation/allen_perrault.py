"""Allen and Perrault's notation: `HBSW(S-REQUEST(S, H, INFORMIF(H, S, POSSESS(H, MATCH))))`."""

import re
from collections.abc import Callable, Iterator

from illocute.files import MAX_NESTING
from illocute.notation import expressions, spelling
from illocute.notation.expressions import Dialect, Seed
from illocute.notation.frames import UNKNOWN, Frames
from illocute.notation.operators import as_goal
from illocute.notation.parsing import located, reading
from illocute.notation.statements import Statement
from illocute.rules import Rule
from illocute.terms import ANY, Atom, Compound, Term, parts

_AGENTS = {"S": Atom("speaker"), "H": Atom("hearer")}
_ATTITUDES = {"B": "believe", "W": "want"}
_INITIALS = {name: initial for initial, name in (_AGENTS | _ATTITUDES).items()}
_PREFIX = re.compile(rf"(?:[SH][BW]){{1,{MAX_NESTING}}}", re.ASCII | re.IGNORECASE).fullmatch


class _Intention(Compound):
    """A term written `HBSW(...)`. Around an utterance, that says only that it was uttered."""

    __slots__ = ()


def _call(functor: str, args: tuple[Term, ...]) -> Term:
    if len(args) > 1 or not _PREFIX(functor):
        name = spelling.fold(functor)
        return Compound(name, (_utterance(args[0]), args[1]) if _interprets(name, args) else args)
    (inside,), letters = args, functor.upper()
    for index in reversed(range(0, len(letters), 2)):
        agent, attitude = letters[index], letters[index + 1]
        intends = (agent, attitude) == ("H", "B") and _attitude(inside) == "SW"
        build = _Intention if intends else Compound
        inside = build(_ATTITUDES[attitude], (_AGENTS[agent], inside))
    return inside


def _interprets(name: str, args: tuple[Term, ...]) -> bool:
    return name == "interpretation" and len(args) == 2


def _attitude(value: Term) -> str | None:
    """The prefix, such as `SW`, that abbreviates this term."""
    match value:
        case Compound("believe" | "want" as name, (Atom("speaker" | "hearer") as agent, _)):
            return _INITIALS[agent] + _INITIALS[name]
    return None


def _utterance(value: Term) -> Term:
    match value:
        case _Intention(_, (_, Compound(_, (_, content)))):
            return content
    return value


_SYNTAX = expressions.syntax(
    "allen_perrault",
    _call,
    NAME=lambda token: _AGENTS.get(token.value) or Atom(spelling.fold(token.value)),
    VARIABLE=located(spelling.query_variable),
)


def read_term(text: str, frames: Frames, source: str, *, goal: bool, utterance: bool) -> Term:
    with reading(text, source):
        parsed = _SYNTAX.parse(text, "term")
    parsed = _utterance(parsed) if utterance else as_goal(parsed)
    return frames.expand(parsed, ANY if goal else UNKNOWN)


def read_program(text: str, source: str, frames: Callable[[], Frames]) -> Iterator[Statement]:
    with reading(text, source):
        for parsed, offset, line in expressions.statements(_SYNTAX, text):
            yield Statement(expressions.clause(parsed, frames(), offset, pad=True), line)


def _word(name: str) -> str | None:
    text = spelling.hyphenated(name).upper()
    is_word = spelling.is_word(text.replace("-", "_"))
    return text if is_word and spelling.fold(text) == name else None


def _atom(name: str) -> str | None:
    if name in _AGENTS.values():
        return _INITIALS[name]
    return None if name.upper() in _AGENTS else _word(name)


def _idiom(value: Compound) -> list[str | Seed] | None:
    if _interprets(value.name, value.args):
        return ["INTERPRETATION(", *_uttered(value.args[0]), ", ", (value.args[1], 999, False), ")"]
    prefix = ""
    inside: Term = value
    while len(prefix) < MAX_NESTING and (attitude := _attitude(inside)):
        prefix, inside = prefix + attitude, parts(inside)[1]
    return [prefix, "(", (inside, 999, False), ")"] if prefix else None


def _uttered(value: Term) -> list[str | Seed]:
    """Spell out a belief of the hearer's, where its prefix could be dropped on reading."""
    if _attitude(value) == "HB":
        return ["BELIEVE(", *expressions.arguments(parts(value)), ")"]
    return [(value, 999, False)]


_DIALECT = Dialect(
    atom=_atom,
    functor=lambda name: None if _PREFIX(name) else _word(name),
    variable=spelling.spell_query_variable,
    idiom=_idiom,
    signs={":-": "<-"},
)


def write_term(value: Term, frames: Frames) -> str:
    return "".join(
        piece if isinstance(piece, str) else _DIALECT.write(piece[0], piece[1])
        for piece in _uttered(value)
    )


def write_rule(rule: Rule, frames: Frames) -> str:
    return _DIALECT.write_rule(rule)
