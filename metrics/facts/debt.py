"""Builds the debt of one balance sheet from parts that do not overlap.

No concept means "all borrowings", and filers use the same ones for different things: `LongTermDebt` may or
may not hold the current portion, and any line may already hold the finance leases. So the parts are added up
here, and the totals in the notes say which reading is right. The concepts are listed in debt_concepts.yaml.

Each step that departs from a plain sum cites a filing that needs it. What it must give is in
tests/metrics/facts/cited_filings.yaml.
"""

from collections.abc import Iterator, Mapping
from math import inf
from typing import NamedTuple

from ...engine.core.remarks import Remark
from ..remarks import FigureFault, FigureNote
from ..rules.rulebook import DebtConcepts, Names
from .table import Amount, close

# Two amounts are taken for the same thing if they differ by at most this share.
_SAME_TOTAL = 0.0005  # a stated total, and the sum of its lines
_SAME_FIGURE = 0.001  # one figure under two concepts
_SAME_LINE = 0.01  # one line, on the face and again in a note
_AGREES = 0.015  # a note's total and the lines found, which differ by discounts and issue costs
_SAME_INSTRUMENT = 0.03  # the principal and the carrying amount of one instrument
_MATCHES_MATURITY, _NEAR_MATURITY = 0.05, 0.1  # a current line, and what the notes show maturing within a year

_ABOVE, _BELOW = 1.01, 0.99  # an amount must pass this multiple of another for rounding not to explain it
_HOLDS_INSTRUMENT = 0.98  # a total is at least this share of the largest single instrument
_INSTRUMENTS_COVER = 0.9  # the share of the stated total that instruments must explain to be the long-term line
_ABOUT_DUE = (0.5, 2)  # a total's excess over the long-term line, as a multiple of what matures within a year
_MATERIAL_PORTION = 0.03  # of the long-term line
_MATERIAL_LEASES = 0.05  # of the borrowings
_FAR_BELOW_NOTES = 0.5  # of the total in the notes
_MATERIAL_SHORTFALL = 0.02  # of liabilities

Parts = dict[str, Amount]  # by concept; one that is subtracted has a negative amount


class Debt(NamedTuple):
    short_term: Parts | None  # None: the balance sheet does not split debt by maturity
    long_term: Parts | None
    total: Parts
    note: Remark | None = None
    refusal: Remark | None = None

    @property
    def amount(self) -> Amount:
        return _sum(self.total)


