"""Ratiobook's side of the small rows. A function imports what it needs itself, so that a row pays for nothing else."""

import gzip
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any, TypeAlias

from msgspec import Struct, json

Subjects: TypeAlias = list[dict[str, Any]]
Work: TypeAlias = Callable[[], int]

RATIOS_A_RUN = 2000
TABLE_RATIOS = """
gross_margin operating_margin net_margin ebitda_margin return_on_equity return_on_assets roic current_ratio quick_ratio
cash_ratio debt_to_equity debt_to_ebitda net_debt_to_ebitda interest_coverage asset_turnover inventory_turnover
effective_tax_rate revenue_growth eps_growth free_cash_flow_margin
""".split()


def next_ratio(folder: Path, subjects: Subjects) -> Work:
    from ...book.book import Book

    book = Book(folder / "store")
    candidates = [(subject["ticker"], f"FY{year}") for year in range(2015, 2025) for subject in subjects]
    # A reason for having no number can be quicker to reach than a number.
    asked = [pair for pair in candidates if book.compute("return_on_equity", *pair).value is not None]
    if not asked:
        raise SystemExit("no company has a return on equity from FY2015 to FY2024")
    asked *= RATIOS_A_RUN // len(asked)
    return lambda: sum(book.compute("return_on_equity", *pair).value is not None for pair in asked)


def standardising(folder: Path, subjects: Subjects) -> Work:
    from ...book.book import Book
    from ...sources.importing.importer import import_paths
    from ...sources.store.store import Store

    library, runs = Book(folder / "store").workspace.library, count()

    def work() -> int:
        store = Store(folder / "imports" / str(next(runs)))
        return len(import_paths([subject["file"] for subject in subjects], store, rules=library).imported)

    return work


class _Fact(Struct, gc=False):
    end: str
    accn: str
    filed: str
    val: float | None = None
    start: str | None = None
    form: str | None = None
    fy: int | None = None
    fp: str | None = None


class _Concept(Struct, gc=False):
    units: dict[str, list[_Fact]]


class _Facts(Struct):
    facts: dict[str, dict[str, _Concept]]


def floor(folder: Path, subjects: Subjects) -> Work:
    decoder, files = json.Decoder(_Facts), [Path(subject["file"]) for subject in subjects]
    return lambda: sum(bool(decoder.decode(gzip.decompress(file.read_bytes())).facts) for file in files)


def dataset(folder: Path, subjects: Subjects) -> Work:
    from ...book.book import Book
    from ...book.screens.market import OfflineWorkspace
    from ...book.sync import import_data
    from ...sources.sec.source import SecSource

    library, runs = Book(folder / "store").workspace.library, count()

    def work() -> int:
        workspace = OfflineWorkspace(folder / "quarters" / str(next(runs)), library)
        report, source = import_data(workspace, [folder / "dataset.zip"]), workspace.source("sec")
        assert isinstance(source, SecSource)
        for company in workspace.edgar.companies():
            source.history(f"CIK{company.cik}")
        return len(report.imported)

    return work


def csv_floor(folder: Path, subjects: Subjects) -> Work:
    import csv
    from io import TextIOWrapper
    from zipfile import ZipFile

    def work() -> int:
        with ZipFile(folder / "dataset.zip") as archive:
            for name in (name for name in archive.namelist() if name.endswith(".txt")):
                with TextIOWrapper(archive.open(name), "utf-8", "replace", newline="") as text:
                    for _ in csv.reader(text, delimiter="\t", quoting=csv.QUOTE_NONE):
                        pass
        return 1

    return work


def plain_table(folder: Path, subjects: Subjects) -> Work:
    return _table(folder, medians=False)


def table_with_medians(folder: Path, subjects: Subjects) -> Work:
    return _table(folder, medians=True)


def _table(folder: Path, *, medians: bool) -> Work:
    """Every company is a peer of every other. Each run opens a new book, as each command does."""
    from ...book.book import Book

    companies = [company.key for company in Book(folder / "peers").companies()]
    beside = [f'peer_median({name}, peers="group")' for name in TABLE_RATIOS if medians]

    def work() -> int:
        table = Book(folder / "peers", folder / "groups").table([*TABLE_RATIOS, *beside], companies, "FY2023")
        return int(any(result.value is not None for result in table))

    return work
