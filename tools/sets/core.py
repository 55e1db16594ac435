"""The tools that most conversations need: compute, explain, and look up names."""

from typing import Annotated, Any

from msgspec.structs import asdict
from pydantic import Field

from ...book.book import Book
from ...book.changes.what_ifs import what_ifs_for
from ...book.table import plans_for
from ...engine.compiler.search import search
from ...engine.core.errors import AmbiguousCompanyError, LimitError, UnknownCompanyError, UnknownNameError
from ...engine.core.periods import parse_on, parse_periods
from ...sources.companies.match import merely_begins
from ..answers import RESULT_SCHEMA, Inputs, Trace, answer_with
from ..arguments import (
    Arguments,
    AsOf,
    Changes,
    Companies,
    Company,
    Flow,
    Names,
    On,
    Page,
    Params,
    Period,
    Periods,
    Price,
    Prices,
)
from ..definitions import define, definition_text, summarise
from ..instead import with_printed_lines, working_calls
from ..schemas import list_of, record
from ..tables import TABLE_SCHEMA, answer_with_table
from ..tool import ToolAnswer, as_tool

DEFAULT = True
MAX_CELLS = 2_000
_SEVERAL = "Several companies match; choose one of these and give its CIK, or else its name."
_ONLY_ALIKE = "No company has this name or ticker. These are only like it; use one only if it is the company meant."

Limit = Annotated[int, Field(ge=1, le=50)]


class RatioArguments(Arguments):
    name: Annotated[str, Field(description="Recipe, metric, alias or formula")]
    company: Company
    period: Period = "latest"
    variant: str | None = None
    as_of: AsOf = None
    params: Params = None
    source: str | None = None
    price: Price = None
    on: On = None
    set: Annotated[Changes, Field(description="What if: revenue=-10%,capex=2 billion")] = None
    flow: Flow = False
    scenario: str | None = None
    no_adjustments: bool = False
    inputs: Inputs = False
    trace: Trace = False


@as_tool(
    "One ratio or line item for a company and period, with its formula, dates and filing, or the reason why there "
    'is no value. name may be a formula: "(ebitda - capex) / revenue", "cagr(revenue, years=3)", '
    "\"net_margin - at(net_margin, company='MSFT', period='FY2022')\".",
    RESULT_SCHEMA,
)
def compute_ratio(book: Book, given: RatioArguments) -> ToolAnswer:
    request = given.model_dump(exclude={"inputs", "trace"})
    try:
        result = book.compute(**request)
    except UnknownNameError as error:
        raise with_printed_lines(error, book, request) from None
    answer = answer_with(result, inputs=given.inputs, trace=given.trace)
    if not (calls := working_calls(book, request, result)):
        return answer
    offers = " or ".join(f'{name}="{value}"' for call in calls for name, value in call.items())
    text = f"{answer.text}\nInstead: compute_ratio with {offers} gives a value, of a different figure; say so if used"
    return ToolAnswer(text, answer.data | {"instead": calls})


class TableArguments(Arguments):
    names: Annotated[Names, Field(description="As for compute_ratio, or families such as liquidity")]
    companies: Companies
    periods: Annotated[Periods | None, Field(description="Periods or ranges: FY2021..FY2023")] = None
    variant: str | None = None
    as_of: str | None = None
    params: Params = None
    source: str | None = None
    price: Prices = None
    on: str | None = None
    set: Changes = None
    flow: bool = False
    scenario: str | None = None
    no_adjustments: bool = False
    page: Page = 1


