"""The exact intervals of a formula over switches, given any evidence, and what lies behind them."""

import time
from collections.abc import Callable, Mapping
from decimal import Context, Decimal, localcontext
from itertools import accumulate
from operator import and_
from typing import Any, cast

from oxidd.bcdd import BCDDFunction
from oxidd.util import DDMemoryError

from illocute.errors import GaveUp, IllocuteError
from illocute.proofs.choices import Bounds
from illocute.proofs.diagram import Diagram, Weigh
from illocute.terms import List, canonical, term, write

_OBSERVATIONS_SHOWN = 5
_SWITCHES_TRIED = 200
_NODES_TRIED = 20_000
_DECIMALS = Context(prec=28, Emin=-999_999, Emax=999_999, traps=[])


class Formula:
    """derivations.pl gives its form."""

    def __init__(self, formula: Any, deadline: float) -> None:
        self._intervals, _, _, _, self._given, _ = formula.args
        self._diagram = self._computed(Diagram, formula, deadline)

    def bounds(self) -> list[Bounds]:
        """Each root's belief and plausibility."""
        return self._computed(self._bounds)

    def limiting(self) -> int | None:
        """The switch whose settling would most raise the first root's belief, if any would."""
        return self._computed(self._limiting)

    def world(self) -> list[int] | None:
        """Switches to turn on so that the first root holds, unless the second root can hold."""
        return self._computed(self._world)

    def _computed[T](self, work: Callable[..., T], *arguments: object) -> T:
        try:
            if not self._given:
                return work(*arguments)
            with localcontext(_DECIMALS):
                return work(*arguments)
        except DDMemoryError:
            raise GaveUp("gave up: out of memory while computing an exact interval") from None

    def _bounds(self) -> list[Bounds]:
        weigh = self._weigher({})
        if self._given and not weigh(self._diagram.evidence)[1]:
            raise self._contradiction(weigh)
        return [self._conditioned(root, weigh) for root in self._diagram.roots]

    def _limiting(self) -> int | None:
        root = self._diagram.roots[0]

        def belief(settled: Mapping[int, bool]) -> float:
            return round(self._conditioned(root, self._weigher(settled))[0], 12)

        # The weakest are tried, and the fewer the longer each takes.
        size = (root & self._diagram.evidence).node_count()
        weakest = sorted(range(len(self._intervals)), key=lambda n: self._intervals[n][0])
        tried = weakest[: min(_SWITCHES_TRIED, _NODES_TRIED // size + 1)]
        beliefs = {n: max(belief({n: False}), belief({n: True})) for n in tried}
        best, now = max(beliefs, key=beliefs.__getitem__), belief({})
        return best if beliefs[best] > now or not now else None

    def _world(self) -> list[int] | None:
        weights = self._weights({})
        weigh = self._diagram.weigher(weights)
        function, second = (root & self._diagram.evidence for root in self._diagram.roots)
        if weigh(second)[1] or not weigh(function)[1]:
            return None
        on = {variable: high > 0 for variable, (_, high) in weights.items()}
        while branches := function.cofactors():
            low, high = weights[variable := cast("int", function.node_var())]
            on[variable] = high * weigh(branches[0])[1] >= (1 - low) * weigh(branches[1])[1]
            function = branches[not on[variable]]
        return self._diagram.switches_on(on)

    def _weights(self, settled: Mapping[int, bool]) -> Mapping[int, tuple[Any, Any]]:
        weights = self._diagram.weights(settled)
        if self._given:  # A few thousand observations are too unlikely for a float.
            return {v: (Decimal(low), Decimal(high)) for v, (low, high) in weights.items()}
        return weights

    def _weigher(self, settled: Mapping[int, bool]) -> Weigh:
        return self._diagram.weigher(self._weights(settled))

    def _conditioned(self, root: BCDDFunction, weigh: Weigh) -> Bounds:
        """Fagin and Halpern's bounds. One that would be 0/0 takes its only possible value."""
        if not self._given:
            return weigh(root)
        belief, plausibility = weigh(root & self._diagram.evidence)
        if not plausibility:
            return 0.0, 0.0
        disbelief, doubt = weigh(~root & self._diagram.evidence)
        least = belief / (belief + doubt) if doubt else 1
        return float(least), float(plausibility / (plausibility + disbelief))

    def _contradiction(self, weigh: Weigh) -> IllocuteError:
        so_far = accumulate(self._diagram.observed, and_)
        last = next(number for number, function in enumerate(so_far) if not weigh(function)[1])
        alone = not weigh(self._diagram.observed[last])[1]
        return IllocuteError(
            f"the evidence {_stated(self._given[last])} cannot hold"
            f"{'' if alone else ' together with the evidence before it'}"
        )


def witness(formula: Any, time_limit: float) -> str | None:
    """The world to prove an answer in, if its best proof cannot hold. See witness.pl."""
    keys = formula.args[-1]
    on = Formula(formula, time.monotonic() + time_limit).world() if keys else None
    return None if on is None else canonical(List(keys[switch] for switch in on))


def observations(formula: Any) -> str:
    """The evidence that a formula is conditioned on, in brief."""
    given = formula.args[4]
    more = [f"and {len(given) - _OBSERVATIONS_SHOWN:,} more"] * (len(given) > _OBSERVATIONS_SHOWN)
    return ", ".join([*map(_stated, given[:_OBSERVATIONS_SHOWN]), *more])


def _stated(observation: Any) -> str:
    goal, truth, _ = observation
    return write(goal if truth == "true" else term("\\+", goal), spaced=True, priority=999)
