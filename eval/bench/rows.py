"""Running the rows of the benchmark, and what they show."""

import os
import platform
from collections.abc import Callable, Collection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from msgspec import Struct

from ...book.workspace import Workspace
from ...engine.core.errors import RequestError, did_you_mean
from . import environment
from .inputs import (
    BenchInputs,
    BenchMarket,
    build_market,
    write_archive,
    write_dataset,
    write_peer_group,
    write_subjects,
)
from .targets import LARGE_MARKET, MARKET_ROWS, ROWS, SMALL_ROWS
from .timer import Contender, Measured, measure

_SMALLEST_SECOND_MARKET = 100  # below this, starting up takes longer than the companies do
_COMPANIES_FROM_NOTHING = 1000  # over all the runs of a row that starts without caches


class BenchRow(Struct, frozen=True):
    name: str
    title: str
    each: str
    contenders: list[Measured]  # ours first
    beside: str
    at_most: float | None
    most_bytes: int | None
    time_ratio: float | None  # ours over theirs: the median over the rounds
    met: bool | None
    companies: int | None  # the size of the market, for a row on one


class BenchReport(Struct, frozen=True):
    machine: str
    runs: int
    peers: dict[str, str]  # their versions
    inputs: BenchInputs
    market: BenchMarket | None  # the largest of `markets`
    rows: list[BenchRow]
    markets: list[BenchMarket]


def run_bench(
    workspace: Workspace,
    peers: Path | None = None,
    only: Collection[str] = (),
    runs: int = 7,
    companies: int = LARGE_MARKET,
    announce: Callable[[str], object] = lambda step: None,
) -> BenchReport:
    """`peers` is their virtual environment. The market has this many `companies`, and again a tenth as many."""
    for name in set(only) - ROWS.keys():
        raise RequestError(f'there is no row "{name[:40]}"; {did_you_mean(name, ROWS) or "choose " + ", ".join(ROWS)}')
    installed = environment.versions(peers) if peers else {}
    small, on_market = ([name for name in table if not only or name in only] for table in (SMALL_ROWS, MARKET_ROWS))
    rows, markets = list[BenchRow](), list[BenchMarket]()

    def run(name: str, folder: Path, size: int | None = None) -> None:
        announce(f"Timing: {ROWS[name].title}")
        rows.append(_row(name, folder, runs, peers, installed, size))

    with TemporaryDirectory(prefix="ratiobook-bench-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        inputs = write_subjects(workspace, folder)
        for name in small:
            if name == "dataset" and not write_dataset(workspace, folder):
                if only:
                    raise RequestError("that row needs one of the SEC's quarterly data sets in the store; import one")
                announce("No quarterly data set is stored, so that row is left out")
                continue
            if name == "medians":
                write_peer_group(workspace, folder)
            run(name, folder)
        for size in _sizes(companies) if on_market else ():
            announce(f"Making a market of {size:,} copies, which can take minutes")
            originals = write_archive(workspace, place := folder / str(size), size)
            if on_market != ["files"]:  # which imports the archive itself
                markets.append(build_market(place, size, originals))
            for name in on_market:
                run(name, place, size)
    versions = {peer: installed[peer] for spec in ROWS.values() for peer in spec.peers if peer in installed}
    return BenchReport(_machine(), runs, versions, inputs, markets[-1] if markets else None, rows, markets)


def _sizes(companies: int) -> list[int]:
    """Two sizes show how time and memory grow."""
    return [companies // 10, companies] if companies // 10 >= _SMALLEST_SECOND_MARKET else [companies]


def _row(
    name: str, folder: Path, runs: int, peers: Path | None, installed: Collection[str], companies: int | None
) -> BenchRow:
    spec, script = ROWS[name], str(Path(__file__).with_name("peers.py"))
    module = f"{__package__}.{'screens' if companies else 'start' if name == 'start' else 'ours'}"
    contenders = [Contender("ratiobook", spec.ours, module)]
    if spec.floor:
        contenders.append(Contender(spec.beside, spec.floor, module))
    absent = []
    for peer, function in spec.peers.items():
        if peers and peer in installed:
            contenders.append(Contender(peer, function, script, str(environment.interpreter(peers))))
        else:
            absent.append(Measured(peer, not_run="not installed"))
    if spec.from_nothing and companies:
        runs = max(1, min(runs, _COMPANIES_FROM_NOTHING // companies))
    measured = measure(
        contenders,
        folder,
        runs,
        from_start=name == "start",
        processor_time=spec.processor_time,
        rehearse=not spec.from_nothing,
    )
    return judged(name, [*measured, *absent], companies)


def judged(name: str, measured: list[Measured], companies: int | None = None) -> BenchRow:
    spec, ours = ROWS[name], measured[0]
    theirs, at_most = next(other for other in measured if other.name == spec.beside), spec.target(companies)
    ratio = met = None
    if ours.runs and theirs.runs:
        ratio = median(mine / other for mine, other in zip(ours.runs, theirs.runs, strict=True))
        if at_most:
            met = ratio <= at_most and not (spec.most_bytes and (ours.peak_bytes or 0) > spec.most_bytes)
    return BenchRow(name, spec.title, spec.each, measured, spec.beside, at_most, spec.most_bytes, ratio, met, companies)


def _machine() -> str:
    memory = f"{psutil.virtual_memory().total / 1e9:.0f} GB"
    system = f"{platform.system()} {platform.machine()}"
    return f"{system}, {os.cpu_count()} cores, {memory}, Python {platform.python_version()}"
