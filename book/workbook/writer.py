"""A table as an Excel workbook, in which ratios are live formulas over the reported figures."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from io import BytesIO

from msgspec.structs import replace
from xlsxwriter import Workbook

from ...engine.core.display import in_millions
from ...engine.core.errors import LimitError, RequestError
from ...engine.core.units import Unit
from ...engine.evaluation.explanation import document_of
from ...engine.evaluation.result import Result
from ...engine.evaluation.trace import Trace
from ..render.comparability import price_dates, short_name, warnings_for
from ..render.grid import GridRow, ResultGrid, common, grouped, row_title
from .changes import Lever, written_out
from .formulas import FIRST_ROW, OMITTED, Entries, InputEntry, Working, cell_for, formula_for, peers_of, word_for
from .sheet import HEADER, QUIET, RIGHT, RULED, WRAPPED, SheetWriter, new_workbook, number_format
from .statements import Exhibit, add_exhibits
from .summary import SummarySheet, read_limits

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MAX_RESULTS, MAX_COLUMNS, MAX_ROWS = 50_000, 16_000, 1_000_000

_TOP = FIRST_ROW - 1  # rows are counted from 0 here
_CORNER = 6, 2  # of the figures on the Ratios sheet, under three rows of headings and beside names and units
_COLUMNS_A_PAGE = 12
_EDITABLE = {"font_color": "#0000FF", "align": "right"}
_FILLABLE = {"bg_color": "#FFF8E1"}
_INDENTED = {"align": "left", "indent": 1}
LEGEND = "missing: an input is lacking. n.m.: not meaningful. n.a.: does not apply to the industry."

# Writes a sheet of the results, given the formula of each and the notes that hold for all.
FrontSheet = Callable[[Workbook, dict[Result, str], list[str]], None]


def workbook_bytes(
    table: Sequence[Result],
    limits: Mapping[str, str] | None = None,
    front: FrontSheet | None = None,
    sheets: Iterable[Exhibit] = (),
) -> bytes:
    """The content of an .xlsx file. The same table gives the same bytes. `front` replaces the Ratios sheet."""
    grid = ResultGrid(table)
    if not table:
        raise RequestError("a workbook needs at least one result")
    if len(table) > MAX_RESULTS or len(grid.columns) > MAX_COLUMNS:
        raise LimitError(f"a workbook holds {MAX_RESULTS:,} results in {MAX_COLUMNS:,} columns; ask for less, or CSV")
    tests, levers = read_limits(limits or {}, grid.rows), list[Lever]()
    live = {result: written_out(result, levers) for row in grid.rows for result in row.values()}
    peers = {peer: written_out(_with_parameters(peer, each), levers) for each in live for peer in peers_of(each)}
    entries, workings = Entries([*live.values(), *peers.values()]), dict[str, Working]()
    cells: dict[object, str] = {peer: cell_for(twin, entries, workings) for peer, twin in peers.items()}
    formulas = {result: formula_for(twin, entries, workings, cells) for result, twin in live.items()}
    if max(len(entries.rows), len(workings)) > MAX_ROWS:
        raise LimitError(f"the inputs or workings would take more than {MAX_ROWS:,} rows; ask for less")

    content = BytesIO()
    with new_workbook(content, max((result.as_of for result in table if result.as_of), default=None)) as workbook:
        everywhere = common(result.notes for result in table if result.inputs)  # written once, under the table
        if front:
            front(workbook, formulas, everywhere)
        if tests or levers:
            summary = SummarySheet(workbook, _title(grid), grid, _CORNER)
            summary.limits(tests)
            summary.changes(levers, entries)
        if not front:
            _ratios(workbook, grid, formulas, everywhere)
        add_exhibits(workbook, sheets)
        _inputs(workbook, entries.rows, everywhere)
        if workings:
            _workings(workbook, list(workings.values()))
        _notes(workbook, grid.rows, everywhere)
    return content.getvalue()


def _with_parameters(peer: Result, result: Result) -> Result:
    """So that a parameter of the request is one cell, for the company and its peers alike."""
    plan = replace(peer.trace.plan, parameters=result.parameters)
    return peer.renamed(Trace(plan, peer.trace.values, peer.trace.spots), peer.asked)


def _ratios(workbook: Workbook, grid: ResultGrid, formulas: dict[Result, str], everywhere: list[str]) -> None:
    rows, columns = grid.rows, grid.columns
    firsts = {result.company: result for result in reversed(columns.values())}
    companies = list(dict.fromkeys(company for company, _ in columns))
    sheet = SheetWriter(workbook, "Ratios", _title(grid), "Each figure is a formula over the Inputs sheet.")
    titles = [row_title(list(row.values())) for row in rows]
    widths = [max(12, len(label) + 2, min(len(short_name(company)) + 2, 24)) for company, label in columns]
    sheet.set_widths([min(max(28, *map(len, titles)) + 2, 52), 14, *widths])
    top = _CORNER[0]
    for line, heading in enumerate(("Company", "Period", "Ended"), top - 3):
        sheet.text(line, 0, heading, HEADER)
        sheet.text(line, 1, "Unit" if heading == "Ended" else "", HEADER)
    edges = [{"left": 1, "left_color": "#999999"} if firsts[c.company] is c else {} for c in columns.values()]
    for column, (result, edge) in enumerate(zip(columns.values(), edges, strict=True), 2):
        sheet.text(top - 3, column, short_name(result.company), HEADER, RIGHT, edge)
        sheet.text(top - 2, column, result.column, HEADER, RIGHT, edge)
        sheet.day(top - 1, column, result.period.end, HEADER, RIGHT, edge, {"bold": False})

    for line, (row, name) in enumerate(zip(rows, titles, strict=True), top):
        unit, formats = row_formats(list(row.values()))
        sheet.text(line, 0, name, RULED, WRAPPED)
        sheet.text(line, 1, unit, RULED, QUIET)
        for column, (key, edge) in enumerate(zip(columns, edges, strict=True), 2):
            if result := row.get(key):
                style = {"num_format": formats[result.currency]}
                sheet.formula(line, column, formulas[result], result.trace.values[-1], RULED, edge, style)
                if remarks := cell_remarks(result, everywhere):
                    sheet.comment(line, column, [f"{kind}: {text}" for kind, text in remarks])
    sheet.grey_out_words(top, 2, top + len(rows) - 1, len(columns) + 1)

    below = [(f"Warning: {warning}", {"bold": True}) for warning in warnings_for(list(formulas))]
    quiet = [LEGEND, "Reasons and assumptions are in the cells' comments and on the Notes sheet."]
    quiet += (f"Note: {note}" for note in everywhere)
    quiet += (provenance([r for r in formulas if r.company == company]) for company in companies)
    for line, (text, style) in enumerate([*below, *((text, QUIET) for text in quiet)], top + len(rows) + 1):
        sheet.text(line, 0, text, style)
    sheet.page.freeze_panes(top, 2)
    sheet.page.repeat_rows(top - 3, top - 1)
    sheet.page.repeat_columns(0, 1)
    sheet.page.fit_to_pages(1 + (len(columns) - 1) // _COLUMNS_A_PAGE, 0)


def _title(grid: ResultGrid) -> str:
    companies = list(dict.fromkeys(company for company, _ in grid.columns))
    return _listed([str(company) if len(companies) <= 2 else short_name(company) for company in companies])


def row_formats(row: list[Result]) -> tuple[str, dict[str | None, str]]:
    """The row's unit in words, and its number format by currency. Where currencies differ, each cell names its own."""
    unit, numbers = row[0].unit, [result.value for result in row if result.value is not None]
    if row[0].in_points:  # a format cannot multiply by 100 without showing a percent sign
        return "% points", {None: "+0.00%;-0.00%;0.00%"}
    millions = unit in (Unit.MONEY, Unit.SHARES) and in_millions(numbers)
    # A number with a fraction, if there is one, decides how many decimals the row shows.
    finest = max(numbers, key=lambda number: number != number.to_integral_value(), default=None)
    base = "#,##0.0,," if millions else number_format(unit, finest)
    currencies = {result.currency for result in row if result.currency}
    formats: dict[str | None, str] = dict.fromkeys([None, *currencies], base)
    if len(currencies) > 1:
        formats |= {code: f'{base} "{"".join(filter(str.isalpha, code))}"' for code in currencies}
    words = _unit_words(unit, currencies.pop() if len(currencies) == 1 else None)
    return f"{words} millions".strip() if millions else words, formats


