"""The default source: a company that the user imported comes from their statements, and any other from the SEC."""

from collections.abc import Sequence
from functools import cached_property
from time import monotonic
from typing import TYPE_CHECKING

from ..engine.core.actions import Action
from ..engine.core.company import Company
from ..engine.core.errors import AmbiguousCompanyError, UnknownCompanyError
from ..engine.core.periods import AsOf, PeriodSpec
from ..engine.text.printable import one_line
from ..metrics.ledger import StatementLedger
from .companies.match import LONGEST_TEXT, namesake
from .registry import SourceContext, StatementSource, make_source
from .sec.source import RECHECK_SECONDS
from .spreadsheets import COMPANIES
from .store.store import Store

if TYPE_CHECKING:
    from .spreadsheets.shelf import Holding

NAMES_KEPT = 4096


class AutoSource:
    def __init__(self, context: SourceContext) -> None:
        self._context, self._store = context, context.store
        self._sec = make_source("sec", context)
        self._routes: dict[str, StatementSource] = {}
        self._held: list[Holding] = []
        self._expires = 0.0

    @cached_property
    def _own(self) -> StatementSource:
        return make_source("spreadsheet", self._context)

    def open(self, company: str, periods: Sequence[PeriodSpec], as_of: AsOf) -> StatementLedger:
        if monotonic() > self._expires:
            self._held, self._routes = _holdings(self._store), {}
            self._expires = monotonic() + RECHECK_SECONDS
        source = self._routes.get(company) or self._route(company)
        try:
            return source.open(company, periods, as_of)
        except UnknownCompanyError as error:
            if source is self._sec:
                raise suggesting_own(error, self._held, company) from None
            raise

    def forget(self) -> None:
        self._expires = 0.0
        self._sec.forget()
        self._own.forget()

    def _route(self, text: str) -> StatementSource:
        own = own_companies(self._store, self._held, text)
        if len(self._routes) >= NAMES_KEPT:
            self._routes.clear()
        source = self._routes[text] = self._own if own else self._sec
        return source


def _holdings(store: Store) -> "list[Holding]":
    if not store.keys(COMPANIES):  # as in most stores, which then need none of the code for spreadsheets
        return []
    from .spreadsheets import shelf

    return shelf.holdings(store)


def own_companies(store: Store, held: "list[Holding]", text: str) -> "list[Holding]":
    """The user's companies of this name. Raises if it is exactly an SEC company's too."""
    if not (held or store.keys(COMPANIES)):
        return []
    from .spreadsheets import shelf

    own = shelf.matches(held, text[:LONGEST_TEXT]) if held else []
    if not own:
        shelf.require_sound(store, text[:LONGEST_TEXT])
    if own and (filer := namesake(store, text)):
        cause = f'"{one_line(text)}" is both your own {own[0].company} and the SEC\'s {filer}'
        raise AmbiguousCompanyError(cause, [Company(own[0].company), filer], Action.CHOOSE_SOURCE())
    return own


def suggesting_own(error: UnknownCompanyError, held: "list[Holding]", text: str) -> UnknownCompanyError:
    """The error, with one of the user's own companies as its remedy if the text is close to one."""
    from .spreadsheets import shelf

    hint = shelf.suggestion(held, text[:LONGEST_TEXT])
    return UnknownCompanyError(error.cause, f"of your own companies, {hint}") if hint else error
