"""How a tabular result shows in a notebook: as a table of HTML, and as a data frame."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from html import escape
from typing import TYPE_CHECKING

from .extras import require

if TYPE_CHECKING:
    import pandas


def html_table(
    title: str,
    header: Sequence[Sequence[str]],
    rows: Iterable[Sequence[str]],
    below: Iterable[tuple[str, str]] = (),
    *,
    left: int = 1,
    bold: Collection[int] = (),
) -> str:
    """All text is escaped. The first `left` columns are aligned left, and `below` are labelled lines under it."""

    def line(cells: Sequence[str], tag: str, style: str = "") -> str:
        sides = ("left;white-space:pre-wrap" if column < left else "right" for column in range(len(cells)))
        written = (
            f'<{tag} style="text-align:{s}{style}">{_text(c)}</{tag}>' for s, c in zip(sides, cells, strict=True)
        )
        return f"<tr>{''.join(written)}</tr>"

    head = "".join(line(cells, "th") for cells in header)
    body = "".join(line(cells, "td", ";font-weight:bold" if n in bold else "") for n, cells in enumerate(rows))
    notes = "<br>".join(f"<b>{_text(label)}</b> {_text(text)}" for label, text in below)
    table = f"<table><thead>{head}</thead><tbody>{body}</tbody></table>" if body else ""
    return (
        (f"<p><b>{_text(title)}</b></p>" if title else "") + table + (f"<p><small>{notes}</small></p>" if notes else "")
    )


def _text(text: str) -> str:
    """A notebook would set what stands between two dollar signs as mathematics, unless each is in an element."""
    return escape(text).replace("$", "<span>$</span>")


def data_frame(
    columns: Sequence[str], rows: Iterable[Sequence[object]], numbers: Collection[str] = ()
) -> "pandas.DataFrame":
    """Decimals become floats. The columns in `numbers` are floats even if they are empty, with NaN for no value."""
    cells = [[float(cell) if isinstance(cell, Decimal) else cell for cell in row] for row in rows]
    types: Mapping[str, str] = dict.fromkeys(numbers, "float64")
    return require("pandas", "pandas").DataFrame(cells, columns=list(columns)).astype(types)
