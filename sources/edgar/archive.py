"""Downloading the SEC's large zips, such as the archive of every company's facts, resumably.

Resuming needs the server's validator for the file: its ETag or its date. That is kept in the file's name, so that
the two cannot fall out of step, however the process ends.
"""

import os
import re
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

from ...engine.core.errors import SourceError
from ..net.client import Response
from ..store.atomic import locked, writing
from .client import SecClient

ARCHIVE_PATH = "/Archives/edgar/daily-index/xbrl/companyfacts.zip"
_LONGEST_VALIDATOR = 100

Progress = Callable[[int, int | None], object]


def download_archive(client: SecClient, home: Path, progress: Progress | None = None) -> Path:
    """The current archive, fetching only what is not here yet. `progress` gets the bytes so far and in all."""
    archive = download_zip(client, client.url + ARCHIVE_PATH, home, progress)
    if archive is None:
        raise SourceError(f"the SEC has no archive at {client.url}{ARCHIVE_PATH}; check the setting sec_url")
    return archive


def download_zip(client: SecClient, url: str, home: Path, progress: Progress | None) -> Path | None:
    """None if the SEC has no such file."""
    download = _Download(home / "downloads", PurePosixPath(url).stem, progress)
    with locked("sec-archive", home):
        response = client.http.download(url, download.headers, download.receive)
        return download.find("zip") if response.status in (200, 206, 304) else None


class _Download:
    def __init__(self, folder: Path, name: str, progress: Progress | None) -> None:
        self._folder, self._name, self._progress = folder, name, progress

    def find(self, suffix: str) -> Path | None:
        return next(self._folder.glob(f"{self._name}-*.{suffix}"), None)

    def headers(self) -> dict[str, str]:
        headers = {"Accept-Encoding": "identity"}  # ranges count the bytes as sent
        if part := self.find("part"):
            if (validator := _validator_in(part)) and (size := part.stat().st_size):
                # Ask for the last byte again, so that the range is valid even if nothing is left to fetch.
                headers |= {"Range": f"bytes={size - 1}-", "If-Range": validator}
        elif (whole := self.find("zip")) and zipfile.is_zipfile(whole) and (validator := _validator_in(whole)):
            headers["If-None-Match" if validator.startswith('"') else "If-Modified-Since"] = validator
        return headers

    def receive(self, response: Response, chunks: Iterator[bytes]) -> None:
        part = self._folder / f"{self._name}-{_validator_of(response).encode().hex()}.part"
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
        return bytes.fromhex(path.stem.rpartition("-")[2]).decode()
    except ValueError:
        return ""
