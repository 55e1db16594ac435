"""Balances that a filing tags by member although they are the whole company's, such as a bank's capital ratios."""

from collections.abc import Set

from ...metrics.statements.tree import MemberBalance
from .filing import XbrlFiling
from .names import local_name


def member_balances(filing: XbrlFiling, allowed: Set[str]) -> list[MemberBalance]:
    """Those whose members are all among the `allowed`, which are named without their taxonomy."""
    found = []
    for fact in filing.all_facts():
        if fact.dimensions and fact.start is None and fact.value is not None:
            members = tuple(member for _, member in fact.dimensions)
            if all(local_name(member) in allowed for member in members):
                value = int(fact.value) if fact.value == int(fact.value) else float(fact.value)
                label = filing.label(fact.concept)
                found.append(MemberBalance(fact.concept, label, members, fact.end.toordinal(), value))
    return found
