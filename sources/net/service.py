"""What the providers of prices, news and papers have in common: an address, a key, and replies that may be garbage."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from typing import Any, TypeVar

import msgspec

from ...engine.core.errors import RequestError, SourceError, did_you_mean
from ..settings import Settings, how_to_set
from .client import HttpClient, Response, ResponseVerdict, StatusError

decode_json = msgspec.json.Decoder(float_hook=Decimal).decode
# A timestamp out of range can raise OSError, and lxml's error for malformed XML is a SyntaxError.
_MISFIT = (ArithmeticError, AttributeError, LookupError, OSError, RecursionError, SyntaxError, TypeError, ValueError)

Provider = TypeVar("Provider")


class Service:
    """Its settings are NAME_url and, if it is `keyed`, NAME_key. `options` are those of `HttpClient`."""

    def __init__(self, name: str, title: str, settings: Settings, *, keyed: bool = False, **options: Any) -> None:
        self.name, self.title, self.url = name, title, settings.url(f"{name}_url")
        self.key = settings.require(f"{name}_key") if keyed else ""
        self.client = HttpClient(title, settings, classify=self.classify, timeout=settings.timeout_seconds, **options)
        if keyed:
            self.client.hide(self.key)

    def get(self, path: str, query: Mapping[str, object], **options: Any) -> bytes:
        return self.client.get(self.url + path, params=query, **options).content

    def classify(self, response: Response) -> ResponseVerdict | None:
        if self.key and response.status == 401:
            raise self.bad_key()
        return None

    def bad_key(self) -> SourceError:
        return StatusError(f"{self.title} refused the key", 401, how_to_set(f"{self.name}_key"))


@contextmanager
def reading_reply(cause: str, remedy: str) -> Iterator[None]:
    """For code that takes a reply apart. What a reply of the wrong shape would raise becomes this SourceError."""
    try:
        yield
    except _MISFIT:
        raise SourceError(cause, remedy) from None


def provider_named(name: str, providers: Mapping[str, Provider], setting: str) -> Provider:
    if name not in providers:
        remedy = did_you_mean(name, providers) or f"choose from {', '.join(providers)}"
        raise RequestError(f'the setting {setting} names no provider ("{name[:60]}")', remedy)
    return providers[name]
