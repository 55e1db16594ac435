"""A figure by business segment, region or product, reconciled to the consolidated total."""

import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from functools import partial
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from ....engine.core.remarks import Remark
from ....engine.text.words import words
from ..filing import XbrlFiling
from ..items import FoundItem, Item, member_labels, not_found
from ..names import local_name, readable, squashed
from ..remarks import InFiling, span
from .partition import MemberAmount, total_of
from .views import By, SegmentView, member_on, views

_RECONCILING = re.compile(
    r"^Corporate(?!.*Bank)(?:Member|Segment|Non|.*Other|.*Unallocated)|Eliminat|Reconcil|Unallocated"
)
_FAIRLY_COMPLETE = Decimal("0.75")  # the share of the total that members must cover, if they do not add up to it

_Entry = tuple[By, Item]


class Breakdown(Struct, frozen=True):
    """`parts`, `adjustments` and `remainder` add up to `total`, and count nothing twice."""

    parts: tuple[Item, ...] = ()
    adjustments: tuple[Item, ...] = ()  # Corporate items and eliminations.
    remainder: Decimal | None = None
    total: Item | None = None
    overlapping: tuple[Item, ...] = ()  # Subtotals, nested members and second tables: never add them to the parts.
    reason: Remark | None = None

    @property
    def members(self) -> tuple[Item, ...]:
        return (*self.parts, *self.adjustments, *self.overlapping)


def breakdown(filing: XbrlFiling, by: By, concepts: Sequence[str], start: date | None, end: date) -> Breakdown:
    """Of the concepts, the first with a fairly complete table is used, so put the best one first."""
    candidates = [
        ((not _is_complete(view), rank, not view.partition.reconciles), view)
        for rank, concept in enumerate(concepts)
        for view in views(filing, by, concept, concepts, start, end)
    ]
    if not candidates:
        return Breakdown(reason=_not_tagged(by, start, end))
    (_, best_rank, _), best = min(candidates, key=lambda candidate: candidate[0])
    table = _described(filing, by, best)
    # Members that only the concept's other tables have can still be asked for by name.
    named, extra = {amount.member for amount in best.members}, []
    for view in (view for (_, rank, _), view in candidates if rank == best_rank):
        extra += _items(filing, view, [amount for amount in view.members if amount.member not in named])
        named.update(amount.member for amount in view.members)
    return replace(table, overlapping=(*table.overlapping, *extra))


def member(
    filing: XbrlFiling, name: str, concepts: Sequence[str], start: date | None, end: date, by: By | None = None
) -> FoundItem:
    """One segment, region or product by name. Subtotals and nested members can be named too."""
    kinds: tuple[By, ...] = (by,) if by else get_args(By)
    entries: list[_Entry] = [
        (kind, item) for kind in kinds for item in breakdown(filing, kind, concepts, start, end).members
    ]
    if not entries:
        return not_found(_not_tagged(by, start, end))
    for fits in (_is_labelled, _is_named, _is_abridged):
        matches = [entry for entry in entries if words(name) and fits(name, *entry)]
        # One business is often both a segment and a product line, with one value.
        if len({item.value for _, item in matches}) == 1:
            return FoundItem(matches[0][1])
        if matches:
            return not_found(InFiling.MEMBER_AMBIGUOUS(name=name), _told_apart(matches), ambiguous=True)
    labels = sorted((item.label for _, item in entries), key=lambda label: not set(_key(name)) & set(_key(label)))
    return not_found(InFiling.MEMBER_NOT_FOUND(name=name), labels)


def _not_tagged(by: By | None, start: date | None, end: date) -> Remark:
    kind = f"{by} breakdown" if by else "breakdown"
    return InFiling.BREAKDOWN_NOT_TAGGED(breakdown=kind, figure="this figure", when=span(start, end))


def _is_complete(view: SegmentView) -> bool:
    parts, _, reconciles = view.partition
    if reconciles or view.total is None:
        return reconciles
    return len(parts) > 1 and abs(total_of(parts)) >= abs(view.total.value) * _FAIRLY_COMPLETE


def _described(filing: XbrlFiling, by: By, view: SegmentView) -> Breakdown:
    items = partial(_items, filing, view)
    chosen, bridge, reconciles = view.partition
    total = view.total and Item(filing.label(view.total.facts[0].concept), view.total.value, view.total.facts)
    remainder = view.total and view.total.value - total_of([*chosen, *bridge])
    # Segments exceed the total by sales to each other and by corporate costs. Regions and products seldom do, except
    # by overlapping.
    if by != "business" and not reconciles and remainder and remainder < 0 and len(chosen) > 1:
        return Breakdown(total=total, overlapping=items(view.members), reason=InFiling.MEMBERS_EXCEED_TOTAL())
    corporate = [amount for amount in chosen if _RECONCILING.search(local_name(amount.member))]
    return Breakdown(
        parts=items([amount for amount in chosen if amount not in corporate]),
        adjustments=items([*corporate, *bridge]),
        remainder=remainder,
        total=total,
        overlapping=items([amount for amount in view.members if amount not in chosen]),
    )


def _items(filing: XbrlFiling, view: SegmentView, amounts: Sequence[MemberAmount]) -> tuple[Item, ...]:
    return tuple(Item(_label(filing, amount, view), amount.value, amount.facts) for amount in amounts)


def _label(filing: XbrlFiling, amount: MemberAmount, view: SegmentView) -> str:
    within = tuple(pair for pair in amount.facts[0].dimensions if pair[0] == view.within)
    return filing.label(amount.member) + (f" ({member_labels(filing, within)})" if within else "")


def _key(name: str) -> list[str]:
    return [word.removesuffix("s") or word for word in words(name) if word not in ("segment", "member", "the")]


def _told_apart(matches: list[_Entry]) -> list[str]:
    """Names that would each find one member: its label, or "product: Other", or else its concept."""
    for names in ([item.label for _, item in matches], [f"{kind}: {item.label}" for kind, item in matches]):
        if len({tuple(_key(name)) for name in names}) == len(names):
            return names
    return [member_on(kind, item.facts[0]) or item.label for kind, item in matches]


def _is_labelled(name: str, kind: By, item: Item) -> bool:
    return _key(name) in (_key(item.label), _key(f"{kind}: {item.label}"))


def _is_named(name: str, kind: By, item: Item) -> bool:
    concept = member_on(kind, item.facts[0]) or item.label
    return squashed(name) in map(squashed, (item.label, concept, local_name(concept), readable(concept)))


def _is_abridged(name: str, kind: By, item: Item) -> bool:
    """A label without its brackets, or the head of a list of products. "Europe" is not "Europe, Africa and Asia"."""
    return _key(name) == _key(re.split("[(,]" if kind == "product" else "[(]", item.label)[0])
