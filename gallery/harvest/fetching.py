"""Fetches from other people's servers politely, and within bounds."""

import time
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from threading import Semaphore

import httpcore2
import httpx2
from django.conf import settings
from django.utils.http import parse_http_date_safe

from gallery.harvest.connections import FetchError, GuardedTransport

AT_ONCE = 2
SILENCE_SECONDS = 30.0
BACKOFF_SECONDS: tuple[float, ...] = (1, 4, 16)
LONGEST_WAIT_SECONDS = 300
FAILURES_UNTIL_DOWN = 3
MAX_REDIRECTS = 5
PASSING_STATUSES = {408, 429, 500, 502, 503, 504}
BROKEN_CONNECTION = (httpcore2.NetworkError, httpcore2.ProtocolError)


class Unavailable(FetchError):
    """Another try may succeed."""


@dataclass
class _Server:
    resumes_at: float = 0
    failures_in_a_row: int = 0

    def wait(self) -> None:
        while (seconds := self.resumes_at - time.monotonic()) > 0:
            if seconds > LONGEST_WAIT_SECONDS:
                raise Unavailable(
                    f"the server asks for a pause of {seconds / 60:,.0f} minutes; try again then"
                )
            time.sleep(seconds)

    def pause(self, seconds: float) -> None:
        self.resumes_at = max(self.resumes_at, time.monotonic() + seconds)


class Fetcher:
    """Serves one import, from any number of threads. Only the origin of `typed` may be private."""

    def __init__(self, typed: str) -> None:
        contact = f"; +{settings.PUBLIC_URL}" if settings.PUBLIC_URL else ""
        self._client = httpx2.Client(
            transport=GuardedTransport(_web_address(typed)),
            timeout=SILENCE_SECONDS,
            headers={b"User-Agent": f"Likeness (IIIF import{contact})".encode()},
            trust_env=False,
        )
        self._turns = Semaphore(AT_ONCE)
        self._servers: defaultdict[object, _Server] = defaultdict(_Server)

    def get(self, address: str, limit: int, accept: str) -> bytes:
        """The body, which may have `limit` bytes once it is unpacked. Raises FetchError."""
        with self._turns:
            for _ in range(MAX_REDIRECTS + 1):
                answer = self._persist(_web_address(address), limit, accept)
                if isinstance(answer, bytes):
                    return answer
                address = str(answer)
        raise FetchError(f"it is redirected more than {MAX_REDIRECTS} times")

    def close(self) -> None:
        self._client.close()

    def _persist(self, url: httpx2.URL, limit: int, accept: str) -> bytes | httpx2.URL:
        server = self._servers[url.origin]
        # Retrying each of ten thousand pictures on a server that is down would take days.
        pauses = list(BACKOFF_SECONDS if server.failures_in_a_row < FAILURES_UNTIL_DOWN else ())
        while True:
            server.wait()
            try:
                answer = self._ask(url, limit, accept)
            except Unavailable:
                if not pauses:
                    server.failures_in_a_row += 1
                    raise
                server.pause(pauses.pop(0))
            else:
                server.failures_in_a_row = 0
                return answer

    def _ask(self, url: httpx2.URL, limit: int, accept: str) -> bytes | httpx2.URL:
        """The body, or where to go instead. The client would read a redirect's body without any limit."""
        try:
            request = self._client.build_request("GET", url, headers={"Accept": accept})
            with closing(self._client.send(request, stream=True)) as response:
                if response.next_request:
                    return response.next_request.url
                refusal = f"the server answered {response.status_code} {response.reason_phrase}".strip()
                if response.status_code in PASSING_STATUSES:
                    self._servers[url.origin].pause(seconds_to_wait(response.headers.get("Retry-After", "")))
                    raise Unavailable(refusal)
                if response.status_code != httpx2.codes.OK:
                    raise FetchError(refusal)
                return _body_of(response, limit)
        except httpcore2.TimeoutException as error:
            raise Unavailable(f"the server was silent for {SILENCE_SECONDS:g} seconds") from error
        except BROKEN_CONNECTION as error:
            raise Unavailable(f"the connection failed ({error})") from error
        except (httpx2.HTTPError, httpx2.InvalidURL, ValueError) as error:
            raise FetchError(f"the answer cannot be used ({error})") from error


def seconds_to_wait(retry_after: str) -> float:
    """Reads the header's two forms: a number of seconds, and a date."""
    if retry_after.isascii() and retry_after.isdigit():
        return float(retry_after)
    return max(0, (parse_http_date_safe(retry_after) or 0) - time.time())


def _body_of(response: httpx2.Response, limit: int) -> bytes:
    too_large = FetchError(f"it is larger than the limit of {limit / 10**6:g} MB")
    if int(response.headers.get("Content-Length", 0)) > limit:
        raise too_large
    body = bytearray()
    for block in response.iter_bytes():
        body += block
        if len(body) > limit:
            raise too_large
    return bytes(body)


def _web_address(address: str) -> httpx2.URL:
    try:
        url = httpx2.URL(address)
        is_web = url.scheme in ("http", "https") and url.host and (url.port or 0) in range(2**16)
    except (httpx2.InvalidURL, ValueError):
        is_web = False
    if not is_web:
        raise FetchError("it is not an http or https address")
    if url.userinfo:
        raise FetchError("an address with a user name or password is not followed")
    return url
