"""Who is in a group of peers, and which of a peer's periods stands beside the company's."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from ...engine.core.company import Company
from ...engine.core.errors import Problem, RequestError, UnknownCompanyError, did_you_mean
from ...engine.core.peers import CLASSIFICATIONS, PeerGroup
from ...engine.core.periods import Period
from ...engine.core.remarks import phrase
from ...engine.text.lists import split_companies
from ...sources import sample
from ...sources.companies.index import Profile
from ...sources.edgar.edgar import Edgar

Finder = Callable[[str], Company]


def listed_companies(written: str | Iterable[str], groups: Mapping[str, PeerGroup], find: Finder) -> dict[str, Company]:
    """Companies and the members of named groups, by the text that finds each. One named twice is taken once."""
    found: dict[str, tuple[str, Company]] = {}
    for name in split_companies(written):
        group = groups.get(name)
        for text in group.members if group else [name]:
            try:
                company = find(text)
            except RequestError as error:
                if group:
                    error.reword(phrase("{at}: {cause}", at=group.members[text], cause=error.cause), error.remedy)
                elif isinstance(error, UnknownCompanyError) and (hint := did_you_mean(text, groups)):
                    error.reword(f'no company or peer group is called "{text[:60]}"', hint)
                raise
            found.setdefault(company.key, (text, company))
    return dict(found.values())


def group_problems(groups: Mapping[str, PeerGroup], find: Finder) -> list[Problem]:
    """Those that show only against the store's companies."""
    problems = []
    for group in groups.values():
        seen: dict[str, str] = {}
        for text, place in group.members.items():
            if text in groups or text in CLASSIFICATIONS:
                problems.append(Problem(place, "schema", f'"{text}" is a group itself', "list its companies"))
                continue
            try:
                company = find(text)
            except RequestError as error:
                remedy = error.remedy or "give its ticker or CIK"
                problems.append(Problem(place, error.code.replace("_", "-"), str(error.cause), remedy))
                continue
            if (first := seen.setdefault(company.key, text)) != text:
                problems.append(Problem(place, "duplicate-name", f"{text} and {first} are one company", "keep one"))
    return problems


def stored_filers(edgar: Edgar) -> list[Profile]:
    """Every filer with stored figures, by CIK; if there is none, those of the sample."""
    profiles = edgar.names()
    held = [profile for profile in profiles if profile.has_facts]
    return sorted(held or (each for each in profiles if each.cik in sample.CIKS), key=lambda profile: profile.cik)


def overlapping(periods: Sequence[Period], wanted: Period) -> Period | None:
    """Of periods in order, the one that shares most days with `wanted`.

    It must share half of the shorter of the two. Otherwise the right one is not among them: it is not filed yet.
    """
    start, best, most = wanted.start or wanted.end, None, 0
    for period in reversed(periods):
        if period.end < start:
            break
        first = period.start or period.end
        shared = (min(period.end, wanted.end) - max(first, start)).days + 1
        if shared > most and 2 * shared > min(period.end - first, wanted.end - start).days:
            best, most = period, shared
    return best
