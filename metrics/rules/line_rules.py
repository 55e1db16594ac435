"""What the YAML says about printed lines: which are a statement's main totals, and which make up each metric."""

import re
from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import cache, cached_property
from typing import Literal

from msgspec import Struct

from .memo import remembered

STANDARD_PREFIXES = ("us-gaap:", "ifrs-full:")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# What follows these words qualifies a line without saying what it is: "Debt, net of unamortised discount".
_QUALIFIER = re.compile(r"\W(?<=\w\W)\W*(?:net of|less|excluding|exclusive of|including|includes|inclusive of)\b.*")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_WORD = re.compile(r"[^\W_]+")
_NONE = frozenset[str]()


def is_standard(concept: str) -> bool:
    return concept.startswith(STANDARD_PREFIXES)


@remembered
def gist(label: str) -> str:
    """The words that say what a line is, in lower case, without notes in brackets, qualifiers or punctuation."""
    text = _BRACKETED.sub(" ", label.lower()).partition("(")[0] or label.lower()
    text = _QUALIFIER.sub("", text).replace("&", " and ").replace("'", "").replace("’", "")
    return " ".join(_WORD.findall(text)).removeprefix("less ")


@remembered
def concept_words(concept: str) -> str:
    return _WORD_START.sub(" ", concept.rpartition(":")[2]).lower()


def is_called_total(label: str) -> bool:
    words = gist(label).split()
    return not words or words[0] in ("total", "subtotal") or words[-1] == "total"


class Phrases(Struct, frozen=True, dict=True, array_like=True):
    """Regular expressions, of which any may match whole words of a text."""

    patterns: tuple[str, ...] = ()

    def match(self, text: str) -> bool:
        return bool(self.patterns and self._compiled.search(text))

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(rf"\b(?:{'|'.join(self.patterns)})\b")


class Belongs(Enum):
    YES = auto()
    NO = auto()  # the line is something else, even under a subtotal that the rule claims
    MAYBE = auto()
    SILENT = auto()


class LineRule(Struct, frozen=True, kw_only=True, cache_hash=True):
    """Recognises a line by its concept, else by its label, else by the name of the company's own concept."""

    concepts: frozenset[str] = frozenset()  # without their taxonomy
    names: Phrases = Phrases()  # over the words of a concept's name
    not_concepts: Phrases = Phrases()  # likewise
    labels: Phrases = Phrases()
    unless: Phrases = Phrases()  # labels that rule a line out, whatever its concept
    maybe: Phrases = Phrases()  # labels of lines that could belong, and are named rather than counted

    def lists(self, concept: str) -> bool:
        return is_standard(concept) and concept.partition(":")[2] in self.concepts

    def claim(self, concept: str, label: str) -> Belongs:
        text, name = gist(label), concept_words(concept)
        if self.unless.match(text):
            return Belongs.NO
        if self.lists(concept):
            return Belongs.YES
        if self.not_concepts.match(name):
            return Belongs.NO
        if self.labels.match(text) or self.names.match(name):
            return Belongs.YES
        if not is_standard(concept) and self.labels.match(gist(name)) and not self.unless.match(gist(name)):
            return Belongs.YES
        return Belongs.MAYBE if self.maybe.match(text) else Belongs.SILENT

    def knows_concept(self, concept: str) -> bool:
        """Whether the concept gives the rule any reason to claim a line, whatever may then rule the line out."""
        name = concept_words(concept)
        if self.names.match(name):
            return True
        return self.lists(concept) if is_standard(concept) else self.labels.match(gist(name))

    def knows_words(self, text: str) -> bool:
        """Likewise for the gist of a label."""
        return self.labels.match(text) or self.maybe.match(text)


def _shortlist(rules: Mapping[str, LineRule]) -> Callable[[str, str], frozenset[str]]:
    """For a concept and a label, the rules that are worth asking. Most lines have none.

    Concepts and the gists of labels recur far more often than their pairs do, so each is matched by itself.
    """

    @remembered
    def by_concept(concept: str) -> frozenset[str]:
        return frozenset([name for name, rule in rules.items() if rule.knows_concept(concept)]) or _NONE

    @remembered
    def by_words(text: str) -> frozenset[str]:
        return frozenset([name for name, rule in rules.items() if rule.knows_words(text)]) or _NONE

    return lambda concept, label: by_concept(concept) | by_words(gist(label))


