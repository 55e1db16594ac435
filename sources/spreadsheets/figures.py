"""From a company's files to its figures. What cannot be read for certain is withheld, with its cell and the cause."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal, localcontext
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from ...engine.core.errors import LimitError
from ...engine.core.remarks import Remark, Said
from ...engine.core.values import EXACT
from ...engine.language.definitions import Kind
from ...engine.text.encoding import decode
from ...metrics.facts.table import PrintedPart
from ...metrics.rules.rulebook import Rulebook
from ...metrics.stated import FiscalYear, Stated, plain
from ...metrics.statements.tree import Statement
from ..files.delimited import read_delimited
from ..files.grid import MAX_BYTES, SAVE_APART, Cell, Sheet
from ..files.xlsx import read_workbook
from ..store.store import Store
from .labels.ambiguous import read_loose_labels
from .labels.assign import assign_metrics
from .labels.debt import LIKE_DEBT, place_borrowings
from .labels.sections import tell_accounts_from_metrics
from .labels.signs import prefer_totals, settle_signs
from .labels.statements import Section, sections_of, statement_of
from .layout.blocks import blocks_of
from .layout.periods import Dated, Dating
from .layout.scales import apply_scales, read_values, units_at
from .layout.tables import SheetLine, SheetTable, TableFinder, units_of
from .mapping_file import MappingFile, read_mapping
from .records import Doubt, Entry, SheetReading
from .remarks import SheetProblem
from .shelf import SHELF, Held, Holding
from .words.captions import Units, is_only_units
from .words.vocabulary import LabelVocabulary

MAX_LINES = 5_000
MAX_PERIODS = 1_000
_DEBTS = ("short_term_borrowings", "long_term_debt", "finance_lease_liabilities", "short_term_debt", "total_debt")
_RIVALLED = "is in one of several columns for its period that differ, which is ambiguous; keep one of them"

_Columns: TypeAlias = list[tuple[int, Dated]]  # each with its position in its table


class Opened(NamedTuple):
    name: str
    sheets: list[Sheet]
    hidden: list[str]  # the names of sheets that are not read


class _Claim(NamedTuple):
    """What one cell says of one metric and period."""

    line: SheetLine
    table: SheetTable
    dated: Dated
    cell: Cell
    value: Decimal | None
    doubt: Said | None
    parts: tuple["_Claim", ...] = ()  # if it is a sum of lines

    @property
    def place(self) -> str:
        sheet = self.table.sheet
        return f"{sheet.file}, {' + '.join(sheet.address(part.cell) for part in self.parts or (self,))}"

    @property
    def lines(self) -> tuple[PrintedPart, ...]:
        parts = ((part.line.label, plain(part.value or Decimal(0)), part.place) for part in self.parts or (self,))
        return tuple(PrintedPart(label, amount, (label,), place) for label, amount, place in parts)


def open_file(name: str, content: bytes) -> Opened:
    if len(content) > MAX_BYTES:
        raise LimitError(f"is larger than the limit of {MAX_BYTES // 2**20} MB", SAVE_APART)
    if content.startswith(b"PK\x03\x04"):
        return Opened(name, *read_workbook(name, content))
    return Opened(name, [read_delimited(name, decode(content))], [])


def find_tables(file: Opened, mapping: MappingFile, vocabulary: LabelVocabulary) -> list[SheetTable]:
    """The file's tables, in which each line has its metric and its caption."""
    wanted, mapped = {name.lower() for name in mapping.sheets}, {label.lower() for label in mapping.labels}
    by_sheet: list[tuple[Sheet, list[SheetTable]]] = []
    for sheet in file.sheets:
        if not (wanted and sheet.name) or sheet.name.lower() in wanted:
            finders = [TableFinder(sheet, block, vocabulary, mapping) for block in blocks_of(sheet, vocabulary, mapped)]
            by_sheet.append((sheet, [table for finder in finders for table in finder.find()]))
    tables = [table for _, found in by_sheet for table in found]
    if sum(len(table.lines) for table in tables) > MAX_LINES or any(len(t.columns) > MAX_PERIODS for t in tables):
        raise LimitError(f"has more than the limit of {MAX_LINES:,} lines or {MAX_PERIODS:,} periods", SAVE_APART)
    cover = _sole_caption([sheet for sheet, found in by_sheet if not found])
    for sheet, found in by_sheet:
        footnote = _sole_caption([sheet]).over(cover) if found else cover
        for table in found:
            assign_metrics(table, vocabulary)
            for line in table.lines:
                line.caption = line.caption.over(footnote)
    return tables


