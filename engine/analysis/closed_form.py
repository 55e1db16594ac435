"""A recipe written out in line items, with every sub-recipe and time tool expanded."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, to_builtins

from ..compiler.catalogue import Catalogue, Parameters
from ..compiler.steps import Require, reach
from .sympy_process import call_sympy
from .terms import PER_YEAR, always_used, terms_of
from .variables import general_plan

_LEGEND = {
    PER_YEAR: "is 1 for a year or TTM, 2 for a half and 4 for a quarter",
    "or_zero": "is zero when the statement has no such line",
    "first_of": "is the first of its values that is present",
}


class Condition(Struct, frozen=True):
    test: str
    otherwise: str
    always: bool  # False: it guards a branch of `if`, `first_of` or `or_zero`, and counts only there


class ClosedForm(Struct, frozen=True):
    name: str
    title: str
    variant: str | None
    text: str
    latex: str
    inputs: list[str]  # those that do not cancel
    parameters: dict[str, str]  # those written as values; the others are among the inputs
    conditions: list[Condition]  # the guards, its sub-recipes' included

    def details(self) -> Iterator[tuple[str, str]]:
        yield from (("With", f"{name} = {value}") for name, value in self.parameters.items())
        yield from (("Where", f"{word} {meaning}") for word, meaning in _LEGEND.items() if word in self.text)
        for guard in self.conditions:
            yield "Guard" if guard.always else "In a branch", f"{guard.test}, or else {guard.otherwise}"

    def to_dict(self) -> dict[str, Any]:
        return to_builtins(self)

    def __str__(self) -> str:
        return "\n".join([f"{self.name} = {self.text}", *(f"{label}: {text}" for label, text in self.details())])

    def _repr_latex_(self) -> str:
        return f"$${self.latex}$$"


def closed_form(
    catalogue: Catalogue, name: str, variant: str | None = None, params: Parameters | None = None
) -> ClosedForm:
    plan, left_open = general_plan(catalogue, name, variant, params)
    terms, last = terms_of(plan.steps, left_open), len(plan.steps) - 1
    used = reach([last], lambda index: terms[index].operands)
    always = always_used(terms, last)
    guards = {index: step for index in used if isinstance(step := plan.steps[index], Require)}
    wanted = [last, *(guard.operands[1] for guard in guards.values())]
    (text, latex, inputs), *tests = call_sympy("closed_forms", terms, wanted)
    conditions: dict[str, Condition] = {}
    for (index, guard), (test, _, _) in zip(guards.items(), tests, strict=True):
        cannot_fail = test == "1"
        if not cannot_fail and (test not in conditions or index in always):
            conditions[test] = Condition(_unbracketed(test), guard.otherwise, index in always)
    fixed = {key: value for key, value in plan.parameters.items() if key not in left_open}
    return ClosedForm(plan.name, plan.title, plan.variant, text, latex, inputs, fixed, list(conditions.values()))


def _unbracketed(text: str) -> str:
    """Without brackets that enclose the whole."""
    depth = 0
    for character in text[:-1]:
        depth += (character == "(") - (character == ")")
        if not depth:
            return text
    return _unbracketed(text[1:-1]) if text.startswith("(") else text
