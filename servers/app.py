"""One server for MCP, the REST API and the desk."""

import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn
from anyio import to_thread
from mcp.server.streamable_http_manager import StreamableHTTPASGIApp, StreamableHTTPSessionManager
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from ..book.book import Book
from ..engine.core.actions import Action
from ..engine.core.errors import RequestError
from .access import DESK, MAX_REQUEST_BYTES, Access, Gate
from .assembly import open_toolbox
from .bounds import DepartureWatch
from .desk.routes import desk_routes, no_such_page
from .failures import refusal
from .mcp.server import RatiobookServer
from .rest import rest_routes

MAX_CALLS_AT_ONCE = 200  # each has a thread, so one that waits for a source holds up no other
MAX_HEAD_BYTES = 128_000  # the address and headers; a draft recipe travels in the address
_SHUTDOWN_SECONDS = 3  # MCP clients hold their streams open for ever


def create_app(book: Book, access: Access, choice: str = "default", log: Path | None = None) -> ASGIApp:
    """`choice` limits the tools of MCP only, where each one listed costs a model tokens. REST has them all."""
    chosen, toolbox = open_toolbox(book, choice, log), open_toolbox(book, "all", log)
    sessions = StreamableHTTPSessionManager(RatiobookServer(chosen), max_request_body_size=MAX_REQUEST_BYTES)

    @asynccontextmanager
    async def running(_: Starlette) -> AsyncIterator[None]:
        to_thread.current_default_thread_limiter().total_tokens = MAX_CALLS_AT_ONCE
        async with sessions.run():
            yield

    mcp = Route("/mcp", StreamableHTTPASGIApp(sessions))
    routes = [mcp, *rest_routes(toolbox, access.needs_token), *desk_routes(toolbox, access)]
    handlers = {HTTPException: _unrouted, ClientDisconnect: lambda *_: refusal(400, "the request was cut short")}
    app = Starlette(routes=routes, exception_handlers=handlers, lifespan=running)
    return Gate(DepartureWatch(RequestBodyLimitMiddleware(app, MAX_REQUEST_BYTES)), access)


async def _unrouted(request: Request, error: HTTPException) -> Response:
    if error.status_code == 404 and request.scope["path"].startswith(DESK):
        return no_such_page()
    return refusal(error.status_code, f"{error.detail.lower()}; /openapi.json describes the API", error.headers)


def listen(host: str, port: int) -> socket.socket:
    """Port 0 takes any that is free."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:  # a TypeError is for a name that cannot be encoded
        code = getattr(error, "errno", 0) or 0  # negative for a name that does not resolve
        cause = os.strerror(code) if code > 0 else "No such address"
        raise RequestError(f"cannot listen on {host[:60]}:{port}: {cause}", Action.CHOOSE_ADDRESS()) from None
    # asyncio sets this only on sockets of its own making. Without it, each body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def web_server(app: ASGIApp) -> uvicorn.Server:
    """Start it with `.run([listen(host, port)])`. No request is logged, since addresses hold users' questions."""
    config = uvicorn.Config(
        app,
        http="h11",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        h11_max_incomplete_event_size=MAX_HEAD_BYTES,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    return uvicorn.Server(config)
