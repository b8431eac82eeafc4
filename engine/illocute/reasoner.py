"""The core: a theory, and the questions that can be put to it. It knows nothing about speech."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from illocute.answers import Answer, Call, ranked, rounded
from illocute.contexts import NOTHING, Context, Contexts, Goal, checked, several
from illocute.editor import Editor
from illocute.norm_table import Superseded
from illocute.norms import Norm
from illocute.notation import Notation, detect_formal, read_term
from illocute.notation.detection import is_plainly_prolog
from illocute.prolog.decode import Rows, read_answers
from illocute.prolog.module import named, string
from illocute.prolog.nesting import MAX_DEPTH, check_nesting
from illocute.proofs.misses import WhyNot, read_misses
from illocute.rules import Rule, lettered
from illocute.terms import Atom, Compound, Term, Var, canonical, from_python, term

type Values = Mapping[str, object] | None

_FIRST_BATCH = 16


class Reasoner(Editor):
    def _rules_changed(self) -> None:
        self._contexts = Contexts(self.module, self.frames)

    # Reading

    def read(self, text: str) -> Term:
        """One term in Prolog notation."""
        return self.module.read(text)

    def parse(self, text: str, notation: Notation | None = None, *, goal: bool = False) -> Term:
        """A term in any formal notation. A slot left out is `unknown`, or free in a goal."""
        notation = notation or detect_formal(text)
        if notation == "prolog":
            return self.frames.expand(self.read(text), pad=False)
        return read_term(text, notation, self.frames, goal=goal)

    def context(self, facts: Context) -> tuple[Term, ...]:
        return self._contexts.read(facts).terms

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
        return bool(self._call(goal, context)[0].header.drawn)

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
                call, rows = self._call(goal, context, values, complete)
                return ranked(call, rows, self.norm_table)
            except Superseded:
                continue

    def query_many(self, goals: Iterable[Goal], context: Context = ()) -> list[list[Answer]]:
        facts = self.context(context)
        return [self.query(goal, facts) for goal in several(goals)]

    def iterate(self, goal: Goal, context: Context = (), values: Values = None) -> Iterator[Answer]:
        """The same answers, found as they are needed. Nothing stays open in Prolog meanwhile.

        Each batch searches again from the start, in the theory of the first, for four times as
        many. Uncertain answers must all be known before any can be ranked.
        """
        era, query, supposed = self._era, self._query(goal, values), self._contexts.read(context)
        given, wanted = 0, _FIRST_BATCH
        world = f"now({supposed.text})"
        while True:
            request = f"first_answers({self.module.name},{query},{world},{wanted})"
            header, rows = read_answers(self.module.reply(request, goal))
            call = Call(self.module, era, query, supposed, header)
            answers = ranked(call, rows, self.norm_table)
            yield from answers[given:]
            if len(answers) < wanted or header.weights is not None:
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

    def generalize_many(
        self, cases: Iterable[tuple[Term, Context]], seconds: float
    ) -> tuple[list[Rule], Any] | None:
        """The rules of goals in their contexts, and each one's outcome: see evidence.pl."""
        pairs = (f"-({self._query(g)},{self._contexts.read(facts).text})" for g, facts in cases)
        stated = list(self._era.stated)
        reply = self.module.ask("judged", f"[{','.join(pairs)}]", stated, f"{seconds:f}")
        return None if reply == "false" else (list(map(_rule, reply.args[0])), reply.args[1])

    def lookups(self, goal: Goal, context: Context = ()) -> list[Term]:
        """The calls that the search makes to operational predicates, failed ones too."""
        return list(self._ask("lookups", self._query(goal), context, goal))

    def stated_norms(self, goal: Goal, context: Context = ()) -> list[tuple[Term, Norm]]:
        """Each answer's goal with every norm from a source that covers it."""
        if not self._era.stated:
            return []
        with self._lock:
            (call, rows), stated = self._call(goal, context), set(self._era.stated)
            return [
                (Answer(call, row).goal, self.norm_table.numbered[number])
                for row, weighed in zip(rows, call.header.weights, strict=True)
                for number in weighed.args[1]
                if number in stated
            ]

    # Compiling

    def compile(self, goals: Iterable[Goal], context: Context = ()) -> list[Term]:
        """Compile each example's group. Returns the guards of those that save inferences."""
        guards: dict[Term, None] = {}
        for goal in several(goals):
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
        self, goal: Goal, context: Context, values: Values = None, complete: bool | None = None
    ) -> tuple[Call, Rows]:
        era, module = self._era, self.module
        supposed = self._contexts.read(context) if context else NOTHING
        query = self._query(goal, values, complete)
        reply = module.reply(f"answers({module.name},{query},now({supposed.text}))", goal)
        header, rows = read_answers(reply)
        return Call(module, era, query, supposed, header), rows

    def _ask(self, verb: str, query: str, context: Context, goal: Goal = "", *more: str) -> Any:
        world = f"now({self._contexts.read(context).text})"
        return self.module.ask(verb, query, world, *more, texts=goal)

    def _query(self, goal: Goal, values: Values = None, complete: bool | None = None) -> str:
        if isinstance(goal, Compound):
            text = canonical(goal)
            source = string(text) if '"' in text or "\\" in text else f'"{text}"'
        elif type(goal) is not str:
            source = string(text := canonical(checked(goal)))
        elif is_plainly_prolog(goal):
            text, source = goal, f'"{goal}"'
        elif (notation := detect_formal(goal)) == "prolog":
            text, source = goal, string(goal)
        else:
            return self._query(self.parse(goal, notation, goal=True), values, complete)
        fills = "unknown" in text and complete is not False
        if not (values or fills or "." in text or len(text) > MAX_DEPTH):
            return source
        check_nesting(text, "<text>")
        given = from_python([term("=", *pair) for pair in (values or {}).items()])
        return f"query({source},{canonical(given)},{'true' if fills else 'false'})"


def _rule(reply: Any) -> Rule:
    _, head, conditions, bounds = reply.args
    return lettered(Rule(head, tuple(conditions), rounded(*bounds)))
