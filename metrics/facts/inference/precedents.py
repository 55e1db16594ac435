"""Carries what a printed statement showed about a company's tags to its later filings, where only tags are at hand."""

from collections.abc import Set
from datetime import date
from typing import NamedTuple

from ....engine.core.display import amount_text
from ...rules.rulebook import Rulebook, SignedName
from ..resolved import Resolved
from ..table import ANNUAL_FORMS, Amount, FactTable, Origin, close
from .remarks import SumFault, SumNote

_MEMORY_DAYS = 2 * 366  # for this long, a statement is taken to keep its lines
_NOTED_GAP, _REFUSED_GAP = 0.02, 0.1  # between what the tags gave and what was printed


class _Precedent(NamedTuple):
    end: int
    printed: Amount
    tagged: Amount | None
    guess: Origin | None  # how the tags alone gave it
    lines: tuple[SignedName, ...]  # empty unless every printed line has a standard tag


class Precedents:
    """Is made before the printed statements are read, since it must know what the tags alone gave."""

    def __init__(self, table: FactTable, resolved: Resolved, rulebook: Rulebook, printed: Set[int]) -> None:
        self._filings, self._series, self._resolved, self._printed = table.filings, table.series, resolved, printed
        rules = (rulebook.rules[name] for name in rulebook.evidence.follow_print if printed)
        unprinted = {statement for statement, numbers in resolved.whole.items() if not numbers <= printed}
        self._statements = {
            rule.metric.name: rule.metric.statement
            for rule in rules
            if rule.by_lines and rule.metric.statement in unprinted
        }
        self._guesses = {(name, number): self._origin(name, number) for name in self._statements for number in printed}

    def follow(self) -> None:
        """Oldest filing first, so that no figure depends on a later one."""
        columns = self._resolved.columns
        for name, statement in self._statements.items():
            last: dict[bool, _Precedent] = {}  # of annual reports, and of others, which tag less
            for number in sorted(self._resolved.whole[statement], key=lambda n: (columns[n].filing, columns[n].end)):
                is_annual = self._filings[columns[number].filing].base_form in ANNUAL_FORMS
                if number in self._printed:
                    last[is_annual] = self._precedent(name, number)
                    continue
                likest = (last[kind] for kind in (is_annual, not is_annual) if kind in last)
                if precedent := next((p for p in likest if 0 < columns[number].end - p.end < _MEMORY_DAYS), None):
                    self._apply(precedent, name, number)

    def _origin(self, name: str, number: int) -> Origin | None:
        return layer.origin if (layer := self._resolved.layer_of(name, number)) else None

    def _precedent(self, name: str, number: int) -> _Precedent:
        figure, amount = self._resolved.printed.get(name, {}).get(number), self._resolved.of(name).get(number)
        end, guess = self._resolved.columns[number].end, self._guesses[name, number]
        if not (figure and amount) or number in self._resolved.refused.get(name, ()):
            return _Precedent(end, 0, 0, guess, ())  # it shows nothing against the tags
        parts = (part for part in figure.parts if part.concepts)
        lines = tuple(SignedName(part.concepts[0], -1 if part.amount < 0 else 1) for part in parts)
        return _Precedent(end, amount, figure.tagged, guess, lines if self._sum(lines, number) == amount else ())

    def _sum(self, lines: tuple[SignedName, ...], number: int) -> Amount | None:
        if not lines or any(number not in self._series.get(line.name, ()) for line in lines):
            return None
        return sum(line.sign * self._series[line.name][number] for line in lines)

    def _apply(self, last: _Precedent, name: str, number: int) -> None:
        resolved, end = self._resolved, date.fromordinal(last.end)
        is_tagged_alike = self._origin(name, number) == last.guess
        if last.tagged == last.printed or not is_tagged_alike or number in resolved.refused.get(name, ()):
            return
        if (amount := self._sum(last.lines, number)) is not None:
            resolved.replace(name, number, amount, Origin(last.lines), SumNote.FOLLOWS_PRINT(end=end))
        elif last.tagged is None:
            resolved.withhold_unknown(name, number, SumFault.PRINTED_UNTAGGED(end=end, other=amount_text(last.printed)))
        elif not close(last.tagged, last.printed, _NOTED_GAP):
            fault = SumFault.TAGS_MISSED_PRINT(
                amount=amount_text(last.tagged), end=end, other=amount_text(last.printed)
            )
            if close(last.tagged, last.printed, _REFUSED_GAP):
                resolved.note(name, number, SumNote.UNLIKE_PRINT(cause=fault))
            else:
                resolved.refuse(name, number, fault)
