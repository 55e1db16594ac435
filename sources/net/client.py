"""The HTTP client that every service goes through. httpx2 is imported by the first request."""

import re
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto
from http import HTTPStatus
from typing import TYPE_CHECKING, Any

import msgspec

from ...engine.core.actions import Action
from ...engine.core.budget import check
from ...engine.core.errors import LimitError, SourceError
from ...engine.core.remarks import Said
from ..settings import Settings
from .rate_limit import MinuteQuota, RateLimit
from .redaction import hide, quotable, redact

if TYPE_CHECKING:
    import ssl

    import httpx2

MAX_RESPONSE_BYTES = 256 * 2**20
LONGEST_WAIT_SECONDS = 60
_FIRST_WAIT_SECONDS = 0.5
_CONNECT_SECONDS = 10


class OfflineError(SourceError):
    """A request was needed, and the settings forbid it."""


class StatusError(SourceError):
    """The service answered with an error. `said` is the start of its own explanation, if that is known."""

    def __init__(self, cause: Said, status: int = 0, remedy: Said | None = None, said: str = "") -> None:
        super().__init__(cause, remedy)
        self.status, self.said = status, said


class ResponseVerdict(Enum):
    ACCEPT = auto()
    RETRY = auto()
    FAIL = auto()


class Response(msgspec.Struct, frozen=True):
    status: int
    headers: Mapping[str, str]  # names in lower case
    content: bytes = b""

    @property
    def text(self) -> str:
        return self.content.decode(errors="replace")


class _Failure(msgspec.Struct, frozen=True):
    error: SourceError
    may_pass: bool = False  # so that another attempt is worthwhile
    retry_after: float = 0  # the seconds that the service asked for


