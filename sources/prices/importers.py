"""Importing daily prices."""

from ..files.incoming import Context, File, Reader
from ..store.store import Kept
from . import shelf
from .files import has_price_header, read_prices
from .remarks import UNFIT_FOR_STATEMENTS
from .series import Adjustment


def _is_prices(file: File) -> bool:
    text = file.head.replace(b"\0", b"").decode("ascii", errors="ignore")
    if text.lstrip().startswith(("{", "[", "<!", "<?", "<html", "%PDF")) or file.name.lower().endswith(".md"):
        return False
    return has_price_header(text)


def _read(file: File, context: Context) -> Kept:
    prices = read_prices(file.name, file.content, context.company)
    changed = shelf.keep(context.store, file.content, prices)
    if changed and prices.adjustment is Adjustment.UNKNOWN:
        return Kept(changed, warning=f"imported for returns only: {UNFIT_FOR_STATEMENTS[prices.adjustment]}")
    return Kept(changed)


PRICES = Reader("prices", File, _is_prices, _read)
