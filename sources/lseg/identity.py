"""From a name, a ticker or a RIC to one organisation. A search's first hit is never taken on trust."""

import re

from msgspec import Struct

from ...engine.core.company import Company
from ...engine.core.errors import AmbiguousCompanyError, UnknownCompanyError
from ...engine.text.printable import one_line
from ..companies.match import as_query, by_legal_form
from ..companies.names import same_name, ticker_key
from .session import Session, reading

HITS, CANDIDATES_SHOWN = 50, 5
_PERMID = re.compile(r"(?:permid[ :]*)?([0-9]{10,12})", re.I)
_SYMBOL = re.compile(r"[A-Z0-9]{1,8}[a-z]?([.-][A-Z]{1,3})?")
_US_RIC = re.compile(r"([A-Z]{1,5})([a-c]?)(\.(O|OQ|N|K|A))?")
_KIND = re.compile(r", (Public|Private) Company$|, Organi[sz]ation$")


class Organisation(Struct, frozen=True):
    permid: str
    name: str = ""
    ric: str | None = None

    @property
    def ticker(self) -> str | None:
        """As the SEC spells it for a US listing, and otherwise the RIC."""
        listed = _US_RIC.fullmatch(self.ric or "")
        return "-".join(filter(None, [listed[1], listed[2].upper()])) if listed else self.ric

    def __str__(self) -> str:
        return f"{self.name} ({', '.join(filter(None, [self.ric, f'PermID {self.permid}']))})"


def find(session: Session, text: str) -> Organisation:
    text = as_query(text)
    if permid := _PERMID.fullmatch(text):
        return Organisation(permid[1])
    with reading():
        if _SYMBOL.fullmatch(text) and (quoted := _by_symbol(session, text)):
            return quoted
        hits = _search(session, text)
    fitting = (
        [hit for hit in hits if _is_symbol_of(text, hit) and text.isupper()]
        or by_legal_form(text, hits, lambda hit: hit.name)
        or [hit for hit in hits if same_name(hit.name, text) or _is_symbol_of(text, hit)]
    )
    # A listed company has many unlisted namesakes, mostly its own subsidiaries.
    fitting = [hit for hit in fitting if hit.ric] or fitting
    if len(fitting) == 1:
        return fitting[0]
    shown = "; ".join(map(str, (fitting or hits)[:CANDIDATES_SHOWN]))
    if fitting:
        candidates = [Company(hit.name, hit.ticker) for hit in fitting]
        raise AmbiguousCompanyError(f'"{text}" could be {shown}. Give the RIC or the PermID', candidates)
    near = f"the nearest are {shown}" if hits else "give its full name, RIC or PermID"
    raise UnknownCompanyError(f'LSEG has no company called "{text}"; {near}')


def _is_symbol_of(text: str, organisation: Organisation) -> bool:
    return text == organisation.ric or ticker_key(text) == organisation.ticker


def _by_symbol(session: Session, text: str) -> Organisation | None:
    """A bare ticker is used on many exchanges, so it counts only for a US listing."""
    scope = "RIC" if "." in text else "TickerSymbol"
    body = {"View": "SearchAll", "Terms": text, "Scope": scope, "Select": "RIC,IssuerOAPermID"}
    match = (session.ask("/discovery/search/v1/lookup", body).get("Matches") or {}).get(text) or {}
    found = match.get("IssuerOAPermID") and Organisation(str(match["IssuerOAPermID"]), "", match.get("RIC"))
    return found if found and _is_symbol_of(text, found) else None


def _search(session: Session, text: str) -> list[Organisation]:
    body = {"Query": text, "View": "Organisations", "Top": HITS, "Select": "DocumentTitle,OAPermID,PrimaryRIC"}
    hits = (hit for hit in session.ask("/discovery/searchlight/v1/", body).get("Hits") or () if hit.get("OAPermID"))
    found = (
        Organisation(str(hit["OAPermID"]), _KIND.sub("", one_line(hit["DocumentTitle"])), hit.get("PrimaryRIC"))
        for hit in hits
    )
    return list(dict.fromkeys(found))
