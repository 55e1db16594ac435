"""Reads any printed line, so that it has the same versions, vantage and derived quarters as a metric."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from ....engine.core.actions import Action
from ....engine.core.ledger import Leaf
from ....engine.core.periods import Period
from ....engine.core.remarks import Wording
from ....engine.core.units import Unit
from ....engine.core.values import Value, missing
from ....engine.language.definitions import Kind, Metric
from ...facts.record import Grade
from ...facts.table import Dates, Layer, Origin
from ...rules.rulebook import Rule
from ...statements.classify import Classified
from ...statements.tree import ROUNDED_DAYS, STATEMENT_NAMES, Statement
from ..figures import Figures
from ..quarters import tilings
from ..versions import LineSource, Version
from .line_names import NamedLine, PrintedCell, called, name_of, named_lines, resembles

_LOOK_BACK = 740  # days before a period: one year for the spans that it is derived from, and one for their recasts
_LINES_OFFERED = 8
_ANY_VERSION = Version(0, Grade.WHOLE, 0, 0, Layer(Origin(), {}))


class LineAbsence(Wording):
    """Why a printed line gives no figure. `lines` are names in quotes."""

    STATEMENTS_NOT_AT_HAND = "{subject} for {period} needs the printed statements, and the source {source} lacks them"
    NO_SUCH_LINE = "{subject} for {period}: the statements have no such line; {remedy}"
    NO_SUCH_LINE_BUT_LIKE = "{subject} for {period}: the statements have no such line; choose from {lines}"
    LINE_HAS_NO_AMOUNT = "{subject} has no amount for {period}"
    SEVERAL_SUCH_LINES = "{subject} for {period}: {count} lines have this label; choose from {lines}"
    PRINTED_IN_OTHER_UNIT = "{subject} for {period}: it is in {unit}, not {asked}; write {formula}"
    ONLY_FLOWS_ARE_DERIVED = "{subject} is not printed for {period}, and only flows of money are derived"


class FiledStatement(NamedTuple):
    """One statement of one filing."""

    filing: int
    statement: Statement
    lines: list[NamedLine]
    columns: dict[Dates, int]  # by their dates in the company's calendar

    def column_for(self, wanted: Dates) -> Dates | None:
        """The wanted dates or, failing that, the balance or the longest span that ends with them."""
        ending = [dates for dates in self.columns if dates[1] == wanted[1] and (wanted[0] or not dates[0])]
        return wanted if wanted in ending else min(ending, default=None)

    def cells(self, dates: Dates) -> Iterator[PrintedCell]:
        column = self.columns[dates]
        amounts = ((named, named.line.printed(column)) for named in self.lines)
        return (PrintedCell(named, column, dates, amount) for named, amount in amounts if amount is not None)


class PrintedLines:
    """The lines of the statements in force at a vantage date. `trees` gives the statements of a filing."""

    def __init__(self, figures: Figures, trees: Callable[[int], Sequence[Classified]]) -> None:
        self._figures, self._history, self._trees = figures, figures.history, trees
        self._known = figures.vantage.known
        self._opened: dict[int, list[FiledStatement]] = {}

    def read(self, leaf: Leaf, period: Period) -> Value:
        about = {"subject": leaf, "period": period.label}
        for cells in self._cells_by_filing(period):
            found = called(cells, leaf.name, leaf.unit)
            if len(found) > 1:
                return missing(LineAbsence.SEVERAL_SUCH_LINES(**about, count=len(found), lines=_offered(found, cells)))
            if found and (unit := found[0].named.line.unit).dimension != leaf.unit.dimension:
                formula = replace(leaf, unit=unit).with_unit
                return missing(LineAbsence.PRINTED_IN_OTHER_UNIT(**about, unit=unit, asked=leaf.unit, formula=formula))
            if found:
                return self._value(leaf, found[0], period)
        return self._absent(leaf, period)

    def cells(self, period: Period) -> list[PrintedCell]:
        """What is printed for the period or, failing that, up to its end. Each statement is the newest at hand."""
        found: list[PrintedCell] = []
        for cells in self._cells_by_filing(period):
            kinds = {cell.named.statement.kind for cell in found}
            found += (cell for cell in cells if cell.named.statement.kind not in kinds)
        return found

    def statements(self, kind: str, periods: Sequence[Period]) -> list[FiledStatement]:
        """Those that print the periods, the spans that they are derived from, or recasts of these. Oldest first."""
        spans = (_dates_of(period) for period in periods)
        filings = {n for start, end in spans for n in self._filings((start or end) - _LOOK_BACK, end, self._known)}
        return [sheet for filing in sorted(filings) for sheet in self._sheets(filing) if sheet.statement.kind == kind]

    def _cells_by_filing(self, period: Period) -> Iterator[list[PrintedCell]]:
        """The newest filing first."""
        wanted = _dates_of(period)
        for filing in reversed(self._filings(wanted[1], wanted[1], self._known)):
            choices = [(dates, sheet) for sheet in self._sheets(filing) if (dates := sheet.column_for(wanted))]
            # A workbook may have a sheet of years and one of quarters. Their lines are the same, not rivals.
            best: dict[tuple[str, str], Dates] = {}
            cells: list[PrintedCell] = []
            for dates, sheet in sorted(choices, key=lambda choice: (choice[0] != wanted, choice[0])):
                for cell in sheet.cells(dates):
                    is_best = best.setdefault((sheet.statement.kind, cell.named.line.label), dates) == dates
                    if is_best and (dates == wanted or not cell.named.is_opening):
                        cells.append(cell)
            yield sorted(cells, key=lambda cell: list(STATEMENT_NAMES).index(cell.named.statement.kind))

    def _value(self, leaf: Leaf, cell: PrintedCell, period: Period) -> Value:
        named, wanted = cell.named, _dates_of(period)
        if named.is_cash_balance:
            versions = {(0, wanted[1]): [self._version(cell)]}
        elif named.is_balance or cell.dates == wanted:
            versions = self._versions(leaf, named, self._filings(wanted[1], wanted[1], self._figures.vantage.horizon))
        elif named.line.unit is Unit.MONEY and "average" not in f"{named.line.concept} {named.line.label}".lower():
            versions = self._versions(leaf, named, self._filings(wanted[0] - _LOOK_BACK, wanted[1], self._known))
        else:
            return missing(LineAbsence.ONLY_FLOWS_ARE_DERIVED(subject=leaf, period=period.label))
        flow = Kind.PER_SHARE if leaf.unit is Unit.MONEY_PER_SHARE else Kind.FLOW
        metric = Metric(
            name=str(leaf), title=leaf.name, kind=Kind.BALANCE if named.is_balance else flow, unit=leaf.unit
        )
        value = self._figures.value(Rule(metric), versions, period)
        if value.input and period.start and named.is_opening:
            return replace(value, input=replace(value.input, end=period.start - timedelta(1)))
        return replace(value, omitted=False)

    def _versions(self, leaf: Leaf, found: NamedLine, filings: Iterable[int]) -> dict[Dates, list[Version]]:
        """The line in each of these filings. Its label may change between them, and so may its printed sign."""
        versions: dict[Dates, list[Version]] = {}
        for sheet in (sheet for filing in filings for sheet in self._sheets(filing)):
            if sheet.statement.kind == found.statement.kind and (same := _counterpart(leaf, found, sheet)):
                line = same.line
                if line.concept == found.line.concept:
                    line = replace(line, negated=found.line.negated)
                for dates, column in sheet.columns.items():
                    if (amount := line.printed(column)) is not None:
                        versions.setdefault(dates, []).append(self._version(PrintedCell(same, column, dates, amount)))
        return versions

    def _version(self, cell: PrintedCell) -> Version:
        filing, statement, line = cell.named.filing, cell.named.statement, cell.named.line
        concepts = (line.concept, *(member for _, member in line.members)) if line.concept else ()
        source = LineSource(line.full_label, self._history.line_location(filing, statement, line, cell.column))
        layer = Layer(Origin.tagged(*concepts) if concepts else Origin(), {})
        return Version(filing, Grade.WHOLE, 0, cell.amount, layer, line=source)

    def _absent(self, leaf: Leaf, period: Period) -> Value:
        """The line counts as omitted only if all the period's statements are at hand and none has a line like it."""
        about, end = {"subject": leaf, "period": period.label}, period.end.toordinal()
        covering = {kind: self._covering(kind, period) for kind in STATEMENT_NAMES}
        cells = self.cells(period)
        if not cells:
            return missing(LineAbsence.STATEMENTS_NOT_AT_HAND(**about, source=self._history.source))
        # A filing leaves a cell blank for nothing, but a spreadsheet's may be unfilled or unreadable.
        sheets = (sheet for filing in self._filings(end, end, self._known) for sheet in self._sheets(filing))
        if any(not named.line.concept and named.is_called(leaf.name) for sheet in sheets for named in sheet.lines):
            return missing(LineAbsence.LINE_HAS_NO_AMOUNT(**about))
        if like := [cell for cell in cells if _may_mean(leaf.name, cell)]:
            return missing(LineAbsence.NO_SUCH_LINE_BUT_LIKE(**about, lines=_offered(like, cells)))
        # A statement that was pieced together from an instance alone has no printed labels to go by.
        complete = all(
            covering[kind] and not any(cell.named.statement.guessed for cell in covering[kind])
            for kind in STATEMENT_NAMES
            if any(dates[1] == end and first < self._known for dates, first in self._shown(kind))
        )
        elsewhere = any(_may_mean(leaf.name, cell) for found in covering.values() for cell in found)
        reason = LineAbsence.NO_SUCH_LINE(**about, remedy=Action.FIND_LINE())
        return missing(reason, omitted=complete and not elsewhere)

    def _shown(self, kind: str) -> Iterable[tuple[Dates, int]]:
        return self._history.statements.get(kind, {}).items()

    def _covering(self, kind: str, period: Period) -> list[PrintedCell]:
        """The cells of the columns that make up the period, if they are all at hand."""
        wanted = (0, period.end.toordinal()) if kind == "balance" else _dates_of(period)
        for first in (wanted[1], wanted[0] - _LOOK_BACK) if wanted[0] else (wanted[1],):
            sheets = (
                sheet for filing in self._filings(first, wanted[1], self._known) for sheet in self._sheets(filing)
            )
            newest = {dates: sheet for sheet in sheets if sheet.statement.kind == kind for dates in sheet.columns}
            if wanted in newest:
                return list(newest[wanted].cells(wanted))
            if path := next(tilings(dict.fromkeys(newest, _ANY_VERSION), wanted), None):
                return [cell for tile in path for cell in newest[tile.dates].cells(tile.dates)]
        return []

    def _filings(self, first: int, last: int, known: int) -> list[int]:
        """Those of the first `known` with a column that ends between these days, oldest first."""
        shown = self._dates_shown.items()
        return sorted(filing for filing, own in shown if filing < known and any(first <= end <= last for _, end in own))

    @cached_property
    def _dates_shown(self) -> dict[int, set[Dates]]:
        record, shown = self._history.record, dict[int, set[Dates]]()
        for number in {*record.core, *(number for grades in record.grades.values() for number in grades)}:
            if (column := record.columns[number]).filing >= 0:
                shown.setdefault(column.filing, set()).update([(column.start, column.end), (0, column.end)])
        return shown

    def _sheets(self, filing: int) -> list[FiledStatement]:
        if not self._opened.get(filing):
            statements, own = (tree.statement for tree in self._trees(filing)), self._dates_shown[filing]
            self._opened[filing] = [
                FiledStatement(filing, s, named_lines(filing, s), _in_calendar(s, own)) for s in statements
            ]
        return self._opened[filing]


