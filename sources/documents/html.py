"""The text of an HTML document, with each table row on one line."""

import re
from collections.abc import Mapping

import lxml.etree as etree

from ...engine.core.errors import LimitError
from .passages import table_row

MAX_NESTING = 2000
_UNSEEN = frozenset(("script", "style", "title", "template", "noscript"))
_BLOCKS = re.compile(r"p|div|br|hr|li|h[1-6]|table|caption|pre|section|article|blockquote|d[dt]")
_BREAK = re.compile(r"break-(before|after):(?:always|page)")


def html_pages(markup: str) -> list[str]:
    """Pages end where the document asks a printer to end them."""
    parser = etree.HTMLParser(target=_PageWriter(), encoding="utf-8", no_network=True, huge_tree=True)
    parser.feed(markup.encode())
    return [page for page in str(parser.close()).split("\f") if page.strip()]


class _PageWriter:
    """A parser target: it builds no tree."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._cells: list[list[str]] = []  # of the row being read
        self._open: list[tuple[bool, str]] = []  # for each element: whether it is hidden, and the text that ends it
        self._preformatted = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) >= MAX_NESTING:
            raise LimitError(f"its elements are nested deeper than the limit of {MAX_NESTING:,}; print it to PDF")
        style = "".join(attributes.get("style", "").lower().split())
        breaks = _BREAK.findall(style)
        before = after = "\n" if _BLOCKS.fullmatch(tag) else ""
        if tag == "sup" or "vertical-align:super" in style:
            before, after = " [", "] "  # otherwise a footnote mark would become one more digit of a figure
        elif tag == "table":
            before = after = "\n\n"
        hidden = self._hidden or tag in _UNSEEN or "hidden" in attributes or "display:none" in style
        self._open.append((hidden, "\f" if "after" in breaks else after))
        self._preformatted += tag == "pre"
        if tag == "tr":
            self._end_row()
        elif tag in ("td", "th"):
            self._cells.append([])
        self._write("\f" if "before" in breaks else before)

    def end(self, tag: str) -> None:
        if tag in ("tr", "table"):
            self._end_row()
        self._preformatted -= tag == "pre"
        if self._open:
            self._write(self._open[-1][1])
            self._open.pop()

    def data(self, text: str) -> None:
        self._write(text if self._preformatted else re.sub(r"\s+", " ", text))

    def close(self) -> str:
        self._end_row()
        return "".join(self._parts)

    @property
    def _hidden(self) -> bool:
        return bool(self._open) and self._open[-1][0]

    def _write(self, text: str) -> None:
        if not self._hidden and (self._cells or text != " " or self._parts[-1:] != ["\n"]):
            (self._cells[-1] if self._cells else self._parts).append(text)

    def _end_row(self) -> None:
        # Filings pad their tables with empty cells, and give "$", ")" and "%" cells of their own.
        cells: list[str] = []
        for text in filter(None, ("".join(parts).replace("\u200b", "").strip() for parts in self._cells)):
            if cells and (text in (")", "%", ")%", "%)") or cells[-1] in ("$", "€", "£", "¥", "(", "$(")):
                cells[-1] += text
            else:
                cells.append(text)
        self._cells = []
        if cells:
            self._parts += [cells[0] if len(cells) == 1 else table_row(cells), "\n"]
