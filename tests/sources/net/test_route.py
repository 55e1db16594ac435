"""Proxies and certificate authorities, all on the loopback interface."""

import os
import select
import socket
import ssl
import struct
import threading
from contextlib import closing, contextmanager, suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest
import trustme

from ratiobook.engine.core.errors import SourceError
from ratiobook.sources.net.client import HttpClient
from ratiobook.sources.settings import Settings
from support.loopback import Loopback

BUNDLES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")


@pytest.fixture(autouse=True)
def _plain_environment(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy") or name in BUNDLES]:
        monkeypatch.delenv(name)


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    """A server whose certificate is from an authority of its own, and that authority's file."""
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(bundle := str(tmp_path_factory.mktemp("authority") / "authority.pem"))
    with Loopback(tls) as server:
        server.on("/", "ok")
        yield server.url, bundle


def socks(client):
    client.rfile.read(client.rfile.read(2)[1])
    client.wfile.write(b"\5\0")
    [port] = struct.unpack(">8xH", client.rfile.read(10))
    client.wfile.write(b"\5\0\0\1" + bytes(6))
    return port


def tunnel(client, answer=b"200 OK"):
    port = int(client.rfile.readline().split()[1].rpartition(b":")[2])
    while client.rfile.readline().strip():
        pass
    client.wfile.write(b"HTTP/1.1 %s\r\n\r\n" % answer)
    return port if answer.startswith(b"200") else None


def speaking_http_only(client):
    client.request.recv(100)
    client.wfile.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")


@contextmanager
def proxy(greet):
    """Gives its address, and the ports that it was asked for. It leads only to this machine."""
    ports = []

    class Handler(StreamRequestHandler):
        def handle(self):
            ports.append(port := greet(self))
            if port:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as target:
                    other = {self.request: target, target: self.request}
                    while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                        other[ready].sendall(data)

    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        yield f"127.0.0.1:{server.server_address[1]}", ports
        server.shutdown()


def get(url, waits=None):
    with closing(HttpClient("the service", Settings(), sleep=([] if waits is None else waits).append)) as client:
        return client.get(url + "/").text


def failure(url):
    """The message, and whether the request was tried again."""
    with pytest.raises(SourceError) as caught:
        get(url, waits := [])
    assert "s3cret" not in str(caught.value)
    return str(caught.value), bool(waits)


@pytest.mark.parametrize("variable", BUNDLES)
def test_a_private_authority_is_trusted_through_any_of_the_usual_variables(private, monkeypatch, variable):
    url, bundle = private
    monkeypatch.setenv(variable, bundle)
    assert get(url) == "ok"


def test_one_bundle_does_not_hide_another(private, monkeypatch, tmp_path):
    url, bundle = private
    trustme.CA().cert_pem.write_to_path(other := str(tmp_path / "other.pem"))
    monkeypatch.setenv("SSL_CERT_FILE", other)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", bundle)
    assert get(url) == "ok"


def test_an_untrusted_certificate_names_the_setting_and_is_not_tried_again(private):
    message, retried = failure(private[0])
    assert "not trusted" in message and "SSL_CERT_FILE" in message and not retried


@pytest.mark.parametrize("variable", BUNDLES[:2])
@pytest.mark.parametrize("content", [None, "no certificate"])
def test_a_bundle_that_cannot_be_read_is_named(private, monkeypatch, tmp_path, variable, content):
    if content:
        (tmp_path / "bundle").write_text(content)
    monkeypatch.setenv(variable, str(tmp_path / "bundle"))
    assert failure(private[0])[0].endswith(f"correct or unset {variable}")


@pytest.mark.parametrize(
    ("variable", "scheme", "greet"),
    [("ALL_PROXY", "socks5://", socks), ("all_proxy", "socks5h://", socks), ("HTTPS_PROXY", "", tunnel)],
)
def test_requests_go_through_a_proxy(private, monkeypatch, variable, scheme, greet):
    url, bundle = private
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", bundle)
    with proxy(greet) as (address, ports):
        monkeypatch.setenv(variable, scheme + address)
        assert get(url) == "ok"
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        assert get(url) == "ok"
    assert ports == [int(url.rpartition(":")[2])]


@pytest.mark.parametrize(
    ("scheme", "greet"),
    [
        ("http", lambda client: tunnel(client, b"407 Proxy Authentication Required")),
        ("socks5", speaking_http_only),
        ("socks4", socks),
    ],
)
def test_a_proxy_that_gives_no_way_is_named_without_its_password(private, monkeypatch, scheme, greet):
    with proxy(greet) as (address, _):
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://me:s3cret@{address}")
        message, retried = failure(private[0])
    assert "ALL_PROXY" in message and not retried


def test_a_proxy_that_is_down_is_named(private, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HTTPS_PROXY", f"http://me:s3cret@127.0.0.1:{deaf.getsockname()[1]}")
        assert "through the proxy in HTTPS_PROXY" in failure(private[0])[0]
