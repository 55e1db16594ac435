"""The SEC as the rest of Ratiobook sees it: companies and their facts, from the store or fetched into it."""

import json
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from ...engine.core.actions import Action
from ...engine.core.company import Company
from ...engine.core.errors import AmbiguousCompanyError, SourceError, UnknownCompanyError
from ...engine.core.remarks import Remark, Said, joined, phrase
from ..companies import match, succession
from ..companies.index import CompanyIndex, Profile, revisions
from ..companies.json_shapes import EXCHANGE_LIST, FACTS, LEADS, SUBMISSIONS, TICKERS
from ..companies.names import ticker_key
from ..settings import Settings
from ..store.atomic import WriteError
from ..store.store import Kept, Store

if TYPE_CHECKING:
    from .client import SecClient

CANDIDATES_SHOWN = 6
_MOST_LEADS = 3  # more filers than this with the same total assets is a coincidence of round numbers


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
        self._not_served: dict[tuple[str, str], float] = {}  # when the SEC last had no such document
        self.fetches_filings = True  # whole filings, as well as facts, if `fetching`

    @property
    def fetching(self) -> bool:
        return not self._settings.offline and self._settings.get("contact") is not None

    @property
    def max_age(self) -> float:
        """For how many seconds an answer of the SEC's stands."""
        return self._settings.max_age_seconds

    @cached_property
    def client(self) -> "SecClient":
        from .client import SecClient

        return SecClient(self._settings, self._sleep)

    def find(self, text: str) -> Company:
        """The one company with this ticker, CIK or name."""
        text = match.as_query(text)
        index = self._index_for(text)
        found = self._without_predecessors(match.matches(index, text))
        # A list that cannot be read may name a company that fits better.
        if not any(match.names_exactly(text, profile) for profile in found):
            self._require_lists(index)
        if len(found) == 1:
            return _as_asked(found[0], text)
        if found:
            shown = "; ".join(map(_described, found[:CANDIDATES_SHOWN]))
            more = f"; and {len(found) - CANDIDATES_SHOWN} more" if len(found) > CANDIDATES_SHOWN else ""
            remedy = "the CIK" if len(index.holders(text)) > 1 else "the ticker in capitals, or the CIK"
            message = f'"{text}" could be {shown}{more}. Give {remedy}'
            raise AmbiguousCompanyError(message, [profile.company for profile in found])
        if index.unread:
            error = index.unread[0].error
            raise UnknownCompanyError(f'no company matches "{text}", but {error.cause}', error.remedy)
        raise UnknownCompanyError(f'no company matches "{text}"', self._hint(index, text))

    def search(self, text: str, limit: int = 10) -> list[Company]:
        """Likely companies, the best first."""
        text = match.as_query(text)
        return [_as_asked(profile, text) for profile in match.search(self._index_for(text), text, limit)]

    def companies(self) -> list[Company]:
        """Those with stored facts."""
        self._require_lists(index := self._index())
        return [profile.company for profile in index.profiles if profile.has_facts]

    def names(self) -> list[Profile]:
        """Every known company. Each has `.company`, `.tickers` and `.names`."""
        if self.fetching:
            self._refresh_tickers()
        self._require_lists(index := self._index())
        return list(index.profiles)

    def profile(self, cik: int) -> Profile:
        """What is stored about a company. This never fetches; `refresh` does."""
        return self._index().sound_profile(cik)

    def predecessors(self, company: Company) -> list[Company]:
        """Stored companies that may hold this one's history from before a reorganisation."""
        index = self._index()
        profile = index.profile(company.cik or 0) or Profile(0, company.name)
        return [other.company for other in match.predecessors(index, profile)]

    def predecessor(self, cik: int, index: CompanyIndex | None = None) -> succession.Predecessor | None:
        """The company whose history this one is proved to continue. This never fetches; `refresh` does."""
        index = index or self._index()
        profile = index.profile(cik)
        if profile is None or not profile.kin:
            return None
        return succession.predecessor_of(self._store, profile, [index[other] for other in profile.kin])

    def refresh(self, cik: int) -> CompanyIndex:
        """Fetches those of the company's documents that are absent or stale.

        Returns the index as it then is or, if nothing may be fetched, as it was when the company was found.
        """
        if not self.fetching:
            return self._loaded or self._index()
        self._refresh_company(cik)
        with suppress(SourceError):  # its own reports can answer, and the search is made again later
            self._seek_predecessor(cik)
        return self._index()

    def facts_stamp(self, cik: int) -> str | None:
        """A token that changes with the company's facts, or None if it has none. Fetches what is absent or stale."""
        if self.fetching:
            self.refresh(cik)
        return self._store.stamp(FACTS, str(cik))

    def facts(self, cik: int) -> bytes:
        """The stored company-facts JSON."""
        document = self._store.get(FACTS, str(cik))
        if document is None:
            error = self.no_facts_error(self.profile(cik).company)
            raise SourceError(error.cause, error.remedy)
        return document

    def no_facts_error(self, company: Company) -> UnknownCompanyError:
        hint = ""
        if earlier := self.predecessors(company):
            choices = " or ".join(f"{other.key} ({other.name})" for other in earlier[:CANDIDATES_SHOWN])
            hint = f". If it was reorganised, its history may be under {choices}"
        if self.fetching:
            return UnknownCompanyError(f"the SEC has no XBRL facts for {company}{hint}")
        remedy = joined([self.how_to_get("its company-facts file"), hint], "")
        return UnknownCompanyError(f"no facts are stored for {company}", remedy)

    def how_to_get(self, what: str) -> Remark:
        """What to do about something that is not stored, when it is not being fetched."""
        steps: list[Said] = []
        if self._settings.offline:
            steps.append(Action.LEAVE_OFFLINE_MODE())
        if self._settings.get("contact") is None:
            steps.append(Action.SET_CONTACT())
        by_hand = Action.IMPORT_FILINGS(what=what)
        if not steps:
            return phrase("{by_hand}", by_hand=by_hand)
        return phrase("{by_hand}, or {steps} to fetch from the SEC", by_hand=by_hand, steps=joined(steps, " and "))

    def download_archive(self, progress: Callable[[int, int | None], object] | None = None) -> Path:
        """Bring the ticker list and the archive of all companies' facts up to date. The archive is not imported."""
        from .archive import download_archive

        self._refresh_tickers()
        return download_archive(self.client, self._store.home, progress)

    def _require_lists(self, index: CompanyIndex) -> None:
        for unread in index.unread:
            if unread.lists_many:
                raise unread.error

    def _hint(self, index: CompanyIndex, text: str) -> Said:
        """What to try when no company matches."""
        if (cik := match.cik_in(text)) is not None:
            if self.fetching:
                return f"the SEC lists no filer with CIK {cik}"
            cause = f"nothing is stored for CIK {cik}, and an import skips a company-facts file that is empty"
            return joined([cause, self.how_to_get("one that has facts, or a filing,")])
        near = [each for each in match.search(index, text, 1) if not match.merely_begins(text, each.name)]
        guess = f"did you mean {near[0].company}?" if near else ""
        if self.fetching or self._store.keys(TICKERS):
            return guess or "give a ticker, a name or a CIK such as CIK320193"
        opening = f"{guess} For" if guess else "for"
        return joined([f"{opening} more companies", self.how_to_get("SEC files")], ", ")

    def _index(self) -> CompanyIndex:
        current, index = revisions(self._store), self._loaded
        if index is None or index.revisions != current:
            index = self._loaded = CompanyIndex(self._store, self._fallback, current)
        return index

    def _index_for(self, text: str) -> CompanyIndex:
        if text and self.fetching:
            self._refresh_tickers()
            if (cik := match.cik_in(text)) and self._index().profile(cik) is None:
                self._refresh_submissions(cik)
        return self._index()

    def _refresh_tickers(self) -> None:
        from .documents import keep_tickers

        # The SEC has two ticker lists. If the plain one was imported it is refreshed too, or the two would drift apart.
        for key in dict.fromkeys((EXCHANGE_LIST, *self._store.keys(TICKERS))):
            keep = partial(keep_tickers, self._store, key)
            self._refresh(TICKERS, key, lambda key=key: self.client.tickers(key), keep)

    def _without_predecessors(self, found: list[Profile]) -> list[Profile]:
        """Around a reorganisation, a ticker or a name means both CIKs. The successor has the history of both."""
        earlier = {other.cik for each in found if len(found) > 1 and (other := self.predecessor(each.cik))}
        return [each for each in found if each.cik not in earlier]

    def _seek_predecessor(self, cik: int) -> None:
        """The ticker lists drop a predecessor, so it is sought once by its figures, and its facts are fetched."""
        stamp, asked = self._store.stamp(FACTS, str(cik)), self._not_served.get((LEADS, str(cik)))
        sought = self._store.stamp(LEADS, str(cik)) and not self._store.is_damaged(LEADS, str(cik))
        if not stamp or sought or (asked and time.monotonic() - asked < self.max_age):
            return
        self._not_served[LEADS, str(cik)] = time.monotonic()
        wanted = succession.first_comparative(self._store, cik)
        if wanted and (frame := self.client.total_assets(wanted.frame)):
            leads = [other for other in succession.filers_with(frame, wanted.amount) if other != cik]
            leads = leads if len(leads) <= _MOST_LEADS else []
            for other in leads:
                self._refresh_company(other)
            self._store.put(LEADS, str(cik), json.dumps(leads).encode())

    def _refresh_company(self, cik: int) -> None:
        from .documents import keep_facts

        self._refresh_submissions(cik)
        keep = partial(keep_facts, self._store, expected=cik)
        self._refresh(FACTS, str(cik), lambda: self.client.company_facts(cik), keep)

    def _refresh_submissions(self, cik: int) -> None:
        from .documents import keep_submissions

        keep = partial(keep_submissions, self._store, expected=cik)
        self._refresh(SUBMISSIONS, str(cik), lambda: self.client.submissions(cik), keep)

    def _refresh(self, kind: str, key: str, fetch: Callable[[], bytes | None], keep: Callable[[bytes], Kept]) -> None:
        """Fetch a document, unless it was fetched or found absent recently."""
        age = self._store.age(kind, key)
        if age is None and (kind, key) in self._not_served:
            age = time.monotonic() - self._not_served[kind, key]
        if age is not None and age < self.max_age:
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


def _as_asked(profile: Profile, text: str) -> Company:
    """Keep the share class that was named, since classes differ in price."""
    asked = [ticker for ticker in profile.tickers if ticker_key(ticker) == ticker_key(text)]
    return Company(profile.name, asked[0], profile.cik) if asked else profile.company


def _described(profile: Profile) -> str:
    return f"{profile.name} ({', '.join((*profile.tickers[:1], f'CIK{profile.cik}'))})"