def _sole_caption(sheets: list[Sheet]) -> Units:
    """A footnote or cover sheet speaks for all the figures, unless another contradicts it."""
    alone = (next(iter(row.values())) for sheet in sheets for row in sheet.rows if len(row) == 1)
    said = {units_of([cell]) for cell in alone if is_only_units(cell.text) or " in " in cell.text.lower()}
    said = {units for units in said if units.scale} or said - {Units()}
    return said.pop() if len(said) == 1 else Units()


def read_holding(store: Store, holding: Holding, rulebook: Rulebook, unsaved: Mapping[str, bytes]) -> SheetReading:
    """Reads all of a company's files together. `unsaved` has those that are not in the store yet, by key."""

    def content(held: Held) -> bytes:
        return unsaved[held.key] if held.key in unsaved else SHELF.content(store, held.key, held.name)

    def mapping(held: Held | None) -> MappingFile:
        return read_mapping(held.name, content(held)) if held else MappingFile()

    shared = mapping(holding.mapping)
    files = [(open_file(held.name, content(held)), mapping(held.mapping).over(shared)) for held in holding.files]
    with localcontext(EXACT):
        return _read_company(holding.company, files, rulebook)


def _read_company(company: str, files: Sequence[tuple[Opened, MappingFile]], rulebook: Rulebook) -> SheetReading:
    vocabulary = LabelVocabulary(rulebook)
    tables: list[SheetTable] = []
    for file, mapping in files:
        found = find_tables(file, mapping, vocabulary)
        read_values(found, mapping)
        tables += found
    statements = [table for table in tables if any(line.metric for line in table.lines)]
    sections = {table: sections_of(table, vocabulary.metrics) for table in statements}
    for table in statements:
        read_loose_labels(table)
        place_borrowings(table)
        prefer_totals(table)
        tell_accounts_from_metrics(table)
        settle_signs(table, vocabulary)
    apply_scales(statements, vocabulary)
    dated = Dating(statements, next((mapping.year_end for _, mapping in files if mapping.year_end), None)).columns
    currency = _main_currency(statements)
    columns = _columns_in_use(statements, dated)
    outcomes = [(rivals[0], _decide(rivals)) for rivals in _claims(columns, currency, vocabulary)]
    figures = [(claim, outcome) for claim, outcome in outcomes if isinstance(outcome, Stated)]
    doubts = [outcome for _, outcome in outcomes if isinstance(outcome, Doubt)]
    entries = [_entry(table, line, vocabulary) for table in tables for line in table.lines if line.cells]
    problems = [_not_read(table.sheet, cell, why) for table in statements for cell, why in table.unread]
    problems += (doubt.reason for doubt in doubts if not doubt.blank)
    problems += (SheetProblem.SHEET_HIDDEN(file=file.name, sheet=name) for file, _ in files for name in file.hidden)
    problems += _mapping_problems(files, tables)
    return SheetReading(
        company,
        figures=[figure for _, figure in figures],
        years=[FiscalYear(*year) for year in sorted({claim.dated.year for claim, _ in figures})],
        notes={f.location: notes for claim, f in figures if (notes := (*claim.line.notes, *claim.dated.notes))},
        doubts=doubts,
        entries=entries,
        problems=list(dict.fromkeys(problems)),
        forecasts=sorted({claim.dated.end for claim, _ in figures if claim.dated.forecast}),
        currency=currency,
        industry=next((mapping.industry for _, mapping in files if mapping.industry), None),
        suspects=_suspects(tables, entries, vocabulary),
        files_with_figures={claim.table.sheet.file for claim, _ in figures},
        statements=[
            printed
            for table in statements
            for section in sections[table]
            if (printed := _printed(table, section, columns[table], currency, rulebook)).columns
        ],
    )


