"""A ledger of statements from any source, with the market metrics added."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal, InvalidOperation
from functools import cache, cached_property

from msgspec.structs import replace

from ...engine.compiler.steps import Constant, Plan
from ...engine.core.actions import Action
from ...engine.core.errors import RequestError
from ...engine.core.ledger import Leaf, Ledger, Wanted
from ...engine.core.periods import AsOf, Period, PeriodSpec
from ...engine.core.remarks import Remark, Said, joined, phrase
from ...engine.core.units import PLAIN
from ...engine.core.values import Input, Value, missing
from ...engine.evaluation.exact import Ledgers, locate
from ...metrics.ledger import StatementLedger
from ..companies.names import ticker_key
from . import listings, shelf
from .market import Market
from .market_metrics import Quotes
from .remarks import PriceRemark, UnmatchedError
from .series import LARGEST_PRICE, WEEK, Prices
from .share_basis import ShareBases

METRICS = ("price", "daily_return_deviation", "price_before_drawdown", "price_after_drawdown")
_SMALLEST_PRICE = Decimal("1e-12")
_BEFORE_FIRST_FILING = timedelta(1200)  # the first filing reports periods up to three years old

_Wanted = tuple[str, Period]


def with_prices(
    ledgers: Ledgers,
    market: Market,
    plans: Sequence[Plan],
    periods: Sequence[PeriodSpec],
    as_of: AsOf,
    price: object = None,
) -> Ledgers:
    """`price` is the user's own, for the company and the one period asked."""
    given = None if price is None else _given(_as_price(price), ledgers[None], periods)
    quoted = [plan for plan in plans if any(_is_market(read.leaf) for read in plan.reads)]
    alone = given is None and all(map(_compares_prices_only, quoted))
    wanted: dict[StatementLedger, dict[_Wanted, None]] = {}
    for read in (read for plan in quoted for read in plan.reads if _is_market(read.leaf)):
        for ledger, period in (locate(read.where, ledgers, asked) for asked in periods):
            if isinstance(ledger, StatementLedger) and isinstance(period, Period):
                wanted.setdefault(ledger, {})[read.leaf.name, period] = None
    wrapped = dict(ledgers)
    for name, ledger in ledgers.items():
        if isinstance(ledger, StatementLedger) and ledger in wanted:
            own = given if given and ledger.company == ledgers[None].company else {}
            wrapped[name] = PricedLedger(ledger, market, list(wanted[ledger]), as_of, own, alone)
    return wrapped


