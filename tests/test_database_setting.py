import os
import socket
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from cbirsite.database import postgresql_at


def test_an_address_is_read_with_its_escapes_and_options():
    read = postgresql_at(" postgresql://me:p%2Fw@d@[::1]:6432/art?sslmode=require&connect_timeout=3\n")
    assert [read[key] for key in ("USER", "PASSWORD", "HOST", "PORT", "NAME")] == [
        "me",
        "p/w@d",
        "::1",
        6432,
        "art",
    ]
    assert read["OPTIONS"].items() >= {"sslmode": "require", "connect_timeout": "3"}.items()


@pytest.mark.parametrize(
    "url",
    [
        "mysql://me:sesame@localhost/art",
        "host=localhost password=sesame",
        "postgres://me:sesame@localhost",
        "postgres://me:sesame@localhost:port/art",
        "postgres://me:12/sesame@localhost/art",
        "postgres://me:12#sesame@localhost/art",
        "postgres://me:[sesame@localhost/art",
    ],
)
def test_a_bad_address_is_refused_without_being_repeated(url):
    with pytest.raises(ImproperlyConfigured, match="must have the form") as refusal:
        postgresql_at(url)
    assert "sesame" not in str(refusal.value)


@pytest.mark.parametrize(("scheme", "cause"), [("postgres", "Connection refused"), ("mysql", "the form")])
def test_a_command_names_what_is_wrong_in_one_line(tmp_path, scheme, cause):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"{scheme}://me:sesame@127.0.0.1:{deaf.getsockname()[1]}/art"
        environment = os.environ | {"LIKENESS_HOME": str(tmp_path), "LIKENESS_DATABASE": url}
        run = subprocess.run(
            [sys.executable, "-m", "cbirsite", "verify"], env=environment, capture_output=True, text=True
        )
    (line,) = run.stderr.splitlines()
    assert "LIKENESS_DATABASE" in line
    assert cause in line
    assert "sesame" not in line
