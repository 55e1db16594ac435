"""What the YAML says about printed lines: which are a statement's main totals, and which make up each metric."""

import re
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import Literal

from msgspec import Struct

_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# What follows these words qualifies a line without saying what it is: "Debt, net of unamortised discount".
_QUALIFIER = re.compile(r"(?<=\w)\W+(?:net of|less|excluding|exclusive of|including|includes|inclusive of)\b.*")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_LINES_REMEMBERED = 1 << 16


def is_standard(concept: str) -> bool:
    return concept.startswith(("us-gaap:", "ifrs-full:"))


@lru_cache(_LINES_REMEMBERED)
def gist(label: str) -> str:
    """The words that say what a line is, in lower case, without notes in brackets, qualifiers or punctuation."""
    text = _BRACKETED.sub(" ", label.lower()).partition("(")[0] or label.lower()
    text = _QUALIFIER.sub("", text).replace("&", " and ").replace("'", "").replace("’", "")
    return " ".join(re.findall(r"[^\W_]+", text)).removeprefix("less ")


@lru_cache(_LINES_REMEMBERED)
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


class LineRule(Struct, frozen=True, kw_only=True):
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


class LineRules(Struct, frozen=True, eq=False):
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

    @lru_cache(_LINES_REMEMBERED)  # noqa: B019 - a process has one set of rules
    def total_of(self, statement: str, concept: str, label: str) -> str:
        """Which main total the line is, or nothing. A concept outranks any label."""
        rules = self.totals[statement]
        by_concept_first = sorted(rules, key=lambda total: not rules[total].lists(concept))
        return next((total for total in by_concept_first if rules[total].claim(concept, label) is Belongs.YES), "")

    @lru_cache(_LINES_REMEMBERED)  # noqa: B019
    def sounds_like_total(self, concept: str, label: str) -> bool:
        return self.subtotals.claim(concept, label) is Belongs.YES

    @lru_cache(_LINES_REMEMBERED)  # noqa: B019
    def is_cost(self, concept: str, label: str) -> bool:
        # A concept fixes the sign of its amount, whatever the label says: "Interest income (expense), net".
        return self.costs.claim("", concept_words(concept) or label) is Belongs.YES

    @lru_cache(_LINES_REMEMBERED)  # noqa: B019
    def claim(self, name: str, concept: str, label: str) -> Belongs:
        wanted = self.sums[name]
        if any(self.claim(other, concept, label) is Belongs.YES for other in wanted.besides):
            return Belongs.NO
        return wanted.rule.claim(concept, label)
