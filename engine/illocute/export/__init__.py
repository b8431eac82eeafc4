"""One self-contained file in which stock SWI-Prolog gives the same answers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.resources import files
from typing import Any

from illocute.answers import rounded
from illocute.export.fidelity import refuse_differences, tabled
from illocute.exported import BEGIN_PLAIN, END_PLAIN, HEADER, HIDDEN, INTERVAL, NORM
from illocute.intervals import CERTAIN
from illocute.listing import Clause, Listing, Predicate
from illocute.norms import Norm, prevailing, subsumes
from illocute.notation import write_rule
from illocute.reasoner import Reasoner
from illocute.rules import Rule, lettered
from illocute.terms import Atom, Compound, Term, Var, canonical, conjuncts, term, write

_CAN_CALL = {
    "format",
    "write_term",
}


def program(reasoner: Reasoner, *, faithful: bool = True) -> str:
    """The theory, its norms and its compiled rules. illocute reads the file back too.

    If it need not be `faithful`, the file is only for illocute, and no theory is refused.
    """
    with reasoner.atomically():
        listing = Listing(reasoner)
        norms = sorted(reasoner.norm_table.numbered.values(), key=str)
        clauses: dict[Predicate, list[Clause]] = defaultdict(list)
        for clause in listing.clauses():
            clauses[Predicate.of(clause.rule.head)].append(clause)
        if faithful:
            refuse_differences(listing, clauses, norms)
        tables = tabled(reasoner, listing, clauses)
        # A rule that reads clauses would see those that lead to the groups.
        groups = [] if listing.having("reflects") else reasoner.module.ask("groups")
        groups = sorted(
            (group for group in groups if Predicate.of(group.args[0]) not in tables),
            key=lambda group: canonical(lettered(Rule(group.args[0])).head),
        )
        declarations = reasoner.module.ask("declarations")
        operators = [found for found in declarations if found.name == "op"]
        proposed: dict[Predicate, list[Rule]] = defaultdict(list)
        for norm in norms:
            proposed[Predicate.of(norm.head)] += [norm] if norm.proposes else []
        compiled = {Predicate.of(group.args[0]) for group in groups}
        sections: list[Iterable[str]] = [
            [HEADER, ":- encoding(utf8).", ":- style_check(-singleton)."],
            (_directive(found) for found in declarations if found.name != "op"),
            _for_illocute(reasoner, listing),
            _plain(_preparations(reasoner, listing, tables, bool(groups))),
            _plain(_groups(groups, norms)),
            (NORM + " ".join(write_rule(n, "norms", reasoner.frames).split("\n")) for n in norms),
            *(
                _predicate(
                    predicate, clauses[predicate], proposed[predicate], predicate in compiled
                )
                for predicate in listing.traits
            ),
            # Last, since the clauses above are written with the standard operators.
            map(_directive, operators),
        ]
        return "\n\n".join(filter(None, map("\n".join, sections))) + "\n"


def _directive(goal: Term) -> str:
    return f":- {write(goal, spaced=True, priority=1199)}."


def _plain(lines: Iterable[str]) -> list[str]:
    inside = list(lines)
    return [BEGIN_PLAIN, *inside, END_PLAIN] if inside else []


def _for_illocute(reasoner: Reasoner, listing: Listing) -> Iterator[str]:
    for frame in reasoner.frames.named.values():
        yield HIDDEN + _directive(frame.declaration)
    for trait in ("dynamic", "operational", "unfold", "best_proof"):
        yield from (f"{HIDDEN}:- {trait}({predicate})." for predicate in listing.having(trait))
    for predicate in listing.having("defined"):
        if not listing.sizes[predicate] and "dynamic" not in listing.traits[predicate]:
            yield f"{HIDDEN}:- discontiguous({predicate})."


def _preparations(
    reasoner: Reasoner, listing: Listing, tables: set[Predicate], has_groups: bool
) -> Iterator[str]:
    """Context is asserted there, so what it can supply is dynamic, and tables follow it."""
    used = {call.callee.name for call in listing.calls if call.how == "library"}
    for predicate, traits in listing.traits.items():
        if predicate in tables:
            yield f":- table({predicate} as incremental)."
        elif "table" not in traits and (
            "rule" not in traits or traits & {"dynamic", "operational", "supplied"}
        ):
            yield f":- dynamic({predicate}{' as incremental' * bool(tables)})."
    vets = not reasoner.trusted and bool(listing.having("opaque") or used & _CAN_CALL)
    if vets:
        yield from (str(Rule(term("illocute_own", own.head))) for own in listing.traits)
    wanted = {name: name in used for name in ("given", "denied")}
    wanted |= {"groups": has_groups, "vetting": vets}
    for name in filter(wanted.get, wanted):
        yield "\n" + files(__package__).joinpath(f"{name}.pl").read_text(encoding="utf-8").strip()


def _groups(groups: list[Any], norms: list[Norm]) -> Iterator[str]:
    for number, group in enumerate(groups, 1):
        guard, _, rules = group.args
        yield f"\n% Group {number} gives every answer to the goals that fit this guard."
        yield str(lettered(Rule(term("illocute_guard", guard, number))))
        for head, body, bounds in (rule.args for rule in rules):
            rule = Rule(head, conjuncts(body), rounded(*bounds))
            norm = prevailing([norm for norm in norms if subsumes(norm, rule)], proved=True)
            head = term("illocute_compiled", number, head)
            yield _weighed(lettered(replace(rule, head=head, interval=(norm or rule).interval)))


def _predicate(
    predicate: Predicate, clauses: list[Clause], proposed: list[Rule], compiled: bool
) -> Iterator[str]:
    first = [_weighed(norm) for norm in proposed]
    if compiled:
        head = term(predicate.name, *(Var(f"A{n}") for n in range(1, predicate.arity + 1)))
        group = Var("Group")
        body = (
            term("illocute_group", head, group),
            Atom("!"),
            term("illocute_compiled", group, head),
        )
        first.append(str(Rule(head, body)))
    yield from _plain(first)
    for clause in clauses:
        comment = "% " + "".join(filter(str.isprintable, ": ".join(filter(None, clause.label))))
        if comment != "% " and not INTERVAL.match(comment):
            yield comment
        rule = clause.rule
        if rule.interval.plausibility == 0:  # It never holds.
            yield from (HIDDEN + line for line in _weighed(rule).removeprefix("% ").split("\n"))
        elif len(rule.conditions) == 1 and isinstance(rule.conditions[0], Var):
            yield _weighed(replace(rule, conditions=(Compound("call", rule.conditions),)))
        else:
            yield _weighed(rule)


def _weighed(rule: Rule) -> str:
    if rule.interval == CERTAIN:
        return str(rule)
    bounds = ", ".join(map(write, (rule.interval.belief, rule.interval.plausibility)))
    return f"% [{bounds}] ::\n{rule}"
