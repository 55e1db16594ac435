"""The market metrics of one company, from one series of closes."""

from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import pairwise
from math import prod

from msgspec.structs import replace

from ...engine.core.periods import Period
from ...engine.core.values import EXACT, Input, Value
from ...metrics.ledger import StatementLedger
from .series import Adjustment, Prices, UnmatchedError, scaled
from .share_basis import Matching, ShareBases

WEEK = timedelta(7)
FEWEST_RETURNS = 20
# These restate every share count and per-share amount after a split. Filings do so from one report to the next.
RESTATING_SOURCES = ("lseg",)
_HOLIDAYS = timedelta(4)
_WORDING = {
    Adjustment.NONE: "as traded",
    Adjustment.SPLITS: "adjusted for splits",
    Adjustment.UNKNOWN: "adjusted for splits and perhaps dividends",
    Adjustment.DIVIDENDS: "adjusted for splits and dividends",
}


class Quotes:
    """With `alone`, prices will meet only each other, so any one share basis serves. Raises UnmatchedError."""

    def __init__(self, prices: Prices, ledger: StatementLedger, filings: ShareBases, *, alone: bool = False) -> None:
        self._prices, self._ledger, self._filings, self._alone = prices, ledger, filings, alone
        self._matching, self._dated = Matching(prices, filings), filings.first != date.max

    def read(self, metric: str, period: Period) -> Value:
        if metric == "price":
            return self._price(period)
        span = self._covering(period)
        if metric == "daily_return_deviation":
            return self._deviation(span, period)
        peak, trough = _deepest_fall(self._comparable(span))
        return self._close(metric, span[peak if metric == "price_before_drawdown" else trough], period)

    def _price(self, period: Period) -> Value:
        prices = self._prices
        if not (week := prices.span(period.end - WEEK + timedelta(1), period.end)):
            raise UnmatchedError(f"{prices.location} has no close in the seven days up to {period.end}{self._extent()}")
        value = self._close("price", week[-1], period)
        last_weekday = period.end - timedelta(max(period.end.weekday() - 4, 0))
        if prices.days[-1] < last_weekday:
            note = f"{prices.location} ends on {prices.days[-1]}, so a later close up to {period.end} may be lacking"
            return replace(value, notes=(*value.notes, note))
        return value

    def _extent(self) -> str:
        days = self._prices.days
        return f" (it runs from {days[0]} to {days[-1]})" if days and self._prices.provider == "price file" else ""

    def _close(self, metric: str, position: int, period: Period) -> Value:
        prices = self._prices
        close, day = prices.closes[position], prices.days[position]
        if prices.adjustment is Adjustment.NONE and prices.splits is None:
            self._matching.verify(position, prices.days[-1])
        factor, assumption = (self._own_factor(position), None) if self._alone else self._factor(position)
        number = _without_noise(scaled(close, factor), self._matching.noise(close) * float(factor))
        derivation = f"the close on {day}, {_WORDING[prices.adjustment]}"
        if factor != 1:
            derivation = f"{close:f}, {derivation}, times {factor} for the share basis of the figures"
        figure = self._figure(metric, None, day, number, prices.currency, derivation)
        return Value(number, prices.currency, figure, self._notes(), (assumption,) if assumption else ())

    def _factor(self, position: int) -> tuple[Fraction, str | None]:
        """What puts this close on the basis of the statements, and what had to be assumed."""
        prices, ledger = self._prices, self._ledger
        if prices.adjustment in (Adjustment.UNKNOWN, Adjustment.DIVIDENDS):
            from .files import why_unfit

            raise UnmatchedError(f"{prices.location} cannot be set against statements: {why_unfit(prices)}")
        if not self._dated:
            return self._undated_factor(position)
        factor = self._matching.basis(position) / self._filings.nearest(ledger.figures.vantage.share_basis)
        confirmed = self._matching.verify(position, ledger.vantage or self._filings.last)
        return factor, None if confirmed else f"{prices.location} is adjusted for no split that the filings lack"

    def _undated_factor(self, position: int) -> tuple[Fraction, str | None]:
        prices, source = self._prices, self._ledger.source
        day, restates = prices.days[position], source in RESTATING_SOURCES
        if prices.adjustment is Adjustment.SPLITS:
            week = range(len(prices.days))[max(position - 39, 0) : position + 1]
            split_since = self._matching.whole_cents(week, Fraction(1)) is False
        elif prices.splits is not None:
            split_since = any(split.day > day for split in prices.splits)
        else:
            split_since = restates  # unknown, and it would matter
        if restates and prices.splits is not None:
            return self._own_factor(position), None
        if split_since and not (restates and prices.adjustment is Adjustment.SPLITS):
            raise UnmatchedError(
                f"the shares may have been split since {day}, and the source {source} does not date its share "
                "counts; give the price with --price"
            )
        adjusted = prices.adjustment is Adjustment.SPLITS
        basis_day = (prices.adjusted_to or prices.days[-1]) if adjusted else day
        return Fraction(1), f"share counts and per-share amounts are on the share basis of {basis_day}, as the price is"

    def _own_factor(self, position: int) -> Fraction:
        """What puts this close on one basis with the others."""
        prices = self._prices
        if prices.adjustment is not Adjustment.NONE:
            return Fraction(1)
        if prices.splits is not None:
            return prod((1 / s.ratio for s in prices.splits if s.day > prices.days[position]), start=Fraction(1))
        return self._matching.basis(position) / self._filings.nearest(self._ledger.figures.vantage.share_basis)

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
            raise UnmatchedError(f"the period up to {period.end} has no known start")
        span = prices.span(period.start, period.end)
        days = prices.days[span.start : span.stop]
        whole = days and days[0] - period.start <= _HOLIDAYS and period.end - days[-1] <= _HOLIDAYS
        if not whole or len(days) <= FEWEST_RETURNS or any(b - a > WEEK for a, b in pairwise(days)):
            dates = f"{period.start} to {period.end}"
            raise UnmatchedError(f"{prices.location} does not have daily closes for all of {dates}{self._extent()}")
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
        figure = self._figure("daily_return_deviation", period.start, period.end, deviation, None, derivation)
        return Value(deviation, None, figure, self._notes())

    def _figure(
        self, metric: str, start: date | None, end: date, number: Decimal, currency: str | None, derivation: str
    ) -> Input:
        prices, company = self._prices, self._ledger.company.name
        return Input(
            metric, company, start, end, number, prices.provider, prices.location, currency, derivation=derivation
        )

    def _notes(self) -> tuple[str, ...]:
        prices = self._prices
        if prices.adjustment in (Adjustment.NONE, Adjustment.SPLITS):
            return ()
        include = "include" if prices.adjustment is Adjustment.DIVIDENDS else "may include"
        return (f"{prices.location} is {_WORDING[prices.adjustment]}, so returns {include} dividends",)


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
    """218.820008 was 218.82 before it passed through a 32-bit float."""
    if noise < 0.002 and number < 10**12:
        for places in ("0.01", "0.001", "0.0001"):
            rounded = number.quantize(Decimal(places), context=EXACT)
            if rounded and abs(float(number) - float(rounded)) <= noise:
                return rounded
    return number
