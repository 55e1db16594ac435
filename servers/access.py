"""Who may call the server: this machine's own programs and pages, or whoever holds the token."""

import hmac
import re
import time
from http import HTTPStatus
from ipaddress import ip_address
from urllib.parse import urlencode

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..engine.core.errors import RequestError
from ..sources.net.redaction import hide
from ..sources.settings import how_to_set
from .failures import refusal

MAX_REQUEST_BYTES = 1_000_000
MIN_TOKEN_LENGTH = 16
DESK, SIGN_IN, STATIC = "/desk", "/desk/sign-in", "/desk/static"
COOKIE, PASS_SECONDS = "ratiobook", 12 * 3600

_HOST = re.compile(r"(?:\[(?P<six>[0-9a-f:.]+)\]|(?P<name>[\w.-]+))(?::\d{1,5})?", re.ASCII | re.IGNORECASE)
_PROTECTIONS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "private, no-cache",
}


def is_loopback(host: str) -> bool:
    """No name is looked up: any other than localhost could point elsewhere tomorrow."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Access:
    """The rule for a server that listens on `host`. A token that is set is required on loopback too."""

    def __init__(self, host: str = "127.0.0.1", token: str | None = None) -> None:
        if token is None and not is_loopback(host):
            raise RequestError(f'serving on "{host[:60]}" needs a token', how_to_set("server_token"))
        if token is not None and not re.fullmatch(rf"[!-~]{{{MIN_TOKEN_LENGTH},}}", token):
            raise RequestError(f"server_token must be {MIN_TOKEN_LENGTH} or more ASCII characters, with no spaces")
        hide(token or "")
        self.needs_token, self._token = token is not None, (token or "").encode()

    def accepts(self, token: str) -> bool:
        return self.needs_token and hmac.compare_digest(token.strip().encode(errors="replace"), self._token)

    def issue_pass(self) -> str:
        """What a browser keeps in place of the token. It expires, and a new token revokes it."""
        return self._signed(str(int(time.time()) + PASS_SECONDS))

    def honours(self, held: str) -> bool:
        """Whether a browser's pass was issued under this token and has not expired."""
        expiry = held.partition(".")[0]
        return held.isascii() and hmac.compare_digest(held, self._signed(expiry)) and int(expiry) > time.time()

    def _signed(self, expiry: str) -> str:
        return f"{expiry}.{hmac.new(self._token, f'desk until {expiry}'.encode(), 'sha256').hexdigest()}"


class Gate:
    """Checks every request, MCP's included, before any route sees it, and adds protective headers to the reply."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def protected(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_PROTECTIONS)
            await send(message)

        call = HTTPConnection(scope)
        refused = self._foreign(call.headers) or self._unidentified(call) or _oversized(call.headers)
        return await (refused or self._app)(scope, receive, protected)

    def _foreign(self, headers: Headers) -> Response | None:
        """Refuses calls that another site's page makes through a browser, even by a name that it points here."""
        host, origin = _HOST.fullmatch(headers.get("host", "")), headers.get("origin")
        if not host or not (self._access.needs_token or is_loopback(host["six"] or host["name"])):
            return refusal(HTTPStatus.MISDIRECTED_REQUEST, "this server answers only as localhost or 127.0.0.1")
        own = origin is None or origin.lower() in (f"http://{host[0].lower()}", f"https://{host[0].lower()}")
        # Images and frames carry no Origin. Following a link from elsewhere is allowed, so addresses can be shared.
        elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if not own or (elsewhere and headers.get("sec-fetch-dest") != "document"):
            return refusal(HTTPStatus.FORBIDDEN, "pages of other sites may not call this server")
        return None

    def _unidentified(self, call: HTTPConnection) -> Response | None:
        path, (scheme, _, token) = call.scope["path"], call.headers.get("authorization", "").partition(" ")
        public = path in ("/", "/health", SIGN_IN) or path.startswith(f"{STATIC}/")
        if not self._access.needs_token or public or (scheme.lower() == "bearer" and self._access.accepts(token)):
            return None
        if not f"{path}/".startswith(f"{DESK}/"):
            message = "send the server's token as `Authorization: Bearer TOKEN`"
            return refusal(HTTPStatus.UNAUTHORIZED, message, {"WWW-Authenticate": "Bearer"})
        if self._access.honours(call.cookies.get(COOKIE, "")):
            return None
        wanted = f"{path}?{call.scope['query_string'].decode('latin-1')}".removesuffix("?")
        return RedirectResponse(f"{SIGN_IN}?{urlencode({'next': wanted})}", HTTPStatus.SEE_OTHER)


def _oversized(headers: Headers) -> Response | None:
    """Goes by the declared length. A body sent in chunks has none, so `create_app` also counts it as it is read."""
    if int(headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
        return refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"a request may have {MAX_REQUEST_BYTES:,} bytes at most")
    return None
