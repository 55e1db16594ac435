"""A `Record`: everything that is worth keeping about one company's figures."""

from enum import IntEnum

from msgspec import Raw, Struct, msgpack

from ...engine.core.remarks import Remark
from .table import Column, Filing, Layer, PrintedFigure, PrintedPart

# Filers are sloppy about first and last days, but a 53rd week moves a date by seven.
DATE_SLACK = 4
DEBT_METRICS = ("short_term_debt", "long_term_debt", "total_debt")

Proofs = dict[int, tuple[str, ...]]  # by column, the totals that add up without the line


class Grade(IntEnum):
    """How much of a statement a column shows."""

    NOTE = 0
    SUMMARY = 1  # a quarter's revenue and profit, as in a table of quarterly results
    WHOLE = 2


class Findings(Struct, array_like=True, gc=False):
    """One metric in every column that has it."""

    layers: list[Layer]
    notes: dict[int, Remark] = {}
    refused: dict[int, Remark] = {}  # figures that cannot be right, with the reason
    printed: dict[int, PrintedFigure] = {}
    # Most printed figures are one tagged line, and a record keeps only the label of each. Unpacking spells them out.
    labels: dict[int, str] = {}

    def spell_out(self) -> None:
        """Moves `labels` into `printed`."""
        printed, labels, self.labels = self.printed, self.labels, {}
        for layer in self.layers if labels else ():
            if len(concepts := layer.origin.concepts) == 1:
                for number, value in layer.values.items():
                    if number in labels and number not in printed:
                        printed[number] = PrintedFigure((PrintedPart(labels[number], value, concepts),), value)


_unpack = msgpack.Decoder(Findings).decode


class Record(Struct):
    filings: list[Filing]
    columns: list[Column]  # with their dates tidied
    core: list[int]  # the columns whose dates make the calendar
    grades: dict[str, dict[int, int]]  # by statement and column; NOTE if absent
    findings: dict[str, Raw]  # each a packed `Findings`, unpacked only when its metric is asked for
    zeros: dict[str, Proofs] = {}  # by metric, the columns whose tags leave no room for it

    def unpacked(self, name: str) -> Findings:
        findings = _unpack(packed) if (packed := self.findings.get(name)) else Findings([])
        findings.spell_out()
        return findings