class HttpClient:
    """Requests to one service, which `service` names in messages ("the SEC").

    `classify` sees each response first. It returns a verdict, raises a SourceError of its own, or returns None to
    let the status decide. With `shared_as`, `per_second` or `per_minute` holds for all the clients of that name on one
    store, in any process.
    """

    def __init__(
        self,
        service: str,
        settings: Settings,
        *,
        headers: Mapping[str, str] | None = None,
        classify: Callable[[Response], ResponseVerdict | None] = lambda _: None,
        per_second: float | None = None,
        per_minute: int | None = None,
        shared_as: str | None = None,
        retries: int = 3,
        timeout: float = 30,
        max_bytes: int = MAX_RESPONSE_BYTES,
        sleep: Callable[[float], object] = time.sleep,
    ) -> None:
        self._service, self._settings, self._classify = service, settings, classify
        self._headers = {"User-Agent": "ratiobook", **(headers or {})}
        self._retries, self._timeout, self._max_bytes, self._sleep = retries, timeout, max_bytes, sleep
        self._rate = RateLimit(per_second, sleep, shared_as, settings.home) if per_second else None
        if per_minute:
            self._rate = MinuteQuota(per_minute, sleep, shared_as or service, settings.home)
        self._lock = threading.Lock()
        self._session: httpx2.Client | None = None
        self._has_secrets = False

    def hide(self, secret: str) -> None:
        """Strike a key or token from messages and logs, and follow no more redirects."""
        self._has_secrets = True
        hide(secret)

    def get(self, url: str, **options: Any) -> Response:
        return self.request("GET", url, **options)

    def request(self, method: str, url: str, **options: Any) -> Response:
        """`options` are httpx2's: params, headers, json, data, content. Any method may be sent more than once."""
        return self._with_retries(url, lambda: self._attempt(method, url, options, None))

    def download(
        self, url: str, headers: Callable[[], Mapping[str, str]], receive: Callable[[Response, Iterator[bytes]], object]
    ) -> Response:
        """Hand a successful body of any size to `receive`. Each attempt asks for `headers` anew, so it can resume."""
        return self._with_retries(url, lambda: self._attempt("GET", url, {"headers": headers()}, receive))

    def close(self) -> None:
        with self._lock:
            if self._session is not None:
                self._session.close()
            self._session = None

    def _with_retries(self, url: str, attempt: Callable[[], Response]) -> Response:
        if self._settings.offline:
            raise OfflineError(f"{self._service} cannot be reached while Ratiobook is offline", Action.GO_ONLINE())
        place = re.sub(r"(?<=//)[^/]*@|[?#].*", "", url)  # without the credentials and the query
        retried = 0
        while isinstance(outcome := self._outcome(place, attempt), _Failure):
            error = outcome.error
            if outcome.may_pass:
                wait = max(_FIRST_WAIT_SECONDS * 2**retried, outcome.retry_after)
                if retried < self._retries and wait <= LONGEST_WAIT_SECONDS:
                    self._sleep(wait)
                    retried += 1
                    continue
                when = f"in {wait:.0f} seconds" if wait > LONGEST_WAIT_SECONDS else "later"
                error.reword(error.cause, f"try again {when}")
            if (redacted := redact(str(error))) != str(error):
                error.reword(redacted)
            # httpx2's own errors carry the request, key and all, so none may stay in the chain.
            error.__cause__ = error.__context__ = None
            raise error
        return outcome

    def _outcome(self, place: str, attempt: Callable[[], Response]) -> Response | _Failure:
        check()  # nothing more is fetched for a caller who has gone
        import httpx2

        from . import route

        try:
            response = attempt()
            verdict = self._classify(response) or _by_status(response.status)
        except (httpx2.InvalidURL, httpx2.UnsupportedProtocol, httpx2.LocalProtocolError, UnicodeError):
            cause = f"no valid request to {self._service} at {place} can be made"
            return _Failure(SourceError(cause, "check its URL and key"))
        except route.FAILURES as error:
            if fault := route.lasting_fault(error, place, self._service):
                return _Failure(fault)
            cause = "timed out" if isinstance(error, httpx2.TimeoutException) else str(error) or "connection lost"
            way = f" through the proxy in {variable}" if (variable := route.proxy_variable(place)) else ""
            return _Failure(SourceError(f"cannot reach {self._service} at {place}{way}: {cause}"), may_pass=True)
        except SourceError as error:
            return _Failure(error)
        if verdict is ResponseVerdict.ACCEPT:
            return response
        if response.status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
            variable = route.proxy_variable(place) or "HTTP_PROXY"
            return _Failure(SourceError("the proxy asks for a user name and password", f"check those in {variable}"))
        said = quotable(re.sub(r"<[^<>]*>", " ", redact(response.text)[:2000]))
        cause = f"{self._service} answered {response.status} for {place}" + (f" ({said})" if said else "")
        error = StatusError(cause, response.status, said=said)
        return _Failure(error, verdict is ResponseVerdict.RETRY, _retry_after(response))

    def _attempt(
        self,
        method: str,
        url: str,
        options: Mapping[str, Any],
        receive: Callable[[Response, Iterator[bytes]], object] | None,
    ) -> Response:
        session = self._open()  # before waiting: opening is slow, and would shorten the gap to the next request
        if self._rate:
            self._rate.wait()
        # A redirect would carry a key in a header on to another host.
        with session.stream(method, url, follow_redirects=not self._has_secrets, **options) as reply:
            head = Response(reply.status_code, dict(reply.headers))
            if receive and reply.is_success:
                receive(head, reply.iter_bytes())
                return head
            content = bytearray()
            for chunk in reply.iter_bytes():
                content += chunk
                if len(content) > self._max_bytes:
                    raise LimitError(f"{self._service} sent more than the limit of {self._max_bytes:,} bytes")
            return Response(head.status, head.headers, bytes(content))

    def _open(self) -> "httpx2.Client":
        import httpx2

        with self._lock:
            if self._session is None:
                timeout = httpx2.Timeout(self._timeout, connect=min(self._timeout, _CONNECT_SECONDS))
                self._session = httpx2.Client(headers=self._headers, timeout=timeout, verify=tls_context())
            return self._session


def tls_context() -> "ssl.SSLContext":
    """For any httpx2 client. It raises a SourceError that names a variable with which no client could be made."""
    from .route import checked_tls_context

    return checked_tls_context()


def _by_status(status: int) -> ResponseVerdict:
    if 200 <= status < 300:
        return ResponseVerdict.ACCEPT
    return ResponseVerdict.RETRY if status in (408, 429) or status >= 500 else ResponseVerdict.FAIL


def _retry_after(response: Response) -> float:
    from email.utils import parsedate_to_datetime

    value = response.headers.get("retry-after", "0").strip()
    try:
        return float(value) if value[:1].isdigit() else parsedate_to_datetime(value).timestamp() - time.time()
    except (ValueError, OverflowError):
        return 0
