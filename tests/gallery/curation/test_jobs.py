import errno
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connections
from django.utils import timezone

from gallery import disk, locks
from gallery.curation import jobs
from gallery.ingest import importer
from gallery.models import Item, Job
from search.worker import Worker
from tests.gallery.curation.doing import archive, picture, upload


@pytest.fixture
def batch(curator):
    """With an archive that waits for the worker."""
    bad = SimpleUploadedFile("a.jpg", b"words")
    return upload(curator, archive("maps.zip", bad, picture("b.png", 1), picture("c.png", 2)))


def test_the_worker_unpacks_an_archive_and_removes_it(curator, batch):
    assert "waiting for its turn" in curator.get(f"/admin/gallery/batch/{batch.pk}/").text
    assert Worker().take_turn()
    assert "Publish 2 drafts" in curator.get(f"/admin/gallery/batch/{batch.pk}/").text
    assert (batch.remarks.get().about, list(Job.folder().iterdir())) == ("Maps/a.jpg", [])


def test_a_killed_workers_job_is_taken_up_again(batch, monkeypatch):
    def die_at_the_last(done, total):
        if done == 3:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(importer, "WORKS_PER_TRANSACTION", 1)
        patch.setattr(jobs, "_progress_of", lambda job: die_at_the_last)
        with pytest.raises(KeyboardInterrupt):
            jobs.run_next()
    assert jobs.run_next()
    assert (Item.objects.count(), batch.remarks.count(), jobs.run_next()) == (2, 1, False)


def test_a_job_that_another_worker_holds_is_left_to_it(batch):
    name, held = f"job-{Job.objects.get().pk}", ExitStack()
    with ThreadPoolExecutor(1) as other:
        other.submit(lambda: held.enter_context(locks.exclusive(name))).result()
        assert not jobs.run_next()
        other.submit(held.close).result()
        other.submit(connections.close_all).result()
    assert jobs.run_next()


def test_a_job_that_keeps_killing_workers_is_given_up(batch):
    Job.objects.update(starts=jobs.MAX_STARTS)
    jobs.run_next()
    assert "interrupted too often" in batch.remarks.get().message


@pytest.mark.parametrize(
    ("error", "message"), [(OSError(errno.ENOSPC, "full"), "disk is full"), (KeyError(), "unexpectedly")]
)
def test_a_failure_is_reported_and_does_not_block_the_queue(batch, monkeypatch, error, message):
    def fail(*args, **kwargs):
        raise error

    monkeypatch.setattr(disk, "move_into_place", fail)
    jobs.run_next()
    assert message in batch.remarks.get().message
    assert not Job.objects.exists()


def test_a_damaged_archive_is_named(curator):
    batch = upload(curator, SimpleUploadedFile("maps.zip", b"words"))
    jobs.run_next()
    assert str(batch.remarks.get()).startswith("Skipped: maps.zip: The archive is damaged")


def test_the_sweep_removes_what_was_abandoned_and_keeps_what_is_queued(curator, batch):
    curator.post(
        "/admin/gallery/batch/catalogue/", {"file": SimpleUploadedFile("a.csv", b"id,title\n1,Mill")}
    )
    Job.objects.update(created_at=timezone.now() - timedelta(days=8))
    (Job.folder() / "orphan").touch()
    for path in Job.folder().iterdir():
        os.utime(path, (0, 0))
    jobs.sweep()
    assert list(Job.folder().iterdir()) == [Job.objects.get(batch=batch).path]
