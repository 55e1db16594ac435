import itertools
from datetime import date
from decimal import Decimal

import pytest
from msgspec.structs import replace

import ratiobook
from ratiobook.book.workbook import writer as workbook_module
from ratiobook.book.workbook.formulas import FIRST_ROW, Entries, word_for
from ratiobook.book.workbook.writer import workbook_bytes
from ratiobook.engine.core.company import Company, Industry
from ratiobook.engine.core.errors import LimitError
from ratiobook.engine.core.values import Input, Value, missing, not_applicable, not_meaningful
from support.cli import recipe
from support.figures import Given, compute
from support.spreadsheet import disagreements, input_cell, opened, ratios, recalculated

PARAMETERS = {"discount_rate": "9%"}
EDITED = "current_ratio,quick_ratio,gross_margin,price_to_earnings,return_on_tangible_equity,economic_value_added"
NUMBERS = [Value(Decimal(number), "USD") for number in (-8, 0, 5)]
OMITTED, LACKING = missing("no line", omitted=True), missing("no statement")
STATES = [*NUMBERS, OMITTED, LACKING, not_applicable("no", omitted=True), not_applicable("no"), not_meaningful("no")]
FORMULAS = [
    "cash / equity",
    "or_zero(cash) + equity",
    "or_zero(cash + equity)",
    "or_zero(-cash) - equity",
    "first_of(cash, equity)",
    "first_of(cash / equity, equity / cash, 3)",
    "first_of(cash / equity, 2) * number(cash)",
    "or_zero(first_of(cash, equity))",
    "if(cash > 0, equity, -cash)",
    "if(cash / equity > 0, 1, equity / cash) + 1",
    "or_zero(if(cash > 0, equity, cash))",
    'require(cash, equity > 0, "no")',
    'or_zero(require(cash, equity > 0, "no"))',
    "number(cash) ^ (number(equity) / 15)",
    "-number(cash) ^ 2 + log(number(equity))",
    "exp(cash / equity)",
    "min(cash, equity) + max(cash, equity, 0) + average(cash, abs(equity))",
    "(cash >= equity and not cash == 0) or equity < 0",
    "cash + 3 EUR",
    'convert_currency(cash, number(equity), from="USD", to="EUR", source="a bank")',
]


def given(formula, name, **figures):
    ledger = Given(**figures)
    ledger.company = Company(name)
    return compute(formula, ledger)


def every_variant(book, company, periods):
    table = book.table(list(book.catalogue.recipes), company, periods, params=PARAMETERS)
    for name, definition in book.catalogue.recipes.items():
        for variant in definition.variants:
            table += book.table([name], company, periods, variant)
    return table


def edited(table, *changes):
    workbook = opened(workbook_bytes(table))
    for item, period, value in changes:
        input_cell(workbook, item, period).value = value
    return workbook


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return ratiobook.Book(tmp_path_factory.mktemp("store"))


@pytest.fixture(scope="module")
def calculated(book, tmp_path_factory):
    """Tables, and their workbooks as LibreOffice calculates them. It is slow to start, so it runs once."""
    pairs = list(itertools.product(STATES, repeat=2))
    small = book.table(EDITED, "AAPL", "FY2023", params=PARAMETERS)
    tables = {
        "catalogue": every_variant(book, "TGT", "FY2022,FY2023,Q2 FY2024"),
        "states": [given(f, f"C{n}", cash=a, equity=b) for n, (a, b) in enumerate(pairs) for f in FORMULAS],
        "long": book.table(" + ".join(f"capex / {n}" for n in range(1, 61)), "MSFT", "FY2023"),
    }
    workbooks = {name: opened(workbook_bytes(table)) for name, table in tables.items()}

    # Exported with every figure there, and then typed over.
    typed = list(itertools.product([*NUMBERS, OMITTED, LACKING], repeat=2))
    full = [given(f, f"C{n}", cash=7, equity=2) for n in range(len(typed)) for f in FORMULAS if "EUR" not in f]
    tables["typed"] = [
        given(f, f"C{n}", cash=a, equity=b) for n, (a, b) in enumerate(typed) for f in FORMULAS if "EUR" not in f
    ]
    workbooks["typed"] = opened(workbook_bytes(full))
    for row, entry in enumerate(Entries(full).rows, FIRST_ROW):
        value = typed[int(entry.company[1:])][entry.name == "equity"]
        cell = workbooks["typed"]["Inputs"].cell(row, 4)
        cell.value = None if value is LACKING else word_for(value) if value is OMITTED else value.number

    changes = ("current_liabilities", "FY2023", 1e11), ("price", "FY2023", 122.6), ("discount_rate", "", 0.19)
    emptied = ("short_term_investments", "FY2023", None), ("current_assets", "FY2023", None)
    for name, edits in {"changed": changes, "emptied": emptied}.items():
        tables[name], workbooks[name] = small, edited(small, *edits)
    return tables, recalculated(workbooks, tmp_path_factory.mktemp("workbooks"))


@pytest.mark.parametrize("name", ["catalogue", "states", "typed", "long"])
def test_libreoffice_calculates_the_engines_values_and_statuses(calculated, name):
    tables, workbooks = calculated
    assert any(result.value for result in tables[name])
    assert disagreements(workbooks[name], tables[name]) == []


def shown(calculated, name):
    tables, workbooks = calculated
    return {r.name: cell.value for r, cell in zip(tables[name], ratios(workbooks[name], tables[name]), strict=True)}


