"""Tells the analyst what was made of their files."""

from collections.abc import Sequence
from typing import Any

import msgspec

from ...engine.core.actions import Action
from ...engine.core.remarks import Remark, sentences
from .records import Decision, Entry, SheetReading
from .remarks import SheetProblem

_INTERNAL = ("fiscal_year", "printed")
_SHOWN = 8
_PROBLEMS_SHOWN = 3


def summary(reading: SheetReading, file: str | None) -> str:
    """One line for an import's report, on one file or on all."""
    entries = [entry for entry in reading.entries if file in (None, entry.file) and not entry.ignored]
    mapped = list(dict.fromkeys(entry.metric for entry in entries if entry.metric))
    unmapped = [f'"{entry.label}" ({entry.cell})' for entry in entries if not entry.metric]
    count = f"Mapped {len(entries) - len(unmapped)} of {len(entries)} lines"
    parts = [
        ", ".join(filter(None, (f'"{reading.company}"', years_of(reading), reading.currency))),
        *(decided(each) for each in [d for d in reading.decisions if file in (None, d.file)][:_SHOWN]),
        f"{count}: {_some(mapped)}" if mapped else count,
        f"Not mapped: {_some(unmapped)}" if unmapped else "",
        first_problems(reading, file),
        *(note[0].upper() + note[1:] for note in assumptions(reading)[:_PROBLEMS_SHOWN]),
        str(Action.SHOW_MAPPING(company=reading.company)),
    ]
    return ". ".join(filter(None, parts))


def decided(decision: Decision) -> str:
    """As in "Balance sheet (B3): 1 balance at 2024-12-31; thousands of EUR; 5 totals tie"."""
    what = " and ".join(decision.statements).capitalize() or "Table"
    units = f"in {decision.scale}, {decision.currency or 'no currency stated'}"
    return f"{what} ({decision.place}): {', '.join(decision.periods)}; {units}; {ties_of(decision)}"


def ties_of(decision: Decision) -> str:
    tied = f"these totals tie: {_some(decision.tied)}" if decision.tied else "no total ties"
    return tied + (f"; these differ from the lines above them: {_some(decision.untied)}" if decision.untied else "")


def first_problems(reading: SheetReading, file: str | None) -> str:
    problems = sentences(problem for problem in reading.problems if not file or _concerns(problem, file))
    more = len(problems) - _PROBLEMS_SHOWN
    return ". ".join(problems[:_PROBLEMS_SHOWN]) + (f" (and {more:,} more)" if more > 0 else "")


def years_of(reading: SheetReading) -> str:
    names = [f"FY{year.name}" for year in reading.years]
    return "..".join(dict.fromkeys(names[:1] + names[-1:]))


def assumptions(reading: SheetReading) -> list[str]:
    return sentences(note for notes in reading.notes.values() for note in notes)


def outcome(entry: Entry) -> str:
    """What to show beside a line."""
    return entry.remark or (f"did you mean {entry.suggestion}?" if entry.suggestion else "")


def to_dict(reading: SheetReading) -> dict[str, Any]:
    figures = [msgspec.to_builtins(figure) | {"value": f"{figure.value:f}"} for figure in reading.figures]
    return {
        "company": reading.company,
        "currency": reading.currency,
        "years": msgspec.to_builtins(reading.years),
        "tables": msgspec.to_builtins(reading.decisions),
        "lines": msgspec.to_builtins(reading.entries),
        "figures": [{name: value for name, value in figure.items() if name not in _INTERNAL} for figure in figures],
        "problems": sentences(reading.problems),
        "assumptions": assumptions(reading),
    }


def _concerns(problem: Remark, file: str) -> bool:
    return problem.is_a(SheetProblem.MAPPING_ENTRY_UNUSED) or file in (problem.get("file"), problem.get("other_file"))


def _some(items: Sequence[str]) -> str:
    return ", ".join(items[:_SHOWN]) + (f" and {len(items) - _SHOWN:,} more" if len(items) > _SHOWN else "")
