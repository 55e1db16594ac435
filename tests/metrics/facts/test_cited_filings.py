"""Each heuristic for company facts cites a filing that needs it. This holds it to that filing."""

import re
from pathlib import Path

import pytest
import yaml

from ratiobook.engine.core.periods import LATEST, parse_period
from ratiobook.metrics import facts

CASES = yaml.safe_load(Path(__file__).with_name("cited_filings.yaml").read_bytes())


def test_every_cited_filing_has_a_case():
    code = "".join(file.read_text(encoding="utf-8") for file in Path(facts.__file__).parent.rglob("*.py"))
    assert set(re.findall(r"\d{10}-\d\d-\d{6}", code)) <= {accession for accession, *_ in CASES}


@pytest.mark.parametrize(("accession", "company", "name", "period", "expected"), CASES)
def test_a_cited_filing(corpus_book, accession, company, name, period, expected):
    ledger = corpus_book.workspace.source().open(company, [LATEST], None)
    history, asked = ledger.history, ledger.period(parse_period(period))
    versions = history.versions(name)
    found = versions.get((0, asked.end.toordinal())) or versions.get(
        (asked.start.toordinal(), asked.end.toordinal()), ()
    )
    own = (version for version in found if history.filings[version.filing].accession == accession)
    assert expected in ([outcome for version in own for outcome in outcomes(version)] or [None])


def outcomes(version):
    return (
        [version.refusal.code] if version.refusal else [version.value, *([version.note.code] if version.note else [])]
    )
