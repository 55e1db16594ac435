"""`recipe serve`."""

import sys
from pathlib import Path
from typing import Annotated

import anyio

from ...book.book import Book
from ...engine.core.errors import RequestError
from ...servers.assembly import open_toolbox
from ...servers.mcp.server import RatiobookServer
from .. import options, output
from ..parameters import Option

HOST, PORT = "127.0.0.1", 8642

Tools = Annotated[
    list[str] | None,
    Option("--tools", metavar="SET,...", help="What to list: sets, families, recipes, default or all."),
]
Log = Annotated[Path | None, Option("--log", metavar="FILE", help="Add a line of JSON for each call.")]
Http = Annotated[bool, Option("--http", help="Serve the web desk, the REST API and MCP over HTTP.")]
Host = Annotated[
    str | None,
    Option("--host", metavar="ADDRESS", help=f"{HOST} by default. Off loopback, set server_token first."),
]
Port = Annotated[int | None, Option("--port", metavar="N", help=f"{PORT} by default; 0 takes any free port.")]


def command(
    http: Http = False,
    host: Host = None,
    port: Port = None,
    tools: Tools = None,
    log: Log = None,
    source: options.Source = None,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """Serve the tools to an MCP host or, with --http, the web desk and API too.

    Without --http, it speaks over standard input and output.
    The five core tools are always listed. Any recipe can be called as a tool, listed or not.

    Examples:
      recipe serve
      recipe serve --http
      recipe serve --tools liquidity,returns
      recipe serve --tools default,math --log calls.jsonl
      recipe serve --tools all --recipes my-recipes
    """
    if not http and (host is not None or port is not None):
        raise RequestError("--host and --port are for the HTTP server; add --http")
    book, choice, log = options.open_book(home, recipes, source), ",".join(tools or ()), log and log.expanduser()
    if http:
        _serve_http(book, choice, log, HOST if host is None else host.strip("[]"), PORT if port is None else port)
        return
    toolbox = open_toolbox(book, choice, log)
    if sys.stdin.isatty():
        output.note(f"Serving {len(toolbox.listed)} tools. An MCP host usually starts this command; Ctrl-D stops it.")
    anyio.run(RatiobookServer(toolbox).run_stdio)


def _serve_http(book: Book, choice: str, log: Path | None, host: str, port: int) -> None:
    from ...servers.access import Access
    from ...servers.app import create_app, listen, web_server

    if not 0 <= port < 2**16:
        raise RequestError(f"--port must be from 0 to {2**16 - 1}")
    access = Access(host, book.workspace.settings.get("server_token"))
    server = web_server(create_app(book, access, choice, log))
    with listen(host, port) as listener:
        url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        output.note(f"Desk      {url}/desk")
        output.note(f"REST API  {url}/openapi.json")
        output.note(f"MCP       {url}/mcp")
        output.note(f"{'Callers need the token. ' if access.needs_token else ''}Ctrl-C stops the server.")
        server.run([listener])
