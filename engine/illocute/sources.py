"""Turning files, text and terms into one edit for Prolog to apply."""

import itertools
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path

from illocute.errors import IllocuteError, Place, Refused
from illocute.exported import restore
from illocute.files import PathLike, read_text
from illocute.intervals import CERTAIN
from illocute.norms import Norm
from illocute.notation import SUFFIXES, UNKNOWN, Frames, Notation, detect_formal, read_program
from illocute.prolog.module import ADDED, Module, Source, string
from illocute.prolog.nesting import calls_on_dicts, check_nesting, lacks_full_stop
from illocute.rows import Rows
from illocute.rules import Rule
from illocute.terms import (
    Atom,
    Compound,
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
_LOADERS = ("ensure_loaded", "use_module", "consult", "include", "reexport", "autoload")
_LIST_DIRECTIVE = re.compile(r"-(?<=[:?]-)\s*\[").search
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


def is_bundled(name: str) -> bool:
    """Whether a source's name, as a place gives it, is that of a bundled file."""
    return _bundled(name.rpartition(".")[0]) is not None and not Path(name).exists()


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
    if is_local or isinstance(source, Copy) or Path(source).suffix.lower() not in _NOTATIONS:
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
    included: set[Path] = field(default_factory=set)

    def load(self, source: PathLike) -> None:
        """A bundled name or a path. Each file loads once."""
        self.changes.append(self._offer(source))

    def change(self, verb: str, clause: Clause, notation: Notation | None = None) -> None:
        """Add, remove or discard text, a term or a rule. To discard is to remove if present."""
        if isinstance(clause, Rows) and verb == "add":
            self.changes += [f"rows([{clause.facts}],nowhere,false)"] if clause.facts else []
        elif isinstance(clause, str) and not isinstance(clause, Atom):
            text = clause.removeprefix("\ufeff").replace("\r\n", "\n")
            notation = notation or detect_formal(text)
            if notation == "prolog" and lacks_full_stop(text):
                text += "\n."
            self.changes += self._text(verb, Source(ADDED.name, text), notation)
        elif isinstance(clause, Norm):
            self.norms[verb].append((clause, "nowhere"))
        else:
            self.changes.append(self._statement(verb, 0, 0, _as_term(clause)))

    def _offer(self, source: PathLike, *, include: bool = False) -> str:
        """Put a file among the changes. Prolog reads it on meeting the change that is returned."""
        bundled = _bundled(source) if isinstance(source, str) else None
        path = bundled or Path(source)
        if not bundled and not path.suffix and not path.exists():
            names = ", ".join(bundled_names())
            raise IllocuteError(f"{source} is not a file or a bundled knowledge base ({names})")
        notation = _NOTATIONS.get(path.suffix.lower())
        if notation is None:
            message = f"the suffix must name a notation: {', '.join(SUFFIXES)} or .dialogs"
            raise IllocuteError(message, Place(str(path)))
        real = path.resolve()
        include = include and not bundled and real not in self.loaded
        offered, key = self.included if include else self.loaded, string(str(real))
        if real not in offered:
            offered.add(real)
            name = f"{source}{path.suffix}" if bundled else str(source)
            whole = source.text if isinstance(source, Copy) else read_text(path)
            changes = ",".join(
                change
                for text, part_notation in restore(whole, notation)
                for change in self._text("add", Source(name, text), part_notation, path.parent)
            )
            kind = "bundled" if bundled else "own"
            self.changes.append(
                f"included({key},[{changes}])" if include else f"file({key},{kind},[{changes}])"
            )
        return f"include({key})" if include else f"load({key})"

    def _text(
        self, verb: str, source: Source, notation: Notation, folder: Path | None = None
    ) -> Iterator[str]:
        key = next(_keys)
        self.texts[key] = source
        if folder or (verb == "add" and _has_comments(source.text)):
            self.kept.add(key)
        if notation == "prolog":
            check_nesting(source.text, source.name)
            quoted = string(source.text)
            hints = ["keep"] * (key in self.kept) + ["dots"] * calls_on_dicts(source.text)
            if verb == "add" and _concerns_python(source.text):
                for line, need in (pair.args for pair in self.module.ask("for_python", quoted)):
                    hints += self._hints(need, Place(source.name, line), folder)
            yield f"{verb}(text({key},{quoted},[{','.join(hints)}]))"
            return
        for statement in read_program(source.text, notation, source.name, lambda: self.frames):
            place = Place(source.name, statement.line)
            match statement.content:
                case Norm() as norm:
                    self.norms[verb].append((norm, f"line({key},{statement.line})"))
                case Frames() as frames:
                    self.frames = frames
                case Compound(":-", (Compound("slots", _) as slots,)) if verb == "add":
                    self._hints(slots, place, folder)
                    yield self._statement(verb, key, statement.line, statement.content)
                case Compound(":-", (Compound(loader, (file,)),)) if (
                    verb == "add" and loader in _LOADERS and not _is_library(file)
                ):
                    with _at(place):
                        yield self._named(file, folder)
                case content:
                    completes = getattr(content, "name", "") != ":-"
                    yield self._statement(verb, key, statement.line, content, completes=completes)

    def _statement(
        self, verb: str, key: int, line: int, clause: Term, *, completes: bool = False
    ) -> str:
        text = canonical(clause)
        check_nesting(text, ADDED.name)
        if completes and incomplete(clause, self.frames):
            text = f"'$illocute incomplete'({text})"
        names = ",".join(f"=('{variable}',{variable})" for variable in variables(clause))
        return f"{verb}(statement(line({key},{line}),{text},[{names}]))"

    def _hints(self, need: Compound, place: Place, folder: Path | None) -> list[str]:
        """A file that cannot be had is an error only if Prolog gets as far as its directive."""
        if need.name == "slots":
            with _at(place):
                self.frames = self.frames.declare(need)
            return []
        (file,) = need.args
        try:
            target = self._named(file, folder, include=need.name == "include")
        except IllocuteError as error:
            if error.place:
                raise
            kind = "refused" if isinstance(error, Refused) else "error"
            target = f"fault({kind},{string(error.message)})"
        return [f"names({canonical(file)},{target})"]

    def _named(self, file: Term, folder: Path | None, *, include: bool = False) -> str:
        name = _file_name(file)
        if _bundled(name):
            return self._offer(name)
        for path in ((folder or Path()) / (name + suffix) for suffix in ("", *SUFFIXES)):
            if path.resolve() in self.loaded or (self.trusted and path.is_file()):
                return self._offer(path, include=include)
        if self.trusted:
            raise IllocuteError(f"there is no file or bundled knowledge base {name}")
        raise Refused(
            f"loading {file} is not allowed: only trusted rules may load other files. "
            "Name it as a source of its own, before this one"
        )


@contextmanager
def _at(place: Place) -> Iterator[None]:
    try:
        yield
    except IllocuteError as error:
        raise (error if error.place else type(error)(error.message, place)) from None


def _concerns_python(text: str) -> bool:
    """Whether a directive may name a file or declare slots."""
    if ":-" not in text and "?-" not in text:
        return False
    return any(word in text for word in ("slots", *_LOADERS)) or bool(_LIST_DIRECTIVE(text))


def _is_library(file: Term) -> bool:
    return isinstance(file, Compound) and file.name == "library"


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
