"""Words that look like a scale, and columns and tables that look like the company's actual amounts."""

import pytest

from support.statements import answers, value

YEARS = ",2023,2022\n"
LINES = "Revenue,2400,2100\nCost of sales,1500,1350\n"
MIXED = "Revenue,18450300,17200\nCost of sales,8100000,7700\n"


@pytest.mark.parametrize(
    "head",
    [f"{YEARS},EUR,TEUR\n", f",EUR,TEUR\n{YEARS}", f"{YEARS}\n,EUR,TEUR\n", f"{YEARS}Income statement\n,£,£000\n"],
)
def test_each_column_keeps_its_own_scale(book, load, head):
    load(head + MIXED)
    assert (value(book, "revenue"), value(book, "revenue", "FY2022")) == (18_450_300, 17_200_000)


@pytest.mark.parametrize("caption", ["", "Angaben in EUR (Vorjahr in TEUR)\n"])
def test_columns_a_thousand_times_apart_wait_for_a_scale(book, load, tmp_path, caption):
    outcome = load(caption + YEARS + MIXED)
    assert outcome.status == "failed" and "a thousand times apart" in outcome.message
    (tmp_path / "acme.mapping.yaml").write_text("scale: units")
    load(caption + YEARS + MIXED)
    assert value(book, "revenue", "FY2022") == 17_200


@pytest.mark.parametrize(
    ("title", "revenue"),
    [
        ("Ledger summary - Dr/(Cr)", 2400),
        ("Credits are shown as (CR)", 2400),
        ('"Minneapolis, MN"', 2400),
        ("Registered in MD", 2400),
        ("Acme (TN) LLC", 2400),
        ("Schedule (K)", 2400),
        ("Volumes (000 tonnes) are given elsewhere", 2400),
        ("Profit and loss (Cr)", 24_000_000_000),
        ('"USD, MN"', 2_400_000_000),
    ],
)
def test_letters_are_a_scale_only_where_they_mean_one(book, load, title, revenue):
    load(f"{title}\n{YEARS}{LINES}")
    assert value(book, "revenue") == revenue


@pytest.mark.parametrize("title", ["Acme Savings (MD)", "Ledger balances (CR)", "Income statement (MN)"])
def test_letters_that_may_be_a_scale_wait_for_one(book, load, title):
    outcome = load(f"{title}\n{YEARS}{LINES}")
    assert outcome.status == "failed" and title in outcome.message and "scale" in outcome.message
    load(f"{title}\nIn thousands\n{YEARS}{LINES}")
    assert value(book, "revenue") == 2_400_000


@pytest.mark.parametrize(
    "table",
    [
        f"{YEARS}Net income,310,290\nPer share data\nRevenue,41.20,38.10\nOperating cash flow,5.1,4.2\n",
        f"Per share data\n{YEARS}Revenue,41.20,38.10\nOperating cash flow,5.1,4.2\n\nNet income,310,290\n",
    ],
)
def test_amounts_per_share_are_not_the_companys(book, load, table):
    load(f"{table}Total assets,5200,4900\n")
    expected = "revenue none operating_cash_flow none net_income 310 total_assets 5200"
    assert answers(book, expected) == expected


@pytest.mark.parametrize("marks", [("Cr", "Dr"), ("K", "L")])
def test_a_mark_beside_a_line_is_no_scale(book, load, marks):
    load(f",Ref{YEARS}Revenue,{marks[0]},2400,2100\nCost of sales,{marks[1]},1500,1350\n")
    assert answers(book, "revenue none cost_of_revenue 1500") == "revenue none cost_of_revenue 1500"


@pytest.mark.parametrize("title", ["Class: Retail", "Region is North", "Non-GAAP results", "Year-over-year change"])
def test_filtered_and_adjusted_tables_are_set_aside(load, title):
    outcome = load(f"{title}\n{YEARS}{LINES}")
    assert outcome.status == "failed" and "sheets:" in outcome.message


def test_a_year_after_those_marked_actual_is_a_forecast(book, load):
    load(",2022A,2023A,2024\nRevenue,800,900,1000\n")
    assert value(book, "revenue", "TTM") == 900
    assert any("forecast" in note for note in book.compute("revenue", "Acme", "FY2024").notes)


def test_a_variance_report_has_actuals_only_beside_its_budget(book, load):
    assert load(f"Budget Variance\n{YEARS}{LINES}").status == "failed"
    load("Budget Variance\n,2023,2023 Overall Budget,Variance\nRevenue,480,520,-40\n")
    assert value(book, "revenue") == 480


@pytest.mark.parametrize(
    "head",
    [
        "Year ended 31 December 2023\n,Year To Date,Prior Year To Date",
        "Year ended 31 December 2023\n,Amount (Jan 2023 - Dec 2023),Comparison Amount (Jan 2022 - Dec 2022)",
        ",Jan/2023 - Dez/2023,Jan/2022 - Dez/2022",
    ],
)
def test_headings_of_the_year_before(book, load, head):
    load(f"{head}\n{LINES}")
    assert (value(book, "revenue"), value(book, "revenue", "FY2022")) == (2400, 2100)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            "Sales,-900\nCost of sales,700\nGross profit,-200\nIncome tax,50\n(Profit)/loss for the year,-150",
            "revenue 900 net_income 150",
        ),
        ("Revenue,900\nCost of sales,1000\nGross (profit)/loss,100", "gross_profit -100"),
        ("Revenue,900\nAdjusted\nOperating profit,130", "revenue 900 operating_income none"),
        ("Revenue,900\nProfit after taxation,70\nMinority interests,-10\nProfit for the year,60", "net_income 60"),
        ("Umsatzerlöse,900\nKonzernergebnis,70\ndavon Fremdanteile,10", "net_income none"),
        ("Umsatzerlöse,900\nKonzernergebnis,70", "net_income 70"),
        (
            "Product revenue,700\nServices,200\nTotal revenue,900\nCost of products,400\nCost of services,50\n"
            "Research and development,300\nOperating income,150",
            "cost_of_revenue 450",
        ),
        (
            "Product revenue,700\nServices,200\nTotal revenue,900\nCost of products,400\nField staff,50\n"
            "Research and development,300\nOperating income,150",
            "cost_of_revenue none",
        ),
    ],
)
def test_labels_that_the_lines_around_them_settle(book, load, lines, expected):
    load(f"Income statement\n,2023\n{lines}\n")
    assert answers(book, expected) == expected
