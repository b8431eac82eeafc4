"""A PDDL domain as a plan library and a problem as facts, in clauses that a user would write."""

import re
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from illocute.notation.forms import SYNTAX, Form, Item
from illocute.notation.frames import Frames
from illocute.notation.parsing import Misread, Unsupported, reading
from illocute.notation.pddl_actions import Placed, read_actions
from illocute.notation.pddl_conditions import Scope, members
from illocute.notation.pddl_forms import (
    OBJECT,
    Names,
    contents,
    number,
    refusal,
    refuse_feature,
    word,
)
from illocute.notation.reserved import theory_predicates
from illocute.notation.statements import Statement
from illocute.terms import Atom, Compound, List, Term, Var, parts, subterms, term

type Sections = dict[str, list[Form]]

_SECTIONS = {
    "domain": ":requirements :types :constants :predicates :functions :action :derived".split(),
    "problem": ":domain :requirements :objects :init :goal :metric".split(),
}
_BEYOND_STRIPS = {("or", 1), ("exists", 2), ("forall", 2), ("-", 2)}


def read_program(text: str, source: str, frames: Callable[[], Frames]) -> Iterator[Statement]:
    line_ends = [found.start() for found in re.finditer("\n", text)]
    with reading(text, source):
        forms: list[Form] = SYNTAX.parse(text, "program")
        # The oldest domains begin by naming a Lisp package.
        for form in [form for form in forms if word(form) != "in-package"] or [Form([], 0)]:
            kind, title, sections = _definition(form)
            names = Names(frames().spellings if kind == "problem" else {})
            read = _domain if kind == "domain" else _problem
            clauses = list(read(title, sections, names))
            if names.separate():
                clauses = list(read(title, sections, names))
            for item in _entries(sections, ":requirements"):
                _check_requirement(item)
            theory = term("/", "dialogue", _theory([clause for clause, _ in clauses]))
            placed = {term(":-", term("ensure_loaded", theory)): form.start_pos}
            for clause, offset in clauses:
                placed.setdefault(clause, offset or 0)
            for clause, offset in placed.items():
                yield Statement(clause, bisect(line_ends, offset) + 1)
            if kind == "domain":
                yield Statement(replace(frames(), spellings=names.spellings), 0)


def _definition(form: Form) -> tuple[str, Form, Sections]:
    if word(form) != "define" or len(form.items) < 2:
        raise Misread("expected (define (domain name) ...)", form.start_pos)
    _, title, *items = form.items
    if not isinstance(title, Form) or word(title) not in _SECTIONS:
        raise Misread("expected (domain name) or (problem name)", title.start_pos)
    sections: Sections = {keyword: [] for keyword in _SECTIONS[word(title)]}
    for item in items:
        refuse_feature(item)
        if not isinstance(item, Form) or word(item) not in sections:
            raise Misread(f"expected a section: {', '.join(sections)}", item.start_pos)
        sections[word(item)].append(item)
    return word(title), title, sections


def _entries(sections: Sections, keyword: str) -> list[Item]:
    return [item for section in sections[keyword] for item in section.items[1:]]


def _check_requirement(item: Item) -> None:
    """Features are refused where they are used, since files declare more than they need."""
    if isinstance(item, Form) or not item.startswith(":"):
        raise Misread("expected a requirement, such as :strips", item.start_pos)
    if word(item) == ":open-world":
        refuse_feature(item)


def _theory(clauses: list[Term]) -> str:
    """The least of the bundled rules that gives the clauses their meaning."""
    relations = set(map(_indicator, clauses))
    if ("derived_predicate", 3) in relations:
        return "derived"
    if ("problem_name", 1) in relations:
        return "problem"
    conditions = (clause for clause in clauses if _indicator(clause)[0] in ("precondition", "way"))
    used = {_indicator(part) for clause in conditions for part in subterms(clause)}
    return (
        "adl" if relations & {("effect", 3), ("effect", 4)} or used & _BEYOND_STRIPS else "theory"
    )


def _indicator(value: Term) -> tuple[str, int]:
    return value.name if isinstance(value, Atom | Compound) else "", len(parts(value))


