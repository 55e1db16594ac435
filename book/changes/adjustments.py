"""Finds the company of each saved adjustment, and puts the adjustments on its ledgers."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial
from time import monotonic

from msgspec.structs import replace

from ...engine.changes.adjusted import AdjustedLedger, as_note
from ...engine.changes.definitions import SavedAdjustment
from ...engine.core.actions import Action
from ...engine.core.company import Company
from ...engine.core.errors import AmbiguousCompanyError, Problem, RequestError
from ...engine.core.ledger import Ledger, Source
from ...engine.core.periods import LATEST, Period
from ...engine.core.remarks import Remark, joined
from ...engine.evaluation.exact import Ledgers
from ...metrics.overlay import statements_of
from ...sources.companies.names import spelling_key, ticker_key
from ...sources.edgar.edgar import Edgar
from ...sources.sec.source import RECHECK_SECONDS
from ...sources.spreadsheets import shelf
from ...sources.store.store import Store
from ..catalogue.library import Library


class Adjuster:
    def __init__(self, library: Library, store: Store, edgar: Edgar) -> None:
        self.library, self._store, self._edgar = library, store, edgar
        self._adjustments = library.entries.adjustments
        self._companies: dict[str, Company | RequestError] = {}
        self._expires = 0.0

    def adjusted(self, ledgers: Ledgers, dated: bool) -> Ledgers:
        """Every ledger says so if an adjustment names no company, since it may have been meant for that one."""
        wrapped = dict(ledgers)
        for name, ledger in ledgers.items():
            own = self.of(ledger.company)
            notes = _summed_up([problem for each, problem in self._ownerless() if each not in own])
            if own or notes:
                wrapped[name] = AdjustedLedger(
                    ledger, own, self.library.ties, notes, dated, partial(_split_since, ledger)
                )
        return wrapped

    def of(self, company: Company) -> list[SavedAdjustment]:
        named = {text for text, found in self._found().items() if _is_meant(company, text, found)}
        return [adjustment for adjustment in self._adjustments if adjustment.company in named]

    @property
    def ciks(self) -> set[int | None]:
        return {found.cik for found in self._found().values() if isinstance(found, Company)}

    @property
    def notes(self) -> list[Remark]:
        return _summed_up([problem for _, problem in self._ownerless()])

    def problems(self, source: Source) -> list[Problem]:
        """Those that show only against the companies' figures."""
        problems = [problem for _, problem in self._ownerless()]
        for company in {found.key: found for found in self._found().values() if isinstance(found, Company)}.values():
            own = self.of(company)
            try:
                ledger = source.open(company.key, [LATEST], "latest")
            except RequestError as error:
                problems += (_unknown(adjustment, error) for adjustment in own)
            else:
                problems += AdjustedLedger(ledger, own, self.library.ties).problems()
        return problems

    def _ownerless(self) -> Iterator[tuple[SavedAdjustment, Problem]]:
        found = self._found()
        for adjustment in self._adjustments:
            if isinstance(error := found[adjustment.company], RequestError):
                yield adjustment, _unknown(adjustment, error)

    def _found(self) -> dict[str, Company | RequestError]:
        """By the name as written. Another process may import a company, so they are looked up again now and then."""
        if monotonic() > self._expires:
            held = shelf.holdings(self._store)
            self._companies = {text: self._find(text, held) for text in {each.company for each in self._adjustments}}
            self._expires = monotonic() + RECHECK_SECONDS
        return self._companies

    def _find(self, text: str, held: list[shelf.Holding]) -> Company | RequestError:
        own = shelf.matches(held, text) if held else []
        if len(own) > 1:
            names = " or ".join(holding.company for holding in own)
            return AmbiguousCompanyError(f'"{text}" could be {names}', remedy="give the whole name")
        try:
            return Company(own[0].company) if own else self._edgar.find(text)
        except RequestError as error:
            return error


def _split_since(ledger: Ledger, period: Period) -> Decimal:
    statements = statements_of(ledger)
    history = statements.history
    own = history.latest(history.filed_by(history.vantage(period)))
    return Decimal(f"{statements.figures.vantage.share_basis / own.share_basis:.12g}") if own else Decimal(1)


def _is_meant(company: Company, text: str, found: Company | RequestError) -> bool:
    """A vendor's company has no CIK and need not be in the store, so it goes by its ticker or its whole name."""
    if isinstance(found, Company):
        by_ticker = company.cik is None and company.ticker is not None and company.ticker == found.ticker
        return by_ticker or found.key == company.key
    spelled = spelling_key(text) == spelling_key(company.name) or ticker_key(text) == company.ticker
    return spelled and company.cik is None


def _unknown(adjustment: SavedAdjustment, error: RequestError) -> Problem:
    remedy = error.remedy or "give its ticker or CIK"
    return Problem(adjustment.place, error.code.replace("_", "-"), str(error.cause), remedy)


def _summed_up(problems: Sequence[Problem]) -> list[Remark]:
    """One note however many there are, since a team's folder may name many companies that this store lacks."""
    if len(problems) < 2:
        return list(map(as_note, problems))
    others = Action.CHECK_RECIPES(what=f"{len(problems) - 1} more")
    return [as_note(replace(problems[0], advice=joined([problems[0].advice, others])))]
