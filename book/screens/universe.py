"""Which companies a screen is about, and which of them are each other's peers."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import date
from typing import Any

import numpy as np
from msgspec import Struct

from ...engine.core.actions import Action
from ...engine.core.company import Industry
from ...engine.core.errors import RequestError, did_you_mean
from ...engine.core.peers import CLASSIFICATIONS, sic_group
from ...engine.core.remarks import phrase
from ...engine.evaluation.columns import INDUSTRIES
from ...sources.companies.match import namesake
from ...sources.spreadsheets import shelf
from ..table import split_companies
from ..workspace import Workspace
from .market import Member, member
from .values import Values

GRACE_DAYS = 185  # beyond a period's own length, before the next report counts as overdue
PEER_GROUPS = ("all", *CLASSIFICATIONS)


class IndustryFilter(Struct, frozen=True):
    """Any of these kinds of business or SIC prefixes. With neither, every company."""

    kinds: tuple[Industry, ...] = ()
    prefixes: tuple[str, ...] = ()

    @classmethod
    def parse(cls, written: str | int | Iterable[str | int] | None) -> "IndustryFilter":
        items = [written] if isinstance(written, str | int) else written or ()
        words = [word for item in items for part in str(item).split(",") if (word := part.strip().lower())]
        known = {name.lower(): kind for kind in Industry for name in (kind.value, kind.plural)}
        kinds, prefixes = [], []
        for word in words:
            if code := re.fullmatch(r"(?:sic[ :]*)?([0-9]{1,4})", word):
                prefixes.append(code[1])
            elif word in known:
                kinds.append(known[word])
            else:
                remedy = did_you_mean(word, Industry) or f"use {', '.join(Industry)}, or a SIC code or its first digits"
                raise RequestError(f'no industry is called "{word[:60]}"; {remedy}')
        return cls(tuple(kinds), tuple(prefixes))

    def has_code(self, candidate: Member) -> bool:
        return candidate.sic is not None and f"{candidate.sic:04}".startswith(self.prefixes)

    def candidates(self, members: Sequence[Member]) -> list[Member]:
        """Only SIC codes can exclude a company at this stage: its industry may be known only from its statements."""
        return [m for m in members if self.kinds or not self.prefixes or self.has_code(m)]

    def rows(self, values: Values) -> Any:
        if not self.kinds:
            return np.ones(values.size, bool)
        by_code = values.for_each_view([self.has_code(m) for m in values.members])
        return by_code | (values.headings["industry"] & sum(INDUSTRIES[kind] for kind in set(self.kinds)) != 0)


def named_members(workspace: Workspace, companies: str | Iterable[str]) -> list[Member]:
    """Fetches what is absent or stale, as an answer about one company would."""
    edgar, found = workspace.edgar, dict[int, Member]()
    held = shelf.holdings(workspace.store)
    for text in split_companies(companies):
        if (own := shelf.matches(held, text)) and not namesake(workspace.store, text):
            cause = f"screens cover SEC filers only, and {own[0].company} is from a spreadsheet"
            raise RequestError(cause, phrase("use {table}", table=Action.USE_TABLE()))
        company = edgar.find(text)
        cik = company.cik or 0
        edgar.facts_stamp(cik)  # fetches the facts, if need be
        profile = edgar.profile(cik)  # a row is a company, under its first ticker, whichever share class was named
        found[cik] = member(workspace.store, profile.company, profile.sic, edgar.predecessor(cik))
    if not found:
        raise RequestError("the list of companies is empty; name some, or leave it out to screen them all")
    return [found[cik] for cik in sorted(found)]


def overdue(values: Values) -> Any:
    """The rows whose "latest" period is long past: a newer report was due by `as_of`, or others have filed one."""
    ends = values.by_view(values.headings["end"])
    late = np.zeros(ends.shape, bool)
    for number, view in enumerate(values.views):
        asked = view.period
        if asked.year is None and asked.end is None:
            step, present = 365 // asked.span.numbers, int(ends[number].max(initial=0))
            if isinstance(view.as_of, date):
                present = min(view.as_of, date.today()).toordinal() - asked.back * step
            late[number] = (ends[number] > 0) & (ends[number] < present - step - GRACE_DAYS)
    return late.reshape(-1)


def peer_group(name: str) -> Callable[[Values, int], Hashable]:
    if name not in PEER_GROUPS:
        raise RequestError(f'peers cannot be "{str(name)[:60]}"; use {", ".join(PEER_GROUPS)}')

    def group(values: Values, row: int) -> Hashable:
        if not name.startswith("sic"):
            return values.industry(row) if name == "industry" else name
        return sic_group(name, values.member(row).sic)

    return group
