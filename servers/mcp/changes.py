"""Watches the user's recipes, and tells clients of both protocol generations when they change."""

from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import anyio
from anyio import to_thread
from mcp.server import ServerRequestContext
from mcp.server.session import ServerSession
from mcp.server.subscriptions import InMemorySubscriptionBus, ResourcesListChanged, ToolsListChanged

from ...tools.toolbox import Toolbox

POLL_SECONDS = 1.0
_SESSIONS_KEPT = 1_000  # the SDK does not say when one ends
_SEND_SECONDS = 1.0


class RecipeWatcher:
    def __init__(self, toolbox: Toolbox) -> None:
        self.bus = InMemorySubscriptionBus()  # for clients of revision 2026-07-28 and later, which subscribe
        self._sessions: deque[ServerSession] = deque(maxlen=_SESSIONS_KEPT)  # older clients, told one by one
        self._toolbox, self._announced = toolbox, toolbox.book.catalogue

    async def remember(self, context: ServerRequestContext[None], _: object) -> None:
        self._sessions.append(context.session)

    @asynccontextmanager
    async def watching(self, _: object) -> AsyncIterator[None]:
        async with anyio.create_task_group() as tasks:
            if self._toolbox.book.workspace.folders:
                tasks.start_soon(self._watch)
            yield
            tasks.cancel_scope.cancel()

    async def _watch(self) -> None:
        while True:
            await anyio.sleep(POLL_SECONDS)
            await to_thread.run_sync(self._toolbox.refresh)
            if (catalogue := self._toolbox.book.catalogue) is not self._announced:
                self._announced = catalogue
                await self._announce()

    async def _announce(self) -> None:
        await self.bus.publish(ToolsListChanged())
        await self.bus.publish(ResourcesListChanged())
        async with anyio.create_task_group() as tasks:
            for session in self._sessions:
                tasks.start_soon(_tell, session)


async def _tell(session: ServerSession) -> None:
    with anyio.move_on_after(_SEND_SECONDS), suppress(anyio.BrokenResourceError, anyio.ClosedResourceError):
        await session.send_tool_list_changed()
        await session.send_resource_list_changed()
