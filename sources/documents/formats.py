"""From a file's bytes to its documents."""

import re
from typing import Literal

from msgspec.structs import replace

from ...engine.core.errors import LimitError, SourceError
from ...engine.text.encoding import decode
from ...engine.text.printable import one_line
from .cover import read_cover
from .jsonl import row_contents
from .passages import table_row
from .records import Content

Format = Literal["pdf", "html", "markdown", "text", "rows"]

MAX_TEXT_BYTES = 100 * 2**20
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})


def read_contents(content: bytes, form: Format, name: str) -> list[Content]:
    name = one_line(name)
    if form == "rows":
        return [
            replace(found, title=one_line(found.title), pages={n: _tidy(page) for n, page in found.pages.items()})
            for found in row_contents(decoded(content), name)
        ]
    pages = [_tidy(page) for page in _pages(content, form)]
    if not any(pages):
        raise SourceError("holds no text")
    return [Content(name, read_cover("\n".join(pages), name), dict(enumerate(pages, 1)))]


def decoded(content: bytes) -> str:
    if len(content) > MAX_TEXT_BYTES:
        raise LimitError(f"holds more text than the limit of {MAX_TEXT_BYTES // 2**20} MB; split it")
    text = decode(content)
    if "\0" in text.rstrip("\0"):
        raise SourceError("is not text in a known encoding; save it as UTF-8")
    return text


def _pages(content: bytes, form: Format) -> list[str]:
    if form == "pdf":
        from .pdf import pdf_pages  # slow to import, like lxml below

        return pdf_pages(content)
    text = decoded(content)
    if form == "html":
        from .html import html_pages

        return html_pages(text)
    pages = text.rstrip().split("\f")
    return list(map(_plain, pages)) if form == "markdown" else pages


def _plain(markdown: str) -> str:
    lines = []
    for line in markdown.splitlines():
        line = re.sub(r"^#{1,6} |\*\*|\\(?=[$%()*_.-])", "", line.strip())
        if "|" not in line:
            lines.append(line)
        elif line.strip("|-: \t") or "-" not in line:
            lines.append(table_row(line.removeprefix("|").removesuffix("|").split("|")))
    return "\n".join(lines)


def _tidy(page: str) -> str:
    """Single spaces, no ruled lines or dot leaders, and nothing that could steer a terminal."""
    page = re.sub(r"_{4,}|(?:\. ?){4,}", " ", _UNSEEN.sub("", page).translate(_LIGATURES))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(" ".join(line.split()) for line in page.splitlines())).strip()
