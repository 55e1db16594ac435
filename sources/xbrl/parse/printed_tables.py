"""Sections read from the printed tables of an inline document, for filings that come without linkbases."""

import re
from collections.abc import Iterator
from datetime import date

from msgspec.structs import replace

from ..filing import Fact, FilingSection, PresentedLine
from ..names import readable, squashed
from .markup import Element, text_of

_TOTAL = re.compile(r"total\b|net cash\b", re.IGNORECASE)
_COLUMN_HEADING = re.compile(r"\b(?:19|20)\d\d\b|\d,$|\bin (?:thousands|millions|billions)\b|\bended\b", re.IGNORECASE)
# A statement that runs over a page break is two tables: the first has one of these lines but not its counterpart.
_COUNTERPARTS = {
    "us-gaap:Assets": "us-gaap:LiabilitiesAndStockholdersEquity",
    "us-gaap:NetCashProvidedByUsedInOperatingActivities": "us-gaap:NetCashProvidedByUsedInFinancingActivities",
    "ifrs-full:Assets": "ifrs-full:EquityAndLiabilities",
    "ifrs-full:CashFlowsFromUsedInOperatingActivities": "ifrs-full:CashFlowsFromUsedInFinancingActivities",
}


def printed_sections(facts: dict[Element, Fact]) -> list[FilingSection]:
    numbers = {element: fact for element, fact in facts.items() if fact.unit}
    tables = dict.fromkeys(next(element.iterancestors("{*}table"), None) for element in numbers)
    joined: list[list[PresentedLine]] = []
    for table in tables:
        lines = [] if table is None else list(_lines(table, numbers))
        if joined and _continues(joined[-1], lines):
            joined[-1] += lines
        elif lines:
            joined.append(lines)
    return [FilingSection("", tuple(lines)) for lines in joined]


def printed_member_labels(sections: list[FilingSection]) -> dict[str, str]:
    """Row labels that spell out a member's name: "Sam's Club U.S." for `SamsClubUSMember`."""
    labels: dict[str, str] = {}
    for section in sections:
        for line in section.lines:
            for _, member in line.dimensions:
                if squashed(line.label) == squashed(readable(member)):
                    labels.setdefault(member, line.label)
    return labels


def _continues(before: list[PresentedLine], after: list[PresentedLine]) -> bool:
    first, second = ({line.concept for line in lines} for lines in (before, after))
    return any(a in first - second and b in second - first for a, b in _COUNTERPARTS.items())


def _lines(table: Element, numbers: dict[Element, Fact]) -> Iterator[PresentedLine]:
    flow_ends: set[date] = set()
    depth = 0
    for row in table.xpath("./*[local-name()='tr'] | ./*/*[local-name()='tr']"):
        cells = [cell for cell in row if text_of(cell)]
        if not cells:
            continue
        label = text_of(cells[0])
        # Numbers inside the label, such as a par value, are not the row's amounts.
        unlabelled = not any(character.isalpha() for character in label)
        amounts = [
            (numbers[element], cell)
            for cell in (cells if unlabelled else cells[1:])
            for element in cell.iter("{*}nonFraction")
            if element in numbers
        ]
        if not amounts:
            if len(cells) == 1 and not unlabelled and not _COLUMN_HEADING.search(label):
                yield PresentedLine("", label, heading=True)
                depth = 1
            continue
        flow_ends.update(fact.end for fact, _ in amounts if fact.start)
        line = _line("" if unlabelled else label, amounts)
        latest = max((fact for fact, _ in amounts), key=lambda fact: fact.end)
        # A balance dated before the end of the table's flows is an opening one, such as cash at the start of the year.
        is_opening = latest.start is None and any(latest.end < end for end in flow_ends)
        yield replace(line, depth=depth, opening=is_opening)
        if line.total:
            depth = 0


def _line(label: str, amounts: list[tuple[Fact, Element]]) -> PresentedLine:
    # A row of share capital may give the number of shares before the amount.
    in_money = [amount for amount in amounts if amount[0].unit != "shares"]
    fact, cell = min(in_money or amounts, key=lambda amount: (len(amount[0].dimensions), not amount[0].value))
    printed_negative = _bare(cell).startswith(("(", "-", "−")) or _bare(cell.getprevious()) == "("
    return PresentedLine(
        fact.concept,
        label,
        total=not label or bool(_TOTAL.match(label)),
        negated=bool(fact.value) and printed_negative != (fact.value < 0),
        dimensions=fact.dimensions,
    )


def _bare(cell: Element | None) -> str:
    return text_of(cell).lstrip("$€£¥ ")
