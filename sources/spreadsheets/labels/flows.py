"""Cash flows that the vocabulary does not know by their labels, found by the rules that filings are read with."""

from ....metrics.statements.classify import MATERIAL_LINE, Classified
from ..layout.tables import SheetLine
from .identities import line_of
from .tree import SheetTree

_TOTAL_OF = {
    "operating_activities": "operating_cash_flow",
    "investing_activities": "investing_cash_flow",
    "financing_activities": "financing_cash_flow",
}


def classify_flows(tree: SheetTree) -> None:
    if sheet := tree.sheets.get("cashflow"):
        for name, wanted in tree.rules.sums.items():
            total = line_of(tree.table, _TOTAL_OF[wanted.places[0]]) if wanted.statement == "cashflow" else None
            if total and tree.terms(total):
                _classify(tree, sheet, name, total)


def _classify(tree: SheetTree, sheet: Classified, name: str, total: SheetLine) -> None:
    found = [each for column in range(len(tree.table.columns)) if (each := sheet.total(name, column))]
    counted = list(dict.fromkeys(tree.row(part.line) for each in found for part in each.counted))
    named = [line for line in tree.table.lines if line.metric == name and not line.stand_in]
    new = [line for line in counted if line not in named]
    if any(line.key or total not in tree.totals_over(line) for line in named):
        return
    if any(each.gap or (each.counted and each.partial) for each in found):
        return
    inner = [leaf for line in new for leaf, _ in tree.leaves(line)]
    if any(line.metric or line.key for line in (*new, *inner)):
        return
    new = [line for line in new if not any(over in named for over in tree.totals_over(line))]
    for line in new:
        # A line elsewhere that bears the metric's own name is the surer figure.
        line.metric, line.stand_in, line.remark = name, not named, f'by its label and its part in "{total.label}"'
    doubtful = [tree.row(part.line) for each in found for part in each.doubtful]
    if name == "capex" and new:  # an asset may be bought under any name
        doubtful += _unknown_outflows(tree, total, [*named, *new])
    for line in (*named, *new):
        line.is_part |= bool(new)
        line.leaves_out = [each for each in dict.fromkeys(doubtful) if not (each.metric or each.key)]


def _unknown_outflows(tree: SheetTree, total: SheetLine, counted: list[SheetLine]) -> list[SheetLine]:
    def is_material(line: SheetLine, at: int) -> bool:
        return abs(line.printed[at]) > MATERIAL_LINE * sum(abs(float(each.printed.get(at, 0))) for each in counted)

    outflows = (term.line for term in tree.terms(total) if not term.raises)
    return [line for line in outflows if any(is_material(line, at) for at in line.printed)]
