"""Expected figures are from the 10-Ks of Apple and Walmart for 2023."""

import csv
import io
import sys
from datetime import date

import pytest

from ratiobook import Book, RequestError, SourceError, Table
from ratiobook.book.render.frames import inert
from ratiobook.book.render.layout import Layout
from support.sec import company_facts, fact

HOSTILE = '=HYPERLINK("x") <b>$\\oops$ \x1b[2J'


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("facts")
    year = {"start": "2023-01-01"}
    facts = company_facts(1, HOSTILE, Assets=[fact(9)], Revenues=[fact(5, **year)], NetIncomeLoss=[fact(1, **year)])
    (folder / "euros.json").write_bytes(facts.replace(b'"USD"', b'"EUR"'))
    book = Book(tmp_path_factory.mktemp("home"))
    book.import_data(folder)
    return book


@pytest.fixture(scope="module")
def table(book):
    return book.table("revenue,working_capital", "AAPL", "FY2023,FY2099")


def test_the_printed_table_has_end_dates_units_and_reasons(table):
    lines = [" ".join(line.split()) for line in str(table).splitlines()]
    assert lines[:5] == [
        "Apple Inc. (AAPL)",
        "FY2023 FY2099",
        "2023-09-30",
        "Revenue, million USD 383,285 missing [1]",
        "Working capital, million USD -1,742 missing [1]",
    ]
    assert lines[6].startswith("[1] missing: ")


def test_one_footnote_serves_every_derived_quarter(book):
    footnotes = Layout(book.table("capex", "AAPL", "Q1 FY2023..Q4 FY2024")).footnotes
    assert [label for label, text in footnotes if "derived" in text] == ["[1]"]


def test_wide_tables_continue_below(book):
    blocks = list(Layout(book.table("revenue", "AAPL", "FY2020..FY2024")).blocks(50))
    assert len(blocks) == 3
    assert all(len(line) <= 50 for heading, body in blocks for line in heading + body)


def test_warnings(book):
    assert book.table("revenue", "AAPL,MSFT", "FY2023").warnings == []  # 30 June and 30 September
    assert book.table("revenue", "AAPL,WMT", "FY2022..FY2023").warnings == [
        "the periods end more than a quarter apart: WMT FY2023 on 2023-01-31, AAPL FY2023 on 2023-09-30"
    ]
    (currencies,) = book.table("revenue", "AAPL,CIK1", "FY2023").warnings
    assert "USD (AAPL), EUR" in currencies


def test_csv_keeps_negative_numbers_and_disarms_text(book, table, tmp_path):
    text = table.to_csv(tmp_path / "table.csv")
    assert [row["value"] for row in csv.DictReader(io.StringIO(text))] == ["383285000000", "", "-1742000000", ""]
    assert (tmp_path / "table.csv").read_text("utf-8-sig") == text
    (row,) = csv.DictReader(io.StringIO(book.table("-revenue", "CIK1").to_csv()))
    assert (row["company"][:3], row["name"], row["value"]) == ("'=H", "'-revenue", "-5")


@pytest.mark.parametrize("text", ["=1", "+1", "-a", "@a", " =1", "\tx", "＝1"])
def test_inert(text):
    assert inert(text) == f"'{text}"


def test_a_filers_name_stays_text(book):
    table = book.table("revenue", "CIK1")
    assert "\x1b" not in repr(table)
    assert "&lt;b&gt;" in table._repr_html_()


def test_frames(table):
    pytest.importorskip("pandas")
    pytest.importorskip("polars")
    frame = table.to_pandas()
    assert frame["value"].dropna().tolist() == [383_285e6, -1_742e6]
    assert frame["end"][0].date() == date(2023, 9, 30)
    assert table.to_polars()["value"].to_list() == [383_285e6, None, -1_742e6, None]
    assert len(Table().to_pandas()) == len(Table().to_polars()) == 0


@pytest.mark.parametrize(
    ("method", "module"), [("to_pandas", "pandas"), ("to_polars", "polars"), ("plot", "matplotlib")]
)
def test_an_absent_extra_is_named(table, monkeypatch, method, module):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(RequestError, match=f"needs {module}"):
        getattr(table, method)()


def test_a_chart_draws_values_and_never_joins_years_to_quarters(book, tmp_path):
    pytest.importorskip("matplotlib")
    figure = book.table("revenue", "AAPL", "FY2022,FY2023,Q3 FY2024").plot(tmp_path / "chart.png")
    assert [list(line.get_ydata()) for line in figure.axes[0].lines] == [[394.328, 383.285], [85.777]]
    assert figure.axes[0].get_ylabel() == "billion USD"
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.filterwarnings("ignore:Glyph")
def test_one_period_gives_bars(book, tmp_path):
    pytest.importorskip("matplotlib")
    figure = book.table("revenue", "WMT,CIK1", "FY2023").plot(tmp_path / "chart.pdf")
    assert [text.get_text() for text in figure.axes[0].texts] == ["611,289 million USD", "5 EUR"]


def test_saving_to_a_missing_folder(table, tmp_path):
    with pytest.raises(SourceError, match="folder exists"):
        table.to_csv(tmp_path / "absent" / "table.csv")


@pytest.mark.parametrize(
    ("revenue", "rows"),
    [
        ("1000000,1234567", ["Revenue, USD 1,000,000 1,234,567", "Net income, USD 50,000 -425"]),
        ("90000000,250000000", ["Revenue, million USD 90 250", "Net income, million USD 0.05 -0.000425"]),
    ],
)
def test_a_companys_amounts_share_one_scale(tmp_path, revenue, rows):
    (tmp_path / "own.csv").write_text(f"In USD\nItem,FY2022,FY2023\nRevenue,{revenue}\nNet income,50000,-425\n")
    book = Book()
    book.import_data(tmp_path / "own.csv", company="Widgets")
    text = str(book.table("revenue,net_income", "Widgets,AAPL", "2022..2023"))
    lines = [" ".join(line.replace("[1]", "").split()) for line in text.splitlines()]
    assert lines[3:5] == rows
    assert any(line.startswith("Revenue, million USD") and "394,328" in line for line in lines)
