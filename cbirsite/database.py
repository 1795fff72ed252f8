"""Django's settings for the database: SQLite in the home, or the PostgreSQL that LIKENESS_DATABASE names."""

from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

from gallery.database import WAIT_SECONDS

# It never repeats the address, which may hold a password.
BAD_URL = (
    "LIKENESS_DATABASE must have the form postgres://user:password@host:5432/name, "
    "with any / ? # or % in the password percent-encoded"
)


def sqlite_in(home: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": home / "likeness.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": WAIT_SECONDS,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA mmap_size=1000000000",
        },
    }


def postgresql_at(url: str) -> dict[str, Any]:
    """Whatever follows a question mark goes to libpq, as in ?sslmode=require."""
    try:
        parts = urlsplit(url.strip())
        port, options = parts.port, dict(parse_qsl(parts.query, strict_parsing=True))
    except ValueError:
        raise ImproperlyConfigured(BAD_URL) from None
    name = parts.path.removeprefix("/")
    is_password_astray = "@" in parts.path + parts.query or parts.fragment
    if parts.scheme not in ("postgres", "postgresql") or not name or is_password_astray:
        raise ImproperlyConfigured(BAD_URL)
    return {
        "ENGINE": "gallery.database.postgresql",
        "NAME": unquote(name),
        "USER": unquote(parts.username or ""),
        "PASSWORD": unquote(parts.password or ""),
        "HOST": unquote(parts.hostname or ""),
        "PORT": port,
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {"application_name": "likeness", "connect_timeout": 10, "keepalives_idle": 30} | options,
    }
