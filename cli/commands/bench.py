"""`recipe bench`."""

from pathlib import Path
from typing import Annotated

from ...engine.core.errors import RequestError, SourceError
from ...eval.bench import environment
from ...eval.bench.inputs import BenchMarket, Stage
from ...eval.bench.rows import BenchReport, BenchRow, run_bench
from ...eval.bench.targets import LARGE_MARKET, ROWS
from ...eval.bench.timer import Measured
from .. import options, output
from ..parameters import Exit, Option


def command(
    peers: Annotated[
        Path | None, Option("--peers", metavar="FOLDER", help="The virtual environment of the other tools.")
    ] = None,
    install: Annotated[bool, Option("--install", help="Make that environment and download them first.")] = False,
    only: Annotated[
        list[str] | None,
        Option("--only", metavar="ROW", help=f"One of {', '.join(ROWS)}. May be repeated."),
    ] = None,
    runs: Annotated[int, Option("--runs", metavar="N", min=1, max=1000, help="Timed runs of each.")] = 7,
    companies: Annotated[
        int, Option("--companies", metavar="N", min=2, max=50_000, help="The size of the market screened.")
    ] = LARGE_MARKET,
    as_json: options.Json = False,
    home: options.Home = None,
) -> None:
    """Measure speed and memory, beside other tools if you have them.

    It works on copies of your stored companies, or of the sample, and fetches nothing. The last four rows run on
    a market of --companies copies, and from 1,000 also on one a tenth as large. They take minutes.

    Examples:
      recipe bench --companies 100
      recipe bench --peers ~/ratiobook-peers --install
      recipe bench --peers ~/ratiobook-peers --only start --json
    """
    peers = peers and peers.expanduser()
    if install:
        if peers is None:
            raise RequestError("--install needs --peers FOLDER, the place to install into")
        output.note(f"Installing {', '.join(environment.REQUIREMENTS)}")
        environment.install(peers)
    report = run_bench(options.open_book(home).workspace, peers, only or (), runs, companies, output.note)
    if as_json:
        output.print_json(report)
    else:
        _print(report)
    raise Exit(SourceError.exit_code if any(row.contenders[0].not_run for row in report.rows) else 0)


def _print(report: BenchReport) -> None:
    inputs = report.inputs
    output.say(f"{report.machine}. Medians of up to {report.runs} runs, taken in turns.")
    output.say(f"From the {inputs.source}: {', '.join(inputs.subjects)} ({_megabytes(inputs.subject_bytes)} each).")
    for row in report.rows:
        output.heading(f"{row.title} ({row.companies:,} companies)" if row.companies else row.title)
        lines = [(f"{m.name} {report.peers.get(m.name, '')}".strip(), _result(m, row)) for m in row.contenders]
        market = next((m for m in report.markets if row.name == "screen" and m.copies == row.companies), None)
        output.labelled([*lines, _verdict(row), *(_market(market) if market else [])], width=26)
    if not report.peers:
        output.say("\nTo compare with other tools, add --peers FOLDER --install.")


def _result(measured: Measured, row: BenchRow) -> str:
    if measured.seconds is None:
        return f"not run: {measured.not_run}"
    if row.each == "value":
        speed = f"{1e-6 / measured.seconds:,.2f} million values a second"
    else:
        speed = f"{measured.seconds * 1000:,.{3 if measured.seconds < 0.01 else 0}f} ms a {row.each}"
    return speed + (f", peak {_megabytes(measured.peak_bytes)}" if measured.peak_bytes else "")


def _verdict(row: BenchRow) -> tuple[str, str]:
    if row.at_most is None:
        return "ratio", f"{row.time_ratio:.3g} × the time of {row.beside}" if row.time_ratio else "not compared"
    memory = f" and {_megabytes(row.most_bytes)}" if row.most_bytes else ""
    target = f"at most {row.at_most:g} × the time of {row.beside}{memory}"
    if row.time_ratio is None:
        return "target", f"{target}: not compared"
    return "target", f"{target}: {'met' if row.met else 'missed'}, at {row.time_ratio:.3g} ×"


def _market(market: BenchMarket) -> list[tuple[str, str]]:
    stages = {"importing, once": market.importing, "first screen, once": market.tabulating}
    return [
        ("market", f"{market.copies:,} copies of {market.originals:,} companies, {_megabytes(market.archive_bytes)}"),
        ("values", f"{market.values:,}, of which {market.numbers:,} are numbers and the rest reasons for having none"),
        *((name, _stage(stage)) for name, stage in stages.items()),
    ]


def _stage(stage: Stage) -> str:
    used = f"{stage.processor_seconds:,.1f} s of processor time"
    return f"{stage.seconds:,.1f} s ({used}), peak {_megabytes(stage.peak_bytes)} in all processes"


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.{1 if size < 1e7 else 0}f} MB"
