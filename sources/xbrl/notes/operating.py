"""Counts and volumes that describe the business: stores, employees, members, barrels."""

import re
from datetime import date

from ..filing import Fact, XbrlFiling
from ..items import Item, qualified_item
from ..names import local_name

# Most numbers that are not money are accounting assumptions and contract terms. These words mark them.
_ACCOUNTING = re.compile(
    "Share.?based|Award|Vesting|Option|Warrant|Stock(?!ing)|Voting|Dividend|Tax|Defined(?:Benefit|Contribution)|Pension"
    "|Debt|CreditFacility|Covenant|Derivative|Hedg|FairValue|MeasurementInput|Securities|Lessee|Lessor|Contingenc"
    "|Litigation|Lawsuit|Plaintiff|Claim|Cases|ClassAction|Concentration|Significant|Receivable|Modifi|PastDue"
    "|PerformanceObligation|Segments|ReportingUnit|Goodwill|Impair|Restructuring|Acqui|Investment|Guarant|Agreements"
    "|Period(?:Of|s)|Maturity|UsefulLife|Threshold|Environmental|Superfund|VariableInterest",
    re.IGNORECASE,
)
# `pure` is the unit of every rate, but older filings give it to counts too. These words mark a count.
_COUNTED = re.compile("NumberOf|Count(?![a-z])|Countries|Employees|Volume|Occupancy|LoadFactor|PerDay")
_TIME = re.compile(r"Y|M|D|years?|months?|days?", re.IGNORECASE)


def operating_metrics(filing: XbrlFiling, start: date | None, end: date) -> list[Item]:
    return [
        qualified_item(filing, fact, filing.label(concept))
        for concept in filing.facts
        if not _ACCOUNTING.search(local_name(concept))
        for fact in filing.numbers(concept, start, end)
        if _is_operating(fact, filing.currencies)
    ]


def _is_operating(fact: Fact, currencies: tuple[str, ...]) -> bool:
    if fact.currency in (*currencies, "shares") or _TIME.fullmatch(fact.unit or ""):
        return False
    if any(_ACCOUNTING.search(local_name(axis).replace("Segments", "")) for axis, _ in fact.dimensions):
        return False
    return fact.unit != "pure" or bool(_COUNTED.search(fact.concept))
