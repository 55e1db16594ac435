"""Every number that a filing or company facts holds for a period, under the words by which it can be found."""

from collections.abc import Iterable, Iterator
from datetime import date

import msgspec
from msgspec import Raw, Struct

from ...engine.core.ledger import Leaf
from ...metrics.facts.table import unit_of
from ...metrics.history.printed.listing import ListedFact
from .filing import Fact, FilingSection, PresentedLine, XbrlFiling
from .items import member_labels
from .lookup import members_named
from .names import readable
from .statements import belongs

_NOTES, _COMPANY_FACTS = "Notes", "Company facts"
_Row = tuple[FilingSection, PresentedLine]


class _LabelledConcept(Struct):
    label: str | None = None
    units: dict[str, Raw] = {}


class _LabelledFacts(Struct):
    facts: dict[str, dict[str, _LabelledConcept]] = {}


def listed_facts(filing: XbrlFiling, start: date | None, end: date) -> Iterator[ListedFact]:
    """Without a start, flows of any length up to the end count too."""
    rows: dict[str, list[_Row]] = {}
    for section in filing.sections:
        for line in section.lines:
            rows.setdefault(line.concept, []).append((section, line))
    for concept, facts in filing.facts.items():
        starts = [start] if start else dict.fromkeys(fact.start for fact in facts if fact.end == end)
        numbers = {fact.dimensions: fact for first in starts for fact in filing.numbers(concept, first, end)}
        for fact, members in zip(numbers.values(), members_named(list(numbers)), strict=True):
            title, row = _where_printed(fact, rows.get(concept, []))
            leaf = Leaf("concept", concept, unit_of(fact.unit or "")[0], members=members or None)
            label, parts = filing.label(concept), member_labels(filing, fact.dimensions)
            yield ListedFact(leaf, label, title, "", concept, fact.dimensions, parts, row)


def _where_printed(fact: Fact, rows: Iterable[_Row]) -> tuple[str, str]:
    """The title of the first section that prints the fact, and its label there."""
    for section, line in rows:
        if fact.dimensions == line.dimensions or belongs(fact, section):
            return section.title.removeprefix("Disclosure - ").removeprefix("Statement - ") or _NOTES, line.label
    return _NOTES, ""


def listed_concepts(documents: Iterable[bytes], end: date) -> Iterator[ListedFact]:
    """The concepts of company facts that mention the day. Only reading one shows whether it has a figure."""
    day = end.isoformat().encode()
    for document in documents:
        for taxonomy, concepts in msgspec.json.decode(document, type=_LabelledFacts).facts.items():
            for name, found in concepts.items():
                concept = f"{taxonomy}:{name}"
                for unit in {unit_of(written)[0]: None for written, raw in found.units.items() if day in bytes(raw)}:
                    label = found.label or readable(concept)
                    yield ListedFact(Leaf("concept", concept, unit), label, _COMPANY_FACTS, concept=concept)
