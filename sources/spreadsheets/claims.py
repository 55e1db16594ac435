"""What the cells say of each metric and period, and which of them is believed."""

from collections import Counter
from collections.abc import Iterator, Mapping, Set
from datetime import date
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from ...engine.core.remarks import Remark, Said
from ...engine.language.definitions import Kind
from ...metrics.facts.table import PrintedFigure, PrintedPart
from ...metrics.remarks import FigureNote
from ...metrics.rules.rulebook import Rulebook
from ...metrics.stated import Stated, plain
from ...metrics.statements.tree import Statement
from ..files.grid import Cell, Sheet
from .labels.statements import Section, statement_of
from .labels.zeros import ALL_DEBTS, CONTRADICTED_BY, Proof
from .layout.periods import Dated
from .layout.scales import units_at
from .layout.tables import SheetLine, SheetTable
from .records import Doubt
from .remarks import SheetProblem
from .words.captions import ANY_DOLLAR, DOLLARS
from .words.vocabulary import LabelVocabulary

_RIVALLED = "is in one of several columns for its period that differ, which is ambiguous; keep one of them"

DatedColumns: TypeAlias = list[tuple[int, Dated]]  # each with its position in its table


class CellClaim(NamedTuple):
    """What one cell says of one metric and period."""

    line: SheetLine
    table: SheetTable
    at: int  # the position of its column
    dated: Dated
    cell: Cell
    value: Decimal | None
    doubt: Said | None
    parts: tuple["CellClaim", ...] = ()  # if it is a sum of lines

    @property
    def place(self) -> str:
        sheet = self.table.sheet
        return f"{sheet.file}, {' + '.join(sheet.address(part.cell) for part in self.parts or (self,))}"

    @property
    def printed(self) -> PrintedFigure:
        parts = ((part.line.label, plain(part.value or Decimal(0)), part.place) for part in self.parts or (self,))
        lines = tuple(PrintedPart(label, amount, (label,), place) for label, amount, place in parts)
        return PrintedFigure(lines, None, _naming(self.line.leaves_out, self.at))


Decided: TypeAlias = tuple[CellClaim, Stated | Doubt]


def _naming(lines: list[SheetLine], at: int) -> tuple[Remark, ...]:
    cited = " and ".join(line.cited for line in lines if line.printed.get(at))
    return (FigureNote.MAY_LEAVE_OUT(lines=cited),) if cited else ()


def currency_at(table: SheetTable, line: SheetLine, at: int, main: str | None) -> str | None:
    """A bare "$" is the company's main currency if that is a dollar, and otherwise the American one."""
    currency = table.mapping.currency or units_at(table, line, at).currency
    return currency if currency != ANY_DOLLAR else main if main in DOLLARS else "USD"


def main_currency(tables: list[SheetTable]) -> str | None:
    cells = ((table, line, at) for table in tables for line in table.lines if line.metric for at in line.values)
    used = Counter(table.mapping.currency or units_at(table, line, at).currency for table, line, at in cells)
    dollar = next((currency for currency, _ in used.most_common() if currency in DOLLARS), "USD")
    used[dollar] += used.pop(ANY_DOLLAR, 0)
    return next((currency for currency, count in used.most_common() if currency and count), None)


def columns_in_use(
    tables: list[SheetTable], dated: dict[tuple[SheetTable, int], Dated], currency: str | None
) -> dict[SheetTable, DatedColumns]:
    # A column of dashes or zeros is a period that has not been filled in.
    used = {
        (table, at): when
        for (table, at), when in dated.items()
        if any(line.values.get(at) or at in line.doubts for line in table.lines if line.metric)
    }
    # A column in a second currency, beside one for the same period, is a translation for the reader's convenience.
    foreign = {(t, at) for t, at in used if t.columns[at].units.currency not in (None, ANY_DOLLAR, currency)}
    native = {(table, when) for (table, at), when in used.items() if (table, at) not in foreign}
    used = {key: when for key, when in used.items() if key not in foreign or (key[0], when) not in native}
    # No forecast is used for a time that actual figures cover, or that they have passed.
    last_actual = max((when.end for when in used.values() if not when.forecast), default=date.min)
    used = {key: when for key, when in used.items() if not (when.forecast and when.end <= last_actual)}
    return {table: [(at, used[table, at]) for at in table.columns if (table, at) in used] for table in tables}


