"""All the names that a request may use, and their plans."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import TypeAlias

from msgspec.structs import replace

from ..core.actions import Action
from ..core.company import Industry
from ..core.errors import FormulaError, RequestError, UnknownNameError, closest, did_you_mean
from ..language.definitions import Metric, Recipe
from ..language.syntax import Expression, Name
from .packed import NameIndex, PackedRecipes, RecipesOnDemand
from .planner import plan_formula, plan_recipe
from .steps import Named, Plan

Parameters: TypeAlias = Mapping[str, str | int | float | Decimal]

_PLANS_KEPT = 2048
_STEPS_KEPT = 100_000  # in all those plans, or large formulas would fill a server's memory one request after another
_LONGEST_REPAIRED = 1_000  # characters; a longer formula was not typed
_ALTERNATIVES_SHOWN = 5
_JUST_WORDS = r"[\w&' ]*[^\W\d][\w&' ]*"
_FORMULA_WORDS = r"(?i)\b(and|or|not)\b|^\s*[\d.]"


def spelling(name: str) -> str:
    """Case, spaces, underscores and hyphens inside words do not count. Operators do: "a - b" is a formula."""
    text = re.sub(r"(?<=\w)-(?=\w)|[\s_'’.]", "", name.casefold())
    return text.replace("&", "and")


def checked_parameters(params: Parameters | None) -> Parameters:
    if params and not (isinstance(params, Mapping) and all(isinstance(key, str) for key in params)):
        raise RequestError(f'params takes a mapping, such as {{"years": 5}}, not {params!r:.60}')
    return params or {}


def _may_be_formula(text: str) -> bool:
    """Mere words are taken for a name, so that a wrong one gets a suggestion and not a syntax error."""
    return bool(text.strip() and (not re.fullmatch(_JUST_WORDS, text) or re.search(_FORMULA_WORDS, text)))


def _parsed(formula: str) -> Expression:
    from ..language.parser import parse_formula  # recipes are cached as parsed

    return parse_formula(formula)


class Catalogue:
    def __init__(self, recipes: Iterable[Recipe] | PackedRecipes, metrics: Iterable[Metric]) -> None:
        self.recipes: Mapping[str, Recipe]
        self.metrics: Mapping[str, Metric] = {metric.name: metric for metric in metrics}
        if isinstance(recipes, PackedRecipes):
            self.recipes, self._index = RecipesOnDemand(recipes), recipes.index
        else:
            self.recipes = {recipe.name: recipe for recipe in recipes}
        self._plan = lru_cache(_PLANS_KEPT)(self._compile_to_keep)
        self._steps_kept = 0

    def packed(self) -> PackedRecipes:
        return PackedRecipes.of(self.recipes, self._index)

    def find(self, name: str) -> Recipe | Metric | None:
        """By name, title or alias."""
        if name not in self.recipes and name not in self.metrics:
            name = self._index.spellings.get(spelling(name), name)
        return self.recipes.get(name) or self.metrics.get(name)

    def get(self, name: str) -> Recipe | Metric:
        if found := self.find(name):
            return found
        known = {word: item.name for item in self._everything for word in (*item.aliases, item.name)}
        close = closest(name.strip(), known)
        remedy = f'did you mean "{known[close]}"?' if close else Action.LIST_RECIPES(what="what there is")
        raise UnknownNameError(f'no recipe or metric is called "{name[:80]}"', remedy)

    def plan(self, name: str, variant: str | None = None, params: Parameters | None = None) -> Plan:
        """`name` is a recipe, a metric, an alias, or a formula over them."""
        plan = self.plan_with_any(name, variant, params)
        for key in params or ():
            if key not in plan.parameters:
                raise self._no_parameter(plan, key)
        return plan

    def plan_with_any(self, name: str, variant: str | None = None, params: Parameters | None = None) -> Plan:
        """As `plan`, but passes over a parameter that no recipe in it has."""
        if not isinstance(name, str):
            raise RequestError(f'name takes text, such as "current_ratio", not {name!r:.60}')
        if not (variant is None or isinstance(variant, str)):
            raise RequestError(f"variant takes the name of one, not {variant!r:.60}")
        given = tuple(sorted((key, str(value)) for key, value in checked_parameters(params).items())) if params else ()
        try:
            return self._plan(name, variant or None, given)
        except (FormulaError, UnknownNameError) as error:
            raise self._with_repair(error, name) from None

    def _with_repair(self, error: FormulaError | UnknownNameError, text: str) -> RequestError:
        """The error, with the formula that was most likely meant as its remedy, if that one compiles."""
        from ..language.repairs import repaired, suggestion

        if len(text) > _LONGEST_REPAIRED or self.find(text):
            return error
        meant = repaired(text, lambda words: (found := self.find(words)) and found.name)
        if meant == text.strip():
            return error
        try:
            self._plan(meant, None, ())
        except RequestError:
            return error
        if isinstance(error, FormulaError):
            return FormulaError(replace(error.problems[0], advice=suggestion(meant)))
        return UnknownNameError(error.cause, suggestion(meant))

    def _compile_to_keep(self, name: str, variant: str | None, given: tuple[tuple[str, str], ...]) -> Plan:
        plan = self._compile(name, variant, given)
        self._steps_kept += len(plan.steps)
        if self._steps_kept > _STEPS_KEPT:
            self._plan.cache_clear()
            self._steps_kept = len(plan.steps)
        return plan

    def _compile(self, name: str, variant: str | None, given: tuple[tuple[str, str], ...]) -> Plan:
        if self.find(name):  # first, since a recipe's title may have a colon
            return self._unnamed(name, variant, given)
        from .naming import as_named, split_named

        named = split_named(name)
        if not (named.name or named.shown_as):
            return self._unnamed(name, variant, given)
        if named.name in self.recipes or named.name in self.metrics:
            raise RequestError(f'"{named.name}" is the name of a recipe or metric', "give the formula another")
        return as_named(self._unnamed(named.formula, variant, given), named)

    def _unnamed(self, name: str, variant: str | None, given: tuple[tuple[str, str], ...]) -> Plan:
        found = self.find(name) or (None if _may_be_formula(name) else self.get(name))
        if isinstance(found, Recipe):
            return plan_recipe(found, variant, dict(given), self, self._index.alternatives)
        if variant not in (None, "default"):
            raise RequestError(f'"{name[:80]}" is not a recipe, so it has no variants or parameters')
        expression = Name(found.name) if found else _parsed(name)
        return plan_formula(expression, self, self._index.alternatives, dict(given))

    def _no_parameter(self, plan: Plan, key: str) -> RequestError:
        inner = (step.name for step in plan.steps if isinstance(step, Named) and step.role == "parameter")
        own = self.recipes[plan.name].parameters if plan.name in self.recipes else {}
        known = dict.fromkeys([*own, *inner])
        if not known and plan.name not in self.recipes:
            return RequestError(f'"{plan.name[:80]}" is not a recipe, so it has no variants or parameters')
        if key in known:
            return RequestError(f'{plan.name[:80]} gives "{key}" a value of its own', "change it where it is written")
        remedy = did_you_mean(key, known) or f"it takes {', '.join(known) or 'none'}"
        return UnknownNameError(f'{plan.name[:80]} has no parameter "{key[:60]}"', remedy)

    def metric_holding(self, concept: str) -> Metric | None:
        return next((metric for metric in self.metrics.values() if concept in metric.concepts), None)

    @cached_property
    def families(self) -> Mapping[str, list[Recipe]]:
        families: dict[str, list[Recipe]] = {}
        for recipe in sorted(self.recipes.values(), key=lambda recipe: (recipe.family, recipe.name)):
            families.setdefault(recipe.family, []).append(recipe)
        return families

    @cached_property
    def market_metrics(self) -> frozenset[str]:
        """The names of those that come from share prices."""
        return frozenset(name for name, metric in self.metrics.items() if metric.statement == "market")

    @property
    def _everything(self) -> list[Recipe | Metric]:
        return [*self.metrics.values(), *self.recipes.values()]

    @cached_property
    def _index(self) -> NameIndex:
        everything = self._everything
        titles = {spelling(item.title): item.name for item in everything}
        aliases = {spelling(alias): item.name for item in everything for alias in item.aliases}
        names = {spelling(item.name): item.name for item in everything}
        return NameIndex(titles | aliases | names, self._alternatives())

    def _alternatives(self) -> dict[Industry, list[str]]:
        """Ratios come first, and short names, which are best known."""
        made = (recipe for recipe in self.recipes.values() if Industry.GENERAL not in recipe.industries)
        special = sorted(made, key=lambda recipe: (recipe.unit.dimension.money, len(recipe.name), recipe.name))
        return {
            industry: [recipe.name for recipe in special if industry in recipe.industries][:_ALTERNATIVES_SHOWN]
            for industry in Industry
        }
