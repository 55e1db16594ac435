"""Price files in the store, each whole. A company may have several, which differ in their dates or adjustment."""

from collections.abc import Iterable
from datetime import date
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from ...engine.core.company import Company
from ...engine.core.errors import SourceError
from ..store.shelf import Shelf
from ..store.store import DamagedError, Store
from .series import Adjustment, Prices, key_of

FILES = "price-files"


class PriceLabel(Struct, frozen=True):
    """What an import knew that the file does not say."""

    name: str
    ticker: str
    imported: date
    file: str  # its key among FILES


def keys_of(company: Company) -> list[str]:
    return [key_of(text) for text in (company.ticker, company.key, company.name) if text]


def keep(store: Store, content: bytes, prices: Prices) -> bool:
    """`prices` were read from `content`. It takes the place of a file with the same dates and adjustment."""
    kind, key = _kind(prices.ticker), f"{prices.adjustment}-{prices.days[0]}-{prices.days[-1]}"
    file = sha256(f"{kind}/{key}/".encode(errors="replace") + content).hexdigest()[:24]
    with store.lock(kind, key):
        try:
            earlier = _shelf(kind).label(store, key)
        except DamagedError:
            earlier = None
        # The same file keeps the day of its first import, which is nearer to the day when it was downloaded.
        imported = earlier.imported if earlier and earlier.file == file else prices.retrieved
        obsolete = [earlier.file] if earlier and earlier.file != file else []
        label = PriceLabel(prices.location, prices.ticker, imported, file)
        return _shelf(kind).keep(store, key, label, {file: content}, obsolete)


def stamps(store: Store, keys: Iterable[str]) -> tuple[tuple[str, str, str | None], ...]:
    kinds = map(_kind, dict.fromkeys(keys))
    return tuple((kind, key, store.stamp(kind, key)) for kind in kinds for key in store.keys(kind))


def load(store: Store, stamped: Iterable[tuple[str, str, str | None]]) -> list[Prices]:
    """The best adjusted first and, among equals, the one that runs latest."""
    found = [prices for kind, key, _ in stamped if (prices := _stored(store, kind, key))]
    return sorted(found, key=lambda prices: (list(Adjustment).index(prices.adjustment), -prices.days[-1].toordinal()))


def _stored(store: Store, kind: str, key: str) -> Prices | None:
    shelf = _shelf(kind)
    if (label := shelf.label(store, key)) is None:
        return None
    try:
        return shelf.parsed(store, key, label, lambda: _read(label, shelf.content(store, label.file, label.name)))
    except DamagedError:
        if shelf.label(store, key) == label:
            raise
        return _stored(store, kind, key)  # another process has just replaced the file


def _read(label: PriceLabel, content: bytes) -> Prices:
    from .files import read_prices  # slow to import, and not needed once the parse is cached

    try:
        return replace(read_prices(label.name, content, label.ticker), retrieved=label.imported)
    except SourceError as error:
        raise SourceError(f"the imported {label.name} cannot be read: {error.cause}", error.remedy) from None


def _shelf(kind: str) -> Shelf[PriceLabel, Prices]:
    """Each company's labels are a kind of their own, so that listing them never reads another company's."""
    cache, parser = f"{FILES}/{kind}", ("sources/prices",)
    return Shelf(files=FILES, labels=kind, cache=cache, label_type=PriceLabel, parsed_type=Prices, parser=parser)


def _kind(key: str) -> str:
    return f"prices.{key.lower()}"
