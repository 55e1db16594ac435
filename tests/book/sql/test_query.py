import socket

import duckdb
import pytest

from ratiobook import Book
from ratiobook.book.sql import process
from ratiobook.book.sql import query as queries
from ratiobook.book.sql.versions import version_files
from ratiobook.engine.core.errors import LimitError, RequestError
from ratiobook.sources.sql_tables.database import parquet_bytes
from ratiobook.sources.sql_tables.tables import SqlTable, SqlTableColumn
from ratiobook.tools.sets import sql
from support.cli import recipe
from support.sec import submissions

ODD = 'x"; DROP TABLE companies; --'


@pytest.fixture
def book(home, tmp_path):
    (tmp_path / "watch.csv").write_text('Ticker,"x""; DROP TABLE companies; --",Added\nAAPL,2,2024-01-31\nWMT,3,\n')
    book = Book(home)
    assert book.import_data(tmp_path / "watch.csv").imported
    return book


def answer(text, rows=10):
    """What the worker says, without the cost of starting one."""
    return process._answer(process.QueryRequest(text, [], rows, 5000, 2**28))


def test_the_tools_list_describe_and_join(book):
    listing, describing, reading = sql.TOOLS
    assert [(t["name"], t["rows"]) for t in listing.call(book).data["tables"]] == [("companies", 6), ("watch", 2)]
    columns = describing.call(book, {"table": "Watch"}).data["columns"]
    assert [(c["name"], c["filled"]) for c in columns] == [("Ticker", 2), (ODD, 2), ("Added", 1)]
    query = f"SELECT cik, {queries.quoted(ODD)}, Added + 1 AS day"
    query += " FROM companies JOIN watch USING (ticker) WHERE name <> 'é;' ORDER BY 2; -- last"
    found = reading.call(book, {"query": query})
    assert found.data["columns"] == ["cik", ODD, "day"]
    assert found.data["rows"] == [[320193, 2, "2024-02-01"], [104169, 3, None]]
    assert "evidence" in found.text and not sql.DEFAULT


def test_the_table_of_versions_is_offered_once_it_has_been_written(book):
    version_files(book.workspace)
    assert [table.name for table in queries.list_tables(book.workspace)] == ["companies", "metric_versions", "watch"]
    assert queries.describe_table(book.workspace, "metric_versions").columns[0].type == "BIGINT"
    query = """SELECT DISTINCT value FROM metric_versions JOIN companies USING (cik)
        WHERE ticker = 'AAPL' AND metric = 'revenue' AND start = '2022-09-25' AND "end" = '2023-09-30'"""
    assert queries.read_query(book.workspace, query).rows == [[383_285_000_000]]


def test_the_command(book):
    assert "watch.csv" in recipe("sql").out
    assert 'did you mean "watch"' in recipe("sql", "--describe", "wach").err
    ran = recipe("sql", "SELECT ticker FROM companies WHERE state IS NULL ORDER BY 1", "--limit", 2, "--json").json
    assert ran["rows"] == [["AAPL"], ["COST"]] and ran["truncated"] and "and 0 a state" in ran["notes"][1]
    assert "filing indexes and data sets" in ran["notes"][1]
    assert recipe("sql", "--remove", "watch.csv").out == "Removed watch.\n"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "SELECT 1; SELECT 2",
        "CREATE TABLE t(a INT)",
        "WITH gone AS (DELETE FROM companies RETURNING *) SELECT * FROM gone",
        "SET enable_external_access = true",
        "PRAGMA threads = 1",
        "LOAD json",
        "EXPLAIN ANALYZE SELECT 1",
    ],
)
def test_only_one_select_is_run(text):
    assert "one SELECT" in answer(text).error


@pytest.mark.parametrize(
    "text",
    [
        "FROM '{folder}/own.csv'",
        "FROM read_text('{folder}/own.csv')",
        "SELECT (SELECT count(*) FROM glob('{folder}/*'))",
        "FROM query('SELECT 1')",
        "FROM enable_profiling(save_location = '{folder}/new.json')",
        "COPY (SELECT 1) TO '{folder}/new.csv'",
        "ATTACH '{folder}/new.db'",
        "INSTALL '{folder}/own.duckdb_extension'",
        "FROM 'http://127.0.0.1:{port}/own.csv'",
    ],
)
def test_files_extensions_and_the_network_are_out_of_reach(tmp_path, text):
    (tmp_path / "own.csv").write_text("a\nprivate\n")
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        reply = answer(text.format(folder=tmp_path.as_posix(), port=server.getsockname()[1]))
        with pytest.raises(BlockingIOError):
            server.accept()
    assert reply.error and "private" not in reply.error
    assert [path.name for path in tmp_path.iterdir()] == ["own.csv"]


