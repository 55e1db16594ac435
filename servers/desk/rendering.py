"""Templates, and the few helpers that they share."""

import json
import re
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.responses import HTMLResponse, Response

from ...engine.core.company import Industry
from .addresses import PARAMETER, VARIANT, address, carried, link, prefixed
from .trends import trend_of

Context: TypeAlias = dict[str, Any]

_FAMILY_TITLES = {"reits": "REITs", "custom": "Your recipes"}
_OVERRIDES_OF_DIRECTION = re.compile("[\u202a-\u202e\u2066-\u2069]")  # they could show 12.5 as 5.21
_WORD_START = re.compile("(?<=[a-z])(?=[A-Z])")
_BLANK = {"error": None, "warning": None, "query": {}, "signed_in": False}


def family_title(name: str) -> str:
    return _FAMILY_TITLES.get(name) or name.replace("_", " ").capitalize()


def render(template: str, context: Context, status: int = 200) -> HTMLResponse:
    page = _TEMPLATES.get_template(f"{template}.html").render(_BLANK | context)
    return HTMLResponse(_OVERRIDES_OF_DIRECTION.sub("", page).encode(errors="replace"), status)


def attachment(content: bytes, media_type: str, title: str, extension: str) -> Response:
    stem = "-".join(re.findall(r"\w+", title, re.ASCII))[:80] or "ratiobook"
    return Response(content, 200, {"Content-Disposition": f'attachment; filename="{stem}.{extension}"'}, media_type)


_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals.update(address=address, link=link, carried=carried, prefixed=prefixed, trend_of=trend_of)
_TEMPLATES.globals.update(industries=list(Industry), VARIANT=VARIANT, PARAMETER=PARAMETER)
_TEMPLATES.filters.update(
    family_title=family_title,
    sentence=lambda text: text[:1].upper() + text[1:],
    concept_words=lambda concept: _WORD_START.sub(" ", concept.rpartition(":")[2]),
    pretty=partial(json.dumps, indent=2, ensure_ascii=False),
    exact=lambda number: f"{Decimal(number):,f}",
)
_TEMPLATES.tests.update(link=lambda location: location.startswith(("https://", "http://")))
