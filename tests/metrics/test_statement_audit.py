from ratiobook import Book
from ratiobook.sources.statement_rows import GAP_LABEL
from support.cli import recipe
from support.filings import annual_2022, annual_2023, load


def test_an_audit_counts_and_lists_statements(tmp_path):
    # ACME prints no line for its tax of 100, none for non-current assets, and no cash flow statement.
    load(Book(), tmp_path, annual_2023())
    report = Book().audit("ACME").statements
    assert (report.filings, report.all.add_up, report.all.do_not, report.tallies["cashflow"].unread) == (1, 0, 2, 1)
    income = next(failure for failure in report.failures if failure.kind == "income")
    assert [(gap.total, gap.gap) for gap in income.gaps] == [(200, -100)]
    assert "(200) is off by -100" in recipe("audit", "ACME").out
    assert recipe("audit", "ACME", "--json").json["statements"]["tallies"]["all"]["do_not"] == 2
    assert report.other["total_assets"].median == 0.4


def test_a_filing_whose_lines_cannot_be_put_in_order_is_reported_apart(tmp_path):
    bare = {name: content for name, content in annual_2022().items() if not name.endswith(".xsd")}
    load(Book(), tmp_path, bare, annual_2023())
    report = Book().audit("ACME").statements
    assert [str(filing.end) for filing in report.unread] == ["2022-12-31"]
    assert Book().audit("ACME", "FY2023").statements.unread == []


def test_company_facts_have_no_printed_statements_to_count():
    report = Book().audit("AAPL", "FY2023").statements
    assert (report.filings, report.other["gross_profit"].median) == (0, 0)
    assert report.tags_only


def test_a_statement_shows_its_gap(tmp_path):
    load(Book(), tmp_path, annual_2023())
    rows = Book().get("income", "ACME", "FY2023").rows
    assert [(row.label, row.value) for row in rows if row.role == "remainder"] == [(GAP_LABEL, -100)]


def test_unusual_items_are_not_assumed_from_tags():
    for name, variant in (("ebitda", "before_unusual_items"), ("or_zero(unusual_items)", None)):
        result = Book().compute(name, "AAPL", "FY2023", variant=variant)
        assert result.status == "missing"
        assert "needs the printed income statement" in result.reason