def claims_of(
    tables: dict[SheetTable, DatedColumns], currency: str | None, vocabulary: LabelVocabulary
) -> Iterator[list[CellClaim]]:
    """For each metric and period, the claims of the best rank. Those with a value come first."""
    claims: dict[tuple[str, date | None, date], list[CellClaim]] = {}
    for table, columns in tables.items():
        rivalled = _rivalled(table, columns)
        for line in _with_sums(table):
            if not (metric := vocabulary.metrics.get(line.metric or "")):
                continue
            for at, when in columns:
                balance, doubt = metric.kind is Kind.BALANCE, line.doubts.get(at)
                if at in line.values:
                    own = currency_at(table, line, at, currency) if metric.unit.dimension.money else None
                    if own not in (None, currency):
                        doubt = f"is in {own}, while the other figures are in {currency}; convert it"
                    doubt = doubt or (None if balance else when.no_flows)
                    doubt = doubt or (_RIVALLED if at in rivalled else None)
                cell = line.cells.get(at) or line.cell
                claim = CellClaim(line, table, at, when, cell, None if doubt else line.values.get(at), doubt)
                claims.setdefault((metric.name, None if balance else when.start, when.end), []).append(claim)
    for rivals in claims.values():
        yield sorted(_best_ranked(rivals), key=lambda claim: (claim.value is None, claim.dated.start))


def _with_sums(table: SheetTable) -> Iterator[SheetLine]:
    """Each line, and again as a part of each metric that is printed only as several lines."""
    for line in table.lines:
        yield line
        for metric, sign, stands_in in line.feeds if not line.ignored else ():
            values = {at: sign * value for at, value in line.printed.items()}
            doubts = {at: why for at, why in line.doubts.items() if at not in values}
            yield replace(line, metric=metric, values=values, doubts=doubts, key=None, is_part=True, stand_in=stands_in)
        # A profit that is struck before depreciation is EBITDA as it stands, and operating income less that cost.
        if line.less:
            yield replace(line, metric="stated_ebitda", is_part=False, stand_in=True)
        for cost in line.less:
            turned = {at: -value for at, value in cost.values.items()}
            yield replace(cost, metric=line.metric, values=turned, key=None, is_part=True, stand_in=line.stand_in)


def _rivalled(table: SheetTable, columns: DatedColumns) -> set[int]:
    """Columns for one period that differ on several lines are about different things: a group and its parent, say."""
    by_period: dict[tuple[date, date, bool], list[int]] = {}
    for at, when in columns:
        by_period.setdefault((when.start, when.end, not when.no_flows), []).append(at)
    return {
        at
        for twins in by_period.values()
        if len(twins) > 1 and sum(len({line.values.get(at) for at in twins} - {None}) > 1 for line in table.lines) > 1
        for at in twins
    }


def _best_ranked(rivals: list[CellClaim]) -> list[CellClaim]:
    """Empty cells rank last. A line from the mapping file displaces others, unless they are known to be more parts."""
    overruled = any(claim.line.key for claim in rivals)

    def rank(claim: CellClaim) -> tuple[bool, ...]:
        displaced = overruled and not (claim.line.key or claim.line.is_part)
        is_of_other_span = claim.doubt is not None and claim.doubt == claim.dated.no_flows
        return claim.value is None and claim.doubt is None, is_of_other_span, displaced, claim.line.stand_in

    best = min(map(rank, rivals))
    return [claim for claim in rivals if rank(claim) == best]


def decide(claims: list[CellClaim]) -> Stated | Doubt:
    first = claims[0]
    metric, start, end = first.line.metric or "", first.dated.start, first.dated.end
    for claim in claims:
        if claim.doubt:
            return Doubt(metric, start, end, not_read(claim.table.sheet, claim.cell, claim.doubt))
    if first.value is None:
        return Doubt(metric, start, end, SheetProblem.SHEET_CELL_EMPTY(label=first.line.label, place=first.place))
    first, *others = _with_parts_added(claims)
    if other := next((claim for claim in others if claim.value != first.value), None):
        files = {"file": first.table.sheet.file, "other_file": other.table.sheet.file}
        reason = SheetProblem.SHEET_CELLS_DIFFER(one=_quoted(first), other=_quoted(other), subject=metric, **files)
        return Doubt(metric, start, end, reason)
    return Stated(metric, start, end, first.value or Decimal(0), first.place, first.line.label, printed=first.printed)


