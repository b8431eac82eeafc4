"""PDDL's actions, as the clauses of kb/dialogue/actions.pl."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from illocute.notation import spelling
from illocute.notation.forms import Form, Item
from illocute.notation.parsing import Misread
from illocute.notation.pddl_conditions import Parameter, Scope, members
from illocute.notation.pddl_forms import contents, either, number, refuse_feature, word
from illocute.terms import Term, term

type Placed = tuple[Term, int | None]
"""A clause, and the offset of the form that it comes from."""

_PARTS = (":parameters", ":precondition", ":effect")


class Effect(NamedTuple):
    relation: str
    """`effect` or `cost`."""
    value: Term
    conditions: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    parameters: list[Parameter]
    preconditions: list[Term]
    effects: list[Effect]
    start_pos: int


def read_actions(forms: Sequence[Form], scope: Scope) -> Iterator[Placed]:
    """Each `(:action name :parameters (...) :precondition ... :effect ...)`."""
    namesakes: dict[tuple[str, int], list[Action]] = {}
    for form in forms:
        title, (listed, precondition, effect) = _parts(form)
        name, items = scope.names.atom("action", title).name, contents(listed, "the parameters")
        ways = namesakes.setdefault((name, len(list(scope.names.typed(items)))), [])
        inner, parameters = scope.afresh().quantify(items, ways[0].parameters if ways else ())
        needs = members("and", inner.condition(precondition))
        effects = _with_costs_added(list(_effects(effect, inner, ())))
        ways.append(Action(name, parameters, needs, effects, form.start_pos))
    for ways in namesakes.values():
        yield from _operator(ways)


def _parts(form: Form) -> tuple[Item, list[Item]]:
    _, title, *rest = contents(form, "an action with a name", 2)
    parts: dict[str, Item] = {}
    for index in range(0, len(rest), 2):
        refuse_feature(key := rest[index])
        if isinstance(key, Form) or word(key) not in _PARTS or word(key) in parts:
            raise Misread(f"expected {', '.join(_PARTS)}, each at most once", key.start_pos)
        if index + 1 == len(rest):
            raise Misread(f"expected something after {word(key)}", key.start_pos)
        parts[word(key)] = rest[index + 1]
    return title, [parts.get(key, Form([], form.start_pos)) for key in _PARTS]


def _effects(item: Item, scope: Scope, conditions: tuple[Term, ...]) -> Iterator[Effect]:
    items = contents(item, "an effect")
    match word(item) if items else "and", items[1:]:
        case "and", inside:
            for each in inside:
                yield from _effects(each, scope, conditions)
        case "forall", [Form() as listed, inside]:
            scope, parameters = scope.quantify(contents(listed, "the variables"))
            yield from _effects(inside, scope, (*conditions, *(p.typed for p in parameters)))
        case "when", [Form() as condition, inside]:
            more = members("and", scope.condition(condition))
            yield from _effects(inside, scope, (*conditions, *more))
        case "increase", [Form() as fluent, amount] if word(fluent) == "total-cost":
            cost = number(amount)
            yield Effect("cost", scope.function(amount) if cost is None else cost, conditions)
        case "not", [inside]:
            yield Effect("effect", term("not", scope.atomic(inside)), conditions)
        case _:
            yield Effect("effect", scope.atomic(item), conditions)


def _with_costs_added(effects: list[Effect]) -> list[Effect]:
    totals: dict[tuple[Term, ...], Term] = {}
    for _, amount, conditions in (each for each in effects if each.relation == "cost"):
        total = totals.get(conditions)
        if isinstance(total, int | float) and isinstance(amount, int | float):
            totals[conditions] = total + amount
        else:
            totals[conditions] = amount if total is None else term("+", total, amount)
    costs = [Effect("cost", total, conditions) for conditions, total in totals.items()]
    return [each for each in effects if each.relation != "cost"] + costs


def _operator(ways: Sequence[Action]) -> Iterator[Placed]:
    """The clauses of the actions that share a name and an arity. Each is one way to do it."""
    first = ways[0]
    head = term(first.name, *(parameter.variable for parameter in first.parameters))
    roles = [spelling.fold(parameter.written) for parameter in first.parameters]
    types = [either([way.parameters[at].type for way in ways]) for at in range(len(roles))]
    parameters = [
        term("parameter", role if roles.count(role) == 1 else own.written, own.variable, type_)
        for role, own, type_ in zip(roles, first.parameters, types, strict=True)
    ]
    yield term("parameters", head, parameters), first.start_pos
    shared = set(first.effects).intersection(*(way.effects for way in ways))
    for count, way in enumerate(ways, 1):
        typed = zip(way.parameters, types, strict=True)
        needs = [own.typed for own, type_ in typed if own.type != type_] + way.preconditions
        if len(ways) == 1:
            clauses = [term("precondition", state, head) for state in needs]
        else:
            clauses = [term("way", head, needs)]
        for effect in way.effects:
            relation, value, conditions = effect
            if len(ways) > 1 and (conditions or effect not in shared):
                clauses.append(term(relation, head, value, [*needs, *conditions], count))
            elif conditions:
                clauses.append(term(relation, head, value, conditions))
            else:
                clauses.append(term(relation, head, value))
        yield from ((clause, way.start_pos) for clause in clauses)
