"""Price files in the store, each whole. A company may have several, which differ in their dates or adjustment."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from ...engine.core.company import Company
from ...engine.core.errors import SourceError
from ..store.shelf import Shelf
from ..store.store import DamagedError, Store
from .series import Prices, key_of

FILES = "price-files"


class PriceLabel(Struct, frozen=True):
    """What an import knew that the file does not say."""

    name: str
    ticker: str
    imported: date
    file: str  # its key among FILES
    order: int = 0  # of import, among the files of this ticker
    shared: bool = False  # with other tickers, so that replacing this label leaves the file


def keys_of(company: Company) -> list[str]:
    return [key_of(text) for text in (company.ticker, company.key, company.name) if text]


def keep(store: Store, content: bytes, series: Sequence[Prices]) -> bool:
    """`series` were read from `content`, which is kept once however many tickers it holds."""
    shared = sha256(content).hexdigest()[:24] if len(series) > 1 else None
    changes = [_keep(store, content, prices, shared, first=prices is series[0]) for prices in series]
    return any(changes)


def _keep(store: Store, content: bytes, prices: Prices, shared: str | None, *, first: bool) -> bool:
    """It takes the place of a file with the same dates and adjustment, and comes before any other."""
    kind, key = _kind(prices.ticker), f"{prices.adjustment}-{prices.days[0]}-{prices.days[-1]}"
    file = shared or sha256(f"{kind}/{key}/".encode(errors="replace") + content).hexdigest()[:24]
    shelf = _shelf(kind)
    with store.lock(kind, "order"):
        labels = shelf.all_labels(store)
        earlier = labels.pop(key, None)
        order = max((label.order + 1 for label in labels.values()), default=0)
        label = PriceLabel(prices.location, prices.ticker, prices.retrieved, file, order, bool(shared))
        if earlier and earlier.file == file:
            # The same file keeps the day of its first import, which is nearer to the day when it was downloaded.
            label = replace(label, imported=earlier.imported, order=max(order, earlier.order))
        obsolete = [earlier.file] if earlier and earlier.file != file and not earlier.shared else []
        changed = shelf.keep(store, key, label, {file: content} if first else {}, obsolete)
        shelf.remember(store, key, label, replace(prices, retrieved=label.imported))
        return changed


def stamps(store: Store, keys: Iterable[str]) -> tuple[tuple[str, str, str | None], ...]:
    kinds = map(_kind, dict.fromkeys(keys))
    return tuple((kind, key, store.stamp(kind, key)) for kind in kinds for key in store.keys(kind))


def load(store: Store, stamped: Iterable[tuple[str, str, str | None]]) -> list[Prices]:
    """The newest import first. Files stored before their order was kept go by the day of import and their last day."""
    found = [each for kind, key, _ in stamped if (each := _stored(store, kind, key))]
    found.sort(key=lambda each: (each[0].order, each[0].imported, each[1].days[-1]), reverse=True)
    return [prices for _, prices in found]


def _stored(store: Store, kind: str, key: str) -> tuple[PriceLabel, Prices] | None:
    shelf = _shelf(kind)
    if (label := shelf.label(store, key)) is None:
        return None
    try:
        prices = shelf.parsed(store, key, label, lambda: _read(label, shelf.content(store, label.file, label.name)))
    except DamagedError:
        if shelf.label(store, key) == label:
            raise
        return _stored(store, kind, key)  # another process has just replaced the file
    return label, prices


def _read(label: PriceLabel, content: bytes) -> Prices:
    try:
        prices = _parsed(label.name, content, None if label.shared else label.ticker).get(label.ticker)
    except SourceError as error:
        raise SourceError(f"the imported {label.name} cannot be read: {error.cause}", error.remedy) from None
    if prices is None:
        raise SourceError(f"the imported {label.name} has no closes for {label.ticker}", "import it again")
    return replace(prices, retrieved=label.imported)


@lru_cache(1)  # a table asks for the tickers of one file one after another
def _parsed(name: str, content: bytes, ticker: str | None) -> dict[str, Prices | None]:
    from .files import read_prices  # slow to import, and not needed once the parse is cached

    return read_prices(name, content, ticker)


def _shelf(kind: str) -> Shelf[PriceLabel, Prices]:
    """Each company's labels are a kind of their own, so that listing them never reads another company's."""
    cache, parser = f"{FILES}/{kind}", ("sources/prices",)
    return Shelf(
        files=FILES,
        labels=kind,
        cache=cache,
        label_type=PriceLabel,
        parsed_type=Prices,
        parser=parser,
        holds="the prices",
    )


def _kind(key: str) -> str:
    return f"prices.{key.lower()}"
