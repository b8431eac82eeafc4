"""Batches of evidence and the learning policy, as records of the store."""

import json
from array import array
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import NamedTuple

from illocute.learning.evidence import Batch, Case, Judgement, Kind, new_key
from illocute.learning.selection import Policy
from illocute.store import Record, Store


class News(NamedTuple):
    added: list[Batch]
    dropped: list[Batch]
    policy: Policy
    epoch: str | None
    """It changes when a batch is dropped. Until then, new batches follow the known ones."""


def load(store: Store, known: Mapping[str, Batch], epoch: str | None) -> News:
    """How the store differs from what is `known`. A batch never changes, so none is read twice."""
    with store.transaction(writing=False):
        now = store.setting("epoch")
        skip = len(known) if epoch and epoch == now else 0
        stored = {record[0]: record for record in store.read("batches", skip=skip)}
        added = [
            Batch(key, _judgements(store, key, path), path, digest, place, whole == 1)
            for key, place, path, digest, whole in stored.values()
            if key not in known
        ]
        dropped = [] if skip else [batch for key, batch in known.items() if key not in stored]
        return News(added, dropped, Policy(**json.loads(store.setting("policy") or "{}")), now)


def save(store: Store, added: Iterable[Batch], dropped: list[Batch], policy: Policy) -> None:
    if store.path is None:
        return
    with store.transaction():
        if dropped or not store.setting("epoch"):
            store.write("settings", [("epoch", new_key())])
        for batch in dropped:
            for table in "batches", "judgements", "kinds":
                store.delete(table, batch.key)
        for batch in added:
            record = (batch.key, batch.place, batch.path, batch.digest, int(batch.whole))
            store.write("batches", [record])
            store.write("kinds", [(batch.key, batch.judgements[0].case.kind)])
            store.write("judgements", (_record(batch.key, row) for row in batch.judgements))
        store.write("settings", [("policy", json.dumps(asdict(policy)))])


def _record(key: str, row: Judgement) -> Record:
    utterance, intention, goal, context, _ = row.case
    case = (utterance, intention, goal, json.dumps(context, ensure_ascii=False))
    recent = json.dumps(row.recent.tolist(), separators=(",", ":"))
    return (key, *case, row.verdict, row.weight, row.source, row.line, row.count, recent)


def _judgements(store: Store, key: str, path: str) -> tuple[Judgement, ...]:
    records = store.read("judgements", key=key)
    noted = store.read("kinds", key=key)
    kind = noted[0][1] if noted else _likely_kind(records, path)
    return tuple(_judgement(record, kind) for record in records)


def _likely_kind(records: list[Record], path: str) -> Kind:
    """Format 1 did not say how a verdict came, and weighed them all as samples.

    A few verdicts on one utterance's readings were surely feedback. They count for the same action
    about any object, which keeps them in force however the grammar has come to write nouns.
    """
    is_feedback = not path and len(records) <= 3 and all(record[-2] == 1 for record in records)
    return "asked" if is_feedback and records[0][3].startswith("interpretation(") else "sample"


def _judgement(record: Record, kind: Kind) -> Judgement:
    _, utterance, intention, goal, context, verdict, weight, source, line, count, recent = record
    case = Case(utterance, intention, goal, tuple(json.loads(context)), kind)
    return Judgement(case, verdict, weight, source, line, count, array("I", json.loads(recent)))
