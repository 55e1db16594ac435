"""What an import did with each file."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from ...engine.text.printable import printable

FileStatus = Literal["imported", "unchanged", "skipped", "failed"]


class FileOutcome(Struct, frozen=True):
    file: str
    status: FileStatus
    kind: str | None = None
    cik: int | None = None
    message: str | None = None
    summary: str | None = None

    def __str__(self) -> str:
        return printable(f"{self.file}: {self.message or self.summary or self.status}")


class ImportReport(Struct, frozen=True):
    outcomes: tuple[FileOutcome, ...]

    @property
    def imported(self) -> list[FileOutcome]:
        return [outcome for outcome in self.outcomes if outcome.status == "imported"]

    @property
    def unchanged(self) -> list[FileOutcome]:
        return [outcome for outcome in self.outcomes if outcome.status == "unchanged"]

    @property
    def warnings(self) -> list[FileOutcome]:
        return [outcome for outcome in self.outcomes if outcome.message and outcome.status != "failed"]

    @property
    def failures(self) -> list[FileOutcome]:
        return [outcome for outcome in self.outcomes if outcome.status == "failed"]

    def __str__(self) -> str:
        return "\n".join([*(str(outcome) for outcome in self.outcomes if outcome.summary), self._counts()])

    def _counts(self) -> str:
        kinds = ", ".join(f"{kind}: {n:,}" for kind, n in Counter(outcome.kind for outcome in self.imported).items())
        counts = Counter(outcome.status for outcome in self.outcomes)
        rest = [f"{counts[status]:,} {status}" for status in ("unchanged", "skipped", "failed") if counts[status]]
        return ", ".join([f"{counts['imported']:,} imported" + (f" ({kinds})" if kinds else ""), *rest])

    def __repr__(self) -> str:
        return f"<ImportReport: {self._counts()}>"
