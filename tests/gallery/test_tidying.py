import os
import time
from unittest.mock import patch

import pytest
from django.core.exceptions import ImproperlyConfigured

from cbirsite.home import open_home
from gallery import bucket, disk, tidying


def kept(path, hours_ago):
    disk.write_whole(path, bytes(1000))
    os.utime(path, (time.time() - 3600 * hours_ago,) * 2)
    return path


def test_the_cache_keeps_what_was_used_last_within_its_size(home, settings):
    settings.CACHE_BYTES = 2500
    tiles = [kept(home / "cache" / "tiles" / f"{hours}.jpg", hours) for hours in (1, 2, 3, 4)]
    disk.mark_used(tiles[3])

    tidying.tidy()

    assert [tile.exists() for tile in tiles] == [True, False, False, True]


def test_a_day_unused_ends_a_cached_file_but_never_an_original(home):
    tile, original = kept(home / "cache" / "a.jpg", 25), kept(home / "originals" / "ab" / "ab.jpg", 10_000)

    tidying.tidy()

    assert (tile.exists(), original.exists()) == (False, True)


def test_with_a_bucket_only_its_copies_go(home, settings):
    settings.BUCKET = "s3://pictures"
    paths = [kept(home / name, 25) for name in ("originals/ab/ab.jpg", "locale/sv/django.po", "mine/b.tar")]

    with patch.object(bucket, "listing", return_value=[]):
        tidying.tidy()

    assert [path.exists() for path in paths] == [False, True, True]


@pytest.mark.parametrize(("made_for", "opened_with"), [("", "s3://a"), ("s3://a", ""), ("s3://a", "s3://b")])
def test_a_home_with_originals_refuses_another_bucket(tmp_path, made_for, opened_with):
    open_home(tmp_path, made_for)
    (tmp_path / "originals").mkdir()
    open_home(tmp_path, made_for)

    with pytest.raises(ImproperlyConfigured, match="`restore` into a new home"):
        open_home(tmp_path, opened_with)
