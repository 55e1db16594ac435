"""From a company's files to its figures. What cannot be read for certain is withheld, with its cell and the cause."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from decimal import Decimal, localcontext
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from ...engine.core.errors import LimitError
from ...engine.core.values import EXACT
from ...engine.language.definitions import Kind
from ...engine.text.encoding import decode
from ...metrics.rules.rulebook import Rulebook
from ...metrics.stated import FiscalYear, Stated
from ..files.delimited import read_delimited
from ..files.grid import MAX_BYTES, Sheet
from ..files.xlsx import read_workbook
from .labels.ambiguous import read_loose_labels
from .labels.assign import IGNORED, assign_metrics
from .labels.debt import place_borrowings
from .labels.sections import tell_accounts_from_metrics
from .labels.signs import prefer_totals, settle
from .labels.vocabulary import LabelVocabulary
from .layout.blocks import blocks_of
from .layout.captions import Units, is_only_units
from .layout.periods import Dated, Dating
from .layout.scales import apply_scales, read_values, units_at
from .layout.tables import SheetLine, SheetTable, TableFinder, units_of
from .mapping_file import MappingFile, read_mapping
from .records import Doubt, Entry, SheetReading
from .shelf import Held, Holding

MAX_LINES = 5_000
MAX_PERIODS = 1_000
_RIVALLED = "is in one of several columns for its period that differ, which is ambiguous; keep one of them"


class Opened(NamedTuple):
    name: str
    sheets: list[Sheet]
    hidden: list[str]


class _Claim(NamedTuple):
    """What one cell says of one metric and period."""

    line: SheetLine
    table: SheetTable
    dated: Dated
    place: str
    value: Decimal | None
    doubt: str | None


def open_file(name: str, content: bytes) -> Opened:
    if len(content) > MAX_BYTES:
        raise LimitError(f"is larger than the limit of {MAX_BYTES // 2**20} MB; save the statements by themselves")
    if content.startswith(b"PK\x03\x04"):
        return Opened(name, *read_workbook(name, content))
    return Opened(name, [read_delimited(name, decode(content))], [])


def find_tables(file: Opened, mapping: MappingFile, vocabulary: LabelVocabulary) -> list[SheetTable]:
    """Each with its lines' metrics and captions."""
    renamed = {text.lower(): period for text, period in mapping.headings.items()}
    wanted, mapped = {name.lower() for name in mapping.sheets}, {label.lower() for label in mapping.labels}
    by_sheet = [
        (
            sheet,
            [
                t
                for b in blocks_of(sheet, vocabulary, mapped)
                for t in TableFinder(sheet, b, vocabulary, renamed).find()
            ],
        )
        for sheet in file.sheets
        if not (wanted and sheet.name) or sheet.name.lower() in wanted
    ]
    tables = [table for _, found in by_sheet for table in found]
    if sum(len(table.lines) for table in tables) > MAX_LINES or any(len(t.columns) > MAX_PERIODS for t in tables):
        limits = f"{MAX_LINES:,} lines or {MAX_PERIODS:,} periods"
        raise LimitError(f"has more than the limit of {limits}; save the statements by themselves")
    cover = _sole_caption([sheet for sheet, found in by_sheet if not found])
    for sheet, found in by_sheet:
        footnote = _sole_caption([sheet]).over(cover) if found else cover
        for table in found:
            assign_metrics(table, vocabulary, mapping.labels)
            for line in table.lines:
                line.caption = line.caption.over(footnote)
    return tables


def _sole_caption(sheets: list[Sheet]) -> Units:
    """A footnote or cover sheet speaks for all the figures, unless another contradicts it."""
    alone = (next(iter(row.values())) for sheet in sheets for row in sheet.rows if len(row) == 1)
    said = {units_of([cell]) for cell in alone if is_only_units(cell.text) or " in " in cell.text.lower()}
    said = {units for units in said if units.scale} or said - {Units()}
    return said.pop() if len(said) == 1 else Units()


