import pytest

from ratiobook.engine.core.company import Company
from ratiobook.engine.core.errors import AmbiguousCompanyError, SourceError, UnknownCompanyError
from ratiobook.sources.companies import json_shapes
from ratiobook.sources.edgar import documents
from ratiobook.sources.edgar.edgar import Edgar
from ratiobook.sources.importing.importer import import_paths
from ratiobook.sources.settings import Settings
from ratiobook.sources.store.store import Store
from support.sec import company_facts, exchange_list, submissions, ticker_list

LISTED = (
    (1, "Apple Inc.", "AAPL"),
    (2, "Apple Hospitality REIT, Inc.", "APLE"),
    (3, "BERKSHIRE HATHAWAY INC", "BRK-B"),
    (3, "BERKSHIRE HATHAWAY INC", "BRK-A"),
    (4, "JOHNSON & JOHNSON", "JNJ"),
    (5, "COCA COLA CO", "KO"),
    (6, "Coca-Cola Consolidated, Inc.", "COKE"),
    (7, "FORD MOTOR CO", "F"),
    (8, "Forward Industries, Inc.", "FORD"),
    (9, "COSTCO WHOLESALE CORP /NEW", "COST"),
    (10, "Johnson Controls International plc", "JCI"),
    (11, "Widget Holdings Corp", "WDGT"),
    (12, "FB Financial Corp", "FBK"),
    (13, "Nestlé S.A./ADR", "NSRGY"),
    (14, "SMITH A O CORP", "AOS"),
)


@pytest.fixture
def store(home):
    store = Store(home)
    documents.keep_tickers(store, json_shapes.EXCHANGE_LIST, exchange_list(*LISTED))
    documents.keep_submissions(store, submissions(1, "Apple Inc.", ["AAPL"], former=["APPLE COMPUTER INC"]))
    documents.keep_facts(store, company_facts(1, "Apple Inc."))
    documents.keep_facts(store, company_facts(20, "Widget Inc"))
    return store


@pytest.fixture
def edgar(store):
    return Edgar(store, Settings())


def test_companies_are_found_as_people_write_them(edgar):
    spellings = {
        1: ["AAPL", "aapl", "$AAPL", " apple ", "APPLE", "Apple, Inc", "apple computer", "CIK1", "0000000001"],
        2: ["Apple Hospitality"],
        3: ["BRK.B", "brk/a", "Berkshire"],
        4: ["Johnson and Johnson"],
        5: ["coca cola", "The Coca-Cola Company", "CocaCola"],
        7: ["Ford Motor"],
        8: ["FORD"],
        9: ["Costco", "Costco Wholesale Corporation"],
        13: ["nestle"],
        14: ["A. O. Smith"],
        20: ["Widget"],
    }
    assert {
        cik: [text for text in texts if edgar.find(text).cik == cik] for cik, texts in spellings.items()
    } == spellings


def test_the_share_class_asked_for_is_kept(edgar):
    assert [edgar.find(text).ticker for text in ("BRK.A", "berkshire")] == ["BRK-A", "BRK-B"]


@pytest.mark.parametrize(("text", "ciks"), [("Ford", {7, 8}), ("Johnson", {4, 10})])
def test_an_ambiguous_name_lists_the_candidates(edgar, text, ciks):
    with pytest.raises(AmbiguousCompanyError) as caught:
        edgar.find(text)
    assert {company.cik for company in caught.value.candidates} == ciks
    assert all(f"CIK{cik}" in str(caught.value) for cik in ciks)


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("APPL", "did you mean Apple Inc."),
        ("Berkshre", "did you mean BERKSHIRE"),
        ("FB", "did you mean FB Financial"),
        ("Costco Ltd", "did you mean COSTCO"),
        ("CIK99", "nothing is stored for CIK 99"),
        ("\n", "give a ticker"),
    ],
)
def test_an_unknown_company_gets_a_hint_and_no_guess(edgar, text, hint):
    with pytest.raises(UnknownCompanyError, match=hint):
        edgar.find(text)


def test_listings(edgar):
    assert [company.cik for company in edgar.search("apple")] == [1, 2]
    assert [company.cik for company in edgar.companies()] == [1, 20]
    assert edgar.names()[0].names == ("Apple Inc.", "APPLE COMPUTER INC")
    apple = edgar.profile(1)
    assert (apple.sic, apple.exchange, apple.state, apple.fiscal_year_end) == (3571, "NYSE", "CA", "1231")
    assert edgar.profile(20).sic is None


def test_two_spellings_of_a_ticker_are_one_company(edgar, store):
    documents.keep_submissions(store, submissions(3, "BERKSHIRE HATHAWAY INC", ["BRK.A"]))
    assert edgar.find("BRK-A").cik == 3


def test_a_reorganised_company_points_to_its_old_cik(edgar):
    with pytest.raises(SourceError, match=r"recipe import.*recipe config contact.*under CIK20 \(Widget Inc\)"):
        edgar.facts(edgar.find("WDGT").cik)


def test_lists_that_disagree_about_a_ticker(edgar, store):
    rows = (20, "Widget Inc", "WDGT"), (21, "Other Corp", "KO")
    documents.keep_tickers(store, json_shapes.PLAIN_LIST, ticker_list(*rows))
    assert edgar.find("WDGT").cik == 20
    with pytest.raises(AmbiguousCompanyError, match="Give the CIK"):
        edgar.find("KO")


def test_fallback_companies_need_no_store(home):
    sample = Company("Apple Inc.", "AAPL", 1)
    edgar = Edgar(Store(home), Settings(), [sample])
    assert edgar.find("apple") == edgar.find("AAPL") == sample
    assert (edgar.companies(), edgar.facts_stamp(1), list(home.iterdir())) == ([], None, [])


def test_one_more_company_reads_one_more_document(edgar, store, monkeypatch):
    edgar.find("AAPL")
    documents.keep_facts(store, company_facts(30, "Gadget Inc"))
    read, name_of = [], json_shapes.stored_entity_name
    monkeypatch.setattr(json_shapes, "stored_entity_name", lambda store, cik: read.append(cik) or name_of(store, cik))
    assert edgar.find("gadget").cik == 30
    assert read == [30]


def test_damage_to_one_company_is_named_and_spares_the_rest(edgar, home):
    (home / "documents" / json_shapes.SUBMISSIONS / "1.gz").write_bytes(b"damaged")
    assert edgar.find("KO").cik == 5
    with pytest.raises(SourceError, match=r"1\.gz is damaged"):
        edgar.profile(1)


def test_every_real_company_is_found_by_its_own_name_and_ticker(corpus, home):
    assert not import_paths([corpus / "sec"], Store(home)).failures
    edgar = Edgar(Store(home), Settings())
    assert edgar.find("apple").cik == 320193
    for company in edgar.companies():
        assert edgar.find(company.name).cik == edgar.find(company.ticker or company.key).cik == company.cik


def test_a_cik_whose_file_held_no_facts_is_not_asked_for_again(store, edgar):
    documents.keep_facts(store, b'{"cik": "0000000099", "entityName": "", "facts": {}}')
    with pytest.raises(UnknownCompanyError, match="skips a company-facts file that is empty") as caught:
        edgar.find("CIK0000000099")
    assert "give a ticker" not in str(caught.value)
