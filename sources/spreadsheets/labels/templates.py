"""Exports with a fixed form: the tables of data sites, and the workbook that the SEC makes of a filing."""

import re
from collections.abc import Sequence

from ...files.grid import Sheet
from ..layout.tables import SheetLine, SheetTable
from ..words.captions import statement_in
from ..words.lexicon import phrases
from ..words.vocabulary import LABEL_WORDS, LabelVocabulary, is_a, listed, spelling, unjoined
from .assign import fit_statement
from .debt import DEBTS
from .identities import line_of, ties

_FILING_TITLE = re.compile(r" - [A-Z]{3} \(.{1,4}\)|\([A-Z]{3} \W\)")  # "... - USD ($)", and formerly "(USD $)"
_DETAILS = phrases(LABEL_WORDS["filing_details"])
_LAST_LINES = ("net_income", "net_income_including_minorities", "total_liabilities_and_equity")
_AFTER_PROFIT = ("net_income", "minority_income", "net_income_to_common", "preferred_dividends", "comprehensive_income")


def _title_of(sheet: Sheet) -> str:
    return sheet.rows[0][0].text if sheet.rows and 0 in sheet.rows[0] else ""


def without_notes(sheets: Sequence[Sheet]) -> list[Sheet]:
    """Of a filing's workbook, the three statements. Its notes repeat their labels for segments and other parts."""
    titled = [sheet for sheet in sheets if _FILING_TITLE.search(_title_of(sheet))]
    main = [sheet for sheet in titled if not _DETAILS.search(_title_of(sheet))]
    statements = [sheet for sheet in main if statement_in(_title_of(sheet))]
    if not statements:
        return list(sheets)
    if "income" not in (statement_in(_title_of(sheet)) for sheet in statements):
        statements += [
            sheet for sheet in main if re.search(r"comprehensive|\b(income|loss)\b", _title_of(sheet), re.I)
        ][:1]
    return statements


def drop_members(table: SheetTable) -> None:
    """Below a filing's statement, its workbook repeats lines for each product or class, under that one's name."""
    if not _FILING_TITLE.search(_title_of(table.sheet)):
        return
    seen: set[str] = set()
    is_past = has_heading = False
    for line in table.lines:
        has_heading |= is_past and not line.cells
        if line.metric and has_heading and not line.key:
            is_money = not line.metric.startswith(("eps_", "shares_", "dividends_per"))
            if line.metric in seen or (is_money and line.metric not in _AFTER_PROFIT and line.statement != "cashflow"):
                line.metric, line.remark = None, "it is for one product, segment or class"
        if line.metric:
            seen.add(line.metric)
            is_past |= line.metric in _LAST_LINES and line.statement != "cashflow"


def follow_template(table: SheetTable, vocabulary: LabelVocabulary) -> None:
    by_label: dict[str, SheetLine] = {}
    for line in table.lines:
        if line.cells:
            by_label.setdefault(spelling(unjoined(line.label)), line)
    known = LABEL_WORDS["templates"].items()
    name = next(
        (name for name, each in known if not by_label.keys().isdisjoint(map(spelling, listed(each["signs"])))), None
    )
    if not name:
        return
    table.template, template = name, LABEL_WORDS["templates"][name]
    free = [line for line in table.lines if line.cells and not line.key]
    chosen: dict[SheetLine, str] = {}
    for metric, labels in template["labels"].items():
        lines = (by_label.get(spelling(label)) for label in listed(labels))
        if line := next((line for line in lines if line in free and line not in chosen), None):
            chosen[line] = metric
    never = set(map(spelling, listed(template["never"])))
    for line in free:
        if line in chosen:
            line.metric, line.remark = chosen[line], ""
            fit_statement(line, vocabulary)
        elif not line.metric or line.metric in chosen.values() or spelling(unjoined(line.label)) in never:
            line.metric, line.remark = None, f"a detail in the layout of {name}"
        for at in [at for at, cell in line.cells.items() if cell.text == template.get("blank")]:
            del line.values[at], line.printed[at]
    _mind_leases(table)


def _mind_leases(table: SheetTable) -> None:
    """Data sites count all leases as debt, and do not say which of them are operating leases."""
    leases = [line for line in table.lines if line.has_amounts and not line.key and is_a("lease", unjoined(line.label))]
    leases = [line for line in leases if line.statement != "cashflow"]
    total, loans = line_of(table, "total_debt"), [line for line in table.lines if line.metric in DEBTS]
    for line in leases:
        line.may_be = ("total_debt",)
    if leases and total and not total.key and not ties(total, loans):
        total.withhold(
            f"may include operating leases, as {leases[0].cited} shows; map it, or else the loans, to total_debt"
        )
