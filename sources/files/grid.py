"""A sheet as rows of cells that know where they came from, whatever the file's format."""

import unicodedata
from decimal import Decimal
from typing import TypeAlias

from msgspec import Struct

from ...engine.core.errors import LimitError
from ...engine.text.printable import one_line

MAX_BYTES = 20 * 2**20
MAX_CELLS = 500_000
LONGEST_TEXT = 300
SAVE_APART = "save the statements by themselves"
# Raised digits mark footnotes, and must not become part of a number.
_PLAIN = str.maketrans("‐‑‒–—―−’‘´`", "-------''''", "¹²³⁴⁵⁶⁷⁸⁹⁰⁽⁾†‡")


class Cell(Struct, frozen=True, gc=False):
    row: int
    column: int
    text: str  # dates are written out, so that one parser reads typed and real ones
    number: Decimal | None = None  # only where the file stores a number as such
    fault: str | None = None  # why the content cannot be trusted
    shown_in: int = 1  # what its number format divides it by
    indent: int = 0  # the spaces or tabs before its text

    @property
    def address(self) -> str:
        letters, rest = "", self.column + 1
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.row + 1}"


Row: TypeAlias = dict[int, Cell]  # by position, without the empty cells


class Sheet(Struct, frozen=True):
    file: str
    name: str  # empty for a CSV file
    rows: list[Row]
    delimiter: str = ""
    widths: list[int] = []  # of a CSV file's rows, empty fields included
    pasted: bool = False  # it had currency signs or brackets in cells of their own

    def address(self, cell: Cell) -> str:
        return f"{self.name}!{cell.address}" if self.name else cell.address

    def place(self, cell: Cell) -> str:
        return f"{self.file}, {self.address(cell)}"


def tidy(text: str) -> str:
    """One printable line, with the many kinds of space, dash and apostrophe made plain."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_PLAIN))
    return one_line(text)[:LONGEST_TEXT]


def indent_of(text: str) -> int:
    return len(text) - len(text.lstrip())


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise LimitError(f"has more than the limit of {MAX_CELLS:,} cells", SAVE_APART)
