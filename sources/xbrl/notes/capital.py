"""How the company is financed at a date: debt, leases, preferred stock, equity and shares."""

from datetime import date

from msgspec import Struct

from ....engine.core.remarks import Remark
from ..filing import Dimensions, Fact, XbrlFiling
from ..items import Item, gaap, item_of, member_labels, qualified_item
from ..names import readable
from ..remarks import InFiling, span
from .shares import Shares, shares_outstanding

# Carrying amounts first: an instrument is shown under the first of these that it has.
_DEBT = gaap(
    "LongTermDebt DebtInstrumentCarryingAmount DebtAndCapitalLeaseObligations DebtLongtermAndShorttermCombinedAmount "
    "LongTermDebtAndCapitalLeaseObligationsIncludingCurrentMaturities SeniorNotes UnsecuredDebt SecuredDebt "
    "SubordinatedDebt ConvertibleDebt NotesPayable ConvertibleNotesPayable LineOfCredit OtherLongTermDebt "
    "LongTermDebtNoncurrent LongTermDebtAndCapitalLeaseObligations UnsecuredLongTermDebt SeniorLongTermNotes "
    "ConvertibleDebtNoncurrent LongTermNotesPayable ShortTermBorrowings CommercialPaper OtherShortTermBorrowings "
    "DebtCurrent LongTermDebtCurrent LongTermDebtAndCapitalLeaseObligationsCurrent NotesPayableCurrent "
    "ConvertibleNotesPayableCurrent",
    ifrs="Borrowings LongtermBorrowings ShorttermBorrowings CurrentPortionOfLongtermBorrowings BondsIssued",
)
_FACE_AMOUNT = gaap("DebtInstrumentFaceAmount", ifrs="NotionalAmount")
_DEBT_AXES = ("DebtInstrumentAxis", "LongtermDebtTypeAxis", "ShortTermDebtTypeAxis", "CreditFacilityAxis")
_DEBT_AXES += ("BorrowingsByNameAxis",)
_MATURITIES = {
    "Rest of the fiscal year": "RemainderOfFiscalYear",
    "Year 1": "InNextTwelveMonths InNextRollingTwelveMonths",
    "Year 2": "InYearTwo InRollingYearTwo",
    "Year 3": "InYearThree InRollingYearThree",
    "Year 4": "InYearFour InRollingYearFour",
    "Year 5": "InYearFive InRollingYearFive",
    "After year 5": "AfterYearFive InRollingAfterYearFive",
}
_LEASES = gaap(
    "OperatingLeaseLiability OperatingLeaseLiabilityCurrent OperatingLeaseLiabilityNoncurrent FinanceLeaseLiability "
    "FinanceLeaseLiabilityCurrent FinanceLeaseLiabilityNoncurrent CapitalLeaseObligations "
    "CapitalLeaseObligationsCurrent CapitalLeaseObligationsNoncurrent",
    ifrs="LeaseLiabilities CurrentLeaseLiabilities NoncurrentLeaseLiabilities",
)
_PREFERRED = gaap(
    "PreferredStockValue PreferredStockValueOutstanding PreferredStockIncludingAdditionalPaidInCapitalNetOfDiscount "
    "PreferredStockLiquidationPreferenceValue PreferredStockSharesOutstanding"
)
_EQUITY = gaap(
    "StockholdersEquity MinorityInterest StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest "
    "TemporaryEquityCarryingAmountAttributableToParent RedeemableNoncontrollingInterestEquityCarryingAmount",
    ifrs="EquityAttributableToOwnersOfParent NoncontrollingInterests Equity",
)


class CapitalStructure(Struct, frozen=True):
    """Figures as tagged. A list may hold both a total and its parts, so none of them is added up."""

    debt: tuple[Item, ...]
    instruments: tuple[Item, ...]
    maturities: tuple[Item, ...]
    leases: tuple[Item, ...]
    preferred: tuple[Item, ...]
    equity: tuple[Item, ...]
    shares: Shares
    reason: Remark | None = None


def capital_structure(filing: XbrlFiling, end: date) -> CapitalStructure:
    def listed(concepts: tuple[str, ...], axes: tuple[str, ...] = ()) -> tuple[Item, ...]:
        # A concept's own name tells "current" from "total", where the company's label often does not.
        return tuple(qualified_item(filing, f, readable(f.concept)) for f in filing.along(axes, concepts, None, end))

    figures = (
        listed(_DEBT),
        _instruments(filing, end),
        _maturities(filing, end),
        listed(_LEASES),
        listed(_PREFERRED, ("StatementClassOfStockAxis",)),
        listed(_EQUITY),
    )
    reason = None if any(figures) else InFiling.CAPITAL_NOT_TAGGED(when=span(None, end))
    return CapitalStructure(*figures, shares=shares_outstanding(filing, end), reason=reason)


def _instruments(filing: XbrlFiling, end: date) -> tuple[Item, ...]:
    instruments: dict[Dimensions, Fact] = {}
    for fact in filing.along(_DEBT_AXES, _DEBT + _FACE_AMOUNT, None, end):
        if fact.dimensions:
            instruments.setdefault(fact.dimensions, fact)
    return tuple(item_of(member_labels(filing, key) + _basis(fact), fact) for key, fact in instruments.items())


def _basis(fact: Fact) -> str:
    if fact.concept in _FACE_AMOUNT:
        return " (face amount)"
    if fact.concept.endswith(("Noncurrent", ":LongTermDebtAndCapitalLeaseObligations")):
        return " (non-current part)"
    return " (current part)" if fact.concept.endswith("Current") else ""


def _maturities(filing: XbrlFiling, end: date) -> tuple[Item, ...]:
    """The whole company's schedule, or else those of its kinds of debt."""
    due = [
        (label, fact)
        for label, endings in _MATURITIES.items()
        for ending in endings.split()
        for fact in filing.along(_DEBT_AXES, gaap(f"LongTermDebtMaturitiesRepaymentsOfPrincipal{ending}"), None, end)
    ]
    whole = tuple(item_of(label, fact) for label, fact in due if not fact.dimensions)
    return whole or tuple(item_of(f"{label} ({member_labels(filing, f.dimensions)})", f) for label, f in due)
