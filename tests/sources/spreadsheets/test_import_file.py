import json
import subprocess
import sys
import zipfile
from datetime import date

import pytest

from ratiobook.engine.core.errors import AmbiguousCompanyError, UnknownCompanyError
from ratiobook.sources.files import grid
from ratiobook.sources.files import xlsx as workbook
from ratiobook.sources.spreadsheets import shelf
from support.statements import value, write_workbook

PLAIN = ",2023\nCurrent assets,30\nCurrent liabilities,20\n"
GERMAN = "Posten;2023\nUmsatz;1.234\nDarlehen;2\nAnleihen;3\n"
MAPPING = """\
labels: {Umsatz: revenue, Darlehen: long_term_debt, A4: long_term_debt}
scale: thousands
currency: eur
decimal_mark: ","
year_end: 30 June
industry: utility
"""


def test_each_name_goes_to_its_own_source(book, load):
    assert book.compute("current_ratio", "AAPL").source == "sample"
    load(PLAIN, company="Acme Widgets Ltd")
    for source in (None, "spreadsheet"):
        result = book.compute("current_ratio", "acme widgets", "FY2023", source=source)
        assert (result.value, result.source, result.company.name) == (1.5, "spreadsheet", "Acme Widgets Ltd")
    with pytest.raises(UnknownCompanyError, match='did you mean "Acme Widgets Ltd"'):
        book.compute("current_ratio", "Acme Wigdets")


def test_a_name_that_is_also_a_filers_needs_a_choice(book, load):
    assert "also means Apple" in load(PLAIN, company="Apple").message
    with pytest.raises(AmbiguousCompanyError, match="--source spreadsheet or --source sec"):
        book.compute("current_ratio", "Apple")
    assert book.compute("current_ratio", "Apple", source="spreadsheet").value == 1.5
    assert book.compute("current_ratio", "AAPL").source == "sample"


@pytest.mark.parametrize(
    ("title", "name", "origin"),
    [("Birch Ltd - Balance sheet\n", "Birch Ltd", "title in A1"), ("", "elm", "file's name")],
)
def test_without_a_company_the_name_is_found_and_reported(book, load, title, name, origin):
    message = load(title + PLAIN, "elm_balance_sheet_2023.csv", None).summary
    assert f'"{name}"' in message and origin in message
    assert value(book, "current_ratio", company=name) == 1.5


def test_files_add_up_replace_themselves_and_conflict_by_cell(book, load):
    load(PLAIN)
    assert load(PLAIN).status == "unchanged"
    load(",2023\nRevenue,9\nCurrent assets,31\n", "more.csv")
    reason = book.compute("current_ratio", "Acme").reason
    assert "acme.csv, B2" in reason and "more.csv, B3" in reason
    assert "replaces" in load(PLAIN.replace("30", "31")).message
    assert load(PLAIN.replace("2023", "Now")).status == "failed"
    assert (value(book, "current_assets"), value(book, "revenue")) == (31, 9)
    assert len(book.workspace.store.keys(shelf.FILES)) == 2


@pytest.mark.parametrize("name", ["acme.mapping.yaml", "mapping.yaml", "settings.yml"])
@pytest.mark.parametrize("whole_folder", [False, True])
def test_a_mapping_file_settles_the_rest(book, tmp_path, name, whole_folder):
    (tmp_path / "acme.csv").write_text(GERMAN)
    (tmp_path / name).write_text(MAPPING)
    assert not book.import_data(tmp_path if whole_folder else [tmp_path / "acme.csv", tmp_path / name]).failures
    result = book.compute("revenue", "Acme")
    assert (result.value, result.currency, result.period.end) == (1_234_000, "EUR", date(2023, 6, 30))
    assert value(book, "total_debt") == 5000


def test_a_wrong_mapping_file_names_its_line(load):
    assert "mapping.yaml:2:" in load("currency: EUR\nscale: heaps\n", "mapping.yaml").message


@pytest.mark.parametrize(
    "content",
    [
        "Date,Open,Close,Dividends\n2023-01-03,1,2,0\n",
        "ticker,sector,rating\nAAPL,Technology,AA\n",
        "ticker,year,revenue,net income\nAAPL,2023,1,2\nMSFT,2023,3,4\n",
    ],
)
def test_other_tables_do_not_become_companies(book, load, content):
    assert load(content).kind != "statements"
    assert not shelf.holdings(book.workspace.store)


def test_a_file_that_is_almost_statements_is_told_what_it_lacks(load):
    assert "head each column like FY2023" in load("Item,Now\nRevenue,1\nCOGS,2\nCash,3\n").message
    assert "acme.mapping.yaml" in load(GERMAN).message


@pytest.mark.parametrize(
    ("module", "limit"), [(grid, "MAX_CELLS"), (workbook, "MAX_SHEETS"), (workbook, "MAX_UNPACKED_BYTES")]
)
def test_limits(book, tmp_path, monkeypatch, module, limit):
    path = write_workbook(tmp_path / "a.xlsx", dict.fromkeys("AB", ((None, 2023), ("Revenue", 1))))
    monkeypatch.setattr(module, limit, 1)
    assert "the limit of" in book.import_data(path).failures[0].message


def test_saved_formula_values_are_used_and_damage_is_reported(book, tmp_path):
    path = write_workbook(tmp_path / "plain.xlsx", {"A": [[None, 2023], ["Revenue", "=3+4"]]})
    for name, new in (("acme.xlsx", b"<f>3+4</f><v>7</v>"), ("broken.xlsx", b"<f")):
        with zipfile.ZipFile(path) as source, zipfile.ZipFile(tmp_path / name, "w") as target:
            for member in source.namelist():
                target.writestr(
                    member,
                    source.read(member)
                    .replace(b"<v></v>", b"")
                    .replace(b"<v/>", b"")
                    .replace(b"<v />", b"")
                    .replace(b"<f>3+4</f>", new),
                )
    [failure] = book.import_data(tmp_path / "acme.xlsx", tmp_path / "broken.xlsx").failures
    assert "not a readable workbook" in failure.message
    assert value(book, "revenue") == 7


def test_the_command_reviews_and_removes(book, load):
    def recipe(*words):
        command = [sys.executable, "-c", "from ratiobook.cli.main import run; run()", "mapping", *words]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    load(PLAIN + "Inventorys,3\n")
    lines = json.loads(recipe("acme", "--json"))["lines"]
    assert [(line["metric"], line["suggestion"]) for line in lines[1:]] == [
        ("current_liabilities", None),
        (None, "inventory"),
    ]
    recipe("acme", "--remove")
    assert not book.workspace.store.keys(shelf.FILES)
