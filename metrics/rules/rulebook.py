"""How each metric is found: its candidate concepts, its derivations, and the identities that choose among them."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple, replace

from ...engine.core.company import Company
from ...engine.core.units import Unit
from ...engine.language.definitions import Kind, Metric
from ...engine.text.words import words
from .evidence import EvidenceRules
from .line_rules import LineRules
from .memo import remembered

Names = tuple[str, ...]
_TERM = re.compile(r"\s*([-+]?)\s*([A-Za-z][\w.]*)(\??)\s*", re.ASCII)


class SignedName(Struct, frozen=True, array_like=True, cache_hash=True):
    name: str
    sign: int = 1
    optional: bool = False


class Sum(Struct, frozen=True, array_like=True, cache_hash=True, dict=True):
    """A signed sum of concepts or metrics. It needs every term that is not optional, and at least one."""

    terms: tuple[SignedName, ...]
    unless: tuple[str, ...] = ()  # does not apply where any of these is reported
    note: str = ""  # what a reader of a figure found this way must know
    # A rival may be chosen over a better-ranked candidate, a fallback only if it dwarfs it, a challenger only if an
    # identity confirms it.
    role: Literal["rival", "fallback", "challenger"] = "rival"
    beside: tuple[str, ...] = ()  # applies only where all of these are reported

    @cached_property
    def names(self) -> Names:
        return tuple(term.name for term in self.terms)

    @cached_property
    def required(self) -> Names:
        return tuple(term.name for term in self.terms if not term.optional)

    @cached_property
    def lone_name(self) -> str | None:
        """Most sums are one name, taken as it is wherever it is reported."""
        is_plain = len(self.terms) == 1 and self.terms[0].sign > 0 and not (self.unless or self.beside)
        return self.terms[0].name if is_plain else None

    def __str__(self) -> str:
        return write_sum(self.terms)


def parse_sum(text: str, prefix: str = "") -> tuple[SignedName, ...]:
    """`A + B? - C`. Raises ValueError."""
    terms, position = [], 0
    while position < len(text) or not terms:
        match = _TERM.match(text, position)
        if match is None or (terms and not match[1]):
            raise ValueError(f'"{text}" is not a sum of names')
        terms.append(SignedName(prefix + match[2], -1 if match[1] == "-" else 1, bool(match[3])))
        position = match.end()
    return tuple(terms)


def write_sum(terms: tuple[SignedName, ...]) -> str:
    text = " ".join(f"{'-' if term.sign < 0 else '+'} {term.name}" for term in terms)
    return text[2:] if text.startswith("+") else f"-{text[2:]}"


class Rule(Struct, frozen=True):
    metric: Metric
    candidates: tuple[Sum, ...] = ()  # over concepts, best first
    derivations: tuple[Sum, ...] = ()  # over metrics of the same filing and period
    # Among candidates that differ: the first; or the one that identities confirm and, failing that, the first
    # (`checked`) or the largest.
    choose: Literal["first", "checked", "largest"] = "first"
    near: str | None = None  # or the one nearest to this metric, where that is known
    # Other metrics that bound it. A candidate below the floor is a fragment, and one that reaches the ceiling is gross.
    floor: Sum | None = None
    ceiling: Sum | None = None
    never_negative: bool = False
    per: tuple[str, str] | None = None  # for a per-share amount: the income and the share count behind it
    labels: tuple[str, ...] = ()
    lseg: tuple[SignedName, ...] = ()
    by_lines: bool = True  # printed lines outrank its candidates; not so where a user has named the concepts


class RuleCandidate(Struct, frozen=True, gc=False):
    """One of a rule's candidates, with what every company would otherwise look up again."""

    metric: str
    way: Sum
    lone_name: str | None
    is_balance: bool
    drops_negatives: bool

    @classmethod
    def of(cls, name: str, rule: Rule, way: Sum) -> "RuleCandidate":
        is_balance, drops_negatives = rule.metric.kind is Kind.BALANCE, way.role == "fallback" and rule.never_negative
        return cls(name, way, way.lone_name, is_balance, drops_negatives)


