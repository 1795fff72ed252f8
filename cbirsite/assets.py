"""Names the present state of the static files, so that browsers may keep them for a year."""

import hashlib
from pathlib import Path

import django
import django_htmx


def edition_of(static: Path) -> str:
    digest = hashlib.sha256(django.__version__.encode())
    for folder in (static, Path(django_htmx.__file__).parent / "static"):
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:8]
