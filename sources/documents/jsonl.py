"""Pages given as JSON lines, which become one document for each company and year."""

import re
from collections import defaultdict
from typing import Any

import msgspec

from ...engine.core.errors import LimitError, SourceError
from .passages import table_row
from .records import Content, Cover

MAX_ROWS = 200_000
TEXT_FIELDS = ("pre_text", "text", "content", "page_content", "body", "table", "post_text")
_PATH = re.compile(r"(?:^|/)([^/]+)/(?:FY)?((?:19|20)\d\d)/([^/]+)$")
# FinQA prints negative numbers and percentages twice: "-171 ( 171 )", "15% ( 15 % )".
_ECHO = re.compile(r"(?<![\d.,])(?:(-([\d.,]++)) \( \2 \)|(-?([\d.,]++) ?%) \( \4 % \))")
_BROKEN_WORD = re.compile(r"(?<=[a-z]{2})- (?!(?:and|or|to)\b)(?=[a-z]{2})")  # "mil- lion", from the end of a line


def is_page(line: str) -> bool:
    try:
        return any(field in _fields(line) for field in TEXT_FIELDS)
    except (msgspec.DecodeError, RecursionError):
        return False


def row_contents(text: str, name: str) -> list[Content]:
    lines = text.split("\n")
    if len(lines) > MAX_ROWS:
        raise LimitError(f"has more lines than the limit of {MAX_ROWS:,}; split it")
    documents: dict[tuple[str | None, int | None], dict[int, list[str]]] = defaultdict(dict)
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            row = _fields(line)
        except (msgspec.DecodeError, RecursionError) as error:
            raise SourceError(f"line {number} is not a JSON object ({error}); correct or remove it") from None
        company, year, page = _place(row)
        pages = documents[company, year]
        pages.setdefault(len(pages) + 1 if page is None else page, []).append(_text(row))
    return [
        Content(
            " ".join(str(part) for part in (name, company, year) if part),
            Cover(company=company, year=year),
            {page: "\n\n".join(dict.fromkeys(pages[page])) for page in sorted(pages)},
        )
        for (company, year), pages in documents.items()
    ]


def _fields(line: str) -> dict[str, Any]:
    # Numbers stay as they were written.
    row = msgspec.json.Decoder(dict[str, Any], float_hook=str).decode(line)
    nested = row["metadata"] if isinstance(row.get("metadata"), dict) else {}
    return {key.strip().lower(): value for key, value in (nested | row).items()}


def _place(row: dict[str, Any]) -> tuple[str | None, int | None, int | None]:
    paths = (_PATH.search(_first(row, key).replace("\\", "/")) for key in ("id", "page", "path", "filename", "source"))
    company, year, page = next((path.groups() for path in paths if path), ("", "", ""))
    company = _first(row, "ticker", "company", "symbol", "cik") or company
    year = re.search(r"(?:19|20)\d\d", _first(row, "fiscal_year", "fiscal", "year", "fy") or year)
    page = re.search(r"\d{1,6}", _first(row, "page_number") or page or _first(row, "page"))
    return company or None, int(year[0]) if year else None, int(page[0]) if page else None


def _first(row: dict[str, Any], *keys: str) -> str:
    values = (str(row[key])[:200].strip() for key in keys if isinstance(row.get(key), str | int))
    return next(filter(None, values), "")


def _text(row: dict[str, Any]) -> str:
    lines = []
    for value in map(row.get, TEXT_FIELDS):
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, list):
                lines.append(table_row(["" if cell is None else str(cell) for cell in item]))
            elif isinstance(item, str) and item.strip(". "):
                lines.append(item)
    return _ECHO.sub(lambda echo: echo[1] or echo[3], _BROKEN_WORD.sub("", "\n".join(lines)))
