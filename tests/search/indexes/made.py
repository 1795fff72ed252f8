import numpy as np
from django.db.models import OuterRef

from gallery.audience import Audience
from gallery.collection import collection_for
from gallery.models import Item, Original, Picture, Source
from search.describing.methods import IndexKind, Method
from search.indexes.space import space_of
from search.models import Description
from search.vision.arrays import unit

METHOD = Method("toy", "1", compute=np.ravel, index=IndexKind.EMBEDDINGS)


def clustered(count, width, seed=0):
    """Vectors that lie in clusters, as real ones do."""
    dice, centres = np.random.default_rng(seed), np.random.default_rng(0).normal(size=(12, width))
    return unit(centres[dice.integers(0, 12, count)] + 0.4 * dice.normal(size=(count, width)))


def new_pictures(count, **fields):
    start = Item.objects.count()
    shared = {"original": Original.objects.get_or_create(sha256="0", size=0)[0], "width": 1, "height": 1}
    shared["source"] = Source.objects.get_or_create(location="here")[0]
    items = Item.objects.bulk_create(
        Item(slug=f"i{n}", sequence=n, visibility="public", **fields) for n in range(start, start + count)
    )
    pictures = Picture.objects.bulk_create(Picture(item=item, **shared) for item in items)
    Item.objects.update(first_picture=Picture.objects.filter(item=OuterRef("pk")).values("pk"))
    return pictures


def store(pictures, method, vectors):
    Description.objects.bulk_create(
        Description(picture=picture, method=method.name, version=method.version, data=vector.tobytes())
        for picture, vector in zip(pictures, vectors.astype(method.dtype), strict=True)
    )


def add(count, method=METHOD, width=16):
    vectors = clustered(count, width, seed=Item.objects.count())
    store(new_pictures(count), method, vectors)


def visible(method=METHOD):
    return space_of(collection_for(Audience.VISITOR), method)
