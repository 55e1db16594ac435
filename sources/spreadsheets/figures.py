"""From a company's files to its figures. What cannot be read for certain is withheld, with its cell and the cause."""

from collections.abc import Container, Iterator, Mapping, Sequence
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
from .decisions import decision_of
from .labels.ambiguous import read_loose_labels
from .labels.assign import assign_metrics, tell_repeated_profits_apart
from .labels.debt import place_borrowings, place_short_term_debt
from .labels.families import gather_families
from .labels.flows import classify_flows
from .labels.sections import tell_accounts_from_metrics
from .labels.signs import settle_signs, turn_liabilities
from .labels.statements import Section, sections_of
from .labels.subtotals import imply_subtotals, name_subtotals
from .labels.templates import drop_members, follow_template, without_notes
from .labels.totals import believe_sums, prefer_totals
from .labels.tree import SheetTree
from .labels.zeros import proofs
from .layout.alignment import rejoined
from .layout.blocks import blocks_of
from .layout.captions import loose_caption
from .layout.finder import TableFinder
from .layout.periods import Dating
from .layout.scales import apply_scales, read_values
from .layout.scope import keep_to_the_company
from .layout.tables import SheetLine, SheetTable
from .mapping_file import MappingFile, read_mapping
from .months import in_quarters
from .records import Doubt, Entry, SheetReading
from .remarks import SheetProblem
from .shelf import SHELF, Held, Holding
from .words.headings import Heading
from .words.titles import period_in_titles
from .words.vocabulary import LabelVocabulary, is_a

MAX_LINES = 5_000
MAX_PERIODS = 1_000
_COVER_ROWS = 30
_MINORITIES = ("minority_income", "minority_interest")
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
    for sheet in map(rejoined, file.sheets if wanted else without_notes(file.sheets)):
        if not (wanted and sheet.name) or sheet.name.lower() in wanted:
            finders = [TableFinder(sheet, block, vocabulary, mapping) for block in blocks_of(sheet, vocabulary, mapped)]
            by_sheet.append((sheet, [table for finder in finders for table in finder.find()]))
    tables = [table for _, found in by_sheet for table in found]
    if sum(len(table.lines) for table in tables) > MAX_LINES or any(len(t.columns) > MAX_PERIODS for t in tables):
        raise LimitError(f"has more than the limit of {MAX_LINES:,} lines or {MAX_PERIODS:,} periods", SAVE_APART)
    read_values(tables, mapping)
    covers = [sheet for sheet, found in by_sheet if not found]
    cover, cover_period = loose_caption(covers), _cover_period(covers)
    for sheet, found in by_sheet:
        footnote = loose_caption([sheet]).over(cover) if found else cover
        for table in found:
            name_subtotals(table, vocabulary)
            assign_metrics(table, vocabulary)
            drop_members(table)
            follow_template(table, vocabulary)
            table.period = cover_period if table.period == Heading() else table.period
            for line in table.lines:
                line.caption = line.caption.over(footnote)
    keep_to_the_company(tables)
    return tables


def _cover_period(sheets: list[Sheet]) -> Heading:
    """Only a span with its end counts, since a cover or a sheet of notes says much else."""
    rows = (row for sheet in sheets for row in sheet.rows[:_COVER_ROWS])
    said = {period_in_titles([" ".join(cell.text for cell in row.values())]) for row in rows}
    spans = {each for each in said if each.months and each.months > 1 and (each.ends or each.month)}
    return spans.pop() if len(spans) == 1 else Heading()


def read_holding(store: Store, holding: Holding, rulebook: Rulebook, unsaved: Mapping[str, bytes]) -> SheetReading:
    """Reads all of a company's files together. `unsaved` has those that are not in the store yet, by key."""

    def content(held: Held) -> bytes:
        return unsaved[held.key] if held.key in unsaved else SHELF.content(store, held.key, held.name)

    def mapping(held: Held | None) -> MappingFile:
        return read_mapping(held.name, content(held)) if held else MappingFile()

    shared, files = mapping(holding.mapping), []
    for held in holding.files:
        own = mapping(held.mapping)
        files.append((open_file(held.name, content(held)), shared.over(own) if held.superseded else own.over(shared)))
    with localcontext(EXACT):
        return _read_company(holding.company, files, rulebook)


