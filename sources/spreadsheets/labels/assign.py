"""Gives each line its metric, by its label and by where it stands."""

import re
from collections.abc import Sequence

from ....engine.core.errors import did_you_mean
from ....engine.core.units import Unit
from ....engine.language.definitions import Kind
from ..layout.tables import SheetLine, SheetTable
from ..mapping_file import IGNORE
from ..words.captions import scopes_in, statement_in
from ..words.lexicon import phrases
from ..words.vocabulary import LABEL_WORDS, LabelVocabulary, is_subheading, spelling, split_units
from .identities import ties

# Lines that show a statement to have begun, even if no title says so.
_HALLMARKS = {
    **dict.fromkeys(("revenue", "cost_of_revenue", "gross_profit"), "income"),
    **dict.fromkeys(
        ("total_assets", "current_assets", "current_liabilities", "total_liabilities", "equity"), "balance"
    ),
    **dict.fromkeys(("operating_cash_flow", "investing_cash_flow", "financing_cash_flow", "capex"), "cashflow"),
}
_CHANGES = {
    "receivables": "change_in_receivables",
    "inventory": "change_in_inventory",
    "accounts_payable": "change_in_payables",
    "deferred_revenue": "change_in_deferred_revenue",
}
_PROFITS = ("net_income", "net_income_including_minorities")
_CURRENT_ONLY = {
    "assets": ("cash", "receivables", "inventory", "prepaid_expenses", "short_term_investments"),
    "liabilities": ("accounts_payable", "accrued_liabilities", "payables_and_accruals", "deferred_revenue"),
}
_SIDE = re.compile(r"(non|longterm)?(?:current)?(assets|liabilities)")
_SHARE_COUNTS = re.compile(r"weighted|shares used|number of shares|shares outstanding|^shares\b|share count", re.I)
_PER_SHARE = re.compile(r"per (?:\w+ )?share|\beps\b", re.I)
# Unlike "Earnings per share", such a heading is about any line below it.
_ALL_PER_SHARE = re.compile(
    r"(?:data |amounts |figures )?per (?:\w+ )?share(?: data| amounts| figures| information)?", re.I
)
_RELATIVE = re.compile(
    r"%|\b(?:percent|percentage|growth|margins|ratios|common.size|of which|segments?"
    r"|by (?:region|product|geography|division))\b",
    re.I,
)
_MOST_PER_SHARE = 1000  # a larger amount below such a heading is the company's own again
_OWNERS = phrases(LABEL_WORDS["owners"])
_MINORITIES = ("minority_interest", "minority_income")
_BORROWINGS = {"debt", "borrowings", "termdebt", "loansborrowings", "loans", "bankloans", "longtermdebt"}


def assign_metrics(table: SheetTable, vocabulary: LabelVocabulary) -> None:
    _assign_statements(table, vocabulary)
    keys = {spelling(key): key for key in table.mapping.labels}
    titles = (SheetLine(cell, split_units(cell.text)[0], {}) for cell in table.titles)
    section = next((title for title in titles if _ALL_PER_SHARE.fullmatch(title.label)), None)
    side: tuple[bool, str] | None = None
    for line in table.lines:
        if not line.cells:
            section = line
            side = _side(line.label) or (side if _stays_on_side(line.label, vocabulary) else None)
            continue
        if section and _ends_section(section, line, vocabulary):
            section = None
        heading = section.label if section else line.group
        written = f"{section.cell.text if section else line.group} {line.cell.text}"
        by_place = (table.sheet.address(line.cell), line.cell.address, written, f"{heading} {line.label}")
        by_label = (line.cell.text, line.label)
        if key := next((keys[form] for form in map(spelling, by_place + by_label) if form in keys), None):
            _follow_entry(line, key, table.mapping.labels[key], vocabulary)
            if spelling(key) in map(spelling, by_label):
                fit_statement(line, vocabulary)
        else:
            _look_up(line, heading, _side(line.group) or side, vocabulary)
            fit_statement(line, vocabulary)
        if section and line.metric and vocabulary.metrics[line.metric].unit is not Unit.MONEY:
            line.units = line.units.over(section.units)
        if line.metric in ("current_assets", "current_liabilities"):
            side = side and (False, side[1])
        elif line.metric in ("total_assets", "total_liabilities", "noncurrent_assets", "noncurrent_liabilities"):
            side = None
        if line.is_total and not _RELATIVE.search(heading):
            section = None
    _tell_profits_apart(table)


