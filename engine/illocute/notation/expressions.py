"""What Allen-Perrault notation and norms share: terms with operators, and clauses made of them."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final

from illocute.notation import spelling
from illocute.notation.frames import UNKNOWN, Frames
from illocute.notation.operators import INFIX, PREFIX, as_goal, operation
from illocute.notation.parsing import Misread, Syntax, line_counter, located
from illocute.notation.statements import GOAL_ARGUMENTS, weight_of, weighted
from illocute.notation.trees import list_cells, render, separated, with_tail
from illocute.rules import Rule
from illocute.terms import ANY, Atom, Compound, List, Term, Var, quoted, write

_COMMENTS = r"%[^\n]*|/\*(?s:.*?)(?:\*/|\Z)"
_GAP = re.compile(rf"(?:\s+|{_COMMENTS})*+")
_NO_MODIFIERS: Final = List()

_WORDS = {
    "NAME": "a term",
    "VERDICT": "yes, no or unknown",
    "STANDING": "a count, from [a, b], proved or unproved",
    "INTERVAL": "an interval",
    "COMMA": "','",
    "RPAR": "')'",
    "RSQB": "']'",
    "RBRACE": "'}'",
    "INFIX": "an operator",
    "ARROW": "'=>'",
    "END": "a full stop",
}


def syntax(
    name: str, call: Callable[[str, tuple[Term, ...]], Term], **actions: Callable[[Any], object]
) -> Syntax:
    """The grammar `name`, with `call` to build a compound whose name is not quoted."""

    def compound(parts: list[Any]) -> Term:
        functor, args = parts[0].value[:-1], tuple(parts[1:])
        if args[-1] is _NO_MODIFIERS and len(args) > 1:
            args = args[:-1]
        if functor[0] != "'":
            return call(functor.rstrip(), args)
        return Compound(str(located(lambda _: spelling.unquote(functor))(parts[0])), args)

    shared: dict[str, Callable[[Any], object]] = {
        "NUMBER": located(spelling.number),
        "QUOTED": located(spelling.quoted_atom),
        "STRING": located(spelling.string),
        "SIGN": located(Atom),
        "call": compound,
        "group": lambda parts: parts[0],
        "list": List,
        "open_list": lambda parts: with_tail(parts[:-1], parts[-1]),
        "braces": lambda parts: List(parts) if parts else _NO_MODIFIERS,
        "operation": operation,
        "directive": _directive,
        "term": lambda parts: parts[0],
        "program": list,
    }
    files = ("tokens", "expressions", name)
    return Syntax(files, shared | actions, _COMMENTS, _WORDS)


def _directive(parts: list[Any]) -> Term:
    *keyword, body = parts
    return Compound(":-", (Compound(spelling.fold(keyword[0]), (body,)) if keyword else body,))


def statements(grammar: Syntax, text: str) -> Iterator[tuple[Any, int, int]]:
    """Each statement as parsed, with its offset and its line."""
    parsed = grammar.parse(text, "program")
    line_at = line_counter(text)
    ends = [0, *(stop.end_pos for stop in parsed[1::2])]
    for statement, end in zip(parsed[::2], ends, strict=False):
        start = gap.end() if (gap := _GAP.match(text, end)) else end
        yield statement, start, line_at(start)


def clause(parsed: Term, frames: Frames, offset: int, *, pad: bool) -> Term:
    """A fact, a rule or a directive in the core's form."""
    body: Term | None
    match parsed:
        case Compound(":-", (_,)):
            return parsed
        case Compound(":-", (head, body)):
            pass
        case _:
            head, body = parsed, None
    weight = None
    if isinstance(head, Compound) and head.name == "::" and len(head.args) == 2:
        weight, head = head.args
    if not isinstance(head, Atom | Compound):
        raise Misread("expected a fact or a rule, which starts with a name", offset)
    head = as_goal(head)
    if isinstance(head, Compound) and head.name == "," and len(head.args) == 2:
        raise Misread("expected one fact before the full stop, but found several", offset)
    if body is None:
        made = frames.expand(head, UNKNOWN, pad=pad)
    else:
        made = frames.expand(Compound(":-", (head, as_goal(body))), ANY, pad=pad)
    return made if weight is None else weighted(weight, made)


