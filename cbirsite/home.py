"""The folder that holds all of a portal's state."""

import secrets
from pathlib import Path

from filelock import FileLock


def open_home(home: Path) -> str:
    """Create the home if it is new, readable by its owner alone, and return its secret key."""
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    for folder in ("locks", "scratch"):
        (home / folder).mkdir(exist_ok=True)
    key = home / "secret-key"
    with FileLock(home / "locks" / "secret-key"):
        if not key.exists() or not key.stat().st_size:
            key.touch(mode=0o600)
            key.write_text(secrets.token_urlsafe(50))
        return key.read_text()
