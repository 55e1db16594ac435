"""One server for MCP, the REST API and the desk."""

import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn
from anyio import to_thread
from fastapi import FastAPI, Request
from mcp.server.streamable_http_manager import StreamableHTTPASGIApp, StreamableHTTPSessionManager
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.types import ASGIApp

from ..book.book import Book
from ..engine.core.errors import RequestError
from .access import DESK, MAX_REQUEST_BYTES, Access, Gate
from .assembly import open_toolbox
from .desk.routes import add_desk, no_such_page
from .failures import refusal
from .mcp.server import RatiobookServer
from .rest import rest_routes

MAX_CALLS_AT_ONCE = 200  # each has a thread, so one that waits for a source holds up no other
MAX_HEAD_BYTES = 128_000  # the address and headers; a draft recipe travels in the address
_SHUTDOWN_SECONDS = 3  # MCP clients hold their streams open for ever


def create_app(book: Book, access: Access, choice: str = "default", log: Path | None = None) -> ASGIApp:
    """`choice` is for MCP, whose hosts pay for each tool listed. The REST API has them all."""
    chosen, toolbox = open_toolbox(book, choice, log), open_toolbox(book, "all", log)
    sessions = StreamableHTTPSessionManager(RatiobookServer(chosen), max_request_body_size=MAX_REQUEST_BYTES)

    @asynccontextmanager
    async def running(_: FastAPI) -> AsyncIterator[None]:
        to_thread.current_default_thread_limiter().total_tokens = MAX_CALLS_AT_ONCE
        async with sessions.run():
            yield

    # FastAPI's own documentation pages load from other hosts.
    app = FastAPI(openapi_url=None, lifespan=running)
    app.add_route("/mcp", StreamableHTTPASGIApp(sessions))  # pyright: ignore[reportArgumentType]
    app.include_router(rest_routes(toolbox, access.needs_token))
    add_desk(app, toolbox, access)
    app.exception_handler(HTTPException)(_unrouted)
    app.add_exception_handler(ClientDisconnect, lambda *_: refusal(400, "the request was cut short"))
    return Gate(RequestBodyLimitMiddleware(app, MAX_REQUEST_BYTES), access)


async def _unrouted(request: Request, error: HTTPException) -> Response:
    if error.status_code == 404 and request.scope["path"].startswith(DESK):
        return no_such_page()
    return refusal(error.status_code, f"{error.detail.lower()}; /openapi.json describes the API", error.headers)


def listen(host: str, port: int) -> socket.socket:
    """Port 0 takes any that is free."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:  # a TypeError is for a name that cannot be encoded
        cause = os.strerror(code) if (code := getattr(error, "errno", 0) or 0) > 0 else "No such address"
        raise RequestError(f"cannot listen on {host[:60]}:{port}: {cause}; choose another --host or --port") from None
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
