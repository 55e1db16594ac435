"""Defined benefit plans, by type of plan."""

from datetime import date

from msgspec import Struct

from ....metrics.rules.rulebook import Rulebook
from ..filing import Dimensions, XbrlFiling
from ..items import Item, item_of, member_labels

# Any other axis (asset class, fair value level, subsidiary) marks a detail of a plan.
_PLAN_AXES = (
    "RetirementPlanTypeAxis",
    "RetirementPlanSponsorLocationAxis",
    "RetirementPlanNameAxis",
    "RetirementPlanTaxStatusAxis",
    "RetirementPlanFundingStatusAxis",
    "DefinedBenefitPlansDisclosuresDefinedBenefitPlansAxis",
    "DefinedBenefitPlansAxis",
    "PlanNameAxis",
    "StatementGeographicalAxis",
)


class PensionPlan(Struct, frozen=True):
    label: str
    dimensions: Dimensions
    obligation: Item | None
    plan_assets: Item | None
    funded_status: Item | None  # Negative for a deficit.
    cost: Item | None
    service_cost: Item | None
    employer_contributions: Item | None


def pensions(rulebook: Rulebook, filing: XbrlFiling, start: date | None, end: date) -> list[PensionPlan]:
    """Plans may overlap ("Pension plans" and "Pension plans, Foreign"), so they are never added up."""

    def by_plan(label: str, metric: str) -> dict[Dimensions, Item]:
        best_last = rulebook.concepts_in(metric)[::-1]
        return {fact.dimensions: item_of(label, fact) for fact in filing.along(_PLAN_AXES, best_last, start, end)}

    obligation = by_plan("Benefit obligation", "pension_obligation")
    assets = by_plan("Plan assets", "pension_plan_assets")
    status = by_plan("Funded status", "pension_surplus")
    cost = by_plan("Net periodic cost", "pension_cost")
    service_cost = by_plan("Service cost", "pension_service_cost")
    paid_in = by_plan("Employer contributions", "pension_contributions")
    return [
        PensionPlan(
            label=member_labels(filing, plan) or "All plans",
            dimensions=plan,
            obligation=obligation.get(plan),
            plan_assets=assets.get(plan),
            funded_status=_funded_status(status.get(plan), assets.get(plan), obligation.get(plan)),
            cost=cost.get(plan),
            service_cost=service_cost.get(plan),
            employer_contributions=paid_in.get(plan),
        )
        for plan in sorted(obligation | status | cost, key=len)
    ]


def _funded_status(reported: Item | None, assets: Item | None, obligation: Item | None) -> Item | None:
    """Worked out where it is absent or has the wrong sign, as when a printed "net liability" is tagged as is."""
    if assets is None or obligation is None or obligation.value < 0:
        return reported
    surplus = assets.value - obligation.value
    if reported and reported.value * surplus >= 0:
        return reported
    return Item("Plan assets less benefit obligation", surplus, assets.facts + obligation.facts)
