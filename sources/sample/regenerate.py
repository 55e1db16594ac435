"""Writes the sample table from company-facts files: `python -m ratiobook.sources.sample.regenerate FOLDER`.

Run it after adding concepts to a metric, since the table holds only the concepts that metrics use.
"""

import csv
import gzip
import io
import json
import sys
from collections.abc import Container, Iterator
from pathlib import Path

from ...metrics.facts.table import REPORT_FORMS
from ...metrics.rules.loader import read_rulebook
from . import CIKS, FIELDS, TABLE

# The earliest report for any of the six companies' FY2019 (NVIDIA's first quarter) was filed in May 2018.
FIRST_FILED = "2018-05-01"


def _rows(file: Path, wanted: Container[str]) -> Iterator[tuple[object, ...]]:
    document = json.loads(gzip.decompress(file.read_bytes()))
    if document["cik"] not in CIKS:
        return
    every = ((f"{taxonomy}:{name}", each) for taxonomy, own in document["facts"].items() for name, each in own.items())
    for name, concept in (pair for pair in every if pair[0] in wanted):
        for unit, facts in concept["units"].items():
            for fact in facts:
                if fact["filed"] >= FIRST_FILED and fact["form"].removesuffix("/A") in REPORT_FORMS:
                    figure = (name, unit, fact.get("start"), fact["end"], fact["val"])
                    yield document["cik"], *figure, fact["accn"], fact["form"], fact["filed"], fact["fy"]


def regenerate(folder: Path) -> bytes:
    wanted = read_rulebook()[0].concepts_wanted
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(FIELDS)
    for file in sorted(folder.glob("CIK*.json.gz")):
        writer.writerows(_rows(file, wanted))
    return gzip.compress(text.getvalue().encode(), mtime=0)


if __name__ == "__main__":
    TABLE.write_bytes(regenerate(Path(sys.argv[1])))
    print(f"wrote {TABLE} ({TABLE.stat().st_size:,} bytes)")
