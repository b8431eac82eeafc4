"""Turning files, text and terms into one edit for Prolog to apply."""

import itertools
import os
import re
from collections import defaultdict
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path

from illocute.errors import IllocuteError, Place, Refused
from illocute.exported import restore
from illocute.fact_tables import fact_tables
from illocute.files import PathLike, read_text
from illocute.intervals import CERTAIN
from illocute.norms import Norm
from illocute.notation import SUFFIXES, UNKNOWN, Frames, Notation, detect_formal, read_program
from illocute.prolog.module import ADDED, Module, Source, string
from illocute.prolog.nesting import check_nesting, lacks_full_stop
from illocute.rows import Rows
from illocute.rules import Rule
from illocute.terms import (
    Atom,
    Compound,
    List,
    Term,
    canonical,
    from_python,
    subterms,
    term,
    variables,
)

type Clause = str | Term | Rule
type Placed = list[tuple[Norm, str]]

_BUNDLED_NAME = re.compile(r"[a-z_0-9]+(/[a-z_0-9]+)*").fullmatch
_CONCERNS_PYTHON = re.compile(r":-\s*(?:slots|ensure_loaded|consult|include|use_module|\[)").search
_LOADERS = {"ensure_loaded", "use_module", "consult", "include"}
_NOTATIONS: dict[str, Notation] = {
    **SUFFIXES,
    ".pro": "prolog",
    ".prolog": "prolog",
    ".plt": "prolog",
}
_keys = itertools.count(1)


def bundled_names() -> list[str]:
    folder = Path(str(files("illocute.kb")))
    return sorted(path.stem for path in folder.iterdir() if path.suffix in SUFFIXES)


def _bundled(name: str) -> Path | None:
    if not _BUNDLED_NAME(name):
        return None
    folder = Path(str(files("illocute.kb")))
    paths = (folder / (name + suffix) for suffix in SUFFIXES)
    return next((path for path in paths if path.is_file()), None)


def incomplete(fact: Term, frames: Frames) -> bool:
    """Whether a slot of one of the fact's frames is unknown."""
    if not frames.named or "unknown" not in canonical(fact):
        return False
    return any(
        frames.frame(part) and UNKNOWN in part.args
        for part in subterms(fact)
        if isinstance(part, Compound)
    )


@dataclass(frozen=True)
class Copy:
    """A file's name and text. It loads as the file would, on a machine that lacks the file."""

    name: str
    text: str

    def __fspath__(self) -> str:
        return self.name

    def __str__(self) -> str:
        return self.name


def portable(source: PathLike) -> PathLike:
    """A source that another machine can load."""
    is_local = isinstance(source, str) and _bundled(source)
    if is_local or Path(source).suffix.lower() not in _NOTATIONS:
        return source
    return Copy(os.fspath(source), read_text(source))


