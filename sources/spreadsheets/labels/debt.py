"""Finds the loans among a table's liabilities, and tells from its subtotals when each falls due."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..layout.tables import SheetLine, SheetTable
from .sections import stands_before_deduction
from .subtotals import line_of, parts_of, position_of, ties

# Anything that may be a borrowing.
LIKE_DEBT = re.compile(
    r"\b(?:debt|of ltd|loans?|borrowings?|overdrafts?|bonds?|debentures?|notes? payable|notes?$|mortgages?|revolver"
    r"|revolving|loc|credit (?:lines?|facility|facilities)|lines? of credit|(?:finance|capital) leases?"
    r"|(?:senior|convertible|promissory|subordinated) notes?|hire purchase|invoice (?:discounting|finance)|factoring"
    r"|(?:equipment|vehicle|asset) financ\w+|current maturities|due to banks?"
    r"|home equity|heloc|eidl|ppp|pay(?:roll|check) protection"
    r"|credit cards?(?: payable)?$|creditors\b.* after (?:more than )?(?:one|1) year)\b"
    r"(?!.*\b(?:receivable|securities|(?<!payable )(?<!due )(?<!owed )to)\b)",
    re.I,
)
_KIND = r"(?:(?:bank|term|senior|secured|unsecured|subordinated|equipment|vehicle|sba|other|(?:long|short) term) )*"
_LOAN = (
    r"(?:debt|ltd|borrowings?|loans?(?: and (?:overdrafts|borrowings))?|overdrafts?|mortgages?|notes? payable|revolver"
    r"|(?:revolving )?(?:lines? of credit|credit (?:line|facility))|revolving loan)"
    r"(?: payable)?(?: to banks?)?(?: [a-d1-9])?"
)
_DUE_SOON = r"current (?:portion|maturities)|due within one year"
_DUE_LATER = (
    r"(?:net of|less|excluding) current (?:portion|maturities)|(?:non ?current|long term)(?: portion)?"
    r"|due after (?:more than )?one year|net"
)
# Sure borrowings, in lower case without punctuation. Owners' loans are left out: lenders may count them as equity.
_BORROWING = re.compile(
    rf"(?:(?:{_DUE_SOON}|{_DUE_LATER})(?: of)? )?{_KIND}{_LOAN}(?: (?:{_DUE_SOON}|current|{_DUE_LATER}))?"
)
_INSTALMENT = re.compile(rf"{_DUE_SOON}|(?<!short )\bterm\b|ltd|mortgage")
# Liabilities that are known to be something else. "Payable" alone is not enough: a loan may be named for its lender.
_NOT_DEBT = re.compile(
    r"\b(?:deferred|unearned|accru\w+|provisions?|tax(?:es|ation)?|vat|gst|hst|paye|nic?|social security"
    r"|payroll|wages|salaries|compensation|bonus\w*|commissions?|vacation|holiday"
    r"|pensions?|retirement|superannuation|benefits?|dividends?"
    r"|warrant(?:y|ies)|gift cards?|rebates?|operating leases?|contract liabilit\w+|billings in excess|held for sale"
    r"|(?:customer|client|tenant|security) (?:deposits?|advances?)|(?:advances|deposits) from customers"
    r"|(?:trade|accounts?|interest|rent) payables?|trade creditors|commitments and contingencies)\b"
    r"|^(?:total )?other (?:(?:non.?)?current |long.term )?(?:liabilities|payables|creditors)$",
    re.I,
)
# Words that make one of those possible debt: "Deferred financing costs", "Trade payables under supplier finance".
_FINANCING = re.compile(r"financ|funding|\b(?:loans?|debt|borrow\w+|notes? payable|issuance)\b", re.I)
_LIKE_EQUITY = re.compile(
    r"\b(?:draw(?:s|ings?)?|distributions?|contributions?|retained|opening balance|earnings|surplus|equity"
    r"|(?:share|paid.in|contributed|issued|(?:member|partner|owner|proprietor)\S*) (?:capital|investments?)"
    r"|capital (?:accounts?|introduced|stock|redemption)|(?:common|preferred|treasury|ordinary) (?:stock|shares)"
    r"|(?:revaluation|other|capital|merger) reserves?|profit (?:and|&) loss|(?:general|limited) partners?)\b"
    r"|^(?:reserves|capital)$",
    re.I,
)

_CURRENT_PARTS = ("short_term_borrowings", "current_portion_of_long_term_debt", "commercial_paper")
_CURRENT_DEBTS = ("short_term_debt", *_CURRENT_PARTS)
_DEBTS = (*_CURRENT_DEBTS, "long_term_debt")
_SUBTOTALS = ("current_liabilities", "noncurrent_liabilities", "total_liabilities")
EQUITY_ACCOUNTS = ("retained_earnings", "additional_paid_in_capital", "preferred_equity", "treasury_stock")
_ITEMS = (*_DEBTS, "accounts_payable", "accrued_liabilities", "payables_and_accruals", "other_current_liabilities")
_AFTER = ("equity", "total_equity", *EQUITY_ACCOUNTS, "total_liabilities_and_equity")
_ELSEWHERE = ("cash", "ppe_net", "current_assets", "total_assets", "revenue", "net_income", "operating_cash_flow")
_STRUCK = re.compile(r"net (?:current )?(?:assets|liabilities)|(?:net )?working capital$|(?:balance )?check", re.I)


class _Liabilities(NamedTuple):
    """A table's liabilities by when they fall due. A line is in both lists if nothing shows which it belongs to."""

    current: list[SheetLine]
    later: list[SheetLine]


