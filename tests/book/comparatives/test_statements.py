"""Statements over many periods. Amounts are those of invented reports, or of the filings named."""

import csv
import io
import json
from datetime import date
from decimal import Decimal

import pytest

import ratiobook
from ratiobook.servers.assembly import open_toolbox
from support import filings, printed_filings, spreadsheet, xbrl
from support.cli import recipe
from support.sec import LoopbackSec

NINE_MONTHS_22, NINE_MONTHS_23 = ((date(year, 1, 1), date(year, 9, 30)) for year in (2022, 2023))
YEAR_21, YEAR_22, YEAR_23 = ((date(year, 1, 1), date(year, 12, 31)) for year in (2021, 2022, 2023))


def report(form, filed, spans, costs, sales=("Revenues", "Sales", (9000, 8000))):
    """An income statement with a column for each span, whose totals follow from its lines."""
    profit = [amount - sum(cost[2][column] for cost in costs) for column, amount in enumerate(sales[2])]
    rows = [
        sales,
        *costs,
        ("OperatingIncomeLoss", "Operating income", profit),
        ("IncomeTaxExpenseBenefit", "Taxes", (111, 103)),
        ("NetIncomeLoss", "Net income", (profit[0] - 111, profit[1] - 103)),
    ]
    end = spans[0][1]
    tags = [xbrl.Tag(name, amounts[n], span) for name, _, amounts in rows for n, span in enumerate(spans)]
    tags += [xbrl.Tag(name, 5000, (None, end)) for name in ("Assets", "LiabilitiesAndStockholdersEquity")]
    instance = xbrl.instance(*tags).replace(b">10-K<", f">{form}<".encode())
    instance = instance.replace(b">2023-12-31</dei:", f">{end}</dei:".encode())
    instance = instance.replace(b">2023</dei:", f">{end.year}</dei:".encode())
    layout = xbrl.schema({"Statement - Income": [("LineItems", r[0]) for r in rows]}, {r[0]: r[1] for r in rows})
    receipt = f"Accession No: 0000000042-{filed[2:4]}-0000{filed[5:7]}\nFiling Date: {filed}"
    return {
        f"acme-{end:%Y%m%d}_htm.xml": instance,
        f"acme-{end:%Y%m%d}.xsd": layout,
        "filing_metadata.txt": receipt.encode(),
    }


def goods(*amounts):
    return "CostOfRevenue", "Cost of sales", amounts


def other(*amounts):
    return "OtherCostAndExpenseOperating", "Other costs", amounts


@pytest.fixture
def acme(tmp_path):
    """Delivery is renamed and retagged in FY2023, whose report is also the first to print a fine apart."""

    def load(last_sales=(9000, 8000)):
        freight, delivery = ("acme:Freight", "Freight"), ("acme:Delivery", "<b>Delivery</b>")
        fine = ("acme:Fine", "=Fine", (70, 0))
        book = ratiobook.Book()
        filings.load(
            book,
            tmp_path,
            report(
                "10-K",
                "2023-02-15",
                (YEAR_22, YEAR_21),
                [goods(4400, 4000), (*freight, (817, 733)), other(310, 290)],
                ("Revenues", "Sales", (8000, 7000)),
            ),
            report(
                "10-Q",
                "2023-11-01",
                (NINE_MONTHS_23, NINE_MONTHS_22),
                [goods(3500, 3200), (*freight, (702, 611)), other(260, 220)],
                ("Revenues", "Sales", (6500, 5900)),
            ),
            report(
                "10-K",
                "2024-02-15",
                (YEAR_23, YEAR_22),
                [goods(4770, 4400), (*delivery, (981, 817)), fine, other(333, 310)],
                ("Revenues", "Sales", last_sales),
            ),
        )
        return book

    return load


def amounts(table):
    return {row.line.label: [cell and cell.value for cell in row.cells] for row in table.rows}


def test_a_line_that_is_renamed_and_retagged_stays_one_row(acme):
    rows = amounts(acme().get("income", "ACME", "FY2021..FY2023"))
    assert rows["<b>Delivery</b>"] == [733, 817, 981]
    assert rows["=Fine"] == [None, 0, 70]
    assert "Freight" not in rows


