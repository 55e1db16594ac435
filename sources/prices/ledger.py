"""A ledger of statements from any source, with the market metrics added."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal
from functools import cache, cached_property

from msgspec.structs import replace

from ...engine.compiler.steps import Constant, Plan, Read, Where
from ...engine.core.actions import Action
from ...engine.core.company import Company
from ...engine.core.errors import RequestError, SourceError
from ...engine.core.ledger import Leaf, Ledger, Wanted
from ...engine.core.periods import AsOf, Period, PeriodSpec
from ...engine.core.remarks import Remark, Said, joined, phrase
from ...engine.core.units import PLAIN
from ...engine.core.values import Input, OriginCode, Value, missing
from ...engine.evaluation.exact import Ledgers, locate
from ...metrics.overlay import Overlay, statements_of
from ..companies.names import ticker_key
from . import listings, shelf
from .market import Market
from .market_metrics import Quotes
from .remarks import Mismatch, PriceRemark, UnmatchedError
from .series import WEEK, Prices, fittest_first
from .share_basis import ShareBases
from .valuation import ValuedLedger, in_the_market

METRICS = ("price", "daily_return_deviation", "price_before_drawdown", "price_after_drawdown")
_BEFORE_FIRST_FILING = timedelta(1200)  # the first filing reports periods up to three years old
_BETWEEN_REPORTS = timedelta(150)  # the longest usual wait, from a third quarter's report to the year's

_Wanted = tuple[str, Period]


def with_prices(
    ledgers: Ledgers,
    market: Market,
    plans: Sequence[Plan],
    periods: Sequence[PeriodSpec],
    as_of: AsOf,
    given: Mapping[Company | None, Decimal],
    on: date | None = None,
    *,
    tolerant: bool = False,
) -> Ledgers:
    """`given` holds the user's own prices, where None is the company of the request."""
    if given and len(periods) != 1:
        remedy = phrase("ask for one, or {other}", other=Action.IMPORT_PRICES(what="prices"))
        raise RequestError("a given price is for one period", remedy)
    if on:
        ledgers = {name: ValuedLedger(ledger, on) for name, ledger in ledgers.items()}
    quoted = [plan for plan in plans if any(_is_market(read.leaf) for read in plan.reads)]
    alone = not given and all(map(_compares_prices_only, quoted))
    reads: dict[Company, list[Read]] = {}
    for read in (read for plan in quoted for read in plan.reads if _is_market(read.leaf)):
        reads.setdefault(ledgers[read.where.company].company, []).append(read)
    given = {company or ledgers[None].company: price for company, price in given.items()}

    def priced(ledger: Ledger) -> Ledger:
        own = reads[ledger.company]
        found = ((read, locate(read.where, ledgers, asked).period) for read in own for asked in periods)
        wanted = dict.fromkeys((read.leaf.name, period) for read, period in found if isinstance(period, Period))
        valued = _valued_end(own, ledgers, periods)
        prices = {valued: given[ledger.company]} if valued and ledger.company in given else {}
        return PricedLedger(ledger, market, list(wanted), as_of, prices, alone, valued=valued, tolerant=tolerant)

    return {name: priced(ledger) if ledger.company in reads else ledger for name, ledger in ledgers.items()}


def _valued_end(reads: Sequence[Read], ledgers: Ledgers, periods: Sequence[PeriodSpec]) -> date | None:
    """The end of the period that a valuation date or a given price is for: the one asked, or else one in `at`."""
    wheres = [read.where for read in reads if read.where.period is None] or [read.where for read in reads]
    found = (locate(Where(w.company, w.period), ledgers, asked).period for w in wheres for asked in periods)
    return max((period.end for period in found if period.end), default=None)