@as_tool(
    "Several names, companies and periods in one call, for trends and comparisons. Figures are as they stood on "
    "as_of or on; without those, when each company filed the last period asked.",
    TABLE_SCHEMA,
)
def compute_table(book: Book, given: TableArguments) -> ToolAnswer:
    what_ifs = what_ifs_for(book.workspace.library, given.set, given.flow, given.scenario)
    width = len(parse_periods(given.periods, parse_on(given.on))) * (what_ifs.width if what_ifs else 1)
    cells = len(plans_for(book.catalogue, given.names, given.variant, given.params)) * len(given.companies) * width
    if cells > MAX_CELLS:
        raise LimitError(f"the table would have {cells:,} cells and the limit is {MAX_CELLS:,}; ask for it in parts")
    return answer_with_table(book.table(**given.model_dump(exclude={"page"})), width, given.page)


class ExplainArguments(Arguments):
    name: str
    company: str | None = None
    period: str = "latest"
    variant: str | None = None
    as_of: str | None = None
    params: Params = None
    source: str | None = None
    price: str | None = None
    on: str | None = None
    no_adjustments: bool = False


@as_tool(
    "How a result was reached, step by step down to the filings. Arguments as for compute_ratio. Without a "
    "company: the definition, variants and parameters.",
    record(name="string", formula="string", explanation=list_of("string")),
)
def explain_ratio(book: Book, given: ExplainArguments) -> ToolAnswer:
    if given.company is None:
        item = book.catalogue.get(given.name)
        return ToolAnswer(definition_text(item), define(item))
    result = book.compute(**given.model_dump())
    steps = list(result.explain().lines())
    return ToolAnswer("\n".join([str(result), "", *steps]), result.to_dict(inputs=False) | {"explanation": steps})


class SearchArguments(Arguments):
    query: str | None = None
    limit: Limit = 8


@as_tool(
    "Find ratios and line items by name or meaning. Without a query: every recipe, by family.",
    record(matches=list_of(record(name="string", kind="string", unit="string"))),
)
def search_recipes(book: Book, given: SearchArguments) -> ToolAnswer:
    if given.query is None:
        families = {name: [recipe.name for recipe in recipes] for name, recipes in book.catalogue.families.items()}
        text = "\n".join(f"{family}: {', '.join(names)}" for family, names in families.items())
        return ToolAnswer(text, {"matches": [], "families": families})
    matches = [summarise(match.item) for match in search(book.catalogue, given.query, given.limit)]
    text = "\n".join(map(_summary_line, matches)) or "Nothing matches; leave out the query to list every recipe."
    return ToolAnswer(text, {"matches": matches})


def _summary_line(match: dict[str, Any]) -> str:
    meaning = match.get("formula") or match["description"] or match["title"]
    choices = "".join(f" [{key}: {', '.join(match[key])}]" for key in ("variants", "params") if key in match)
    return f"{match['name']} ({match['kind']}, {match['unit']}): {meaning}{choices}"


class CompanyArguments(Arguments):
    query: Company
    limit: Limit = 8


@as_tool(
    "Companies that match a ticker or name. Other tools take either directly; use this when one is ambiguous.",
    record(match="string?", companies=list_of(record(name="string", ticker="string?", cik="integer?"))),
)
def find_company(book: Book, given: CompanyArguments) -> ToolAnswer:
    found = book.search_companies(given.query, given.limit)
    found = [company for company in found if not merely_begins(given.query, company.name)]
    exact, ambiguous = None, False
    try:
        exact = book.find_company(given.query)
    except (AmbiguousCompanyError, UnknownCompanyError) as error:
        ambiguous = isinstance(error, AmbiguousCompanyError)
        if not found:
            raise  # its message says how to get more companies
    found = list(dict.fromkeys(filter(None, [exact, *found])))
    lines = [] if exact else [_SEVERAL if ambiguous else _ONLY_ALIKE]
    for company in found:
        mark = " (the match)" if company == exact else ""
        lines.append(f"{company}, {company.key if company.cik else 'from a spreadsheet'}{mark}")
    return ToolAnswer("\n".join(lines), {"match": exact and exact.key, "companies": list(map(asdict, found))})


TOOLS = (compute_ratio, compute_table, explain_ratio, search_recipes, find_company)
