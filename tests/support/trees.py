"""Printed statements written out in a test."""

from ratiobook.metrics.statements.sums import add_up
from ratiobook.metrics.statements.tree import Line, Statement
from support.rules import RULEBOOK

LINE_RULES = RULEBOOK.lines


def row(label, *values, **fields):
    return Line(label, values, **fields)


def tree(kind, *lines):
    columns = max(len(line.values) for line in lines)
    return add_up(Statement(kind, [(0, 1000 - column) for column in range(columns)], list(lines)), LINE_RULES)


def parts_of(statement, label):
    """The weight of each line of a total, by its label."""
    lines = statement.lines
    return {
        line.full_label: line.weight for line in lines if line.parent is not None and lines[line.parent].label == label
    }