def _stays_on_side(heading: str, vocabulary: LabelVocabulary) -> bool:
    return is_subheading(heading) or vocabulary.find(heading) not in (None, "equity", "total_equity", "ppe_net")


def _ends_section(section: SheetLine, line: SheetLine, vocabulary: LabelVocabulary) -> bool:
    """A gap or a main line such as revenue ends a section, unless the line is the section's first."""
    is_small = all(abs(value) < _MOST_PER_SHARE for value in line.values.values())
    if is_small and not line.after_gap and _ALL_PER_SHARE.fullmatch(section.label):
        return False
    is_main = vocabulary.find(line.label) in _HALLMARKS and not _RELATIVE.search(section.label)
    distance = abs(line.cell.row - section.cell.row) + abs(line.cell.column - section.cell.column)
    return (line.after_gap or is_main) and distance > (2 if line.after_gap else 1)


def _side(heading: str) -> tuple[bool, str] | None:
    """Under "Current assets" and the like: whether lines are current, and whether assets or liabilities."""
    key = spelling(heading)
    match = _SIDE.fullmatch(key)
    return (not match[1], match[2]) if match and key != match[2] else None


def _assign_statements(table: SheetTable, vocabulary: LabelVocabulary) -> None:
    sheet = table.sheet
    titles = (*(cell.text for cell in reversed(table.titles)), sheet.name or sheet.file.rpartition(".")[0])
    metrics = [vocabulary.find(line.label) if line.cells else None for line in table.lines]
    statement = next(filter(None, map(statement_in, titles)), None)
    if not statement and {_HALLMARKS.get(name or "") for name in metrics} <= {"cashflow", None}:
        statement = "cashflow" if {"operating_cash_flow", "investing_cash_flow"} <= set(metrics) else None
    strays: list[SheetLine] = []  # since the last line that belongs to the statement
    for line, name in zip(table.lines, metrics, strict=True):
        if named := statement_in(line.group if line.cells else line.label):
            statement, strays = named, []
        elif statement and _HALLMARKS.get(name or "", statement) != statement:
            statement = None
            for stray in strays:
                stray.statement = None
        line.statement = statement
        if name and vocabulary.metrics[name].statement == statement:
            strays = []
        elif statement:
            strays.append(line)


def _follow_entry(line: SheetLine, key: str, entry: str, vocabulary: LabelVocabulary) -> None:
    line.key, line.sign = key, {"-": -1, "+": 1}.get(entry[:1])
    if entry.lower() == IGNORE:
        line.ignored, line.remark = True, "ignored by the mapping file"
    elif metric := vocabulary.meant(entry):
        line.metric, line.remark = metric, "by the mapping file"
    else:
        hint = did_you_mean(entry, vocabulary.metrics) or "correct it"
        line.misnamed, line.remark = True, f'the mapping file names "{entry}", which is not a metric; {hint}'


