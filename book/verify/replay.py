"""Checks a saved result against itself. Its trace becomes the engine's own steps again, and is run."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import reduce
from typing import Any

from msgspec.structs import replace

from ...engine.compiler.aggregate import aggregated
from ...engine.compiler.steps import HERE, STEP_KINDS, Apply, Step, reach
from ...engine.core.company import Company
from ...engine.core.display import display_value
from ...engine.core.peers import Peer, PeerSample
from ...engine.core.periods import NoPeriod
from ...engine.core.remarks import phrase
from ...engine.core.units import MONEY, PLAIN, Unit
from ...engine.core.values import EXACT, ZERO, Basis, Status, Value, plain
from ...engine.evaluation.exact import without_ledger
from ...engine.language.aggregates import STATISTICS, Statistic
from ...engine.language.operations import OPERATIONS
from ...engine.language.shapes import Shape, Timing
from .saved import OUTCOME, STEP_FIELDS, Difference, SavedLine, SavedPeer, SavedResult, SavedStep, compared, shown

_UNITS = {unit.value: unit for unit in Unit}
# A kind of step can be run again only if `SavedStep` reads all the fields that it saves.
_REPLAYABLE = {op: kind for op, kind in STEP_KINDS.items() if kind.traced.keys() <= STEP_FIELDS.keys()}
_OPERANDS_SHOWN = 20


def contradictions(saved: SavedResult) -> list[Difference]:
    """Where the file disagrees with itself."""
    found = [*_in_heading(saved), *_in_adjustments(saved)]
    if not (rows := saved.trace):
        return found
    malformed = [fault for place, row in enumerate(rows) for fault in _malformed(saved, place, row)]
    in_trace = malformed or [*_in_inputs(saved, rows), *_in_replay(saved, rows)]
    return [*in_trace, *found, *_in_tree(saved, rows)]


def _in_heading(saved: SavedResult) -> Iterator[Difference]:
    outcome = Value(None if saved.value is None else Decimal(saved.value), saved.currency, status=saved.status)
    if (saved.value is None) == (saved.status is Status.OK):
        yield Difference("status", f"is {saved.status}, but value is {shown(saved.value)}")
    elif saved.display != (expected := display_value(outcome, saved.unit, points=saved.in_points)):
        yield Difference("display", f"is {shown(saved.display)}, but value is {shown(saved.value)}, or {expected}")
    for place, figure in enumerate(saved.inputs or ()):
        if figure.company == saved.company.name and (figure.filed or date.min) > (saved.as_of or date.max):
            yield Difference(f"inputs[{place}].filed", f"is {figure.filed}, which is after as_of, {saved.as_of}")


def _in_adjustments(saved: SavedResult) -> Iterator[Difference]:
    """An adjusted input is its filed figure plus its adjustments, and the answer must own up to them."""
    for place, figure in enumerate(saved.inputs or ()):
        if figure.basis is not Basis.ADJUSTED:
            continue
        total = reduce(EXACT.add, (Decimal(part.value) for part in figure.parts), ZERO)
        if (figure.amounts or figure.before_adjustments or not figure.parts) and total != Decimal(figure.value):
            yield Difference(f"inputs[{place}].value", f"is {figure.value}, but its parts add up to {plain(total)}")
        if saved.value is not None and not _is_assumed(figure.derivation, saved):
            yield Difference(f"inputs[{place}].derivation", "is not among the assumptions")


def _is_assumed(derivation: str | None, saved: SavedResult) -> bool:
    """A peer's assumption follows the peer's name."""
    return any(each == derivation or each.endswith(f": {derivation}") for each in saved.assumptions)


def _in_tree(saved: SavedResult, rows: Sequence[SavedStep]) -> Iterator[Difference]:
    """An explanation only repeats the trace, so each figure in it must be one of the trace's."""
    if saved.tree is None:
        return
    displays = {*map(_display, rows), *(row.text for row in rows if row.role == "parameter")}
    displays |= {display_value(row.outcome, Unit.PERCENT, points=True) for row in rows if row.unit == Unit.PERCENT}
    displays |= {display_value(peer.outcome, unit) for peer in saved.peers for unit in Unit}
    inputs = set(saved.inputs or ())
    pending: list[tuple[str, SavedLine]] = [("tree", saved.tree)]
    while pending:
        place, line = pending.pop()
        if line.display not in displays:
            yield Difference(f"{place}.display", f"is {shown(line.display)}, which no step of the trace gives")
        if line.input and line.input not in inputs:
            yield Difference(f"{place}.input", f"{shown(line.input.metric)} is not as inputs has it")
        pending += ((f"{place}.children[{number}]", child) for number, child in enumerate(line.children))


def _malformed(saved: SavedResult, place: int, row: SavedStep) -> Iterator[Difference]:
    """Faults that would keep the row from being run."""
    at, kind = f"trace[{place}]", OPERATIONS.get(row.op) or _REPLAYABLE.get(row.op) or STATISTICS.get(row.op)
    if kind is None:
        yield Difference(f"{at}.op", f'"{shown(row.op)}" is not an operation')
        return
    if row.id != place:
        yield Difference(f"{at}.id", f"is {row.id}, so steps were added, removed or moved")
    elif not all(0 <= operand < place for operand in row.operands):
        yield Difference(f"{at}.operands", "are not all earlier steps")
    if isinstance(kind, Statistic):
        fitting = bool(kind.standing) <= len(row.operands) <= 1
        yield from _malformed_peers(saved, at, row)
    else:
        fitting = bool(row.operands) if kind.arity is None else len(row.operands) == kind.arity
    if not fitting:
        yield Difference(f"{at}.operands", f"{row.op} cannot take {len(row.operands)} of them")
    if (row.value is None) == (row.status is Status.OK):
        yield Difference(f"{at}.status", f"is {row.status}, but the step's value is {shown(row.value)}")
    if row.input is not None and not 0 <= row.input < len(saved.inputs or ()):
        yield Difference(f"{at}.input", f"inputs has no entry {row.input}")
    if row.adjusted and row.used and row.value is not None and row.input is None:
        yield Difference(f"{at}.adjusted", "no input shows the adjustment")
    if row.assumed and row.used and row.assumed not in saved.assumptions and saved.value is not None:
        yield Difference(f"{at}.assumed", "is not among the assumptions")
    elif row.assumed and not saved.what_if.amounts[row.assumed].startswith(_display(row)):
        yield Difference(f"{at}.value", f"is {shown(row.value)}, but the assumption is that {shown(row.assumed)}")


