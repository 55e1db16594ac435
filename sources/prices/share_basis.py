"""Putting closes on the share basis of a company's filings.

Filings show that a split happened between two of them, but not on which day, and a file of adjusted prices does not
say when it was downloaded. The closes settle both: as traded, they jump at a split, and they are whole cents.
"""

import math
from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise
from operator import mul

from msgspec import Struct

from ...metrics.history.history import History
from .remarks import GIVE_PRICE, Mismatch, UnmatchedError
from .series import WEEK, Adjustment, Prices

# A filing may already show a split that takes effect some days later.
_LEAD = timedelta(14)
_CENTS_SINCE = date(2001, 4, 9)  # US exchanges quoted fractions until then
ROWS_TESTED = 40  # for whole cents
_FEWEST_ROWS = 15  # with different closes
_SHARE_FITTING = 0.85
_NOISE_IN_CENTS = 0.1  # with more, any close would pass for whole cents
_FLOAT_ERROR = 2e-7  # relative, of a 32-bit float
_SIXTH_DECIMAL = 1e-4  # in cents
_CLEAR_JUMP = math.log(1.4)  # a smaller split cannot be told from a day's trading
_CENTS_OF_A_DEAR_SHARE = 100_000  # such shares trade in coarse steps without any split
_RATIO_TOLERANCE = 0.005
_AFTER_FIRST_FILING = timedelta(60)  # enough days for the rows that are tested


class SplitWindow(Struct, frozen=True):
    """A split, which took effect after one day and no later than another."""

    after: date
    by: date
    ratio: Fraction


class ShareBases:
    """The share bases of a company's filings, each as a number of shares to one share of the first."""

    def __init__(self, history: History) -> None:
        dated = [(filing.filed, history.latest(n)) for n, filing in enumerate(history.filings, 1) if filing.filed]
        steps = [(filed, latest) for filed, latest in dated if latest and latest.end]
        self.first, self.last = (steps[0][0], steps[-1][0]) if steps else (date.max, date.max)
        self._first_basis = steps[0][1].share_basis if steps else 1.0
        self.windows = [
            # An amendment filed after a split may keep the old basis, so the earlier report's own date counts.
            SplitWindow(before.filed or date.min, filed + _LEAD, _fraction(now.share_basis / before.share_basis))
            for (_, before), (filed, now) in pairwise(steps)
            if now.share_basis != before.share_basis
        ]
        self.bases = list(accumulate((window.ratio for window in self.windows), mul, initial=Fraction(1)))

    def nearest(self, share_basis: float) -> Fraction:
        return min(self.bases, key=lambda basis: abs(math.log(basis * self._first_basis / share_basis)))

    def pending(self, share_basis: float, day: date) -> list[SplitWindow]:
        """The splits that figures on this basis do not reflect, and that may have taken effect by the day."""
        return [window for window in self.windows[self.bases.index(self.nearest(share_basis)) :] if window.after < day]

    def possible(self, first: date, last: date) -> list[Fraction]:
        """The bases that may have been in force on some day from the first to the last."""
        done, begun = sum(w.by <= first for w in self.windows), sum(w.after < last for w in self.windows)
        return self.bases[done : begun + 1]


