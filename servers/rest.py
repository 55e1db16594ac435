"""The REST API: each tool takes its arguments as a JSON object, and answers with its data."""

from codecs import BOM_UTF8
from functools import partial
from http import HTTPStatus

import msgspec
from anyio import to_thread
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from .. import __version__
from ..engine.core.budget import Budget
from ..engine.core.errors import RatiobookError
from ..engine.core.remarks import speaking
from ..tools.toolbox import Toolbox
from .bounds import departure_of, request_budget
from .failures import refusal, status_of
from .openapi import describe_api, describe_tool
from .voices import TOOLS_VOICE

SHORT_ROUTES = {
    "/compute": "compute_ratio",
    "/table": "compute_table",
    "/screen": "screen_companies",
    "/ask": "ask",
    "/research": "research",
}

_ARGUMENTS = msgspec.json.Decoder(dict, float_hook=str)  # as text, a fraction keeps all its digits


def rest_routes(toolbox: Toolbox, needs_token: bool) -> list[Route]:
    async def health(_: Request) -> Response:
        return JSONResponse({"status": "ok", "version": __version__})

    def openapi(_: Request) -> Response:
        toolbox.refresh()
        short = {path: tool for path, name in SHORT_ROUTES.items() if (tool := toolbox.find(name))}
        return JSONResponse(describe_api(short | {f"/tools/{t.name}": t for t in toolbox.listed}, needs_token))

    def tools(_: Request) -> Response:
        toolbox.refresh()
        return JSONResponse({"tools": list(map(describe_tool, toolbox.listed))})

    async def call(name: str | None, request: Request) -> Response:
        body, budget = await request.body(), request_budget(departure_of(request))
        return await to_thread.run_sync(_call, toolbox, name or request.path_params["name"], body, budget)

    readable = [Route("/health", health), Route("/openapi.json", openapi), Route("/tools", tools)]
    for route in readable:
        route.methods = {"GET"}  # Starlette adds HEAD, which the OpenAPI document does not offer
    calls = {"/tools/{name}": None, **SHORT_ROUTES}
    return [*readable, *(Route(path, partial(call, name), methods=["POST"]) for path, name in calls.items())]


@speaking(TOOLS_VOICE)
def _call(toolbox: Toolbox, name: str, body: bytes, budget: Budget) -> Response:
    try:
        arguments = _ARGUMENTS.decode(body.removeprefix(BOM_UTF8).strip() or b"{}")
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        return refusal(HTTPStatus.BAD_REQUEST, f"the body must be a JSON object of arguments, in UTF-8 ({error})")
    try:
        return JSONResponse(toolbox.call(name, arguments, budget).data)
    except RatiobookError as error:
        return refusal(status_of(error), toolbox.correction(error), code=error.code)
