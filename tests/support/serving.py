"""The HTTP server on a free loopback port, in a thread of this process."""

import threading
from contextlib import contextmanager

import httpx2

from ratiobook.servers.access import Access
from ratiobook.servers.app import create_app, listen, web_server

PATIENCE = 120  # reached only by a test that would otherwise hang


@contextmanager
def serving(book, access=None, choice="default"):
    """Yields a client. Whatever address `access` was made for, the server listens on loopback only."""
    server = web_server(create_app(book, access or Access(), choice))
    with listen("127.0.0.1", 0) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            with httpx2.Client(base_url=url, timeout=PATIENCE, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join(PATIENCE)


def url_of(client, path=""):
    return f"{str(client.base_url).rstrip('/')}{path}"
