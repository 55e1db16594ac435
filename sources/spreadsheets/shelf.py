"""Where imported statements are kept: each file whole, and for each company a list of its files."""

from hashlib import sha256

from msgspec import Struct

from ..companies.match import by_whole_name, nearest_name
from ..companies.names import spelling_key
from ..store.shelf import Shelf
from ..store.store import Store
from .records import SheetReading

COMPANIES = "statement-companies"
FILES = "statement-files"


class Held(Struct, frozen=True):
    """One stored file."""

    name: str
    key: str
    folder: str | None = None  # where it was imported from
    mapping: "Held | None" = None  # the mapping file of this file alone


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
)


def name_key(company: str) -> str:
    return _digest(spelling_key(company).encode(errors="replace"))


def file_key(company: str, content: bytes) -> str:
    return f"{name_key(company)}-{_digest(content)}"


def holding_of(store: Store, company: str) -> Holding:
    return SHELF.label(store, name_key(company)) or Holding(company)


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


def remove(store: Store, holding: Holding) -> None:
    with store.lock(COMPANIES, name_key(holding.company)):
        SHELF.remove(store, name_key(holding.company), holding.keys)


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:24]
