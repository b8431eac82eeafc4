"""Where plain Prolog would answer differently, and the tables that it needs in order not to."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

lazy import networkx

from illocute.errors import IllocuteError, Place, Refused
from illocute.listing import Clause, Listing, Predicate
from illocute.norms import Norm
from illocute.reasoner import Reasoner
from illocute.rules import Rule
from illocute.terms import Compound, List, Var, conjoin, parts, subterms

type Clauses = Mapping[Predicate, list[Clause]]

# Stock Prolog calls these of its own accord, and acts on what they say.
_HOOKS = {
    *("term_expansion", "goal_expansion", "expand_query", "expand_answer", "file_search_path"),
    *("library_directory", "message_hook", "thread_message_hook", "message_property"),
    *("prolog_load_file", "prolog_file_type", "prolog_exception_hook", "prolog_list_goal"),
}
_EVIDENCE = (Predicate("evidence", 1), Predicate("evidence", 2))
_USES = {"negated": "negates", "committed": "cuts, tests or aggregates"}


def refuse_differences(listing: Listing, clauses: Clauses, norms: Iterable[Norm]) -> None:
    def refusal(reason: str, place: Place | None) -> Refused:
        return Refused(
            f"cannot export, since plain Prolog would answer differently: {reason}", place
        )

    for predicate in listing.having("defined"):
        if predicate.name in _HOOKS or predicate.name.startswith("illocute_"):
            place = next((clause.place for clause in clauses[predicate]), None)
            raise refusal(f"the name {predicate} has a meaning of its own there", place)
    for predicate in listing.having("modular"):
        reason = f"{predicate} looks into a module, or changes one, as it runs"
        raise refusal(reason, clauses[predicate][0].place)
    for predicate in listing.having("choice"):
        reason = f"{predicate} has an annotated disjunction or a computed probability"
        raise refusal(reason, clauses[predicate][0].place)
    for predicate in _EVIDENCE if listing.having("uncertain") else ():
        if listing.sizes.get(predicate):
            raise refusal(f"{predicate} conditions every answer", clauses[predicate][0].place)
    for call in listing.calls:
        if call.callee == ("all", 3) and call.how == "library":
            raise refusal(f"{call.caller} calls ProbLog's {call.callee}", call.place)
    uncertain = _above(listing, listing.having("uncertain"))
    for call in listing.calls:
        if call.how in _USES and call.callee in uncertain:
            raise refusal(
                f"{call.caller} {_USES[call.how]} the uncertain {call.callee}", call.place
            )
    for predicate in listing.having("blind") if uncertain else ():
        reason = f"{predicate} negates or cuts a goal built at run time, which may be uncertain"
        raise refusal(reason, clauses[predicate][0].place)
    proposed = {Predicate.of(norm.head) for norm in norms if norm.proposes}
    for call in listing.calls:
        if call.callee in proposed and call.how != "library" and not call.optional:
            reason = f"norms add answers to {call.callee}, and {call.caller} must not see them"
            raise refusal(reason, call.place)


def tabled(reasoner: Reasoner, listing: Listing, clauses: Clauses) -> set[Predicate]:
    """The undeclared predicates that could meet themselves again, which illocute would table.

    A table drops duplicates and reorders. Where a cut or an aggregate could tell, a predicate is
    tabled only if it loops on the present facts.
    """
    counted = [call.callee for call in listing.calls if call.how == "committed"]
    observed = set(networkx.multi_source_dijkstra_path(listing.graph, counted) if counted else ())
    counts = {call.caller for call in listing.calls if call.callee == ("is", 2)}
    unstratified = {
        call.caller
        for call in listing.calls
        if call.how != "plain" and call.callee in listing.cycles.get(call.caller, ())
    }
    tables: set[Predicate] = set()
    for cycle in set(listing.cycles.values()):
        traits = set().union(*(listing.traits.get(member, ()) for member in cycle))
        if traits & {"table", "changes"} or cycle & unstratified:
            continue
        roams = not cycle & counts and not all(
            _shrinks([c.rule for c in clauses[p]], cycle) for p in cycle
        )
        if cycle & observed:
            wanted = roams and ("loops" in traits or _loops(reasoner, cycle))
        else:
            wanted = "loops" in traits or (roams and "cut" not in traits)
        tables |= cycle if wanted else set()
    return tables


def needs_no_table(rules: list[Rule]) -> bool:
    """Whether each cycle among these compiled rules counts, or takes a term apart."""
    graph: networkx.DiGraph[Predicate] = networkx.DiGraph()
    for rule in rules:
        goals = subterms(conjoin(rule.conditions))
        graph.add_edges_from((Predicate.of(rule.head), Predicate.of(goal)) for goal in goals)
    return all(
        any(graph.has_edge(member, Predicate("is", 2)) for member in cycle)
        or _shrinks([rule for rule in rules if Predicate.of(rule.head) in cycle], cycle)
        for cycle in map(frozenset, networkx.strongly_connected_components(graph))
    )


def _above(listing: Listing, predicates: list[Predicate]) -> set[Predicate]:
    """These predicates, and all that can call them."""
    if not predicates:
        return set()
    sources = [*predicates, *listing.having("opaque")]
    return set(networkx.multi_source_dijkstra_path(listing.graph.reverse(copy=False), sources))


def _shrinks(rules: list[Rule], cycle: frozenset[Predicate]) -> bool:
    """Whether each recursive call is given a part of one of the head's arguments."""
    for rule in rules:
        inside = {
            part
            for argument in parts(rule.head)
            if isinstance(argument, Compound | List)
            for part in subterms(argument)
            if isinstance(part, Var)
        }
        for condition in rule.conditions:
            for goal in subterms(condition):
                if Predicate.of(goal) in cycle and inside.isdisjoint(parts(goal)):
                    return False
    return True


def _loops(reasoner: Reasoner, cycle: frozenset[Predicate]) -> bool:
    with suppress(IllocuteError):
        reasoner.query(min(cycle).head)
    return not cycle.isdisjoint(Listing(reasoner).having("loops"))
