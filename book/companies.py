"""Finding companies among the SEC's and the user's own, as the book's source would."""

from ..engine.core.company import Company
from ..engine.core.errors import UnknownCompanyError
from ..sources.auto import own_companies, suggesting_own
from ..sources.companies.match import LONGEST_TEXT
from ..sources.companies.names import all_words
from ..sources.spreadsheets import shelf
from ..sources.spreadsheets.source import find_holding
from .workspace import Workspace


def find(workspace: Workspace, text: str) -> Company:
    store, held = workspace.store, _held(workspace)
    if workspace.default_source == "spreadsheet" or own_companies(store, held, text):
        return Company(find_holding(store, text).company)
    try:
        return workspace.edgar.find(text)
    except UnknownCompanyError as error:
        raise suggesting_own(error, held, text) from None


def search(workspace: Workspace, text: str, limit: int) -> list[Company]:
    """The user's own come first: those in whose name each word typed begins a word."""
    typed = all_words(text[:LONGEST_TEXT])
    found = [
        company
        for company in own(workspace)
        if typed and all(any(word.startswith(part) for word in all_words(company.name)) for part in typed)
    ]
    return [*found, *workspace.edgar.search(text, limit)][:limit]


def own(workspace: Workspace) -> list[Company]:
    """Those imported from spreadsheets, if the book's source reads them."""
    return [Company(holding.company) for holding in _held(workspace) if holding.files]


def _held(workspace: Workspace) -> list[shelf.Holding]:
    return shelf.holdings(workspace.store) if workspace.default_source in ("auto", "spreadsheet") else []
