"""What a title or caption speaks of is understood, or else the figures under it are withheld."""

import zipfile

import pytest

from support.statements import answers, rows_of, value, write_workbook

LINES = "Revenue,3910,3832\nCost of sales,2103,2141\nGross profit,1807,1691\n"
YEARS = f",2023,2022\n{LINES}"
MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()


def workbook(book, tmp_path, **sheets):
    path = write_workbook(tmp_path / "acme.xlsx", {name: rows_of(text) for name, text in sheets.items()})
    return book.import_data(path, company="Acme").outcomes[0]


@pytest.mark.parametrize(
    ("caption", "setting", "revenue"),
    [
        ("(in myriads)", "scale: thousands", 3_910_000),
        ("Units:,heaps", "scale: thousands", 3_910_000),
        ("EUR mlls", "scale: thousands", 3_910_000),
        ("in thousands (in millions)", "scale: thousands", 3_910_000),
        ("in thousands of quetzales", "currency: EUR", 3_910_000),
    ],
)
def test_a_caption_that_is_not_understood_waits_for_the_mapping_file(book, load, tmp_path, caption, setting, revenue):
    outcome = load(f"{caption}\n{YEARS}")
    assert outcome.status == "failed" and f"`{setting}`" in outcome.message and "B3" in outcome.message
    (tmp_path / "acme.mapping.yaml").write_text(setting)
    load(f"{caption}\n{YEARS}")
    assert value(book, "revenue") == revenue


@pytest.mark.parametrize(("written", "revenue"), [("3910000", 3_910_000), ("3910", 3_910_000)])
def test_rounding_is_a_scale_only_if_the_zeros_are_left_off(book, load, written, revenue):
    load(f"Rounded to the nearest thousand\n,2023\nRevenue,{written}\nNet income,{written}\n")
    assert value(book, "revenue") == revenue


def test_a_dollar_sign_is_the_dollar_that_the_caption_names(book, load):
    load("Expressed in Canadian dollars\n,2023\nRevenue,$90\nNet income,9\n")
    assert book.compute("revenue", "Acme").currency == "CAD"


@pytest.mark.parametrize(
    "title",
    [
        "For the month ended 31 December 2023",
        "For the five months ended 31 May 2023",
        "Year to date August 2023",
        "For the 18 months ended 31 December 2023",
        "For the period from 15 March 2023 to 31 December 2023",
        "Interim accounts",
        "Management accounts March 2023",
        "Budget",
        "Retail segment",
        "Common-size income statement",
    ],
)
def test_a_title_keeps_columns_headed_by_years_from_passing_for_years(book, load, title):
    load(",2020\nRevenue,3000\nNet income,1\n", "earlier.csv")
    outcome = load(f"{title}\n{YEARS}")
    assert outcome.status == "failed" or book.compute("revenue", "Acme", "FY2023").status == "missing"


def test_a_footnote_may_shorten_one_year(book, load):
    load(f"{YEARS}\n* 2022 covers nine months only\n")
    assert (value(book, "revenue"), book.compute("revenue", "Acme", "FY2022").value) == (3910, None)


def test_a_half_in_the_title_is_read_as_a_half(book, load):
    load(f"For the six months ended 30 June\n{YEARS}")
    assert value(book, "revenue", "H1 FY2023") == 3910


def test_a_year_to_date_makes_a_trailing_year(book, load):
    load(",FY2022,YTD Jun 2022,YTD Jun 2023\nRevenue,100,40,55\nNet income,10,4,6\n")
    assert value(book, "revenue", "TTM") == 115


def test_months_add_up_to_quarters_and_years(book, load):
    head, amounts = ",".join(f"{month}-23" for month in MONTHS), ",".join(map(str, range(1, 13)))
    load(f",{head}\nRevenue,{amounts}\nCash,{amounts}\nCost of sales,{amounts.replace(',5,', ',,')}\n")
    assert answers(book, "revenue 78 cash 12 cost_of_revenue none") == "revenue 78 cash 12 cost_of_revenue none"
    assert answers(book, "revenue 15 cash 6", "Q2 FY2023") == "revenue 15 cash 6"
    assert "only 2 of the three months" in book.compute("cost_of_revenue", "Acme", "FY2023").reason
    [quarter] = book.compute("revenue", "Acme", "Q1 FY2023").inputs
    assert quarter.location == "acme.csv, B2 + C2 + D2"


def test_months_may_come_in_files_of_their_own(book, load):
    for month in MONTHS[:3]:
        load(f"Profit and Loss\n{month} 2023\n,Total\nRevenue,10\nNet income,1\n", f"{month}.csv")
        assert book.compute("revenue", "Acme", "FY2023").status == "missing"
    assert value(book, "revenue", "Q1 FY2023") == 30


def test_a_budget_answers_only_once_it_is_called_an_estimate(book, load):
    load(",FY2022,FY2023 Budget\nRevenue,90,120\nNet income,9,12\n")
    assert value(book, "revenue", "TTM") == 90
    assert '`headings: {"FY2023 Budget": FY2023E}`' in book.compute("revenue", "Acme", "FY2023").reason
    load('headings: {"FY2023 Budget": FY2023E}', "mapping.yaml")
    assert (value(book, "revenue"), value(book, "revenue", "TTM")) == (120, 90)


def test_actual_quarters_displace_a_forecast_of_their_year(book, load):
    load(",Q1 2023,Q2 2023,Q3 2023,Q4 2023,2023E\nRevenue,1,2,3,4,99\nNet income,1,1,1,1,9\n")
    assert value(book, "revenue") == 10


@pytest.mark.parametrize("other", ["Budget", "North division", "Parent company", "Note 4"])
def test_another_sheet_does_not_spoil_the_companys_own(book, tmp_path, other):
    workbook(book, tmp_path, **{"Consolidated": YEARS, other: ",2023,2022\nRevenue,700,600\nGross profit,70,60\n"})
    assert value(book, "revenue") == 3910


def test_statements_a_thousand_times_apart_are_withheld(book, load, tmp_path):
    outcome = workbook(book, tmp_path, Profit=f"$m\n{YEARS}", Position="$000\n,2023\nTotal assets,3525\nCash,100\n")
    assert "a scale seems to be wrong" in outcome.message
    (tmp_path / "acme.mapping.yaml").write_text("scales: {Position: millions}")
    book.import_data(tmp_path / "acme.xlsx", company="Acme")
    assert value(book, "total_assets") == 3_525_000_000


def test_a_zero_saved_for_a_formula_that_was_never_run_is_no_figure(book, tmp_path):
    plain = write_workbook(tmp_path / "plain.xlsx", {"A": [[None, 2023], ["Revenue", 7], ["Net income", "=B2-1"]]})
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(tmp_path / "acme.xlsx", "w") as target:
        for member in source.namelist():
            target.writestr(member, source.read(member).replace(b"</f>", b"</f><v>0</v>"))
    book.import_data(tmp_path / "acme.xlsx", company="Acme")
    assert "B3 is a formula with no saved value" in book.compute("net_income", "Acme").reason


def test_the_report_tells_what_was_decided(load):
    told = load(f"Year ended 30 June\n£000\n{YEARS}Wages,900,900\nOperating profit,500,500\n").summary
    assert "2 years ending 2022-06-30 and 2023-06-30; in thousands, GBP" in told
    assert "Gross profit" in told and '"Operating profit" (A8)' in told
