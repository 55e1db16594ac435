"""Reads `lines.yaml` into `LineRules`."""

from typing import Any

import msgspec

from .line_rules import LineRule, LineRules, LineSum, Phrases

_PHRASES = ("names", "not_concepts", "labels", "unless", "maybe")


def line_rules(data: dict[str, Any]) -> LineRules:
    return LineRules(
        totals={
            kind: {name: line_rule(rule) for name, rule in rules.items()} for kind, rules in data["totals"].items()
        },
        subtotals=line_rule(data["subtotals"]),
        costs=line_rule(data["costs"]),
        revenue=line_rule(data["revenue"]),
        equity=line_rule(data["equity"]),
        sums={name: _sum(entry) for name, entry in data["sums"].items()},
        private_accounts={name: line_rule(rule) for name, rule in data["private_accounts"].items()},
        group_members=frozenset(data["group_members"].split()),
        by_member={name: line_rule(rule) for name, rule in data["by_member"].items()},
    )


def line_rule(entry: dict[str, Any]) -> LineRule:
    phrases = {key: Phrases(tuple(entry.get(key, ()))) for key in _PHRASES}
    return LineRule(concepts=frozenset(entry.get("concepts", "").split()), **phrases)


def _sum(entry: dict[str, Any]) -> LineSum:
    """The keys of its rule stand beside its own."""
    rules = {"rule": line_rule(entry), "needs": line_rule(entry["needs"]) if "needs" in entry else None}
    return msgspec.convert(entry | rules, LineSum, strict=False)
