"""Everything that Ratiobook raises. A figure that a company did not report is a status, never an error."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Any

from msgspec import Struct


class RatiobookError(Exception):
    """The message is for the user: it names the cause and, where there is one, the remedy."""

    exit_code = 2


class RequestError(RatiobookError):
    """The request is wrong, and would be wrong on any data."""


class UnknownNameError(RequestError):
    """No recipe, metric, variant or parameter has this name."""


class PeriodError(RequestError):
    """A period or date cannot be understood."""


class UnknownCompanyError(RequestError):
    """No company matches."""


class AmbiguousCompanyError(RequestError):
    """Several companies match, and choosing one would be a guess."""

    def __init__(self, message: str, candidates: Sequence[object] = ()) -> None:
        super().__init__(message)
        self.candidates = tuple(candidates)


class LimitError(RequestError):
    """The request or file is past a documented limit."""


class SourceError(RatiobookError):
    """A service failed, or a file could not be read."""

    exit_code = 3


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """'did you mean "inventory"?', or nothing when no known word is close."""
    spellings = {name.casefold(): name for name in known}
    close = get_close_matches(word[:100].casefold(), spellings, n=1, cutoff=0.7)
    return f'did you mean "{spellings[close[0]]}"?' if close else ""


# MERGED Faults in recipes and formulas, each with its place and a remedy.


class Place(Struct, frozen=True, order=True, array_like=True):
    file: str = ""
    line: int = 1
    column: int = 1

    def after(self, characters: int) -> "Place":
        return Place(self.file, self.line, self.column + characters)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}" if self.file else f"column {self.column}"


class Problem(Struct, frozen=True, order=True):
    place: Place
    code: str
    message: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.place}: error {self.code}: {self.message}; {self.remedy}"

    def to_dict(self) -> dict[str, Any]:
        where = {"file": self.place.file, "line": self.place.line, "column": self.place.column}
        return where | {"code": self.code, "message": self.message, "remedy": self.remedy}


class FormulaError(RequestError):
    """A formula cannot be computed as it is written."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(f"{problem.message} ({problem.place}); {problem.remedy}" for problem in self.problems)


class InvalidRecipesError(RatiobookError):
    """Recipe or metric files failed validation, so none of them is used."""

    exit_code = 1

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Misuse(Exception):
    """A tool was used wrongly. The compiler adds the place and makes it a `Problem`."""

    def __init__(self, code: str, message: str, remedy: str) -> None:
        self.code, self.message, self.remedy = code, message, remedy

    def at(self, place: Place) -> Problem:
        return Problem(place, self.code, self.message, self.remedy)
