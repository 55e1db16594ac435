"""Builds debt from parts that do not overlap.

No concept means "all borrowings", and filers use the same ones for different things: `LongTermDebt` may or
may not hold the current portion, and any line may already hold the finance leases. So the parts are added up
here, and the totals in the notes say which reading is right.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

from .table import Amount, close

# Each tuple lists concepts for one thing, best first.
_CURRENT_TOTAL = ("DebtCurrent",)
_CURRENT_PORTION = ("LongTermDebtAndCapitalLeaseObligationsCurrent", "LongTermDebtCurrent")
_BORROWINGS = ("ShortTermBorrowings",)
_NONCURRENT = ("LongTermDebtAndCapitalLeaseObligations", "LongTermDebtNoncurrent")
_GRAND_TOTAL = ("DebtAndCapitalLeaseObligations", "DebtLongtermAndShorttermCombinedAmount")
_LONG_TERM_TOTAL = ("LongTermDebtAndCapitalLeaseObligationsIncludingCurrentMaturities", "LongTermDebt")
_PRINCIPAL = ("DebtInstrumentCarryingAmount",)
_DUE_IN_A_YEAR = ("LongTermDebtMaturitiesRepaymentsOfPrincipalInNextTwelveMonths",)
_LEASES = ("FinanceLeaseLiability", "CapitalLeaseObligations")
_CURRENT_LEASES = ("FinanceLeaseLiabilityCurrent", "CapitalLeaseObligationsCurrent")
_NONCURRENT_LEASES = ("FinanceLeaseLiabilityNoncurrent", "CapitalLeaseObligationsNoncurrent")
_CURRENT_CONVERTIBLES = ("ConvertibleDebtCurrent", "ConvertibleNotesPayableCurrent")
_NONCURRENT_CONVERTIBLES = ("ConvertibleDebtNoncurrent", "ConvertibleLongTermNotesPayable")
# These list different instruments, which add up.
_SHORT_TERM_KINDS = (
    "CommercialPaper ShortTermBankLoansAndNotesPayable OtherShortTermBorrowings LinesOfCreditCurrent "
    "ShortTermNonBankLoansAndNotesPayable"
).split()
_CURRENT_KINDS = (
    "NotesPayableCurrent SeniorNotesCurrent SecuredDebtCurrent UnsecuredDebtCurrent LoansPayableCurrent "
    "LoansPayableToBankCurrent NotesPayableToBankCurrent NotesAndLoansPayableCurrent OtherLongTermDebtCurrent "
    "OtherNotesPayableCurrent NotesPayableRelatedPartiesClassifiedCurrent"
).split()
_NONCURRENT_KINDS = (
    "LongTermNotesPayable SeniorLongTermNotes SecuredLongTermDebt UnsecuredLongTermDebt LongTermLineOfCredit "
    "LongTermLoansPayable LongTermLoansFromBank LongTermNotesAndLoans SubordinatedLongTermDebt "
    "OtherLongTermDebtNoncurrent NotesPayableRelatedPartiesNoncurrent"
).split()
_UNCLASSIFIED_KINDS = (
    "SeniorNotes NotesPayable UnsecuredDebt SecuredDebt LineOfCredit LoansPayable LoansPayableToBank "
    "NotesAndLoansPayable OtherNotesPayable ConvertibleDebt ConvertibleNotesPayable SubordinatedDebt "
    "JuniorSubordinatedNotes AdvancesFromFederalHomeLoanBanks OtherLongTermDebt OtherBorrowings"
).split()
_TOTALS = (*_GRAND_TOTAL, *_LONG_TERM_TOTAL, *_PRINCIPAL)

CONCEPTS = tuple(
    f"us-gaap:{name}"
    for group in (
        *(_CURRENT_TOTAL, _CURRENT_PORTION, _BORROWINGS, _NONCURRENT, _TOTALS, _LEASES, _CURRENT_LEASES),
        *(_NONCURRENT_LEASES, _CURRENT_CONVERTIBLES, _NONCURRENT_CONVERTIBLES, _SHORT_TERM_KINDS, _CURRENT_KINDS),
        *(_NONCURRENT_KINDS, _UNCLASSIFIED_KINDS, _DUE_IN_A_YEAR),
    )
    for name in group
)

_AGREES = 0.015  # principal and carrying amount differ by discounts and issue costs
_HIGHEST_RATE_IF_ANCHORED = 0.6  # where the main debt line was found, and interest may be on other things
_HIGHEST_RATE = 0.2  # more interest than this on the debt found means that some was not found

Parts = dict[str, Amount]  # by concept; one that is subtracted has a negative amount


class Debt(NamedTuple):
    short_term: Parts | None  # None: the balance sheet does not split debt by maturity
    long_term: Parts | None
    total: Parts
    note: str = ""
    refusal: str = ""


class Signs(NamedTuple):
    """What else the filing says that bears on its debt."""

    current_liabilities: Amount | None
    liabilities: Amount | None
    maturities: Amount

    @property
    def classified(self) -> bool:
        return self.current_liabilities is not None


def debt_of(facts: Mapping[str, Amount], signs: Signs) -> Debt | None:
    """`facts` are one balance sheet's, by concept without its taxonomy."""
    most_due = 1.01 * (signs.current_liabilities or inf)
    possible = {n: amount for n, amount in facts.items() if 0 <= amount <= (most_due if n.endswith("Current") else inf)}
    return _Sheet(possible, signs).debt()


