"""Measures, and the lexicon: every phrase that the catalogue or vocabulary.yaml gives a sense."""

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
from .words import WORDS, Phrase, phrase

_AMBIGUOUS = set(map(phrase, WORDS.senses["ambiguous"].split(", ")))
# The grammar reads these itself: "change in inventory" is a difference of balances, unlike the line of that name.
_READ_APART = ("change in ", "yoy ", "year over year ")
Lexicon = dict[Phrase, tuple[str, Any]]  # each phrase has a sense, and perhaps a value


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

    def fits(self, patterns: str) -> bool:
        """Whether one of the patterns matches its name, or is one of its kinds: see vocabulary.yaml."""
        amount, line = self.unit in (Unit.MONEY, Unit.MONEY_PER_SHARE, Unit.SHARES), self.metric
        balance, cost = line and line.kind is Kind.BALANCE, line and line.sign == "cost" and self.unit is Unit.MONEY
        kinds = {"AMOUNT": amount, "RATIO": not amount, "BALANCE": balance, "FLOW": amount and not balance}
        kinds |= {"LINE": line, "COST": cost, "WHOLE": line and line.whole}
        kinds |= {str(self.unit).upper(): True, self.over_time.upper() or "LEVEL": True}
        return any(kinds.get(each) if each.isupper() else fnmatchcase(self.name, each) for each in patterns.split())


class MeasureVocabulary:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue, items = catalogue, [*catalogue.recipes.values(), *catalogue.metrics.values()]
        general = (each for each in catalogue.recipes.values() if len(each.industries) > 1 and not each.parameters)
        self._recipes = {write(result): each.name for each in general if (result := _result(each))}
        lists = [(each.words, "SUBJECT", each) for each in WORDS.subjects]
        lists += [(words, sense.upper(), None) for sense, words in WORDS.senses.items()]
        lists += [(each.words, "QUALIFIER", each) for each in WORDS.qualifiers]
        lists += [(words, "MEASURE", self.named(name)) for name, words in WORDS.names.items()]
        self.phrases: Lexicon = {phrase(each): (sense, of) for words, sense, of in lists for each in words.split(", ")}
        named = [(alias, item) for item in items for alias in (item.title, *item.aliases)]
        for text, item in (*named, *((item.name, item) for item in items)):
            if (words := phrase(text)) and words not in _AMBIGUOUS and not " ".join(words).startswith(_READ_APART):
                self.phrases[words] = "MEASURE", self._split(item)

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
        if name := self._recipes.get(write(expression)):
            return self.named(name)
        try:
            return Measure(expression, title, self.catalogue.plan(write(expression)).unit)
        except RequestError:
            return Measure(expression, title, None)  # the engine says what is wrong when the plan is run

    def share(self, part: Measure, whole: Measure | None = None) -> Measure:
        whole = whole or self.named("revenue")
        title = f"{part.title} as a share of {lowered(whole.title)}"
        share = self.composed(call("percentage", part.expression, whole.expression), title)
        return replace(share, over_time=whole.over_time or part.over_time)

    def _split(self, item: Recipe | Metric) -> Measure:
        """Revenue growth is revenue and growth, so that it can be taken over whatever years are asked."""
        match isinstance(item, Recipe) and _result(item):
            case Call("growth" | "cagr" as operation, (Name(base), *_)) if self.catalogue.find(base):
                return replace(self.named(base), over_time=operation)
        return self.named(item.name)


vocabulary_of = lru_cache(maxsize=4)(MeasureVocabulary)


def lowered(title: str) -> str:
    return title if title[:2].isupper() or title[1:2] == "&" else title[0].lower() + title[1:]


def _result(recipe: Recipe) -> Call | None:
    """The formula that a question might spell out for this recipe: its result, with the nodes written in place."""
    result = substituted(recipe.nodes[RESULT].expression, {name: n.expression for name, n in recipe.nodes.items()})
    if not isinstance(result, Call):
        return None
    return replace(result, name="percentage") if result.name == "divide" and recipe.unit is Unit.PERCENT else result
