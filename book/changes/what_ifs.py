"""From a request's `set`, `flow` and `scenario` to the what-ifs that it means, and their results."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from ...engine.analysis.what_if import Scenario, WhatIfRun
from ...engine.changes.adjusted import AdjustedLedger
from ...engine.changes.definitions import BASE, FILED, Changes, WhatIf, named_changes
from ...engine.compiler.catalogue import Catalogue, spelling
from ...engine.compiler.steps import Plan
from ...engine.core.actions import Action
from ...engine.core.errors import RequestError, UnknownNameError, did_you_mean
from ...engine.core.periods import PeriodSpec
from ...engine.core.remarks import phrase
from ...engine.evaluation.exact import Ledgers, evaluate
from ...engine.evaluation.result import Result
from ..catalogue.library import Library
from ..peers.survey import with_filed_peers

Names: TypeAlias = str | Iterable[str] | None


class WhatIfs:
    """`changes` are made on top of each scenario, and take the place of a scenario's own change to the same figure."""

    def __init__(self, library: Library, changes: Changes | None, flow: bool, scenarios: Names) -> None:
        self._library, self._given = library, named_changes(changes or ())
        listed = scenarios.split(",") if isinstance(scenarios, str) else scenarios or ()
        self._names = list(dict.fromkeys(filter(None, (str(name).strip() for name in listed))))
        self._what_ifs = [self._saved(name, flow) for name in self._names if name not in (BASE, FILED)]
        if not self._what_ifs and self._given:
            self._what_ifs = [WhatIf(self._given, flow, "what-if" if self._names else None)]
        if not self._what_ifs and (flow or not self._names):
            raise RequestError("a what-if needs a change, such as revenue=+10%")
        self._read: set[str] = set()
        self._unread: dict[str, RequestError] = {}

    def __str__(self) -> str:
        what_if = self._only()
        changes = ", ".join(f"{name}={how}" for name, how in what_if.changes)
        return f"{changes}; subtotals {'follow' if what_if.flow else 'are held still'}"

    @property
    def width(self) -> int:
        """How many results `side_by_side` gives."""
        return len(self._what_ifs) + bool(self._names) + (FILED in self._names)

    def alone(self, plan: Plan, ledgers: Ledgers, period: PeriodSpec) -> Result:
        """The one result that was asked for. A saved scenario need not bear on it, but a change that is given must."""
        run = WhatIfRun(scenario_of(self._library, plan, ledgers, period), self._only())
        if not self._names:
            return run.checked()
        result = self._noted(run)
        self.require_read()
        return result

    def changed(self, plan: Plan, ledgers: Ledgers, period: PeriodSpec) -> Result:
        """One result of many, on which only some of the changes may bear."""
        return self._noted(WhatIfRun(scenario_of(self._library, plan, ledgers, period), self._only()))

    def side_by_side(self, plan: Plan, ledgers: Ledgers, period: PeriodSpec) -> Iterator[Result]:
        """Named scenarios stand after the base, and that after the filed figures if they are asked for."""
        scenario = scenario_of(self._library, plan, ledgers, period)
        base = scenario.actual()
        if FILED in self._names:
            below = {name: each.below if isinstance(each, AdjustedLedger) else each for name, each in ledgers.items()}
            filed = evaluate(plan, with_filed_peers(below), period)
            filed.scenario = FILED
            yield filed
        if self._names:
            base.scenario = BASE
            yield base
        yield from (self._noted(WhatIfRun(scenario, what_if, base)) for what_if in self._what_ifs)

    def require_read(self) -> None:
        """Raises if a change that was given has borne on no result."""
        for name, _ in self._given:
            if name in self._unread and name not in self._read:
                raise self._unread[name]

    def _noted(self, run: WhatIfRun) -> Result:
        result = run.result()
        if result.period.end:
            self._read.update(name for name, _ in self._given if name not in run.unread)
            self._unread = run.unread | self._unread
        return result

    def _only(self) -> WhatIf:
        if len(self._what_ifs) != 1 or len(self._names) > 1 or FILED in self._names:
            raise RequestError(phrase("scenarios stand side by side only in a table; use {it}", it=Action.USE_TABLE()))
        return self._what_ifs[0]

    def _saved(self, name: str, flow: bool) -> WhatIf:
        saved = self._library.entries.scenarios
        if name not in saved:
            where = phrase('write it under "scenarios:" in a recipes folder, and {how}', how=Action.ADD_RECIPES())
            remedy = did_you_mean(name, saved) or (f"choose from {', '.join(saved)}" if saved else where)
            raise UnknownNameError(f'no scenario is called "{name[:60]}"', remedy)
        changes = _merged(self._library.catalogue, saved[name].changes, self._given)
        return replace(saved[name], changes=changes, flow=flow or saved[name].flow)


def what_ifs_for(library: Library, changes: Changes | None, flow: bool, scenarios: Names) -> WhatIfs | None:
    return WhatIfs(library, changes, flow, scenarios) if changes or flow or scenarios else None


def scenario_of(library: Library, plan: Plan, ledgers: Ledgers, period: PeriodSpec) -> Scenario:
    return Scenario(library.catalogue, plan, ledgers, period, library.ties.never_negative, library.ties)


def _merged(
    catalogue: Catalogue, saved: Sequence[tuple[str, str]], given: Sequence[tuple[str, str]]
) -> tuple[tuple[str, str], ...]:
    def meant(name: str) -> str:
        return found.name if (found := catalogue.find(name)) else spelling(name)

    replaced = {meant(name) for name, _ in given}
    return (*(change for change in saved if meant(change[0]) not in replaced), *given)
