"""Importing daily prices."""

from collections.abc import Collection

from ..files.incoming import Context, File, Reader
from ..store.store import Kept
from . import shelf
from .files import holds_prices, read_prices
from .remarks import UNFIT_FOR_STATEMENTS
from .series import Adjustment

_TICKERS_NAMED = 8


def _is_prices(file: File) -> bool:
    text = file.head.replace(b"\0", b"").decode("ascii", errors="ignore")
    if text.lstrip().startswith(("{", "[", "<!", "<?", "<html", "%PDF")) or file.name.lower().endswith(".md"):
        return False
    return holds_prices(file.name.replace("\\", "/").rpartition("/")[2], text)


def _read(file: File, context: Context) -> Kept:
    by_ticker = read_prices(file.name, file.content, context.company)
    series = [prices for prices in by_ticker.values() if prices]
    changed = shelf.keep(context.store, file.content, series)
    warnings = []
    if empty := [ticker for ticker, prices in by_ticker.items() if prices is None]:
        warnings.append(f"has no closes for {_listed(empty)}")
    if any(prices.adjustment is Adjustment.UNKNOWN and not prices.quotes for prices in series):
        warnings.append(f"may serve for returns only: {UNFIT_FOR_STATEMENTS[Adjustment.UNKNOWN]}")
    first, last = min(prices.days[0] for prices in series), max(prices.days[-1] for prices in series)
    days = f"on {first}" if first == last else f"from {first} to {last}"
    summary = f"closes of {_listed([prices.ticker for prices in series])} {days}"
    return Kept(changed, warning="; ".join(warnings) if changed and warnings else None, summary=summary)


def _listed(tickers: Collection[str]) -> str:
    more = len(tickers) - _TICKERS_NAMED
    return ", ".join(list(tickers)[:_TICKERS_NAMED]) + (f" and {more} more" if more > 0 else "")


PRICES = Reader("prices", File, _is_prices, _read)
