"""Keeping keys and tokens out of messages and logs."""

import logging
from urllib.parse import quote, quote_plus

from ...engine.text.printable import one_line
from ..settings import MASK

# httpx2 logs each URL, and its transport logs response headers. A logger's filters do not apply to its children.
_LOGGERS = ("httpx2", *(f"httpcore2.{part}" for part in ("connection", "http11", "http2", "proxy", "socks")))
_spellings: set[str] = set()


def hide(secret: str) -> None:
    """Strike `secret` from whatever passes through `redact` or is logged by httpx2."""
    if secret:
        _spellings.update((secret, quote(secret), quote(secret, safe=""), quote_plus(secret), repr(secret)[1:-1]))
        for name in _LOGGERS:
            logging.getLogger(name).addFilter(_redact_record)


def redact(text: str) -> str:
    for spelling in sorted(_spellings.copy(), key=len, reverse=True):
        text = text.replace(spelling, MASK)
    return text


def quotable(said: str) -> str:
    """A service's own words, fit to be quoted in a message."""
    return one_line(redact(said))[:200]


def _redact_record(record: logging.LogRecord) -> bool:
    record.msg, record.args = redact(record.getMessage()), ()
    return True
