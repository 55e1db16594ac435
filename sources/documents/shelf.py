"""Imported files in the store, kept whole, and the cached text of the documents in them."""

from hashlib import sha256

import msgspec

from ...engine.core.company import Company
from ...engine.core.errors import AmbiguousCompanyError, UnknownCompanyError
from ..companies.names import one_line, words
from ..sec.edgar import Edgar
from ..settings import Settings
from ..store.store import DamagedError, Store
from .formats import Format, read_contents
from .records import Content, Cover

FILES, LABELS = "texts", "text-labels"
VERSION = "1"  # raise it when reading or splitting changes, and every cache is built again


class DocumentLabel(msgspec.Struct, frozen=True):
    """What was known at import and cannot be read from the file again."""

    name: str
    form: Format
    company: str | None = None


def file_key(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]


def keep(store: Store, content: bytes, label: DocumentLabel, contents: list[Content]) -> bool:
    key = file_key(content)
    changed = store.put(FILES, key, content)
    store.remember(f"texts/{key}", _stamp(label), msgspec.json.encode(contents))
    # The label goes last: until it is there, the file is not listed.
    return store.put(LABELS, key, msgspec.json.encode(label)) or changed


def label_of(store: Store, key: str) -> DocumentLabel | None:
    stored = store.get(LABELS, key)
    return None if stored is None else msgspec.json.decode(stored, type=DocumentLabel)


def contents_of(store: Store, key: str, label: DocumentLabel) -> dict[str, Content]:
    """A file's documents by id."""

    def read() -> bytes:
        content = store.get(FILES, key)
        if content is None:
            raise DamagedError(f"the stored copy of {label.name} is gone; import it again")
        return msgspec.json.encode(read_contents(content, label.form, label.name))

    contents = msgspec.json.decode(store.cached(f"texts/{key}", _stamp(label), read), type=list[Content])
    return {key if len(contents) == 1 else f"{key}-{n}": content for n, content in enumerate(contents, 1)}


class Owners:
    """Finds documents' companies among those in the store. It never fetches."""

    def __init__(self, store: Store, edgar: Edgar | None = None) -> None:
        self._edgar = edgar or Edgar(store, Settings(store.home, offline=True))
        self._known: dict[str, Company | None] = {}

    def named(self, text: str) -> Company:
        """The listed company, or else a company known by this name alone."""
        return self._listed(text) or Company(one_line(text))

    def of(self, cover: Cover, label: DocumentLabel) -> Company | None:
        # Rows name their own companies, and one option should not hand them all to one.
        stated = (cover.company or label.company) if label.form == "rows" else (label.company or cover.company)
        if stated:
            return self.named(stated)
        return next(filter(None, map(self._guessed, cover.guesses)), None)

    def _guessed(self, text: str) -> Company | None:
        # "Budget 2024" must not go to the one company whose name starts with that word.
        company = self._listed(text)
        if company and (text.upper() == company.ticker or text.isupper() or words(text) == words(company.name)):
            return company
        return None

    def _listed(self, text: str) -> Company | None:
        if text not in self._known:
            try:
                self._known[text] = self._edgar.find(text)
            except (UnknownCompanyError, AmbiguousCompanyError):
                self._known[text] = None
        return self._known[text]


def same_company(one: Company, other: Company) -> bool:
    if one.cik and other.cik:
        return one.cik == other.cik
    return any(words(a) == words(b) for a in (one.name, one.ticker) for b in (other.name, other.ticker) if a and b)


def _stamp(label: DocumentLabel) -> str:
    return f"{VERSION} {label.form} {label.name}"
