"""A company's history at the SEC, with the way back to the documents that it was worked out from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, timedelta
from functools import cached_property

from msgspec.structs import replace

from ...engine.core.ledger import Leaf
from ...engine.core.remarks import Remark
from ...engine.core.values import Input, Value
from ...metrics.facts.table import Filing
from ...metrics.history.versions import History, Version, Versions
from ...metrics.rules.rulebook import Rule
from ...metrics.statements.tree import PrintedReport
from ..companies.json_shapes import StoredFiling
from .remarks import SecNote


class FactsHistory(History):
    """`SecSource` sets these attributes."""

    documents: Callable[[], list[bytes]]  # in the shape of company facts
    stored: Mapping[str, StoredFiling]  # by `accession_of`
    left_out: Sequence[StoredFiling]  # stored, but of unknown date, when a date is asked for
    wordings: Callable[[], Iterable[bool | None]]  # each stored filing's `names_years_by_start`, newest first
    printed: Callable[[str], PrintedReport]  # by the accession of a stored filing

    def printed_report(self, filing: int) -> PrintedReport | None:
        accession = self.filings[filing].accession or ""
        return self.printed(accession) if accession in self.stored else None

    def wording(self) -> bool | None:
        return next((said for said in self.wordings() if said is not None), None)

    @cached_property
    def raw_concepts(self) -> dict[Leaf, tuple[Rule, Versions] | Remark]:
        return {}

    @cached_property
    def undated(self) -> dict[str, date]:
        """By accession, the `stand_in_date` of each filing whose date is unknown."""
        unknown = {accession for accession, stored in self.stored.items() if not stored.filed}
        return {f.accession: f.filed for f in self.filings if f.accession in unknown and f.filed} if unknown else {}

    def location(self, version: Version) -> str:
        return self.place_of(version.filing)

    def place_of(self, filing: int) -> str:
        accession = self.filings[filing].accession or ""
        if (stored := self.stored.get(accession)) and not stored.accession:
            return stored.file
        folder = f"https://www.sec.gov/Archives/edgar/data/{self.company.cik}/{accession.replace('-', '')}"
        return f"{folder}/{accession}-index.htm"

    def name_of(self, filing: int) -> str:
        report = self.filings[filing]
        if report.accession in self.undated:
            return f"the {report.form} to {date.fromordinal(report.end or 1)} (date filed unknown)"
        return f"the {report.form} filed {report.filed}"

    def when_filed(self, filing: int, verb: str = "filed on") -> str:
        return "of unknown date" if self.filings[filing].accession in self.undated else super().when_filed(filing, verb)

    def without_stand_ins(self, value: Value) -> Value:
        """The value without the made-up dates and accession numbers that only served to put filings in order."""
        figure = value.input and self._cleared(value.input)
        if figure == value.input:
            return value
        return replace(value, input=figure, notes=(*value.notes, SecNote.FILING_DATE_UNKNOWN()))

    def _cleared(self, figure: Input) -> Input:
        figure = replace(figure, parts=tuple(map(self._cleared, figure.parts)))
        if figure.accession is None or figure.accession not in self.undated:
            return figure
        return replace(figure, accession=self.stored[figure.accession].accession, filed=None)


def accession_of(stored: StoredFiling) -> str:
    return stored.accession or stored.key


def stand_in_date(stored: StoredFiling, known: Sequence[Filing], others: Sequence[StoredFiling]) -> date:
    """Puts a filing of unknown date after its period and after other reports on it. It is never shown."""
    same_period = [filing.filed for filing in known if filing.end == stored.end.toordinal()]
    same_period += [other.filed for other in others if other.end == stored.end]
    return max([min(stored.end, date.max - timedelta(1)) + timedelta(1), *filter(None, same_period)])
