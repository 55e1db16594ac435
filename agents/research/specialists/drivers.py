"""Why the main ratios changed over the last year. The engine splits each change; this only words the parts."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from ....engine.core.company import Company
from ....engine.core.display import display
from ....engine.core.errors import RequestError
from ...question.measures import lowered
from ...runtime.figures import Figure, label, number
from ..contents import Claim, Exhibit
from ..dossier import Dossier, claim, handle, links_of, listed, short_name
from .findings import MeasureHistory, direction
from .series import is_year_before

MOST_PARTS = 4
_NOISE = Decimal("0.01")  # a part under this share of the largest is left out of the sentence, but not the evidence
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
    by = "factor" if name in _FACTORED else "item"
    for formula in _FACTORED.get(name, [name]):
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
    least = abs(Decimal(ranked[0]["effect"])) * _NOISE
    shown = [text for text, part in zip(parts, ranked, strict=True) if abs(Decimal(part["effect"])) > least]
    exhibit = Exhibit(
        kind="change",
        title=f"Change in {lowered(after['title'])}, {label(before)} to {label(after)}",
        text="; ".join(parts),
        source=split["source"],
        company=short_name(company),
        formula=split["after"]["formula"],
        links=tuple(links_of([before, after])),
    )
    verb = direction(before, after)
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
