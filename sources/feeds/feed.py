"""What news and paper services have in common: a client, XML parsed without entities, and text made safe to show."""

import html
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import lxml.etree as etree

from ...engine.text.printable import one_line
from ..net.redaction import redact
from ..net.service import Service, reading_reply
from ..settings import Settings

MAX_REPLY_BYTES = 16 * 2**20


@contextmanager
def open_feed(
    name: str, title: str, settings: Settings, kind: type[Service] = Service, **options: Any
) -> Iterator[Service]:
    """Ask the service and read its replies inside the block. `options` are those of `Service`."""
    feed = kind(name, title, settings, retries=2, max_bytes=MAX_REPLY_BYTES, **options)
    unreadable = reading_reply(f"{title} sent a reply that cannot be read", f"check the setting {name}_url")
    with closing(feed.client), unreadable:
        yield feed


def parse_feed(content: bytes, root_tag: str) -> etree._Element:
    root = etree.fromstring(content.lstrip(), etree.XMLParser(resolve_entities=False, no_network=True))
    if etree.QName(root).localname != root_tag:
        raise ValueError("not a feed")
    return root


def plain(text: str | None, longest: int = 300) -> str:
    text = redact(one_line(html.unescape((text or "")[: 10 * longest])))
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def web_address(text: str | None) -> str | None:
    """Only an address that a browser would fetch, never one that it would run."""
    text = (text or "").strip()
    return redact(text) if re.fullmatch(r"https?://[!-~]{1,2000}", text) else None
