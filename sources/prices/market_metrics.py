"""The market metrics of one company, from one series of closes."""

from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import pairwise
from math import prod

from msgspec.structs import replace

from ...engine.core.periods import Period
from ...engine.core.remarks import Remark
from ...engine.core.values import EXACT, Input, Value
from ...metrics.ledger import StatementLedger
from .remarks import GIVE_PRICE, UNFIT_FOR_STATEMENTS, Mismatch, PriceRemark, UnmatchedError
from .series import FROM_FILE, LARGEST_PRICE, WEEK, Adjustment, Prices, scaled
from .share_basis import ROWS_TESTED, Matching, ShareBases

FEWEST_RETURNS = 20
# After a split, these sources restate the share counts and per-share amounts of all earlier periods.
RESTATING_SOURCES = ("lseg",)
_HOLIDAYS = timedelta(4)  # the longest that an exchange is shut
_MOST_NOISE = 0.002  # with more, rounding could land on the wrong price
_WORDING = {
    Adjustment.NONE: "as traded",
    Adjustment.SPLITS: "adjusted for splits",
    Adjustment.UNKNOWN: "adjusted for splits and perhaps dividends",
    Adjustment.DIVIDENDS: "adjusted for splits and dividends",
}
_DIVIDEND_NOTES = {
    Adjustment.UNKNOWN: PriceRemark.RETURNS_MAY_INCLUDE_DIVIDENDS,
    Adjustment.DIVIDENDS: PriceRemark.RETURNS_INCLUDE_DIVIDENDS,
}