def read_company(
    company: str, files: Sequence[tuple[Opened, MappingFile]], vocabulary: LabelVocabulary
) -> SheetReading:
    mappings = {file.name: mapping for file, mapping in files}
    tables: list[SheetTable] = []
    with localcontext(EXACT):
        for file, mapping in files:
            found = find_tables(file, mapping, vocabulary)
            read_values(found, mapping)
            tables += found
        statements = [table for table in tables if any(line.metric for line in table.lines)]
        for table in statements:
            read_loose_labels(table)
            place_borrowings(table)
            prefer_totals(table)
            tell_accounts_from_metrics(table)
            settle(table, vocabulary)
        apply_scales(statements, mappings, vocabulary)
        dated = Dating(statements, mappings).columns
        currency = _currency(statements, mappings)
        claims = _claims(statements, dated, mappings, currency, vocabulary)
        outcomes = [(rivals[0], _decide(rivals)) for rivals in claims]
    figures = [(claim, outcome) for claim, outcome in outcomes if isinstance(outcome, Stated)]
    doubts = [outcome for _, outcome in outcomes if isinstance(outcome, Doubt)]
    entries = [_entry(table, line, vocabulary) for table in tables for line in table.lines if line.cells]
    problems = [f"{table.sheet.place(cell)} {why}" for table in statements for cell, why in table.unread]
    problems += (doubt.reason for doubt in doubts if not doubt.blank)
    problems += (f'{file.name}: the hidden sheet "{name}" is not read' for file, _ in files for name in file.hidden)
    problems += _unused_entries(files, tables)
    return SheetReading(
        company,
        [figure for _, figure in figures],
        [FiscalYear(*year) for year in sorted({claim.dated.year for claim, _ in figures})],
        {f.location: notes for claim, f in figures if (notes := (*claim.line.notes, *claim.dated.notes))},
        doubts,
        entries,
        list(dict.fromkeys(problems)),
        sorted({claim.dated.end for claim, _ in figures if claim.dated.forecast}),
        currency,
        next((mapping.industry for mapping in mappings.values() if mapping.industry), None),
        _lookalikes(tables, vocabulary),
    )


def _currency_at(table: SheetTable, line: SheetLine, at: int, mappings: dict[str, MappingFile]) -> str | None:
    return mappings[table.sheet.file].currency or units_at(table, line, at).currency


def _currency(tables: list[SheetTable], mappings: dict[str, MappingFile]) -> str | None:
    lines = ((table, line) for table in tables for line in table.lines if line.metric)
    used = Counter(_currency_at(table, line, at, mappings) for table, line in lines for at in line.values)
    return next((currency for currency, _ in used.most_common() if currency), None)


def _claims(
    tables: list[SheetTable],
    dated: dict[tuple[SheetTable, int], Dated],
    mappings: dict[str, MappingFile],
    currency: str | None,
    vocabulary: LabelVocabulary,
) -> Iterator[list[_Claim]]:
    """Those for each metric and period, the weightiest first."""
    # A column of dashes or zeros is a period that has not been filled in.
    used = {
        (table, at): when
        for (table, at), when in dated.items()
        if any(line.values.get(at) or at in line.doubts for line in table.lines if line.metric)
    }
    actual = {(when.start, when.end) for when in used.values() if not when.forecast}
    claims: dict[tuple[str, date | None, date], list[_Claim]] = {}
    for table in tables:
        columns = [(at, when) for at in table.columns if (when := used.get((table, at)))]
        columns = [(at, when) for at, when in columns if not (when.forecast and (when.start, when.end) in actual)]
        rivalled = _rivalled(table, columns)
        for line in table.lines:
            if not (metric := vocabulary.metrics.get(line.metric or "")):
                continue
            for at, when in columns:
                balance, doubt = metric.kind is Kind.BALANCE, line.doubts.get(at)
                if at in line.values:
                    own = _currency_at(table, line, at, mappings) if metric.unit.dimension.money else None
                    if own not in (None, currency):
                        doubt = f"is in {own}, while the other figures are in {currency}; convert it"
                    doubt = doubt or (None if balance else when.no_flows)
                    doubt = doubt or (_RIVALLED if at in rivalled else None)
                place = table.sheet.place(line.cells.get(at) or line.cell)
                claim = _Claim(line, table, when, place, None if doubt else line.values.get(at), doubt)
                claims.setdefault((metric.name, None if balance else when.start, when.end), []).append(claim)
    for rivals in claims.values():
        rank = partial(_rank, overruled=any(claim.line.key for claim in rivals))
        best = min(map(rank, rivals))
        yield sorted((claim for claim in rivals if rank(claim) == best), key=lambda c: (c.value is None, c.dated.start))


