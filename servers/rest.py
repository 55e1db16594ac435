"""The REST API: each tool takes its arguments as a JSON object, and answers with its data."""

from collections.abc import Awaitable, Callable
from http import HTTPStatus

import msgspec
from anyio import to_thread
from fastapi import APIRouter, Request
from starlette.responses import JSONResponse, Response

from .. import __version__
from ..engine.core.errors import RatiobookError
from ..tools.toolbox import Toolbox
from .failures import refusal, status_of
from .openapi import describe_api, describe_tool
from .wording import for_tools

SHORT_ROUTES = {
    "/compute": "compute_ratio",
    "/table": "compute_table",
    "/screen": "screen_companies",
    "/ask": "ask",
    "/research": "research",
}

_ARGUMENTS = msgspec.json.Decoder(dict, float_hook=str)  # as text, a fraction keeps all its digits


def rest_routes(toolbox: Toolbox, needs_token: bool) -> APIRouter:
    router = APIRouter()

    @router.get("/health")
    async def health() -> Response:
        return JSONResponse({"status": "ok", "version": __version__})

    @router.get("/openapi.json")
    def openapi() -> Response:
        toolbox.refresh()
        short = {path: tool for path, name in SHORT_ROUTES.items() if (tool := toolbox.find(name))}
        return JSONResponse(describe_api(short | {f"/tools/{t.name}": t for t in toolbox.listed}, needs_token))

    @router.get("/tools")
    def tools() -> Response:
        toolbox.refresh()
        return JSONResponse({"tools": list(map(describe_tool, toolbox.listed))})

    def calling(name: str | None = None) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            return await to_thread.run_sync(_call, toolbox, name or request.path_params["name"], await request.body())

        return endpoint

    router.post("/tools/{name}")(calling())
    for path, name in SHORT_ROUTES.items():
        router.post(path)(calling(name))
    return router


def _call(toolbox: Toolbox, name: str, body: bytes) -> Response:
    try:
        arguments = _ARGUMENTS.decode(body.removeprefix(b"\xef\xbb\xbf").strip() or b"{}")
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        return refusal(HTTPStatus.BAD_REQUEST, f"the body must be a JSON object of arguments, in UTF-8 ({error})")
    try:
        return JSONResponse(for_tools(toolbox.call(name, arguments).data))
    except RatiobookError as error:
        return refusal(status_of(error), for_tools(toolbox.correction(error)))
