import pytest

from ratiobook.sources.statement_rows import printed_rows
from ratiobook.sources.xbrl.lookup import concept, line
from ratiobook.sources.xbrl.parse.reader import read_filing
from ratiobook.sources.xbrl.trees import printed_statement
from support.xbrl import CLOSING, LAST_YEAR, OPENING, PRODUCT, YEAR, Tag, along, filing, inline, schema, shown

OPERATING, FINANCING = "NetCashProvidedByUsedInOperatingActivities", "NetCashProvidedByUsedInFinancingActivities"


@pytest.fixture(scope="module")
def acme():
    sections = {
        "Statement - Income": [
            ("IncomeAbstract", "StatementTable"),
            ("StatementTable", PRODUCT),
            (PRODUCT, "acme:AnvilsMember"),
            ("StatementTable", "StatementLineItems"),
            ("StatementLineItems", "Revenues"),
            ("StatementLineItems", "CostsAbstract"),
            ("CostsAbstract", "acme:Dynamite", "negatedLabel"),
            ("CostsAbstract", "OtherExpenses"),
            ("StatementLineItems", "EmptyAbstract"),
            ("StatementLineItems", "NetIncomeLoss", "totalLabel"),
        ],
        "Statement - Cash flows": [
            ("FlowsAbstract", "Cash", "periodStartLabel"),
            ("FlowsAbstract", OPERATING),
            ("FlowsAbstract", "FinancingAbstract"),
            ("FinancingAbstract", "ProceedsFromOtherDebt"),
            ("FlowsAbstract", FINANCING),
            ("FlowsAbstract", "Cash", "periodEndLabel"),
        ],
    }
    labels = {
        "Revenues": "Net sales",
        "acme:Dynamite": {"label": "Dynamite expense", "negatedLabel": "Explosives & fuses"},
        "OtherExpenses": "Other",
        "ProceedsFromOtherDebt": "Other",
        "NetIncomeLoss": {"label": "Net Income (Loss)", "totalLabel": "Profit"},
        "Cash": {"periodStartLabel": "Opening cash", "periodEndLabel": "Closing cash"},
    }
    flows = {"Revenues": 100, "acme:Dynamite": 30, "OtherExpenses": 0, "NetIncomeLoss": 70, OPERATING: 60}
    return filing(
        *(Tag(name, value) for name, value in (flows | {FINANCING: 5, "ProceedsFromOtherDebt": 5}).items()),
        *along(PRODUCT, {"Anvils": 80, "OnlyInTheNotes": 20}),
        *(Tag("Cash", 10, OPENING), Tag("Cash", 75, CLOSING), Tag("NetIncomeLoss", 50, LAST_YEAR)),
        Tag("Revenues", 93, unit="EUR"),
        linkbases=schema(sections, labels),
    )


def printed(statement):
    return [(row.label, row.depth, row.value) for row in printed_rows(statement, 0, {})]


def test_a_statement_has_the_filings_own_lines_order_and_signs(acme):
    income = printed_statement(acme, "income")
    assert printed(income) == [
        ("Net sales: Anvils", 0, 80),
        ("Net sales", 0, 100),
        ("Costs", 0, None),
        ("Explosives & fuses", 1, -30),
        ("Other", 1, 0),
        ("Profit", 0, 70),
    ]
    assert (income.title, [line.label for line in income.lines if line.ruled]) == ("Income", ["Profit"])
    flows = printed(printed_statement(acme, "cashflow"))
    assert (flows[0], flows[-1]) == (("Opening cash", 0, 10), ("Closing cash", 0, 75))


def test_a_stray_line_of_another_year_makes_no_column(acme):
    assert printed_statement(acme, "income").column_near(*(day.toordinal() for day in LAST_YEAR)) is None
    assert printed_statement(acme, "balance") is None


def test_without_linkbases_the_printed_tables_are_read_across_a_page_break():
    def row(label, amount=""):
        return f"<tr><td>{label}</td><td/><td>{amount}</td></tr>"

    page = (
        f"<table>{row('(in millions)')}{row('Assets:')}{row('Cash', shown('Cash', 9, 'closing'))}"
        + row(f"Allowance (of {shown('acme:Aside', 7, 'closing')})", f"({shown('acme:Allowance', 2, 'closing')})")
        + f"{row('Total assets', shown('Assets', 7, 'closing'))}</table>"
        + f"<table>{row('Total claims', shown('LiabilitiesAndStockholdersEquity', 7, 'closing'))}</table>"
    )
    assert printed(printed_statement(read_filing({"page": inline(page)}), "balance")) == [
        ("Assets:", 0, None),
        ("Cash", 1, 9),
        ("Allowance (of 7)", 1, -2),
        ("Total assets", 1, 7),
        ("Total claims", 0, 7),
    ]


def test_a_line_by_its_label(acme):
    found = line(acme, "explosives and FUSES", *YEAR).item
    assert (found.value, found.facts[0].value, found.facts[0].concept) == (-30, 30, "acme:Dynamite")
    assert line(acme, "Net sales", *YEAR).item.value == 100


def test_an_ambiguous_label_lists_names_that_settle_it(acme):
    found = line(acme, "Other", *YEAR)
    assert (found.item, found.candidates) == (None, ("Costs: Other", "Financing: Other"))
    assert [line(acme, name, *YEAR).item.value for name in found.candidates] == [0, 5]


def test_part_of_a_label_is_only_a_suggestion(acme):
    found = line(acme, "Explosives", *YEAR)
    assert found.item is None and "Explosives & fuses" in found.candidates


def test_a_line_by_its_concept(acme):
    assert concept(acme, "acme:Dynamite", *YEAR).item.value == concept(acme, "dynamite", *YEAR).item.value == 30
    assert "has no number for 2022" in str(concept(acme, "Dynamite", *LAST_YEAR).reason)
    assert concept(acme, "us-gaap:Revenue", *YEAR).candidates == ("us-gaap:Revenues",)
    assert "only for parts" in str(concept(filing(*along(PRODUCT, {"A": 1})), "Revenues", *YEAR).reason)
