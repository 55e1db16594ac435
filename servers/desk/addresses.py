"""A page's address, which holds its whole state."""

from collections.abc import Mapping
from typing import TypeAlias
from urllib.parse import urlencode

from ...engine.core.errors import LimitError
from ..access import DESK

MAX_FIELD = 10_000  # characters
VARIANT, PARAMETER = "variant.", "param."  # each is followed by a name, as in variant.return_on_equity=closing
_TERMS = ("as_of", "on", "price", "no_adjustments", "scenario")

Query: TypeAlias = Mapping[str, str]  # without the fields that were left blank


def address(page: str = "", /, **fields: object) -> str:
    query = urlencode({name: value for name, value in fields.items() if value}, safe=",@")
    return f"{DESK}/{page}".rstrip("/") + (f"?{query}" if query else "")


def carried(query: Query) -> dict[str, str]:
    """The fields that go along from page to page. A bare price is tied to its company first, so no other gets it."""
    fields = {name: text for name, text in query.items() if name in _TERMS or name.startswith((VARIANT, PARAMETER))}
    if "=" not in fields.get("price", "=") and "company" in query:
        fields["price"] = f"{query['company']}={fields['price']}"
    return fields


def link(query: Query, page: str = "", /, **fields: object) -> str:
    """Another page, on the terms of this one."""
    return address(page, **fields | {name: text for name, text in carried(query).items() if name not in fields})


def prefixed(query: Query, prefix: str) -> dict[str, str]:
    return {name.removeprefix(prefix): text for name, text in query.items() if name.startswith(prefix)}


def check_lengths(query: Query) -> None:
    for name, value in query.items():
        if len(value) > MAX_FIELD:
            raise LimitError(f'"{name[:40]}" is longer than {MAX_FIELD:,} characters; shorten it')
