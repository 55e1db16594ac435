"""Several names, companies and periods in one request."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import partial
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..engine.compiler.catalogue import Catalogue, Parameters, checked_parameters
from ..engine.compiler.steps import Plan
from ..engine.core.budget import expect
from ..engine.core.company import Company
from ..engine.core.errors import LimitError, RequestError
from ..engine.core.periods import parse_on, parse_periods, parse_vantage
from ..engine.evaluation.exact import evaluate
from ..engine.evaluation.result import Result
from ..engine.language.definitions import Recipe
from ..engine.text.lists import split_companies
from ..sources.store.atomic import save
from .given_prices import Price, require_used
from .render import frames
from .render.comparability import warnings_for
from .render.grid import grouped
from .render.layout import Layout
from .workspace import Workspace

if TYPE_CHECKING:
    import pandas
    import polars
    from matplotlib.figure import Figure

    from .changes.what_ifs import WhatIfs
    from .workbook.statements import Exhibit

MAX_CELLS = 1_000_000


class Table(list[Result]):
    """Results by company, then name, then period, then scenario."""

    @property
    def warnings(self) -> list[str]:
        """Why the columns may not be comparable: distant period ends, different currencies, one amount for all."""
        return warnings_for(self)

    def to_dicts(self, *, inputs: bool = True) -> list[dict[str, Any]]:
        """Each result as `Result.to_dict` gives it."""
        return [result.to_dict(inputs=inputs) for result in self]

    def to_csv(self, path: str | os.PathLike[str] | None = None) -> str:
        """One row a result, with exact values. With a path, it is also saved there in a form that Excel reads."""
        return frames.csv_text(frames.COLUMNS, (frames.flat(result).values() for result in self), path)

    def to_xlsx(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        limits: Mapping[str, str] | None = None,
        sheets: "Iterable[Exhibit]" = (),
    ) -> bytes:
        """A workbook whose ratios are live formulas over the inputs. With a path, it is also saved there.

        `limits`, such as {"debt_to_ebitda": "<= 3.5"}, are tested in every column, on a sheet of their own. `sheets`
        are statements and bridges of margins to add.
        """
        from .workbook.writer import workbook_bytes

        content = workbook_bytes(self, limits, sheets=sheets)
        if path is not None:
            save(Path(path), content)
        return content

    def to_pandas(self) -> "pandas.DataFrame":
        """One row a result. Values become floats, and NaN where there is none."""
        return frames.pandas_frame(self)

    def to_polars(self) -> "polars.DataFrame":
        """One row a result. Values become floats, and null where there is none."""
        return frames.polars_frame(self)

    def plot(self, path: str | os.PathLike[str] | None = None) -> "Figure":
        """A panel for each name. With a path that ends in .png, .svg or .pdf, it is also saved there."""
        from .render.charts import plot

        return plot(self, None if path is None else Path(path))

    def __repr__(self) -> str:
        return "\n".join(Layout(self).lines()) if self else "<Table with no results>"

    def _repr_html_(self) -> str:
        return Layout(self).html()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """IPython would otherwise print it as a list."""
        printer.text(repr(self))


def make_table(
    workspace: Workspace,
    names: str | Iterable[str],
    companies: str | Iterable[str],
    periods: int | str | Iterable[int | str] | None,
    variant: str | None,
    as_of: date | str | None,
    params: Parameters | None,
    source: str | None,
    price: Price = None,
    on: date | str | None = None,
    what_ifs: "WhatIfs | None" = None,
) -> Table:
    plans = plans_for(workspace.library.catalogue, names, variant, params)
    day, given = parse_on(on), workspace.given_prices(price, source)
    wanted, asked, vantage = split_companies(companies), parse_periods(periods, day), parse_vantage(as_of, day)
    if not plans or not wanted:
        raise RequestError("a table needs at least one name and one company")
    if None in given and len(wanted) > 1:
        raise RequestError("a given price is for one company", "name each, as in AAPL=174.00,MSFT=316.88")
    columns = len(wanted) * len(asked) * (what_ifs.width if what_ifs else 1)
    if len(plans) * columns > MAX_CELLS:
        raise LimitError(f"the table would have more than {MAX_CELLS:,} cells; use a screen, or ask for less")
    steps = sum(len(plan.steps) for plan in plans)
    narrow = f"ask for fewer companies or periods, since each takes {steps:,}, or for fewer or shorter formulas"
    expect(narrow, steps=steps * columns)
    table, seen, survey = Table(), set[Company](), workspace.survey(plans, vantage, source, given, day)
    priced = partial(workspace.priced, as_of=vantage, given=given, on=day, tolerant=len(wanted) > 1, survey=survey)
    # Periods that are all valued on one day each need prices of their own.
    batches = [[period] for period in asked] if day else [asked]
    for statements in workspace.statements(plans, wanted, asked, vantage, source):
        seen.update(ledger.company for ledger in statements.values())
        seen.update(survey.companies(plans, statements) if survey and given else ())
        for plan, batch in product(plans, batches):
            # Plan by plan, since prices that will do for a return may not do for a valuation.
            ledgers = priced(statements, [plan], batch)
            for period in batch:
                if what_ifs:
                    table += what_ifs.side_by_side(plan, ledgers, period)
                else:
                    table.append((survey.result if survey else evaluate)(plan, ledgers, period))
    require_used(given, seen)
    if what_ifs:
        what_ifs.require_read()
    return table


def plans_for(
    catalogue: Catalogue,
    names: str | Iterable[str],
    variant: str | None = None,
    params: Parameters | None = None,
    beside: Sequence[Plan] = (),
) -> list[Plan]:
    """A variant or parameter goes to the recipes that have it, nested ones too. It is an error only if none has.

    `beside` are the request's other plans, which may have taken a parameter.
    """
    expanded = list(dict.fromkeys(_expanded(catalogue, split_names(names))))
    params = checked_parameters(params)
    recipes = {name: found for name in expanded if isinstance(found := catalogue.find(name), Recipe)}
    plans = []
    for name in expanded:
        has_variant = name in recipes and variant in recipes[name].variants
        plans.append(catalogue.plan_with_any(name, variant if has_variant else None, params))
    for name, alike in grouped((plan for plan in plans if plan.request), lambda plan: plan.name).items():
        if len({plan.request for plan in alike}) > 1:
            raise RequestError(f'two formulas are called "{name[:80]}"', "give each its own name")
    taken = {key for plan in (*plans, *beside) for key in plan.parameters}
    unused = {key: value for key, value in params.items() if key not in taken}
    unknown_variant = variant and all(variant not in recipe.variants for recipe in recipes.values())
    if expanded and (unused or unknown_variant):
        catalogue.plan(next(iter(recipes), expanded[0]), variant, unused)  # raises, with the remedy
    return plans


def _expanded(catalogue: Catalogue, names: Iterable[str]) -> Iterator[str]:
    """With its recipes in place of each family's name."""
    for name in names:
        family = catalogue.families.get(name.lower().replace(" ", "_"))
        if family and name not in catalogue.recipes and name not in catalogue.metrics:
            yield from (recipe.name for recipe in family)
        else:
            yield name


def split_names(names: str | Iterable[str]) -> list[str]:
    """Splits at commas, but not at those inside a formula's brackets or quotes."""
    if not isinstance(names, str):
        listed = list(names) if isinstance(names, Iterable) else [names]
        if not all(isinstance(name, str) for name in listed):
            raise RequestError(f'names are text, such as "current_ratio", not {names!r:.60}')
        return [name.strip() for name in listed if name.strip()]
    parts, depth = [""], 0
    for piece in re.findall(r'"[^"]*"|.', names, re.DOTALL):
        depth += (piece == "(") - (piece == ")")
        if piece == "," and depth <= 0:
            parts.append("")
        else:
            parts[-1] += piece
    return split_names(parts)