def _dates_of(period: Period) -> Dates:
    return period.start.toordinal() if period.start else 0, period.end.toordinal()


def _in_calendar(statement: Statement, calendar: set[Dates]) -> dict[Dates, int]:
    """Each column under the nearest dates that the calendar has. Of two columns near the same, the nearer stays."""
    near = sorted(
        (abs(own[0] - dates[0]) + abs(own[1] - dates[1]), column, dates)
        for column, own in enumerate(statement.columns)
        for dates in calendar
        if max(abs(own[0] - dates[0]), abs(own[1] - dates[1])) <= ROUNDED_DAYS
    )
    columns: dict[Dates, int] = {}
    for _, column, dates in near:
        if column not in columns.values():
            columns.setdefault(dates, column)
    return columns


def _counterpart(leaf: Leaf, found: NamedLine, sheet: FiledStatement) -> NamedLine | None:
    """The line of this statement with the same concept and members or, failing that, the only one of that name."""
    if sheet.statement is found.statement:
        return found
    own = found.line
    lines = [named for named in sheet.lines if named.line.unit is own.unit and not named.is_cash_balance]
    tagged = (named for named in lines if (named.line.concept, named.line.members) == (own.concept, own.members))
    if own.concept and (same := next(tagged, None)):
        return same
    lines = [named for named in lines if named.is_called(leaf.name)]
    return lines[0] if len(lines) == 1 else None


def _may_mean(name: str, cell: PrintedCell) -> bool:
    """A name may start with a heading, so what follows its last colon counts too."""
    parts = {name, name.rpartition(": ")[2]}
    return cell.named.is_called(name) or any(resembles(part, cell.named.line) for part in parts)


def _offered(found: Sequence[PrintedCell], cells: Sequence[PrintedCell]) -> str:
    names = dict.fromkeys(name_of(cell, cells) for cell in found[:_LINES_OFFERED])
    return ", ".join(f'"{name}"' for name in names) + (", …" if found[_LINES_OFFERED:] else "")
