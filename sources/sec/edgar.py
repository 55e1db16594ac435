"""The SEC as the rest of Ratiobook sees it: companies and their facts, from the store or fetched into it."""

import time
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from ...engine.core.company import Company
from ...engine.core.errors import AmbiguousCompanyError, SourceError, UnknownCompanyError
from ..companies import json_shapes as documents
from ..companies import match as lookup
from ..companies.index import CompanyIndex, Profile, revisions
from ..companies.json_shapes import EXCHANGE_LIST, FACTS, PAGES, SUBMISSIONS, TICKERS
from ..companies.names import one_line, ticker_key
from ..settings import Settings
from ..store.atomic import WriteError
from ..store.store import Kept, Store

if TYPE_CHECKING:
    from .client import SecClient

CANDIDATES_SHOWN = 6


class Edgar:
    """`fallback` names companies that can be found even in an empty store."""

    def __init__(
        self,
        store: Store,
        settings: Settings,
        fallback: Sequence[Company] = (),
        *,
        sleep: Callable[[float], object] = time.sleep,
    ) -> None:
        self._store, self._settings, self._fallback, self._sleep = store, settings, tuple(fallback), sleep
        self._loaded: CompanyIndex | None = None
        self._not_served: dict[tuple[str, str], float] = {}

    @property
    def fetching(self) -> bool:
        return not self._settings.offline and self._settings.get("contact") is not None

    @cached_property
    def client(self) -> "SecClient":
        from .client import SecClient

        return SecClient(self._settings, self._sleep)

    def find(self, text: str) -> Company:
        """The one company with this ticker, CIK or name."""
        text = _tidy(text)
        index = self._index_for(text)
        found = lookup.matches(index, text)
        if len(found) == 1:
            return _as_asked(found[0], text)
        if found:
            shown = "; ".join(map(_described, found[:CANDIDATES_SHOWN]))
            more = f"; and {len(found) - CANDIDATES_SHOWN} more" if len(found) > CANDIDATES_SHOWN else ""
            remedy = "the CIK" if len(index.holders(text)) > 1 else "the ticker in capitals, or the CIK"
            message = f'"{text}" could be {shown}{more}. Give {remedy}'
            raise AmbiguousCompanyError(message, [profile.company for profile in found])
        if (cik := lookup.cik_in(text)) is not None:
            raise UnknownCompanyError(f'no company matches "{text}"; {self._why_unknown(cik)}')
        near = lookup.search(index, text, 1)
        hints = [f"did you mean {near[0].company}?"] if near else []
        if not self.fetching and not self._store.keys(TICKERS):
            hints.append(f"{'For' if near else 'for'} more companies, {self.how_to_get('SEC files')}")
        hint = " ".join(hints) or "give a ticker, a name or a CIK such as CIK320193"
        raise UnknownCompanyError(f'no company matches "{text}"; {hint}')

    def search(self, text: str, limit: int = 10) -> list[Company]:
        """Likely companies, the best first."""
        text = _tidy(text)
        return [_as_asked(profile, text) for profile in lookup.search(self._index_for(text), text, limit)]

    def companies(self) -> list[Company]:
        """Those with stored facts."""
        return [profile.company for profile in self._index().profiles if profile.has_facts]

    def names(self) -> list[Profile]:
        """Every known company. Each has `.company`, `.tickers` and `.names`."""
        if self.fetching:
            self._refresh_tickers()
        return list(self._index().profiles)

    def profile(self, cik: int) -> Profile:
        """What is stored about a company. This never fetches; `facts_stamp` does."""
        profile = self._index().profile(cik) or Profile(cik, f"CIK{cik}")
        if profile.damage:
            raise SourceError(profile.damage)
        return profile

    def predecessors(self, company: Company) -> list[Company]:
        """Stored companies that may hold this one's history from before a reorganisation."""
        index = self._index()
        profile = index.profile(company.cik or 0) or Profile(0, company.name)
        return [other.company for other in lookup.predecessors(index, profile)]

    def facts_stamp(self, cik: int) -> str | None:
        """A token that changes with the company's facts, or None if it has none. Fetches what is absent or stale."""
        if self.fetching:
            self._refresh_submissions(cik)
            keep = partial(documents.keep_facts, self._store, expected=cik)
            self._refresh(FACTS, str(cik), lambda: self.client.company_facts(cik), keep)
        return self._store.stamp(FACTS, str(cik))

    def facts(self, cik: int) -> bytes:
        """The stored company-facts JSON."""
        document = self._store.get(FACTS, str(cik))
        if document is None:
            raise SourceError(self.no_facts_message(self.profile(cik).company))
        return document

    def no_facts_message(self, company: Company) -> str:
        if self.fetching:
            message = f"the SEC has no XBRL facts for {company}"
        else:
            message = f"no facts are stored for {company}; {self.how_to_get('its company-facts file')}"
        if earlier := self.predecessors(company):
            choices = " or ".join(f"{other.key} ({other.name})" for other in earlier[:CANDIDATES_SHOWN])
            message += f". If it was reorganised, its history may be under {choices}"
        return message

    def submissions(self, cik: int, *, paged: bool = False) -> list[bytes]:
        """The company's filing index as JSON and, if `paged`, the pages of older filings that can be had."""
        if self.fetching:
            self._refresh_submissions(cik)
        recent = self._store.get(SUBMISSIONS, str(cik))
        if recent is None:
            return []
        links = documents.read_submissions(recent).filings.files if paged else []
        return [recent, *filter(None, (self._page(link.name) for link in links))]

    def download_archive(self, progress: Callable[[int, int | None], object] | None = None) -> Path:
        """Bring the ticker list and the archive of all companies' facts up to date. The archive is not imported."""
        from .client import download_archive

        self._refresh_tickers()
        return download_archive(self.client, self._store.home, progress)

    def _why_unknown(self, cik: int) -> str:
        if self.fetching:
            return f"the SEC lists no filer with CIK {cik}"
        remedy = self.how_to_get("one that has facts, or a filing,")
        return f"nothing is stored for CIK {cik}, and an import skips a company-facts file that is empty; {remedy}"

    def _index(self) -> CompanyIndex:
        current, index = revisions(self._store), self._loaded
        if index is None or index.revisions != current:
            index = self._loaded = CompanyIndex(self._store, self._fallback, current)
        return index

    def _index_for(self, text: str) -> CompanyIndex:
        if text and self.fetching:
            self._refresh_tickers()
            if (cik := lookup.cik_in(text)) and self._index().profile(cik) is None:
                self._refresh_submissions(cik)
        return self._index()

    def _page(self, name: str) -> bytes | None:
        key = name.removesuffix(".json")
        if self.fetching:
            keep = partial(documents.keep_page, self._store, name)
            self._refresh(PAGES, key, lambda: self.client.submissions_page(name), keep)
        return self._store.get(PAGES, key)

    def _refresh_tickers(self) -> None:
        # An imported copy of the other list is refreshed too, or it would contradict this one for ever.
        for key in dict.fromkeys((EXCHANGE_LIST, *self._store.keys(TICKERS))):
            self._refresh(TICKERS, key, partial(self._tickers, key), partial(documents.keep_tickers, self._store, key))

    def _tickers(self, key: str) -> bytes:
        document = self.client.tickers(key)
        if document is None:
            raise SourceError(f"the SEC has no ticker list at {self.client.url}; check the setting sec_url")
        return document

    def _refresh_submissions(self, cik: int) -> None:
        keep = partial(documents.keep_submissions, self._store, expected=cik)
        self._refresh(SUBMISSIONS, str(cik), lambda: self.client.submissions(cik), keep)

    def _refresh(self, kind: str, key: str, fetch: Callable[[], bytes | None], keep: Callable[[bytes], Kept]) -> None:
        age, max_age = self._store.age(kind, key), float(self._settings.require("max_age_hours")) * 3600
        if age is None and (kind, key) in self._not_served:
            age = time.monotonic() - self._not_served[kind, key]
        if age is not None and age < max_age:
            return
        document = fetch()
        if document is None and self._store.stamp(kind, key):
            raise SourceError(
                f"the SEC no longer serves {kind} {key}; check the setting sec_data_url, "
                "or set RATIOBOOK_OFFLINE=1 to use the stored copy"
            )
        try:
            if document is not None and not keep(document).changed:
                self._store.renew(kind, key)
        except WriteError:
            raise
        except SourceError as error:
            raise SourceError(f"the SEC's answer for {kind} {key} cannot be used: {error}") from None
        if self._store.stamp(kind, key) is None:
            self._not_served[kind, key] = time.monotonic()

    def how_to_get(self, what: str) -> str:
        steps = []
        if self._settings.offline:
            steps.append("leave offline mode (RATIOBOOK_OFFLINE=0)")
        if self._settings.get("contact") is None:
            steps.append('run `recipe config contact "Your Name you@example.com"`')
        return f"import {what} with `recipe import PATH`, or {' and '.join(steps)} to fetch from the SEC"


def _tidy(text: str) -> str:
    return one_line(text[: lookup.LONGEST_TEXT])


def _as_asked(profile: Profile, text: str) -> Company:
    """Keep the share class that was named, since classes differ in price."""
    asked = [ticker for ticker in profile.tickers if ticker_key(ticker) == ticker_key(text)]
    return Company(profile.name, asked[0], profile.cik) if asked else profile.company


def _described(profile: Profile) -> str:
    return f"{profile.name} ({', '.join((*profile.tickers[:1], f'CIK{profile.cik}'))})"