def _read_company(company: str, files: Sequence[tuple[Opened, MappingFile]], rulebook: Rulebook) -> SheetReading:
    vocabulary = LabelVocabulary(rulebook)
    tables = [table for file, mapping in files for table in find_tables(file, mapping, vocabulary)]
    statements = [table for table in tables if any(line.metric for line in table.lines)]
    dated = Dating(statements, next((mapping.year_end for _, mapping in files if mapping.year_end), None)).columns
    undated_twelve_months = next(_undated_twelve_months(statements, dated), None)
    for table in statements:
        for at in [at for at in table.columns if (table, at) not in dated]:
            table.clear(at)
    tell_repeated_profits_apart(statements)
    sections = {table: sections_of(table, vocabulary.metrics) for table in statements}
    trees = {table: _settle_labels(table, sections[table], rulebook, vocabulary) for table in statements}
    proved = {table: {} if table.template else proofs(tree) for table, tree in trees.items()}
    for tree in trees.values():
        settle_signs(tree, vocabulary)
    apply_scales(statements, vocabulary)
    currency = main_currency(statements)
    columns = columns_in_use(statements, dated, currency)
    outcomes = [(rivals[0], decide(rivals)) for rivals in claims_of(columns, currency, vocabulary)]
    entries = [_entry(table, line, vocabulary) for table in tables for line in table.lines if line.cells]
    suspects = _suspects(
        [trees.get(table) or SheetTree(table, (), rulebook.lines) for table in tables], entries, vocabulary
    )
    read_from = {claim.table.sheet.file for claim, outcome in outcomes if isinstance(outcome, Stated)}
    outcomes = list(in_quarters([*outcomes, *zeros(outcomes, proved, suspects.keys())], vocabulary.metrics))
    figures = [(claim, outcome) for claim, outcome in outcomes if isinstance(outcome, Stated)]
    doubts = [outcome for _, outcome in outcomes if isinstance(outcome, Doubt)]
    told = (table for table in tables if table in trees or any(line.ignored for line in table.lines))
    problems = [not_read(table.sheet, cell, why) for table in told for cell, why in table.unread]
    problems += (doubt.reason for doubt in doubts if not doubt.blank)
    problems += (SheetProblem.SHEET_HIDDEN(file=file.name, sheet=name) for file, _ in files for name in file.hidden)
    problems += _mapping_problems(files, tables)
    return SheetReading(
        company,
        figures=[figure for _, figure in figures],
        years=[FiscalYear(*year) for year in sorted({year for claim, _ in figures for year in claim.dated.years})],
        notes={f.location: notes for claim, f in figures if (notes := (*claim.line.notes, *claim.dated.notes))},
        doubts=doubts,
        entries=entries,
        problems=list(dict.fromkeys(problems)),
        forecasts=sorted({figure.end for claim, figure in figures if claim.dated.forecast}),
        currency=currency,
        industry=next((mapping.industry for _, mapping in files if mapping.industry), None),
        suspects=suspects,
        files_with_figures=read_from,
        statements=[
            printed
            for table in statements
            for section in sections[table]
            if (printed := printed_statement(table, section, columns[table], currency, rulebook)).columns
        ],
        unread_years=_unread_years(statements),
        decisions=[decision_of(trees[table], columns[table], currency) for table in statements if columns[table]],
        undated_twelve_months=undated_twelve_months,
    )


def _unread_years(tables: list[SheetTable]) -> dict[int, list[Remark]]:
    years: dict[int, list[Remark]] = {}
    for table in tables:
        named = {column.cell: column.heading.last_year for column in table.columns.values()}
        for cell, why in table.unread:
            if year := named.get(cell):
                years.setdefault(year, []).append(not_read(table.sheet, cell, why))
    return years


def _undated_twelve_months(tables: list[SheetTable], dated: Container[tuple[SheetTable, int]]) -> Iterator[Remark]:
    """Columns such as Yahoo's "TTM" that were not read, and that are later than those that were."""
    for table in tables:
        lines = [line for line in table.lines if line.metric]
        read = [[line.values.get(at) for line in lines] for at in table.columns if (table, at) in dated]
        for at, column in table.columns.items():
            if column.heading.trailing and [line.values.get(at) for line in lines] not in read:
                yield from (not_read(table.sheet, cell, why) for cell, why in table.unread if cell == column.cell)


def _settle_labels(
    table: SheetTable, sections: list[Section], rulebook: Rulebook, vocabulary: LabelVocabulary
) -> SheetTree:
    tree = SheetTree(table, sections, rulebook.lines)
    if table.template:
        return tree
    turn_liabilities(tree)
    named = [line.metric for line in table.lines]
    read_loose_labels(tree)
    if named != [line.metric for line in table.lines]:  # the loose labels may have named more totals
        tree = SheetTree(table, sections, rulebook.lines)
    place_borrowings(tree)
    prefer_totals(tree)
    tell_accounts_from_metrics(table)
    believe_sums(tree)
    imply_subtotals(tree, vocabulary)
    gather_families(tree, vocabulary)
    classify_flows(tree)
    place_short_term_debt(tree)
    return tree


def _entry(table: SheetTable, line: SheetLine, vocabulary: LabelVocabulary) -> Entry:
    suggestion = None if line.metric or line.remark else vocabulary.corrected(line.label)
    cell = table.sheet.address(line.cell)
    metric = line.metric or next((feed.metric for feed in line.feeds if line.remark), None)
    return Entry(table.sheet.file, cell, line.label, metric, line.remark, suggestion, line.statement, line.ignored)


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
        if line.statement != "balance" and line.has_amounts and is_a("write_down", line.label) and not tree.terms(line):
            alike.setdefault("amortization", entry)
        if line.has_amounts and not line.is_total and is_a("minority", line.label):
            kinds = {"income": _MINORITIES[:1], "balance": _MINORITIES[1:], None: _MINORITIES}
            alike |= dict.fromkeys(kinds.get(line.statement, ()), entry)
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
