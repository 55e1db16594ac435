import json
import shutil
import zipfile

import duckdb
import pytest

from ratiobook import Book
from ratiobook.sources import datasets
from ratiobook.sources.companies.json_shapes import DATASETS
from ratiobook.sources.store.store import DamagedError
from support.datasets import ACCESSION, BALANCE, dataset, files, tables
from support.sec import submissions, zipped

OTHER = {"adsh": "0000000008-24-000001", "cik": 8, "name": "BETA BANCORP", "sic": 6022}


@pytest.fixture
def book():
    return Book()


@pytest.fixture
def offer(book, tmp_path):
    def importing(content, name="2024q1.zip"):
        path = tmp_path / name
        if isinstance(content, dict):
            path.mkdir(exist_ok=True)
            for member, text in content.items():
                (path / member).write_text(text)
        else:
            path.write_bytes(content)
        (outcome,) = book.import_data(path).outcomes
        return outcome

    return importing


def lines(book, kind="balance", cik=7):
    (report,) = datasets.reports(book.workspace.store, cik)
    (statement,) = (each for each in report.printed_report().statements if each.kind == kind)
    return [(line.label, *line.values) for line in statement.lines]


def on_disk(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file() and path.parent.name != "locks"}


@pytest.mark.parametrize("old", [False, True])
def test_a_zip_is_kept_whole_and_only_once(book, offer, home, old):
    document, store = dataset(tables(old=old)), book.workspace.store
    assert datasets.stamp(store, 7) is None
    assert offer(document).summary == "1 report filed on 2024-02-15"
    assert [store.get(DATASETS, key) for key in store.keys(DATASETS)] == [document]
    assert lines(book) == [row[1:] for row in BALANCE]
    assert datasets.stamp(store, 7) and datasets.stamp(store, 8) is None
    before = on_disk(home)
    assert offer(document, "renamed").status == offer(files(tables(old=old)), "unpacked").status == "unchanged"
    assert on_disk(home) == before


@pytest.fixture
def parquet_folder(tmp_path):
    (folder := tmp_path / "day").mkdir()
    for name, rows in tables(sic=None, fy=2023.0, period=20231231, filed=20240215.0).items():
        if name != "tag":
            typed = [{key: None if cell == "" else cell for key, cell in row.items()} for row in rows]
            (tmp_path / "rows.json").write_text(json.dumps(typed))
            duckdb.connect().read_json(str(tmp_path / "rows.json")).write_parquet(str(folder / f"{name}.parquet"))
    return folder


def test_a_parquet_file_that_is_cut_short_is_refused_by_name(book, parquet_folder):
    (parquet_folder / "num.parquet").write_bytes((parquet_folder / "num.parquet").read_bytes()[:-9])
    (outcome,) = book.import_data(parquet_folder).outcomes
    assert (outcome.status, "num.parquet is damaged or cut short" in str(outcome)) == ("failed", True)


def test_parquet_files_need_no_table_of_tags(book, parquet_folder):
    assert [outcome.kind for outcome in book.import_data(parquet_folder).imported] == ["data sets"]
    assert lines(book) == [row[1:] for row in BALANCE]
    assert b'"USD/shares"' in datasets.reports(book.workspace.store, 7)[0].company_facts()


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ('"Toys ""R"" Us"', 'Toys "R" Us'),
        ('"Cash" and "more"', '"Cash" and "more"'),
        ('"Never closed', '"Never closed'),
        ('"A\ttab and a\nbreak"', "A\ttab and a\nbreak"),
    ],
)
def test_quoted_labels(book, offer, written, read):
    offer(dataset(tables([("BS", [("Cash", written, 1, 2), *BALANCE])])))
    assert lines(book) == [(read, 1, 2), *(row[1:] for row in BALANCE)]


def test_windows_text_and_a_slip_in_one_date_cost_nothing_else(book, offer):
    filing = tables([("BS", [("Cash", "Owners’ cash", 1, 2)])], [{"ddate": "02011231", "value": 5}], cik="0000000007")
    offer(zipped({name: text.replace("\n", "\r\n").encode("cp1252") for name, text in files(filing).items()}))
    assert lines(book) == [("Owners’ cash", 1, 2)]


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda rows: "\n\n".join(rows) + "\n\n",
        lambda rows: "\n".join(rows),
        lambda rows: "".join("\t".join(row.split("\t")[::-1]) + "\n" for row in rows),
        lambda rows: "\n".join([rows[0], *rows[:0:-1], ""]),
    ],
    ids=["blank rows", "no last break", "columns reversed", "rows reversed"],
)
def test_the_arrangement_of_a_table_does_not_matter(book, offer, rewrite):
    offer(zipped({name: rewrite(text.splitlines()) for name, text in files(tables(), tables(**OTHER)).items()}))
    assert lines(book) == lines(book, cik=8) == [row[1:] for row in BALANCE]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (("-12.5000", "3.0000"), (-12.5, 3)),
        (("+5", ".25"), (5, 0.25)),
        (("1e3", "007"), (1000, 7)),
        (("", "2"), (None, 2)),
    ],
)
def test_amounts_in_any_spelling_beside_blanks(book, offer, written, read):
    blanks = [{"tag": tag} for tag in ("Goodwill", "Land", "Deposits")]
    offer(dataset(tables([("BS", [("Cash", "Cash", *written), *BALANCE])], blanks)))
    assert lines(book) == [("Cash", *read), *(row[1:] for row in BALANCE)]


