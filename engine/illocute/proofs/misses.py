"""Why a goal does not hold: its nearest misses, in words."""

from dataclasses import dataclass
from typing import Any

from illocute.notation import Frames
from illocute.prolog.module import Module
from illocute.proofs.proof import Proof, assemble, brief, step_at
from illocute.terms import ANY, Atom, Compound, Term, Var, rewrite, write

_WIDEST_TERM = 160
_RULES_NAMED = 4
_FAULTS_PRINTED = 5
_STEPS_PRINTED = 8


@dataclass(frozen=True, slots=True)
class Fault:
    """One thing that stopped a proof."""

    kind: str
    """`missing`, `clash`, `false`, `holds`, `unmatched`, `blocked` or `impossible`."""
    term: Term
    """The missing fact, the term with the clashing value, or the goal that failed."""
    text: str
    rules: tuple[Proof, ...]
    """The rules that were being tried, innermost first."""
    proof: Proof | None = None
    """Why the goal holds, if a negation of it failed."""

    def __str__(self) -> str:
        names = list(dict.fromkeys(map(_rule_name, self.rules)))
        if len(names) > _RULES_NAMED:
            names[_RULES_NAMED - 1 : -1] = ["…"]
        lines = [self.text, *[f"in {', for '.join(names)}"] * bool(names)]
        if self.proof is not None:
            first, *rest = self.proof.text(_STEPS_PRINTED).split("\n")
            lines += [f"because {first}", *(f"        {line}" for line in rest)]
        return "\n     ".join(lines)


@dataclass(frozen=True, slots=True)
class WhyNot:
    """Each miss lists everything that one attempt lacked. The nearest comes first."""

    goal: Term
    misses: tuple[tuple[Fault, ...], ...]

    def __str__(self) -> str:
        if not self.misses:
            return f"{_shown(self.goal)} does hold."
        lines = [f"Why not {_shown(self.goal)}?"]
        for number, faults in enumerate(self.misses, 1):
            lines += [f"{number}. {faults[0]}", *(f"   and {f}" for f in faults[1:_FAULTS_PRINTED])]
            if len(faults) > _FAULTS_PRINTED:
                lines.append(f"   and {len(faults) - _FAULTS_PRINTED} more")
        return "\n".join(lines)

    def __repr__(self) -> str:
        return str(self)


def read_misses(module: Module, frames: Frames, reply: Any) -> WhyNot:
    def fault(what: Any, trail: Any) -> Fault:
        rules = (step_at(module, pair.args[1], Proof(pair.args[0], "rule")) for pair in trail)
        is_proved = what.name == "holds" and what.args[1] != "none"
        proof = assemble(module, what.args[1]) if is_proved else None
        return Fault(what.name, what.args[0], _sentence(what, frames), tuple(rules), proof)

    goal, misses = reply.args
    return WhyNot(goal, tuple(tuple(fault(*f.args) for f in miss) for miss in misses))


def _sentence(what: Term, frames: Frames) -> str:
    match what:
        case Compound("missing", (fact, (other,))):
            return f"there is no fact {_shown(fact)}, though there is {_shown(other)}"
        case Compound("missing", (fact, _)):
            return f"there is no fact {_shown(fact)}"
        case Compound("clash", (Compound() as within, int(position), has, needs)):
            slot = _slot(within, position, frames)
            return f"{slot} is {_shown(has)}, and this rule needs {_shown(needs)}"
        case Compound("false", (test, written)):
            wanted, found = _shown(rewrite(written, _as_written)), _shown(test)
            return f"{found} is false" + (f", and this rule needs {wanted}" * (wanted != found))
        case Compound("holds", (goal, _)):
            return f"{_shown(goal)} holds, and this rule needs it not to"
        case Compound("blocked", (goal,)):
            return f"an earlier clause for {_shown(goal)} cuts off this one"
        case Compound("impossible", (goal,)):
            return f"{_shown(goal)} has proofs, but the intervals or the evidence rule each out"
    return f"no rule or fact is near {_shown(what.args[0])}"  # type: ignore[union-attr]


def _slot(within: Compound, position: int, frames: Frames) -> str:
    roles = frames.roles(within)
    if roles is None:
        return f"argument {position} of {_shown(within)}"
    slot, (first, owner) = list(roles)[position - 1], next(iter(roles.items()))
    if first == "type" and position > 1 and isinstance(owner, Atom):
        return f"the {owner}'s {slot}"
    return f"the {slot} of {_shown(within)}"


def _as_written(part: Term) -> Term:
    match part:
        case Compound("$VAR", (Atom() as name,)):
            return Var(name.name)
        case Var():
            return ANY
    return part


def _rule_name(rule: Proof) -> str:
    name = rule.name or getattr(rule.goal, "name", "")
    return f"{name} ({brief(rule.place)})" if rule.place else name


def _shown(value: Term) -> str:
    plain = rewrite(value, lambda p: ANY if isinstance(p, Var) and p.name[0] == "_" else p)
    text = write(plain, spaced=True)
    return text if len(text) <= _WIDEST_TERM else text[: _WIDEST_TERM - 1] + "…"
