"""What a company's reports hold for a period, figure by figure, for someone who is looking for one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....engine.core.ledger import Leaf
from ....engine.core.remarks import Remark
from ...statements.tree import STATEMENT_NAMES, Members
from .line_names import PrintedCell, name_of


class ListedFact(NamedTuple):
    """A printed line or a fact, and the leaf that reads it."""

    leaf: Leaf
    label: str
    section: str  # its statement or note
    heading: str = ""
    concept: str = ""
    members: Members = ()
    member_label: str = ""
    row_label: str = ""  # what a table in the notes calls a fact


class FactListing(NamedTuple):
    entries: list[ListedFact]
    note: Remark | None = None  # what could not be searched


def listed_lines(cells: Sequence[PrintedCell]) -> Iterator[ListedFact]:
    for cell in cells:
        named, line = cell.named, cell.named.line
        leaf = Leaf("line", name_of(cell, cells), line.unit)
        section = STATEMENT_NAMES[named.statement.kind].capitalize()
        yield ListedFact(leaf, line.label, section, named.heading, line.concept, line.members, line.member_label)
