"""A metric may be printed as several lines with no total, such as three bank accounts or two kinds of sales.

They are added if a total shows them to stand side by side. Otherwise none of them passes for the whole.
"""

from collections.abc import Iterator
from itertools import takewhile

from ..layout.tables import Feed, SheetLine, SheetTable
from ..words.lexicon import phrases
from ..words.vocabulary import LABEL_WORDS, LabelVocabulary
from .identities import line_of, ties
from .tree import SheetTree, words_of

_FAMILIES = {
    metric: {name: phrases(patterns) for name, patterns in rule.items()}
    for metric, rule in LABEL_WORDS["families"].items()
}
_NOT_A_PART = phrases(LABEL_WORDS["not_a_part"])
_NO_SOURCE = phrases(LABEL_WORDS["not_a_source"])
_PROFITS = ("gross_profit", "operating_income", "pretax_income", "net_income_including_minorities", "net_income")
# The totals that a metric's lines go into, and whether they raise them.
_WITHIN = {
    "revenue": (_PROFITS, True),
    "cost_of_revenue": (_PROFITS[:1], False),
    "interest_expense": (_PROFITS, False),
    "depreciation_amortization": (_PROFITS, False),
    "staff_costs": (_PROFITS, False),
    "cash": (("current_assets", "total_assets"), True),
    "inventory": (("current_assets", "total_assets"), True),
    "accounts_payable": (("current_liabilities", "total_liabilities_and_equity"), True),
}


def gather_families(tree: SheetTree, vocabulary: LabelVocabulary) -> None:
    for metric in _WITHIN:
        named = [line for line in tree.table.lines if line.metric == metric and line.values]
        headed = _under_heading(tree, metric, vocabulary)
        members = list(dict.fromkeys((*named, *_members(tree, metric), *headed)))
        members = [line for line in members if not any(over in members for over in tree.totals_over(line))]
        if any(line.key or line.feeds or line.doubts for line in members) or len(members) <= len(named) <= 1:
            continue
        if whole := next((line for line in named if _is_whole(line, members, metric)), None):
            for line in named:
                if line is not whole and ties(whole, [each for each in members if each is not whole]):
                    line.metric, line.remark = None, f'is part of "{whole.label}"'
            continue
        if metric == "cost_of_revenue" and not named and _mirror_revenue(tree, members):
            _add(tree, members, metric, _PROFITS)
            continue
        is_added = (named or headed or _are_all(tree, members, metric)) and _add(tree, members, metric)
        if len(named) == 1 and not is_added:
            _withhold_beside(tree.table, named[0], members)


def _members(tree: SheetTree, metric: str) -> Iterator[SheetLine]:
    statement = "income" if _WITHIN[metric][0][0] in _PROFITS else "balance"
    for line in tree.table.lines if metric in _FAMILIES else ():
        words = words_of(line)
        is_free = line.metric is None or _FAMILIES[metric]["parts"].search(line.metric.replace("_", " "))
        is_part = _FAMILIES[metric]["parts"].search(words) and not _NOT_A_PART.search(words) and line.unit
        if is_part and line.has_amounts and is_free and not line.ignored and line.statement in (statement, None):
            yield line


def _under_heading(tree: SheetTree, metric: str, vocabulary: LabelVocabulary) -> list[SheetLine]:
    """The lines under a heading that names the metric, if indenting or the next heading shows where they end."""
    lines = tree.table.lines
    start = next(
        (at for at, line in enumerate(lines) if not line.cells and vocabulary.find(line.label) == metric), None
    )
    if start is None or line_of(tree.table, metric):
        return []
    heading, below = lines[start].cell, lines[start + 1 :]
    run = list(takewhile(lambda line: line.cells and not tree.terms(line), below))
    depth = (heading.column, heading.indent)
    if indented := list(takewhile(lambda line: (line.cell.column, line.cell.indent) > depth, run)):
        return indented
    if lettered := list(takewhile(lambda line: line.cell.text[1:2] == ")" and line.cell.text[0].islower(), run)):
        return lettered
    after = below[len(run)] if len(run) < len(below) else None
    is_closed = after and (not after.cells or after.metric == "gross_profit")
    is_trade = metric in ("revenue", "cost_of_revenue") and not any(tree.says("other_income", line) for line in run)
    return run if is_closed and is_trade else []


def _is_whole(line: SheetLine, members: list[SheetLine], metric: str) -> bool:
    says_so = metric in _FAMILIES and _FAMILIES[metric]["whole"].search(words_of(line))
    return bool(line.is_total or says_so) or ties(line, [each for each in members if each is not line])


def _are_all(tree: SheetTree, members: list[SheetLine], metric: str) -> bool:
    """Whether no other line may belong with them. Revenue may have any name, but it comes before the costs."""
    others = [line for line in tree.table.lines if line.has_amounts and line not in members and not tree.terms(line)]
    if metric == "revenue":
        opening = takewhile(lambda term: term.raises, tree.terms(next(tree.totals_over(members[0]), None)))
        return all(line in members or tree.says("other_income", line) for line, _ in opening)
    akin = _FAMILIES.get(metric, {}).get("akin")
    same = (line for line in others if line.statement == members[0].statement and not line.metric)
    return bool(akin) and not any(akin.search(words_of(line)) for line in same)


def _mirror_revenue(tree: SheetTree, costs: list[SheetLine]) -> bool:
    """Whether each line of revenue has its own cost, as "Cost of services" is that of "Service revenue"."""
    sources = [_source_in(line) for line in tree.parts(line_of(tree.table, "revenue"))]
    return all(sources) and sorted(sources) == sorted(map(_source_in, costs))


def _source_in(line: SheetLine) -> list[str]:
    return [word.removesuffix("s") for word in _NO_SOURCE.sub("", words_of(line)).split()]


def _add(tree: SheetTree, members: list[SheetLine], metric: str, within: tuple[str, ...] = ()) -> bool:
    """Whether one total holds them all, each on the side that the metric is on."""
    names, raises = _WITHIN[metric]
    for total in (line for line in tree.totals_over(members[0]) if line.metric in (within or names)):
        weights = [tree.weight_in(total, line) or 0 for line in members]
        signs = [weight if raises else -weight for weight in weights]
        if all(
            sign * value >= 0 and sign
            for line, sign in zip(members, signs, strict=True)
            for value in line.printed.values()
        ):
            for line, sign in zip(members, signs, strict=True):
                line.metric = None if line.metric == metric else line.metric
                # The cash flow statement has all the depreciation, wherever it is charged.
                line.feeds = [Feed(metric, sign, stands_in=metric == "depreciation_amortization")]
                line.remark = f'it is one of the lines of {metric} in "{total.label}"'
            return True
    return False


def _withhold_beside(table: SheetTable, line: SheetLine, members: list[SheetLine]) -> None:
    at = table.lines.index(line)
    beside = (other for other in table.lines[max(at - 1, 0) : at + 2] if other in members and other is not line)
    other = next((other for other in beside if other.cell.indent <= line.cell.indent), None)
    if other and line.metric in ("revenue", "cash"):
        line.withhold(f"may leave out {other.cited}; map both to {line.metric}, or ignore that,")