class Matching:
    """One series of closes beside one company's filings."""

    def __init__(self, prices: Prices, filings: ShareBases) -> None:
        self.prices, self.filings = prices, filings

    def basis(self, position: int) -> Fraction:
        """The share basis of the close at this position."""
        if self.prices.adjustment is not Adjustment.NONE:
            return self._adjusted_basis
        day = self.prices.days[position]
        done = (w for w in self.filings.windows if w.after < day and (w.by <= day or self._day_of(w) <= day))
        return math.prod((window.ratio for window in done), start=Fraction(1))

    def verify(self, position: int, vantage: date) -> bool:
        """Whether the closes confirm that the filings explain their adjustment. Raises if they refute it."""
        prices, day = self.prices, self.prices.days[position]
        if prices.adjustment is Adjustment.NONE:
            self._require_explained(day, vantage)
            # Only a list of splits, or every close since the last filing, can show that none has come since.
            return day <= self.filings.last or prices.splits is not None or self._is_daily(self.filings.last, day)
        if prices.quotes:
            self._require_explained(day, vantage)
        # The first filing reflects earlier splits without listing them, so only closes from then on can be tested.
        # A split since the last filing shows only in the closes before it, so those are tested in place of later ones.
        last_tested = max(min(day, self.filings.last), min(self.filings.first, vantage) + _AFTER_FIRST_FILING)
        span = prices.span(date.min, last_tested)[-ROWS_TESTED:]
        fits = None if prices.adjusted_to and day <= self.filings.last else self.whole_cents(span, self._adjusted_basis)
        if fits is False or (fits and self._shows_reverse_split(span)):
            raise UnmatchedError(Mismatch.PRICE_ADJUSTMENT_UNEXPLAINED, location=prices.location, remedy=GIVE_PRICE)
        return bool(fits) or (prices.adjusted_to or prices.retrieved) <= self.filings.last

    def whole_cents(self, span: Sequence[int], basis: Fraction) -> bool | None:
        """Whether closes on this basis were whole cents as traded. None if they cannot tell."""
        prices, fitting = self.prices, []
        if prices.currency != "USD" or len({prices.closes[n] for n in span}) < _FEWEST_ROWS:
            return None
        for n in span:
            close, day = prices.closes[n], prices.days[n]
            factors = [100 * float(basis / then) for then in self.filings.possible(day, day)]
            noises = [self.noise(close) * factor for factor in factors]
            # Shares under a dollar trade in fractions of a cent.
            if day < _CENTS_SINCE or float(close) * min(factors) < 100 or max(noises) > _NOISE_IN_CENTS:
                return None
            cents = [float(close) * factor for factor in factors]
            fitting.append(any(abs(c - round(c)) <= noise for c, noise in zip(cents, noises, strict=True)))
        return sum(fitting) >= _SHARE_FITTING * len(fitting)

    def jumps_at_a_split(self) -> bool:
        """Which only closes as traded do."""
        days = (day for window in self.filings.windows for day in self._jump_days(window))
        return any(self.in_cents(self.prices.days.index(day) - 1) for day in days)

    def in_cents(self, position: int) -> bool:
        """Whether the closes up to this one are whole cents as they stand, by trading or by rounding."""
        cents = [float(self.prices.closes[n]) * 100 for n in range(position + 1)[-ROWS_TESTED:]]
        whole = sum(abs(each - round(each)) <= each * _FLOAT_ERROR + _SIXTH_DECIMAL for each in cents)
        return whole >= _SHARE_FITTING * len(cents)

    def free_of_dividends(self, position: int) -> bool:
        """Adjusting for a later dividend leaves no close in whole cents, on any share basis."""
        span = range(position + 1)[-ROWS_TESTED:]
        return any(self.whole_cents(span, basis) for basis in self.filings.possible(self.prices.days[-1], date.max))

    def require_later_splits_seen(self, position: int) -> None:
        """Closes in whole cents may be as traded, and are known not to be only if they pass a split without a jump."""
        prices = self.prices
        for window in self.filings.windows:
            if prices.days[position] < window.by and window.after < prices.days[-1] and self.in_cents(position):
                is_clear = abs(math.log(window.ratio)) >= _CLEAR_JUMP
                if not (is_clear and self._is_daily(window.after, window.by - _LEAD)):
                    dates = {"after": window.after, "by": window.by - _LEAD}
                    raise UnmatchedError(Mismatch.PRICE_ADJUSTMENT_UNSTATED, location=prices.location, **dates)

    def noise(self, close: Decimal) -> float:
        """How far the file's rounding, and a vendor's 32-bit floats, can have moved a close."""
        return self._rounding + float(close) * _FLOAT_ERROR

    @cached_property
    def _rounding(self) -> float:
        """A little over half a unit in the file's last decimal place, judged from a sample of its closes."""
        closes = self.prices.closes
        return 0.51 * 10.0 ** min(int(close.as_tuple().exponent) for close in closes[:: len(closes) // 200 + 1])

    @cached_property
    def _adjusted_basis(self) -> Fraction:
        prices, filings = self.prices, self.filings
        earliest, latest = prices.adjusted_to or prices.days[-1], prices.adjusted_to or prices.retrieved
        candidates = filings.possible(earliest, max(earliest, latest))
        if len(candidates) == 1:
            return candidates[0]
        doubted = next(window for window in filings.windows if window.by > earliest)
        span = prices.span(date.min, doubted.after)[-ROWS_TESTED:]
        # A multiple of whole cents is whole cents, so of the bases that fit only the smallest is no coincidence.
        for basis in sorted(candidates):
            if (fits := self.whole_cents(span, basis)) is None:
                break
            if fits:
                return basis
        if prices.quotes:
            dates = {"after": doubted.after, "by": doubted.by - _LEAD}
            raise UnmatchedError(Mismatch.PRICE_ADJUSTMENT_UNSTATED, location=prices.location, **dates)
        raise UnmatchedError(Mismatch.PRICE_ADJUSTMENT_UNDATED, location=prices.location, last=prices.days[-1])

    def _shows_reverse_split(self, span: Sequence[int]) -> bool:
        """Closes that move in dimes where the last ones move in cents were multiplied for a reverse split."""
        prices, basis = self.prices, self._adjusted_basis
        factor = 100 * float(basis / max(self.filings.possible(prices.days[span[0]], prices.days[span[-1]])))
        early_step = math.gcd(*(round(float(prices.closes[n]) * factor) for n in span))
        late_step = math.gcd(*(round(close * 100) for close in prices.closes[-ROWS_TESTED:]))
        is_cheap = prices.closes[span[0]] * round(factor) < _CENTS_OF_A_DEAR_SHARE * early_step
        return early_step > 1 and late_step == 1 and is_cheap

    def _day_of(self, window: SplitWindow) -> date:
        """The day of the split: as the provider lists it, or else that of the one jump of about its size."""
        prices = self.prices
        days = [s.day for s in prices.splits or () if _is_split_of(s.day, s.ratio, window)] or self._jump_days(window)
        if len(days) != 1:
            dates = {"after": window.after, "by": window.by - _LEAD}
            raise UnmatchedError(Mismatch.SPLIT_DAY_UNKNOWN, **dates, location=prices.location, remedy=GIVE_PRICE)
        return days[0]

    def _jump_days(self, window: SplitWindow) -> list[date]:
        size = math.log(window.ratio)
        jumps = self._jumps(window.after, window.by) if abs(size) >= _CLEAR_JUMP else []
        return [day for day, jump in jumps if abs(jump + size) < abs(size) / 3]

    def _jumps(self, after: date, by: date) -> list[tuple[date, float]]:
        """The logarithms of the moves from one trading day to the next that are large enough for a split."""
        days, closes = self.prices.days, self.prices.closes
        span = (n for n in self.prices.span(after, by) if n and days[n] - days[n - 1] <= WEEK)
        moves = ((days[n], math.log(float(closes[n]) / float(closes[n - 1]))) for n in span)
        return [(day, move) for day, move in moves if abs(move) >= _CLEAR_JUMP * 2 / 3]

    def _in_window(self, day: date) -> bool:
        return any(window.after < day <= window.by for window in self.filings.windows)

    def _is_daily(self, first: date, last: date) -> bool:
        days = [first, *self.prices.between(first, last).days, last]
        return all(later - earlier <= WEEK for earlier, later in pairwise(days))

    def _require_explained(self, day: date, vantage: date) -> None:
        """Every split between the close and the figures, whichever came first, must be one that the filings show."""
        prices, after, last = self.prices, day + timedelta(1), self.filings.last
        if prices.splits is None:
            jumps = self._jumps(after, min(vantage, self.filings.first))
            jumps += self._jumps(last + timedelta(1), day) if last < day else []
            doubts = [d for d, move in jumps if abs(move) >= _CLEAR_JUMP and not self._in_window(d)]
        else:
            # Providers list spin-offs as small splits, and those leave share counts as they were.
            between = (s for s in prices.splits if day < s.day <= vantage or last < s.day <= day)
            splits = (s for s in between if abs(math.log(s.ratio)) >= _CLEAR_JUMP)
            doubts = [s.day for s in splits if not any(_is_split_of(s.day, s.ratio, w) for w in self.filings.windows)]
        if doubts:
            raise UnmatchedError(
                Mismatch.SPLIT_NOT_IN_FILINGS, location=prices.location, day=doubts[0], remedy=GIVE_PRICE
            )


def _is_split_of(day: date, ratio: Fraction, window: SplitWindow) -> bool:
    return window.after - _LEAD < day <= window.by and math.isclose(ratio, window.ratio, rel_tol=_RATIO_TOLERANCE)


def _fraction(ratio: float) -> Fraction:
    return Fraction(ratio).limit_denominator(1000) if ratio >= 1 else 1 / Fraction(1 / ratio).limit_denominator(1000)
