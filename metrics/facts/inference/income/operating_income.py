"""Derives operating income for a company that tags none: pre-tax income before the non-operating lines."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from .....engine.core.company import Industry
from .....engine.core.display import amount_text
from .....engine.core.remarks import Remark
from ....rules.evidence import IncomeLines
from ....rules.rulebook import Rulebook, SignedName
from ...printed import PrintedColumn
from ...resolved import Resolved
from ...table import Amount, FactTable, Layer, Origin, PrintedFigure, PrintedPart
from ..remarks import Inferred
from ..ties import Tagged
from .bridge import Bridge, IncomeColumn
from .printed_income import nonoperating_lines

_FROM_PRETAX = Origin((SignedName("pretax_income"), SignedName("nonoperating_income", -1)), derived=True)
_UNTAXED = Origin((SignedName("income_continuing_operations"),), derived=True)
_FINANCIAL = 0.1  # with more of its revenue from interest or premiums, a company's interest is part of its operations
_LAYOUT_DAYS = 5 * 366  # how long the layout of a statement is a guide to later ones


def derive_operating_income(
    table: FactTable, resolved: Resolved, rulebook: Rulebook, printed: Sequence[PrintedColumn]
) -> list[int]:
    """Returns the columns whose walk arrived at income after tax, which proves that there is no tax line."""
    lines, untaxed = rulebook.evidence.income, []
    tagged, signs = Tagged(table, resolved), lines.interest | lines.nonoperating
    columns = dict(_columns(table, resolved, lines))
    for number, column, bridge in bridges(columns, resolved):
        if number not in resolved.of("pretax_income"):
            _put(resolved, "pretax_income", number, column.pretax, _UNTAXED)
            untaxed.append(number)
        if number not in resolved.of("operating_income"):
            total = sum(bridge.nonoperating.values())
            origin = tagged.origin({name: signs[name] for name in bridge.nonoperating}, number)
            _put(resolved, "nonoperating_income", number, total, origin)
            _put(resolved, "operating_income", number, column.pretax - total, _FROM_PRETAX)
            resolved.note("operating_income", number, _how(bridge))
    for number, parts in nonoperating_lines(printed, lines.printed).items():
        if number in columns and number in resolved.of("pretax_income"):
            _put_printed(resolved, number, columns[number].pretax, parts)
    return untaxed


def _put_printed(resolved: Resolved, number: int, pretax: Amount, parts: tuple[PrintedPart, ...]) -> None:
    """The printed lines replace what the tags gave, which is kept for comparison with filings that have only tags."""
    added_back = tuple(replace(part, amount=-part.amount) for part in parts)
    concepts = layer.origin.concepts if (layer := resolved.layer_of("pretax_income", number)) else ()
    items = ", ".join(f'"{part.label}" ({amount_text(part.amount)})' for part in parts)
    note = Inferred.OPERATING_INCOME_FROM_LINES(items=items) if parts else Inferred.OPERATING_INCOME_IS_PRETAX()
    figure = PrintedFigure((PrintedPart("Pre-tax income", pretax, concepts), *added_back), None, (note,))
    for name, lines, origin in (
        ("nonoperating_income", PrintedFigure(parts, None), Origin()),
        ("operating_income", figure, _FROM_PRETAX),
    ):
        resolved.printed.setdefault(name, {})[number] = replace(lines, tagged=resolved.of(name).get(number))
        resolved.notes.get(name, {}).pop(number, None)
        _put(resolved, name, number, sum(part.amount for part in lines.parts), origin)


def bridges(columns: dict[int, IncomeColumn], resolved: Resolved) -> Iterator[tuple[int, IncomeColumn, Bridge]]:
    """Oldest filing first, since nothing filed later may bear on a figure."""
    layout, last_seen = (), 0
    for _, numbers in groupby(columns, key=lambda number: resolved.columns[number].filing):
        amortised: dict[int, Bridge] = {}
        for number in numbers:
            column, end = columns[number], resolved.columns[number].end
            if bridge := column.exact():
                layout, last_seen = tuple(bridge.nonoperating), end
            elif number in resolved.of("pretax_income"):
                guesses = (column.as_before(layout) if end - last_seen < _LAYOUT_DAYS else None, column.likeliest())
                bridge = min(filter(None, guesses), key=lambda guess: abs(guess.untagged), default=None)
                if not (bridge := bridge or column.without_interest()) and (last := column.with_amortization()):
                    amortised[number] = last
            if bridge:
                yield number, column, bridge
        # In one period alone, amortisation may be the size of an untagged cost by chance, as at Pfizer in FY2022.
        if len(amortised) > 1:
            yield from ((number, columns[number], bridge) for number, bridge in amortised.items())


def _columns(table: FactTable, resolved: Resolved, lines: IncomeLines) -> Iterator[tuple[int, IncomeColumn]]:
    """The income statements of filings that tag no operating income, other than those of lenders and insurers."""
    tagged, columns = Tagged(table, resolved), resolved.columns
    skipped = set(resolved.by_filing("operating_income"))
    skipped |= {n for n, filing in enumerate(table.filings) if filing.shape in (Industry.BANK, Industry.INSURER)}
    numbers = [number for number in resolved.whole["income"] if columns[number].filing not in skipped]
    for number in sorted(numbers, key=lambda n: (columns[n].filing, columns[n].end, -columns[n].start)):
        revenue, pretax = tagged.amount("revenue", number), tagged.amount("pretax_income", number)
        if number not in resolved.of("pretax_income") and number not in resolved.of("income_tax"):
            pretax = tagged.amount("income_continuing_operations", number)
        financial = max(tagged.amount(name, number) or 0 for name in ("interest_income", "premiums_earned"))
        if revenue and pretax is not None and financial <= _FINANCIAL * revenue:
            yield number, IncomeColumn(tagged, lines, number, revenue, pretax)


def _how(bridge: Bridge) -> Remark:
    items = ", ".join(f"{name} ({amount_text(amount)})" for name, amount in bridge.nonoperating.items())
    if bridge.interest_capitalised:
        return Inferred.OPERATING_INCOME_WITHOUT_INTEREST(items=items or "nothing")
    if not bridge.untagged:
        return Inferred.OPERATING_INCOME_DERIVED(items=items) if items else Inferred.OPERATING_INCOME_IS_PRETAX()
    kind = "gain" if bridge.untagged > 0 else "cost"
    return Inferred.OPERATING_INCOME_UNCONFIRMED(items=items, kind=kind, amount=amount_text(abs(bridge.untagged)))


def _put(resolved: Resolved, name: str, number: int, amount: Amount, origin: Origin) -> None:
    if resolved.layer_of(name, number):
        resolved.drop(name, number)
    layers = resolved.layers.setdefault(name, [])
    if (layer := next((each for each in layers if each.origin == origin), None)) is None:
        layers.append(layer := Layer(origin, {}))
    layer.values[number] = resolved.values.setdefault(name, {})[number] = amount
