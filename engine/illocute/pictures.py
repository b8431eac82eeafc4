"""A proof beside the rule made from it, and the graph of a knowledge base's predicates."""

import textwrap
from pathlib import Path

lazy import graphviz

from illocute.errors import IllocuteError, Place, Refused
from illocute.extras import needs
from illocute.files import PathLike, write_text
from illocute.intervals import CERTAIN
from illocute.listing import Listing
from illocute.proofs.proof import Proof
from illocute.reasoner import Reasoner
from illocute.rules import Rule
from illocute.terms import write

MAX_NODES = 500
_WIDTH, _LONGEST = 46, 400
_FILLS = {"rule": "#e3eefa", "fact": "#e6f4e6", "negation": "#fbe9e1", "norm": "#f3e8fa"}


def draw_proof(proof: Proof, rule: Rule | None, path: PathLike) -> None:
    graph = _graph(rankdir="TB")
    numbers = {step: f"step{number}" for number, step in enumerate(proof.steps())}
    _check_size(len(numbers), "proof")
    with graph.subgraph(name="cluster_proof") as tree:
        tree.attr(label="the proof", color="#cccccc")
        for step, name in numbers.items():
            text = _label(write(step.goal, spaced=True), f"— {step.reason}" * bool(step.reason))
            tree.node(name, text, fillcolor=_FILLS.get(step.kind, "#f2f2f2"))
            tree.edges((name, numbers[premise]) for premise in step.premises)
    if rule is not None:
        weight = "" if rule.interval == CERTAIN else f"{rule.interval} ::"
        with graph.subgraph(name="cluster_rule") as made:
            made.attr(label="the rule made from it", color="#cccccc")
            made.node("rule", _label(weight, *str(rule).split("\n")), fillcolor="#fff6d6")
    _write(graph, path)


def draw_predicates(reasoner: Reasoner, path: PathLike) -> None:
    """Boxes have rules, and ellipses only facts. A dashed arrow is a negated call."""
    listing, graph = Listing(reasoner), _graph(rankdir="LR")
    numbers = {predicate: f"p{number}" for number, predicate in enumerate(listing.graph)}
    _check_size(len(numbers), "knowledge base")
    for predicate, name in numbers.items():
        traits = listing.traits.get(predicate, set())
        kind = "rule" if "rule" in traits else "fact"
        shape, border = "box" if kind == "rule" else "ellipse", str(1 + ("uncertain" in traits))
        text = _label(str(predicate), end="")
        graph.node(name, text, shape=shape, fillcolor=_FILLS[kind], peripheries=border)
    calls = ((c.caller, c.callee, c.how == "negated") for c in listing.calls if c.how != "library")
    for caller, callee, negated in dict.fromkeys(calls):
        style = {"style": "dashed", "color": "#d55e00"} if negated else {}
        graph.edge(numbers[caller], numbers[callee], **style)
    _write(graph, path)


def _graph(rankdir: str) -> graphviz.Digraph:
    with needs("plot"):
        import graphviz
    font = {"fontname": "Helvetica", "fontsize": "11"}
    node = {"shape": "box", "style": "filled,rounded", "color": "#8899aa", **font}
    return graphviz.Digraph(
        graph_attr={"rankdir": rankdir, **font}, node_attr=node, edge_attr={"color": "#667788"}
    )


def _label(*paragraphs: str, end: str = "\\l") -> str:
    """DOT gives a meaning to backslashes, to entities, and to a label in angle brackets."""
    shown = ("".join(filter(str.isprintable, text[:_LONGEST])) for text in paragraphs)
    lines = (line for text in shown for line in textwrap.wrap(text, _WIDTH, subsequent_indent="  "))
    escaped = (line.replace("\\", "\\\\").replace("&", "&amp;") + end for line in lines)
    return str(graphviz.nohtml("".join(escaped)).replace("<", "&lt;"))


def _check_size(nodes: int, what: str) -> None:
    if nodes > MAX_NODES:
        raise Refused(
            f"this {what} has {nodes:,} nodes, and the limit for a picture is {MAX_NODES}"
        )


def _write(graph: graphviz.Digraph, path: PathLike) -> None:
    suffix = Path(path).suffix.lower()
    if suffix not in (".svg", ".dot", ".gv"):
        raise IllocuteError("a picture's name must end in .svg or .dot", Place(str(path)))
    try:
        text = graph.pipe("svg", encoding="utf-8") if suffix == ".svg" else graph.source
    except graphviz.ExecutableNotFound:
        raise IllocuteError(
            "SVG needs Graphviz: `sudo apt install graphviz` or `brew install graphviz`. "
            "A .dot file needs nothing"
        ) from None
    write_text(path, text)
