"""The resolver over every company of the corpus."""

import gzip

import pytest

from ratiobook.eval.line_items import check_inputs
from ratiobook.sources import sample
from ratiobook.sources.sample.regenerate import regenerate


@pytest.fixture(scope="module")
def checks(corpus_book):
    return check_inputs(corpus_book)


def test_the_main_lines_are_found(corpus_book):
    coverage = corpus_book.audit(years="FY2015..FY2024").coverage
    assert coverage["revenue"].share >= 0.98
    assert min(coverage[name].share for name in ("net_income", "equity", "total_assets", "operating_cash_flow")) >= 0.99


@pytest.mark.parametrize("metric", ["revenue", "net_income"])
def test_derived_fourth_quarters_match_reported_ones(checks, metric):
    assert checks.share(metric, "right") >= 0.985
    assert checks.share(metric, "refused") <= 0.03


def test_no_look_ahead(checks):
    assert checks.compared > 10_000
    assert checks.looked_ahead == []


def test_names_are_unique_and_splits_are_found(checks):
    assert checks.splits > 50
    assert checks.repeated_names == []


def test_every_recipe_gives_a_value_or_a_reason_for_every_company(corpus_book):
    for company in corpus_book.companies():
        for result in corpus_book.table(corpus_book.catalogue.recipes, [company.key], "FY2019..FY2023"):
            assert (result.value is None) == bool(result.reason), result


def test_the_sample_is_current(corpus):
    assert gzip.decompress(regenerate(corpus / "sample-source")) == gzip.decompress(sample.TABLE.read_bytes())
    assert sample.TABLE.stat().st_size < 1_000_000
