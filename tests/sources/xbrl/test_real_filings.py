"""Expected values are those printed in the filings."""

import gzip
import json
import zipfile
from datetime import date
from decimal import Decimal

import pytest

from ratiobook.sources.xbrl.company_facts import as_company_facts
from ratiobook.sources.xbrl.lookup import line
from ratiobook.sources.xbrl.notes.acquisitions import acquisitions
from ratiobook.sources.xbrl.notes.pensions import pensions
from ratiobook.sources.xbrl.notes.shares import shares_outstanding
from ratiobook.sources.xbrl.parse.markup import kind_of
from ratiobook.sources.xbrl.parse.reader import read_filing
from ratiobook.sources.xbrl.segments.breakdown import breakdown, member
from ratiobook.sources.xbrl.trees import printed_statement
from support.rules import RULEBOOK

REVENUE = ["us-gaap:Revenues", "us-gaap:RevenueFromContractWithCustomerExcludingAssessedTax"]
APPLE_2023 = (date(2022, 9, 25), date(2023, 9, 30))
YEAR_2023 = (date(2023, 1, 1), date(2023, 12, 31))


def files_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def filings(corpus):
    return {path.stem: read_filing(files_of(path)) for path in sorted((corpus / "filings").glob("*.zip"))}


def millions(items):
    return {item.label: item.value / 10**6 for item in items}


def rows_of(document):
    return {
        (row["accn"], taxonomy, name, unit, row.get("start"), row["end"]): row["val"]
        for taxonomy, concepts in json.loads(document, parse_float=Decimal)["facts"].items()
        for name, concept in concepts.items()
        for unit, rows in concept["units"].items()
        for row in rows
    }


def test_all_load_whole(filings):
    assert len(filings) == 23
    for name, filing in filings.items():
        assert (filing.form, str(filing.period_end), filing.problems) == (name[-15:-11], name[-10:], ()), name


def test_consolidated_facts_equal_company_facts(corpus, filings):
    compared = {}
    for name, filing in filings.items():
        path = corpus / "sec" / "companyfacts" / f"CIK{filing.cik:010}.json.gz"
        theirs = rows_of(gzip.decompress(path.read_bytes())) if path.exists() else {}
        # The first filing to give total assets at a date is the report for that date.
        assets = [key for key in theirs if key[2] == "Assets" and key[5] == str(filing.period_end)]
        if assets:
            accession = filing.accession or assets[0][0]
            ours = rows_of(as_company_facts(filing, accession, date.min))
            theirs = {key: value for key, value in theirs.items() if key[0] == accession}
            assert theirs.keys() == ours.keys(), name
            # The SEC rounds to six decimal places, and older filings to four.
            assert not [key for key in theirs if theirs[key] not in (round(ours[key], n) for n in (4, 6))], name
            compared[name] = len(theirs)
    assert len(compared) == 17


def test_inline_documents_give_the_facts_of_their_instances(corpus, filings):
    def numbers(filing):
        return {fact for fact in filing.all_facts() if fact.unit}

    compared = 0
    for name, filing in filings.items():
        files = files_of(corpus / "filings" / f"{name}.zip")
        if {"inline", "instance"} <= set(map(kind_of, files.values())):
            page = read_filing({key: content for key, content in files.items() if kind_of(content) == "inline"})
            assert numbers(page) == numbers(filing), name
            assert (page.cik, page.name, page.period_end) == (filing.cik, filing.name, filing.period_end)
            compared += 1
    assert compared == 5


def test_every_balance_sheet_is_found_and_shows_total_assets(filings):
    for name, filing in filings.items():
        if filing.sections:
            lines = printed_statement(filing, "balance").lines
            assets = filing.consolidated(["us-gaap:Assets"], None, filing.period_end)
            assert assets.value in [line.values[0] for line in lines if line.concept == assets.concept], name


def test_apple(filings):
    apple = filings["aapl-10-K-2023-09-30"]
    products, segments = (breakdown(apple, by, REVENUE, *APPLE_2023) for by in ("product", "business"))
    assert (millions(products.parts)["iPhone"], millions(segments.parts)["Americas"]) == (200_583, 162_560)
    for table in (products, segments):
        assert (len(table.parts), sum(millions(table.parts).values()), table.remainder) == (5, 383_285, 0)
    assert member(apple, "products", REVENUE, *APPLE_2023).item.value == 298_085_000_000
    assert line(apple, "Vendor non-trade receivables", *APPLE_2023).item is None
    assert line(apple, "Current liabilities: Term debt", *APPLE_2023).item.value == 9_822_000_000


def test_boeing(filings):
    boeing = filings["ba-10-K-2023-12-31"]
    segments = breakdown(boeing, "business", REVENUE, *YEAR_2023)
    assert millions(segments.parts) == {
        "Commercial Airplanes": 33_901,
        "Defense, Space & Security": 24_933,
        "Global Services": 19_127,
    }
    assert list(millions([*segments.adjustments, segments.total]).values()) == [-167, 77_794]
    assert [
        [item.value / 10**6 for item in (plan.obligation, plan.plan_assets, plan.funded_status, plan.cost)]
        for plan in pensions(RULEBOOK, boeing, *YEAR_2023)
    ] == [[54_325, 48_891, -5_434, -527], [2_651, 163, -2_488, -9]]


def test_salesforce_bought_informatica(filings):
    deals = acquisitions(RULEBOOK, filings["crm-10-K-2026-01-31"], date(2025, 2, 1), date(2026, 1, 31))
    deal = next(deal for deal in deals if deal.target.startswith("Informatica"))
    assert (deal.earliest, deal.latest) == (date(2025, 11, 1), date(2025, 11, 30))
    assert (deal.consideration.value, deal.cash_paid.value) == (9_636_000_000, 9_538_000_000)


@pytest.mark.parametrize(("ticker", "count"), [("BRK-A", 1_459_733), ("BRK-B", 591_564 * 1500 + 1_302_254_076)])
def test_berkshires_classes_are_counted_as_the_one_quoted(filings, ticker, count):
    shares = shares_outstanding(RULEBOOK, filings["brk-10-K-2022-12-31"], date(2022, 12, 31), ticker)
    assert (len(shares.classes), shares.total.value) == (2, count)


def test_the_text_tells_how_a_january_year_is_named(filings):
    said = {name.partition("-")[0]: filing.names_years_by_start for name, filing in filings.items()}
    assert {name: way for name, way in said.items() if way is not None} == {
        "crm": False,  # its cover is tagged 2025, and its text says fiscal 2026
        "m": True,
        "nvda": False,
        "wmt": False,
    }
