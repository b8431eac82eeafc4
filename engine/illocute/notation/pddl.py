"""A PDDL domain as a plan library, in the clauses that a user would write for it."""

from collections.abc import Callable, Iterator, Sequence

from illocute.notation.frames import Frames
from illocute.notation.parsing import Misread, Unsupported, reading
from illocute.notation.pddl_actions import Action, read_action
from illocute.notation.pddl_forms import (
    OBJECT,
    SUPPORTED,
    SYNTAX,
    Form,
    Item,
    contents,
    is_feature,
    name,
    refusal,
    typed,
    word,
)
from illocute.notation.statements import Statement
from illocute.terms import Atom, Term, substitute, term

_THEORY = term(":-", term("ensure_loaded", term("/", "dialogue", "theory")))
_SECTIONS = (":requirements", ":types", ":constants", ":predicates", ":functions", ":action")


def read_program(text: str, source: str, frames: Callable[[], Frames]) -> Iterator[Statement]:
    with reading(text, source):
        domain = SYNTAX.parse(text, "program")
        statements = list(_domain(_sections(domain)))
    yield Statement(_THEORY, domain.line)
    yield from statements


def _sections(domain: Form) -> dict[str, list[Form]]:
    if word(domain) != "define" or len(domain.items) < 2:
        raise Misread("expected (define (domain name) ...)", domain.start_pos)
    _, title, *items = domain.items
    if word(title) == "problem":
        message = "a PDDL problem is not supported; load its domain, and give its facts as context"
        raise Unsupported(message, title.start_pos)
    if word(title) != "domain" or not isinstance(title, Form):
        raise Misread("expected (domain name)", title.start_pos)
    sections: dict[str, list[Form]] = {keyword: [] for keyword in _SECTIONS}
    for item in items:
        if is_feature(word(item)):
            raise refusal(word(item), item)
        if not isinstance(item, Form) or word(item) not in sections:
            raise Misread(f"expected a section: {', '.join(_SECTIONS)}", item.start_pos)
        sections[word(item)].append(item)
    return sections


def _domain(sections: dict[str, list[Form]]) -> Iterator[Statement]:
    def entries(keyword: str) -> list[Item]:
        return [item for section in sections[keyword] for item in section.items[1:]]

    for keyword, relation in ((":types", "subtype"), (":constants", "isa")):
        for item, types in typed(entries(keyword)):
            for type_ in types:
                if relation == "isa" or type_ not in (OBJECT, name(item)):
                    yield Statement(term(relation, name(item), type_), item.line or 0)
    arities: dict[str, set[int]] = {}
    for item in entries(":predicates"):
        predicate, *parameters = contents(item, "a predicate", 1)
        arities.setdefault(name(predicate), set()).add(len(list(typed(parameters))))
    alternatives: dict[tuple[str, int], list[Action]] = {}
    for section in sections[":action"]:
        action = read_action(section, arities)
        alternatives.setdefault((action.name, len(action.parameters)), []).append(action)
    for actions in alternatives.values():
        yield from _operator(actions)
    # Last, since the use of a feature is a better place to point at than its declaration.
    for item, types in typed(entries(":functions")):
        if types not in ((OBJECT,), ("number",)):
            raise refusal("a function that gives an object", item, ":object-fluents")
    for item in entries(":requirements"):
        if isinstance(item, Form) or item.type != "KEYWORD":
            raise Misread("expected a requirement, such as :strips", item.start_pos)
        if word(item) not in SUPPORTED:
            raise refusal(word(item), item)


def _operator(alternatives: Sequence[Action]) -> Iterator[Statement]:
    """The clauses of the actions that share a name and an arity. Each is one way to do it."""
    first = alternatives[0]
    variables = [parameter.variable for parameter in first.parameters]
    head = term(first.name, *variables)
    parameters = [
        term(
            "parameter",
            ways[0].name,
            ways[0].variable,
            _either([type_ for way in ways for type_ in way.types]),
        )
        for ways in zip(*(action.parameters for action in alternatives), strict=True)
    ]
    lines = {term("parameters", head, parameters): first.line}
    for action in alternatives:
        names = {
            own.variable.name: shared
            for own, shared in zip(action.parameters, variables, strict=True)
        }
        needs = [substitute(goal, names) for goal in dict.fromkeys(action.preconditions)]
        if len(alternatives) == 1:
            clauses = [term("precondition", goal, head) for goal in needs]
        else:
            clauses = [term("way", head, needs)]
        clauses += [term("effect", head, substitute(effect, names)) for effect in action.effects]
        if action.cost is not None:
            clauses.append(term("cost", head, substitute(action.cost, names)))
        for clause in clauses:
            lines.setdefault(clause, action.line)
    return (Statement(clause, line) for clause, line in lines.items())


def _either(types: list[Atom]) -> Term:
    distinct = list(dict.fromkeys(types))
    if OBJECT in distinct:
        return OBJECT
    return distinct[0] if len(distinct) == 1 else term("either", distinct)
