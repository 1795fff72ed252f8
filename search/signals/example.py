"""Examples: the pictures that resemble some, and do not resemble others."""

import numpy as np
from django.utils.translation import gettext as _

from gallery.models import Picture
from gallery.renditions import pixels_of
from search.describing.methods import MEANING
from search.describing.sight import Sight
from search.errors import Refusal
from search.examples import cropped, example_picture
from search.indexes.space import Space, space_of
from search.inference import absence_note, model_turn
from search.networks.checkpoints import SIGLIP, ModelMissing
from search.signals.evidence import Evidence, Inquiry
from search.vision.arrays import Floats, Pixels, unit

GOOD_MATCH = 0.3


def example(inquiry: Inquiry) -> Evidence | None:
    query, collection = inquiry.query, inquiry.collection
    liked = [example_picture(collection.audience, name) for name in query.like]
    unliked = [example_picture(collection.audience, name) for name in query.unlike]
    if not liked and inquiry.upload is None:
        return None
    if query.by not in ("", "subject"):
        raise Refusal(_("“by” must be subject."))
    space = space_of(collection, MEANING)
    try:
        good = [_stored(space, picture) for picture in liked]
        if inquiry.upload is not None:
            good.append(_embedded(cropped(inquiry.upload, query.box)))
        bad = [_stored(space, picture) for picture in unliked]
    except ModelMissing:
        inquiry.notes.append(absence_note(SIGLIP))
        return Evidence.nothing(collection)
    inquiry.note_undescribed(space)
    if not len(space):
        return Evidence.nothing(collection)
    marked = collection.select(picture.item_id for picture in liked + unliked)
    members = space.candidates(np.mean(good, axis=0), inquiry.allowed & ~marked)
    direction = unit(np.array(good) - space.mean).mean(axis=0)
    if bad:
        direction -= 0.5 * unit(np.array(bad) - space.mean).mean(axis=0)
    cosines = unit(space.vectors(members) - space.mean) @ unit(direction)
    return Evidence.of_pictures(
        space, members, (1 + cosines) / 2, cosines >= GOOD_MATCH, _("Similar subject")
    )


def _stored(space: Space, picture: Picture) -> Floats:
    vector = space.vector_of(picture.pk)
    return _embedded(pixels_of(picture, MEANING.longest)) if vector is None else vector


def _embedded(pixels: Pixels) -> Floats:
    with model_turn(SIGLIP):
        return MEANING.compute(Sight(pixels, urgent=True))
