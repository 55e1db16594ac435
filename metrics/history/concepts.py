"""Reads any raw concept, so that it has the same versions, vantage and derived quarters as a metric."""

from collections.abc import Sequence

from ...engine.core.remarks import Remark
from ...engine.core.units import Unit
from ...engine.language.definitions import Kind, Metric
from ..facts.company_facts import read_facts, units_reported
from ..facts.record import DATE_SLACK, Grade
from ..facts.table import Dates, FactTable, Layer, Origin
from ..remarks import FigureAbsence
from ..rules.rulebook import Rule
from .history import History
from .versions import Version, Versions


def read_concept(
    history: History, documents: Sequence[bytes], concept: str, unit: Unit
) -> tuple[Rule, Versions] | Remark:
    """A rule and versions for the concept, or why there are none."""
    table = read_facts(documents, {concept: unit})
    series = table.series.get(concept)
    if not series:
        other = next((found for document in documents for found in units_reported(document, concept)), None)
        if other and other.dimension != unit.dimension:
            return FigureAbsence.CONCEPT_IN_OTHER_UNIT(subject=concept, unit=other, asked=unit)
        return FigureAbsence.CONCEPT_NOT_REPORTED(subject=concept, company=history.company.name)
    flows = sum(table.columns[number].start > 0 for number in series)
    kind = Kind.BALANCE if 2 * flows < len(series) else _kind_of_duration(concept, unit)
    return Rule(Metric(name=concept, title=concept, kind=kind, unit=unit)), _versions(history, table, concept)


def _kind_of_duration(concept: str, unit: Unit) -> Kind:
    if "Average" in concept or unit in (Unit.RATIO, Unit.PERCENT):
        return Kind.AVERAGE
    return Kind.PER_SHARE if unit is Unit.MONEY_PER_SHARE else Kind.FLOW


def _versions(history: History, table: FactTable, concept: str) -> Versions:
    """Dates that are a few days off are moved onto the periods of the company's statements."""
    order = {filing.accession: index for index, filing in enumerate(history.filings)}
    spans = {(column.start, column.end) for column in history.record.columns if column.start}
    layer = Layer(Origin.tagged(concept), table.series[concept])
    versions: dict[Dates, list[Version]] = {}
    for number, value in layer.values.items():
        column = table.columns[number]
        filing = order.get(table.filings[column.filing].accession)
        if filing is not None:
            dates = (column.start, column.end)
            if column.start and dates not in spans:
                dates = min((span for span in spans if _near(span, dates)), default=dates)
            versions.setdefault(dates, []).append(Version(filing, Grade.WHOLE, number, value, layer))
    return {dates: sorted(found, key=lambda version: version.filing) for dates, found in versions.items()}


def _near(one: Dates, other: Dates) -> bool:
    return abs(one[0] - other[0]) <= DATE_SLACK and abs(one[1] - other[1]) <= DATE_SLACK