class LineRole(Struct, frozen=True, gc=False):
    """What a line's concept and label say of its part in the sums of its statement."""

    total: str  # which main total it is, or nothing
    sounds_like_total: bool
    is_called_total: bool
    is_announced: bool  # any of those three
    effect: int  # of its positive amounts on profit, on an income statement: 1 or -1
    says_less: bool  # like "Less accumulated depreciation"


_role = cache(LineRole)  # there are only a few dozen


class LineSum(Struct, frozen=True, kw_only=True):
    """A metric, or one side of it, as the sum of the lines that a rule claims in some places of a statement."""

    statement: Literal["income", "balance", "cashflow"]
    places: tuple[str, ...]
    rule: LineRule
    direction: int = 1  # -1 where the metric counts as positive what the statement takes away, as for capex
    besides: tuple[str, ...] = ()  # sums that have the first claim on a line
    whole: bool = False  # a claimed subtotal counts with all its lines, whatever they are
    needs: LineRule | None = None  # without a line of this kind, the sum may be only a part
    # A line that goes the other way is a deduction; or it does not count (one); or it counts alike (both).
    sides: Literal["net", "one", "both"] = "net"
    zero: bool = False  # must be printed if it exists, so a statement that ties without it proves it zero
    only_printed: bool = False  # by definition a line of the statement, so a figure from the notes is not it


class LineRules(Struct, frozen=True, eq=False, dict=True):
    totals: dict[str, dict[str, LineRule]] = {}  # by statement and name, in the order in which they are tried
    subtotals: LineRule = LineRule()  # lines that announce themselves as some sum
    costs: LineRule = LineRule()  # lines of an income statement whose positive amounts reduce profit
    revenue: LineRule = LineRule()
    equity: LineRule = LineRule()
    sums: dict[str, LineSum] = {}
    private_accounts: dict[str, LineRule] = {}  # kinds of line that only spreadsheets need to tell
    group_members: frozenset[str] = frozenset()  # they leave a figure of `by_member` the whole group's
    by_member: dict[str, LineRule] = {}  # by metric, for balances in the notes

    # The same few thousand lines recur in every filing, so each answer is worked out once.

    @cached_property
    def roles(self) -> dict[str, Callable[[str, str], LineRole]]:
        """By statement, the role of a line with this concept and label."""
        return {statement: self._roles_in(statement) for statement in self.totals}

    @cached_property
    def claimants(self) -> dict[str, Callable[[str, str], tuple[str, ...]]]:
        """By place, the sums that claim a line there with this concept and label, or that may."""
        return {place: self._claimants_in(place) for wanted in self.sums.values() for place in wanted.places}

    def _roles_in(self, statement: str) -> Callable[[str, str], LineRole]:
        totals, shortlist = self.totals[statement], _shortlist(self.totals[statement])

        @remembered
        def role(concept: str, label: str) -> LineRole:
            asked = shortlist(concept, label)
            claiming = [name for name in totals if name in asked and totals[name].claim(concept, label) is Belongs.YES]
            total = min(claiming, key=lambda name: not totals[name].lists(concept), default="")  # concepts come first
            signs = total, self.subtotals.claim(concept, label) is Belongs.YES, is_called_total(label)
            # A concept fixes the sign of its amount, whatever the label says: "Interest income (expense), net".
            is_cost = statement == "income" and self._is_cost(concept_words(concept) or label)
            return _role(*signs, any(signs), -1 if is_cost else 1, label[:5].lower() in ("less ", "less:"))

        return role

    def _claimants_in(self, place: str) -> Callable[[str, str], tuple[str, ...]]:
        shortlist = _shortlist({name: wanted.rule for name, wanted in self.sums.items() if place in wanted.places})

        @remembered
        def claimants(concept: str, label: str) -> tuple[str, ...]:
            asked, claims = shortlist(concept, label), (Belongs.YES, Belongs.MAYBE)
            return tuple([name for name in asked if self.claim(name, concept, label) in claims])

        return claimants

    @remembered
    def _is_cost(self, words: str) -> bool:
        return self.costs.claim("", words) is Belongs.YES

    @remembered
    def is_main_part(self, name: str, concept: str, label: str) -> bool:
        """Whether the line is of the kind that the sum needs."""
        needs = self.sums[name].needs
        return needs is None or needs.claim(concept, label) is Belongs.YES

    @remembered
    def as_revenue(self, concept: str, label: str) -> Belongs:
        return self.revenue.claim(concept, label)

    @remembered
    def claim(self, name: str, concept: str, label: str) -> Belongs:
        wanted = self.sums[name]
        if any(self.claim(other, concept, label) is Belongs.YES for other in wanted.besides):
            return Belongs.NO
        return wanted.rule.claim(concept, label)