class Quotes:
    """Raises UnmatchedError. With `alone`, prices are compared only with each other, so any one share basis serves."""

    def __init__(self, prices: Prices, ledger: StatementLedger, filings: ShareBases, *, alone: bool = False) -> None:
        if prices.adjustment is Adjustment.UNKNOWN and Matching(prices, filings).jumps_at_a_split():
            prices = replace(prices, adjustment=Adjustment.NONE)
        self._prices, self._ledger, self._filings, self._alone = prices, ledger, filings, alone
        self._matching = Matching(prices, filings)

    def read(self, metric: str, period: Period) -> Value:
        if metric == "price":
            return self._price(period)
        span = self._covering(period)
        if metric == "daily_return_deviation":
            return self._deviation(span, period)
        peak, trough = _deepest_fall(self._comparable(span))
        return self._close(metric, span[peak if metric == "price_before_drawdown" else trough])

    def _price(self, period: Period) -> Value:
        prices = self._prices
        if not (week := prices.span(period.end - WEEK + timedelta(1), period.end)):
            raise UnmatchedError(
                Mismatch.NO_RECENT_CLOSE, location=prices.location, end=period.end, extent=self._extent()
            )
        unstated = prices.adjustment is Adjustment.UNKNOWN and not self._alone
        value = self._unstated_close(week[-1]) if unstated else self._close("price", week[-1])
        last_weekday = period.end - timedelta(max(period.end.weekday() - 4, 0))
        if prices.days[-1] < last_weekday:
            note = PriceRemark.PRICES_END_EARLY(location=prices.location, last=prices.days[-1], end=period.end)
            return replace(value, notes=(*value.notes, note))
        return value

    def _unstated_close(self, position: int) -> Value:
        """From a file that does not say how it is adjusted. It serves if no dividend has been taken out of it."""
        prices, matching = self._prices, self._matching
        matching.require_later_splits_seen(position)
        proved = matching.free_of_dividends(position)
        if not (proved or (prices.quotes and matching.in_cents(position))):
            why = UNFIT_FOR_STATEMENTS[prices.adjustment]
            raise UnmatchedError(Mismatch.CLOSES_UNFIT_FOR_STATEMENTS, location=prices.location, why=why)
        plain = Quotes(replace(prices, adjustment=Adjustment.SPLITS), self._ledger, self._filings)
        value = plain._close("price", position)
        if proved:
            return value
        others = (each for each in value.assumptions if not each.is_a(PriceRemark.NO_UNKNOWN_SPLIT))
        return replace(value, assumptions=(PriceRemark.QUOTES_UNADJUSTED(location=prices.location), *others))

    def _extent(self) -> str:
        days = self._prices.days
        return f" (it runs from {days[0]} to {days[-1]})" if days and self._prices.provider == FROM_FILE else ""

    def _close(self, metric: str, position: int) -> Value:
        prices = self._prices
        close, day = prices.closes[position], prices.days[position]
        if prices.adjustment is Adjustment.NONE and prices.splits is None:
            self._matching.verify(position, prices.days[-1])
        factor, assumption = (self._own_factor(position), None) if self._alone else self._factor(position)
        number = _without_noise(scaled(close, factor), self._matching.noise(close) * float(factor))
        derivation = f"the close on {day}, {_WORDING[prices.adjustment]}"
        if factor != 1:
            derivation = f"{close:f}, {derivation}, times {factor} for the share basis of the figures"
        value = self._value(metric, None, day, number, prices.currency, derivation)
        return replace(value, assumptions=(assumption,)) if assumption else value

    def _factor(self, position: int) -> tuple[Fraction, Remark | None]:
        """What puts this close on the basis of the statements, and what had to be assumed."""
        prices, ledger = self._prices, self._ledger
        if why := UNFIT_FOR_STATEMENTS.get(prices.adjustment):
            raise UnmatchedError(Mismatch.CLOSES_UNFIT_FOR_STATEMENTS, location=prices.location, why=why)
        if self._filings.first == date.max:
            return self._undated_factor(position)
        factor = self._factor_from_filings(position)
        confirmed = self._matching.verify(position, ledger.vantage or self._filings.last)
        return factor, None if confirmed else PriceRemark.NO_UNKNOWN_SPLIT(location=prices.location)

    def _factor_from_filings(self, position: int) -> Fraction:
        return self._matching.basis(position) / self._filings.nearest(self._ledger.figures.vantage.share_basis)

    def _undated_factor(self, position: int) -> tuple[Fraction, Remark | None]:
        """For a source without filing dates, whose share basis must be assumed. A split in doubt is refused."""
        prices, source = self._prices, self._ledger.source
        day, restates = prices.days[position], source in RESTATING_SOURCES
        if restates and prices.splits is not None:
            return self._own_factor(position), None
        if prices.adjustment is Adjustment.SPLITS:
            recent = range(position + 1)[-ROWS_TESTED:]
            in_doubt = not restates and self._matching.whole_cents(recent, Fraction(1)) is False
            basis_day = prices.adjusted_to or prices.days[-1]
        else:
            # Without a list of splits, a later one matters only if the source has restated its counts for it.
            in_doubt = restates if prices.splits is None else any(split.day > day for split in prices.splits)
            basis_day = day
        if in_doubt:
            raise UnmatchedError(Mismatch.SHARE_COUNTS_UNDATED, day=day, source=source, remedy=GIVE_PRICE)
        return Fraction(1), PriceRemark.SHARE_BASIS_OF_PRICE(day=basis_day)

    def _own_factor(self, position: int) -> Fraction:
        """What puts this close on one basis with the others."""
        prices = self._prices
        if prices.adjustment is Adjustment.UNKNOWN and prices.quotes:
            self._matching.require_later_splits_seen(position)
        if prices.adjustment is not Adjustment.NONE:
            return Fraction(1)
        if prices.splits is not None:
            return prod((1 / s.ratio for s in prices.splits if s.day > prices.days[position]), start=Fraction(1))
        return self._factor_from_filings(position)

    def _comparable(self, span: range) -> list[Decimal]:
        prices = self._prices
        if prices.adjustment is not Adjustment.NONE:
            return list(prices.closes[span.start : span.stop])
        if prices.splits is None:
            self._matching.verify(span[0], prices.days[span[-1]])
        return [scaled(prices.closes[n], self._own_factor(n)) for n in span]

    def _covering(self, period: Period) -> range:
        prices = self._prices
        if period.start is None:
            raise UnmatchedError(Mismatch.PRICE_PERIOD_WITHOUT_START, end=period.end)
        span = prices.span(period.start, period.end)
        days = prices.days[span.start : span.stop]
        whole = days and days[0] - period.start <= _HOLIDAYS and period.end - days[-1] <= _HOLIDAYS
        if not whole or len(days) <= FEWEST_RETURNS or any(b - a > WEEK for a, b in pairwise(days)):
            dates = {"start": period.start, "end": period.end, "extent": self._extent()}
            raise UnmatchedError(Mismatch.CLOSES_INCOMPLETE, location=prices.location, **dates)
        return span

    def _deviation(self, span: range, period: Period) -> Value:
        days = self._prices.days
        if span.start and days[span.start] - days[span.start - 1] <= WEEK:  # the first day has a return too
            span = range(span.start - 1, span.stop)
        with localcontext(EXACT):
            returns = [(after / before).ln() for before, after in pairwise(self._comparable(span))]
            mean = sum(returns, Decimal(0)) / len(returns)
            deviation = (sum(((r - mean) ** 2 for r in returns), Decimal(0)) / (len(returns) - 1)).sqrt()
        derivation = f"from {len(returns)} daily log returns, {days[span[0]]} to {days[span[-1]]}"
        return self._value("daily_return_deviation", period.start, period.end, deviation, None, derivation)

    def _value(
        self, metric: str, start: date | None, end: date, number: Decimal, currency: str | None, derivation: str
    ) -> Value:
        company, provider, location = self._ledger.company.name, self._prices.provider, self._prices.location
        figure = Input(metric, company, start, end, number, provider, location, currency, derivation=derivation)
        note = _DIVIDEND_NOTES.get(self._prices.adjustment)
        return Value(number, currency, figure, (note(location=location),) if note else ())


def _deepest_fall(closes: Sequence[Decimal]) -> tuple[int, int]:
    """The positions of its peak and its trough, which are the same if the price never fell."""
    highest, deepest, found = 0, Decimal(1), (0, 0)
    for position, close in enumerate(closes):
        if close > closes[highest]:
            highest = position
        elif (left := EXACT.divide(close, closes[highest])) < deepest:
            deepest, found = left, (highest, position)
    return found


def _without_noise(number: Decimal, noise: float) -> Decimal:
    """Rounds away the error of a vendor's 32-bit floats: 218.820008 becomes 218.82."""
    if noise < _MOST_NOISE and number < LARGEST_PRICE:
        for places in ("0.01", "0.001", "0.0001"):
            rounded = number.quantize(Decimal(places), context=EXACT)
            if rounded and abs(float(number) - float(rounded)) <= noise:
                return rounded
    return number
