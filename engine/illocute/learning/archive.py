"""Batches of evidence and the learning policy, as records of the store."""

import json
from array import array
from collections.abc import Iterable, Mapping
from dataclasses import asdict

from illocute.learning.evidence import Batch, Case, Judgement
from illocute.learning.selection import Policy
from illocute.store import Record, Store


def load(store: Store, known: Mapping[str, Batch]) -> tuple[dict[str, Batch], Policy]:
    """What the store holds. A batch never changes, so one that is `known` is not read again."""
    with store.transaction(writing=False):
        batches = {
            key: known.get(key)
            or Batch(key, _judgements(store, key), path, digest, place, whole == 1)
            for key, place, path, digest, whole in store.read("batches")
        }
        settings: dict[str, str] = dict(store.read("settings"))
    return batches, Policy(**json.loads(settings.get("policy", "{}")))


def save(store: Store, added: Iterable[Batch], dropped: Iterable[Batch], policy: Policy) -> None:
    if store.path is None:
        return
    with store.transaction():
        for batch in dropped:
            store.delete("batches", batch.key)
            store.delete("judgements", batch.key)
        for batch in added:
            record = (batch.key, batch.place, batch.path, batch.digest, int(batch.whole))
            store.write("batches", [record])
            store.write("judgements", (_record(batch.key, row) for row in batch.judgements))
        store.write("settings", [("policy", json.dumps(asdict(policy)))])


def _record(key: str, row: Judgement) -> Record:
    utterance, intention, goal, context = row.case
    case = (utterance, intention, goal, json.dumps(context, ensure_ascii=False))
    recent = json.dumps(row.recent.tolist(), separators=(",", ":"))
    return (key, *case, row.verdict, row.weight, row.source, row.line, row.count, recent)


def _judgements(store: Store, key: str) -> tuple[Judgement, ...]:
    return tuple(map(_judgement, store.read("judgements", key=key)))


def _judgement(record: Record) -> Judgement:
    _, utterance, intention, goal, context, verdict, weight, source, line, count, recent = record
    case = Case(utterance, intention, goal, tuple(json.loads(context)))
    return Judgement(case, verdict, weight, source, line, count, array("I", json.loads(recent)))
