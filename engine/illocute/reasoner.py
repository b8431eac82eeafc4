"""The core: a theory, and the questions that can be put to it. It knows nothing about speech."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from illocute.answers import Answer, Call, ranked, rounded
from illocute.editor import Editor
from illocute.errors import IllocuteError
from illocute.norm_table import Superseded
from illocute.norms import Norm
from illocute.notation import Notation, detect_formal, read_facts, read_term
from illocute.prolog.module import named, string
from illocute.prolog.nesting import check_nesting
from illocute.proofs.misses import WhyNot, read_misses
from illocute.rules import Rule, lettered
from illocute.sources import incomplete
from illocute.terms import (
    Atom,
    Compound,
    Term,
    Var,
    canonical,
    conjuncts,
    from_python,
    term,
)

Goal: TypeAlias = str | Term
Context: TypeAlias = Goal | Iterable[Goal]
Values: TypeAlias = Mapping[str, object] | None

_FIRST_BATCH = 16
_VARIABLES = re.compile(r"[(,\[]([A-Z_]\w*)").findall
_FACTS_REMEMBERED = 4096


class Reasoner(Editor):
    _facts: dict[Goal, tuple[tuple[Term, ...], str, str]]

    def _rules_changed(self) -> None:
        self._facts = {}

    # Reading

    def read(self, text: str) -> Term:
        """One term in Prolog notation."""
        check_nesting(text, "<text>")
        return named(*self.module.ask("read", string(text), texts=text).args)

    def parse(self, text: str, notation: Notation | None = None, *, goal: bool = False) -> Term:
        """A term in any formal notation. A slot left out is `unknown`, or free in a goal."""
        notation = notation or detect_formal(text)
        if notation == "prolog":
            return self.frames.expand(self.read(text), pad=False)
        return read_term(text, notation, self.frames, goal=goal)

    def context(self, facts: Context) -> tuple[Term, ...]:
        return self._supposed(facts)[0]

    def complete(self, value: Term, context: Context = ()) -> Term:
        """Fill unknown slots from what the knowledge base implies."""
        query = self._query(value, None, True)
        return named(*self._ask("goal", query, context).args)

    def defines(self, name: str, arity: int) -> bool:
        return bool(self.module.ask("defines", Atom(name), arity) == "true")

    def can_call(self, goal: Term) -> bool:
        """Whether the term is a goal of this knowledge base or of Prolog, and not mere data."""
        return bool(self.module.ask("can_call", canonical(goal)) == "true")

    def names(self) -> list[str]:
        """The names of the predicates, in order."""
        return sorted({str(found.args[0]) for found in self.module.ask("predicates")})

    def is_volatile(self, goal: Goal, context: Context = ()) -> bool:
        """Whether the search draws a random number or reads a clock."""
        call, reply = self._call(goal, context, None, None)
        call.rows(reply)
        return bool(call.header[-1])

    def reach(self, goal: Term) -> set[tuple[str, int]] | None:
        """The predicates that the goal can call, or None if that cannot be told."""
        found = self.module.ask("reach", canonical(goal))
        return None if found == "false" else {(p.args[0].name, p.args[1]) for p in found}

    # Asking

    def query(
        self,
        goal: Goal,
        context: Context = (),
        values: Values = None,
        *,
        complete: bool | None = None,
    ) -> list[Answer]:
        """The distinct answers, by falling belief, then plausibility, then Prolog's order."""
        while True:
            try:
                return ranked(*self._call(goal, context, values, complete), self.norm_table)
            except Superseded:
                continue

    def query_many(self, goals: Iterable[Goal], context: Context = ()) -> list[list[Answer]]:
        facts = self.context(context)
        return [self.query(goal, facts) for goal in _several(goals)]

    def iterate(self, goal: Goal, context: Context = (), values: Values = None) -> Iterator[Answer]:
        """The same answers, found as they are needed. Nothing stays open in Prolog meanwhile.

        Each batch searches again from the start, in the theory of the first, for four times as
        many. Uncertain answers must all be known before any can be ranked.
        """
        terms, facts = self._supposed(context)
        call = Call(
            self.module, self._era, self._query(goal, values), facts, terms, self.time_limit
        )
        given, wanted = 0, _FIRST_BATCH
        world = f"now({facts})"
        while True:
            request = f"first_answers({self.module.name},{call.query},{world},{wanted})"
            answers = ranked(call, self.module.reply(request, goal), self.norm_table)
            yield from answers[given:]
            if len(answers) < wanted or call.header[3] != "certain":
                return
            given, wanted, world = wanted, wanted * 4, call.world

    def table(self, name: str, arity: int) -> list[Compound]:
        """Everything that holds of a predicate, in order; nothing if it is not defined."""
        if not self.defines(name, arity):
            return []
        goal = Compound(name, tuple(Var(f"A{number}") for number in range(arity)))
        answers = self.query(goal, complete=False)
        return [Compound(name, tuple(answer.bindings.values())) for answer in answers]

    def why_not(self, goal: Goal, context: Context = (), values: Values = None) -> WhyNot:
        answers = self.query(goal, context, values)
        if answers:
            return WhyNot(answers[0].goal, ())
        reply = self._ask("why_not", self._query(goal, values), context)
        return read_misses(self.module, self.frames, reply)

    def generalize_answers(self, goal: Goal, context: Context = ()) -> list[tuple[Term, Rule]]:
        """Each answer's goal with each of the distinct EGGS rules of its proofs."""
        found = {}
        for reply in self._ask("rules", self._query(goal), context, goal):
            answer, head, conditions, bounds = reply.args
            rule = lettered(Rule(head, tuple(conditions), rounded(*bounds)))
            found[lettered(Rule(answer)).head if "_" in canonical(answer) else answer, rule] = (
                answer,
                rule,
            )
        return list(found.values())

    def generalize(self, goal: Goal, context: Context = ()) -> list[Rule]:
        return list(dict.fromkeys(rule for _, rule in self.generalize_answers(goal, context)))

    def lookups(self, goal: Goal, context: Context = ()) -> list[Term]:
        """The calls that the search makes to operational predicates, failed ones too."""
        return list(self._ask("lookups", self._query(goal), context, goal))

    def stated_norms(self, goal: Goal, context: Context = ()) -> list[tuple[Term, Norm]]:
        """Each answer's goal with every norm from a source that covers it."""
        if not self._era.stated:
            return []
        with self._lock:
            call, reply = self._call(goal, context, None, None)
            rows, stated = call.rows(reply), set(self._era.stated)
            _, _, names, weights, _, _ = call.header
            return [
                (Answer(call, names, row).goal, self.norm_table.numbered[number])
                for row, weighed in zip(rows, weights, strict=True)
                for number in weighed.args[1]
                if number in stated
            ]

    # Compiling

    def compile(self, goals: Iterable[Goal], context: Context = ()) -> list[Term]:
        """Compile each example's group. Returns the guards of those that save inferences."""
        guards: dict[Term, None] = {}
        for goal in _several(goals):
            match self._ask("compile", self._query(goal), context, goal, "paying"):
                case Compound("group", (guard, int(saving))) if saving > 0:
                    guards[guard] = None
        return list(guards)

    def cover(self, goal: Goal, context: Context = (), *, is_guard: bool = False) -> Term | None:
        """The guard of the goal's group, which is compiled and kept whether or not it pays."""
        mode = "guard" if is_guard else "always"
        found = self._ask("compile", self._query(goal), context, goal, mode)
        return None if found == "none" else lettered(Rule(found.args[0])).head

    def saving(self, goal: Goal, context: Context = ()) -> int:
        """How many fewer inferences the goal takes by its group than by search."""
        return int(self._ask("saving", self._query(goal), context, goal))

    def guards(self) -> list[Term]:
        return [group.args[0] for group in self.module.ask("groups")]

    # Requests

    def _call(
        self, goal: Goal, context: Context, values: Values, complete: bool | None
    ) -> tuple[Call, str]:
        era, module = self._era, self.module
        terms, facts = self._supposed(context) if context else ((), "[]")
        query = self._query(goal, values, complete)
        reply = module.reply(f"answers({module.name},{query},now({facts}))", goal)
        return Call(module, era, query, facts, terms, self.time_limit), reply

    def _ask(self, verb: str, query: str, context: Context, goal: Goal = "", *more: str) -> Any:
        world = f"now({self._supposed(context)[1]})"
        return self.module.ask(verb, query, world, *more, texts=goal)

    def _query(self, goal: Goal, values: Values = None, complete: bool | None = None) -> str:
        if type(goal) is not str:
            text = canonical(goal if isinstance(goal, Compound) else _checked(goal))
        elif (notation := detect_formal(goal)) == "prolog":
            text = goal
        else:
            text = canonical(read_term(goal, notation, self.frames, goal=True))
        check_nesting(text, "<text>")
        if text is goal or text[-1] != ")" or "'" in text or '"' in text or not text.isascii():
            source = string(text)
        else:  # Canonical text without quotes can go in as it is, and be read only once.
            names = ",".join(
                [f"'{name}'={name}" for name in dict.fromkeys(_VARIABLES(text)) if name != "_"]
            )
            source = f"read({text},[{names}])"
        fills = complete is not False and "unknown" in text
        given = "[]"
        if values:
            given = canonical(from_python([term("=", *pair) for pair in values.items()]))
        return f"query({source},{given},{'true' if fills else 'false'})"

    def _supposed(self, context: Context) -> tuple[tuple[Term, ...], str]:
        """The context as terms, and as a Prolog list in which incomplete facts come last."""
        terms: tuple[Term, ...] = ()
        whole = partial = ""
        for given in context if type(context) is list else _several(context):
            known = self._facts.get(given) if type(given) is str or _is_key(given) else None
            more, more_whole, more_partial = known or self._read_facts(given)
            terms, whole, partial = terms + more, whole + more_whole, partial + more_partial
        return terms, f"[{(whole + partial)[1:]}]"

    def _read_facts(self, given: Goal) -> tuple[tuple[Term, ...], str, str]:
        if type(given) is not str:
            written = conjuncts(_checked(given))
        elif not given.strip():
            written = ()
        elif (notation := detect_formal(given)) == "prolog":
            written = tuple(self.frames.expand(f, pad=False) for f in conjuncts(self.read(given)))
        else:
            written = read_facts(given, notation, self.frames, "<context>")
        facts = tuple(map(_denial, written))
        whole = partial = ""
        for fact in facts:
            check_nesting(text := canonical(fact), "<context>")
            if incomplete(fact, self.frames):
                partial += f",'$illocute incomplete'({text})"
            else:
                whole += "," + text
        if _is_key(given):
            if len(self._facts) > _FACTS_REMEMBERED:
                self._facts.clear()
            self._facts[given] = facts, whole, partial
        return facts, whole, partial


def _is_key(given: object) -> bool:
    """An atom equals the text of its name, but does not read the same."""
    return type(given) is str or isinstance(given, Compound)


def _several(items: Context) -> Iterable[Goal]:
    if isinstance(items, str | Compound):
        return (items,)
    if not isinstance(items, Iterable):
        raise IllocuteError(f"expected text, a term or a list of them, but found {items!r}")
    return items


def _checked(value: object) -> Term:
    if not isinstance(value, str | Compound):
        raise IllocuteError(f"expected text or a term, but found {value!r}")
    return from_python(value)


def _denial(fact: Term) -> Term:
    match fact:
        case Compound("not" | "\\+" | "¬" | "~", (denied,)):
            return Compound("denied", (denied,))
        case Compound(":-", _):
            raise IllocuteError(f"context holds facts, and {fact} is a rule: add it instead")
        case Compound() | Atom():
            return fact
    raise IllocuteError(f"the context {fact} is not a fact")
