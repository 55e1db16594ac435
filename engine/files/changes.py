"""Reads `adjustments:` and `scenarios:`, and checks all that can be checked without a company's figures."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import model_validator

from ..changes.adjusted import conflict
from ..changes.definitions import BASE, FILED, Change, SavedAdjustment, WhatIf, amount_for, parse_change
from ..compiler.catalogue import Catalogue, spelling
from ..core.actions import Action
from ..core.errors import RequestError, did_you_mean
from ..core.periods import PeriodSpec, parse_period
from ..core.units import PLAIN
from ..language.definitions import Metric, Recipe
from .schema import Scalar, Strict
from .yaml_document import Path, YamlSection

# The name in a comparative such as "opening equity", or in a call such as ebit(variant="operating").
_BARE_NAME = re.compile(r"(?:(?:opening|prior|TTM) )*([^(\[]*)")
_CALLS_THAT_READ = ("line", "concept", "segment", "largest_segment")


class AdjustmentFile(Strict):
    company: Scalar
    period: Scalar
    item: str
    add: Scalar | None = None
    set: Scalar | None = None
    reason: str
    flow: bool = False


class ScenarioFile(Strict):
    description: str = ""
    flow: bool = False
    set: dict[str, Scalar]

    @model_validator(mode="before")
    @classmethod
    def _changes_may_stand_alone(cls, given: Any) -> Any:
        if not isinstance(given, dict) or "set" in given:
            return given
        own = {key: value for key, value in given.items() if key in cls.model_fields}
        return own | {"set": {key: value for key, value in given.items() if key not in own}}


def read_adjustments(sections: Sequence[YamlSection], catalogue: Catalogue) -> tuple[SavedAdjustment, ...]:
    by_figure: dict[tuple[str, PeriodSpec, str], list[SavedAdjustment]] = {}
    for section in sections:
        for path, file in section.entries(AdjustmentFile, list):
            if adjustment := _adjustment(section, path, file, catalogue):
                others = by_figure.setdefault((adjustment.company.casefold(), adjustment.period, adjustment.item), [])
                section.document.problems += (problem for other in others for problem in conflict(other, adjustment))
                others.append(adjustment)
    return tuple(adjustment for group in by_figure.values() for adjustment in group)


def _adjustment(section: YamlSection, path: Path, file: AdjustmentFile, catalogue: Catalogue) -> SavedAdjustment | None:
    period = metric = change = None
    with section.checking((*path, "period"), "wrong-period"):
        period = _fixed_period(file.period)
    with section.checking((*path, "item"), "unknown-name"):
        metric = _line_item(file.item, catalogue)
    if (file.add is None) == (file.set is None):
        section.report(path, "schema", 'an adjustment takes one of "add" and "set"', 'write "add: -5 million USD"')
    elif metric:
        with section.checking((*path, "set" if file.add is None else "add"), "wrong-unit"):
            change = _change(file, metric)
    for field in (field for field in ("company", "reason") if not getattr(file, field)):
        section.report((*path, field), "schema", f'"{field}" is empty', "fill it in")
    if not (period and metric and change):
        return None
    reason = " ".join(file.reason.split())
    return SavedAdjustment(file.company, period, metric.name, change, reason, file.flow, section.document.key(*path))


def _fixed_period(written: str) -> PeriodSpec:
    period = parse_period(written)
    if period.year is None and period.end is None:
        raise RequestError(f'"{written}" will be another period after the next report', "write FY2025 or Q3 FY2025")
    if period.calendarized:
        raise RequestError(f"{period} is not a period that is filed", "name the fiscal year or quarter")
    return period


def _line_item(written: str, catalogue: Catalogue) -> Metric:
    found = catalogue.find(written)
    if isinstance(found, Recipe):
        remedy = f"adjust a line that it reads, which {Action.SHOW_DEFINITION(name=found.name)} shows"
        raise RequestError(f"{found.name} is a recipe, and only line items are adjusted", remedy)
    if found is None:
        remedy = did_you_mean(written, catalogue.metrics) or Action.LIST_NAMES()
        raise RequestError(f'no line item is called "{written[:80]}"', remedy)
    if found.statement == "market":
        raise RequestError(f"{found.name} is not a filed figure", Action.IMPORT_PRICES(what="your own prices"))
    return found


def _change(file: AdjustmentFile, metric: Metric) -> Change:
    written = file.add or file.set or ""
    if written.endswith("%") and metric.unit.dimension != PLAIN:
        raise RequestError(f'{metric.name} is in {metric.unit}, and "{written}" is not', "give the amount itself")
    return Change("to" if file.add is None else "by", amount_for(written, metric.name, metric.unit, None))


def read_scenarios(sections: Sequence[YamlSection], catalogue: Catalogue) -> dict[str, WhatIf]:
    scenarios: dict[str, WhatIf] = {}
    for section in sections:
        for path, file in section.entries(ScenarioFile, dict):
            name = str(path[-1])
            for cause, remedy in _scenario_faults(name, file, scenarios):
                section.report(path, "schema", cause, remedy)
            inside = (*path, "set") if section.document.has(*path, "set") else path
            for changed, written in file.set.items():
                with section.checking((*inside, changed), "wrong-change"):
                    _check_change(changed, written, catalogue)
            scenarios[name] = WhatIf(tuple(file.set.items()), file.flow, name, file.description)
    return scenarios


def _scenario_faults(name: str, file: ScenarioFile, earlier: dict[str, WhatIf]) -> Iterator[tuple[str, str]]:
    if name in earlier:
        yield f'another file has a scenario "{name}"', "rename one of them"
    if name in (BASE, FILED):
        yield f'"{name}" is what tables call the figures with no scenario', "choose another name"
    if "," in name:
        yield "a comma stands between the names of scenarios", "choose a name without one"
    if not file.set:
        yield f'the scenario "{name}" changes nothing', 'add a change, such as "set: {revenue: -10%}"'


def _check_change(name: str, written: str, catalogue: Catalogue) -> None:
    """A scenario passes over a change that a recipe does not read, so a mistyped name must be caught here."""
    bare = next(_BARE_NAME.finditer(name))[1].strip()
    if found := catalogue.find(name) or catalogue.find(bare):
        parse_change(written, found.name, found.unit)
        return
    parameters = [parameter for recipe in catalogue.recipes.values() for parameter in recipe.parameters]
    if bare not in _CALLS_THAT_READ and spelling(name) not in map(spelling, parameters):
        remedy = did_you_mean(bare, [*catalogue.metrics, *catalogue.recipes, *parameters]) or Action.LIST_NAMES()
        raise RequestError(f'no line item, recipe or parameter is called "{name[:80]}"', remedy)
