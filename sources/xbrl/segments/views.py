"""The tables into which a filing's facts for one concept can be arranged along one axis."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import Literal, NamedTuple

from ....engine.core.errors import LimitError
from ..filing import Dimensions, Fact, XbrlFiling
from ..names import local_name
from .partition import FactPeriod, MemberAmount, Partition, added, amount_of, partition, total_of

MAX_MEMBERS = 200

By = Literal["business", "geographic", "product"]

# By local name, because the same axes have moved from one taxonomy to another.
_AXES: dict[By, tuple[str, ...]] = {
    "business": ("StatementBusinessSegmentsAxis", "SegmentsAxis"),
    "geographic": ("StatementGeographicalAxis", "GeographicalAreasAxis"),
    "product": ("ProductOrServiceAxis", "ProductsAndServicesAxis"),
}
_CONSOLIDATION_AXES = ("ConsolidationItemsAxis", "SegmentConsolidationItemsAxis")
# These say that a figure comes from the segment note; they do not narrow it to a part of the company.
_SEGMENT_NOTE = ("OperatingSegmentsMember", "ReportableSegmentsMember", "ReportableGeographicalComponentsMember")
_SEGMENT_NOTE += ("OperatingSegmentsExcludingIntersegmentEliminationMember",)


class SegmentView(NamedTuple):
    members: list[MemberAmount]
    partition: Partition
    total: MemberAmount | None
    within: str | None = None  # A second axis, when each member covers only one member of that.


class _Cell(NamedTuple):
    amount: MemberAmount
    note: str | None  # The member of `_SEGMENT_NOTE` that it carries.
    crossed: Dimensions  # Its other dimensions.


def member_on(by: By, fact: Fact) -> str | None:
    return next((member for axis, member in fact.dimensions if local_name(axis) in _AXES[by]), None)


def views(
    filing: XbrlFiling, by: By, concept: str, totals: Sequence[str], start: date | None, end: date
) -> Iterator[SegmentView]:
    """Best first. The total is the concept's own, or else that of the first of `totals` to have one."""
    whole = filing.consolidated([concept, *totals], start, end)
    facts = filing.numbers(concept, start, end)
    if not facts:
        return
    unit = (whole or facts[0]).unit
    histories = _histories(filing, concept, unit)
    total = whole and amount_of("", whole, _histories(filing, whole.concept, unit)[()])
    cells = [_cell(by, fact, histories[fact.dimensions]) for fact in facts if fact.unit == unit]
    table = _Table(cells, total, _ancestors(filing, concept))
    yield from table.direct()
    if total:
        yield from table.crossed()
        yield from table.qualified()


