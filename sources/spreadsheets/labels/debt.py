"""A loan's name does not say when it falls due. The subtotal that it is part of does."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..layout.tables import SheetLine, SheetTable
from .sections import stands_before_deduction, withhold
from .subtotals import is_total, line_of, parts_of, position_of, ties

# MERGED How accounts name their borrowings, and what stands beside those.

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
# What surely is one, in lower case without punctuation. Loans from owners are out: lenders may count them as equity.
BORROWING = re.compile(
    rf"(?:(?:{_DUE_SOON}|{_DUE_LATER})(?: of)? )?{_KIND}{_LOAN}(?: (?:{_DUE_SOON}|current|{_DUE_LATER}))?"
)
INSTALMENT = re.compile(rf"{_DUE_SOON}|(?<!short )\bterm\b|ltd|mortgage")
# Liabilities that are known to be something else. "Payable" alone is not enough: a loan may be named for its lender.
NOT_DEBT = re.compile(
    r"\b(?:deferred|unearned|accru\w+|provisions?|tax(?:es|ation)?|vat|gst|hst|paye|nic?|social security"
    r"|payroll|wages|salaries|compensation|bonus\w*|commissions?|vacation|holiday"
    r"|pensions?|retirement|superannuation|benefits?|dividends?"
    r"|warrant(?:y|ies)|gift cards?|rebates?|operating leases?|contract liabilit\w+|billings in excess|held for sale"
    r"|(?:customer|client|tenant|security) (?:deposits?|advances?)|(?:advances|deposits) from customers"
    r"|(?:trade|accounts?|interest|rent) payables?|trade creditors|commitments and contingencies)\b"
    r"|^(?:total )?other (?:(?:non.?)?current |long.term )?(?:liabilities|payables|creditors)$",
    re.I,
)
# Words that spoil those: "Deferred financing costs", "Trade payables under supplier finance".
FINANCING = re.compile(r"financ|funding|\b(?:loans?|debt|borrow\w+|notes? payable|issuance)\b", re.I)
LIKE_EQUITY = re.compile(
    r"\b(?:draw(?:s|ings?)?|distributions?|contributions?|retained|opening balance|earnings|surplus|equity"
    r"|(?:share|paid.in|contributed|issued|(?:member|partner|owner|proprietor)\S*) (?:capital|investments?)"
    r"|capital (?:accounts?|introduced|stock|redemption)|(?:common|preferred|treasury|ordinary) (?:stock|shares)"
    r"|(?:revaluation|other|capital|merger) reserves?|profit (?:and|&) loss|(?:general|limited) partners?)\b"
    r"|^(?:reserves|capital)$",
    re.I,
)


# MERGED Which lines of a table are its liabilities, and whether they are all listed.

CURRENT_DEBTS = ("short_term_debt", "short_term_borrowings", "current_portion_of_long_term_debt", "commercial_paper")
DEBTS = (*CURRENT_DEBTS, "long_term_debt")
SUBTOTALS = ("current_liabilities", "noncurrent_liabilities", "total_liabilities")
EQUITY_ACCOUNTS = ("retained_earnings", "additional_paid_in_capital", "preferred_equity", "treasury_stock")
_ITEMS = (*DEBTS, "accounts_payable", "accrued_liabilities", "payables_and_accruals", "other_current_liabilities")
_AFTER = ("equity", "total_equity", *EQUITY_ACCOUNTS, "total_liabilities_and_equity")
_ELSEWHERE = ("cash", "ppe_net", "current_assets", "total_assets", "revenue", "net_income", "operating_cash_flow")
_STRUCK = re.compile(r"net (?:current )?(?:assets|liabilities)|(?:net )?working capital$|(?:balance )?check", re.I)


class Liabilities(NamedTuple):
    """Where nothing says when a line falls due, it is on both sides."""

    current: list[SheetLine]
    later: list[SheetLine]


def summed(table: SheetTable) -> Liabilities:
    """The lines that add up to the subtotals."""
    current = position_of(table, "current_liabilities")
    later = parts_of(table, position_of(table, "noncurrent_liabilities"))
    if not later and current is not None:
        later = parts_of(table, position_of(table, "total_liabilities"), besides=table.lines[current])
    return Liabilities(parts_of(table, current), later)


def listed(table: SheetTable) -> Liabilities:
    """Those, and the lines that stand among the liabilities although no sum shows it."""
    current, later = summed(table)
    divided, itemised = bool(line_of(table, "current_liabilities")), bool(current)
    for run, end in _runs(table):
        if end not in SUBTOTALS:
            run = [line for line in run if not is_equity(line)] if end or itemised else []
        if end == "current_liabilities" or not (divided or end == "noncurrent_liabilities"):
            current += run
        if end != "current_liabilities":
            later += run
    rest = [line for line in parts_of(table, position_of(table, "total_liabilities")) if line not in current + later]
    return Liabilities(_amounts(current + rest), _amounts(later + rest))


def _runs(table: SheetTable) -> Iterator[tuple[list[SheetLine], str | None]]:
    """The lines from where liabilities begin, and the subtotal or equity that ends them, if any does."""
    run: list[SheetLine] | None = None
    for line in table.lines:
        heading = "" if line.cells else line.label.lower()
        if line.statement not in ("balance", None) or line.metric in _ELSEWHERE or heading.endswith("assets"):
            yield run or [], None
            run = None
        elif line.metric in (*SUBTOTALS, *_AFTER) or re.search("equity|reserves", heading):
            yield run or [], line.metric or "equity"
            run = [] if line.metric in SUBTOTALS[:2] else None
        elif run is not None:
            run.append(line)
        elif line.metric in _ITEMS or re.search("liabilit|creditors", heading):
            run = [line]
    yield run or [], None


def _amounts(lines: list[SheetLine]) -> list[SheetLine]:
    return [line for line in dict.fromkeys(lines) if line.cells and not _STRUCK.match(line.label)]


def are_itemised(table: SheetTable) -> bool:
    """False if a total shows that more is owed than the lines account for."""
    current, later = summed(table)
    if any(line.metric in SUBTOTALS and any(line.values.values()) for line in current + later):
        return False
    for name, parts in zip(SUBTOTALS, (current, later), strict=False):
        if (subtotal := line_of(table, name)) and any(subtotal.values.values()) and not parts:
            return False
    if total := line_of(table, "total_liabilities"):
        return ties(total, current + later)
    whole = line_of(table, "total_assets", "total_liabilities_and_equity")
    equity = line_of(table, "total_equity") or line_of(table, "equity")
    if not (whole and equity):
        return True
    others = [line for line in listed(table).later if not (line in later or is_total(line))]
    minority = line_of(table, "minority_interest") if equity.metric == "equity" else None
    return ties(whole, [*current, *later, *others, equity, *filter(None, [minority])])


def is_equity(line: SheetLine) -> bool:
    named = LIKE_EQUITY.search(line.label) and not LIKE_DEBT.search(line.label)
    return bool(named) or line.metric in (*EQUITY_ACCOUNTS, "minority_interest")


def place_borrowings(table: SheetTable) -> None:
    sums, whole, explained = summed(table), are_itemised(table), _under_known_totals(table)
    for parts, lines, metrics in zip(sums, listed(table), (CURRENT_DEBTS, ("long_term_debt",)), strict=True):
        loans = [line for line in parts if _is_loan(line)]
        # Placed in part of the liabilities, a loan would pass for all the debt.
        placeable = whole or all(line.metric in (*DEBTS, "total_debt") for line in loans)
        unknown = [line for line in lines if line not in explained and _may_be_debt(line)]
        others = [line for line in unknown if line not in loans]
        if placeable and not others and not any(map(_is_deducted, loans)):
            _place(loans, current=metrics is CURRENT_DEBTS)
        elif unknown:
            for line in unknown:
                line.metric = None
            for line in (doubtful := others or unknown):
                line.may_be = (*line.may_be, *metrics[:2], "total_debt")
            debts = [line for line in lines if line.metric in metrics or (_is_loan(line) and line.metric not in DEBTS)]
            _withhold_beside(table, doubtful[0], [*debts, *loans])


def _is_loan(line: SheetLine) -> bool:
    return line.metric in DEBTS or bool(not line.key and BORROWING.fullmatch(_words(line)))


def _may_be_debt(line: SheetLine) -> bool:
    """Accounts name a loan as they please, so a liability is one until its label shows otherwise."""
    if line.key or line.metric not in (None, "loans") or not (any(line.values.values()) or line.doubts):
        return False
    return not _is_something_else(line)


def _is_something_else(line: SheetLine) -> bool:
    return bool(NOT_DEBT.search(line.label) and not (LIKE_DEBT.search(line.label) or FINANCING.search(line.label)))


def _under_known_totals(table: SheetTable) -> set[SheetLine]:
    """Totals whose parts are listed, and the parts of a total that says what they are."""
    found: set[SheetLine] = set()
    for position, line in enumerate(table.lines):
        if not is_total(line) or line.metric in SUBTOTALS or line.statement not in ("balance", None):
            continue
        if re.match("total assets less", line.label, re.I):
            found.add(line)
        elif parts := parts_of(table, position):
            named = "other" not in line.label.lower() and (line.key or _is_something_else(line))
            found |= {line, *(parts if named or line.metric in DEBTS else ())}
    return found


def _withhold_beside(table: SheetTable, doubtful: SheetLine, loans: list[SheetLine]) -> None:
    why = f'may leave out "{doubtful.label}" ({doubtful.cell.address}), which is not mapped; map or ignore that'
    above = table.lines[table.lines.index(doubtful) - 1]
    for line in loans:
        # A balance before its deduction is withheld later, with the entries that would join the two.
        if line.metric and not line.key and not (line is above and stands_before_deduction(line, doubtful)):
            withhold(line, why)


def _place(loans: list[SheetLine], *, current: bool) -> None:
    # "Short-term debt" is all of it only when it stands alone, or when the mapping file gathers the parts there.
    gathered = any(line.key and line.metric == "short_term_debt" for line in loans)
    soon = CURRENT_DEBTS[:1] if gathered else CURRENT_DEBTS[len(loans) > 1 :]
    fitting = soon if current else ("long_term_debt",)
    for line in loans:
        if not (line.key or line.metric in fitting):
            kind = "current_portion_of_long_term_debt" if INSTALMENT.search(_words(line)) else "short_term_borrowings"
            line.metric, line.is_part = kind if kind in fitting else fitting[0], True
            line.remark = f"it is part of the {'current' if current else 'non-current'} liabilities"
    for line in loans:
        line.is_part |= sum(other.metric == line.metric for other in loans) > 1


def _is_deducted(line: SheetLine) -> bool:
    return line.label.lower().startswith("less") or any(value < 0 for value in line.values.values())


def _words(line: SheetLine) -> str:
    return " ".join(re.findall(r"[a-z0-9]+", line.label.lower().replace("&", " and ")))
