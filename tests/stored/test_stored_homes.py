"""Every version opens whole what each earlier one stored. Never remake a released version's folder."""

import json
import tarfile
from pathlib import Path

import pytest

from tests.whole.portal import Portal


def as_far_as(found, recorded):
    """Without the keys that later versions have added."""
    if isinstance(found, dict) and isinstance(recorded, dict):
        return {key: as_far_as(found[key], value) for key, value in recorded.items() if key in found}
    if isinstance(found, list) and isinstance(recorded, list) and len(found) == len(recorded):
        return list(map(as_far_as, found, recorded))
    return found


@pytest.mark.parametrize("form", ["home", "backup"])
def test_a_stored_home_opens_whole(tmp_path, form):
    stored = sorted(Path(__file__).parent.glob("*/expected.json"))
    assert stored, "run scripts/make-stored-home"
    for folder in (path.parent for path in stored):
        with tarfile.open(folder / "stored.tar.xz") as archive:
            archive.extractall(unpacked := tmp_path / folder.name, filter="data")
        portal = Portal(unpacked / ("home" if form == "home" else "empty"), DATABASE="", BUCKET="")
        backup = str(unpacked / "backup") if form == "backup" else None
        expected, target = json.loads((folder / "expected.json").read_bytes()), tmp_path / "observed.json"
        call = f"report({expected['token']!r}, {str(target)!r}, {backup!r})"
        portal.run("shell", "--command", f"from tests.stored.observing import report; {call}")
        assert as_far_as(json.loads(target.read_bytes()), expected["observed"]) == expected["observed"]
