"""Stored descriptions, made without running a network."""

import numpy as np
from django.test import Client

from gallery.models import Item
from search.describing.methods import MEANING
from search.models import Description
from search.subjects.hierarchy import entries, text_vectors


def picture_of(*names):
    """A vector as near to these subjects' phrases as a good picture's is, and far from the rest."""
    texts = text_vectors()
    wanted = np.array([entry.path[-1:] in [(name,) for name in names] for entry in entries()])
    return np.linalg.lstsq(texts, np.where(wanted, 0.13, 0.03), rcond=None)[0]


def store(slug, method, numbers):
    picture = Item.objects.get(slug=slug).first_picture
    Description.objects.create(
        picture=picture, method=method.name, version=method.version, data=numbers.tobytes()
    )


def show(slug, *names):
    store(slug, MEANING, picture_of(*names).astype(MEANING.dtype))


def suggested(slug, client=None):
    record = (client or Client()).get(f"/api/items/{slug}").json()
    return sorted(suggestion["name"] for suggestion in record["suggested_subjects"])
