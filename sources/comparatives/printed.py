"""A statement in its printed lines over many periods. A period that no report prints is derived line by line."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from ...engine.core.budget import check
from ...engine.core.periods import Period
from ...engine.core.remarks import Remark
from ...engine.core.units import Unit
from ...engine.core.values import OriginCode, Value
from ...engine.language.definitions import Kind, Metric
from ...metrics.facts.record import Grade
from ...metrics.facts.table import Amount, Dates, Layer, Origin, close
from ...metrics.history.printed.line_names import NamedLine
from ...metrics.history.printed.lines import FiledStatement
from ...metrics.history.quarters import Tile, tilings
from ...metrics.history.timeline import RECAST
from ...metrics.history.versions import LineSource, Version
from ...metrics.ledger import StatementLedger
from ...metrics.remarks import DerivationFault, FigureAbsence, FigureNote
from ...metrics.rules.rulebook import Rule
from ...metrics.standard_statements import PER_SHARE
from ...metrics.statements.standard import metrics_placed
from ...metrics.statements.tree import STATEMENT_NAMES, Line, Statement, StatementKind
from ..retrieval import Extract, ExtractRow
from ..statement_rows import GAP_LABEL, described, shown_lines
from .matching import LineTraits, line_up
from .table import ComparativeRemark, ComparedCell, ComparedRow, ComparedTable

ROUNDING_LABEL = "Rounding"
NOT_DERIVED_LABEL = "Lines that cannot be derived apart"

# If one of these was recast, so was its statement. Company facts has their versions even where a report is not at hand.
_WITNESSES = {
    "income": ("revenue", "operating_income", "net_income"),
    "balance": ("total_assets", "current_liabilities"),
    "cashflow": ("operating_cash_flow", "investing_cash_flow", "financing_cash_flow"),
}
_CATCH_ALL = re.compile(r"\b(other|miscellaneous|sundry)\b", re.IGNORECASE)
_ONE_ORIGIN = Layer(Origin(), {})  # matched lines are one line, whatever their tags


class _Place(NamedTuple):
    """A row's line in one report."""

    named: NamedLine
    position: int
    sign: int  # turns its tagged amounts into those that the row shows


class _Track(NamedTuple):
    """A row, and its line in each report that prints it, newest first."""

    row: ComparedRow
    places: dict[int, _Place]


