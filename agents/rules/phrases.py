"""A question as a row of parts, and the search for known phrases among tokens."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from .words import ROLES, Role, Token

LONGEST_PHRASE = 14  # tokens

Meaning = TypeVar("Meaning")


class PhrasePart(Struct, frozen=True):
    role: Role
    start: int
    end: int
    value: Any = None  # a `Measure`, a `Company` or a `Dates`, by role


def roles(parts: Sequence[PhrasePart]) -> str:
    return "".join(part.role for part in parts)


def words_of(tokens: Sequence[Token]) -> tuple[str, ...]:
    return tuple(word for token in tokens for word in token.words)


def phrases_at(tokens: Sequence[Token], at: int, known: Mapping[tuple[str, ...], Meaning]) -> list[tuple[int, Meaning]]:
    """Where each known phrase that starts at this token ends, and its meaning. The longest is first."""
    found, words = [], ()
    for end, token in enumerate(tokens[at : at + LONGEST_PHRASE], at + 1):
        words += token.words
        if words in known:
            found.append((end, known[words]))
    return found[::-1]


def with_other_words(tokens: Sequence[Token], found: Sequence[PhrasePart]) -> list[PhrasePart]:
    """`found`, and a part for each word that it leaves, in the order written."""
    left = [token for token in tokens if not any(part.start <= token.start < part.end for part in found)]
    parts, at = list(found), 0
    while at < len(left):
        start = left[at].start
        unbroken = (
            (end, role)
            for end, role in phrases_at(left, at, ROLES)
            if not any(start < part.start < left[end - 1].end for part in found)
        )
        end, role = next(unbroken, (at + 1, _role_of_unlisted(left[at].text)))
        if role is not Role.SILENT:
            parts.append(PhrasePart(role, start, left[end - 1].end))
        at = end
    return sorted(parts, key=lambda part: part.start)


def _role_of_unlisted(text: str) -> Role:
    if text.isascii() and text.replace(",", "").replace(".", "", 1).isdigit():
        return Role.NUMBER
    return Role.UNKNOWN if text[0].isalnum() or text in "<>=^" else Role.SILENT