def explains_interest(debt: Debt, most_owed: Amount, yearly_interest: float) -> bool:
    """Debt under a company's own concepts, or given only by segment, is invisible here. Its interest is not."""
    anchored = any(name in debt.total for name in (*_NONCURRENT, *_TOTALS))
    return yearly_interest <= most_owed * (_HIGHEST_RATE_IF_ANCHORED if anchored else _HIGHEST_RATE)


def is_leases_alone(debt: Debt) -> bool:
    return all(name in (*_LEASES, *_CURRENT_LEASES, *_NONCURRENT_LEASES) for name in debt.total)


def _sum(parts: Parts) -> Amount:
    return sum(parts.values())


def _distinct(parts: Parts) -> Parts:
    """Two concepts with much the same amount are one line, tagged on the face and again in a note."""
    kept: Parts = {}
    for name, amount in parts.items():
        if not any(close(amount, other, 0.01) for other in kept.values()):
            kept[name] = amount
    return kept


class _Sheet:
    def __init__(self, facts: Parts, signs: Signs) -> None:
        self.facts, self.signs = facts, signs

    def first(self, names: tuple[str, ...]) -> Parts:
        return next(({name: self.facts[name]} for name in names if name in self.facts), {})

    def largest(self, names: tuple[str, ...]) -> Parts:
        present = [name for name in names if name in self.facts]
        return self.first((max(present, key=self.facts.__getitem__),)) if present else {}

    def every(self, names: Sequence[str]) -> Parts:
        return _distinct({name: self.facts[name] for name in names if name in self.facts})

    def debt(self) -> Debt | None:
        portion, borrowings = self.current_portion(), self.first(_BORROWINGS) or self.every(_SHORT_TERM_KINDS)
        current = self.first(_CURRENT_TOTAL)
        if not current or _sum(current) < 0.99 * max(_sum(portion), _sum(self.first(_BORROWINGS))):
            current = portion if self.holds_borrowings(portion, borrowings) else _distinct(portion | borrowings)
        readings = list(self.noncurrent_readings(portion, current)) if self.signs.classified else []
        if readings:
            noncurrent = next((parts for parts in readings if self.confirmed(parts, portion, current)), readings[0])
            if not current and (due := self.untagged_portion(noncurrent)):
                note = "takes the part due within a year from the table of maturities, as no line is tagged for it"
                return self.checked(self.with_leases(due, noncurrent, note))
            return self.checked(self.with_leases(current, noncurrent))
        total, note = self.unclassified(borrowings)
        if _sum(total) > _sum(current) or (total and not self.signs.classified):
            if self.signs.classified and not close(_sum(total), _sum(current), _AGREES):
                return self.checked(
                    self.with_leases(current, _merged(total, {n: -a for n, a in current.items()}), note)
                )
            return self.checked(self.with_leases(None, total, note))
        if current or self.first(_LEASES + _CURRENT_LEASES + _NONCURRENT_LEASES):
            return self.checked(self.with_leases(current, {}))
        return None

    def current_portion(self) -> Parts:
        portion, convertibles = self.first(_CURRENT_PORTION), self.first(_CURRENT_CONVERTIBLES)
        if not portion:
            return _distinct(self.every(_CURRENT_KINDS) | convertibles)
        return portion | convertibles if _sum(convertibles) > 1.01 * _sum(portion) else portion

    def holds_borrowings(self, portion: Parts, borrowings: Parts) -> bool:
        """Whether the current line is commercial paper and the like plus the debt that the notes show maturing."""
        maturing = [_sum(parts) for parts in (self.first(_CURRENT_TOTAL), self.first(_DUE_IN_A_YEAR)) if parts]
        rest = _sum(portion) - _sum(borrowings)
        return any(close(rest, due, 0.05) and not close(_sum(portion), due, 0.1) for due in maturing)

    def untagged_portion(self, noncurrent: Parts) -> Parts:
        """What matures within a year, if the totals show that the long-term line does not hold it."""
        # A total far beyond that, like the table of maturities itself, may hold future interest.
        due, beyond = self.first(_DUE_IN_A_YEAR), _sum(self.largest(_TOTALS)) - _sum(noncurrent)
        is_line = any(name in noncurrent for name in _NONCURRENT)
        return due if is_line and max(_sum(due) / 2, 0.03 * _sum(noncurrent)) < beyond < 2 * _sum(due) else {}

    def noncurrent_readings(self, portion: Parts, current: Parts) -> Iterator[Parts]:
        """What the long-term line may be, likeliest first."""
        line, convertibles = self.first(_NONCURRENT), self.first(_NONCURRENT_CONVERTIBLES)
        kinds = _distinct(self.every(_NONCURRENT_KINDS) | convertibles)
        loose = self.first(("LongTermDebt",))
        if line:
            if _sum(convertibles) <= 1.01 * _sum(line):
                yield line
            yield line | convertibles
            yield _distinct(line | kinds)
        elif kinds and _sum(kinds) + _sum(current) >= 0.9 * _sum(self.largest((*_GRAND_TOTAL, "LongTermDebt"))):
            yield kinds
        elif loose and _sum(loose) + _sum(current) >= 0.5 * _sum(self.largest(_TOTALS)):
            # With no other concept for it, this is usually the line on the face, which is the non-current part.
            maturing = portion or self.first(_CURRENT_TOTAL)
            if not close(_sum(loose), _sum(maturing), 0.001) or not _sum(loose):
                yield loose | (convertibles if _sum(convertibles) > 1.01 * _sum(loose) else {})
            if _sum(maturing) <= _sum(loose):
                yield loose | {name: -amount for name, amount in maturing.items()}

    def confirmed(self, noncurrent: Parts, portion: Parts, current: Parts) -> bool:
        totals = [self.facts[name] for name in _TOTALS if name in self.facts and name not in noncurrent]
        sums = {_sum(noncurrent) + _sum(portion or current), _sum(noncurrent) + _sum(current)}
        return any(close(total, found, _AGREES) for total in [*totals, self.signs.maturities] for found in sums)

    def unclassified(self, borrowings: Parts) -> tuple[Parts, str]:
        """All debt at once: a stated total if no instrument is larger than it, else the instruments."""
        kinds = self.every(_UNCLASSIFIED_KINDS) or self.every(_NONCURRENT_KINDS)
        least = 0.98 * max(kinds.values(), default=0)
        for names, extra in ((_GRAND_TOTAL, {}), (_LONG_TERM_TOTAL + _NONCURRENT, borrowings)):
            if (total := self.largest(names)) and _sum(total) >= least:
                return _distinct(total | extra), ""
        principal = self.first(_PRINCIPAL)
        # The note's amount is no total if it is that of one instrument, and no better than their sum if it is that.
        repeats = any(close(_sum(principal), amount, 0.03) for amount in (*kinds.values(), _sum(kinds)))
        if principal and (not kinds or (_sum(principal) >= least and not repeats)):
            return principal, "is the amount in the debt note, which may be before discounts and issue costs"
        note = "adds up the instruments that are tagged with standard concepts; check it against the balance sheet"
        return _distinct(kinds | borrowings), note if _sum(kinds) and not close(
            _sum(principal), _sum(kinds), 0.03
        ) else ""

    def with_leases(self, current: Parts | None, rest: Parts, note: str = "") -> Debt:
        """With `current` None, `rest` is all the debt."""
        due, later = self.first(_CURRENT_LEASES), self.first(_NONCURRENT_LEASES)
        if not later and (whole := self.first(_LEASES)) and _sum(whole) >= _sum(due):
            later = whole | {name: -amount for name, amount in due.items()}
        borrowed = _sum(rest) + _sum(current or {})
        if self.holds_leases(current or {}, rest, due):
            due, later = {}, {}
        elif borrowed and _sum(due) + _sum(later) > 0.05 * borrowed and not note:
            note = "counts finance leases on top of the debt lines; check that those do not hold them already"
        if current is None:
            return Debt(None, None, _merged(rest, due, later), note)
        return Debt(_merged(current, due), _merged(rest, later), _merged(current, rest, due, later), note)

    def holds_leases(self, current: Parts, rest: Parts, due: Parts) -> bool:
        if any("CapitalLease" in name for name in (*rest, *current)):
            return True
        sums = {_sum(rest) + _sum(current), _sum(rest) + _sum(self.first(_CURRENT_PORTION))}
        with_leases = [self.facts[name] for name in _TOTALS if "CapitalLease" in name and name in self.facts]
        same_line = _sum(due) > 0 and _sum(due) in current.values()
        return same_line or any(close(total, found, 0.0005) for total in with_leases for found in sums)

    def checked(self, debt: Debt) -> Debt:
        found, signs = _sum(debt.total), self.signs
        if _sum(debt.long_term or {}) < 0:
            return debt._replace(refusal="the part due within a year is larger than the total")
        if signs.liabilities and found > 1.01 * signs.liabilities:
            return debt._replace(refusal=f"its parts add up to {found:,}, which is more than all liabilities")
        stated = max(_sum(self.largest(_TOTALS)), signs.maturities)
        if signs.liabilities and 2 * found < stated <= signs.liabilities and stated - found > 0.02 * signs.liabilities:
            return debt._replace(refusal=f"the lines found add up to {found:,}, but the notes show {stated:,}")
        return debt


def _merged(*groups: Parts) -> Parts:
    """A concept that one group adds and another subtracts drops out."""
    merged: Parts = {}
    for group in groups:
        for name, amount in group.items():
            if name in merged and merged[name] == -amount:
                del merged[name]
            else:
                merged[name] = amount
    return merged