class DebtReader:
    """Reads one balance sheet: its `facts` by concept, its totals, and the sum of the table of `maturities`."""

    def __init__(
        self,
        concepts: DebtConcepts,
        facts: Mapping[str, Amount],
        current_liabilities: Amount | None,
        liabilities: Amount | None,
        maturities: Amount,
    ) -> None:
        self.concepts, self.liabilities, self.maturities = concepts, liabilities, maturities
        self.classified = current_liabilities is not None
        self.facts = _possible(facts, current_liabilities)

    def read(self) -> Debt | None:
        debt = self._likeliest()
        return debt._replace(refusal=fault) if debt and (fault := self._fault(debt)) else debt

    def _likeliest(self) -> Debt | None:
        portion, borrowings = self._current_portion(), self._borrowings()
        current = self._current(portion, borrowings)
        if self.classified and (readings := list(self._noncurrent_readings(portion, current))):
            rivals = readings if any(parts != readings[0] for parts in readings) else ()
            noncurrent = next((parts for parts in rivals if self._confirmed(parts, portion, current)), readings[0])
            if not current and (due := self._untagged_portion(noncurrent)):
                return self._with_leases(due, noncurrent, FigureNote.DEBT_DUE_FROM_MATURITIES())
            return self._with_leases(current, noncurrent)
        total, note = self._all_at_once(borrowings)
        if _sum(total) > _sum(current) or (total and not self.classified):
            if self.classified and not close(_sum(total), _sum(current), _AGREES):
                return self._with_leases(current, _merged(total, _negated(current)), note)
            return self._with_leases(None, total, note)
        return self._with_leases(current, {}) if current or self._first(self.concepts.all_leases) else None

    def _first(self, names: Names) -> Parts:
        for name in names:
            if name in self.facts:
                return {name: self.facts[name]}
        return {}

    def _largest(self, names: Names) -> Parts:
        present = [name for name in names if name in self.facts]
        return self._first((max(present, key=self.facts.__getitem__),)) if present else {}

    def _every(self, names: Names) -> Parts:
        return _distinct({name: self.facts[name] for name in names if name in self.facts})

    def _borrowings(self) -> Parts:
        """Short-term borrowings: their total, or else their kinds.

        Public Service Enterprise Group, FY2021 (0001628280-22-003860), has only a line for commercial paper.
        """
        kinds = self.concepts.commercial_paper + self.concepts.short_term_instruments
        return self._first(self.concepts.short_term_borrowings) or self._every(kinds)

    def _current_portion(self) -> Parts:
        """The long-term debt that is due within a year: its line, with convertibles too large for it, or its kinds.

        ANI Pharmaceuticals, FY2018 (0001144204-19-010541), prints convertibles apart.
        Cadence, FY2023 (0000813672-24-000034), tags the line by its kind.
        """
        portion, convertibles = map(self._first, (self.concepts.current_portion, self.concepts.current_convertibles))
        if not portion:
            return _distinct(self._every(self.concepts.current_instruments) | convertibles)
        return portion | convertibles if _exceeds(convertibles, portion) else portion

    def _current(self, portion: Parts, borrowings: Parts) -> Parts:
        """All debt due within a year: the stated total, unless one of its own parts is larger.

        Parker-Hannifin, FY2022 (0000076334-22-000034), tags a part as the total, and the total as the current portion.
        Viatris, FY2021 (0001792044-22-000010), tags the current portion as the total, and has borrowings beside it.
        """
        stated, line = map(self._first, (self.concepts.current_total, self.concepts.short_term_borrowings))
        # A total that is nearly the current portion, but not the same figure, is that portion net of discounts.
        is_portion = _sum(stated) != _sum(portion) and close(_sum(stated), _sum(portion), _AGREES)
        is_apart = _sum(line) > _MATERIAL_PORTION * _sum(stated) and not close(
            _sum(line), _sum(stated), _SAME_INSTRUMENT
        )
        if is_portion and is_apart:
            return stated | line
        if stated and _sum(stated) >= _BELOW * max(_sum(portion), _sum(line)):
            return stated
        # The current portion already holds the borrowings if only the rest of it matches what the notes show maturing.
        rest = _sum(portion) - _sum(borrowings)
        for due in map(_sum, filter(None, (stated, self._first(self.concepts.due_in_a_year)))):
            if close(rest, due, _MATCHES_MATURITY) and not close(_sum(portion), due, _NEAR_MATURITY):
                return portion
        return _distinct(portion | borrowings)

    def _noncurrent_readings(self, portion: Parts, current: Parts) -> Iterator[Parts]:
        """What the long-term line may be, likeliest first.

        Tesla, FY2013 (0001193125-14-069681), has a line of zero, and convertibles beside it.
        Broadridge, FY2013 (0001193125-13-326099), tags one of its notes by kind, and the line with `LongTermDebt`.
        Stryker, FY2010 (0001193125-11-039845), has only current debt for 2009, which `LongTermDebt` repeats.
        Astrana Health, FY2015 (0001144204-15-042438), has a `LongTermDebt` that holds the current part.
        """
        concepts = self.concepts
        line, convertibles = self._first(concepts.noncurrent), self._first(concepts.noncurrent_convertibles)
        instruments = _distinct(self._every(concepts.noncurrent_instruments) | convertibles)
        ambiguous = self._first(concepts.ambiguous_long_term)
        stated = _sum(self._largest(concepts.grand_total + concepts.ambiguous_long_term))
        if line:
            if not _exceeds(convertibles, line):
                yield line
            yield line | convertibles
            yield _distinct(line | instruments)
        elif instruments and _sum(instruments) + _sum(current) >= _INSTRUMENTS_COVER * stated:
            yield instruments
        elif ambiguous:
            # With no other concept for it, this is usually the line on the face, which is the non-current part.
            maturing = portion or self._first(concepts.current_total)
            if not close(_sum(ambiguous), _sum(maturing), _SAME_FIGURE) or not _sum(ambiguous):
                yield ambiguous
            if _sum(maturing) <= _sum(ambiguous):
                yield ambiguous | _negated(maturing)

    def _confirmed(self, noncurrent: Parts, portion: Parts, current: Parts) -> bool:
        """Whether this reading adds up to a total in the notes, with or without the short-term borrowings.

        Air Products, FY2021 (0000002969-21-000055), reaches its total only with a loan from a related party.
        """
        totals = [self.facts[name] for name in self.concepts.totals if name in self.facts and name not in noncurrent]
        sums = {_sum(noncurrent) + _sum(portion or current), _sum(noncurrent) + _sum(current)}
        return any(close(total, found, _AGREES) for total in [*totals, self.maturities] for found in sums)

    def _untagged_portion(self, noncurrent: Parts) -> Parts:
        """What the notes show maturing within a year, if a total exceeds the long-term line by about that much.

        Targa Resources, FY2022 (0000950170-23-003797), has no standard concept on its current debt.
        """
        due = self._first(self.concepts.due_in_a_year)
        excess = _sum(self._largest(self.concepts.totals)) - _sum(noncurrent)
        # A far greater excess may be future interest, which the table of maturities may hold too.
        about_due = _ABOUT_DUE[0] * _sum(due) < excess < _ABOUT_DUE[1] * _sum(due)
        is_line = any(name in noncurrent for name in self.concepts.noncurrent)
        return due if is_line and about_due and excess > _MATERIAL_PORTION * _sum(noncurrent) else {}

    def _all_at_once(self, borrowings: Parts) -> tuple[Parts, Remark | None]:
        """Debt that is not split by maturity: a stated total, else the note's principal, else the instruments.

        Essex Property Trust, FY2021 (0000920522-22-000019), tags its mortgages as the total; its bonds are larger.
        Blackstone Mortgage Trust, FY2024 (0001061630-25-000024), has standard concepts on few of its instruments.
        Digital Realty, FY2022 (0001558370-23-002087), has them on all, as the principal confirms.
        """
        concepts = self.concepts
        instruments = self._every(concepts.unclassified_instruments)
        least = _HOLDS_INSTRUMENT * max(instruments.values(), default=0)
        for names, extra in ((concepts.grand_total, {}), (concepts.long_term_total + concepts.noncurrent, borrowings)):
            if (total := self._largest(names)) and _sum(total) >= least:
                return _distinct(total | extra), None
        # A principal that matches one instrument is no total. One that matches their sum confirms that sum.
        principal = self._first(concepts.principal)
        matches_one = any(close(_sum(principal), amount, _SAME_INSTRUMENT) for amount in instruments.values())
        matches_sum = close(_sum(principal), _sum(instruments), _SAME_INSTRUMENT)
        if principal and (not instruments or (_sum(principal) >= least and not (matches_one or matches_sum))):
            return principal, FigureNote.DEBT_FROM_NOTE()
        note = FigureNote.DEBT_FROM_INSTRUMENTS() if _sum(instruments) and not matches_sum else None
        return _distinct(instruments | borrowings), note

    def _with_leases(self, current: Parts | None, rest: Parts, note: Remark | None = None) -> Debt:
        """Adds the finance leases, unless the lines hold them already. With `current` None, `rest` is all the debt.

        Sunrun, FY2021 (0001469367-22-000033), prints its finance leases apart.
        """
        due, later = self._first(self.concepts.current_leases), self._first(self.concepts.noncurrent_leases)
        if not later and (whole := self._first(self.concepts.leases)) and _sum(whole) >= _sum(due):
            later = whole | _negated(due)
        borrowed = _sum(rest) + _sum(current or {})
        if (due or later) and self._holds_leases(current or {}, rest, due):
            due, later = {}, {}
        elif borrowed and _sum(due) + _sum(later) > _MATERIAL_LEASES * borrowed:
            note = note or FigureNote.DEBT_ADDS_LEASES()
        if current is None:
            return Debt(None, None, _merged(rest, due, later), note)
        return Debt(_merged(current, due), _merged(rest, later), _merged(current, rest, due, later), note)

    def _holds_leases(self, current: Parts, rest: Parts, due: Parts) -> bool:
        """They do if a concept says so, if one of them is the leases due, or if they add up to a total with leases.

        In turn: Marathon Petroleum, FY2021 (0001510295-22-000011); Best Buy, FY2020 (0000764478-20-000017); and
        Golden Entertainment, FY2016 (0001564590-17-004528).
        """
        if any(map(_includes_leases, (*rest, *current))) or (_sum(due) > 0 and _sum(due) in current.values()):
            return True
        sums = {_sum(rest) + _sum(current), _sum(rest) + _sum(self._first(self.concepts.current_portion))}
        totals = [self.facts[name] for name in self.concepts.totals if name in self.facts and _includes_leases(name)]
        return any(close(total, found, _SAME_TOTAL) for total in totals for found in sums)

    def _fault(self, debt: Debt) -> Remark | None:
        """Why the reading cannot be right: it is above all liabilities, or far below a note's total.

        Saul Centers, FY2018 (0000907254-19-000007), tags the same mortgages under two kinds.
        Universal Health Services, FY2014 (0001193125-15-065954), has the main concept on a small part of its debt.
        """
        found, liabilities = debt.amount, self.liabilities
        if liabilities and found > _ABOVE * liabilities:
            return FigureFault.DEBT_ABOVE_LIABILITIES(amount=found)
        stated = max(_sum(self._largest(self.concepts.totals)), self.maturities)
        far_below = found < _FAR_BELOW_NOTES * stated
        if liabilities and far_below and stated <= liabilities and stated - found > _MATERIAL_SHORTFALL * liabilities:
            return FigureFault.DEBT_BELOW_NOTES(amount=found, other=stated)
        return None


