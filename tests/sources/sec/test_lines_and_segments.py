import json
from decimal import Decimal

import pytest

from ratiobook import Book
from ratiobook.engine.core.errors import SourceError, UnknownCompanyError
from ratiobook.sources.xbrl.company_facts import as_company_facts
from ratiobook.sources.xbrl.parse.reader import read_filing
from support import filings as acme
from support.filings import annual_2022, annual_2023, load, third_quarter
from support.loopback import Reply
from support.sec import LoopbackSec
from support.xbrl import CLOSING, REGION, Tag, along

HARDWARE = 'segment(revenue, "Hardware")'
PRETAX = "IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest"
FOLDER = "/Archives/edgar/data/42/000000004224000001"


@pytest.fixture
def having(tmp_path):
    def book_with(*reports):
        book = Book()
        load(book, tmp_path, *reports)
        return book

    return book_with


@pytest.fixture
def edgar():
    with LoopbackSec() as server:
        files = annual_2023(receipt=None)
        server.add(acme.CIK, "ACME Corp", "ACME", as_company_facts(read_filing(files), *acme.RECEIPT_2023))
        others = ["FilingSummary.xml", "R2.xml", "R2.htm", "acme-20231231.htm"]
        server.on(f"{FOLDER}/index.json", {"directory": {"item": [{"name": name} for name in (*files, *others)]}})
        for name, content in files.items():
            server.on(f"{FOLDER}/{name}", content)
        yield server


def fetched(server):
    return sorted(path.removeprefix(f"{FOLDER}/") for path in server.paths if path.startswith(FOLDER))


def test_a_segment_and_its_comparative_come_from_one_filing(having):
    result = having(annual_2022(), annual_2023(Hardware=400, Software=400)).compute(f"growth({HARDWARE})", "ACME")
    assert result.value == Decimal("0.5")
    for figure in result.to_dict()["inputs"]:
        assert (figure["accession"], figure["filed"]) == acme.RECEIPT_2023
        assert figure["concepts"] == ["us-gaap:Revenues", "acme:HardwareMember"]


def test_the_vantage_date_chooses_the_filing(having):
    book = having(annual_2022(), annual_2023(Hardware=400, Software=400))
    values = [book.compute(HARDWARE, "ACME", "FY2022", as_of=day).value for day in (None, "2024-02-14", "latest")]
    assert values == [500, 500, 400]


def test_a_member_that_a_later_filing_dropped_is_not_taken_from_an_earlier_one(having):
    book = having(annual_2022(), annual_2023(Devices=500, Software=300))
    result = book.compute(HARDWARE, "ACME", "FY2022", as_of="latest")
    assert result.value is None
    assert '"Devices"' in result.reason


def test_a_fourth_quarter_is_the_year_less_nine_months(having):
    book = having(annual_2022(), third_quarter(), annual_2023())
    result = book.compute(HARDWARE, "ACME", "Q4 FY2023")
    assert result.value == 100
    assert "12 months to 2023-12-31 less 9 months to 2023-09-30" in result.notes[0]
    assert book.compute('line("Tooling costs")', "ACME", "Q4 FY2023").value == 30
    # Hardware is the largest in the year and in the nine months.
    largest = book.compute("largest_segment(revenue)", "ACME", "Q4 FY2023")
    assert largest.value == 200
    assert largest.notes[0].endswith("is Software")


@pytest.mark.parametrize(
    ("reports", "cause"),
    [
        ((third_quarter(Hardware=400, Software=200, Cloud=100), annual_2023()), "redrawn"),
        ((annual_2022(), third_quarter(), annual_2023(Hardware=400, Software=400)), "recast"),
    ],
)
def test_no_quarter_is_derived_across_a_change_of_segments(having, reports, cause):
    result = having(*reports).compute(HARDWARE, "ACME", "Q4 FY2023")
    assert result.value is None
    assert cause in result.reason


def test_a_catch_all_is_not_the_largest_region(having):
    book = having(annual_2023(*along(REGION, {"country:US": 300, "country:DE": 200, "OtherCountries": 500})))
    result = book.compute("segment_concentration", "ACME", variant="geographic")
    assert result.value == Decimal("0.3")
    assert 'leaving aside "Other Countries"' in result.notes[0]


def test_a_figure_in_another_unit_is_refused_with_what_to_write(having):
    book = having(annual_2023(Tag("acme:Stores", 12, CLOSING, unit="store")))
    assert book.compute('concept("acme:Stores")', "ACME").reason.endswith('write concept("acme:Stores", unit="count")')
    assert book.compute('concept("acme:Stores", unit="count")', "ACME").value == 12
    assert book.compute('get_operating_metrics("Stores")', "ACME").value == 12


def test_a_line_that_may_be_meant_is_never_zero(having):
    result = having(annual_2023()).compute('or_zero(line("Tooling"))', "ACME")
    assert result.value is None
    assert '"Tooling costs"' in result.reason