def is_equity(line: SheetLine) -> bool:
    named = _LIKE_EQUITY.search(line.label) and not LIKE_DEBT.search(line.label)
    return bool(named) or line.metric in (*EQUITY_ACCOUNTS, "minority_interest")


def place_borrowings(table: SheetTable) -> None:
    """Maps the loans of each side, or withholds them all if an unknown line beside them may be a loan too."""
    sums, whole, explained = _summed(table), _are_itemised(table), _under_known_totals(table)
    for parts, lines, metrics in zip(sums, _listed(table), (_CURRENT_DEBTS, ("long_term_debt",)), strict=True):
        loans = [line for line in parts if _is_loan(line)]
        # If some liabilities are not itemised, a loan that is newly mapped would pass for all the debt.
        placeable = whole or all(line.metric in (*_DEBTS, "total_debt") for line in loans)
        unknown = [line for line in lines if line not in explained and _may_be_debt(line)]
        others = [line for line in unknown if line not in loans]
        if placeable and not others and not any(map(_is_deducted, loans)):
            _place(loans, current=metrics is _CURRENT_DEBTS)
        elif unknown:
            for line in unknown:
                line.metric = None
            doubtful = others or unknown
            for line in doubtful:
                line.may_be = (*line.may_be, *metrics[:2], "total_debt")
            debts = [line for line in lines if line.metric in metrics or (_is_loan(line) and line.metric not in _DEBTS)]
            _withhold_beside(table, doubtful[0], [*debts, *loans])


def _summed(table: SheetTable) -> _Liabilities:
    """The lines that add up to the subtotals."""
    current = position_of(table, "current_liabilities")
    later = parts_of(table, position_of(table, "noncurrent_liabilities"))
    if not later and current is not None:
        later = parts_of(table, position_of(table, "total_liabilities"), besides=table.lines[current])
    return _Liabilities(parts_of(table, current), later)


def _listed(table: SheetTable) -> _Liabilities:
    """The summed lines, and those that stand among the liabilities although no sum shows it."""
    current, later = _summed(table)
    divided, itemised = bool(line_of(table, "current_liabilities")), bool(current)
    for run, end in _runs(table):
        if not (end or itemised):
            continue
        if end not in _SUBTOTALS:
            run = [line for line in run if not is_equity(line)]
        if end == "current_liabilities" or not (divided or end == "noncurrent_liabilities"):
            current += run
        if end != "current_liabilities":
            later += run
    rest = [line for line in parts_of(table, position_of(table, "total_liabilities")) if line not in current + later]
    return _Liabilities(_amounts(current + rest), _amounts(later + rest))


def _runs(table: SheetTable) -> Iterator[tuple[list[SheetLine], str | None]]:
    """The lines from where liabilities begin, and the subtotal or equity that ends them, if any does."""
    run: list[SheetLine] | None = None
    for line in table.lines:
        heading = "" if line.cells else line.label.lower()
        if line.statement not in ("balance", None) or line.metric in _ELSEWHERE or heading.endswith("assets"):
            yield run or [], None
            run = None
        elif line.metric in (*_SUBTOTALS, *_AFTER) or re.search("equity|reserves", heading):
            yield run or [], line.metric or "equity"
            run = [] if line.metric in _SUBTOTALS[:2] else None
        elif run is not None:
            run.append(line)
        elif line.metric in _ITEMS or re.search("liabilit|creditors", heading):
            run = [line]
    yield run or [], None


