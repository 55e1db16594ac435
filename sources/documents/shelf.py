"""Imported files in the store, kept whole, and the cached text of the documents in them."""

from hashlib import sha256

from msgspec import Struct

from ..store.shelf import Shelf
from ..store.store import Store
from .formats import Format, read_contents
from .records import Content


class DocumentLabel(Struct, frozen=True):
    """What was known at import and cannot be read from the file again."""

    name: str
    form: Format
    company: str | None = None


SHELF = Shelf(
    files="texts",
    labels="text-labels",
    cache="texts",
    label_type=DocumentLabel,
    parsed_type=list[Content],
    parser=("sources/documents",),
    holds="the report or transcript",
)


def file_key(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]


def keep(store: Store, content: bytes, label: DocumentLabel, contents: list[Content]) -> bool:
    key = file_key(content)
    SHELF.remember(store, key, (label.form, label.name), contents)
    return SHELF.keep(store, key, label, {key: content})


def contents_of(store: Store, key: str, label: DocumentLabel) -> dict[str, Content]:
    """A file's documents by id."""

    def parse() -> list[Content]:
        return read_contents(SHELF.content(store, key, label.name), label.form, label.name)

    contents = SHELF.parsed(store, key, (label.form, label.name), parse)
    return {key if len(contents) == 1 else f"{key}-{n}": content for n, content in enumerate(contents, 1)}
