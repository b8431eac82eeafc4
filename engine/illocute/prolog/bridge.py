"""The embedded SWI-Prolog. pyswip finds and starts it; each call crosses once, text in and out."""

import atexit
import ctypes
import importlib.util
import os
import sys
import threading
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from illocute.errors import IllocuteError
from illocute.prolog.watchdog import Watchdog, Watched
from illocute.terms import atom_text

_UTF8 = 0x100000
_WIDE = 0x2 | _UTF8  # CVT_STRING
_AS_STRING = 6  # PL_STRING
_QUIETLY = 0x4 | 0x8  # PL_Q_NODEBUG | PL_Q_CATCH_EXCEPTION
_OLDEST_PROLOG = 90004
_HOW_TO_INSTALL = (
    "illocute needs SWI-Prolog 9.0.4 or later. Install it with `sudo apt install swi-prolog-nox` "
    "on Debian or Ubuntu, or `brew install swi-prolog` on a Mac"
)

_TERM = ctypes.c_size_t
_POINTER = ctypes.c_void_p
_INT = ctypes.c_int
# Newer Prologs return a C `bool` where older ones return `int`; the low byte serves for both.
_BOOL = ctypes.c_bool
_word = _TERM.from_param
_UNTIL_NUL = _word(-1)


class Prolog:
    """The process's one Prolog, with an engine for each thread that calls it."""

    def __init__(self) -> None:
        library = _start()

        def function(name: str, result: type | None, *arguments: type, long: bool = False):  # type: ignore[no-untyped-def]
            # Quick calls keep the GIL, which is cheaper than releasing it.
            kind = ctypes.CFUNCTYPE if long else ctypes.PYFUNCTYPE
            found: Any = kind(result, *arguments)((name, library))
            if not arguments:
                found.argtypes = None
            return found

        self.thread_self = function("PL_thread_self", _INT)
        self.attach = function("PL_thread_attach_engine", _INT, _POINTER, long=True)
        self.detach = function("PL_thread_destroy_engine", _BOOL, long=True)
        self.new_terms = function("PL_new_term_refs", _TERM, _INT)
        self._get_wide = function("PL_get_nchars", _BOOL)
        self._new_atom = function("PL_new_atom", _TERM, ctypes.c_char_p)
        self.mark_strings = function("PL_mark_string_buffers", None, _POINTER)
        self._release_strings = function("PL_release_string_buffers_from_mark", None, _TERM)
        predicate = function("PL_predicate", _POINTER, ctypes.c_char_p, _INT, ctypes.c_char_p)
        register = function(
            "PL_register_foreign_in_module", _BOOL, *[ctypes.c_char_p] * 2, _INT, _POINTER, _INT
        )
        # Every call uses these. Their arguments come ready converted, which halves their cost.
        self._open_frame = function("PL_open_foreign_frame", _TERM)
        self._put = function("PL_put_term_from_chars", _BOOL)
        self._unify_atom = function("PL_unify_atom", _BOOL)
        self._unify_text = function("PL_unify_chars", _BOOL)
        self._run = function("PL_call_predicate", _BOOL, long=True)
        self._get_narrow = function("PL_get_string", _BOOL)
        self._discard_frame = function("PL_discard_foreign_frame", None, _TERM)

        self._engines = threading.local()
        self._forked = False
        self._interruption: list[BaseException] = []
        self._signals = self._python_signals()
        next(self._signals)
        self._poll = ctypes.CFUNCTYPE(_TERM)(self._signals.__next__)
        self._watchdog = Watchdog(self._tick)

        self._engine()
        register(b"illocute_limits", b"python_interrupted", 0, ctypes.cast(self._poll, _POINTER), 0)
        source = atom_text(str(Path(__file__).with_name("bridge.pl")))
        options = "[imports([]),silent(true),optimise(true),encoding(utf8)]"
        load = f"load_files(illocute_start:{source},{options})".encode()
        goal = _word(self.new_terms(1))
        self._put(goal, _UTF8, _UNTIL_NUL, load)
        self._run(None, _QUIETLY, _word(predicate(b"call", 1, b"system")), goal)
        self._serve = _word(predicate(b"serve", 2, b"illocute_bridge"))
        self._ask = _word(predicate(b"ask", 4, b"illocute_bridge"))
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._after_fork)
        self._watchdog.start()
        atexit.register(self._stop)

    def call(self, request: str) -> str:
        """Prolog's reply to a request. Both are terms in canonical text."""
        return self.ask(None, "", request)

    def ask(self, module: Any, goal: str, facts: str | None) -> str:
        """The answers to a goal, given its module's `atom` and its context as a Prolog list."""
        try:
            engine = self._engines.current
        except AttributeError:
            engine = self._engine()
        frame = self._open_frame()
        try:
            engine.serving = object()
            if facts is None or self._put(
                engine.facts, 0 if facts.isascii() else _UTF8, _UNTIL_NUL, facts.encode()
            ):
                if module is None:
                    done = self._run(None, _QUIETLY, self._serve, engine.facts)
                else:
                    self._unify_atom(engine.module, module)
                    kind = _AS_STRING if goal.isascii() else _AS_STRING | _UTF8
                    self._unify_text(engine.goal, kind, _UNTIL_NUL, goal.encode())
                    done = self._run(None, _QUIETLY, self._ask, engine.module)
                # Prolog holds most text as Latin-1, which can be read where it lies.
                if done and self._get_narrow(engine.reply, engine.text_out, engine.length_out):
                    return str(engine.text[: engine.length.value], "latin-1")
                if done and self._get_wide(engine.reply, engine.length_out, engine.text_out, _WIDE):
                    text = str(engine.text[: engine.length.value], "utf-8", "replace")
                    self._release_strings(engine.mark)
                    return text
            raise IllocuteError("Prolog could not read or finish this request")
        except UnicodeEncodeError:
            raise IllocuteError("the text holds a lone surrogate, so it is not Unicode") from None
        finally:
            engine.serving = None
            self._discard_frame(frame)
            if self._interruption and engine.main:
                raise self._interruption.pop()
            if engine.prodded:  # The call was long, so it may have grown Prolog's stacks.
                engine.prodded = False
                self.call("shrink")

    def atom(self, name: str) -> Any:
        """A handle on an atom, which is never freed."""
        self.call("shrink")  # This thread needs an engine.
        return _word(self._new_atom(name.encode()))

    def _engine(self) -> _Engine:
        if self._forked:
            raise IllocuteError(
                "Prolog does not survive fork(): start workers with the 'spawn' method, "
                "and make a KnowledgeBase in each"
            )
        engine = self._engines.current = _Engine(self)
        self._watchdog.watch(engine)
        return engine

    def _stop(self) -> None:
        self._watchdog.stop()
        _Engine.alive = False

    def _after_fork(self) -> None:
        self._forked = True
        self._stop()
        self._engines = threading.local()

    def _tick(self, engine: Watched, swollen: bool) -> None:
        engine.prodded = True
        memory = "exceeded" if swollen else "fine"
        self.call(f"tick({engine.id},{memory},{'main' if engine.main else 'other'})")

    def _python_signals(self) -> Iterator[int]:
        """Give Python's signal handlers a turn. They run as this resumes, inside the `try`."""
        raised = False
        while True:
            try:
                yield raised
                while True:
                    yield False
            except GeneratorExit:
                return
            except BaseException as error:
                self._interruption.append(error)
                raised = True


