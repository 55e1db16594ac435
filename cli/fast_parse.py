"""Binds a plain, correct command line without typer or `inspect`, which are slow to load.

Help, mistakes, and any command with a number, a choice, a callback or a keyword-only parameter are left to typer.
"""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin

from msgspec import Struct

from .parameters import Option

# By annotation: what converts a word, and whether the parameter takes many words.
_REQUIRED_TYPES = {str: (str, False), list[str]: (str, True), Path: (Path, False), list[Path]: (Path, True)}
_TYPES: dict[Any, tuple[type, bool]] = {
    **_REQUIRED_TYPES,
    **{annotation | None: reading for annotation, reading in _REQUIRED_TYPES.items()},
    bool: (bool, False),
}
# The settings of an option or argument that do not change how it is parsed.
_HARMLESS = {"help", "metavar", "readable"}


class _Parameter(Struct, frozen=True):
    name: str
    flag: str | None  # None for an argument
    kind: type
    many: bool
    required: bool


def bind(function: Callable[..., object], arguments: Sequence[str]) -> dict[str, Any] | None:
    """The keywords to call the command with, or None if typer must decide."""
    code, annotations = function.__code__, function.__annotations__
    if code.co_kwonlyargcount:
        return None
    names, required = code.co_varnames[: code.co_argcount], code.co_argcount - len(function.__defaults__ or ())
    declared = [_declared(name, annotations[name], place < required) for place, name in enumerate(names)]
    parameters = [parameter for parameter in declared if parameter]
    if len(parameters) < len(declared):
        return None
    bound: dict[str, Any] = {}
    for parameter, text in _matched(parameters, iter(arguments)):
        if parameter is None or text is None:
            return None
        value = parameter.kind(text)
        bound[parameter.name] = [*bound.get(parameter.name, ()), value] if parameter.many else value
    return bound if all(parameter.name in bound for parameter in parameters if parameter.required) else None


def _matched(parameters: list[_Parameter], words: Iterator[str]) -> Iterator[tuple[_Parameter | None, str | None]]:
    """Each value with its parameter. A None in either place means that the line is not a plain one."""
    options = {parameter.flag: parameter for parameter in parameters}
    waiting = [parameter for parameter in parameters if parameter.flag is None]
    for word in words:
        if word.startswith("-"):
            option = options.get(word)
            yield option, word if option and option.kind is bool else next(words, None)
        elif not waiting or (waiting[0].many and len(waiting) > 1):
            yield None, word
        else:
            yield waiting[0] if waiting[0].many else waiting.pop(0), word


def _declared(name: str, annotation: Any, required: bool) -> _Parameter | None:
    """None for a parameter that only typer can handle."""
    if get_origin(annotation) is not Annotated:
        return None
    written, declared = get_args(annotation)
    if written not in _TYPES or not _HARMLESS.issuperset(declared.settings):
        return None
    flag = None
    if isinstance(declared, Option):
        if not declared.flags or "/" in declared.flags[0]:
            return None
        flag = declared.flags[0]
    return _Parameter(name, flag, *_TYPES[written], required)
