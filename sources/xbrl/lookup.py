"""Any one figure of a filing, in its statements or its notes, by its printed label or its concept."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from difflib import get_close_matches
from typing import NamedTuple, get_args

from ...engine.text.words import quotable, words
from .filing import Dimensions, FilingSection, XbrlFiling
from .items import FoundItem, Item, item_of, member_labels, not_found, qualified_item
from .names import local_name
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


def concept(filing: XbrlFiling, name: str, start: date | None, end: date, members: str | None = None) -> FoundItem:
    """The number of `prefix:Name`, or of `Name` if one taxonomy has it, with its tagged sign.

    It is the consolidated one unless `members` names all the members of another, by their names or their labels.
    """
    wanted = name.strip().casefold()
    known = [c for c in filing.facts if wanted in (c.casefold(), local_name(c).casefold())]
    if not known:
        similar = get_close_matches(name[:200], filing.facts, cutoff=0.8)
        return not_found(InFiling.CONCEPT_NOT_IN_FILING(concept=name), similar)
    if len(known) > 1:
        return not_found(InFiling.CONCEPT_AMBIGUOUS(count=len(known), concept=name), known, ambiguous=True)
    if members and filing.numbers(known[0], start, end):
        return _for_members(filing, known[0], members, start, end)
    if fact := filing.consolidated(known, start, end):
        return FoundItem(item_of(filing.label(fact.concept), fact))
    parts = list(dict.fromkeys(fact.dimensions for fact in filing.numbers(known[0], start, end)))
    cause = InFiling.CONCEPT_ONLY_FOR_PARTS if parts else InFiling.CONCEPT_LACKS_PERIOD
    return not_found(cause(concept=known[0], when=span(start, end)), members_named(parts))


def members_named(parts: Sequence[Dimensions]) -> list[str]:
    """For each part of the company, text that tells it from the others. Axes are named only where they must be."""
    short = [", ".join(_member_name(member) for _, member in dimensions) for dimensions in parts]
    keys = [_members_key(text) for text in short]
    return [
        quotable(text if keys.count(key) == 1 else _with_axes(dimensions))
        for text, key, dimensions in zip(short, keys, parts, strict=True)
    ]


def _for_members(filing: XbrlFiling, name: str, members: str, start: date | None, end: date) -> FoundItem:
    facts = {fact.dimensions: fact for fact in reversed(filing.numbers(name, start, end)) if fact.dimensions}
    wanted, parts = _members_key(members), list(reversed(facts))
    names = dict(zip(parts, members_named(parts), strict=True))
    for spelling in (
        _with_axes,
        lambda dimensions: ", ".join(member for _, member in dimensions),
        lambda dimensions: ", ".join(_member_name(member) for _, member in dimensions),
        lambda dimensions: member_labels(filing, dimensions),
    ):
        fitting = [dimensions for dimensions in parts if _members_key(spelling(dimensions)) == wanted]
        if len(fitting) == 1:
            return FoundItem(qualified_item(filing, facts[fitting[0]], filing.label(name)))
        if fitting:
            return not_found(InFiling.MEMBER_AMBIGUOUS(name=members), map(names.__getitem__, fitting), ambiguous=True)
    return not_found(InFiling.MEMBER_NOT_FOUND(name=members), names.values())


def _member_name(member: str) -> str:
    """That of a typed axis is free text, and stays whole."""
    return member if " " in member else local_name(member)


def _with_axes(dimensions: Dimensions) -> str:
    return ", ".join(f"{axis}={member}" for axis, member in dimensions)


def _members_key(text: str) -> list[str]:
    return sorted("".join(words(name)).removesuffix("member") for name in text.split(","))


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
