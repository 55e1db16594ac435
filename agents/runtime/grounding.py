"""The check that every number in a text comes from somewhere: a result, a citation or the question."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from decimal import Decimal

from ...engine.core.display import fixed
from ...engine.core.values import EXACT
from ...engine.text.amounts import SCALE_NAMES
from .answer import Answer
from .figures import Figure, has_value, number

# Digits that follow a letter are part of a name, as in FY2023, Q3 and CIK320193. In USD12 they are a number.
_NUMBER = re.compile(
    r"(?:(?<![^\W_])(?<![0-9][.,])|(?<=USD|EUR|GBP))"
    r"(?:(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?|(?<![0-9.])\.[0-9]+)"
)
_POWERS = {"%": -2, "points": -2} | SCALE_NAMES
_SCALE = re.compile(rf" ?({'|'.join(_POWERS)})")
_SPELLED = re.compile(
    r"\b(?:zero|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|"
    r"(?:twen|thir|for|fif|six|seven|eigh|nine)ty|(?:hundred|thousand|[mb]illion|trillion|dozen)s?|percent|per cent|"
    r"half|halved|twice|doubled?|tripled?|quadrupled?|\w+fold|(?:a|one)[ -](?:third|fifth|tenth))\b",
    re.IGNORECASE,
)
# The fields of a result, and of its inputs, whose numbers an answer may repeat.
_DESCRIPTIVE = ("title", "formula", "reason", "notes", "assumptions", "parameters", "company", "period", "as_of")
_OF_AN_INPUT = ("form", "filed", "accession", "location")
_MOST_PLACES = 40


def numbers_in(text: str) -> set[Decimal]:
    """Without their signs or scales."""
    return {_size(match[0]) for match in _NUMBER.finditer(text)}


def own_numbers(prose: str) -> list[str]:
    """Any digit, and any quantity in words. A model's prose must have none outside its references."""
    return [word for word in prose.split() if any(map(str.isnumeric, word))] + _SPELLED.findall(prose)


def unsupported_numbers(text: str, figures: Iterable[Figure] = (), sources: Iterable[str] = ()) -> list[str]:
    """The numbers in `text` that neither round from a figure's value, nor describe a figure, nor stand in a source."""
    figures = list(figures)
    described = (words for figure in figures for words in _descriptions(figure))
    known = numbers_in("\n".join({*sources, *described}))
    values = {number(figure).copy_abs() for figure in figures if has_value(figure)}
    found = (match for match in _NUMBER.finditer(text) if _size(match[0]) not in known)
    return [match[0] for match in found if not _rounds_from(match, values)]


def unsupported_in(answer: Answer) -> list[str]:
    cited = (f"{each.title}\n{each.page}\n{each.text}" for each in answer.citations)
    # The question is quoted as it was read, in which ¼ and ² have become digits.
    as_read = unicodedata.normalize("NFKC", answer.question)
    return unsupported_numbers(answer.text, answer.figures, (answer.question, as_read, *answer.problems, *cited))


def _size(written: str) -> Decimal:
    return Decimal(written.replace(",", ""))


def _rounds_from(match: re.Match[str], values: Iterable[Decimal]) -> bool:
    scale = _SCALE.match(match.string, match.end())
    power = _POWERS[scale[1]] if scale else 0
    places = min(len(match[0].partition(".")[2]), _MOST_PLACES)
    return any(_size(fixed(value.scaleb(-power, EXACT), places)) == _size(match[0]) for value in values)


def _descriptions(figure: Figure) -> Iterator[str]:
    pending = [figure.get(field) for field in _DESCRIPTIVE]
    for each in figure.get("inputs", ()):
        pending += (part.get(field) for part in (each, *each.get("parts", ())) for field in _OF_AN_INPUT)
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            yield item
        elif isinstance(item, dict | list):
            pending += item.values() if isinstance(item, dict) else item