def _unit_words(unit: Unit | None, currency: str | None) -> str:
    words = {Unit.MONEY: currency or "", Unit.MONEY_PER_SHARE: f"{currency or ''} per share", Unit.PERCENT: "%"}
    return words.get(unit, unit.value).strip() if unit else ""


def _inputs(workbook: Workbook, entries: list[InputEntry], everywhere: list[str]) -> None:
    advice = f'Type over a value and the ratios follow, but do not sort the rows. Only "{OMITTED}" may count as zero.'
    sheet = SheetWriter(workbook, "Inputs", "Inputs", advice)
    columns = {"Company": 11, "Item": 36, "Period": 14, "Value": 18, "Unit": 16, "From": 11, "To": 11}
    sheet.list_under(_TOP - 1, columns | {"Source": 23, "Reported as, and remarks": 70})
    for line, entry in enumerate(entries, _TOP):
        value, figure = entry.value, entry.value.input
        _wrapped_cells(sheet, line, entry.company or "All", entry.name, entry.period)
        style = {"num_format": number_format(entry.unit, value.number)}
        if value.number is None:
            sheet.text(line, 3, word_for(value), RULED, _EDITABLE, _FILLABLE, style)
        else:
            sheet.number(line, 3, value.number, RULED, _EDITABLE, style)
        sheet.text(line, 4, _unit_words(entry.unit, value.currency), RULED, QUIET, _INDENTED)
        sheet.day(line, 5, entry.start, RULED, {"align": "left"})
        sheet.day(line, 6, entry.end, RULED, {"align": "left"})
        if figure is None:
            sheet.text(line, 7, "" if entry.company else "a parameter", RULED)
        elif figure.form:
            filing = f"{figure.form} filed {figure.filed}" if figure.filed else figure.form
            sheet.link(line, 7, filing, figure.location, RULED)
        else:
            sheet.link(line, 7, figure.location, figure.location, RULED, WRAPPED)
        sheet.text(line, 8, "; ".join(_about(entry, everywhere)), RULED, QUIET, WRAPPED)