class PrintedTable:
    """`columns` are blank extracts. A report is known by its place in `_reports`, newest first."""

    def __init__(self, ledger: StatementLedger, kind: StatementKind, columns: Sequence[Extract]) -> None:
        self._ledger, self._columns = ledger, list(columns)
        self._kind: StatementKind = kind
        self._periods = {n: each.period for n, each in enumerate(columns) if isinstance(each.period, Period)}
        self._reports = ledger.lines.statements(kind, list(self._periods.values()))[::-1]
        self._newest = {dates: n for n, report in reversed(list(enumerate(self._reports))) for dates in report.columns}
        self._sources = [self._source(report) for report in self._reports]
        self._tiles = {column: self._tiles_for(period) for column, period in self._periods.items()}
        self._used = {self._newest[tile.dates] for tiles in self._tiles.values() for tile in tiles}

    @cached_property
    def _tracks_at(self) -> dict[tuple[int, int | None], _Track]:
        """By report and position."""
        return {(report, place.position): track for track in self._tracks for report, place in track.places.items()}

    @property
    def at_hand(self) -> list[int]:
        """The columns that the reports at hand print, or add up to."""
        return [column for column, tiles in self._tiles.items() if tiles]

    def build(self) -> ComparedTable:
        for column in self.at_hand:
            self._fill(column, self._periods[column], self._tiles[column])
        rows = [track.row for track in self._tracks if any(track.row.cells) or self._is_newest_heading(track)]
        table = ComparedTable(self._columns, rows, (ComparativeRemark.LINES_MATCHED(),), printed=True)
        return replace(table, rows=_without_empty_headings(list(self._tied_up(table))))

    def _tiles_for(self, period: Period) -> list[Tile]:
        wanted = (
            0 if self._kind == "balance" or not period.start else period.start.toordinal(),
            period.end.toordinal(),
        )
        tiles = {dates: self._version(report, 0) for dates, report in self._newest.items()}
        if wanted in tiles:
            return [Tile(1, wanted, tiles[wanted])]
        return next(iter(tilings(tiles, wanted)), []) if wanted[0] else []

    def _version(self, report: int, amount: Amount) -> Version:
        return Version(self._reports[report].filing, Grade.WHOLE, 0, amount, _ONE_ORIGIN, line=self._sources[report])

    def _source(self, report: FiledStatement) -> LineSource:
        """Cells cite their report as a whole."""
        history, statement = self._ledger.history, report.statement
        return LineSource("", history.line_location(report.filing, statement, Line(""), 0))

    @cached_property
    def _tracks(self) -> list[_Track]:
        order = self._matching_order()
        shown = [list(_named_with_headings(self._reports[report])) for report in order]
        traits = [self._traits(self._reports[report], own) for report, own in zip(order, shown, strict=True)]
        tracks: list[_Track] = []
        for matched in line_up(traits):
            found = {order[number]: shown[number][index] for number, index in matched.positions.items()}
            places: dict[int, _Place] = {}
            for report in sorted(found, key=self._rank):
                position, named = found[report]
                places[report] = _Place(named, position, self._sign(report, named, position, places))
            first = next(iter(places.values()))
            line = described(first.named.statement, first.position)
            if tracks and line.role != "heading" and order[0] not in places:  # its own report may indent otherwise
                above = tracks[-1].row.line
                line = replace(line, depth=above.depth + (above.role == "heading"))
            tracks.append(_Track(ComparedRow(line, [None] * len(self._columns)), places))
        return tracks

    def _rank(self, report: int) -> tuple[bool, int]:
        """Labels and signs are those of the newest report that gives a column. The others only show what changed."""
        return report not in self._used, report

    def _matching_order(self) -> list[int]:
        """A report that repeats a period of those before it comes first, since it shows what was renamed."""
        left, order, seen = sorted(range(len(self._reports)), key=self._rank), list[int](), set[Dates]()
        while left:
            report = next((each for each in left if seen & self._reports[each].columns.keys()), left[0])
            left.remove(report)
            order.append(report)
            seen.update(self._reports[report].columns)
        return order

    def _traits(self, report: FiledStatement, lines: Sequence[tuple[int, NamedLine]]) -> list[LineTraits]:
        history, metrics = self._ledger.history, dict[tuple[str, ...], str]()
        for name in metrics_placed(self._kind):
            for version in (each for dates in report.columns for each in history.versions(name).get(dates, ())):
                if version.filing == report.filing and not version.layer.origin.derived:
                    metrics.setdefault(version.layer.origin.concepts, name)
        return [_line_traits(report, position, named, metrics.get((named.line.concept,))) for position, named in lines]

    def _sign(self, report: int, named: NamedLine, position: int, earlier: dict[int, _Place]) -> int:
        """A row keeps one sign, though a report may print "Interest expense" as a cost and the next as a negative."""
        if not earlier:
            return -1 if named.line.negated and not named.statement.guessed else 1
        own = _amounts(self._reports[report], named.line)
        for other, place in earlier.items():
            for dates, amount in _amounts(self._reports[other], place.named.line).items():
                if amount and abs(own.get(dates, 0)) == abs(amount):
                    return place.sign if own[dates] == amount else -place.sign
        first = next(iter(earlier.values()))
        ours, theirs = _effect(named.statement, position), _effect(first.named.statement, first.position)
        return first.sign * ours[1] * theirs[1] if ours[0] == theirs[0] else first.sign

    def _is_newest_heading(self, track: _Track) -> bool:
        return track.row.line.role == "heading" and min(self._used, default=None) in track.places

    def _fill(self, column: int, period: Period, tiles: list[Tile]) -> None:
        check()
        reports = [self._newest[tile.dates] for tile in tiles]
        if len(tiles) > 1 and (refusal := self._refusal(period)):
            self._columns[column] = self._columns[column].lacking(refusal)
            return
        values = self._derived(period, tiles) if len(tiles) > 1 else self._printed(period, tiles[0])
        notes: list[Remark | None] = [self._recast_since(period, reports[0])] if len(tiles) == 1 else []
        for track, value in values:
            figure, cell = value.input, ComparedCell(value.number, value.currency, reasons=value.reasons)
            if figure:
                cell.derivation = figure.derivation
                cell.from_periods = figure.origin_code is OriginCode.DERIVED_FROM_PERIODS
            cell.part_of, cell.weight = self._total_of(track, reports)
            track.row.cells[column] = cell
            notes += (note for note in value.notes if not note.is_a(FigureNote.DERIVED_FROM_PERIODS))
        newest = min(reports)
        about = replace(self._columns[column], currency=self._currency(newest), location=self._sources[newest].location)
        self._columns[column] = about.noting(*notes)

    def _total_of(self, track: _Track, reports: list[int]) -> tuple[ComparedRow | None, int]:
        """By the newest of these reports that prints the line."""
        report = min(report for report in reports if report in track.places)
        place = track.places[report]
        total = self._tracks_at.get((report, place.named.line.parent))
        return (total.row, place.named.line.weight * place.sign * total.places[report].sign) if total else (None, 1)

    def _amount(self, track: _Track, report: int, dates: Dates) -> Amount | None:
        if (place := track.places.get(report)) is None or not place.named.line.values:
            return None
        amount = place.named.line.values[self._reports[report].columns[dates]]
        return amount and place.sign * amount

    def _printed(self, period: Period, tile: Tile) -> Iterator[tuple[_Track, Value]]:
        report = self._newest[tile.dates]
        for track in self._tracks:
            if (amount := self._amount(track, report, tile.dates)) is not None:
                yield track, self._value(track, {tile.dates: [self._version(report, amount)]}, period)

    def _value(self, track: _Track, versions: dict[Dates, list[Version]], period: Period) -> Value:
        """By the rules for metrics, so that splits, recasts and derived quarters are treated alike."""
        line = track.row.line
        kind = Kind.BALANCE if self._kind == "balance" else Kind.FLOW
        metric = Metric(name=f'"{line.label}"', title=line.label, kind=kind, unit=line.unit or Unit.MONEY)
        return self._ledger.figures.value(Rule(replace(metric, statement="notes")), versions, period)

    def _derived(self, period: Period, tiles: list[Tile]) -> Iterator[tuple[_Track, Value]]:
        reports = [self._newest[tile.dates] for tile in tiles]
        present = [
            track
            for track in self._tracks
            if any(self._amount(track, self._newest[tile.dates], tile.dates) for tile in tiles)
        ]
        strays = [each for each in present if not set(reports) <= each.places.keys() and not self._is_total(each)]
        for track in present:
            named, line = next(iter(track.places.values())).named, track.row.line
            about = {"subject": f'"{line.label}"', "period": period.label}
            if named.is_cash_balance:
                yield track, self._cash_balance(track, period, about)
            elif line.unit is not Unit.MONEY or "average" in f"{line.concept} {line.label}".lower():
                yield track, self._by_metric(line, period) or _absent(ComparativeRemark.ONLY_MONEY_IS_DERIVED(**about))
            elif not set(reports) <= track.places.keys():
                yield track, _absent(ComparativeRemark.LINE_NOT_IN_EVERY_REPORT(**about))
            elif stray := next((each for each in strays if self._may_hold(track, each, reports)), None):
                yield track, _absent(ComparativeRemark.LINE_MAY_HOLD_ANOTHER(**about, other=stray.row.line.label))
            else:
                yield track, self._value(track, self._versions(track), period)

    def _may_hold(self, track: _Track, stray: _Track, reports: list[int]) -> bool:
        """Where one report prints a line apart and another does not, the other may have it in "Other" nearby."""
        if self._is_total(track) or not _CATCH_ALL.search(track.row.line.label):
            return False
        pairs = ((track.places[n].named, stray.places[n].named) for n in reports if n in stray.places)
        return any((one.line.parent, one.heading) == (other.line.parent, other.heading) for one, other in pairs)

    def _is_total(self, track: _Track) -> bool:
        return all(place.position in place.named.statement.children for place in track.places.values())

    def _versions(self, track: _Track) -> dict[Dates, list[Version]]:
        """A filing leaves a cell blank for nothing, but a spreadsheet's may be unfilled or unreadable."""
        versions: dict[Dates, list[Version]] = {}
        for report in sorted(track.places, reverse=True):
            for dates in self._reports[report].columns:
                amount = self._amount(track, report, dates)
                if amount is not None or track.row.line.concept:
                    versions.setdefault(dates, []).append(self._version(report, amount or 0))
        return versions

    def _cash_balance(self, track: _Track, period: Period, about: dict[str, str]) -> Value:
        """A quarter opens with the cash that the period before it closed with."""
        named = next(iter(track.places.values())).named
        day = period.start.toordinal() - 1 if named.is_opening and period.start else period.end.toordinal()
        for other in self._tracks:
            for report, place in other.places.items():
                if other is track or (named.line.concept and _tag(place.named.line) == _tag(named.line)):
                    for dates in self._reports[report].columns:
                        is_at_day = day == (dates[0] - 1 if place.named.is_opening else dates[1])
                        if is_at_day and (amount := self._amount(other, report, dates)) is not None:
                            return Value(Decimal(str(amount)), self._currency(report))
        return _absent(ComparativeRemark.ONLY_MONEY_IS_DERIVED(**about))

    def _currency(self, report: int) -> str | None:
        return self._ledger.history.filings[self._reports[report].filing].currency

    def _by_metric(self, line: ExtractRow, period: Period) -> Value | None:
        """Amounts per share and average share counts have rules of their own, which their metrics know."""
        values = (self._ledger.figures.metric(name, period) for name in PER_SHARE)
        return next((v for v in values if v.input and v.input.concepts == (line.concept,) and not line.members), None)

    def _refusal(self, period: Period) -> Remark | None:
        """No line is derived across a recast of the whole statement."""
        for name in _WITNESSES[self._kind]:
            for reason in self._ledger.figures.metric(name, period).reasons:
                cause = reason.get("cause") if reason.is_a(FigureAbsence.CANNOT_BE_DERIVED) else None
                if isinstance(cause, Remark) and cause.is_a(DerivationFault.RECAST_BETWEEN_PERIODS):
                    about = {"statement": STATEMENT_NAMES[self._kind], "period": period.label}
                    return ComparativeRemark.COLUMN_NOT_DERIVED(**about, cause=cause)
        return None

    def _recast_since(self, period: Period, report: int) -> Remark | None:
        ledger, filing = self._ledger, self._reports[report].filing
        then = ledger.back_to(filing + 1).figures
        for name in _WITNESSES[self._kind]:
            old, new = then.metric(name, period).number, ledger.figures.metric(name, period).number
            if old is not None and new is not None and not close(float(old), float(new), RECAST):
                about = {
                    "form": ledger.history.filings[filing].form,
                    "filed": ledger.history.when_filed(filing, "filed"),
                }
                return ComparativeRemark.COLUMN_RECAST_SINCE(**about, total=name, period=period.label)
        return None

    def _tied_up(self, table: ComparedTable) -> Iterator[ComparedRow]:
        """The rows and, above each total that its lines do not reach, one with the difference."""
        for row in table.rows:
            remainders: dict[str, ComparedRow] = {}
            for column in self.at_hand:
                if (left := self._left_over(table, row, column)) and (total := row.cells[column]):
                    label = self._remainder_label(table, row, column)
                    line = ExtractRow(label, None, Unit.MONEY, row.line.depth, "remainder")
                    remainder = remainders.setdefault(label, ComparedRow(line, [None] * len(table.columns)))
                    remainder.cells[column] = replace(total, value=left, part_of=row, weight=1)
            yield from (*remainders.values(), row)

    def _left_over(self, table: ComparedTable, total: ComparedRow, column: int) -> Decimal | None:
        """A subtotal that is not derived hands its lines on to the total above it."""
        for row in table.rows:
            cell = row.cells[column]
            while cell and cell.part_of and (above := cell.part_of.cells[column]) and above.value is None:
                cell.part_of, cell.weight = above.part_of, cell.weight * above.weight
        return table.left_over(total, column)

    def _remainder_label(self, table: ComparedTable, total: ComparedRow, column: int) -> str:
        cells = (row.cells[column] for row in table.rows)
        if any(cell and cell.value is None and cell.part_of is total for cell in cells):
            return NOT_DERIVED_LABEL
        places = next(track.places for track in self._tracks if track.row is total)
        lines = (places.get(self._newest[tile.dates]) for tile in self._tiles[column])
        ties = all(place and not any(place.named.line.gaps) for place in lines)
        return ROUNDING_LABEL if ties else GAP_LABEL


