"""What to compute and look up for a question. Both planners give this, and neither ever gives a result."""

from enum import IntEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct


class Level(IntEnum):
    """How hard a question is, which sets how much a model may search and repair."""

    LOOK_UP = 1
    ONE_CALCULATION = 2
    SEVERAL_CALCULATIONS = 3
    SEVERAL_COMPANIES_OR_YEARS = 4
    COMPANY_BY_DESCRIPTION = 5

    @property
    def search_rounds(self) -> int:
        return (1, 1, 2, 2, 3)[self - 1]

    @property
    def repairs(self) -> int:
        return (1, 2, 2, 3, 3)[self - 1]


class Calculation(Struct, frozen=True, forbid_unknown_fields=True):
    formula: str  # a recipe, a metric, or a formula over them and over quotes
    company: str
    periods: Annotated[tuple[str, ...], Meta(max_length=40)] = ("latest",)  # oldest first
    title: str | None = None  # for a formula, which has no title of its own
    variant: str | None = None


class Search(Struct, frozen=True, forbid_unknown_fields=True):
    """A search of the imported documents."""

    query: str
    company: str | None = None
    year: int | None = None


class Quote(Struct, frozen=True, forbid_unknown_fields=True):
    """A number in a passage. Formulas may use its name once the program has found it there."""

    name: str
    passage: str
    written: str


class Lookup(Struct, frozen=True, forbid_unknown_fields=True):
    """A call to SQL or to another server's tool. What comes back is evidence, never a figure."""

    tool: str
    arguments: str  # a JSON object


class Style(Struct, frozen=True, forbid_unknown_fields=True):
    """How the question wants its numbers written. Values are never changed by it."""

    scale: Literal["thousands", "millions", "billions"] | None = None
    decimals: Annotated[int, Meta(ge=0, le=10)] | None = None
    percent: bool = False


class QuestionPlan(Struct, frozen=True, forbid_unknown_fields=True):
    level: Level = Level.LOOK_UP
    calculations: Annotated[tuple[Calculation, ...], Meta(max_length=40)] = ()
    headline: int | None = None  # the calculation whose last period answers the question, counted from zero
    searches: Annotated[tuple[Search, ...], Meta(max_length=5)] = ()
    lookups: Annotated[tuple[Lookup, ...], Meta(max_length=5)] = ()
    quotes: Annotated[tuple[Quote, ...], Meta(max_length=20)] = ()
    rank: Literal["highest", "lowest"] | None = None  # the headline is then the calculation that wins
    style: Style = Style()
    prose: str | None = None  # "{0}" stands for the result of the first calculation
    readings: tuple[str, ...] = ()  # what was assumed or left out in reading the question
    decline: str | None = None  # why no figure can answer it, or what the asker must add


# The longest that a model may make each field, so that a server which enforces the schema cuts off a runaway reply.
# These bounds are not in the types above, because the rule planner may exceed them.
MOST_ITEMS = {"calculations": 25, "periods": 25, "searches": 5, "lookups": 5, "quotes": 20, "readings": 4}
MOST_CHARACTERS = {
    "formula": 500,
    "company": 80,
    "periods": 24,
    "title": 80,
    "variant": 60,
    "query": 200,
    "name": 60,
    "written": 40,
    "arguments": 800,
    "prose": 400,
    "readings": 200,
    "decline": 300,
}