@dataclass
class Edit:
    """Changes that Prolog has not yet seen. Dropping the object drops them all."""

    module: Module
    frames: Frames
    loaded: set[Path]
    trusted: bool
    changes: list[str] = field(default_factory=list)
    texts: dict[int, Source] = field(default_factory=dict)
    kept: set[int] = field(default_factory=set)
    """The texts whose comments and lines a proof may want."""
    norms: dict[str, Placed] = field(default_factory=lambda: defaultdict(list))

    def load(self, source: PathLike) -> None:
        """A bundled name or a path. Each file loads once."""
        bundled = _bundled(source) if isinstance(source, str) else None
        path = bundled or Path(source)
        if not bundled and not path.suffix and not path.exists():
            names = ", ".join(bundled_names())
            raise IllocuteError(f"{source} is not a file or a bundled knowledge base ({names})")
        notation = _NOTATIONS.get(path.suffix.lower())
        if notation is None:
            message = f"the suffix must name a notation: {', '.join(SUFFIXES)} or .dialogs"
            raise IllocuteError(message, Place(str(path)))
        if path.resolve() in self.loaded:
            return
        self.loaded.add(path.resolve())
        name = f"{source}{path.suffix}" if bundled else str(source)
        whole = source.text if isinstance(source, Copy) else read_text(path)
        for text, part_notation in restore(whole, notation):
            self._text("add", Source(name, text), part_notation, folder=path.parent)

    def change(self, verb: str, clause: Clause, notation: Notation | None = None) -> None:
        """Add, remove or discard text, a term or a rule. To discard is to remove if present."""
        if isinstance(clause, Rows) and verb == "add":
            self.changes += [f"rows([{clause.facts}],nowhere,false)"] if clause.facts else []
        elif isinstance(clause, str) and not isinstance(clause, Atom):
            text = clause.removeprefix("\ufeff").replace("\r\n", "\n")
            notation = notation or detect_formal(text)
            if notation == "prolog" and lacks_full_stop(text):
                text += "\n."
            self._text(verb, Source(ADDED.name, text), notation)
        elif isinstance(clause, Norm):
            self.norms[verb].append((clause, "nowhere"))
        else:
            self._statement(verb, 0, 0, _as_term(clause), completes=False)

    def _text(
        self, verb: str, source: Source, notation: Notation, folder: Path | None = None
    ) -> None:
        key = next(_keys)
        self.texts[key] = source
        if folder or (verb == "add" and _has_comments(source.text)):
            self.kept.add(key)
        if notation == "prolog":
            keep = str(key in self.kept).lower()
            if verb == "add" and (tables := fact_tables(source.text)):
                self.changes += [f"rows({rows},line({key},{line}),{keep})" for line, rows in tables]
                return
            check_nesting(source.text, source.name)
            quoted = string(source.text)
            if verb == "add" and ":-" in source.text and _CONCERNS_PYTHON(source.text):
                for pair in self.module.ask("for_python", quoted):
                    self._directive(pair.args[1], Place(source.name, pair.args[0]), folder)
            self.changes.append(f"{verb}(text({key},{quoted},{keep}))")
            return
        for statement in read_program(source.text, notation, source.name, lambda: self.frames):
            match statement.content:
                case Norm() as norm:
                    self.norms[verb].append((norm, f"line({key},{statement.line})"))
                case Frames() as frames:
                    self.frames = frames
                case content:
                    if (
                        verb == "add"
                        and isinstance(content, Compound)
                        and content.name == ":-"
                        and len(content.args) == 1
                    ):
                        self._directive(content.args[0], Place(source.name, statement.line), folder)
                    self._statement(verb, key, statement.line, content, completes=True)

    def _statement(self, verb: str, key: int, line: int, clause: Term, *, completes: bool) -> None:
        text = canonical(clause)
        check_nesting(text, ADDED.name)
        if completes and getattr(clause, "name", "") != ":-" and incomplete(clause, self.frames):
            text = f"'$illocute incomplete'({text})"
        names = ",".join(f"=('{variable}',{variable})" for variable in variables(clause))
        self.changes.append(f"{verb}(statement(line({key},{line}),{text},[{names}]))")

    def _directive(self, directive: Term, place: Place, folder: Path | None) -> None:
        try:
            match directive:
                case Compound("slots", _):
                    self.frames = self.frames.declare(directive)
                case List() as names:
                    for name in names:
                        self._include(name, folder)
                case Compound(loader, (name, *_)) if loader in _LOADERS:
                    if getattr(name, "name", "") != "library" or isinstance(name, Atom):
                        self._include(name, folder)
        except IllocuteError as error:
            raise (error if error.place else type(error)(error.message, place)) from None

    def _include(self, file: Term, folder: Path | None) -> None:
        name = _file_name(file)
        beside = [(folder or Path()) / (name + suffix) for suffix in ("", *SUFFIXES)]
        if (
            self.trusted
            and (path := next((p for p in beside if p.is_file()), None))
            and not _bundled(name)
        ):
            self.load(path)
        elif _bundled(name):
            self.load(name)
        elif self.trusted:
            raise IllocuteError(f"there is no file or bundled knowledge base {name}")
        elif not any(path.resolve() in self.loaded for path in beside):
            raise Refused(
                f"loading {file} is not allowed: only trusted rules may load other files. "
                "Name it as a source of its own, before this one"
            )


def _has_comments(text: str) -> bool:
    return ("%" in text or ";" in text) and re.search(r"(?m)^[ \t]*[%;]", text) is not None


def _file_name(file: Term) -> str:
    match file:
        case Compound("/", (folder, rest)):
            return f"{_file_name(folder)}/{_file_name(rest)}"
        case Atom():
            return file.name
    return getattr(file, "text", str(file))


def _as_term(clause: Term | Rule) -> Term:
    if not isinstance(clause, Rule):
        return from_python(clause)
    if clause.interval == CERTAIN:
        return clause.clause
    return term("::", [clause.interval.belief, clause.interval.plausibility], clause.clause)
