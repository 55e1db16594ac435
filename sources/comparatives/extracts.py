"""Sets extracts of single periods side by side: standard statements, segments and notes."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ...engine.core.periods import Period
from ...engine.core.units import Unit
from ...engine.core.values import OriginCode
from ...metrics.ledger import StatementLedger
from ..retrieval import Extract, ExtractRow
from .matching import LineTraits, line_up
from .table import ComparativeRemark, ComparedCell, ComparedRow, ComparedTable

_SUMMED = ("line", "adjustment", "remainder")


def standard_side_by_side(ledger: StatementLedger, extracts: Sequence[Extract]) -> ComparedTable:
    """A figure that is a line in one period and a memo in another has two rows, so that every column adds up."""
    table, placed = _side_by_side(extracts, [[_standard_traits(row) for row in each.rows] for each in extracts])
    for column, (extract, rows) in enumerate(zip(extracts, placed, strict=True)):
        totals = {own.metric: row for own, row in zip(extract.rows, rows, strict=True) if own.role == "total"}
        for own, row in zip(extract.rows, rows, strict=True):
            if own.part_of and (cell := row.cells[column]):
                cell.part_of, cell.weight = totals.get(own.part_of), -1 if own.subtracted else 1
        if extract.rows and isinstance(extract.period, Period):
            _explain(ledger, table, column, extract.period)
    return table


def _explain(ledger: StatementLedger, table: ComparedTable, column: int, period: Period) -> None:
    """Marks what is derived from other periods, and says why a line that other periods have is not given."""
    for row in (row for row in reversed(table.rows) if row.line.role != "heading"):  # a total before its remainder
        cell = row.cells[column]
        if row.line.metric:
            value = ledger.figures.metric(row.line.metric, period)
            if cell and value.input:
                cell.from_periods = value.input.origin_code is OriginCode.DERIVED_FROM_PERIODS
            elif value.number is None and not value.omitted and row.line.role != "memo":
                row.cells[column] = ComparedCell(reasons=value.reasons)
        elif cell and cell.part_of and (total := cell.part_of.cells[column]) and total.from_periods:
            cell.derivation, cell.from_periods = total.derivation, True


def breakdowns_side_by_side(extracts: Sequence[Extract]) -> ComparedTable:
    """Under each heading, the members add up to the total."""
    table = lists_side_by_side(extracts)
    parts: list[ComparedRow] = []
    for row in table.rows:
        if row.line.role == "total":
            for cell in (cell for part in parts for cell in part.cells if cell):
                cell.part_of = row
        parts = [*parts, row] if row.line.role in _SUMMED else parts if row.line.role == "memo" else []
    filled = [column for column, extract in enumerate(extracts) if extract.rows]
    members = (row for row in table.rows if row.line.role == "line")
    if any(row.cells[column] is None for row in members for column in filled):
        return replace(table, remarks=(*table.remarks, ComparativeRemark.MEMBERS_DIFFER()))
    return table


def lists_side_by_side(extracts: Sequence[Extract]) -> ComparedTable:
    return _side_by_side(extracts, [list(_listed_traits(extract.rows)) for extract in extracts])[0]


def _side_by_side(
    extracts: Sequence[Extract], traits: Sequence[Sequence[LineTraits]]
) -> tuple[ComparedTable, list[list[ComparedRow]]]:
    """The table, and for each extract the row that each of its own went to. The last period's labels are kept."""
    order = sorted(range(len(extracts)), key=lambda column: str(extracts[column].period.end or ""), reverse=True)
    rows, placed = list[ComparedRow](), [dict[int, ComparedRow]() for _ in extracts]
    for matched in line_up([traits[column] for column in order]):
        own = {order[report]: position for report, position in matched.positions.items()}
        newest = next(iter(own))
        row = ComparedRow(extracts[newest].rows[own[newest]], [None] * len(extracts))
        for column, position in own.items():
            placed[column][position] = row
            row.cells[column] = _cell(extracts[column], extracts[column].rows[position])
        rows.append(row)
    table = ComparedTable([replace(extract, rows=()) for extract in extracts], rows)
    return table, [[own[position] for position in sorted(own)] for own in placed]


def _cell(extract: Extract, row: ExtractRow) -> ComparedCell | None:
    if row.value is None:
        return None
    currency = (row.currency or extract.currency) if row.unit and row.unit.dimension.money else None
    # A breakdown is derived as a whole, and says so in a note.
    whole = next(filter(None, (remark.get("derivation") for remark in extract.remarks)), None)
    return ComparedCell(row.value, currency, None if row.unit is Unit.COUNT else row.detail or whole, bool(whole))


def _standard_traits(row: ExtractRow) -> LineTraits:
    return LineTraits(row.role, row.metric or row.label, row.label)


def _listed_traits(rows: Sequence[ExtractRow]) -> Iterator[LineTraits]:
    """A member is known by its tag, whatever concept its amounts have. No line is matched across headings."""
    heading = ""
    for row in rows:
        heading = row.label if row.role == "heading" else heading
        tag = row.members if row.members and row.role != "heading" else None
        counted = row.detail if row.unit is Unit.COUNT else None
        yield LineTraits((heading, row.role, row.unit, counted), tag, row.label)
