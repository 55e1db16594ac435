"""Which sections of a filing are its three statements, and which facts a section prints on its rows."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from decimal import Decimal

from msgspec import Struct

from ...engine.text.words import words
from ...metrics.statements.tree import StatementKind
from .filing import Fact, FilingSection, PresentedLine, XbrlFiling
from .items import gaap, member_labels, qualified_item

_PROFIT = gaap(
    "NetIncomeLoss ProfitLoss NetIncomeLossAvailableToCommonStockholdersBasic IncomeLossFromContinuingOperations "
    "EarningsPerShareBasic EarningsPerShareBasicAndDiluted",
    ifrs="ProfitLoss ProfitLossAttributableToOwnersOfParent",
)
_ABOVE_PROFIT = gaap(
    "Revenues RevenueFromContractWithCustomerExcludingAssessedTax SalesRevenueNet OperatingIncomeLoss "
    "OperatingExpenses CostsAndExpenses NoninterestExpense GeneralAndAdministrativeExpense IncomeTaxExpenseBenefit",
    ifrs="Revenue ProfitLossBeforeTax IncomeTaxExpenseContinuingOperations",
)
_OPERATING_CASH = gaap(
    "NetCashProvidedByUsedInOperatingActivities NetCashProvidedByUsedInOperatingActivitiesContinuingOperations",
    ifrs="CashFlowsFromUsedInOperatingActivities",
)
_OTHER_CASH = gaap(
    "NetCashProvidedByUsedInFinancingActivities NetCashProvidedByUsedInFinancingActivitiesContinuingOperations "
    "NetCashProvidedByUsedInInvestingActivities NetCashProvidedByUsedInInvestingActivitiesContinuingOperations",
    ifrs="CashFlowsFromUsedInFinancingActivities CashFlowsFromUsedInInvestingActivities",
)
_ASSETS = gaap("Assets", ifrs="Assets NetAssetsLiabilities")
_CLAIMS = gaap("LiabilitiesAndStockholdersEquity Liabilities", ifrs="EquityAndLiabilities Equity")

# Titles vary and may be absent, so a statement is the first section with a line from each of its two groups.
_MARKS = {"income": (_PROFIT, _ABOVE_PROFIT), "balance": (_ASSETS, _CLAIMS), "cashflow": (_OPERATING_CASH, _OTHER_CASH)}
_NOT_A_STATEMENT = re.compile(r"^disclosure\b|parenthetical|\bdetails?\b", re.IGNORECASE)


class StatementRow(Struct, frozen=True):
    """A heading has no fact. `value` has the printed sign, and `fact.value` the tagged one."""

    label: str
    depth: int
    value: Decimal | None = None
    fact: Fact | None = None
    total: bool = False


def statement_section(filing: XbrlFiling, kind: StatementKind) -> FilingSection | None:
    return first_statement(filing.sections, kind)


def first_statement(sections: Iterable[FilingSection], kind: StatementKind) -> FilingSection | None:
    for section in sections:
        # A cash flow statement has net income and tax too, and must not pass for the income statement.
        if _NOT_A_STATEMENT.search(section.title) or (kind == "income" and _prints_any(section, _OPERATING_CASH)):
            continue
        if all(_prints_any(section, group) for group in _MARKS[kind]):
            return section
    return None


def rows(filing: XbrlFiling, section: FilingSection, start: date | None, end: date) -> list[StatementRow]:
    """A section's column for one period. Lines without a number are left out, and so are headings over none."""
    printed = [row for line in section.lines for row in _rows(filing, section, line, start, end)]
    # A section shared by several entities repeats its lines, and only the first of each is kept.
    first = {(row.label, row.fact): row for row in reversed(printed)}
    kept: list[StatementRow] = []
    for row in reversed(printed):
        if row.fact is None:
            below = kept[-1] if kept else None
            # In a printed table (which has no title) depths are unknown, so a heading above a heading is kept too.
            if below and (below.depth > row.depth or (below.fact is None and not section.title)):
                kept.append(row)
        elif first[row.label, row.fact] is row:
            kept.append(row)
    return kept[::-1]


def _prints_any(section: FilingSection, concepts: tuple[str, ...]) -> bool:
    return any(line.concept in concepts and not line.dimensions for line in section.lines)


def _rows(
    filing: XbrlFiling, section: FilingSection, line: PresentedLine, start: date | None, end: date
) -> Iterator[StatementRow]:
    if line.heading:
        yield StatementRow(line.label, line.depth)
        return
    if not line.opening:
        facts = filing.numbers(line.concept, start, end)
    else:
        facts = filing.numbers(line.concept, None, start - timedelta(days=1)) if start and start > date.min else []
    parts = [fact for fact in facts if fact.dimensions != line.dimensions and belongs(fact, section)]
    for fact in parts:
        members = member_labels(filing, fact.dimensions)
        says_it_already = len(facts) == 1 and set(words(members)) <= set(words(line.label))
        label = line.label if says_it_already else f"{line.label}: {members}"
        yield StatementRow(label, line.depth, _as_printed(fact, line), fact)
    for fact in facts:
        if fact.dimensions == line.dimensions:
            label = line.label or qualified_item(filing, fact, filing.label(line.concept)).label
            yield StatementRow(label, line.depth, _as_printed(fact, line), fact, total=line.total)


def belongs(fact: Fact, section: FilingSection) -> bool:
    """Whether the section prints this member on a row. Other entities have statements of their own."""
    return bool(fact.dimensions) and all(
        member in section.members.get(axis, ()) and axis != "dei:LegalEntityAxis" for axis, member in fact.dimensions
    )


def _as_printed(fact: Fact, line: PresentedLine) -> Decimal | None:
    return fact.value.copy_negate() if fact.value and line.negated else fact.value