def _possible(facts: Mapping[str, Amount], current_liabilities: Amount | None) -> dict[str, Amount]:
    """Leaves out what is negative, and what is tagged as current but exceeds all current liabilities.

    Matthews International, FY2012 (0000063296-12-000053), tags the deduction of its current portion in a note.
    Bio-Techne, FY2025 (0001558370-25-011716), tags its long-term line of credit as current too.
    """
    most_due = _ABOVE * (current_liabilities or inf)
    return {
        name: amount for name, amount in facts.items() if 0 <= amount <= (most_due if name.endswith("Current") else inf)
    }


def _includes_leases(concept: str) -> bool:
    return "CapitalLease" in concept


def _sum(parts: Parts) -> Amount:
    return sum(parts.values()) if parts else 0


def _negated(parts: Parts) -> Parts:
    return {name: -amount for name, amount in parts.items()}


def _exceeds(parts: Parts, line: Parts) -> bool:
    """Whether the parts are too large to be inside the line."""
    return _sum(parts) > _ABOVE * _sum(line)


def _distinct(parts: Parts) -> Parts:
    """Two concepts with much the same amount are one line, tagged on the face and again in a note.

    AMD, FY2024 (0000002488-25-000012), tags its current portion as short-term borrowings too.
    """
    if len(parts) < 2:
        return parts
    kept: Parts = {}
    for name, amount in parts.items():
        if not any(close(amount, other, _SAME_LINE) for other in kept.values()):
            kept[name] = amount
    return kept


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
