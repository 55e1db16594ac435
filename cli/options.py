"""Arguments and options that mean the same in every command. Use them as annotations: `home: Home = None`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from ..book.book import Book
from ..engine.core.errors import PeriodError, RequestError
from ..engine.core.periods import parse_periods
from ..engine.evaluation.result import Result
from .parameters import Argument, Option

Name = Annotated[str, Argument(metavar="NAME", help="A recipe, a metric, an alias, or a formula over them.")]
CompanyName = Annotated[str, Argument(metavar="COMPANY", help="A ticker, a name, or CIK320193.")]
# Takes the remaining words, so that Q3 FY2024 needs no quotes. `period_text` joins them again.
PeriodWords = Annotated[
    list[str] | None,
    Argument(metavar="PERIOD", help="FY2023, Q3 FY2024, H1 FY2024, TTM, CAL2023, FY-1, FY@2024-02-03 or latest."),
]
Names = Annotated[str, Argument(metavar="NAMES", help="Recipes, metrics, families or formulas, with commas.")]
Companies = Annotated[str, Argument(metavar="COMPANIES", help="Tickers, names or CIKs, with commas.")]
Periods = Annotated[
    list[str] | None, Argument(metavar="PERIODS", help="A list with commas, or a range: FY2021..FY2023.")
]

Variant = Annotated[str | None, Option("--variant", metavar="NAME", help="Another definition of the recipe.")]
AsOf = Annotated[
    str | None,
    Option("--as-of", metavar="DATE|latest", help="Use only what was filed by this date; latest for restated figures."),
]
Params = Annotated[
    list[str] | None, Option("--param", metavar="NAME=VALUE", help="A recipe's parameter. May be repeated.")
]
Changes = Annotated[
    list[str] | None, Option("--set", metavar="NAME=CHANGE", help="What if: revenue=+10%. May be repeated.")
]
Flow = Annotated[bool, Option("--flow", help="Let the subtotals above a changed line move with it, to net income.")]
ScenarioName = Annotated[
    str | None, Option("--scenario", metavar="NAME", help="What if: the changes saved under this name in your recipes.")
]
ScenarioNames = Annotated[
    str | None,
    Option("--scenario", metavar="NAMES", help="Saved scenarios, beside the base. filed adds the unadjusted figures."),
]
NoAdjustments = Annotated[bool, Option("--no-adjustments", help="The filed figures, without your saved adjustments.")]
On = Annotated[
    str | None,
    Option("--on", metavar="DATE|today", help="Value the latest figures filed by this day at its close."),
]
Price = Annotated[
    list[str] | None,
    Option("--price", metavar="[COMPANY=]AMOUNT", help="Your own share price: 174, or AAPL=174. May be repeated."),
]
Jobs = Annotated[
    int | None, Option("--jobs", metavar="N", help="How many processes; by default, as many as the job repays.")
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, which shares the store.")
]
Json = Annotated[bool, Option("--json", help="Print JSON and nothing else.")]
Source = Annotated[str | None, Option("--source", metavar="NAME", help="Where figures come from.")]
Home = Annotated[Path | None, Option("--home", metavar="FOLDER", help="The store to use.")]
Recipes = Annotated[
    list[Path] | None, Option("--recipes", metavar="FOLDER", help="Your own recipes and metrics. May be repeated.")
]


def open_book(home: Path | None = None, recipes: Sequence[Path] | None = None, source: str | None = None) -> Book:
    return Book(home, recipes or None, source=source)


def result_of(
    book: Book,
    name: str,
    company: str,
    period: Sequence[str] | None,
    variant: str | None,
    as_of: str | None,
    param: Sequence[str] | None,
    change: Sequence[str] | None,
    price: Sequence[str] | None,
    on: str | None = None,
    flow: bool = False,
    scenario: str | None = None,
    no_adjustments: bool = False,
) -> Result:
    """The figure that `compute` and `explain` both show."""
    asked, params = period_text(period), pairs(param)
    given = price_text(price)
    return book.compute(
        name, company, asked, variant, as_of, params, None, given, on, change, flow, scenario, no_adjustments
    )


def price_text(written: Sequence[str] | None) -> str | None:
    if written and len(written) > 1 and not all("=" in price for price in written):
        raise RequestError("--price is given twice", "name the company of each, as in --price AAPL=174")
    return ",".join(written) if written else None


def period_text(words: Sequence[str] | None) -> str:
    """The period, or periods, that the last words spell."""
    text = " ".join(words or ["latest"])
    if words and len(words) > 1 and not any(character.isdigit() for character in words[0]):
        try:
            parse_periods(text)
        except PeriodError as error:
            raise PeriodError(f"{error} (a name, formula or list with spaces in it needs quotes)") from None
    return text


def pairs(written: Sequence[str] | None, option: str = "--param") -> dict[str, str]:
    """The values of a repeated NAME=VALUE option."""
    found: dict[str, str] = {}
    for text in written or ():
        name, _, value = (part.strip() for part in text.partition("="))
        if not name or not value:
            raise RequestError(f'{option} takes NAME=VALUE, not "{text[:60]}"')
        if found.setdefault(name, value) != value:
            raise RequestError(f"{option} gives {name} two values; keep one")
    return found
