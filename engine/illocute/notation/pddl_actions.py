"""Reading one PDDL action, and the typed lists that it shares with the rest of a domain."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from lark import Token

from illocute.notation import spelling
from illocute.notation.parsing import Misread, located
from illocute.notation.pddl_forms import (
    Form,
    Item,
    contents,
    is_feature,
    name,
    refusal,
    token,
    typed,
    word,
)
from illocute.terms import Atom, Compound, Term, Var, term

_PARTS = (":parameters", ":precondition", ":effect")


@dataclass(frozen=True, slots=True)
class Parameter:
    name: Atom
    variable: Var
    types: tuple[Atom, ...]


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    parameters: tuple[Parameter, ...]
    preconditions: tuple[Term, ...]
    effects: tuple[Term, ...]
    cost: Term | None
    line: int


def read_action(form: Form, arities: Mapping[str, set[int]]) -> Action:
    """`(:action name :parameters (...) :precondition ... :effect ...)`."""
    _, title, *rest = contents(form, "an action with a name", 2)
    parts: dict[str, Item] = {}
    for index in range(0, len(rest), 2):
        key = rest[index]
        if is_feature(word(key)):
            raise refusal(word(key), key)
        if isinstance(key, Form) or word(key) not in _PARTS or word(key) in parts:
            raise Misread(f"expected {', '.join(_PARTS)}, each at most once", key.start_pos)
        if index + 1 == len(rest):
            raise Misread(f"expected something after {word(key)}", key.start_pos)
        parts[word(key)] = rest[index + 1]
    nothing = Form([], form.start_pos, form.line)
    parameters = _parameters(parts.get(":parameters", nothing))
    scope = _Scope({each.name: each.variable for each in parameters}, arities)
    preconditions = [
        scope.literal(goal, ":precondition")
        for goal in _conjuncts(parts.get(":precondition", nothing))
    ]
    effects, cost = [], None
    for effect in _conjuncts(parts.get(":effect", nothing)):
        if (amount := scope.cost(effect)) is None:
            effects.append(scope.literal(effect, ":effect"))
        elif isinstance(cost, int | float) and isinstance(amount, int | float):
            cost += amount
        else:
            cost = amount if cost is None else term("+", cost, amount)
    return Action(
        name(title).name, parameters, tuple(preconditions), tuple(effects), cost, form.line
    )


def _parameters(item: Item) -> tuple[Parameter, ...]:
    found: dict[Var, Parameter] = {}
    for each, types in typed(contents(item, "the parameters")):
        text = token(each, "VARIABLE")
        variable = located(spelling.query_variable)(text)
        # A PDDL variable is never anonymous.
        variable = Var("_0") if variable.name == "_" else variable
        if variable in found:
            raise Misread(f"expected {text} only once among the parameters", text.start_pos)
        found[variable] = Parameter(Atom(spelling.fold(text[1:])), variable, types)
    return tuple(found.values())


def _conjuncts(item: Item) -> Iterator[Form]:
    pending = [item]
    while pending:
        items = contents(current := pending.pop(), "a condition")
        if word(current) == "and":
            pending += reversed(items[1:])
        elif items and isinstance(current, Form):
            yield current


@dataclass(frozen=True, slots=True)
class _Scope:
    """The variables and predicates that an action's conditions may use."""

    variables: Mapping[Atom, Var]
    arities: Mapping[str, set[int]]

    def literal(self, form: Form, part: str) -> Term:
        if word(form) != "not":
            return self._atomic(form, part)
        if len(form.items) != 2 or not isinstance(inside := form.items[1], Form):
            raise Misread("expected one condition in parentheses after not", form.start_pos)
        if word(inside) in ("and", "not"):
            raise refusal(f"not over {word(inside)}", form, ":disjunctive-preconditions")
        return Compound("not", (self._atomic(inside, part),))

    def cost(self, effect: Form) -> Term | None:
        """The amount in `(increase (total-cost) amount)`."""
        match effect.items:
            case [_, Form() as fluent, amount] if (word(effect), word(fluent)) == (
                "increase",
                "total-cost",
            ):
                if isinstance(amount, Token) and amount.type == "NUMBER":
                    return located(spelling.number)(amount)
                function, *args = contents(amount, "a cost: a number, or a function", 1)
                if is_feature(word(function)):
                    raise refusal(word(function), amount)
                return term(name(function).name, *map(self._argument, args))
        return None

    def _atomic(self, form: Form, part: str) -> Term:
        first, *args = contents(form, "a predicate", 1)
        if word(form) == "=" and part == ":precondition" and len(args) == 2:
            if any(isinstance(arg, Form) for arg in args):
                raise refusal("= on a function", form, ":numeric-fluents")
            return Compound("=", tuple(map(self._argument, args)))
        declared = self.arities.get(spelling.fold(word(form)))
        if declared is None and is_feature(word(form)):
            raise refusal(
                word(form),
                form,
                ":conditional-effects" if (word(form), part) == ("forall", ":effect") else None,
            )
        predicate = name(first).name
        if declared is None and self.arities:
            raise Misread(
                f"expected a predicate from :predicates, but found {first}", first.start_pos
            )
        if declared and len(args) not in declared:
            count = "1 argument" if min(declared) == 1 else f"{min(declared)} arguments"
            raise Misread(
                f"expected {count} after {first}, but found {len(args)}",
                first.start_pos,
            )
        return term(predicate, *map(self._argument, args))

    def _argument(self, item: Item) -> Term:
        if isinstance(item, Form):
            raise refusal("a function as an argument", item, ":object-fluents")
        if item.type == "NUMBER":
            return located(spelling.number)(item)
        if item.type != "VARIABLE":
            return name(item)
        if variable := self.variables.get(Atom(spelling.fold(item[1:]))):
            return variable
        raise Misread(f"expected one of the action's parameters, but found {item}", item.start_pos)
