"""Requests to the SEC, within its rules for automated access."""

import re
import time
import unicodedata
from collections.abc import Callable

from msgspec import Struct

from ...engine.core.errors import RequestError, SourceError
from ...engine.core.remarks import phrase
from ..companies.json_shapes import decode
from ..net.client import HttpClient, Response, ResponseVerdict
from ..settings import Settings, how_to_set

REQUESTS_PER_SECOND = 8  # the SEC allows 10, and has blocked clients at 9.9


class _Item(Struct):
    name: str


class _Directory(Struct):
    item: list[_Item]


class _Index(Struct):
    directory: _Directory


class SecClient:
    """Each method gives the document as served. None means that the SEC has none."""

    def __init__(self, settings: Settings, sleep: Callable[[float], object] = time.sleep) -> None:
        contact = settings.get("contact")
        if contact is None:
            raise RequestError("the SEC requires your name and email address", how_to_set("contact"))
        self.url = settings.require("sec_url").rstrip("/")
        self._data_url = settings.require("sec_data_url").rstrip("/")
        self.http = HttpClient(
            "the SEC",
            settings,
            headers={"User-Agent": unicodedata.normalize("NFKD", contact).encode("ascii", "ignore").decode().strip()},
            classify=_classify,
            per_second=REQUESTS_PER_SECOND,
            shared_as="sec",
            sleep=sleep,
        )

    def tickers(self, name: str) -> bytes:
        if (document := self._get(f"{self.url}/files/{name}.json")) is None:
            raise SourceError(f"the SEC has no ticker list at {self.url}; check the setting sec_url")
        return document

    def company_facts(self, cik: int) -> bytes | None:
        return self._get(f"{self._data_url}/api/xbrl/companyfacts/CIK{cik:010}.json")

    def submissions(self, cik: int) -> bytes | None:
        return self._get(f"{self._data_url}/submissions/CIK{cik:010}.json")

    def total_assets(self, frame: str) -> bytes | None:
        """Those of every filer at about one day, which the SEC names like CY2023Q4I."""
        if not re.fullmatch(r"CY\d{4}Q\dI", frame):
            return None
        return self._get(f"{self._data_url}/api/xbrl/frames/us-gaap/Assets/USD/{frame}.json")

    def filing_names(self, cik: int, accession: str) -> list[str] | None:
        """The names of a filing's files."""
        index = self.filing_file(cik, accession, "index.json")
        if index is None:
            return None
        return [item.name for item in decode(index, _Index, f"the index of filing {accession}").directory.item]

    def filing_file(self, cik: int, accession: str, name: str) -> bytes | None:
        if not re.fullmatch(r"\d{10}-?\d{2}-?\d{6}", accession):
            raise RequestError(f"{accession[:60]!r} is not an accession number, such as 0000320193-23-000106")
        if not re.fullmatch(r"\w[\w.-]*", name):
            raise RequestError(f"{name[:60]!r} is not the name of a file in a filing")
        return self._get(f"{self.url}/Archives/edgar/data/{cik}/{accession.replace('-', '')}/{name}")

    def _get(self, url: str) -> bytes | None:
        response = self.http.get(url)
        return response.content if response.status == 200 else None


def _classify(response: Response) -> ResponseVerdict | None:
    """A 403 has three meanings, which only its body tells apart."""
    forbidden = response.text[:20_000] if response.status == 403 else ""
    # The page for an undeclared client can carry the title of the page for too many requests, so it is tested first.
    if "Undeclared Automated Tool" in forbidden:
        remedy = phrase("give your own name and email: {how}", how=how_to_set("contact"))
        raise SourceError("the SEC refused the contact", remedy)
    if "Request Rate Threshold" in forbidden or (response.status == 429 and "retry-after" not in response.headers):
        # Retrying would prolong the block.
        raise SourceError("the SEC has blocked this address for too many requests; wait ten minutes and try again")
    if response.status in (304, 404) or "<Code>AccessDenied</Code>" in forbidden:
        return ResponseVerdict.ACCEPT
    return None
