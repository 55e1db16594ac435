"""Text in columns."""

from collections.abc import Sequence
from itertools import zip_longest
from unicodedata import combining, east_asian_width

GAP = "  "  # between columns


def aligned(rows: Sequence[Sequence[str]], left: int = 1) -> list[str]:
    """One line a row. The first `left` columns are aligned left and the others right."""
    widths = [max(map(width_of, column)) for column in zip_longest(*rows, fillvalue="")]

    def padded(column: int, cell: str) -> str:
        padding = " " * (widths[column] - width_of(cell))
        return cell + padding if column < left else padding + cell

    return [GAP.join(padded(column, cell) for column, cell in enumerate(row)).rstrip() for row in rows]


def width_of(text: str) -> int:
    """In a terminal's columns: an accent takes none, and a wide East Asian character takes two."""
    if text.isascii():
        return len(text)
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text if not combining(character))
