"""Whether the security that is quoted is the one that the statements count."""

import re
from collections.abc import Sequence

from ...engine.core.actions import Action
from ...engine.core.ledger import Leaf, Ledger
from ...engine.core.periods import Period
from ...engine.core.remarks import Remark
from ...engine.core.units import Unit
from ...metrics.ledger import StatementLedger
from ..companies.names import ticker_key
from ..xbrl.remarks import InFiling
from .remarks import Mismatch, UnmatchedError
from .series import Prices

_FOREIGN_FORMS = ("20-F", "40-F", "6-K")
_CLASS = re.compile(r"[A-Z]+(-[ABCV])?")
_OTHER_SECURITY = "WURPLMNOZ"  # what Nasdaq appends for warrants, units, rights, preferred shares and notes
_REMEDY = Action.GIVE_PRICE(what="the price of one ordinary share, in the currency of the statements,")
_WIDEST_GAP = 3 / 2  # between the prices of two classes that trade alike
_MOST_BOOK_TO_MARKET = 20  # beyond this, the price and the share count are taken to be of different classes
_OUTSTANDING = Leaf("metric", "shares_outstanding", Unit.SHARES)
_COUNTING = (
    Leaf("metric", "equity"),
    _OUTSTANDING,
    Leaf("metric", "shares_basic", Unit.SHARES),
    Leaf("metric", "net_income"),
    Leaf("metric", "eps_basic", Unit.MONEY_PER_SHARE),
)


def require_comparable(prices: Prices, ledger: StatementLedger, tickers: Sequence[str]) -> None:
    """`tickers` are all the company's, the main one first."""
    report, ticker = ledger.history.latest(ledger.figures.vantage.known), ticker_key(ledger.company.ticker or "")
    if report and report.base_form in _FOREIGN_FORMS:
        raise UnmatchedError(Mismatch.PRICE_OF_FOREIGN_ISSUER, company=ledger.company.name, remedy=_REMEDY)
    if len(tickers) > 1 and ticker not in share_classes(tickers):
        raise UnmatchedError(Mismatch.PRICE_NOT_OF_COMMON_SHARES, ticker=ticker, main=tickers[0])
    reported = report.currency if report else None
    if reported and prices.currency is None:
        raise UnmatchedError(Mismatch.PRICE_CURRENCY_UNKNOWN, location=prices.location, wanted=reported, remedy=_REMEDY)
    if reported and prices.currency != reported:
        raise UnmatchedError(Mismatch.PRICE_CURRENCY_DIFFERS, quoted=prices.currency, wanted=reported, remedy=_REMEDY)


def share_classes(tickers: Sequence[str]) -> list[str]:
    """The main ticker and those that look like its other classes: GOOGL and GOOG, BRK-B and BRK-A."""
    main, *others = map(ticker_key, tickers)

    def is_class(other: str) -> bool:
        alike = _CLASS.fullmatch(other) and other.partition("-")[0][:3] in (main[:3], main.partition("-")[0])
        return bool(alike) and not (len(other) > len(main) and other[-1] in _OTHER_SECURITY)

    return [main, *filter(is_class, others)]


def require_like_classes(price: float, others: dict[str, float], ledger: Ledger, period: Period) -> None:
    """Classes can share one price only if they trade alike. Without the others' prices, book value is the check."""
    ticker = ledger.company.ticker
    if others and any(map(_says_converted, ledger.read(_OUTSTANDING, period).notes)):
        return  # the other classes are counted as shares of this one, so their own prices do not matter
    for other, its_price in others.items():
        if not 1 / _WIDEST_GAP <= price / its_price <= _WIDEST_GAP:
            raise UnmatchedError(Mismatch.CLASSES_TRADE_APART, ticker=ticker, other=other, remedy=_REMEDY)
    equity, outstanding, average, income, eps = (float(ledger.read(leaf, period).number or 0) for leaf in _COUNTING)
    for shares in (outstanding, average, income / eps if eps else 0):
        if not others and shares > 0 and price * shares < equity / _MOST_BOOK_TO_MARKET:
            raise UnmatchedError(Mismatch.SHARES_COUNTED_IN_OTHER_CLASS, ticker=ticker, remedy=_REMEDY)


def _says_converted(note: Remark) -> bool:
    inner = (datum for _, datum in note.data if isinstance(datum, Remark))
    return note.is_a(InFiling.SHARES_AS_CONVERTED) or any(map(_says_converted, inner))
