"""The printed lines that come closest to a metric that has no figure. They are named, and never used in its place."""

from itertools import islice

from ....engine.core.ledger import Leaf
from ....engine.core.periods import Period
from ....engine.core.remarks import Remark, Wording
from ....engine.text.words import key_words
from ...rules.rulebook import Rule, Rulebook
from ...statements.tree import Line
from .line_names import name_of
from .lines import PrintedLines

_GOOD_MATCH = 0.5  # the least share of a label's words that must be those of the metric's name
_LINES_SUGGESTED = 2
# A label with one of these besides the name means something else, as "Long-term debt, less current portion" does.
_CONTRARY = key_words("non less than excluding before cost")


class LineSuggestion(Wording):
    CLOSEST_PRINTED_LINES = "the closest to {subject} in print is {formulas}"
    USE_DILUTED_SHARES = (
        "shares_diluted, the period's average, is {count} and can stand in: use the variant diluted where there is one"
    )


def closest_lines(rulebook: Rulebook, name: str, lines: PrintedLines, period: Period) -> Remark | None:
    """Lines of the metric's statement that have an amount for the period and fit no other metric better."""
    rule, cells = rulebook.rules[name], lines.cells(period)
    metric = rule.metric
    rivals = [other for other in rulebook.rules.values() if other.metric.statement == metric.statement]
    scored = []
    for cell in cells:
        line = cell.named.line
        # A line with the metric's own concept was withheld for a reason, which a formula must not get around.
        is_withheld = line.concept in metric.concepts and not line.members
        if cell.named.statement.kind == metric.statement and line.unit is metric.unit and not is_withheld:
            score = _likeness(rule, line)
            if score >= _GOOD_MATCH and not any(_fits_better(other, line, score) for other in rivals):
                scored.append((score, Leaf("line", name_of(cell, cells), metric.unit)))
    best_first = dict.fromkeys(leaf for _, leaf in sorted(scored, key=lambda pair: -pair[0]))
    readable = (leaf.formula for leaf in best_first if lines.read(leaf, period).input)
    formulas = " or ".join(islice(readable, _LINES_SUGGESTED))
    return LineSuggestion.CLOSEST_PRINTED_LINES(subject=name, formulas=formulas) if formulas else None


def _fits_better(rival: Rule, line: Line, score: float) -> bool:
    own = _likeness(rival, line)
    return own > score or (own == score and line.concept in rival.metric.concepts and not line.members)


def _likeness(rule: Rule, line: Line) -> float:
    """The share of the label that one of the metric's names makes up. A name of one word must be all of it."""
    label = key_words(line.full_label) if line.label else frozenset[str]()
    names = map(key_words, (rule.metric.title, *rule.metric.aliases, *rule.labels))
    within = (name for name in names if name and name <= label and not (label - name) & _CONTRARY)
    return max((len(name) / len(label) for name in within if len(name) > 1 or name == label), default=0)
