from collections import Counter
from decimal import Decimal

import pytest

from ratiobook import Book
from ratiobook.metrics.statements.standard import StandardFigure, metrics_placed, standard_lines
from ratiobook.metrics.statements.standard_layout import GIVE_WAY, RIVALS

KINDS = ("income", "balance", "cashflow")


def shown(kind, **amounts):
    figures = {
        name: amount if isinstance(amount, StandardFigure) else StandardFigure(Decimal(amount))
        for name, amount in amounts.items()
    }
    return {line.name: (line.role, line.weight * line.amount) for line in standard_lines(kind, figures) if line.amount}


def test_the_layout_names_each_metric_once():
    metrics = Book().catalogue.metrics
    for kind in KINDS:
        assert max(Counter(metrics_placed(kind)).values()) == 1
        assert set(metrics_placed(kind)) <= set(metrics)
    assert {*GIVE_WAY, *RIVALS, *(name for names in RIVALS.values() for name in names)} <= set(metrics)


def test_what_the_lines_leave_is_a_line():
    lines = shown("cashflow", capex=70, divestitures=5, investing_cash_flow=-100)
    assert (lines["capex"], lines["Other investing cash flows"]) == (("line", -70), ("remainder", -35))


def test_a_detail_is_a_memo_and_stands_in_for_a_line_that_is_not_reported():
    details = {"depreciation": 30, "amortization": 8, "operating_cash_flow": 100}
    assert shown("cashflow", **details)["Other operating cash flows"] == ("remainder", 62)
    lines = shown("cashflow", **details, depreciation_amortization=40)
    assert (lines["depreciation"], lines["Other operating cash flows"]) == (("memo", 30), ("remainder", 60))


@pytest.mark.parametrize(
    ("operating_income", "research", "role"),
    [
        (150, 50, "line"),  # it makes the total tie
        (200, 50, "memo"),  # the total ties without it, so SG&A holds it
        (120, 50, "memo"),  # nothing shows where it is
        (120, StandardFigure(Decimal(50), on_face=True), "line"),
    ],
)
def test_a_figure_that_may_be_from_the_notes_counts_only_on_evidence(operating_income, research, role):
    lines = shown(
        "income", gross_profit=500, sga=300, research_and_development=research, operating_income=operating_income
    )
    assert lines["research_and_development"][0] == role


def test_lines_that_share_a_concept_are_not_both_counted():
    one = StandardFigure(Decimal(40), frozenset({"us-gaap:ProceedsFromDebt"}))
    lines = shown("cashflow", debt_issued=one, net_short_term_borrowing=one, financing_cash_flow=10)
    assert lines["Other financing cash flows"] == ("remainder", -30)


def test_assets_that_exceed_their_total_overlap():
    lines = shown("balance", cash=60, short_term_investments=25, receivables=40, current_assets=105)
    assert (lines["short_term_investments"][0], lines["Other items in current assets"]) == ("memo", ("remainder", 5))


def test_without_a_subtotal_its_lines_go_to_the_next():
    lines = shown("income", revenue=100, cost_of_revenue=60, income_tax=5, net_income=20)
    assert lines["Other items in net income"] == ("remainder", -15)


@pytest.mark.parametrize("period", ["FY2012", "FY2023", "Q4 FY2021"])
def test_every_standard_statement_of_the_corpus_adds_up(corpus_book, period):
    totals = 0
    for company in corpus_book.companies():
        for tool in ("income", "balance", "cashflow"):
            rows = corpus_book.get(tool, company.key, period).rows
            assert max(Counter(row.metric for row in rows if row.metric).values(), default=1) == 1
            assert not any(row.part_of for row in rows if row.role in ("memo", "heading"))
            for total in rows:
                if parts := [row for row in rows if row.part_of and row.part_of == total.metric]:
                    assert sum(-row.value if row.subtracted else row.value for row in parts) == total.value, company
                    totals += 1
            reported = [row for row in rows if row.part_of and row.role == "line" and row.concept and not row.detail]
            assert len({row.concept for row in reported}) == len(reported), company
    assert totals > 1500