def test_a_fourth_quarter_is_derived_line_by_line_and_still_adds_up(acme):
    table = acme().get("income", "ACME", "Q4 FY2023,FY2023")
    quarter = {label: cells[0] for label, cells in amounts(table).items()}
    assert (quarter["Sales"], quarter["Cost of sales"], quarter["<b>Delivery</b>"]) == (2500, 1270, 279)
    # The nine months may have had a part of the fine among their other costs.
    assert (quarter["=Fine"], quarter["Other costs"]) == (None, None)
    assert quarter["Lines that cannot be derived apart"] == -(70 + 333 - 260)
    assert quarter["Operating income"] == 2500 - 1270 - 279 - 143
    assert table.to_dict()["rows"][0]["derived"] == {"Q4 FY2023": "12 months to 2023-12-31 less 9 months to 2023-09-30"}
    assert "2,500*" in str(table)


def test_no_quarter_is_derived_across_a_recast(acme):
    table = acme(last_sales=(9000, 7200)).get("income", "ACME", "Q4 FY2023,FY2023")
    assert not any(row.cells[0] for row in table.rows)
    assert "recast" in table.to_dict()["periods"][0]["reason"]


def test_the_bridge_is_by_printed_line_and_sums_to_the_change(acme):
    split = acme().why("operating_margin", "ACME", "FY2022..FY2023")
    effects = {line.label: float(line.effect) for line in split.bridge.lines}
    assert effects == pytest.approx(
        {
            "Sales": 0,
            "Cost of sales": 4400 / 8000 - 4770 / 9000,
            "<b>Delivery</b>": 817 / 8000 - 981 / 9000,
            "=Fine": -70 / 9000,
            "Other costs": 310 / 8000 - 333 / 9000,
        }
    )
    assert split.bridge.printed
    assert sum(line.effect for line in split.bridge.lines) == split.change
    assert [part.name for part in split.parts] == ["operating_income", "revenue"]


def test_labels_stay_text(acme):
    book = acme()
    table = book.statement("ACME", "FY2022..FY2023", income=True)
    for shown in (
        table,
        book.why("operating_margin", "ACME"),
        book.get("income", "ACME"),
        book.find("delivery", "ACME"),
    ):
        assert "&lt;b&gt;Delivery" in shown._repr_html_()
        assert "<b>Delivery" not in shown._repr_html_()
    assert "\n'=Fine,0,70," in table.to_csv()
    cells = (cell for row in spreadsheet.opened(table.to_xlsx())["Income statement"] for cell in row)
    assert [cell.data_type for cell in cells if cell.value == "=Fine"] == ["s"]


def test_the_reports_for_a_quarters_cash_flows_are_fetched(monkeypatch):
    monkeypatch.setenv("RATIOBOOK_OFFLINE", "0")
    with LoopbackSec() as server:
        printed_filings.serve(server)
        table = ratiobook.Book(**server.settings).get("cash_flow", "ACME", "Q4 FY2023,FY2023")
    assert amounts(table)["Depreciation of vehicles"] == [17, 68]


def test_csv_has_a_column_for_each_period_in_whole_units():
    ran = recipe("statement", "AAPL", "Q3 FY2023..Q4 FY2023", "--income", "--standard", "--csv")
    rows = {row["line"]: row for row in csv.DictReader(io.StringIO(ran.out))}
    revenue = [rows["Revenue"][column] for column in ("Q3 FY2023", "Q4 FY2023", "derived")]
    assert revenue == ["81797000000", "89498000000", "Q4 FY2023"]


def test_a_period_that_is_not_reported_leaves_the_others():
    ran = recipe("statement", "AAPL", "FY2023,FY2090", "--income", "--json")
    assert (ran.code, [period["status"] for period in ran.json[0]["periods"]]) == (0, ["ok", "missing"])
    assert recipe("statement", "AAPL", "FY2089..FY2090").code == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("statement AAPL FY2022..FY2023 --save a.csv", "ends in .xlsx"),
        ("statement AAPL FY2022..FY2023 --csv --json", "give one of them"),
        ("statement AAPL FY1901..FY2023", "at most 100 periods"),
        ("get transcript AAPL FY2022..FY2023", "for one quarter"),
        ("get acquisitions AAPL FY2022..FY2023", "start date"),
    ],
)
def test_a_wrong_request_names_its_cause(arguments, cause):
    ran = recipe(*arguments.split())
    assert (ran.code, cause in ran.err) == (2, True)


def test_segments_over_years(tmp_path):
    book = ratiobook.Book()
    filings.load(book, tmp_path, filings.annual_2022(), filings.annual_2023())
    rows = json.loads(json.dumps(book.get("segments", "ACME", "FY2022..FY2023").to_dict()))["rows"]
    assert [row["values"][0] for row in rows[1:4]] == ["500", "300", "800"]