class Identity(Struct, frozen=True, dict=True):
    """`total` is the sum of `parts`, is at least that, or is their product."""

    total: str
    parts: tuple[SignedName, ...]
    relation: Literal["=", ">=", "*"] = "="
    always: bool = False  # holds in every correct statement; the others only in some layouts
    chooses: tuple[str, ...] = ()  # the metrics among whose candidates it may choose

    @cached_property
    def metrics(self) -> tuple[str, ...]:
        return (self.total, *(term.name for term in self.parts))

    @cached_property
    def sum_of_parts(self) -> Sum:
        return Sum(self.parts)

    @cached_property
    def terms(self) -> tuple[SignedName, ...]:
        """The parts less the total."""
        return (SignedName(self.total, -1), *self.parts)

    def __str__(self) -> str:
        if self.relation == "*":
            return f"{self.total} = {' * '.join(self.metrics[1:])}"
        return f"{self.total} {self.relation} {write_sum(self.parts)}"


class DebtConcepts(Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    """The concepts that debt is built from, as debt_concepts.yaml lists and explains them."""

    current_total: Names
    current_portion: Names
    short_term_borrowings: Names
    noncurrent: Names
    grand_total: Names
    long_term_total: Names
    ambiguous_long_term: Names
    principal: Names
    due_in_a_year: Names
    leases: Names
    current_leases: Names
    noncurrent_leases: Names
    current_convertibles: Names
    noncurrent_convertibles: Names
    commercial_paper: Names
    short_term_instruments: Names
    current_instruments: Names
    noncurrent_instruments: Names
    unclassified_instruments: Names

    @cached_property
    def totals(self) -> Names:
        return self.grand_total + self.long_term_total + self.principal

    @cached_property
    def all_leases(self) -> Names:
        return self.leases + self.current_leases + self.noncurrent_leases

    @cached_property
    def names(self) -> Names:
        return sum(astuple(self), ())


class ConceptGroups(Struct, frozen=True, forbid_unknown_fields=True):
    """Concepts by their role, as concept_groups.yaml lists and explains them."""

    split_ratios: Names
    depreciation_alone: Names
    depreciation_in_parts: Names
    depreciation_totals: Names
    amortization_line: Names
    interest_on_debt: Names
    fees_and_rents: Names
    interest_earned: Names
    fleet_depreciation: Names
    cash_with_investments: Names
    leased_asset_depreciation: Names
    other_receivables: Names
    paid_to_minorities: Names
    securities_bought: Names
    securities_held: Names
    investment_gains: Names
    net_fees: Names
    interest_after_provision: Names
    all_overheads: Names
    nonaccrual_totals: Names
    provision_for_loans: Names
    provisions: Names
    other_borrowings: Names
    face_amount: Names
    due_this_year: Names
    preferred_terms: Names
    class_shares: Names
    class_earnings: Names
    deal_date: Names
    deal_consideration: Names
    deal_expected_price: Names
    deal_cash: Names
    deal_net_cash: Names
    deal_goodwill: Names
    deal_stake: Names


class Rulebook(Struct, frozen=True, dict=True):
    rules: dict[str, Rule]
    identities: tuple[Identity, ...]
    debt: DebtConcepts
    groups: ConceptGroups
    lines: LineRules
    evidence: EvidenceRules
    digest: str
    exceptions: dict[int, dict[str, Rule]] = {}  # users' own rules for single companies, by CIK

    def for_company(self, company: Company) -> "Rulebook":
        if company.cik not in self.exceptions:
            return self
        rules = self.rules | self.exceptions[company.cik or 0]
        return replace(self, rules=rules, digest=f"{self.digest}-{company.cik}", exceptions={})

    @cached_property
    def _flows_by_label(self) -> dict[tuple[str, str], Rule]:
        flows = (rule for rule in self.rules.values() if rule.metric.statement in ("income", "cashflow"))
        labels = ((rule, label) for rule in flows for label in (rule.metric.title, *rule.labels))
        return {(rule.metric.statement, _spelling(label)): rule for rule, label in labels}

    def flow_labelled(self, statement: str, label: str) -> Rule | None:
        """A balance sheet may print one label for a current and a non-current line, so only flows are found so."""
        return self._flows_by_label.get((statement, _spelling(label)))

    def concepts_in(self, *metrics: str) -> Names:
        """Every concept that these metrics may be added up from, best first."""
        ways = (way for name in metrics for way in self.rules[name].candidates)
        return tuple(dict.fromkeys(term.name for way in ways for term in way.terms if term.sign > 0))

    @cached_property
    def _candidates(self) -> list[RuleCandidate]:
        return [RuleCandidate.of(name, rule, way) for name, rule in self.rules.items() for way in rule.candidates]

    @cached_property
    def _opened_by(self) -> dict[str, list[int]]:
        """The places of the candidates, each under a concept that it needs, or under each of its optional ones."""
        places: dict[str, list[int]] = {}
        for place, way in enumerate(candidate.way for candidate in self._candidates):
            for concept in way.required[:1] or way.names:
                places.setdefault(concept, []).append(place)
        return places

    def candidates_with(self, concepts: Iterable[str]) -> list[RuleCandidate]:
        """Those that these concepts may form: in the order of the rules, and best first."""
        candidates, places = self._candidates, set[int]().union(*filter(None, map(self._opened_by.get, concepts)))
        return [candidates[place] for place in sorted(places)]

    @cached_property
    def tested(self) -> Names:
        """The metrics of the identities, in their order."""
        return tuple(dict.fromkeys(name for identity in self.identities for name in identity.metrics))

    @cached_property
    def derivable(self) -> dict[str, frozenset[str]]:
        """The metrics that have derivations, each with the metrics in them."""
        return {
            name: frozenset(term for way in rule.derivations for term in way.names)
            for name, rule in self.rules.items()
            if rule.derivations
        }

    @cached_property
    def challenging_derivations(self) -> list[tuple[str, Sum]]:
        ways = ((name, way) for name, rule in self.rules.items() for way in rule.derivations)
        return [(name, way) for name, way in ways if way.role == "challenger"]

    @cached_property
    def choosing(self) -> dict[str, list[Identity]]:
        """By metric, the identities that may choose among its candidates."""
        return {name: [each for each in self.identities if name in each.chooses] for name in self.rules}

    @cached_property
    def cannot_be_negative(self) -> frozenset[str]:
        """The costs and balances of which a negative figure can only be a slip."""
        rules = ((name, rule.metric) for name, rule in self.rules.items() if rule.never_negative)
        return frozenset(name for name, metric in rules if metric.sign == "cost" or metric.kind is Kind.BALANCE)

    @cached_property
    def costs_in_notes(self) -> frozenset[str]:
        flows = ((name, rule.metric) for name, rule in self.rules.items() if rule.metric.kind is Kind.FLOW)
        return frozenset(name for name, metric in flows if metric.statement == "notes" and metric.sign == "cost")

    @cached_property
    def bounded(self) -> frozenset[str]:
        """The metrics with a floor or a ceiling."""
        return frozenset(name for name, rule in self.rules.items() if rule.floor or rule.ceiling)

    @cached_property
    def concept_units(self) -> dict[str, Unit]:
        """Every concept that a candidate or the rules for debt name, with its unit."""
        ways = [(way, rule.metric.unit) for rule in self.rules.values() for way in rule.candidates]
        units = {name: Unit.MONEY for way, _ in ways for name in way.unless + way.beside}
        units |= {term.name: unit for way, unit in ways for term in way.terms}
        return units | dict.fromkeys(self.debt.names, Unit.MONEY)

    @cached_property
    def concepts_wanted(self) -> dict[str, Unit]:
        """Every concept that the resolver may look at, with its unit."""
        groups = self.groups
        beside = groups.interest_earned + groups.cash_with_investments + groups.fleet_depreciation
        beside += groups.leased_asset_depreciation + groups.other_receivables + groups.paid_to_minorities
        beside += groups.investment_gains + groups.net_fees + groups.interest_after_provision
        beside += groups.securities_bought + groups.securities_held
        evidence = dict.fromkeys((*self.evidence.concepts, *beside), Unit.MONEY)
        return evidence | self.concept_units | dict.fromkeys(groups.split_ratios, Unit.RATIO)

    @cached_property
    def derived_from(self) -> dict[str, set[str]]:
        """For each metric, those that may be derived from it."""
        derived: dict[str, set[str]] = {}
        for name, rule in self.rules.items():
            for term in (term for way in rule.derivations for term in way.terms):
                derived.setdefault(term.name, set()).add(name)
        return derived


@remembered
def _spelling(label: str) -> str:
    return " ".join(words(label))