def _look_up(line: SheetLine, heading: str, side: tuple[bool, str] | None, vocabulary: LabelVocabulary) -> None:
    label, key, find = line.label, spelling(line.label), vocabulary.find
    plain = vocabulary.match(label)
    if _RELATIVE.search(heading) or all(cell.text.endswith("%") for cell in line.cells.values()):
        line.remark = f'stands under "{heading}"' if _RELATIVE.search(heading) else "holds percentages"
    elif "adjusted" in scopes_in(heading):
        line.remark = f'stands under "{heading}"'
    elif (
        "attributable" in heading.lower()
        and not _PER_SHARE.search(heading)
        and (plain in _MINORITIES or (not plain and _OWNERS.search(label)))
    ):
        share = "minority_income" if plain in _MINORITIES else "net_income"
        line.metric = None if re.search("comprehensive|equity|continu", heading, re.I) else share
        line.metric = line.metric or (plain if "equity" in heading.lower() else None)
        line.remark = f'stands under "{heading}"'
    elif key in ("basic", "diluted", "basicdiluted") and (_SHARE_COUNTS.search(heading) or _PER_SHARE.search(heading)):
        line.metric = f"{'shares' if _SHARE_COUNTS.search(heading) else 'eps'}_{key.replace('basicd', 'd')}"
    elif _PER_SHARE.search(heading) and plain and vocabulary.metrics[plain].unit is Unit.MONEY:
        line.metric = find(f"{label} per share")
        line.remark = "" if line.metric else f'stands under "{heading}"'
    elif side and side[1] == "liabilities" and key in _BORROWINGS:
        current = "current_portion_of_long_term_debt" if "term" in key else "short_term_borrowings"
        line.metric = current if side[0] else "long_term_debt"
    elif side and (sided := find(f"{'current' if side[0] else 'non-current'} {label}")) and key != side[1]:
        line.metric = sided
    elif side and not side[0] and plain in _CURRENT_ONLY[side[1]]:
        line.remark = f"is among the non-current {side[1]}"
    elif key == "total":  # no sum has shown it to be its section's, so it may be that of several
        line.metric = None if side else find(heading)
    else:
        line.metric = (heading and find(f"{heading} {label}")) or plain
    if line.metric and line.metric != plain:
        line.remark = f'under "{heading}"' if heading else "by its place in the statement"


def fit_statement(line: SheetLine, vocabulary: LabelVocabulary) -> None:
    """The same words mean different things on different statements."""
    if not (line.metric and line.statement) or (line.label == line.metric and "_" in line.label):
        return
    metric = vocabulary.metrics[line.metric]
    balance = metric.kind is Kind.BALANCE
    if metric.statement == line.statement or metric.unit is not Unit.MONEY:
        return
    if line.statement == "cashflow" and balance:
        line.metric, line.remark = _CHANGES.get(line.metric), "on the cash flow statement it is a change, not a balance"
    elif line.statement == "income" and line.metric == "minority_interest":
        line.metric, line.remark = "minority_income", "on the income statement"
    elif line.metric in _PROFITS or line.statement == "income":
        line.stand_in = True
    elif line.statement == "balance" and not balance:
        line.metric, line.remark = None, f"on the balance sheet it is not {metric.name}"
    elif line.statement == "cashflow" and metric.statement == "income":
        line.metric, line.remark = None, f"on the cash flow statement it need not be {metric.name}"


def _tell_profits_apart(table: SheetTable) -> None:
    """A "Net income" that stands above the minorities' share includes it, and a profit struck after it does not."""
    lines = [line for line in table.lines if line.metric in (*_PROFITS, "minority_income") and not line.stand_in]
    metrics = [line.metric for line in lines]
    if metrics[1:] == ["minority_income", _PROFITS[1]] and metrics[0] in _PROFITS:
        whole, share, rest = lines
        if not (whole.key or rest.key) and share.has_amounts and ties(rest, [whole], [share]):
            whole.metric = _PROFITS[1]
            rest.metric, rest.remark = "net_income", "it is struck after the minorities' share"
    if metrics[:1] != ["net_income"] or "minority_income" not in metrics or _PROFITS[1] in metrics:
        return
    first = lines[0]
    if not (first.key or "_" in first.label or "attributable" in first.label.lower()):
        first.metric, first.remark = "net_income_including_minorities", "it stands above the minorities' share"


def tell_repeated_profits_apart(tables: Sequence[SheetTable]) -> None:
    """Where there are minorities, the "Net income" that opens the cash flows includes their share."""
    lines = [line for table in tables for line in table.lines]
    if any(line.metric == "minority_income" and line.has_amounts for line in lines):
        for line in lines:
            if line.metric == "net_income" and line.stand_in and not (line.key or "attributable" in line.label.lower()):
                line.metric = "net_income_including_minorities"
