"""How often a search of the documents finds the page that a FinQA question was written from."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from ..engine.core.errors import SourceError
from ..sources.documents.formats import decoded
from ..sources.documents.library import Documents, Method
from ..sources.importing.importer import import_paths
from ..sources.store.store import Store

TOP = 5
FILTERS = ("none", "company", "company and year")


class Recall(msgspec.Struct, frozen=True):
    method: Method
    filter: str
    found: int
    questions: int

    def __str__(self) -> str:
        return (
            f"{self.method}, filter {self.filter}: {self.found} of {self.questions} ({self.found / self.questions:.1%})"
        )


class _Question(msgspec.Struct, frozen=True):
    id: str  # ACME/2016/page_23.pdf-2
    question: str


def measure_retrieval(
    questions: Path,
    pages: Path,
    *,
    first: int | None = None,
    embeddings: str | None = None,
    offline: bool | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> list[Recall]:
    """Index `pages` in a store of their own, and count the questions whose page gave one of the top five passages.

    Of the `first` questions, those about other pages are left out.
    A filter takes the company and year from the question's id.
    """
    methods: tuple[Method, ...] = ("bm25", "embeddings", "fusion") if embeddings else ("bm25",)
    with TemporaryDirectory() as home:
        store = Store(home)
        if failures := import_paths([pages], store).failures:
            raise SourceError(str(failures[0]))
        documents = Documents(store, embeddings=embeddings, offline=offline)
        places = {
            f"{document.company}/{document.year}/page_{page}": (document, page)
            for document in documents.list()
            for page in document.pages
        }
        cases = [
            (each.question, *place)
            for each in _read(questions)[:first]
            if (place := places.get(each.id.split(".pdf")[0]))
        ]
        if not cases:
            raise SourceError(f"no question in {questions} has an id that names a page in {pages}")
        found: dict[tuple[Method, str], int] = {(method, name): 0 for method in methods for name in FILTERS}
        for done, (question, document, page) in enumerate(cases, 1):
            for method, name in found:
                company = document.company if "company" in name else None
                passages = documents.search(question, company, document.year if "year" in name else None, TOP, method)
                found[method, name] += any((each.document, each.page) == (document.id, page) for each in passages)
            if progress:
                progress(done, len(cases))
    return [Recall(method, name, count, len(cases)) for (method, name), count in found.items()]


def _read(path: Path) -> list[_Question]:
    try:
        return msgspec.json.Decoder(_Question).decode_lines(decoded(path.read_bytes()))
    except (OSError, UnicodeError, msgspec.DecodeError) as error:
        raise SourceError(f"cannot read {path} as JSON lines with an id and a question ({error})") from None