def _printed(
    table: SheetTable, section: Section, columns: _Columns, currency: str | None, rulebook: Rulebook
) -> Statement:
    """The statement in whole units, without the columns and amounts that would be withheld as figures."""
    balance, rivalled = section.kind == "balance", _rivalled(table, columns)
    for line in section.lines:
        line.printed = {at: v for at, v in line.printed.items() if _currency_at(table, line, at) in (None, currency)}
    by_dates = {
        (0 if balance else when.start.toordinal(), when.end.toordinal()): at
        for at, when in columns
        if at not in rivalled and (balance or not when.no_flows) and any(at in line.printed for line in section.lines)
    }
    latest_first = {by_dates[dates]: dates for dates in sorted(by_dates, key=lambda dates: (-dates[1], dates[0]))}
    scale = max(line.scale for line in section.lines)
    statement = statement_of(section, latest_first, rulebook.lines, scale)
    return replace(statement, title=table.sheet.name or table.sheet.file)


def _currency_at(table: SheetTable, line: SheetLine, at: int) -> str | None:
    return table.mapping.currency or units_at(table, line, at).currency


def _main_currency(tables: list[SheetTable]) -> str | None:
    lines = ((table, line) for table in tables for line in table.lines if line.metric)
    used = Counter(_currency_at(table, line, at) for table, line in lines for at in line.values)
    return next((currency for currency, _ in used.most_common() if currency), None)


def _columns_in_use(tables: list[SheetTable], dated: dict[tuple[SheetTable, int], Dated]) -> dict[SheetTable, _Columns]:
    # A column of dashes or zeros is a period that has not been filled in.
    used = {
        (table, at): when
        for (table, at), when in dated.items()
        if any(line.values.get(at) or at in line.doubts for line in table.lines if line.metric)
    }
    actual = {(when.start, when.end) for when in used.values() if not when.forecast}
    used = {key: when for key, when in used.items() if not (when.forecast and (when.start, when.end) in actual)}
    return {table: [(at, used[table, at]) for at in table.columns if (table, at) in used] for table in tables}


def _claims(
    tables: dict[SheetTable, _Columns], currency: str | None, vocabulary: LabelVocabulary
) -> Iterator[list[_Claim]]:
    """For each metric and period, the claims of the best rank. Those with a value come first."""
    claims: dict[tuple[str, date | None, date], list[_Claim]] = {}
    for table, columns in tables.items():
        rivalled = _rivalled(table, columns)
        for line in table.lines:
            if not (metric := vocabulary.metrics.get(line.metric or "")):
                continue
            for at, when in columns:
                balance, doubt = metric.kind is Kind.BALANCE, line.doubts.get(at)
                if at in line.values:
                    own = _currency_at(table, line, at) if metric.unit.dimension.money else None
                    if own not in (None, currency):
                        doubt = f"is in {own}, while the other figures are in {currency}; convert it"
                    doubt = doubt or (None if balance else when.no_flows)
                    doubt = doubt or (_RIVALLED if at in rivalled else None)
                cell = line.cells.get(at) or line.cell
                claim = _Claim(line, table, when, cell, None if doubt else line.values.get(at), doubt)
                claims.setdefault((metric.name, None if balance else when.start, when.end), []).append(claim)
    for rivals in claims.values():
        yield sorted(_best_ranked(rivals), key=lambda claim: (claim.value is None, claim.dated.start))


def _rivalled(table: SheetTable, columns: _Columns) -> set[int]:
    """Columns for one period that differ on several lines are about different things: a group and its parent, say."""
    by_period: dict[tuple[date, date], list[int]] = {}
    for at, when in columns:
        by_period.setdefault((when.start, when.end), []).append(at)
    return {
        at
        for twins in by_period.values()
        if len(twins) > 1 and sum(len({line.values.get(at) for at in twins} - {None}) > 1 for line in table.lines) > 1
        for at in twins
    }