class _Table:
    def __init__(self, cells: list[_Cell], total: MemberAmount | None, ancestors: dict[str, set[str]]) -> None:
        self._cells = [cell for cell in cells if cell.amount.member]
        self._total = total
        self._ancestors = ancestors
        # The totals of the table's columns: facts with no member on the axis asked for, by their other dimensions.
        self._margins = {cell.crossed: cell.amount for cell in cells if not cell.amount.member}
        self._adjustments = [
            amount._replace(member=crossed[0][1])
            for crossed, amount in self._margins.items()
            if len(crossed) == 1 and local_name(crossed[0][0]) in _CONSOLIDATION_AXES
        ]

    def direct(self) -> Iterator[SegmentView]:
        """The segment note's figures and the plain ones: one table where they agree, and two where they differ."""
        tables: dict[str | None, list[MemberAmount]] = defaultdict(list)
        for cell in sorted(self._cells, key=lambda cell: cell.note is None):
            if not cell.crossed:
                tables[cell.note].append(cell.amount)
        amounts = [amount for table in tables.values() for amount in table]
        merged = {amount.member: amount for amount in reversed(amounts)}
        if len(tables) > 1 and all(merged[amount.member].value == amount.value for amount in amounts):
            tables = {None: [merged[name] for name in dict.fromkeys(amount.member for amount in amounts)]}
        for members in tables.values():
            yield SegmentView(members, self._partition(members, self._total, self._adjustments), self._total)

    def crossed(self) -> Iterator[SegmentView]:
        """Members given only within those of a second axis, such as each segment's products."""
        grids: dict[str, dict[Dimensions, dict[str, MemberAmount]]] = defaultdict(lambda: defaultdict(dict))
        for cell in self._cells:
            if len(cell.crossed) == 1 and local_name(cell.crossed[0][0]) not in _CONSOLIDATION_AXES:
                grids[cell.crossed[0][0]][cell.crossed].setdefault(cell.amount.member, cell.amount)
        for axis, grid in grids.items():
            columns = {
                key[0][1]: self._partition(list(column.values()), self._margins.get(key), [])
                for key, column in grid.items()
            }
            sums = [added(name, column.parts) for name, column in columns.items() if column.parts]
            across = self._partition(sums, self._total, self._adjustments)
            kept = [columns[column.member] for column in across.parts]
            cells = [part for column in kept for part in column.parts]
            if across.reconciles:
                names = dict.fromkeys(cell.member for cell in cells)
                members = [added(name, [cell for cell in cells if cell.member == name]) for name in names]
                yield SegmentView(members, across._replace(parts=members), self._total)
            elif self._is_sound_part(axis, kept, cells):
                yield SegmentView(cells, Partition(cells, [], False), self._total, within=axis)

    def qualified(self) -> Iterator[SegmentView]:
        """Members that each occur once, under groupings of the filer's own: believed only if they add up."""
        members = [cell.amount for cell in self._cells]
        if any(cell.crossed for cell in self._cells) and 1 < len({m.member for m in members}) == len(members):
            chosen = self._partition(members, self._total, self._adjustments)
            if chosen.reconciles and len(chosen.parts) == len(members):
                yield SegmentView(members, chosen, self._total)

    def _is_sound_part(self, axis: str, columns: list[Partition], cells: list[MemberAmount]) -> bool:
        """Whether the cells are those of one segment, region or product, or of several that each add up."""
        return (
            any(local_name(axis) in axes for axes in _AXES.values())
            and (len(columns) == 1 or all(column.reconciles for column in columns))
            and self._total is not None
            and 0 < total_of(cells) < self._total.value
        )

    def _partition(
        self, members: list[MemberAmount], total: MemberAmount | None, adjustments: list[MemberAmount]
    ) -> Partition:
        if len(members) > MAX_MEMBERS:
            raise LimitError(f"a breakdown may have {MAX_MEMBERS} members, and this one has {len(members):,}")
        return partition(members, total, adjustments, self._ancestors)


def _cell(by: By, fact: Fact, history: dict[FactPeriod, Decimal]) -> _Cell:
    note, crossed = None, []
    for axis, member in fact.dimensions:
        if local_name(axis) in _CONSOLIDATION_AXES and local_name(member) in _SEGMENT_NOTE:
            note = member
        elif local_name(axis) not in _AXES[by]:
            crossed.append((axis, member))
    return _Cell(amount_of(member_on(by, fact) or "", fact, history), note, tuple(crossed))


def _histories(filing: XbrlFiling, concept: str, unit: str | None) -> dict[Dimensions, dict[FactPeriod, Decimal]]:
    histories: dict[Dimensions, dict[FactPeriod, Decimal]] = defaultdict(dict)
    for fact in filing.facts[concept]:
        if fact.value is not None and fact.unit == unit:
            histories[fact.dimensions][fact.start, fact.end] = fact.value
    return histories


def _ancestors(filing: XbrlFiling, concept: str) -> dict[str, set[str]]:
    """The members above each member, in the sections that print this concept."""
    ancestors: dict[str, set[str]] = defaultdict(set)
    for section in filing.sections:
        if section.lines and all(line.concept != concept for line in section.lines):
            continue
        for parents in section.members.values():
            for member in parents:
                above, parent = {member}, parents[member]
                while parent in parents and parent not in above:
                    above.add(parent)
                    parent = parents[parent]
                ancestors[member] |= above - {member}
    return ancestors