def _absent(reason: Remark) -> Value:
    return Value(None, reasons=(reason,))


def _named_with_headings(report: FiledStatement) -> Iterator[tuple[int, NamedLine]]:
    named = {id(each.line): each for each in report.lines}
    for position, line in shown_lines(report.statement):
        yield position, named.get(id(line)) or NamedLine(report.filing, report.statement, line, "", ())


def _line_traits(report: FiledStatement, position: int, named: NamedLine, metric: str | None) -> LineTraits:
    line = named.line
    if not line.values:
        return LineTraits("heading", None, line.label)
    kind = (line.unit, named.is_cash_balance, named.is_opening)
    section = _effect(report.statement, position)[0] if line.parent is not None or line.total else named.heading
    # Amounts per share are too small and too alike to tell lines apart.
    amounts = _amounts(report, line) if line.unit is Unit.MONEY else {}
    tag = _tag(line) if line.concept else None
    return LineTraits(kind, tag, line.full_label, section, amounts, None if line.members else metric)


def _tag(line: Line) -> tuple[str, tuple[tuple[str, str], ...]]:
    return line.concept, line.members


def _amounts(report: FiledStatement, line: Line) -> dict[Dates, Amount]:
    found = ((dates, line.values[column]) for dates, column in report.columns.items() if line.values)
    return {dates: amount for dates, amount in found if amount is not None}


def _effect(statement: Statement, position: int) -> tuple[str, int]:
    """The nearest main total that the line is part of, or else is, and whether it adds to that or takes from it."""
    line, weight = statement.lines[position], 1
    while not line.total and line.parent is not None:
        line, weight = statement.lines[line.parent], weight * line.weight
    return line.total, weight


def _without_empty_headings(rows: list[ComparedRow]) -> list[ComparedRow]:
    kept: list[ComparedRow] = []
    for row in reversed(rows):
        below = kept[-1].line if kept else None
        if row.line.role != "heading" or (below and (below.role != "heading" or below.depth > row.line.depth)):
            kept.append(row)
    return kept[::-1]
