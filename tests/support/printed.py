"""An invented filer whose statements a test writes as they would be printed."""

import json
from datetime import date
from functools import cache

from ratiobook.engine.core.company import Company
from ratiobook.engine.core.ledger import Leaf
from ratiobook.engine.core.periods import parse_as_of, parse_period
from ratiobook.metrics.facts.standardise import standardise
from ratiobook.metrics.history.history import History
from ratiobook.metrics.ledger import StatementLedger
from ratiobook.metrics.rules.loader import read_rulebook
from ratiobook.metrics.statements.tree import Line, PrintedReport, Statement
from support.reports import CIK, Filer


@cache
def built_in():
    return read_rulebook()[0]


def rows(text):
    """Each row is "Label | Concept | amount", in thousands. An own concept starts with *; brackets deduct."""
    for row in text.strip().splitlines():
        label, concept, amount = (cell.strip() for cell in row.split("|"))
        concept = f"own:{concept[1:]}" if concept.startswith("*") else f"us-gaap:{concept}"
        yield Line(label, (int(amount.strip("()")) * 1000,), concept, negated=amount.startswith("("))


class Printer:
    def __init__(self):
        self.filer, self.reports = Filer(), []

    def files(self, form, filed, period, *, notes=None, stored=True, held_in=None, also=None, **statements):
        """`notes` are balances that are tagged and not printed, and `also` more columns of tags, in thousands."""
        start, end = (date.fromisoformat(day).toordinal() for day in period)
        printed = [
            Statement(kind, [(0 if kind == "balance" else start, end)], list(rows(text)))
            for kind, text in statements.items()
        ]
        columns = {period: {}, period[1]: {name: amount * 1000 for name, amount in (notes or {}).items()}}
        for statement in printed:
            standard = (line for line in statement.lines if line.concept.startswith("us-gaap:"))
            columns[period[1] if statement.kind == "balance" else period] |= {
                line.concept.partition(":")[2]: line.values[0] for line in standard
            }
        for dates, tags in (also or {}).items():
            columns[dates] = columns.get(dates, {}) | {name: amount * 1000 for name, amount in tags.items()}
        self.filer.files(form, filed, columns)
        if stored:
            self.reports.append(PrintedReport(f"{CIK:010}-00-{self.filer.count:06}", printed, held_in or {}))
        return self

    def read(self, metric, period="FY2023", as_of=None, rulebook=None):
        rulebook = rulebook or built_in()
        record = standardise([json.dumps({"facts": self.filer.facts}).encode()], rulebook, self.reports)
        history, asked = History(record, rulebook, Company("Invented Corp", cik=CIK), "sec"), parse_period(period)
        ledger = StatementLedger(history, [asked], parse_as_of(as_of))
        return ledger.read(Leaf("metric", metric), ledger.period(asked))
