"""Any one figure of a filing, in its statements or its notes, by its printed label or its concept."""

from collections.abc import Iterable, Iterator
from datetime import date
from difflib import get_close_matches
from typing import NamedTuple, get_args

from .filing import FilingSection, XbrlFiling
from .items import FoundItem, Item, item_of, not_found
from .names import local_name, words
from .remarks import InFiling, span
from .statements import StatementKind, rows, statement_section

_LABELS_SUGGESTED = 8


class _Printed(NamedTuple):
    heading: str
    item: Item

    @property
    def full_name(self) -> str:
        return f"{self.heading.rstrip(': ')}: {self.item.label}" if self.heading else self.item.label


def line(filing: XbrlFiling, label: str, start: date | None, end: date) -> FoundItem:
    """The line with this label, or "heading: label", with its printed sign. The statements come before the notes."""
    wanted = words(label)
    statements = [section for kind in get_args(StatementKind) if (section := statement_section(filing, kind))]
    seen: list[_Printed] = []
    for printed in (
        _printed_lines(filing, statements, start, end),
        _printed_lines(filing, filing.sections, start, end),
        _unplaced(filing, start, end),
    ):
        seen += printed
        matches: dict[object, _Printed] = {}
        for entry in seen:
            if wanted and wanted in (words(entry.item.label), words(entry.full_name)):
                matches.setdefault(entry.item.facts, entry)
        if len(matches) == 1:
            return FoundItem(matches.popitem()[1].item)
        if matches:
            cause = InFiling.LINE_AMBIGUOUS(label=label, count=len(matches))
            return not_found(cause, _told_apart(list(matches.values())), ambiguous=True)
    labels = list(dict.fromkeys(entry.item.label for entry in seen))
    similar = [name for name in labels if wanted and set(wanted) <= set(words(name))]
    cause = InFiling.LINE_NOT_PRINTED(label=label, when=span(start, end))
    return not_found(cause, similar[:_LABELS_SUGGESTED] or get_close_matches(label[:200], labels))


def concept(filing: XbrlFiling, name: str, start: date | None, end: date) -> FoundItem:
    """The consolidated number of `prefix:Name`, or of `Name` if one taxonomy has it, with its tagged sign."""
    wanted = name.strip().casefold()
    known = [c for c in filing.facts if wanted in (c.casefold(), local_name(c).casefold())]
    if not known:
        similar = get_close_matches(name[:200], filing.facts, cutoff=0.8)
        return not_found(InFiling.CONCEPT_NOT_IN_FILING(concept=name), similar)
    if len(known) > 1:
        return not_found(InFiling.CONCEPT_AMBIGUOUS(count=len(known), concept=name), known, ambiguous=True)
    if fact := filing.consolidated(known, start, end):
        return FoundItem(item_of(filing.label(fact.concept), fact))
    cause = InFiling.CONCEPT_ONLY_FOR_PARTS if filing.numbers(known[0], start, end) else InFiling.CONCEPT_LACKS_PERIOD
    return not_found(cause(concept=known[0], when=span(start, end)))


def _printed_lines(
    filing: XbrlFiling, sections: Iterable[FilingSection], start: date | None, end: date
) -> Iterator[_Printed]:
    for section in sections:
        headings: dict[int, str] = {}
        for row in rows(filing, section, start, end):
            headings = {depth: text for depth, text in headings.items() if depth < row.depth}
            if row.fact is None or row.value is None:
                headings[row.depth] = row.label
            else:
                yield _Printed(headings[max(headings)] if headings else "", Item(row.label, row.value, (row.fact,)))


def _unplaced(filing: XbrlFiling, start: date | None, end: date) -> Iterator[_Printed]:
    """Every consolidated number under its label, whether or not a section prints it."""
    for name in filing.facts:
        if fact := filing.consolidated([name], start, end):
            yield _Printed("", item_of(filing.label(name), fact))


def _told_apart(matches: list[_Printed]) -> list[str]:
    """Names that would each find one line: with its heading if that is enough, or else its concept."""
    names = [match.full_name for match in matches]
    return [
        name if match.heading and names.count(name) == 1 else _address(match)
        for name, match in zip(names, matches, strict=True)
    ]


def _address(match: _Printed) -> str:
    fact = match.item.facts[0]
    return " ".join([fact.concept, *(member for _, member in fact.dimensions)])
