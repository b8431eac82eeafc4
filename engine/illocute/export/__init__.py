"""One self-contained file in which stock SWI-Prolog gives the same answers."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.resources import files
from itertools import batched
from typing import Any

from illocute.answers import rounded as rounded
from illocute.export.fidelity import refuse_differences, tabled
from illocute.export.groups import Group, groups_of, weighed, written
from illocute.exported import BEGIN_PLAIN, END_PLAIN, GROUP, HEADER, HIDDEN, INTERVAL, NORM, sealed
from illocute.intervals import CERTAIN as CERTAIN
from illocute.listing import Clause, Listing, Predicate
from illocute.norms import Norm
from illocute.norms import prevailing as prevailing
from illocute.norms import subsumes as subsumes
from illocute.notation import write_rule
from illocute.reasoner import Reasoner
from illocute.rules import Rule
from illocute.rules import lettered as lettered
from illocute.terms import (
    Atom,
    Compound,
    Term,
    Var,
    term,
    write,
)
from illocute.terms import canonical as canonical
from illocute.terms import conjuncts as conjuncts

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
        words, every = groups_of(reasoner)
        groups = [
            group
            for group in every
            if "defined" in listing.traits.get(group.predicate, ())
            and (group.predicate not in tables or group.ends)
            and group.binds_every_variable
        ]
        deadline = time.monotonic() + reasoner.time_limit
        declarations = reasoner.module.ask("declarations")
        operators = [found for found in declarations if found.name == "op"]
        proposed: dict[Predicate, list[Rule]] = defaultdict(list)
        for norm in norms:
            proposed[Predicate.of(norm.head)] += [norm] if norm.proposes else []
        compiled = {group.predicate for group in groups}
        wrapped = compiled if listing.having("reflects") else compiled & tables
        sections: list[Iterable[str]] = [
            [HEADER, ":- encoding(utf8).", ":- style_check(-singleton)."],
            (_directive(found) for found in declarations if found.name != "op"),
            _for_illocute(reasoner, listing),
            _plain(_preparations(reasoner, listing, tables, bool(groups))),
            _plain(_groups(groups, words, listing, norms, deadline)),
            (NORM + " ".join(write_rule(n, "norms", reasoner.frames).split("\n")) for n in norms),
            *(
                _predicate(
                    predicate,
                    clauses[predicate],
                    proposed[predicate],
                    predicate in compiled - wrapped,
                )
                for predicate in listing.traits
            ),
            _plain(map(_wrapper, sorted(wrapped))),
            (GROUP + group.text for group in every),
            # Last, since the clauses above are written with the standard operators.
            map(_directive, operators),
        ]
        return sealed("\n\n".join(filter(None, map("\n".join, sections))) + "\n")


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
        elif _is_dynamic(traits):
            yield f":- dynamic({predicate}{' as incremental' * bool(tables)})."
    vets = not reasoner.trusted and bool(listing.having("opaque") or used & _CAN_CALL)
    if vets:
        yield from (str(Rule(term("illocute_own", own.head))) for own in listing.traits)
    wanted = {name: name in used for name in ("given", "denied")}
    wanted |= {"groups": has_groups, "vetting": vets}
    for name in filter(wanted.get, wanted):
        yield "\n" + files(__package__).joinpath(f"{name}.pl").read_text(encoding="utf-8").strip()


def _groups(
    groups: list[Group], words: Any, listing: Listing, norms: list[Norm], deadline: float
) -> Iterator[str]:
    if not groups:
        return
    fixed = {predicate for group in groups for predicate in group.depends}
    if any(group.is_table for group in groups):
        fixed |= {*listing.having("rule", "unfold", "uncertain")} - {*listing.having("supplied")}
    for predicate in sorted(fixed):
        if _is_dynamic(listing.traits[predicate]):
            yield str(Rule(term("illocute_fixed", predicate.head)))
    for batch in batched(words, 4, strict=False):
        yield " ".join(str(Rule(term("illocute_word", word))) for word in batch)
    yield from written(groups, norms, deadline)


def _is_dynamic(traits: set[str]) -> bool:
    return "table" not in traits and (
        "rule" not in traits or bool(traits & {"dynamic", "operational", "supplied"})
    )


def _dispatch(predicate: Predicate) -> tuple[Term, Term, Term]:
    head = term(predicate.name, *(Var(f"A{n}") for n in range(1, predicate.arity + 1)))
    group = Var("Group")
    return head, term("illocute_group", head, group), term("illocute_compiled", group, head)


def _wrapper(predicate: Predicate) -> str:
    """A first clause that led to the groups would come after a table, and clause/2 sees it."""
    head, fits, compiled = _dispatch(predicate)
    body = term(";", term("->", fits, compiled), search := Var("Search"))
    return _directive(term("wrap_predicate", head, "illocute", search, body))


def _predicate(
    predicate: Predicate, clauses: list[Clause], proposed: list[Rule], compiled: bool
) -> Iterator[str]:
    first = [weighed(norm) for norm in proposed]
    if compiled:
        head, fits, run = _dispatch(predicate)
        first.append(str(Rule(head, (fits, Atom("!"), run))))
    yield from _plain(first)
    for clause in clauses:
        comment = "% " + "".join(filter(str.isprintable, ": ".join(filter(None, clause.label))))
        if comment != "% " and not INTERVAL.match(comment):
            yield comment
        if (rule := clause.written) is None:
            continue
        if rule.interval.plausibility == 0:  # It never holds.
            yield from (HIDDEN + line for line in weighed(rule).removeprefix("% ").split("\n"))
        elif len(rule.conditions) == 1 and isinstance(rule.conditions[0], Var):
            yield weighed(replace(rule, conditions=(Compound("call", rule.conditions),)))
        else:
            yield weighed(rule)
