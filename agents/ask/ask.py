"""`ask`: from a question to a checked answer."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from functools import cache, partial
from pathlib import Path

from msgspec.structs import replace

from ...book.book import Book, When, default_book
from ...engine.core.company import Company
from ...engine.core.errors import LimitError, RatiobookError, RequestError
from ...engine.core.periods import LATEST, PeriodSpec, parse_as_of, parse_period, parse_periods
from ...engine.text.printable import one_line
from ..question.meaning import Meaning
from ..question.measures import vocabulary_of
from ..question.periods import ending_with
from ..question.reader import read
from ..runtime.answer import Answer, Citation, Outcome, Usage
from ..runtime.figures import has_value, label, last_day, number
from ..runtime.gateway import Gateway, LocalGateway
from ..runtime.grounding import unsupported_in, unsupported_numbers
from ..runtime.model import Model
from ..runtime.plan import Calculation, QuestionPlan
from .model_planner import Task, deliberate
from .quarter_ends import at_quarter_ends
from .rule_planner import plan_for
from .run import Run, calculate, search
from .second_opinion import held_against
from .verdict import decided
from .write import outcome_of, write

MAX_QUESTION = 2000  # characters
MAX_SAMPLES = 9
_FEWEST_DIGITS = 3  # a shorter number in a passage may match a figure by chance


class UnsupportedNumberError(RatiobookError):
    """An answer held a number that came from nowhere, and was withheld."""

    exit_code = 3


def ask(
    question: str,
    book: Book | None = None,
    as_of: When = None,
    *,
    default_period: str | None = None,
    samples: int = 1,
    servers: str | os.PathLike[str] | None = None,
    gateway: Gateway | None = None,
) -> Answer:
    """Answer a question in plain words with figures that the engine computed, or say why not.

    >>> ask("What was Apple's current ratio in FY2023?").headline["display"]
    '0.99'

    `default_period` is for questions that name none. A model plans only if the setting `model` names one; `samples`
    is then the number of plans to draw and compare. `servers` is an `mcpServers` file whose tools are to be used.
    """
    book, question = book or default_book(), checked_question(question)
    if not 1 <= samples <= MAX_SAMPLES:
        raise RequestError(f"samples must be from 1 to {MAX_SAMPLES}")
    vantage = parse_as_of(as_of)
    today = vantage if isinstance(vantage, date) else date.today()
    known_by = str(vantage) if vantage else None
    periods = tuple(map(str, parse_periods(default_period))) if default_period else ()
    model = Model.configured(book.workspace.settings)
    with open_gateway(book, servers, gateway) as tools:
        if model:
            run = deliberate(Task(question, book, tools, known_by, today, periods), model, samples)
            if run.headline:
                run = held_against(run, _by_rules(question, book, tools, known_by, today, periods))
        else:
            run = _by_rules(question, book, tools, known_by, today, periods)
            run = replace(run, citations=_passages_for(run, tools, question))
    answer = Answer(
        question=question,
        outcome=outcome_of(run),
        text=write(run),
        headline=run.headline,
        holds=run.verdict.holds if run.verdict else None,
        figures=run.figures,
        plan=run.plan,
        citations=run.citations,
        evidence=run.evidence,
        problems=run.problems,
        planner=model.name if model else "rules",
        usage=model.usage if model else Usage(),
    )
    if unsupported_in(answer):
        raise UnsupportedNumberError("the answer held a number without a source, so it was withheld; try rewording")
    return answer


@contextmanager
def open_gateway(
    book: Book, servers: str | os.PathLike[str] | None = None, local: Gateway | None = None
) -> Iterator[Gateway]:
    """The tools of this process, and those of the servers in an `mcpServers` file if one is given."""
    local = local or LocalGateway(book)
    if servers is None:
        yield local
        return
    from ..runtime.mcp_client import connect, read_servers  # slow to load

    with connect(read_servers(Path(servers)), local, book.workspace.settings) as gateway:
        yield gateway


def checked_question(question: str) -> str:
    if len(question) > MAX_QUESTION:
        raise LimitError(f"the question is longer than {MAX_QUESTION:,} characters; ask one thing at a time")
    # An unprintable character may be all that separates two words, so it becomes a space.
    question = one_line("".join(each if each.isprintable() else " " for each in question))
    if not re.search(r"\w", question):
        raise RequestError('the question is empty; try "What was Apple\'s current ratio in FY2023?"')
    return question


def _by_rules(question: str, book: Book, tools: Gateway, as_of: str | None, today: date, default: Sequence[str]) -> Run:
    meaning, like_years = None, cache(partial(_like_years, tools, as_of))
    try:
        meaning = read(question, book, today, open_field="screen_companies" in tools.offers)
        if meaning.leaders and not _is_screen(meaning):
            meaning = read(question, book, today)
        plan = plan_for(meaning, question, vocabulary_of(book.catalogue), like_years, default)
        if meaning.leaders and plan.calculations:
            plan, meaning = _among_the_stored(plan, meaning, tools, as_of)
        run = calculate(plan, tools, as_of)
    except RequestError as error:
        run = Run(QuestionPlan(), problems=(str(error),))
    if meaning is None or not run.figures:  # with no figures to word it from, the reading comes from the meaning
        reading = f"read as: {meaning.gist if meaning else 'a question that is not yet clear'}"
        return replace(run, plan=replace(run.plan, readings=(reading, *run.plan.readings)))
    return decided(at_quarter_ends(run, book.catalogue, tools, as_of), meaning)


def _is_screen(meaning: Meaning) -> bool:
    """A screen's leaders are those at one end, and the one that "fell least" is somewhere in the middle."""
    asked = meaning.comparison
    if asked is None or asked.kind != "rank" or meaning.direction < 0 < asked.sign:
        return False
    return len(meaning.sides) == 1 and not meaning.gaps