class PricedLedger:
    """`given` holds the user's prices by period end. `alone` says that prices are compared only with each other."""

    def __init__(
        self,
        statements: StatementLedger,
        market: Market,
        wanted: Sequence[_Wanted],
        as_of: AsOf,
        given: Mapping[date, Decimal],
        alone: bool,
    ) -> None:
        self.company, self.source = statements.company, statements.source
        self.vantage, self.industry = statements.vantage, statements.industry
        self.period, self.move, self.suggest = statements.period, statements.move, statements.suggest
        self._statements, self._market, self._given, self._alone = statements, market, given, alone
        self._last_day = min(as_of, date.today()) if isinstance(as_of, date) else date.today()
        self._wanted = [(metric, period) for metric, period in wanted if period.end <= self._last_day]
        self._filings = ShareBases(statements.history)
        self._quotes: dict[tuple[int, bool], Quotes] = {}
        self._matched = cache(self._first_match)

    def read(self, leaf: Leaf, period: Period) -> Value:
        if not _is_market(leaf):
            return self._statements.read(leaf, period)
        if leaf.name == "price" and period.end in self._given:
            return self._as_given(period)
        if period.end > self._last_day:
            return missing(PriceRemark.PRICE_NOT_YET_KNOWN(subject=leaf.name, period=period.label, day=self._last_day))
        if self._alone and (value := self._among_themselves.get((leaf.name, period))):
            return value
        return self._matched(leaf.name, period)

    def read_together(self, wanted: Collection[Wanted], compared: Collection[Wanted]) -> dict[Wanted, Value]:
        quoted = {each: self.read(*each) for each in wanted if _is_market(each[0])}
        return quoted | self._statements.read_together([each for each in wanted if each not in quoted], compared)

    def _as_given(self, period: Period) -> Value:
        price, report = self._given[period.end], self._statements.history.latest(self._statements.figures.vantage.known)
        currency = report.currency if report else None
        figure = Input("price", self.company.name, None, period.end, price, "user", "given with the request", currency)
        amount = f"{price:f} {currency or ''}".rstrip()
        assumption = PriceRemark.PRICE_GIVEN(subject="price", amount=amount, period=period.label)
        return Value(price, currency, figure, assumptions=(assumption,))

    def _first_match(self, metric: str, period: Period) -> Value:
        """From the first series that can be set against the statements."""
        refusals: dict[Remark, None] = {}
        for prices in self._series():
            try:
                return self._quoted(prices, metric, period)
            except UnmatchedError as refusal:
                refusals[refusal.why] = None
        why = joined(refusals) if refusals else self._how_to_get(metric)
        subject = "price" if metric == "price" else "price history"
        return missing(PriceRemark.NO_PRICE(subject=subject, period=period.label, why=why))

    def _quoted(self, prices: Prices, metric: str, period: Period) -> Value:
        quotes = self._quotes_of(prices)
        if metric == "daily_return_deviation":
            return quotes.read(metric, period)
        listings.require_comparable(prices, self._statements, self._tickers)
        value = quotes.read(metric, period)
        own = ticker_key(self.company.ticker or "")
        others = [other for other in listings.share_classes(self._tickers) if other != own] if self._tickers else []
        if not others or value.number is None:
            return value
        prices_of_others = {other: price for other in others if (price := self._price_of(other, period))}
        if metric == "price":
            listings.require_like_classes(float(value.number), prices_of_others, self._statements, period)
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
            return self._quotes_of(prices, alone=True).read(metric, period)
        except UnmatchedError as refusal:
            return missing(PriceRemark.NO_PRICE(subject="price", period=period.label, why=refusal.why))

    def _quotes_of(self, prices: Prices, alone: bool = False) -> Quotes:
        if (id(prices), alone) not in self._quotes:
            self._quotes[id(prices), alone] = Quotes(prices, self._statements, self._filings, alone=alone)
        return self._quotes[id(prices), alone]

    def _series(self) -> Iterator[Prices]:
        yield from self._files
        if self._fetched:
            yield self._fetched

    @cached_property
    def _files(self) -> list[Prices]:
        return self._market.files(shelf.keys_of(self.company))

    @cached_property
    def _fetched(self) -> Prices | None:
        if not (self.company.ticker and self._wanted):
            return None
        start = min(period.end if metric == "price" else period.start or period.end for metric, period in self._wanted)
        start -= WEEK
        end = max(period.end for _, period in self._wanted)
        # Closes outside the periods serve only to find the day of a split.
        windows = [window for window in self._filings.windows if window.after < end and window.by > start]
        start, end = min([start, *(w.after for w in windows)]), max([end + WEEK, *(w.by for w in windows)])
        if start < self._filings.first:
            end = max(end, min(self._filings.first, end + _BEFORE_FIRST_FILING))
        return self._market.fetch(self.company.ticker, start, end)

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


def _as_price(written: object) -> Decimal:
    with suppress(InvalidOperation):
        if _SMALLEST_PRICE < (number := Decimal(str(written))) < LARGEST_PRICE:
            return number
    raise RequestError(f'"{str(written)[:40]}" is not a price; give a positive number, such as 171.21')


def _given(number: Decimal, ledger: Ledger, periods: Sequence[PeriodSpec]) -> dict[date, Decimal]:
    if len(periods) != 1:
        remedy = phrase("ask for one, or {other}", other=Action.IMPORT_PRICES(what="prices"))
        raise RequestError("a given price is for one period", remedy)
    period = ledger.period(periods[0])
    return {period.end: number} if isinstance(period, Period) else {}
