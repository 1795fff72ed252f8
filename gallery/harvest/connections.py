"""Connections that a remote document cannot turn against the portal's own network, or hold for ever."""

import socket
import ssl
import time
from collections.abc import Iterator
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import Any

import httpcore2
import httpx2

ANSWER_SECONDS = 300.0
PROTOCOL_ASSIGNMENTS = IPv4Network("192.0.0.0/24")
GLOBAL_UNICAST = IPv6Network("2000::/3")
NAT64 = IPv6Network("64:ff9b::/96")


class FetchError(Exception):
    """The message says why."""


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv4Address):
        return address.is_global and not address.is_multicast and address not in PROTOCOL_ASSIGNMENTS
    translated = IPv4Address(address.packed[-4:]) if address in NAT64 else None
    if wrapped := translated or address.ipv4_mapped or address.sixtofour:
        return is_public(wrapped)
    return address.is_global and address in GLOBAL_UNICAST


class GuardedTransport(httpx2.BaseTransport):
    """Reaches public addresses, and one trusted origin wherever that is.

    It uses no proxy, since a proxy would look the name up again and connect unchecked.
    """

    def __init__(self, trusted: httpx2.URL) -> None:
        self._trusted = trusted.origin
        tls = httpx2.create_ssl_context()
        self._pools = {
            is_trusted: httpcore2.ConnectionPool(tls, keepalive_expiry=5, network_backend=_Guard(is_trusted))
            for is_trusted in (True, False)
        }

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        url = request.url
        target = httpcore2.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path)
        answer = self._pools[url.origin == self._trusted].handle_request(
            httpcore2.Request("GET", target, headers=request.headers.raw, extensions=request.extensions)
        )
        return httpx2.Response(answer.status, headers=answer.headers, stream=_Body(answer))

    def close(self) -> None:
        for pool in self._pools.values():
            pool.close()


class _Body(httpx2.SyncByteStream):
    def __init__(self, answer: httpcore2.Response) -> None:
        self._answer = answer

    def __iter__(self) -> Iterator[bytes]:
        return self._answer.iter_stream()

    def close(self) -> None:
        self._answer.close()


class _Guard(httpcore2.NetworkBackend):
    """Looks a name up once and connects to the very address that it checked, so DNS rebinding fails.

    A trusted name may be private, but cannot move to another private address once it has answered.
    """

    def __init__(self, is_trusted: bool) -> None:
        self._is_trusted = is_trusted
        self._first_reached = ""

    def connect_tcp(
        self, host: str, port: int, timeout: float | None = None, *args: Any, **options: Any
    ) -> httpcore2.NetworkStream:
        failure: Exception = FetchError(f"{host} is a private address, and links to those are not followed")
        for address in filter(self._allows, _addresses_of(host, port)):
            try:
                stream = httpcore2.SyncBackend().connect_tcp(address, port, timeout)
            except (httpcore2.ConnectError, httpcore2.ConnectTimeout) as error:
                failure = error
            else:
                self._first_reached = self._first_reached or address
                return _Timed(stream)
        raise failure

    def _allows(self, address: str) -> bool:
        return (self._is_trusted and self._first_reached in ("", address)) or is_public(ip_address(address))


def _addresses_of(host: str, port: int) -> list[str]:
    try:
        return [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
    except socket.gaierror as error:
        kind = httpcore2.ConnectError if error.errno == socket.EAI_AGAIN else FetchError
        raise kind(f"no server named {host} was found") from error


class _Timed(httpcore2.NetworkStream):
    """Limits the time for a whole answer. A timeout on each read alone would let one trickle for ever."""

    def __init__(self, stream: httpcore2.NetworkStream) -> None:
        self._stream = stream
        self._asked_at = time.monotonic()

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._asked_at = time.monotonic()
        self._stream.write(buffer, timeout)

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        if time.monotonic() - self._asked_at > ANSWER_SECONDS:
            raise FetchError(f"the answer took longer than the limit of {ANSWER_SECONDS:g} seconds")
        return self._stream.read(max_bytes, timeout)

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore2.NetworkStream:
        return _Timed(self._stream.start_tls(ssl_context, server_hostname, timeout))

    def get_extra_info(self, info: str) -> object:
        return self._stream.get_extra_info(info)

    def close(self) -> None:
        self._stream.close()
