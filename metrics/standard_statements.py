"""A company's figures for one period, set out as a standard statement."""

from collections import Counter
from collections.abc import Iterator, Mapping

from ..engine.core.periods import Period
from ..engine.core.units import Unit
from ..engine.core.values import Basis, Input, Value
from .history.history import History
from .ledger import StatementLedger
from .statements.standard import StandardFigure, StandardLine, metrics_placed, standard_lines
from .statements.standard_layout import SUMS
from .statements.tree import StatementKind

PER_SHARE = "eps_basic eps_diluted eps_continuing_operations dividends_per_share shares_basic shares_diluted".split()


def statement_values(ledger: StatementLedger, kind: StatementKind, period: Period) -> dict[str, Value]:
    """Every metric that the statement may show, users' own among them."""
    rules = ledger.history.rulebook.rules
    own = (name for name, rule in rules.items() if rule.metric.statement == kind)
    names = dict.fromkeys([*metrics_placed(kind), *(PER_SHARE if kind == "income" else ()), *own])
    return {name: ledger.figures.metric(name, period) for name in names}


def standard_statement(history: History, kind: StatementKind, inputs: Mapping[str, Input]) -> list[StandardLine]:
    """The lines that add up, then those per share, then the reported figures that have no place in the sums."""
    placed = {name: inputs[name] for name in metrics_placed(kind) if name in inputs}
    currencies = Counter(figure.currency for figure in placed.values())
    placed = {name: figure for name, figure in placed.items() if figure.currency == currencies.most_common(1)[0][0]}
    on_face = _on_face(history, kind, placed)
    figures = {
        name: StandardFigure(figure.value, _concepts(figure), name in on_face, _is_worked_out(figure))
        for name, figure in placed.items()
    }
    lines = standard_lines(kind, figures)
    # Total debt is worked out for most companies, and is the one such figure that a reader looks for.
    rest = [
        name for name in inputs if name not in placed and (name == "total_debt" or not _is_worked_out(inputs[name]))
    ]
    for heading, names in (
        ("Per share", [name for name in rest if name in PER_SHARE]),
        ("Other lines", [name for name in rest if name not in PER_SHARE]),
    ):
        lines += [StandardLine("heading", heading)] if names else []
        for name in names:
            is_money = history.rulebook.rules[name].metric.unit is Unit.MONEY
            lines.append(StandardLine("memo" if is_money else "line", name, inputs[name].value, depth=1))
    return lines


def _on_face(history: History, kind: StatementKind, inputs: Mapping[str, Input]) -> set[str]:
    """The figures that the printed statement has as lines, outside every other standard line."""
    accession = next((figure.accession for name, figure in inputs.items() if name in SUMS[kind]), None)
    filings = (index for index, filing in enumerate(history.filings) if accession and filing.accession == accession)
    claimed = {concept for name, figure in inputs.items() if name not in SUMS[kind] for concept in _concepts(figure)}
    printed: set[str] = set()
    for tree in (sheet.statement for filing in filings for sheet in history.trees(filing)):
        if tree.kind == kind:
            holders = (position for position in tree.children if tree.lines[position].concept in claimed)
            held = {each for position in holders for each in tree.below(position) if each != position}
            summed = {position for parts in tree.children.values() for position in parts}
            printed |= {tree.lines[position].concept for position in summed - held}
    return {
        name
        for name, figure in inputs.items()
        if (figure.basis is Basis.PRINTED and not accession) or (_concepts(figure) and _concepts(figure) <= printed)
    }


def _concepts(figure: Input) -> frozenset[str]:
    def found(each: Input) -> Iterator[str]:
        yield from each.concepts
        for part in each.parts:
            yield from found(part)

    # A difference of totals, such as revenue less gross profit, does not hold the lines that it was worked out from.
    return frozenset(() if _is_worked_out(figure) else found(figure))


def _is_worked_out(figure: Input) -> bool:
    """Whether it is derived from other metrics, not just from other periods or from printed lines."""
    return any(part.metric != figure.metric or _is_worked_out(part) for part in figure.parts)
