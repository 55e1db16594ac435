"""From a table of facts to a `Record`. An answer from a cached record loads none of this."""

from collections.abc import Iterable

from msgspec import Raw, msgpack

from ..rules.rulebook import Rulebook
from ..statements.tree import PrintedReport
from .calendar import QUARTER_DAYS
from .checks.withhold import withhold_implausible
from .company_facts import read_facts
from .industry import SHAPE_METRICS, shape_of
from .inference.infer import infer
from .printed import label_lines, printed_columns
from .record import DATE_SLACK, Findings, Grade, Record
from .resolved import Resolved
from .resolver import resolve
from .splits import assign_share_bases
from .table import PERIODIC_FORMS, Column, FactTable, Filing, FilingFacts

_CORE = ("revenue", "net_income", "net_income_including_minorities", "operating_cash_flow", "operating_income")
_COVER_DAYS = 125  # the longest after its period that a cover's share count is dated
_split_by_metric = msgpack.Decoder(dict[str, Raw]).decode  # quicker than packing each metric by itself


def standardise(
    documents: Iterable[bytes | FilingFacts], rulebook: Rulebook, reports: Iterable[PrintedReport] = ()
) -> Record:
    """`documents` are in the shape of company facts. `reports` are the printed statements of any of their filings."""
    return record_of(read_facts(documents, rulebook.concepts_wanted), rulebook, reports)


def record_of(table: FactTable, rulebook: Rulebook, reports: Iterable[PrintedReport] = ()) -> Record:
    printed = printed_columns(table, reports, rulebook)
    resolved, filings = resolve(table, rulebook, printed), table.filings
    _date_filings(filings, resolved)
    core, grades = _core_columns(filings, resolved), _grades(resolved)
    _tidy_dates(filings, resolved, core | resolved.whole["balance"])
    _date_covers(filings, resolved)
    _shape_filings(filings, resolved)
    withhold_implausible(table, resolved, rulebook)
    zeros = infer(table, resolved, rulebook, printed) if table.is_filed else {}
    assign_share_bases(table, resolved, rulebook.groups.split_ratios)
    notes, refused, figures = resolved.notes, resolved.refused, resolved.printed
    findings = {
        name: Findings(layers, notes.get(name, {}), refused.get(name, {}), figures.get(name, {}))
        for name, layers in resolved.layers.items()
    }
    label_lines(findings, resolved, printed)
    packed = _split_by_metric(msgpack.encode(findings))
    return Record(filings, resolved.columns, sorted(core), grades, packed, zeros)


def _date_filings(filings: list[Filing], resolved: Resolved) -> None:
    """A filing's own period ends at its last whole statement; later dates in it are subsequent events.

    A periodic report in which no statement is whole ends with its last net income.
    """
    whole = [resolved.columns[number] for numbers in resolved.whole.values() for number in numbers]
    incomes = (resolved.columns[number] for number in resolved.of("net_income"))
    periodic = [column for column in incomes if filings[column.filing].form in PERIODIC_FORMS]
    for columns in (whole, periodic):
        undated = [not filing.end for filing in filings]
        for column in columns:
            filing = filings[column.filing]
            if undated[column.filing] and (filing.filed is None or column.end <= filing.filed.toordinal()):
                filing.end = max(filing.end, column.end)


def _core_columns(filings: list[Filing], resolved: Resolved) -> set[int]:
    """The periods that have a main line, and that had ended by their filing's own period."""
    core: set[int] = set()
    for number in set[int]().union(*map(resolved.of, _CORE)):
        column = resolved.columns[number]
        filing = filings[column.filing]
        if column.start and (column.end <= filing.end + DATE_SLACK or filing.filed is None):
            core.add(number)
    return core


def _grades(resolved: Resolved) -> dict[str, dict[int, int]]:
    grades = {statement: dict.fromkeys(numbers, Grade.WHOLE.value) for statement, numbers in resolved.whole.items()}
    columns, summaries = resolved.columns, resolved.of("revenue").keys() & resolved.of("net_income").keys()
    quarters = (number for number in summaries if columns[number].end - columns[number].start < QUARTER_DAYS.stop)
    grades["income"] = dict.fromkeys(quarters, Grade.SUMMARY.value) | grades["income"]
    return grades


def _tidy_dates(filings: list[Filing], resolved: Resolved, anchors: set[int]) -> None:
    """Moves dates that are a few days off onto the first-filed boundary near them, so that periods tile."""
    columns, statements = resolved.columns, resolved.whole["income"] | resolved.whole["balance"]
    boundaries: dict[int, int] = {}  # by each day near it
    order = sorted(anchors, key=lambda n: (columns[n].filing, n not in statements, -columns[n].end, columns[n].start))
    for column in (columns[number] for number in order):
        for day in (column.end, column.start - 1) if column.start else (column.end,):
            if day not in boundaries:
                for near in range(day - DATE_SLACK, day + DATE_SLACK + 1):
                    boundaries.setdefault(near, day)
    resolved.columns = list(columns)
    for number, column in enumerate(columns):
        # A lone balance on 1 January is the opening figure under a new standard, and not that of 31 December.
        if column.start or number in anchors:
            end = boundaries.get(column.end, column.end)
            start = column.start and boundaries.get(column.start - 1, column.start - 1) + 1
            if (start, end) != (column.start, column.end):
                resolved.columns[number] = Column(column.filing, start, end)
                if column.filing >= 0 and column.end == filings[column.filing].end:
                    filings[column.filing].end = end


def _date_covers(filings: list[Filing], resolved: Resolved) -> None:
    """The cover's share count is dated weeks after the period; it is kept under the period that it covers."""
    for number in resolved.of("cover_shares_outstanding"):
        column = resolved.columns[number]
        end = filings[column.filing].end
        if 0 < column.end - end <= _COVER_DAYS:
            resolved.columns[number] = Column(column.filing, 0, end)


def _shape_filings(filings: list[Filing], resolved: Resolved) -> None:
    """Marks each filing with the industry that the figures of its own period look like."""
    columns = resolved.columns
    own = {number: c.filing for number, c in enumerate(columns) if c.filing >= 0 and c.end == filings[c.filing].end}
    figures: dict[int, dict[str, float]] = {}
    for name in SHAPE_METRICS:
        series = resolved.of(name)
        for number in sorted(series.keys() & own.keys(), key=lambda number: -columns[number].start):
            figures.setdefault(own[number], {})[name] = series[number]
    for index, found in figures.items():
        if "total_assets" in found:
            filings[index].shape = shape_of(found).value