def test_pensions_tagged_by_plan_fill_the_metric(having):
    plans = {"us-gaap:PensionPlansDefinedBenefitMember": 900, "Health": 50}
    tags = along("us-gaap:RetirementPlanTypeAxis", plans, "DefinedBenefitPlanBenefitObligation", CLOSING)
    assert having(annual_2023(*tags)).compute("pension_obligation", "ACME").value == 900


def test_a_line_with_the_companys_own_concept_is_found_by_its_label(having):
    files = annual_2023()
    files["acme-20231231.xsd"] = acme.LAYOUT.replace(b"Tooling costs", b"Research and development")
    result = having(files).compute("research_and_development", "ACME")
    assert result.value == 100
    assert "concept of its own" in result.notes[0]


def test_a_filing_is_fetched_once_and_only_when_needed(edgar):
    book = Book(**edgar.settings)
    assert book.compute("revenue - or_zero(research_and_development)", "ACME").value == 1000
    assert book.compute("current_ratio", "ACME").value == 3
    assert fetched(edgar) == []
    assert book.compute(HARDWARE, "ACME").value == 600
    assert Book(**edgar.settings).compute('line("Tooling costs")', "ACME").value == 100
    assert fetched(edgar) == ["acme-20231231.xsd", "acme-20231231_htm.xml", "index.json"]
    assert Book().compute("current_ratio", "ACME", source="filing").value == 3


def test_shares_are_summed_across_classes(edgar):
    result = Book(**edgar.settings).compute("shares_outstanding", "ACME")
    assert result.value == 100
    assert result.notes[0].endswith("is the sum of Common Class A 70 + Common Class B 30")


def test_a_filing_that_is_not_served_is_missing_and_a_broken_one_is_an_error(edgar):
    edgar.on(f"{FOLDER}/acme-20231231_htm.xml", b"<html>Maintenance</html>")
    with pytest.raises(SourceError, match="0000000042-24-000001 cannot be used"):
        Book(**edgar.settings).compute(HARDWARE, "ACME")
    edgar.on(f"{FOLDER}/index.json", Reply(status=404))
    assert "the SEC serves no XBRL" in Book(**edgar.settings).compute(HARDWARE, "ACME").reason


def test_the_source_filing_fetches_none(edgar):
    with pytest.raises(UnknownCompanyError, match="no filing of ACME Corp"):
        Book(**edgar.settings).compute("revenue", "ACME", source="filing")
    assert fetched(edgar) == []


def test_a_filing_that_company_facts_lacks_joins_it(having, tmp_path):
    book = having(annual_2023())
    facts = json.loads(as_company_facts(read_filing(annual_2022()), *acme.RECEIPT_2022))
    (tmp_path / "facts.json").write_text(json.dumps(facts))
    book.import_data(tmp_path / "facts.json")
    filed = [book.compute("revenue", "ACME", year).to_dict()["inputs"][0]["filed"] for year in (2022, 2023)]
    assert filed == ["2023-02-15", "2024-02-15"]
    assert "is not stored; import it" in book.compute(HARDWARE, "ACME", "FY2022").reason


def test_real_indexes_name_the_instance_and_its_linkbases(corpus, edgar):
    edgar.on(f"{FOLDER}/index.json", (corpus / "formats/filing_index/pfe-10-K-2025-12-31-index.json").read_bytes())
    files = annual_2023()
    edgar.otherwise = lambda request: files["acme-20231231_htm.xml"] if "_htm" in request.path else acme.LAYOUT
    assert Book(**edgar.settings).compute(HARDWARE, "ACME").value == 600
    endings = (".xsd", "_cal.xml", "_def.xml", "_htm.xml", "_lab.xml", "_pre.xml")
    assert fetched(edgar) == ["index.json", *(f"pfe-20251231{ending}" for ending in endings)]


def test_members_without_a_total_say_why_there_is_none(having):
    tags = along(REGION, {"North": 70, "South": 20}, PRETAX) + along(REGION, {"North": 600, "South": 400})
    found = having(annual_2023(*tags)).get("geographic_segments", "ACME", "FY2023")
    assert [row.value for row in found.rows if row.role == "total"] == [1000]
    [note] = [note for note in found.to_dict()["notes"] if "no total is shown" in note]
    assert note.startswith("Pre-tax income")


@pytest.mark.parametrize(("net_of_interest", "north"), [(1000, 600), (900, None)])
def test_another_concept_gives_the_members_only_if_its_total_is_the_same(having, net_of_interest, north):
    tags = [Tag("RevenuesNetOfInterestExpense", net_of_interest), Tag("Revenues", 1000), Tag("NetIncomeLoss", 200)]
    book = having(acme.report("10-K", CLOSING[1], *tags, *along(REGION, {"North": 600, "South": 400})))
    assert book.compute("revenue", "ACME", "FY2023").value == net_of_interest
    assert book.compute('segment(revenue, "North")', "ACME", "FY2023").value == north
    assert book.compute('largest_segment(revenue, by="geographic")', "ACME", "FY2023").value == north
    rows = book.get("geographic_segments", "ACME", "FY2023").rows
    assert {row.label: row.value for row in rows}.get("North") == north
