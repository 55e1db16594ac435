"""Laying out the same companies for every contender, in a scratch folder. The user's store is only read."""

import gzip
import time
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from msgspec import Raw, Struct, json

from ...book.book import Book
from ...book.screens.market import OfflineWorkspace
from ...book.sync import import_data
from ...book.workspace import Workspace
from ...engine.core.company import Company
from ...engine.core.errors import SourceError
from ...sources import sample
from ...sources.companies.json_shapes import DATASETS, FACTS, PLAIN_LIST, TICKERS
from .contender import processor_seconds
from .memory import PeakMemory

SUBJECTS = 6
PEER_GROUP_SIZE = 50
MOST_ORIGINALS = 1000


class BenchInputs(Struct, frozen=True):
    source: str  # "store" or "sample"
    subjects: tuple[str, ...]  # the tickers of the first three rows
    subject_bytes: int  # the mean size of their facts


class Stage(Struct, frozen=True):
    seconds: float
    processor_seconds: float  # of all processes, except on Windows; other work on the machine affects it less
    peak_bytes: int  # of all processes together


class BenchMarket(Struct, frozen=True):
    """Built once, so its times are single measurements."""

    copies: int
    originals: int
    archive_bytes: int
    importing: Stage  # with standardising
    tabulating: Stage  # the tables of line items that the first screen builds
    values: int
    numbers: int  # the other values are reasons for having no number
    exact: int  # values that went to the exact evaluator


def write_subjects(workspace: Workspace, folder: Path) -> BenchInputs:
    profiles = OfflineWorkspace.like(workspace).edgar.names()
    stored = _with_company_facts(workspace)
    # The sample's companies come first wherever they are stored, so that runs on different stores compare.
    companies = sorted(stored or sample.COMPANIES, key=lambda c: (c.ticker != "AAPL", c.cik not in sample.CIKS))
    subjects, size = [], 0
    listing = {p.cik: {"cik_str": p.cik, "ticker": p.tickers[0], "title": p.name} for p in profiles if p.tickers}
    for company in companies[:SUBJECTS]:
        cik, document = company.cik or 0, _facts(workspace, company)
        ticker = listing.setdefault(cik, {"cik_str": cik, "ticker": f"X{cik}", "title": company.name})["ticker"]
        file = _write(folder / "subjects" / f"CIK{cik:010}.json.gz", gzip.compress(document, 6))
        _write(folder / "edgar-ratios" / "cache" / f"companyfacts-{cik:010}.json", document)
        _write(folder / "edgartools" / "companyfacts" / f"CIK{cik:010}.json", document)
        subjects.append({"cik": cik, "ticker": ticker, "file": str(file)})
        size += len(document)
    tickers = json.encode(dict(enumerate(listing.values())))
    _write(folder / "edgar-ratios" / "cache" / "company_tickers.json", tickers)
    _write(folder / "subjects.json", json.encode(subjects))
    own = Book(folder / "store", [], offline=True)
    own.workspace.store.put(TICKERS, PLAIN_LIST, tickers)
    own.import_data(folder / "subjects")
    return BenchInputs(
        "store" if stored else "sample", tuple(str(s["ticker"]) for s in subjects), size // len(subjects)
    )


def write_dataset(workspace: Workspace, folder: Path) -> bool:
    """The latest stored data set that is tab-separated text, if there is one."""
    for key in reversed(workspace.store.keys(DATASETS)):
        document = workspace.store.get(DATASETS, key)
        if document and any(name.endswith("num.txt") for name in ZipFile(BytesIO(document)).namelist()):
            _write(folder / "dataset.zip", document)
            return True
    return False


def write_peer_group(workspace: Workspace, folder: Path) -> None:
    """A store of copies of the stored companies, and a recipes folder in which they are one group."""
    _write_copies(workspace, folder / "peer-originals", PEER_GROUP_SIZE, archive := folder / "peers.zip")
    book = Book(folder / "peers", [], offline=True)
    book.import_data(archive)
    group = {"peer_groups": {"group": [company.key for company in book.companies()]}}
    _write(folder / "groups" / "group.yaml", json.encode(group))


def _write_copies(workspace: Workspace, originals: Path, copies: int, archive: Path) -> int:
    """Of companies taken evenly from the store. Gives how many those are."""
    from .market import write_copies

    stored = sorted(_with_company_facts(workspace), key=lambda c: c.cik or 0) or list(sample.COMPANIES)
    count = min(len(stored), copies, MOST_ORIGINALS)
    for company in (stored[number * len(stored) // count] for number in range(count)):
        _write(originals / f"{company.cik}.json.gz", gzip.compress(_facts(workspace, company), 1))
    write_copies(originals, copies, archive)
    return count


def write_archive(workspace: Workspace, folder: Path, copies: int) -> int:
    """Copies of the stored companies under new CIKs. Gives how many companies they are copies of."""
    _write(folder / "companies", b"%d" % copies)
    _write(folder / "subjects.json", b"[]")
    return _write_copies(workspace, folder / "originals", copies, folder / "copies.zip")


def build_market(folder: Path, copies: int, originals: int) -> BenchMarket:
    """The folder's archive, imported and screened once."""
    import numpy as np

    from .market import every_recipe

    archive, market = folder / "copies.zip", Book(folder / "market", [], offline=True).workspace

    def import_archive() -> None:
        if failures := import_data(market, [archive]).failures:
            raise SourceError(str(failures[0]))

    screened = []
    importing, tabulating = _stage(import_archive), _stage(lambda: screened.append(every_recipe(market)))
    values = screened[0]
    numbers = sum(int(np.count_nonzero(~np.isnan(column))) for column in values.numbers)
    sizes = len(values.plans) * values.size, numbers, len(values.exact)
    return BenchMarket(copies, originals, archive.stat().st_size, importing, tabulating, *sizes)


def _with_company_facts(workspace: Workspace) -> list[Company]:
    ciks = set(workspace.store.keys(FACTS))
    return [company for company in OfflineWorkspace.like(workspace).edgar.companies() if str(company.cik) in ciks]


def _facts(workspace: Workspace, company: Company) -> bytes:
    if stored := workspace.store.get(FACTS, str(company.cik)):
        return stored
    fields = json.decode(sample.facts(company.cik or 0), type=dict[str, Raw])
    return json.encode({"entityName": company.name, **fields})


def _write(path: Path, content: bytes) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def _stage(work: Callable[[], object]) -> Stage:
    started, used = time.perf_counter(), processor_seconds()
    with PeakMemory() as peak:
        work()
    return Stage(time.perf_counter() - started, processor_seconds() - used, peak.bytes)
