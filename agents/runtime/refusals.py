"""Why a model's endpoint refused a request. Providers differ in status and wording, so both are read."""

import re
from http import HTTPStatus

from ...engine.core.errors import SourceError
from ...engine.core.remarks import phrase
from ...engine.text.printable import one_line
from ...sources.net.redaction import redact
from ...sources.settings import how_to_set

_LONGEST_QUOTATION = 200
_ABOUT_THE_KEY = re.compile(r"api[ _-]?key|authenticat", re.IGNORECASE)
_ABOUT_THE_QUOTA = re.compile(r"quota|insufficient.(balance|credit|fund)|credit balance", re.IGNORECASE)
_ABOUT_THE_NAME = re.compile(
    r"model\w*\W+(?:\S+ )?(?:is |was |has been |does )?(?:not.(?:found|exist)|decommissioned)"
    r"|(?:invalid|unknown|not a valid|no such) model",
    re.IGNORECASE,
)
_ABOUT_THE_CONTEXT = re.compile(r"context.(length|size|window)|prompt is too long", re.IGNORECASE)


class EndpointRefusalError(SourceError):
    """A refusal of the request itself, which another form of it may get past."""

    def __init__(self, model: str, status: int, words: str) -> None:
        remedy = "use a model with a longer context" if _ABOUT_THE_CONTEXT.search(words) else None
        super().__init__(f"the model {model} failed with HTTP {status}: {_quoted(words)}", remedy)
        # A model may be named after a parameter, as in "seed-2".
        self.words = re.sub(rf"(?<!\w){re.escape(model)}(?!\w)", "", words)


def failure(model: str, status: int, body: object, *, has_key: bool) -> SourceError:
    """`body` is the reply, as JSON if it was that."""
    words, failed = _words(body), f"the model {model} failed with HTTP {status}"
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return SourceError(failed, "try again later")
    if status == HTTPStatus.PAYMENT_REQUIRED or _ABOUT_THE_QUOTA.search(words):
        # Some providers call a limit per minute a quota too, and only their own words tell which it is.
        cause = f"{failed}: the account's quota or credit is spent ({_quoted(words)})"
        return SourceError(cause, "add credit or raise the quota with the provider, or use another model")
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return SourceError(failed, "try again later")
    if status == HTTPStatus.UNAUTHORIZED or _ABOUT_THE_KEY.search(words):
        # Not quoted, since providers repeat part of the key.
        cause = "the key in the setting model_key was refused" if has_key else "it needs a key, and none is set"
        return SourceError(f"{failed}: {cause}", how_to_set("model_key"))
    if _ABOUT_THE_NAME.search(words) or (status == HTTPStatus.NOT_FOUND and model in words):
        remedy = phrase("to name one that it lists, {how}", how=how_to_set("model"))
        return SourceError(f'the endpoint has no model called "{model}" that you may use (HTTP {status})', remedy)
    if status == HTTPStatus.NOT_FOUND:
        return SourceError(f"{failed}: there is no chat endpoint there", "check the setting model_url")
    if status == HTTPStatus.FORBIDDEN:
        return SourceError(f"{failed}: the key may not use it ({_quoted(words)})", "check the setting model_key")
    return EndpointRefusalError(model, status, words)


def _words(body: object) -> str:
    """Gemini wraps its error in a list, and servers built on FastAPI list a place and a message for each field."""
    if isinstance(body, dict):
        return _words([body.get(key) for key in ("error", "detail", "message", "msg", "loc", "param", "code")])
    if isinstance(body, list):
        return " ".join(filter(None, map(_words, body)))
    return body if isinstance(body, str) else ""


def _quoted(words: str) -> str:
    return one_line(redact(words))[:_LONGEST_QUOTATION] or "no reason was given"