class _Engine:
    """One thread's Prolog stacks. They are freed when the thread ends."""

    alive = True

    def __init__(self, prolog: Prolog) -> None:
        self._prolog = prolog
        self._thread = threading.get_ident()
        self._attached = prolog.thread_self() < 0
        self.id: int = prolog.attach(None) if self._attached else prolog.thread_self()
        self.main = threading.current_thread() is threading.main_thread()
        self.prodded = False
        self.serving: object = None
        first = prolog.new_terms(4)
        self.module, self.goal, self.facts, self.reply = map(_word, range(first, first + 4))
        self.text: Any = ctypes.POINTER(ctypes.c_char)()
        self.length = _TERM()
        self.text_out, self.length_out = ctypes.byref(self.text), ctypes.byref(self.length)
        mark = _TERM()
        prolog.mark_strings(ctypes.addressof(mark))
        self.mark = mark.value

    def __del__(self) -> None:
        if self.alive and self._attached and self._thread == threading.get_ident():
            self._prolog.detach()


def _start() -> ctypes.CDLL:
    try:
        core = sys.modules.get("pyswip.core") or _pyswip_core()
    except Exception as error:
        raise IllocuteError(f"{_HOW_TO_INSTALL} ({error or type(error).__name__})") from None
    # pyswip would shut Prolog down at exit, which is slow and waits for threads that have gone.
    atexit.unregister(core.cleanupProlog)
    if core.PL_VERSION < _OLDEST_PROLOG:
        raise IllocuteError(_HOW_TO_INSTALL)
    home = [f"--home={core.SWI_HOME_DIR}"] if core.SWI_HOME_DIR else []
    arguments = ["./", "-q", "--nosignals", "-f", "none", *home]
    if not core.PL_initialise(len(arguments), arguments):
        raise IllocuteError(_HOW_TO_INSTALL)
    library: ctypes.CDLL = core._lib
    return library


def _pyswip_core() -> Any:
    """The part of pyswip that finds Prolog. Its package would start it, with the user's init.pl."""
    package: Any = importlib.util.find_spec("pyswip")
    path = Path(package.origin).with_name("core.py")
    spec: Any = importlib.util.spec_from_file_location("pyswip.core", path)
    core = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(core)
    return sys.modules.setdefault(spec.name, core)


_starting = threading.Lock()


def prolog() -> Prolog:
    """Start Prolog, the first time that it is needed."""
    with _starting:
        return _instance()


@cache
def _instance() -> Prolog:
    return Prolog()