def zeros(
    outcomes: list[Decided],
    proofs: Mapping[SheetTable, Mapping[int, list[Proof]]],
    suspected: Set[str],
) -> Iterator[tuple[CellClaim, Stated]]:
    """Each zero with the claim of the total that proves it. Any other sign of the metric outranks the proof."""
    # Were one side of debt proved zero while the other is in doubt, it would pass for the total.
    suspected = {*suspected, *(() if suspected.isdisjoint(ALL_DEBTS) else ALL_DEBTS)}
    mentioned = {(outcome.metric, outcome.end) for _, outcome in outcomes}
    for claim, outcome in outcomes:
        for proof in proofs[claim.table].get(claim.at, ()) if isinstance(outcome, Stated) else ():
            signs = (name in suspected or (name, outcome.end) in mentioned for name in CONTRADICTED_BY[proof.metric])
            if proof.total is claim.line and not any(signs):
                first = next(line.cells[claim.at] for line in proof.lines if claim.at in line.cells)
                place = f"{claim.table.sheet.place(first)}:{claim.cell.address}"
                printed = PrintedFigure((), None, _naming(proof.others, claim.at))
                yield claim, Stated(proof.metric, outcome.start, outcome.end, Decimal(0), place, printed=printed)


def _quoted(claim: CellClaim) -> str:
    return f'{claim.place} ("{claim.line.label}") gives {(claim.value or Decimal(0)).normalize():,f}'


def not_read(sheet: Sheet, cell: Cell, why: Said) -> Remark:
    other_file = why.get("other_file") if isinstance(why, Remark) else ""
    return SheetProblem.SHEET_CELL_NOT_READ(place=sheet.place(cell), why=why, file=sheet.file, other_file=other_file)


def _with_parts_added(claims: list[CellClaim]) -> list[CellClaim]:
    """Different lines of one table are a metric's parts if the mapping file or a subtotal says so."""
    added: list[CellClaim] = []
    for table in dict.fromkeys(claim.table for claim in claims):
        own = [claim for claim in claims if claim.table is table]
        # One line may stand in two columns, as a balance does for a year and its last quarter.
        parts = list({(claim.line, claim.value): claim for claim in reversed(own)}.values())[::-1]
        keys, lines = {claim.line.key for claim in parts} - {None}, {c.line for c in parts if c.line.is_part}
        if len(parts) > 1 and len(parts) in (len(keys), len(lines)):
            first = parts[0]
            line = replace(first.line, label=" + ".join(claim.line.label for claim in parts))
            total = sum(claim.value or Decimal(0) for claim in parts)
            own = [first._replace(line=line, value=total, parts=tuple(parts))]
        added += own
    return added


def printed_statement(
    table: SheetTable, section: Section, columns: DatedColumns, currency: str | None, rulebook: Rulebook
) -> Statement:
    """The statement in whole units, without the columns and amounts that would be withheld as figures."""
    balance, rivalled = section.kind == "balance", _rivalled(table, columns)
    for line in section.lines:
        line.printed = {
            at: v for at, v in line.printed.items() if currency_at(table, line, at, currency) in (None, currency)
        }
    by_dates = {
        (0 if balance else when.start.toordinal(), when.end.toordinal()): at
        for at, when in columns
        if at not in rivalled
        and (balance or not when.no_flows)
        and when.months > 1
        and any(at in line.printed for line in section.lines)
    }
    latest_first = {by_dates[dates]: dates for dates in sorted(by_dates, key=lambda dates: (-dates[1], dates[0]))}
    scale = max(line.scale for line in section.lines)
    statement = statement_of(section, latest_first, rulebook.lines, scale)
    return replace(statement, title=table.sheet.name or table.sheet.file)
