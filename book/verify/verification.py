"""Whether a saved result holds together, and whether today's definitions and data still give it."""

import os
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from ...engine.compiler.steps import Plan
from ...engine.core.actions import Action
from ...engine.core.errors import RequestError, SourceError
from ..workspace import Workspace
from .compare import Today, changed_definition
from .replay import contradictions
from .saved import MAX_BYTES, Difference, SavedResult, read_results


class Verdict(StrEnum):
    AGREES = "agrees"
    DIFFERS = "differs"
    NOT_CHECKED = "not_checked"


class Check(Struct, frozen=True):
    verdict: Verdict
    summary: str
    differences: tuple[Difference, ...] = ()


class Receipt(Struct, frozen=True):
    """One saved result. A restatement is news about the company, and no fault of the file."""

    place: str
    heading: str
    display: str
    file: Check
    definition: Check
    data: Check
    restatement: Check
    recomputed: bool  # from its trace or, without one, from its inputs by an unchanged definition

    @property
    def differs(self) -> bool:
        return Verdict.DIFFERS in (self.file.verdict, self.definition.verdict, self.data.verdict)

    @property
    def verified(self) -> bool:
        return self.recomputed and not self.differs


class Verification(Struct, frozen=True):
    results: tuple[Receipt, ...]

    @property
    def verified(self) -> bool:
        return all(receipt.verified for receipt in self.results)

    def to_dict(self) -> dict[str, Any]:
        results = [msgspec.to_builtins(receipt) | {"verified": receipt.verified} for receipt in self.results]
        return {"verified": self.verified, "results": results}


def verify_file(workspace: Workspace, path: str | os.PathLike[str], source: str | None = None) -> Verification:
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SourceError(f"cannot read {path}: {error.strerror or error}", Action.NAME_SAVED_RESULT()) from None
    return verify(workspace, content, str(path), source)


def verify(workspace: Workspace, content: bytes, name: str = "the file", source: str | None = None) -> Verification:
    """`source` is where to look for today's data, if not where each result says that it came from."""
    results = read_results(content, name)
    if source:
        workspace.source(source)  # raises for an unknown source, which is no fault of the file
    return Verification(tuple(_receipt(workspace, place, saved, source) for place, saved in results.items()))


def _receipt(workspace: Workspace, place: str, saved: SavedResult, source: str | None) -> Receipt:
    faults, catalogue = contradictions(saved), workspace.library.catalogue
    data = restatement = Check(Verdict.NOT_CHECKED, "there is no definition to read the data with")
    recomputed, how = saved.trace is not None, f"its {len(saved.trace or ())} steps recompute to its value"
    try:
        plan = catalogue.plan(saved.request or saved.name, saved.variant, saved.parameters)
    except RequestError as error:
        definition = Check(Verdict.NOT_CHECKED, f"{error}; if the recipe is your own, {Action.ADD_RECIPES()}")
    else:
        definition = _definition(plan, saved)
        try:
            today = Today(workspace, plan, saved, source)
        except RequestError as error:
            data = restatement = Check(Verdict.NOT_CHECKED, str(error))
        else:
            unchanged = definition.verdict is Verdict.AGREES
            data, restatement = _data(today, unchanged), _restatement(today)
            if not recomputed and unchanged and (from_inputs := today.recomputed_from_inputs()) is not None:
                recomputed, how = True, "no trace was saved; its inputs give its value by today's definition"
                faults = [*from_inputs, *faults]
    if faults or recomputed:
        file = _check(faults, how, "the file contradicts itself, so it was altered or damaged")
    else:
        file = Check(Verdict.NOT_CHECKED, f"it has no trace and could not be recomputed; {Action.SAVE_WITH_TRACE()}")
    checks = (_placed(check, place) for check in (file, definition, data, restatement))
    return Receipt(place, saved.heading, saved.display, *checks, recomputed=recomputed)


def _definition(plan: Plan, saved: SavedResult) -> Check:
    cause = "the formula, a guard or the rules for a line item are not today's"
    if plan.fingerprint == saved.fingerprint:
        cause = "the file's definition is not the one that its fingerprint stands for"
    return _check(changed_definition(plan, saved), f"unchanged (fingerprint {plan.fingerprint})", cause)


def _data(today: Today, same_definition: bool) -> Check:
    saved = today.saved
    origin = f"source {today.then.source}" + (f" as of {saved.as_of}" if saved.as_of else "")
    if today.lacks_period:
        return Check(Verdict.NOT_CHECKED, f"{origin} lacks the period: {today.then.reason}")
    assumed = "; what the what-if assumed is taken as given" if saved.what_if.claimed else ""
    assumed += "; its adjustments are taken as given" if saved.is_adjusted else ""
    assumed += f"; the price of {today.price} is taken as given" if today.price else ""
    differences = today.changed_data(same_definition)
    return _check(differences, f"{origin} has the same figures{assumed}", f"{origin} says otherwise")


def _restatement(today: Today) -> Check:
    if today.lacks_period:
        return Check(Verdict.NOT_CHECKED, "there is no data to compare")
    latest, differences = today.restated()
    through = f" in filings up to {latest.as_of}" if latest.as_of else ""
    now = (
        "" if today.saved.what_if.claimed or today.saved.is_adjusted else f"; with them the result is {latest.display}"
    )
    return _check(differences, f"nothing{through}", f"there are newer figures{through}{now}")


def _check(differences: Iterable[Difference], if_none: str, if_any: str) -> Check:
    found = tuple(dict.fromkeys(differences))
    return Check(Verdict.DIFFERS, if_any, found) if found else Check(Verdict.AGREES, if_none)


def _placed(check: Check, place: str) -> Check:
    """Prefixes each difference with the place of its result in the file."""
    differences = (Difference(f"{place}.{each.place}".lstrip("."), each.message) for each in check.differences)
    return Check(check.verdict, check.summary, tuple(differences))
