"""One column of a printed statement as the rows that retrieval tools return, whichever source built the tree."""

from collections.abc import Iterator, Mapping
from decimal import Decimal

from msgspec.structs import replace

from ..engine.core.units import Unit
from ..metrics.facts.table import unit_of
from ..metrics.statements.tree import Line, Statement
from .retrieval import ExtractRow
from .xbrl.names import readable

GAP_LABEL = "Not explained by the lines shown"
_NO_CENTS = Decimal("0.00")  # adding it gives 6.10 for 6.1, as amounts per share are printed


def printed_rows(statement: Statement, column: int, metrics: Mapping[str, str | None]) -> list[ExtractRow]:
    """`metrics` names the metric that each concept was taken for. A total that does not tie has its gap above it."""
    rows: list[ExtractRow] = []
    for position, line in shown_lines(statement):
        if not line.values:
            rows.append(described(statement, position))
        elif line.values[column] is not None:
            if position in statement.children and line.gaps and (gap := line.gaps[column]):
                gap = -gap if line.negated and not statement.guessed else gap
                rows.append(ExtractRow(GAP_LABEL, Decimal(str(gap)), Unit.MONEY, line.depth, "remainder"))
            metric = None if line.members or line.memo else metrics.get(line.concept)
            rows.append(replace(described(statement, position), value=_value(statement, line, column), metric=metric))
    return _without_empty_headings(rows, statement)


def shown_lines(statement: Statement) -> Iterator[tuple[int, Line]]:
    """Among lines that were picked by their order, only the sums show where the statement starts and what is in it."""
    summed = {each for total in statement.totals.values() for each in statement.below(total)}
    first, last = min(summed, default=0), max(summed, default=0)
    for position, line in enumerate(statement.lines):
        in_a_sum = line.parent is not None or position in statement.children or line.total
        if not statement.guessed or (position >= first and (in_a_sum or position > last)):
            yield position, line


def described(statement: Statement, position: int) -> ExtractRow:
    """A line's row without an amount."""
    line = statement.lines[position]
    if not line.values:
        return ExtractRow(line.label, depth=line.depth, role="heading")
    # Where the source does not say how lines are laid out, the sums show which are totals.
    by_sums = not any(each.ruled or each.depth for each in statement.lines)
    is_total = line.ruled or (by_sums and (position in statement.children or line.total))
    return ExtractRow(
        line.full_label or _named_by_concept(line),
        None,
        line.unit,
        line.depth,
        "total" if is_total else "line",
        concept=line.concept or None,
        currency=unit_of(line.measure)[1] if line.measure else None,
        detail=line.measure or None if line.unit is Unit.COUNT else None,
        subtracted=statement.guessed and line.parent is not None and line.weight < 0,
        members=" ".join(member for _, member in line.members) or None,
    )


def _value(statement: Statement, line: Line, column: int) -> Decimal:
    # The order of facts does not show printed signs, so there the tagged amount is given, with its part in the sum.
    value = Decimal(str(line.values[column] if statement.guessed else line.printed(column)))
    return value + _NO_CENTS if line.unit is Unit.MONEY_PER_SHARE else value


def _named_by_concept(line: Line) -> str:
    """For a total that is printed with no label."""
    members = ", ".join(readable(member) for _, member in line.members)
    return f"{readable(line.concept)} ({members})" if members else readable(line.concept)


def _without_empty_headings(rows: list[ExtractRow], statement: Statement) -> list[ExtractRow]:
    is_flat = not any(row.depth for row in rows)
    kept: list[ExtractRow] = []
    for row in reversed(rows):
        below = kept[-1] if kept else None
        # In a printed table, which has no title, depths are unknown, so a heading above a heading is kept too.
        heads = below and (is_flat or below.depth > row.depth or (below.role == "heading" and not statement.title))
        if row.role != "heading" or heads:
            kept.append(row)
    return kept[::-1]
