"""A gateway that is an MCP client to the servers of a standard `mcpServers` file."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path, PureWindowsPath
from typing import Any

import httpx2
import msgspec
from anyio.from_thread import BlockingPortal, start_blocking_portal
from mcp import Client, MCPError, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from mcp.types import TextContent
from msgspec import Struct
from msgspec.structs import replace

from ...engine.core.errors import LimitError, RequestError, SourceError
from ...engine.text.encoding import decode
from ...sources.net.client import tls_context
from ...sources.net.redaction import hide
from ...sources.settings import Settings
from ...tools.tool import ToolAnswer
from .gateway import Gateway, Offer
from .model import require_reachable

MAX_FILE_BYTES = 1_000_000
MAX_SERVERS = 20
MAX_PAGES = 50
TIMEOUT_SECONDS = 120.0
_OUR_COMMANDS = ("recipe", "ratiobook")
_FAILURES = (MCPError, OSError, httpx2.HTTPError, httpx2.InvalidURL, ExceptionGroup, RuntimeError, ValueError)


class Server(Struct, frozen=True):
    command: str | None = None
    args: list[str] = []
    env: dict[str, str] = {}
    cwd: str | None = None
    url: str | None = None
    headers: dict[str, str] = {}
    disabled: bool = False
    ratiobook: bool = False

    @property
    def ours(self) -> bool:
        """Whether it is a Ratiobook server. Only the user's file decides this, never what the server says of itself."""
        return self.ratiobook or PureWindowsPath(self.command or "").stem in _OUR_COMMANDS


class _File(Struct, rename="camel"):
    mcp_servers: dict[str, Server]


def read_servers(path: Path) -> dict[str, Server]:
    try:
        with path.expanduser().open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise LimitError(f"{path} is larger than {MAX_FILE_BYTES:,} bytes; give the file that lists mcpServers")
        listed = msgspec.json.decode(decode(content), type=_File).mcp_servers
    except OSError as error:
        raise SourceError(f"cannot read {path}: {error.strerror}") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise SourceError(f'{path} is not of the form {{"mcpServers": {{"name": {{...}}}}}}: {error}') from None
    servers = {name: server for name, server in listed.items() if not server.disabled}
    if len(servers) > MAX_SERVERS:
        raise LimitError(f"{path} lists more than {MAX_SERVERS} servers; disable those that are not needed")
    for name, server in servers.items():
        if bool(server.command) == bool(server.url):
            raise SourceError(f'the server "{name[:60]}" in {path} needs either a "command" or a "url"')
    return servers


class RemoteGateway:
    """Our servers' tools replace the local ones of the same name. Others' are named `server__tool`."""

    def __init__(self, portal: BlockingPortal, local: Gateway) -> None:
        self._portal, self._local = portal, local
        self._routes: dict[str, tuple[str, Client, str]] = {}
        self.offers = dict(local.offers)

    def add(self, name: str, client: Client, *, ours: bool) -> None:
        cursor = None
        for _ in range(MAX_PAGES):
            page = self._portal.call(lambda at=cursor: client.list_tools(cursor=at))
            for tool in page.tools:
                known = tool.name if ours else f"{name}__{tool.name}"
                offer = Offer(known, tool.description or "", tool.input_schema, ours, evidence=not ours)
                self.offers[known] = replace(self.offers.get(known, offer), input_schema=tool.input_schema)
                self._routes[known] = (name, client, tool.name)
            if (cursor := page.next_cursor) is None:
                return

    def call(self, tool: str, arguments: Mapping[str, Any]) -> ToolAnswer:
        if tool not in self._routes:
            return self._local.call(tool, arguments)
        server, client, name = self._routes[tool]
        with _talking_to(server):
            result = self._portal.call(client.call_tool, name, dict(arguments))
        text = "\n".join(part.text for part in result.content if isinstance(part, TextContent))
        if result.is_error:
            raise RequestError(text)
        # Another server's data is dropped, so that nothing of theirs can pass for a result.
        return ToolAnswer(text, (result.structured_content or {}) if self.offers[tool].ours else {})


@contextmanager
def connect(servers: Mapping[str, Server], local: Gateway, settings: Settings) -> Iterator[RemoteGateway]:
    stack = ExitStack()
    try:
        portal = stack.enter_context(start_blocking_portal())
        gateway = RemoteGateway(portal, local)
        for name, server in servers.items():
            with _talking_to(name):
                transport = _transport(server, settings, portal, stack)
                client = Client(transport, read_timeout_seconds=TIMEOUT_SECONDS)
                gateway.add(name, stack.enter_context(portal.wrap_async_context_manager(client)), ours=server.ours)
        yield gateway
    finally:
        # Not a `with`: an error passed into the clients' task groups would come out wrapped in exception groups.
        stack.close()


def _transport(server: Server, settings: Settings, portal: BlockingPortal, stack: ExitStack) -> Any:
    if server.url is None:
        return StdioServerParameters(command=server.command or "", args=server.args, env=server.env, cwd=server.cwd)
    require_reachable(server.url, settings, "an MCP server")
    for value in server.headers.values():
        hide(value)
    http = httpx2.AsyncClient(headers=server.headers, timeout=TIMEOUT_SECONDS, verify=tls_context())
    return streamable_http_client(server.url, http_client=stack.enter_context(portal.wrap_async_context_manager(http)))


@contextmanager
def _talking_to(server: str) -> Iterator[None]:
    try:
        yield
    except _FAILURES as error:
        cause: BaseException = error
        while isinstance(cause, BaseExceptionGroup):
            cause = cause.exceptions[0]
        reason = str(cause)[:200] or type(cause).__name__
        raise SourceError(f'the MCP server "{server[:60]}" failed: {reason}; check its entry in mcpServers') from None