def _amounts(lines: list[SheetLine]) -> list[SheetLine]:
    return [line for line in dict.fromkeys(lines) if line.cells and not _STRUCK.match(line.label)]


def _are_itemised(table: SheetTable) -> bool:
    """False if a total shows that more is owed than the lines account for."""
    current, later = _summed(table)
    if any(line.metric in _SUBTOTALS and line.has_amounts for line in current + later):
        return False
    for name, parts in zip(_SUBTOTALS, (current, later), strict=False):
        if (subtotal := line_of(table, name)) and subtotal.has_amounts and not parts:
            return False
    if total := line_of(table, "total_liabilities"):
        return ties(total, current + later)
    whole = line_of(table, "total_assets", "total_liabilities_and_equity")
    equity = line_of(table, "total_equity") or line_of(table, "equity")
    if not (whole and equity):
        return True
    others = [line for line in _listed(table).later if not (line in later or line.is_total)]
    minority = line_of(table, "minority_interest") if equity.metric == "equity" else None
    return ties(whole, [*current, *later, *others, equity, *filter(None, [minority])])


def _is_loan(line: SheetLine) -> bool:
    return line.metric in _DEBTS or bool(not line.key and _BORROWING.fullmatch(_words(line)))


def _may_be_debt(line: SheetLine) -> bool:
    """A loan may have any name, so every unmapped liability may be one unless its label shows that it is not."""
    if line.key or line.metric not in (None, "loans") or not (line.has_amounts or line.doubts):
        return False
    return not _is_something_else(line)


def _is_something_else(line: SheetLine) -> bool:
    return bool(_NOT_DEBT.search(line.label) and not (LIKE_DEBT.search(line.label) or _FINANCING.search(line.label)))


def _under_known_totals(table: SheetTable) -> set[SheetLine]:
    """Totals whose parts are listed, and the parts of a total that says what they are."""
    found: set[SheetLine] = set()
    for position, line in enumerate(table.lines):
        if not line.is_total or line.metric in _SUBTOTALS or line.statement not in ("balance", None):
            continue
        if re.match("total assets less", line.label, re.I):
            found.add(line)
        elif parts := parts_of(table, position):
            named = "other" not in line.label.lower() and (line.key or _is_something_else(line))
            found |= {line, *(parts if named or line.metric in _DEBTS else ())}
    return found


def _withhold_beside(table: SheetTable, doubtful: SheetLine, loans: list[SheetLine]) -> None:
    why = f"may leave out {doubtful.cited}, which is not mapped; map or ignore that"
    above = table.lines[table.lines.index(doubtful) - 1]
    for line in loans:
        # A balance above its "Less: ..." line is left to `sections`, whose message says how to map the two.
        if line.metric and not line.key and not (line is above and stands_before_deduction(line, doubtful)):
            line.withhold(why)


def _place(loans: list[SheetLine], *, current: bool) -> None:
    # "Short-term debt" is all of it only when it stands alone, or when the mapping file gathers the parts there.
    gathered = any(line.key and line.metric == "short_term_debt" for line in loans)
    if not current:
        fitting = ("long_term_debt",)
    elif gathered:
        fitting = ("short_term_debt",)
    else:
        fitting = _CURRENT_PARTS if len(loans) > 1 else _CURRENT_DEBTS
    for line in loans:
        if not (line.key or line.metric in fitting):
            kind = "current_portion_of_long_term_debt" if _INSTALMENT.search(_words(line)) else "short_term_borrowings"
            line.metric, line.is_part = kind if kind in fitting else fitting[0], True
            line.remark = f"it is part of the {'current' if current else 'non-current'} liabilities"
    for line in loans:
        line.is_part |= sum(other.metric == line.metric for other in loans) > 1


def _is_deducted(line: SheetLine) -> bool:
    return line.label.lower().startswith("less") or any(value < 0 for value in line.values.values())


def _words(line: SheetLine) -> str:
    return " ".join(re.findall(r"[a-z0-9]+", line.label.lower().replace("&", " and ")))