def _about(entry: InputEntry, everywhere: list[str]) -> list[str]:
    value, figure = entry.value, entry.value.input
    notes = [note for note in map(str, value.notes) if note not in everywhere]
    remarks = [*map(str, (*value.reasons, *value.assumptions)), *notes]
    if figure is None:
        return remarks
    if figure.derivation and not any(figure.derivation in remark for remark in remarks):
        remarks.append(figure.derivation)
    return [*figure.concepts, *remarks, *dict.fromkeys(map(document_of, figure.parts))]


def _workings(workbook: Workbook, workings: list[Working]) -> None:
    sheet = SheetWriter(workbook, "Workings", "Workings", "The steps between the inputs and the ratios.")
    columns = {"Company": 11, "Step": 42, "Period": 14, "Value": 18, "Unit": 16, "Formula": 80}
    sheet.list_under(_TOP - 1, columns)
    for line, working in enumerate(workings, _TOP):
        _wrapped_cells(sheet, line, working.company, working.name or working.meaning[:60], working.period)
        style = {"num_format": number_format(working.unit, working.value.number)}
        sheet.formula(line, 3, working.formula, working.value, RULED, style)
        sheet.text(line, 4, _unit_words(working.unit, working.value.currency), RULED, QUIET, _INDENTED)
        sheet.text(line, 5, working.meaning, RULED, QUIET, WRAPPED)
    sheet.grey_out_words(_TOP, 3, _TOP + len(workings) - 1, 3)


def _wrapped_cells(sheet: SheetWriter, line: int, *texts: str) -> None:
    for column, text in enumerate(texts):
        sheet.text(line, column, text, RULED, WRAPPED)


def _notes(workbook: Workbook, rows: list[GridRow], everywhere: list[str]) -> None:
    lines: list[tuple[str, ...]] = []
    for row in rows:
        first, title = next(iter(row.values())), row_title(list(row.values()))
        lines.append((title, "All", "Definition", f"{first.formula} (fingerprint {first.fingerprint})"))
        places: dict[tuple[str, str], list[str]] = {}
        for (company, period), result in row.items():
            for remark in cell_remarks(result, everywhere):
                places.setdefault(remark, []).append(f"{short_name(company)} {period}")
        lines += ((title, "All" if len(at) == len(row) > 1 else ", ".join(at), *what) for what, at in places.items())
    if any(result.base or result.as_filed for row in rows for result in row.values()):
        # A change is assumed by most of the ratios, so each remark is made once, for all that it concerns.
        alike = grouped(lines, lambda line: line[1:])
        lines = [(", ".join(line[0] for line in own), *remark) for remark, own in alike.items()]
    sheet = SheetWriter(workbook, "Notes", "Notes", "These describe the figures as exported. They do not follow edits.")
    sheet.list_under(_TOP - 1, {"Ratio": 36, "For": 24, "Kind": 15, "Note": 100})
    for line, texts in enumerate(lines, _TOP):
        _wrapped_cells(sheet, line, *texts)


def cell_remarks(result: Result, everywhere: list[str]) -> list[tuple[str, str]]:
    return [
        *([(result.display.capitalize(), result.reason)] if result.reason else []),
        *([("As filed", result.as_filed.display)] if result.as_filed and not result.scenario else []),
        *(("Assumed", assumption) for assumption in result.assumptions),
        *(("Note", note) for note in result.notes if note not in everywhere),
    ]


def provenance(results: list[Result]) -> str:
    first, days = results[0], ", ".join(map(str, price_dates(results)))
    dates = (f", as filed by {first.as_of}" if first.as_of else "") + (f", priced on {days}" if days else "")
    return f"{first.company}: source {first.source}{dates}"


def _listed(names: list[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")
