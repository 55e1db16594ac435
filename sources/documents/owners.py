"""Which company each document belongs to."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from ...engine.core.company import Company
from ...engine.core.errors import AmbiguousCompanyError, UnknownCompanyError
from ...engine.text.printable import one_line
from ..companies.match import same_company
from ..companies.names import same_name, words
from ..edgar.edgar import Edgar
from ..settings import Settings
from ..store.store import Store
from .records import Cover
from .shelf import DocumentLabel


class Owners:
    """Finds documents' companies among those in the store. It never fetches."""

    def __init__(self, store: Store, edgar: Edgar | None = None) -> None:
        self._edgar = edgar or Edgar(store, Settings(store.home, offline=True))
        self._listed = cache(self._find)

    def named(self, text: str) -> Company:
        """The listed company, or else a company known by this name alone."""
        return self._listed(text) or Company(one_line(text))

    def among(self, text: str, owners: Iterable[Company]) -> Company:
        """As `named`, but words in several companies' names, present or former, mean the one that has documents."""
        if listed := self._listed(text):
            return listed
        owners, typed = list(dict.fromkeys(owners)), Company(one_line(text))
        if any(same_company(owner, typed) for owner in owners):
            return typed
        wanted = set(words(text))
        meant = [owner for owner in owners if wanted and any(wanted <= set(words(each)) for each in self._names(owner))]
        return meant[0] if len(meant) == 1 else typed

    def of(self, cover: Cover, label: DocumentLabel) -> Company | None:
        # A file of rows may cover many companies, so there the company given on import is only a fallback.
        stated = (cover.company or label.company) if label.form == "rows" else (label.company or cover.company)
        if stated:
            return self.named(stated)
        return next(filter(None, map(self._guessed, cover.guesses)), None)

    def _names(self, company: Company) -> tuple[str, ...]:
        return self._edgar.profile(company.cik).names if company.cik else (company.name,)

    def _guessed(self, text: str) -> Company | None:
        # "Budget 2024" must not go to the one company whose name starts with that word.
        company = self._listed(text)
        if company and (text.upper() == company.ticker or text.isupper() or same_name(text, company.name)):
            return company
        return None

    def _find(self, text: str) -> Company | None:
        with suppress(UnknownCompanyError, AmbiguousCompanyError):
            return self._edgar.find(text)
