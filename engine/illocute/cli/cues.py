"""The commands `cues` and `airbus`."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

lazy from rich.console import Console

from illocute.display import printable
from illocute.errors import IllocuteError, Place
from illocute.files import spare
lazy from illocute.cues import Airbus, CueModel, Decision
lazy from illocute.notation import Frames, write_rule

_TABLE = "CSV, TSV or JSON Lines with the columns dialogue, speaker, text and act"
_SPOKEN = "ignore punctuation and capitals, which a speech recognizer does not give"


def declare(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    add = _group(commands, "cues", "train and use a model that tags dialogue acts from cues")

    parser = add("train", "learn a model from labelled dialogues", train)
    parser.add_argument("table", metavar="TABLE", help=_TABLE)
    parser.add_argument("-o", "--output", metavar="MODEL", required=True)
    parser.add_argument("--method", choices=("context", "bayes", "tree"), default="context")
    parser.add_argument(
        "--cue", action="append", default=[], metavar="COLUMN", help="a column of numbers to use"
    )
    parser.add_argument("--no-punctuation", action="store_true", help=f"always {_SPOKEN}")

    parser = add("evaluate", "score a model on labelled dialogues", evaluate)
    parser.add_argument("model", metavar="MODEL")
    parser.add_argument("table", metavar="TABLE", help=_TABLE)

    parser = add("tag", "give each turn an act", tag)
    parser.add_argument("model", metavar="MODEL")
    given = parser.add_mutually_exclusive_group(required=True)
    given.add_argument("table", nargs="?", metavar="TABLE", help="it needs no act column")
    given.add_argument(
        "-u", "--utterance", action="append", metavar="TEXT", help="a turn; A and B alternate"
    )
    parser.add_argument("--why", action="store_true", help="show the cues that decided")

    parser = add("rules", "print a decision tree as rules", rules)
    parser.add_argument("model", metavar="MODEL")

    add = _group(commands, "airbus", "recognize an intention word by word")

    parser = add("train", "estimate the three tables from labelled dialogues", train_airbus)
    parser.add_argument("table", metavar="TABLE", help=_TABLE)
    parser.add_argument("-o", "--output", metavar="TABLES.json", required=True)
    parser.add_argument("--no-punctuation", action="store_true", help=_SPOKEN)

    scoring = add("evaluate", "score the tables by the share of each turn heard", evaluate_airbus)
    following = add("follow", "follow one utterance word by word", follow)
    for parser in scoring, following:
        parser.add_argument("model", metavar="TABLES.json")
        parser.add_argument("--reply-below", type=float, metavar="BITS", help="of entropy")
        parser.add_argument("--repair-above", type=float, metavar="BITS", help="of divergence")
    scoring.add_argument("table", metavar="TABLE", help=_TABLE)
    following.add_argument("utterance", metavar="UTTERANCE")
    following.add_argument("-c", "--context", default="*", help="the expectation to start from")
    following.add_argument("--plot", metavar="FILE", help="draw the course: .png, .svg or .pdf")


def _group(
    commands: argparse._SubParsersAction[argparse.ArgumentParser], name: str, summary: str
) -> Callable[[str, str, Callable[[argparse.Namespace], int]], argparse.ArgumentParser]:
    group = commands.add_parser(name, help=summary, description=summary)
    actions = group.add_subparsers(dest="action", metavar="ACTION", required=True)

    def add(
        action: str, meaning: str, run: Callable[[argparse.Namespace], int]
    ) -> argparse.ArgumentParser:
        parser = actions.add_parser(action, help=meaning, description=meaning)
        parser.add_argument("--json", action="store_true", help="print JSON, one line a result")
        parser.set_defaults(run=run)
        return parser

    return add


def train(arguments: argparse.Namespace) -> int:
    _check_output(arguments.output, arguments.table)
    with _status() as progress:
        model = CueModel.train(
            arguments.table,
            arguments.method,
            cues=arguments.cue,
            punctuation=not arguments.no_punctuation,
            progress=progress,
        )
    model.save(arguments.output)
    return _wrote(arguments, "a model", model.acts)


def evaluate(arguments: argparse.Namespace) -> int:
    scores = CueModel.load(arguments.model).evaluate(arguments.table)
    document = _pick(scores, "turns accuracy macro_f1 baseline confusions")
    document["acts"] = [_pick(act, "act turns precision recall f1") for act in scores.acts]
    return _show(arguments, document, str(scores))


def tag(arguments: argparse.Namespace) -> int:
    model = CueModel.load(arguments.model)
    turns: list[dict[str, object]]
    if arguments.table is None:
        said = [("AB"[at % 2], text) for at, text in enumerate(arguments.utterance)]
        turns = [{"speaker": speaker, "text": text} for speaker, text in said]
        tagged = list(zip(turns, model.explain(said), strict=True))
    else:
        corpus = model.read(arguments.table)
        columns = corpus.lines, corpus.dialogues, corpus.speakers, corpus.batch.texts
        names = "line", "dialogue", "speaker", "text"
        turns = [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]
        decisions = list(model.decide(corpus.batch, grounds=arguments.why))
        in_file_order = sorted(range(len(turns)), key=corpus.lines.__getitem__)
        tagged = [(turns[row], decisions[row]) for row in in_file_order]
    width = max(map(len, model.acts))
    for turn, decision in tagged:
        document = turn | _pick(decision, "act probability rival rival_probability")
        if arguments.why:
            document["cues"] = [_pick(cue, "name weight") for cue in decision.cues]
        _show(arguments, document, _tagged(turn, decision, width, arguments.why))
    return 0


def rules(arguments: argparse.Namespace) -> int:
    for rule in CueModel.load(arguments.model).rules():
        document = {"rule": str(rule)} | _pick(rule.interval, "belief plausibility")
        _show(arguments, document, write_rule(rule, "prolog", Frames()))
    return 0


def train_airbus(arguments: argparse.Namespace) -> int:
    _check_output(arguments.output, arguments.table)
    listener = Airbus.train(arguments.table, punctuation=not arguments.no_punctuation)
    listener.save(arguments.output)
    return _wrote(arguments, "tables", listener.acts)


def evaluate_airbus(arguments: argparse.Namespace) -> int:
    scores = _listener(arguments).evaluate(arguments.table)
    document = _pick(scores, "turns accuracy early early_accuracy repaired repaired_accuracy")
    return _show(arguments, document, str(scores))


def follow(arguments: argparse.Namespace) -> int:
    course = _listener(arguments).follow(arguments.utterance, arguments.context)
    if arguments.plot:
        _check_output(arguments.plot, arguments.model)
        course.plot(arguments.plot)
    document = _pick(course, "act reply_at repairs")
    fields = "word act entropy divergence convention can_reply needs_repair probabilities"
    document["steps"] = [_pick(step, fields) for step in course.steps]
    return _show(arguments, document, str(course))


def _listener(arguments: argparse.Namespace) -> Airbus:
    return Airbus.load(arguments.model).with_thresholds(
        reply_below=arguments.reply_below, repair_above=arguments.repair_above
    )


def _tagged(turn: dict[str, object], decision: Decision, width: int, why: bool) -> str:
    said = f"{turn['speaker']}: {turn['text']}" if turn["text"] else f"line {turn.get('line', 1)}"
    lines = [f"{decision.act:{width}}  {decision.probability:.2f}  {' '.join(said.split())}"]
    if why:
        lines.append(f"    over {decision.rival} {decision.rival_probability:.2f}")
        lines += [f"    {cue}" for cue in decision.strongest]
    return "\n".join(lines)


def _wrote(arguments: argparse.Namespace, what: str, acts: tuple[str, ...]) -> int:
    text = f"wrote {what} of {len(acts)} acts to {arguments.output}"
    return _show(arguments, {"output": arguments.output, "acts": acts}, text)


def _pick(value: object, names: str) -> dict[str, object]:
    return {name: getattr(value, name) for name in names.split()}


def _show(arguments: argparse.Namespace, document: object, text: str) -> int:
    print(json.dumps(document) if arguments.json else printable(text))
    return 0


def _check_output(output: str, source: str) -> None:
    """Fail before the work is done, and never write over what is being read."""
    target = Path(output)
    if target.is_dir() or not target.parent.is_dir():
        raise IllocuteError("name a file in a folder that exists", Place(output))
    spare([source], output)


@contextmanager
def _status() -> Iterator[Callable[[str], object]]:
    if not sys.stderr.isatty():
        yield lambda stage: None
        return
    with Console(stderr=True).status("starting") as status:
        yield status.update