def _best_ranked(rivals: list[_Claim]) -> list[_Claim]:
    """Empty cells rank last. A line from the mapping file displaces others, unless they are known to be more parts."""
    overruled = any(claim.line.key for claim in rivals)

    def rank(claim: _Claim) -> tuple[bool, bool, bool]:
        displaced = overruled and not (claim.line.key or claim.line.is_part)
        return claim.value is None and claim.doubt is None, displaced, claim.line.stand_in

    best = min(map(rank, rivals))
    return [claim for claim in rivals if rank(claim) == best]


def _decide(claims: list[_Claim]) -> Stated | Doubt:
    first = claims[0]
    metric, start, end = first.line.metric or "", first.dated.start, first.dated.end
    for claim in claims:
        if claim.doubt:
            return Doubt(metric, start, end, _not_read(claim.table.sheet, claim.cell, claim.doubt))
    if first.value is None:
        return Doubt(metric, start, end, SheetProblem.SHEET_CELL_EMPTY(label=first.line.label, place=first.place))
    first, *others = _with_parts_added(claims)
    if other := next((claim for claim in others if claim.value != first.value), None):
        files = {"file": first.table.sheet.file, "other_file": other.table.sheet.file}
        reason = SheetProblem.SHEET_CELLS_DIFFER(one=_quoted(first), other=_quoted(other), subject=metric, **files)
        return Doubt(metric, start, end, reason)
    return Stated(metric, start, end, first.value or Decimal(0), first.place, first.line.label, lines=first.lines)


def _quoted(claim: _Claim) -> str:
    return f'{claim.place} ("{claim.line.label}") gives {(claim.value or Decimal(0)).normalize():,f}'


def _not_read(sheet: Sheet, cell: Cell, why: Said) -> Remark:
    other_file = why.get("other_file") if isinstance(why, Remark) else ""
    return SheetProblem.SHEET_CELL_NOT_READ(place=sheet.place(cell), why=why, file=sheet.file, other_file=other_file)


def _with_parts_added(claims: list[_Claim]) -> list[_Claim]:
    """Different lines of one table are a metric's parts if the mapping file or a subtotal says so."""
    added: list[_Claim] = []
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


def _entry(table: SheetTable, line: SheetLine, vocabulary: LabelVocabulary) -> Entry:
    suggestion = None if line.metric or line.remark else vocabulary.corrected(line.label)
    cell = table.sheet.address(line.cell)
    return Entry(table.sheet.file, cell, line.label, line.metric, line.remark, suggestion, line.statement, line.ignored)


def _suspects(tables: list[SheetTable], entries: list[Entry], vocabulary: LabelVocabulary) -> dict[str, Entry]:
    """Unmapped lines, by the metrics that they may be. `entries` has one entry for each line with cells."""
    lines = [line for table in tables for line in table.lines if line.cells]
    unmapped = [(line, entry) for line, entry in zip(lines, entries, strict=True) if not line.metric]
    alike: dict[str, Entry] = {}
    loans: dict[str, Entry] = {}
    for line, entry in unmapped:
        alike |= dict.fromkeys(line.may_be, entry)
        if line.remark:
            continue
        if name := vocabulary.meant(line.label) or entry.suggestion or vocabulary.nearest(line.label):
            alike[name] = entry
        if not loans and line.statement in ("balance", None) and LIKE_DEBT.search(line.label):
            loans = dict.fromkeys(_DEBTS, entry)
    return loans | alike


def _mapping_problems(files: Sequence[tuple[Opened, MappingFile]], tables: list[SheetTable]) -> Iterator[Remark]:
    lines = [(table.sheet, line) for table in tables for line in table.lines if line.key]
    for sheet, line in lines:
        if line.misnamed:
            yield SheetProblem.MAPPING_NAMES_NO_METRIC(place=sheet.place(line.cell), why=line.remark, file=sheet.file)
    for key in sorted({key for _, mapping in files for key in mapping.labels} - {line.key for _, line in lines}):
        yield SheetProblem.MAPPING_ENTRY_UNUSED(key=key)
