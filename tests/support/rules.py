"""The built-in rules, read once."""

from ratiobook.metrics.rules.loader import read_rulebook

RULEBOOK, _ = read_rulebook()
