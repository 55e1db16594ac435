"""What news and paper services have in common: a client, XML that is only data, and text made safe to show."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ...engine.core.errors import SourceError
from ..companies.names import one_line
from ..net.client import HttpClient, Response, StatusError
from ..net.redaction import redact
from ..settings import Settings, how_to_set

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

MAX_REPLY_BYTES = 16 * 2**20

Sleep = Callable[[float], object]


def client_for(
    title: str, settings: Settings, sleep: Sleep, key_setting: str | None = None, per_second: float | None = None
) -> HttpClient:
    def classify(response: Response) -> None:
        if key_setting and response.status == 401:
            raise StatusError(f"{title} refused the key; {how_to_set(key_setting)}", 401)

    return HttpClient(
        title,
        settings,
        secrets=[settings.require(key_setting)] if key_setting else (),
        classify=classify,
        per_second=per_second,
        retries=2,
        timeout=float(settings.require("service_timeout_seconds")),
        max_bytes=MAX_REPLY_BYTES,
        sleep=sleep,
    )


@contextmanager
def reading(title: str, url_setting: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, SyntaxError, OverflowError, OSError, RecursionError):
        raise SourceError(f"{title} sent a reply that cannot be read; check the setting {url_setting}") from None


def parse_feed(content: bytes, roots: Iterable[str]) -> "Element":
    import lxml.etree as etree

    root = etree.fromstring(content.lstrip(), etree.XMLParser(resolve_entities=False, no_network=True))
    if etree.QName(root).localname not in roots:
        raise ValueError("not a feed")
    return root


def plain(text: str | None, longest: int = 300) -> str:
    text = redact(one_line(" ".join(html.unescape((text or "")[: 10 * longest]).split())))
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def web_address(text: str | None) -> str | None:
    """Only an address that a browser would fetch, never one that it would run."""
    text = (text or "").strip()
    return redact(text) if re.fullmatch(r"https?://[!-~]{1,2000}", text) else None
