"""What an import did with each file."""

from collections import Counter
from collections.abc import Iterable
from pathlib import PurePath
from typing import Literal

from msgspec import Struct

from ...engine.text.printable import printable

FileStatus = Literal["imported", "unchanged", "skipped", "failed"]
_FILES_NAMED = 3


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

    @property
    def used_nothing(self) -> bool:
        """Whether no file was imported, or found to be stored already."""
        return not (self.imported or self.unchanged)

    def __str__(self) -> str:
        return "\n".join([*(str(outcome) for outcome in self.outcomes if outcome.summary), self._counts()])

    def _counts(self) -> str:
        kinds = ", ".join(f"{kind}: {n:,}" for kind, n in Counter(outcome.kind for outcome in self.imported).items())
        counts = Counter(outcome.status for outcome in self.outcomes)
        rest = [f"{counts[status]:,} {status}" for status in ("unchanged", "skipped", "failed") if counts[status]]
        return ", ".join([f"{counts['imported']:,} imported" + (f" ({kinds})" if kinds else ""), *rest])

    def __repr__(self) -> str:
        return f"<ImportReport: {self._counts()}>"


def merged(outcomes: Iterable[FileOutcome]) -> list[str]:
    """A line for each outcome, but one for all where more than a few files have the same message."""
    alike: dict[str | None, list[FileOutcome]] = {}
    for outcome in outcomes:
        alike.setdefault(outcome.message, []).append(outcome)
    lines = []
    for message, group in alike.items():
        if len(group) <= _FILES_NAMED:
            lines += map(str, group)
        else:
            named = ", ".join(PurePath(outcome.file).name for outcome in group[:_FILES_NAMED])
            lines.append(printable(f"each of {len(group):,} files ({named}, …): {message}"))
    return lines