def test_a_spreadsheet_keeps_its_own_lines_and_gets_a_bridge():
    pandas = pytest.importorskip("pandas")
    lines = ["Revenue", "Cost of sales", "Gross profit", "Wages", "Operating income"]
    frame = pandas.DataFrame({"FY2022": [1000, 600, 400, 250, 150], "FY2023": [1250, 700, 550, 280, 270]}, index=lines)
    book = ratiobook.Book()
    assert not book.import_data(frame, company="Bakery").failures
    shown = book.statement("Bakery", "FY2022..FY2023", income=True).to_pandas()
    assert shown[["FY2022", "FY2023"]].to_dict() == frame.to_dict()
    assert book.why("operating_margin", "Bakery").to_pandas().effect["Wages"] == pytest.approx(0.25 - 0.224)


@pytest.mark.parametrize("margin", ["gross_margin", "net_margin", "ebitda_margin"])
def test_standard_lines_bridge_any_margin(margin):
    split = ratiobook.Book().why(margin, "AAPL", "FY2022..FY2023")
    effects = {line.label: line.effect for line in split.bridge.lines}
    assert float(effects["Cost of revenue"]) == pytest.approx(223546 / 394328 - 214137 / 383285)
    assert abs(sum(effects.values()) - split.change) < Decimal("1e-25")
    assert not split.bridge.printed


def test_an_adjustment_is_a_line_of_the_bridge(tmp_path):
    adjustment = "{company: AAPL, period: FY2023, item: operating_income, add: 3832.85 million USD, reason: a fine}"
    (tmp_path / "own.yaml").write_text(f"adjustments: [{adjustment}]")
    bridge = ratiobook.Book(recipes=tmp_path).why("operating_margin", "AAPL", "FY2022..FY2023").bridge
    assert (bridge.lines[-1].label, bridge.lines[-1].effect) == ("Your adjustments", Decimal("0.01"))


@pytest.mark.parametrize("name", ["return_on_equity", "revenue_growth", "fcf_margin"])
def test_only_a_margin_of_the_income_statement_has_a_bridge(name):
    assert ratiobook.Book().why(name, "AAPL", "FY2022..FY2023").bridge is None


def test_totals_and_effects_are_live_in_a_workbook(tmp_path):
    book, periods = ratiobook.Book(), "FY2022..FY2023"
    sheets = [book.statement("AAPL", periods, income=True), book.why("operating_margin", "AAPL", periods)]
    workbook = spreadsheet.opened(book.table("gross_margin", "AAPL", periods).to_xlsx(sheets=sheets))

    def row(workbook, sheet, label):
        return next(cells for cells in workbook[sheet].iter_rows() if cells[0].value == label)

    row(workbook, "Income statement", "Less: Cost of revenue")[2].value -= 10**9
    row(workbook, "Bridge", "Cost of revenue")[2].value += 3_832_850_000  # one point
    done = spreadsheet.recalculated({"review": workbook}, tmp_path)["review"]
    assert [cell.value for cell in row(done, "Income statement", "Net income")[1:3]] == [99_803e6, 97_995e6]
    change = 100 * (114_301 / 383_285 - 119_437 / 394_328)
    assert row(done, "Bridge", "Operating margin")[5].value == pytest.approx(change + 1)


def test_the_tools_take_a_range():
    toolbox = open_toolbox(ratiobook.Book())
    answer = toolbox.call("get_income_statement", {"company": "AAPL", "period": "FY2022..FY2023", "scale": "millions"})
    assert answer.data["rows"][0]["values"] == ["394328", "383285"]


def test_amazons_printed_costs(corpus):
    """The FY2023 report renamed "Technology and content"."""
    book = ratiobook.Book()
    book.import_data(corpus / "filings/amzn-10-K-2022-12-31.zip", corpus / "more_filings/amzn-10-K-2023-12-31.zip")
    rows = amounts(book.get("income", "AMZN", "FY2020..FY2023"))
    assert rows["Technology and infrastructure"] == [n * 10**6 for n in (42_740, 56_052, 73_213, 85_622)]
    effect = book.why("operating_margin", "AMZN", "FY2022..FY2023").to_pandas().effect["Fulfillment"]
    assert effect == pytest.approx(84_299 / 513_983 - 90_619 / 574_785)


def test_an_operating_income_that_is_not_printed_is_bridged_by_the_lines_above_it(corpus):
    book = ratiobook.Book()
    book.import_data(corpus / "more_filings/nke-10-K-2025-05-31.zip")
    bridge = book.why("operating_margin", "NKE", "FY2024..FY2025").bridge
    assert {line.label: line.after / 10**6 for line in bridge.lines} == {
        "Revenues": 46_309,
        "Cost of sales": -26_519,
        "Demand creation expense": -4_689,
        "Operating overhead expense": -11_399,
    }
