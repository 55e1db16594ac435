"""Templates, and the few helpers that they share."""

import json
import re
from collections.abc import Mapping
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.responses import HTMLResponse

from ...engine.core.company import Industry
from ...engine.core.errors import LimitError
from ..access import DESK
from .trends import trend_of

MAX_FIELD = 10_000  # characters

Query: TypeAlias = Mapping[str, str]  # without the fields that were left blank
Context: TypeAlias = dict[str, Any]

_FAMILY_TITLES = {"reits": "REITs", "custom": "Your recipes"}
_OVERRIDES_OF_DIRECTION = re.compile("[\u202a-\u202e\u2066-\u2069]")  # they could show 12.5 as 5.21


def address(page: str = "", /, **fields: object) -> str:
    query = urlencode({name: value for name, value in fields.items() if value}, safe=",@")
    return f"{DESK}/{page}".rstrip("/") + (f"?{query}" if query else "")


def check_lengths(query: Query) -> None:
    for name, value in query.items():
        if len(value) > MAX_FIELD:
            raise LimitError(f'"{name[:40]}" is longer than {MAX_FIELD:,} characters; shorten it')


def family_title(name: str) -> str:
    return _FAMILY_TITLES.get(name) or name.replace("_", " ").capitalize()


def render(template: str, context: Context, status: int = 200) -> HTMLResponse:
    page = _TEMPLATES.get_template(f"{template}.html").render({"error": None, "warning": None, "query": {}} | context)
    return HTMLResponse(_OVERRIDES_OF_DIRECTION.sub("", page).encode(errors="replace"), status)


_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals.update(address=address, trend_of=trend_of, industries=list(Industry))
_TEMPLATES.filters.update(
    family_title=family_title,
    sentence=lambda text: text[:1].upper() + text[1:],
    pretty=partial(json.dumps, indent=2, ensure_ascii=False),
    exact=lambda number: f"{Decimal(number):,f}",
)
_TEMPLATES.tests.update(link=lambda location: location.startswith(("https://", "http://")))
