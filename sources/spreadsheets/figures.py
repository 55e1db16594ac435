"""From a company's files to its figures. What cannot be read for certain is withheld, with its cell and the cause."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import localcontext
from typing import NamedTuple

from ...engine.core.errors import LimitError
from ...engine.core.remarks import Remark
from ...engine.core.values import EXACT
from ...engine.text.encoding import decode
from ...metrics.rules.rulebook import Rulebook
from ...metrics.stated import FiscalYear, Stated
from ..files.delimited import read_delimited
from ..files.grid import MAX_BYTES, SAVE_APART, Sheet
from ..files.xlsx import read_workbook
from ..store.store import Store
from .claims import claims_of, columns_in_use, decide, main_currency, not_read, printed_statement, zeros
from .labels.ambiguous import read_loose_labels
from .labels.assign import assign_metrics
from .labels.debt import place_borrowings, place_short_term_debt
from .labels.flows import classify_flows
from .labels.sections import tell_accounts_from_metrics
from .labels.signs import settle_signs
from .labels.statements import Section, sections_of
from .labels.totals import believe_sums, prefer_totals
from .labels.tree import SheetTree
from .labels.zeros import proofs
from .layout.blocks import blocks_of
from .layout.periods import Dating
from .layout.scales import apply_scales, read_values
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


class Opened(NamedTuple):
    name: str
    sheets: list[Sheet]
    hidden: list[str]  # the names of sheets that are not read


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
    trees = {table: _settle_labels(table, sections[table], rulebook) for table in statements}
    proved = {table: proofs(tree) for table, tree in trees.items()}
    for tree in trees.values():
        settle_signs(tree, vocabulary)
    apply_scales(statements, vocabulary)
    dated = Dating(statements, next((mapping.year_end for _, mapping in files if mapping.year_end), None)).columns
    currency = main_currency(statements)
    columns = columns_in_use(statements, dated)
    outcomes = [(rivals[0], decide(rivals)) for rivals in claims_of(columns, currency, vocabulary)]
    figures = [(claim, outcome) for claim, outcome in outcomes if isinstance(outcome, Stated)]
    doubts = [outcome for _, outcome in outcomes if isinstance(outcome, Doubt)]
    entries = [_entry(table, line, vocabulary) for table in tables for line in table.lines if line.cells]
    suspects = _suspects(
        [trees.get(table) or SheetTree(table, (), rulebook.lines) for table in tables], entries, vocabulary
    )
    figures += zeros(outcomes, proved, suspects.keys())
    problems = [not_read(table.sheet, cell, why) for table in statements for cell, why in table.unread]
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
        suspects=suspects,
        files_with_figures={claim.table.sheet.file for claim, _ in figures},
        statements=[
            printed
            for table in statements
            for section in sections[table]
            if (printed := printed_statement(table, section, columns[table], currency, rulebook)).columns
        ],
    )


def _settle_labels(table: SheetTable, sections: list[Section], rulebook: Rulebook) -> SheetTree:
    read_loose_labels(SheetTree(table, sections, rulebook.lines))
    tree = SheetTree(table, sections, rulebook.lines)  # the loose labels may have named more totals
    place_borrowings(tree)
    prefer_totals(tree)
    tell_accounts_from_metrics(table)
    believe_sums(tree)
    classify_flows(tree)
    place_short_term_debt(tree)
    return tree


def _entry(table: SheetTable, line: SheetLine, vocabulary: LabelVocabulary) -> Entry:
    suggestion = None if line.metric or line.remark else vocabulary.corrected(line.label)
    cell = table.sheet.address(line.cell)
    return Entry(table.sheet.file, cell, line.label, line.metric, line.remark, suggestion, line.statement, line.ignored)


def _suspects(trees: list[SheetTree], entries: list[Entry], vocabulary: LabelVocabulary) -> dict[str, Entry]:
    """Unmapped lines, by the metrics that they may be. `entries` has one entry for each line with cells."""
    lines = [(tree, line) for tree in trees for line in tree.table.lines if line.cells]
    unmapped = [(tree, line, entry) for (tree, line), entry in zip(lines, entries, strict=True) if not line.metric]
    alike: dict[str, Entry] = {}
    loans: dict[str, Entry] = {}
    for tree, line, entry in unmapped:
        alike |= dict.fromkeys(line.may_be, entry)
        if line.remark:
            continue
        if name := vocabulary.meant(line.label) or entry.suggestion or vocabulary.nearest(line.label):
            alike[name] = entry
        if not loans and line.statement in ("balance", None) and tree.is_like_debt(line):
            loans = dict.fromkeys(_DEBTS, entry)
    return loans | alike


def _mapping_problems(files: Sequence[tuple[Opened, MappingFile]], tables: list[SheetTable]) -> Iterator[Remark]:
    lines = [(table.sheet, line) for table in tables for line in table.lines if line.key]
    for sheet, line in lines:
        if line.misnamed:
            yield SheetProblem.MAPPING_NAMES_NO_METRIC(place=sheet.place(line.cell), why=line.remark, file=sheet.file)
    for key in sorted({key for _, mapping in files for key in mapping.labels} - {line.key for _, line in lines}):
        yield SheetProblem.MAPPING_ENTRY_UNUSED(key=key)
