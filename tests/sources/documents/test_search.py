import json
import shutil

import pytest

from ratiobook.engine.core.company import Company
from ratiobook.engine.core.errors import RequestError, SourceError
from ratiobook.eval.retrieval import measure_retrieval
from ratiobook.sources.documents.library import DEFAULT_MODEL, Documents
from ratiobook.sources.documents.passages import passages
from ratiobook.sources.documents.search import fuse, rewrite
from ratiobook.sources.store.store import Store
from support.documents import INCOME, add, annual_report


@pytest.fixture
def store(home, tmp_path):
    store = Store(home)
    add(store, tmp_path, "a.txt", annual_report(INCOME, "Rent was $7 million.", "We employ 900 people."))
    add(store, tmp_path, "b.txt", annual_report("Rent was $5 million.", ended="December 31, 2021"))
    add(store, tmp_path, "c.txt", annual_report("Rent was $9 million.", company="Bolt Inc"))
    return store


def test_company_and_year_filter(store):
    documents = Documents(store)
    assert len(documents.search("rent")) == 3
    [passage] = documents.search("rent", "Acme", 2021)
    assert (passage.text, passage.page, passage.year) == ("Rent was $5 million.", 2, 2021)
    assert documents.search("rent", "Nobody") == []


def test_a_later_report_counts_only_where_it_mentions_the_year(store):
    assert [passage.year for passage in Documents(store).search("net sales", "Acme", 2022)] == [2023]
    assert Documents(store).search("rent", "Acme", 2022) == []


def test_ids_outlast_a_damaged_or_deleted_cache(store):
    before = Documents(store).search("rent")
    store.cache_path("passages.sqlite").write_bytes(b"junk" * 999)
    assert Documents(store).search("rent") == before
    shutil.rmtree(store.home / "cache")
    assert Documents(store).search("rent") == before


def test_imports_and_removals_are_seen_at_once(store, tmp_path):
    documents = Documents(store)
    assert documents.search("backlog") == []
    add(store, tmp_path, "d.txt", "Backlog was $2 billion.", "Acme")
    [passage] = documents.search("backlog")
    documents.remove(passage.document)
    assert documents.search("backlog") == []


def test_query_syntax_is_only_text(store):
    assert len(Documents(store).search(['"rent* NEAR( OR -text:', "", "?"])) == 3


@pytest.mark.parametrize("options", [{"method": "fusion"}, {"method": "grep"}, {"limit": 0}])
def test_wrong_requests(store, options):
    with pytest.raises(RequestError):
        Documents(store).search("rent", **options)


def test_a_long_table_repeats_its_header():
    rows = [f"Plant {letter * 9} 1,{n:03} 2,{n:03}" for n, letter in enumerate("abcdefghij" * 9)]
    found = passages("\n".join(["(in millions)", "2023 2022", *rows]))
    assert len(found) > 1
    assert all(passage.startswith("(in millions)\n2023 2022\n") for passage in found)
    assert [row for passage in found for row in passage.splitlines()[2:]] == rows


def test_rewriting_drops_the_company_and_spells_out_jargon():
    assert rewrite("Acme Corp capex change in 2023", Company("ACME CORP"))[-1] == "capital expenditures"


def test_fusion_prefers_agreement():
    assert fuse(["abc", "dbe"]) == ["b", "a", "d", "c", "e"]


def test_embeddings_find_other_words_for_the_same_thing(store):
    documents = Documents(store, embeddings=DEFAULT_MODEL, offline=True)
    try:
        found = documents.search("size of the workforce", "Acme", 2023, method="embeddings")
    except (RequestError, SourceError) as error:
        pytest.skip(str(error))
    assert found[0].text == "We employ 900 people."
    assert documents.search("rent", "Acme", 2021)[0].text == "Rent was $5 million."


def test_an_absent_model_is_not_downloaded_offline(store, monkeypatch):
    for library in ("onnxruntime", "tokenizers", "usearch", "huggingface_hub"):
        pytest.importorskip(library)
    monkeypatch.setenv("RATIOBOOK_OFFLINE", "1")
    with pytest.raises(SourceError, match="leave offline mode"):
        Documents(store, embeddings="nobody/nothing").search("rent")


def test_retrieval_is_measured_on_questions_that_have_a_page(tmp_path):
    pages = [{"page": "A/2020/page_1", "text": "rent rose"}, {"page": "A/2020/page_2", "text": "tax fell"}]
    questions = [{"id": f"A/2020/page_{n}.pdf-1", "question": "rent?"} for n in (1, 2, 3)]
    for name, rows in {"pages": pages, "questions": questions}.items():
        (tmp_path / name).write_text("\n".join(map(json.dumps, rows)))
    results = measure_retrieval(tmp_path / "questions", tmp_path / "pages")
    assert [(result.found, result.questions) for result in results] == [(1, 2)] * 3
