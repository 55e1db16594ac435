"""Reasons, notes, assumptions and remedies as values. Code tests their kind and data; only `str` makes a sentence.

Each package lists what it can say in a `Wording`, apart from the code that decides when to say it:

    class Absence(Wording):
        NOT_REPORTED = "{subject} is not reported for {period}"

    reason = Absence.NOT_REPORTED(subject="inventory", period="FY2023")
    reason.is_a(Absence.NOT_REPORTED), reason.code, reason.get("period"), str(reason)
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum
from importlib import import_module
from typing import Any, TypeAlias

from msgspec import Struct

# Only these survive a cache, so anything else, such as a date, is kept as its text.
Datum: TypeAlias = "str | int | float | Remark | Remedy"
Data: TypeAlias = "tuple[tuple[str, Datum], ...]"
# How one kind of reader is told to do each thing, by the code of the action.
Voice: TypeAlias = Mapping[str, str]

# Python's messages name terminal commands too, so that voice is the default. It is loaded by name, on first need,
# because the command line is the only layer that knows how its commands are spelled.
_TERMINAL = "ratiobook.cli.remedies"
_voice: ContextVar[Voice | None] = ContextVar("voice", default=None)


class Remedy(Struct, frozen=True, array_like=True, tag=True):
    """Something that the reader can do. Its words depend on who is reading: see `speaking`."""

    code: str
    data: "tuple[tuple[str, str | int | float | Remark | Remedy], ...]" = ()

    def __str__(self) -> str:
        wording = (_voice.get() or {}).get(self.code) or import_module(_TERMINAL).VOICE[self.code]
        return wording.format_map(dict(self.data))


class Remark(Struct, frozen=True, array_like=True, tag=True, cache_hash=True):
    """One thing said about a figure. By convention the figure is the datum `subject`, and its period is `period`."""

    code: str  # public and stable, whereas the wording may improve
    wording: str
    data: "tuple[tuple[str, str | int | float | Remark | Remedy], ...]" = ()

    def __str__(self) -> str:
        return self.wording.format_map(dict(self.data))

    def is_a(self, *kinds: "Wording") -> bool:
        return any(self.code == kind.code for kind in kinds)

    def get(self, name: str) -> Any:
        """The datum of this name, or None."""
        return dict(self.data).get(name)

    def changed(self, **data: object) -> "Remark":
        return Remark(self.code, self.wording, as_data(dict(self.data) | data))

    def about(self, subject: str, period: str) -> "Remark":
        """Completes a remark such as "is derived" to "revenue for FY2023 is derived"."""
        return Remark(self.code, "{subject} for {period} " + self.wording, self.data).changed(
            subject=subject, period=period
        )

    @property
    def remedies(self) -> list[Remedy]:
        return [remedy for _, datum in self.data for remedy in remedies_in(datum)]


class Wording(Enum):
    """Kinds of remark, each with its sentence. A member's name, in lower case, is its code."""

    @property
    def code(self) -> str:
        return self.name.lower()

    def __call__(self, **data: object) -> Remark:
        return Remark(self.code, self.value, as_data(data))


# Words that may hold a remedy, and so cannot become plain text until the reader is known.
Said: TypeAlias = str | Remark | Remedy


def phrase(wording: str, **data: object) -> Remark:
    """Part of a sentence, which needs no code of its own. Text from users goes in `data`, never in `wording`."""
    return Remark("", wording, as_data(data))


def joined(parts: Iterable[Said], separator: str = "; ") -> Remark:
    """Like `str.join`, but the parts stay typed."""
    data = {f"part{number}": part for number, part in enumerate(parts)}
    return phrase(separator.join(f"{{{name}}}" for name in data), **data)


def sentences(remarks: Iterable[Said]) -> list[str]:
    """The text of each, with no repeats."""
    return list(dict.fromkeys(map(str, remarks)))


def remedies_in(said: object) -> list[Remedy]:
    if isinstance(said, Remedy):
        return [said]
    return said.remedies if isinstance(said, Remark) else []


def as_data(data: Mapping[str, object]) -> Data:
    return tuple((name, _as_datum(datum)) for name, datum in data.items())


def _as_datum(datum: object) -> Datum:
    return datum if type(datum) in (str, int, float, Remark, Remedy) else str(datum)  # pyright: ignore[reportReturnType]


@contextmanager
def speaking(voice: Voice) -> Iterator[None]:
    """Remedies worded inside this block use the voice. Those that it lacks keep the terminal's words."""
    token = _voice.set(voice)
    try:
        yield
    finally:
        _voice.reset(token)
