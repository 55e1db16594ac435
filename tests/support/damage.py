"""A store with every kind of file, questions that between them read it all, and ways to damage it."""

from pathlib import Path

from ratiobook import Book, RatiobookError
from ratiobook.book.sql.query import describe_table
from ratiobook.book.sync import sync
from support import datasets, documents, printed_filings, sec
from support.screens import filer

ACME = printed_filings.FY2023
_PLAIN = "Item,FY2023\nRevenue,200\nCost of sales,150\n"


def _value(name, company):
    return lambda book: book.compute(name, company, "FY2023").value


def _screened(book):
    rows = book.screen(show="revenue,total_debt", period="FY2023")
    return {(row.company.cik, name): row[name].value for row in rows for name in ("revenue", "total_debt")}


def _column(table):
    return lambda book: describe_table(book.workspace, table).columns[-1].examples


# Each with its answer, worked out from the files below, and the kinds of stored document that it may depend on.
QUESTIONS = {
    "facts": (_value("net_margin", "CIK1"), "0.3", {"sec-facts", "sec-submissions", "sec-submission-pages"}),
    "other facts": (_value("revenue", "CIK2"), "500", {"sec-facts"}),
    "ticker": (_value("revenue", "TWO"), "500", {"sec-facts", "sec-tickers"}),
    "filing": (
        _value("total_debt", "CIK42"),
        str(printed_filings.PRINTED_DEBT),
        {"sec-facts", "sec-filings", "sec-filing-lists"},
    ),
    "data set": (_value("total_debt", "CIK7"), "2150", {"sec-datasets", "sec-dataset-lists"}),
    "price": (
        _value("price", "ONE"),
        "12.5",
        {"sec-facts", "sec-submissions", "sec-submission-pages", "price-files", "prices.one"},
    ),
    "mapped sheet": (_value("revenue", "Elm"), "200000", {"statement-files", "statement-companies"}),
    "plain sheet": (_value("gross_margin", "Oak Ltd"), "0.25", {"statement-files", "statement-companies"}),
    "table": (_column("ratings"), "['AA', 'B']", {"table-files", "table-names"}),
    "document": (
        lambda book: "rose to 125 million" in book.workspace.documents.search("mills")[0].text,
        "True",
        {"texts", "text-labels"},
    ),
    "setting": (lambda book: book.workspace.settings.get("max_age_hours"), "48", set()),
}


def write_files(folder):
    files = {
        "one.json": filer(1, "One", 1000, 300),
        "two.json": filer(2, "Two", 500, 50),
        "acme.json": printed_filings.company_facts(ACME),
        "submissions.json": sec.submissions(1, "One", ["ONE"], pages=1),
        "CIK0000000001-submissions-001.json": sec.submissions_page(),
        "company_tickers.json": sec.ticker_list((1, "One", "ONE"), (2, "Second Corp", "TWO")),
        "filing.zip": sec.zipped(ACME.with_receipt),
        "2024q1.zip": datasets.dataset(),
        "ONE.csv": "Date,Unadjusted Close\n2023-12-28,12.25\n2023-12-29,12.5\n",
        "elm.csv": _PLAIN,
        "elm.mapping.yaml": "company: Elm Ltd\nscale: thousands\n",
        "Oak Ltd.csv": _PLAIN,
        "ratings.csv": "ticker,rating\nONE,AA\nTWO,B\n",
        "report.pdf": documents.pdf(["Acme Corp annual report 2023. Sales of the mills rose to 125 million."]),
    }
    for name, content in files.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def stock(home, folder):
    write_files(folder)
    book = Book(home, offline=True)
    book.workspace.settings.set("max_age_hours", 48)
    assert not book.import_data(folder).failures
    sync(book.workspace, download=False, periods="FY2023", jobs=1)


def answers(home):
    """By question, its answer as text or the error. The screen has an answer for each of its cells."""
    try:
        book = Book(home, offline=True)
    except RatiobookError as error:
        return dict.fromkeys(QUESTIONS, error)
    found = {name: _tried(ask, book) for name, (ask, _, _) in QUESTIONS.items()}
    found = {name: each if isinstance(each, Exception | None) else _text(each) for name, each in found.items()}
    cells = _tried(_screened, book)
    return found | ({"screen": cells} if isinstance(cells, Exception) else cells)


def _tried(ask, book):
    try:
        return ask(book)
    except RatiobookError as error:
        return error


def _text(answer):
    return f"{answer.normalize():f}" if hasattr(answer, "normalize") else str(answer)


def cut_short(content, random):
    return content[: random.randrange(len(content))]


def with_a_bit_flipped(content, random):
    changed = bytearray(content)
    changed[random.randrange(len(content))] ^= 1 << random.randrange(8)
    return bytes(changed)


def files_in(folder):
    return sorted(path for path in Path(folder).rglob("*") if path.is_file() and path.stat().st_size)
