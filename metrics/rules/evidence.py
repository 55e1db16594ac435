"""What tags can prove about a line that has none, as evidence.yaml lists and explains it."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from .line_loader import line_rule
from .line_rules import LineRule

Lines = dict[str, int]  # metrics and concepts, each with the sign with which it counts
INCOME_STATEMENT = "income_statement"


class TotalRule(Struct, frozen=True):
    """A total, and the lines that it may be made of."""

    says: str
    total: str
    is_change: bool  # the lines explain how the total, a balance, moved over a period
    is_bound: bool  # the lines need not add up to the total: it is enough that the total is no lower
    needs: Lines
    lines: Lines


class ZeroRule(Struct, frozen=True):
    proved_by: tuple[tuple[str, ...], ...]  # each way names totals, of which all must add up
    signs: tuple[str, ...]
    small_signs: tuple[str, ...]
    material_to: str | None
    may_hide_in: str | None


class SumRule(Struct, frozen=True):
    """A metric that may take several of a total's lines."""

    within: str
    sign: int  # with which it counts towards the total
    wholes: tuple[str, ...]
    lines: tuple[str, ...]
    second_lines: tuple[str, ...]
    last_resorts: tuple[str, ...]

    @property
    def concepts(self) -> tuple[str, ...]:
        return self.wholes + self.lines + self.second_lines + self.last_resorts


class RetagRule(Struct, frozen=True):
    """The concepts to which a company may move a metric's line."""

    concepts: Lines
    unless: tuple[str, ...]


class IncomeLines(Struct, frozen=True):
    says: str
    printed: LineRule
    operating: Lines
    interest: Lines
    net_interest: Lines
    nonoperating: Lines
    nonoperating_total: Lines
    other: Lines
    usual_costs: Lines
    usual_interest_income: Lines
    usual_without_other: Lines
    capitalised_in_inventory: Lines
    all_costs: Lines
    overlapping: Lines


class EvidenceRules(Struct, frozen=True):
    totals: dict[str, TotalRule]
    zeros: dict[str, ZeroRule]
    income: IncomeLines
    classified_only: tuple[str, ...]
    sums: dict[str, SumRule]
    follow_print: tuple[str, ...]
    retagged: dict[str, RetagRule]

    def says(self, total: str) -> str:
        """What it means that this total adds up."""
        return (self.income if total == INCOME_STATEMENT else self.totals[total]).says

    @property
    def concepts(self) -> Iterator[str]:
        groups = [total.lines for total in self.totals.values()] + [self.income.operating, self.income.nonoperating]
        groups.append(self.income.capitalised_in_inventory)
        yield from filter(is_concept, (name for lines in groups for name in lines))
        yield from filter(is_concept, (name for rule in self.zeros.values() for name in rule.signs))
        yield from (name for rule in self.sums.values() for name in rule.concepts)
        yield from filter(
            is_concept, (name for rule in self.retagged.values() for name in (*rule.concepts, *rule.unless))
        )


def is_concept(name: str) -> bool:
    return ":" in name


def read_evidence(data: dict[str, Any]) -> EvidenceRules:
    totals = {name: _breakdown(_in_full(name, data["totals"])) for name in data["totals"]}
    zeros = {
        name: ZeroRule(
            tuple(map(tuple, each["proved_by"])),
            tuple(_lines(each["signs"])),
            tuple(each.get("small_signs", ())),
            each.get("material_to"),
            each.get("may_hide_in"),
        )
        for name, each in data["zeros"].items()
    }
    groups = dict(data[INCOME_STATEMENT])
    says, printed = groups.pop("says"), line_rule(groups.pop("printed"))
    income = IncomeLines(says, printed, **{group: _lines(written) for group, written in groups.items()})
    sums = {name: _sum(each) for name, each in data["sums"].items()}
    retagged = {
        name: RetagRule(_lines(each["as"]), tuple(_lines(each.get("unless", []))))
        for name, each in data["retagged"].items()
    }
    classified_only, follow_print = tuple(data["classified_only"]), tuple(data["follow_print"])
    return EvidenceRules(totals, zeros, income, classified_only, sums, follow_print, retagged)


def _sum(entry: dict[str, Any]) -> SumRule:
    groups = (tuple(_lines(entry.get(group, []))) for group in ("wholes", "lines", "second_lines", "last_resorts"))
    return SumRule(entry["within"], int(entry.get("sign", 1)), *groups)


def _in_full(name: str, totals: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """An entry with whatever it takes from the one that it is `like`."""
    own = totals[name]
    base = _in_full(own["like"], totals) if "like" in own else {"needs": [], "lines": []}
    return base | own | {"lines": base["lines"] + own.get("lines", [])}


def _breakdown(entry: dict[str, Any]) -> TotalRule:
    return TotalRule(
        says=entry["says"],
        total=entry.get("total") or entry["change_in"],
        is_change="change_in" in entry,
        is_bound=entry.get("bound") == "true",
        needs=_lines(entry["needs"]),
        lines=_lines(entry["lines"]),
    )


def _lines(written: list[str]) -> Lines:
    signs = {text.removeprefix("-"): -1 if text.startswith("-") else 1 for text in written}
    return {name if name.islower() else f"us-gaap:{name}": sign for name, sign in signs.items()}
