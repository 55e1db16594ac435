"""Documents and the passages that are cited from them."""

import datetime
from typing import Literal

from msgspec import Struct

from ...engine.core.company import Company

Kind = Literal["report", "transcript"]


class Cover(Struct, frozen=True):
    """What a document says about itself."""

    kind: Kind = "report"
    company: str | None = None
    guesses: tuple[str, ...] = ()  # from a title or a file name: believed only if a known company matches
    year: int | None = None
    quarter: int | None = None
    date: datetime.date | None = None


class Content(Struct, frozen=True):
    """One document as read from a file."""

    title: str
    cover: Cover
    pages: dict[int, str]


class Document(Struct, frozen=True):
    id: str
    title: str
    kind: Kind
    company: Company | None
    year: int | None  # fiscal
    quarter: int | None
    date: datetime.date | None  # of the call, or of the end of the period reported
    pages: tuple[int, ...]


class Passage(Struct, frozen=True):
    id: str
    document: str
    title: str
    page: int
    text: str
    company: Company | None
    year: int | None
    lacks: tuple[str, ...] = ()  # words of the query's subject that it does not have
    weak: bool = False  # it has no more than half of them
