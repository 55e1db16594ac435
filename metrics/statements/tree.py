"""One type for every printed statement, whether it comes from a filing, the SEC's data sets or a spreadsheet."""

import re
from functools import cached_property
from typing import Literal, TypeAlias

from msgspec import Struct

from ...engine.core.units import Unit

StatementKind: TypeAlias = Literal["income", "balance", "cashflow"]
Members: TypeAlias = tuple[tuple[str, str], ...]  # (axis, member) pairs; empty for the company as a whole
Amounts: TypeAlias = tuple[int | float | None, ...]  # one for each column; None where the cell is blank

ROUNDED_DAYS = 16  # the SEC's data sets round every date to the nearest month's end

STATEMENT_NAMES: dict[StatementKind, str] = {
    "income": "income statement",
    "balance": "balance sheet",
    "cashflow": "cash flow statement",
}


def is_column(filled: int, most_filled: int) -> bool:
    """Whether a period with so many amounts is printed. A few lines recur for other dates, in notes and elsewhere."""
    return filled > 0.6 * most_filled


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


class Line(Struct, array_like=True, gc=False):
    """A source fills in what is printed. `sums.add_up` then fills in `parent`, `weight`, `total` and `gaps`."""

    label: str
    values: Amounts = ()  # with the sign that they are tagged with; a heading has none
    concept: str = ""
    members: Members = ()
    unit: Unit = Unit.MONEY
    negated: bool = False  # printed with the opposite sign
    memo: bool = False  # takes no part in any sum, like the opening balance on a cash flow statement
    optional: bool = False  # may be a line of its own or a detail of its neighbour, which only the sums can tell
    member_label: str = ""  # names the members, where the label does not
    parent: int | None = None  # the position of the total that it is part of
    weight: int = 1  # 1 if it is added to its parent, and -1 if it is subtracted
    total: str = ""  # which of the statement's main totals it is, such as "current_assets"
    gaps: Amounts = ()  # the total less its lines, in the columns where that is more than rounding
    # These three serve only to show the line, and a source may not know them.
    depth: int = 0
    ruled: bool = False  # printed as a total
    measure: str = ""  # the unit as it is tagged, such as "USD" or "stores"

    @property
    def is_summable(self) -> bool:
        return bool(self.values) and self.unit is Unit.MONEY and not self.memo

    @property
    def full_label(self) -> str:
        if not self.member_label or (not self.optional and _words(self.member_label) <= _words(self.label)):
            return self.label
        return f"{self.label}: {self.member_label}"

    @property
    def tags(self) -> tuple[str, ...]:
        """Its concept, and any members."""
        if not self.members:
            return (self.concept,) if self.concept else ()
        return tuple(filter(None, (self.concept, *(name for _, name in self.members))))

    def printed(self, column: int) -> int | float | None:
        value = self.values[column] if self.values else None
        return -value if value and self.negated else value


class Statement(Struct, dict=True):
    kind: StatementKind
    columns: list[tuple[int, int]]  # the first and last day of each, as ordinals; the first is 0 on a balance sheet
    lines: list[Line]  # in printed order
    title: str = ""
    # The sums that the filer declared: by a total's concept, the weight of each concept in it.
    links: dict[str, dict[str, int]] = {}
    guessed: bool = False  # its lines were picked by their order alone, so it is a statement only if it adds up
    # Lines that the source knows to be sums, by position, each with the main total that it is, or else nothing.
    known_totals: dict[int, str] = {}
    rounding: float = 0  # what the amounts are rounded to, where the source knows; round amounts may well be exact
    is_summed: bool = False  # `sums.add_up` has made it a tree

    @cached_property
    def children(self) -> dict[int, list[int]]:
        children: dict[int, list[int]] = {}
        for position, line in enumerate(self.lines):
            if line.parent is not None:
                children.setdefault(line.parent, []).append(position)
        return children

    @cached_property
    def totals(self) -> dict[str, int]:
        """The position of each main total."""
        return {line.total: position for position, line in enumerate(self.lines) if line.total}

    def column_near(self, start: int, end: int) -> int | None:
        """The column of this period. The SEC's data sets round every date to the nearest month's end."""
        distances = [max(abs(first - start), abs(last - end)) for first, last in self.columns]
        return distances.index(min(distances)) if min(distances, default=ROUNDED_DAYS + 1) <= ROUNDED_DAYS else None

    def below(self, position: int) -> list[int]:
        """This line, and every line that is summed into it."""
        found, children = [position], self.children
        for child in children.get(position, ()):
            found += self.below(child) if child in children else (child,)
        return found

    def gap_below(self, position: int, column: int) -> int | float:
        """The largest gap in this total and its subtotals. Other main totals answer for their own lines."""
        lines, gaps = self.lines, self.lines[position].gaps
        largest = (gaps[column] or 0) if gaps else 0
        for child in self.children.get(position, ()):
            if (lines[child].gaps or child in self.children) and not lines[child].total:
                largest = max(largest, self.gap_below(child, column), key=abs)
        return largest


class MemberBalance(Struct, frozen=True):
    """A balance in the notes that is tagged only with members."""

    concept: str
    label: str
    members: tuple[str, ...]
    end: int  # an ordinal
    value: int | float


class PrintedReport(Struct):
    """The statements of one report."""

    accession: str
    statements: list[Statement]
    # For an amount that is given only in the notes, the lines that hold it, by concept without its taxonomy.
    held_in: dict[str, tuple[str, ...]] = {}
    by_member: list[MemberBalance] = []  # only those whose members leave them the whole group's
