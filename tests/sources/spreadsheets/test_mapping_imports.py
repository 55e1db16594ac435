"""Which mapping file applies after each import."""

import pytest

SHEET = "Item,FY2023\nRevenue,200\nCost of sales,150\n"


def revenue(book):
    return book.compute("revenue", "Acme", "FY2023").value


@pytest.fixture
def sheet(tmp_path):
    (path := tmp_path / "acme.csv").write_text(SHEET)
    return path


@pytest.mark.parametrize("name", ["acme.mapping.yaml", "mapping.yaml"])
def test_a_deleted_mapping_file_no_longer_applies(book, sheet, name):
    sheet.with_name(name).write_text("scale: thousands\n")
    book.import_data(sheet.parent)
    assert revenue(book) == 200_000
    sheet.with_name(name).unlink()
    assert f"{name} is no longer in its folder" in str(book.import_data(sheet))
    assert revenue(book) == 200


def test_a_mapping_from_another_folder_stays(book, sheet, tmp_path_factory):
    (mapping := tmp_path_factory.mktemp("elsewhere") / "map.yaml").write_text("scale: thousands\n")
    book.import_data(sheet, mapping, company="Acme")
    mapping.unlink()
    book.import_data(sheet)
    assert revenue(book) == 200_000


def test_a_sheet_that_only_its_deleted_mapping_could_read_gives_no_figure(book, sheet):
    sheet.write_text("Item,FY2023\nTakings of the stall,200\n")
    (mapping := sheet.with_name("acme.mapping.yaml")).write_text("labels: {Takings of the stall: revenue}\n")
    book.import_data(sheet)
    assert revenue(book) == 200
    mapping.unlink()
    assert book.import_data(sheet).warnings
    assert revenue(book) is None


def test_a_files_own_mapping_wins_over_the_folders(book, sheet):
    sheet.with_name("acme.mapping.yaml").write_text("scale: thousands\n")
    sheet.with_name("mapping.yaml").write_text("scale: millions\n")
    book.import_data(sheet.parent)
    assert revenue(book) == 200_000


def test_the_newest_import_of_a_mapping_wins_where_two_differ(book, sheet, tmp_path_factory):
    (own := sheet.with_name("acme.mapping.yaml")).write_text("scale: thousands\ncurrency: EUR\n")
    (later := tmp_path_factory.mktemp("elsewhere") / "map.yaml").write_text("scale: millions\n")
    book.import_data(sheet)
    book.import_data(later, company="Acme")
    assert (revenue(book), book.compute("revenue", "Acme").currency) == (200_000_000, "EUR")
    book.import_data(own)
    assert revenue(book) == 200_000


def test_two_damaged_files_of_a_company_are_mended_one_after_the_other(book, sheet, home):
    (other := sheet.with_name("balance.csv")).write_text("Item,FY2023\nCash,5\nTotal assets,90\n")
    book.import_data(sheet, other, company="Acme")
    for path in home.glob("documents/statement-files/*.gz"):
        path.write_bytes(path.read_bytes()[:20])
    assert "import balance.csv again" in book.import_data(sheet).failures[0].message
    assert book.import_data(other).imported
    assert revenue(book) == 200