type Seed = tuple[Term, int, bool]
"""A term to write, the highest priority it may have unbracketed, and whether it is a goal."""


@dataclass(frozen=True, slots=True)
class Dialect:
    """How one notation spells the parts of an expression."""

    atom: Callable[[str], str | None]
    """The bare spelling of a constant, or None if it needs quotes."""
    functor: Callable[[str], str | None]
    variable: Callable[[Var], str]
    idiom: Callable[[Compound], Sequence[str | Seed] | None]
    """A compound's own spelling, where it has one."""
    signs: Mapping[str, str]

    def write(self, value: Term, room: int = 1200, *, is_goal: bool = False) -> str:
        return render((value, room, is_goal), self._pieces)

    def write_head(self, head: Term) -> str:
        """A term at the start of a statement, where `&` would join it to a condition."""
        match head:
            case Compound("and", (left, right)):
                return f"{self.functor('and')}({self.write(left, 999)}, {self.write(right, 999)})"
        return self.write(head, 949)

    def write_rule(self, rule: Rule) -> str:
        weight = weight_of(rule.interval)
        text = f"{self.write(weight)} :: " if weight else ""
        text += self.write_head(rule.head)
        if rule.conditions:
            goals = (self.write(goal, 999, is_goal=True) for goal in rule.conditions)
            text += f" {self.signs[':-']}\n    " + ",\n    ".join(goals)
        return text + "."

    def _pieces(self, seed: Seed) -> Sequence[str | Seed]:
        value, room, is_goal = seed
        match value:
            case Atom(name=name):
                is_operator = name.lower() in INFIX or name.lower() in PREFIX
                return [(not is_operator and self.atom(name)) or quoted(name, "'")]
            case Var():
                return [self.variable(value)]
            case List():
                return ["[", *arguments(value), "]"]
            case Compound("[|]", (_, _)):
                items, tail = list_cells(value)
                return ["[", *arguments(items), " | ", (tail, 979, False), "]"]
            case Compound(name, args):
                goals = GOAL_ARGUMENTS.get((name, len(args)), ()) if is_goal else ()
                if found := self._operation(value, is_goal, goals):
                    priority, pieces = found
                    return pieces if priority <= room else ["(", *pieces, ")"]
                functor = self.functor(name) or quoted(name, "'")
                return self.idiom(value) or [functor, "(", *arguments(args, goals), ")"]
        return [write(value)]

    def _operation(
        self, value: Compound, is_goal: bool, goals: tuple[int, ...]
    ) -> tuple[int, list[str | Seed]] | None:
        match value:
            case Compound("denied", (fact,)) if is_goal:
                return 900, ["¬", (fact, 900, False)]
            case Compound("\\+", (goal,)):
                return 900, ["\\+ ", (goal, 900, is_goal)]
            case Compound("and", (left, right)) if not is_goal:
                return 980, [(left, 979, False), " & ", (right, 980, False)]
            case Compound(name, (left, right)) if name in INFIX and name not in "&∨":
                priority, left_room, right_room = INFIX[name]
                sign = ", " if name == "," else f" {self.signs.get(name, str.__str__(name))} "
                return priority, [
                    (left, left_room, 0 in goals),
                    sign,
                    (right, right_room, 1 in goals),
                ]
        return None


def arguments(values: Sequence[Term], goals: Sequence[int] = ()) -> list[str | Seed]:
    """Terms to write between commas. `goals` holds the positions of those that are goals."""
    return separated(", ", ((value, 999, index in goals) for index, value in enumerate(values)))
