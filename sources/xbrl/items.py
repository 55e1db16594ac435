"""The figures that queries return."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal

from msgspec import Struct

from .filing import Dimensions, Fact, XbrlFiling

MAX_CANDIDATES = 30


class Item(Struct, frozen=True):
    """A figure and the facts behind it: one, unless the figure had to be worked out from several."""

    label: str
    value: Decimal
    facts: tuple[Fact, ...]

    @property
    def unit(self) -> str | None:
        return self.facts[0].unit


class FoundItem(Struct, frozen=True):
    """One figure, or why there is none and what could be asked for instead."""

    item: Item | None = None
    reason: str | None = None
    candidates: tuple[str, ...] = ()
    ambiguous: bool = False  # The name fits several figures.


def item_of(label: str, *facts: Fact) -> Item:
    return Item(label, sum((fact.value for fact in facts if fact.value), Decimal(0)), facts)


def not_found(cause: str, candidates: Iterable[str] = (), *, ambiguous: bool = False) -> FoundItem:
    names = tuple(dict.fromkeys(candidates))
    listed = ", ".join(f'"{name}"' for name in names[:MAX_CANDIDATES]) + (", …" if names[MAX_CANDIDATES:] else "")
    return FoundItem(reason=f"{cause}; choose from {listed}" if names else cause, candidates=names, ambiguous=ambiguous)


def member_labels(filing: XbrlFiling, dimensions: Dimensions) -> str:
    return ", ".join(filing.label(member) if _is_name(member) else member for _, member in dimensions)


def qualified_item(filing: XbrlFiling, fact: Fact, label: str) -> Item:
    """A fact under a label, with its members in brackets."""
    members = f" ({member_labels(filing, fact.dimensions)})" if fact.dimensions else ""
    return item_of(label + members, fact)


def gaap(names: str, ifrs: str = "") -> tuple[str, ...]:
    """Concepts from their names, US GAAP's before IFRS's."""
    return (*(f"us-gaap:{name}" for name in names.split()), *(f"ifrs-full:{name}" for name in ifrs.split()))


def span(start: date | None, end: date) -> str:
    return f"for {start} to {end}" if start else f"at {end}"


def _is_name(member: str) -> bool:
    """A typed axis has free text for a member."""
    return ":" in member and " " not in member
