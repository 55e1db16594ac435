"""The way to a service, as the environment sets it: proxies, and the certificate authorities to trust."""

import os
import ssl
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx2
from socksio import SOCKSError

from ...engine.core.errors import SourceError

# httpx2 reads the first. The others are those of requests and curl, which many firms set on every machine.
_BUNDLES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")
_PROXIED = ("http", "https", "all")
FAILURES = (httpx2.HTTPError, SOCKSError)  # socksio's error for an answer in another protocol passes through httpx2


def checked_tls_context() -> ssl.SSLContext:
    """What an httpx2 client should verify with. A proxy or a bundle that it could not use is refused by name."""
    for scheme, address in getproxies().items():
        try:
            if scheme in _PROXIED:
                httpx2.Proxy(address if "://" in address else f"http://{address}")
        except (ValueError, httpx2.InvalidURL):
            remedy = "write it as http://host:port or socks5://host:port, or unset it"
            raise SourceError(f"{_variable(scheme)} is not the address of a proxy that can be used", remedy) from None
    return _context(tuple((name, os.environ[name]) for name in _BUNDLES if os.environ.get(name)))


def lasting_fault(error: BaseException, url: str, service: str) -> SourceError | None:
    """The failure to connect, if it lies with a certificate or a proxy, so that trying again would not help."""
    for cause in _causes(error):
        if isinstance(cause, ssl.SSLCertVerificationError):
            return SourceError(
                f"the certificate shown for {service} is not trusted ({cause.verify_message})",
                "if your network has its own authority, set SSL_CERT_FILE or REQUESTS_CA_BUNDLE to its certificate",
            )
        if isinstance(cause, httpx2.ProxyError | SOCKSError):
            return SourceError(f"the proxy gave no way to {service} ({cause})", f"check {proxy_variable(url)}")
    return None


def proxy_variable(url: str) -> str | None:
    """The variable that sends requests for this address through a proxy, if one does."""
    parts, proxies = urlsplit(url), getproxies()
    scheme = next((scheme for scheme in (parts.scheme, "all") if proxies.get(scheme)), None)
    return _variable(scheme) if scheme and not proxy_bypass(parts.hostname or "") else None


def _variable(scheme: str) -> str:
    name = f"{scheme}_proxy"
    return name if os.environ.get(name) and os.name != "nt" else name.upper()


@cache
def _context(bundles: tuple[tuple[str, str], ...]) -> ssl.SSLContext:
    """One for all clients, since loading the certificates takes longer than most requests."""
    # As in OpenSSL, SSL_CERT_FILE takes the place of the system's authorities. The others add to them.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if _BUNDLES[0] in dict(bundles) else httpx2.create_ssl_context()
    for path, name in {path: name for name, path in reversed(bundles)}.items():
        try:
            context.load_verify_locations(*((None, path) if Path(path).is_dir() else (path, None)))
        except OSError as error:
            why = "it holds none in PEM form" if isinstance(error, ssl.SSLError) else error.strerror
            raise SourceError(f"cannot read certificates from {path} ({why})", f"correct or unset {name}") from None
    return context


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__ or error.__context__
