"""Price files in the store, each whole. A company may have several, which differ in their dates or adjustment."""

from collections.abc import Iterable
from datetime import date
from hashlib import sha256

from msgspec import Struct, json, msgpack
from msgspec.structs import replace

from ...engine.core.company import Company
from ...engine.core.errors import SourceError
from ..companies.names import ticker_key, words
from ..store.store import DamagedError, Store
from .series import Adjustment, Prices

FILES = "price-files"
LONGEST_KEY = 24  # characters; the store's names for capitals and other scripts are several times longer
_VERSION = "1"  # raise it when the same file would be read differently


class PriceLabel(Struct, frozen=True):
    """What an import knew that the file does not say."""

    name: str
    ticker: str
    imported: date
    file: str  # its key among FILES


def key_of(text: str) -> str:
    """The same for every spelling of a ticker or a name."""
    return (ticker_key(text) if " " not in text.strip() else "-".join(words(text)).upper())[:LONGEST_KEY]


def keys_of(company: Company) -> list[str]:
    return [key_of(text) for text in (company.ticker, company.key, company.name) if text]


def keep(store: Store, content: bytes, prices: Prices) -> bool:
    """`prices` were read from `content`. It takes the place of a file with the same dates and adjustment."""
    kind, key = _kind(prices.ticker), f"{prices.adjustment}-{prices.days[0]}-{prices.days[-1]}"
    file = sha256(f"{kind}/{key}/".encode(errors="replace") + content).hexdigest()[:24]
    with store.lock(kind, key):
        try:
            earlier = _label(store, kind, key)
        except DamagedError:
            earlier = None
        # The first import bounds the day of download more closely.
        imported = earlier.imported if earlier and earlier.file == file else prices.retrieved
        # The label changes last, so a crash leaves the earlier file in force.
        changed = store.put(FILES, file, content)
        changed |= store.put(kind, key, json.encode(PriceLabel(prices.location, prices.ticker, imported, file)))
        if earlier and earlier.file != file:
            store.delete(FILES, earlier.file)
    return changed


def stamps(store: Store, keys: Iterable[str]) -> tuple[tuple[str, str, str | None], ...]:
    kinds = map(_kind, dict.fromkeys(keys))
    return tuple((kind, key, store.stamp(kind, key)) for kind in kinds for key in store.keys(kind))


def load(store: Store, stamped: Iterable[tuple[str, str, str | None]]) -> list[Prices]:
    """The best adjusted first and, among equals, the one that runs latest."""
    found = [prices for kind, key, _ in stamped if (prices := _stored(store, kind, key))]
    return sorted(found, key=lambda prices: (list(Adjustment).index(prices.adjustment), -prices.days[-1].toordinal()))


def _stored(store: Store, kind: str, key: str) -> Prices | None:
    if (label := _label(store, kind, key)) is None:
        return None
    cache, stamp = f"{FILES}/{kind}/{key}", f"{_VERSION} {label}"
    if packed := store.recall(cache, stamp):
        return msgpack.decode(packed, type=Prices)
    if (content := store.get(FILES, label.file)) is None:
        if _label(store, kind, key) != label:  # another process has just replaced it
            return _stored(store, kind, key)
        raise SourceError(f"the store has lost {label.name}; import it again")
    from .files import read_prices

    try:
        prices = replace(read_prices(label.name, content, label.ticker), retrieved=label.imported)
    except SourceError as error:
        raise SourceError(f"the imported {label.name} cannot be read: {error}") from None
    store.remember(cache, stamp, msgpack.encode(prices))
    return prices


def _label(store: Store, kind: str, key: str) -> PriceLabel | None:
    return json.decode(packed, type=PriceLabel) if (packed := store.get(kind, key)) else None


def _kind(key: str) -> str:
    return f"prices.{key.lower()}"
