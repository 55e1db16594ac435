"""A successor's ticker reaches its predecessor's history, on the evidence of its first report."""

import json

import pytest

from ratiobook import Book
from ratiobook.engine.core.errors import UnknownCompanyError
from support.reports import Filer, balance, income, months, year
from support.screens import disagreements
from support.sec import LoopbackSec, submissions, ticker_list

OLD, NEW = 20, 900


def sheet(assets):
    lines = {"AssetsCurrent": 30, "LiabilitiesCurrent": 20, "Goodwill": 7, "InventoryNet": 5, "Cash": 3}
    return balance(assets, assets // 2, **{concept: assets * share // 100 for concept, share in lines.items()})


def document(cik, name, filer):
    facts = json.dumps({"cik": cik, "entityName": name, "facts": filer.facts})
    return facts.replace('"0000007001-', f'"{cik:010}-').encode()


def predecessor(name="Widget Inc"):
    filer = Filer().files("10-Q", "2022-05-01", {months(2022, 1, 3): income(200), "2022-03-31": sheet(900)})
    filer.files("10-K", "2023-02-15", {year(2021): income(800), year(2022): income(1000), "2022-12-31": sheet(1000)})
    # It goes on filing, as a subsidiary that holds only part of the business.
    return document(OLD, name, filer.files("10-K", "2024-02-15", {year(2022): income(400), year(2023): income(450)}))


def successor(assets=1000):
    columns = {months(2022, 1, 3): income(200), months(2023, 1, 3): income(260)}
    filer = Filer().files("10-Q", "2023-05-01", {**columns, "2022-12-31": sheet(assets), "2023-03-31": sheet(1100)})
    filer.facts["us-gaap"]["Assets"]["units"]["USD"][0]["frame"] = "CY2022Q4I"
    return document(NEW, "Widget Holdings Corp", filer)


def stored(folder, *documents, listed=()):
    book = Book()
    for number, content in enumerate((ticker_list((NEW, "Widget Holdings Corp", "WDGT"), *listed), *documents)):
        (folder / f"{number}.json").write_bytes(content)
        assert not book.import_data(folder / f"{number}.json").failures
    return book


def test_the_history_runs_on_across_the_succession(tmp_path):
    book = stored(tmp_path, predecessor(), successor())
    revenue = book.compute("revenue", "WDGT", "FY2022", as_of="latest")
    assert revenue.value == 1000
    assert revenue.notes == ["revenue for FY2022 rests on the reports of the company's predecessor, Widget Inc (CIK20)"]
    assert "/edgar/data/20/" in revenue.inputs[0].location
    assert book.compute("revenue", "WDGT", "TTM").value == 1000 + 260 - 200
    own = book.compute("revenue", "WDGT", "Q1 FY2023")
    assert (own.value, own.notes) == (260, [])
    assert book.compute("revenue", "WDGT", "TTM", as_of="2023-04-30").value == 1000
    assert book.compute("revenue", "CIK20", "FY2023").value == 450


def test_a_screen_notices_when_the_predecessor_arrives(tmp_path):
    book = stored(tmp_path, successor())
    plans, asked = [book.catalogue.plan("revenue")], [("FY2022", None)]
    assert disagreements(book, plans, asked) == ([], 0)
    (tmp_path / "old.json").write_bytes(predecessor())
    book.import_data(tmp_path / "old.json")
    assert disagreements(book, plans, asked) == ([], 2)


def test_a_namesake_with_other_figures_is_no_predecessor(tmp_path):
    assert stored(tmp_path, predecessor(), successor(assets=700)).compute("revenue", "WDGT", "FY2022").value is None


def test_a_company_that_is_still_listed_is_no_predecessor(tmp_path):
    book = stored(tmp_path, predecessor(), successor(), listed=[(OLD, "Widget Inc", "WOLD")])
    assert book.compute("revenue", "WDGT", "FY2022").value is None


def test_a_ticker_that_both_hold_means_the_successor(tmp_path):
    book = stored(tmp_path, predecessor(), successor(), listed=[(OLD, "Widget Inc", "WDGT")])
    assert book.compute("revenue", "WDGT", "FY2021").company.cik == NEW


def test_before_its_first_report_it_needs_both_the_name_and_the_ticker(tmp_path):
    with pytest.raises(UnknownCompanyError, match="may be under CIK20"):
        stored(tmp_path, predecessor()).compute("revenue", "WDGT", "FY2021")
    assert stored(tmp_path, submissions(OLD, "Widget Inc", ["WDGT"])).compute("revenue", "WDGT", "FY2021").value == 800


@pytest.mark.parametrize(("form", "expected"), [("8-K12B", 800), ("8-K", None)])
def test_after_a_notice_of_succession_the_predecessor_is_found_by_its_figures(form, expected):
    frame = {"data": [{"cik": cik, "val": assets} for cik, assets in ((5, 999), (OLD, 1000), (NEW, 1000))]}
    with LoopbackSec() as sec:
        sec.add(NEW, "Widget Holdings Corp", "WDGT", successor())
        sec.add(OLD, "Quite Another Name Inc", facts=predecessor("Quite Another Name Inc"))
        notice = submissions(NEW, "Widget Holdings Corp", ["WDGT"], filed="2023-03-01").replace(b"10-K", form.encode())
        sec.on(f"/submissions/CIK{NEW:010}.json", notice)
        sec.on("/api/xbrl/frames/us-gaap/Assets/USD/CY2022Q4I.json", json.dumps(frame).encode())
        assert Book(**sec.settings).compute("revenue", "WDGT", "FY2021").value == expected
    assert Book().compute("revenue", "WDGT", "FY2021").value == expected
