"""The rows of the benchmark, and what they show."""

import os
import platform
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from msgspec import Struct

from ...book.workspace import Workspace
from ...engine.core.errors import RequestError, did_you_mean
from . import environment
from .inputs import (
    PEER_GROUP_SIZE,
    BenchInputs,
    BenchMarket,
    build_market,
    write_dataset,
    write_peer_group,
    write_subjects,
)
from .timer import Contender, Measured, measure

FLOOR, CSV_FLOOR, PLAIN_TABLE = "gunzip and typed decode", "csv module", "the table without them"
_FLOORS = {FLOOR: "floor", CSV_FLOOR: "csv_floor", PLAIN_TABLE: "plain_table"}  # their functions in ours.py


class RowSpec(Struct, frozen=True):
    title: str
    each: str  # what is counted
    ours: str  # a function in ours.py
    peers: Mapping[str, str]  # by distribution, a function in peers.py
    beside: str  # whom the target is set against
    at_most: float  # our time over theirs
    most_bytes: int | None = None
    processor_time: bool = False  # and not time on the clock, which other work on the machine lengthens


ROWS = {
    "start": RowSpec(
        "New process to first ratio, stored company",
        "process",
        "first_ratio",
        {"edgar-ratios": "edgar_ratios", "edgartools": "edgartools"},
        "edgar-ratios",
        1,
        80_000_000,
    ),
    "ratio": RowSpec(
        "One more ratio, company loaded, no result cache",
        "ratio",
        "next_ratio",
        {"financetoolkit": "financetoolkit_ratio"},
        "financetoolkit",
        0.1,
    ),
    "import": RowSpec(
        "Import and standardise a company's whole history, one core",
        "company",
        "standardising",
        {"openbb-sec": "openbb_sec"},
        FLOOR,
        5,
    ),
    "dataset": RowSpec(
        "Import and standardise a quarterly data set, one core", "quarter", "dataset", {}, CSV_FLOOR, 10, 2_000_000_000
    ),
    "medians": RowSpec(
        f"A table of 20 ratios with their peer medians, {PEER_GROUP_SIZE} companies, processor time",
        "table",
        "table_with_medians",
        {},
        PLAIN_TABLE,
        2,
        processor_time=True,
    ),
    "screen": RowSpec(
        "Every statement recipe, every company, 10 years",
        "value",
        "market",
        {"financetoolkit": "financetoolkit_market"},
        "financetoolkit",
        0.1,
    ),
}


class BenchRow(Struct, frozen=True):
    name: str
    title: str
    each: str
    contenders: list[Measured]  # ours first
    beside: str
    at_most: float
    most_bytes: int | None
    time_ratio: float | None  # ours over theirs: the median over the rounds
    met: bool | None


class BenchReport(Struct, frozen=True):
    machine: str
    runs: int
    peers: dict[str, str]  # their versions
    inputs: BenchInputs
    market: BenchMarket | None
    rows: list[BenchRow]


def run_bench(
    workspace: Workspace,
    peers: Path | None = None,
    only: Collection[str] = (),
    runs: int = 7,
    companies: int = 3000,
    announce: Callable[[str], object] = lambda step: None,
) -> BenchReport:
    """`peers` is their virtual environment, and `companies` the size of the market that is screened."""
    for name in set(only) - ROWS.keys():
        raise RequestError(f'there is no row "{name[:40]}"; {did_you_mean(name, ROWS) or "choose " + ", ".join(ROWS)}')
    installed = environment.versions(peers) if peers else {}
    rows, market = [], None
    with TemporaryDirectory(prefix="ratiobook-bench-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        inputs = write_subjects(workspace, folder)
        for name in (name for name in ROWS if not only or name in only):
            if name == "dataset" and not write_dataset(workspace, folder):
                if only:
                    raise RequestError("that row needs one of the SEC's quarterly data sets in the store; import one")
                announce("No quarterly data set is stored, so that row is left out")
                continue
            if name == "medians":
                write_peer_group(workspace, folder)
            if name == "screen":
                announce(f"Building a market of {companies:,} copies, which can take minutes")
                market = build_market(workspace, folder, companies)
            announce(f"Timing: {ROWS[name].title}")
            rows.append(_row(name, folder, runs, peers, installed))
    versions = {peer: installed[peer] for spec in ROWS.values() for peer in spec.peers if peer in installed}
    return BenchReport(_machine(), runs, versions, inputs, market, rows)


def _row(name: str, folder: Path, runs: int, peers: Path | None, installed: Collection[str]) -> BenchRow:
    spec, script = ROWS[name], str(Path(__file__).with_name("peers.py"))
    contenders = [Contender("ratiobook", spec.ours)]
    if spec.beside in _FLOORS:
        contenders.append(Contender(spec.beside, _FLOORS[spec.beside]))
    absent = []
    for peer, function in spec.peers.items():
        if peers and peer in installed:
            contenders.append(Contender(peer, function, script, str(environment.interpreter(peers))))
        else:
            absent.append(Measured(peer, not_run="not installed"))
    measured = measure(contenders, folder, runs, from_start=name == "start", processor_time=spec.processor_time)
    return judged(name, [*measured, *absent])


def judged(name: str, measured: list[Measured]) -> BenchRow:
    spec, ours = ROWS[name], measured[0]
    theirs = next(other for other in measured if other.name == spec.beside)
    ratio = met = None
    if ours.runs and theirs.runs:
        ratio = median(mine / other for mine, other in zip(ours.runs, theirs.runs, strict=True))
        met = ratio <= spec.at_most and not (spec.most_bytes and (ours.peak_bytes or 0) > spec.most_bytes)
    return BenchRow(name, spec.title, spec.each, measured, spec.beside, spec.at_most, spec.most_bytes, ratio, met)


def _machine() -> str:
    memory = f"{psutil.virtual_memory().total / 1e9:.0f} GB"
    system = f"{platform.system()} {platform.machine()}"
    return f"{system}, {os.cpu_count()} cores, {memory}, Python {platform.python_version()}"