def _among_the_stored(
    plan: QuestionPlan, meaning: Meaning, tools: Gateway, as_of: str | None
) -> tuple[QuestionPlan, Meaning]:
    """The plan and meaning as if the question had named the companies that lead a screen."""
    wanted = plan.calculations[-1]
    (period,) = wanted.periods
    order = {"sort": wanted.formula, "ascending": plan.rank == "lowest", "limit": meaning.leaders}
    scope = {"show": [wanted.formula], "period": period, "industry": meaning.industry, "as_of": as_of}
    rows = tools.call("screen_companies", order | scope).data["rows"]
    leaders = [Company(**row["company"]) for row in rows if all(map(has_value, row["values"].values()))]
    if not leaders:
        raise RequestError("no stored company has this figure for that period")
    among = f"stored companies of the {meaning.industry} industry" if meaning.industry else "stored companies"
    reading = f"no company was named, so all {among} that have this figure were ranked, and the leaders are shown"
    calculations = tuple(replace(wanted, company=each.key) for each in leaders)
    plan = replace(plan, calculations=calculations, searches=(), readings=(reading, *plan.readings))
    return plan, replace(meaning, sides=[replace(meaning.sides[0], company=each) for each in leaders])


def _like_years(tools: Gateway, as_of: str | None, companies: Sequence[Company]) -> dict[Company, PeriodSpec]:
    """Each company's fiscal year that ends nearest the last year's end that all of them have reported."""
    probes = QuestionPlan(calculations=tuple(Calculation("net_income", company.key) for company in companies))
    rows = zip(companies, calculate(probes, tools, as_of).rows, strict=True)
    latest = {company: row[0] for company, row in rows if row and row[0]["period"]["end"]}
    years = dict.fromkeys(companies, LATEST)
    for company, figure in latest.items():
        ahead = round((last_day(figure) - min(map(last_day, latest.values()))).days / 365)
        years[company] = ending_with(parse_period(label(figure)), ahead + 1)[0]
    return years


def _passages_for(run: Run, gateway: Gateway, question: str) -> tuple[Citation, ...]:
    """All that were found if figures do not answer the question; otherwise only those that print the answer."""
    if not run.plan.searches or "search_documents" not in gateway.offers:
        return ()
    found = tuple(dict.fromkeys(each for wanted in run.plan.searches for each in search(wanted, gateway, question)))
    if outcome_of(run) is not Outcome.ANSWERED or run.headline is None:
        return found
    return tuple(each for each in found if _prints(each.excerpt, number(run.headline)))[:1]


def _prints(excerpt: str, value: Decimal) -> bool:
    """Whether the excerpt has this value, in units, thousands, millions or billions."""
    scaled = [{"value": str(value.scaleb(-power))} for power in (0, 3, 6, 9)]
    printed = re.findall(r"\d[\d,]*(?:\.\d+)?", excerpt)
    precise = (each for each in printed if len(re.sub(r"^[0.]+|\D", "", each)) >= _FEWEST_DIGITS)
    return any(not unsupported_numbers(each, scaled) for each in precise)
