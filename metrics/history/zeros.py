"""A line that no filing tags for a period, and that the tags of the other lines prove zero."""

from ...engine.core.periods import Period
from ...engine.core.values import ZERO, Input, OriginCode, Value
from ...engine.language.definitions import Kind, Metric
from ..facts.inference.remarks import Inferred
from ..facts.record import Grade
from ..facts.table import Layer, Origin
from .vantage import Vantage
from .versions import Version


def proved_zero(vantage: Vantage, metric: Metric, period: Period) -> Value | None:
    history, proofs = vantage.history, vantage.history.record.zeros.get(metric.name, {})
    numbers = _covering(vantage, metric, period) if proofs else None
    if not numbers:
        return None
    says = history.rulebook.evidence.says
    proof = ", and ".join(dict.fromkeys(says(total) for number in numbers for total in proofs[number]))
    last = max(history.record.columns[number].filing for number in numbers)
    filing = history.filings[last]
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


def _covering(vantage: Vantage, metric: Metric, period: Period) -> list[int] | None:
    """Proved columns that span the period. Where nothing was paid in a year, nothing was in any part of it."""
    record, end = vantage.history.record, period.end.toordinal()
    proved = {n: record.columns[n] for n in record.zeros[metric.name] if record.columns[n].filing < vantage.known}
    if metric.kind is Kind.BALANCE or period.start is None:
        return sorted((n for n, column in proved.items() if column.end == end), key=lambda n: proved[n].filing)[-1:]
    numbers, day = [], period.start.toordinal()
    while day <= end:
        holding = [n for n, column in proved.items() if column.start <= day <= column.end]
        if not holding:
            return None
        numbers.append(max(holding, key=lambda n: (min(proved[n].end, end), proved[n].filing)))
        day = proved[numbers[-1]].end + 1
    return numbers
