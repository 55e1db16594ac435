"""Finds measures by the catalogue's names, titles and aliases."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from ...engine.compiler.catalogue import Catalogue
from ...engine.core.errors import RequestError
from ...engine.core.units import Unit
from ...engine.language.definitions import RESULT, Kind, Metric, Recipe
from ...engine.language.printer import write
from ...engine.language.syntax import Call, Expression, Name, call, substituted
from .tokens import PhrasePart, Role, Token, phrase, phrases_at, words_of

Phrase = tuple[str, ...]

_OVER_TIME = {"growth": Role.GROWTH, "cagr": Role.CAGR}
PROFITS = ("gross_profit", "operating_income", "pretax_income", "income_continuing_operations", "net_income")
_JOINERS = (("and",), (",",), ("vs",), ("versus",), ("or",), ("/",))


class Measure(Struct, frozen=True):
    expression: Expression
    title: str
    unit: Unit | None
    metric: Metric | None = None
    over_time: Role | None = None  # GROWTH, CHANGE, CAGR, AVERAGE or SUM, to be applied once the periods are known

    @property
    def name(self) -> str:
        return write(self.expression)

    @property
    def is_cost(self) -> bool:
        return self.metric is not None and self.metric.sign == "cost" and self.unit is Unit.MONEY

    @property
    def is_balance(self) -> bool:
        return self.metric is not None and self.metric.kind is Kind.BALANCE

    @property
    def is_income_line(self) -> bool:
        """An amount on the income statement below revenue."""
        on_statement = self.metric is not None and self.metric.statement == "income" and not self.metric.whole
        return on_statement and self.unit is Unit.MONEY and not self.over_time

    @property
    def is_amount(self) -> bool:
        """Amounts grow by a percentage; ratios change by a difference."""
        return self.unit in (Unit.MONEY, Unit.MONEY_PER_SHARE, Unit.SHARES)


class MeasureVocabulary:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        items = [*catalogue.recipes.values(), *catalogue.metrics.values()]
        self._recipes = {write(plain): item for item in catalogue.recipes.values() if (plain := plain_expression(item))}
        named = [(alias, item) for item in items for alias in (item.title, *item.aliases)]
        named += [(item.name, item) for item in items]
        self.phrases: dict[Phrase, Measure] = {}
        for text, item in named:
            measure = self._split(item)
            self.phrases |= dict.fromkeys(_spellings(phrase(text)), measure)
        # "Change in inventory" is a difference of balances, which the cash flow line of that name is not.
        for words in [words for words in self.phrases if words[:2] == ("change", "in") and words[2:] in self.phrases]:
            del self.phrases[words]

    def named(self, name: str) -> Measure:
        item = self.catalogue.get(name)
        return Measure(Name(item.name), item.title, item.unit, item if isinstance(item, Metric) else None)

    def composed(self, expression: Expression, title: str) -> Measure:
        """The recipe with this very formula if there is one, since a recipe has guards and a name."""
        if recipe := self._recipes.get(write(expression)):
            return self.named(recipe.name)
        try:
            unit = self.catalogue.plan(write(expression)).unit
        except RequestError:
            unit = None  # the engine says what is wrong when the plan is run
        return Measure(expression, title, unit)

    def share(self, part: Measure, whole: Measure) -> Measure:
        title = f"{part.title} as a share of {lowered(whole.title)}"
        share = self.composed(call("percentage", part.expression, whole.expression), title)
        return replace(share, over_time=whole.over_time)

    def _split(self, item: Recipe | Metric) -> Measure:
        """Revenue growth is revenue and growth, so that it can be taken over whatever years are asked."""
        result = _result(item) if isinstance(item, Recipe) else None
        if isinstance(result, Call) and result.name in _OVER_TIME:
            base = write(result.arguments[0])
            if self.catalogue.find(base):
                return replace(self.named(base), over_time=_OVER_TIME[result.name])
        return self.named(item.name)


def lowered(title: str) -> str:
    return title if title[:2].isupper() or title[1:2] == "&" else title[0].lower() + title[1:]


@lru_cache(maxsize=4)
def vocabulary_of(catalogue: Catalogue) -> MeasureVocabulary:
    return MeasureVocabulary(catalogue)


def find_measures(tokens: Sequence[Token], known: Mapping[Phrase, Measure]) -> list[PhrasePart]:
    spans: list[tuple[int, int, Measure]] = []
    at = 0
    while at < len(tokens):
        found = phrases_at(tokens, at, known)
        if spans and spans[-1][1] == at - 1 and tokens[at - 1].text in ("to", "/"):
            # "Inventory to equity ratio" has no equity ratio in it.
            found = [each for each in found if tokens[each[0] - 1].words != ("ratio",)] or found
        if found and spans and spans[-1][1] == at - 1 and tokens[at - 1].words in _JOINERS:
            # In "current assets and liabilities", "current" applies to both.
            qualified = (*tokens[spans[-1][0]].words, *words_of(tokens[at : found[0][0]]))
            if qualified == ("current", "liability"):
                found = [(found[0][0], known[qualified])]
        if found and not _is_plain_word(tokens, at, found[0][0]):
            spans += _sharing_its_head(tokens, at, found[0][0], spans, known)
            spans.append((at, *found[0]))
        at = found[0][0] if found else at + 1
    return [
        PhrasePart(Role.MEASURE, tokens[start].start, tokens[end - 1].end, measure) for start, end, measure in spans
    ]


def _is_plain_word(tokens: Sequence[Token], start: int, end: int) -> bool:
    """These match a measure's name, but are everyday words or, like "profit margins", mean several measures."""
    written = " ".join(token.text for token in tokens[start:end]).lower()
    return written in ("earn", "equities", "volatility", "profit margins", "expense ratios")


def _sharing_its_head(
    tokens: Sequence[Token],
    start: int,
    end: int,
    spans: list[tuple[int, int, Measure]],
    known: Mapping[Phrase, Measure],
) -> list[tuple[int, int, Measure]]:
    """Measures that borrow this one's last words, as "gross" does in "gross, operating and net margins".

    If such a word was already found as a measure of its own, that one is removed from `spans`.
    """
    words, found = words_of(tokens[start:end]), []
    heads = [words[cut:] for cut in range(1, len(words))]
    while start > 1 and tokens[start - 1].words in _JOINERS:
        stop = start - 2 if tokens[start - 2].words in _JOINERS else start - 1
        taken = spans[-1] if spans and spans[-1][1] == stop else None
        if taken and not tokens[end - 1].text.lower().endswith(("margins", "ratios")):
            break
        floor = spans[-1][1] if spans else 0
        starts = [taken[0]] if taken else range(max(stop - 2, floor), stop)
        joined = ((at, known.get(words_of(tokens[at:stop]) + head)) for at in starts for head in heads)
        start, measure = next(((at, each) for at, each in joined if each), (0, None))
        if measure is None:
            break
        if taken:
            spans.pop()
        found.insert(0, (start, stop, measure))
    return found


def _spellings(words: Phrase) -> Iterator[Phrase]:
    if words:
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


def plain_expression(recipe: Recipe) -> Expression | None:
    """The formula that a question might spell out for this recipe."""
    result = _result(recipe)
    if recipe.parameters or len(recipe.industries) < 2 or not isinstance(result, Call):
        return None
    is_share = result.name == "divide" and recipe.unit is Unit.PERCENT
    return replace(result, name="percentage") if is_share else result