def test_the_database_is_locked_even_without_the_check_of_the_text(tmp_path):
    lent = tmp_path / "lent.parquet"
    lent.write_bytes(content := parquet_bytes([SqlTableColumn("a", "BIGINT", [7])]))
    database = process._locked_database(process.QueryRequest("", [], 1, 1, 2**28, {"t": [str(lent)]}))
    assert database.execute("FROM t").fetchall() == [(7,)]
    [([address],)] = database.execute("SELECT current_setting('allowed_paths')").fetchall()
    assert tmp_path.name not in address
    for text in (
        "SET enable_external_access = true",
        f"FROM '{lent.as_posix()}'",
        f"COPY (SELECT 1) TO '{tmp_path.as_posix()}/new.csv'",
        f"COPY (SELECT 1) TO '{lent.as_posix()}' (USE_TMP_FILE false)",
        f"COPY (SELECT 1) TO '{address}' (USE_TMP_FILE false)",
    ):
        with pytest.raises(duckdb.Error, match=r"locked|disabled"):
            database.execute(text)
    assert list(tmp_path.iterdir()) == [lent] and lent.read_bytes() == content


def test_columns_keep_their_types_and_values_however_empty_they_are():
    values = {"VARCHAR": "007", "BIGINT": 2**53 - 1, "DOUBLE": 0.1 + 0.2, "BOOLEAN": False, "DATE": "2024-02-29"}
    for last in (values, dict.fromkeys(values)):
        table = SqlTable("t", "", [SqlTableColumn(kind, kind, [*[None] * 5000, last[kind]]) for kind in values])
        reply = process._answer(
            process.QueryRequest("SELECT *, typeof(COLUMNS(*)) FROM t OFFSET 5000", [table], 9, 999, 2**28)
        )
        assert reply.rows == [[*last.values(), *values]]


def test_the_name_of_the_stores_folder_is_no_pattern_and_no_column(tmp_path):
    book = Book(tmp_path / "[a]" / "cik=1")
    written = [file.stat().st_mtime_ns for file in version_files(book.workspace)]
    assert queries.describe_table(book.workspace, "metric_versions").columns[0].examples != ["1"]
    assert book.query("SELECT count(DISTINCT cik) FROM metric_versions").rows == [[6]]
    assert [file.stat().st_mtime_ns for file in version_files(book.workspace)] == written


def test_rows_cells_and_the_whole_result_are_capped():
    endless = answer("SELECT range FROM range(1000000000000)", rows=2)
    assert endless.rows == [[0], [1]] and endless.more_rows
    wide = answer("SELECT repeat('ab', 5000) FROM range(10)")
    assert [len(cell) for (cell,) in wide.rows] == [1000] * 4 and wide.cut_cells and wide.more_rows


def test_values_that_json_cannot_hold_become_text():
    reply = answer(
        "SELECT 1.10 AS a, 'inf'::DOUBLE AS a, 9007199254740993, [1], true UNION ALL FROM (VALUES (1, 1, 1, [], NULL))"
    )
    assert reply.rows[0] == ["1.10", "inf", "9007199254740993", "[1]", True]


@pytest.mark.parametrize(
    ("limit", "value", "text", "message"),
    [
        ("MAX_SECONDS", 0.3, "SELECT sum(hash(range)) FROM range(1000000000000)", "0.3 seconds"),
        ("MAX_MEMORY_BYTES", 2**28, "SELECT length(md5(repeat(repeat('x', 100000), 6000)))", "256 MB"),
    ],
)
def test_time_and_memory_are_capped(book, monkeypatch, limit, value, text, message):
    monkeypatch.setattr(queries, "MAX_SECONDS", 120)
    monkeypatch.setattr(queries, limit, value)
    with pytest.raises(LimitError, match=message):
        queries.read_query(book.workspace, text)


def test_an_unknown_table_is_answered_with_the_known_ones(book):
    with pytest.raises(RequestError, match="the tables are companies, watch"):
        queries.read_query(book.workspace, "FROM stocks")


def test_the_sample_has_its_industries_until_the_store_knows_better(book, tmp_path):
    query = "SELECT sic, industry FROM companies WHERE ticker IN ('AAPL', 'WMT') ORDER BY ticker"
    assert book.query(query).rows == [[3571, "Electronic Computers"], [5331, "Retail-Variety Stores"]]
    assert [row.company.ticker for row in book.screen(show="revenue", industry="53")] == ["COST", "TGT", "WMT"]
    (tmp_path / "index.json").write_bytes(submissions(104169, "Walmart Inc.", ["WMT"], sic="3571"))
    book.import_data(tmp_path / "index.json")
    assert book.query(query).rows == [[3571, "Electronic Computers"]] * 2
