"""How the company is financed at a date: debt, leases, preferred stock, equity and shares."""

from datetime import date

from msgspec import Struct

from ....engine.core.remarks import Remark
from ....metrics.rules.rulebook import Names, Rulebook
from ..filing import Dimensions, Fact, XbrlFiling
from ..items import Item, item_of, member_labels, qualified_item
from ..names import readable
from ..remarks import InFiling, span
from .shares import Shares, shares_outstanding

_DEBT_AXES = ("DebtInstrumentAxis", "LongtermDebtTypeAxis", "ShortTermDebtTypeAxis", "CreditFacilityAxis")
_DEBT_AXES += ("BorrowingsByNameAxis",)
_MATURITIES = {f"Year {year}": f"debt_due_year_{year}" for year in range(1, 6)}
_MATURITIES["After year 5"] = "debt_due_after_year_5"
_LEASES = (
    "operating_lease_liabilities",
    "current_operating_lease_liabilities",
    "noncurrent_operating_lease_liabilities",
    "finance_lease_liabilities",
)
_EQUITY = ("equity", "minority_interest", "total_equity", "temporary_equity")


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


def capital_structure(rulebook: Rulebook, filing: XbrlFiling, end: date) -> CapitalStructure:
    def listed(concepts: Names, axes: tuple[str, ...] = ()) -> tuple[Item, ...]:
        # A concept's own name tells "current" from "total", where the company's label often does not.
        return tuple(qualified_item(filing, f, readable(f.concept)) for f in filing.along(axes, concepts, None, end))

    debt = _debt_concepts(rulebook)
    preferred = rulebook.concepts_in("preferred_equity") + rulebook.groups.preferred_terms
    figures = (
        listed(tuple(debt)),
        _instruments(filing, debt | dict.fromkeys(rulebook.groups.face_amount, " (face amount)"), end),
        _maturities(rulebook, filing, end),
        listed(rulebook.concepts_in(*_LEASES)),
        listed(preferred, ("StatementClassOfStockAxis",)),
        listed(rulebook.concepts_in(*_EQUITY)),
    )
    reason = None if any(figures) else InFiling.CAPITAL_NOT_TAGGED(when=span(None, end))
    return CapitalStructure(*figures, shares=shares_outstanding(rulebook, filing, end), reason=reason)


def _debt_concepts(rulebook: Rulebook) -> dict[str, str]:
    """Whole carrying amounts first. Each comes with what to say after the name of an instrument that is given by it."""
    debt, leases = rulebook.debt, rulebook.concepts_in(*_LEASES)
    whole = debt.ambiguous_long_term + debt.principal + debt.totals + debt.unclassified_instruments
    short_term = debt.short_term_borrowings + debt.commercial_paper + debt.short_term_instruments
    ifrs = rulebook.concepts_in("total_debt", "long_term_debt", "short_term_debt") + rulebook.groups.other_borrowings
    later = debt.noncurrent + debt.noncurrent_instruments + debt.noncurrent_convertibles
    due = debt.current_total + debt.current_portion + debt.current_instruments + debt.current_convertibles
    groups = ((whole, ""), (later, " (non-current part)"), (short_term, ""), (due, " (current part)"), (ifrs, ""))
    return {concept: basis for concepts, basis in groups for concept in concepts if concept not in leases}


def _instruments(filing: XbrlFiling, bases: dict[str, str], end: date) -> tuple[Item, ...]:
    """Each instrument under the first of the concepts that it has."""
    instruments: dict[Dimensions, Fact] = {}
    for fact in filing.along(_DEBT_AXES, bases, None, end):
        if fact.dimensions:
            instruments.setdefault(fact.dimensions, fact)
    return tuple(item_of(member_labels(filing, key) + bases[fact.concept], fact) for key, fact in instruments.items())


def _maturities(rulebook: Rulebook, filing: XbrlFiling, end: date) -> tuple[Item, ...]:
    """The whole company's schedule, or else those of its kinds of debt."""
    years = {"Rest of the fiscal year": rulebook.groups.due_this_year}
    years |= {label: rulebook.concepts_in(metric) for label, metric in _MATURITIES.items()}
    due = [(label, fact) for label, concepts in years.items() for fact in filing.along(_DEBT_AXES, concepts, None, end)]
    whole = tuple(item_of(label, fact) for label, fact in due if not fact.dimensions)
    return whole or tuple(item_of(f"{label} ({member_labels(filing, f.dimensions)})", f) for label, f in due)
