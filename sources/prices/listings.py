"""Whether the security that is quoted is the one that the statements count."""

import re
from collections.abc import Sequence

from ...engine.core.periods import Period
from ...metrics.ledger import StatementLedger
from ..companies.names import ticker_key
from .series import Prices, UnmatchedError

_FOREIGN_FORMS = ("20-F", "40-F", "6-K")
_CLASS = re.compile(r"[A-Z]+(-[ABCV])?")
_OTHER_SECURITY = "WURPLMNOZ"  # what Nasdaq appends for warrants, units, rights, preferred shares and notes
_REMEDY = "give the price of one ordinary share, in the currency of the statements, with --price"


def require_comparable(prices: Prices, ledger: StatementLedger, tickers: Sequence[str]) -> None:
    """`tickers` are all the company's, the main one first."""
    report, ticker = ledger.history.latest(ledger.figures.vantage.known), ticker_key(ledger.company.ticker or "")
    if report and report.base_form in _FOREIGN_FORMS:
        raise UnmatchedError(
            f"{ledger.company.name} files as a foreign issuer, and its US price may be that of a depositary receipt "
            f"for several shares; {_REMEDY}"
        )
    if len(tickers) > 1 and ticker not in share_classes(tickers):
        raise UnmatchedError(f"{ticker} is not known to be a class of common shares; ask for {tickers[0]}")
    if report and report.currency and prices.currency is None:
        raise UnmatchedError(
            f'{prices.location} states no currency; put "# currency: {report.currency}" above the header of a price '
            f"file, or {_REMEDY}"
        )
    if report and report.currency and prices.currency != report.currency:
        raise UnmatchedError(f"the price is in {prices.currency} and the statements in {report.currency}; {_REMEDY}")


def share_classes(tickers: Sequence[str]) -> list[str]:
    """The main ticker and those that look like its other classes: GOOGL and GOOG, BRK-B and BRK-A."""
    main, *others = map(ticker_key, tickers)

    def is_class(other: str) -> bool:
        alike = _CLASS.fullmatch(other) and other.partition("-")[0][:3] in (main[:3], main.partition("-")[0])
        return bool(alike) and not (len(other) > len(main) and other[-1] in _OTHER_SECURITY)

    return [main, *filter(is_class, others)]


def require_like_classes(price: float, others: dict[str, float], ledger: StatementLedger, period: Period) -> None:
    """Classes can share one price only if they trade alike. Without the others' prices, book value is the check."""
    ticker = ledger.company.ticker
    for other, its_price in others.items():
        if not 2 / 3 <= price / its_price <= 3 / 2:
            raise UnmatchedError(f"{ticker} and {other} trade far apart, so neither prices all shares; {_REMEDY}")
    names = ("equity", "shares_outstanding", "shares_basic", "net_income", "eps_basic")
    equity, outstanding, average, income, eps = (
        float(ledger.figures.metric(name, period).number or 0) for name in names
    )
    for shares in (outstanding, average, income / eps if eps else 0):
        if not others and shares > 0 and price * shares < equity / 20:
            raise UnmatchedError(f"the share counts seem to be in units of another class than {ticker}; {_REMEDY}")
