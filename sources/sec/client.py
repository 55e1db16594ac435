"""Requests to the SEC, within its rules for automated access."""

import os
import re
import time
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec import Struct

from ...engine.core.errors import RequestError, SourceError
from ..companies.json_shapes import EXCHANGE_LIST, PAGE_NAME, decode
from ..net.client import HttpClient, Response, ResponseVerdict
from ..settings import Settings, how_to_set
from ..store.atomic import locked, writing

REQUESTS_PER_SECOND = 8  # the SEC allows 10, and has blocked clients at 9.9


class _Item(Struct):
    name: str


class _Directory(Struct):
    item: list[_Item]


class _Index(Struct):
    directory: _Directory


class SecClient:
    """Each method gives the document as served, or None if the SEC has none."""

    def __init__(self, settings: Settings, sleep: Callable[[float], object] = time.sleep) -> None:
        contact = settings.get("contact")
        if contact is None:
            raise RequestError(f"the SEC requires your name and email address; {how_to_set('contact')}")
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

    def tickers(self, name: str = EXCHANGE_LIST) -> bytes | None:
        return self._get(f"{self.url}/files/{name}.json")

    def company_facts(self, cik: int) -> bytes | None:
        return self._get(f"{self._data_url}/api/xbrl/companyfacts/CIK{cik:010}.json")

    def submissions(self, cik: int) -> bytes | None:
        return self._get(f"{self._data_url}/submissions/CIK{cik:010}.json")

    def submissions_page(self, name: str) -> bytes | None:
        """Older filings, by a name that the submissions give under `filings.files`."""
        if not PAGE_NAME.fullmatch(name.removesuffix(".json")):
            raise SourceError(f"{name[:60]!r} is not the name of a page of submissions")
        return self._get(f"{self._data_url}/submissions/{name}")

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
    if "Request Rate Threshold" in forbidden or (response.status == 429 and "retry-after" not in response.headers):
        # Retrying would prolong the block.
        raise SourceError("the SEC has blocked this address for too many requests; wait ten minutes and try again")
    if "Undeclared Automated Tool" in forbidden:
        raise SourceError(f"the SEC refused the contact; give your own name and email: {how_to_set('contact')}")
    if response.status in (304, 404) or "<Code>AccessDenied</Code>" in forbidden:
        return ResponseVerdict.ACCEPT
    return None


# MERGED Downloading the archive of every company's facts, resumably.
# MERGED A file's name holds the server's validator for it, so that the two cannot fall out of step, however the process ends.

ARCHIVE_PATH = "/Archives/edgar/daily-index/xbrl/companyfacts.zip"
_LONGEST_VALIDATOR = 100

Progress = Callable[[int, int | None], object]


def download_archive(client: SecClient, home: Path, progress: Progress | None = None) -> Path:
    """The current archive, fetching only what is not here yet. `progress` gets the bytes so far and in all."""
    download = _Download(home / "downloads", progress)
    with locked("sec-archive", home):
        response = client.http.download(client.url + ARCHIVE_PATH, download.headers, download.receive)
        archive = download.find("zip")
        if archive is None or response.status not in (200, 206, 304):
            raise SourceError(f"the SEC has no archive at {client.url}{ARCHIVE_PATH}; check the setting sec_url")
        return archive


class _Download:
    def __init__(self, folder: Path, progress: Progress | None) -> None:
        self._folder, self._progress = folder, progress

    def find(self, suffix: str) -> Path | None:
        return next(self._folder.glob(f"companyfacts-*.{suffix}"), None)

    def headers(self) -> dict[str, str]:
        headers = {"Accept-Encoding": "identity"}  # ranges count the bytes as sent
        if part := self.find("part"):
            if (validator := _validator_in(part)) and (size := part.stat().st_size):
                # Ask for the last byte again, so that the range is valid even if nothing is left to fetch.
                headers |= {"Range": f"bytes={size - 1}-", "If-Range": validator}
        elif (whole := self.find("zip")) and (validator := _validator_in(whole)) and zipfile.is_zipfile(whole):
            headers["If-None-Match" if validator.startswith('"') else "If-Modified-Since"] = validator
        return headers

    def receive(self, response: Response, chunks: Iterator[bytes]) -> None:
        part = self._folder / f"companyfacts-{_validator_of(response).encode().hex()}.part"
        done, total = _span(response)
        with writing(part):
            self._folder.mkdir(parents=True, exist_ok=True)
            if done > (part.stat().st_size if part.exists() else 0):
                self._remove("part")
                raise SourceError("the SEC's archive changed during the download; run the command again")
            if not done:
                self._remove("part")
            with part.open("ab") as file:
                file.truncate(done)
                for chunk in chunks:
                    done += file.write(chunk)
                    if self._progress:
                        self._progress(done, total)
                file.flush()
                os.fsync(file.fileno())
            if total is not None and done < total:
                raise SourceError("the download of the SEC's archive ended early; run the command again to resume")
            if not zipfile.is_zipfile(part):
                self._remove("part")
                raise SourceError("what the SEC sent is not a zip archive; try again later")
            self._remove("zip")
            part.replace(part.with_suffix(".zip"))

    def _remove(self, suffix: str) -> None:
        while path := self.find(suffix):
            path.unlink()


def _span(response: Response) -> tuple[int, int | None]:
    """Where the body starts in the whole file, and the size of that file."""
    if match := re.fullmatch(r"bytes (\d+)-\d+/(\d+)", response.headers.get("content-range", "")):
        return int(match[1]), int(match[2])
    length = response.headers.get("content-length", "")
    return 0, int(length) if length.isdecimal() else None


def _validator_of(response: Response) -> str:
    tag = response.headers.get("etag", "")
    validator = tag if tag.startswith('"') else response.headers.get("last-modified", "")  # a weak tag cannot resume
    return validator if validator.isascii() and len(validator) <= _LONGEST_VALIDATOR else ""


def _validator_in(path: Path) -> str:
    try:
        return bytes.fromhex(path.stem.removeprefix("companyfacts-")).decode()
    except ValueError:
        return ""
