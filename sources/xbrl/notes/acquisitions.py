"""Businesses that the company bought or agreed to buy."""

from collections import defaultdict
from datetime import date, timedelta

from msgspec import Struct

from ....metrics.rules.rulebook import ConceptGroups, Rulebook
from ..filing import Fact, XbrlFiling, iso_date
from ..items import Item, item_of
from ..names import local_name

# Filers date a deal's figures with its day or its month; a longer context is just the reporting period.
MAX_DEAL_SPAN = timedelta(days=31)

_TARGET_AXES = ("BusinessAcquisitionAxis", "BusinessCombinationsAxis")
# These say who bought and when. Any other axis marks a part of the price.
_NEUTRAL_AXES = ("SubsequentEventTypeAxis", "LegalEntityAxis", "StatementBusinessSegmentsAxis", "StatementScenarioAxis")


class Acquisition(Struct, frozen=True):
    """The deal falls between `earliest` and `latest`, which are one day when the filing is that exact.

    Filers tag an agreed deal like a closed one, so the day may be that of the agreement.
    """

    target: str
    member: str
    earliest: date | None
    latest: date
    consideration: Item | None
    cash_paid: Item | None
    goodwill: Item | None
    stake: Item | None


def acquisitions(rulebook: Rulebook, filing: XbrlFiling, start: date | None, end: date) -> list[Acquisition]:
    """The deals dated within the period; without a start, all up to its end."""
    by_target: dict[str, list[Fact]] = defaultdict(list)
    groups = rulebook.groups
    prices = groups.deal_consideration + groups.deal_expected_price + groups.deal_cash + groups.deal_net_cash
    for concept in (*groups.deal_date, *prices, *groups.deal_goodwill, *groups.deal_stake):
        for fact in filing.facts.get(concept, ()):
            narrowing = [pair for pair in fact.dimensions if local_name(pair[0]) not in _NEUTRAL_AXES]
            if len(narrowing) == 1 and local_name(narrowing[0][0]) in _TARGET_AXES:
                by_target[narrowing[0][1]].append(fact)
    deals = (_deal(groups, filing, target, facts, start, end) for target, facts in by_target.items())
    return sorted(filter(None, deals), key=lambda deal: deal.latest)


def _deal(
    groups: ConceptGroups, filing: XbrlFiling, target: str, facts: list[Fact], start: date | None, end: date
) -> Acquisition | None:
    def within(first: date | None, last: date) -> bool:
        return last <= end and (start is None or start <= (first or last))

    # Goodwill alone is no deal: it stays on the books for years.
    terms = [fact for fact in facts if fact.value and fact.concept not in groups.deal_goodwill]
    day = next(filter(None, (iso_date(fact.text) for fact in facts if fact.concept in groups.deal_date)), None)
    if day and not within(day, day):
        return None
    terms = terms if day else [fact for fact in terms if within(fact.start, fact.end)]
    if not terms and not day:
        return None
    earliest, latest = (day, day) if day else _dates(terms)

    def nearest(label: str, concepts: tuple[str, ...], among: list[Fact]) -> Item | None:
        found = [fact for fact in among if fact.concept in concepts and fact.value]
        fact = min(found, key=lambda f: (abs(f.end - latest), f.start or f.end, len(f.dimensions)), default=None)
        return fact and item_of(label, fact)

    agreed = nearest("Consideration", groups.deal_consideration, terms)
    gross = nearest("Cash paid", groups.deal_cash, terms)
    since = [fact for fact in facts if fact.end >= (earliest or latest)]
    return Acquisition(
        target=filing.label(target),
        member=target,
        earliest=earliest,
        latest=latest,
        consideration=agreed or nearest("Expected price", groups.deal_expected_price, terms),
        cash_paid=gross or nearest("Cash paid, net of cash acquired", groups.deal_net_cash, terms),
        goodwill=nearest("Goodwill", groups.deal_goodwill, since),
        stake=nearest("Voting interest acquired", groups.deal_stake, terms),
    )


def _dates(terms: list[Fact]) -> tuple[date | None, date]:
    """When a deal with no stated day happened: a payment's own day or month, or else the last period of payments."""
    flows = [(fact.start, fact.end) for fact in terms if fact.start]
    brief = [(first, last) for first, last in flows if last - first <= MAX_DEAL_SPAN]
    if brief:
        return max(brief)
    if flows:
        return max(flows, key=lambda dates: (dates[1], dates[1] - dates[0]))
    return None, min(fact.end for fact in terms)  # a balance shows only that the deal was done by then