def _malformed_peers(saved: SavedResult, at: str, row: SavedStep) -> Iterator[Difference]:
    if row.peers is None and row.value is not None:
        yield Difference(f"{at}.peers", "is lacking, so the statistic cannot be taken again")
    for number, peer in enumerate(row.peers or ()):
        if (peer.value is None) == (peer.status is Status.OK):
            yield Difference(f"{at}.peers[{number}].status", f"is {peer.status}, but its value is {shown(peer.value)}")
        if not all(0 <= each < len(saved.inputs or ()) for each in peer.inputs):
            yield Difference(f"{at}.peers[{number}].inputs", "are not all entries of inputs")


def _in_inputs(saved: SavedResult, rows: Sequence[SavedStep]) -> Iterator[Difference]:
    """Each input must be read by a step, and have that step's value."""
    inputs = saved.inputs or ()
    for row in rows:
        if row.input is not None:
            prefix, subject = f"inputs[{row.input}].", f"{shown(row.text)} "
            for name in ("value", "currency"):
                yield from compared(inputs[row.input], row, [name], prefix, subject, f"trace[{row.id}].{name} is")
    cited = {row.input for row in rows} | {number for peer in saved.peers for number in peer.inputs}
    for number, figure in enumerate(inputs):
        if number not in cited:
            yield Difference(f"inputs[{number}]", f"no step reads this {shown(figure.metric)}")


def _in_replay(saved: SavedResult, rows: Sequence[SavedStep]) -> Iterator[Difference]:
    """Leaves, and figures that a what-if assumed, are taken as saved. Every other step must follow from them."""
    values: list[Value] = []
    wrong: set[int] = set()
    for row in rows:
        value = row.outcome
        if row.op in STATISTICS:
            value = value if row.peers is None else _over_peers(row, row.peers, values)
        elif row.operands and not row.assumed:
            value = _step(row).evaluate(values, without_ledger(saved.company, row.industry))
        values.append(value)
        if _gist(value) == _gist(row.outcome) and value.omitted == row.omitted:
            continue
        if wrong.isdisjoint(row.operands):  # or it is wrong only because an earlier step is
            steps = "steps" if len(row.operands) > 1 else "step"
            operands = ", ".join(map(str, row.operands[:_OPERANDS_SHOWN]))
            of = "its peers" if row.op in STATISTICS else f"{steps} {operands}"
            recomputed = f"{row.op} of {of} gives {_spoken(value)}"
            yield Difference(f"trace[{row.id}]", f"{shown(row.text)} is {_spoken(row.outcome)}, but {recomputed}")
        wrong.add(row.id)
    if not wrong:
        # Only a changed figure that is used must be among the assumptions, so the file's word for that will not do.
        used = reach([len(rows) - 1], lambda place: _decisive(rows[place], values))
        hidden = (place for place in used if (rows[place].assumed or rows[place].adjusted) and not rows[place].used)
        yield from (Difference(f"trace[{place}].used", "is false, but the result rests on it") for place in hidden)
        last = replace(rows[-1], currency=values[-1].currency)
        yield from compared(saved, last, OUTCOME, other="the trace gives")


def _over_peers(row: SavedStep, saved: Sequence[SavedPeer], values: Sequence[Value]) -> Value:
    """Each peer's value is taken as saved, as a leaf's is."""
    sample = PeerSample(Peer(peer.company, NoPeriod("", phrase("")), peer.outcome) for peer in saved)
    own = values[row.operands[0]] if row.operands else None
    return aggregated(STATISTICS[row.op], sample, row.text, own, Company(row.company or "", cik=row.cik))


def _decisive(row: SavedStep, values: Sequence[Value]) -> Sequence[int]:
    if row.op in STATISTICS:
        return row.operands if STATISTICS[row.op].standing else ()
    return _step(row).decisive(values) if row.operands else ()


def _step(row: SavedStep) -> Step:
    shape = Shape(MONEY if "money" in row.unit else PLAIN, Timing.UNKNOWN)  # decides only if it keeps a currency
    common: dict[str, Any] = {"text": row.text, "shape": shape, "where": HERE, "operands": row.operands}
    if row.op in OPERATIONS:
        return Apply(**common, operation=OPERATIONS[row.op], operand_texts=("",) * len(row.operands))
    kind = _REPLAYABLE[row.op]
    return kind(**common, **{field: row.under(key) for key, field in kind.traced.items()})


def _display(row: SavedStep) -> str:
    return display_value(row.outcome, _UNITS.get(row.unit))


def _gist(value: Value) -> tuple[Decimal | None, str | None, Status]:
    return value.number, value.currency, value.status


def _spoken(value: Value) -> str:
    if value.number is None:
        return "not reported" if value.omitted else display_value(value, None)
    return f"{plain(value.number)} {shown(value.currency or '')}".rstrip()
