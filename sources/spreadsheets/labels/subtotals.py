"""Statutory accounts leave subtotals without a label, or leave them out. Headings and sums tell what they are."""

from collections.abc import Iterator, Sequence

from ..layout.tables import NO_LABEL, Feed, SheetLine, SheetTable
from ..words.vocabulary import LabelVocabulary, is_bare_total, is_subheading
from .identities import line_of, ties
from .tree import SheetTree

_ASSETS = ("current_assets", "noncurrent_assets")
_LIABILITIES = ("current_liabilities", "noncurrent_liabilities")
_EQUITY = ("equity", "total_equity")
# The main sections of a balance sheet, each with those that may stand inside it.
_HOLDS: dict[str | None, tuple[str, ...]] = {
    **dict.fromkeys((*_ASSETS, *_LIABILITIES, "equity"), ()),
    "total_equity": ("equity",),
    "total_assets": _ASSETS,
    "total_liabilities": _LIABILITIES,
    "total_liabilities_and_equity": (*_LIABILITIES, *_EQUITY, "total_liabilities"),
}
# How many lines and headings a total may reach back over. The bounds keep a long ledger from taking long.
_LONGEST_SECTION, _MOST_OPEN = 200, 8


def name_subtotals(table: SheetTable, vocabulary: LabelVocabulary) -> None:
    """A line with no label, or just "Total", is called after the heading whose lines it is the sum of."""
    pile: list[SheetLine] = []
    for line in table.lines:
        is_nameless = line.label == NO_LABEL or is_bare_total(line.label)
        if line.cells and (is_nameless or line.is_total):
            within_reach = range(max(len(pile) - _LONGEST_SECTION, 0), len(pile))
            for start in [at for at in reversed(within_reach) if not pile[at].cells][:_MOST_OPEN]:
                heading, inside = pile[start], pile[start + 1 :]
                if not ties(line, [each for each in inside if each.cells]):
                    continue
                if not is_nameless or _can_hold(heading, inside, vocabulary):
                    line.label = f"Total {heading.label.rstrip(':')}" if is_nameless else line.label
                    line.sum_of = [each for each in inside if each.cells]
                    del pile[start:]
                    break
        pile.append(line)


def _can_hold(heading: SheetLine, inside: Sequence[SheetLine], vocabulary: LabelVocabulary) -> bool:
    sections = {vocabulary.find(line.label) for line in inside} & _HOLDS.keys()
    return sections <= set(_HOLDS.get(vocabulary.find(heading.label), ()))


def imply_subtotals(tree: SheetTree, vocabulary: LabelVocabulary) -> None:
    """A main section that has no total is the sum of its lines, if they all go into a total that ties."""
    for metric, lines in _sections(tree.table, vocabulary):
        totals = {next(tree.totals_over(line), None) for line in lines}
        given = line_of(tree.table, *(_EQUITY if metric in _EQUITY else (metric,)))
        parts = tree.parts(totals.pop()) if len(totals) == 1 else []
        has_minority = metric == "equity" and any(line.metric == "minority_interest" for line in lines)
        if not given and parts and all(line in parts for line in lines):
            for line in lines:
                line.feeds = [*line.feeds, Feed("total_equity" if has_minority else metric, 1)]


def _sections(table: SheetTable, vocabulary: LabelVocabulary) -> Iterator[tuple[str, list[SheetLine]]]:
    """Those whose end is certain: another main section follows, or this is the second of its side."""
    opened: list[str] = []
    metric, lines = None, []
    for line in table.lines:
        named = vocabulary.find(line.label)
        if line.cells and named not in _HOLDS:
            lines.append(line)
        elif named in _HOLDS:
            side = _ASSETS if metric in _ASSETS else _LIABILITIES
            if metric and lines and (not line.cells or (metric in side and set(side) <= set(opened))):
                yield metric, lines
            metric, lines = named if not line.cells and named in (*_ASSETS, *_LIABILITIES, *_EQUITY) else None, []
            opened.append(named or "")
        elif not (named or is_subheading(line.label)) or (named == "ppe_net" and metric != "noncurrent_assets"):
            metric = None
