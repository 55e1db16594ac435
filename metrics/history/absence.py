"""When a figure on file stops counting, and what it means that there is none."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from ...engine.core.company import Industry
from ...engine.core.periods import Period
from ...engine.core.values import ZERO, Input, OriginCode, Status, Value, missing, not_applicable
from ...engine.language.definitions import Kind, Metric
from ..facts.inference.remarks import Inferred, UntaggedAbsence
from ..facts.record import Grade
from ..facts.table import Amount, Dates, Layer, Origin, close
from ..remarks import FigureAbsence, FigureFault, FigureNote
from .gist import Gist
from .history import History
from .timeline import RECAST, Timeline
from .vantage import Vantage
from .versions import Version, Versions

# Up to this size a recast elsewhere gets a note; above it, figures from before and after must not meet.
TOLERABLE_RECAST = 0.05
_MEMORY_DAYS = 3 * 366  # for this long after a line was last shown, its absence is suspect
# A line that was merged into another, as a share of total assets: above the first it is not proved zero, and above
# the second it may not be assumed so either.
_TRIVIAL, _MATERIAL = 0.001, 0.02
_STATEMENT_NAMES = {"income": "income statement", "balance": "balance sheet", "cashflow": "cash flow statement"}
# If one of these totals has been recast, so has its statement.
TOTALS = {"income": ("revenue",), "balance": ("total_assets", "current_liabilities")}
# If one of these is a printed line, its statement is at hand as printed.
_PRINTED = {
    "income": ("net_income", "net_income_including_minorities", "revenue"),
    "balance": ("total_assets", "total_liabilities_and_equity"),
    "cashflow": ("operating_cash_flow", "financing_cash_flow"),
}
_CURRENT = ("current_assets", "current_liabilities")


class _MergedLine(Struct, frozen=True):
    amount: Amount
    share: float  # of total assets


def in_force(vantage: Vantage, line: Timeline, dates: Dates) -> Version | None:
    """The newest version, marked if a later filing recast its statement and left this line out."""
    known = vantage.known
    version = line.newest(dates, known)
    if version is None or version.filing + 1 == known or version.refusal or not line.is_amount:
        return version
    for name in TOTALS.get(line.metric.statement, ()):
        total = vantage.history.timeline(name)
        now = total.newest(dates, known)
        then = total.newest(dates, version.filing + 1) if now and now.filing > version.filing else None
        if now and then and not close(then.value, now.value, RECAST):
            note = FigureNote.PREDATES_RECAST(total=name, filed=vantage.history.when_filed(now.filing))
            if not close(then.value, now.value, TOLERABLE_RECAST):
                return replace(version, refusal=FigureFault.SUPERSEDED_BY_RECAST(cause=note))
            return replace(version, note=version.note or note)
    return version


def absent(vantage: Vantage, line: Timeline, period: Period, industry: Industry) -> Gist:
    """For a metric that no filing gives: zero where that is proved, or else why there is no figure."""
    history, metric, end = vantage.history, line.metric, period.end.toordinal()
    statement = _statement_of(metric)
    if (filing := history.first_to_present(statement, end)) is not None and filing >= vantage.known:
        filing = None
    if industry in metric.not_for and (line.first_tagged is None or line.first_tagged >= vantage.known):
        return _unsuited(metric, industry, omitted=filing is not None)
    if filing is None:
        return _lacking(FigureAbsence.NO_STATEMENT, metric, period, statement=_STATEMENT_NAMES[statement])
    if metric.name in history.rulebook.evidence.classified_only and _unclassified(vantage, filing, end):
        return Gist.of(not_applicable(UntaggedAbsence.UNCLASSIFIED_BALANCE_SHEET(), omitted=True))
    merged = _merged_away(vantage, line, filing, end) if metric.statement == "balance" else None
    if not (merged and merged.share > _TRIVIAL) and (proofs := _proofs_of_zero(vantage, line, period)):
        last = max([history.record.columns[number].filing for number in proofs])
        in_full = partial(_proved_zero, history, metric, period, proofs, last)
        return Gist(in_full, 0, history.filings[last].currency, last, line.is_balance)
    if metric.name in history.rulebook.lines.sums and not history.rulebook.rules[metric.name].candidates:
        # No tag can give it, so its absence from the tags says nothing.
        return _lacking(FigureAbsence.NEEDS_PRINTED_STATEMENT, metric, period, statement=_STATEMENT_NAMES[statement])
    if merged and merged.share > _MATERIAL:
        return _lacking(FigureAbsence.LINE_NO_LONGER_SHOWN, metric, period, amount=merged.amount)
    return Gist(partial(_omitted, vantage, metric, period, filing), status=Status.MISSING, omitted=True)


def _statement_of(metric: Metric) -> str:
    if metric.statement in _STATEMENT_NAMES:
        return metric.statement
    return "balance" if metric.kind is Kind.BALANCE else "income"


def _about(metric: Metric, period: Period) -> dict[str, str]:
    on = f" ({period.end})" if metric.kind is Kind.BALANCE else ""
    return {"subject": metric.name, "period": period.label, "on": on}


def _lacking(why: FigureAbsence, metric: Metric, period: Period, **more: object) -> Gist:
    return Gist(lambda: missing(why(**_about(metric, period), **more)), status=Status.MISSING)


def _unsuited(metric: Metric, industry: Industry, *, omitted: bool) -> Gist:
    def in_full() -> Value:
        reason = FigureAbsence.NOT_REPORTED_BY_INDUSTRY(subject=metric.name, industry=industry.plural)
        return not_applicable(reason, omitted=omitted)

    return Gist(in_full, status=Status.NOT_APPLICABLE, omitted=omitted)


def _omitted(vantage: Vantage, metric: Metric, period: Period, filing: int) -> Value:
    """The statement is at hand, first in this filing, and has no such line."""
    about, end = _about(metric, period), period.end.toordinal()
    nearest = _nearest(vantage, metric, end)
    if _tags_alone(vantage, _statement_of(metric), filing, end):
        hint = f" (the nearest line is {nearest})" if nearest else ""
        return missing(UntaggedAbsence.NOT_IN_COMPANY_FACTS(**about, hint=hint), omitted=True)
    if nearest:
        return missing(FigureAbsence.NOT_REPORTED_BUT_NEAREST(**about, nearest=nearest), omitted=True)
    return missing(FigureAbsence.NOT_REPORTED(**about), omitted=True)


def _proofs_of_zero(vantage: Vantage, line: Timeline, period: Period) -> list[int]:
    """Proved columns that span the period. Where nothing was paid in a year, nothing was in any part of it."""
    history, known, end = vantage.history, vantage.known, period.end.toordinal()
    if not (proofs := history.record.zeros.get(line.metric.name)):
        return []
    columns = history.record.columns
    if line.is_balance or period.start is None:
        proved = [n for n in history.columns_ending(end) if n in proofs and columns[n].filing < known]
        return sorted(proved, key=lambda n: columns[n].filing)[-1:]
    numbers, day = [], period.start.toordinal()
    while day <= end:
        holding = [n for n in history.columns_holding(day) if n in proofs and columns[n].filing < known]
        if not holding:
            return []
        numbers.append(max(holding, key=lambda n: (min(columns[n].end, end), columns[n].filing)))
        day = columns[numbers[-1]].end + 1
    return numbers


def _proved_zero(history: History, metric: Metric, period: Period, numbers: list[int], last: int) -> Value:
    """A line that no filing tags, and for which the tags of the other lines leave no room in these columns."""
    proofs, says, filing = history.record.zeros[metric.name], history.rulebook.evidence.says, history.filings[last]
    proof = ", and ".join(dict.fromkeys(says(total) for number in numbers for total in proofs[number]))
    figure = Input(
        metric.name,
        history.company.name,
        None if metric.kind is Kind.BALANCE else period.start,
        period.end,
        ZERO,
        history.source,
        history.location(Version(last, Grade.WHOLE, numbers[-1], 0, Layer(Origin(), {}))),
        filing.currency,
        accession=filing.accession,
        form=filing.form,
        filed=filing.filed,
        derivation=f"{proof}, with no such line",
        origin_code=OriginCode.ZERO_BY_TOTALS,
    )
    note = Inferred.ZERO_BY_TOTALS(proof=figure.derivation).about(metric.name, period.label)
    return Value(ZERO, figure.currency, figure, (note,))


def zero_versions(history: History, name: str) -> Versions:
    """Each filing's proof that the line is zero, for dates that no filing gives a figure for."""
    everything = Vantage(history, len(history.filings), len(history.filings))
    line, found = history.timeline(name), dict[Dates, list[Version]]()
    for number in history.record.zeros.get(name, ()):
        column = history.record.columns[number]
        merged = None if column.start else _merged_away(everything, line, column.filing, column.end)
        if (column.start, column.end) not in line.versions and not (merged and merged.share > _TRIVIAL):
            zero = Version(column.filing, Grade.WHOLE, number, 0, Layer(Origin(), {}))
            found.setdefault((column.start, column.end), []).append(zero)
    return found


