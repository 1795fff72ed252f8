"""The folder that holds all of a portal's state."""

import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock


def open_home(home: Path, bucket: str) -> None:
    """Create the home if it is new, readable by its owner alone."""
    if bucket and not bucket.startswith("s3://"):
        raise ImproperlyConfigured("LIKENESS_BUCKET must have the form s3://name or s3://name/folder")
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    for folder in ("locks", "scratch"):
        (home / folder).mkdir(exist_ok=True)
    # Copies from a bucket are thrown away in time, so a home's own originals must never be taken for such.
    mark = home / "copies-from"
    former = mark.read_text() if mark.exists() else ""
    if bucket != former:
        if (home / "originals").exists():
            raise ImproperlyConfigured(
                f"{home} was made for {former or 'no bucket'}, and LIKENESS_BUCKET differs. "
                "To move a portal, use `backup`, and then `restore` into a new home"
            )
        mark.write_text(bucket)


def secret_key_of(home: Path) -> str:
    key = home / "secret-key"
    with FileLock(home / "locks" / "secret-key"):
        if not key.exists() or not key.stat().st_size:
            key.touch(mode=0o600)
            key.write_text(secrets.token_urlsafe(50))
        return key.read_text()
