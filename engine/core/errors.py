"""Everything that Ratiobook raises. A figure that a company did not report is a status, never an error."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from .remarks import Remedy, Said, joined, remedies_in

_LEAST_LIKENESS = 0.7  # of a mistyped word to the one suggested, from 0 to 1


class RatiobookError(Exception):
    """The message is for the user: it names the cause and, where there is one, the remedy."""

    exit_code = 2
    code = "error"  # public and stable, like the code of a remark

    def __init__(self, cause: Said = "", remedy: Said | None = None) -> None:
        self.reword(cause, remedy)

    def reword(self, cause: Said, remedy: Said | None = None) -> None:
        self.cause, self.remedy = cause, remedy
        self.args = (RatiobookError.__str__(self),)

    def __str__(self) -> str:
        return f"{self.cause}; {self.remedy}" if self.remedy else str(self.cause)

    @property
    def remedies(self) -> list[Remedy]:
        return [*remedies_in(self.cause), *remedies_in(self.remedy)]


class RequestError(RatiobookError):
    """The request is wrong, and would be wrong on any data."""

    code = "wrong_request"


class UnknownNameError(RequestError):
    """No recipe, metric, variant or parameter has this name."""

    code = "unknown_name"


class PeriodError(RequestError):
    """A period or date cannot be understood."""

    code = "wrong_period"


class UnknownCompanyError(RequestError):
    """No company matches."""

    code = "unknown_company"


class AmbiguousCompanyError(RequestError):
    """Several companies match, and choosing one would be a guess."""

    code = "ambiguous_company"

    def __init__(self, message: Said, candidates: Sequence[object] = (), remedy: Said | None = None) -> None:
        super().__init__(message, remedy)
        self.candidates = tuple(candidates)


class LimitError(RequestError):
    """The request or file is past a documented limit."""

    code = "limit"


class NoValueError(RatiobookError, ValueError):
    """A result without a value was used as a number."""

    exit_code = 1
    code = "no_value"


class SourceError(RatiobookError):
    """A service failed, or a file could not be read."""

    code = "source_failed"
    exit_code = 3


class Place(Struct, frozen=True, order=True, array_like=True):
    """A position in a file or, with no file, in a formula."""

    file: str = ""
    line: int = 1
    column: int = 1

    def after(self, characters: int) -> "Place":
        return Place(self.file, self.line, self.column + characters)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}" if self.file else f"column {self.column}"


class Problem(Struct, frozen=True):
    """A fault in a recipe or formula, with its place and what to do about it."""

    place: Place
    code: str
    message: str
    advice: Said  # may be an action, which `remedy` words for the reader

    @property
    def remedy(self) -> str:
        return str(self.advice)

    def __lt__(self, other: "Problem") -> bool:
        mine, theirs = ((each.place, each.code, each.message, each.remedy) for each in (self, other))
        return mine < theirs

    def __str__(self) -> str:
        return f"{self.place}: error {self.code}: {self.message}; {self.remedy}"

    def to_dict(self) -> dict[str, Any]:
        return asdict(self.place) | {"code": self.code, "message": self.message, "remedy": self.remedy}


class FormulaError(RequestError):
    """A formula cannot be computed as it is written. The message has a line for each problem."""

    code = "wrong_formula"

    def __init__(self, *problems: Problem) -> None:
        super().__init__()
        if problems:
            first, *others = problems
            further_lines = (joined([f"{other.message} ({other.place})", other.advice]) for other in others)
            self.reword(f"{first.message} ({first.place})", joined([first.advice, *further_lines], "\n"))
        self.args = self.problems = problems


class InvalidRecipesError(RatiobookError):
    """Recipe or metric files failed validation, so none of them is used."""

    code = "invalid_recipes"
    exit_code = 1

    def __init__(self, problems: Iterable[Problem]) -> None:
        super().__init__()
        self.problems = tuple(problems)
        self.args = (self.problems,)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Misuse(Exception):
    """A tool was used wrongly. The compiler adds the place and makes it a `Problem`."""

    def __init__(self, code: str, message: str, remedy: Said) -> None:
        self.code, self.message, self.remedy = code, message, remedy

    def at(self, place: Place) -> Problem:
        return Problem(place, self.code, self.message, self.remedy)


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that was most likely meant, if any is close. Case does not count."""
    from difflib import get_close_matches

    spellings = {name.casefold(): name for name in known}
    close = get_close_matches(word[:100].casefold(), spellings, n=1, cutoff=_LEAST_LIKENESS)
    return spellings[close[0]] if close else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """'did you mean "inventory"?', or nothing when no known word is close."""
    meant = closest(word, known)
    return "" if meant is None else f'did you mean "{meant}"?'
