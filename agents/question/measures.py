"""Measures, and the lexicon: every phrase that the catalogue or vocabulary.yaml gives a sense."""

from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...engine.compiler.catalogue import Catalogue
from ...engine.core.errors import RequestError
from ...engine.core.units import Unit
from ...engine.language.definitions import RESULT, Kind, Metric, Recipe
from ...engine.language.parser import parse_formula
from ...engine.language.printer import write
from ...engine.language.syntax import Call, Expression, Name, call, substituted
from .tokens import Phrase, phrase
from .vocabulary import WORDS

Lexicon = Mapping[Phrase, tuple[str, Any]]  # each phrase has a sense, and perhaps a value

_MARKS = {",": "COMMA", "([": "OPEN", ")]": "CLOSE", ".;:?!": "STOP"}


class Measure(Struct, frozen=True):
    expression: Expression
    title: str
    unit: Unit | None
    metric: Metric | None = None
    over_time: str = ""  # growth, change, cagr, average or sum, to be applied once the periods are known
    better: int = 0  # 1 if more of it is better, -1 if less is

    @property
    def name(self) -> str:
        return write(self.expression)

    @property
    def is_amount(self) -> bool:
        """Amounts grow by a percentage; ratios change by a difference."""
        return self.unit in (Unit.MONEY, Unit.MONEY_PER_SHARE, Unit.SHARES)

    def fits(self, patterns: str) -> bool:
        """Whether its name matches one of the patterns, or one of them is its kind: BALANCE, FLOW, RATIO or COST."""
        balance = self.metric and self.metric.kind is Kind.BALANCE
        kinds = {"BALANCE" if balance else "FLOW" if self.is_amount else "RATIO"}
        if self.metric and self.metric.sign == "cost" and self.unit is Unit.MONEY:
            kinds.add("COST")
        return any(each in kinds or fnmatchcase(self.name, each) for each in patterns.split())


class MeasureVocabulary:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        items = [*catalogue.recipes.values(), *catalogue.metrics.values()]
        self._recipes = {write(plain): each for each in catalogue.recipes.values() if (plain := _spelled_out(each))}
        lists = [(each.words, "SUBJECT", each) for each in WORDS.subjects]
        lists += [(words, sense.upper(), None) for sense, words in WORDS.senses.items()]
        lists += [(each.words, "QUALIFIER", each) for each in WORDS.qualifiers]
        lists += [(words, "MEASURE", self.named(name)) for name, words in WORDS.names.items()]
        self.phrases = {phrase(each): (sense, value) for words, sense, value in lists for each in words.split(", ")}
        self.phrases |= {(mark,): (sense, None) for marks, sense in _MARKS.items() for mark in marks}
        named = [(alias, item) for item in items for alias in (item.title, *item.aliases)]
        for text, item in (*named, *((item.name, item) for item in items)):
            # "Change in inventory" is a difference of balances, which the cash flow line of that name is not.
            if (words := phrase(text)) and words[:2] != ("change", "in"):
                self.phrases |= dict.fromkeys(_spellings(words), ("MEASURE", self._split(item)))

    def named(self, formula: str) -> Measure:
        if not formula.isidentifier():
            return self.composed(parse_formula(formula), formula)
        item = self.catalogue.get(formula)
        measure = Measure(Name(item.name), item.title, item.unit, item if isinstance(item, Metric) else None)
        favourable = item.favourable if isinstance(item, Recipe) else None
        better = -1 if favourable == "low" else int(bool(favourable) or measure.fits(WORDS.higher_is_better))
        return replace(measure, better=better)

    def composed(self, expression: Expression, title: str) -> Measure:
        """The recipe with this very formula if there is one, since a recipe has guards and a name."""
        if recipe := self._recipes.get(write(expression)):
            return self.named(recipe.name)
        try:
            unit = self.catalogue.plan(write(expression)).unit
        except RequestError:
            unit = None  # the engine says what is wrong when the plan is run
        return Measure(expression, title, unit)

    def share(self, part: Measure, whole: Measure | None = None) -> Measure:
        whole = whole or self.named("revenue")
        title = f"{part.title} as a share of {lowered(whole.title)}"
        share = self.composed(call("percentage", part.expression, whole.expression), title)
        return replace(share, over_time=whole.over_time or part.over_time)

    def _split(self, item: Recipe | Metric) -> Measure:
        """Revenue growth is revenue and growth, so that it can be taken over whatever years are asked."""
        result = _result(item) if isinstance(item, Recipe) else None
        if isinstance(result, Call) and result.name in ("growth", "cagr"):
            base = write(result.arguments[0])
            if self.catalogue.find(base):
                return replace(self.named(base), over_time=result.name)
        return self.named(item.name)


vocabulary_of = lru_cache(maxsize=4)(MeasureVocabulary)


def lowered(title: str) -> str:
    return title if title[:2].isupper() or title[1:2] == "&" else title[0].lower() + title[1:]


def _spelled_out(recipe: Recipe) -> Expression | None:
    """The formula that a question might spell out for this recipe."""
    result = _result(recipe)
    if recipe.parameters or len(recipe.industries) < 2 or not isinstance(result, Call):
        return None
    is_share = result.name == "divide" and recipe.unit is Unit.PERCENT
    return replace(result, name="percentage") if is_share else result


def _spellings(words: Phrase) -> Iterator[Phrase]:
    yield words
    if words.count("and") == 1 and len(words) > 3:
        # "Property, plant and equipment" may have a comma after the first word, and another before "and".
        at = words.index("and")
        bare = tuple(word for word in words[:at] if word != ",")
        listed = (*bare[:-1], ",", *bare[-1:])
        yield from ((*first, *last, *words[at:]) for first in (bare, listed) for last in ((), (",",)))


def _result(recipe: Recipe) -> Expression:
    """The recipe's result, with its nodes written in place to a depth of one."""
    return substituted(recipe.nodes[RESULT].expression, {name: node.expression for name, node in recipe.nodes.items()})
