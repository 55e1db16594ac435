"""Looks for what would mislead a reader: old or second-choice evidence, evidence that disagrees, and loose claims."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal

from msgspec.structs import replace

from ...metrics.remarks import FigureNote
from ..runtime.figures import Figure, label, number
from ..runtime.grounding import unsupported_numbers
from .contents import BriefCheck, Claim, Exhibit
from .dossier import listed
from .specialists.prices import MONTH
from .specialists.series import is_firm, is_fiscal_year, is_year_before

# The age at which the newest evidence of each kind is stale. The next annual report is due 15 months after a year ends.
FRESH_DAYS = {"figures": 460, "prices": 7, "tone": 14, "passage": 550}
MOST_DAYS_APART = 45  # between the ends of the periods that are compared
PRICE_MOVE = Decimal("0.03")  # a month's return that is large enough to contradict the headlines
PROFIT_MOVE = Decimal("0.1")  # profit rising and cash flow falling, each by more than this, contradict each other
_NAMES = {"figures": "statements", "prices": "share prices", "tone": "headlines", "passage": "documents"}


def fault_in(claim: Claim, exhibits: Mapping[str, Exhibit]) -> str | None:
    if not claim.evidence or not all(each in exhibits for each in claim.evidence):
        return "it cites no evidence on file"
    cited = [exhibits[each] for each in claim.evidence]
    figures = [figure for each in cited for figure in each.figures]
    if unsupported_numbers(claim.text, figures, (f"{each.title}\n{each.text}\n{each.company}" for each in cited)):
        return "it has a number that its evidence lacks"
    return None


def with_unusual_items(claim: Claim, exhibits: Mapping[str, Exhibit]) -> Claim:
    """Adds a warning to a claim that cites a figure with unusual items in it. The checks say what those are."""
    # Claims are about the last two fiscal years and any months since, whether or not they name them.
    cited = (exhibits[each] for each in claim.evidence if exhibits[each].kind == "figures")
    recent = (f for each in cited for f in (*[*filter(is_fiscal_year, each.figures)][-2:], *each.figures[-1:]))
    periods = sorted({_whose(figure) for figure in recent if _unusual(figure)})
    return replace(claim, text=f"{claim.text} This rests on unusual items in {listed(periods)}.") if periods else claim


def _unusual(figure: Figure) -> list[str]:
    coded = zip(figure["notes"], figure["codes"]["notes"], strict=False)
    return [note for note, code in coded if code == FigureNote.HOLDS_UNUSUAL_ITEMS.code]


def _whose(figure: Figure) -> str:
    return f"{figure['company']['ticker'] or figure['company']['name']} {label(figure)}"


def _unusual_items(exhibits: Sequence[Exhibit]) -> Iterable[BriefCheck]:
    """One check for each company and period, however many measures share the items."""
    statements = (each for each in reversed(exhibits) if each.kind == "figures")
    noted = ((each, figure, note) for each in statements for figure in each.figures for note in _unusual(figure))
    checks = {_whose(f): BriefCheck("unusual", f"{_whose(f)}: {note}.", (each.id,)) for each, f, note in noted}
    return checks.values()


def criticise(exhibits: Sequence[Exhibit], today: date, *, historical: bool) -> list[BriefCheck]:
    """`historical` is for a question that names its period, where only news can be too old."""
    stale = _stale(exhibits, today, ["tone"] if historical else list(FRESH_DAYS))
    doubts = [*_contradictions(exhibits), *_unusual_items(exhibits), *_assumed(exhibits)]
    return [*doubts, *stale, *_fallbacks(exhibits), *_misaligned(exhibits)]


def _newest(exhibits: Sequence[Exhibit], kind: str) -> dict[str | None, tuple[date, str]]:
    """For each company, the date and id of its newest exhibit of this kind. A tie goes to the one filed first."""
    dated = sorted(((e.dated, e) for e in reversed(exhibits) if e.kind == kind and e.dated), key=lambda pair: pair[0])
    return {exhibit.company: (day, exhibit.id) for day, exhibit in dated}


def _stale(exhibits: Sequence[Exhibit], today: date, kinds: Sequence[str]) -> Iterator[BriefCheck]:
    for kind in kinds:
        for company, (day, cited) in _newest(exhibits, kind).items():
            if (age := (today - day).days) > FRESH_DAYS[kind]:
                reach = f"are of fiscal {day.year}" if kind == "passage" else f"end on {day}, {age:,} days earlier"
                text = f"This brief is of {today}; the {_NAMES[kind]} of {company} {reach}."
                yield BriefCheck("stale", text, (cited,))


def _fallbacks(exhibits: Sequence[Exhibit]) -> Iterator[BriefCheck]:
    for each in {(e.kind, e.company): e for e in exhibits if e.fallback}.values():
        text = f"The {_NAMES[each.kind]} of {each.company} come from a second choice, {each.source} ({each.fallback})."
        yield BriefCheck("fallback", text, (each.id,))


def _assumed(exhibits: Sequence[Exhibit]) -> Iterator[BriefCheck]:
    for each in exhibits:
        if each.kind == "figures" and (loose := [f for f in each.figures if f["value"] and not is_firm(f, each)]):
            text = (
                f"{each.title} in {', '.join(map(label, loose))} takes as zero an item that {each.company} reported "
                "in other periods. No finding rests on it; check the filing before comparing it."
            )
            yield BriefCheck("assumption", text, (each.id,))


def _misaligned(exhibits: Sequence[Exhibit]) -> Iterator[BriefCheck]:
    ends = sorted(_newest(exhibits, "figures").values())
    if ends and (apart := (ends[-1][0] - ends[0][0]).days) > MOST_DAYS_APART:
        yield BriefCheck("misaligned", f"The periods compared end {apart} days apart.", (ends[0][1], ends[-1][1]))


def _contradictions(exhibits: Sequence[Exhibit]) -> Iterator[BriefCheck]:
    named = {(e.company, e.figures[0]["name"], e.figures[0].get("days")): e for e in exhibits if e.figures}
    for company in dict.fromkeys(each.company for each in exhibits):
        tone, price = named.get((company, "net_tone", None)), named.get((company, "price_return", MONTH))
        if tone and price and tone.dated and price.dated and abs((tone.dated - price.dated).days) <= MONTH:
            move = number(price.figures[0])
            if abs(move) >= PRICE_MOVE and move * number(tone.figures[0]) < 0:
                lean, shown = "positive" if move < 0 else "negative", price.figures[0]["display"]
                text = f"Headlines about {company} lean {lean}, yet its shares returned {shown} over the month."
                yield BriefCheck("contradiction", text, (tone.id, price.id))
        profit = named.get((company, "net_income", None))
        cash = named.get((company, "operating_cash_flow", None)) or named.get((company, "free_cash_flow", None))
        if profit and cash and _growth(profit) > PROFIT_MOVE and _growth(cash) < -PROFIT_MOVE:
            text = f"Net income of {company} rose in the last fiscal year, yet its {cash.title.lower()} fell."
            yield BriefCheck("contradiction", text, (profit.id, cash.id))


def _growth(series: Exhibit) -> Decimal:
    """Over the last fiscal year, and zero where that cannot be told."""
    years = [figure for figure in series.figures if is_fiscal_year(figure)][-2:]
    if len(years) < 2 or not is_year_before(*years) or not all(is_firm(figure, series) for figure in years):
        return Decimal(0)
    before, after = map(number, years)
    return (after - before) / abs(before) if before else Decimal(0)