def test_the_years_of_a_taxonomy_share_a_line(book, offer):
    earlier = {"tag": "Cash", "version": "us-gaap/2022", "ddate": "20221231", "value": 2}
    offer(dataset(tables([("BS", [("Cash", "Cash", 1), *BALANCE])], [earlier])))
    assert lines(book)[0] == ("Cash", 1, 2)


def changed(name, change):
    members = files()
    return {key: text for key, text in (members | {name: change(members[name])}).items() if text is not None}


def with_bad_checksum():
    document = dataset()
    checksum = zipfile.crc32(files()["num.txt"].encode()).to_bytes(4, "little")
    return document.replace(checksum, bytes(4))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (dataset()[:-40], "damaged or cut short"),
        (with_bad_checksum(), "num.txt is damaged"),
        (zipped(changed("num.txt", lambda _: None)), "lacks num.txt"),
        (zipped({"num.txt": files()["num.txt"]}), "lacks sub.txt and pre.txt and tag.txt"),
        (changed("pre.txt", lambda _: None), "lacks pre.txt"),
        (zipped(changed("num.txt", lambda text: text.replace("qtrs", "span"))), "num.txt lacks the column qtrs"),
        (zipped(changed("num.txt", lambda text: text[:-30])), "num.txt is damaged"),
        (
            zipped(changed("num.txt", lambda text: text.replace("\t9100", "").replace("8300", "\t"))),
            "a row has 9 cells",
        ),
        (zipped(changed("num.txt", lambda text: text.partition("\n")[0] + "\n")), "num.txt has no rows"),
        (zipped(changed("num.txt", lambda text: text.replace("9100", "many"))), "num.txt is damaged"),
        (zipped(changed("num.txt", lambda text: text.replace("9100", "9,100"))), "num.txt is damaged"),
        (zipped(changed("num.txt", lambda text: text.replace("9100", "null"))), "num.txt is damaged"),
        (zipped(changed("tag.txt", lambda text: text.replace("\tperShare", ""))), "tag.txt is damaged"),
        (zipped(changed("num.txt", lambda text: text.replace("\t4\t", "\t9999999999\t"))), "impossible qtrs"),
        (zipped(changed("pre.txt", lambda _: "")), "pre.txt lacks the column adsh"),
        (zipped(changed("sub.txt", lambda text: text.replace("20240215", "soon"))), "impossible filed: 'soon'"),
        (zipped(changed("sub.txt", lambda text: text.replace(ACCESSION, OTHER["adsh"]))), "submissions lacks"),
        (zipped({f"{quarter}/{name}": text for quarter in "ab" for name, text in files().items()}), "several data"),
        (changed("tag.txt", lambda text: text[:-3]), "tag.txt is cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_partial_data_set_is_refused_by_name_and_changes_nothing(offer, home, content, cause):
    offer(dataset(tables(old=True)), "good.zip")
    before, outcome = on_disk(home), offer(content)
    assert (outcome.status, "2024q1.zip" in str(outcome), cause in str(outcome)) == ("failed", True, True), outcome
    assert on_disk(home) == before


def test_one_table_alone_is_no_document(offer):
    assert "one table of an SEC data set" in offer(files()["num.txt"].encode(), "num.txt").message


def test_a_quarter_with_no_filings_is_skipped(offer):
    headings = {name: text.partition("\n")[0] + "\n" for name, text in files().items()}
    assert offer(zipped(headings)).status == "skipped"


def test_a_data_set_replaces_only_those_that_it_covers(book, offer):
    store = book.workspace.store
    offer(dataset(tables()))
    offer(dataset(tables(**OTHER)))
    assert len(store.keys(DATASETS)) == 2
    first = datasets.stamp(store, 7)
    offer(dataset(tables([("BS", BALANCE[:3])]), tables(**OTHER)))
    assert (len(store.keys(DATASETS)), len(lines(book)), len(lines(book, cik=8))) == (1, 3, len(BALANCE))
    assert datasets.stamp(store, 7) != first


@pytest.mark.parametrize("harm", [shutil.rmtree, lambda cache: next(cache.glob("*.rows")).write_bytes(b"x" * 9000)])
def test_the_cache_rebuilds_itself(book, offer, home, harm):
    offer(dataset())
    harm(home / "cache/datasets")
    assert lines(book) == [row[1:] for row in BALANCE]


def test_a_damaged_stored_copy_is_named_and_mended_by_importing_it_again(book, offer, home):
    offer(dataset())
    next((home / "documents" / DATASETS).glob("*.gz")).write_bytes(b"spoilt")
    shutil.rmtree(home / "cache")
    with pytest.raises(DamagedError, match="2024q1"):
        lines(book)
    assert offer(dataset()).status == "imported"
    assert lines(book) == [row[1:] for row in BALANCE]


def test_companies_are_known_by_name_and_industry_unless_submissions_say_otherwise(book, offer):
    renamed = tables(adsh="0000000007-24-000002", name="ACME HOLDINGS INC", sic="", filed="20240301")
    offer(dataset(tables(), renamed, tables(**OTHER)))
    edgar = book.workspace.edgar
    assert edgar.find("Acme Widgets").name == "ACME HOLDINGS INC"
    assert [(p.sic, p.has_facts) for p in map(edgar.profile, (7, 8))] == [(3571, True), (6022, True)]
    offer(submissions(8, "Beta Corp", ["BETA"], sic="6798"), "beta.json")
    assert (edgar.find("BETA").name, edgar.profile(8).sic) == ("Beta Corp", 6798)
