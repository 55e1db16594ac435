"""Where imported statements are kept: each file whole, and for each company a list of its files."""

from contextlib import suppress
from hashlib import sha256

from msgspec import Struct

from ..companies.match import by_whole_name, nearest_name
from ..companies.names import spelling_key, spelling_keys
from ..store.shelf import Shelf
from ..store.store import DamagedError, Store
from . import COMPANIES
from .records import SheetReading

FILES = "statement-files"


class Held(Struct, frozen=True):
    """One stored file."""

    name: str
    key: str
    folder: str | None = None  # where it was imported from
    mapping: "Held | None" = None  # the mapping file of this file alone
    superseded: bool = False  # the company's mapping file came later, and wins where the two differ


class Holding(Struct, frozen=True):
    """All that is stored for one company."""

    company: str
    files: tuple[Held, ...] = ()
    mapping: Held | None = None

    @property
    def keys(self) -> set[str]:
        return {held.key for held in (self.mapping, *self.files, *(file.mapping for file in self.files)) if held}


SHELF = Shelf(
    files=FILES,
    labels=COMPANIES,
    cache="statements",
    label_type=Holding,
    parsed_type=SheetReading,
    parser=("sources/spreadsheets", "metrics/stated.py", "metrics/statements", "metrics/rules/line_rules.py"),
    holds="the company's statements and mapping files",
)


def name_key(company: str) -> str:
    return _digest(spelling_key(company).encode(errors="replace"))


def file_key(company: str, content: bytes) -> str:
    return f"{name_key(company)}-{_digest(content)}"


def holding_of(store: Store, company: str) -> Holding:
    """A damaged list starts afresh, so that an import can replace it."""
    with suppress(DamagedError):
        return SHELF.label(store, name_key(company)) or Holding(company)
    return Holding(company)


def damaged_list(store: Store, text: str) -> str | None:
    """The key of a damaged list whose company the text names. The name is in the list, but the key is made from it."""
    damaged = [key for key in store.keys(COMPANIES) if store.is_damaged(COMPANIES, key)]
    keys = (_digest(spelling.encode(errors="replace")) for spelling in spelling_keys(text)) if damaged else ()
    return next((key for key in keys if key in damaged), None)


def require_sound(store: Store, text: str) -> None:
    """For text that matched no holding. Raises if it names one that is damaged, which another must not answer for."""
    if key := damaged_list(store, text):
        SHELF.label(store, key)


def holdings(store: Store) -> list[Holding]:
    return sorted(SHELF.all_labels(store).values(), key=lambda holding: holding.company.casefold())


def matches(held: list[Holding], text: str) -> list[Holding]:
    return by_whole_name(text, [holding for holding in held if holding.files], lambda holding: holding.company)


def suggestion(held: list[Holding], text: str) -> str:
    name = nearest_name(text, [holding.company for holding in held if holding.files])
    return f'did you mean "{name}"?' if name else ""


def save(store: Store, holding: Holding, contents: dict[str, bytes]) -> bool:
    """Whether anything changed. Call it under `store.lock(COMPANIES, name_key(company))`."""
    obsolete = holding_of(store, holding.company).keys - holding.keys
    return SHELF.keep(store, name_key(holding.company), holding, contents, obsolete)


def remove(store: Store, key: str) -> None:
    """A company's list and all its files, which need not be readable. `key` is its `name_key`."""
    with store.lock(COMPANIES, key):
        SHELF.remove(store, key, [file for file in store.keys(FILES) if file.startswith(f"{key}-")])


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:24]
