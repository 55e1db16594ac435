"""Applies the reading of debt in `debt` to every balance sheet of a company."""

from collections.abc import Iterator

from ..remarks import FigureNote
from ..rules.rulebook import SignedName
from .debt import CONCEPTS, Debt, Parts, Signs, debt_of, explains_interest, is_leases_alone
from .resolved import Resolved
from .table import Amount, FactTable, Layer, Origin

_INTEREST = ("interest_expense", "interest_paid", "capitalized_interest", "net_interest_expense")
_MATERIAL = 0.002  # of liabilities; less interest than this may be fees
_HIGH_RATE = 0.25
_NOTED_GAP, _REFUSED_GAP = 0.02, 0.1
_MATURITIES = (*(f"debt_due_year_{year}" for year in range(1, 6)), "debt_due_after_year_5")


def add_debt(table: FactTable, resolved: Resolved) -> None:
    """Fills the columns in which the metric's own candidates, such as a user's, found nothing."""
    _check_ifrs_debt(table, resolved)
    layers: dict[tuple[str, str, str], Layer] = {}
    debts = dict(_checked(dict(_debts(table, resolved)), table, resolved))
    for column, debt in (debts | dict(_against_annual_reports(debts, table, resolved))).items():
        for name, parts in zip(("short_term_debt", "long_term_debt", "total_debt"), debt[:3], strict=True):
            if not parts or column in resolved.values.setdefault(name, {}):
                continue
            key = (name, _origin(parts), debt.note)
            if key not in layers:
                layers[key] = Layer(key[1], {}, FigureNote.DEFINITION_NOTE(text=debt.note) if debt.note else None)
                resolved.layers.setdefault(name, []).append(layers[key])
            layers[key].values[column] = sum(parts.values())
            if debt.refusal:
                resolved.refused.setdefault(name, {})[column] = debt.refusal
            else:
                resolved.values[name][column] = layers[key].values[column]


def _debts(table: FactTable, resolved: Resolved) -> Iterator[tuple[int, Debt]]:
    sheets: dict[int, dict[str, Amount]] = {}
    for concept in CONCEPTS:
        series, name = table.series.get(concept, {}), concept.partition(":")[2]
        for column in resolved.whole["balance"].intersection(series):
            sheets.setdefault(column, {})[name] = series[column]
    current, total = (resolved.of(name) for name in ("current_liabilities", "total_liabilities"))
    maturities = [resolved.values[name] for name in _MATURITIES if name in resolved.values]
    for column, facts in sorted(sheets.items()):
        signs = Signs(current.get(column), total.get(column), sum(series.get(column, 0) for series in maturities))
        if debt := debt_of(facts, signs):
            yield column, debt


def _checked(debts: dict[int, Debt], table: FactTable, resolved: Resolved) -> Iterator[tuple[int, Debt]]:
    """Interest is set against the most that the filing shows owing, since debt may have been repaid in the year."""
    interest, most_owed = _yearly_interest(table, resolved), dict[int, Amount]()
    liabilities, deposits = (resolved.of(name) for name in ("total_liabilities", "deposits"))
    for column, debt in debts.items():
        filing = table.columns[column].filing
        most_owed[filing] = max(most_owed.get(filing, 0), sum(debt.total.values()) + deposits.get(column, 0) / 2)
    raised = {table.columns[n].closing: sum_ for n, sum_ in resolved.of("debt_issued").items()}
    for column, debt in debts.items():
        place, found = table.columns[column], sum(debt.total.values())
        paid, owed = interest.get(place.filing, 0), most_owed[place.filing]
        material = paid > _MATERIAL * liabilities.get(column, 0)
        if material and not explains_interest(debt, owed, paid):
            debt = debt._replace(refusal=f"the lines found add up to {found:,}, too little for the interest reported")
        elif is_leases_alone(debt) and (new := raised.get(place.closing, 0)) > 3 * owed:
            debt = debt._replace(refusal=f"only finance leases are tagged, though {new:,} was borrowed")
        elif material and paid > _HIGH_RATE * owed > 0 and not debt.note:
            debt = debt._replace(note="is small for the interest reported, so some borrowings may be on other lines")
        yield column, debt


def _against_annual_reports(debts: dict[int, Debt], table: FactTable, resolved: Resolved) -> Iterator[tuple[int, Debt]]:
    """A quarterly report tags less. Its reading of the last year-end shows how much that matters."""
    assets, columns = resolved.of("total_assets"), table.columns
    annual: dict[tuple[int, Amount | None], Amount] = {}  # by date and total assets, which a recast would change
    gaps: dict[int, tuple[int, Parts, Amount]] = {}
    for number in sorted(debts, key=lambda number: columns[number].filing):
        column, total = columns[number], sum(debts[number].total.values())
        key = column.end, assets.get(number)
        if debts[number].refusal:
            continue
        if "10-Q" not in (table.filings[column.filing].form or ""):
            annual[key] = total
        elif key in annual:
            gaps[column.filing] = column.end, debts[number].total, annual[key]
    for number, debt in debts.items():
        end, parts, there = gaps.get(columns[number].filing, (0, {}, 0))
        here, found = sum(parts.values()), sum(debt.total.values())
        gap, same_lines = abs(here - there), max(debt.total, key=debt.total.__getitem__, default=None) in parts
        if same_lines and end < columns[number].end and gap > _NOTED_GAP * max(found, there) and not debt.refusal:
            remark = f"the same lines give {here:,} for the last year-end, where the annual report gives {there:,}"
            material = gap > _REFUSED_GAP * max(found, there)
            yield number, debt._replace(refusal=remark) if material else debt._replace(note=f"is in doubt: {remark}")


def _check_ifrs_debt(table: FactTable, resolved: Resolved) -> None:
    """IFRS debt comes from the metric's own candidates, and can miss a line just as well."""
    layers = (
        layer
        for layer in resolved.layers.get("total_debt", ())
        if layer.origin.derived or "ifrs-full:" in str(layer.origin)
    )
    debts = {
        column: Debt(None, None, {layer.origin: amount}) for layer in layers for column, amount in layer.values.items()
    }
    for column, debt in _checked(debts, table, resolved) if debts and table.is_filed else ():
        if debt.refusal:
            resolved.refused.setdefault("total_debt", {})[column] = debt.refusal


def _origin(parts: Parts) -> Origin:
    return Origin(tuple(SignedName(f"us-gaap:{name}", -1 if amount < 0 else 1) for name, amount in parts.items()))


def _yearly_interest(table: FactTable, resolved: Resolved) -> dict[int, float]:
    """By filing, the interest of its latest period at a yearly rate."""
    latest: dict[int, tuple[int, float]] = {}
    for name in _INTEREST:
        for number, amount in resolved.of(name).items():
            column = table.columns[number]
            offer = (column.end, amount * 365 / max(column.end - column.start, 90))
            if offer > latest.get(column.filing, (0, 0)):
                latest[column.filing] = offer
    return {filing: amount for filing, (_, amount) in latest.items()}
