"""The core: a theory, and the questions that can be put to it. It knows nothing about speech."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from string.templatelib import Template
from typing import Any
lazy import textwrap

from illocute.answers import Answer, Call, ranked, rounded
from illocute.contexts import NOTHING, Context, Contexts, Goal, Question, checked, several
from illocute.editor import Editor
from illocute.errors import IllocuteError
from illocute.exported import saved_groups
from illocute.files import PathLike
from illocute.norm_table import Superseded
from illocute.notation import Notation, detect_formal, read_term
from illocute.prolog.bridge import prolog
from illocute.prolog.decode import Rows, decode, read_answers
from illocute.prolog.module import named, string
from illocute.prolog.nesting import MAX_DEPTH, check_nesting
from illocute.prolog.queries import Query, is_plain, leading_lines, query_of, quote
from illocute.proofs.misses import WhyNot, read_misses
from illocute.rules import Rule, lettered, with_names
from illocute.templates import filled
from illocute.terms import Atom, Compound, Term, Var, canonical

type Values = Mapping[str, object] | None

_FIRST_BATCH = 16
_LARGEST_BATCH = 512


class Reasoner(Editor):
    def _rules_changed(self) -> None:
        self._contexts = Contexts(self.module, self.frames)

    def load(self, *sources: PathLike) -> None:
        """An exported file that is loaded first brings its compiled groups."""
        if self.version == 0 and sources and (groups := saved_groups(sources[0])):
            super().load(sources[0])
            check_nesting(groups, str(sources[0]))
            self.module.ask("adopt", string(groups))
            if not (sources := sources[1:]):
                return
        super().load(*sources)

    @cached_property
    def _answers(self) -> Callable[[str, str | None], str]:
        return partial(prolog().ask, prolog().atom(self.module.name))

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

    # Asking

    def query(
        self,
        goal: Question,
        context: Context = (),
        values: Values = None,
        *,
        complete: bool | None = None,
    ) -> list[Answer]:
        """The distinct answers, by falling belief, then plausibility, then Prolog's order."""
        while True:
            try:
                call, rows = self._call(goal, context, values, complete)
                if call.header.weights is None:
                    return [Answer(call, row) for row in rows]
                return ranked(call, rows, self.norm_table)
            except Superseded:
                continue

    def query_many(self, goals: Iterable[Question], context: Context = ()) -> list[list[Answer]]:
        """The answers to each goal. As many as leave no trace are asked in one crossing."""
        facts, listed = self.context(context), list(several(goals))
        found: list[list[Answer]] = []
        size = _FIRST_BATCH
        while len(found) < len(listed):
            batch = self._query_together(listed[len(found) : len(found) + size], facts)
            found += batch
            size = min(_LARGEST_BATCH, 2 * len(batch) + 1)
            if not batch:
                goal = listed[len(found)]
                try:
                    found.append(self.query(goal, facts))
                except IllocuteError as error:
                    message = f"goal {len(found) + 1}, {textwrap.shorten(repr(goal), 200)}"
                    raise type(error)(f"{message}: {error.message}", error.place) from None
        return found

    def _query_together(self, goals: list[Question], context: Context) -> list[list[Answer]]:
        """The answers to the first goals, if batch.pl can give any."""
        era, module, norms = self._era, self.module, self.norm_table
        supposed = self._contexts.read(context)
        with suppress(IllocuteError, Superseded):
            queries = [] if self.trusted else leading_lines(goals, self._query)
            if queries:
                lines = string("\n".join(queries))
                reply = module.reply(f"many({module.name},{lines},now({supposed.text}))")
                replies = map(read_answers, reply.split("\n\n") if reply else ())
                return [
                    ranked(Call(module, era, query, supposed, header), rows, norms) if rows else []
                    for query, (header, rows) in zip(queries, replies, strict=False)
                ]
        return []

    def iterate(
        self, goal: Question, context: Context = (), values: Values = None
    ) -> Iterator[Answer]:
        """The same answers, found as they are needed. Nothing stays open in Prolog meanwhile.

        Each batch searches again from the start, in the theory of the first, for four times as
        many. Uncertain answers must all be known before any can be ranked.
        """
        era, query, supposed = self._era, self._query(goal, values), self._contexts.read(context)
        given, wanted = 0, _FIRST_BATCH
        world = f"now({supposed.text})"
        while True:
            request = f"first_answers({self.module.name},{quote(query)},{world},{wanted})"
            header, rows = read_answers(self.module.reply(request, str(goal)))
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

    def generalize(self, goal: Goal, context: Context = ()) -> list[Rule]:
        """The distinct EGGS rules of the goal's proofs, with the source's names for variables."""
        rules: dict[Rule, Rule] = {}
        for pair in self._ask("rules", self._query(goal), context, goal):
            rules.setdefault(_rule(pair.args[0]), _rule(*pair.args))
        return list(rules.values())

    def generalize_many(
        self, cases: Iterable[tuple[Term, Context]], seconds: float
    ) -> tuple[list[Rule], Any] | None:
        """The rules of goals in their contexts, and each one's outcome: see evidence.pl."""
        pairs = (
            f"-({quote(self._query(g))},{self._contexts.read(facts).text})" for g, facts in cases
        )
        stated = list(self._era.stated)
        reply = self.module.ask("judged", f"[{','.join(pairs)}]", stated, f"{seconds:f}")
        return None if reply == "false" else (list(map(_rule, reply.args[0])), reply.args[1])

    # Compiling

    def compile(self, goals: Iterable[Goal], context: Context = ()) -> list[Term]:
        """Compile each example's group. Returns the guards of those that pay."""
        found = (self.group_for(goal, context) for goal in several(goals))
        return list(dict.fromkeys(group[0] for group in found if group))

    def group_for(self, goal: Goal, context: Context = ()) -> tuple[Term, str] | None:
        """Compile the goal. Returns its group's guard, and a name for the guard with its tests."""
        for guard, name in self._ask("compile", self._query(goal), context, goal):
            return lettered(Rule(guard)).head, name
        return None

    def guards(self) -> list[Term]:
        """Goals that would compile the present groups again. They name no real object."""
        return list(self.module.ask("examples"))

    # Requests

    def _call(
        self, goal: Question, context: Context, values: Values = None, complete: bool | None = None
    ) -> tuple[Call, Rows]:
        era, module = self._era, self.module
        supposed = self._contexts.read(context) if context else NOTHING
        query = self._query(goal, values, complete)
        if type(query) is str:
            reply = self._answers(query, supposed.text if context else None)
            if reply[0] == "f":
                raise module.error(decode(reply), str(goal))
        else:
            reply = module.reply(f"answers({module.name},{query},now({supposed.text}))", str(goal))
        header, rows = read_answers(reply)
        return Call(module, era, query, supposed, header), rows

    def _ask(self, verb: str, query: Query, context: Context, goal: Goal = "") -> Any:
        world = f"now({self._contexts.read(context).text})"
        return self.module.ask(verb, quote(query), world, texts=goal)

    def _query(self, goal: Question, values: Values = None, complete: bool | None = None) -> Query:
        if type(goal) is str:
            if is_plain(goal):
                if not values and len(goal) <= MAX_DEPTH and "unknown" not in goal:
                    return goal
            elif (notation := detect_formal(goal)) != "prolog":
                return self._query(self.parse(goal, notation, goal=True), values, complete)
            text = goal
        elif isinstance(goal, Template):
            said = any("unknown" in text for text in goal.strings)
            return self._query(filled(goal, self.read), values, complete if said else False)
        else:
            text = canonical(goal if isinstance(goal, Compound) else checked(goal))
        return query_of(text, values, completes="unknown" in text and complete is not False)


def _rule(reply: Any, names: Iterable[Any] = ()) -> Rule:
    _, head, conditions, bounds = reply.args
    return with_names(Rule(head, tuple(conditions), rounded(*bounds)), names)
