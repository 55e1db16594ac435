"""A scripted HTTP server on the loopback interface, which records what it is asked.

with Loopback() as server:
    server.on("/prices", Reply(status=503), {"close": 12})  # in turn, and the last one from then on
    server.on("/token", lambda request: {"for": request.json["user"]})
    ...  # point a base URL at server.url
    assert server.requests[0].query == {"symbol": "ACME"}
"""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: dict
    headers: Message  # names in any case
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


@dataclass(frozen=True)
class Reply:
    body: object = b""  # bytes, text, or anything else as JSON
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut_after: int | None = None  # hang up after this many bytes of the body
    stall: bool = False  # say nothing until the server closes


class Loopback:
    def __init__(self, tls=None):
        self.requests = []
        self.otherwise = Reply(status=404)
        self.closing = threading.Event()
        self._scripts = {}
        self._lock = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.loopback = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def on(self, path, *replies):
        """Each reply is a Reply, a body, or a function from the Request to either."""
        self._scripts[path] = list(replies)

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def answer(self, request):
        with self._lock:
            self.requests.append(request)
            script = self._scripts.get(request.path, [self.otherwise])
            reply = script.pop(0) if len(script) > 1 else script[0]
        reply = reply(request) if callable(reply) else reply
        return reply if isinstance(reply, Reply) else Reply(reply)


class _Handler(BaseHTTPRequestHandler):
    def respond(self):
        loopback, url = self.server.loopback, urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = loopback.answer(Request(self.command, url.path, dict(parse_qsl(url.query)), self.headers, sent))
        if reply.stall:
            loopback.closing.wait()
            return
        body, headers = reply.body, {}
        if not isinstance(body, bytes | str):
            body, headers = json.dumps(body), {"Content-Type": "application/json"}
        body = body.encode() if isinstance(body, str) else body
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in {"Content-Length": len(body), **headers, **reply.headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body[: reply.cut_after])

    do_GET = do_POST = do_PUT = do_DELETE = respond

    def log_message(self, *_):
        pass