class PricedLedger(Overlay):
    """`given` holds the user's prices by period end. `alone` says that prices are compared only with each other.

    If the ledger below has a valuation date, the period that ends on `valued` is priced on it.
    """

    def __init__(
        self,
        below: Ledger,
        market: Market,
        wanted: Sequence[_Wanted],
        as_of: AsOf,
        given: Mapping[date, Decimal],
        alone: bool,
        *,
        valued: date | None = None,
        tolerant: bool = False,
    ) -> None:
        super().__init__(below)
        self._statements, self._market, self._given, self._alone = statements_of(below), market, given, alone
        self._valued, self._tolerant = valued, tolerant
        self._last_day = min(as_of, date.today()) if isinstance(as_of, date) else date.today()
        self._wanted = [(metric, period) for metric, period in wanted if self._days(period).end <= self._last_day]
        self._filings = ShareBases(self._statements.history)
        self._quotes: dict[tuple[int, bool], Quotes] = {}
        self._matched = cache(self._best_match)
        self._failure: Remark | None = None

    def read(self, leaf: Leaf, period: Period) -> Value:
        if not _is_market(leaf):
            return self.below.read(leaf, period)
        if leaf.name == "price" and period.end in self._given:
            return self._as_given(period)
        if self._days(period).end > self._last_day:
            return missing(PriceRemark.PRICE_NOT_YET_KNOWN(subject=leaf.name, period=period.label, day=self._last_day))
        if self._alone and (value := self._among_themselves.get((leaf.name, period))):
            return value
        return self._matched(leaf.name, period)

    def read_together(self, wanted: Collection[Wanted], compared: Collection[Wanted]) -> dict[Wanted, Value]:
        quoted = {each: self.read(*each) for each in wanted if _is_market(each[0])}
        stated, compared = ([each for each in reads if each not in quoted] for reads in (wanted, compared))
        return super().read_together(stated, compared) | quoted

    def _days(self, period: Period) -> Period:
        """Those whose prices stand for the period."""
        return in_the_market(period, self._valued, self.on) if self.on and self._valued else period

    def _as_given(self, period: Period) -> Value:
        price, report = self._given[period.end], self._statements.history.latest(self._statements.figures.vantage.known)
        currency, days = report.currency if report else None, self._days(period)
        figure = Input("price", self.company.name, None, days.end, price, "user", "given with the request", currency)
        amount = f"{price:f} {currency or ''}".rstrip()
        assumption = PriceRemark.PRICE_GIVEN(subject="price", amount=amount, period=days.label)
        figure = replace(figure, origin_code=OriginCode.GIVEN)
        return Value(price, currency, figure, tuple(self._cautions), (assumption,))

    @cached_property
    def _cautions(self) -> list[Remark]:
        """What may have happened between the last report and the valuation date."""
        if self.on is None:
            return []
        notes = [
            PriceRemark.PRICE_BEFORE_SPLIT(new=window.ratio.numerator, old=window.ratio.denominator, after=window.after)
            for window in self._filings.pending(self._statements.figures.vantage.share_basis, self.on)
        ]
        if self.on - self._filings.last > _BETWEEN_REPORTS:
            notes.append(PriceRemark.PRICE_LONG_AFTER_REPORT(filed=self._filings.last, day=self.on))
        return notes

    def _best_match(self, metric: str, period: Period) -> Value:
        """From the newest series that can be set against the statements, unless another has a later close."""
        days, refusals = self._days(period), dict[Remark, None]()

        def answers(series: Iterable[Prices | None]) -> Iterator[Value]:
            for prices in filter(None, series):
                try:
                    yield self._quoted(prices, metric, period)
                except UnmatchedError as refusal:
                    refusals[refusal.why] = None

        if metric == "price":
            value = max(answers(self._files), key=lambda each: each.input.end if each.input else date.min, default=None)
        else:
            value = next(answers(fittest_first(self._files)), None)
        if value := value or next(answers([self._fetched]), None):
            return replace(value, notes=(*value.notes, *self._cautions)) if metric == "price" else value
        reasons = [*refusals, *filter(None, [self._failure])]
        if all(reason.is_a(Mismatch.NO_RECENT_CLOSE, Mismatch.CLOSES_INCOMPLETE) for reason in reasons):
            reasons.append(self._how_to_get(metric))
        subject = "price" if metric == "price" else "price history"
        return missing(PriceRemark.NO_PRICE(subject=subject, period=days.label, why=joined(reasons)))

    def _quoted(self, prices: Prices, metric: str, period: Period) -> Value:
        quotes, days = self._quotes_of(prices), self._days(period)
        if metric == "daily_return_deviation":
            return quotes.read(metric, days)
        listings.require_comparable(prices, self._statements, self._tickers)
        value = quotes.read(metric, days)
        own = ticker_key(self.company.ticker or "")
        others = [other for other in listings.share_classes(self._tickers) if other != own] if self._tickers else []
        if not others or value.number is None:
            return value
        prices_of_others = {other: price for other in others if (price := self._price_of(other, days))}
        if metric == "price":
            listings.require_like_classes(float(value.number), prices_of_others, self.below, period)
        assumption = PriceRemark.CLASSES_PRICED_ALIKE(ticker=own, others=", ".join(others))
        return replace(value, assumptions=(*value.assumptions, assumption))

    def _price_of(self, other_class: str, period: Period) -> float | None:
        for prices in self._market.files([other_class]):
            with suppress(UnmatchedError):
                return float(self._quotes_of(prices).read("price", period).number or 0)
        return None

    @cached_property
    def _among_themselves(self) -> dict[_Wanted, Value]:
        """All from one series, where that answers more of the request than matching each to the statements does."""
        best: dict[_Wanted, Value] = {}
        answered = sum(self._matched(*wanted).number is not None for wanted in self._wanted)
        if answered == len(self._wanted):
            return best
        for prices in self._series():
            found = {wanted: self._on_own_basis(prices, *wanted) for wanted in self._wanted}
            if (count := sum(value.number is not None for value in found.values())) > answered:
                best, answered = found, count
        return best

    def _on_own_basis(self, prices: Prices, metric: str, period: Period) -> Value:
        try:
            return self._quotes_of(prices, alone=True).read(metric, self._days(period))
        except UnmatchedError as refusal:
            return missing(PriceRemark.NO_PRICE(subject="price", period=self._days(period).label, why=refusal.why))

    def _quotes_of(self, prices: Prices, alone: bool = False) -> Quotes:
        if (id(prices), alone) not in self._quotes:
            self._quotes[id(prices), alone] = Quotes(prices, self._statements, self._filings, alone=alone)
        return self._quotes[id(prices), alone]

    def _series(self) -> Iterator[Prices]:
        yield from fittest_first(self._files)
        if self._fetched:
            yield self._fetched

    @cached_property
    def _files(self) -> list[Prices]:
        return self._market.files(shelf.keys_of(self.company))

    @cached_property
    def _fetched(self) -> Prices | None:
        if not (self.company.ticker and self._wanted):
            return None
        wanted = [(metric, self._days(period)) for metric, period in self._wanted]
        start = min(days.end if metric == "price" else days.start or days.end for metric, days in wanted) - WEEK
        end = max(days.end for _, days in wanted)
        start = min(start, self._filings.last - WEEK) if self._filings.last < end else start  # a split may lie between
        # Closes outside the periods serve only to find the day of a split.
        windows = [window for window in self._filings.windows if window.after < end and window.by > start]
        start, end = min([start, *(w.after for w in windows)]), max([end + WEEK, *(w.by for w in windows)])
        if start < self._filings.first:
            end = max(end, min(self._filings.first, end + _BEFORE_FIRST_FILING))
        try:
            return self._market.fetch(self.company.ticker, start, end)
        except SourceError as error:
            if not self._tolerant:
                raise
            self._failure = Mismatch.PRICE_PROVIDER_FAILED(error=str(error))
            return None

    @cached_property
    def _tickers(self) -> tuple[str, ...]:
        return self._market.edgar.profile(self.company.cik).tickers if self.company.cik else ()

    def _how_to_get(self, metric: str) -> Remark:
        ways: list[Said] = [Action.IMPORT_PRICES(what=f"daily prices of {self.company.ticker or self.company.name}")]
        if self.company.ticker:
            ways.append(Action.CHOOSE_PRICE_PROVIDER())
        if metric == "price":
            ways.append(phrase("or {give}", give=Action.GIVE_PRICE(what="one")))
        return joined(ways, ", ")


def _is_market(leaf: Leaf) -> bool:
    return leaf.tool == "metric" and leaf.name in METRICS


def _compares_prices_only(plan: Plan) -> bool:
    """Whether its value is the same in any currency and on any share basis, as that of a return is."""
    amounts = any(
        isinstance(step, Constant) and step.value.number and step.shape.dimension.money for step in plan.steps
    )
    own = all(_is_market(read.leaf) and read.where.company is None for read in plan.reads)
    return own and not amounts and plan.unit.dimension == PLAIN
