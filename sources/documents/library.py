"""The imported documents as the rest of Ratiobook sees them."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal, get_args

import msgspec

from ...engine.core.company import Company
from ...engine.core.errors import LimitError, RequestError
from ..companies.index import revisions
from ..companies.match import same_company
from ..edgar.edgar import Edgar
from ..settings import Settings
from ..store.store import DamagedError, Store
from .owners import Owners
from .records import Content, Cover, Document, Passage
from .search import PassageRow, SearchIndex, SearchScope, fuse, lacking, rewrite, subject
from .shelf import SHELF, DocumentLabel, contents_of

if TYPE_CHECKING:
    from .embeddings import Embeddings

Method = Literal["bm25", "embeddings", "fusion"]

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
MAX_QUERIES = 20
MAX_QUERY_LENGTH = 4000
MAX_RESULTS = 100
_WEAK = 0.5  # a passage that lacks this share of the words asked about is a weak match
_DEPTH = 50  # of each ranking that is fused


class _ListedDocument(msgspec.Struct, frozen=True):
    id: str
    title: str
    cover: Cover
    label: DocumentLabel
    pages: tuple[int, ...]


class Documents:
    """`embeddings` turns search by meaning on: give `DEFAULT_MODEL`, another name on Hugging Face, or a folder.

    `offline` forbids downloading that model, and defaults to the store's setting. Without `edgar`, companies are looked
    up only among those already stored.
    """

    def __init__(
        self, store: Store, edgar: Edgar | None = None, *, embeddings: str | None = None, offline: bool | None = None
    ) -> None:
        self._store, self._edgar, self._model, self._offline = store, edgar, embeddings, offline
        self._listed: tuple[object, list[Document], Owners] | None = None
        self._damage: list[DamagedError] = []

    @property
    def damage(self) -> "Sequence[DamagedError]":
        """Why files are left out of `list` and `search`. Nothing tells whose they were."""
        self._current()
        return self._damage

    def text(self, id: str, page: int | None = None) -> str:
        """One page, or all of them with a form feed between each two."""
        document = self._document(id)
        pages = dict(self._contents([_file(id)]))[id].pages
        if page is None:
            return "\f".join(pages.values())
        if page not in pages:
            known = ", ".join(map(str, pages)) if len(pages) < 10 else f"{min(pages)} to {max(pages)}"
            raise RequestError(f"{document.title} has no page {page}; its pages are {known}")
        return pages[page]

    def transcript(
        self, company: Company | str, year: int | None = None, quarter: int | None = None
    ) -> Document | None:
        """The call about this fiscal quarter. Where the year or quarter is left out, the latest that fits."""
        calls = [
            document
            for document in self.list(company)
            if document.kind == "transcript" and year in (None, document.year) and quarter in (None, document.quarter)
        ]
        return max(calls, key=lambda call: (call.year or 0, call.quarter or 0), default=None)

    def search(
        self,
        queries: str | Sequence[str],
        company: Company | str | None = None,
        year: int | None = None,
        limit: int = 5,
        method: Method | None = None,
    ) -> list[Passage]:
        """The best passages first. `year` takes in that year's documents, and later ones where they mention it."""
        queries = [queries] if isinstance(queries, str) else queries
        method = method or ("fusion" if self._model else "bm25")
        self._check(queries, limit, method)
        documents = {document.id: document for document in self.list(company)}
        if not documents:
            return self._nothing_found()
        owner = None if company is None else self._company(company)
        rewritten = [*dict.fromkeys(each for query in queries for each in rewrite(query, owner))]
        index = SearchIndex(self._store, f"{self._stamp()} {len(self._damage)}", self._all_contents)
        scope, depth = _scope([*documents.values()], year), max(_DEPTH, limit)
        rankings: list[list[PassageRow]] = []
        if method != "embeddings":
            rankings += [index.ranked(query, scope, depth) for query in rewritten]
        if method != "bm25":
            rows = index.within(SearchScope(scope.whole + scope.later))
            rankings += self._embeddings.ranked(rewritten, rows, index.within(scope) if scope.later else rows, depth)
        found: dict[object, Passage] = {}
        for row in fuse(rankings):
            passage = _passage(row, documents[row.document])
            found.setdefault((passage.text, passage.company, passage.year), passage)  # one report, imported twice
        subjects = [[*dict.fromkeys(subject(rewrite(query, owner)[0]))] for query in queries if query.strip()]
        return [_judged(passage, subjects) for passage in [*found.values()][:limit]] or self._nothing_found()

    def remove(self, id: str) -> None:
        """Forget the file that this document came from."""
        self._document(id)
        SHELF.remove(self._store, _file(id), [_file(id)])

    @cached_property
    def _embeddings(self) -> "Embeddings":
        from .embeddings import Embeddings

        offline = Settings(self._store.home).offline if self._offline is None else self._offline
        return Embeddings(self._store, self._model or DEFAULT_MODEL, offline=offline)

    def _check(self, queries: Sequence[str], limit: int, method: str) -> None:
        if method not in get_args(Method):
            raise RequestError(f"no search method is called {method[:40]!r}; choose {', '.join(get_args(Method))}")
        if method != "bm25" and not self._model:
            raise RequestError(f"embeddings are off; choose a model such as {DEFAULT_MODEL}, or search with bm25")
        if len(queries) > MAX_QUERIES or any(len(query) > MAX_QUERY_LENGTH for query in queries):
            raise LimitError(f"a search takes up to {MAX_QUERIES} queries of {MAX_QUERY_LENGTH:,} characters each")
        if not 0 < limit <= MAX_RESULTS:
            raise LimitError(f"a search gives from 1 to {MAX_RESULTS} passages, not {limit}")

    def _nothing_found(self) -> "list[Passage]":
        """A damaged file may have had the answer."""
        if self._damage:
            raise self._damage[0]
        return []

    def _company(self, company: Company | str) -> Company:
        if isinstance(company, Company):
            return company
        documents, owners = self._current()
        return owners.among(company, (each.company for each in documents if each.company))

    def _document(self, id: str) -> Document:
        if found := next((document for document in self.list() if document.id == id), None):
            return found
        raise RequestError(f"no document has the id {id[:40]!r}; list the documents to see their ids")

    def _stamp(self) -> str:
        return f"{SHELF.version} {self._store.revision(SHELF.labels)} {self._store.revision(SHELF.files)}"

    def _current(self) -> tuple[list[Document], Owners]:
        # Companies are found afresh when the SEC's lists change, so the order of imports does not matter.
        state, listed = (self._stamp(), revisions(self._store)), self._listed
        if listed is None or listed[0] != state:
            owners = Owners(self._store, self._edgar)
            documents = [_described(entry, owners) for entry in self._entries()]
            documents.sort(key=lambda each: (str(each.company), each.year or 0, each.quarter or 0, each.id))
            listed = self._listed = state, documents, owners
        return listed[1:]

    def _entries(self) -> list[_ListedDocument]:
        self._damage = []
        if not self._store.keys(SHELF.labels):
            return []
        stamp = self._stamp()
        if packed := self._store.recall("documents", stamp):
            return msgspec.json.decode(packed, type=list[_ListedDocument])
        entries, damage = [], [*SHELF.damaged_labels(self._store).values()]
        for key, label in SHELF.all_labels(self._store).items():
            try:
                contents = contents_of(self._store, key, label).items()
                entries += (_ListedDocument(id, c.title, c.cover, label, tuple(c.pages)) for id, c in contents)
            except DamagedError as error:
                damage.append(error)
        if not damage:
            self._store.remember("documents", stamp, msgspec.json.encode(entries))
        self._damage = damage
        return entries

    def _all_contents(self) -> Iterator[tuple[str, Content]]:
        return self._contents([*dict.fromkeys(_file(document.id) for document in self.list())])

    def _contents(self, keys: Sequence[str]) -> Iterator[tuple[str, Content]]:
        for key in keys:
            if label := SHELF.label(self._store, key):
                yield from contents_of(self._store, key, label).items()

    # This method comes last, because below it `list` in an annotation would mean the method.
    def list(self, company: Company | str | None = None) -> list[Document]:
        documents, _ = self._current()
        if company is None:
            return [*documents]
        wanted = self._company(company)
        return [each for each in documents if each.company and same_company(each.company, wanted)]


def _file(document: str) -> str:
    return document.partition("-")[0]


def _described(entry: _ListedDocument, owners: Owners) -> Document:
    cover, company = entry.cover, owners.of(entry.cover, entry.label)
    return Document(entry.id, entry.title, cover.kind, company, cover.year, cover.quarter, cover.date, entry.pages)


def _scope(documents: list[Document], year: int | None) -> SearchScope:
    if year is None:
        return SearchScope([document.id for document in documents])
    later = [document.id for document in documents if document.year is None or document.year > year]
    return SearchScope([document.id for document in documents if document.year == year], later, year)


def _passage(row: PassageRow, document: Document) -> Passage:
    id = f"{document.id}:{row.page}:{row.part}"
    return Passage(id, document.id, document.title, row.page, row.text, document.company, document.year)


def _judged(passage: Passage, subjects: Sequence[Sequence[str]]) -> Passage:
    """Against the query that it fits best. Any one word makes a match, so even the best may be about something else."""
    fits = ((lacking(words, passage.text), words) for words in subjects if words)
    share, lacks = min(((len(lacks) / len(words), lacks) for lacks, words in fits), default=(0, ()))
    return msgspec.structs.replace(passage, lacks=lacks, weak=share >= _WEAK)
