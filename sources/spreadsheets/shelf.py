"""Where imported statements are kept: each file whole, and for each company a list of its files."""

from hashlib import sha256

import msgspec
from msgspec import Struct

from ...engine.core.errors import SourceError, did_you_mean
from ..companies.names import all_words, words
from ..store.store import Store

COMPANIES = "statement-companies"
FILES = "statement-files"


class Held(Struct, frozen=True):
    name: str
    key: str
    folder: str | None = None  # where it was imported from
    mapping: "Held | None" = None  # the mapping file of this file alone


class Holding(Struct, frozen=True):
    company: str
    files: tuple[Held, ...] = ()
    mapping: Held | None = None

    @property
    def keys(self) -> set[str]:
        return {held.key for held in (self.mapping, *self.files, *(file.mapping for file in self.files)) if held}


def name_key(company: str) -> str:
    """The same for spellings that differ only in case, accents or punctuation."""
    return _digest("".join(all_words(company)).encode() or company.encode(errors="replace"))


def file_key(company: str, content: bytes) -> str:
    return f"{name_key(company)}-{_digest(content)}"


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:24]


def holding_of(store: Store, company: str) -> Holding | None:
    return _holding(store, name_key(company))


def holdings(store: Store) -> list[Holding]:
    found = (_holding(store, key) for key in store.keys(COMPANIES))
    return sorted(filter(None, found), key=lambda holding: holding.company.casefold())


def _holding(store: Store, key: str) -> Holding | None:
    packed = store.get(COMPANIES, key)
    return msgspec.json.decode(packed, type=Holding) if packed else None


def matches(held: list[Holding], text: str) -> list[Holding]:
    """By the whole name, or by the name without its legal form."""
    held, key, typed = [holding for holding in held if holding.files], name_key(text), all_words(text)
    exact = [holding for holding in held if name_key(holding.company) == key]
    return exact or [holding for holding in held if typed and words(holding.company) == typed]


def suggestion(held: list[Holding], text: str) -> str:
    names, typed = [holding.company for holding in held if holding.files], words(text)
    longer = [name for name in names if typed and words(name)[: len(typed)] == typed]
    short = {" ".join(words(name)): name for name in names}
    close = did_you_mean(" ".join(typed), short).partition('"')[2].rpartition('"')[0]
    return f'did you mean "{(longer or [short[close]])[0]}"?' if longer or close else ""


def content_of(store: Store, held: Held) -> bytes:
    content = store.get(FILES, held.key)
    if content is None:
        raise SourceError(f"the store has lost {held.name}; import it again")
    return content


def save(store: Store, holding: Holding, contents: dict[str, bytes]) -> bool:
    """Call it under `store.lock(COMPANIES, name_key(company))`. The list changes last, so a crash leaves the old."""
    earlier = holding_of(store, holding.company)
    changes = [store.put(FILES, key, content) for key, content in contents.items()]
    changes.append(store.put(COMPANIES, name_key(holding.company), msgspec.json.encode(holding)))
    for key in earlier.keys - holding.keys if earlier else ():
        store.delete(FILES, key)
    return any(changes)


def remove(store: Store, holding: Holding) -> None:
    with store.lock(COMPANIES, name_key(holding.company)):
        store.delete(COMPANIES, name_key(holding.company))
        for key in holding.keys:
            store.delete(FILES, key)