def _known_up_to(vantage: Vantage, names: Iterable[str], end: int) -> Iterator[Version]:
    """Every version of these metrics, filed by the vantage date, whose period ends on this day."""
    for name in names:
        line = vantage.history.timeline(name)
        for dates in line.ending(end, end):
            yield from (version for version in line.versions.get(dates, ()) if version.filing < vantage.known)


def _unclassified(vantage: Vantage, filing: int, end: int) -> bool:
    """Filers always give current totals the standard tags. An analyst's own sheet may just lack the rows."""
    is_filed = vantage.history.filings[filing].accession is not None
    return is_filed and not any(_known_up_to(vantage, _CURRENT, end))


def _tags_alone(vantage: Vantage, statement: str, filing: int, end: int) -> bool:
    """Whether the statement is a filing's, and only company facts shows it."""
    is_filed = vantage.history.filings[filing].accession is not None
    return is_filed and not any(version.printed for version in _known_up_to(vantage, _PRINTED[statement], end))


def _nearest(vantage: Vantage, metric: Metric, end: int) -> str | None:
    """The first of the metric's stand-ins that has a figure up to this day."""
    for name in metric.nearest:
        line = vantage.history.timeline(name)
        for dates in line.ending(end, end):
            if (version := line.newest(dates, vantage.known)) and not version.refusal:
                return name
    return None


def _merged_away(vantage: Vantage, line: Timeline, filing: int, end: int) -> _MergedLine | None:
    """The last year-end balance of a line that was merged into another, and so has not fallen to zero.

    The sign is that a later report repeats that year-end's balance sheet without the line.
    """
    versions = line.versions
    for dates in reversed(line.ending(end - _MEMORY_DAYS + 1, end - 1)):
        if annual := [each for each in versions.get(dates, ()) if each.filing <= filing and not each.interim]:
            break
    else:
        return None
    last = max(annual, key=lambda version: version.filing)
    assets = reversed(vantage.history.versions("total_assets").get(dates, ()))
    repeat = next((total for total in assets if total.filing <= filing and total.grade == Grade.WHOLE), None)
    if repeat is None or any(repeat.filing <= version.filing <= filing for version in versions[dates]):
        return None
    return _MergedLine(last.value, abs(last.value) / repeat.value) if last.value and repeat.value else None
