"""What a book works with: its settings, store, definitions and sources, each made when first needed."""

import os
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from ..engine.compiler.steps import Plan
from ..engine.core.company import Company
from ..engine.core.errors import Problem
from ..engine.core.periods import LATEST, AsOf, PeriodSpec
from ..engine.evaluation.exact import Ledgers, open_ledgers
from ..metrics.calendar_years import CalendarYearSource
from ..sources import sample
from ..sources.edgar.edgar import Edgar
from ..sources.registry import SourceContext, StatementSource, make_source
from ..sources.settings import Settings
from ..sources.store.store import Store
from .catalogue.library import Library, library_of, load_library
from .given_prices import GivenPrices, Price, given_prices, require_used

if TYPE_CHECKING:
    from ..sources.documents.library import Documents
    from ..sources.prices.market import Market
    from .catalogue.validation import Assembled
    from .changes.adjustments import Adjuster
    from .peers.survey import PeerSurvey


class _Loaded(Struct, frozen=True):
    """A library, and the sources that read by its rules. Reloading replaces them together."""

    library: Library
    sources: dict[str, StatementSource]


class Workspace:
    def __init__(
        self,
        home: Path | None,
        folders: Sequence[Path] | None,
        settings: Mapping[str, object],
        library: Library | None = None,
    ) -> None:
        self.settings = Settings(home, **settings)
        self.store = Store(self.settings.home)
        self.edgar = Edgar(self.store, self.settings, sample.COMPANIES)
        if folders is None:
            written = self.settings.get("recipes") or ""
            folders = [Path(part).expanduser() for part in written.split(os.pathsep) if part]
        self.folders = list(folders)
        self.default_source = self.settings.require("source")
        self._loaded = _Loaded(library, {}) if library else None
        self._loading = threading.Lock()
        self._adjuster: Adjuster | None = None

    @property
    def library(self) -> Library:
        return (self._loaded or self._load()).library

    def as_asked(self, no_adjustments: bool) -> "Workspace":
        """Itself or, for one request, a twin that shares its sources and has no saved adjustments."""
        if not no_adjustments:
            return self
        loaded = self._loaded or self._load()
        return self._twin(_Loaded(loaded.library.without_adjustments, loaded.sources))

    def _twin(self, loaded: _Loaded) -> "Workspace":
        from copy import copy

        twin = copy(self)
        twin._loaded, twin._adjuster = loaded, None
        return twin

    @property
    def overrides(self) -> dict[str, object]:
        """The settings that the book was given itself."""
        return {row.name: row.value for row in self.settings.listing() if row.origin == "override"}

    def stored_only(self) -> "Workspace":
        """Itself or a twin that fetches nothing, so that going through many companies sets off no request for each."""
        if self.settings.offline:
            return self
        return Workspace(self.store.home, [], self.overrides | {"offline": True}, self.library)

    @property
    def adjuster(self) -> "Adjuster | None":
        """None if the recipes folders hold no adjustments."""
        if not (library := self.library).entries.adjustments:
            return None
        if self._adjuster is None or self._adjuster.library is not library:
            from .changes.adjustments import Adjuster

            self._adjuster = Adjuster(library, self.store, self.edgar)
        return self._adjuster

    def adjustment_problems(self, assembled: "Assembled") -> list[Problem]:
        """What this store's figures show to be wrong with the adjustments and peer groups being validated."""
        from .peers.groups import group_problems

        twin = self._twin(_Loaded(library_of(assembled), {}))
        of_groups = group_problems(assembled.entries.peer_groups, twin.company)
        return [*(twin.adjuster.problems(twin.source()) if twin.adjuster else []), *of_groups]

    @cached_property
    def market(self) -> "Market":
        from ..sources.prices.market import Market

        return Market(self.store, self.settings, self.edgar)

    @cached_property
    def documents(self) -> "Documents":
        from ..sources.documents.library import Documents

        return Documents(
            self.store, self.edgar, embeddings=self.settings.get("embeddings"), offline=self.settings.offline
        )

    def _load(self) -> _Loaded:
        with self._loading:
            if self._loaded is None:
                self._loaded = _Loaded(load_library(self.folders, self.store), {})
            return self._loaded

    def reload(self) -> bool:
        with self._loading:
            library = load_library(self.folders, self.store)
            if self._loaded is not None and library.digest == self._loaded.library.digest:
                return False
            self._loaded = _Loaded(library, {})
            return True

    def source(self, name: str | None = None) -> StatementSource:
        name, loaded = name or self.default_source, self._loaded or self._load()
        if name not in loaded.sources:
            context = SourceContext(self.store, self.settings, loaded.library.rulebook, self.edgar)
            loaded.sources.setdefault(name, make_source(name, context))
        return loaded.sources[name]

    def ledgers(
        self,
        plans: Sequence[Plan],
        company: str,
        periods: Sequence[PeriodSpec],
        as_of: AsOf,
        source: str | None = None,
        price: Price = None,
        on: date | None = None,
        survey: "PeerSurvey | None" = None,
    ) -> Ledgers:
        """`price` is the user's own. `on` is the day whose prices count; `as_of` still says which filings do.

        A request for many companies passes one `survey`, so that they share their peers' values.
        """
        [statements] = self.statements(plans, [company], periods, as_of, source)
        given = self.given_prices(price, source)
        survey = survey or self.survey(plans, as_of, source, given, on)
        if given:
            peers = survey.companies(plans, statements) if survey else ()
            require_used(given, [*(ledger.company for ledger in statements.values()), *peers])
        return self.priced(statements, plans, periods, as_of, given, on, survey=survey)

    def survey(
        self,
        plans: Sequence[Plan],
        as_of: AsOf,
        source: str | None = None,
        given: GivenPrices | None = None,
        on: date | None = None,
        vantages: Callable[[Company], date | None] = lambda company: None,
    ) -> "PeerSurvey | None":
        """None if no plan has peers."""
        if not any(plan.has_peers for plan in plans):
            return None
        from .peers.survey import PeerSurvey

        return PeerSurvey(self, plans, as_of, source, given, on, vantages)

    def company(self, text: str, source: str | None = None) -> Company:
        return self.source(source).open(text, [LATEST], None).company

    def given_prices(self, price: Price, source: str | None = None) -> GivenPrices:
        return given_prices(price, lambda name: self.company(name, source))

    def statements(
        self,
        plans: Sequence[Plan],
        companies: Sequence[str],
        periods: Sequence[PeriodSpec],
        as_of: AsOf,
        source: str | None = None,
    ) -> Iterator[Ledgers]:
        """Each company's ledgers. With a contact set, the filings that the plans need are fetched first."""
        calendarized = CalendarYearSource(self.source(source))
        openers = (partial(open_ledgers, plans, calendarized, each, periods, as_of) for each in companies)
        if not self.edgar.fetching:
            return (opened() for opened in openers)
        from ..sources.sec.fetching import FilingRequest

        request = FilingRequest()
        return (request.ledgers(opened, plans, periods) for opened in openers)

    def priced(
        self,
        ledgers: Ledgers,
        plans: Sequence[Plan],
        periods: Sequence[PeriodSpec],
        as_of: AsOf,
        given: GivenPrices | None = None,
        on: date | None = None,
        *,
        tolerant: bool = False,
        survey: "PeerSurvey | None" = None,
    ) -> Ledgers:
        """The ledgers with their saved adjustments, and with market metrics and peers if a plan reads any.

        If `tolerant`, a provider that fails leaves the price missing, so that the rest of a table stands.
        """
        if given or on or self.reads_prices(plans):
            from ..sources.prices.ledger import with_prices

            ledgers = with_prices(ledgers, self.market, plans, periods, as_of, given or {}, on, tolerant=tolerant)
        if survey and any(plan.has_peers for plan in plans):
            ledgers = survey.around(ledgers, periods)
        return adjuster.adjusted(ledgers, isinstance(as_of, date)) if (adjuster := self.adjuster) else ledgers

    def reads_prices(self, plans: Sequence[Plan]) -> bool:
        market = self.library.catalogue.market_metrics
        return any(market & plan.leaf_names for plan in plans)

    def forget(self) -> None:
        """Drops what the sources hold in memory, after the store has changed."""
        self._adjuster = None
        if self._loaded:
            for source in list(self._loaded.sources.values()):
                source.forget()
