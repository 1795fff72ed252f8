import gzip
import socket
import time
from contextlib import closing
from ipaddress import ip_address
from types import SimpleNamespace

import pytest
from django.utils.http import http_date

from gallery.harvest import connections, fetching
from gallery.harvest.connections import FetchError, is_public
from gallery.harvest.fetching import Fetcher
from tests.gallery.harvest.library import in_turn, reply, serving


@pytest.fixture
def get(library):
    with closing(Fetcher(library.url)) as fetcher:
        yield lambda address: fetcher.get(address, 100_000, "*/*")


@pytest.fixture
def pauses(monkeypatch, library):
    """The fetcher's sleeps, on a clock that moves only by them."""
    slept = []
    clock = SimpleNamespace(sleep=slept.append, monotonic=lambda: sum(slept), time=lambda: 1e9 + sum(slept))
    monkeypatch.setattr(fetching, "time", clock)
    monkeypatch.setattr(fetching, "BACKOFF_SECONDS", (1, 4, 16))
    return slept


def test_only_addresses_on_the_open_internet_are_public():
    private = """127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.169.254
        100.64.0.1 192.0.0.192 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1
        fe80::1 fe80::1%eth0 fc00::1 fec0::1 ff0e::1
        ::ffff:127.0.0.1 ::127.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:7f00:1:: 2001::1"""
    public = "93.184.216.34 172.32.0.1 2a00:1450::1 ::ffff:93.184.216.34 64:ff9b::5db8:d822"
    assert [each for each in f"{private} {public}".split() if is_public(ip_address(each))] == public.split()


def test_no_link_or_redirect_reaches_another_private_origin(library, intranet, get):
    secret = intranet.publish("/secret", b"secret")
    other_name = library.publish("/own", b"own").replace("127.0.0.1", "localhost")
    other_scheme = library.url.replace("http", "https")
    redirect = library.publish("/moved", reply(302, Location=secret))
    for address in (secret, secret.replace("127.0.0.1", "2130706433"), other_name, other_scheme, redirect):
        with pytest.raises(FetchError, match="private address"):
            get(address)
    assert (intranet.asked, library.asked) == ([], ["/moved"])


def test_no_link_or_redirect_reads_a_file(library, get, tmp_path):
    (secret := tmp_path / "secret.jpg").write_bytes(b"secret")
    for address in (
        secret.as_uri(),
        str(secret),
        library.publish("/moved", reply(301, Location=secret.as_uri())),
    ):
        with pytest.raises(FetchError, match="not an http or https address"):
            get(address)


def test_a_proxy_in_the_environment_is_not_used(library, intranet, monkeypatch):
    for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(name, intranet.url)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    with closing(Fetcher(library.url)) as fetcher:
        assert fetcher.get(library.publish("/a", b"a"), 10, "*/*") == b"a"
    assert intranet.asked == []


@pytest.mark.parametrize("is_typed", [True, False])
def test_a_name_that_turns_private_is_not_followed_there(library, monkeypatch, is_typed):
    """The library stands for a public server, and its name is then bound to a second one on loopback."""
    port, look_up, bindings = int(library.url.rpartition(":")[2]), socket.getaddrinfo, ["127.0.0.1"]

    def rebinding(host, *args, **options):
        if host == "library.test":
            host = bindings.pop() if bindings else "127.0.0.2"
        return look_up(host, *args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", rebinding)
    monkeypatch.setattr(connections, "is_public", lambda address: str(address) == "127.0.0.1")
    address = library.publish("/a", b"a").replace("127.0.0.1", "library.test")
    with (
        serving("127.0.0.2", port) as inside,
        closing(Fetcher(address if is_typed else library.url)) as fetcher,
    ):
        assert fetcher.get(address, 10, "*/*") == b"a"
        with pytest.raises(FetchError, match="private address"):
            fetcher.get(address, 10, "*/*")
    assert inside.asked == []


def test_it_waits_as_asked_and_otherwise_backs_off(library, get, pauses):
    answers = (
        reply(429, Retry_After=7),
        reply(503, Retry_After=http_date(1e9 + 37)),
        reply(502),
        reply(200, b"a"),
    )
    assert get(library.publish("/busy", in_turn(*answers))) == b"a"
    assert pauses == [7, 30, 16]
    assert library.agents == {"Likeness (IIIF import)"}


def test_a_server_that_asks_for_a_long_pause_is_left_alone(library, get, pauses):
    for address in (library.publish("/busy", reply(429, Retry_After=3600)), library.publish("/b", b"b")):
        with pytest.raises(FetchError, match="pause of 60 minutes"):
            get(address)
    assert (library.asked, pauses) == (["/busy"], [])


def test_retries_are_bounded_and_end_while_a_server_is_down(library, get):
    library.publish("/down", reply(500))
    for path, status in [("/missing", "404"), *[("/down", "500")] * 5]:
        with pytest.raises(FetchError, match=status):
            get(library.url + path)
    assert (library.asked.count("/missing"), library.asked.count("/down")) == (1, 4 + 4 + 4 + 1 + 1)


def test_a_body_that_is_cut_short_is_fetched_again(library, get):
    assert get(library.publish("/a", in_turn(reply(200, b"a", Content_Length=2), reply(200, b"ab")))) == b"ab"


def trickle(opening):
    def send(handler):
        handler.wfile.write(opening)
        for _ in range(500):
            handler.wfile.write(b"x")
            time.sleep(0.01)

    return send


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (reply(200, Content_Length=10**12), "limit of 0.1 MB"),
        (reply(200, gzip.compress(bytes(5_000_000)), Content_Encoding="gzip"), "limit of 0.1 MB"),
        (reply(200, b"not packed", Content_Encoding="gzip"), "cannot be used"),
        (reply(302, Location="/a", Content_Length=10**12), "more than 5 times"),
        (reply(302, Location="http://127.0.0.1:99999/"), "not an http"),
        (trickle(b"HTTP/1.0 200 OK\r\n\r\n"), "longer than the limit"),
        (trickle(b"HTTP/1.0 200 OK\r\nHeader: "), "longer than the limit"),
    ],
)
def test_an_endless_or_broken_answer_is_refused(library, get, monkeypatch, answer, reason):
    if "longer" in reason:
        monkeypatch.setattr(connections, "ANSWER_SECONDS", 0.1)
    with pytest.raises(FetchError, match=reason):
        get(library.publish("/a", answer))


def test_a_silent_server_times_out(library, monkeypatch):
    monkeypatch.setattr(fetching, "SILENCE_SECONDS", 0.03)
    with closing(Fetcher(library.url)) as fetcher, pytest.raises(FetchError, match="silent"):
        fetcher.get(library.publish("/a", lambda handler: handler.rfile.read()), 10, "*/*")