def _domain(title: Form, sections: Sections, names: Names) -> Iterator[Placed]:
    for item, parent in names.typed(_entries(sections, ":types"), "type"):
        if parent not in (OBJECT, type_ := names.atom("type", item)):
            yield term("subtype", type_, parent), item.start_pos
    yield from _objects(_entries(sections, ":constants"), names)
    arities: dict[str, set[int]] = {}
    scope = Scope(names, arities)
    for item in _entries(sections, ":predicates"):
        first, *listed = contents(item, "a predicate", 1)
        types = {Var(f"X{at}"): type_ for at, (_, type_) in enumerate(names.typed(listed), 1)}
        arities.setdefault(word(first), set()).add(len(types))
        yield (
            term("signature", term(scope.predicate(first, len(types)), *types), types),
            item.start_pos,
        )
    yield from _derived(sections[":derived"], scope)
    yield from read_actions(sections[":action"], scope)
    # Last, since the use of a feature is a better place to point at than its declaration.
    for item, result in names.typed(_entries(sections, ":functions")):
        if result not in (OBJECT, "number"):
            raise refusal("a function that gives an object", item, ":object-fluents")


def _objects(items: Sequence[Item], names: Names) -> Iterator[Placed]:
    for item, type_ in names.typed(items):
        yield term("isa", names.constant(item), type_), item.start_pos


def _derived(forms: Sequence[Form], scope: Scope) -> Iterator[Placed]:
    """Each `(:derived (name ?x - type) condition)`, and a rule by which queries reach it."""
    uses: dict[tuple[str, int], set[tuple[str, int]]] = {}
    denials = []
    for form in forms:
        if len(form.items) != 3:
            raise Misread("expected a predicate and one condition after :derived", form.start_pos)
        first, *listed = contents(form.items[1], "a predicate", 1)
        inner, parameters = scope.afresh().quantify(listed)
        name = scope.predicate(first, len(parameters))
        head = _unclaimed(term(name, *(parameter.variable for parameter in parameters)), first)
        condition = inner.condition(form.items[2])
        typed = [parameter.typed for parameter in parameters]
        yield term("derived_predicate", head, typed, condition), form.start_pos
        if _indicator(head) not in uses:
            yield term(":-", head, term("derivable", "surely", head)), form.start_pos
        for literal in _literals(condition):
            atom = parts(literal)[0] if _indicator(literal) == ("not", 1) else literal
            uses.setdefault(_indicator(head), set()).add(_indicator(atom))
            denials += [(_indicator(head), _indicator(atom), form)] * (atom is not literal)
    for defined, denied, form in denials:
        if defined in _reached(denied, uses):
            message = f"the derived predicate {defined[0]} depends on itself through not"
            raise Unsupported(message, form.start_pos)


def _literals(condition: Term) -> Iterator[Term]:
    match condition:
        case Compound("and" | "or", (List() as inside,)):
            for each in inside:
                yield from _literals(each)
        case Compound("exists" | "forall", (_, inner)):
            yield from _literals(inner)
        case _:
            yield condition


def _reached[Node](start: Node, edges: dict[Node, set[Node]]) -> set[Node]:
    reached, pending = {start}, [start]
    while pending:
        pending += (new := edges.get(pending.pop(), set()) - reached)
        reached |= new
    return reached


def _problem(title: Form, sections: Sections, names: Names) -> Iterator[Placed]:
    _, name, *_ = contents(title, "problem and its name", 2)
    yield term("problem_name", word(name)), title.start_pos
    yield from _objects(_entries(sections, ":objects"), names)
    scope = Scope(names, {})
    for item in _entries(sections, ":init"):
        match word(item), contents(item, "a fact", 1)[1:]:
            case "not", [Form() as absent]:
                scope.atomic(absent)  # What the problem leaves out is false already.
            case "=", [Form() as function, value] if (amount := number(value)) is not None:
                yield term("function_value", scope.function(function), amount), item.start_pos
            case "=", _:
                raise refusal("= without a function and a number", item, ":object-fluents")
            case "at", [_, Form()]:
                raise refusal("at with a time", item, ":timed-initial-literals")
            case _:
                yield _unclaimed(scope.atomic(item), item), item.start_pos
    for item in _entries(sections, ":goal"):
        for goal in members("and", scope.condition(item)):
            yield term("problem_goal", goal), item.start_pos
    for section in sections[":metric"]:
        if [word(item) for item in section.items[1:]] != ["minimize", "total-cost"]:
            raise refusal("a metric other than the least total-cost", section, ":numeric-fluents")


def _unclaimed(state: Term, item: Item) -> Term:
    """The state, unless a clause for it would change the theory's own rules."""
    name, arity = _indicator(state)
    if (name, arity) in theory_predicates():
        message = f"{name}/{arity} is a predicate of the theory of speech acts; rename it"
        raise Unsupported(message, item.start_pos)
    return state
