"""Lets visitors' queries use the networks: a limited number at once, and never waiting for a download."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache

from django.conf import settings
from django.utils.translation import gettext as _
from filelock import Timeout

from gallery import disk
from search.errors import Overloaded
from search.networks import siglip
from search.networks.checkpoints import FOLDER_VARIABLE, SIGLIP, Checkpoint, ModelMissing
from search.vision.arrays import Floats


@contextmanager
def model_turn(checkpoint: Checkpoint | None = None) -> Iterator[None]:
    """Hold while computing for a query. Raises Overloaded, or ModelMissing."""
    if checkpoint and not checkpoint.is_present():
        raise ModelMissing(checkpoint.name)
    turns = _turns(settings.MAX_MODEL_QUERIES)
    if not turns.acquire(blocking=False):
        message = _(
            "The portal is already working on %d searches, which is its limit. Try again in a moment."
        )
        raise Overloaded(message % settings.MAX_MODEL_QUERIES)
    try:
        yield
    finally:
        turns.release()


@lru_cache(maxsize=1024)
def text_vector(text: str) -> Floats:
    """Remembered, because paging and narrowing repeat a query."""
    with model_turn(SIGLIP):
        return siglip.embed_text(text)


def absence_note(checkpoint: Checkpoint) -> str:
    """What the site says while a model is not there. It names no path of the server."""
    try:
        with disk.lock("download").acquire(blocking=False):
            message = _(
                "The model %(name)s is missing, so searches cannot yet use all that the pictures show. "
                "To add it, copy its files from huggingface.co/%(repository)s into a folder named %(name)s, "
                "and set %(variable)s to the folder that holds that one."
            )
    except Timeout:
        message = _("The model %(name)s is being downloaded. Then searches can use what the pictures show.")
    return message % {
        "name": checkpoint.name,
        "repository": checkpoint.repository,
        "variable": FOLDER_VARIABLE,
    }


@cache
def _turns(limit: int) -> threading.Semaphore:
    return threading.Semaphore(limit)