def test_ratios_follow_a_changed_input_and_appear_when_a_missing_one_is_filled(calculated, book):
    values = shown(calculated, "changed")
    assert values["current_ratio"] == pytest.approx(1.43566)
    assert values["quick_ratio"] == pytest.approx(0.29965 + 0.31590 + 0.29508)
    assert values["gross_margin"] == pytest.approx(169_148 / 383_285)
    assert values["price_to_earnings"] == pytest.approx(122.6 / 6.13)
    dearer = book.compute("economic_value_added", "AAPL", "FY2023", params={"discount_rate": "19%"})
    assert values["economic_value_added"] == pytest.approx(float(dearer.value))


def test_an_emptied_input_is_missing_even_under_or_zero(calculated):
    values = shown(calculated, "emptied")
    assert (values["current_ratio"], values["quick_ratio"]) == ("missing", "missing")


def test_the_catalogue_recalculates_for_other_industries(corpus_book, tmp_path):
    industries = {}
    for company in corpus_book.companies():
        industry = corpus_book.workspace.source().open(company.key, [], "latest").industry
        industries.setdefault(industry, company.key)
        if industries.keys() >= {Industry.BANK, Industry.INSURER, Industry.REIT}:
            break
    table = corpus_book.table(list(corpus_book.catalogue.recipes), list(industries.values()), "latest")
    assert disagreements(recalculated({"all": opened(workbook_bytes(table))}, tmp_path)["all"], table) == []


def test_the_sheets_as_an_analyst_finds_them(book):
    table = book.table("current_ratio,return_on_tangible_equity,revenue,price_to_earnings", "AAPL", "FY2022..FY2023")
    content = workbook_bytes(table)
    workbook, sheet = opened(content), opened(content)["Ratios"]
    assert workbook.sheetnames == ["Ratios", "Inputs", "Workings", "Notes"]
    assert (sheet["A1"].value, sheet["A7"].value, sheet.freeze_panes) == ("Apple Inc. (AAPL)", "Current ratio", "C7")
    assert (sheet["D5"].value, str(sheet["D6"].value.date())) == ("FY2023", "2023-09-30")
    assert [sheet[cell].number_format for cell in ("D7", "D8", "D9")] == ["#,##0.00", "0.0%", "#,##0.0,,"]
    assert all(cell.data_type == "f" for cell in ratios(workbook, table))
    assert "taken as zero" in sheet["D8"].comment.text
    assert "price" in sheet["D10"].comment.text
    equity = input_cell(workbook, "equity", "FY2022")  # closes one year and opens the next, and is there once
    assert equity.value == 50_672e6
    assert equity.offset(0, 4).hyperlink.target.startswith("https://www.sec.gov/Archives/edgar/data/320193/")
    assert disagreements(opened(content, values=True), table) == []
    assert workbook_bytes(table) == content


def test_a_period_that_was_never_filed_keeps_its_figures_apart(book):
    inputs = opened(workbook_bytes(book.table("growth(revenue)", "AAPL", "FY2040")))["Inputs"]
    assert [row[1].value for row in inputs.iter_rows(FIRST_ROW)] == ["prior revenue", "revenue"]


@pytest.mark.parametrize("text", ["=1+1", "{=SUM(1)}", "<r><t>a & b</r>", "external:notes.txt", "a\x00b\ud800"])
def test_text_stays_text(text):
    day = date(2023, 12, 31)
    figure = Input("cash", text, None, day, Decimal(1), "file", text, concepts=(text,))
    result = given("cash", text, cash=replace(NUMBERS[2], input=figure, notes=(text,), assumptions=(text,)))
    workbook = opened(workbook_bytes([result]))
    cells = [cell for sheet in workbook for row in sheet.iter_rows() for cell in row]
    assert [cell.coordinate for cell in cells if cell.data_type == "f" or cell.hyperlink] == ["C7"]
    assert workbook["Ratios"]["A1"].value.strip() == (text if text.isprintable() else "a b")


def test_too_large_a_table_is_refused(book, monkeypatch):
    monkeypatch.setattr(workbook_module, "MAX_RESULTS", 1)
    with pytest.raises(LimitError, match="ask for less"):
        workbook_bytes(book.table("revenue,cash", "AAPL"))


def test_the_command_saves_both_forms(tmp_path):
    xlsx, csv = tmp_path / "a b.xlsx", tmp_path / "a.csv"
    ran = recipe("export", "revenue,-capex", "AAPL", "Q1", "FY2024", "--xlsx", xlsx, "--csv", csv)
    assert (ran.code, ran.out.count("2 of 2 figures")) == (0, 2)
    assert opened(xlsx.read_bytes(), values=True)["Ratios"]["C7"].value == 119_575e6
    assert ",'-capex," in csv.read_text(encoding="utf-8-sig")
    assert recipe("export", "revenue", "AAPL", "FY2040", "--xlsx", xlsx).code == 1


def test_the_command_refuses_what_it_cannot_save(tmp_path):
    assert recipe("export", "revenue", "AAPL").code == 2
    assert recipe("export", "revenue", "AAPL", "--xlsx", tmp_path / "a.xls").code == 2
    assert recipe("export", "revenue", "AAPL", "--csv", tmp_path / "a.xlsx").code == 2
    assert recipe("export", "revenue", "AAPL", "--xlsx", tmp_path / "nowhere" / "a.xlsx").code == 3
