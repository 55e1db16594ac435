"""Downloading the SEC's recent quarterly data sets."""

from datetime import date
from pathlib import Path

from ..settings import Settings
from .archive import Progress, download_zip
from .client import SecClient

DATASETS_PATH = "/files/dera/data/financial-statement-data-sets"
_FIRST_QUARTER = 4 * 2009


def recent_quarters(settings: Settings, today: date) -> list[str]:
    """As many of those that have ended as the setting asks for, the latest first: 2024q2, 2024q1, 2023q4."""
    current = 4 * today.year + (today.month - 1) // 3
    first = max(current - int(settings.require("dataset_quarters")), _FIRST_QUARTER)
    return [f"{quarter // 4}q{quarter % 4 + 1}" for quarter in reversed(range(first, current))]


def download_dataset(client: SecClient, settings: Settings, quarter: str, progress: Progress | None) -> Path | None:
    """The quarter's zip, fetching only what is not here yet. None if it has not been published."""
    base = (settings.get("sec_datasets_url") or client.url + DATASETS_PATH).rstrip("/")
    return download_zip(client, f"{base}/{quarter}.zip", settings.home, progress)
