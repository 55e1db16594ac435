"""Carries out a plan through a gateway."""

import re
from collections.abc import Mapping, Sequence

import msgspec
from msgspec import Struct

from ...engine.core.errors import RequestError
from ...engine.core.periods import shared_vantage
from ...engine.text.amounts import CURRENCY_SIGNS
from ...sources.documents.quoting import best_excerpt, quoted_number
from ..runtime.answer import Citation, Evidence
from ..runtime.figures import Figure, has_value, is_named, number
from ..runtime.gateway import Gateway
from ..runtime.plan import Calculation, Lookup, QuestionPlan, Quote, Search

MAX_EVIDENCE = 4000  # characters of one tool's reply
PASSAGES_PER_SEARCH = 5


class Ruling(Struct, frozen=True):
    """How a comparison came out. With only `asks`, it could not be made."""

    asks: str
    says: str = ""
    figures: tuple[Figure, ...] = ()  # those that bear it out
    headline: Figure | None = None
    holds: bool | None = None  # for a yes-or-no question


class Run(Struct, frozen=True):
    plan: QuestionPlan
    rows: tuple[tuple[Figure, ...], ...] = ()  # for each calculation its results by period; none if it was refused
    citations: tuple[Citation, ...] = ()
    problems: tuple[str, ...] = ()
    evidence: tuple[Evidence, ...] = ()  # what a model's lookups returned
    verdict: Ruling | None = None

    @property
    def figures(self) -> tuple[Figure, ...]:
        return tuple(figure for row in self.rows for figure in row)

    @property
    def has_value(self) -> bool:
        return any(map(has_value, self.figures))

    @property
    def headline(self) -> Figure | None:
        if self.verdict and (self.verdict.says or len(self.figures) > 1):
            return self.verdict.headline
        if self.plan.rank:
            return self._winner()
        row = self.rows[self.plan.headline] if self.plan.headline is not None and self.rows else ()
        return row[-1] if row else None

    def without_headline(self, *reasons: str) -> "Run":
        """The same figures, with these readings first and nothing that singles one out."""
        readings = (*reasons, *self.plan.readings)
        plan = msgspec.structs.replace(self.plan, headline=None, rank=None, prose=None, readings=readings)
        return msgspec.structs.replace(self, plan=plan)

    def _winner(self) -> Figure | None:
        """The highest or lowest figure, unless one is lacking, their units differ, or there is a tie."""
        figures = self.figures
        if self.problems or len({(each["unit"], each["currency"]) for each in figures}) != 1:
            return None
        if not all(map(has_value, figures)):
            return None
        values = list(map(number, figures))
        best = max(values) if self.plan.rank == "highest" else min(values)
        return figures[values.index(best)] if values.count(best) == 1 else None


def calculate(plan: QuestionPlan, gateway: Gateway, as_of: str | None, passages: Sequence[Citation] = ()) -> Run:
    """`passages` are those that the plan's quotes may come from."""
    by_id = {passage.id: passage for passage in passages}
    try:
        quoted = {quote.name: _literal(quote, by_id) for quote in plan.quotes}
    except RequestError as error:
        return Run(plan, problems=(str(error),))
    rows, problems = [], []
    for calculation in plan.calculations:
        try:
            rows.append(_row(calculation, _with_quotes(calculation.formula, quoted), gateway, as_of))
        except RequestError as error:
            rows.append(())
            problems.append(str(error))
    cited = (_citing(quote.written, by_id[quote.passage]) for quote in plan.quotes)
    return Run(plan, tuple(rows), tuple(dict.fromkeys(cited)), tuple(dict.fromkeys(problems)))


def search(wanted: Search, gateway: Gateway, question: str) -> list[Citation]:
    arguments = {"query": wanted.query, "company": wanted.company, "year": wanted.year, "limit": PASSAGES_PER_SEARCH}
    return [
        Citation(found["id"], found["title"], found["page"], found["text"], best_excerpt(found["text"], question))
        for found in gateway.call("search_documents", arguments).data["passages"]
    ]


def look_up(lookup: Lookup, gateway: Gateway) -> Evidence:
    """A refusal is evidence too: it tells the planner how to mend the call."""
    offer = gateway.offers.get(lookup.tool)
    try:
        if offer is None or not offer.evidence:
            raise RequestError("this is not one of the tools for lookups")
        text = gateway.call(lookup.tool, msgspec.json.decode(lookup.arguments, type=dict)).text
    except (RequestError, msgspec.DecodeError, RecursionError) as error:
        text = f"failed: {error}"
    return Evidence(lookup.tool, text[:MAX_EVIDENCE])


def _literal(quote: Quote, passages: Mapping[str, Citation]) -> str:
    """The quoted number as a formula writes it, provided that it stands in its passage."""
    if quote.passage not in passages:
        raise RequestError(f'the quote "{quote.name}" names no passage that was found; search first')
    value = quoted_number(passages[quote.passage].text, quote.written)
    if value is None:
        raise RequestError(f'the quote "{quote.name}" is not in its passage; copy the number as it is printed')
    if "%" in quote.written:
        return f"({value.scaleb(2):f}%)"
    currency = next((f" {code}" for sign, code in CURRENCY_SIGNS.items() if code and sign in quote.written), "")
    return f"({value:f}{currency})"


def _with_quotes(formula: str, quoted: Mapping[str, str]) -> str:
    return re.sub(r'"[^"]*"|\w+', lambda word: quoted.get(word[0], word[0]), formula)


def _row(calculation: Calculation, formula: str, gateway: Gateway, as_of: str | None) -> tuple[Figure, ...]:
    request = {"name": formula, "company": calculation.company, "variant": calculation.variant}
    figures: list[Figure] = []
    # The last period goes first and lends its vantage to the others, so that they are the columns of one report.
    for period in reversed(calculation.periods):
        figure = gateway.call("compute_ratio", request | {"period": period, "as_of": as_of, "inputs": True}).data
        as_of = shared_vantage(as_of, figure, [period])
        # A recipe or metric keeps its own title, so that no plan can pass one measure off as another.
        figures.append(figure if is_named(figure) else figure | {"title": calculation.title or figure["title"]})
    return tuple(reversed(figures))


def _citing(written: str, passage: Citation) -> Citation:
    """The passage, with the line or sentence that holds the number as its excerpt."""
    lines = (line for line in re.split(r"\n|(?<=\.) (?=\D)", passage.text) if quoted_number(line, written) is not None)
    return msgspec.structs.replace(passage, excerpt=next(lines, None) or best_excerpt(passage.text, written))
