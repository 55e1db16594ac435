"""Screens at the size of the market, on copies of a corpus under new CIKs.

Copies measure time and memory only: they hold no more variety than the corpus does.

    python -m ratiobook.eval.bench.market CORPUS_FOLDER COMPANIES ARCHIVE.zip
"""

import gzip
import sys
import zipfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import msgspec

from ...book.screens.leaf_cache import LeafView
from ...book.screens.market import OfflineWorkspace, members
from ...book.screens.values import Values, statement_plans
from ...book.workspace import Workspace
from ...engine.core.errors import SourceError
from ...engine.core.periods import parse_periods
from ...sources.workers import Workers

FIRST_COPY = 9_000_000_001  # far above any CIK that the SEC has given out
_EMPTY_FACTS_BYTES = 100  # enough for the names of taxonomies, but not for a fact


def write_copies(corpus: Path, companies: int, archive: Path) -> None:
    """An archive like the SEC's, made by going round the company-facts files of `corpus` as often as it takes."""
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as output:
        for cik, path in enumerate(islice(cycle(_with_facts(corpus)), companies), FIRST_COPY):
            fields = _fields(path)
            name = f"Copy {cik - FIRST_COPY + 1} of {msgspec.json.decode(fields.get('entityName', b'null'))}"
            copy = {"cik": cik, "entityName": name, "facts": fields["facts"]}
            output.writestr(f"CIK{cik:010}.json", msgspec.json.encode(copy))


def _with_facts(corpus: Path) -> Iterator[Path]:
    found = False
    for path in sorted(corpus.glob("*.json*")):
        if len(_fields(path).get("facts", b"")) > _EMPTY_FACTS_BYTES:
            found = True
            yield path
    if not found:
        raise SourceError(f"{corpus} holds no company-facts files")


def _fields(path: Path) -> dict[str, msgspec.Raw]:
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return msgspec.json.decode(content, type=dict[str, msgspec.Raw])


def every_recipe(workspace: Workspace, periods: str = "FY2015..FY2024") -> Values:
    """Every statement recipe for every stored company: from the stored tables to final numbers and statuses."""
    plans, views = statement_plans(workspace.library.catalogue), [LeafView(period) for period in parse_periods(periods)]
    with Workers(workspace.store.home) as workers:
        values = Values(OfflineWorkspace.like(workspace), plans, members(workspace), views, workers)
    values.settle(range(len(plans)))
    return values


if __name__ == "__main__":
    write_copies(Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
