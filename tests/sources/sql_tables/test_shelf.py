import gzip
import sqlite3
from contextlib import closing

import pytest

from ratiobook.sources.importing.importer import import_paths
from ratiobook.sources.sql_tables import shelf
from ratiobook.sources.store.store import Store

CLEAN = 'Ticker,Analyst,Weight,Zip,Added\nCL,"Müller, Jo",1.5,02110,2024-01-31\nAAPL,3M,n/a,95014,\n'
COLUMNS = {
    "Ticker": ("VARCHAR", ["CL", "AAPL"]),
    "Analyst": ("VARCHAR", ["Müller, Jo", "3M"]),
    "Weight": ("DOUBLE", [1.5, None]),
    "Zip": ("VARCHAR", ["02110", "95014"]),
    "Added": ("DATE", ["2024-01-31", None]),
}


@pytest.fixture
def load(home, tmp_path):
    def load(content, name="watch list.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return import_paths([tmp_path / name], Store(home)).outcomes[0]

    return load


def tables(home):
    return {t.name: {c.name: (c.type, c.values) for c in t.columns} for t in shelf.imported_tables(Store(home))}


def database(script):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(script)
        return connection.serialize()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        gzip.compress(CLEAN.encode()),
        "Our watch list,,,,\n\n" + CLEAN.replace("\n", ",,\n\n"),
        'sep=;\nTicker;Analyst;Weight;Zip;Added\nCL;Müller, Jo;1,5;="02110";2024-01-31\nAAPL;3M;—;95014\n',
    ],
    ids=["clean", "windows", "utf-16", "gzip", "title and padding", "continental"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(load, home, content):
    assert load(content).kind == "tables"
    assert tables(home) == {"watch_list": COLUMNS}


def test_ambiguous_numbers_stay_text(load, home):
    assert "kept as text" in load("Ticker;Staff\nA;1.234\nB;5.678\n").message
    assert tables(home)["watch_list"]["Staff"] == ("VARCHAR", ["1.234", "5.678"])


def test_pasted_text_is_tidied_and_doubtful_cells_are_named(load, home):
    message = load("```csv\nName,Added\nNew\u00a0Co,01/02/2024\nTotal,\n```\n").message
    assert '"Added" is kept as text' in message and "line 4 looks like a total" in message
    assert tables(home)["watch_list"]["Name"] == ("VARCHAR", ["New Co", "Total"])


def test_blank_and_repeated_headings_get_names_and_long_text_is_whole(load, home):
    load(f",Name,name\n1,{'x' * 2000},b\n")
    assert tables(home)["watch_list"] == {
        "column_1": ("BIGINT", [1]),
        "Name": ("VARCHAR", ["x" * 2000]),
        "name_3": ("VARCHAR", ["b"]),
    }


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Ticker,Town\nA,Rome\nB,Paris, Texas\nC,Oslo\n", "line 3 has 3 fields"),
        ("Ticker,Town\nA,Paris, Texas\nB,Rome, Ohio\n", "line 2 has 3 fields"),
        ('Ticker,Town\nA,"Rome\nB,Oslo\n', "quotation marks"),
        (database("CREATE TABLE t(a)")[:200], "cannot be read as a SQLite database"),
    ],
    ids=["ragged", "short heading", "open quote", "cut short"],
)
def test_a_faulty_file_is_refused_and_the_earlier_one_stays(load, home, content, message):
    load(CLEAN)
    outcome = load(content)
    assert outcome.status == "failed" and message in outcome.message
    assert tables(home) == {"watch_list": COLUMNS}


def test_size_is_limited(load, monkeypatch):
    monkeypatch.setattr("ratiobook.sources.sql_tables.tables.MAX_CELLS", 3)
    assert "limit of 3 cells" in load(CLEAN).message
    assert "limit of 3 cells" in load(database("CREATE TABLE t AS VALUES (1, 2), (3, 4)"), "t.db").message


def test_statements_are_not_taken_for_tables(load, home):
    load("Item,FY2023,FY2022\nRevenue,100,90\nNet income,10,9\nTotal assets,50,40\n", "acme.csv")
    assert load("Item,Now\nRevenue,100\nNet income,10\n", "faulty.csv").status == "failed"
    assert tables(home) == {}


def test_sqlite_tables_are_typed_by_their_values_and_views_are_left_out(load, home):
    script = """CREATE TABLE "Odd ""one""; --"(n, "a""b" INTEGER, x); CREATE VIEW v AS SELECT 1;
        INSERT INTO "Odd ""one""; --" VALUES (1, 5, x'00ff'), (2.5, 'five', NULL)"""
    load(database(script), "data.bin")
    expected = {"n": ("DOUBLE", [1, 2.5]), 'a"b': ("VARCHAR", ["5", "five"]), "x": ("VARCHAR", ["00ff", None])}
    assert tables(home) == {"odd_one": expected}


def test_names_never_move_and_a_file_replaces_its_namesake(load, home):
    assert "companies_csv" in load(CLEAN, "companies.csv").message
    load(CLEAN, "ratings.csv")
    assert "more_db_ratings" in load(database("CREATE TABLE ratings AS SELECT 1 AS a"), "more.db").message
    assert load(CLEAN, "companies.csv").status == "unchanged"
    assert "replaces" in load("Ticker\nMSFT\n", "companies.csv").message
    assert shelf.remove(Store(home), "ratings.csv") == ["ratings"]
    assert tables(home) == {
        "companies_csv": {"Ticker": ("VARCHAR", ["MSFT"])},
        "more_db_ratings": {"a": ("BIGINT", [1])},
    }