def _rivalled(table: SheetTable, columns: list[tuple[int, Dated]]) -> set[int]:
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


def _rank(claim: _Claim, *, overruled: bool) -> tuple[bool, bool, bool]:
    """A line from the mapping file displaces the others, except those that are known to be further parts."""
    displaced = overruled and not (claim.line.key or claim.line.is_part)
    return claim.value is None and claim.doubt is None, displaced, claim.line.stand_in


def _decide(claims: list[_Claim]) -> Stated | Doubt:
    first = claims[0]
    metric, start, end = first.line.metric or "", first.dated.start, first.dated.end
    if doubted := next((claim for claim in claims if claim.doubt), None):
        return Doubt(metric, start, end, f"{doubted.place} {doubted.doubt}")
    if first.value is None:
        return Doubt(metric, start, end, f'"{first.line.label}" ({first.place}) has no figure for it', blank=True)
    claims = _with_parts_added(claims)
    first = claims[0]
    if other := next((claim for claim in claims if claim.value != first.value), None):
        sides = (f'{c.place} ("{c.line.label}") gives {(c.value or Decimal(0)).normalize():,f}' for c in (first, other))
        remedy = "correct one, or ignore it in a mapping file"
        return Doubt(metric, start, end, f"{' but '.join(sides)} for {metric}, which is ambiguous; {remedy}")
    return Stated(metric, start, end, first.value or Decimal(0), first.place, first.line.label)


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
            places = " + ".join([first.place, *(claim.place.rpartition(", ")[2] for claim in parts[1:])])
            line = replace(first.line, label=" + ".join(claim.line.label for claim in parts))
            own = [first._replace(line=line, place=places, value=sum(claim.value or Decimal(0) for claim in parts))]
        added += own
    return added


def _entry(table: SheetTable, line: SheetLine, vocabulary: LabelVocabulary) -> Entry:
    suggestion = None if line.metric or line.remark else vocabulary.corrected(line.label)
    cell, ignored = table.sheet.address(line.cell), line.remark == IGNORED
    return Entry(table.sheet.file, cell, line.label, line.metric, line.remark, suggestion, line.statement, ignored)


def _lookalikes(tables: list[SheetTable], vocabulary: LabelVocabulary) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for table in tables:
        for line in (line for line in table.lines if line.cells and not line.metric):
            guesses = () if line.remark else (vocabulary.meant, vocabulary.corrected, vocabulary.nearest)
            alike = next(filter(None, (guess(line.label) for guess in guesses)), None)
            for name in filter(None, (*line.may_be, alike)):
                found[name] = _entry(table, line, vocabulary)
    return found


def _unused_entries(files: Sequence[tuple[Opened, MappingFile]], tables: list[SheetTable]) -> Iterator[str]:
    lines = [(table, line) for table in tables for line in table.lines if line.key]
    for table, line in lines:
        if "not a metric" in line.remark:
            yield f"{table.sheet.place(line.cell)}: {line.remark}"
    for key in sorted({key for _, mapping in files for key in mapping.labels} - {line.key for _, line in lines}):
        yield f'the mapping file has "{key}", which is the label or cell of no line'


# MERGED Reads all that is held for a company.


def read_holding(holding: Holding, content: Callable[[Held], bytes], rulebook: Rulebook) -> SheetReading:
    def mapping(held: Held | None) -> MappingFile:
        return read_mapping(held.name, content(held)) if held else MappingFile()

    shared = mapping(holding.mapping)
    files = [(open_file(held.name, content(held)), mapping(held.mapping).over(shared)) for held in holding.files]
    return read_company(holding.company, files, LabelVocabulary(rulebook))
