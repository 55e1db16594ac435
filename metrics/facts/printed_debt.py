"""Debt from a printed balance sheet, with what the notes show to be held in other lines."""

from msgspec.structs import replace

from ..rules.line_rules import Belongs, concept_words, gist
from ..rules.rulebook import DebtConcepts
from ..statements.classify import MATERIAL_LINE, Classified, Counted, LineTotal
from ..statements.tree import Line, PrintedReport
from .resolved import Resolved
from .table import FactTable, Layer

_CLOSING = {
    "current_liabilities": ("current_liabilities",),
    "other_liabilities": ("total_liabilities", "total_liabilities_and_equity"),
}


def debt_totals(
    sheet: Classified,
    index: int,
    number: int,
    report: PrintedReport,
    table: FactTable,
    resolved: Resolved,
    concepts: DebtConcepts,
) -> dict[str, LineTotal]:
    """Total debt and, where the balance sheet has current liabilities, its two parts."""
    notes = _Notes(sheet, number, table)
    current, later = _side(sheet, index, "current_liabilities"), _side(sheet, index, "other_liabilities")
    has_line = bool(current.counted or later.counted)
    is_classified = bool(sheet.places.get("current_liabilities"))
    if is_classified and not current.counted:
        kinds = (concepts.current_total, concepts.current_portion, concepts.short_term_borrowings)
        total, portion, borrowings = map(notes.first, kinds)
        # Commercial paper is often carried inside long-term debt. So a note's figure for it is added only where the
        # notes show that other current debt has no line either, and is otherwise named.
        paper = [] if total or borrowings else notes.first(concepts.commercial_paper)
        current.counted.extend(total or portion + borrowings)
        (current.counted if portion else current.doubtful).extend(paper)
    due, rest, whole = map(notes.first, (concepts.current_leases, concepts.noncurrent_leases, concepts.leases))
    if leases := [*due, *rest] if rest else whole or due:
        stated = _stated_to_hold_leases(sheet, index, report, current.counted, later.counted)
        holds_due, holds_rest = stated or [_holds_leases(current.counted + later.counted, leases, resolved, number)] * 2
        if is_classified and not holds_due:
            current.counted.extend(due)
        if not holds_rest:
            later.counted.extend(rest or _less(whole, due) if is_classified else leases)
    counted = [*current.counted, *later.counted]
    least = MATERIAL_LINE * sum(part.amount for part in counted)
    doubtful = [part for part in (*current.doubtful, *later.doubtful) if part.amount > least]
    totals = {"total_debt": LineTotal(counted, doubtful, current.gap or later.gap)}
    # Total debt can be derived from one side alone, so a side is given only if the other is known too.
    if is_classified and not (current.gap or later.gap):
        totals |= {"short_term_debt": current, "long_term_debt": later}
    # The tags may show more where debt has no line at all, or has one that no total of liabilities takes in.
    partial = not has_line or _strays(sheet, counted, resolved.layer_of("total_debt", number))
    return {name: replace(total, partial=partial) for name, total in totals.items()}


def _strays(sheet: Classified, counted: list[Counted], tagged: Layer | None) -> bool:
    outside = set(tagged.origin.concepts if tagged else ()) - {part.line.concept for part in counted}
    if not outside:
        return False
    outside -= {line.concept for line in sheet.lines_in(counted)}
    lines = (line for line in sheet.statement.lines if line.concept in outside)
    return any(sheet.rules.claim("borrowings", line.concept, line.label) is Belongs.YES for line in lines)


def _side(sheet: Classified, index: int, place: str) -> LineTotal:
    """A subtotal of borrowings that holds leases is taken line by line, so the two sums never overlap."""
    borrowings, leases = sheet.total("borrowings", index, only=place), sheet.total("finance_leases", index, only=place)
    if borrowings is None or leases is None:
        # A total with no lines may hold anything.
        totals = sheet.statement.totals
        gaps = (sheet.statement.gap_below(totals[name], index) for name in _CLOSING[place] if name in totals)
        return LineTotal([], [], max(gaps, key=abs, default=0))
    return replace(borrowings, counted=borrowings.counted + leases.counted)


def _stated_to_hold_leases(
    sheet: Classified, index: int, report: PrintedReport, current: list[Counted], later: list[Counted]
) -> tuple[bool, bool] | None:
    """Whether the current and the later debt hold their finance leases, if the filer names the lines that do.

    A line speaks only for its own side of the current liabilities. Alphabet's 10-K for FY2021 names
    accrued expenses for all its leases, though they hold only the part due, and long-term debt holds the rest.
    """
    holders = {name for concept, held in report.held_in.items() if "FinanceLeaseLiab" in concept for name in held}
    if not holders:
        return None

    def is_named(parts: list[Counted]) -> bool:
        lines = (*(part.line for part in parts), *sheet.lines_in(parts))
        return any(line.concept.partition(":")[2] in holders for line in lines)

    in_current, in_later = (is_named(sheet.place_total(place, index).counted) for place in _CLOSING)
    holds_due, holds_rest = is_named(current), is_named(later)
    if not in_later:
        holds_rest = holds_rest or holds_due or (in_current and _speak_of_leases(later))
    return holds_due or (holds_rest and not in_current), holds_rest


def _speak_of_leases(parts: list[Counted]) -> bool:
    return any("lease" in f"{gist(part.line.label)} {concept_words(part.line.concept)}" for part in parts)


def _holds_leases(printed: list[Counted], leases: list[Counted], resolved: Resolved, number: int) -> bool:
    """Whether the lines already counted hold the finance leases of the notes."""
    if _speak_of_leases(printed):
        return True
    # The filing does not say. The totals in its debt note are the only evidence, and the tags' reading weighed them.
    layer = resolved.layer_of("total_debt", number)
    if not printed or layer is None:
        return False
    return not any(lease.line.concept in layer.origin.concepts for lease in leases)


def _less(whole: list[Counted], due: list[Counted]) -> list[Counted]:
    return [*whole, *(Counted(part.line, -part.amount) for part in due)] if whole else []


class _Notes:
    """The amounts that a filing tags at a balance sheet's date, and does not print as lines of it."""

    def __init__(self, sheet: Classified, number: int, table: FactTable) -> None:
        self._on_face, self._number, self._series = sheet.summed_concepts, number, table.series

    def first(self, concepts: tuple[str, ...]) -> list[Counted]:
        for concept in concepts:
            amount = self._series[concept].get(self._number) if concept in self._series else None
            if amount and amount > 0 and concept not in self._on_face:
                return [Counted(Line(f"{concept_words(concept).capitalize()} (in the notes)", (), concept), amount)]
        return []
