"""What a company's figures say, in sentences: the summary, and what to watch."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from msgspec import Struct

from ....engine.core.company import Company
from ....engine.core.display import display
from ....engine.core.errors import RequestError
from ...question.measures import lowered
from ...runtime.answer import Figure
from ..brief import BriefTopic, Claim, Exhibit
from ..dossier import Dossier, claim, handle, links_of, listed, short_name
from .series import is_firm, is_year_before, label, number, same_span, spoken, when

MOST_TO_WATCH = 6
MOST_IN_SUMMARY = 3
_LEADS = {
    BriefTopic.PROFITABILITY: "revenue operating_margin net_income return_on_equity",
    BriefTopic.BALANCE_SHEET: "total_debt debt_to_equity interest_coverage current_ratio",
    BriefTopic.CASH_FLOW: "operating_cash_flow free_cash_flow cash_conversion",
    BriefTopic.GROWTH: "revenue_growth operating_income_growth eps_growth",
    BriefTopic.EFFICIENCY: "asset_turnover cash_conversion_cycle",
    BriefTopic.VALUATION: "price_to_earnings ev_to_ebitda free_cash_flow_yield",
}
_SINCE = "revenue operating_margin total_debt debt_to_equity free_cash_flow"


class Signal(Struct, frozen=True):
    """A measure is worth watching past a level, or after a move the wrong way. These are rules of thumb."""

    name: str
    worse: int  # 1 if higher is worse, -1 if lower is
    level: str | None = None
    means: str = ""  # what being past the level means
    move: str | None = None  # a difference, or with % a share of the earlier value


# The gravest first.
SIGNALS = (
    Signal("equity", -1, "0", "liabilities exceed what the balance sheet shows for shareholders"),
    Signal("net_income", -1, "0", "a loss"),
    Signal("interest_coverage", -1, "3", "thin cover for interest"),
    Signal("debt_to_ebitda", 1, "3", "high for most industries", "0.5"),
    Signal("free_cash_flow", -1, "0", "operations did not pay for capital spending", "20%"),
    Signal("combined_ratio", 1, "1", "an underwriting loss", "0.03"),
    Signal("nonperforming_loan_ratio", 1, move="20%"),
    Signal("equity_to_assets", -1, move="10%"),
    Signal("total_debt", 1, move="25%"),
    Signal("current_ratio", -1, "1", "current liabilities exceed current assets", "15%"),
    Signal("revenue_growth", -1, "0", "revenue shrank", "0.10"),
    Signal("gross_margin", -1, move="0.01"),
    Signal("operating_margin", -1, move="0.01"),
    Signal("net_interest_margin", -1, move="0.002"),
    Signal("efficiency_ratio", 1, move="0.03"),
    Signal("cash_conversion", -1, "0.8", "profit ran well ahead of operating cash flow"),
    Signal("days_inventory_outstanding", 1, move="10%"),
    Signal("days_sales_outstanding", 1, move="10%"),
    Signal("goodwill_and_intangibles_to_assets", 1, "0.4", "much of the balance sheet could be written down", "0.05"),
)


class MeasureHistory(Struct, frozen=True):
    series: Mapping[str, Exhibit]
    trailing: bool  # the last column is twelve months that end after the last fiscal year

    def year(self, name: str) -> Figure | None:
        return self._firm(name, self.trailing)

    def before(self, name: str) -> Figure | None:
        before, year = self._firm(name, self.trailing + 1), self.year(name)
        return before if before and year and same_span(before, year) else None

    def since(self, name: str) -> Figure | None:
        return self._firm(name, 0) if self.trailing else None

    def newest(self, name: str) -> Figure | None:
        return self.since(name) or self.year(name)

    def _firm(self, name: str, back: int) -> Figure | None:
        series = self.series.get(name)
        figure = series.figures[-1 - back] if series and back < len(series.figures) else None
        return figure if series and figure and is_firm(figure, series) else None


def summarise(history: MeasureHistory, topics: Sequence[BriefTopic], measures: Sequence[str]) -> Iterator[Claim]:
    """What was asked for, verdicts on the newest figures, the last year, what came after it, and what to watch."""
    leads = [name for topic in topics for name in _LEADS[topic].split()]
    yield from _last_year(history, [name for name in measures if name not in leads])
    yield from _verdicts(history, topics)
    for topic in topics:
        yield from _last_year(history, _LEADS[topic].split())
    names = dict.fromkeys([*measures, *(name for name in _SINCE.split() if name in leads)])
    since = {name: now for name in names if (now := history.since(name))}
    if since:
        end = next(iter(since.values()))["period"]["end"]
        levels = listed(f"{lowered(now['title'])} {spoken(now)}" for now in since.values())
        yield claim(f"The latest twelve months, to {end}, show {levels}.", *(history.series[name] for name in since))
    if worries := [history.series[name] for name in _warnings(history)][:MOST_IN_SUMMARY]:
        yield claim(f"Watch {listed(lowered(each.title) for each in worries)}.", *worries)


def to_watch(history: MeasureHistory) -> list[Claim]:
    return [claim(text, history.series[name]) for name, text in _warnings(history).items()][:MOST_TO_WATCH]


def _last_year(history: MeasureHistory, names: Sequence[str]) -> Iterator[Claim]:
    if found := {name: now for name in names if (now := history.year(name))}:
        moves = listed(_moved(history.before(name), now) for name, now in found.items())
        yield claim(f"In {label(next(iter(found.values())))}, {moves}.", *(history.series[name] for name in found))


def _verdicts(history: MeasureHistory, topics: Sequence[BriefTopic]) -> Iterator[Claim]:
    margin, load, cover = map(history.newest, ("operating_margin", "debt_to_ebitda", "interest_coverage"))
    profit = history.newest("net_income")
    if BriefTopic.PROFITABILITY in topics and margin and profit and label(margin) == label(profit):
        grade = (
            "high" if number(margin) >= Decimal("0.2") else "thin" if number(margin) < Decimal("0.05") else "moderate"
        )
        verdict = "The company made a loss" if number(profit) < 0 else f"Margins are {grade}"
        verdict = "Operations made a loss" if number(margin) < 0 else verdict
        text = f"{verdict}: operating margin was {spoken(margin)} and net income {spoken(profit)} {when(margin)}."
        yield claim(text, history.series["operating_margin"], history.series["net_income"])
    if BriefTopic.BALANCE_SHEET in topics and load and cover and label(load) == label(cover):
        heavy, light = number(load) > 4 or number(cover) < 2, number(load) < Decimal("1.5") and number(cover) > 8
        text = (
            f"Debt is {'heavy' if heavy else 'light' if light else 'moderate'} against earnings: {spoken(load)} times "
            f"EBITDA, with interest covered {spoken(cover)} times {when(cover)}."
        )
        yield claim(text, history.series["debt_to_ebitda"], history.series["interest_coverage"])


def _warnings(history: MeasureHistory) -> dict[str, str]:
    """What is true of the newest figures comes before what has since eased."""
    current, earlier = {}, {}
    for signal in SIGNALS:
        before, year, since = history.before(signal.name), history.year(signal.name), history.since(signal.name)
        newest = since or year
        if newest and signal.level and (number(newest) - Decimal(signal.level)) * signal.worse > 0:
            current[signal.name] = f"{newest['title']} was {spoken(newest)} {when(newest)}: {signal.means}."
        elif year and since and _worsened(signal, year, since):
            current[signal.name] = f"{_slide(year, since)}."
        elif before and year and _worsened(signal, before, year):
            later = f"; it was {spoken(since)} {when(since)}" if since else ""
            eased = since and (number(since) - number(year)) * signal.worse < 0
            (earlier if eased else current)[signal.name] = f"{_slide(before, year)}{later}."
    return current | earlier


def _slide(first: Figure, last: Figure) -> str:
    verb = "rose" if number(last) > number(first) else "fell"
    return f"{last['title']} {verb} from {spoken(first)} {when(first)} to {spoken(last)} {when(last)}"


def _worsened(signal: Signal, first: Figure, last: Figure) -> bool:
    if signal.move is None or first["currency"] != last["currency"]:
        return False
    least = Decimal(signal.move.rstrip("%")) * (abs(number(first)) / 100 if "%" in signal.move else 1)
    return (number(last) - number(first)) * signal.worse > least


def _moved(before: Figure | None, now: Figure) -> str:
    title = lowered(now["title"])
    if before is None or before["currency"] != now["currency"]:
        return f"{title} was {spoken(now)}"
    base = "" if is_year_before(before, now) else label(before)
    if spoken(before) == spoken(now) or abs(number(now) - number(before)) < abs(number(before)) / 500:
        return f"{title} was about level{base and f' with {base}'} at {spoken(now)}"
    verb = "rose" if number(now) > number(before) else "fell"
    return f"{title} {verb} to {spoken(now)} (from {spoken(before)}{base and f' in {base}'})"


# MERGED Why the main ratios changed over the last year. The engine splits each change; this only words the parts.

MOST_PARTS = 4
_TOLERANCE = Decimal("1e-9")
# Ways to write a ratio as factors that mean something. One is used only if it gives the ratio itself in both years.
_FACTORED = {
    "operating_margin": (
        "gross_margin - research_and_development_to_revenue - sga_to_revenue",
        "gross_margin - operating_expenses_to_revenue",
        "gross_margin - sga_to_revenue",
        "gross_margin - sga_to_revenue - depreciation_amortization_to_revenue",
    ),
    "return_on_equity": ("dupont_three_step",),
}
_BY_ITEM = ("debt_to_equity", "current_ratio", "free_cash_flow", "cash_conversion_cycle")


def drivers(dossier: Dossier, company: Company, history: MeasureHistory) -> Iterator[Claim]:
    asked = (name for name in dossier.agenda.measures if name in dossier.catalogue.recipes and "growth" not in name)
    for name in dict.fromkeys([*_FACTORED, *asked, *_BY_ITEM]):
        before, after = history.before(name), history.year(name)
        if before and after and before["display"] != after["display"]:
            with dossier.seeking(f"Why {lowered(after['title'])} changed"):
                if split := _split(dossier, company, name, before, after):
                    yield _worded(dossier, company, split, history.series[name], before, after)


def _split(dossier: Dossier, company: Company, name: str, before: Figure, after: Figure) -> dict[str, Any] | None:
    request = {"company": handle(company), "periods": [label(before), label(after)], "as_of": after["as_of"]}
    for formula, by in [(each, "factor") for each in _FACTORED.get(name, ())] or [(name, "item")]:
        split = dossier.call("explain_change", request | {"name": formula, "by": by})
        pairs = ((split["before"], before), (split["after"], after))
        if split["status"] == "ok" and all(abs(number(ours) - number(theirs)) < _TOLERANCE for ours, theirs in pairs):
            return split
    return None


def _worded(
    dossier: Dossier, company: Company, split: Mapping[str, Any], series: Exhibit, before: Figure, after: Figure
) -> Claim:
    ranked = sorted(split["parts"], key=lambda part: -abs(Decimal(part["effect"])))
    currency = next((each["currency"] for each in after["inputs"] if each.get("currency")), None)
    parts = [_part(dossier, part, currency) for part in ranked]
    # A part under a hundredth of the largest is noise in a sentence. The evidence keeps it.
    least = abs(Decimal(ranked[0]["effect"])) / 100
    shown = [text for text, part in zip(parts, ranked, strict=True) if abs(Decimal(part["effect"])) > least]
    exhibit = Exhibit(
        kind="change",
        title=f"Change in {lowered(after['title'])}, {label(before)} to {label(after)}",
        text="; ".join(parts),
        source=split["source"],
        company=short_name(company),
        formula=split["after"]["formula"],
        links=links_of([before, after]),
    )
    verb = "rose" if number(after) > number(before) else "fell"
    base = "" if is_year_before(before, after) else f" in {label(before)}"
    moved = f"{after['title']} {verb} from {before['display']}{base} to {after['display']} in {label(after)}"
    return claim(f"{moved}: {listed(shown[:MOST_PARTS] or parts)}.", dossier.file(exhibit), series)


def _part(dossier: Dossier, part: Mapping[str, Any], currency: str | None) -> str:
    try:
        plan = dossier.catalogue.plan(part["name"], None, None)
    except RequestError:
        return f"{part['display']} from {part['name'].replace('_', ' ')}"
    ends = [part["figures"][0][end] for end in ("before", "after")]
    effect = f"{part['display']} from {lowered(plan.title)}"
    # An item read at several dates, as in an average, can move the other way at any one of them.
    if None in ends or len(part["figures"]) > 1:
        return effect
    return f"{effect} ({' to '.join(display(Decimal(end), plan.unit, currency) for end in ends)})"
