"""The budget of one request to a server, and how the server learns that its caller has gone."""

from threading import Event

import anyio
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..engine.core.budget import Budget

MAX_REQUEST_STEPS = 1_000_000
MAX_REQUEST_SECONDS = 10
MAX_REQUEST_MEMORY = 640 * 2**20  # with what the server holds already, it stays under 1 GiB
_DEPARTURE = "ratiobook.departure"


def request_budget(departure: Event) -> Budget:
    return Budget(
        "the request",
        "ask for fewer names, companies or periods, or use a shorter formula",
        steps=MAX_REQUEST_STEPS,
        seconds=MAX_REQUEST_SECONDS,
        memory=MAX_REQUEST_MEMORY,
        gone=departure.is_set,
    )


def departure_of(request: HTTPConnection | None) -> Event:
    """Set when the connection closes. A request that did not come over HTTP gets an event of its own."""
    return (request is not None and request.scope.get(_DEPARTURE)) or Event()


class DepartureWatch:
    """A closed connection is reported only to whoever reads from it, and a route that is at work does not read."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        departure = scope[_DEPARTURE] = Event()
        # There is room for one message, since a page never reads the empty body that precedes the closing.
        forward, forwarded = anyio.create_memory_object_stream[Message](1)

        async def watch() -> None:
            with forward:
                while (message := await receive())["type"] != "http.disconnect":
                    await forward.send(message)
                departure.set()

        async def relayed() -> Message:
            return await anext(forwarded, {"type": "http.disconnect"})

        with forward, forwarded:
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(watch)
                await self._app(scope, relayed, send)
                tasks.cancel_scope.cancel()
