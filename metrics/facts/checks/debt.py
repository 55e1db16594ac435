"""Debt against the interest on it, and a quarterly report's debt against the annual one's."""

from collections.abc import Iterator

from ...remarks import FigureFault, FigureNote
from ...rules.rulebook import DebtConcepts
from ..debt import Debt
from ..resolved import Resolved
from ..table import Amount, FactTable

_INTEREST = ("interest_expense", "interest_paid", "capitalized_interest", "net_interest_expense")

_MATERIAL_INTEREST = 0.002  # of liabilities; less interest than this may be fees
_MOST_INTEREST = 2  # times total assets; more is in the wrong scale
_HIGHEST_RATE = 0.2  # more interest than this on the debt found means that some was not found
# Where the main debt line was found, interest may be on other things, or on debt since repaid.
# These rates bring a note and a refusal.
_NOTED_RATE, _HIGHEST_RATE_WITH_LINE = 0.25, 4
_COST_OF_DEPOSITS = 0.5  # as a share of the cost of as much debt
_MOST_BORROWED = 3  # borrowing more than this many times the leases shows that there is other debt
_NOTED_GAP, _REFUSED_GAP = 0.02, 0.1  # between a quarterly report's reading of a year-end and the annual report's
_SHORTEST_QUARTER = 90  # days

Debts = dict[int, Debt]  # by column


def against_interest(debts: Debts, resolved: Resolved, concepts: DebtConcepts) -> Iterator[tuple[int, Debt]]:
    """Debt under a company's own concepts, or given only by segment, is invisible here. Its interest is not.

    Interest is set against the most that the filing shows owing, since debt may have been repaid in the year.

    PACCAR, FY2024 (0000950170-25-023145), tags only finance leases, beside the interest of its finance arm.
    Ford, FY2019 (0000037996-20-000010), tags one segment's 600 million with the main concept.
    Ford, FY2024 (0000037996-25-000013), tags only finance leases and no interest, but shows what it borrowed.
    Mastercard, FY2009 (0001193125-10-034065), has interest on a legal settlement, so its debt gets only a note.
    FB Financial, FY2023 (0001649749-24-000063), pays most of its interest on deposits, so its debt stands.
    Verizon, FY2021 (0000732712-22-000008), tags capitalised interest a thousand times too large, and its debt stands.
    """
    if not debts:
        return
    interest, columns, most_owed = _yearly_interest(resolved), resolved.columns, dict[int, Amount]()
    liabilities, deposits = resolved.of("total_liabilities"), resolved.of("deposits")
    for number, debt in debts.items():
        filing = columns[number].filing
        most_owed[filing] = max(most_owed.get(filing, 0), debt.amount + _COST_OF_DEPOSITS * deposits.get(number, 0))
    issued, main_lines = resolved.by_closing("debt_issued"), {*concepts.noncurrent, *concepts.totals}
    for number, debt in debts.items():
        column = columns[number]
        paid, owed, borrowed = interest.get(column.filing, 0), most_owed[column.filing], issued.get(column.closing, 0)
        material = paid > _MATERIAL_INTEREST * liabilities.get(number, 0)
        highest_rate = _HIGHEST_RATE if main_lines.isdisjoint(debt.total) else _HIGHEST_RATE_WITH_LINE
        if material and paid > highest_rate * owed:
            yield number, debt._replace(refusal=FigureFault.DEBT_BELOW_INTEREST(amount=debt.amount))
        elif borrowed > _MOST_BORROWED * owed and all(name in concepts.all_leases for name in debt.total):
            yield number, debt._replace(refusal=FigureFault.LEASES_ALONE(other=borrowed))
        elif material and paid > _NOTED_RATE * owed > 0 and not debt.note:
            yield number, debt._replace(note=FigureNote.DEBT_SMALL_FOR_INTEREST())


def _yearly_interest(resolved: Resolved) -> dict[int, float]:
    """By filing, the interest of its latest period at a yearly rate."""
    latest: dict[int, tuple[int, float]] = {}
    assets = resolved.by_filing("total_assets")
    for name in _INTEREST:
        for number, amount in resolved.of(name).items():
            column = resolved.columns[number]
            offer = (column.end, amount * 365 / max(column.end - column.start, _SHORTEST_QUARTER))
            in_scale = amount <= _MOST_INTEREST * assets.get(column.filing, amount)
            if in_scale and offer > latest.get(column.filing, (0, 0)):
                latest[column.filing] = offer
    return {filing: amount for filing, (_, amount) in latest.items()}


def against_annual_reports(debts: Debts, table: FactTable, resolved: Resolved) -> Iterator[tuple[int, Debt]]:
    """A quarterly report tags less than an annual one. Its reading of the last year-end shows how much that matters.

    Kroger, Q1 FY2025 (0001558370-25-008960), leaves out 1,996 million of finance leases.
    MGE Energy, Q1 FY2025 (0000950170-25-065302), leaves out only 20 million, so its debt gets a note.
    """
    assets, columns = resolved.of("total_assets"), resolved.columns
    usable = {number: debt for number, debt in debts.items() if not debt.refusal}
    annual: dict[tuple[int, Amount | None], Amount] = {}  # by date and total assets, which a recast would change
    year_ends: dict[int, tuple[int, Debt, Amount]] = {}  # by quarterly report: the day, its reading, the annual one
    for number in sorted(usable, key=lambda number: columns[number].filing):
        column = columns[number]
        sheet = column.end, assets.get(number)
        if table.filings[column.filing].base_form not in ("10-Q", "10-QT"):
            annual[sheet] = usable[number].amount
        elif sheet in annual:
            year_ends[column.filing] = column.end, usable[number], annual[sheet]
    for number, debt in usable.items():
        if columns[number].filing not in year_ends:
            continue
        end, repeated, reported = year_ends[columns[number].filing]
        gap, size = abs(repeated.amount - reported), max(debt.amount, reported)
        same_main_line = max(debt.total, key=debt.total.__getitem__, default=None) in repeated.total
        if same_main_line and end < columns[number].end and gap > _NOTED_GAP * size:
            fault = FigureFault.DEBT_UNLIKE_ANNUAL(amount=repeated.amount, other=reported)
            if gap > _REFUSED_GAP * size:
                yield number, debt._replace(refusal=fault)
            else:
                yield number, debt._replace(note=FigureNote.DEBT_IN_DOUBT(cause=fault))


def check_ifrs_debt(resolved: Resolved, concepts: DebtConcepts) -> None:
    """IFRS debt comes from the metric's own candidates and derivations, and can miss a line just as well.

    TSMC, FY2023, has most of its debt in bonds, which those candidates lack.
    """
    found = resolved.found(
        "total_debt", lambda origin: origin.derived or any(name.startswith("ifrs-full:") for name in origin.concepts)
    )
    debts = {column: Debt(None, None, {"total_debt": amount}) for column, amount in found}
    for column, debt in against_interest(debts, resolved, concepts):
        if debt.refusal:
            resolved.refuse("total_debt", column, debt.refusal)
