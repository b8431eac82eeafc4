"""Template strings as terms. What is interpolated is a value, and never code."""

from collections.abc import Callable, Iterator
from string.templatelib import Interpolation, Template, convert

from illocute.errors import IllocuteError
from illocute.terms import Compound, Term, Var, from_python, substitute, variables

_CONTROL = {",", ";", "->", "*->", "\\+"}


def filled(template: Template, read: Callable[[str], Term]) -> Term:
    """The term that `read` makes of the template's text, with each value in its place."""
    prefix = "_Value"
    while any(prefix in text for text in template.strings):
        prefix += "_"
    holes = {f"{prefix}{n}": hole for n, hole in enumerate(template.interpolations)}
    texts = zip(template.strings, [*(f" {name} " for name in holes), ""], strict=True)
    frame = read("".join(text + name for text, name in texts))
    standing = {variable.name for variable in variables(frame)}.difference(_called(frame))
    for name, hole in holes.items():
        if name not in standing:
            raise IllocuteError(
                f"{{{hole.expression}}} must stand for a whole argument, "
                "and not for a goal or for text inside quotation marks"
            )
    return substitute(frame, {name: _value(hole) for name, hole in holes.items()})


def _value(hole: Interpolation[object]) -> Term:
    if hole.conversion is None and not hole.format_spec:
        return from_python(hole.value)
    return from_python(format(convert(hole.value, hole.conversion), hole.format_spec))


def _called(body: Term) -> Iterator[str]:
    match body:
        case Var(name):
            yield name
        case Compound(name, goals) if name in _CONTROL or name == ":-":
            for goal in goals:
                yield from _called(goal)
