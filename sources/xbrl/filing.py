"""What is kept of a filing. Plain records, so that a cached filing loads without an XML parser."""

from collections.abc import Container, Iterable, Iterator
from datetime import date
from decimal import Decimal

from msgspec import Struct

from .names import is_extension, local_name, readable

# (axis, member) pairs in the order of their axes; a typed axis has its text for a member. Empty means consolidated.
Dimensions = tuple[tuple[str, str], ...]


class Fact(Struct, frozen=True, omit_defaults=True):
    """A number has `unit` and `value`, a short text has `text`, and a nil fact has neither value nor text."""

    concept: str
    start: date | None
    end: date
    dimensions: Dimensions = ()
    unit: str | None = None
    value: Decimal | None = None
    decimals: int | None = None  # The places to which it was rounded: -6 for millions, and None if it is exact.
    text: str | None = None

    @property
    def currency(self) -> str:
        """The unit's numerator, which is the currency if this is money or money per share."""
        return (self.unit or "").partition("/")[0]

    def covers(self, start: date | None, end: date) -> bool:
        """Whether this is the flow of exactly that period, or a balance at its end."""
        return self.end == end and self.start in (None, start)


class PresentedLine(Struct, frozen=True, omit_defaults=True):
    concept: str  # Empty for a heading read from a printed table.
    label: str
    depth: int = 0
    heading: bool = False
    total: bool = False
    negated: bool = False  # Printed with the opposite of its tagged sign.
    opening: bool = False  # The balance on the day before the period starts.
    dimensions: Dimensions = ()


class FilingSection(Struct, frozen=True, omit_defaults=True):
    """A statement or the details of a note. One read from a printed table has no title and no members."""

    title: str
    lines: tuple[PresentedLine, ...]
    members: dict[str, dict[str, str]] = {}  # Axis, then member, then the member's parent.
    sums: dict[str, dict[str, int]] = {}  # From the calculation links: a total's concept, then its parts' weights.


class XbrlFiling(Struct, frozen=True, kw_only=True):
    cik: int | None
    name: str | None
    ticker: str | None
    form: str | None
    period_end: date | None
    fiscal_year: int | None
    fiscal_period: str | None
    names_years_by_start: bool | None = None  # Whether its text calls the year to January 2024 "fiscal 2023".
    accession: str | None
    filed: date | None
    currencies: tuple[str, ...]  # The most used comes first.
    facts: dict[str, tuple[Fact, ...]]  # By concept, in the document's order.
    labels: dict[str, str]
    sections: tuple[FilingSection, ...]
    problems: tuple[str, ...]  # Facts that were left out, and why.
    guessed_sections: tuple[FilingSection, ...] = ()  # Where there are no others: see `sections_by_order`.

    def label(self, concept: str) -> str:
        return self.labels.get(concept) or readable(concept)

    def all_facts(self) -> Iterator[Fact]:
        for facts in self.facts.values():
            yield from facts

    def numbers(self, concept: str, start: date | None, end: date) -> list[Fact]:
        """A concept's numbers for a period, whole and by member, without their translations into other currencies."""
        found = [fact for fact in self.facts.get(concept, ()) if fact.value is not None and fact.covers(start, end)]
        foreign = self.currencies[1:]
        # An amount in a second currency counts only for a member that has none in the main currency. One with no
        # dimensions is a translation or a detail of some note, never the company's total.
        at_home = {(), *(fact.dimensions for fact in found if fact.currency not in foreign)}
        return [fact for fact in found if fact.currency not in foreign or fact.dimensions not in at_home]

    def along(self, axes: Container[str], concepts: Iterable[str], start: date | None, end: date) -> list[Fact]:
        """The concepts' numbers that have no axes but these, which are given by their local names."""
        facts = (fact for concept in concepts for fact in self.numbers(concept, start, end))
        return [fact for fact in facts if all(local_name(axis) in axes for axis, _ in fact.dimensions)]

    def consolidated(self, concepts: Iterable[str], start: date | None, end: date) -> Fact | None:
        """The number for the whole company under the first of these concepts that has one."""
        return next((f for concept in concepts for f in self.numbers(concept, start, end) if not f.dimensions), None)

    @property
    def extensions(self) -> list[str]:
        """The reported concepts that the company defined itself."""
        return [concept for concept in self.facts if is_extension(concept)]


def iso_date(text: str | None) -> date | None:
    """The date in a text fact, or None if it holds none."""
    try:
        return date.fromisoformat(text or "")
    except ValueError:
        return None
