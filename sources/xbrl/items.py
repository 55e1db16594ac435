"""A labelled figure from a filing, or the reason why there is none."""

from collections.abc import Iterable
from decimal import Decimal

from msgspec import Struct

from ...engine.core.remarks import Remark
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
    reason: Remark | None = None
    candidates: tuple[str, ...] = ()
    ambiguous: bool = False  # The name fits several figures.


def item_of(label: str, *facts: Fact) -> Item:
    return Item(label, sum((fact.value for fact in facts if fact.value), Decimal(0)), facts)


def not_found(cause: Remark, candidates: Iterable[str] = (), *, ambiguous: bool = False) -> FoundItem:
    names = tuple(dict.fromkeys(candidates))
    if names:
        listed = ", ".join(f'"{name}"' for name in names[:MAX_CANDIDATES]) + (", …" if names[MAX_CANDIDATES:] else "")
        cause = Remark(cause.code, cause.wording + "; choose from {choices}", cause.data).changed(choices=listed)
    return FoundItem(reason=cause, candidates=names, ambiguous=ambiguous)


def member_labels(filing: XbrlFiling, dimensions: Dimensions) -> str:
    return ", ".join(filing.label(member) if _is_name(member) else member for _, member in dimensions)


def qualified_item(filing: XbrlFiling, fact: Fact, label: str) -> Item:
    """A fact under a label, with its members in brackets."""
    members = f" ({member_labels(filing, fact.dimensions)})" if fact.dimensions else ""
    return item_of(label + members, fact)


def gaap(names: str, ifrs: str = "") -> tuple[str, ...]:
    """Concepts from their names, US GAAP's before IFRS's."""
    return (*(f"us-gaap:{name}" for name in names.split()), *(f"ifrs-full:{name}" for name in ifrs.split()))


def _is_name(member: str) -> bool:
    """Whether the member is a concept. That of a typed axis is free text."""
    return ":" in member and " " not in member
