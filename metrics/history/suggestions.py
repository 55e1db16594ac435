"""The printed lines that come closest to a metric that has no figure. They are named, and never used in its place."""

from collections.abc import Sequence

from ...engine.core.ledger import Leaf
from ...engine.core.remarks import Remark, Wording
from ...engine.text.words import key_words
from ..rules.rulebook import Rule
from .line_names import PrintedCell, name_of

_GOOD_MATCH = 0.4  # the least share of a label's words that must be those of the metric's name
_LINES_SUGGESTED = 2


class LineSuggestion(Wording):
    CLOSEST_PRINTED_LINES = "the closest to {subject} in print is {formulas}"


def closest_lines(rule: Rule, cells: Sequence[PrintedCell]) -> Remark | None:
    """Lines of the metric's statement whose label holds the whole of one of its names, and not much else."""
    metric = rule.metric
    names = [key_words(name) for name in (metric.title, *metric.aliases, *rule.labels)]
    scored = [
        (_likeness(names, key_words(cell.named.line.full_label)), cell)
        for cell in cells
        if cell.named.statement.kind == metric.statement and cell.named.line.unit is metric.unit
    ]
    best = [cell for score, cell in sorted(scored, key=lambda pair: -pair[0]) if score >= _GOOD_MATCH]
    leaves = (Leaf("line", name_of(cell, cells), metric.unit) for cell in best[:_LINES_SUGGESTED])
    formulas = " or ".join(leaf.formula for leaf in leaves)
    return LineSuggestion.CLOSEST_PRINTED_LINES(subject=metric.name, formulas=formulas) if best else None


def _likeness(names: Sequence[frozenset[str]], label: frozenset[str]) -> float:
    return max((len(name) / len(label) for name in names if name and name <= label), default=0)
