"""PDDL's conditions, with negation moved in to the predicates. kb/dialogue/adl.pl reads them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from lark import Token

from illocute.notation import spelling
from illocute.notation.forms import Form, Item
from illocute.notation.parsing import Misread, Unsupported
from illocute.notation.pddl_forms import Names, contents, refusal, refuse_feature, word
from illocute.terms import Compound, List, Term, Var, term

_CONNECTIVES = {("and", 1), ("or", 1), ("exists", 2), ("forall", 2), ("not", 1)}
_DUALS = {"and": "or", "or": "and", "exists": "forall", "forall": "exists"}
_SHAPES = {
    "not": "one condition in parentheses after not",
    "imply": "two conditions after imply, in a precondition",
    "forall": "variables in parentheses after forall, and then one form",
    "when": "a condition and an effect after when, in an effect",
}


@dataclass(frozen=True, slots=True)
class Parameter:
    written: str
    variable: Var
    type: Term

    @property
    def typed(self) -> Term:
        return term("-", self.variable, self.type)


@dataclass(frozen=True, slots=True)
class Scope:
    """The names, predicates and variables that a condition may use."""

    names: Names
    arities: Mapping[str, set[int]]
    variables: Mapping[str, Var] = field(default_factory=dict)
    taken: set[Var] = field(default_factory=set)
    """Shared with the inner scopes, so that no two quantifiers have one variable."""

    def afresh(self) -> Scope:
        """The scope of another clause."""
        return Scope(self.names, self.arities)

    def quantify(
        self, items: Sequence[Item], like: Sequence[Parameter] = ()
    ) -> tuple[Scope, list[Parameter]]:
        """The scope inside a typed list, and its variables, which may be those of another."""
        declared: dict[str, Parameter] = {}
        self.taken.update(each.variable for each in like)
        for at, (item, type_) in enumerate(self.names.typed(items)):
            if (written := _variable(item)) in declared:
                raise Misread(f"expected {item} only once among the parameters", item.start_pos)
            variable = like[at].variable if like else self._fresh(item)
            declared[written] = Parameter(written, variable, type_)
        inner = {written: each.variable for written, each in declared.items()}
        return replace(self, variables={**self.variables, **inner}), list(declared.values())

    def _fresh(self, item: Item) -> Var:
        # A PDDL variable is never anonymous.
        name = "_0" if item == "?_" else spelling.query_variable(word(item)).name
        others = (Var(f"{name}_{number}" if number > 1 else name) for number in count(1))
        self.taken.add(variable := next(each for each in others if each not in self.taken))
        return variable

    def condition(self, item: Item, *, positive: bool = True) -> Term:
        """The condition, or its negation."""
        items = contents(item, "a condition")
        head = word(item) if items else "and"
        name = head if positive else _DUALS.get(head, head)
        match head, items[1:]:
            case _, [Token(), *_] if head in self.arities:
                made = self.atomic(item)  # A domain of circuits may call a predicate `or`.
            case "and" | "or", inside:
                return joined(name, [self.condition(each, positive=positive) for each in inside])
            case "not", [inside]:
                return self.condition(inside, positive=not positive)
            case "imply", [first, second]:
                both = (
                    self.condition(first, positive=not positive),
                    self.condition(second, positive=positive),
                )
                return joined("or" if positive else "and", both)
            case "exists" | "forall", [Form() as listed, inside]:
                scope, parameters = self.quantify(contents(listed, "the variables"))
                made = scope.condition(inside, positive=positive)
                for parameter in reversed(parameters):
                    made = term(name, parameter.typed, made)
                return made
            case "=", [left, right]:
                if isinstance(left, Form) or isinstance(right, Form):
                    raise refusal("= on a function", item, ":numeric-fluents")
                made = term("=", self.argument(left), self.argument(right))
            case _:
                made = self.atomic(item)
        return made if positive else term("not", made)

    def atomic(self, item: Item) -> Term:
        first, *args = contents(item, "a predicate", 1)
        if isinstance(first, Token) and word(first) not in self.arities:
            alike = [name for name in self.arities if spelling.fold(name) == spelling.fold(first)]
            first = first.update(value=alike[0]) if len(alike) == 1 else first
        declared = self.arities.get(word(first))
        if declared is None:
            refuse_feature(item)
            if shape := _SHAPES.get(word(first)):
                raise Misread(f"expected {shape}", item.start_pos)
        predicate = self.predicate(first, len(args))
        if declared is None and self.arities:
            message = f"expected a predicate from :predicates, but found {first}"
            raise Misread(message, first.start_pos)
        if declared and len(args) not in declared:
            wanted = "1 argument" if min(declared) == 1 else f"{min(declared)} arguments"
            message = f"expected {wanted} after {first}, but found {len(args)}"
            raise Misread(message, first.start_pos)
        return term(predicate, *map(self.argument, args))

    def predicate(self, item: Item, arity: int) -> str:
        name = self.names.atom("predicate", item).name
        if (name, arity) in _CONNECTIVES:
            message = f"a predicate cannot be named {name}, which is a word of PDDL"
            raise Unsupported(message, item.start_pos)
        return name

    def function(self, item: Item) -> Term:
        first, *args = contents(item, "a number, or a function", 1)
        refuse_feature(item)
        return term(self.names.atom("function", first).name, *map(self.argument, args))

    def argument(self, item: Item) -> Term:
        if isinstance(item, Form):
            raise refusal("a function as an argument", item, ":object-fluents")
        if item.type != "VARIABLE":
            return self.names.constant(item)
        if variable := self.variables.get(_variable(item)):
            return variable
        message = f"expected a parameter or a quantified variable, but found {item}"
        raise Misread(message, item.start_pos)


def _variable(item: Item) -> str:
    if not (isinstance(item, Token) and item.type == "VARIABLE" and item[1:2] not in "'"):
        raise Misread("expected a variable, such as ?x", item.start_pos)
    return item[1:].lower()


def members(name: str, condition: Term) -> list[Term]:
    """The conditions that `and` or `or` joins."""
    match condition:
        case Compound(found, (List() as inside,)) if found == name:
            return list(inside)
    return [condition]


def joined(name: str, conditions: Iterable[Term]) -> Term:
    flat = list(dict.fromkeys(each for part in conditions for each in members(name, part)))
    return flat[0] if len(flat) == 1 else term(name, flat)
