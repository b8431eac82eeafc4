"""Answers and proofs as HTML, for Jupyter."""

from html import escape

from illocute.intervals import Interval
from illocute.proofs.proof import Proof

_STEPS_SHOWN = 100


def proof_html(proof: Proof) -> str:
    lines = (
        f"{escape(branch + step.label)}   "
        f'<span style="opacity:.6">{escape("; ".join(filter(None, [step.reason, note])))}</span>'
        for branch, step, note in proof.outline(_STEPS_SHOWN)
    )
    return '<pre style="line-height:1.3;overflow-x:auto">' + "\n".join(lines) + "</pre>"


def answer_html(title: str, interval: Interval, proof: Proof) -> str:
    sure, possible = f"{interval.belief:.0%}", f"{interval.plausibility:.0%}"
    shades = f"#0072b2 {sure},#9ecae1 {sure} {possible},#8884 {possible}"
    style = f"display:inline-block;width:6em;height:.7em;background:linear-gradient(90deg,{shades})"
    summary = f'<span style="{style}"></span> {interval} <code>{escape(title)}</code>'
    return f"<details><summary>{summary}</summary>{proof_html(proof)}</details>"
